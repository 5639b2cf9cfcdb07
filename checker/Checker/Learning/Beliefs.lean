import Checker.Learning.Lotteries
/-! # How often every learner fails, when the target and the distribution are drawn from a prior

Only this file speaks of chances. The rules that use it count in natural numbers. -/
namespace Certify.Learning
open Lean.Grind Formulas OrderedField

/-- Scenarios of the type `ι`, each with a target and a distribution. The points are in numbered
slots, and a slot is drawn with the chance `mass / total`. -/
structure Experiment (ι : Type) where
  slots : Nat
  point : Nat → Point
  target : ι → Hypothesis
  mass : ι → Nat → Nat
  total : Nat
  /-- The target's label at a slot, which may be looked up in a quicker way. -/
  label : ι → Nat → Option Label := fun i slot => target i (point slot)
  label_eq : ∀ i slot, label i slot = target i (point slot) := by exact fun _ _ => rfl

/-- What a learner knows after a sample: each scenario that is still possible, with its odds. -/
abbrev Belief (ι : Type) := List (ι × Nat)

namespace Experiment
variable {ι : Type} (e : Experiment ι)

/-- The mass of the slots at which the answer is wrong in this scenario. -/
def wrongMass (i : ι) (answer : Nat → Option Label) : Nat :=
  ((List.range e.slots).map fun slot =>
    if answer slot = e.label i slot then 0 else e.mass i slot).sum

/-- The odds of the scenarios in which the answer's error is above `ε`. -/
def lost (ε : Probability) (belief : Belief ι) (answer : Nat → Option Label) : Nat :=
  (belief.map fun (i, odds) => if ε.isBelow (e.wrongMass i answer) e.total then odds else 0).sum

/-- The belief after one more example. -/
def observe (belief : Belief ι) (slot : Nat) (y : Option Label) : Belief ι :=
  (belief.filter fun (i, _) => e.mass i slot ≠ 0 ∧ e.label i slot = y).map fun (i, odds) =>
    (i, odds * e.mass i slot)

variable (K : OrderedField) (goal : Goal) (H : Class)

def distribution (i : ι) : Lottery K Point :=
  (List.range e.slots).map fun slot => ((K.ofNat e.total)⁻¹ * K.ofNat (e.mass i slot), e.point slot)

/-- With `m` further examples, every learner fails with odds of `loss / total ^ m` or more. -/
def Loses (m : Nat) (belief : Belief ι) (loss : Nat) : Prop :=
  ∀ learner : Learner K, (∀ sample, (learner sample).IsOver (goal.isProper → H ·)) →
    K.ofNat loss ≤ K.ofNat e.total ^ m * sumOver belief fun (i, odds) =>
      K.ofNat odds * learner.failure goal.ε (e.distribution K i) (e.target i) m

variable {e K goal H} {m loss : Nat} {belief : Belief ι}

theorem total_mul_mean (positive : 0 < e.total) (i : ι) (f : Point → K) :
    K.ofNat e.total * (e.distribution K i).mean f =
      sumOver (List.range e.slots) fun slot => K.ofNat (e.mass i slot) * f (e.point slot) := by
  have nonzero := ofNat_pos (K := K) positive
  rw [Lottery.mean_eq, distribution, sumOver_map, ← sumOver_mul]
  exact sumOver_congr fun _ _ => by clear positive; grind

theorem error_above (positive : 0 < e.total) {ε : Probability} {i : ι} {answer : Hypothesis}
    (below : ε.isBelow (e.wrongMass i (answer <| e.point ·)) e.total) :
    K.ofRat ε < (e.distribution K i).chanceOf fun x => answer x ≠ e.target i x := by
  refine (Field.IsOrdered.mul_lt_mul_iff_of_pos_left (ofNat_pos positive)).1 ?_
  rw [Lottery.chanceOf, total_mul_mean positive, CommSemiring.mul_comm]
  refine Std.lt_of_lt_of_le (ε.isBelow_sound below) (Std.le_of_eq ?_)
  rw [wrongMass, ofNat_sum]
  refine sumOver_congr fun slot _ => ?_
  rw [e.label_eq]
  split <;> simp [*, Semiring.mul_zero, Semiring.mul_one]

theorem failure_nonneg {learner : Learner K} {P : Hypothesis → Prop}
    (over : ∀ sample, (learner sample).IsOver P) (ε : Probability) (i : ι) :
    0 ≤ learner.failure ε (e.distribution K i) (e.target i) m := by
  induction m generalizing learner with
  | zero =>
    rw [Learner.failure, meanOverSamples, Lottery.chanceOf]
    exact (over []).le_mean fun _ _ => ofTruth_nonneg _
  | succ m ih =>
    refine sumOver_nonneg <| List.forall_mem_map.2 fun _ _ => ?_
    exact OrderedRing.mul_nonneg
      (OrderedRing.mul_nonneg (Field.IsOrdered.inv_nonneg_iff.2 (ofNat_nonneg _)) (ofNat_nonneg _))
      (ih (learner := fun rest => learner (_ :: rest)) fun _ => over _)

/-- Coins do not help: a mixture of answers loses as much as the best of them. -/
theorem loses_now (positive : 0 < e.total) (each : ∀ answer, (goal.isProper → H answer) →
    loss ≤ e.lost goal.ε belief (answer <| e.point ·)) : e.Loses K goal H 0 belief loss := by
  intro learner over
  simp only [Semiring.pow_zero, Semiring.one_mul, Learner.failure, meanOverSamples,
    Lottery.chanceOf.eq_1 (learner []), ← Lottery.mean_mul, ← Lottery.mean_sum]
  refine (over []).le_mean fun answer allowed => Std.le_trans (ofNat_le.2 (each answer allowed)) ?_
  rw [lost, ofNat_sum]
  refine sumOver_le fun (i, odds) _ => ?_
  dsimp only
  split
  next below => rw [ofTruth_pos (error_above positive below), Semiring.mul_one]; exact Std.le_refl _
  next => exact ofNat_zero (K := K) ▸ OrderedRing.mul_nonneg (ofNat_nonneg _) (ofTruth_nonneg _)

/-- A scenario gives only one of the labels at a slot. -/
private theorem sum_if_eq_le {labels : List (Option Label)} (nodup : labels.Nodup)
    (y : Option Label) {f : Option Label → K} (nonneg : 0 ≤ f y) :
    sumOver labels (fun z => if y = z then f z else 0) ≤ f y := by
  induction labels with
  | nil => exact nonneg
  | cons z labels ih =>
    have ⟨new, nodup⟩ := List.nodup_cons.1 nodup
    rw [sumOver_cons]
    split
    next same =>
      subst same
      rw [sumOver_zero fun w mem => if_neg fun (other : y = w) => new (other ▸ mem),
        Semiring.add_zero]
      exact Std.le_refl _
    next => rw [AddCommMonoid.zero_add]; exact ih nodup

private theorem sum_observe (slot : Nat) (y : Option Label) (f : ι → K) :
    (sumOver (e.observe belief slot y) fun (i, odds) => K.ofNat odds * f i) =
      sumOver belief fun (i, odds) =>
        if e.label i slot = y then K.ofNat odds * (K.ofNat (e.mass i slot) * f i) else 0 := by
  induction belief with
  | nil => rfl
  | cons entry rest ih =>
    rw [sumOver_cons, ← ih]
    by_cases light : e.mass entry.1 slot = 0 <;> by_cases same : e.label entry.1 slot = y <;>
      simp [observe, light, same, ofNat_mul, Semiring.mul_assoc, Semiring.zero_mul,
        Semiring.mul_zero, AddCommMonoid.zero_add]

/-- The losses after different first examples add up. -/
theorem loses_later (positive : 0 < e.total) (labels : Nat → List (Option Label))
    (nodup : ∀ slot, (labels slot).Nodup) (losses : Nat → Option Label → Nat)
    (each : ∀ slot < e.slots, ∀ y ∈ labels slot,
      e.Loses K goal H m (e.observe belief slot y) (losses slot y)) :
    e.Loses K goal H (m + 1) belief
      ((List.range e.slots).map fun slot => ((labels slot).map (losses slot)).sum).sum := by
  intro learner over
  let after (slot : Nat) (y : Option Label) (i : ι) : K :=
    Learner.failure (fun rest => learner ((e.point slot, y) :: rest)) goal.ε (e.distribution K i)
      (e.target i) m
  have atSlot (slot) (mem : slot ∈ List.range e.slots) :
      K.ofNat ((labels slot).map (losses slot)).sum ≤ K.ofNat e.total ^ m *
        sumOver belief fun (i, odds) =>
          K.ofNat odds * (K.ofNat (e.mass i slot) * after slot (e.label i slot) i) := by
    rw [ofNat_sum]
    refine Std.le_trans (sumOver_le fun y listed => each slot (List.mem_range.1 mem) y listed
      (fun rest => learner ((e.point slot, y) :: rest)) fun _ => over _) ?_
    rw [sumOver_mul]
    refine mul_le_mul_left ?_ (pow_nonneg (ofNat_nonneg _) m)
    rw [sumOver_congr fun y _ => sum_observe slot y (after slot y), sumOver_comm]
    exact sumOver_le fun (i, odds) _ => sum_if_eq_le (nodup slot) _ <|
      OrderedRing.mul_nonneg (ofNat_nonneg _) <|
        OrderedRing.mul_nonneg (ofNat_nonneg _) (failure_nonneg (fun _ => over _) ..)
  rw [ofNat_sum]
  refine Std.le_trans (sumOver_le atSlot) (Std.le_of_eq ?_)
  rw [sumOver_mul, Semiring.pow_succ, Semiring.mul_assoc, sumOver_comm,
    ← sumOver_mul (K.ofNat e.total)]
  refine congrArg _ (sumOver_congr fun (i, odds) _ => ?_)
  dsimp only
  rw [sumOver_mul, CommSemiring.mul_left_comm]
  simp only [e.label_eq]
  exact congrArg _ (total_mul_mean positive i fun x =>
    Learner.failure (fun rest => learner ((x, e.target i x) :: rest)) goal.ε _ _ m).symm

theorem Loses.mono (loses : e.Loses K goal H m belief loss) {less : Nat} (le : less ≤ loss) :
    e.Loses K goal H m belief less :=
  fun learner over => Std.le_trans (ofNat_le.2 le) (loses learner over)

/-- The odds may be put in lower terms. -/
theorem Loses.scale {factor : Nat}
    (loses : e.Loses K goal H m (belief.map fun (i, odds) => (i, odds / factor)) loss) :
    e.Loses K goal H m belief (factor * loss) := by
  intro learner over
  rw [ofNat_mul]
  refine Std.le_trans (mul_le_mul_left (loses learner over) (ofNat_nonneg _)) ?_
  rw [CommSemiring.mul_left_comm, ← sumOver_mul, sumOver_map]
  refine mul_le_mul_left (sumOver_le fun (i, odds) _ => ?_) (pow_nonneg (ofNat_nonneg _) m)
  dsimp only
  rw [← Semiring.mul_assoc, ← ofNat_mul]
  exact OrderedRing.mul_le_mul_of_nonneg_right (ofNat_le.2 (Nat.mul_div_le ..))
    (failure_nonneg over ..)

/-- Averaging: a learner that fails too often over the prior does so in one of its scenarios. -/
theorem takes_of_loses {n : Nat} (loses : ∀ K, e.Loses K goal H m belief loss)
    (positive : 0 < e.total) (inside : ∀ slot < e.slots, e.point slot < n)
    (scenarios : ∀ entry ∈ belief,
      H (e.target entry.1) ∧ ((List.range e.slots).map (e.mass entry.1)).sum = e.total)
    (often : goal.δ.isBelow loss (e.total ^ m * (belief.map (·.2)).sum)) :
    goal.Takes n H (m + 1) := by
  rintro K enough ⟨learner, over, succeeds⟩
  refine Nat.lt_of_not_le fun few => Std.not_le.2 (goal.δ.isBelow_sound (K := K) often) ?_
  refine Std.le_trans (loses K learner over) ?_
  rw [ofNat_mul, ofNat_pow, ofNat_sum, CommSemiring.mul_left_comm, ← sumOver_mul (K.ofRat _)]
  refine mul_le_mul_left (sumOver_le fun (i, odds) mem => ?_) (pow_nonneg (ofNat_nonneg _) m)
  have ⟨member, whole⟩ := scenarios _ mem
  rw [CommSemiring.mul_comm (K.ofRat _)]
  refine mul_le_mul_left (succeeds m few _ member _ ⟨?_, ?_⟩) (ofNat_nonneg _)
  · exact List.forall_mem_map.2 fun slot mem =>
      ⟨OrderedRing.mul_nonneg (Field.IsOrdered.inv_nonneg_iff.2 (ofNat_nonneg _)) (ofNat_nonneg _),
        inside slot (List.mem_range.1 mem)⟩
  · have scaled := total_mul_mean (K := K) positive i fun _ => 1
    simp only [Semiring.mul_one, ← ofNat_sum, whole] at scaled
    have cancel {a b : K} := Field.IsOrdered.mul_le_mul_iff_of_pos_left (a := a) (b := b)
      (ofNat_pos positive)
    exact Std.le_antisymm (cancel.1 (by simp [scaled, Semiring.mul_one]))
      (cancel.1 (by simp [scaled, Semiring.mul_one]))

end Experiment
end Certify.Learning
