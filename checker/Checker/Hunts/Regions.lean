import Checker.Core.Rules
/-! # Regions: the sets of functions that a hunt's terms speak of -/
namespace Certify.Hunts

/-- A function, as its label at each point. -/
abbrev Labelling := Array Label

def Labelling.at (f : Labelling) : Hypothesis := fun x => f[x]?

theorem Labelling.at_injective {f g : Labelling} (same : f.at = g.at) : f = g :=
  Array.ext_getElem? (congrFun same)

/-- The bitset of one label. Lean shifts even a small `Nat` as a big number, which is slow. -/
def only (y : Nat) : Nat := if y < 64 then (1 <<< UInt64.ofNat y).toNat else 2 ^ y

theorem only_eq (y : Nat) : only y = 2 ^ y := by
  unfold only
  split
  · next small =>
    simpa [Nat.one_shiftLeft, Nat.mod_eq_of_lt small] using Nat.pow_lt_pow_right (by decide) small
  · rfl

/-- The bitset of the labels below `k`. -/
@[inline] def allBelow (k : Nat) : Nat := only k - 1

@[simp] theorem testBit_only {y z : Nat} : (only y).testBit z = decide (y = z) := by
  rw [only_eq, Nat.testBit_two_pow]

@[simp] theorem testBit_allBelow {k y : Nat} : (allBelow k).testBit y = decide (y < k) := by
  rw [allBelow, only_eq, Nat.testBit_two_pow_sub_one]

/-- For each point, a bitset of labels. -/
structure Region where
  sets : Array Nat
  deriving DecidableEq

/-- The remainder by a prime depends on every bit, however many labels there are. -/
instance : Hashable Region where
  hash region := region.sets.foldl (fun code labels => mixHash code (hash (labels % 4294967291))) 7

namespace Region

@[inline] def «at» (region : Region) (x : Point) : Nat := region.sets.getD x 0

/-- The hypothesis stays within the region's labels. -/
def Contains (region : Region) (h : Hypothesis) : Prop :=
  ∀ x y, h x = some y → (region.at x).testBit y

/-- The class has a hypothesis in the region. -/
def Meets (region : Region) (H : Class) : Prop := ∃ h, H h ∧ region.Contains h

/-- The region on `n` points with these bitsets. -/
@[inline] def build (n : Nat) (labels : Point → Nat) : Region :=
  ⟨(Array.range n).map labels⟩

theorem at_build {n x : Nat} {labels : Point → Nat} (inside : x < n) :
    (build n labels).at x = labels x := by
  simp [build, «at», inside]

theorem build_congr {n : Nat} {f g : Point → Nat} (same : ∀ x < n, f x = g x) :
    build n f = build n g :=
  congrArg mk (Array.map_congr_left fun x mem => same x (Array.mem_range.1 mem))

/-- The region of one function. -/
def of (f : Labelling) : Region := ⟨f.map only⟩

theorem contains_of {f : Labelling} {h : Hypothesis} :
    (of f).Contains h ↔ ∀ x y, h x = some y → f.at x = some y := by
  refine forall_congr' fun x => forall_congr' fun y => imp_congr_right fun _ => ?_
  cases cell : f[x]? <;> simp [of, «at», Labelling.at, cell]

end Region

/-- Two disjoint bitsets of labels. -/
abbrev Split := Nat × Nat

@[inline] def Split.side (split : Split) (second : Bool) : Nat :=
  if second then split.2 else split.1

end Certify.Hunts
