import Checker.Core.Rules
/-! # The rules for the other quantities of a table, by name -/
namespace Certify

def searchRules : List (String × TableRule) := []

end Certify
