import Checker.Core.Rules
/-! # The replays, by name -/
namespace Certify

def replayRules : List (String × TableRule) := []

end Certify
