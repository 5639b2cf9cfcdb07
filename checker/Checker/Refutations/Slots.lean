import Checker.Bitsets.Dense
import Checker.Refutations.Refutation
/-! # Theories that suppose a witness on `size` points

The points fill `size` slots, in increasing order. encodings/tables.md explains each axiom. -/
namespace Certify.Slots

/-- The point in each slot. -/
structure Placement (points size : Nat) where
  point : Nat → Point
  inside : ∀ i < size, point i < points
  increasing : ∀ i j, i < j → j < size → point i < point j

variable {points size : Nat}

theorem Placement.point_inj (placement : Placement points size) {i j : Nat} (first : i < size)
    (second : j < size) : placement.point i = placement.point j ↔ i = j := by
  have := placement.increasing i j
  have := placement.increasing j i
  grind

/-- Any set can be put in order, so the order of the slots needs no argument by symmetry. -/
theorem exists_placement {S : List Point} (nodup : S.Nodup) (inside : ∀ x ∈ S, x < points) :
    ∃ placement : Placement points S.length, ∀ i < S.length, placement.point i ∈ S := by
  let sorted := (List.range points).filter (· ∈ S)
  have long : S.length ≤ sorted.length :=
    nodup.length_le_of_subset fun x mem => by simpa [sorted, mem] using inside x mem
  have listed i (isSlot : i < S.length) : sorted.getD i 0 ∈ S := by
    have := List.getElem_mem (Nat.lt_of_lt_of_le isSlot long)
    simpa [Nat.lt_of_lt_of_le isSlot long] using (List.mem_filter.1 this).2
  refine ⟨⟨(sorted.getD · 0), fun i isSlot => inside _ (listed i isSlot), ?_⟩, listed⟩
  intro i j less isSlot
  have first : i < sorted.length := by omega
  have second : j < sorted.length := by omega
  simpa [first, second] using
    List.pairwise_iff_getElem.1 (List.pairwise_lt_range.filter _) i j first second less

variable {Meaning Model : Type} {truth : Model → Meaning → Prop}

/-- How a theory says that a slot holds a point. -/
structure HasSlots (truth : Model → Meaning → Prop) (points size : Nat) where
  holds : (slot : Nat) → Point → Meaning
  means : ∀ model, ∃ placement : Placement points size,
    ∀ i x, truth model (holds i x) ↔ placement.point i = x

/-- Each slot holds a point. -/
def HasSlots.somePoint (slots : HasSlots truth points size) (i : Fin size) : Instance truth where
  clauses := [(List.range points).map fun x => pos (slots.holds i x)]
  sound model := by
    obtain ⟨placement, means⟩ := slots.means model
    exact List.forall_mem_singleton.2
      ⟨_, List.mem_map_of_mem (List.mem_range.2 (placement.inside i i.2)), by simp [means]⟩

/-- Slot `i` holds `x` alone, and later slots hold later points. -/
def HasSlots.increasing (slots : HasSlots truth points size) (i : Nat) (x : Point) :
    Instance truth where
  mentions := [slots.holds i x]
  clauses :=
    let later := (List.range' (x + 1) (points - (x + 1))).map fun z => pos (slots.holds (i + 1) z)
    (List.range x).map (fun z => [neg (slots.holds i x), neg (slots.holds i z)]) ++
      if i + 1 < size then [neg (slots.holds i x) :: later] else []
  sound model := by
    obtain ⟨placement, means⟩ := slots.means model
    refine List.forall_mem_append.2 ⟨List.forall_mem_map.2 fun z mem => ?_, fun clause mem => ?_⟩
    · simp [means] at mem ⊢
      grind
    · obtain ⟨notLast, mem⟩ := List.mem_ite_nil_right.1 mem
      obtain rfl := List.mem_singleton.1 mem
      by_cases here : placement.point i = x
      · have := placement.increasing i (i + 1) (Nat.lt_succ_self _) notLast
        have := placement.inside _ notLast
        exact ⟨_, .tail _ (List.mem_map_of_mem (a := placement.point (i + 1)) (by grind)),
          by simp [means]⟩
      · exact ⟨_, .head _, by simpa [means]⟩

/-- The axioms on slots, and then the others. -/
def HasSlots.axioms (slots : HasSlots truth points size) (others : Axioms truth) : Axioms truth
  | _, "some_point", [i] => return slots.somePoint (← i.asIndex size "slot")
  | _, "increasing", [i, x] =>
    return slots.increasing (← i.asIndex size "slot") (← x.asIndex points "point")
  | meanings, name, arguments =>
    if name == "some_point" || name == "increasing" then noSuchAxiom [name] name
    else others meanings name arguments

/-- The dimension and the size that a question names. -/
def readQuestion (step : Step) : Check (Quantity × Nat) := do
  step.keys.expectKeys ["dimension", "size"]
  let size ← (step.keys.get "size").asNatural "size" (least := 1)
  step.settings.digits.allow size "the number of patterns"
  return (← step.dimension, size)

def doesNotBound {α : Type} (q : Quantity) : Check α :=
  reject s!"this theory does not bound {q.spelling}"

end Certify.Slots
