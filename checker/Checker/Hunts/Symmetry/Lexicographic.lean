/-! # Among things that are described by a row of truth values, one is lexicographically greatest -/
namespace Certify.Hunts

/-- If there is anything, there is one that no other beats at the first place where they differ. -/
theorem exists_greatest {α : Type} (some : α) (truth : α → Nat → Prop) (places : Nat) :
    ∃ best, ∀ other, ∀ i < places,
      (∀ t < i, truth best t ↔ truth other t) → truth other i → truth best i := by
  induction places with
  | zero => exact ⟨some, by simp⟩
  | succ last ih =>
    obtain ⟨best, greatest⟩ := ih
    by_cases improves : ∃ better, (∀ t < last, truth best t ↔ truth better t) ∧ truth better last
    · obtain ⟨better, tied, wins⟩ := improves
      refine ⟨better, fun other i inside agree holds => ?_⟩
      rcases Nat.lt_succ_iff_lt_or_eq.1 inside with earlier | rfl
      · exact (tied i earlier).1 <| greatest other i earlier
          (fun t before => (tied t (by omega)).trans (agree t before)) holds
      · exact wins
    · refine ⟨best, fun other i inside agree holds => ?_⟩
      rcases Nat.lt_succ_iff_lt_or_eq.1 inside with earlier | rfl
      · exact greatest other i earlier agree holds
      · exact absurd ⟨other, agree, holds⟩ improves

end Certify.Hunts
