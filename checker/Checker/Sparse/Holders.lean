import Std.Data.HashMap
import Checker.Sparse.Families
/-! # Counting and listing the sets that hold each point

A local table may have a few of a million points, and there is a table for each point. So the time
must follow the size of the family, and not the number `n` of points, which only guides a choice. -/
namespace Certify.Sparse

variable {α : Type} {family : Family} {set : Array Nat} {n x : Nat}

def Family.entries (family : Family) : Nat := family.foldl (· + ·.size) 0

/-- Whether an array with an entry for each of `n` points costs more than hashing the family's. -/
def Family.isScattered (family : Family) (n : Nat) : Bool := family.entries < n / 16

/-- A value for each point: in an array for the first points, and hashed for the others. -/
structure PointMap (α : Type) where
  first : Array α
  others : Std.HashMap Point α

namespace PointMap
variable {initial : α} {f : α → α}

@[inline] def empty (family : Family) (n : Nat) (initial : α) : PointMap α :=
  ⟨.replicate (if family.isScattered n then 0 else n) initial, ∅⟩

@[inline] def get (map : PointMap α) (initial : α) (x : Point) : α :=
  if below : x < map.first.size then map.first[x] else map.others.getD x initial

@[simp] theorem get_empty : (empty family n initial).get initial x = initial := by
  simp [empty, get]

/-- Applies `f` to the value of each point of the set, from position `i`. -/
@[specialize] def updateFrom (initial : α) (f : α → α) (set : Array Nat) (i : Nat)
    (first : Array α) (others : Std.HashMap Point α) : PointMap α :=
  if inside : i < set.size then
    if set[i] < first.size then updateFrom initial f set (i + 1) (first.modify set[i] f) others
    else updateFrom initial f set (i + 1) first (others.alter set[i] (f <| ·.getD initial))
  else ⟨first, others⟩

@[inline] def update (map : PointMap α) (initial : α) (f : α → α) (set : Array Nat) : PointMap α :=
  updateFrom initial f set 0 map.first map.others

theorem get_update {map : PointMap α} (nodup : set.toList.Nodup) :
    (map.update initial f set).get initial x =
      if x ∈ set then f (map.get initial x) else map.get initial x := by
  suffices ∀ i first others, (updateFrom initial f set i first others).get initial x =
      (if x ∈ set.toList.drop i then f else id) (get ⟨first, others⟩ initial x) by
    by_cases mem : x ∈ set <;> simp [update, this, mem]
  have step {i} (inside : i < set.size) :
      set.toList.drop i = set[i] :: set.toList.drop (i + 1) ∧ set[i] ∉ set.toList.drop (i + 1) :=
    have split := List.drop_eq_getElem_cons (l := set.toList) inside
    ⟨split, (List.nodup_cons.1 (split ▸ nodup.sublist (List.drop_sublist ..))).1⟩
  intro i first others
  fun_induction updateFrom initial f set i first others with
  | case1 i first others inside below ih | case2 i first others inside below ih =>
    have ⟨split, new⟩ := step inside
    rw [ih, split]
    by_cases here : set[i] = x
    · subst here
      simp [get, new, below, Array.getElem_modify, Std.HashMap.getD_eq_getD_getElem?]
    · simp [get, here, Ne.symm here, Array.getElem_modify, Std.HashMap.getD_alter]
  | case3 i _ _ past => simp [List.drop_eq_nil_of_le (as := set.toList) (Nat.not_lt.1 past)]

end PointMap

/-- For each point, the number of sets that hold it. -/
def Family.degrees (family : Family) (n : Nat) : PointMap Nat :=
  family.foldl (·.update 0 (· + 1)) (.empty family n 0)

theorem Family.Simple.get_degrees (simple : family.Simple) :
    (family.degrees n).get 0 x = family.toList.countP (x ∈ ·) := by
  refine (Array.foldl_induction (as := family)
    (fun i (degrees : PointMap Nat) => degrees.get 0 x = (family.toList.take i).countP (x ∈ ·))
    (by simp) fun i degrees before => ?_).trans (by simp [List.take_of_length_le])
  rw [PointMap.get_update (simple _ (by simp)), before, List.take_succ_eq_append_getElem (by simp),
    List.countP_append]
  by_cases holds : x ∈ family[i.1] <;> simp [holds]

/-- The numbers of the sets that hold a point, in increasing order. -/
def Family.holders (family : Family) (x : Point) : Array Nat :=
  ((List.range family.size).filter (x ∈ family.getD · #[])).toArray

theorem Family.mem_holders {h : Nat} : h ∈ family.holders x ↔ x ∈ family.getD h #[] := by
  by_cases below : h < family.size <;> simp [holders, below]

/-- The holders of each of these points, in one pass over the family. -/
def Family.transpose (family : Family) (n : Nat) (points : Array Point) : Family :=
  let nobody := .emptyWithCapacity (family.entries / points.size)
  let holders : PointMap (Array Nat) := family.size.fold (init := .empty family n nobody)
    fun h _ holders => holders.update nobody (·.push h) family[h]
  points.map (holders.get nobody)

theorem Family.Simple.transpose_eq (simple : family.Simple) {points : Array Point} :
    family.transpose n points = points.map family.holders := by
  refine Array.map_congr_left fun x _ => ?_
  simp only [holders, Array.emptyWithCapacity_eq, Array.getElem_eq_getD (#[] : Array Nat)]
  generalize family.size = count
  induction count with
  | zero => simp
  | succ h ih =>
    rw [Nat.fold_succ, PointMap.get_update (simple.nodup_getD h), ih, List.range_succ]
    split <;> simp_all [-Array.getD_eq_getD_getElem?]

theorem Family.Simple.transpose (simple : family.Simple) {points : Array Point} :
    (family.transpose n points).Simple := by
  intro _ mem
  obtain ⟨x, _, rfl⟩ := Array.mem_map.1 (simple.transpose_eq ▸ mem)
  exact List.nodup_range.filter _

end Certify.Sparse
