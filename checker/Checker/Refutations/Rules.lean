import Checker.Refutations.PseudoCube
import Checker.Refutations.Shattering
import Checker.Refutations.UniqueNegatives
/-! # The theories of tables, by name -/
namespace Certify

def tableTheories : List (String × TableRule) := [
  ("shattering", Slots.Shattering.theory),
  ("pseudo_cube", Slots.PseudoCube.theory),
  ("unique_negatives", Slots.Negatives.theory)]

end Certify
