import Checker.Constructions.Rules
import Checker.Hunts.Rules
import Checker.Learning.Bayes
import Checker.Refutations.Rules
import Checker.Replays.Rules
import Checker.Searches.Rules
import Checker.Sparse.Rules
/-! # Finding a rule or a theory by its name -/
namespace Certify

def tableRules : List (String × TableRule) :=
  replayRules ++ sparseRules ++ searchRules ++ learningRules

def unknownRule {α : Type} (name : String) : Check α :=
  reject s!"the rule cannot be {name.quote} here"

def unknownTheory {α : Type} (name : String) : Check α :=
  reject s!"the theory cannot be {name.quote} here"

/-- The theory that a `refute` step names, and the step with the question for its keys. -/
def Step.question (step : Step) : Check (String × Step) := do
  step.keys.expectKeys ["theory", "question"]
  let theory ← (step.keys.get "theory").asText "the theory"
  return (theory, { step with keys := step.keys.get "question" })

end Certify
