import Checker.Core.Rules
/-! # The replays for set systems and for dense sets of patterns, by name -/
namespace Certify

def sparseRules : List (String × TableRule) := []

end Certify
