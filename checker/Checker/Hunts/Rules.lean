import Checker.Hunts.Axioms
import Checker.Refutations.Refutation
/-! # The refutations of hunts, by name -/
namespace Certify

/-- Supposes a class of candidates whose quantities lie in the case. -/
def Hunts.hunt : HuntRule := fun step candidates valid => do
  let ⟨space, case⟩ ← Question.read step candidates valid
  let world : { world : World candidates // InCase candidates case world.members } → _ := (·.val)
  let supposition := space.supposition world case (·.property) [] nofun
  let ⟨noModel⟩ ← Rup.refuteWith step.settings (space.axioms world supposition) 0
  return ⟨case, fun members allowed inCase => noModel ⟨{ members, allowed }, inCase⟩⟩

def huntTheories : List (String × HuntRule) := [("hunt", Hunts.hunt)]

def huntRules : List (String × HuntRule) := []

end Certify
