import Checker.Hunts.Gates
import Checker.Searches.Relabelling
/-! # The quantities that need no terms of their own: `range`, `symmetric` and `und` -/
namespace Certify.Hunts.Space

variable {candidates : Candidates} (space : Space candidates) {world : World candidates}
  {size : Nat}

/-- The class holds one of the candidates that take so many labels. -/
def someWide (size : Nat) : Gate :=
  .anyOf (space.functions.toList.filter fun f => size ≤ (distinct f.toList).length) (Atom.member ·)

theorem someWide_holds :
    (space.someWide size).Holds space world ↔ TakesLabels world.members size := by
  have wide (f : Labelling) :
      AtLeast (fun y => ∃ x, f.at x = some y) size ↔ size ≤ (distinct f.toList).length := by
    have taken (y) : (∃ x, f.at x = some y) ↔ y ∈ distinct f.toList := by
      simpa [Labelling.at] using Array.mem_iff_getElem?.symm
    simp only [taken]
    exact ⟨(·.le_length fun _ => id),
      (AtLeast.mono ⟨_, nodup_distinct _, rfl, fun _ => id⟩ · fun _ => id)⟩
  simp only [someWide, Gate.holds_anyOf, List.mem_filter, decide_eq_true_eq, ← wide]
  constructor
  · exact fun ⟨f, ⟨listed, many⟩, member⟩ => ⟨_, (Atom.holds_member ⟨listed⟩).1 member, many⟩
  · rintro ⟨h, member, many⟩
    obtain ⟨f, listed, rfl⟩ := world.listed space member
    exact ⟨f, ⟨listed.val, many⟩, (Atom.holds_member listed).2 member⟩

/-- With each function, the class holds its image under each generator of the permutations. -/
def isClosed : Gate :=
  let generators := Searches.generators space.labels
  let implications := space.functions.toList.flatMap fun f =>
    let absent := neg (.member f)
    generators.map fun φ => Term.any [absent, pos (.member (f.map φ))]
  .allOf implications id

theorem isClosed_holds :
    space.isClosed.Holds space world ↔ Symmetric space.labels world.members := by
  have implication {f} (listed : f ∈ space.functions) (φ) :
      (Term.any [neg (.member f), pos (.member (f.map φ))]).Holds space world ↔
        (world.members f.at → world.members (relabel φ f.at)) := by
    have same : Labelling.at (f.map φ) = relabel φ f.at := funext fun _ => Array.getElem?_map ..
    have image : (Atom.member (f.map φ)).Holds space world ↔ world.members (relabel φ f.at) := by
      refine same ▸ space.meets_of world.allowed.2 fun x _ cell => ?_
      obtain ⟨y, cell, _⟩ := Option.map_eq_some_iff.1 (same ▸ cell)
      exact (space.inside (space.mem_functions listed) cell).1
    simp [Term.Holds, image, Atom.holds_member listed]
    grind
  refine .trans ?_ (Searches.symmetric_iff_generators (world.allowed.proper space.valid).over).symm
  simp only [isClosed, Gate.holds_allOf, List.forall_mem_flatMap, List.forall_mem_map]
  refine ⟨fun all φ generator h member => ?_,
    fun all f listed φ generator => (implication ⟨listed⟩ φ).2 (all φ generator _)⟩
  obtain ⟨f, listed, rfl⟩ := world.listed space member
  exact (implication listed φ).1 (all f listed.val φ generator) member

/-- Each point of some set has a hypothesis with label 0 there, and 1 on the rest of the set. -/
def someUniqueNegatives (size : Nat) : Gate :=
  .anyOf (subsets space.points size) fun S => .allOf S fun x =>
    .has (space.agreeing (fun z => some (if z = x then 0 else 1)) S)

theorem someUniqueNegatives_holds : (space.someUniqueNegatives size).Holds space world ↔
    SomeSet (UniqueNegatives world.members) size := by
  rw [someSet_iff (n := space.points) (P := UniqueNegatives world.members)
    (fun _ unique x mem => (unique x mem).elim fun _ ⟨member, cells⟩ =>
      (space.inside (world.candidate member) (cells x mem)).1)
    fun _ _ unique fewer x mem =>
      (unique x (fewer mem)).imp fun _ => .imp_right fun cells z mem => cells z (fewer mem)]
  simp only [someUniqueNegatives, Gate.holds_anyOf, Term.holds_allOf]
  exact exists_congr fun S => and_congr_right fun listed => forall₂_congr fun x _ =>
    exists_congr fun h => and_congr_right fun member =>
      space.contains_agreeing (world.candidate member) fun z mem =>
        ⟨(of_mem_subsets listed).2.2 z mem, nofun⟩

end Certify.Hunts.Space
