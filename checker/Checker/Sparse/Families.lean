import Std.Data.HashSet
import Counting
/-! # Families of sets

A family is an array of sets, and a set is an array of points. This file has the operations from
which peeling and the local tables are made, and shows that they keep a shattered set shattered. -/
namespace Certify.Sparse

abbrev Family := Array (Array Nat)

variable {family other : Family} {S : List Point} {set : Array Nat}

/-- No set lists a point twice. -/
def Family.Simple (family : Family) : Prop := ∀ set ∈ family, set.toList.Nodup

theorem Family.Simple.nodup_getD (simple : family.Simple) (h : Nat) :
    (family.getD h #[]).toList.Nodup := by
  by_cases below : h < family.size
  · simpa [below] using simple family[h] (by simp)
  · simp [below]

def Family.Shatters (family : Family) (S : List Point) : Prop :=
  Patterns (· ∈ family) (fun x inside set => x ∈ set ↔ inside) S

/-- Shattering depends only on the traces. -/
theorem Family.Shatters.of_traces (shatters : family.Shatters S)
    (traces : ∀ set ∈ family, ∃ trace ∈ other, ∀ x ∈ S, x ∈ trace ↔ x ∈ set) :
    other.Shatters S := fun pattern =>
  have ⟨set, mem, takes⟩ := shatters pattern
  have ⟨trace, inOther, same⟩ := traces set mem
  ⟨trace, inOther, fun x inS => (same x inS).trans (takes x inS)⟩

/-! ## Merging equal sets -/

/-- One multiplication for each point, which is quicker than the standard hash of an array. -/
local instance quickHash : Hashable (Array Nat) where
  hash set := set.foldl (fun hash x => (hash + x.toUInt64 + 1) * 0x9E3779B97F4A7C15) 0

/-- The different values of `f` on the items, in order of first appearance. -/
@[specialize] def distinctImages {α : Type} (f : α → Array Nat) (items : Array α) : Family :=
  go 0 (.emptyWithCapacity items.size) #[]
where
  @[specialize] go (i : Nat) (seen : Std.HashSet (Array Nat)) (found : Family) : Family :=
    if below : i < items.size then
      let set := f items[i]
      let (isOld, seen) := seen.containsThenInsert set
      go (i + 1) seen (if isOld then found else found.push set)
    else found

theorem mem_distinctImages {α : Type} {f : α → Array Nat} {items : Array α} :
    set ∈ distinctImages f items ↔ ∃ a ∈ items, f a = set := by
  suffices ∀ i seen found, (∀ old, old ∈ seen ↔ old ∈ found) →
      (set ∈ distinctImages.go f items i seen found ↔
        set ∈ found ∨ ∃ a ∈ items.toList.drop i, f a = set) by
    simpa [distinctImages] using this 0 (.emptyWithCapacity items.size) #[] (by simp)
  intro i seen found same
  fun_induction distinctImages.go f items i seen found with
  | case1 i seen found below new isOld after inserted ih =>
    obtain rfl : seen.contains new = isOld := by simpa using congrArg Prod.fst inserted
    obtain rfl : seen.insert new = after := by simpa using congrArg Prod.snd inserted
    have added (old) : old ∈ (if seen.contains new then found else found.push new) ↔
        old ∈ found ∨ new = old := by grind
    rw [List.drop_eq_getElem_cons (by simpa using below)]
    refine (ih fun old => by simp only [dite_eq_ite, added]; grind).trans ?_
    simp only [dite_eq_ite, added, List.mem_cons, exists_eq_or_imp, or_assoc]
    rfl
  | case2 i seen found past =>
    simp [List.drop_eq_nil_of_le (as := items.toList) (Nat.not_lt.1 past)]

/-- `Array.filter`, with room from the start for all that it may keep. -/
@[inline] def restrict (set : Array Nat) (keeps : Point → Bool) : Array Nat :=
  set.foldl (fun kept x => if keeps x then kept.push x else kept) (.emptyWithCapacity set.size)

theorem restrict_eq (keeps : Point → Bool) : restrict set keeps = set.filter keeps := rfl

/-- The different traces of the sets on the points that are kept. -/
@[inline] def Family.traces (family : Family) (keeps : Point → Bool) : Family :=
  distinctImages (restrict · keeps) family

theorem Family.Simple.traces (simple : family.Simple) (keeps : Point → Bool) :
    (family.traces keeps).Simple := by
  intro _ mem
  obtain ⟨set, inFamily, rfl⟩ := mem_distinctImages.1 mem
  rw [restrict_eq, Array.toList_filter]
  exact (simple set inFamily).filter keeps

theorem Family.Shatters.traces (shatters : family.Shatters S) {keeps : Point → Bool}
    (kept : ∀ x ∈ S, keeps x) : (family.traces keeps).Shatters S :=
  shatters.of_traces fun set mem =>
    ⟨_, mem_distinctImages.2 ⟨set, mem, rfl⟩, fun x inS => by simp [restrict_eq, kept x inS]⟩

end Certify.Sparse
