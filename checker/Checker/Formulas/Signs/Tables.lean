import Checker.Formulas.Signs.Signs
/-! # A label as a function of the signs of some polynomials -/
namespace Certify.Formulas.Signs

/-- A tree that asks for the signs in their order. -/
inductive SignTable where
  | label (value : Rat)
  | ask (negative zero positive : SignTable)
  deriving DecidableEq

namespace SignTable
variable {α : Type} {table : SignTable}

/-- What is left of the table if the first sign is this one. -/
def branch : SignTable → Sign → SignTable
  | ask negative _ _, .negative => negative
  | ask _ zero _, .zero => zero
  | ask _ _ positive, .positive => positive
  | label value, _ => label value

def get : SignTable → List Sign → Rat
  | table, sign :: signs => (table.branch sign).get signs
  | label value, [] => value
  | ask .., [] => 0

/-- What is left of the table if sign number `j` is this one. -/
def fix (sign : Sign) : SignTable → (j : Nat) → SignTable
  | ask negative zero positive, j + 1 =>
    ask (negative.fix sign j) (zero.fix sign j) (positive.fix sign j)
  | table, _ => table.branch sign

theorem get_fix (before : List Sign) (sign : Sign) (after : List Sign) :
    (table.fix sign before.length).get (before ++ after) = table.get (before ++ sign :: after) := by
  induction before generalizing table with
  | nil => cases table <;> rfl
  | cons first before ih =>
    simp only [List.cons_append, get, ← ih]
    cases table <;> cases first <;> simp [fix, branch]

/-- Whether it never matters if sign number `j` is 0 or the other one. -/
def zeroIsLike (table : SignTable) (j : Nat) (other : Sign) : Bool :=
  table.fix .zero j = table.fix other j

/-- Drops each of the items `left` on whose sign the table does not depend. -/
def withoutIdle (table : SignTable) (kept : List α) : (left : List α) → List α × SignTable
  | [] => (kept, table)
  | item :: left =>
    if table.zeroIsLike kept.length .negative && table.zeroIsLike kept.length .positive then
      (table.fix .zero kept.length).withoutIdle kept left
    else table.withoutIdle (kept ++ [item]) left

theorem get_withoutIdle (sign : α → Sign) (kept left : List α) :
    (table.withoutIdle kept left).2.get ((table.withoutIdle kept left).1.map sign) =
      table.get ((kept ++ left).map sign) := by
  fun_induction withoutIdle table kept left with
  | case1 => rw [List.append_nil]
  | case2 table kept item left idle ih =>
    simp only [zeroIsLike, Bool.and_eq_true, decide_eq_true_eq] at idle
    rw [ih, List.map_append, List.map_append, List.map_cons, ← get_fix, List.length_map]
    cases sign item <;> simp only [← idle.1, ← idle.2]
  | case3 table kept item left _ ih => rw [ih, List.append_assoc]; rfl

end SignTable

/-- Whether each choice of a sign for each item, among its `options`, has the property. -/
def allSigns {α : Type} (options : α → List Sign) : List α → (List Sign → Bool) → Bool
  | [], holds => holds []
  | item :: items, holds =>
    (options item).all fun sign => allSigns options items fun signs => holds (sign :: signs)

theorem allSigns_sound {α : Type} {options : α → List Sign} {items : List α}
    {holds : List Sign → Bool} (all : allSigns options items holds) (sign : α → Sign)
    (among : ∀ item ∈ items, sign item ∈ options item) : holds (items.map sign) := by
  induction items generalizing holds with
  | nil => exact all
  | cons item items ih =>
    have ⟨first, others⟩ := List.forall_mem_cons.1 among
    exact ih (List.all_eq_true.1 all _ first) others

end Certify.Formulas.Signs
