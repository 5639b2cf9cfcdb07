import Checker.Formulas.Lemmas.Sauer
import Checker.Formulas.Lemmas.Spans
import Checker.Formulas.Signs.Signs
/-! # The patterns of signs in a span of functions that holds the constants

More points than the dimension have a dependence, whose weights add up to 0. No test in the span
passes where the weights are negative and fails where they are positive. Cover's count and
one-sided dependence both follow from this missing pattern. -/
namespace Certify.Formulas.Signs
open Lean.Grind

variable {K : OrderedField} {X W : Type} {basis : List (X → K)} {S : List X}

/-- If the rows of a matrix lie in a span of t functions, so do its columns. -/
theorem exists_dual_basis {matrix : W → X → K} (rows : ∀ w, InSpan basis (matrix w)) :
    ∃ dual : List (W → K), dual.length = basis.length ∧ ∀ x, InSpan dual (matrix · x) := by
  induction basis generalizing matrix with
  | nil => exact ⟨[], rfl, fun x w => rows w x⟩
  | cons b basis ih =>
    obtain ⟨c, reduced⟩ := Classical.axiomOfChoice rows
    obtain ⟨dual, length, columns⟩ := ih reduced
    exact ⟨c :: dual, congrArg (· + 1) length, fun x =>
      ⟨b x, (columns x).congr fun w => by rw [CommSemiring.mul_comm]⟩⟩

/-- With these weights, the values on `S` of each function in the span add up to 0. -/
def IsDependence (basis : List (X → K)) (S : List X) (l : X → K) : Prop :=
  (∃ x ∈ S, l x ≠ 0) ∧ ∀ f, InSpan basis f → sumOver S (fun x => l x * f x) = 0

/-- The weight at any one point can be given either sign, or is 0. -/
theorem exists_signed_dependence (nodup : S.Nodup) (many : basis.length < S.length) (z : X)
    (s : K) : ∃ l, IsDependence basis S l ∧ s * l z ≤ 0 := by
  obtain ⟨dual, length, columns⟩ :=
    exists_dual_basis (matrix := fun f : { f // InSpan basis f } => f.val) (·.property)
  obtain ⟨l, used, vanishes⟩ := exists_dependence nodup (fun x _ => columns x) (length ▸ many)
  clear columns
  by_cases sign : s * l z ≤ 0
  · exact ⟨l, ⟨used, fun f spanned => vanishes ⟨f, spanned⟩⟩, sign⟩
  refine ⟨fun x => -l x, ⟨used.imp fun _ => .imp_right ?_, fun f spanned => ?_⟩, ?_⟩
  · exact mt (AddCommGroup.neg_eq_zero _).1
  · exact (sumOver_congr fun x _ => by dsimp only; clear vanishes; grind only).trans
      (vanishes ⟨_, spanned.mul (-1)⟩)
  · clear vanishes used
    grind only

/-- Weights that add up to 0 have both signs. -/
theorem exists_positive_weight {l : X → K} (used : ∃ x ∈ S, l x ≠ 0) (balanced : sumOver S l = 0) :
    ∃ x ∈ S, 0 < l x := by
  obtain ⟨z, mem, nonzero⟩ := used
  refine Classical.byContradiction fun none => ?_
  have nonneg x (inS : x ∈ S) : 0 ≤ -1 * l x := by
    have : ¬ 0 < l x := fun positive => none ⟨x, inS, positive⟩
    clear none
    grind only
  have positive := sumOver_pos nonneg mem (by have := nonneg z mem; clear none nonneg; grind only)
  rw [sumOver_mul, balanced, Semiring.mul_zero] at positive
  exact Std.lt_irrefl positive

/-- No summand is positive, and one on the strict side of the test is negative. -/
theorem sum_neg_of_opposed {l f : X → K} {strict : Bool} (used : ∃ x ∈ S, l x ≠ 0)
    (balanced : sumOver S l = 0)
    (opposed : ∀ x ∈ S, l x ≠ 0 → (Passes strict (f x) ↔ l x < 0)) :
    sumOver S (fun x => l x * f x) < 0 := by
  have above x (mem : x ∈ S) (positive : 0 < l x) : Passes (!strict) (-1 * (l x * f x)) := by
    rw [show -1 * (l x * f x) = l x * -f x by clear opposed; grind only, passes_mul positive,
      ← not_passes, opposed x mem (Std.ne_of_lt positive).symm]
    exact Std.not_gt_of_lt positive
  have below x (mem : x ∈ S) (negative : 0 < -1 * l x) : Passes strict (-1 * (l x * f x)) := by
    rw [← Semiring.mul_assoc, passes_mul negative, opposed x mem]
    all_goals clear opposed above; grind only
  clear opposed
  have nonneg x (mem : x ∈ S) : 0 ≤ -1 * (l x * f x) := by
    have first := fun positive => (above x mem positive).nonneg
    have second := fun negative => (below x mem negative).nonneg
    clear above below used
    by_cases zero : l x = 0
    · rw [zero, Semiring.zero_mul, Semiring.mul_zero]
      exact Std.le_refl _
    · grind only
  have ⟨z, mem, positive⟩ : ∃ x ∈ S, 0 < -1 * (l x * f x) := by
    cases strict
    · exact (exists_positive_weight used balanced).imp fun x ⟨mem, sign⟩ => ⟨mem, above x mem sign⟩
    · refine (exists_positive_weight (l := fun x => -1 * l x) (used.imp fun _ => .imp_right ?_)
        (by rw [sumOver_mul, balanced, Semiring.mul_zero])).imp
        fun x ⟨mem, sign⟩ => ⟨mem, below x mem sign⟩
      clear above below nonneg used
      grind only
  have total := sumOver_pos nonneg mem positive
  rw [sumOver_mul] at total
  clear above below nonneg used positive
  grind only

/-- On `S`, the pattern is that of a test in the span. -/
def IsRegion (basis : List (X → K)) (S : List X) (T : X → Bool) : Prop :=
  ∃ f strict, InSpan basis f ∧ ∀ x ∈ S, (Passes strict (f x) ↔ T x)

/-- The regions with a given label at `z` shatter fewer points than the dimension, since the
missing pattern can be chosen to have that label. -/
theorem length_lt_of_regions {R : List X} {z : X} {label : Bool} (one : InSpan basis fun _ => 1)
    (within : R ⊆ S) (nodup : R.Nodup)
    (shattered : Shatters (fun T => IsRegion basis (z :: S) T ∧ T z = label) R) :
    R.length < basis.length := by
  classical
  have isNew : z ∉ R := fun mem => by
    obtain ⟨T, ⟨_, fixed⟩, pattern⟩ := shattered fun _ => !label
    simp [pattern z mem] at fixed
  refine Nat.lt_of_not_le fun many => ?_
  obtain ⟨l, ⟨used, vanishes⟩, sign⟩ := exists_signed_dependence (basis := basis)
    (List.nodup_cons.2 ⟨isNew, nodup⟩) (Nat.lt_succ_of_le many) z (if label then 1 else -1)
  obtain ⟨T, ⟨⟨f, strict, spanned, tests⟩, fixed⟩, pattern⟩ := shattered fun x => l x < 0
  refine Std.ne_of_lt (sum_neg_of_opposed (strict := strict) used
    (by simpa only [Semiring.mul_one] using vanishes _ one)
    (List.forall_mem_cons.2 ⟨?_, fun x mem _ => ?_⟩)) (vanishes f spanned)
  · rw [tests z (.head _), fixed]
    clear tests pattern vanishes used shattered
    cases label <;> grind only
  · rw [tests x (.tail _ (within mem)), pattern x mem, decide_eq_true_eq]

/-- The most regions into which m >= 1 hyperplanes through the origin cut a space of dimension
t >= 1. -/
def cover (t m : Nat) : Nat := 2 * sauer (t - 1) (m - 1)

/-- Cover's count, by Sauer's lemma for each label of the first point. -/
theorem fewTraces_regions {m : Nat} (one : InSpan basis fun _ => 1) (short : S.length ≤ m) :
    FewTraces (IsRegion basis S) S (cover basis.length m) := by
  classical
  rw [cover, sauer_eq, Nat.two_mul]
  obtain _ | ⟨z, S⟩ := S
  · refine (FewTraces.of_agree (fun _ => true) (by simp)).of_le (Nat.le_add_right_of_le ?_)
    refine Nat.le_trans ?_ (binomialsBelow_mono (Nat.zero_le _))
    rw [← sauer_eq, sauer, Nat.min_zero]
    decide
  have half (label : Bool) : FewTraces (fun T => IsRegion basis (z :: S) T ∧ T z = label) (z :: S)
      (binomialsBelow (m - 1) (basis.length - 1 + 1)) := by
    refine ((fewTraces_of_shattered_lt (S := S) fun R within nodup shattered =>
      Nat.lt_of_lt_of_le (length_lt_of_regions (z := z) (label := label) one within nodup shattered)
        (by omega)).of_le (binomialsBelow_mono (Nat.le_sub_one_of_lt short))).image
      (fun T x => if x = z then label else T x) fun T member => ⟨T, member, fun _ agree x mem => ?_⟩
    split
    next same => rw [same, member.2]
    next other => exact agree x ((List.mem_cons.1 mem).resolve_left other)
  exact ((half true).union (half false)).mono fun T region => by simp [region]

/-- One-sided dependence. The place `none` stands for a linear form that is 0 on the constants, is
not 0, and is at least 0 on each test. It takes the part of one more point in a dependence. -/
theorem length_lt_of_one_sided {basis : List (Option X → K)} {g : Option X → K} (nodup : S.Nodup)
    (one : InSpan basis fun place => place.elim 0 fun _ => 1)
    (spanned : InSpan basis g) (nonzero : g none ≠ 0)
    (patterns : ∀ T : X → Bool, ∃ f strict, InSpan basis f ∧ 0 ≤ f none ∧
      ∀ x ∈ S, (Passes strict (f (some x)) ↔ T x)) : S.length < basis.length := by
  classical
  refine Nat.lt_of_not_le fun many => ?_
  obtain ⟨l, ⟨used, vanishes⟩, sign⟩ := exists_signed_dependence (basis := basis)
    (S := none :: S.map some)
    (List.nodup_cons.2 ⟨by simp, nodup.map some fun _ _ => mt Option.some.inj⟩)
    (by simpa using Nat.lt_succ_of_le many) none 1
  simp only [sumOver_cons, sumOver_map] at vanishes
  have usedOnPoints : ∃ x ∈ S, l (some x) ≠ 0 := Classical.byContradiction fun unused => by
    have zero x (mem : x ∈ S) : l (some x) = 0 := Classical.not_not.1 (unused ⟨x, mem, ·⟩)
    have total := vanishes g spanned
    rw [sumOver_zero fun x mem => by rw [zero x mem, Semiring.zero_mul], Semiring.add_zero] at total
    obtain ⟨place, mem, isUsed⟩ := used
    exact isUsed (List.forall_mem_cons (p := (l · = 0)) |>.2
      ⟨(Field.of_mul_eq_zero total).resolve_right nonzero, List.forall_mem_map.2 zero⟩ place mem)
  obtain ⟨f, strict, isTest, nonneg, tests⟩ := patterns fun x => l (some x) < 0
  have negative := sum_neg_of_opposed (f := fun x => f (some x)) (strict := strict) usedOnPoints
    (by simpa [Semiring.mul_one, Semiring.mul_zero, AddCommMonoid.zero_add] using vanishes _ one)
    fun x mem _ => by rw [tests x mem, decide_eq_true_eq]
  have total := vanishes f isTest
  have atForm :=
    OrderedRing.mul_nonpos_of_nonpos_of_nonneg (Semiring.one_mul (l none) ▸ sign) nonneg
  clear vanishes tests patterns used usedOnPoints
  grind only

end Certify.Formulas.Signs
