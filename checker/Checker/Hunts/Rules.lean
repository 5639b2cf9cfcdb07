import Checker.Hunts.Parts.Rule
/-! # The refutations of hunts, by name -/
namespace Certify
namespace Hunts

/-- Reads a question. A case with a class has a leader, so it is enough to refute that. -/
@[inline] def refuteLeader (candidates : Candidates) (valid : candidates.Valid) (step : Step)
    (refute : {question : Question candidates} → (breaking : Breaking question) →
      Reading (PLift (Leader breaking → False))) : Reading (Impossible candidates) := do
  let question ← Question.read step candidates valid
  let breaking ← Breaking.read question step.keys
  let ⟨noLeader⟩ ← refute breaking
  return ⟨question.case, fun _ allowed inCase =>
    (breaking.exists_leader allowed inCase).elim noLeader⟩

/-- Supposes a class of candidates whose quantities lie in the case. -/
def hunt : HuntRule := fun step candidates valid =>
  refuteLeader candidates valid step fun breaking =>
    Rup.refuteWith step.settings (breaking.axioms id) 0

/-- The same fact, from a refutation for each of some cubes. -/
def refuteInParts : HuntRule := fun step candidates valid => do
  step.keys.expectKeys ["question"]
  refuteLeader candidates valid { step with keys := step.keys.get "question" }
    (Parts.refute step.settings)

end Hunts

def huntTheories : List (String × HuntRule) := [("hunt", Hunts.hunt)]

def huntRules : List (String × HuntRule) := [("refute_in_parts", Hunts.refuteInParts)]

end Certify
