import Checker.Formulas.Terms
import Checker.Refutations.Theory
/-! # A copy of the terms for each pattern and slot, and the literals that speak of their levels

The *level* of a finite term is the number of steps of its grid by which its value exceeds the low
end of its range. -/
namespace Certify.Formulas
open OrderedField

namespace Term
variable {term : Term} {m n : Nat} {r : Rat}

def valueAt (term : Term) (level : Nat) : Rat := term.low + level / term.grid

def levelOf (term : Term) (value : Rat) : Int := ((value - term.low) * term.grid).floor

/-- The highest level. -/
def top (term : Term) : Nat := (term.levelOf term.high).toNat

/-- A truth value that is not constant. -/
abbrev IsBit (term : Term) : Prop := term.grid = 1 ∧ term.low = 0 ∧ term.high = 1

theorem steps_valueAt (finite : term.grid ≠ 0) : (term.valueAt n - term.low) * term.grid = n := by
  have : (term.grid : Rat) ≠ 0 := by simpa using finite
  unfold valueAt
  grind only

theorem levelOf_valueAt (finite : term.grid ≠ 0) : term.levelOf (term.valueAt n) = n := by
  rw [levelOf, steps_valueAt finite, ← Rat.intCast_natCast, Rat.floor_intCast]

theorem levelOf_le {s : Rat} (le : r ≤ s) : term.levelOf r ≤ term.levelOf s :=
  Rat.floor_monotone (Rat.mul_le_mul_of_nonneg_right (by grind only) Rat.natCast_nonneg)

theorem valueAt_le (finite : term.grid ≠ 0) (le : m ≤ n) : term.valueAt m ≤ term.valueAt n := by
  refine Rat.not_lt.1 fun less => ?_
  have := levelOf_le (term := term) (Rat.le_of_lt less)
  rw [levelOf_valueAt finite, levelOf_valueAt finite] at this
  obtain rfl : m = n := by omega
  exact Rat.lt_irrefl less

theorem valueAt_le_iff (finite : term.grid ≠ 0) : term.valueAt m ≤ term.valueAt n ↔ m ≤ n :=
  ⟨fun le => by simpa [levelOf_valueAt finite] using levelOf_le (term := term) le,
    valueAt_le finite⟩

theorem Has.exists_level (has : term.Has r) (finite : term.grid ≠ 0)
    (low : OnGrid term.grid term.low) : ∃ n ≤ term.top, r = term.valueAt n := by
  obtain ⟨k, steps⟩ := has.2.sub low
  have nonneg : (0 : Rat) ≤ k :=
    steps ▸ Rat.mul_nonneg ((Rat.le_iff_sub_nonneg ..).1 has.1.1) Rat.natCast_nonneg
  obtain ⟨n, rfl⟩ := Int.eq_ofNat_of_zero_le (Rat.intCast_nonneg.1 nonneg)
  obtain rfl : r = term.valueAt n := by
    rw [valueAt, ← Rat.intCast_natCast n, ← steps, Rat.mul_div_cancel (by simpa using finite)]
    clear has low steps nonneg
    grind only
  have below : term.levelOf _ ≤ term.levelOf term.high := levelOf_le has.1.2
  rw [levelOf_valueAt finite] at below
  exact ⟨n, by unfold top; omega, rfl⟩

theorem IsBit.top (isBit : term.IsBit) : term.top = 1 := by
  simp only [Term.top, levelOf, isBit]
  decide +kernel

theorem IsBit.valueAt (isBit : term.IsBit) : term.valueAt n = n := by
  rw [Term.valueAt, isBit.1, isBit.2.1]
  change 0 + (n : Rat) / 1 = n
  grind only

/-- The level at which the term has this value. -/
noncomputable def level {K : OrderedField} (term : Term) (value : K) : Nat :=
  Classical.epsilon fun n => n ≤ term.top ∧ value = K.ofRat (term.valueAt n)

end Term

namespace Theories

/-- encodings/formulas.md says what each means. -/
inductive Variable where
  | reaches (term pattern slot level : Nat)
  | cut (slot split : Nat)
  | side (slot label : Nat) (side : Bool)
  | missing (pattern : Nat)
  | lost (pattern count : Nat)
  | before (axis first second : Nat)
  deriving DecidableEq, Hashable

abbrev Clause := List (Literal Variable)

def Satisfied (holds : Variable → Prop) (clause : Clause) : Prop :=
  ∃ literal ∈ clause, literal.Holds holds

def negate (literal : Literal Variable) : Literal Variable := ⟨literal.meaning, !literal.positive⟩

variable {σ : Signature} {terms : Terms σ} {holds : Variable → Prop} {literal : Literal Variable}
  {clause other : Clause} {t p i n first last : Nat}

theorem holds_negate : (negate literal).Holds holds ↔ ¬ literal.Holds holds := by
  cases sign : literal.positive <;> simp [negate, sign]

theorem holds_pos {v : Variable} : (pos v).Holds holds ↔ holds v := by simp
theorem holds_neg {v : Variable} : (neg v).Holds holds ↔ ¬ holds v := by simp

theorem satisfied_nil : Satisfied holds [] ↔ False := by simp [Satisfied]

theorem satisfied_cons :
    Satisfied holds (literal :: clause) ↔ literal.Holds holds ∨ Satisfied holds clause := by
  simp only [Satisfied, List.mem_cons, exists_eq_or_imp]

theorem satisfied_append :
    Satisfied holds (clause ++ other) ↔ Satisfied holds clause ∨ Satisfied holds other := by
  simp only [Satisfied, List.mem_append, or_and_right, exists_or]

theorem Satisfied.flatMap {α : Type} {items : List α} {f : α → Clause} {a : α}
    (satisfied : Satisfied holds (f a)) (mem : a ∈ items) : Satisfied holds (items.flatMap f) :=
  satisfied.imp fun _ => And.imp_left (List.mem_flatMap_of_mem mem)

/-- A point for each slot and a setting for each pattern, which give `reaches` its truth values. -/
structure Copies (terms : Terms σ) (holds : Variable → Prop) where
  K : OrderedField
  point : (slot : Nat) → List K
  setting : (pattern : Nat) → List K
  isPoint : ∀ i, Allowed σ.point (point i)
  isSetting : ∀ p, Allowed σ.parameters (setting p)
  means : ∀ t p i n, holds (.reaches t p i n) ↔
    n ≤ (terms.get t).level (terms.value (point i) (setting p) t)

/-- All patterns share a term with no parameter, and all slots one with no coordinate. -/
def shared (term : Term) (t p i n : Nat) : Variable :=
  .reaches t (if term.usesParameters then p else 0) (if term.usesPoint then i else 0) n

/-- The literal that the level is at least `n`. A `not` has no variable of its own. -/
def reaches (terms : Terms σ) (t p i : Nat) (n : Nat := 1) : Literal Variable :=
  let term := terms.get t
  let a := term.args.headD 0
  if term.op = .not ∧ term.args = [a] ∧ n = 1 ∧ term.IsBit ∧ (terms.get a).IsBit
  then neg (shared (terms.get a) a p i 1) else pos (shared term t p i n)

/-- The clause that the level is not from `first` to `last`. -/
def outside (terms : Terms σ) (t p i first last : Nat) : Clause :=
  (if 0 < first then [negate (reaches terms t p i first)] else []) ++
    if last < (terms.get t).top then [reaches terms t p i (last + 1)] else []

/-- What `outside` asks of its levels. -/
def requireLevels (term : Term) (first last : Int) : Check (PLift (term.grid ≠ 0 ∧ 0 ≤ first)) := do
  ensure (first ≤ last && last ≤ term.top) "there are no such levels"
  require _ "there are no such levels"

/-- The copies of one point and one setting, for a theory with one slot and one pattern. -/
noncomputable def Copies.single (terms : Terms σ) {K : OrderedField} {x w : List K}
    (isPoint : Allowed σ.point x) (isSetting : Allowed σ.parameters w) : Copies terms fun
      | .reaches t _ _ n => n ≤ (terms.get t).level (terms.value x w t)
      | _ => False :=
  ⟨K, fun _ => x, fun _ => w, fun _ => isPoint, fun _ => isSetting, fun _ _ _ _ => .rfl⟩

namespace Copies
variable (copies : Copies terms holds)

noncomputable abbrev value (t p i : Nat) : copies.K :=
  terms.value (copies.point i) (copies.setting p) t

noncomputable def level (t p i : Nat) : Nat := (terms.get t).level (copies.value t p i)

theorem model (p i : Nat) : terms.Model (copies.value · p i) :=
  terms.model_value (copies.isPoint i) (copies.isSetting p)

theorem level_spec (finite : (terms.get t).grid ≠ 0) (p i : Nat) :
    copies.level t p i ≤ (terms.get t).top ∧
      copies.value t p i = copies.K.ofRat ((terms.get t).valueAt (copies.level t p i)) := by
  obtain ⟨r, same, has⟩ := (copies.model p i t).allows finite
  obtain ⟨n, small, rfl⟩ := has.exists_level finite (terms.ends t).1
  exact Classical.epsilon_spec (p := fun n => n ≤ (terms.get t).top ∧
    copies.value t p i = copies.K.ofRat ((terms.get t).valueAt n)) ⟨n, small, same⟩

theorem levelOf_value (finite : (terms.get t).grid ≠ 0) {r : Rat}
    (same : copies.value t p i = copies.K.ofRat r) :
    (terms.get t).levelOf r = copies.level t p i := by
  rw [ofRat_inj.1 (same.symm.trans (copies.level_spec finite p i).2), Term.levelOf_valueAt finite]

theorem bit (isBit : (terms.get t).IsBit) (p i : Nat) :
    copies.level t p i = 0 ∧ copies.value t p i = 0 ∨
      copies.level t p i = 1 ∧ copies.value t p i = 1 := by
  obtain ⟨small, same⟩ := copies.level_spec (t := t) (by omega) p i
  rw [isBit.top] at small
  rw [isBit.valueAt] at same
  obtain level | level := Nat.le_one_iff_eq_zero_or_eq_one.1 small <;> simp [same, level]

theorem holds_shared : holds (shared (terms.get t) t p i n) ↔ n ≤ copies.level t p i := by
  rw [shared, copies.means, level, value, terms.value_congr] <;> intro uses <;> rw [if_pos uses]

theorem holds_reaches : (reaches terms t p i n).Holds holds ↔ n ≤ copies.level t p i := by
  unfold reaches
  dsimp only
  split
  next found =>
    generalize (terms.get t).args.headD 0 = a at found
    obtain ⟨isNot, args, rfl, isBit, operandIsBit⟩ := found
    have negated : copies.value t p i = 1 - copies.value a p i := by
      simpa [isNot, args, Op.apply] using (copies.model p i t).value
    have own := copies.bit isBit p i
    have operand := copies.bit operandIsBit p i
    rw [holds_neg, copies.holds_shared]
    clear isBit operandIsBit args isNot
    grind only
  next => rw [holds_pos, copies.holds_shared]

theorem holds_true (isBit : (terms.get t).IsBit) :
    (reaches terms t p i).Holds holds ↔ copies.value t p i ≠ 0 := by
  rw [copies.holds_reaches]
  obtain ⟨level, value⟩ | ⟨level, value⟩ := copies.bit isBit p i <;> simp [level, value]

theorem satisfied_outside (finite : (terms.get t).grid ≠ 0) :
    Satisfied holds (outside terms t p i first last) ↔
      ¬ (first ≤ copies.level t p i ∧ copies.level t p i ≤ last) := by
  have := (copies.level_spec finite p i).1
  unfold outside
  split <;> split <;>
    simp only [satisfied_append, satisfied_cons, satisfied_nil, holds_negate, copies.holds_reaches,
      or_false, false_or, false_iff] <;> omega

end Copies
end Theories
end Certify.Formulas
