import Checker.Formulas.Lemmas.Sums
import Checker.Formulas.Numbers
/-! # Sparse vectors and polynomials with rational coefficients

The operations keep the keys in increasing order and drop zeros, so that equal polynomials are equal
lists. No proof relies on that order: the value of any list is the sum of its entries. -/
namespace Certify.Formulas
open OrderedField Lean.Grind

variable {K : OrderedField}

/-- A linear combination of keys. -/
abbrev Sparse (κ : Type) := List (κ × Rat)

namespace Sparse
variable {κ : Type} {v : κ → K} {f g : Sparse κ} {key : κ} {c : Rat}

def value (v : κ → K) (f : Sparse κ) : K := sumOver f fun entry => K.ofRat entry.2 * v entry.1

@[simp] theorem value_nil : value v [] = 0 := rfl

@[simp] theorem value_cons : value v ((key, c) :: f) = K.ofRat c * v key + value v f := rfl

theorem value_append : value v (f ++ g) = value v f + value v g := sumOver_append

def scale (factor : Rat) (f : Sparse κ) : Sparse κ :=
  if factor = 0 then [] else f.map fun entry => (entry.1, factor * entry.2)

theorem value_scale : value v (scale c f) = K.ofRat c * value v f := by
  unfold scale
  split
  next zero => rw [zero, ofRat_zero, Semiring.zero_mul, value_nil]
  next => simp only [value, sumOver_map, ofRat_mul, Semiring.mul_assoc, sumOver_mul]

theorem value_filter_nonzero : value v (f.filter (·.2 ≠ 0)) = value v f := by
  induction f with
  | nil => rfl
  | cons entry f ih =>
    obtain ⟨key, c⟩ := entry
    rw [value_cons, ← ih]
    by_cases zero : c = 0 <;> simp [zero, Semiring.zero_mul, AddCommMonoid.zero_add]

variable [DecidableEq κ]

/-- Puts an entry in front, or adds it to the first one if that has the same key. -/
@[inline] def push (entry : κ × Rat) : Sparse κ → Sparse κ
  | [] => [entry]
  | first :: rest =>
    if entry.1 = first.1 then (first.1, entry.2 + first.2) :: rest else entry :: first :: rest

theorem value_push : value v (push (key, c) f) = K.ofRat c * v key + value v f := by
  rcases f with _ | ⟨⟨other, d⟩, rest⟩
  · rfl
  · simp only [push]
    split
    next same => simp only [value_cons, same, ofRat_add, Semiring.right_distrib, Semiring.add_assoc]
    next => rfl

/-- Adds up neighbours with equal keys, and drops zeros. -/
@[specialize] def collect (f : Sparse κ) : Sparse κ := (f.foldr push []).filter (·.2 ≠ 0)

theorem value_collect : value v (collect f) = value v f := by
  rw [collect, value_filter_nonzero]
  induction f with
  | nil => rfl
  | cons entry f ih => rw [List.foldr_cons, value_push, ih]; rfl

variable [Ord κ]

@[specialize] def normalize (f : Sparse κ) : Sparse κ :=
  collect (f.mergeSort fun a b => (compare a.1 b.1).isLE)

theorem value_normalize : value v (normalize f) = value v f :=
  value_collect.trans (sumOver_perm (List.mergeSort_perm ..))

@[specialize] def add (f g : Sparse κ) : Sparse κ :=
  collect (f.merge g fun a b => (compare a.1 b.1).isLE)

theorem value_add : value v (add f g) = value v f + value v g :=
  value_collect.trans ((sumOver_perm (List.merge_perm_append ..)).trans value_append)

@[inline] def sub (f g : Sparse κ) : Sparse κ := add f (scale (-1) g)

theorem value_sub : value v (sub f g) = value v f - value v g := by
  rw [sub, value_add, value_scale, ofRat_neg, ofRat_one]
  grind only

end Sparse

/-- A product of unknowns, by their numbers in increasing order. -/
abbrev Monomial := List Nat

namespace Monomial
variable {unknowns : Nat → K} {a b : Monomial}

def value (unknowns : Nat → K) (monomial : Monomial) : K := monomial.foldr (unknowns · * ·) 1

@[simp] theorem value_nil : value unknowns [] = 1 := rfl

@[simp] theorem value_cons {n : Nat} :
    value unknowns (n :: a) = unknowns n * value unknowns a := rfl

def mul (a b : Monomial) : Monomial := a.merge b

theorem value_mul : value unknowns (mul a b) = value unknowns a * value unknowns b := by
  have merged : value unknowns (mul a b) = value unknowns (a ++ b) :=
    (List.merge_perm_append ..).foldr_eq' (fun _ _ _ _ _ => by grind only) 1
  rw [merged]
  clear merged
  induction a with
  | nil => exact (Semiring.one_mul _).symm
  | cons n a ih => rw [List.cons_append, value_cons, value_cons, ih, Semiring.mul_assoc]

end Monomial

/-- A monomial of the point times one of the parameters. They are ordered by the first, and then by
the second. -/
structure MixedMonomial where
  point : Monomial
  parameters : Monomial
  deriving Ord, DecidableEq

/-- `x` has the values of the point's unknowns, and `w` those of the parameters' unknowns. -/
def MixedMonomial.value (x w : Nat → K) (monomial : MixedMonomial) : K :=
  monomial.point.value x * monomial.parameters.value w

abbrev Polynomial := Sparse MixedMonomial

namespace Polynomial
variable {x w : Nat → K} {f g : Polynomial}

abbrev value (x w : Nat → K) (f : Polynomial) : K := Sparse.value (MixedMonomial.value x w) f

def constant (c : Rat) : Polynomial := Sparse.scale c [(⟨[], []⟩, 1)]

theorem value_constant {c : Rat} : value x w (constant c) = K.ofRat c := by
  simp [value, constant, Sparse.value_scale, MixedMonomial.value, Semiring.mul_one,
    Semiring.add_zero]

def ofPoint (unknown : Nat) : Polynomial := [(⟨[unknown], []⟩, 1)]

theorem value_ofPoint {n : Nat} : value x w (ofPoint n) = x n := by
  simp [value, ofPoint, MixedMonomial.value, Semiring.mul_one, Semiring.one_mul, Semiring.add_zero]

def ofParameters (unknown : Nat) : Polynomial := [(⟨[], [unknown]⟩, 1)]

theorem value_ofParameters {n : Nat} : value x w (ofParameters n) = w n := by
  simp [value, ofParameters, MixedMonomial.value, Semiring.mul_one, Semiring.one_mul,
    Semiring.add_zero]

def mul (f g : Polynomial) : Polynomial :=
  Sparse.normalize <| f.flatMap fun (a, c) => g.map fun (b, d) =>
    (⟨a.point.mul b.point, a.parameters.mul b.parameters⟩, c * d)

theorem value_mul : value x w (mul f g) = value x w f * value x w g := by
  simp only [value, mul, Sparse.value_normalize]
  induction f with
  | nil => exact (Semiring.zero_mul _).symm
  | cons entry f ih =>
    rw [List.flatMap_cons, Sparse.value_append, ih, Sparse.value_cons, Semiring.right_distrib]
    congr 1
    simp only [Sparse.value, sumOver_map, ← sumOver_mul]
    refine sumOver_congr fun _ _ => ?_
    simp only [MixedMonomial.value, Monomial.value_mul, ofRat_mul]
    clear ih
    grind only

/-- Exchanges the point and the parameters. -/
def transpose (f : Polynomial) : Polynomial :=
  Sparse.normalize (f.map fun (key, c) => (⟨key.parameters, key.point⟩, c))

theorem value_transpose : value w x (transpose f) = value x w f := by
  rw [value, transpose, Sparse.value_normalize, Sparse.value, sumOver_map]
  exact sumOver_congr fun _ _ => congrArg _ (CommSemiring.mul_comm ..)

/-- Each monomial of the point with its coefficient, which is a polynomial of the parameters. -/
def coefficients (f : Polynomial) : List (Monomial × Sparse Monomial) :=
  f.foldr (init := []) fun (key, c) rows =>
    match rows with
    | [] => [(key.point, [(key.parameters, c)])]
    | (point, row) :: others =>
      if key.point = point then (point, (key.parameters, c) :: row) :: others
      else (key.point, [(key.parameters, c)]) :: rows

theorem value_coefficients : value x w f =
    sumOver f.coefficients fun row => row.1.value x * Sparse.value (Monomial.value w) row.2 := by
  induction f with
  | nil => rfl
  | cons entry f ih =>
    obtain ⟨⟨point, parameters⟩, c⟩ := entry
    rw [value] at ih
    rw [value, Sparse.value_cons, ih, coefficients, coefficients, List.foldr_cons]
    clear ih
    generalize List.foldr _ _ f = rows
    rcases rows with _ | ⟨⟨other, row⟩, others⟩ <;> dsimp only <;> try split
    all_goals
      subst_vars
      simp only [sumOver_cons, sumOver_nil, Sparse.value_cons, Sparse.value_nil,
        MixedMonomial.value]
      grind only

/-- No monomial has both kinds of unknown. -/
def isSeparable (f : Polynomial) : Bool :=
  f.all fun entry => entry.1.point.isEmpty || entry.1.parameters.isEmpty

/-- A separable polynomial is a function of the point plus a function of the parameters. -/
theorem exists_separation (separable : f.isSeparable) :
    ∃ p q : (Nat → K) → K, ∀ x w, value x w f = p x + q w := by
  induction f with
  | nil => exact ⟨fun _ => 0, fun _ => 0, fun _ _ => (Semiring.add_zero _).symm⟩
  | cons entry f ih =>
    obtain ⟨⟨point, parameters⟩, c⟩ := entry
    obtain ⟨first, others⟩ := Bool.and_eq_true_iff.1 separable
    obtain ⟨p, q, sum⟩ := ih others
    clear ih separable others
    obtain rfl | rfl : point = [] ∨ parameters = [] := by simpa using first
    case' inl => refine ⟨p, fun w => K.ofRat c * parameters.value w + q w, fun x w => ?_⟩
    case' inr => refine ⟨fun x => K.ofRat c * point.value x + p x, q, fun x w => ?_⟩
    all_goals
      simp only [value, Sparse.value_cons, MixedMonomial.value, Monomial.value_nil, sum x w]
      clear sum first
      grind only

end Polynomial

end Certify.Formulas
