import Checker.Hunts.Symmetry.Symmetries
import Checker.Hunts.Symmetry.Witness
/-! # How a question breaks symmetry: its keys `fix`, `symmetries` and `order` -/
namespace Certify.Hunts

variable {candidates : Candidates}

/-- If the case has a class, then it has one with the witness. -/
def FixedWitness.LosesNothing (witness : FixedWitness) (question : Question candidates) : Prop :=
  ∀ H, candidates.Allow H → InCase candidates question.case H →
    ∃ G rows, candidates.Allow G ∧ InCase candidates question.case G ∧ witness.Holds G rows

def requireAllFunctions (space : Space candidates) :
    Check (PLift (∀ g : space.Relabelling, g.KeepsCandidates candidates)) :=
  match candidates, space with
  | .all .., _ => .ok ⟨Relabelling.keepsAll⟩
  | .within _, _ => reject "no witness may be fixed within a table"

/-- Putting a witness in place takes a relabelling of each point by itself, and nothing is known of
it. So every relabelling must be a symmetry of the question. -/
def FixedWitness.read (question : Question candidates) (json : Json) :
    Check { witness : FixedWitness // witness.LosesNothing question } := do
  let space := question.space
  let ⟨keepsCandidates⟩ ← requireAllFunctions space
  let name ← json.asText "the fixed dimension"
  let some dimension := [Fixable.vc, .natarajan, .graph, .ds].find? (·.quantity.spelling == name)
    | reject s!"the fixed dimension cannot be {name.quote} here"
  let noWitness := "the case has no such witness"
  match bounded : question.case.find? (·.quantity = dimension.quantity) with
  | none => reject noWitness
  | some range =>
    ensure (0 < range.lower && range.lower ≤ space.points) noWitness
    let ⟨preserved⟩ ← requirePreserved question.case (Relabelling.allPreserve space.labels ·)
      "fixing a witness"
    return ⟨⟨dimension, range.lower⟩, fun H allowed inCase => by
      have proper := allowed.proper space.valid
      have named : range.quantity = dimension.quantity := by simpa using List.find?_some bounded
      have reaches := proper.le_value_iff.1 (inCase range (List.mem_of_find?_eq_some bounded)).1
      obtain ⟨map, rows, holds⟩ :=
        exists_preimage ⟨dimension, range.lower⟩ proper.over (named ▸ reaches)
      let g : Symmetry question :=
        ⟨map, fun range mem => Relabelling.preserves_of_all (preserved range mem),
          keepsCandidates map⟩
      exact ⟨_, rows, g.allowed allowed, g.inCase allowed inCase, holds⟩⟩

/-- The fixed witness, if it is a shattered set. -/
def requireRows (fixed : Option FixedWitness) :
    Check { witness : FixedWitness // fixed = some witness ∧ witness.dimension ≠ .ds } := do
  if present : fixed.isSome then
    let witness := fixed.get present
    if shattered : witness.dimension ≠ .ds then return ⟨witness, by simp [witness], shattered⟩
  reject "only a shattered witness that is fixed has rows"

/-- What the leader axioms compare. -/
inductive Place (space : Space candidates) where
  /-- Whether the class has this candidate. -/
  | candidate (number : Fin space.functions.size)
  /-- Whether this row of the witness takes `y` at `x`. -/
  | cell (row : Nat) (x : Point) (y : Label)

def Place.atom {space : Space candidates} : Place space → Atom
  | .candidate number => .member space.functions[number]
  | .cell row x y => .takes row x y

def Place.readCell (space : Space candidates) (fixed : Option FixedWitness) (json : Json) :
    Check (Place space) := do
  let ⟨witness, _⟩ ← requireRows fixed
  let items ← json.asListOf 3 "a cell of the witness"
  return .cell (← items[0]!.asIndex (2 ^ witness.size) "a row")
    (← items[1]!.asIndex space.points "a point") (← items[2]!.asIndex space.labels "a label")

def Place.read (space : Space candidates) (fixed : Option FixedWitness) : Json → Check (Place space)
  | json@(.list _) => readCell space fixed json
  | json => .candidate <$> json.asIndex space.functions.size "the order"

/-- Each symmetry keeps the fixed witness. Otherwise no leader might have it. -/
structure Breaking (question : Question candidates) where
  fixed : Option FixedWitness := none
  losesNothing : ∀ witness ∈ fixed, witness.LosesNothing question := by simp
  symmetries : Array { g : Symmetry question // ∀ witness ∈ fixed, witness.KeptBy g.map } := #[]
  order : Array (Place question.space) := #[]
  /-- For each term of the order, its first place. Only a hint: no proof relies on it. -/
  firstPlaces : Std.HashMap Atom Nat := {}

def Breaking.read (question : Question candidates) (keys : Json) : Check (Breaking question) := do
  let items (key what : String) := (·.getD #[]) <$> (keys.get key).optional (·.asList what)
  let witness ← (keys.get "fix").optional (FixedWitness.read question)
  let fixed := witness.map (·.val)
  let symmetries ← (← items "symmetries" "symmetries").mapM fun json => do
    let (points, labels) ← json.asPair "a symmetry"
    let g ← Symmetry.read question points labels
    let ⟨keeps⟩ ← require (∀ witness ∈ fixed, witness.KeptBy g.map)
      "a symmetry moves the fixed witness"
    return ⟨g, keeps⟩
  let order ← (← items "order" "the order").mapM (Place.read question.space fixed)
  return {
    fixed, symmetries, order
    losesNothing := fun _ mem =>
      have ⟨read, _, same⟩ := Option.map_eq_some_iff.1 mem
      same ▸ read.property
    firstPlaces := order.size.fold (init := {}) fun i _ first => first.insertIfNew order[i].atom i }

end Certify.Hunts
