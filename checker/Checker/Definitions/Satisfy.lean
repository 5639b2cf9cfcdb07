import Checker.Definitions.Formulas
import Checker.Definitions.Solver
import Checker.Definitions.Work
import Checker.Refutations.Refutation
/-! # Whether some unknown satisfies a formula

Each part of the formula is a variable, which means that the part holds. -/
namespace Certify.Python
open Rup

/-- The clauses hold of each unknown that satisfies the goal. -/
abbrev Encoding (goal : Formula) :=
  Database fun (unknown : { v : Value // goal.Holds v }) (part : Formula) => part.Holds unknown

variable {goal : Formula}

/-- Adds clauses by which the formula, and in turn each of its parts, implies its definition. -/
def Encoding.define (clauses : Encoding goal) (formula : Formula) : Encoding goal :=
  if clauses.known.places.contains formula then clauses else
  match formula with
  | .and h a b =>
    let clauses := (clauses.define a).define b
    let clauses := clauses.addAxiom [neg (.and h a b), pos a] (by simp; grind)
    clauses.addAxiom [neg (.and h a b), pos b] (by simp; grind)
  | .or h a b =>
    ((clauses.define a).define b).addAxiom [neg (.or h a b), pos a, pos b] (by simp; grind)
  | _ => clauses

/-- For each part of the unknown that is mentioned, the values that it is compared with. -/
def Encoding.options (clauses : Encoding goal) : Std.HashMap Path (List Value) :=
  clauses.known.meanings.foldl (init := ∅) fun
    | options, .is path value => options.insert path (value :: options.getD path [])
    | options, _ => options

/-- A part has only one of these values. -/
def Encoding.exclude (clauses : Encoding goal) (path : Path) : List Value → Encoding goal
  | [] => clauses
  | v :: rest =>
    let clauses := rest.foldl (init := clauses) fun clauses w =>
      if differ : v = w then clauses
      else clauses.addAxiom [neg (.is path v), neg (.is path w)] (by simp; grind)
    exclude clauses path rest

/-- Values for the parts of an unknown. -/
abbrev Suggestion := Std.HashMap Path Value

def satisfy (goal : Formula) :
    Work Unit (Suggestion ⊕ PLift (∀ unknown, ¬ goal.Holds unknown)) := do
  if impossible : goal = .never then return .inr ⟨by simp [impossible]⟩
  let clauses : Encoding goal := Encoding.define .empty goal
  let clauses := clauses.options.fold Encoding.exclude clauses
  let clauses := clauses.addAxiom [pos goal] fun unknown => by simp [unknown.2]
  let meanings := clauses.known.meanings
  spend clauses.clauses.size
  let (solver, hasModel) := Solver.solve clauses.clauses meanings.size (← get).steps
  spend (min solver.steps (← get).steps)
  if hasModel then
    return .inl <| meanings.zipIdx.foldl (init := ∅) fun
      | found, (.is path value, i) =>
        if solver.holds (2 * (i + 1)) then found.insert path value else found
      | found, _ => found
  let .ok clauses := solver.lemmas.foldlM Database.derive clauses.makeRoom | throw .undecided
  if refuted : clauses.hasEmptyLemma then
    return .inr ⟨fun unknown holds => clauses.refuted refuted ⟨unknown, holds⟩⟩
  throw .outOfSteps

end Certify.Python
