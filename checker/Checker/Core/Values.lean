import Counting
import Checker.Trusted.Statement
/-! # Every quantity of a finite class has a value -/
namespace Certify

/-- The class is not empty, has a label, and keeps to its points and labels. -/
structure FiniteClass.Proper (C : FiniteClass) : Prop where
  nonempty : ∃ h, C.members h
  someLabel : 0 < C.labels
  over : Over C.points C.labels C.members

/-- No cell is undefined. -/
def FiniteClass.Total (C : FiniteClass) : Prop := ∀ h, C.members h → ∀ x < C.points, h x ≠ none

open Classical in
/-- Use it through `le_value_iff`. -/
@[irreducible] noncomputable def FiniteClass.value (C : FiniteClass) (q : Quantity) : Nat :=
  if found : ∃ d, IsLargest (q.Reaches C ·) d then found.choose else 0

variable {C : FiniteClass} {q : Quantity} {d e : Nat}

theorem Quantity.Reaches.mono (reaches : q.Reaches C d) (proper : C.Proper) (less : e ≤ d) :
    q.Reaches C e := sorry

theorem FiniteClass.Proper.le_value_iff (proper : C.Proper) : d ≤ C.value q ↔ q.Reaches C d := sorry

theorem FiniteClass.Proper.value_lt_iff (proper : C.Proper) : C.value q < d ↔ ¬ q.Reaches C d := by
  rw [← proper.le_value_iff, Nat.not_le]

end Certify
