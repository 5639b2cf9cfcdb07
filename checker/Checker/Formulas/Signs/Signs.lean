import Checker.Formulas.Numbers
/-! # The sign of a number, and the two ways to compare a number with 0 -/
namespace Certify.Formulas.Signs
open Lean.Grind

variable {K : OrderedField} {strict : Bool} {y c : K}

/-- The test `y > 0` if it is strict, and otherwise `y >= 0`. -/
def Passes (strict : Bool) (y : K) : Prop := if strict then 0 < y else 0 ≤ y

theorem Passes.nonneg (passes : Passes strict y) : 0 ≤ y := by
  cases strict
  · exact passes
  · exact Std.le_of_lt passes

theorem passes_of_pos (positive : 0 < y) : Passes strict y := by
  cases strict
  · exact Std.le_of_lt positive
  · exact positive

theorem not_passes : ¬ Passes strict y ↔ Passes (!strict) (-y) := by
  cases strict <;> simp only [Passes] <;> grind only

theorem passes_mul (positive : 0 < c) : Passes strict (c * y) ↔ Passes strict y := by
  have less := Field.IsOrdered.mul_lt_mul_iff_of_pos_left (a := 0) (b := y) positive
  have atMost := Field.IsOrdered.mul_le_mul_iff_of_pos_left (a := 0) (b := y) positive
  rw [Semiring.mul_zero] at less atMost
  simp only [Passes, less, atMost]

inductive Sign where
  | negative | zero | positive
  deriving DecidableEq

namespace Sign

def all : List Sign := [negative, zero, positive]

theorem mem_all (sign : Sign) : sign ∈ all := by cases sign <;> decide

def opposite : Sign → Sign
  | negative => positive
  | zero => zero
  | positive => negative

def passes (strict : Bool) : Sign → Bool
  | negative => false
  | zero => !strict
  | positive => true

open Classical in
noncomputable def of (y : K) : Sign := if y < 0 then negative else if 0 < y then positive else zero

theorem passes_of : (of y).passes strict ↔ Passes strict y := by
  unfold of Passes
  cases strict <;> grind only [passes]

theorem of_neg : of (-y) = (of y).opposite := by
  unfold of
  grind only [opposite]

theorem of_eq_zero : of y = zero ↔ y = 0 := by
  unfold of
  grind only

theorem of_pos (isPositive : 0 < y) : of y = positive := by
  unfold of
  grind only

end Certify.Formulas.Signs.Sign
