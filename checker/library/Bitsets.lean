import Counting
/-! # Sets of rows as the bits of a number -/
namespace Certify

/-- The rows with the property `p`. -/
def bitset (rows : List Row) (p : Row → Bool) : Nat :=
  rows.foldr (fun row bits => 2 * bits + (p row).toNat) 0

theorem testBit_bitset {rows : List Row} {p : Row → Bool} {i : Nat} :
    (bitset rows p).testBit i ↔ ∃ row, rows[i]? = some row ∧ p row := by
  induction rows generalizing i with
  | nil => simp [bitset]
  | cons row rows ih =>
    have step : bitset (row :: rows) p = 2 * bitset rows p + (p row).toNat := rfl
    cases i with
    | zero => cases h : p row <;> simp [step, h]
    | succ i =>
      have : bitset (row :: rows) p / 2 = bitset rows p := by
        have := Bool.toNat_le (p row); omega
      rw [Nat.testBit_succ, this, ih]; simp

theorem land_bitset {rows : List Row} {p q : Row → Bool} :
    Nat.land (bitset rows p) (bitset rows q) = bitset rows fun row => p row && q row := by
  refine Nat.eq_of_testBit_eq fun i => Bool.eq_iff_iff.2 ?_
  cases index : rows[i]? <;> simp [testBit_bitset, index]

/-- At least `m` bits are set. Each step clears the lowest one. -/
def hasBits : Nat → Nat → Bool
  | 0, _ => true
  | m + 1, bits => !Nat.beq bits 0 && hasBits m (Nat.land bits (Nat.sub bits 1))

theorem pred_clears_one_bit (bits : Nat) :
    ∃ j, ∀ i, i ≠ j → bits.testBit i → (bits - 1).testBit i := by
  induction bits using Nat.strongRecOn with
  | _ bits ih =>
    by_cases zero : bits = 0
    · simp [zero]
    by_cases odd : bits % 2 = 1
    · refine ⟨0, fun | 0, ne => absurd rfl ne | i + 1, _ => ?_⟩
      simp [Nat.testBit_succ, show (bits - 1) / 2 = bits / 2 by omega]
    · obtain ⟨j, kept⟩ := ih (bits / 2) (by omega)
      refine ⟨j + 1, fun | 0, _ => by simp [odd] | i + 1, ne => ?_⟩
      simpa [Nat.testBit_succ, show (bits - 1) / 2 = bits / 2 - 1 by omega] using kept i (by omega)

theorem hasBits_of_atLeast {m bits : Nat} (many : AtLeast (bits.testBit ·) m) :
    hasBits m bits = true := by
  induction m generalizing bits with
  | zero => rfl
  | succ m ih =>
    obtain ⟨L, nodup, length, all⟩ := many
    obtain ⟨j, kept⟩ := pred_clears_one_bit bits
    have nonzero : Nat.beq bits 0 = false := by
      obtain ⟨i, mem⟩ := List.exists_mem_of_length_eq_add_one length
      cases bits with
      | zero => simpa using all i mem
      | succ => rfl
    have rest : AtLeast ((bits &&& (bits - 1)).testBit ·) (L.erase j).length :=
      ⟨_, nodup.erase j, rfl, fun i mem => by
        have ⟨ne, inL⟩ := nodup.mem_erase_iff.1 mem
        simp [all i inL, kept i ne (all i inL)]⟩
    rw [hasBits, nonzero]
    exact ih (rest.mono (by rw [List.length_erase]; split <;> omega) fun _ set => set)

end Certify
