import Checker.Trusted.OrderedFields
/-! # The integers and the rationals within an ordered field

`ofInt` and `ofRat` preserve the operations and the order. So what is computed with exact fractions
holds in every ordered field. -/
namespace Certify.OrderedField
open Lean.Grind

variable {K : OrderedField} {m n : Int} {r s : Rat}

@[simp] theorem ofInt_zero : K.ofInt 0 = 0 := Ring.intCast_zero
@[simp] theorem ofInt_one : K.ofInt 1 = 1 := Ring.intCast_one
theorem ofInt_add : K.ofInt (m + n) = K.ofInt m + K.ofInt n := Ring.intCast_add m n
theorem ofInt_sub : K.ofInt (m - n) = K.ofInt m - K.ofInt n := Ring.intCast_sub m n
theorem ofInt_mul : K.ofInt (m * n) = K.ofInt m * K.ofInt n := Ring.intCast_mul m n
theorem ofInt_neg : K.ofInt (-n) = -K.ofInt n := Ring.intCast_neg n

@[simp] theorem ofInt_le : K.ofInt m ≤ K.ofInt n ↔ m ≤ n := by
  refine ⟨OrderedRing.le_of_intCast_le_intCast m n, fun le => ?_⟩
  have : 0 ≤ K.ofInt (n - m) := OrderedRing.nonneg_intCast_of_nonneg _ (by omega)
  rw [ofInt_sub] at this
  grind

@[simp] theorem ofInt_lt : K.ofInt m < K.ofInt n ↔ m < n := by
  rw [← Std.not_le, ofInt_le, Int.not_le]

@[simp] theorem ofInt_inj : K.ofInt m = K.ofInt n ↔ m = n :=
  ⟨fun same => Int.le_antisymm (ofInt_le.1 (Std.le_of_eq same))
    (ofInt_le.1 (Std.le_of_eq same.symm)), congrArg _⟩

private theorem den_pos (r : Rat) : 0 < K.ofInt r.den := by
  rw [← ofInt_zero, ofInt_lt]
  exact Int.natCast_pos.2 r.den_pos

private theorem den_ne_zero (r : Rat) : K.ofInt r.den ≠ 0 := (Std.ne_of_lt (den_pos r)).symm

private theorem ofRat_mul_den (r : Rat) : K.ofRat r * K.ofInt r.den = K.ofInt r.num :=
  Field.div_mul_cancel (den_ne_zero r)

@[simp] theorem ofRat_intCast : K.ofRat n = K.ofInt n := by
  simpa [Semiring.mul_one] using ofRat_mul_den (K := K) n

@[simp] theorem ofRat_natCast {n : Nat} : K.ofRat n = K.ofInt n := ofRat_intCast (n := n)
@[simp] theorem ofRat_zero : K.ofRat 0 = 0 := (ofRat_intCast (n := 0)).trans ofInt_zero
@[simp] theorem ofRat_one : K.ofRat 1 = 1 := (ofRat_intCast (n := 1)).trans ofInt_one

private theorem ofRat_mkRat {d : Nat} (nonzero : d ≠ 0) :
    K.ofRat (mkRat n d) * K.ofInt d = K.ofInt n := by
  have cross := congrArg K.ofInt <|
    (Rat.mkRat_eq_iff (mkRat n d).den_nz nonzero).1 (Rat.mkRat_self (mkRat n d))
  rw [ofInt_mul, ofInt_mul, ← ofRat_mul_den] at cross
  have := den_ne_zero (K := K) (mkRat n d)
  grind

theorem ofRat_add : K.ofRat (r + s) = K.ofRat r + K.ofRat s := by
  have := ofRat_mkRat (K := K) (n := r.num * s.den + s.num * r.den)
    (Nat.mul_ne_zero r.den_nz s.den_nz)
  simp only [← Rat.add_def', Int.natCast_mul, ofInt_add, ofInt_mul, ← ofRat_mul_den] at this
  have := den_ne_zero (K := K) r
  have := den_ne_zero (K := K) s
  grind

theorem ofRat_mul : K.ofRat (r * s) = K.ofRat r * K.ofRat s := by
  have := ofRat_mkRat (K := K) (n := r.num * s.num) (Nat.mul_ne_zero r.den_nz s.den_nz)
  simp only [← Rat.mul_def', Int.natCast_mul, ofInt_mul, ← ofRat_mul_den] at this
  have := den_ne_zero (K := K) r
  have := den_ne_zero (K := K) s
  grind

theorem ofRat_neg : K.ofRat (-r) = -K.ofRat r := by
  have := ofRat_add (K := K) (r := -r) (s := r)
  rw [Rat.neg_add_cancel, ofRat_zero] at this
  grind

theorem ofRat_sub : K.ofRat (r - s) = K.ofRat r - K.ofRat s := by
  rw [Rat.sub_eq_add_neg, ofRat_add, ofRat_neg, Ring.sub_eq_add_neg]

theorem ofRat_inv : K.ofRat r⁻¹ = (K.ofRat r)⁻¹ := by
  by_cases zero : r = 0
  · simp [zero, Field.inv_zero]
  · exact Field.eq_inv_of_mul_eq_one (by rw [← ofRat_mul, Rat.inv_mul_cancel _ zero, ofRat_one])

theorem ofRat_div : K.ofRat (r / s) = K.ofRat r / K.ofRat s := by
  rw [Rat.div_def, ofRat_mul, ofRat_inv, Field.div_eq_mul_inv]

theorem ofRat_pow {k : Nat} : K.ofRat (r ^ k) = K.ofRat r ^ k := by
  induction k with
  | zero => rw [Rat.pow_zero, ofRat_one, Semiring.pow_zero]
  | succ k ih => rw [Rat.pow_succ, ofRat_mul, ih, Semiring.pow_succ]

@[simp] theorem ofRat_nonneg : 0 ≤ K.ofRat r ↔ 0 ≤ r := by
  rw [← Field.IsOrdered.mul_le_mul_iff_of_pos_right (den_pos r), ofRat_mul_den, Semiring.zero_mul,
    ← ofInt_zero, ofInt_le, Rat.num_nonneg]

@[simp] theorem ofRat_le : K.ofRat r ≤ K.ofRat s ↔ r ≤ s := by
  rw [← OrderedAdd.sub_nonneg_iff, ← ofRat_sub, ofRat_nonneg, ← Rat.le_iff_sub_nonneg]

@[simp] theorem ofRat_lt : K.ofRat r < K.ofRat s ↔ r < s := by
  rw [← Std.not_le, ofRat_le, Rat.not_le]

@[simp] theorem ofRat_inj : K.ofRat r = K.ofRat s ↔ r = s :=
  ⟨fun same => Rat.le_antisymm (ofRat_le.1 (Std.le_of_eq same))
    (ofRat_le.1 (Std.le_of_eq same.symm)), congrArg _⟩

@[simp] theorem ofRat_pos : 0 < K.ofRat r ↔ 0 < r := by rw [← ofRat_zero, ofRat_lt]
@[simp] theorem ofRat_eq_zero : K.ofRat r = 0 ↔ r = 0 := by rw [← ofRat_zero, ofRat_inj]

@[simp] theorem map_ofRat_inj {xs ys : List Rat} : xs.map K.ofRat = ys.map K.ofRat ↔ xs = ys :=
  List.map_inj_right fun _ _ => ofRat_inj.1

@[simp] theorem zero_ne_one : (0 : K) ≠ 1 := Field.zero_ne_one
@[simp] theorem one_ne_zero : (1 : K) ≠ 0 := zero_ne_one.symm

variable {p : Prop}

theorem ofTruth_pos (holds : p) : K.ofTruth p = 1 := if_pos holds
theorem ofTruth_neg (fails : ¬ p) : K.ofTruth p = 0 := if_neg fails
@[simp] theorem ofTruth_true : K.ofTruth True = 1 := ofTruth_pos trivial
@[simp] theorem ofTruth_false : K.ofTruth False = 0 := ofTruth_neg id
@[simp] theorem ofTruth_eq_zero : K.ofTruth p = 0 ↔ ¬ p := by by_cases h : p <;> simp [h]
@[simp] theorem ofTruth_eq_one : K.ofTruth p = 1 ↔ p := by by_cases h : p <;> simp [h]

end Certify.OrderedField
