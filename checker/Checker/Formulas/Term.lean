import Checker.Formulas.Operations
/-! # One term: an operation on earlier terms, with what is known of its values -/
namespace Certify.Formulas
open OrderedField

/-- Its value is a multiple of `1 / grid` from `low` to `high`. With grid 0 it may be any number. -/
structure Term where
  op : Op
  /-- The operands, by their places in the list of terms. -/
  args : List Nat := []
  usesPoint : Bool
  usesParameters : Bool
  grid : Nat := 0
  low : Rat := 0
  high : Rat := 0
  /-- Kept only to limit the size of the numbers that the term evaluates to. -/
  degree : Nat := 1

variable {K : OrderedField}

namespace Term

/-- A real variable of which nothing is known. -/
instance : Inhabited Term := ⟨{ op := .variable, usesPoint := true, usesParameters := true }⟩

abbrev range (term : Term) : Rat × Rat := (term.low, term.high)

/-- The fraction is one of the values of a finite term. -/
def Has (term : Term) (r : Rat) : Prop := Between term.range r ∧ OnGrid term.grid r

def Allows (term : Term) (value : K) : Prop := term.grid ≠ 0 → ∃ r, value = K.ofRat r ∧ term.Has r

def isTruth (term : Term) : Bool := term.grid == 1 && 0 ≤ term.low && term.high ≤ 1

theorem Allows.whole {term : Term} {value : K} (allowed : term.Allows value)
    (grid : term.grid = 1) :
    ∃ n : Int, value = K.ofInt n ∧ term.low ≤ n ∧ n ≤ term.high := by
  obtain ⟨r, rfl, between, on⟩ := allowed (by omega)
  obtain ⟨n, rfl⟩ := onGrid_one.1 (grid ▸ on)
  exact ⟨n, ofRat_intCast, between⟩

theorem Allows.truth {term : Term} {value : K} (allowed : term.Allows value)
    (isTruth : term.isTruth) : value = 0 ∨ value = 1 := by
  simp only [Term.isTruth, Bool.and_eq_true, beq_iff_eq, decide_eq_true_eq] at isTruth
  obtain ⟨n, rfl, low, high⟩ := allowed.whole isTruth.1.1
  have : 0 ≤ n := Rat.intCast_le_intCast.1 (Rat.le_trans isTruth.1.2 low)
  have : n ≤ 1 := Rat.intCast_le_intCast.1 (Rat.le_trans high isTruth.2)
  obtain rfl | rfl : n = 0 ∨ n = 1 := by omega
  all_goals simp

def ofScale (scale : Scale) (isCoordinate : Bool) : Term :=
  let real : Term := { op := .variable, usesPoint := isCoordinate, usesParameters := !isCoordinate }
  match scale with
  | .real => real
  | .bool => { real with grid := 1, high := 1 }
  | .integers low high => { real with grid := 1, low, high }

theorem ofScale_allows {scale : Scale} {value : K} (allowed : scale.Allows value) (b : Bool) :
    (ofScale scale b).Allows value := by
  match scale, allowed with
  | .real, _ => exact fun finite => (finite rfl).elim
  | .bool, .inl zero =>
    exact fun _ => ⟨0, by simp [zero], show Between (0, 1) 0 by decide, .whole _ 0⟩
  | .bool, .inr one =>
    exact fun _ => ⟨1, by simp [one], show Between (0, 1) 1 by decide, .whole _ 1⟩
  | .integers _ _, ⟨n, low, high, same⟩ =>
    exact fun _ => ⟨n, by simp [same],
      ⟨Rat.intCast_le_intCast.2 low, Rat.intCast_le_intCast.2 high⟩, .whole _ n⟩

end Term

def Op.grid : Op → List Nat → Nat
  | .number r, _ => r.den
  | .ge, _ => 1
  | .mul, grids => grids.foldr (· * ·) 1
  | _, grids => grids.foldr Nat.lcm 1

/-- Whether the operation can be applied to these terms. -/
def Op.takes (op : Op) (parts : List Term) : Bool :=
  parts.length == op.arity && match op with
    | .variable => false
    | .and | .not => parts.all (·.isTruth)
    | .ifElse => parts.head?.all (·.isTruth)
    | .mod => parts.all (·.grid == 1) && parts.tail.all (1 ≤ ·.low)
    | _ => true

/-- The operation on the terms `parts`, whose places are `args`. With a real operand it is a
comparison, or it is real and its range is not used. -/
def Term.of (op : Op) (args : List Nat) (parts : List Term) : Term :=
  let range := if parts.all (·.grid != 0) then op.span (parts.map (·.range)) else (0, 1)
  let degrees := parts.map (·.degree)
  { op, args, low := range.1, high := range.2
    usesPoint := parts.any (·.usesPoint)
    usesParameters := parts.any (·.usesParameters)
    grid := op.grid (parts.map (·.grid))
    degree := if op = .mul then degrees.sum else degrees.foldl max 1 }

variable {α : Type} {op : Op} {operands : List α} {part : α → Term}

theorem Op.length_of_takes (takes : op.takes (operands.map part)) : operands.length = op.arity := by
  simpa using (Bool.and_eq_true_iff.1 takes).1

theorem Op.eval_onGrid {value : α → Rat} (takes : op.takes (operands.map part))
    (on : ∀ a ∈ operands, OnGrid (part a).grid (value a)) :
    OnGrid (op.grid ((operands.map part).map (·.grid))) (op.eval (operands.map value)) := by
  have common (a) (mem : a ∈ operands) :
      OnGrid (((operands.map part).map (·.grid)).foldr Nat.lcm 1) (value a) := by
    refine (on a mem).finer ?_
    clear on takes
    induction mem with
    | head => exact Nat.dvd_lcm_left ..
    | tail _ _ ih => exact Nat.dvd_trans ih (Nat.dvd_lcm_right ..)
  have arity := length_of_takes takes
  cases op
  case «variable» => exact .whole _ 0
  case number r => exact .den r
  case not =>
    obtain ⟨a, rfl⟩ := List.length_eq_one_iff.1 arity
    exact (OnGrid.whole _ 1).sub (common a (by simp))
  case ifElse =>
    obtain _ | ⟨_, _ | ⟨a, _ | ⟨b, _ | _⟩⟩⟩ := operands <;> cases arity
    exact iteInduction (fun _ => common b (by simp)) fun _ => common a (by simp)
  all_goals obtain _ | ⟨a, _ | ⟨b, _ | _⟩⟩ := operands <;> cases arity
  case add => exact (common a (by simp)).add (common b (by simp))
  case mul => simpa [grid, eval] using (on a (by simp)).mul (on b (by simp))
  case mod => exact .whole ..
  case ge => exact iteInduction (fun _ => .whole _ 1) fun _ => .whole _ 0
  case and =>
    have ⟨first, second⟩ : (part a).grid = 1 ∧ (part b).grid = 1 := by
      simp [Op.takes, Term.isTruth] at takes
      simp [takes]
    simpa [grid, eval, first, second] using (on a (by simp)).mul (on b (by simp))

/-- Only a comparison can be finite with a real operand. -/
theorem Op.eq_ge_of_finite {grids : List Nat} (arity : grids.length = op.arity) (real : 0 ∈ grids)
    (finite : op.grid grids ≠ 0) : op = .ge := by
  have : grids.foldr Nat.lcm 1 = 0 ∧ grids.foldr (· * ·) 1 = 0 := by
    clear arity finite
    induction real <;> simp [*]
  cases op <;> simp_all [grid, Op.arity]

theorem Term.of_allows {value : α → K} (args : List Nat) (takes : op.takes (operands.map part))
    (allowed : ∀ a ∈ operands, (part a).Allows (value a)) :
    (Term.of op args (operands.map part)).Allows (op.apply (operands.map value)) := by
  intro finite
  have arity := Op.length_of_takes takes
  by_cases all : (operands.map part).all (·.grid != 0)
  · have fractions (a) : ∃ r, a ∈ operands → value a = K.ofRat r ∧ (part a).Has r := by
      by_cases mem : a ∈ operands
      · have finite := List.all_eq_true.1 all _ (List.mem_map_of_mem mem)
        exact (allowed a mem (by simpa using finite)).imp fun _ found _ => found
      · exact ⟨0, fun inside => (mem inside).elim⟩
    obtain ⟨exact, has⟩ := Classical.axiomOfChoice fractions
    refine ⟨op.eval (operands.map exact), ?_, ?_, Op.eval_onGrid takes fun a mem => (has a mem).2.2⟩
    · rw [← Op.apply_ofRat (by simpa using arity), List.map_map]
      exact congrArg _ (List.map_congr_left fun a mem => (has a mem).1)
    · simp only [Term.of, range, all, if_true, List.map_map]
      refine Op.eval_mem_span arity (fun a mem => (has a mem).2.1) fun isMod a mem => ?_
      subst isMod
      simp only [Op.takes, Bool.and_eq_true, ← List.map_tail, List.all_map,
        List.all_eq_true] at takes
      simpa using takes.2.2 a mem
  · obtain rfl := Op.eq_ge_of_finite (by simpa using arity) (by simpa using all) finite
    match operands, arity with
    | [a, b], _ =>
      simp only [Has, Term.of, range, all]
      by_cases le : value b ≤ value a
      · exact ⟨1, by simp [Op.apply, le], by simp +decide, .whole _ 1⟩
      · exact ⟨0, by simp [Op.apply, le], by simp +decide, .whole _ 0⟩

end Certify.Formulas
