/-! # Sums of natural numbers over lists -/
namespace Certify

variable {α β : Type} {f g : α → Nat} {items : List α}

theorem sum_le_sum (less : ∀ a ∈ items, f a ≤ g a) : (items.map f).sum ≤ (items.map g).sum := by
  induction items <;> grind

theorem sum_add : (items.map fun a => f a + g a).sum = (items.map f).sum + (items.map g).sum := by
  induction items <;> grind

theorem mul_sum (c : Nat) : c * (items.map f).sum = (items.map fun a => c * f a).sum := by
  induction items <;> simp [Nat.mul_add, *]

theorem sum_flatMap {parts : α → List β} {weight : β → Nat} :
    ((items.flatMap parts).map weight).sum =
      (items.map fun a => ((parts a).map weight).sum).sum := by
  induction items <;> simp [*]

theorem countP_eq_sum (p : α → Bool) : items.countP p = (items.map fun a => (p a).toNat).sum := by
  induction items <;> grind

/-- Counting the related pairs in two ways. -/
theorem sum_countP_comm (related : α → β → Bool) (left : List α) (right : List β) :
    (left.map fun a => right.countP (related a)).sum =
      (right.map fun b => left.countP (related · b)).sum := by
  induction left with
  | nil => simp [List.map_const']
  | cons a left ih =>
    rw [List.map_cons, List.sum_cons, ih, countP_eq_sum, ← sum_add]
    exact congrArg _ (List.map_congr_left fun b _ => by grind)

end Certify
