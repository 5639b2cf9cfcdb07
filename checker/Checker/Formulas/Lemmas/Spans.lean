import Checker.Formulas.Lemmas.Sums
/-! # Spans of functions, and the patterns that linear dependence rules out -/
namespace Certify.Formulas
open Lean.Grind

variable {K : OrderedField} {X W : Type} {basis : List (W → K)} {f g : W → K}

/-- `f` is a linear combination of the listed functions, which need not be independent. -/
def InSpan : List (W → K) → (W → K) → Prop
  | [], f => ∀ w, f w = 0
  | b :: basis, f => ∃ c : K, InSpan basis fun w => f w - c * b w

namespace InSpan

theorem congr (spanned : InSpan basis f) (same : ∀ w, f w = g w) : InSpan basis g :=
  funext same ▸ spanned

theorem zero : InSpan basis fun _ => (0 : K) := by
  induction basis with
  | nil => exact fun _ => rfl
  | cons b basis ih => exact ⟨0, ih.congr fun w => by grind⟩

theorem add_mul (first : InSpan basis f) (c : K) (second : InSpan basis g) :
    InSpan basis fun w => f w + c * g w := by
  induction basis generalizing f g with
  | nil => intro w; simp only [first w, second w]; grind
  | cons b basis ih =>
    obtain ⟨c₁, first⟩ := first
    obtain ⟨c₂, second⟩ := second
    exact ⟨c₁ + c * c₂, (ih first second).congr fun w => by clear ih; grind⟩

theorem mul (c : K) (spanned : InSpan basis f) : InSpan basis fun w => c * f w :=
  (zero.add_mul c spanned).congr fun w => by grind

theorem cons (b : W → K) (spanned : InSpan basis f) : InSpan (b :: basis) f :=
  ⟨0, spanned.congr fun w => by grind⟩

theorem of_mem (mem : f ∈ basis) : InSpan basis f := by
  induction mem with
  | head => exact ⟨1, zero.congr fun w => by grind⟩
  | tail b _ ih => exact ih.cons b

theorem sum {L : List X} {v : X → W → K} (each : ∀ x ∈ L, InSpan basis (v x)) :
    InSpan basis fun w => sumOver L (v · w) := by
  induction L with
  | nil => exact zero
  | cons x L ih =>
    have ⟨first, others⟩ := List.forall_mem_cons.1 each
    exact (first.add_mul 1 (ih others)).congr fun w => by rw [Semiring.one_mul, sumOver_cons]

theorem comp (spanned : InSpan basis f) (g : X → W) : InSpan (basis.map (· ∘ g)) (f ∘ g) := by
  induction basis generalizing f with
  | nil => exact fun x => spanned (g x)
  | cons b basis ih => exact spanned.imp fun _ => ih

end InSpan

/-- More than t vectors in a span of t are dependent. One of them clears the first coordinate of
the others, which then lie in a span of t - 1. -/
theorem exists_dependence {S : List X} {v : X → W → K} (nodup : S.Nodup)
    (spanned : ∀ x ∈ S, InSpan basis (v x)) (many : basis.length < S.length) :
    ∃ l : X → K, (∃ x ∈ S, l x ≠ 0) ∧ ∀ w, sumOver S (fun x => l x * v x w) = 0 := by
  classical
  induction basis generalizing S v with
  | nil =>
    obtain ⟨x, mem⟩ := List.exists_mem_of_length_pos many
    refine ⟨fun _ => 1, ⟨x, mem, Field.zero_ne_one.symm⟩, fun w => sumOver_zero fun z inS => ?_⟩
    rw [spanned z inS w, Semiring.mul_zero]
  | cons b basis ih =>
    have ⟨c, reduced⟩ : ∃ c : X → K, ∀ x ∈ S, InSpan basis fun w => v x w - c x * b w :=
      ⟨fun x => if mem : x ∈ S then (spanned x mem).choose else 0,
        fun x mem => by simpa only [mem, dite_true] using (spanned x mem).choose_spec⟩
    by_cases hasPivot : ∃ p ∈ S, c p ≠ 0
    · obtain ⟨p, pivot, nonzero⟩ := hasPivot
      have cleared x (mem : x ∈ S.erase p) :
          InSpan basis fun w => v x w + -(c x / c p) * v p w :=
        ((reduced x (List.mem_of_mem_erase mem)).add_mul (-(c x / c p)) (reduced p pivot)).congr
          fun w => by have := Field.div_mul_cancel (x := c x) nonzero; grind only
      obtain ⟨l, ⟨z, inRest, used⟩, vanishes⟩ := ih (nodup.erase p) cleared (by
        rw [List.length_erase_of_mem pivot]; exact Nat.lt_sub_of_add_lt many)
      have ⟨different, inS⟩ := nodup.mem_erase_iff.1 inRest
      refine ⟨fun x => if x = p then sumOver (S.erase p) fun y => l y * -(c y / c p) else l x,
        ⟨z, inS, by simpa only [different, if_false] using used⟩, fun w => ?_⟩
      rw [sumOver_perm (List.perm_cons_erase pivot), sumOver_cons, ← vanishes w]
      simp only [if_true]
      rw [CommSemiring.mul_comm, ← sumOver_mul, ← sumOver_add]
      refine sumOver_congr fun x mem => ?_
      rw [if_neg (nodup.mem_erase_iff.1 mem).1]
      generalize -(c x / c p) = factor
      clear ih spanned reduced cleared vanishes
      grind only
    · refine ih nodup (fun x mem => (reduced x mem).congr fun w => ?_) (Nat.lt_of_succ_lt many)
      rw [Classical.not_not.1 fun nonzero => hasPivot ⟨x, mem, nonzero⟩, Semiring.zero_mul]
      clear ih spanned reduced hasPivot
      grind only

/-- `f` is a constant plus a member of the span. -/
def InAffineSpan (basis : List (W → K)) (f : W → K) : Prop :=
  ∃ c : K, InSpan basis fun w => f w - c

theorem InAffineSpan.sub (first : InAffineSpan basis f) (second : InAffineSpan basis g) :
    InAffineSpan basis fun w => f w - g w :=
  have ⟨c₁, first⟩ := first
  have ⟨c₂, second⟩ := second
  ⟨c₁ - c₂, (first.add_mul (-1) second).congr fun w => by grind⟩

variable {S : List X} {v : X → W → K}

/-- Some combination of the functions is constant. -/
theorem exists_constant_sum (nodup : S.Nodup) (spanned : ∀ x ∈ S, InAffineSpan basis (v x))
    (many : basis.length < S.length) :
    ∃ (l : X → K) (total : K), (∃ x ∈ S, l x ≠ 0) ∧
      ∀ w, sumOver S (fun x => l x * v x w) = total := by
  classical
  have ⟨c, shifted⟩ : ∃ c : X → K, ∀ x ∈ S, InSpan basis fun w => v x w - c x :=
    ⟨fun x => if mem : x ∈ S then (spanned x mem).choose else 0,
      fun x mem => by simpa only [mem, dite_true] using (spanned x mem).choose_spec⟩
  obtain ⟨l, used, vanishes⟩ := exists_dependence nodup shifted many
  refine ⟨l, 0 + sumOver S fun x => l x * c x, used, fun w => ?_⟩
  rw [← vanishes w, ← sumOver_add]
  exact sumOver_congr fun x _ => by clear spanned shifted vanishes used; grind only

/-- If the tests `0 ≤ v x w` take every pattern, there are no more of them than the dimension.
Otherwise a combination is constant, and yet it is positive at the pattern of its weights' signs,
or of their opposites, and at most 0 at the other. -/
theorem length_le_of_every_pattern (nodup : S.Nodup) (spanned : ∀ x ∈ S, InAffineSpan basis (v x))
    (patterns : ∀ T : X → Bool, ∃ w, ∀ x ∈ S, (0 ≤ v x w ↔ T x)) : S.length ≤ basis.length := by
  classical
  refine Nat.le_of_not_lt fun many => ?_
  obtain ⟨l, total, ⟨z, mem, used⟩, constant⟩ := exists_constant_sum nodup spanned many
  have signed (s : K) : 0 ≤ s * total ∧ (s * l z < 0 → 0 < s * total) := by
    obtain ⟨w, signs⟩ := patterns fun x => 0 ≤ s * l x
    simp only [decide_eq_true_eq] at signs
    have positive x (inS : x ∈ S) (negative : s * l x < 0) : 0 < s * (l x * v x w) :=
      Semiring.mul_assoc s _ _ ▸ OrderedRing.mul_pos_of_neg_of_neg negative
        (Std.not_le.1 fun holds => Std.not_le.2 negative ((signs x inS).1 holds))
    have nonneg x (inS : x ∈ S) : 0 ≤ s * (l x * v x w) :=
      if sign : 0 ≤ s * l x then
        Semiring.mul_assoc s _ _ ▸ OrderedRing.mul_nonneg sign ((signs x inS).2 sign)
      else Std.le_of_lt (positive x inS (Std.not_le.1 sign))
    rw [← constant w, ← sumOver_mul]
    exact ⟨sumOver_nonneg nonneg, fun negative => sumOver_pos nonneg mem (positive z mem negative)⟩
  have same := signed 1
  have opposite := signed (-1)
  clear signed constant patterns spanned
  grind only

end Certify.Formulas
