import Checker.Formulas.Facts
/-! # The rules on sign cases, by name -/
namespace Certify.Formulas

def signRules : List (String × FamilyRule) := []

end Certify.Formulas
