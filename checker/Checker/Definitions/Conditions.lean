import Checker.Definitions.Values
/-! # The innermost loops

Nearly all the time goes into small conditions such as `any(g[x] != h[x] for x in S)`. These are
evaluated by a plain function, which keeps no budget and allocates next to nothing. -/
namespace Certify.Python

/-- It makes no call and no large value, and its loops are nested at most so deep. -/
def Expr.isSmall (loops : Nat) : Expr → Bool
  | .number _ | .undefined | .variable _ => true
  | .unary operator a => operator matches .not | .abs | .len && a.isSmall loops
  | .binary operator a b =>
    operator matches .index | .eq | .le | .lt | .isIn | .add | .sub | .mul | .union | .inter &&
      a.isSmall loops && b.isSmall loops
  | .branch condition yes no => condition.isSmall loops && yes.isSmall loops && no.isSmall loops
  | .any collection body => 0 < loops && collection.isSmall 0 && body.isSmall (loops - 1)
  | _ => false

/-- Equality. Hypotheses all have the same keys, so their values are compared first. -/
@[inline] def Value.same (a b : Value) : Bool :=
  match a, b with
  | .number r, .number s => r.num == s.num && r.den == s.den
  | .map keys first, .map others second =>
    (withPtrEqDecEq first second fun _ => inferInstance).decide &&
      (withPtrEqDecEq keys others fun _ => inferInstance).decide
  | a, b => a == b

@[simp] theorem Value.same_eq (a b : Value) : a.same b = (a == b) := by
  rw [Bool.eq_iff_iff]
  unfold same
  split
  next r s => cases r; cases s; simp
  · simp only [Bool.and_eq_true, decide_eq_true_eq, beq_iff_eq, map.injEq, and_comm]
  · rfl

def lookUp (key : Value) : (keys values : List Value) → Value
  | first :: keys, v :: values => if first.same key then v else lookUp key keys values
  | _, _ => .ofBool false

theorem lookUp_eq {key w : Value} {keys values : List Value}
    (found : (Value.map keys values).index key = some w) : lookUp key keys values = w := by
  obtain ⟨i, position, cell⟩ := Option.bind_eq_some_iff.1 found
  clear found
  induction keys generalizing values i with
  | nil => cases position
  | cons first keys ih =>
    rw [List.idxOf?_cons] at position
    cases values with
    | nil => cases cell
    | cons v values =>
      rw [lookUp, Value.same_eq]
      split at position
      · cases position; simp_all
      · obtain ⟨j, later, rfl⟩ := Option.map_eq_some_iff.1 position
        rw [if_neg ‹_›]
        exact ih j later cell

def valueAt : List Value → Nat → Value
  | [], _ => .ofBool false
  | v :: _, 0 => v
  | _ :: rest, place + 1 => valueAt rest place

theorem valueAt_eq {scope : List Value} {place : Nat} {w : Value} (found : scope[place]? = some w) :
    valueAt scope place = w := by
  fun_induction valueAt scope place <;> simp_all

@[inline] def Binary.applySmall (operator : Binary) (a b : Value) : Value :=
  match operator, a with
  | .index, .map keys values => lookUp b keys values
  | .eq, a => .ofBool (a.same b)
  | operator, a => (operator.apply a b).getD (.ofBool false)

theorem Binary.applySmall_eq {operator : Binary} {a b w : Value}
    (applied : operator.apply a b = some w) : operator.applySmall a b = w := by
  unfold applySmall
  split
  · exact lookUp_eq applied
  · simpa [apply] using applied
  · simp [applied]

def Expr.evalSmall (scope : List Value) : Expr → Value
  | .number 0 => .ofBool false
  | .number 1 => .ofBool true
  | .number n => .ofNat n
  | .variable place => valueAt scope place
  | .unary .not a => .ofBool !(a.evalSmall scope).isTrue
  | .unary operator a => (operator.apply (a.evalSmall scope)).getD (.ofBool false)
  | .binary operator a b => operator.applySmall (a.evalSmall scope) (b.evalSmall scope)
  | .branch condition yes no =>
    if (condition.evalSmall scope).isTrue then yes.evalSmall scope else no.evalSmall scope
  | .any collection body =>
    let members := (collection.evalSmall scope).members?.getD []
    .ofBool (members.any fun x => (body.evalSmall (x :: scope)).isTrue)
  | _ => .undefined

theorem Expr.evalSmall_eq {calls : Nat → List Value → Option Value} {e : Expr} {loops : Nat}
    {scope : List Value} {w : Value} (small : e.isSmall loops)
    (isValue : e.eval calls scope = some w) : e.evalSmall scope = w := by
  induction e generalizing loops scope w <;> simp only [isSmall, Bool.and_eq_true] at small
  case number n =>
    cases isValue
    match n with
    | 0 | 1 | _ + 2 => rfl
  case undefined => cases isValue; rfl
  case «variable» => exact valueAt_eq isValue
  case unary operator a ih =>
    obtain ⟨x, isOperand, applied⟩ := Option.bind_eq_some_iff.1 isValue
    cases ih small.2 isOperand
    cases operator <;> first | exact Option.some.inj applied | simp [evalSmall, applied]
  case binary left right =>
    obtain ⟨x, isLeft, isValue⟩ := Option.bind_eq_some_iff.1 isValue
    obtain ⟨y, isRight, applied⟩ := Option.bind_eq_some_iff.1 isValue
    rw [evalSmall, left small.1.2 isLeft, right small.2 isRight, Binary.applySmall_eq applied]
  case branch condition yes no =>
    obtain ⟨c, isCondition, isValue⟩ := Option.bind_eq_some_iff.1 isValue
    rw [evalSmall, condition small.1.1 isCondition]
    split at isValue
    · rw [if_pos ‹_›, yes small.1.2 isValue]
    · rw [if_neg ‹_›, no small.2 isValue]
  case any collection body =>
    obtain ⟨c, members, found, listed, outcome⟩ := eval_any isValue
    rw [evalSmall, collection small.1.2 found, listed]
    obtain ⟨rfl, x, mem, v, isResult, passes⟩ | ⟨rfl, all⟩ := outcome
    · exact congrArg _ (List.any_eq_true.2 ⟨x, mem, body small.2 isResult ▸ passes⟩)
    · refine congrArg _ (List.any_eq_false.2 fun x mem => ?_)
      obtain ⟨v, isResult, fails⟩ := all x mem
      simp [body small.2 isResult, fails]
  all_goals cases small

end Certify.Python
