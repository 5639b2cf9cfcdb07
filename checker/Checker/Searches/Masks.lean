import Counting
/-! # Counting at many points at once

A mask has a bit for each of up to 63 points, so that Lean keeps it in a machine word. These
functions find the points that many of some masks have, in a few instructions for each mask. -/
namespace Certify.Searches

variable {α : Type} {mask : α → Nat} {items : List α} {j m : Nat}

/-- `Nat.testBit`, without a call. -/
@[inline] def hasBit (mask j : Nat) : Bool := 1 &&& (mask >>> j) != 0

@[simp] theorem hasBit_eq : hasBit m j = m.testBit j := rfl

/-- The bits that some mask has. -/
@[inline] def once (mask : α → Nat) (items : List α) : Nat :=
  items.foldl (fun seen a => seen ||| mask a) 0

theorem testBit_once : (once mask items).testBit j ↔ ∃ a ∈ items, (mask a).testBit j := by
  rw [once, ← List.foldr_reverse]
  simp only [← List.mem_reverse (as := items)]
  induction items.reverse <;> simp [*, or_comm]

/-- The bits that two masks have. -/
@[specialize] def twice (mask : α → Nat) (items : @& List α) (seen again : Nat := 0) : Nat :=
  match items with
  | [] => again
  | a :: rest =>
    let bits := mask a
    twice mask rest (seen ||| bits) (again ||| (seen &&& bits))

theorem testBit_twice (many : 2 ≤ items.countP (mask · |>.testBit j)) :
    (twice mask items).testBit j := by
  suffices ∀ seen again : Nat, again.testBit j ∨
      2 ≤ (seen.testBit j).toNat + items.countP (mask · |>.testBit j) →
      (twice mask items seen again).testBit j from this 0 0 (.inr (by omega))
  clear many
  induction items with
  | nil => grind [twice, Bool.toNat_le]
  | cons a rest ih =>
    refine fun seen again many => ih _ _ ?_
    rw [List.countP_cons] at many
    rw [Nat.testBit_or, Nat.testBit_or, Nat.testBit_and]
    revert many
    cases again.testBit j <;> cases seen.testBit j <;> cases (mask a).testBit j <;>
      simp [-List.one_le_countP_iff] <;> omega

/-- Adds the masks in pairs to a running sum, as a full adder does, and keeps the carries. At each
bit, half as many of those are set. -/
@[specialize] def carries (mask : α → Nat) (items : @& List α) (sum : Nat := 0)
    (before : List Nat := []) : List Nat :=
  match items with
  | [] => before
  | [a] => (sum &&& mask a) :: before
  | a :: b :: rest =>
    let first := mask a
    let second := mask b
    let odd := first ^^^ second
    carries mask rest (sum ^^^ odd) (((first &&& second) ||| (sum &&& odd)) :: before)

theorem countP_carries {sum : Nat} {before : List Nat} :
    (carries mask items sum before).countP (·.testBit j) = before.countP (·.testBit j) +
      ((sum.testBit j).toNat + items.countP (mask · |>.testBit j)) / 2 := by
  fun_induction carries mask items sum before
  case case1 sum _ => cases sum.testBit j <;> simp
  case case2 sum _ a =>
    simp only [List.countP_cons, Nat.testBit_and]
    cases sum.testBit j <;> cases (mask a).testBit j <;> simp
  case case3 sum _ a b _ first second odd ih =>
    simp only [ih, List.countP_cons, Nat.testBit_and, Nat.testBit_or, Nat.testBit_xor, odd, first,
      second]
    cases sum.testBit j <;> cases (mask a).testBit j <;> cases (mask b).testBit j <;> simp <;> omega

/-- The bits that `2 ^ (e + 1)` of the masks have. -/
def inMany : (e : Nat) → List Nat → Nat
  | 0, masks => twice id masks
  | e + 1, masks => inMany e (carries id masks)

/-- The bits that the masks of `2 ^ e` of the rows have. -/
def frequent (masks : @& Array Nat) (rows : @& List Nat) : (e : Nat) → Nat
  | 0 => once (masks.getD · 0) rows
  | 1 => twice (masks.getD · 0) rows
  | e + 2 => inMany e (carries (masks.getD · 0) rows)

theorem le_countP {p : α → Bool} (many : AtLeast (fun a => a ∈ items ∧ p a) m) :
    m ≤ items.countP p :=
  List.countP_eq_length_filter ▸ many.le_length fun _ => List.mem_filter.2

theorem atLeast_two {P : α → Prop} {a b : α} (first : P a) (second : P b) (different : a ≠ b) :
    AtLeast P 2 := ⟨[a, b], by simpa, rfl, by simp [first, second]⟩

theorem testBit_frequent {masks : Array Nat} {rows : List Nat} {e : Nat}
    (many : AtLeast (fun h => h ∈ rows ∧ (masks.getD h 0).testBit j) (2 ^ e)) :
    (frequent masks rows e).testBit j := by
  have halved {α} {mask : α → Nat} {items : List α} {e : Nat}
      (many : 2 ^ (e + 2) ≤ items.countP (mask · |>.testBit j)) :
      2 ^ (e + 1) ≤ (carries mask items).countP (·.testBit j) := by
    rw [countP_carries]
    rw [Nat.pow_succ] at many
    omega
  have counted (e) (masks : List Nat) (many : 2 ^ (e + 1) ≤ masks.countP (·.testBit j)) :
      (inMany e masks).testBit j := by
    induction e generalizing masks with
    | zero => exact testBit_twice many
    | succ e ih => exact ih _ (halved many)
  match e, le_countP many with
  | 0, many => exact testBit_once.2 (List.countP_pos_iff.1 many)
  | 1, many => exact testBit_twice many
  | e + 2, many => exact counted e _ (halved many)

end Certify.Searches
