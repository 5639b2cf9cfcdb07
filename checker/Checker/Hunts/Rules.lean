import Checker.Core.Rules
/-! # The refutations of hunts, by name -/
namespace Certify

def huntTheories : List (String × HuntRule) := []

def huntRules : List (String × HuntRule) := []

end Certify
