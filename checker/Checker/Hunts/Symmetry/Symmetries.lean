import Checker.Hunts.Question
import Checker.Hunts.Symmetry.Invariance
/-! # The symmetries of a question: relabellings that preserve its case and its candidates -/
namespace Certify.Hunts

variable {candidates : Candidates} {H : Class} {n k : Nat}

/-- The image of a function. -/
def Relabelling.apply (g : Relabelling n k) (f : Labelling) : Labelling :=
  (Array.range n).map fun x =>
    let source := g.points.preimage x
    (g.labels source).image (f.getD source 0)

abbrev Space.Relabelling (space : Space candidates) := Hunts.Relabelling space.points space.labels

namespace Space
variable (space : Space candidates) (g : space.Relabelling) {f : Labelling}

theorem at_apply (candidate : candidates.toClass.members f.at) : (g.apply f).at = g.push f.at := by
  funext x
  cases cell : f[g.points.preimage x]? with
  | none =>
    have outside : ¬ x < space.points := fun inside => by
      simpa [Labelling.at, cell] using space.defined candidate (g.points.preimage_lt.2 inside)
    simp [Relabelling.apply, Relabelling.push, Labelling.at, cell, outside]
  | some y =>
    have inside := g.points.preimage_lt.1 (space.inside candidate cell).1
    simp [Relabelling.apply, Relabelling.push, Labelling.at, cell, inside]

/-- The class has the image of a candidate just if its preimage has the candidate. -/
theorem meets_apply (allowed : candidates.Allow H) (candidate : candidates.toClass.members f.at) :
    (Region.of (g.apply f)).Meets H ↔ g.preimage H f.at := by
  rw [space.meets_of allowed.2, space.at_apply g candidate, Relabelling.preimage]
  intro x y cell
  simpa [Relabelling.apply] using (Array.getElem?_eq_some_iff.1 cell).1

end Space

/-- The preimage of each candidate is a candidate. -/
def Relabelling.KeepsCandidates (g : Relabelling n k) (candidates : Candidates) : Prop :=
  ∀ h, candidates.toClass.members h → candidates.toClass.members (g.pull h)

theorem Relabelling.keepsAll (g : Relabelling n k) : g.KeepsCandidates (.all n k) := by
  intro h cells x
  have cell := cells (g.points.image x)
  simp only [Permutation.image_lt] at cell
  split <;> rename_i inside
  · obtain ⟨y, label, cell⟩ := (if_pos inside).mp cell
    exact ⟨(g.labels x).preimage y, by simpa, by simpa [pull_eq_some]⟩
  · exact pull_eq_none.2 ((if_neg inside).mp cell)

/-- A relabelling is one to one. So it maps the rows of a table to rows just if its inverse does. -/
def Space.requireKeepsCandidates (space : Space candidates) (g : space.Relabelling) :
    Check (PLift (g.KeepsCandidates candidates)) :=
  match candidates, space, g with
  | .all .., _, g => .ok ⟨g.keepsAll⟩
  | .within _, space, g => do
    let rows := Std.HashSet.ofList space.functions.toList
    let ⟨closed⟩ ← require (space.functions.all fun f => rows.contains (g.inverse.apply f))
      "a symmetry does not preserve the table"
    return ⟨fun h candidate => by
      obtain ⟨f, listed, rfl⟩ := (space.enumerates.members h).1 candidate
      have image := Array.all_eq_true'.1 closed f (Array.mem_toList_iff.1 listed)
      rw [← Relabelling.inverse_push, ← space.at_apply _ candidate]
      exact space.mem_functions (by simpa [rows] using image)⟩

/-- Rejects with the name of the first quantity of the case that `what` does not preserve. -/
@[inline] def requirePreserved (case : List Range) (Preserved : Quantity → Prop)
    [DecidablePred Preserved] (what : String) :
    Check (PLift (∀ range ∈ case, Preserved range.quantity)) :=
  match changed : case.find? (¬ Preserved ·.quantity) with
  | some range => reject s!"{what} does not preserve {range.quantity.spelling}"
  | none => .ok ⟨by simpa using changed⟩

/-- The preimage of a class in the case is another such class. -/
structure Symmetry (question : Question candidates) where
  map : question.space.Relabelling
  preserves : ∀ range ∈ question.case, map.Preserves range.quantity
  keepsCandidates : map.KeepsCandidates candidates

namespace Symmetry
variable {question : Question candidates}

theorem allowed (g : Symmetry question) (allowed : candidates.Allow H) :
    candidates.Allow (g.map.preimage H) :=
  ⟨allowed.1.elim fun h member => ⟨g.map.pull h, Relabelling.preimage_pull.2 member⟩,
    fun h member => by simpa using g.keepsCandidates _ (allowed.2 _ member)⟩

theorem inCase (g : Symmetry question) (allowed : candidates.Allow H)
    (inCase : InCase candidates question.case H) :
    InCase candidates question.case (g.map.preimage H) := fun range mem => by
  have same : (candidates.subclass (g.map.preimage H)).value range.quantity =
      (candidates.subclass H).value range.quantity :=
    (g.preserves range mem).value (allowed.proper question.space.valid)
  simpa only [Range.Holds, same] using inCase range mem

/-- The symmetry with these images of the points, and of the labels at each point. -/
def read (question : Question candidates) (points labels : Json) : Check (Symmetry question) := do
  let space := question.space
  let maps ← (← labels.asListOf space.points "labels").mapM
    (Permutation.read space.labels "a point's labels")
  let map : space.Relabelling :=
    ⟨← Permutation.read space.points "the points" points, (maps.getD · .identity)⟩
  let ⟨preserves⟩ ← requirePreserved question.case map.Preserves "a symmetry"
  let ⟨keepsCandidates⟩ ← space.requireKeepsCandidates map
  return ⟨map, preserves, keepsCandidates⟩

end Symmetry
end Certify.Hunts
