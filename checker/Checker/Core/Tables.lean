import Checker.Core.Reading
import Checker.Core.Values
/-! # What every rule may assume of a table -/
namespace Certify

/-- Rows have one spelling each: all cells are listed, or the points increase. -/
def Entries.Canonical (points labels : Nat) : Entries → Prop
  | .dense rows => ∀ row ∈ rows, row.size = points ∧ ∀ y ∈ row, y ≤ labels
  | .sets outside rows => labels = 2 ∧ outside < 2 ∧
      ∀ row ∈ rows, row.toList.Pairwise (· < ·) ∧ ∀ x ∈ row, x < points
  | .sparse default rows => default ≤ labels ∧ ∀ row ∈ rows,
      row.Pairwise (·.1 < ·.1) ∧ ∀ cell ∈ row, cell.1 < points ∧ cell.2 ≤ labels ∧ cell.2 ≠ default

structure Table.Valid (table : Table) : Prop where
  someRow : 0 < table.size
  someLabel : 0 < table.labels
  canonical : table.entries.Canonical table.points table.labels
  distinct : ∀ g < table.size, ∀ h < table.size, table.row g = table.row h → g = h

variable {table : Table}

theorem Table.row_eq_some {h x y : Nat} : table.row h x = some y ↔
    x < table.points ∧ y < table.labels ∧ table.entries.entry h x = y := by
  simp only [row]
  grind

theorem Table.row_mem {h : Nat} (below : h < table.size) : table.members (table.row h) :=
  ⟨h, below, rfl⟩

theorem Table.over (table : Table) : Over table.points table.labels table.members := by
  rintro _ ⟨h, _, rfl⟩ x y cell
  exact ⟨(row_eq_some.1 cell).1, (row_eq_some.1 cell).2.1⟩

theorem Table.Valid.proper (valid : table.Valid) : table.toClass.Proper :=
  ⟨⟨_, row_mem valid.someRow⟩, valid.someLabel, table.over⟩

def Table.validate (table : Table) : Check (PLift table.Valid) := sorry

def Table.isTotal (table : Table) : Bool := sorry

theorem Table.Valid.total (valid : table.Valid) (isTotal : table.isTotal) : table.toClass.Total :=
  sorry

def Table.requireTotal (table : Table) (valid : table.Valid) :
    Check (PLift table.toClass.Total) := do
  let ⟨isTotal⟩ ← require table.isTotal "this needs every cell to be defined"
  return ⟨valid.total isTotal⟩

end Certify
