import Checker.Formulas.Making
/-! # From an expression to terms -/
namespace Certify.Formulas
open OrderedField Build Lean.Grind

variable {σ : Signature} {K : OrderedField} {v : Nat → K} {α : Type}

/-- The term itself, which must be 0 or 1. -/
def Build.truth (t : Nat) : Build σ Nat := do
  ensure (← part t).isTruth "an operand must be true or false"
  return t

theorem Build.Gives.truth (t : Nat) : (truth t : Build σ Nat).Gives v (v · = K.ofTruth (v t ≠ 0)) :=
  (Gives.part t).bind fun _ holds => Gives.ensure.bind fun _ isTruth => .pure <| by
    rcases holds.allows.truth isTruth with value | value <;> simp [value]

/-- The sort of the expression is `bool`. That decides how `==` is written. -/
def Expr.isTruth (scales : List Scale) : Expr → Bool
  | .number _ => false
  | .truth _ => true
  | .variable place => (scales[place]? matches some .bool)
  | .apply .ifElse [_, yes, _] => yes.isTruth scales
  | .apply operation _ => operation matches .and | .or | .not | .lt | .le | .gt | .ge | .eq | .ne

namespace Maker
variable (maker : Maker σ)

/-- Joins the items to `first` from the left, making the term of each when its turn comes. -/
def chain (op : Op) (item : α → Build σ Nat) (first : Nat) : List α → Build σ Nat
  | [] => pure first
  | a :: rest => do chain op item (← maker.make op [first, ← item a]) rest

theorem chain_gives {op : Op} {item : α → Build σ Nat} {meaning : α → K}
    (gives : ∀ a, (item a).Gives v (v · = meaning a)) (first : Nat) (items : List α) :
    (maker.chain op item first items).Gives v
      (v · = items.foldl (fun total a => op.apply [total, meaning a]) (v first)) := by
  induction items generalizing first with
  | nil => exact .pure rfl
  | cons a rest ih =>
    exact (gives a).bind fun _ here => (maker.gives ..).bind fun _ total =>
      (ih _).mono fun _ same => by simp [same, total, here]

theorem conjoin_gives {item : α → Build σ Nat} {P : α → Prop} {p : Prop} {first : Nat}
    (gives : ∀ a, (item a).Gives v (v · = K.ofTruth (P a))) (start : v first = K.ofTruth p)
    (items : List α) :
    (maker.chain .and item first items).Gives v (v · = K.ofTruth (p ∧ ∀ a ∈ items, P a)) := by
  refine (maker.chain_gives gives first items).mono fun _ same => (start ▸ same).trans ?_
  clear same start
  induction items generalizing p with
  | nil => simp
  | cons a rest ih =>
    have : Op.and.apply [K.ofTruth p, K.ofTruth (P a)] = K.ofTruth (p ∧ P a) := by
      by_cases holds : p <;> simp [Op.apply, holds, Semiring.one_mul, Semiring.zero_mul]
    simp only [List.foldl, this, ih, List.forall_mem_cons, and_assoc]

def all (item : α → Build σ Nat) : List α → Build σ Nat
  | [] => number 1
  | first :: rest => do maker.chain .and item (← item first) rest

theorem all_gives {item : α → Build σ Nat} {P : α → Prop}
    (gives : ∀ a, (item a).Gives v (v · = K.ofTruth (P a))) :
    (items : List α) → (maker.all item items).Gives v (v · = K.ofTruth (∀ a ∈ items, P a))
  | [] => (Gives.number 1).mono (by simp)
  | first :: rest =>
    (gives first).bind fun _ start => (maker.conjoin_gives gives start rest).mono (by simp)

def negate (truth : Build σ Nat) : Build σ Nat := do maker.make .not [← truth]

theorem negate_gives {truth : Build σ Nat} {p q : Prop} (gives : truth.Gives v (v · = K.ofTruth p))
    (opposite : ¬ p ↔ q) : (maker.negate truth).Gives v (v · = K.ofTruth q) :=
  gives.bind fun _ value => (maker.gives ..).mono fun _ same => by
    by_cases holds : p <;> simp [same, Op.apply, value, ← opposite, holds] <;> grind

def atLeast (a b : Nat) : Build σ Nat := maker.make .ge [a, b]

theorem atLeast_gives (a b : Nat) : (maker.atLeast a b).Gives v (v · = K.ofTruth (v b ≤ v a)) :=
  maker.gives ..

def equal (onTruths : Bool) (a b : Nat) : Build σ Nat :=
  if onTruths then do maker.make .ifElse [← truth a, ← truth b, ← maker.negate (truth b)]
  else maker.all (fun pair => maker.atLeast pair.1 pair.2) [(a, b), (b, a)]

/-- The number, counting from `y`, of the first score that no later one beats. -/
def argmax (y : Nat) : List Nat → Build σ Nat
  | [] | [_] => number y
  | score :: later => do
    let label ← argmax (y + 1) later
    maker.make .ifElse [← maker.all (maker.atLeast score) later, ← number y, label]

open Classical in
theorem argmax_gives (y : Nat) (scores : List Nat) : (maker.argmax y scores).Gives v
    (v · = K.ofInt
      (y + (scores.map v).findIdx fun score => ∀ other ∈ scores.map v, other ≤ score : Nat)) := by
  fun_induction argmax maker y scores with
  | case1 | case2 => exact (Gives.number _).mono (by simp [List.findIdx_cons])
  | case3 y score later _ ih =>
    refine ih.bind fun _ label =>
      (maker.all_gives (maker.atLeast_gives score) later).bind fun _ wins =>
      (Gives.number _).bind fun _ here => (maker.gives ..).mono fun _ same => same.trans ?_
    simp only [List.map, Op.apply, wins, here, label, ofTruth_eq_zero, List.findIdx_cons,
      List.forall_mem_cons, List.forall_mem_map, Std.le_refl, true_and, ofRat_natCast]
    by_cases best : ∀ other ∈ later, v other ≤ v score
    · rw [if_neg (not_not_intro best), decide_eq_true best]; rfl
    · have drop (top : K) : (v score ≤ top ∧ ∀ other ∈ later, v other ≤ top) ↔
          ∀ other ∈ later, v other ≤ top :=
        and_iff_right_of_imp fun all => Classical.byContradiction fun beats =>
          best fun other mem => Std.le_trans (all other mem) (Std.le_of_not_ge beats)
      rw [if_pos best, decide_eq_false best]
      simp only [drop, cond_false]
      congr 2
      omega

/-- An operation of the language, on the terms of its operands. -/
def operate (onTruths : Bool) : Operation → List Nat → Build σ Nat
  | .add, first :: rest => maker.chain .add pure first rest
  | .mul, [a, b] => maker.make .mul [a, b]
  | .neg, [a] => do maker.make .mul [← number (-1), a]
  | .div divisor, [a] => do maker.make .mul [a, ← number divisor⁻¹]
  | .pow 0, [_] => number 1
  | .pow (more + 1), [a] => do
    (← settings).digits.allow (more + 1) "the exponent"
    maker.chain .mul pure a (.replicate more a)
  | .mod, [a, b] => do
    ensure (1 ≤ (← part b).low) "a modulus must be positive over its whole range"
    maker.make .mod [a, b]
  | .argmax, scores => do
    (← settings).expansion.allow (5 * scores.length * (scores.length - 1)) "the formula"
    maker.argmax 0 scores
  | .and, parts => maker.all truth parts
  | .or, parts => maker.negate (maker.all (fun t => maker.negate (truth t)) parts)
  | .not, [a] => maker.negate (truth a)
  | .ifElse, [condition, yes, no] => maker.make .ifElse [condition, yes, no]
  | .ge, [a, b] | .le, [b, a] => maker.atLeast a b
  | .lt, [a, b] | .gt, [b, a] => maker.negate (maker.atLeast a b)
  | .eq, [a, b] => maker.equal onTruths a b
  | .ne, [a, b] => maker.negate (maker.equal onTruths a b)
  | _, _ => (reject "an operation has the wrong number of operands" : Check Nat)

theorem equal_gives (onTruths : Bool) (a b : Nat) :
    (maker.equal onTruths a b).Gives v (v · = K.ofTruth (v a = v b)) := by
  have itself (t : Nat) : (truth t : Build σ Nat).Gives v fun u => u = t ∧ (v t = 0 ∨ v t = 1) :=
    (Gives.part t).bind fun _ holds => Gives.ensure.bind fun _ isTruth =>
      .pure ⟨rfl, holds.allows.truth isTruth⟩
  refine .ite (fun _ => ?_) fun _ =>
    (maker.all_gives (fun pair : Nat × Nat => maker.atLeast_gives pair.1 pair.2) _).mono
      fun _ same =>
      same.trans (congrArg _ (by simp; grind))
  refine (itself a).bind fun _ first => (itself b).bind fun _ second =>
    (maker.negate_gives (.truth b) Classical.not_not).bind fun _ opposite =>
    (maker.gives ..).mono fun _ same => same.trans ?_
  obtain ⟨rfl, first | first⟩ := first <;> obtain ⟨rfl, second | second⟩ := second <;>
    simp [Op.apply, first, second, opposite]

theorem operate_gives (onTruths : Bool) (operation : Operation) (args : List Nat) :
    (maker.operate onTruths operation args).Gives v (v · = operation.apply (args.map v)) := by
  have given (t : Nat) : (pure t : Build σ Nat).Gives v (v · = v t) := .pure rfl
  fun_cases operate maker onTruths operation args
  next first rest =>
    exact (maker.chain_gives given ..).mono fun _ same => by
      simp [same, Operation.apply, Op.apply, List.foldl_map, AddCommMonoid.zero_add]
  next => exact maker.gives ..
  next =>
    exact (Gives.number _).bind fun _ factor => (maker.gives ..).mono fun _ same => by
      simp [same, factor, Operation.apply, Op.apply, ofRat_neg, Ring.neg_mul, Semiring.one_mul]
  next =>
    exact (Gives.number _).bind fun _ factor => (maker.gives ..).mono fun _ same => by
      simp [same, factor, Operation.apply, Op.apply, ofRat_inv, Field.div_eq_mul_inv]
  next => exact (Gives.number _).mono (by simp [Operation.apply, Semiring.pow_zero])
  next more a =>
    refine .after fun _ => .after fun _ => (maker.chain_gives given ..).mono fun _ same =>
      same.trans ?_
    clear same
    show _ = v a ^ (more + 1)
    induction more with
    | zero => exact (Semiring.pow_one _).symm
    | succ more ih => rw [List.replicate_succ', List.foldl_append, ih,
      Semiring.pow_succ _ (more + 1)]; rfl
  next => exact .after fun _ => .after fun _ => maker.gives ..
  next =>
    exact .after fun _ => .after fun _ => (maker.argmax_gives ..).mono fun _ same => by
      rw [same, Nat.zero_add]; rfl
  next => exact (maker.all_gives .truth _).mono (by simp [Operation.apply])
  next =>
    refine maker.negate_gives (maker.all_gives (fun t => maker.negate_gives (.truth t) .rfl) _) ?_
    rw [← List.forall_mem_map (f := v) (P := fun a => ¬ a ≠ 0)]
    simp only [Classical.not_forall, Classical.not_not, _root_.exists_prop]
  next => exact maker.negate_gives (.truth _) Classical.not_not
  next => exact (maker.gives ..).mono (by simp [Operation.apply, Op.apply])
  next => exact maker.atLeast_gives ..
  next => exact maker.atLeast_gives ..
  next => exact maker.negate_gives (maker.atLeast_gives ..) Std.not_le
  next => exact maker.negate_gives (maker.atLeast_gives ..) Std.not_le
  next => exact maker.equal_gives ..
  next => exact maker.negate_gives (maker.equal_gives ..) .rfl
  next => exact .error

/-- The expression's term, with the terms `inputs` in the places of variables of these scales. -/
def translate (scales : List Scale) (inputs : List Nat) : Expr → Build σ Nat
  | .number r => number r
  | .truth holds => number (if holds then 1 else 0)
  | .variable place => inputs[place]?.elim (reject "a variable is unknown" : Check Nat) pure
  | .apply operation operands => do
    let args ← each (fun operand => translate scales inputs operand.val) operands.attach
    maker.operate (operands.head?.any (·.isTruth scales)) operation args
decreasing_by have := List.sizeOf_lt_of_mem operand.property; simp; omega

theorem translate_gives (scales : List Scale) (inputs : List Nat) (expr : Expr) :
    (maker.translate scales inputs expr).Gives v (v · = expr.value (inputs.map v)) := by
  fun_induction translate maker scales inputs expr with
  | case1 r => simpa only [Expr.value] using .number r
  | case2 holds => exact (Gives.number _).mono (by cases holds <;> simp [Expr.value])
  | case3 place =>
    cases found : inputs[place]?
    · exact .error
    · exact .pure (by simp [Expr.value, found])
  | case4 operation operands ih =>
    exact (Gives.each (observe := v) fun operand _ => ih operand).bind fun _ args =>
      (maker.operate_gives ..).mono fun _ same => by simp [same, args, Expr.value]

end Certify.Formulas.Maker
