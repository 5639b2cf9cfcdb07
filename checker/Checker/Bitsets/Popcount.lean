/-! # Counting the bits of a word

Lean has no instruction for this, so the bits are added in parallel: in pairs, in fours, in bytes,
and then the bytes by one multiplication. The first three stages act on each byte alone, so the
proof checks them on all 256 bytes. -/
namespace Certify

/-- It is irreducible, since a tactic that unfolds it would count up to its constants. -/
@[inline, irreducible] def popcount (word : UInt64) : UInt64 :=
  let pairs := word - ((word >>> (1 : UInt64)) &&& 0x5555555555555555)
  let fours := (pairs &&& 0x3333333333333333) + ((pairs >>> (2 : UInt64)) &&& 0x3333333333333333)
  let bytes := (fours + (fours >>> (4 : UInt64))) &&& 0x0f0f0f0f0f0f0f0f
  (0x0101010101010101 * bytes) >>> (56 : UInt64)

namespace Popcount

/-- How many of the lowest `n` bits are set. -/
def ones (n x : Nat) : Nat := (List.range n).countP x.testBit

def inPairs (byte : Nat) : Nat := byte - (byte &&& 0xaa) / 2

def inFours (byte : Nat) : Nat := (inPairs byte &&& 0x33) + (inPairs byte &&& 0xcc) / 4

theorem each_byte : ∀ byte < 256,
    (byte &&& 0xaa) % 2 = 0 ∧ (inPairs byte &&& 0xcc) % 4 = 0 ∧
    inFours byte % 16 ≤ 4 ∧ inFours byte / 16 ≤ 4 ∧
    inFours byte % 16 + inFours byte / 16 = ones 8 byte := by decide +kernel

/-- The lowest `n` bytes of `x`, with `f` applied to each. -/
def mapBytes (f : Nat → Nat) : Nat → Nat → Nat
  | 0, _ => 0
  | n + 1, x => f (x % 256) + 256 * mapBytes f n (x / 256)

/-- `n` copies of a byte. -/
def repeated (byte : Nat) : Nat → Nat
  | 0 => 0
  | n + 1 => byte + 256 * repeated byte n

variable {f g h : Nat → Nat} {n x : Nat}

theorem mapBytes_id : mapBytes id n x = x % 256 ^ n := by
  induction n generalizing x with
  | zero => simp [mapBytes, Nat.mod_one]
  | succ n ih => rw [mapBytes, ih, Nat.pow_succ', Nat.mod_mul, id]

theorem mapBytes_add (sum : ∀ byte < 256, f byte + g byte = h byte) :
    mapBytes f n x + mapBytes g n x = mapBytes h n x := by
  induction n generalizing x with
  | zero => rfl
  | succ n ih =>
    simp only [mapBytes, ← ih, ← sum (x % 256) (by omega)]
    omega

theorem mapBytes_div {d : Nat} (positive : 0 < d) (exact : ∀ byte < 256, f byte % d = 0) :
    mapBytes f n x / d = mapBytes (f · / d) n x := by
  refine Nat.div_eq_of_eq_mul_left positive ?_
  induction n generalizing x with
  | zero => simp [mapBytes]
  | succ n ih =>
    rw [mapBytes, mapBytes, ih, Nat.add_mul, Nat.mul_assoc,
      Nat.div_mul_cancel (Nat.dvd_of_mod_eq_zero (exact _ (by omega)))]

theorem and_bytes {a b : Nat} (x y : Nat) (aSmall : a < 256) (bSmall : b < 256) :
    (a + 256 * x) &&& (b + 256 * y) = (a &&& b) + 256 * (x &&& y) := by
  rw [← Nat.mod_add_div (_ &&& _) (2 ^ 8), Nat.and_mod_two_pow, Nat.and_div_two_pow]
  congr <;> omega

theorem mapBytes_and {mask : Nat} (maskSmall : mask < 256) (small : ∀ byte < 256, f byte < 256) :
    mapBytes f n x &&& repeated mask n = mapBytes (f · &&& mask) n x := by
  induction n generalizing x with
  | zero => exact Nat.and_zero _
  | succ n ih => rw [mapBytes, repeated, and_bytes _ _ (small _ (by omega)) maskSmall, ih, mapBytes]

theorem pairs_eq (word : UInt64) :
    (word - ((word >>> (1 : UInt64)) &&& 0x5555555555555555)).toNat =
      mapBytes inPairs 8 word.toNat := by
  have whole : mapBytes id 8 word.toNat = word.toNat :=
    mapBytes_id.trans (Nat.mod_eq_of_lt word.toNat_lt)
  have high : ((word >>> (1 : UInt64)) &&& 0x5555555555555555).toNat =
      (mapBytes id 8 word.toNat &&& repeated 0xaa 8) / 2 := by
    simp [whole, Nat.and_div_two, repeated, Nat.shiftRight_eq_div_pow]
  rw [mapBytes_and (f := id) (by decide) fun _ => id,
    mapBytes_div (f := (id · &&& 0xaa)) (by decide) fun byte small => (each_byte byte small).1]
    at high
  have sum := @mapBytes_add inPairs (fun byte => (id byte &&& 0xaa) / 2) id 8 word.toNat
    fun byte _ => Nat.sub_add_cancel (Nat.le_trans (Nat.div_le_self ..) Nat.and_le_left)
  rw [UInt64.toNat_sub_of_le _ _ (UInt64.le_iff_toNat_le.2 (by omega))]
  omega

/-- No half of a byte holds more than 4, so adding the halves carries nothing. -/
theorem halves_eq (n x : Nat) :
    mapBytes inFours n x % 16 ≤ 4 ∧ 2 * mapBytes inFours n x < 256 ^ n ∧
    (mapBytes inFours n x + mapBytes inFours n x / 16) &&& repeated 15 n =
      mapBytes (ones 8) n x := by
  induction n generalizing x with
  | zero => simp [mapBytes, repeated]
  | succ n ih =>
    obtain ⟨lowest, bounded, rest⟩ := ih (x / 256)
    obtain ⟨-, -, low, high, sum⟩ := each_byte (x % 256) (by omega)
    rw [mapBytes, mapBytes, repeated, ← rest, ← sum, Nat.pow_succ]
    clear rest sum ih
    generalize inFours (x % 256) = byte at *
    generalize mapBytes inFours n (x / 256) = above at *
    refine ⟨by omega, by omega, ?_⟩
    rw [show byte + 256 * above + (byte + 256 * above) / 16 =
      (byte + byte / 16 + 16 * (above % 16)) + 256 * (above + above / 16) by omega,
      and_bytes _ _ (by omega) (by decide), Nat.and_two_pow_sub_one_eq_mod _ 4]
    omega

theorem fours_eq {pairs : UInt64} (counted : pairs.toNat = mapBytes inPairs 8 x) :
    ((pairs &&& 0x3333333333333333) + ((pairs >>> (2 : UInt64)) &&& 0x3333333333333333)).toNat =
      mapBytes inFours 8 x := by
  have small : ∀ byte < 256, inPairs byte < 256 := fun _ => Nat.sub_lt_of_lt
  have low : (pairs &&& 0x3333333333333333).toNat = pairs.toNat &&& repeated 0x33 8 := by
    simp [repeated]
  have high : ((pairs >>> (2 : UInt64)) &&& 0x3333333333333333).toNat =
      (pairs.toNat &&& repeated 0xcc 8) / 2 ^ 2 := by
    rw [Nat.and_div_two_pow]
    simp [repeated, Nat.shiftRight_eq_div_pow]
  rw [UInt64.toNat_add, low, high, counted, mapBytes_and (by decide) small,
    mapBytes_and (by decide) small,
    mapBytes_div (by decide) fun byte small => (each_byte byte small).2.1,
    mapBytes_add (h := inFours) fun _ _ => rfl]
  have := (halves_eq 8 x).2.1
  omega

theorem bytes_eq {fours : UInt64} (counted : fours.toNat = mapBytes inFours 8 x) :
    ((fours + (fours >>> (4 : UInt64))) &&& 0x0f0f0f0f0f0f0f0f).toNat = mapBytes (ones 8) 8 x := by
  obtain ⟨-, bounded, sum⟩ := halves_eq 8 x
  rw [← counted] at bounded sum
  have shifted : (fours >>> (4 : UInt64)).toNat = fours.toNat / 16 := by
    simp [Nat.shiftRight_eq_div_pow]
  rw [← sum, UInt64.toNat_and, UInt64.toNat_add, shifted, Nat.mod_eq_of_lt (by omega)]
  rfl

theorem ones_byte : ones (8 + n) x = ones 8 (x % 256) + ones n (x / 256) := by
  rw [ones, List.range_add, List.countP_append, List.countP_map]
  congr 1 <;> refine List.countP_congr fun i below => ?_
  · simp [Nat.testBit_mod_two_pow x 8, List.mem_range.1 below]
  · simp [Nat.testBit_div_two_pow (n := 8), Nat.add_comm]

theorem ones_le (n x : Nat) : ones n x ≤ n :=
  Nat.le_trans List.countP_le_length (Nat.le_of_eq List.length_range)

/-- Multiplying by `0x0101…` leaves the sum of the lowest `i` bytes in byte `i`. -/
theorem running_sums (n x carry : Nat) (small : carry + 8 * (n + 1) < 256) :
    ∃ below above, below < 256 ^ n ∧
      repeated 1 (n + 1) * (carry + mapBytes (ones 8) (n + 1) x) =
        below + 256 ^ n * (carry + ones (8 * (n + 1)) x + 256 * above) := by
  have first := ones_le 8 (x % 256)
  induction n generalizing x carry with
  | zero =>
    have := @ones_byte 0 x
    exact ⟨0, 0, by decide, by simp [repeated, mapBytes, this, show ones 0 (x / 256) = 0 from rfl]⟩
  | succ n ih =>
    obtain ⟨below, above, bounded, product⟩ :=
      ih (x / 256) (carry + ones 8 (x % 256)) (by omega) (ones_le ..)
    have last (m : Nat) : repeated 1 (m + 1) = repeated 1 m + 256 ^ m := by
      induction m with
      | zero => rfl
      | succ m ih =>
        rw [repeated, Nat.pow_succ]
        conv => lhs; rw [ih]
        rw [repeated]
        omega
    refine ⟨carry + ones 8 (x % 256) + 256 * below,
      above + mapBytes (ones 8) (n + 1) (x / 256), by omega, ?_⟩
    rw [mapBytes, Nat.mul_succ 8 (n + 1), Nat.add_comm _ 8, ones_byte]
    have := last (n + 1)
    have : repeated 1 (n + 1 + 1) = 1 + 256 * repeated 1 (n + 1) := rfl
    grind

theorem sum_eq {bytes : UInt64} (counted : bytes.toNat = mapBytes (ones 8) 8 x) :
    ((0x0101010101010101 * bytes) >>> (56 : UInt64)).toNat = ones 64 x := by
  obtain ⟨below, above, bounded, product⟩ := running_sums 7 x 0 (by decide)
  have factor : (0x0101010101010101 : UInt64).toNat = repeated 1 8 := by decide
  rw [Nat.zero_add, Nat.zero_add] at product
  rw [UInt64.toNat_shiftRight, UInt64.toNat_mul, factor, counted, product,
    show (56 : UInt64).toNat % 64 = 56 from rfl, Nat.shiftRight_eq_div_pow]
  have := ones_le 64 x
  clear product factor counted
  simp only [Nat.reduceAdd, Nat.reduceMul]
  omega

end Popcount

theorem toNat_popcount (word : UInt64) :
    (popcount word).toNat = (List.range 64).countP word.toNat.testBit := by
  unfold popcount
  exact Popcount.sum_eq (Popcount.bytes_eq (Popcount.fours_eq (Popcount.pairs_eq word)))

theorem popcount_le (word : UInt64) : (popcount word).toNat ≤ 64 :=
  toNat_popcount word ▸ Popcount.ones_le ..

end Certify
