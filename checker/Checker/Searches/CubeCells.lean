import Checker.Searches.Planes
/-! # What a pseudo-cube looks like halfway through the search

The rows lie in numbered *cells*, by their traces on the points chosen so far. A *line* lists the
cells whose traces are equal but at one given point. With one more point, cell `c` and label `y`
make the *extension* number `c * k + y`, where `k` is more than any label. -/
namespace Certify.Searches

variable {B : Nat → Prop} {points : List Place} {place : Place} {h : Nat}

/-- Each of the rows has a neighbour among them at each of the points. -/
def IsCube (B : Nat → Prop) (points : List Place) : Prop :=
  ∀ h, B h → ∀ own ∈ points, ∃ g, B g ∧ ∀ p ∈ points, (p.parts.label g ≠ p.parts.label h ↔ p = own)

/-- The rows with one label at a point are a cube on the other points. -/
theorem IsCube.fix (cube : IsCube B points) (nodup : points.Nodup) (mem : place ∈ points)
    (y : Nat) : IsCube (fun h => B h ∧ place.parts.label h = y) (points.erase place) := by
  rintro h ⟨inCube, rfl⟩ own later
  have ⟨other, later⟩ := nodup.mem_erase_iff.1 later
  obtain ⟨g, neighbour, differs⟩ := cube h inCube own later
  exact ⟨g, ⟨neighbour, Decidable.of_not_not (mt (differs place mem).1 other.symm)⟩,
    fun p mem => differs p (List.mem_of_mem_erase mem)⟩

theorem IsCube.count (cube : IsCube B points) (nodup : points.Nodup) (inCube : B h) :
    AtLeast B (2 ^ points.length) := by
  induction points generalizing B h with
  | nil => exact .one inCube
  | cons place rest ih =>
    have half {f} (inCube : B f) :
        AtLeast (fun g => B g ∧ place.parts.label g = place.parts.label f) (2 ^ rest.length) :=
      ih (by simpa using cube.fix nodup (.head _) _) (List.nodup_cons.1 nodup).2 ⟨inCube, rfl⟩
    obtain ⟨g, neighbour, differs⟩ := cube h inCube place (.head _)
    exact .double (half neighbour) (half inCube) fun _ first second =>
      (differs place (.head _)).2 rfl (first.symm.trans second)

/-- A row of the cube in a cell of the line has a neighbour in another cell of it. -/
def Linked (B : Nat → Prop) (points : List Place) (cellOf : Nat → Nat) (line : List Nat) : Prop :=
  ∀ h, B h → cellOf h ∈ line → ∃ g, B g ∧ cellOf g ∈ line ∧ cellOf g ≠ cellOf h ∧
    ∀ p ∈ points, p.parts.label g = p.parts.label h

/-- The rows `B` are a pseudo-cube on the chosen points together with `points`. -/
structure Arranged (B : Nat → Prop) (points : List Place) (cellOf : Nat → Nat)
    (lines : List (List Nat)) : Prop where
  nodup : points.Nodup
  cubes : ∀ c, IsCube (fun h => B h ∧ cellOf h = c) points
  linked : ∀ line ∈ lines, Linked B points cellOf line

/-- The lines of the extensions: one along the new point for each cell, and one for each old line
and label. -/
def extendLines (cells k : Nat) (lines : List (List Nat)) : List (List Nat) :=
  let labels := List.range k
  (List.range cells).map (fun c => labels.map (c * k + ·)) ++
    lines.flatMap fun line => labels.map fun y => line.map (· * k + y)

theorem extension_inj {k c d y z : Nat} (yLabel : y < k) (zLabel : z < k) :
    c * k + y = d * k + z ↔ c = d ∧ y = z := by
  refine ⟨fun same => ?_, fun ⟨cell, label⟩ => cell ▸ label ▸ rfl⟩
  have label : y = z := by
    simpa [Nat.mod_eq_of_lt yLabel, Nat.mod_eq_of_lt zLabel] using congrArg (· % k) same
  exact ⟨Nat.eq_of_mul_eq_mul_right (Nat.zero_lt_of_lt yLabel) (by omega), label⟩

variable {cellOf : Nat → Nat} {lines : List (List Nat)}

theorem Arranged.extend (arranged : Arranged B points cellOf lines) (mem : place ∈ points)
    {k : Nat} (isLabel : ∀ h, B h → place.parts.label h < k) (cells : Nat) :
    Arranged B (points.erase place) (fun h => cellOf h * k + place.parts.label h)
      (extendLines cells k lines) := by
  have rest {p} := arranged.nodup.mem_erase_iff (a := p) (b := place)
  refine ⟨arranged.nodup.erase _, ?_, fun line listed h inCube onLine => ?_⟩
  · rintro _ h ⟨inCube, rfl⟩ own later
    obtain ⟨g, ⟨⟨neighbour, cell⟩, label⟩, differs⟩ :=
      (arranged.cubes _).fix arranged.nodup mem _ h ⟨⟨inCube, rfl⟩, rfl⟩ own later
    exact ⟨g, ⟨neighbour, by simp [cell, label]⟩, differs⟩
  simp only [extendLines, List.mem_append, List.mem_map, List.mem_flatMap, List.mem_range] at listed
  obtain ⟨c, _, rfl⟩ | ⟨old, listed, y, below, rfl⟩ := listed
  · obtain ⟨y, below, same⟩ := List.mem_map.1 onLine
    obtain ⟨rfl, rfl⟩ := (extension_inj (List.mem_range.1 below) (isLabel h inCube)).1 same
    obtain ⟨g, ⟨neighbour, cell⟩, differs⟩ := arranged.cubes _ h ⟨inCube, rfl⟩ place mem
    refine ⟨g, neighbour, by simpa [cell] using isLabel g neighbour,
      by simpa [cell] using (differs place mem).2 rfl, fun p later => ?_⟩
    exact Decidable.of_not_not (mt (differs p (rest.1 later).2).1 (rest.1 later).1)
  · obtain ⟨c, onOld, same⟩ := List.mem_map.1 onLine
    obtain ⟨rfl, rfl⟩ := (extension_inj below (isLabel h inCube)).1 same
    obtain ⟨g, neighbour, alsoOn, other, agrees⟩ := arranged.linked old listed h inCube onOld
    refine ⟨g, neighbour, List.mem_map.2 ⟨_, alsoOn, by simp [agrees place mem]⟩, ?_,
      fun p later => agrees p (rest.1 later).2⟩
    exact fun same => other ((extension_inj (isLabel g neighbour) below).1 same).1

/-! ## Dropping the cells that hold no row of the cube -/

/-- For each number below `size`, its position in `kept` if it has one. -/
def positions (size : Nat) (kept : List Nat) : Array (Option Nat) :=
  kept.zipIdx.foldl (init := .replicate size none) fun found (c, i) => found.setIfInBounds c i

theorem positions_spec {size : Nat} {kept : List Nat} {c : Nat} :
    (∀ i, (positions size kept).getD c none = some i → kept[i]? = some c) ∧
      (c < size → c ∈ kept → ∃ i, (positions size kept).getD c none = some i) := by
  have folded (pairs : List (Nat × Nat)) :
      let found : Array (Option Nat) :=
        pairs.foldr (fun (c, i) found => found.setIfInBounds c i) (.replicate size none)
      found.size = size ∧ (∀ i, found[c]?.getD none = some i → (c, i) ∈ pairs) ∧
        ∀ i, c < size → (c, i) ∈ pairs → (found[c]?.getD none).isSome := by
    induction pairs <;> grind
  have ⟨_, sound, complete⟩ := folded kept.zipIdx.reverse
  simp only [List.foldr_reverse, List.mem_reverse, List.mem_zipIdx_iff_getElem?,
    ← Array.getD_eq_getD_getElem?] at sound complete
  exact ⟨sound, fun inside mem => (List.getElem?_of_mem mem).elim fun i found =>
    Option.isSome_iff_exists.1 (complete i inside found)⟩

def renumberLines (position : Array (Option Nat)) (lines : List (List Nat)) : List (List Nat) :=
  (lines.map (·.filterMap (position.getD · none))).filter (!·.isEmpty)

theorem Arranged.renumber (arranged : Arranged B points cellOf lines)
    {position : Array (Option Nat)} {newCellOf : Nat → Nat}
    (moved : ∀ h, B h → position.getD (cellOf h) none = some (newCellOf h))
    (injective : ∀ c d i, position.getD c none = some i → position.getD d none = some i → c = d) :
    Arranged B points newCellOf (renumberLines position lines) := by
  refine ⟨arranged.nodup, ?_, fun line listed h inCube onLine => ?_⟩
  · rintro _ h ⟨inCube, rfl⟩ own mem
    obtain ⟨g, ⟨neighbour, cell⟩, differs⟩ := arranged.cubes _ h ⟨inCube, rfl⟩ own mem
    exact ⟨g, ⟨neighbour, Option.some.inj (by rw [← moved g neighbour, cell, moved h inCube])⟩,
      differs⟩
  obtain ⟨old, isOld, rfl⟩ := List.mem_map.1 (List.mem_filter.1 listed).1
  obtain ⟨c, onOld, found⟩ := List.mem_filterMap.1 onLine
  cases injective _ _ _ found (moved h inCube)
  obtain ⟨g, neighbour, alsoOn, other, agrees⟩ := arranged.linked old isOld h inCube onOld
  exact ⟨g, neighbour, List.mem_filterMap.2 ⟨_, alsoOn, moved g neighbour⟩,
    fun same => other (injective _ _ _ (same ▸ moved g neighbour) found), agrees⟩

/-! ## Peeling

Each extension has a mask of the points at which it may be part of a cube. -/

/-- An extension needs another on its line. -/
def peelLine (masks : Array Nat) (line : @& List Nat) : Array Nat :=
  let paired := twice (masks.getD · 0) line
  line.foldl (fun masks i => masks.modify i (· &&& paired)) masks

/-- Peels all the lines, until that changes nothing. -/
def peel (lines : List (List Nat)) (masks : Array Nat) : (fuel : Nat) → Array Nat
  | 0 => masks
  | fuel + 1 =>
    let peeled := lines.foldl peelLine masks
    if peeled == masks then peeled else peel lines peeled fuel

/-- No extension of the cube can be the first to be dropped. -/
theorem Arranged.survives (arranged : Arranged B points cellOf lines) {j fuel : Nat}
    {masks : Array Nat} (marked : ∀ h, B h → (masks.getD (cellOf h) 0).testBit j) :
    ∀ h, B h → ((peel lines masks fuel).getD (cellOf h) 0).testBit j := by
  let Marked (masks : Array Nat) := ∀ h, B h → (masks.getD (cellOf h) 0).testBit j
  have round {masks} (marked : Marked masks) : Marked (lines.foldl peelLine masks) := by
    refine List.foldlRecOn lines peelLine marked fun masks marked line listed => ?_
    refine List.foldlRecOn (motive := Marked) line _ marked ?_
    intro later stillMarked i onLine h inCube
    have old := stillMarked h inCube
    rw [Array.getD_eq_getD_getElem?] at old ⊢
    rw [Array.getElem?_modify]
    split
    next same =>
      obtain ⟨g, neighbour, alsoOn, other, _⟩ :=
        arranged.linked line listed h inCube (same ▸ onLine)
      have paired : (twice (masks.getD · 0) line).testBit j := testBit_twice <| le_countP <|
        atLeast_two ⟨alsoOn, marked g neighbour⟩ ⟨same ▸ onLine, marked h inCube⟩ other
      generalize twice _ line = both at paired
      generalize later[cellOf h]? = mask at old
      cases mask <;> simp_all only [Option.getD, Option.map, Nat.testBit_and, Bool.and_self]
    next => exact old
  induction fuel generalizing masks with
  | zero => exact marked
  | succ fuel ih =>
    simp only [peel]
    split
    · exact round marked
    · exact ih (round marked)

end Certify.Searches
