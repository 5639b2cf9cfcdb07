import Checker.Replays.Cells
/-! # Sets of sides, as increasing arrays of their numbers -/
namespace Certify.Replay

/-- One side of some splits. It forms a split with each other side whose number is from
`firstPartner` to `lastPartner`. -/
structure NumberedSide where
  rows : Bitset
  point : Point
  firstPartner : Nat
  lastPartner : Nat
  deriving Inhabited

abbrev Sides := Array NumberedSide

namespace Sides

@[inline] def rows (sides : Sides) (a : Nat) : Bitset := (sides.getD a default).rows

@[inline] def point (sides : Sides) (a : Nat) : Point :=
  if inside : a < sides.size then sides[a].point else 0

@[inline] def arePartners (sides : Sides) (a b : Nat) : Bool :=
  if inside : a < sides.size then a != b && sides[a].firstPartner ≤ b && b ≤ sides[a].lastPartner
  else false

end Sides

abbrev Increasing (items : Array Nat) : Prop := items.toList.Pairwise (· < ·)

variable {sides : Sides} {items live left right : Array Nat} {a b i j : Nat}

theorem Increasing.gap (increasing : Increasing items) (ordered : i ≤ j) (inside : j < items.size) :
    items[i] + (j - i) ≤ items[j] := by
  induction ordered with
  | refl => simp
  | @step j ordered ih =>
    have := ih (by omega)
    have : items[j] < items[j + 1] :=
      List.pairwise_iff_getElem.1 increasing j (j + 1) (Nat.lt_of_succ_lt inside) inside (by omega)
    have : i ≤ j := ordered
    simp only [Nat.succ_eq_add_one]
    omega

theorem Increasing.filter (increasing : Increasing items) (test : Nat → Bool) :
    Increasing (items.filter test) := by
  rw [Increasing, Array.toList_filter]
  exact List.Pairwise.filter _ increasing

/-! ## The sides that two sets have in common -/

def addCommon (left right : @& Array Nat) (i j : Nat) (found : Array Nat) : Array Nat :=
  if inside : i < left.size ∧ j < right.size then
    if left[i] < right[j] then addCommon left right (i + 1) j found
    else if right[j] < left[i] then addCommon left right i (j + 1) found
    else addCommon left right (i + 1) (j + 1) (found.push left[i])
  else found
termination_by left.size - i + (right.size - j)

@[inline] def common (left right : Array Nat) : Array Nat :=
  addCommon left right 0 0 (.emptyWithCapacity (min left.size right.size))

theorem addCommon_spec {found : Array Nat} (increasingLeft : Increasing left)
    (increasingRight : Increasing right) :
    ∃ new, (addCommon left right i j found).toList = found.toList ++ new ∧
      new.Sublist (left.toList.drop i) ∧
      ∀ k l (_ : k < left.size) (_ : l < right.size), i ≤ k → j ≤ l → left[k] = right[l] →
        left[k] ∈ new := by
  fun_induction addCommon left right i j found with
  | case1 i j _ inside less ih =>
    obtain ⟨new, appended, sublist, all⟩ := ih
    refine ⟨new, appended, sublist.trans (List.drop_sublist_drop_left _ (Nat.le_succ i)),
      fun k l _ inRight _ later same => all k l _ inRight ?_ later same⟩
    have := increasingRight.gap later inRight
    exact Nat.lt_of_le_of_ne ‹_› (by rintro rfl; omega)
  | case2 i j _ inside _ less ih =>
    obtain ⟨new, appended, sublist, all⟩ := ih
    refine ⟨new, appended, sublist, fun k l inLeft _ later _ same => all k l _ ‹_› later ?_ same⟩
    have := increasingLeft.gap later inLeft
    exact Nat.lt_of_le_of_ne ‹_› (by rintro rfl; omega)
  | case3 i j _ inside _ _ ih =>
    obtain ⟨new, appended, sublist, all⟩ := ih
    rw [List.drop_eq_getElem_cons inside.1]
    refine ⟨left[i] :: new, by simp [appended], sublist.cons_cons _,
      fun k l inLeft inRight laterLeft laterRight same => List.mem_cons.2 ?_⟩
    refine Decidable.or_iff_not_imp_left.2 fun other => all k l _ inRight ?_ ?_ same
    · exact Nat.lt_of_le_of_ne laterLeft (by rintro rfl; omega)
    · exact Nat.lt_of_le_of_ne laterRight (by rintro rfl; omega)
  | case4 => exact ⟨[], by simp, by simp, by omega⟩

theorem common_spec (increasingLeft : Increasing left) (increasingRight : Increasing right) :
    Increasing (common left right) ∧ ∀ a ∈ left, a ∈ right → a ∈ common left right := by
  obtain ⟨new, appended, sublist, all⟩ := addCommon_spec (i := 0) (j := 0)
    (found := .emptyWithCapacity (min left.size right.size)) increasingLeft increasingRight
  obtain rfl : (common left right).toList = new := appended
  refine ⟨increasingLeft.sublist sublist, fun a inLeft inRight => Array.mem_toList_iff.1 ?_⟩
  obtain ⟨k, _, rfl⟩ := Array.getElem_of_mem inLeft
  obtain ⟨l, inside, same⟩ := Array.getElem_of_mem inRight
  exact all k l _ inside (Nat.zero_le _) (Nat.zero_le _) same.symm

/-! ## The sides that still have a partner -/

/-- Whether some item other than `own`, at a place from `start` to before `stop`, is from `first` to
`last`. It is a binary search, since a point may have many sides. -/
def anyBetween (items : @& Array Nat) (own first last : @& Nat) (start stop : Nat) : Bool :=
  let middle := (start + stop) >>> 1
  if inside : start < stop ∧ middle < items.size then
    if items[middle] < first then anyBetween items own first last (middle + 1) stop
    else if last < items[middle] then anyBetween items own first last start middle
    else items[middle] != own || anyBetween items own first last start middle ||
      anyBetween items own first last (middle + 1) stop
  else false
termination_by stop - start
decreasing_by all_goals omega

theorem anyBetween_complete {own first last start stop : Nat} (increasing : Increasing items)
    (inside : stop ≤ items.size) (place : start ≤ j ∧ j < stop)
    (found : items[j] ≠ own ∧ first ≤ items[j] ∧ items[j] ≤ last) :
    anyBetween items own first last start stop := by
  fun_induction anyBetween items own first last start stop with
  | case1 _ _ middle _ _ ih =>
    refine ih inside ⟨Nat.lt_of_not_le fun before => ?_, place.2⟩ found
    have := increasing.gap before (by omega)
    omega
  | case2 _ _ middle _ _ _ ih =>
    refine ih (by omega) ⟨place.1, Nat.lt_of_not_le fun after => ?_⟩ found
    have := increasing.gap after (by omega)
    omega
  | case3 _ _ middle _ _ _ below above =>
    rcases Nat.lt_trichotomy j middle with before | rfl | after
    · simp [below (by omega) ⟨place.1, before⟩ found]
    · simp [found.1]
    · simp [above inside ⟨after, place.2⟩ found]
  | case4 _ _ middle => omega

/-- Whether the side at place `i` has a partner. A side whose number differs by `d` is at most `d`
places away. -/
@[inline] def hasPartner (sides : Sides) (live : Array Nat) (i a : Nat) : Bool :=
  if inside : a < sides.size then
    let first := sides[a].firstPartner
    let last := sides[a].lastPartner
    anyBetween live a first last (i - (a - first)) (min live.size (i + (last - a) + 1))
  else false

theorem hasPartner_complete (increasing : Increasing live) (inside : i < live.size) (mem : b ∈ live)
    (partners : sides.arePartners live[i] b) : hasPartner sides live i live[i] := by
  obtain ⟨j, _, rfl⟩ := Array.getElem_of_mem mem
  rw [Sides.arePartners] at partners
  split at partners
  case isFalse => cases partners
  simp only [Bool.and_eq_true, bne_iff_ne, decide_eq_true_eq] at partners
  rw [hasPartner, dif_pos ‹_›]
  refine anyBetween_complete (j := j) increasing (Nat.min_le_left ..) ?_ (by omega)
  rcases Nat.le_total i j with ordered | ordered <;>
  · have := increasing.gap ordered ‹_›
    omega

def paired (sides : @& Sides) (live : @& Array Nat) : Array Nat :=
  live.size.fold (init := .emptyWithCapacity live.size) fun i _ found =>
    if hasPartner sides live i live[i] then found.push live[i] else found

theorem paired_spec (increasing : Increasing live) : Increasing (paired sides live) ∧
    ∀ a ∈ live, ∀ b ∈ live, sides.arePartners a b → a ∈ paired sides live := by
  have listed : (paired sides live).toList =
      ((List.finRange live.size).filter fun i => hasPartner sides live i.val live[i.val]).map
        fun i => live[i.val] := by
    rw [paired, Nat.fold_eq_finRange_foldl, ← List.foldr_reverse,
      ← List.reverse_reverse (List.finRange _)]
    induction (List.finRange live.size).reverse with
    | nil => rfl
    | cons i rest ih =>
      rw [List.reverse_reverse] at ih ⊢
      rw [List.foldr_cons, List.reverse_cons, List.filter_append, List.map_append, ← ih]
      by_cases kept : hasPartner sides live i.val live[i.val] <;> simp [kept]
  simp only [Increasing, ← Array.mem_toList_iff (xs := paired ..), listed]
  refine ⟨List.pairwise_map.2 (.filter _ (List.pairwise_iff_getElem.2 fun i j _ inside less => ?_)),
    fun a mem b other partners => ?_⟩
  · have := increasing.gap (Nat.le_of_lt less) (by simpa using inside)
    simp only [List.getElem_finRange, Fin.val_cast]
    omega
  · obtain ⟨i, inside, rfl⟩ := Array.getElem_of_mem mem
    exact List.mem_map.2 ⟨⟨i, inside⟩, List.mem_filter.2
      ⟨List.mem_finRange _, hasPartner_complete increasing inside other partners⟩, rfl⟩

/-! ## Their points -/

/-- The sides of a point are next to each other, so this lists each point once. -/
def pointsOf (sides : @& Sides) (live : @& Array Nat) : Array Point :=
  live.foldl (init := .emptyWithCapacity live.size) fun points a =>
    if points.back?.any (· == sides.point a) then points else points.push (sides.point a)

theorem mem_pointsOf (mem : a ∈ live) : sides.point a ∈ pointsOf sides live := by
  obtain ⟨i, inside, rfl⟩ := Array.getElem_of_mem mem
  refine Array.foldl_induction (fun k points => i < k → sides.point live[i] ∈ points) nofun
    (fun k points earlier reached => ?_) inside
  rcases Nat.lt_succ_iff_lt_or_eq.1 reached with before | rfl
  · split <;> simp [earlier before]
  · split
    · exact Array.mem_of_back? (by simp_all [Option.any_eq_true])
    · simp

end Certify.Replay
