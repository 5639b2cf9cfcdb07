import Checker.Formulas.Samples
import Checker.Proofs.Shatter
/-! # The rules that name points and hypotheses of a family -/
namespace Certify.Formulas
open Constructions

variable {family : Family}

def readPoints (step : Step) (family : Family) : Check { points // Inside family points } := do
  let named ← (step.keys.get "points").asList "points"
  let points ← named.toList.mapM (family.domain.readPoint step.settings)
  return ⟨points.map (·.val), List.forall_mem_map.2 fun x _ => x.property⟩

/-- The traces, with their labels numbered, are a finite class that shatters the points. With two
labels `vc` is `natarajan`. -/
def shatter (step : Step) (examined : Examined family) : Check (Bound family) := do
  step.keys.expectKeys ["dimension", "points", "hypotheses"]
  let ⟨points, inside⟩ ← readPoints step family
  let ⟨nodup⟩ ← requireDistinct points "points"
  let patterns := 1 <<< points.length
  step.settings.expansion.allow patterns "the number of patterns"
  let members ←
    (← (step.keys.get "hypotheses").asListOf patterns "hypotheses").toList.mapM examined.member
  let traces := members.map fun member => points.map member.label
  let sample ← (Frame.of points nodup traces.flatten).sample traces
  let q ← step.dimension
  let ⟨numeric⟩ ← require (q = .pseudo → isNumeric family) "pseudo needs labels that are numbers"
  match isKind : (if q = .vc then Quantity.natarajan else q).kind? with
  | none => wrongDimension q
  | some kind =>
    let ⟨shatters⟩ ← Shatter.requireShattered q kind (List.range points.length)
      (sample.words.map ofWord)
      (H := sample.toClass.members) (List.forall_mem_map.2 fun word mem => ⟨word, mem, rfl⟩)
    have real : AreTraces family points traces := areTraces_map inside members
    return .reached q points.length fun _ => sample.reachedBy real numeric <| by
      cases q <;> cases isKind <;> exact ⟨_, List.nodup_range, List.length_range, shatters⟩

def oneHypothesis (step : Step) (examined : Examined family) : Check (Bound family) := do
  step.keys.expectKeys ["hypothesis"]
  let member ← examined.member (step.keys.get "hypothesis")
  return .reached .size 1 fun K => (member.sound K).elim fun _ found => AtLeast.one found.1

/-- Different traces come from different hypotheses. -/
def distinctTraces (step : Step) (examined : Examined family) : Check (List (Bound family)) := do
  step.keys.expectKeys ["size", "points", "hypotheses"]
  let ⟨points, inside⟩ ← readPoints step family
  let size := (← (step.keys.get "size").asNatural "size").val
  let ⟨few⟩ ← require (points.length ≤ size) s!"these are more than {size} points"
  let members ← (← (step.keys.get "hypotheses").asList "hypotheses").toList.mapM examined.member
  let traces := firsts (members.map fun member => points.map member.label)
  have many K := atLeast_traces (traces := traces) (nodup_firsts _)
    ((areTraces_map inside members).firsts K)
  return [.reached (.growth size) traces.length fun K => ⟨_, by simpa, many K⟩,
    .reached .size traces.length fun K => show AtLeast _ _ from (many K).of_image]

end Certify.Formulas
