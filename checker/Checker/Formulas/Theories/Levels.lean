import Checker.Formulas.Theories.Copies
import Checker.Refutations.Refutation
/-! # The axioms on levels, which all five theories of formulas have -/
namespace Certify.Formulas.Theories
open OrderedField

/-- A theory says which truth values of the variables are possible if its supposition is true. -/
abbrev Possible := (Variable → Prop) → Prop

abbrev Possible.truth (possible : Possible) (model : Subtype possible) : Variable → Prop :=
  model.val

variable {σ : Signature} {terms : Terms σ} {possible : Possible}

/-- The instance with these clauses. Variables are numbered in the order of `mentioned` first. -/
@[inline] def Possible.clauses (clauses : List Clause)
    (sound : ∀ holds, possible holds → ∀ clause ∈ clauses, Satisfied holds clause)
    (mentioned : Clause := []) : Instance possible.truth :=
  ⟨mentioned.map (·.meaning), clauses, fun model => sound model.val model.property⟩

@[inline] def Possible.clause (clause : Clause)
    (sound : ∀ holds, possible holds → Satisfied holds clause) : Instance possible.truth :=
  possible.clauses [clause] fun holds is => List.forall_mem_singleton.2 (sound holds is)

def Possible.nothing (mentioned : Clause := []) : Instance possible.truth :=
  possible.clauses [] (fun _ _ => nofun) mentioned

/-- A theory whose variables `reaches` speak of these terms, with the ranges of its arguments. -/
structure Levels (terms : Terms σ) (possible : Possible) where
  patterns : Nat
  slots : Nat
  /-- A level or a multiplier is below this. -/
  numbers : Nat := terms.list.foldl (max · ·.top) (10 ^ 1000) + 1
  copies : ∀ holds, possible holds → Nonempty (Copies terms holds)

namespace Levels
variable (levels : Levels terms possible)

def asNumber (json : Json) : Check Nat := (·.val) <$> json.asIndex levels.numbers "number"

/-- A term that reaches a level reaches each lower one. -/
def ladder (t p i lower higher : Nat) : Check (Instance possible.truth) := do
  let ⟨_⟩ ← require (0 < lower ∧ lower < higher ∧ higher ≤ (terms.get t).top)
    "there are no such levels"
  return possible.clause [negate (reaches terms t p i higher), reaches terms t p i lower]
    fun holds is => (levels.copies holds is).elim fun copies => by
      simp only [satisfied_cons, holds_negate, copies.holds_reaches]
      omega

/-- An operand, with the levels that it is supposed to be between. -/
structure Operand where
  term : Nat
  first : Nat
  last : Nat

def operandsOf : List Nat → List Nat → List Operand
  | a :: args, first :: last :: numbers => ⟨a, first, last⟩ :: operandsOf args numbers
  | _, _ => []

def Operand.range (terms : Terms σ) (a : Operand) : Rat × Rat :=
  ((terms.get a.term).valueAt a.first, (terms.get a.term).valueAt a.last)

/-- Operands in their ranges give a value in the span of those ranges. -/
theorem exists_value_in_span {holds : Variable → Prop} (copies : Copies terms holds) {t p i : Nat}
    {operands : List Operand} (isOperation : (terms.get t).op ≠ .variable)
    (args : (terms.get t).args = operands.map (·.term))
    (finite : ∀ a ∈ operands, (terms.get a.term).grid ≠ 0)
    (inside : ∀ a ∈ operands,
      a.first ≤ copies.level a.term p i ∧ copies.level a.term p i ≤ a.last) :
    ∃ r, copies.value t p i = copies.K.ofRat r ∧
      Between ((terms.get t).op.span (operands.map (·.range terms))) r := by
  let exact (a : Operand) := (terms.get a.term).valueAt (copies.level a.term p i)
  have same a mem : copies.value a.term p i = copies.K.ofRat (exact a) :=
    (copies.level_spec (finite a mem) p i).2
  have takes := (terms.follows isOperation).takes
  rw [args, List.map_map] at takes
  have arity := Op.length_of_takes takes
  refine ⟨(terms.get t).op.eval (operands.map exact), ?_, Op.eval_mem_span arity ?_ ?_⟩
  · rw [← Op.apply_ofRat (by simpa using arity), Copies.value, terms.value_operation isOperation,
      args, List.map_map, List.map_map]
    exact congrArg _ (List.map_congr_left same)
  · exact fun a mem => (inside a mem).imp (Term.valueAt_le (finite a mem))
      (Term.valueAt_le (finite a mem))
  · intro isMod a mem
    simp only [isMod, Op.takes, Bool.and_eq_true, ← List.map_tail, List.all_map,
      List.all_eq_true] at takes
    have low : 1 ≤ (terms.get a.term).low := by simpa using takes.2.2 a mem
    have above := Term.valueAt_le (finite a (List.mem_of_mem_tail mem)) (Nat.zero_le a.first)
    exact Rat.le_trans low
      (by simpa [Operand.range, Term.valueAt, Rat.div_def, Rat.add_zero] using above)

/-- If each operand is between two levels, the term is in the span of the operation. -/
def operation (t p i : Nat) (numbers : List Nat) : Check (Instance possible.truth) := do
  let term := terms.get t
  let operands := operandsOf term.args numbers
  let ⟨⟨isOperation, args, _⟩⟩ ← require (term.op ≠ .variable ∧ term.args = operands.map (·.term) ∧
    !term.args.isEmpty ∧ numbers.length = 2 * term.args.length) "each operand needs two levels"
  let ⟨finite⟩ ← requireEach operands fun a => requireLevels (terms.get a.term) a.first a.last
  let span := term.op.span (operands.map (·.range terms))
  let first := term.levelOf span.1
  let last := term.levelOf span.2
  let ⟨own⟩ ← requireLevels term first last
  let elsewhere := operands.flatMap fun a => outside terms a.term p i a.first a.last
  let beyond := outside terms t p i first.toNat last.toNat
  if beyond.isEmpty then return possible.nothing elsewhere
  return possible.clauses (beyond.map fun literal => elsewhere ++ [negate literal])
    fun holds is => List.forall_mem_map.2 fun literal mem => by
      obtain ⟨copies⟩ := levels.copies holds is
      refine satisfied_append.2 (Classical.or_iff_not_imp_left.2 fun unsatisfied => ?_)
      obtain ⟨r, value, low, high⟩ := exists_value_in_span copies isOperation args
        (finite · · |>.1) fun a mem => Classical.byContradiction fun out =>
          unsatisfied (.flatMap ((copies.satisfied_outside (finite a mem).1).2 out) mem)
      have low : first ≤ _ := Term.levelOf_le low
      have high : _ ≤ last := Term.levelOf_le high
      rw [copies.levelOf_value own.1 value] at low high
      refine satisfied_cons.2 (.inl (holds_negate.2 fun isTrue => ?_))
      exact (copies.satisfied_outside own.1).1 ⟨literal, mem, isTrue⟩ (by omega)

/-- The axioms on levels, and then the others. -/
@[inline] def axioms (others : String → List Json → Check (Instance possible.truth)) :
    Axioms possible.truth
  | _, "operation", t :: p :: i :: numbers => do
    levels.operation (← t.asIndex terms.size "term") (← p.asIndex levels.patterns "pattern")
      (← i.asIndex levels.slots "slot") (← numbers.mapM levels.asNumber)
  | _, "ladder", [t, p, i, lower, higher] => do
    levels.ladder (← t.asIndex terms.size "term") (← p.asIndex levels.patterns "pattern")
      (← i.asIndex levels.slots "slot") (← levels.asNumber lower) (← levels.asNumber higher)
  | _, name, arguments =>
    if name == "operation" || name == "ladder" then noSuchAxiom [name] name
    else others name arguments

/-- The lines that follow refute the axioms on levels together with the others. -/
def refute (settings : Settings) (others : String → List Json → Check (Instance possible.truth)) :
    Reading (PLift (∀ holds, ¬ possible holds)) := do
  let ⟨noModel⟩ ← Rup.refute settings (levels.axioms others)
  return ⟨fun holds is => noModel ⟨holds, is⟩⟩

end Levels

def requireBit (term : Term) : Check (PLift term.IsBit) := require _ "this is not a truth value"

/-- That a truth value holds for pattern `p`. A constant gives no clause. -/
def asserted (terms : Terms σ) (t p : Nat)
    (isTrue : ∀ holds, possible holds → ∃ copies : Copies terms holds, copies.value t p 0 ≠ 0) :
    Check (Instance possible.truth) := do
  if (terms.get t).top = 0 then return possible.nothing
  let ⟨isBit⟩ ← requireBit (terms.get t)
  return possible.clause [reaches terms t p 0] fun holds is => (isTrue holds is).elim
    fun copies value => satisfied_cons.2 (.inl ((copies.holds_true isBit).2 value))

end Certify.Formulas.Theories
