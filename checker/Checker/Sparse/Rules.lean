import Checker.Sparse.AbsentPatternsRule
import Checker.Sparse.LocalReplay
/-! # The replays for set systems and for dense sets of patterns, by name -/
namespace Certify

def sparseRules : List (String × TableRule) :=
  [("local_replay", Sparse.localReplay), ("absent_patterns", Sparse.absentPatterns)]

end Certify
