import Checker.Formulas.Facts
/-! # The theories of formulas, by name -/
namespace Certify.Formulas

def formulaTheories : List (String × FamilyRule) := []

end Certify.Formulas
