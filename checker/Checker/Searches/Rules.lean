import Checker.Searches.Bandit
import Checker.Searches.CubeWitness
import Checker.Searches.Growth
import Checker.Searches.HardToTeach
import Checker.Searches.Littlestone
import Checker.Searches.ManyTraces
import Checker.Searches.NoCube
import Checker.Searches.Range
import Checker.Searches.Relabelling
import Checker.Searches.TeachingSets
import Checker.Searches.TreeWitness
import Checker.Searches.UniqueNegatives
/-! # The rules for the other quantities of a table, by name -/
namespace Certify
open Searches

/-- A search finds no shattered tree of this depth. -/
def Searches.noMistakeTree : TableRule := fun step table valid => do
  step.keys.expectKeys ["dimension", "depth"]
  let ⟨depth + 1, _⟩ ← (step.keys.get "depth").asNatural "depth" 1
  match ← Game.read step with
  | .full =>
    let ⟨shallow⟩ ← Littlestone.refute step table valid depth
    return .below .littlestone (depth + 1) valid.proper shallow
  | .bandit =>
    let ⟨shallow⟩ ← Bandit.refute step table valid depth
    return .below .banditLittlestone (depth + 1) valid.proper shallow

/-- The bandit dimension is less than the number of hypotheses. -/
def Searches.elimination : TableRule := fun step table valid => do
  step.keys.expectKeys []
  return .below .banditLittlestone table.size valid.proper (Bandit.too_deep valid (Nat.le_refl _))

def searchRules : List (String × TableRule) := [
  ("pseudo_cube", pseudoCube),
  ("no_pseudo_cube", Cubes.noPseudoCube),
  ("unique_negatives", uniqueNegatives),
  ("no_unique_negatives", noUniqueNegatives),
  ("many_traces", manyTraces),
  ("few_traces", fewTraces),
  ("mistake_tree", mistakeTree),
  ("no_mistake_tree", noMistakeTree),
  ("elimination", elimination),
  ("teaching_sets", teachingSets),
  ("hard_to_teach", hardToTeach),
  ("hard_subclass", hardSubclass),
  ("widest_range", widestRange),
  ("relabel", relabelRows)]

end Certify
