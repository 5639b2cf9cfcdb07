import Checker.Hunts.Quantities.Counts
import Checker.Hunts.Quantities.Cubes
import Checker.Hunts.Quantities.Games
import Checker.Hunts.Quantities.Labels
import Checker.Hunts.Quantities.Shattering
import Checker.Hunts.Quantities.Teaching
/-! # The definition of each term, which is equivalent to it -/
namespace Certify.Hunts

variable {candidates : Candidates} {world : World candidates} {gate : Gate}

namespace Space
variable (space : Space candidates)

/-- The term `least`, for `d > 0`. -/
def defineLeast (q : Quantity) (d : Nat) : Option Gate :=
  match q with
  | .vc | .natarajan | .graph | .pseudo => some (.just (.extends q d []))
  | .ds => space.someCube d
  | .littlestone => some (.just (.game false space.everything d))
  | .banditLittlestone => some (.just (.game true space.everything d))
  | .teaching => some (.just (.hard false d space.everything))
  | .recursiveTeaching => some (.just (.hard true d space.everything))
  | .und => space.someUniqueNegatives d
  | .size => some (.just (space.amongAll true d))
  | .range => space.someWide d
  | .symmetric => some (if d = 1 then space.isClosed else .any [])
  | .points | .labels | .growth _ | .sampleComplexity _ => none

theorem defineLeast_holds {q : Quantity} {d : Nat}
    (defined : space.defineLeast q (d + 1) = some gate) :
    gate.Holds space world ↔ q.Reaches (candidates.subclass world.members) (d + 1) := by
  have just {a P} (means : a.Holds space world ↔ P) : (Gate.just a).Holds space world ↔ P := by
    simpa using means
  have splits {kind} (isKind : q.kind? = some kind) := just (a := .extends q (d + 1) [])
    ⟨space.someSet_of_extends isKind, space.extends_of_someSet isKind⟩
  cases q <;> cases defined
  case vc | natarajan | graph | pseudo => exact splits rfl
  case ds => exact space.someCube_holds
  case littlestone | banditLittlestone => exact just space.game_everything
  case teaching => exact just space.hard_everything
  case recursiveTeaching =>
    exact just (space.hard_everything.trans
      ⟨fun ⟨h, G, own, closed⟩ => ⟨G, ⟨h, own⟩, closed⟩,
        fun ⟨G, ⟨h, own⟩, closed⟩ => ⟨h, G, own, closed⟩⟩)
  case und => exact space.someUniqueNegatives_holds
  case size => exact just (space.amongAll_holds.trans space.atLeast_iff.symm)
  case range => exact space.someWide_holds
  case symmetric =>
    cases d
    · simpa [Quantity.Reaches, labels] using space.isClosed_holds
    · simp [Quantity.Reaches, Gate.Holds]

/-- Whether the class holds one candidate has no definition: it is for the solver to choose. -/
def defineAtom : Atom → Option Gate
  | .has region =>
    match space.slice region with
    | .one _ => none
    | .slices parts => some (.anyOf parts (Atom.has ·))
  | .least _ 0 => some (.all [])
  | .least q (d + 1) => space.defineLeast q (d + 1)
  | .most q d =>
    if q = .size then some (.just (space.amongAll false (space.functions.size - d)))
    else some (.just (.least q (d + 1)) false)
  | .extends dimension (left + 1) chosen => space.defineExtends dimension left chosen
  | .shattered chosen => space.defineShattered chosen
  | .count inside region least => space.defineCount inside region least
  | .tally inside start stop least => space.defineTally inside start stop least
  | .game bandit region depth => space.defineGame bandit region depth
  | .inCube points region => space.defineInCube points region
  | .hard recursive (size + 1) region => space.defineHard recursive size region
  | .extends _ 0 _ | .hard _ 0 _ | .tie .. | .takes .. => none

theorem defineAtom_holds {a : Atom} (defined : space.defineAtom a = some gate) :
    gate.Holds space world ↔ a.Holds space world := by
  unfold defineAtom at defined
  split at defined
  case h_1 =>
    split at defined <;> cases defined
    exact Gate.holds_anyOf.trans (space.meets_slices ‹_› world.allowed.2).symm
  case h_2 =>
    cases defined
    exact iff_of_true nofun ((world.allowed.proper space.valid).reaches_zero _)
  case h_3 => exact space.defineLeast_holds defined
  case h_4 =>
    split at defined <;> cases defined
    · subst_vars
      rw [Gate.holds_just, space.amongAll_holds, ← space.not_atLeast_iff]
      exact iff_true_right rfl
    · simp [Atom.Holds]
  case h_8 => exact space.defineTally_holds defined
  all_goals cases defined
  · exact space.defineExtends_holds
  · exact space.defineShattered_holds
  · exact space.defineCount_holds
  · exact space.defineGame_holds
  · exact space.defineInCube_holds
  · exact space.defineHard_holds

/-- A connective is its own definition. -/
def define : Term → Option Gate
  | .atom a => space.defineAtom a
  | .all parts => some (.all (parts.map fun part => ⟨part.meaning, part.positive⟩))
  | .any parts => some (.any (parts.map fun part => ⟨part.meaning, part.positive⟩))

theorem define_holds {term : Term} (defined : space.define term = some gate) :
    gate.Holds space world ↔ term.Holds space world := by
  cases term with
  | atom a => exact space.defineAtom_holds defined
  | all parts => cases defined; exact List.forall_mem_map
  | any parts => cases defined; exact exists_mem_map

end Space

@[inline] def negate (literal : Literal Term) : Literal Term := ⟨literal.meaning, !literal.positive⟩

/-- The clauses by which a literal implies its definition. A negative one follows De Morgan's
laws. -/
def Gate.clauses (gate : Gate) (literal : Literal Term) : List (List (Literal Term)) :=
  let premise := negate literal
  match gate, literal.positive with
  | .all parts, true => parts.map ([premise, ·])
  | .any parts, true => [premise :: parts]
  | .all parts, false => [premise :: parts.map negate]
  | .any parts, false => parts.map ([premise, negate ·])

theorem Gate.clauses_sound {space : Space candidates} {literal : Literal Term}
    (equivalent : gate.Holds space world ↔ literal.meaning.Holds space world) :
    ∀ clause ∈ gate.clauses literal, ∃ part ∈ clause, part.Holds (Term.Holds space world) := by
  have opposite (part : Literal Term) :
      (negate part).Holds (Term.Holds space world) ↔ ¬ part.Holds (Term.Holds space world) := by
    cases sign : part.positive <;> simp [negate, sign]
  have own : literal.Holds (Term.Holds space world) ↔
      (gate.Holds space world ↔ literal.positive) := by
    rw [equivalent]; rfl
  unfold clauses
  split <;> simp only [List.forall_mem_map, List.forall_mem_singleton] <;>
    simp only [List.mem_cons (a := _) (b := negate literal), exists_eq_or_imp, exists_mem_map,
      List.mem_singleton, exists_eq_left, opposite, own, Gate.Holds] <;> grind

end Certify.Hunts
