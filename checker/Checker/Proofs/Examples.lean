import Std.Data.HashMap
import Checker.Core.Rules
/-! # The table of an `example` step -/
namespace Certify

def Candidates.numbers : Candidates → Option (Array Rat)
  | .all _ labels => some ((Array.range labels).map Nat.cast)
  | .within table => table.numbers

/-- The table of these rows, on the points and labels of the hunt. -/
def Candidates.tableOf (candidates : Candidates) (rows : Array (Array Label)) : Table :=
  ⟨candidates.toClass.points, candidates.toClass.labels, .dense rows, candidates.numbers⟩

def Table.cells (table : Table) (h : Nat) : List (Option Label) :=
  (List.range table.points).map (table.row h)

theorem Table.row_eq_of_cells {first second : Table} {g h : Nat}
    (same : first.cells g = second.cells h) : first.row g = second.row h := by
  have spelt (table : Table) (h) : table.row h = Row.at (table.cells h) := funext fun x => by
    by_cases inside : x < table.points <;> simp [Row.at, cells, inside]
    simp [row, inside]
  rw [spelt, spelt, same]

/-- The rows must be candidates of the hunt. -/
def Candidates.requireRows (settings : Settings) (rows : Array (Array Label)) :
    (candidates : Candidates) → (candidates.tableOf rows).Valid →
    Check (PLift (candidates.Allow (candidates.tableOf rows).members))
  | .all points labels, valid => do
    let ⟨total⟩ ← Table.requireTotal _ valid
    return ⟨valid.proper.nonempty, fun h member x => by
      have defined : x < points → h x ≠ none := total h member x
      have inside : ∀ y, h x = some y → x < points ∧ y < labels := Table.over _ h member x
      cases cell : h x <;> grind⟩
  | .within base, valid => do
    settings.expansion.allow (base.size * base.points) "the table, made dense,"
    let table := (within base).tableOf rows
    let positions := Std.HashMap.ofList ((List.range base.size).map fun g => (base.cells g, g))
    let position (h : Nat) := positions.getD (table.cells h) 0
    let isFound (h : Nat) := position h < base.size ∧ table.cells h = base.cells (position h)
    let ⟨found⟩ ← require (∀ h ∈ List.range table.size, isFound h)
      "a row of the example is not in the hunt's table"
    return ⟨valid.proper.nonempty, by
      rintro _ ⟨h, isRow, rfl⟩
      exact ⟨position h, (found h (List.mem_range.2 isRow)).imp_right Table.row_eq_of_cells⟩⟩

/-- Equal rows keep their first place. -/
def readExampleRows (candidates : Candidates) (json : Json) : Check (Array (Array Label)) := do
  let mut seen : Std.HashSet (Array Label) := {}
  let mut rows := #[]
  for row in ← json.asList "rows" do
    let row := (← row.asIndices candidates.toClass.labels "a row").val
    unless seen.contains row do
      seen := seen.insert row
      rows := rows.push row
  return rows

end Certify
