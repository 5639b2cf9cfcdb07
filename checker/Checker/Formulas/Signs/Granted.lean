import Checker.Formulas.Signs.Cases
import Checker.Trusted.Formulas.Variables
/-! # Polynomials that are at least 0: those that some terms grant, and sums of their multiples -/
namespace Certify.Formulas.Signs
open OrderedField Lean.Grind

variable {σ : Signature} {K : OrderedField} (terms : Terms σ) (values : List (Nat × Rat))

/-- If the terms have the values, then the term `t` has this truth value. -/
def Forced (t : Nat) (truth : Bool) : Prop :=
  ∀ {K : OrderedField} {v : Nat → K}, terms.Model v → HasValues v values → v t = K.ofTruth truth

/-- If the terms have the values, then the polynomial is at least 0. -/
def IsGranted (f : Polynomial) : Prop :=
  ∀ {K : OrderedField} {v x w : Nat → K}, terms.Unknowns v x w → HasValues v values →
    0 ≤ f.value x w

variable {terms values} {t a b : Nat} {truth : Bool}

theorem Forced.of_not (forced : Forced terms values t truth) (isNot : (terms.get t).op = .not)
    (operands : (terms.get t).args = [a]) : Forced terms values a (!truth) := by
  intro K v model has
  have same : K.ofTruth truth = 1 - v a :=
    (forced model has).symm.trans (model.apply isNot operands)
  clear forced
  cases truth <;> simp at same ⊢ <;> grind only

theorem Forced.of_and (forced : Forced terms values t true) (isAnd : (terms.get t).op = .and)
    (operands : (terms.get t).args = [a, b]) :
    Forced terms values a true ∧ Forced terms values b true := by
  have takes := (terms.follows (t := t) (by simp [isAnd])).takes
  simp [isAnd, operands, Op.takes] at takes
  have both {K : OrderedField} {v : Nat → K} (model : terms.Model v) (has : HasValues v values) :
      v a = 1 ∧ v b = 1 := by
    have product : v a * v b = 1 :=
      (model.apply isAnd operands).symm.trans ((forced model has).trans (ofTruth_pos rfl))
    rcases (model a).allows.truth takes.2.1 with first | first
    · simp [first, Semiring.zero_mul] at product
    · exact ⟨first, by rwa [first, Semiring.one_mul] at product⟩
  exact ⟨fun model has => by simp [both model has], fun model has => by simp [both model has]⟩

theorem Forced.grants (forced : Forced terms values t truth) (f : terms.Test t) :
    IsGranted terms values (if truth then f.val else negate f.val) := by
  intro K v x w unknowns has
  have same := (f.property unknowns).symm.trans (forced unknowns.model has)
  cases truth
  · rw [if_neg nofun, value_negate]
    exact (not_passes (strict := false) |>.1 (by simpa [Passes] using same)).nonneg
  · simpa using same

variable (terms values) in
/-- The polynomials that are at least 0 if the terms have the values, in the order of their terms.
A true `and` implies its operands, and a `not` the opposite of its operand. -/
def impliedInequalities : Counted (List { f // IsGranted terms values f }) := do
  let mut known : Std.DHashMap (Nat × Bool) fun key => PLift (Forced terms values key.1 key.2) := {}
  for listed : pair in values do
    for truth in [true, false] do
      if same : pair.2 = if truth then 1 else 0 then
        known := known.insert (pair.1, truth) ⟨fun _ has => by
          rw [has pair listed, same]; cases truth <;> simp⟩
  let mut found := []
  for t in (terms.below (values.map (·.1))).reverse do
    for truth in [true, false] do
      let some ⟨forced⟩ := known.get? (t, truth) | continue
      match isOp : (terms.get t).op, operands : (terms.get t).args with
      | .not, [a] => known := known.insert (a, !truth) ⟨Forced.of_not forced isOp operands⟩
      | .and, [a, b] =>
        if isTrue : truth = true then
          have both := Forced.of_and (by subst isTrue; exact @forced) isOp operands
          known := (known.insert (a, true) ⟨both.1⟩).insert (b, true) ⟨both.2⟩
      | _, _ =>
        if let some f ← inequality terms t then found := ⟨_, Forced.grants forced f⟩ :: found
  return found

/-- A list of `[unknowns, coefficient]`, over the first `count` terms. -/
def readMonomials (settings : Settings) (count : Nat) (json : Json) : Check (Sparse Monomial) := do
  (← json.asList "a polynomial").toList.mapM fun entry => do
    let (unknowns, coefficient) ← entry.asPair "a monomial"
    let ⟨unknowns, _⟩ ← unknowns.asIndices count "unknowns"
    return (unknowns.toList.mergeSort, ← readRational settings "a coefficient" coefficient)

def ofParameterMonomials (vector : Sparse Monomial) : Polynomial :=
  Sparse.normalize (vector.map fun entry => (⟨[], entry.1⟩, entry.2))

/-- A polynomial that is at least 0 wherever the granted ones are. -/
abbrev Consequence (granted : Array Polynomial) := { g : Polynomial //
  ∀ {K : OrderedField} {x w : Nat → K}, (∀ f ∈ granted, 0 ≤ f.value x w) → 0 ≤ g.value x w }

/-- A positive number, times some of the granted polynomials, times a square. -/
def readSummand (settings : Settings) (count : Nat) (granted : Array Polynomial) (json : Json) :
    Counted (Consequence granted) := do
  let #[scale, factors, root] ← json.asList "a summand"
    | (reject "a summand must have 3 entries" : Check _)
  let scale ← readRational settings "a scale" scale
  let ⟨positive⟩ ← require (0 < scale) "a scale must be positive"
  let ⟨factors, below⟩ ← factors.asIndices granted.size "factors"
  let chosen := factors.toList.map (granted.getD · [])
  let q := ofParameterMonomials (← readMonomials settings count root)
  let ⟨g, product⟩ ← multiply settings.expansion (chosen ++ [q, q])
  return ⟨g.scale scale, fun {K x w} nonneg => by
    rw [Polynomial.value, Sparse.value_scale, ← Polynomial.value, product x w, List.foldl_append]
    simp only [List.foldl_cons, List.foldl_nil]
    rw [Semiring.mul_assoc, ← Semiring.pow_two]
    refine OrderedRing.mul_nonneg (Std.le_of_lt (ofRat_pos.2 positive))
      (OrderedRing.mul_nonneg ?_ OrderedRing.sq_nonneg)
    refine List.foldlRecOn (motive := fun y : K => 0 ≤ y) _ _ (Std.le_of_lt OrderedRing.zero_lt_one)
      fun _ sofar => List.forall_mem_map.2 fun j mem => OrderedRing.mul_nonneg sofar (nonneg _ ?_)
    simp [below j (Array.mem_toList_iff.1 mem)]⟩

def readSum (settings : Settings) (count : Nat) (granted : Array Polynomial) (json : Json) :
    Counted (Consequence granted) := do
  let entries : Consequence granted ← (← json.asList "a sum").foldlM
    (init := ⟨[], fun _ => Std.le_refl _⟩) fun sofar summand => do
      let g ← readSummand settings count granted summand
      return ⟨g.val ++ sofar.val, fun nonneg => by
        have first := g.property nonneg
        have second := sofar.property nonneg
        rw [Polynomial.value, Sparse.value_append]
        simpa only [Semiring.add_zero] using OrderedAdd.add_le_add first second⟩
  return ⟨Sparse.normalize entries.val, fun nonneg => by
    rw [Polynomial.value, Sparse.value_normalize]; exact entries.property nonneg⟩

end Certify.Formulas.Signs
