import Checker.Hunts.Terms
/-! # Definitions, as conjunctions or disjunctions of terms -/
namespace Certify.Hunts

instance : Coe Atom Term := ⟨.atom⟩

inductive Gate where
  | all (parts : List (Literal Term))
  | any (parts : List (Literal Term))

variable {candidates : Candidates} {α : Type}

def Gate.Holds (space : Space candidates) (world : World candidates) : Gate → Prop
  | .all parts => ∀ part ∈ parts, part.Holds (Term.Holds space world)
  | .any parts => ∃ part ∈ parts, part.Holds (Term.Holds space world)

@[inline] def Term.allOf (items : List α) (f : α → Atom) : Term := .all (items.map (pos <| f ·))
@[inline] def Term.anyOf (items : List α) (f : α → Atom) : Term := .any (items.map (pos <| f ·))
@[inline] def Gate.allOf (items : List α) (f : α → Term) : Gate := .all (items.map (pos <| f ·))
@[inline] def Gate.anyOf (items : List α) (f : α → Term) : Gate := .any (items.map (pos <| f ·))

/-- The definition by one other atom, or by its negation. -/
def Gate.just (atom : Atom) (positive : Bool := true) : Gate := .all [⟨atom, positive⟩]

variable {space : Space candidates} {world : World candidates} {items : List α}

theorem exists_mem_map {β : Type} {f : α → β} {P : β → Prop} :
    (∃ b ∈ items.map f, P b) ↔ ∃ a ∈ items, P (f a) := by
  simp only [List.mem_map]
  exact ⟨fun ⟨_, ⟨a, mem, image⟩, holds⟩ => ⟨a, mem, image ▸ holds⟩,
    fun ⟨a, mem, holds⟩ => ⟨_, ⟨a, mem, rfl⟩, holds⟩⟩

@[simp] theorem Term.holds_atom {a : Atom} :
    (Term.atom a).Holds space world ↔ a.Holds space world := .rfl

@[simp] theorem Term.holds_allOf {f : α → Atom} :
    (allOf items f).Holds space world ↔ ∀ a ∈ items, (f a).Holds space world := by
  simp [allOf, Term.Holds]

@[simp] theorem Term.holds_anyOf {f : α → Atom} :
    (anyOf items f).Holds space world ↔ ∃ a ∈ items, (f a).Holds space world := by
  simp only [anyOf, Term.Holds, exists_mem_map]
  simp

@[simp] theorem Gate.holds_allOf {f : α → Term} :
    (allOf items f).Holds space world ↔ ∀ a ∈ items, (f a).Holds space world := by
  simp [allOf, Gate.Holds]

@[simp] theorem Gate.holds_anyOf {f : α → Term} :
    (anyOf items f).Holds space world ↔ ∃ a ∈ items, (f a).Holds space world := by
  simp only [anyOf, Gate.Holds, exists_mem_map]
  simp

@[simp] theorem Gate.holds_just {a : Atom} {positive : Bool} :
    (just a positive).Holds space world ↔ (a.Holds space world ↔ positive) := by
  simp [just, Gate.Holds]

/-- The class meets the region, and all the terms hold. -/
@[inline] def Gate.meetsAnd (region : Region) (items : List α) (f : α → Term) : Gate :=
  .all (pos (.atom (.has region)) :: items.map (pos <| f ·))

@[simp] theorem Gate.holds_meetsAnd {region : Region} {f : α → Term} :
    (meetsAnd region items f).Holds space world ↔
      region.Meets world.members ∧ ∀ a ∈ items, (f a).Holds space world := by
  simp [meetsAnd, Gate.Holds, Atom.Holds]

theorem World.candidate (world : World candidates) {h : Hypothesis} (member : world.members h) :
    candidates.toClass.members h :=
  world.allowed.2 h member

theorem Atom.holds_member {f : Labelling} (listed : f ∈ space.functions) :
    (member f).Holds space world ↔ world.members f.at :=
  space.meets_candidate world.allowed (space.mem_functions listed)

/-- A member of the class is one of the listed functions. -/
theorem World.listed (world : World candidates) (space : Space candidates) {h : Hypothesis}
    (member : world.members h) : ∃ f ∈ space.functions, h = f.at := by
  simpa using (space.enumerates.members h).1 (world.candidate member)

end Certify.Hunts
