import Checker.Formulas.Lemmas.Dependence
import Checker.Formulas.Lemmas.Frontier
import Checker.Formulas.Lemmas.Polygons
/-! # The bound on an intersection of halfplanes -/
namespace Certify.Formulas
open OrderedField Lean.Grind

variable {σ : Signature} {K : OrderedField}

/-- With its parameters fixed, a polynomial with two monomials of the point is affine in them. -/
theorem Polynomial.isAffine {f : Polynomial} {first second : Monomial} {X : Type}
    (features : ∀ entry ∈ f, entry.1.point ∈ [[], first, second]) (point : X → Nat → K)
    (w : Nat → K) : IsAffine (fun x => first.value (point x)) (fun x => second.value (point x))
      fun x => f.value (point x) w := by
  induction f with
  | nil => exact ⟨0, 0, 0, fun _ => by simp only [Sparse.value_nil]; grind only⟩
  | cons entry f ih =>
    obtain ⟨⟨feature, parameters⟩, r⟩ := entry
    have ⟨isFeature, others⟩ := List.forall_mem_cons.1 features
    obtain ⟨a, b, c, form⟩ := ih others
    let weight := K.ofRat r * parameters.value w
    simp only [List.mem_cons, List.not_mem_nil, or_false] at isFeature form
    clear ih features others
    rcases isFeature with rfl | rfl | rfl
    case' inl => refine ⟨a, b, c + weight, fun x => ?_⟩
    case' inr.inl => refine ⟨a + weight, b, c, fun x => ?_⟩
    case' inr.inr => refine ⟨a, b + weight, c, fun x => ?_⟩
    all_goals
      simp only [Sparse.value_cons, form x, MixedMonomial.value, Monomial.value_nil, weight]
      clear form
      grind only

/-- Any fixed function of an affine test is a halfplane. -/
theorem IsAffine.isHalfplane {X : Type} {u v f : X → K} (affine : IsAffine u v f)
    (keeps : Prop → Prop) : IsHalfplane u v fun x => keeps (0 ≤ f x) := by
  have ⟨a, b, c, form⟩ := affine
  have outcome (x : X) : 0 ≤ f x ∧ (keeps (0 ≤ f x) ↔ keeps True) ∨
      f x < 0 ∧ (keeps (0 ≤ f x) ↔ keeps False) := by
    by_cases holds : 0 ≤ f x <;> simp [holds, ← Std.not_le]
  by_cases rising : keeps True
  case' pos => refine ⟨f, affine, fun p q => ?_⟩
  case' neg =>
    refine ⟨fun x => -f x, ⟨-a, -b, -c, fun x => by simp only [form]; grind only⟩, fun p q => ?_⟩
  all_goals
    have first := outcome p
    have second := outcome q
    clear form outcome
    dsimp only
    generalize keeps (0 ≤ f p) = keepsP at *
    generalize keeps (0 ≤ f q) = keepsQ at *
    grind only

namespace Terms
variable {terms : Terms σ}

def IsAnd (terms : Terms σ) (t : Nat) : Prop :=
  (terms.get t).op = .and ∧ (terms.get t).args.length = 2

abbrev Conjuncts (terms : Terms σ) (root : Nat) :=
  terms.Frontier terms.IsAnd (fun t => { f // terms.IsRenamedTest t f }) root

theorem Conjuncts.true_iff {root : Nat} (conjuncts : terms.Conjuncts root) {v : Nat → K}
    (model : terms.Model v) : v root ≠ 0 ↔ ∀ conjunct ∈ conjuncts.val, v conjunct.1 ≠ 0 := by
  have both {t} (isAnd : terms.IsAnd t) : v t ≠ 0 ↔ ∀ a ∈ (terms.get t).args, v a ≠ 0 := by
    match operands : (terms.get t).args, isAnd.2 with
    | [a, b], _ =>
      rw [model.apply isAnd.1 operands, List.forall_mem_cons, List.forall_mem_singleton]
      show v a * v b ≠ 0 ↔ _
      exact ⟨fun nonzero => ⟨fun zero => nonzero (by rw [zero, Semiring.zero_mul]),
          fun zero => nonzero (by rw [zero, Semiring.mul_zero])⟩,
        fun ⟨first, second⟩ zero => (Field.of_mul_eq_zero zero).elim first second⟩
  exact ⟨fun holds conjunct mem =>
      conjuncts.property.down (v · ≠ 0) (fun _ isAnd => (both isAnd).1) holds _
        ⟨conjunct, mem, rfl⟩,
    fun all => conjuncts.property.up (v · ≠ 0) (fun _ isAnd => (both isAnd).2)
      fun _ ⟨conjunct, mem, same⟩ => same ▸ all conjunct mem⟩

/-- Each conjunct that uses the point is a halfplane. Any other keeps all points or none. -/
theorem Conjuncts.natarajan_le {root core : Nat} {first second : Monomial}
    (conjuncts : terms.Conjuncts core) (renames : terms.Renames root core)
    (isTruth : (terms.get core).isTruth)
    (features : ∀ conjunct ∈ conjuncts.val, ∀ entry ∈ conjunct.2.val,
      entry.1.point ∈ [[], first, second]) :
    NatarajanAtMost (terms.hypotheses root)
      (2 * (conjuncts.val.filter fun conjunct => (terms.get conjunct.1).usesPoint).length + 1) := by
  rintro K H within _ ⟨S, nodup, rfl, shattered⟩
  obtain ⟨rename, label⟩ := renames K
  have patterns := patterns_of_renamed (inDomain := Allowed σ.point) shattered
    (fun holds => rename (K.ofTruth holds))
    (fun x (w : σ.Setting K) => terms.value x w.val core ≠ 0)
    fun h member => (within h member).imp fun w gives x y cell => by
      obtain ⟨point, rfl⟩ := gives x y cell
      have model := terms.model_value point w.property
      refine ⟨point, (label _ model).trans (congrArg rename ?_)⟩
      rcases (model core).allows.truth isTruth with same | same <;> simp [same]
  refine length_le_of_halfplanes (u := fun x => first.value (terms.atPoint x))
    (v := fun x => second.value (terms.atPoint x)) nodup fun T ⟨kept, inS, isKept⟩ => ?_
  obtain ⟨w, pattern⟩ := patterns T
  let side (conjunct : Σ t, { f // terms.IsRenamedTest t f }) (x : List K) : Prop :=
    (conjunct.2.property K).choose
      (0 ≤ conjunct.2.val.value (terms.atPoint x) (terms.atSetting w.val)) ≠ 0
  have side_iff (conjunct) {x} (mem : x ∈ S) :
      side conjunct x ↔ terms.value x w.val conjunct.1 ≠ 0 := by
    rw [(conjunct.2.property K).choose_spec (terms.unknowns (pattern x mem).1 w.property)]
  have kept_iff {x} (mem : x ∈ S) :=
    (pattern x mem).2.symm.trans
      (conjuncts.true_iff (terms.model_value (pattern x mem).1 w.property))
  refine ⟨_, Nat.le_of_eq (List.length_map side), List.forall_mem_map.2 fun conjunct mem => ?_,
    fun x mem => ?_⟩
  · exact (Polynomial.isAffine (features conjunct (List.mem_filter.1 mem).1)
      terms.atPoint _).isHalfplane
      fun holds => (conjunct.2.property K).choose holds ≠ 0
  · simp only [kept_iff mem, List.forall_mem_map, List.forall_mem_filter, side_iff _ mem]
    refine ⟨fun all conjunct listed _ => all conjunct listed, fun all conjunct listed => ?_⟩
    by_cases usesPoint : (terms.get conjunct.1).usesPoint
    · exact all conjunct listed usesPoint
    · rw [terms.value_congr (x' := kept) (fun uses => (usesPoint uses).elim) fun _ => rfl]
      exact (kept_iff inS).1 isKept conjunct listed

/-- If the label is the intersection of k halfplanes, then vc is at most 2k + 1. -/
def convexPosition (terms : Terms σ) (root : Nat) :
    Check { most : Nat // NatarajanAtMost (terms.hypotheses root) most } := do
  let ⟨core, renames⟩ := terms.core root
  let conjuncts : terms.Conjuncts core ← terms.frontier _ _ core fun t =>
    if isAnd : (terms.get t).op = .and ∧ (terms.get t).args.length = 2 then return .inr isAnd
    else .inl <$> terms.singleTest t
  let ⟨isTruth⟩ ← require (terms.get core).isTruth "the label must be a truth value"
  let monomials := conjuncts.val.flatMap (·.2.val.map (·.1.point))
  let first := (monomials.find? (· ≠ [])).getD []
  let second := (monomials.find? (· ∉ [[], first])).getD []
  let ⟨features⟩ ← require
    (∀ conjunct ∈ conjuncts.val, ∀ entry ∈ conjunct.2.val, entry.1.point ∈ [[], first, second])
    "the inequalities must be affine in the same two features"
  return ⟨_, conjuncts.natarajan_le renames isTruth features⟩

end Certify.Formulas.Terms
