import Checker.Formulas.Facts
/-! # The lemmas on formulas, by name -/
namespace Certify.Formulas

def lemmaRules : List (String × FamilyRule) := []

end Certify.Formulas
