import Checker.Searches.Masks
import Checker.Searches.Partitions
/-! # A table as masks of points

The points are cut into groups of 63. A group has a *plane* for each label, which gives for each row
the mask of the points where it takes that label. -/
namespace Certify.Searches

variable {table : Table} {size h : Nat}

abbrev Plane := Array Nat

abbrev Group := Array Plane

/-- A point, and where the masks have it. -/
structure Place where
  parts : Partition
  group : Nat
  bit : Nat
  /-- The mask of this point alone. -/
  mask : Nat
  mask_eq : mask = 2 ^ bit
  deriving DecidableEq

/-- The rows that take the label at the place. -/
def Place.rowsWith (place : Place) (plane : Plane) (rows : List Nat) : List Nat :=
  let bit := place.bit
  rows.filter fun h => hasBit (plane.getD h 0) bit

/-- How many they are. Adding the bits takes no branch. -/
def Place.countWith (place : @& Place) (plane : @& Plane) (rows : @& List Nat) : Nat :=
  let bit := place.bit
  rows.foldl (fun count h => count + (1 &&& plane.getD h 0 >>> bit)) 0

/-- The planes show the label of row `h` at the place. -/
structure Place.Shows (place : Place) (group : Group) (h : Nat) : Prop where
  isLabel : place.parts.label h < group.size
  marked : ((group.getD (place.parts.label h) #[]).getD h 0).testBit place.bit

theorem Place.Shows.isGroup {place : Place} {groups : Array Group}
    (shows : place.Shows (groups.getD place.group #[]) h) : place.group < groups.size :=
  Decidable.byContradiction fun outside => by simpa [outside] using shows.isLabel

theorem getD_map {α β : Type} {items : Array α} {i : Nat} (f : α → β) {blank : α} {image : β}
    (blanks : f blank = image) : (items.map f).getD i image = f (items.getD i blank) := by
  by_cases inside : i < items.size <;> simp [inside, blanks]

structure Planes (table : Table) where
  groups : Array Group
  places : List Place
  shows : ∀ place ∈ places, ∀ h < table.size, place.parts.label h < place.parts.length →
    place.Shows (groups.getD place.group #[]) h
  covers : Covers table (places.map (·.parts))

/-- For each row, the mask of the sets that hold it, with the bits of `flipped` inverted. The first
set has bit number `first`. A set with most of the rows is entered by those that it lacks, so the
time is linear in the entries of a sparse table. -/
def transpose (size : Nat) (everyone : Bitset) (first flipped : Nat) : List Bitset → Plane
  | [] => .replicate size flipped
  | rows :: rest =>
    let mask := 2 ^ first
    let isLarge := size < 2 * rows.count
    updateRows (· ^^^ mask) (if isLarge then everyone \ rows else rows) <|
      transpose size everyone (first + 1) (if isLarge then flipped ^^^ mask else flipped) rest

theorem testBit_transpose {sets : List Bitset} {everyone : Bitset} {j : Nat} (isRow : h < size)
    (mem : h ∈ everyone) :
    ((transpose size everyone 0 0 sets).getD h 0).testBit j = (sets.getD j .empty).contains h := by
  suffices ∀ first flipped, ∃ mask, (transpose size everyone first flipped sets)[h]? = some mask ∧
      mask.testBit j =
        (flipped.testBit j ^^ (first ≤ j && (sets.getD (j - first) .empty).contains h)) by
    obtain ⟨mask, found, bit⟩ := this 0 0
    simpa [found] using bit
  induction sets with
  | nil =>
    have absent : Bitset.empty.contains h = false := Bool.eq_false_iff.2 (by simp)
    simp [transpose, isRow, absent]
  | cons rows rest ih =>
    intro first flipped
    have holds : (first ≤ j && ((rows :: rest).getD (j - first) .empty).contains h) =
        ((first = j && h ∈ rows) ^^
          (first + 1 ≤ j && (rest.getD (j - (first + 1)) .empty).contains h)) := by
      obtain less | rfl | more := Nat.lt_trichotomy first j
      · rw [show j - first = j - (first + 1) + 1 by omega]
        simp [Nat.le_of_lt less, Nat.ne_of_lt less, Nat.succ_le_of_lt less]
      · exact Bool.eq_iff_iff.2 (by simp [Nat.not_succ_le_self])
      · simp [Nat.not_le.2 more, Nat.ne_of_gt more, show ¬ first + 1 ≤ j by omega]
    obtain ⟨mask, found, bit⟩ :=
      ih (first + 1) (if size < 2 * rows.count then flipped ^^^ 2 ^ first else flipped)
    simp only [transpose, getElem?_updateRows, found, holds]
    generalize (first + 1 ≤ j && _) = later at bit
    by_cases isLarge : size < 2 * rows.count <;> by_cases here : h ∈ rows <;>
      simp [isLarge, here, mem, bit, Nat.testBit_two_pow, Bool.xor_comm later]

def groupOf (size : Nat) (points : List Partition) : Group :=
  let points := points.map (·.toArray)
  let everyone := Bitset.range size
  (Array.range ((points.map (·.size)).max?.getD 0)).map fun y =>
    transpose size everyone 0 0 (points.map (·.getD y .empty))

theorem groupOf_shows {points : List Partition} {place : Place} (isRow : h < size)
    (found : points[place.bit]? = some place.parts)
    (defined : place.parts.label h < place.parts.length) : place.Shows (groupOf size points) h := by
  have isLabel : place.parts.label h < (points.map (·.length)).max?.getD 0 :=
    Nat.lt_of_lt_of_le defined
      (List.le_max?_getD_of_mem (List.mem_map_of_mem (List.mem_of_getElem? found)))
  refine ⟨by simpa [groupOf, Function.comp_def] using isLabel, ?_⟩
  have bit := testBit_transpose (sets := points.map (·.getD (place.parts.label h) .empty))
    (j := place.bit) isRow (Bitset.mem_range.2 isRow)
  have own := Bitset.contains_iff.2 (Partition.mem_part defined)
  simpa [groupOf, Function.comp_def, isLabel, found, defined, own] using bit

/-- Points with about as many labels are put together, since a group has the planes of them all. -/
def planes (settings : Settings) (table : Table) (valid : table.Valid) : Check (Planes table) := do
  let ⟨unsorted, covers⟩ ← partitions settings table valid
  let all := (largestFirst List.length unsorted).toArray
  let chunks := (Array.range ((all.size + 62) / 63)).map fun group =>
    (all.extract (63 * group) (63 * group + 63)).toList
  let labels := (chunks.map fun points => (points.headD []).length).sum
  if 4 * settings.expansion.most < labels * table.size then
    notCovered "a search in which a point has so many labels"
  let places := all.toList.zipIdx.map fun (parts, i) => Place.mk parts (i / 63) (i % 63) _ rfl
  return {
    groups := chunks.map (groupOf table.size)
    places
    shows := List.forall_mem_map.2 fun (parts, i) mem h isRow defined => by
      obtain ⟨inside, rfl⟩ : ∃ inside : i < all.size, all[i] = parts := by
        simpa [Array.getElem?_eq_some_iff] using List.mem_zipIdx_iff_getElem?.1 mem
      have isGroup : i / 63 < (all.size + 62) / 63 := by omega
      have found : (all.extract (63 * (i / 63)) (63 * (i / 63) + 63)).toList[i % 63]? = all[i] := by
        rw [Array.getElem?_toList, Array.getElem?_extract, if_pos (by omega)]
        simp [Nat.div_add_mod]
      rw [show (chunks.map (groupOf table.size)).getD (i / 63) #[] = groupOf table.size
        (all.extract (63 * (i / 63)) (63 * (i / 63) + 63)).toList by simp [chunks, isGroup]]
      exact groupOf_shows isRow found defined
    covers := by
      have same (parts) : parts ∈ places.map (·.parts) ↔ parts ∈ unsorted := by
        simp only [places, List.map_map, Function.comp_def, List.zipIdx_map_fst, all,
          largestFirst_perm.mem_iff]
      exact ⟨by simpa only [same] using covers.genuine,
        by simpa only [same] using @covers.complete⟩ }

end Certify.Searches
