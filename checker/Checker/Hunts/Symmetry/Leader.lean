import Checker.Hunts.Symmetry.Breaking
import Checker.Hunts.Symmetry.Lexicographic
/-! # The leader of a case

Take the classes in the case that have the fixed witness, each with a choice of the witness's rows.
Each symmetry maps these to themselves. So the one that is lexicographically greatest, read in the
question's order, is at least its preimage under every symmetry. -/
namespace Certify.Hunts

variable {candidates : Candidates} {question : Question candidates} {breaking : Breaking question}

/-- A class in the case that has the fixed witness, with the witness's rows. -/
structure Witnessed (breaking : Breaking question) where
  members : Class
  rows : Nat → Hypothesis
  allowed : candidates.Allow members
  inCase : InCase candidates question.case members
  hasWitness : ∀ witness ∈ breaking.fixed, witness.Holds members rows

abbrev Breaking.Index (breaking : Breaking question) := Fin breaking.symmetries.size

namespace Breaking
variable (breaking : Breaking question) (g : breaking.Index)

@[inline] def symmetry : Symmetry question := breaking.symmetries[g].val

/-- Where a symmetry sends a pattern of the witness. -/
def moveRow (row : Nat) : Nat :=
  match breaking.fixed with
  | some witness => witness.movePattern (breaking.symmetry g).map row
  | none => row

/-- The term at the image of a place. -/
def image : Place question.space → Atom
  | .candidate number => .member ((breaking.symmetry g).map.apply question.space.functions[number])
  | .cell row x y =>
    let map := (breaking.symmetry g).map
    .takes (breaking.moveRow g row) (map.points.image x) ((map.labels x).image y)

end Breaking

namespace Witnessed
variable (it : Witnessed breaking)

def preimage (g : breaking.Index) : Witnessed breaking where
  members := (breaking.symmetry g).map.preimage it.members
  rows row := (breaking.symmetry g).map.pull (it.rows (breaking.moveRow g row))
  allowed := (breaking.symmetry g).allowed it.allowed
  inCase := (breaking.symmetry g).inCase it.allowed it.inCase
  hasWitness witness (fixed : breaking.fixed = some witness) := by
    simp only [Breaking.moveRow, fixed]
    exact (it.hasWitness witness fixed).preimage (breaking.symmetries[g].property witness fixed)
      (it.allowed.proper question.space.valid).over question.space.valid.twoLabels

/-- The truth value at place `i` of the order. -/
def At (i : Nat) : Prop :=
  match breaking.order[i]? with
  | some (.candidate number) => it.members question.space.functions[number].at
  | some (.cell row x y) => it.rows row x = some y
  | none => False

/-- It agrees with its preimage at every place before `i`. -/
def Tied (g : breaking.Index) (i : Nat) : Prop := ∀ t < i, it.At t ↔ (it.preimage g).At t

def world : World candidates where
  members := it.members
  allowed := it.allowed
  tie g i := ∃ listed : g < breaking.symmetries.size, it.Tied ⟨g, listed⟩ i
  takes row x y := it.rows row x = some y

theorem holds_tie (g : breaking.Index) (i : Nat) :
    (Atom.tie g i).Holds question.space it.world ↔ it.Tied g i :=
  ⟨fun ⟨_, tied⟩ => tied, fun tied => ⟨g.isLt, tied⟩⟩

theorem holds_place (i : Fin breaking.order.size) :
    breaking.order[i].atom.Holds question.space it.world ↔ it.At i := by
  rw [At, Array.getElem?_eq_getElem i.isLt, Fin.getElem_fin]
  cases breaking.order[i.val] with
  | candidate number =>
    exact question.space.meets_candidate it.allowed (question.space.mem_functions (by simp))
  | cell => rfl

theorem holds_image (g : breaking.Index) (i : Fin breaking.order.size) :
    (breaking.image g breaking.order[i]).Holds question.space it.world ↔ (it.preimage g).At i := by
  rw [At, Array.getElem?_eq_getElem i.isLt, Fin.getElem_fin]
  cases breaking.order[i.val] with
  | candidate number =>
    exact question.space.meets_apply _ it.allowed (question.space.mem_functions (by simp))
  | cell => exact Relabelling.pull_eq_some.symm

end Witnessed

/-- The models of the theory `hunt`. -/
structure Leader (breaking : Breaking question) extends Witnessed breaking where
  leads : ∀ g, ∀ i < breaking.order.size,
    toWitnessed.Tied g i → (toWitnessed.preimage g).At i → toWitnessed.At i

/-- The truth of a term. -/
abbrev Leader.truth (leader : Leader breaking) : Term → Prop :=
  Term.Holds question.space leader.world

/-- Clauses that are true of every leader. -/
abbrev Breaking.Axiom (breaking : Breaking question) :=
  Instance (Leader.truth (breaking := breaking))

theorem Breaking.exists_leader (breaking : Breaking question) {H : Class}
    (allowed : candidates.Allow H) (inCase : InCase candidates question.case H) :
    Nonempty (Leader breaking) := by
  obtain ⟨some⟩ : Nonempty (Witnessed breaking) := by
    cases fixed : breaking.fixed with
    | none => exact ⟨H, fun _ _ => none, allowed, inCase, by simp [fixed]⟩
    | some witness =>
      obtain ⟨G, rows, allowed, inCase, holds⟩ := breaking.losesNothing _ fixed H allowed inCase
      exact ⟨G, rows, allowed, inCase, by simpa [fixed]⟩
  obtain ⟨best, greatest⟩ := exists_greatest some Witnessed.At breaking.order.size
  exact ⟨best, fun g => greatest (best.preimage g)⟩

end Certify.Hunts
