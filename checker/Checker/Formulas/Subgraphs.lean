import Checker.Formulas.Embeddings
import Checker.Formulas.Facts
/-! # The rule `subgraph`: the pseudo-dimension is the vc of the sets under the graphs -/
namespace Certify.Formulas
open OrderedField

variable {K : OrderedField} {formula : Formula} {x w : List K} {t : K}

/-- The expression, with a new variable at the place `free`. -/
def Expr.makeRoom (free : Nat) : Expr → Expr
  | .variable place => .variable (if place < free then place else place + 1)
  | .apply operation operands => .apply operation (operands.map (makeRoom free))
  | other => other

theorem Expr.value_makeRoom :
    (expr : Expr) → (expr.makeRoom x.length).value (x ++ t :: w) = expr.value (x ++ w)
  | .number _ | .truth _ => by simp [makeRoom, value]
  | .variable place => by
    by_cases before : place < x.length
    · simp [makeRoom, value, before, List.getElem?_append]
    · simp [makeRoom, value, before, List.getElem?_append, show ¬ place + 1 < x.length by omega,
        show place + 1 - x.length = place - x.length + 1 by omega]
  | .apply operation operands => by
    simp only [makeRoom, value, List.map_map]
    exact congrArg _ (List.map_congr_left fun operand _ => operand.value_makeRoom)

/-- The class "label >= threshold", whose point has the threshold as one more coordinate. -/
def Formula.subgraph (formula : Formula) : Composition :=
  let free := formula.domain.coordinates.length
  .formula { formula with
    domain := { coordinates := formula.domain.coordinates ++ [.real] }
    label := .apply .ge [formula.label.makeRoom free, .variable free] }

theorem Formula.subgraph_has (unlisted : formula.domain.listed = none) {p : List K} :
    formula.subgraph.domain.Has p ↔ ∃ x t, p = x ++ [t] ∧ formula.domain.Has x := by
  have last (rest : List K) : Allowed [.real] rest ↔ ∃ t, rest = [t] :=
    ⟨fun allowed => List.length_eq_one_iff.1 allowed.1, fun ⟨_, same⟩ => by
      simp [same, Allowed, Scale.Allows]⟩
  simp only [subgraph, Composition.domain, Domain.Has, unlisted, allowed_append, last,
    Option.not_mem_none, false_implies, implies_true, and_true]
  constructor
  · exact fun ⟨allowed, t, same⟩ => ⟨_, t, by rw [← same, List.take_append_drop], allowed⟩
  · rintro ⟨x, t, rfl, allowed⟩
    rw [List.take_left' allowed.1, List.drop_left' allowed.1]
    exact ⟨allowed, t, rfl⟩

theorem Formula.subgraph_hypothesis (unlisted : formula.domain.listed = none)
    (inside : formula.domain.Has x) :
    formula.subgraph.hypothesis w (x ++ [t]) =
      some (K.ofTruth (t ≤ (Composition.formula formula).label w x)) :=
  Composition.hypothesis_eq_some.2 ⟨(subgraph_has unlisted).2 ⟨x, t, rfl, inside⟩, by
    simp [subgraph, Composition.label, Expr.value, Operation.apply, ← inside.1.1,
      Expr.value_makeRoom]⟩

variable {d : Nat} (unlisted : formula.domain.listed = none)
include unlisted

theorem subgraph_shatters
    (reached : SomeSet (PShatters ((Family.composition (.formula formula)).members K)) d) :
    SomeSet (NShatters ((Family.composition formula.subgraph).members K)) d := by
  obtain ⟨S, nodup, rfl, f, all⟩ := reached
  refine ⟨S.map fun x => x ++ [f x],
    nodup_map nodup fun _ _ _ _ same => List.append_inj_left' same rfl,
    by simp, fun _ => 1, fun _ => 0, by simp, fun T => ?_⟩
  obtain ⟨_, member, cells⟩ := all fun x => T (x ++ [f x])
  obtain ⟨w, allowed, rfl⟩ := Composition.members_iff.1 member
  refine ⟨_, Composition.members_iff.2 ⟨w, allowed, rfl⟩, List.forall_mem_map.2 fun x mem => ?_⟩
  obtain ⟨_, cell, side⟩ := cells x mem
  obtain ⟨inside, rfl⟩ := Composition.hypothesis_eq_some.1 cell
  rw [Formula.subgraph_hypothesis unlisted inside, side]
  cases T (x ++ [f x]) <;> simp

/-- No shattered point lies above another, since a graph above it is above both. -/
theorem shatters_of_subgraph
    (reached : SomeSet (NShatters ((Family.composition formula.subgraph).members K)) d) :
    SomeSet (PShatters ((Family.composition (.formula formula)).members K)) d := by
  classical
  obtain ⟨S, nodup, rfl, f₁, f₂, differ, all⟩ := reached
  let label := (Composition.formula formula).label (K := K)
  have takes (T : List K → Bool) : ∃ w, formula.subgraph.Allows w ∧ ∀ p ∈ S,
      p = p.dropLast ++ [p.getLastD 0] ∧ formula.domain.Has p.dropLast ∧
        K.ofTruth (p.getLastD 0 ≤ label w p.dropLast) = if T p then f₁ p else f₂ p := by
    obtain ⟨_, member, cells⟩ := all T
    obtain ⟨w, allowed, rfl⟩ := Composition.members_iff.1 member
    refine ⟨w, allowed, fun p mem => ?_⟩
    have cell := cells p mem
    obtain ⟨x, t, rfl, inside⟩ :=
      (Formula.subgraph_has unlisted).1 (Composition.hypothesis_eq_some.1 cell).1
    simpa [inside, Formula.subgraph_hypothesis unlisted inside] using cell
  obtain ⟨w₁, _, first⟩ := takes fun _ => true
  obtain ⟨w₂, _, second⟩ := takes fun _ => false
  have patterns (T : List K → Prop) : ∃ w, formula.subgraph.Allows w ∧
      ∀ p ∈ S, (p.getLastD 0 ≤ label w p.dropLast ↔ T p) := by
    refine (takes fun p => f₁ p = K.ofTruth (T p)).imp fun w => .imp_right fun cells p mem => ?_
    have bits (a b c e : Prop) (differ : K.ofTruth a ≠ K.ofTruth b)
        (same : K.ofTruth c =
          if decide (K.ofTruth a = K.ofTruth e) then K.ofTruth a else K.ofTruth b) : c ↔ e := by
      by_cases ha : a <;> by_cases hb : b <;> by_cases he : e <;> simp [ha, hb,
        he] at differ same ⊢ <;> exact same
    have isFirst : K.ofTruth _ = f₁ p := (first p mem).2.2
    have isSecond : K.ofTruth _ = f₂ p := (second p mem).2.2
    exact bits _ _ _ _ (isFirst ▸ isSecond ▸ differ p mem)
      (isFirst.symm ▸ isSecond.symm ▸ (cells p mem).2.2)
  have apart (p) (inP : p ∈ S) (r) (inR : r ∈ S) (same : p.dropLast = r.dropLast) : p = r := by
    refine Classical.byContradiction fun distinct => ?_
    obtain ⟨_, _, onlyP⟩ := patterns (· = p)
    obtain ⟨_, _, onlyR⟩ := patterns (· = r)
    rcases Std.le_total (a := p.getLastD 0) (b := r.getLastD 0) with le | le
    · exact distinct ((onlyR p inP).1 (same ▸ Std.le_trans le ((onlyR r inR).2 rfl)))
    · exact distinct ((onlyP r inR).1 (same ▸ Std.le_trans le ((onlyP p inP).2 rfl))).symm
  obtain ⟨back, inverse⟩ := exists_inverse (P := (· ∈ S)) fun p r inP inR => apart p inP r inR
  refine ⟨S.map List.dropLast, nodup_map nodup apart, by simp, fun x => (back x).getLastD 0,
    fun T => ?_⟩
  obtain ⟨w, allowed, sides⟩ := patterns fun p => T p.dropLast
  exact ⟨_, Composition.members_iff.2 ⟨w, allowed, rfl⟩, List.forall_mem_map.2 fun p mem =>
    ⟨_, Composition.hypothesis_eq_some.2 ⟨(first p mem).2.1, rfl⟩, by
      simpa only [inverse p mem] using sides p mem⟩⟩

omit unlisted in
def subgraph : FamilyRule
  | step, .realValued formula, proof => do
    step.keys.expectKeys []
    let ⟨unlisted⟩ ← require (formula.domain.listed = none) "the class must not list its points"
    let inner ← proof.nested (.composition formula.subgraph)
    return [⟨.pseudo, (inner.get .vc).transfer fun _ _ _ =>
      ⟨subgraph_shatters unlisted, shatters_of_subgraph unlisted⟩⟩]
  | _, _, _ => (reject "this holds only for a class of the kind real_valued" : Check _)

end Certify.Formulas
