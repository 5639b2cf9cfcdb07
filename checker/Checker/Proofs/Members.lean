import Checker.Constructions.Words
/-! # The rules that count some hypotheses which a step names -/
namespace Certify
open Constructions

variable {C : FiniteClass}

def oneHypothesis (step : Step) (examined : Examined C) : Check (Bound C) := do
  step.keys.expectKeys ["hypothesis"]
  let member ← examined.member (step.keys.get "hypothesis")
  return .reached .size 1 examined.proper (AtLeast.one member.property)

/-- Different traces come from different hypotheses. -/
def distinctTraces (step : Step) (examined : Examined C) : Check (List (Bound C)) := do
  step.keys.expectKeys ["size", "points", "hypotheses"]
  let points := (← (step.keys.get "points").asIndices C.points "points").val.toList
  let size := (← (step.keys.get "size").asNatural "size").val
  let ⟨few⟩ ← require (points.length ≤ size) s!"these are more than {size} points"
  let members ← (← (step.keys.get "hypotheses").asList "hypotheses").toList.mapM examined.member
  let traces := firsts (members.map fun member => points.map member.val)
  have many : AtLeast (fun trace => ∃ h, C.members h ∧ trace = points.map h) traces.length :=
    ⟨traces, nodup_firsts _, rfl, fun _ mem =>
      have ⟨member, _, same⟩ := List.mem_map.1 (mem_firsts.1 mem)
      ⟨member, member.property, same.symm⟩⟩
  return [.reached (.growth size) traces.length examined.proper ⟨points, few, many⟩,
    .reached .size traces.length examined.proper many.of_image]

end Certify
