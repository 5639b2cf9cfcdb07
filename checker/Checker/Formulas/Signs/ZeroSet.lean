import Checker.Formulas.Lemmas.Dependence
import Checker.Formulas.Signs.Cases
/-! # A label that says whether a product of polynomials is 0 -/
namespace Certify.Formulas.Signs
open OrderedField Lean.Grind

variable {K : OrderedField} {it : Composition}

/-- If the equations `v x w = 0` take every pattern, there are no more of them than the dimension.
Otherwise a combination is constant, and yet it is 0 where all hold, and not where just one
fails. -/
theorem length_le_of_zeros {X W : Type} {S : List X} {basis : List (W → K)} {v : X → W → K}
    (nodup : S.Nodup) (spanned : ∀ x ∈ S, InAffineSpan basis (v x))
    (patterns : ∀ T : X → Bool, ∃ w, ∀ x ∈ S, (v x w = 0 ↔ T x)) : S.length ≤ basis.length := by
  classical
  refine Nat.le_of_not_lt fun many => ?_
  obtain ⟨l, total, ⟨z, mem, used⟩, constant⟩ := exists_constant_sum nodup spanned many
  obtain ⟨w₁, all⟩ := patterns fun _ => true
  obtain ⟨w₂, others⟩ := patterns (· ≠ z)
  have same := (constant w₂).trans (constant w₁).symm
  rw [sumOver_zero (f := fun x => l x * v x w₁) fun x inS => by
      rw [(all x inS).2 rfl, Semiring.mul_zero],
    sumOver_perm (List.perm_cons_erase mem), sumOver_cons, sumOver_zero fun x inRest => by
      have ⟨other, inS⟩ := nodup.mem_erase_iff.1 inRest
      rw [(others x inS).2 (decide_eq_true other), Semiring.mul_zero],
    Semiring.add_zero] at same
  simpa using (others z mem).1 ((Field.of_mul_eq_zero same).resolve_left used)

theorem IsProduct.eq_zero {factors : List Polynomial} {g : Polynomial}
    (product : IsProduct factors g) (x w : Nat → K) :
    g.value x w = 0 ↔ Sign.zero ∈ factors.map fun f => .of (f.value x w) := by
  have zeros (start : K) : factors.foldl (· * ·.value x w) start = 0 ↔
      start = 0 ∨ ∃ f ∈ factors, f.value x w = 0 := by
    clear product
    have mul_eq_zero {a b : K} : a * b = 0 ↔ a = 0 ∨ b = 0 :=
      ⟨Field.of_mul_eq_zero, (·.elim (· ▸ Semiring.zero_mul b) (· ▸ Semiring.mul_zero a))⟩
    induction factors generalizing start <;> simp [*, _root_.or_assoc]
  simp [product x w, zeros, Sign.of_eq_zero]

/-- If one label is taken just where a product is 0, vc is at most the rank of the product. -/
def SignCases.zeroSet (limit : Limit) (found : SignCases it) :
    Counted { t // ∀ K d, SomeSet (NShatters ((Family.composition it).members K)) d → d ≤ t } :=
  match only : found.cases with
  | [case] => do
    let onZeros := case.table.get (case.polynomials.map fun _ => .zero)
    let offZeros := case.table.get (case.polynomials.map fun _ => .positive)
    let ⟨isZeroSet⟩ ← require (allSigns (fun _ => Sign.all) case.polynomials fun signs =>
        case.table.get signs = if .zero ∈ signs then onZeros else offZeros)
      "the label must say whether one of its polynomials is 0"
    let ⟨g, product⟩ ← multiply limit case.polynomials
    let ⟨t, rank⟩ ← rank limit [g]
    return ⟨t, by
      classical
      rintro K _ ⟨S, nodup, rfl, shattered⟩
      obtain ⟨basis, rfl, spanned⟩ := rank K
      refine length_le_of_zeros nodup (fun x _ => spanned g (.head _) (found.terms.atPoint x))
        fun T => (patterns_of_renamed (inDomain := fun _ => True) shattered
          (fun isZero => K.ofRat (if isZero then onZeros else offZeros))
          (fun x w => g.value (found.terms.atPoint x) w = 0) (fun h member => ?_) T).imp
          fun _ pattern x mem => (pattern x mem).2
      obtain ⟨w, allowed, rfl⟩ := Composition.members_iff.1 member
      refine ⟨found.terms.atSetting w, fun x y cell => ⟨trivial, ?_⟩⟩
      obtain ⟨inside, rfl⟩ := Composition.hypothesis_eq_some.1 cell
      obtain ⟨_, _, listed, describes⟩ := found.holds inside.1 allowed
      cases List.mem_singleton.1 (only ▸ listed)
      rw [describes.labels x inside.1, SignCase.label,
        _root_.of_decide_eq_true (allSigns_sound isZeroSet _ fun _ _ => Sign.mem_all _)]
      simp only [product.eq_zero]⟩
  | _ => (reject "no test may be on the parameters alone" : Check _)

end Certify.Formulas.Signs
