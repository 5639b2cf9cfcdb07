import Checker.Refutations.Lines
import Checker.Refutations.Variables
/-! # Refutations: axioms, lemmas and deletions, up to the empty clause

Each live clause holds in every model of the theory. The empty clause holds in none, so there is
none. RAT steps would be unsound, since axioms may arrive later. -/
namespace Certify.Rup

variable {Meaning Model State : Type} [BEq Meaning] [LawfulBEq Meaning] [Hashable Meaning]
  {truth : Model → Meaning → Prop}

/-- The clauses so far. They are numbered from 1 as they arrive. -/
structure Database (truth : Model → Meaning → Prop) where
  known : Variables Meaning
  clauses : Array Clause
  marks : Marks
  hasEmptyLemma : Bool
  sound : ∀ model assignment, known.Mean (truth model) assignment →
    ∀ number, assignment.Satisfies (clauses.getD number deleted)
  /-- The stamp of a lemma is its number. -/
  below : marks.Below clauses.size
  refuted : hasEmptyLemma → Model → False

theorem satisfies_push {assignment : Assignment} {clauses : Array Clause} {clause : Clause}
    (all : ∀ number, assignment.Satisfies (clauses.getD number deleted))
    (last : assignment.Satisfies clause) (number : Nat) :
    assignment.Satisfies ((clauses.push clause).getD number deleted) := by
  rw [Array.getD_eq_getD_getElem?, Array.getElem?_push]
  split
  · exact last
  · simpa using all number

namespace Database

def empty : Database truth where
  known := .empty
  clauses := #[deleted]
  marks := #[]
  hasEmptyLemma := false
  sound _ _ _ := satisfies_push (clauses := #[]) (fun _ => satisfies_deleted) satisfies_deleted
  below := by simp [Marks.Below]
  refuted := nofun

@[inline] def mention (database : Database truth) (meaning : Meaning) : Database truth :=
  { database with
    known := (database.known.number meaning).1
    sound := fun model assignment mean => database.sound model assignment mean.number.1 }

@[inline] def addAxiom (database : Database truth) (literals : List (Literal Meaning))
    (holds : ∀ model, ∃ literal ∈ literals, literal.Holds (truth model)) : Database truth :=
  let encoded := database.known.encode (.emptyWithCapacity literals.length) literals
  { database with
    known := encoded.1
    clauses := database.clauses.push encoded.2
    sound := fun model assignment mean => satisfies_push
      (database.sound model assignment mean.encode.1) (mean.encode.2 (.inr (holds model)))
    below := fun literal => Array.size_push _ ▸ Nat.lt_succ_of_lt (database.below literal) }

@[specialize] def addInstance (database : Database truth) (cited : Instance truth) :
    Database truth :=
  cited.clauses.attach.foldl (init := cited.mentions.foldl mention database)
    fun database ⟨clause, mem⟩ => database.addAxiom clause (cited.sound · clause mem)

/-- Gives each literal in use a mark. Doubling makes that rare. -/
def makeRoom (database : Database truth) : Database truth :=
  let needed := 2 * (database.known.meanings.size + 1)
  if needed ≤ database.marks.size then database
  else { database with
    marks := .replicate (2 * needed) 0
    below := fun literal => by
      have := database.below literal
      simp only [Array.getD_eq_getD_getElem?] at this ⊢
      grind }

def derive (database : Database truth) (next : Lemma) : Check (Database truth) :=
  let ⟨known, clauses, marks, hasEmptyLemma, sound, below, refuted⟩ := database
  match ok : propagate clauses clauses.size next.clause next.hints marks with
  | .error failure => .error failure
  | .ok marks =>
    have follows model assignment (mean : known.Mean (truth model) assignment) :=
      propagate_sound ok below (sound model assignment mean)
    .ok {
      known, marks
      clauses := clauses.push next.clause
      hasEmptyLemma := hasEmptyLemma || next.clause.isEmpty
      sound := fun model assignment mean =>
        satisfies_push (sound model assignment mean) (follows model assignment mean)
      below := Array.size_push _ ▸ propagate_below ok below
      refuted := fun some model => by
        obtain earlier | isEmpty := Bool.or_eq_true_iff.1 some
        · exact refuted earlier model
        · obtain ⟨assignment, mean⟩ := known.exists_assignment (truth := truth model)
          obtain ⟨_, mem, _⟩ := follows model assignment mean
          simp [Array.isEmpty_iff.1 isEmpty] at mem }

def delete (database : Database truth) (number : Nat) : Check (Database truth) := do
  ensure (database.clauses.getD number deleted != deleted) "a deleted clause must be live"
  return { database with
    clauses := database.clauses.setIfInBounds number deleted
    sound := fun model assignment mean other => by
      have := database.sound model assignment mean other
      have := satisfies_deleted (assignment := assignment)
      simp only [Array.getD_eq_getD_getElem?] at *
      grind
    below := by simpa using database.below }

end Database

structure Progress (State : Type) (truth : Model → Meaning → Prop) where
  database : Database truth
  state : State
  sizeOfAxioms : Nat

@[specialize] def cite (settings : Settings) (axioms : AxiomsWith State truth)
    (progress : Progress State truth) (citation : Json) : Check (Progress State truth) := do
  let ⟨database, state, sizeOfAxioms⟩ := progress
  let items := (← citation.asList "an axiom").toList
  let name ← (items.headD .null).asText "the axiom"
  let (cited, state) ← axioms state database.known.meanings name items.tail
  let literals := cited.clauses.foldl (· + ·.length) 0
  let sizeOfAxioms := sizeOfAxioms + cited.clauses.length + literals / 16
  settings.expansion.allow sizeOfAxioms "the size of the axioms"
  return ⟨database.addInstance cited, state, sizeOfAxioms⟩

@[specialize] def readLine (settings : Settings) (axioms : AxiomsWith State truth)
    (progress : Progress State truth) (line : ByteArray) :
    Check (Progress State truth ⊕ PLift (Model → False)) := do
  let ⟨database, state, size⟩ := progress
  match ← readAction settings database.known.meanings.size (database.clauses.size - 1) line with
  | .cite citations => .inl <$> citations.foldlM (cite settings axioms) ⟨database, state, size⟩
  | .derive lemmas => return .inl ⟨← lemmas.foldlM Database.derive database.makeRoom, state, size⟩
  | .delete numbers => return .inl ⟨← numbers.foldlM Database.delete database, state, size⟩
  | .done =>
    let ⟨found⟩ ← require database.hasEmptyLemma "the empty clause was not derived"
    return .inr ⟨database.refuted found⟩

/-- The lines up to `{"done": true}` derive the empty clause, so the theory has no model.
`Reading.run` checks lines that are held in memory. -/
@[specialize] def refuteWith (settings : Settings) (axioms : AxiomsWith State truth)
    (state : State) : Reading (PLift (Model → False)) :=
  .loop (⟨.empty, state, 0⟩ : Progress State truth) fun progress =>
    .next fun line => readLine settings axioms progress line.bytes

/-- `refuteWith`, for axioms that keep no state. -/
@[inline] def refute (settings : Settings) (axioms : Axioms truth) :
    Reading (PLift (Model → False)) :=
  refuteWith settings (state := ()) fun _ meanings name arguments =>
    (·, ()) <$> axioms meanings name arguments

end Certify.Rup
