import Checker.Sparse.Peeling
/-! # A small table for each first point of a shattered set -/
namespace Certify.Sparse

/-- A family whose points are numbered in the order that they are taken. -/
structure Core where
  sets : Family
  /-- For each point, the numbers of the sets that hold it. -/
  holders : Family
  simple : sets.Simple
  held : ∀ x h, x ∈ sets.getD h #[] → h ∈ holders.getD x #[]

abbrev Core.points (core : Core) : Nat := core.holders.size

variable {family : Family} {core : Core} {S : List Point} {order : Array Point} {n size x : Nat}

/-- Point `i` of the core is `order[i]`. Transposing twice leaves each set in increasing order. -/
def Core.of (family : Family) (simple : family.Simple) (n : Nat) (order : Array Point) : Core :=
  let holders := family.transpose n order
  { holders
    sets := holders.transpose family.size (.range family.size)
    simple := simple.transpose.transpose
    held := fun x h mem => by
      rw [simple.transpose.transpose_eq] at mem
      by_cases isSet : h < family.size
      · exact Family.mem_holders.1 (by simpa [isSet] using mem)
      · simp [isSet] at mem }

theorem Core.points_of {simple : family.Simple} : (of family simple n order).points = order.size :=
  Array.size_map

theorem Core.of_shatters (simple : family.Simple) (shatters : family.Shatters S)
    (listed : ∀ x ∈ S, x ∈ order) :
    (of family simple n order).sets.Shatters (S.map order.toList.idxOf) := by
  intro wanted
  obtain ⟨_, mem, takes⟩ := shatters (wanted ∘ order.toList.idxOf)
  obtain ⟨h, isSet, rfl⟩ := Array.getElem_of_mem mem
  refine ⟨(family.transpose n order).holders h, ?_, List.forall_mem_map.2 fun x inS => ?_⟩
  · simp only [of, simple.transpose.transpose_eq]
    exact Array.mem_map_of_mem (Array.mem_range.2 isSet)
  · have place : order.toList.idxOf x < order.size :=
      List.idxOf_lt_length_of_mem (Array.mem_toList_iff.2 (listed x inS))
    have found : order[order.toList.idxOf x] = x := List.getElem_idxOf (xs := order.toList) place
    simpa [Family.mem_holders, simple.transpose_eq, place, found, isSet] using takes x inS

/-- The points of an increasing set that come after `x`. -/
def after (x : Point) (set : Array Nat) : Array Nat := set.drop (set.findIdx (x < ·))

theorem toList_after {set : Array Nat} :
    (after x set).toList = set.toList.drop (set.toList.findIdx (x < ·)) := by
  cases set
  simp [after, List.take_of_length_le]

theorem mem_after {set : Array Nat} {y : Nat} (later : x < y) : y ∈ after x set ↔ y ∈ set := by
  simp only [← Array.mem_toList_iff, toList_after]
  induction set.toList with
  | nil => simp
  | cons z rest ih => rw [List.findIdx_cons]; grind

/-- The items, each once, in any order. -/
def withoutRepeats (items : Array Nat) : List Nat := (Std.HashSet.ofArray items).toList

theorem mem_withoutRepeats {items : Array Nat} : x ∈ withoutRepeats items ↔ x ∈ items := by
  simp [withoutRepeats]

/-- The different traces, on the points after `x`, of the sets that hold `x`. -/
def Core.tails (core : Core) (x : Point) : SetSystem :=
  let sets := distinctImages (fun h => after x (core.sets.getD h #[])) (core.holders.getD x #[])
  { sets
    points :=
      if sets.isScattered core.points then (withoutRepeats sets.flatten).mergeSort.toArray
      else .range' (x + 1) (core.points - (x + 1))
    simple := fun _ mem => by
      obtain ⟨h, _, rfl⟩ := mem_distinctImages.1 mem
      exact toList_after ▸ (core.simple.nodup_getD h).sublist (List.drop_sublist ..) }

/-- The different traces, on these points, of the sets that do not hold `x`. Most sets hold none of
the points, and one of those stands for all. -/
def Core.outside (core : Core) (x : Point) (points : Array Point) : Family :=
  let kept := Std.HashSet.ofArray points
  let near := withoutRepeats (points.flatMap (core.holders.getD · #[]))
  let far := core.sets.find? fun set => !set.contains x && !set.any kept.contains
  let sets := far.toArray ++ near.toArray.map (core.sets.getD · #[])
  Family.traces (sets.filter (!·.contains x)) kept.contains

/-- The core shatters `x` together with `S`, which is `size` different points after `x`. -/
structure Core.Starts (core : Core) (x : Point) (size : Nat) (S : List Point) : Prop where
  nodup : S.Nodup
  length : S.length = size
  later : ∀ y ∈ S, x < y ∧ y < core.points
  patterns (inside : Bool) : Patterns (fun set => set ∈ core.sets ∧ (x ∈ set ↔ inside))
    (fun y inside set => y ∈ set ↔ inside) S

theorem Core.exists_start (shatters : core.sets.Shatters S) (nodup : S.Nodup)
    (length : S.length = size + 1) (below : ∀ x ∈ S, x < core.points) :
    ∃ x < core.points, ∃ rest, core.Starts x size rest := by
  have nonempty : S ≠ [] := List.ne_nil_of_length_eq_add_one length
  have mem := List.min_mem nonempty
  refine ⟨_, below _ mem, _, nodup.erase (S.min nonempty), by simp [mem, length],
    fun y inRest => ?_, Patterns.fix shatters nodup mem⟩
  have ⟨different, inS⟩ := nodup.mem_erase_iff.1 inRest
  exact ⟨Nat.lt_of_le_of_ne (List.min_le_of_mem inS) different.symm, below y inS⟩

theorem Core.Starts.tails (starts : core.Starts x size S) : (core.tails x).Shatters size S := by
  have patterns : (core.tails x).sets.Shatters S := fun wanted => by
    obtain ⟨_, ⟨mem, holds⟩, takes⟩ := starts.patterns true wanted
    obtain ⟨h, isSet, rfl⟩ := Array.getElem_of_mem mem
    refine ⟨_, mem_distinctImages.2 ⟨h, core.held x h (by simpa [isSet] using holds), rfl⟩,
      fun y inS => ?_⟩
    simpa [mem_after (starts.later y inS).1, isSet] using takes y inS
  refine ⟨starts.nodup, starts.length, fun y mem => ?_, patterns⟩
  obtain ⟨set, isTail, takes⟩ := patterns fun _ => true
  have occurs : y ∈ (core.tails x).sets.flatten :=
    Array.mem_flatten.2 ⟨set, isTail, (takes y mem).2 rfl⟩
  have := starts.later y mem
  simp only [Core.tails] at occurs ⊢
  split
  · exact List.mem_toArray.2 (List.mem_mergeSort.2 (mem_withoutRepeats.2 occurs))
  · exact Array.mem_range'_1.2 (by grind)

theorem Core.outside_simple {points : Array Point} : (core.outside x points).Simple := by
  refine Family.Simple.traces (fun set mem => ?_) _
  obtain far | near := Array.mem_append.1 (Array.mem_filter.1 mem).1
  · exact core.simple set (Array.mem_of_find?_eq_some (Option.mem_toArray.1 far))
  · obtain ⟨h, _, rfl⟩ := Array.mem_map.1 near
    exact core.simple.nodup_getD h

theorem Core.Starts.outside {points : Array Point} (starts : core.Starts x size S)
    (listed : ∀ y ∈ S, y ∈ points) : (core.outside x points).Shatters S := by
  refine Family.Shatters.traces (fun wanted => ?_) (by simpa using listed)
  obtain ⟨set, ⟨mem, avoids⟩, takes⟩ := starts.patterns false wanted
  by_cases isNear : ∃ y ∈ points, y ∈ set
  · obtain ⟨y, isKept, holds⟩ := isNear
    obtain ⟨h, isSet, rfl⟩ := Array.getElem_of_mem mem
    have held : h ∈ points.flatMap (core.holders.getD · #[]) :=
      Array.mem_flatMap.2 ⟨y, isKept, core.held y h (by simpa [isSet] using holds)⟩
    refine ⟨_, Array.mem_filter.2 ⟨Array.mem_append_right _ ?_, by simpa using avoids⟩, takes⟩
    exact Array.mem_map.2
      ⟨h, List.mem_toArray.2 (mem_withoutRepeats.2 held), by simp [isSet]⟩
  · generalize found : core.sets.find? _ = far
    have isFar (set : Array Nat) :
        (!set.contains x && !set.any (Std.HashSet.ofArray points).contains) ↔
          x ∉ set ∧ ∀ y ∈ set, y ∉ points := by
      simp [-Array.any_eq_false, Array.any_eq_false']
    cases far with
    | none => exact absurd ((isFar set).2 (by grind)) (Array.find?_eq_none.1 found set mem)
    | some far =>
      have ⟨avoids, misses⟩ := (isFar far).1 (Array.find?_some found :)
      exact ⟨far, by simp [avoids], fun y inS => by have := takes y inS; grind⟩

end Certify.Sparse
