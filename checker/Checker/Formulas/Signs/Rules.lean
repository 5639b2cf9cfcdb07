import Checker.Formulas.Lemmas.Rules
import Checker.Formulas.Signs.OneSided
import Checker.Formulas.Signs.SignChanges
import Checker.Formulas.Signs.ZeroSet
/-! # The lemmas on signs, as rules. docs/formula-rules.md has the proofs in words. -/
namespace Certify.Formulas
namespace Signs

/-- The signs of a space of functions are few, by Cover's count. -/
def oneSpan : FormulaRule := fun step it compiled _ => do
  step.keys.expectKeys ["quantity", "size", "cases"]
  let labels ← TwoLabels.of compiled
  let size ← sampleSize step
  let (found, work) ← SignCases.read compiled step 0
  let (⟨traces, few⟩, _) ← found.oneSpan step.settings.expansion labels size work
  Lemmas.boundFromGrowth it step size traces few

/-- A coefficient that keeps its sign costs the span one dimension. -/
def oneSided : FormulaRule := fun step _ compiled _ => do
  step.keys.expectKeys ["cases", "form", "sums"]
  let labels ← TwoLabels.of compiled
  let (found, work) ← SignCases.read compiled step 0
  let (⟨most, bounded⟩, _) ← found.oneSided step labels work
  return [.atMost .vc most bounded]

/-- An equation that is linear in t coefficients has vc at most t. -/
def zeroSet : FormulaRule := fun step _ compiled _ => do
  step.keys.expectKeys []
  let _ ← TwoLabels.of compiled
  let (found, work) ← SignCases.read compiled { step with keys := .object [("cases", .list #[])] } 0
  let (⟨most, bounded⟩, _) ← found.zeroSet step.settings.expansion work
  return [.atMost .vc most bounded]

/-- A polynomial of degree d changes its sign at most d times along a line. -/
def signChanges : FormulaRule := fun step _ compiled _ => do
  step.keys.expectKeys ["dimension", "cases"]
  let (found, _) ← SignCases.read compiled step 0
  let ⟨most, bounded⟩ ← found.signChanges
  match ← step.dimension with
  | .vc => return [.atMost .vc most bounded]
  | .natarajan => return [.atMost .natarajan most bounded]
  | other => (wrongDimension other : Check _)

end Signs

def signRules : List (String × FamilyRule) :=
  [("one_span", Signs.oneSpan.onFamilies), ("one_sided", Signs.oneSided.onFamilies),
    ("zero_set", Signs.zeroSet.onFamilies), ("sign_changes", Signs.signChanges.onFamilies)]

end Certify.Formulas
