import Checker.Core.Counts
import Checker.Searches.CubeSearch
/-! # Upper bounds on the DS dimension -/
namespace Certify.Searches.Cubes

variable {table : Table}

/-- No point is chosen. All rows are in one cell, which may have any extension. -/
def root (planes : Planes table) : Node where
  cells := #[⟨List.range table.size, 0⟩]
  lines := []
  candidates := planes.places
  inherited := (masksOf planes.groups.size planes.places).mapIdx fun i mask =>
    .replicate (planes.groups.getD i #[]).size mask

/-- The points of a pseudo-cube have different partitions, since neighbours differ at only one. -/
theorem cube_on_places (planes : Planes table) (total : table.toClass.Total) {S : List Point}
    (nodup : S.Nodup) (shatters : DSShatters table.members S) :
    ∃ (B : Nat → Prop) (points : List Place), (∃ h, B h) ∧ (∀ h, B h → h < table.size) ∧
      points.length = S.length ∧ points.Nodup ∧ points ⊆ planes.places ∧ IsCube B points := by
  obtain ⟨cube, nonempty, closed⟩ := shatters
  let B h := h < table.size ∧ table.row h ∈ cube
  have neighbour {h x} (inCube : B h) (mem : x ∈ S) :
      ∃ g, B g ∧ ∀ z ∈ S, (table.row g z ≠ table.row h z ↔ z = x) := by
    obtain ⟨f, alsoIn, differs⟩ := ((closed _ inCube.2).2 x mem).2
    obtain ⟨g, isRow, rfl⟩ := (closed f alsoIn).1
    exact ⟨g, ⟨isRow, alsoIn⟩, differs⟩
  obtain ⟨f, inCube⟩ := List.exists_mem_of_ne_nil cube nonempty
  obtain ⟨first, isRow, rfl⟩ := (closed f inCube).1
  have someRow : B first := ⟨isRow, inCube⟩
  have ⟨placeOf, placed⟩ : ∃ placeOf : Point → Place, ∀ x ∈ S, placeOf x ∈ planes.places ∧
      ∀ {g h}, B g → B h → ((placeOf x).parts.label g = (placeOf x).parts.label h ↔
        table.row g x = table.row h x) := by
    refine Classical.axiomOfChoice (r := fun x (place : Place) => x ∈ S → place ∈ planes.places ∧
      ∀ {g h}, B g → B h → (place.parts.label g = place.parts.label h ↔
        table.row g x = table.row h x)) fun x => ?_
    by_cases mem : x ∈ S
    · obtain ⟨g, other, differs⟩ := neighbour someRow mem
      obtain ⟨defined, _, among, isAt⟩ :=
        planes.covers.of_total total other.1 isRow ((differs x mem).2 rfl)
      obtain ⟨place, listed, rfl⟩ := List.mem_map.1 among
      exact ⟨place, fun _ => ⟨listed, fun g h => isAt.label_eq_iff g.1 h.1 (defined _ h.1)⟩⟩
    · exact ⟨⟨[], 0, 0, 1, rfl⟩, (absurd · mem)⟩
  have injective (z) (zMem : z ∈ S) (x) (xMem : x ∈ S) (same : placeOf z = placeOf x) : z = x := by
    obtain ⟨g, other, differs⟩ := neighbour someRow xMem
    rw [← differs z zMem, Ne, ← (placed z zMem).2 other someRow, same,
      (placed x xMem).2 other someRow]
    exact (differs x xMem).2 rfl
  refine ⟨B, S.map placeOf, ⟨first, someRow⟩, fun _ => (·.1), by simp, nodup_map nodup injective,
    List.forall_mem_map.2 (placed · · |>.1), fun h inCube => List.forall_mem_map.2 fun x mem => ?_⟩
  obtain ⟨g, other, differs⟩ := neighbour inCube mem
  refine ⟨g, other, List.forall_mem_map.2 fun z zMem => ?_⟩
  rw [Ne, (placed z zMem).2 other inCube]
  exact (differs z zMem).trans ⟨congrArg _, injective z zMem x mem⟩

theorem root_solvable (planes : Planes table) (total : table.toClass.Total) {size : Nat}
    (found : SomeSet (DSShatters table.members) size) :
    (search planes.groups).Solvable size (root planes) := by
  obtain ⟨S, nodup, rfl, shatters⟩ := found
  obtain ⟨B, points, ⟨h, inCube⟩, areRows, length, nodup, offered, cube⟩ :=
    cube_on_places planes total nodup shatters
  have shows (p) (mem : p ∈ points) (h) (inCube : B h) :=
    planes.shows p (offered mem) h (areRows h inCube)
      (planes.covers.label_lt total (List.mem_map_of_mem (offered mem)) (areRows h inCube))
  refine ⟨B, points, fun _ => 0, h, inCube, length, ⟨nodup, ?_, nofun⟩, offered, shows,
    fun h inCube => by simpa [root] using areRows h inCube, fun p mem h inCube => ?_⟩
  · exact fun _ h ⟨inCube, cell⟩ own mem =>
      (cube h inCube own mem).imp fun _ => .imp_left (⟨·, cell⟩)
  have isLabel := (shows p mem h inCube).isLabel
  have marked := testBit_masksOf (offered mem) (shows p mem h inCube).isGroup
  have inside := lt_size_of_testBit marked
  simp only [Array.getD_eq_getD_getElem?] at isLabel
  simpa [root, inside, isLabel] using marked

/-- A search finds no pseudo-cube on `size` points. One would have `2 ^ size` rows. -/
def noPseudoCube : TableRule := fun step table valid => do
  step.keys.expectKeys ["size"]
  let ⟨total⟩ ← table.requireTotal valid
  let ⟨size, _⟩ ← (step.keys.get "size").asNatural "size" 1
  if fewRows : table.size.log2 < size then
    return .below .ds size valid.proper fun reaches =>
      not_atLeast_of_log2_lt valid fewRows (reaches.count rfl)
  else
    let planes ← planes step.settings table valid
    let ⟨unsolvable⟩ ← (search planes.groups).refute step
      s!"there is a pseudo-cube on {size} points" (root planes) size
    return .below .ds size valid.proper (unsolvable ∘ root_solvable planes total)

end Certify.Searches.Cubes
