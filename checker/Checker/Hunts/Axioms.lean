import Checker.Hunts.Costs
import Checker.Hunts.Question
import Checker.Hunts.Unfolding
/-! # The axioms of a hunt that have nothing to do with symmetry

They hold in every world whose class lies in the case, so any type of models may use them. -/
namespace Certify.Hunts
open Searches (firstOccurrences mem_firstOccurrences)

variable {candidates : Candidates} {Model : Type}

/-- The truth of terms in models, each of which has a world. -/
abbrev Space.truth (space : Space candidates) (world : Model → World candidates) (model : Model) :
    Term → Prop :=
  Term.Holds space (world model)

/-- The atoms that say that a quantity lies in its range. -/
def boundsOf (range : Range) : List Atom :=
  (if 0 < range.lower then [.least range.quantity range.lower] else []) ++
    range.upper.toList.map (.most range.quantity)

theorem boundsOf_hold {space : Space candidates} {world : World candidates} {range : Range}
    (holds : range.Holds (candidates.subclass world.members)) :
    ∀ a ∈ boundsOf range, a.Holds space world := by
  have proper := world.allowed.proper space.valid
  refine List.forall_mem_append.2 ⟨?_, List.forall_mem_map.2 fun most mem => ?_⟩
  · split
    · exact List.forall_mem_singleton.2 (proper.le_value_iff.1 holds.1)
    · nofun
  · exact proper.value_lt_iff.1 (Nat.lt_succ_of_le (holds.2 most (by simpa using mem)))

namespace Space
variable (space : Space candidates) (world : Model → World candidates)

/-- The class is not empty, lies in the case, and has the fixed witness. -/
def supposition (case : List Range) (inCase : ∀ model, InCase candidates case (world model).members)
    (witness : List Atom) (hasWitness : ∀ model, ∀ a ∈ witness, a.Holds space (world model)) :
    Instance (space.truth world) where
  clauses := (.has space.everything :: (case.flatMap boundsOf ++ witness)).map ([pos <| .atom ·])
  sound model := List.forall_mem_map.2 fun a mem => ⟨_, .head _, iff_of_true (by
    obtain rfl | mem := List.mem_cons.1 mem
    · exact (world model).allowed.1.imp fun _ member =>
        ⟨member, space.contains_everything ((world model).candidate member)⟩
    obtain bound | fixed := List.mem_append.1 mem
    · obtain ⟨range, listed, bound⟩ := List.mem_flatMap.1 bound
      exact boundsOf_hold (inCase model range listed) a bound
    · exact hasWitness model a fixed) rfl⟩

/-- A literal implies its definition. One that has none gives no clause. -/
def unfold (literal : Literal Term) : Instance (space.truth world) :=
  match defined : space.define literal.meaning with
  | none => { clauses := [], sound := nofun }
  | some gate =>
    { clauses := gate.clauses literal
      sound := fun _ => Gate.clauses_sound (space.define_holds defined) }

/-- The one clause by which some atoms imply another. -/
@[inline] def implication (rows : List Labelling) (premise : Labelling → Atom) (conclusion : Atom)
    (implies : ∀ world, (∀ f ∈ rows, (premise f).Holds space world) →
      conclusion.Holds space world) : Instance (space.truth world) where
  clauses := [rows.map (neg <| .atom <| premise ·) ++ [pos (.atom conclusion)]]
  sound model := List.forall_mem_singleton.2 <| by
    by_cases all : ∀ f ∈ rows, (premise f).Holds space (world model)
    · exact ⟨pos conclusion, by simp, iff_of_true (implies _ all) rfl⟩
    · obtain ⟨f, mem, fails⟩ := by simpa using all
      exact ⟨_, List.mem_append_left _ (List.mem_map_of_mem mem), iff_of_false fails nofun⟩

/-- Arguments that are the numbers of candidates. -/
def readFunctions (numbers : List Json) :
    Check { rows : List Labelling // ∀ f ∈ rows, f ∈ space.functions } := do
  let numbers ← numbers.mapM (·.asIndex space.functions.size "function")
  space.expansion.allow (numbers.length * space.points / 4) "the size of the terms"
  return ⟨numbers.map (space.functions[·]), List.forall_mem_map.2 fun _ _ => Array.getElem_mem _⟩

/-- A class with all the traces of a pseudo-cube on `d` points has `ds ≥ d`. -/
def cube (subset : Json) (numbers : List Json) : Check (Instance (space.truth world)) := do
  let subset ← subset.asIndex (2 ^ space.points) "subset"
  let ⟨rows, listed⟩ ← space.readFunctions numbers
  let S := (List.range space.points).filter subset.val.testBit
  let refusal := "these are no pseudo-cube"
  -- A pseudo-cube has 2 ^ d rows. Testing that first keeps the traces short.
  ensure (S.length ≤ rows.length.log2) refusal
  let ⟨⟨nonempty, closed⟩⟩ ← require (rows ≠ [] ∧ haveNeighbours rows S) refusal
  return space.implication world rows (fun f => .has (space.agreeing f.at S)) (.least .ds S.length)
    fun _ present => ⟨S, List.nodup_range.filter _, rfl, space.shatters_of_traces
      (fun _ mem => List.mem_range.1 (List.mem_filter.1 mem).1) listed nonempty closed present⟩

/-- A class has `recursive_teaching ≥ size` if no fewer points teach any member of a subclass. -/
def subclass (size : Json) (numbers : List Json) : Check (Instance (space.truth world)) := do
  let size ← size.asIndex (space.points + 1) "size"
  let ⟨rows, listed⟩ ← space.readFunctions numbers
  let different := firstOccurrences rows
  let ⟨nonempty⟩ ← require (different ≠ []) "a subclass is not empty"
  let ⟨hard⟩ ← require (space.allHard different size)
    "fewer points teach a hypothesis of the subclass"
  return space.implication world rows .member (.least .recursiveTeaching size) fun _ present =>
    space.hardSubclass_of_allHard nonempty hard fun f mem =>
      have mem := mem_firstOccurrences.1 mem
      (Atom.holds_member (listed f mem)).1 (present f mem)

/-- The state is the number of cells in the regions that definitions have named. -/
def axioms (supposition : Instance (space.truth world)) : AxiomsWith Nat (space.truth world) :=
  fun cells meanings name arguments =>
    match name, arguments with
    | "unfold", [literal] => do
      let literal ← literal.asLiteral meanings
      let cells ← space.afford cells literal.meaning
      return (space.unfold world literal, cells)
    | "supposition", [] => return (supposition, cells)
    | "cube", subset :: numbers => (·, cells) <$> space.cube world subset numbers
    | "subclass", size :: numbers => (·, cells) <$> space.subclass world size numbers
    | _, _ => noSuchAxiom ["supposition", "unfold", "cube", "subclass"] name

end Space
end Certify.Hunts
