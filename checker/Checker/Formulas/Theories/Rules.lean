import Checker.Formulas.Theories.Linear
import Checker.Formulas.Theories.Order
import Checker.Formulas.Theories.Piecewise
import Checker.Formulas.Theories.Traces
import Checker.Formulas.Theories.Values
import Checker.Formulas.Theories.Witness
/-! # The theories of formulas, by name -/
namespace Certify.Formulas
namespace Theories

def Values.theory : FormulaRule := fun step _ compiled _ =>
  answer compiled compiled.toWritten step _ isOrder (refute step.settings)

def Order.theory : FormulaRule := fun step _ compiled _ => do
  let tests ← Tests.below compiled.terms compiled.root
  answer compiled compiled.toWritten step _ (isOrder · 0) (refute · tests step.settings)

def Linear.theory : FormulaRule := fun step it compiled _ => do
  answer compiled (← it.written step.settings .piecewise) step _ isOrder (refute step.settings)

end Theories

open Theories in
def formulaTheories : List (String × FamilyRule) := [
  ("formula_values", Values.theory.onFamilies),
  ("formula_order", Order.theory.onFamilies),
  ("formula_linear", Linear.theory.onFamilies),
  ("formula_traces", Traces.theory.onFamilies),
  ("formula_witness", Witness.theory.onFamilies)]

end Certify.Formulas
