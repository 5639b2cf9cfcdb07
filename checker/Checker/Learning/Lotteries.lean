import Checker.Formulas.Lemmas.Sums
import Checker.Formulas.Numbers
import Checker.Trusted.Learning
/-! # Means and chances -/
namespace Certify
open Lean.Grind Formulas

variable {K : OrderedField} {α β : Type}

namespace OrderedField
variable {m n : Nat} {a b c : K}

def ofNat (K : OrderedField) (n : Nat) : K := K.ofInt n

@[simp] theorem ofNat_zero : K.ofNat 0 = 0 := ofInt_zero
@[simp] theorem ofNat_one : K.ofNat 1 = 1 := ofInt_one
theorem ofNat_add : K.ofNat (m + n) = K.ofNat m + K.ofNat n := ofInt_add (m := m) (n := n)
theorem ofNat_mul : K.ofNat (m * n) = K.ofNat m * K.ofNat n := ofInt_mul (m := m) (n := n)
theorem ofNat_le : K.ofNat m ≤ K.ofNat n ↔ m ≤ n := by simp [ofNat]
theorem ofNat_lt : K.ofNat m < K.ofNat n ↔ m < n := by simp [ofNat]
theorem ofNat_nonneg (n : Nat) : 0 ≤ K.ofNat n := ofNat_zero (K := K) ▸ ofNat_le.2 n.zero_le
theorem ofNat_pos (positive : 0 < n) : 0 < K.ofNat n := ofNat_zero (K := K) ▸ ofNat_lt.2 positive

theorem ofNat_pow : K.ofNat (m ^ n) = K.ofNat m ^ n := by
  induction n with
  | zero => rw [Nat.pow_zero, ofNat_one, Semiring.pow_zero]
  | succ n ih => rw [Nat.pow_succ, ofNat_mul, ih, Semiring.pow_succ]

theorem ofNat_sum (L : List α) (f : α → Nat) :
    K.ofNat (L.map f).sum = sumOver L fun a => K.ofNat (f a) := by
  induction L <;> simp [ofNat_add, *]

theorem mul_le_mul_left (less : a ≤ b) (nonneg : 0 ≤ c) : c * a ≤ c * b :=
  OrderedRing.mul_le_mul_of_nonneg_left less nonneg

theorem pow_nonneg (nonneg : 0 ≤ a) (n : Nat) : 0 ≤ a ^ n := by
  induction n with
  | zero => grind
  | succ n ih => exact Semiring.pow_succ a n ▸ OrderedRing.mul_nonneg ih nonneg

theorem ofTruth_nonneg (p : Prop) : 0 ≤ K.ofTruth p := by unfold ofTruth; grind

theorem ofTruth_mono {p q : Prop} (implies : p → q) : K.ofTruth p ≤ K.ofTruth q := by
  unfold ofTruth; grind

end OrderedField
open OrderedField

/-- The numerator. -/
def Probability.num (p : Probability) : Nat := p.val.num.toNat

theorem Probability.num_cast (p : Probability) : (p.num : Int) = p.val.num :=
  Int.toNat_of_nonneg (Rat.num_nonneg.2 (Rat.le_of_lt p.2.1))

theorem Probability.mul_den (p : Probability) : K.ofRat p * K.ofNat p.val.den = K.ofNat p.num := by
  have := ofNat_pos (K := K) p.val.den_pos
  simp only [ofNat, p.num_cast, ofRat] at this ⊢
  grind

theorem Probability.pos (p : Probability) : 0 < K.ofRat p := ofRat_pos.2 p.2.1

theorem Probability.lt_one (p : Probability) : K.ofRat p < 1 :=
  ofRat_one (K := K) ▸ ofRat_lt.2 p.2.2

theorem Probability.one_le_mul_den (p : Probability) : 1 ≤ K.ofRat p * K.ofNat p.val.den := by
  have positive := OrderedRing.mul_pos (p.pos (K := K)) (ofNat_pos p.val.den_pos)
  rw [p.mul_den] at positive ⊢
  rw [← ofNat_zero, ofNat_lt] at positive
  exact ofNat_one (K := K) ▸ ofNat_le.2 positive

/-- Whether `p < part / whole`. -/
def Probability.isBelow (p : Probability) (part whole : Nat) : Bool :=
  p.num * whole < p.val.den * part

theorem Probability.isBelow_sound {p : Probability} {part whole : Nat}
    (below : p.isBelow part whole) : K.ofRat p * K.ofNat whole < K.ofNat part := by
  have less := (ofNat_lt (K := K)).2 (of_decide_eq_true below)
  rw [ofNat_mul, ofNat_mul, ← p.mul_den] at less
  refine Std.not_le.1 fun more => ?_
  have := mul_le_mul_left more (ofNat_nonneg p.val.den)
  clear below more
  grind

namespace Lottery
variable {lottery : Lottery K α} {P : α → Prop} {f g : α → K}

theorem mean_eq : lottery.mean f = sumOver lottery fun entry => entry.1 * f entry.2 := rfl

theorem mean_add : lottery.mean (fun a => f a + g a) = lottery.mean f + lottery.mean g := by
  simp only [mean_eq, Semiring.left_distrib, sumOver_add]

theorem mean_mul (c : K) : lottery.mean (fun a => c * f a) = c * lottery.mean f := by
  rw [mean_eq, mean_eq, ← sumOver_mul]
  exact sumOver_congr fun _ _ => by grind

theorem mean_sum (L : List β) (f : β → α → K) :
    lottery.mean (fun a => sumOver L (f · a)) = sumOver L fun b => lottery.mean (f b) := by
  simp only [mean_eq, ← sumOver_mul]
  exact sumOver_comm ..

theorem IsOver.mean_le (over : lottery.IsOver P) (less : ∀ a, P a → f a ≤ g a) :
    lottery.mean f ≤ lottery.mean g :=
  sumOver_le fun entry mem => mul_le_mul_left (less _ (over.1 entry mem).2) (over.1 entry mem).1

theorem IsOver.mean_const (over : lottery.IsOver P) (c : K) : lottery.mean (fun _ => c) = c := by
  simpa only [over.2, Semiring.mul_one] using mean_mul (lottery := lottery) (f := fun _ => 1) c

theorem IsOver.le_mean (over : lottery.IsOver P) {c : K} (less : ∀ a, P a → c ≤ f a) :
    c ≤ lottery.mean f := over.mean_const c ▸ over.mean_le less

end Lottery
end Certify
