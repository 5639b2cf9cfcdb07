import Checker.Formulas.Numbers
import Checker.Trusted.Formulas.Meaning
/-! # The operations that terms are made of

Each has a value in any ordered field, an exact one on fractions, and a span on ranges. -/
namespace Certify.Formulas
open OrderedField

/-- Truth is 0 or 1. The operands of `ifElse` are the condition, then the branch for true. -/
inductive Op where
  | variable | number (value : Rat) | add | mul | mod | and | ge | not | ifElse
  deriving DecidableEq, Hashable

def Op.arity : Op → Nat
  | .variable | .number _ => 0
  | .not => 1
  | .ifElse => 3
  | _ => 2

variable {K : OrderedField}

open Classical in
noncomputable def Op.apply : Op → List K → K
  | .number r, _ => K.ofRat r
  | .add, [a, b] => a + b
  | .mul, [a, b] | .and, [a, b] => a * b
  | .mod, [a, b] => Operation.mod.apply [a, b]
  | .ge, [a, b] => K.ofTruth (b ≤ a)
  | .not, [a] => 1 - a
  | .ifElse, [condition, yes, no] => if condition = 0 then no else yes
  | _, _ => 0

def remainder (a b : Rat) : Int := if a.den = 1 ∧ b.den = 1 then a.num.fmod b.num else 0

def Op.eval : Op → List Rat → Rat
  | .number r, _ => r
  | .add, [a, b] => a + b
  | .mul, [a, b] | .and, [a, b] => a * b
  | .mod, [a, b] => remainder a b
  | .ge, [a, b] => if b ≤ a then 1 else 0
  | .not, [a] => 1 - a
  | .ifElse, [condition, yes, no] => if condition = 0 then no else yes
  | _, _ => 0

theorem intCast_num {r : Rat} (whole : r.den = 1) : (r.num : Rat) = r := Rat.ext rfl whole.symm

theorem mod_ofRat (a b : Rat) :
    Operation.mod.apply [K.ofRat a, K.ofRat b] = K.ofInt (remainder a b) := by
  have whole (r : Rat) (n : Int) : K.ofRat r = K.ofInt n ↔ r.den = 1 ∧ r.num = n := by
    rw [← ofRat_intCast, ofRat_inj]
    exact ⟨fun same => by simp [same], fun ⟨den, num⟩ => num ▸ (intCast_num den).symm⟩
  rw [Operation.apply, remainder]
  split
  next found =>
    have ⟨first, second⟩ := found.choose_spec.imp (whole ..).1 (whole ..).1
    rw [if_pos ⟨first.1, second.1⟩, first.2, second.2]
  next none =>
    rw [if_neg fun both => none ⟨(a.num, b.num), by simpa [whole] using both⟩, ofInt_zero]

theorem Op.apply_ofRat {op : Op} {operands : List Rat} (arity : operands.length = op.arity) :
    op.apply (operands.map K.ofRat) = K.ofRat (op.eval operands) := by
  match op, operands, arity with
  | .variable, [], _ => exact ofRat_zero.symm
  | .number _, [], _ => rfl
  | .add, [_, _], _ => exact ofRat_add.symm
  | .mul, [_, _], _ | .and, [_, _], _ => exact ofRat_mul.symm
  | .mod, [a, b], _ => exact (mod_ofRat a b).trans ofRat_intCast.symm
  | .ge, [_, _], _ | .not, [_], _ | .ifElse, [_, _, _], _ =>
    simp [apply, eval, ofRat_sub, apply_ite K.ofRat, ofTruth]

/-- The least and the greatest value of an operation, with each operand in its range. -/
def Op.span : Op → List (Rat × Rat) → Rat × Rat
  | .number r, _ => (r, r)
  | .add, [(a, b), (c, d)] => (a + c, b + d)
  | .mul, [(a, b), (c, d)] | .and, [(a, b), (c, d)] =>
    (min (min (a * c) (a * d)) (min (b * c) (b * d)),
      max (max (a * c) (a * d)) (max (b * c) (b * d)))
  | .mod, [(a, b), (c, d)] => if a < b ∨ c < d then (0, d - 1) else (remainder a c, remainder a c)
  | .ge, [(a, b), (c, d)] => (if d ≤ a then 1 else 0, if c ≤ b then 1 else 0)
  | .not, [(a, b)] => (1 - b, 1 - a)
  | .ifElse, [(a, b), yes, no] =>
    if 0 < a then yes else if a = 0 ∧ b = 0 then no else (min yes.1 no.1, max yes.2 no.2)
  | _, _ => (0, 0)

abbrev Between (range : Rat × Rat) (r : Rat) : Prop := range.1 ≤ r ∧ r ≤ range.2

private theorem mul_between {a b x : Rat} (inside : Between (a, b) x) (y : Rat) :
    min (a * y) (b * y) ≤ x * y ∧ x * y ≤ max (a * y) (b * y) := by
  rcases Rat.le_total (a := 0) (b := y) with sign | sign
  · have : a * y ≤ x * y := Rat.mul_le_mul_of_nonneg_right inside.1 sign
    have : x * y ≤ b * y := Rat.mul_le_mul_of_nonneg_right inside.2 sign
    grind -ring
  · have : x * y ≤ a * y := Lean.Grind.OrderedRing.mul_le_mul_of_nonpos_right inside.1 sign
    have : b * y ≤ x * y := Lean.Grind.OrderedRing.mul_le_mul_of_nonpos_right inside.2 sign
    grind -ring

private theorem max_le_max {a b c d : Rat} (left : a ≤ c) (right : b ≤ d) : max a b ≤ max c d := by
  grind

private theorem min_le_min {a b c d : Rat} (left : a ≤ c) (right : b ≤ d) : min a b ≤ min c d := by
  grind

private theorem mul_span {p q : Rat × Rat} {x y : Rat} (first : Between p x)
    (second : Between q y) :
    Between (Op.mul.span [p, q]) (x * y) := by
  have outer := mul_between first y
  have left := mul_between second p.1
  have right := mul_between second p.2
  simp only [Rat.mul_comm _ p.1, Rat.mul_comm _ p.2] at left right
  exact ⟨Rat.le_trans (min_le_min left.1 right.1) outer.1,
    Rat.le_trans outer.2 (max_le_max left.2 right.2)⟩

private theorem remainder_between (x : Rat) {y : Rat} (positive : 1 ≤ y) :
    Between (0, y - 1) (remainder x y) := by
  unfold remainder
  split
  next whole =>
    obtain ⟨n, rfl⟩ : ∃ n : Int, y = n := ⟨_, (intCast_num whole.2).symm⟩
    have : 1 ≤ n := Rat.intCast_le_intCast.1 positive
    have := Int.fmod_nonneg_of_pos x.num (b := n) (by omega)
    have := Int.fmod_lt_of_pos x.num (b := n) (by omega)
    refine ⟨Rat.intCast_nonneg.2 ‹_›, ?_⟩
    simpa using Rat.intCast_le_intCast.2 (show x.num.fmod n ≤ n - 1 by omega)
  next => exact ⟨Rat.le_refl, (Rat.le_iff_sub_nonneg ..).1 positive⟩

private theorem mod_span {p q : Rat × Rat} {x y : Rat} (first : Between p x) (second : Between q y)
    (positive : 1 ≤ q.1) : Between (Op.mod.span [p, q]) (remainder x y) := by
  have := remainder_between x (Rat.le_trans positive second.1)
  show Between (if p.1 < p.2 ∨ q.1 < q.2 then _ else _) _
  split
  · exact ⟨this.1, by have := this.2; grind⟩
  · obtain ⟨rfl, rfl⟩ : x = p.1 ∧ y = q.1 := by clear this; grind
    exact ⟨Rat.le_refl, Rat.le_refl⟩

/-- A modulus must be at least 1. -/
theorem Op.eval_mem_span {α : Type} {op : Op} {operands : List α} {range : α → Rat × Rat}
    {value : α → Rat} (arity : operands.length = op.arity)
    (inside : ∀ a ∈ operands, Between (range a) (value a))
    (modulus : op = .mod → ∀ a ∈ operands.tail, 1 ≤ (range a).1) :
    Between (op.span (operands.map range)) (op.eval (operands.map value)) := by
  match op, operands, arity with
  | .variable, [], _ | .number _, [], _ => exact ⟨Rat.le_refl, Rat.le_refl⟩
  | .mul, [a, b], _ | .and, [a, b], _ => exact mul_span (inside a (by simp)) (inside b (by simp))
  | .mod, [a, b], _ =>
    exact mod_span (inside a (by simp)) (inside b (by simp)) (modulus rfl b (by simp))
  | .add, [_, _], _ | .ge, [_, _], _ | .not, [_], _ | .ifElse, [_, _, _], _ =>
    clear modulus
    simp only [List.forall_mem_cons, List.not_mem_nil, false_implies, implies_true] at inside
    simp only [List.map, span, eval]
    grind -ring

/-- The number is a multiple of `1 / grid`. -/
def OnGrid (grid : Nat) (r : Rat) : Prop := ∃ n : Int, r * grid = n

theorem OnGrid.whole (grid : Nat) (n : Int) : OnGrid grid n :=
  ⟨n * grid, by simp [Rat.intCast_natCast]⟩

theorem OnGrid.den (r : Rat) : OnGrid r.den r := by
  refine ⟨r.num, ?_⟩
  have := Rat.div_mul_cancel (a := r.num) (b := r.den) (by simpa using r.den_nz)
  rwa [← Rat.mkRat_eq_div, Rat.mkRat_self] at this

variable {g h : Nat} {r s : Rat}

theorem onGrid_one : OnGrid 1 r ↔ ∃ n : Int, r = n := by simp [OnGrid]

theorem OnGrid.mul (first : OnGrid g r) (second : OnGrid h s) : OnGrid (g * h) (r * s) := by
  obtain ⟨m, first⟩ := first
  obtain ⟨n, second⟩ := second
  exact ⟨m * n, by rw [Rat.intCast_mul, ← first, ← second, Rat.natCast_mul]; grind⟩

theorem OnGrid.finer (on : OnGrid g r) (divides : g ∣ h) : OnGrid h r := by
  obtain ⟨k, rfl⟩ := divides
  simpa using on.mul (.whole k 1)

theorem OnGrid.add (first : OnGrid g r) (second : OnGrid g s) : OnGrid g (r + s) := by
  obtain ⟨m, first⟩ := first
  obtain ⟨n, second⟩ := second
  exact ⟨m + n, by rw [Rat.add_mul, first, second, Rat.intCast_add]⟩

theorem OnGrid.sub (first : OnGrid g r) (second : OnGrid g s) : OnGrid g (r - s) := by
  obtain ⟨m, first⟩ := first
  obtain ⟨n, second⟩ := second
  exact ⟨m - n, by rw [Rat.intCast_sub, ← first, ← second]; grind⟩

end Certify.Formulas
