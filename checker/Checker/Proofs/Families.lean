import Checker.Formulas.Conclusions
import Checker.Formulas.Counts
import Checker.Formulas.Lemmas.Rules
import Checker.Formulas.Listings
import Checker.Formulas.Signs.Rules
import Checker.Formulas.Subgraphs
import Checker.Formulas.Theories.Rules
import Checker.Formulas.Witnesses
import Checker.Proofs.OneClass
/-! # Proofs about a family -/
namespace Certify

def FiniteClass.Facts.onQuantities {C : FiniteClass} (facts : C.Facts) : List (Bound C) :=
  facts.bounds.filterMap fun
    | (.quantity q, _) =>
      let interval := facts.bounds.get (.quantity q)
      some ⟨⟨q, (interval.low.getD 0).toNat, interval.high.map Int.toNat⟩, by
        have inside : interval.Contains (C.value q) := (facts.sound _ rfl).1 (.quantity q)
        revert inside
        obtain ⟨_ | _, _ | _⟩ := interval <;> simp [Interval.Contains, Range.Holds] <;> omega⟩
    | _ => none

namespace Formulas
variable {family : Family}

def Examined.check (examined : Examined family) (place : Place) (proof : Proof family)
    (rule : String) (step : Step) : Reading (List (Bound family)) := do
  let nestedTable : NestedTable := fun table valid =>
    return (← (nestedProof place).ofTable table valid).onQuantities
  let apply (rule : FormulaRule) := rule.onFamilies step family proof
  match rule with
  | "shatter" => return [← shatter step examined]
  | "one_hypothesis" => return [← oneHypothesis step examined]
  | "distinct_traces" => distinctTraces step examined
  | "few_points" => return [← fewPoints (← step.onlyDimension) family]
  | "few_hypotheses" => return [← fewHypotheses (← step.onlyDimension) family]
  | "two_labels" =>
    apply fun step _ compiled proof =>
      return [← twoLabels (← step.onlyDimension) compiled proof.facts]
  | "subgraph" => subgraph step family proof
  | "expand" => apply (expand nestedTable)
  | "all_traces" => apply (allTraces nestedTable)
  | "refute" =>
    let (theory, question) ← step.question
    let some check := formulaTheories.lookup theory | unknownTheory theory
    check question family proof
  | _ =>
    let some check := (lemmaRules ++ signRules).lookup rule | unknownRule rule
    check step family proof

/-- Checks the steps of a proof about the family, which may have so many levels. -/
def prove (place : Place) :
    (levels : Nat) → (family : Family) → Examined family → Reading (Facts family)
  | 0, _, _ => (place.settings.depth.refuse "the nesting of proofs" : Check _)
  | levels + 1, family, examined =>
    let nested (other : Family) : Reading (Facts other) := do
      prove { place with depth := place.depth + 1 } levels other (← examine place.settings other)
    place.gather [] (·.known.range.finding) (flip List.cons) fun facts rule step => do
      let found ← examined.check place ⟨facts, examined.compiled, nested⟩ rule step
      for bound in found do
        family.requireQuantity bound.quantity
        if bound.quantity == .vc then discard examined.requireTwoLabels
      return found

def Facts.intervals (facts : Facts family) : List (String × Interval) :=
  (facts.reverse.map (·.quantity)).eraseDups.map fun q => (q.spelling, (facts.get q).range.interval)

end Certify.Formulas
