import Checker.Searches.Rows
/-! # The range: the most labels that one hypothesis takes -/
namespace Certify.Searches

variable {table : Table} {h : Nat}

/-- The labels of row `h`. If it lists `m` points and leaves some out, it leaves out one of the
first `m + 1`. So no other point has to be read. -/
def labelsOfRow (table : Table) (h : Nat) : List Label :=
  let listed := support table h
  let points := (listed ++ List.range (listed.length + 1)).filter (· < table.points)
  (entriesAt table h points.toArray).toList.filter (· < table.labels)

theorem mem_labelsOfRow {y : Label} : y ∈ labelsOfRow table h ↔ ∃ x, table.row h x = some y := by
  have probed : y ∈ labelsOfRow table h ↔ ∃ x, table.row h x = some y ∧
      (x ∈ support table h ∨ x < (support table h).length + 1) := by
    simp only [labelsOfRow, entriesAt_eq, List.map_toArray, List.mem_filter, List.mem_map,
      List.mem_append, List.mem_range, Table.row_eq_some]
    grind
  refine probed.trans ⟨fun ⟨x, cell, _⟩ => ⟨x, cell⟩, fun ⟨x, cell⟩ => ?_⟩
  by_cases read : x ∈ support table h ∨ x < (support table h).length + 1
  · exact ⟨x, cell, read⟩
  have ⟨z, early, unlisted⟩ : ∃ z < (support table h).length + 1, z ∉ support table h := by
    refine Classical.byContradiction fun allListed => ?_
    have := (List.nodup_range (n := (support table h).length + 1)).length_le_of_subset
      (l₂ := support table h) fun z early => by grind
    grind
  have inside := (Table.row_eq_some.1 cell).1
  exact ⟨z, (row_eq_of_unlisted (by grind) inside unlisted (read ∘ .inl)).trans cell, .inr early⟩

/-- The exact range, counted row by row. -/
def widestRange : TableRule := fun step table valid => do
  step.keys.expectKeys []
  let widths := (List.range table.size).map fun h => countDistinct (labelsOfRow table h)
  have someWidth : widths ≠ [] := by simpa [widths] using Nat.ne_of_gt valid.someRow
  return .exactly .range (widths.max someWidth) valid.proper <| by
    have counted (h) := isLargest_countDistinct (labelsOfRow table h)
    simp only [mem_labelsOfRow] at counted
    constructor
    · obtain ⟨h, isRow, widest⟩ := List.mem_map.1 (List.max_mem someWidth)
      exact ⟨_, Table.row_mem (List.mem_range.1 isRow), widest ▸ (counted h).1⟩
    · rintro width ⟨_, ⟨h, isRow, rfl⟩, many⟩
      refine Nat.le_trans ((counted h).2 width many) (List.le_max_of_mem (l := widths) ?_)
      exact List.mem_map.2 ⟨h, List.mem_range.2 isRow, rfl⟩

end Certify.Searches
