import Checker.Sparse.AbsentPatterns
import Checker.Sparse.Dimensions
/-! # The rule `absent_patterns` -/
namespace Certify.Sparse

variable {table : Table} {S : List Point} {n size : Nat}

/-- The patterns on all its points that no row of a table takes. -/
def absentOf (table : Table) : Nat :=
  let number (h : Nat) := Pattern.number (table.entries.entry h · == 1) table.points
  absentFrom ((List.range table.size).map number) table.points

theorem shatteredWithout_absentOf {dropped : List Point} (shatters : VCShatters table.members S)
    (rest : ∀ x < table.points, x ∉ dropped → x ∈ S) :
    ShatteredWithout (absentOf table) table.points dropped := by
  intro wanted
  obtain ⟨_, ⟨h, isRow, rfl⟩, takes⟩ := shatters wanted
  refine ⟨(table.entries.entry h · == 1), fun absent => ?_, fun x below kept => ?_⟩
  · obtain ⟨_, _, differs⟩ :=
      (absentFrom_sound absent).2 _ (List.mem_map_of_mem (List.mem_range.2 isRow))
    exact differs rfl
  · simp only [(Table.row_eq_some.1 (takes x (rest x below kept))).2.2]
    cases wanted x <;> rfl

/-- The points that are not in `S`, from last to first. -/
theorem exists_complement (nodup : S.Nodup) (below : ∀ x ∈ S, x < n) :
    ∃ dropped : List Nat, S.length + dropped.length = n ∧ (n :: dropped).Pairwise (· > ·) ∧
      ∀ x < n, x ∉ dropped → x ∈ S := by
  refine ⟨((List.range n).filter (· ∉ S)).reverse, ?_, ?_, by simp +contextual⟩
  · have same : ((List.range n).filter (· ∈ S)).Perm S :=
      (List.perm_ext_iff_of_nodup (List.nodup_range.filter _) nodup).2 (by simpa using below)
    have total := (List.range n).length_eq_countP_add_countP (· ∈ S)
    simpa [List.countP_eq_length_filter, same.length_eq] using total.symm
  · exact List.pairwise_cons.2
      ⟨by simp +contextual, List.pairwise_reverse.2 (List.pairwise_lt_range.filter _)⟩

/-- If `size` points are shattered, the search finds some, from the last point that they omit. -/
theorem Masks.not_shattered {masks : Masks} {count : Nat}
    (points : table.points = masks.size + count + 1)
    (failed : ∀ x ∈ List.range' count (masks.size + 1),
      masks.search (masks.drop (absentOf table) (masks.size + count) x) x count = none) :
    ¬ SomeSet (VCShatters table.members) masks.size := by
  rintro ⟨S, nodup, length, shatters⟩
  obtain ⟨dropped, total, decreasing, rest⟩ :=
    exists_complement nodup (lt_points shatters)
  have number : dropped.length = count + 1 := by omega
  refine masks.search_complete (absent := absentOf table) ?_ decreasing (by omega) ?_
  · exact length ▸ total ▸ shatteredWithout_absentOf shatters rest
  · rw [number, search, show table.points - count = masks.size + 1 by omega]
    exact List.findSome?_eq_none_iff.2 fun x mem => by rw [failed x mem]; rfl

/-- Every `size` points of a table with two labels have a pattern that no row takes. -/
def absentPatterns : TableRule := fun step table valid => do
  let settings := step.settings
  step.keys.expectKeys ["dimension", "size"]
  let dimension ← SplitDimension.read step
  let ⟨two⟩ ← require (table.labels = 2 ∧ table.isTotal) "this needs two labels, and every cell"
  let ⟨size, _⟩ ← (step.keys.get "size").asNatural "size" 1
  let n := table.points
  let ⟨fewer⟩ ← require (size < n) "size must be below the number of points"
  settings.digits.allow n "the number of patterns"
  settings.expansion.allow (n <<< n / 64) "the patterns"
  -- Lean's numbers cannot be shifted by 2 ^ 32 bits.
  if n ≥ 32 then notCovered "absent_patterns on 32 points or more"
  let masks := Masks.of n size
  let absent := absentOf table
  let count := n - size - 1
  let ⟨failed⟩ ← checkEach settings step.line (List.range' count (size + 1)) fun x =>
    let found := masks.search (masks.drop absent (size + count) x) x count
    require (found = none)
      s!"the points {(List.range n).removeAll (x :: found.getD [])} are shattered"
  have points : n = size + count + 1 := by omega
  return dimension.below valid two.1 size (masks.not_shattered points failed)

end Certify.Sparse
