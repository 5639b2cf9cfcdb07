/-! # Sets of rows, as bits

A set is a list of blocks of 256 bits. The words of a block are not boxed, so this is several times
faster than an array of words, and than the bits of a number. -/
namespace Certify

/-- Sets that were built for the same number of rows have the same number of blocks, so they are
equal if they have the same members. No proof depends on their lengths. -/
inductive Bitset where
  | empty
  | block (a b c d : UInt64) (rest : Bitset)
  deriving DecidableEq, Hashable, Inhabited

namespace Bitset

/-- The word that holds the rows from `64 * j`. -/
def word : Bitset → Nat → UInt64
  | empty, _ => 0
  | block a b c d rest, j =>
    if j < 4 then
      if j = 0 then a else if j = 1 then b else if j = 2 then c else d
    else rest.word (j - 4)

/-- The word with only this bit set. -/
@[inline] def bit (i : Nat) : UInt64 := 1 <<< i.toUInt64

theorem testBit_bit {i j : Nat} : (bit i).toNat.testBit j = decide (i % 64 = j) := by
  have small : 2 ^ (i % 64) < 2 ^ 64 := Nat.pow_lt_pow_right (by decide) (by omega)
  simp [bit, Nat.one_shiftLeft, Nat.mod_eq_of_lt small, Nat.testBit_two_pow]

instance : Membership Nat Bitset := ⟨fun s i => (s.word (i / 64)).toNat.testBit (i % 64)⟩

variable {s t : Bitset} {i n : Nat}

theorem mem_def : i ∈ s ↔ (s.word (i / 64)).toNat.testBit (i % 64) := Iff.rfl

@[simp] theorem not_mem_empty : i ∉ empty := by simp [mem_def, word]

/-- This walks to the row's block, so it is not for a loop over all rows: see `members`. -/
def contains (s : Bitset) (i : Nat) : Bool := s.word (i / 64) &&& bit i != 0

@[simp] theorem contains_iff : s.contains i ↔ i ∈ s := by
  rw [contains, mem_def, bne_iff_ne, Ne, ← UInt64.toNat_inj, UInt64.toNat_and]
  constructor
  · intro nonzero
    obtain ⟨j, set⟩ := Nat.exists_testBit_of_ne_zero nonzero
    simp only [Nat.testBit_and, testBit_bit, Bool.and_eq_true, decide_eq_true_eq] at set
    exact set.2 ▸ set.1
  · intro set zero
    simpa [set, testBit_bit] using congrArg (·.testBit (i % 64)) zero

instance : Decidable (i ∈ s) := decidable_of_iff _ contains_iff

/-! ## Intersection, union and difference -/

def inter : @& Bitset → @& Bitset → Bitset
  | block a b c d s, block a' b' c' d' t =>
    block (a &&& a') (b &&& b') (c &&& c') (d &&& d') (inter s t)
  | _, _ => empty

def union : @& Bitset → @& Bitset → Bitset
  | block a b c d s, block a' b' c' d' t =>
    block (a ||| a') (b ||| b') (c ||| c') (d ||| d') (union s t)
  | empty, t => t
  | s, empty => s

def diff : @& Bitset → @& Bitset → Bitset
  | block a b c d s, block a' b' c' d' t =>
    block (a &&& ~~~a') (b &&& ~~~b') (c &&& ~~~c') (d &&& ~~~d') (diff s t)
  | s, _ => s

instance : Inter Bitset := ⟨inter⟩
instance : Union Bitset := ⟨union⟩
instance : SDiff Bitset := ⟨diff⟩

theorem word_block_map₂ (f : UInt64 → UInt64 → UInt64) {a b c d a' b' c' d' : UInt64} {u : Bitset}
    (rest : ∀ j, u.word j = f (s.word j) (t.word j)) (j : Nat) :
    (block (f a a') (f b b') (f c c') (f d d') u).word j =
      f ((block a b c d s).word j) ((block a' b' c' d' t).word j) := by
  match j with
  | 0 | 1 | 2 | 3 => rfl
  | j + 4 => simp [word, rest, Nat.not_lt.2 (Nat.le_add_left 4 j)]

theorem word_inter : ∀ j, (inter s t).word j = s.word j &&& t.word j := by
  induction s generalizing t <;> cases t
  case block.block ih _ _ _ _ _ => exact word_block_map₂ (· &&& ·) ih
  all_goals simp [inter, word.eq_1]

theorem word_union : ∀ j, (union s t).word j = s.word j ||| t.word j := by
  induction s generalizing t <;> cases t
  case block.block ih _ _ _ _ _ => exact word_block_map₂ (· ||| ·) ih
  all_goals simp [union, word.eq_1]

theorem word_diff : ∀ j, (diff s t).word j = s.word j &&& ~~~t.word j := by
  induction s generalizing t <;> cases t
  case block.block ih _ _ _ _ _ => exact word_block_map₂ (· &&& ~~~·) ih
  all_goals simp [diff, word.eq_1]

@[simp] theorem mem_inter : i ∈ s ∩ t ↔ i ∈ s ∧ i ∈ t := by
  simp [mem_def, Inter.inter, word_inter]

@[simp] theorem mem_union : i ∈ s ∪ t ↔ i ∈ s ∨ i ∈ t := by
  simp [mem_def, Union.union, word_union]

@[simp] theorem mem_diff : i ∈ s \ t ↔ i ∈ s ∧ i ∉ t := by
  have flipped (w : UInt64) : (~~~w).toNat.testBit (i % 64) = !w.toNat.testBit (i % 64) :=
    (BitVec.getLsbD_not (x := w.toBitVec)).trans (by simp [Nat.mod_lt, BitVec.getLsbD])
  simp [mem_def, SDiff.sdiff, word_diff, flipped, -UInt64.toNat_not]

/-! ## Building sets -/

/-- Puts the words of the first `blocks` blocks before `rest`. -/
@[specialize] def prependWords (words : Nat → UInt64) : (blocks : Nat) → (rest : Bitset) → Bitset
  | 0, rest => rest
  | k + 1, rest => prependWords words k <|
    block (words (4 * k)) (words (4 * k + 1)) (words (4 * k + 2)) (words (4 * k + 3)) rest

theorem word_prependWords {words : Nat → UInt64} {k : Nat}
    (rest : ∀ j, s.word j = words (4 * k + j)) (j : Nat) :
    (prependWords words k s).word j = words j := by
  induction k generalizing s with
  | zero => simpa [prependWords] using rest j
  | succ k ih =>
    refine ih fun
      | 0 | 1 | 2 | 3 => rfl
      | j + 4 => ?_
    rw [word, if_neg (by omega), rest]
    congr 1
    omega

/-- The set with these words, which are 0 from row `n` on. -/
@[inline] def ofWords (n : Nat) (words : Nat → UInt64) : Bitset :=
  prependWords words ((n + 255) / 256) empty

theorem mem_ofWords {words : Nat → UInt64} (zero : ∀ j, n ≤ 64 * j → words j = 0) :
    i ∈ ofWords n words ↔ (words (i / 64)).toNat.testBit (i % 64) := by
  rw [mem_def, ofWords, word_prependWords fun j => by rw [zero _ (by omega), word]]

/-- Sets each of the lowest `k` bits at which the test holds, counting from `start`. -/
@[specialize] def wordOfFn (test : Nat → Bool) (start : Nat) : (k : Nat) → UInt64 → UInt64
  | 0, word => word
  | k + 1, word => wordOfFn test start k (word ||| if test (start + k) then bit k else 0)

theorem testBit_wordOfFn {test : Nat → Bool} {start k : Nat} {w : UInt64} (small : k ≤ 64) :
    (wordOfFn test start k w).toNat.testBit i ↔ w.toNat.testBit i ∨ i < k ∧ test (start + i) := by
  induction k generalizing w with
  | zero => simp [wordOfFn]
  | succ k ih =>
    rw [wordOfFn, ih (by omega)]
    split <;> simp [testBit_bit] <;> grind

/-- The rows below `n` at which the test holds. -/
@[specialize] def ofFn (n : Nat) (test : Nat → Bool) : Bitset :=
  ofWords n fun j => wordOfFn test (64 * j) (min 64 (n - 64 * j)) 0

@[simp] theorem mem_ofFn {test : Nat → Bool} : i ∈ ofFn n test ↔ i < n ∧ test i := by
  rw [ofFn, mem_ofWords fun j past => by rw [Nat.sub_eq_zero_of_le past]; rfl,
    testBit_wordOfFn (Nat.min_le_left ..), Nat.div_add_mod]
  simp only [UInt64.toNat_zero, Nat.zero_testBit, Bool.false_eq_true, false_or]
  exact and_congr_left fun _ => by omega

/-- All rows below `n`. -/
def range (n : Nat) : Bitset := ofFn n fun _ => true

@[simp] theorem mem_range : i ∈ range n ↔ i < n := by simp [range]

/-- Words of 32 bits, since an array would box longer ones. -/
def halfWords (n : Nat) (rows : @& Array Nat) : Array UInt32 :=
  rows.foldl (init := .replicate ((n + 31) / 32) 0) fun halves i =>
    if i < n then halves.modify (i / 32) (· ||| (bit (i % 32)).toUInt32) else halves

theorem halfWords_spec (n : Nat) (rows : Array Nat) : (halfWords n rows).size = (n + 31) / 32 ∧
    ∀ j k, ((halfWords n rows).getD j 0).toNat.testBit k ↔
      k < 32 ∧ 32 * j + k < n ∧ 32 * j + k ∈ rows := by
  rw [halfWords, ← Array.foldl_toList, ← List.foldr_reverse]
  simp only [← Array.mem_toList_iff, ← List.mem_reverse (as := rows.toList)]
  induction rows.toList.reverse with
  | nil => exact ⟨by simp, fun j k => by simp [Array.getElem?_replicate]; split <;> simp⟩
  | cons i rest ih =>
    rw [List.foldr_cons]
    generalize List.foldr _ _ rest = halves at ih
    refine ⟨by split <;> simp [ih.1], fun j k => ?_⟩
    have old := ih.2 j k
    by_cases here : i < n ∧ i / 32 = j
    · have inside : j < halves.size := by omega
      simp [here, inside, Array.getElem_modify, Nat.testBit_mod_two_pow _ 32, testBit_bit] at old ⊢
      grind
    · rw [Array.getD_eq_getD_getElem?] at old ⊢
      split <;> grind

/-- Those of the listed rows that are below `n`, in linear time. Their order does not matter. -/
def ofArray (n : Nat) (rows : @& Array Nat) : Bitset :=
  let halves := halfWords n rows
  ofWords n fun j =>
    (halves.getD (2 * j) 0).toUInt64 ||| (halves.getD (2 * j + 1) 0).toUInt64 <<< 32

@[simp] theorem mem_ofArray {rows : Array Nat} : i ∈ ofArray n rows ↔ i < n ∧ i ∈ rows := by
  obtain ⟨size, bits⟩ := halfWords_spec n rows
  rw [ofArray, mem_ofWords fun j past => by
    rw [Array.getD, dif_neg (by omega), Array.getD, dif_neg (by omega)]; rfl]
  simp only [UInt64.toNat_or, UInt64.toNat_shiftLeft, UInt32.toNat_toUInt64, Nat.testBit_or,
    Nat.testBit_mod_two_pow, Nat.testBit_shiftLeft, Bool.or_eq_true, Bool.and_eq_true, bits,
    decide_eq_true_eq, show (32 : UInt64).toNat % 64 = 32 from rfl]
  clear bits size
  by_cases low : i % 64 < 32
  · simp [show 32 * (2 * (i / 64)) + i % 64 = i by omega, low, Nat.not_le.2 low]
  · simp only [show 32 * (2 * (i / 64) + 1) + (i % 64 - 32) = i by omega]
    grind

end Bitset
end Certify
