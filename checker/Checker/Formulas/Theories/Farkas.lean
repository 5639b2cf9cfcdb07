import Checker.Formulas.Lemmas.Polynomials
import Checker.Trusted.Failure
/-! # The Farkas argument: a positive combination of true inequalities is not absurd -/
namespace Certify.Formulas.Theories
open OrderedField Lean.Grind

/-- A monomial of the point at one slot, times a monomial of the parameters for one pattern. -/
structure Unknown where
  slot : Nat
  pattern : Nat
  monomial : MixedMonomial
  deriving Ord, DecidableEq

variable {K : OrderedField} {x w : Nat → Nat → K}

/-- `x i` has the values of the point's unknowns at slot `i`, and `w p` those for pattern `p`. -/
def Unknown.value (x w : Nat → Nat → K) (unknown : Unknown) : K :=
  unknown.monomial.value (x unknown.slot) (w unknown.pattern)

def Unknown.one : Unknown := ⟨0, 0, [], []⟩

/-- A polynomial for pattern `p` at slot `i`. All slots share a monomial of the parameters, and all
patterns one of the point. -/
def rowOf (f : Polynomial) (p i : Nat) : Sparse Unknown :=
  f.map fun (monomial, c) =>
    (⟨if monomial.point = [] then 0 else i, if monomial.parameters = [] then 0 else p, monomial⟩, c)

theorem value_rowOf {f : Polynomial} {p i : Nat} :
    Sparse.value (Unknown.value x w) (rowOf f p i) = f.value (x i) (w p) := by
  rw [rowOf, Sparse.value, sumOver_map]
  refine sumOver_congr fun ⟨⟨point, parameters⟩, c⟩ _ => ?_
  cases point <;> cases parameters <;> rfl

/-- A test `row ≥ 0`, with an outcome and a multiplier. -/
structure Summand where
  row : Sparse Unknown
  holds : Bool
  multiplier : Nat

def Summand.Agrees (v : Unknown → K) (summand : Summand) : Prop :=
  0 ≤ Sparse.value v summand.row ↔ summand.holds

def Summand.scaled (summand : Summand) : Sparse Unknown :=
  Sparse.scale (if summand.holds then summand.multiplier else -summand.multiplier) summand.row

theorem Summand.Agrees.sign {v : Unknown → K} {summand : Summand} (agrees : summand.Agrees v)
    (positive : 0 < summand.multiplier) : 0 ≤ Sparse.value v summand.scaled ∧
      (summand.holds = false → 0 < Sparse.value v summand.scaled) := by
  have positive : 0 < K.ofRat summand.multiplier := ofRat_pos.2 (Rat.natCast_pos.2 positive)
  rw [scaled, Sparse.value_scale]
  cases outcome : summand.holds <;> rw [Agrees, outcome] at agrees
  · have negative := OrderedRing.mul_neg_of_pos_of_neg positive
      (b := Sparse.value v summand.row) (Std.not_le.1 (by simpa using agrees))
    rw [if_neg nofun, ofRat_neg, Ring.neg_mul]
    clear agrees
    grind only
  · exact ⟨OrderedRing.mul_nonneg (Std.le_of_lt positive) (agrees.2 rfl), nofun⟩

theorem value_flatMap {v : Unknown → K} (summands : List Summand) :
    Sparse.value v (summands.flatMap Summand.scaled) =
      sumOver summands fun summand => Sparse.value v summand.scaled := by
  induction summands with
  | nil => rfl
  | cons _ _ ih => rw [List.flatMap_cons, Sparse.value_append, ih, sumOver_cons]

/-- If each test had its outcome, the sum would be at least 0, and positive if some test fails. -/
def requireAbsurd (summands : List Summand) : Check (PLift (∀ (K : OrderedField)
    (x w : Nat → Nat → K), ∃ summand ∈ summands, ¬ summand.Agrees (Unknown.value x w))) := do
  let ⟨positive⟩ ← require (∀ summand ∈ summands, 0 < summand.multiplier)
    "a multiplier must be positive"
  let total := Sparse.normalize (summands.flatMap Summand.scaled)
  let c := (total.head?.map (·.2)).getD 0
  let ⟨constant⟩ ← require (total = [] ∨ total = [(.one, c)]) "the parameters do not cancel"
  let ⟨absurd⟩ ← require (c < 0 ∨ c = 0 ∧ ∃ summand ∈ summands, summand.holds = false)
    "the sum is no contradiction"
  return ⟨fun K x w => Classical.byContradiction fun all => by
    have sign summand (mem : summand ∈ summands) := Summand.Agrees.sign (v := Unknown.value x w)
      (Classical.byContradiction fun differs => all ⟨summand, mem, differs⟩) (positive summand mem)
    have sum : Sparse.value (Unknown.value x w) total = K.ofRat c := by
      obtain empty | single := constant
      · simp [c, empty]
      · rw [single]
        simp [Unknown.value, Unknown.one, MixedMonomial.value, Semiring.mul_one, Semiring.add_zero]
    rw [Sparse.value_normalize, value_flatMap] at sum
    obtain negative | ⟨zero, strict, mem, fails⟩ := absurd
    · exact Rat.not_le.2 negative (ofRat_nonneg.1 (sum ▸ sumOver_nonneg (sign · · |>.1)))
    · exact Rat.ne_of_gt (ofRat_pos.1
        (sum ▸ sumOver_pos (sign · · |>.1) mem ((sign strict mem).2 fails))) zero⟩

end Certify.Formulas.Theories
