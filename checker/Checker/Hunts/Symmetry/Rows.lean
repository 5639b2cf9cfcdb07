import Checker.Hunts.Symmetry.Leader
/-! # The axioms on the rows of a fixed witness -/
namespace Certify.Hunts

variable {candidates : Candidates} {question : Question candidates}

/-- A fixed witness that is a shattered set, and so has rows. -/
abbrev Breaking.Shattered (breaking : Breaking question) :=
  { witness : FixedWitness // breaking.fixed = some witness ∧ witness.dimension ≠ .ds }

variable {breaking : Breaking question}

theorem Witnessed.hasRows (it : Witnessed breaking) (witness : breaking.Shattered) :
    witness.val.HasRows it.members it.rows :=
  (if_neg witness.property.2).mp (it.hasWitness _ witness.property.1)

@[simp] theorem Leader.truth_takes (leader : Leader breaking) {row x y : Nat} :
    leader.truth (.atom (.takes row x y)) ↔ leader.rows row x = some y := .rfl

/-- A row takes a label that its pattern allows. -/
def someLabel (witness : breaking.Shattered) (row : Nat) (x : Fin question.space.points) :
    breaking.Axiom :=
  let allows (y : Label) := witness.val.size ≤ x || witness.val.dimension.side (row.testBit x) y
  let labels := (List.range question.space.labels).filter allows
  { clauses := [labels.map (pos <| .atom <| .takes row x ·)]
    sound := fun leader => List.forall_mem_singleton.2 <| by
      have ⟨member, sides⟩ := leader.hasRows witness row
      have candidate := leader.allowed.2 _ member
      obtain ⟨y, cell⟩ := question.space.defined candidate x.isLt
      refine ⟨_, List.mem_map_of_mem (a := y) (List.mem_filter.2 ⟨?_, ?_⟩), by simpa⟩
      · exact List.mem_range.2 (question.space.inside candidate cell).2
      · simpa [allows, cell, Decidable.or_iff_not_imp_left] using sides x }

/-- A row takes no two labels at a point. -/
def oneLabel (row : Nat) (x : Point) (a b : Label) : Check breaking.Axiom := do
  let ⟨differ⟩ ← require (a ≠ b) "the two labels must differ"
  return {
    clauses := [[neg (.atom (.takes row x a)), neg (.atom (.takes row x b))]]
    sound := fun leader => by
      by_cases first : leader.rows row x = some a <;> simp [first, differ] }

/-- The class has a function with the labels that a row takes: that row. -/
def rowIsMember (witness : breaking.Shattered) (row : Nat) (cells : List (Point × Label)) :
    breaking.Axiom :=
  let space := question.space
  let region := cells.foldl (init := space.everything) fun region cell =>
    space.within region cell.1 (only cell.2)
  let missed := cells.map fun cell => neg (Term.atom (.takes row cell.1 cell.2))
  { clauses := [missed ++ [pos (.atom (.has region))]]
    sound := fun leader => List.forall_mem_singleton.2 <| by
      have member := (leader.hasRows witness row).1
      have candidate := leader.allowed.2 _ member
      by_cases takesAll : ∀ cell ∈ cells, leader.rows row cell.1 = some cell.2
      · refine ⟨_, List.mem_append_right _ (.head _), iff_of_true ⟨_, member, ?_⟩ rfl⟩
        refine List.foldlRecOn (motive := (Region.Contains · _)) cells _
          (space.contains_everything candidate) fun region contains cell mem => ?_
        refine (space.contains_within candidate).2 fun x y takes => ?_
        split
        · simpa [‹x = cell.1›, takesAll cell mem] using takes
        · exact contains x y takes
      · obtain ⟨cell, mem, other⟩ :=
          Classical.not_forall.1 takesAll |>.imp fun _ => Classical.not_imp.1
        exact ⟨_, List.mem_append_left _ (List.mem_map_of_mem mem), by simpa using other⟩ }

end Certify.Hunts
