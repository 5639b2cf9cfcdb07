import Checker.Bitsets.Count
/-! # Single rows, subsets, and the sizes of the parts of a bitset -/
namespace Certify.Bitset

variable {s t : Bitset} {g h : Nat}

def single (h : Nat) : Bitset := ofArray (h + 1) #[h]

@[simp] theorem mem_single : g ∈ single h ↔ g = h := by
  simp +contextual [single]

/-- The least member, if there is one. Nothing is proved of it: test that it is a member. -/
def lowest (s : @& Bitset) (start : Nat := 0) : Nat :=
  let trailingZeros (word : UInt64) := (popcount (~~~word &&& (word - 1))).toUInt8.toNat
  match s with
  | empty => start
  | block a b c d rest =>
    if a != 0 then start + trailingZeros a
    else if b != 0 then start + 64 + trailingZeros b
    else if c != 0 then start + 128 + trailingZeros c
    else if d != 0 then start + 192 + trailingZeros d
    else lowest rest (start + 256)

def isSubset : @& Bitset → @& Bitset → Bool
  | block a b c d s, block a' b' c' d' t =>
    (a &&& ~~~a') ||| (b &&& ~~~b') ||| (c &&& ~~~c') ||| (d &&& ~~~d') == 0 && isSubset s t
  | s, _ => s.isEmpty

theorem isSubset_iff : s.isSubset t ↔ ∀ h ∈ s, h ∈ t := by
  have same : s.isSubset t = (s \ t).isEmpty := by
    induction s generalizing t <;> cases t <;> simp_all [isSubset, SDiff.sdiff, diff, isEmpty]
  simp [same, isEmpty_iff]

theorem count_diff_add_count_inter_le : (s \ t).count + (s ∩ t).count ≤ s.count := by
  refine le_count_iff.2 ⟨(s \ t).members ++ (s ∩ t).members, ?_, by simp [length_members], ?_⟩
  · refine List.nodup_append.2 ⟨nodup_members, nodup_members, ?_⟩
    grind [mem_members, mem_diff, mem_inter]
  · grind [mem_members, mem_diff, mem_inter]

/-- If `k` parts cover a set, then one of them has a `k`-th of it. -/
theorem exists_large_part {parts : List Bitset} (nonempty : parts ≠ [])
    (cover : ∀ h ∈ s, ∃ part ∈ parts, h ∈ part) :
    ∃ part ∈ parts, s.count ≤ parts.length * (s ∩ part).count := by
  let counts := parts.map fun part => (s ∩ part).count
  have someCount : counts ≠ [] := by simpa [counts]
  obtain ⟨part, mem, largest⟩ := List.mem_map.1 (List.max_mem someCount)
  refine ⟨part, mem, ?_⟩
  calc s.count ≤ (parts.flatMap fun part => (s ∩ part).members).length :=
        (le_count_iff.1 (Nat.le_refl _)).le_length fun h mem => by simpa [mem] using cover h mem
    _ = counts.sum := by simp [counts, length_members]
    _ ≤ _ := by simpa [counts, largest, Nat.mul_comm] using List.sum_le_max_mul_length_nat someCount

end Certify.Bitset
