import Counting
import Checker.Bitsets.Bitset
import Checker.Bitsets.Popcount
/-! # Listing and counting the members of a bitset -/
namespace Certify.Bitset

variable {s t u : Bitset} {i m : Nat} {a b c d : UInt64}

theorem mem_block : i ∈ block a b c d s ↔
    if i < 64 then a.toNat.testBit i = true
    else if i < 128 then b.toNat.testBit (i - 64) = true
    else if i < 192 then c.toNat.testBit (i - 128) = true
    else if i < 256 then d.toNat.testBit (i - 192) = true
    else i - 256 ∈ s := by
  rw [mem_def]
  repeat' split
  · rw [show i / 64 = 0 by omega, show i % 64 = i by omega]; rfl
  · rw [show i / 64 = 1 by omega, show i % 64 = i - 64 by omega]; rfl
  · rw [show i / 64 = 2 by omega, show i % 64 = i - 128 by omega]; rfl
  · rw [show i / 64 = 3 by omega, show i % 64 = i - 192 by omega]; rfl
  · rw [mem_def, word, if_neg (by omega), show (i - 256) / 64 = i / 64 - 4 by omega,
      show (i - 256) % 64 = i % 64 by omega]

/-! ## Listing -/

/-- Puts the set bits among the lowest `k`, plus `start`, before the list. -/
def prependBits (start : @& Nat) (w : UInt64) : (k : Nat) → List Nat → List Nat
  | 0, later => later
  | k + 1, later => prependBits start w k (if w &&& bit k != 0 then (start + k) :: later else later)

/-- The set bits of a word, plus `start`. -/
def bitsFrom (start : Nat) (w : UInt64) : List Nat :=
  ((List.range 64).filter w.toNat.testBit).map (start + ·)

@[inline] def prependWord (start : Nat) (w : UInt64) (later : List Nat) : List Nat :=
  if w = 0 then later else prependBits start w 64 later

theorem prependWord_eq {start : Nat} {later : List Nat} :
    prependWord start a later = bitsFrom start a ++ later := by
  rw [prependWord, bitsFrom]
  split
  · simp [*]
  suffices ∀ k ≤ 64, ∀ later, prependBits start a k later =
      ((List.range k).filter a.toNat.testBit).map (start + ·) ++ later from this _ (Nat.le_refl _) _
  intro k small
  induction k with
  | zero => exact fun _ => rfl
  | succ k ih =>
    have isSet : (a &&& bit k != 0) = a.toNat.testBit k := Bool.eq_iff_iff.2 <| by
      simpa [contains, mem_def, word, Nat.div_eq_of_lt small, Nat.mod_eq_of_lt small]
        using @contains_iff (block a 0 0 0 empty) k
    intro later
    rw [prependBits, ih (by omega), isSet, List.range_succ]
    cases set : a.toNat.testBit k <;> simp [set]

theorem mem_bitsFrom {start : Nat} :
    i ∈ bitsFrom start a ↔ start ≤ i ∧ i < start + 64 ∧ a.toNat.testBit (i - start) := by
  simp only [bitsFrom, List.mem_map, List.mem_filter, List.mem_range]
  exact ⟨by grind, fun ⟨_, _, set⟩ => ⟨i - start, ⟨by omega, set⟩, by omega⟩⟩

def membersFrom (start : Nat) : @& Bitset → List Nat
  | empty => []
  | block a b c d rest => prependWord start a <| prependWord (start + 64) b <|
    prependWord (start + 128) c <| prependWord (start + 192) d <| membersFrom (start + 256) rest

theorem mem_membersFrom {start : Nat} : i ∈ membersFrom start s ↔ start ≤ i ∧ i - start ∈ s := by
  induction s generalizing start with
  | empty => simp [membersFrom]
  | block a b c d rest ih =>
    simp only [membersFrom, prependWord_eq, List.mem_append, mem_bitsFrom, ih, mem_block,
      Nat.sub_sub]
    constructor
    · rintro (⟨_, _, set⟩ | ⟨_, _, set⟩ | ⟨_, _, set⟩ | ⟨_, _, set⟩ | ⟨_, set⟩) <;>
        exact ⟨by omega, by simpa (disch := omega) only [if_pos, if_neg] using set⟩
    · rintro ⟨_, set⟩
      repeat' split at set
      · exact .inl ⟨by omega, by omega, set⟩
      · exact .inr (.inl ⟨by omega, by omega, set⟩)
      · exact .inr (.inr (.inl ⟨by omega, by omega, set⟩))
      · exact .inr (.inr (.inr (.inl ⟨by omega, by omega, set⟩)))
      · exact .inr (.inr (.inr (.inr ⟨by omega, set⟩)))

theorem membersFrom_increasing {start : Nat} : (membersFrom start s).Pairwise (· < ·) := by
  have prepend {start w} {later : List Nat}
      (rest : later.Pairwise (· < ·) ∧ ∀ i ∈ later, start + 64 ≤ i) :
      (bitsFrom start w ++ later).Pairwise (· < ·) ∧
        ∀ i ∈ bitsFrom start w ++ later, start ≤ i := by
    have own : (bitsFrom start w).Pairwise (· < ·) :=
      (List.pairwise_lt_range.filter _).map _ fun _ _ less => Nat.add_lt_add_left less _
    simp only [List.pairwise_append, List.mem_append, mem_bitsFrom, own, rest.1]
    grind
  induction s generalizing start with
  | empty => exact .nil
  | block a b c d rest ih =>
    simp only [membersFrom, prependWord_eq]
    exact (prepend (prepend (prepend (prepend ⟨ih, fun _ mem => (mem_membersFrom.1 mem).1⟩)))).1

/-- The members, in increasing order. -/
def members (s : @& Bitset) : List Nat := membersFrom 0 s

@[simp] theorem mem_members : i ∈ s.members ↔ i ∈ s := by simp [members, mem_membersFrom]

theorem members_increasing : s.members.Pairwise (· < ·) := membersFrom_increasing

theorem nodup_members : s.members.Nodup := members_increasing.imp Nat.ne_of_lt

/-! ## Counting -/

/-- The intersections that a search counts are mostly empty blocks. -/
@[inline, irreducible] def blockCount (a b c d : UInt64) : Nat :=
  if a ||| b ||| c ||| d = 0 then 0
  else (popcount a + popcount b + popcount c + popcount d).toUInt32.toNat

theorem popcount_eq_zero : (popcount a).toNat = 0 ↔ a = 0 := by
  refine ⟨fun none => UInt64.toNat_inj.1 (Nat.eq_of_testBit_eq fun j => ?_),
    (· ▸ by decide +kernel)⟩
  rw [toNat_popcount, List.countP_eq_zero] at none
  by_cases below : j < 64
  · simpa using none j (List.mem_range.2 below)
  · exact (BitVec.getLsbD_of_ge a.toBitVec j (by omega)).trans (by simp)

theorem blockCount_eq : blockCount a b c d =
    (popcount a).toNat + (popcount b).toNat + (popcount c).toNat + (popcount d).toNat := by
  have := popcount_le a; have := popcount_le b; have := popcount_le c; have := popcount_le d
  simp only [blockCount, UInt64.or_eq_zero_iff]
  simp only [← popcount_eq_zero]
  generalize popcount a = a, popcount b = b, popcount c = c, popcount d = d at *
  rw [UInt64.toNat_toUInt32, UInt64.toNat_add, UInt64.toNat_add, UInt64.toNat_add]
  split <;> omega

def addCount : @& Bitset → Nat → Nat
  | empty, sum => sum
  | block a b c d rest, sum => addCount rest (sum + blockCount a b c d)

@[inline] def count (s : Bitset) : Nat := addCount s 0

theorem length_bitsFrom {start : Nat} : (bitsFrom start a).length = (popcount a).toNat := by
  rw [bitsFrom, List.length_map, toNat_popcount, List.countP_eq_length_filter]

theorem addCount_eq (start : Nat) : addCount s m = m + (membersFrom start s).length := by
  induction s generalizing start m with
  | empty => rfl
  | block a b c d rest ih =>
    simp only [addCount, ih (start + 256), membersFrom, prependWord_eq, List.length_append,
      length_bitsFrom, blockCount_eq, Nat.add_assoc]

theorem length_members : s.members.length = s.count := by simp [count, addCount_eq 0, members]

theorem count_block : (block a b c d s).count = blockCount a b c d + s.count := by
  rw [count, addCount, count, addCount_eq 0, addCount_eq 0]
  omega

theorem le_count_iff : m ≤ s.count ↔ AtLeast (· ∈ s) m := by
  rw [← length_members]
  exact ⟨fun enough => .mono ⟨_, nodup_members, rfl, fun _ => mem_members.1⟩ enough fun _ => id,
    fun many => many.le_length fun _ => mem_members.2⟩

theorem count_eq_zero : s.count = 0 ↔ ∀ i, i ∉ s := by
  simp [← length_members, List.eq_nil_iff_forall_not_mem]

/-! ## Tests that build no set -/

def isEmpty : @& Bitset → Bool
  | empty => true
  | block a b c d rest => a ||| b ||| c ||| d == 0 && isEmpty rest

theorem isEmpty_iff : s.isEmpty ↔ ∀ i, i ∉ s := by
  rw [← count_eq_zero]
  induction s with
  | empty => simp [isEmpty, count, addCount]
  | block a b c d rest ih => simp [isEmpty, count_block, blockCount_eq, popcount_eq_zero, ih]

def isDisjoint : @& Bitset → @& Bitset → Bool
  | block a b c d s, block a' b' c' d' t =>
    (a &&& a') ||| (b &&& b') ||| (c &&& c') ||| (d &&& d') == 0 && isDisjoint s t
  | _, _ => true

theorem isDisjoint_iff : s.isDisjoint t ↔ ∀ i ∈ s, i ∉ t := by
  have same : s.isDisjoint t = (s ∩ t).isEmpty := by
    induction s generalizing t <;> cases t <;> simp_all [isDisjoint, Inter.inter, inter, isEmpty]
  simp [same, isEmpty_iff]

def addCommon : @& Bitset → @& Bitset → Nat → Nat
  | block a b c d s, block a' b' c' d' t, sum =>
    addCommon s t (sum + blockCount (a &&& a') (b &&& b') (c &&& c') (d &&& d'))
  | _, _, sum => sum

/-- The size of the intersection. -/
@[inline] def countCommon (s t : Bitset) : Nat := addCommon s t 0

@[simp] theorem countCommon_eq : countCommon s t = (s ∩ t).count := by
  rw [countCommon, count]
  generalize 0 = sum
  induction s generalizing t sum <;> cases t <;>
    simp_all [addCommon, Inter.inter, inter, addCount]

/-- Whether the sets have at least `need` members in common. It stops once it has seen enough. -/
def shareAtLeast : @& Bitset → @& Bitset → (need : Nat) → Bool
  | block a b c d s, block a' b' c' d' t, need =>
    let found := blockCount (a &&& a') (b &&& b') (c &&& c') (d &&& d')
    need ≤ found || shareAtLeast s t (need - found)
  | _, _, need => need == 0

theorem shareAtLeast_iff : shareAtLeast s t m ↔ m ≤ (s ∩ t).count := by
  induction s generalizing t m <;> cases t
  case block.block ih _ _ _ _ _ =>
    simp only [shareAtLeast, Inter.inter, inter, count_block, Bool.or_eq_true,
      decide_eq_true_eq, ih]
    omega
  all_goals simp [shareAtLeast, Inter.inter, inter, count, addCount]

/-- `shareAtLeast`, for four sets. -/
def shareAtLeast₄ : @& Bitset → @& Bitset → @& Bitset → @& Bitset → (need : Nat) → Bool
  | block a₁ b₁ c₁ d₁ s, block a₂ b₂ c₂ d₂ t, block a₃ b₃ c₃ d₃ u, block a₄ b₄ c₄ d₄ v, need =>
    let found := blockCount (a₁ &&& a₂ &&& a₃ &&& a₄) (b₁ &&& b₂ &&& b₃ &&& b₄)
      (c₁ &&& c₂ &&& c₃ &&& c₄) (d₁ &&& d₂ &&& d₃ &&& d₄)
    need ≤ found || shareAtLeast₄ s t u v (need - found)
  | _, _, _, _, need => need == 0

theorem shareAtLeast₄_eq {v : Bitset} : shareAtLeast₄ s t u v m = shareAtLeast (s ∩ t ∩ u) v m := by
  induction s generalizing t u v m <;> cases t <;> cases u <;> cases v
  case block.block.block.block ih _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ =>
    simp only [shareAtLeast₄, shareAtLeast, Inter.inter, inter, ih]
  all_goals rfl

/-- `sum`, plus the size of the intersection of three sets. -/
def addCommon₃ : @& Bitset → @& Bitset → @& Bitset → Nat → Nat
  | block a₁ b₁ c₁ d₁ s, block a₂ b₂ c₂ d₂ t, block a₃ b₃ c₃ d₃ u, sum =>
    addCommon₃ s t u <|
      sum + blockCount (a₁ &&& a₂ &&& a₃) (b₁ &&& b₂ &&& b₃) (c₁ &&& c₂ &&& c₃) (d₁ &&& d₂ &&& d₃)
  | _, _, _, sum => sum

end Certify.Bitset
