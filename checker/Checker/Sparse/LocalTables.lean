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

/-- For each point of the order, the numbers of the sets that hold it. -/
def Family.holdersOf (family : Family) (n : Nat) (order : Array Point) : Family :=
  let holders := family.transpose n
  order.map (holders.getD · #[])

theorem Family.Simple.holdersOf (simple : family.Simple) : (family.holdersOf n order).Simple := by
  intro _ mem
  obtain ⟨x, _, rfl⟩ := Array.mem_map.1 mem
  exact (simple.transpose n).nodup_getD x

/-- Point `i` of the core is `order[i]`. Transposing twice leaves each set in increasing order. -/
def Core.of (family : Family) (simple : family.Simple) (n : Nat) (order : Array Point) : Core :=
  let holders := family.holdersOf n order
  { holders
    sets := holders.transpose family.size
    simple := simple.holdersOf.transpose _
    held := fun _ _ mem => (simple.holdersOf.mem_transpose.1 mem).2 }

theorem Core.points_of {simple : family.Simple} : (of family simple n order).points = order.size :=
  Array.size_map

theorem Core.of_shatters (simple : family.Simple) (shatters : family.Shatters S)
    (below : ∀ x ∈ S, x < n) (listed : ∀ x ∈ S, x ∈ order) :
    (of family simple n order).sets.Shatters (S.map order.toList.idxOf) := by
  intro wanted
  obtain ⟨_, mem, takes⟩ := shatters (wanted ∘ order.toList.idxOf)
  obtain ⟨h, inRange, rfl⟩ := Array.getElem_of_mem mem
  refine ⟨(of family simple n order).sets.getD h #[], ?_, List.forall_mem_map.2 fun x inS => ?_⟩
  · apply Array.mem_of_getElem? (i := h)
    simp [of, simple.holdersOf.getElem?_transpose, inRange]
  · have place : order.toList.idxOf x < order.size :=
      List.idxOf_lt_length_of_mem (Array.mem_toList_iff.2 (listed x inS))
    have found : order[order.toList.idxOf x] = x := List.getElem_idxOf (xs := order.toList) place
    have holders : (family.holdersOf n order).getD (order.toList.idxOf x) #[] =
        (family.transpose n).getD x #[] := by simp [Family.holdersOf, place, found]
    refine (simple.holdersOf.mem_transpose.trans ?_).trans (takes x inS)
    rw [holders, simple.mem_transpose]
    simp [inRange, below x inS]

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

/-- The different traces, on the points after `x`, of the sets that hold `x`. -/
def Core.tails (core : Core) (x : Point) : SetSystem where
  points := .range' (x + 1) (core.points - (x + 1))
  sets := distinctImages (fun h => after x (core.sets.getD h #[])) (core.holders.getD x #[])
  simple _ mem := by
    obtain ⟨h, _, rfl⟩ := mem_distinctImages.1 mem
    exact toList_after ▸ (core.simple.nodup_getD h).sublist (List.drop_sublist ..)

/-- The different traces, on these points, of the sets that do not hold `x`. -/
def Core.outside (core : Core) (x : Point) (points : Array Point) : Family :=
  let kept := Std.HashSet.ofArray points
  Family.traces (core.sets.filter (!·.contains x)) kept.contains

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

theorem Core.Starts.tails (starts : core.Starts x size S) :
    (core.tails x).Shatters core.points size S := by
  refine ⟨starts.nodup, starts.length, fun y mem => (starts.later y mem).2,
    fun y mem => ?_, fun wanted => ?_⟩
  · have := starts.later y mem
    exact Array.mem_range'_1.2 (by grind)
  · obtain ⟨_, ⟨mem, holds⟩, takes⟩ := starts.patterns true wanted
    obtain ⟨h, inRange, rfl⟩ := Array.getElem_of_mem mem
    refine ⟨_, mem_distinctImages.2 ⟨h, core.held x h (by simpa [inRange] using holds), rfl⟩,
      fun y inS => ?_⟩
    simpa [mem_after (starts.later y inS).1, inRange] using takes y inS

theorem Core.outside_simple {points : Array Point} : (core.outside x points).Simple :=
  Family.Simple.traces (fun set mem => core.simple set (Array.mem_filter.1 mem).1) _

theorem Core.Starts.outside {points : Array Point} (starts : core.Starts x size S)
    (listed : ∀ y ∈ S, y ∈ points) : (core.outside x points).Shatters S := by
  refine Family.Shatters.traces (fun wanted => ?_) (by simpa using listed)
  obtain ⟨set, avoids, takes⟩ := starts.patterns false wanted
  exact ⟨set, by simpa using avoids, takes⟩

end Certify.Sparse
