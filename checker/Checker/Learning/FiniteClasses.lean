import Checker.Learning.Lotteries
/-! # A finite class can be learned, so its sample complexity has a value

The learner returns any member that fits the sample. A member with an error above `ε` fits `m`
examples with chance at most `(1 - ε) ^ m`, which is at most `1 / (1 + m ε)`. -/
namespace Certify.Learning
open Lean.Grind OrderedField

variable {K : OrderedField} {D : Lottery K Point} {P : Point → Prop} {target : Hypothesis} {r : K}

def Fits (h : Hypothesis) (sample : Sample) : Prop := ∀ entry ∈ sample, h entry.1 = entry.2

theorem fits_cons {h : Hypothesis} {x : Point} {y : Option Label} {rest : Sample} :
    Fits h ((x, y) :: rest) ↔ h x = y ∧ Fits h rest := List.forall_mem_cons

/-- How many of the rivals agree with the target on one example, in the mean. -/
theorem mean_survivors (over : D.IsOver P) {rivals : List Hypothesis}
    (rare : ∀ g ∈ rivals, D.chanceOf (fun x => g x = target x) ≤ r) :
    (D.mean fun x => K.ofNat (rivals.filter (· x = target x)).length) ≤
      K.ofNat rivals.length * r := by
  induction rivals with
  | nil => simp [over.mean_const, Semiring.zero_mul]
  | cons g others ih =>
    have ⟨first, rest⟩ := List.forall_mem_cons.1 rare
    have counted (x) : K.ofNat ((g :: others).filter (· x = target x)).length =
        K.ofNat (others.filter (· x = target x)).length + K.ofTruth (g x = target x) := by
      by_cases same : g x = target x <;> simp [same, ofNat_add, Semiring.add_zero]
    simp only [counted, Lottery.mean_add]
    rw [List.length_cons, ofNat_add, ofNat_one, Semiring.right_distrib, Semiring.one_mul]
    exact OrderedAdd.add_le_add (ih rest) first

/-- The union bound. -/
theorem some_rival_fits (over : D.IsOver P) (nonneg : 0 ≤ r) (m : Nat) {rivals : List Hypothesis}
    (rare : ∀ g ∈ rivals, D.chanceOf (fun x => g x = target x) ≤ r) {f : Sample → K}
    (small : ∀ sample, Fits target sample → f sample ≤ K.ofTruth (∃ g ∈ rivals, Fits g sample)) :
    meanOverSamples D target m f ≤ r ^ m * K.ofNat rivals.length := by
  induction m generalizing rivals f with
  | zero =>
    refine Std.le_trans (small [] nofun) ?_
    rw [Semiring.pow_zero, Semiring.one_mul]
    cases rivals with
    | nil => simp
    | cons g _ =>
      refine Std.le_trans (ofTruth_mono fun _ => trivial) ?_
      rw [ofTruth_true, ← ofNat_one]
      exact ofNat_le.2 (Nat.succ_pos _)
  | succ m ih =>
    have after (x) := ih (rivals := rivals.filter (· x = target x))
      (f := fun rest => f ((x, target x) :: rest)) (fun g mem => rare g (List.mem_filter.1 mem).1)
      fun rest fits => Std.le_trans (small _ (fits_cons.2 ⟨rfl, fits⟩)) <| ofTruth_mono <| by
        simp [fits_cons, and_assoc]
    refine Std.le_trans (over.mean_le fun x _ => after x) ?_
    rw [Lottery.mean_mul, Semiring.pow_succ, Semiring.mul_assoc, CommSemiring.mul_comm r]
    exact mul_le_mul_left (mean_survivors over rare) (pow_nonneg nonneg m)

theorem pow_mul_le_one {ε : K} (nonneg : 0 ≤ ε) (small : ε ≤ 1) (m : Nat) :
    (1 - ε) ^ m * (1 + K.ofNat m * ε) ≤ 1 := by
  induction m with
  | zero => rw [ofNat_zero]; grind
  | succ m ih =>
    have dropped := OrderedRing.mul_nonneg (pow_nonneg (a := 1 - ε) (by grind) m) <|
      OrderedRing.mul_nonneg (ofNat_nonneg (m + 1)) (OrderedRing.mul_nonneg nonneg nonneg)
    rw [ofNat_add, ofNat_one] at dropped ⊢
    rw [Semiring.pow_succ]
    generalize (1 - ε) ^ m = power at *
    grind

/-- So many examples are enough for a class of this size. -/
def enoughFor (goal : Goal) (size : Nat) : Nat := size * goal.δ.val.den * goal.ε.val.den

theorem pow_mul_size_le {goal : Goal} {size m : Nat} (many : enoughFor goal size ≤ m) :
    (1 - K.ofRat goal.ε) ^ m * K.ofNat size ≤ K.ofRat goal.δ := by
  have εPositive := goal.ε.pos (K := K)
  have εSmall := goal.ε.lt_one (K := K)
  have δNonneg := Std.le_of_lt (goal.δ.pos (K := K))
  have byδ := mul_le_mul_left (goal.δ.one_le_mul_den (K := K)) (ofNat_nonneg size)
  have byε := mul_le_mul_left (goal.ε.one_le_mul_den (K := K))
    (OrderedRing.mul_nonneg δNonneg (ofNat_nonneg (size * goal.δ.val.den)))
  have byM := mul_le_mul_left ((ofNat_le (K := K)).2 many)
    (OrderedRing.mul_nonneg δNonneg (Std.le_of_lt εPositive))
  simp only [enoughFor, ofNat_mul] at byε byM
  have large : K.ofNat size ≤ K.ofRat goal.δ * (1 + K.ofNat m * K.ofRat goal.ε) := by
    clear many
    grind
  have scaled := mul_le_mul_left large (pow_nonneg (a := 1 - K.ofRat goal.ε) (by grind) m)
  have bernoulli :=
    mul_le_mul_left (pow_mul_le_one (Std.le_of_lt εPositive) (Std.le_of_lt εSmall) m) δNonneg
  generalize (1 - K.ofRat goal.ε) ^ m = power at *
  clear many byδ byε byM large
  grind

theorem isMet_of_finite (goal : Goal) (K : OrderedField) (n : Nat) {H : Class}
    {listed : List Hypothesis} (nonempty : ∃ h, H h) (all : ∀ h, H h → h ∈ listed) :
    goal.IsMet K n H (enoughFor goal listed.length) := by
  classical
  have fitting (sample) : ∃ h, H h ∧ ∀ g, H g → Fits g sample → Fits h sample := by
    by_cases some : ∃ h, H h ∧ Fits h sample
    · exact some.imp fun _ => .imp_right fun fits _ _ _ => fits
    · exact nonempty.imp fun _ member => ⟨member, fun g inH fits => (some ⟨g, inH, fits⟩).elim⟩
  obtain ⟨answer, fits⟩ := Classical.skolem.1 fitting
  have surely (h : Hypothesis) (f) : Lottery.mean (K := K) [(1, h)] f = f h := by
    simp [Lottery.mean_eq, Semiring.one_mul, Semiring.add_zero]
  refine ⟨fun sample => [(1, answer sample)], fun sample => ⟨?_, surely ..⟩, ?_⟩
  · exact List.forall_mem_singleton.2 ⟨by grind, fun _ => (fits sample).1⟩
  intro m many target member D over
  let rivals := listed.filter fun g => K.ofRat goal.ε < D.chanceOf fun x => g x ≠ target x
  have εSmall := goal.ε.lt_one (K := K)
  refine Std.le_trans (some_rival_fits over (r := 1 - K.ofRat goal.ε) (by grind) m
    (rivals := rivals) (fun g mem => ?_) fun sample labelled => ?_) (pow_mul_size_le ?_)
  · have often := decide_eq_true_iff.1 (List.mem_filter.1 mem).2
    have whole :
        D.chanceOf (fun x => g x = target x) + D.chanceOf (fun x => g x ≠ target x) = 1 := by
      rw [Lottery.chanceOf, Lottery.chanceOf, ← Lottery.mean_add, ← over.2]
      exact congrArg _ (funext fun x => by unfold ofTruth; grind)
    clear fitting fits surely
    grind
  · rw [Lottery.chanceOf, surely]
    exact ofTruth_mono fun often => ⟨answer sample,
      List.mem_filter.2 ⟨all _ (fits sample).1, decide_eq_true often⟩,
      (fits sample).2 target member labelled⟩
  · exact Nat.le_trans
      (Nat.mul_le_mul_right _ (Nat.mul_le_mul_right _ (List.length_filter_le ..))) many

theorem takes_le {goal : Goal} {n d : Nat} {H : Class} {listed : List Hypothesis}
    (takes : goal.Takes n H d) (nonempty : ∃ h, H h) (all : ∀ h, H h → h ∈ listed) :
    d ≤ enoughFor goal listed.length :=
  takes { Number := Rat } _ (isMet_of_finite goal _ n nonempty all)

end Certify.Learning
