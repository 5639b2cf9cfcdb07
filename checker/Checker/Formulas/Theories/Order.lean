import Checker.Formulas.Lemmas.Tests
import Checker.Formulas.Theories.Patterns
/-! # The theory `formula_order`: a threshold test is monotone along its axis -/
namespace Certify.Formulas.Theories.Order
open OrderedField Lean.Grind

variable {σ : Signature} {terms : Terms σ} {K : OrderedField}

/-- A polynomial in one kind of unknown. -/
abbrev Axis := Sparse Monomial

def axisOf (f : Polynomial) : Axis :=
  f.filterMap fun (key, c) => if key.point = [] then none else some (key.point, c)

def shiftOf (f : Polynomial) : Sparse Monomial :=
  f.filterMap fun (key, c) => if key.parameters = [] then none else some (key.parameters, c)

def offsetOf (f : Polynomial) : Rat :=
  f.foldr (fun (key, c) sum => if key.point = [] ∧ key.parameters = [] then c + sum else sum) 0

theorem value_separable {f : Polynomial} (separable : f.isSeparable) (x w : Nat → K) :
    f.value x w = Sparse.value (Monomial.value x) (axisOf f) +
      Sparse.value (Monomial.value w) (shiftOf f) + K.ofRat (offsetOf f) := by
  induction f with
  | nil => simp [axisOf, shiftOf, offsetOf, Semiring.add_zero]
  | cons entry f ih =>
    obtain ⟨first, others⟩ := Bool.and_eq_true_iff.1 separable
    rw [Polynomial.value, Sparse.value_cons, ← Polynomial.value, ih others]
    clear ih others separable
    obtain ⟨⟨_ | _, _ | _⟩, c⟩ := entry <;> cases first <;>
      simp [axisOf, shiftOf, offsetOf, MixedMonomial.value, ofRat_add] <;> grind only

/-- The test is `axis + shift + offset ≥ 0` if it is rising, and `≤ 0` if not. A point is *past* the
threshold where a rising test is true, or a falling one is false. -/
structure Threshold (terms : Terms σ) where
  term : Nat
  axis : Axis
  shift : Sparse Monomial
  offset : Rat
  rising : Bool
  isBit : (terms.get term).IsBit
  means : ∀ (K : OrderedField) (x w : List K), Allowed σ.point x → Allowed σ.parameters w →
    let sum := Sparse.value (Monomial.value (terms.atPoint x)) axis +
      Sparse.value (Monomial.value (terms.atSetting w)) shift + K.ofRat offset
    terms.value x w term ≠ 0 ↔ if rising then 0 ≤ sum else sum ≤ 0

theorem nonneg_iff_scaled {lead : Rat} (nonzero : lead ≠ 0) (a : K) :
    0 ≤ a ↔ if decide (0 < lead) then 0 ≤ K.ofRat lead⁻¹ * a else K.ofRat lead⁻¹ * a ≤ 0 := by
  have scaled {c : Rat} (positive : 0 < c) : 0 ≤ K.ofRat c⁻¹ * a ↔ 0 ≤ a := by
    have := Field.IsOrdered.mul_le_mul_iff_of_pos_left (a := 0) (b := a)
      (ofRat_pos.2 (Rat.inv_pos.2 positive))
    rwa [Semiring.mul_zero] at this
  by_cases positive : 0 < lead
  · rw [if_pos (decide_eq_true positive), scaled positive]
  · rw [if_neg (by simpa using positive), ← scaled (c := -lead) (by clear scaled; grind only),
      Field.inv_neg, ofRat_neg, Ring.neg_mul, OrderedAdd.neg_nonneg_iff]

/-- The term as a threshold test, if it is one. Dividing by the last coefficient makes equal the
axes that are multiples of each other. -/
def threshold (terms : Terms σ) (t : Nat) : Check (Option (Threshold terms)) := do
  let (some ⟨f, means⟩, _) ← terms.inequality t | return none
  let lead := (f.getLast?.map (·.2)).getD 0
  let scaled : Polynomial := Sparse.scale lead⁻¹ f
  if found : lead ≠ 0 ∧ scaled.isSeparable ∧ axisOf scaled ≠ [] ∧ (terms.get t).IsBit then
    return some {
      term := t, axis := axisOf scaled, shift := shiftOf scaled, offset := offsetOf scaled
      rising := 0 < lead, isBit := found.2.2.2
      means K x w point setting := by
        rw [means (terms.unknowns point setting), Ne, ofTruth_eq_zero, Classical.not_not,
          nonneg_iff_scaled found.1, ← value_separable found.2.1, ← Sparse.value_scale] }
  else return none

/-- On each of these axes, points are compared by its value. -/
def axes (terms : Terms σ) (listed : Array Axis) : Axes := fun _ a x y =>
  Sparse.value (Monomial.value (terms.atPoint x)) (listed.getD a []) ≤
    Sparse.value (Monomial.value (terms.atPoint y)) (listed.getD a [])

theorem isOrder {listed : Array Axis} (K : OrderedField) (a : Nat) :
    TotalPreorder (axes terms listed K a) :=
  ⟨fun _ _ => Std.le_total, fun _ _ _ => Std.le_trans⟩

/-- The thresholds that the label is made of, by their terms, and their distinct axes. -/
structure Tests (terms : Terms σ) where
  thresholds : Std.HashMap Nat (Threshold terms) := {}
  axes : Array Axis := #[]
  numbers : Std.HashMap Axis Nat := {}

def Tests.add (tests : Tests terms) (test : Threshold terms) : Tests terms :=
  let ⟨thresholds, axes, numbers⟩ := tests
  let thresholds := thresholds.insert test.term test
  if numbers.contains test.axis then ⟨thresholds, axes, numbers⟩
  else ⟨thresholds, axes.push test.axis, numbers.insert test.axis axes.size⟩

def Tests.below (terms : Terms σ) (root : Nat) : Check (Tests terms) :=
  (terms.below [root]).foldlM (init := {}) fun tests t =>
    return (← threshold terms t).elim tests tests.add

def Threshold.past (test : Threshold terms) (p i : Nat) : Literal Variable :=
  if test.rising then reaches terms test.term p i else negate (reaches terms test.term p i)

theorem Threshold.holds_past (test : Threshold terms) {holds : Variable → Prop}
    (copies : Copies terms holds) (p i : Nat) :
    let sum := Sparse.value (Monomial.value (terms.atPoint (copies.point i))) test.axis +
      Sparse.value (Monomial.value (terms.atSetting (copies.setting p))) test.shift +
        copies.K.ofRat test.offset
    (test.past p i).Holds holds ↔ if test.rising then 0 ≤ sum else 0 < sum := by
  have means := (copies.holds_true test.isBit).trans
    (test.means _ _ _ (copies.isPoint i) (copies.isSetting p))
  unfold past
  split
  next rising => simpa only [if_pos rising] using means
  next falling => simp only [if_neg falling, holds_negate, means, Std.not_le]

theorem past_monotone {offset larger : K} {isEqual : Prop} [Decidable isEqual]
    (lower : offset ≤ larger) (equal : offset = larger ↔ isEqual) (first second : Bool)
    (x y shift : K) :
    (if isEqual ∧ first ∧ !second then y ≤ x else ¬ x ≤ y) ∨
      ¬ (if first then 0 ≤ x + shift + offset else 0 < x + shift + offset) ∨
        if second then 0 ≤ y + shift + larger else 0 < y + shift + larger := by
  cases first <;> cases second <;> grind only

variable (question : Question terms) (tests : Tests terms)

/-- If slot `i` is past the threshold of one test, and `j` is after `i`, then `j` is past that of
another that is no higher. From `≥` to `>` with equal offsets, a tie is not enough. -/
def monotone (t u p i j : Nat) : question.Cited (axes terms tests.axes) := do
  let (some one, some other) := (tests.thresholds[t]?, tests.thresholds[u]?)
    | reject "these must be threshold tests"
  let a := tests.numbers.getD one.axis 0
  let ⟨⟨axis, otherAxis, shift⟩⟩ ← require
    (tests.axes.getD a [] = one.axis ∧ other.axis = one.axis ∧ other.shift = one.shift)
    "the tests must have the same axis and shift"
  let ⟨lower⟩ ← require (one.offset ≤ other.offset) "the second threshold must not be the higher"
  let notAfter := if one.offset = other.offset ∧ one.rising ∧ !other.rising
    then pos (.before a j i) else neg (.before a i j)
  return Possible.clause [notAfter, negate (one.past p i), other.past p j]
    fun holds ⟨copies, answer⟩ => by
      simp only [satisfied_cons, satisfied_nil, holds_negate, Threshold.holds_past _ copies,
        notAfter, apply_ite (Literal.Holds holds), holds_pos, holds_neg, answer.before, axes, axis,
        otherAxis, shift, or_false]
      exact past_monotone (ofRat_le.2 lower) ofRat_inj ..

def refute (settings : Settings) :
    Reading (PLift (∀ holds, ¬ question.possible (axes terms tests.axes) holds)) :=
  let asSlot (json : Json) := json.asIndex question.size "slot"
  let asAxis (json : Json) := json.asIndex tests.axes.size "axis"
  question.refute (axes terms tests.axes) settings fun
    | levels, "monotone", [t, u, p, i, j] => do
      monotone question tests (← t.asIndex terms.size "term") (← u.asIndex terms.size "term")
        (← p.asIndex levels.patterns "pattern") (← asSlot i) (← asSlot j)
    | _, "ascending", [i] => do
      let i ← i.asIndex (question.size - 1) "gap"
      return Possible.clause [pos (.before 0 i (i + 1))] fun _ ⟨_, answer⟩ =>
        ⟨_, .head _, holds_pos.2 ((answer.before ..).2 (answer.sorted i (by omega)))⟩
    | _, "total", [a, i, j] => do
      let (⟨a, _⟩, ⟨i, _⟩, ⟨j, _⟩) := (← asAxis a, ← asSlot i, ← asSlot j)
      return Possible.clause (pos (.before a i j) :: if i = j then [] else [pos (.before a j i)])
        fun _ ⟨copies, answer⟩ => by
          have total := (isOrder (terms := terms) (listed := tests.axes) copies.K a).total
            (copies.point i) (copies.point j)
          simp only [← answer.before] at total
          split
          next same => exact ⟨_, .head _, holds_pos.2 (by subst same; exact total.elim id id)⟩
          next => simpa [Satisfied] using total
    | _, "transitive", [a, i, j, k] => do
      let (a, i, j, k) := (← asAxis a, ← asSlot i, ← asSlot j, ← asSlot k)
      return Possible.clause [neg (.before a i j), neg (.before a j k), pos (.before a i k)]
        fun _ ⟨copies, answer⟩ => by
          simp only [satisfied_cons, satisfied_nil, holds_pos, holds_neg, answer.before, or_false]
          simp only [Classical.or_iff_not_imp_left, Classical.not_not]
          exact (isOrder copies.K a).transitive _ _ _
    | _, name, _ => noSuchAxiom ["monotone", "ascending", "total", "transitive"] name

end Certify.Formulas.Theories.Order
