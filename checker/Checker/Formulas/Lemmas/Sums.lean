import Checker.Trusted.OrderedFields
/-! # Finite sums in an ordered field -/
namespace Certify.Formulas

variable {K : OrderedField} {α : Type} {L M : List α} {f g : α → K}

def sumOver (L : List α) (f : α → K) : K := (L.map f).sum

@[simp] theorem sumOver_nil : sumOver [] f = 0 := rfl

@[simp] theorem sumOver_cons {a : α} : sumOver (a :: L) f = f a + sumOver L f := rfl

theorem sumOver_map {β : Type} {L : List β} {h : β → α} :
    sumOver (L.map h) f = sumOver L fun b => f (h b) := by
  rw [sumOver, List.map_map]; rfl

theorem sumOver_congr (same : ∀ a ∈ L, f a = g a) : sumOver L f = sumOver L g :=
  congrArg List.sum (List.map_congr_left same)

theorem sumOver_append : sumOver (L ++ M) f = sumOver L f + sumOver M f := by
  induction L <;> simp only [List.nil_append, List.cons_append, sumOver_nil, sumOver_cons] <;> grind

theorem sumOver_perm (perm : L.Perm M) : sumOver L f = sumOver M f := by
  induction perm with
  | nil => rfl
  | cons _ _ ih => rw [sumOver_cons, sumOver_cons, ih]
  | swap => simp only [sumOver_cons]; grind
  | trans _ _ first second => exact first.trans second

theorem sumOver_add : sumOver L (fun a => f a + g a) = sumOver L f + sumOver L g := by
  induction L <;> simp only [sumOver_nil, sumOver_cons] <;> grind

theorem sumOver_mul (c : K) : sumOver L (fun a => c * f a) = c * sumOver L f := by
  induction L <;> simp only [sumOver_nil, sumOver_cons] <;> grind

theorem sumOver_zero (zero : ∀ a ∈ L, f a = 0) : sumOver L f = 0 := by
  rw [sumOver_congr (g := fun a => 0 * f a) fun a mem => by rw [zero a mem]; grind, sumOver_mul]
  grind

theorem sumOver_le (less : ∀ a ∈ L, f a ≤ g a) :
    sumOver L f ≤ sumOver L g := by
  induction L with
  | nil => exact Std.le_refl _
  | cons a L ih =>
    have ⟨first, others⟩ := List.forall_mem_cons.1 less
    exact Lean.Grind.OrderedAdd.add_le_add first (ih others)

theorem sumOver_comm {β : Type} (L : List α) (M : List β) (f : α → β → K) :
    (sumOver L fun a => sumOver M (f a)) = sumOver M fun b => sumOver L (f · b) := by
  induction L with
  | nil => exact (sumOver_zero fun _ _ => rfl).symm
  | cons a L ih => simp only [sumOver_cons, sumOver_add, ih]

theorem sumOver_nonneg (nonneg : ∀ a ∈ L, 0 ≤ f a) : 0 ≤ sumOver L f := by
  induction L with
  | nil => exact Std.le_refl _
  | cons a L ih =>
    have ⟨first, others⟩ := List.forall_mem_cons.1 nonneg
    have rest := ih others
    rw [sumOver_cons]
    clear ih nonneg others
    grind

theorem sumOver_pos (nonneg : ∀ a ∈ L, 0 ≤ f a) {a : α} (mem : a ∈ L) (pos : 0 < f a) :
    0 < sumOver L f := by
  classical
  have rest := sumOver_nonneg (L := L.erase a) fun b inL => nonneg b (List.mem_of_mem_erase inL)
  rw [sumOver_perm (List.perm_cons_erase mem), sumOver_cons]
  clear nonneg mem
  grind

end Certify.Formulas
