import Checker.Trusted.Statement
/-! # The names of the quantities -/
namespace Certify

def Quantity.spelling : Quantity → String
  | .vc => "vc"
  | .natarajan => "natarajan"
  | .graph => "graph"
  | .pseudo => "pseudo"
  | .ds => "ds"
  | .littlestone => "littlestone"
  | .banditLittlestone => "bandit_littlestone"
  | .und => "und"
  | .teaching => "teaching"
  | .recursiveTeaching => "recursive_teaching"
  | .size => "size"
  | .range => "range"
  | .points => "points"
  | .labels => "labels"
  | .symmetric => "symmetric"
  | .growth m => s!"growth({m})"
  | .sampleComplexity { ε, δ, isProper } =>
    s!"sample_complexity({ε.val}, {δ.val}, {if isProper then "proper" else "improper"})"

/-- Those that take no argument. -/
def Quantity.plain : List Quantity :=
  [.vc, .natarajan, .graph, .pseudo, .ds, .littlestone, .banditLittlestone, .und, .teaching,
    .recursiveTeaching, .size, .range, .points, .labels, .symmetric]

def Quantity.named (name : String) : Option Quantity := plain.find? (·.spelling == name)

end Certify
