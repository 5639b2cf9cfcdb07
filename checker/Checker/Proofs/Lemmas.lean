import Checker.Proofs.Facts
import Checker.Proofs.TwoLabels
/-! # The counting rules -/
namespace Certify

def Step.onlyDimension (step : Step) : Check Quantity := do
  step.keys.expectKeys ["dimension"]
  step.dimension

/-- Dimension `d` takes `2 ^ d` hypotheses. -/
def fewHypotheses (step : Step) {C : FiniteClass} (examined : Examined C) : Check (Bound C) := do
  let q ← step.onlyDimension
  if takes : q.takesHypotheses then
    let ⟨most, bounded⟩ := examined.mostHypotheses
    return .below q (most.log2 + 1) examined.proper fun reaches =>
      Nat.not_le.2 Nat.lt_log2_self (bounded _ (reaches.count takes))
  else wrongDimension q

/-- Each possible assignment has the quantities of some class on so many points and labels. -/
def OfClasses (Possible : Values → Prop) (points labels : Nat) : Prop :=
  ∀ values, Possible values → ∃ H, FiniteClass.Proper ⟨points, labels, H⟩ ∧
    ∀ q, values (.quantity q) = FiniteClass.value ⟨points, labels, H⟩ q

variable {Possible : Values → Prop} {points labels : Nat}

/-- Dimension `d` takes `d` points. -/
def fewPoints (step : Step) (ofClasses : OfClasses Possible points labels) :
    Check (Fact Possible) := do
  let q ← step.onlyDimension
  if takes : q.takesPoints then
    return ⟨Range.finding ⟨q, 0, points⟩, fun values possible => by
      obtain ⟨H, proper, same⟩ := ofClasses values possible
      simpa [Range.finding, Finding.Holds, Range.interval, Interval.Contains, same] using
        (proper.reaches_value q).le_points takes proper.over⟩
  else wrongDimension q

/-- The bounds on `vc` so far hold for this dimension too. -/
def twoLabels (step : Step) (facts : Facts Possible)
    (ofClasses : OfClasses Possible points labels) : Check (Fact Possible) := do
  let q ← step.onlyDimension
  let ⟨two⟩ ← require (labels ≤ 2) "vc is not defined for this class: it needs at most two labels"
  if extendsVC : q.extendsVC then
    return ⟨.bound (.quantity q) (facts.bounds.get (.quantity .vc)) q.spelling,
      fun values possible => by
        obtain ⟨H, proper, same⟩ := ofClasses values possible
        simpa [Finding.Holds, same, proper.value_eq_vc two extendsVC] using
          (facts.sound values possible).1 (.quantity .vc)⟩
  else wrongDimension q

end Certify
