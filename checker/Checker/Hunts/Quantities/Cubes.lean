import PseudoCubes
import Checker.Hunts.Gates
import Checker.Searches.Partitions
/-! # The terms of the DS dimension, and the check of the axiom `cube` -/
namespace Certify.Hunts
open Searches (firstOccurrences mem_firstOccurrences)

/-- Each hypothesis of `B` has a neighbour in `B` at each point of `S`. -/
def HasNeighbours (B : List Hypothesis) (S : List Point) : Prop :=
  ∀ h ∈ B, ∀ x ∈ S, ∃ g ∈ B, ∀ z ∈ S, (g z ≠ h z ↔ z = x)

/-- Decides `HasNeighbours`. Neighbours at a point have the same trace on the other points, so
they are looked for only among those. -/
def haveNeighbours (rows : List Labelling) (S : List Point) : Bool :=
  S.all fun x =>
    let line (f : Labelling) := (S.erase x).map f.at
    let lines := rows.attach.groupByKey fun f => line f.val
    rows.all fun f => (lines.getD (line f) []).any fun g =>
      ∀ z ∈ S, (g.val.at z ≠ f.at z ↔ z = x)

theorem haveNeighbours_sound {rows : List Labelling} {S : List Point} (ok : haveNeighbours rows S) :
    HasNeighbours (rows.map (·.at)) S :=
  List.forall_mem_map.2 fun f listed x mem =>
    have ⟨g, _, differs⟩ :=
      List.any_eq_true.1 (List.all_eq_true.1 (List.all_eq_true.1 ok x mem) f listed)
    ⟨_, List.mem_map_of_mem g.property, of_decide_eq_true differs⟩

namespace Space
variable {candidates : Candidates} (space : Space candidates) {world : World candidates}
  {S : List Point} {region : Region} {g h : Hypothesis} {H : Class}

def defineInCube (S : List Point) (region : Region) : Gate :=
  .meetsAnd region S fun x =>
    .anyOf ((List.range space.labels).filter (!(region.at x).testBit ·)) fun y =>
      .inCube S (space.within region x (only y))

theorem defineInCube_holds :
    (space.defineInCube S region).Holds space world ↔ space.InCube world.members S region := by
  simp only [defineInCube, Gate.holds_meetsAnd, Term.holds_anyOf, List.mem_filter, List.mem_range,
    Bool.not_eq_true', ← Bool.not_eq_true, and_assoc, Atom.Holds]
  have step {trace} (inCube : space.InCube world.members S trace) :
      trace.Meets world.members ∧ ∀ x ∈ S, ∃ y < space.labels, ¬ (trace.at x).testBit y ∧
        space.InCube world.members S (space.within trace x (only y)) :=
    have ⟨cube, own, closed⟩ := inCube
    (closed _ own).imp_right fun all x mem =>
      (all x mem).imp fun _ => .imp_right <| .imp_right (⟨cube, ·, closed⟩)
  refine ⟨fun holds => ⟨fun trace => trace = region ∨ space.InCube world.members S trace, .inl rfl,
    fun trace own => ?_⟩, step⟩
  have ⟨meets, neighbours⟩ := own.elim (fun same => same ▸ holds) step
  exact ⟨meets, fun x mem => (neighbours x mem).imp fun _ => .imp_right <| .imp_right .inr⟩

theorem agreeing_congr (agree : ∀ x ∈ S, g x = h x) : space.agreeing g S = space.agreeing h S :=
  Region.build_congr fun x _ => by grind

theorem at_agreeing {x y : Nat} (inside : x < space.points) (mem : x ∈ S) (cell : h x = some y) :
    (space.agreeing h S).at x = only y := by
  simp [agreeing, Region.at_build inside, mem, cell]

/-- The trace of `h`, with another label at `x`. -/
theorem within_agreeing {x y : Nat} (mem : x ∈ S) : space.within (space.agreeing h S) x (only y) =
    space.agreeing (fun z => if z = x then some y else h z) S :=
  Region.build_congr fun z inside => by rw [agreeing, Region.at_build inside]; grind

/-- If the class has the traces of some candidates that form a pseudo-cube, each is `in_cube`. -/
theorem inCube_of_traces {B : List Hypothesis} (inside : ∀ x ∈ S, x < space.points)
    (present : ∀ h ∈ B, candidates.toClass.members h ∧ (space.agreeing h S).Meets H)
    (closed : HasNeighbours B S) (own : h ∈ B) : space.InCube H S (space.agreeing h S) := by
  refine ⟨fun trace => ∃ h ∈ B, trace = space.agreeing h S, ⟨h, own, rfl⟩, ?_⟩
  rintro _ ⟨h, own, rfl⟩
  refine ⟨(present h own).2, fun x mem => ?_⟩
  obtain ⟨g, neighbour, differs⟩ := closed h own x mem
  obtain ⟨a, old⟩ := space.defined (present h own).1 (inside x mem)
  obtain ⟨b, new⟩ := space.defined (present g neighbour).1 (inside x mem)
  refine ⟨b, (space.inside (present g neighbour).1 new).2, ?_, g, neighbour, ?_⟩
  · simpa [space.at_agreeing (inside x mem) mem old, old, new, eq_comm] using differs x mem
  · rw [space.within_agreeing mem]
    exact space.agreeing_congr fun z mem => by have := differs z mem; grind

theorem inCube_of_members {B : List Hypothesis} (allowed : candidates.Allow H)
    (inside : ∀ x ∈ S, x < space.points) (members : ∀ h ∈ B, H h) (closed : HasNeighbours B S)
    (own : h ∈ B) : space.InCube H S (space.agreeing h S) := by
  refine space.inCube_of_traces inside (fun g own => ?_) closed own
  have candidate := allowed.2 g (members g own)
  refine ⟨candidate, g, members g own, (space.contains_agreeing candidate ?_).2 fun _ _ => rfl⟩
  exact fun x mem => ⟨inside x mem, space.valid.total g candidate x (inside x mem)⟩

/-- The members whose traces are in the cube form a pseudo-cube. -/
theorem shatters_of_inCube (inside : ∀ x ∈ S, x < space.points)
    (candidate : candidates.toClass.members h)
    (inCube : space.InCube world.members S (space.agreeing h S)) : DSShatters world.members S := by
  classical
  obtain ⟨cube, own, closed⟩ := inCube
  let B := (space.functions.toList.map (·.at)).filter fun g =>
    world.members g ∧ cube (space.agreeing g S)
  have found {f} (defined : ∀ x ∈ S, f x ≠ none) (own : cube (space.agreeing f S)) :
      ∃ g ∈ B, ∀ x ∈ S, g x = f x := by
    obtain ⟨g, member, stays⟩ := (closed _ own).1
    have agree := (space.contains_agreeing (world.candidate member)
      fun x mem => ⟨inside x mem, defined x mem⟩).1 stays
    obtain ⟨row, listed, rfl⟩ := world.listed space member
    exact ⟨_, List.mem_filter.2 ⟨List.mem_map_of_mem listed.val,
      decide_eq_true ⟨member, space.agreeing_congr agree ▸ own⟩⟩, agree⟩
  have defined {g} (candidate : candidates.toClass.members g) (x) (mem : x ∈ S) : g x ≠ none :=
    space.valid.total g candidate x (inside x mem)
  refine ⟨B, (found (defined candidate) own).elim fun _ inB => List.ne_nil_of_mem inB.1,
    fun f inB => ?_⟩
  have ⟨member, own⟩ := of_decide_eq_true (List.mem_filter.1 inB).2
  have total := defined (world.candidate member)
  refine ⟨member, fun x mem => ⟨total x mem, ?_⟩⟩
  obtain ⟨a, old⟩ := space.defined (world.candidate member) (inside x mem)
  obtain ⟨b, _, other, neighbour⟩ := (closed _ own).2 x mem
  rw [space.within_agreeing mem] at neighbour
  simp only [space.at_agreeing (inside x mem) mem old, testBit_only, decide_eq_true_eq] at other
  exact (found (by grind) neighbour).imp fun g => .imp_right fun agree z mem => by grind

/-- Some trace on some `size` points is in a pseudo-cube. -/
def someCube (size : Nat) : Gate :=
  let traces := (subsets space.points size).flatMap fun S =>
    (firstOccurrences (space.functions.toList.map (space.agreeing ·.at S))).map (Atom.inCube S)
  .anyOf traces .atom

theorem someCube_holds {size : Nat} :
    (space.someCube size).Holds space world ↔ SomeSet (DSShatters world.members) size := by
  rw [someSet_iff (n := space.points)
    (fun _ cube => DSShatters.inside cube (world.allowed.proper space.valid).over)
    fun _ _ => DSShatters.subset]
  simp only [someCube, Gate.holds_anyOf, List.mem_flatMap, List.mem_map, mem_firstOccurrences]
  constructor
  · rintro ⟨_, ⟨S, points, _, ⟨f, listed, rfl⟩, rfl⟩, holds⟩
    exact ⟨S, points,
      space.shatters_of_inCube (of_mem_subsets points).2.2 (space.mem_functions ⟨listed⟩) holds⟩
  · rintro ⟨S, points, B, nonempty, closed⟩
    obtain ⟨h, own⟩ := List.exists_mem_of_ne_nil B nonempty
    obtain ⟨f, listed, rfl⟩ := world.listed space (closed h own).1
    exact ⟨_, ⟨S, points, _, ⟨f, listed.val, rfl⟩, rfl⟩,
      space.inCube_of_members world.allowed (of_mem_subsets points).2.2
        (fun g own => (closed g own).1) (fun g own x mem => ((closed g own).2 x mem).2) own⟩

/-- A class with all the traces of a pseudo-cube shatters its points. -/
theorem shatters_of_traces {rows : List Labelling} (inside : ∀ x ∈ S, x < space.points)
    (listed : ∀ f ∈ rows, f ∈ space.functions) (nonempty : rows ≠ [])
    (closed : haveNeighbours rows S)
    (present : ∀ f ∈ rows, (space.agreeing f.at S).Meets world.members) :
    DSShatters world.members S :=
  have ⟨f, own⟩ := List.exists_mem_of_ne_nil rows nonempty
  space.shatters_of_inCube inside (space.mem_functions (listed f own)) <|
    space.inCube_of_traces inside
      (List.forall_mem_map.2 fun g own => ⟨space.mem_functions (listed g own), present g own⟩)
      (haveNeighbours_sound closed) (List.mem_map_of_mem own)

end Space
end Certify.Hunts
