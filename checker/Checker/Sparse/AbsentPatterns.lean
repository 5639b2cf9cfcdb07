import Counting
/-! # The search for shattered points in a bitset of absent patterns

A pattern gives each point one of two labels. The patterns that no row takes are the bits of one
number, so a few shifts drop a point, however many rows there are. -/
namespace Certify.Sparse

abbrev Pattern := Point → Bool

def Pattern.set (f : Pattern) (x : Point) (label : Bool) : Pattern :=
  fun z => if z = x then label else f z

/-- The number of a pattern on the first `n` points. Its bit `x` is the label at `x`. -/
@[specialize] def Pattern.number (f : Pattern) : (n : Nat) → Nat
  | 0 => 0
  | n + 1 => if f n then 1 <<< n + number f n else number f n

variable {f g : Pattern} {n x : Nat}

theorem Pattern.number_succ : f.number (n + 1) = (if f n then 2 ^ n else 0) + f.number n := by
  cases label : f n <;> simp [number, label, Nat.one_shiftLeft]

theorem Pattern.number_lt (f : Pattern) (n : Nat) : f.number n < 2 ^ n := by
  induction n with
  | zero => simp [number]
  | succ n ih => rw [number_succ]; split <;> omega

theorem Pattern.testBit_number (below : x < n) : (f.number n).testBit x = f x := by
  induction n with
  | zero => omega
  | succ n ih =>
    rw [number_succ]
    obtain less | rfl := Nat.lt_succ_iff_lt_or_eq.1 below
    · split <;> simp [Nat.testBit_two_pow_add_gt less, ih less]
    · have clear := Nat.testBit_lt_two_pow (f.number_lt x)
      cases f x <;> simp [Nat.testBit_two_pow_add_eq, clear]

theorem Pattern.number_set (label : Bool) : (f.set x label).number n =
    (if x < n ∧ label then 2 ^ x else 0) + (f.set x false).number n := by
  induction n with
  | zero => simp [number]
  | succ n ih => simp only [number_succ, ih, set]; grind

theorem Pattern.set_self (f : Pattern) (x : Point) : f.set x (f x) = f := by
  funext z
  simp only [set]
  split <;> simp [*]

/-- All the patterns on `n` points. -/
def allPatterns (n : Nat) : Nat := 1 <<< (1 <<< n) - 1

theorem testBit_allPatterns {p : Nat} : (allPatterns n).testBit p = decide (p < 2 ^ n) := by
  simp [allPatterns, Nat.one_shiftLeft]

/-- The patterns on `n` points with the first label at `x`. -/
def firstLabelAt (x : Point) : (n : Nat) → Nat
  | 0 => 1
  | n + 1 =>
    if n ≤ x then allPatterns x
    else
      let half := firstLabelAt x n
      half ||| half <<< (1 <<< n)

theorem firstLabelAt_sound {p : Nat} (set : (firstLabelAt x n).testBit p) :
    p.testBit x = false := by
  induction n generalizing p with
  | zero => simp [Nat.testBit_one_eq_true_iff_self_eq_zero.1 set]
  | succ n ih =>
    unfold firstLabelAt at set
    split at set
    · exact Nat.testBit_lt_two_pow (by simpa [testBit_allPatterns] using set)
    · simp only [Nat.testBit_or, Nat.testBit_shiftLeft, Nat.one_shiftLeft, Bool.or_eq_true,
        Bool.and_eq_true, decide_eq_true_eq] at set
      obtain low | ⟨large, high⟩ := set
      · exact ih low
      · rw [← Nat.add_sub_cancel' large, Nat.testBit_two_pow_add_gt (by omega), ih high]

/-- The patterns on `n` points that are not among those with these numbers. The list is halved
point by point, since setting the bits one at a time would copy the bitset for each. -/
def absentFrom (taken : List Nat) : (n : Nat) → Nat
  | 0 => if taken.isEmpty then 1 else 0
  | n + 1 =>
    if taken.isEmpty then allPatterns (n + 1) else
    let (high, low) := taken.partition (·.testBit n)
    absentFrom low n ||| absentFrom high n <<< (1 <<< n)

theorem absentFrom_sound {taken : List Nat} {p : Nat} (set : (absentFrom taken n).testBit p) :
    p < 2 ^ n ∧ ∀ row ∈ taken, ∃ x < n, row.testBit x ≠ p.testBit x := by
  induction n generalizing taken p with
  | zero =>
    cases taken with
    | nil => simp [Nat.testBit_one_eq_true_iff_self_eq_zero.1 set]
    | cons => simp [absentFrom] at set
  | succ n ih =>
    unfold absentFrom at set
    split at set
    next empty => simpa [List.isEmpty_iff.1 empty, testBit_allPatterns] using set
    simp only [List.partition_eq_filter_filter, Nat.testBit_or, Nat.testBit_shiftLeft,
      Nat.one_shiftLeft, Bool.or_eq_true, Bool.and_eq_true, decide_eq_true_eq] at set
    obtain low | ⟨large, high⟩ := set
    · have ⟨small, differs⟩ := ih low
      refine ⟨by omega, fun row mem => ?_⟩
      cases label : row.testBit n
      · have ⟨x, _, ne⟩ := differs row (by simp [mem, label])
        exact ⟨x, by omega, ne⟩
      · exact ⟨n, by omega, by simp [label, Nat.testBit_lt_two_pow small]⟩
    · obtain ⟨p, rfl⟩ := Nat.exists_eq_add_of_le large
      have ⟨small, differs⟩ := ih (Nat.add_sub_cancel_left .. ▸ high)
      refine ⟨by omega, fun row mem => ?_⟩
      cases label : row.testBit n
      · exact ⟨n, by omega,
          by simp [label, Nat.testBit_two_pow_add_eq, Nat.testBit_lt_two_pow small]⟩
      · have ⟨x, less, ne⟩ := differs row (by simp [mem, label])
        exact ⟨x, by omega, by rwa [Nat.testBit_two_pow_add_gt less]⟩

/-- Bitsets that the search uses again and again. -/
structure Masks where
  /-- The number of points to shatter. -/
  size : Nat
  patterns : Nat
  patterns_eq : patterns = allPatterns size
  firstLabel : Array Nat
  firstLabel_sound : ∀ x p, (firstLabel.getD x 0).testBit p → p.testBit x = false

def Masks.of (n size : Nat) : Masks where
  size
  patterns := allPatterns size
  patterns_eq := rfl
  firstLabel := .ofFn fun x : Fin n => firstLabelAt x n
  firstLabel_sound x p set := by
    by_cases below : x < n
    · exact firstLabelAt_sound (n := n) (by simpa [below] using set)
    · simp [below] at set

/-- Drops the point `x`: a pattern of the others is absent if both its extensions to `x` are. The
point `last` then moves to the place of `x`, which halves the length of the bitset. -/
def Masks.drop (masks : Masks) (absent : Nat) (last x : Point) : Nat :=
  let both := absent &&& absent >>> (1 <<< x) &&& masks.firstLabel.getD x 0
  both &&& masks.firstLabel.getD last 0 ||| both >>> (1 <<< last) <<< (1 <<< x)

variable {masks : Masks} {absent last : Nat}

/-- What is left of a pattern that is not absent is not absent. -/
theorem Masks.drop_sound (within : x ≤ last) (taken : ¬ absent.testBit (f.number (last + 1))) :
    ¬ (masks.drop absent last x).testBit ((f.set x (f last)).number last) := by
  have before := f.number_set (x := x) (n := last + 1) (f x)
  have after := f.number_set (x := x) (n := last) (f last)
  have top := (f.set x false).number_succ (n := last)
  have bit (less : x < last) := (f.set x (f last)).testBit_number less
  have small := (f.set x (f last)).number_lt last
  rw [f.set_self] at before
  generalize (f.set x (f last)).number last = p at *
  simp only [Pattern.set, if_true] at top bit
  simp only [drop, Nat.testBit_or, Nat.testBit_and, Nat.testBit_shiftLeft, Nat.testBit_shiftRight,
    Nat.one_shiftLeft, Bool.or_eq_true, Bool.and_eq_true, decide_eq_true_eq]
  rintro (⟨⟨⟨first, second⟩, mask⟩, _⟩ | ⟨large, ⟨first, second⟩, mask⟩)
  · have clear := masks.firstLabel_sound _ _ mask
    have : f.number (last + 1) = p ∨ f.number (last + 1) = 2 ^ x + p := by grind
    obtain same | same := this <;> exact taken (same ▸ ‹_›)
  · have less : x < last := (Nat.pow_lt_pow_iff_right (a := 2) (by decide)).1 (by omega)
    obtain ⟨q, rfl⟩ := Nat.exists_eq_add_of_le large
    rw [Nat.add_sub_cancel_left] at first second mask
    have clear := masks.firstLabel_sound _ _ mask
    rw [Nat.testBit_two_pow_add_gt less] at clear
    have label : f last := by simpa [Nat.testBit_two_pow_add_eq, clear] using bit less
    have : f.number (last + 1) = 2 ^ last + q ∨ f.number (last + 1) = 2 ^ x + (2 ^ last + q) := by
      grind
    obtain same | same := this <;> exact taken (same ▸ ‹_›)

/-- Each pattern on the points below `n` that are not dropped extends to one that is not absent. -/
def ShatteredWithout (absent n : Nat) (dropped : List Point) : Prop :=
  ∀ wanted : Pattern, ∃ f : Pattern,
    ¬ absent.testBit (f.number n) ∧ ∀ z < n, z ∉ dropped → f z = wanted z

theorem ShatteredWithout.drop {dropped : List Point} (masks : Masks)
    (shattered : ShatteredWithout absent (last + 1) (x :: dropped)) (within : x ≤ last)
    (earlier : ∀ z ∈ dropped, z < x) :
    ShatteredWithout (masks.drop absent last x) last dropped := by
  intro wanted
  obtain ⟨f, taken, agrees⟩ := shattered (wanted.set last (wanted x))
  refine ⟨_, masks.drop_sound within taken, fun z below kept => ?_⟩
  have here := agrees z
  have moved := agrees last
  have := earlier last
  simp only [Pattern.set, List.mem_cons] at here moved ⊢
  grind

/-- Looks for `count` points below `bound` to drop, from last to first, such that no pattern is
absent on the rest. A point that has moved is never dropped, since only earlier places are. -/
def Masks.search (masks : Masks) (absent bound : Nat) : (count : Nat) → Option (List Point)
  | 0 => if absent &&& masks.patterns = 0 then some [] else none
  | count + 1 => (List.range' count (bound - count)).findSome? fun x =>
    (masks.search (masks.drop absent (masks.size + count) x) x count).map (x :: ·)

theorem length_le_of_decreasing {dropped : List Point}
    (decreasing : (x :: dropped).Pairwise (· > ·)) : dropped.length ≤ x :=
  have ⟨earlier, rest⟩ := List.pairwise_cons.1 decreasing
  length_le_of_lt (rest.imp Nat.ne_of_gt) earlier

theorem Masks.search_complete {dropped : List Point} {bound : Nat}
    (shattered : ShatteredWithout absent (masks.size + dropped.length) dropped)
    (decreasing : (bound :: dropped).Pairwise (· > ·))
    (within : bound ≤ masks.size + dropped.length) :
    masks.search absent bound dropped.length ≠ none := by
  induction dropped generalizing absent bound with
  | nil =>
    suffices absent &&& masks.patterns = 0 by simp [search, this]
    refine Nat.eq_of_testBit_eq fun p => ?_
    obtain ⟨f, taken, agrees⟩ := shattered p.testBit
    suffices p < 2 ^ masks.size → f.number masks.size = p by
      simp only [Nat.testBit_and, masks.patterns_eq, testBit_allPatterns, Nat.zero_testBit]
      grind
    refine fun small => Nat.eq_of_testBit_eq fun z => ?_
    obtain below | past := Nat.lt_or_ge z masks.size
    · rw [f.testBit_number below, agrees z below (by simp)]
    · have power := Nat.pow_le_pow_right (n := 2) (by decide) past
      have := f.number_lt masks.size
      rw [Nat.testBit_lt_two_pow (by omega), Nat.testBit_lt_two_pow (by omega)]
  | cons x dropped ih =>
    have ⟨below, decreasing⟩ := List.pairwise_cons.1 decreasing
    have less : (x : Nat) < bound := below x (.head _)
    have room := length_le_of_decreasing decreasing
    have within : x ≤ masks.size + dropped.length :=
      Nat.le_of_lt_succ (Nat.lt_of_lt_of_le less within)
    refine fun failed => ih (shattered.drop masks within (List.pairwise_cons.1 decreasing).1)
      decreasing within (Option.map_eq_none_iff.1 (List.findSome?_eq_none_iff.1 failed x ?_))
    exact List.mem_range'_1.2 ⟨room, by grind⟩

end Certify.Sparse
