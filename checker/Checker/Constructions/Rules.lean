import Checker.Constructions.Closures
import Checker.Constructions.Relabelling
import Checker.Constructions.TreeShattering
import Checker.Constructions.Trees
/-! # The rules and theories of symmetric closures and reduction trees, by name -/
namespace Certify

def constructionRules : List (String × ClassRule) :=
  [("replay_up_to_relabelling", Constructions.replayUpToRelabelling)]

def constructionTheories : List (String × ClassRule) :=
  [("tree_shattering", Slots.TreeShattering.theory)]

end Certify
