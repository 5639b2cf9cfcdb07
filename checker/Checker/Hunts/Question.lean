import Checker.Hunts.Terms
import Checker.Trusted.Requirements
/-! # The case and the tally of a hunt's question -/
namespace Certify.Hunts

variable {candidates : Candidates}

/-- The class lies in the case. -/
def InCase (candidates : Candidates) (case : List Range) (H : Class) : Prop :=
  ∀ range ∈ case, range.Holds (candidates.subclass H)

/-- Whether the quantity varies among the classes of the hunt, and has a meaning for them. -/
def mayBound (candidates : Candidates) (q : Quantity) : Bool :=
  q != .points && q != .labels && (candidates.profile.requireQuantity q).isOk

def readCase (candidates : Candidates) (json : Json) : Check (List Range) := do
  (← json.asObject "the case").mapM fun (name, bounds) => do
    let some quantity := (Quantity.named name).filter (mayBound candidates)
      | reject s!"no cases on {name.quote}"
    let (low, high) ← bounds.asPair "bounds"
    let upper ← high.optional (·.asNatural "a bound")
    return ⟨quantity, ← low.asNatural "a bound", upper.map (·.val)⟩

/-- What is left to do in a walk along the tree of a tally. -/
private inductive Visit where
  | node (json : Json)
  /-- The first half of the node from `start` has been read. -/
  | second (start : Nat) (json : Json)
  | finish (start middle : Nat)

/-- The leaves and the middles of a tree. It may be deep, so the walk keeps its own stack. -/
private def walk (leaves : Array Json) (middles : Std.HashMap (Nat × Nat) Nat) :
    (fuel : Nat) → List Visit → Check (Array Json × Std.HashMap (Nat × Nat) Nat)
  | _, [] => .ok (leaves, middles)
  | 0, _ => reject "the leaves of the tally must be the candidates, each once"
  | fuel + 1, .node json@(.list _) :: rest => do
    let (first, second) ← json.asPair "a node of the tally"
    walk leaves middles fuel (.node first :: .second leaves.size second :: rest)
  | fuel + 1, .node leaf :: rest => walk (leaves.push leaf) middles fuel rest
  | fuel + 1, .second start json :: rest =>
    walk leaves middles fuel (.node json :: .finish start leaves.size :: rest)
  | fuel + 1, .finish start middle :: rest =>
    walk leaves (middles.insert (start, leaves.size) middle) fuel rest

def readTally (space : Space candidates) (json : Json) : Check (Tally candidates) := do
  let count := space.functions.size
  let what := "the leaves of the tally"
  let (items, middles) ← walk #[] {} (4 * count) [.node json]
  let numbers ← items.toList.mapM (·.asIndex count what)
  let ⟨distinct⟩ ← requireDistinct numbers what
  let ⟨enough⟩ ← require (count ≤ numbers.length) s!"{what} must be the candidates, each once"
  let leaves := numbers.map (space.functions[·])
  have complete (i : Fin count) : i ∈ numbers := Decidable.byContradiction fun missing => by
    have := (List.nodup_cons.2 ⟨missing, distinct⟩).length_le_of_subset
      (l₂ := List.finRange count) fun j _ => List.mem_finRange j
    simp at this
    omega
  have same (f) : f ∈ leaves ↔ f ∈ space.functions.toList := by
    simp only [leaves, List.mem_map, Array.mem_toList_iff, Array.mem_iff_getElem]
    exact ⟨fun ⟨i, _, found⟩ => ⟨i, i.isLt, found⟩,
      fun ⟨i, below, found⟩ => ⟨⟨i, below⟩, complete _, found⟩⟩
  have once : leaves.Nodup := nodup_map distinct fun i _ j _ equal =>
    Fin.ext ((List.getElem_inj space.enumerates.distinct).1 equal)
  return ⟨leaves.toArray, ⟨once, by simpa only [same] using space.enumerates.members⟩, middles⟩

/-- The key `open` speaks only of defined quantities, so its form is all that matters here. -/
def checkOpen (json : Json) : Check Unit := do
  for (_, loops) in (← json.optional (·.asObject "open")).getD [] do
    discard <| loops.asIndices 5000 "open loops"

/-- The part of a question that has nothing to do with symmetry. -/
structure Question (candidates : Candidates) where
  space : Space candidates
  case : List Range

/-- Checks the keys of the question, and reads `case`, `tally` and `open`. -/
def Question.read (step : Step) (candidates : Candidates) (valid : candidates.Valid) :
    Check (Question candidates) := do
  step.keys.expectKeys ["case"] ["fix", "symmetries", "order", "tally", "open"]
  let space ← Space.of candidates valid step.settings.expansion
  let case ← readCase candidates (step.keys.get "case")
  let tally ← (step.keys.get "tally").optional (readTally space)
  checkOpen (step.keys.get "open")
  return ⟨{ space with tally }, case⟩

end Certify.Hunts
