import Checker.Definitions.Operators
/-! # Estimates of expressions, and going back for an exact value where they are too coarse -/
namespace Certify.Python
open Estimate

def FitScope (estimates : List Estimate) (scope : List Value) : Prop :=
  ∀ (i : Nat) estimate, estimates[i]? = some estimate → estimate.Bounds scope[i]?

variable {estimates : List Estimate} {scope : List Value}

theorem FitScope.cons {estimate : Estimate} {v : Value} (rest : FitScope estimates scope)
    (first : estimate.Fits v) : FitScope (estimate :: estimates) (v :: scope)
  | 0, _, found => ⟨v, rfl, Option.some.inj found ▸ first⟩
  | i + 1, _, found => rest i _ found

theorem FitScope.take (all : FitScope estimates scope) (count : Nat) :
    FitScope (estimates.take count) (scope.take count) := fun i estimate => by
  have := all i estimate
  grind

theorem FitScope.set {estimate : Estimate} {v : Value} {place : Nat}
    (all : FitScope estimates scope)
    (fits : estimate.Fits v) : FitScope (estimates.set place estimate) (scope.set place v) := by
  intro i other found
  by_cases same : place = i
  · subst same
    have inside : place < estimates.length := by grind
    obtain ⟨_, isValue, _⟩ := all place _ (List.getElem?_eq_getElem inside)
    exact ⟨v, by grind, by grind⟩
  · rw [List.getElem?_set_ne same] at found ⊢
    exact all i other found

theorem FitScope.exactly : FitScope (scope.map exactly) scope := fun i _ found => by
  obtain ⟨v, isValue, rfl⟩ := Option.map_eq_some_iff.1 (List.getElem?_map ▸ found)
  exact ⟨v, isValue, fits_exactly.2 rfl⟩

/-- Whenever the variables fit their estimates, there is a result, which fits this one. -/
abbrev Estimated (estimates : List Estimate) (result : List Value → Option Value) :=
  { estimate : Estimate // ∀ scope, FitScope estimates scope → estimate.Bounds (result scope) }

variable {result : List Value → Option Value} {α : Type}

def Estimated.constant (v : Value) : Estimated estimates fun _ => some v :=
  ⟨exactly v, fun _ _ => ⟨v, rfl, fits_exactly.2 rfl⟩⟩

def orUndecided : Option α → Work Unit α
  | some a => pure a
  | none => throw .undecided

/-- For code that may never be run, so that an error in it proves nothing. -/
def perhaps (work : Work Unit α) : Work Unit α :=
  tryCatch work fun | .raises => throw .undecided | other => throw other

def ifUndecided (work : Work Unit α) (instead : Unit → Work Unit α) : Work Unit α :=
  tryCatch work fun | .undecided => instead () | other => throw other

/-- Goes on with an estimate of an operand or, if that is too coarse, with its exact value. -/
def withOperand (exactly : Bool)
    (operand : (exactly : Bool) → Work Unit (Estimated estimates result))
    (next : Estimated estimates result → Work Unit α) : Work Unit α := do
  let coarse ← operand exactly
  ifUndecided (next coarse) fun _ => do
    if exactly || coarse.1.exact?.isSome then throw .undecided
    let fine ← operand true
    if fine.1.exact?.isSome then next fine else throw .undecided

/-! ## Operators -/

/-- Whether to list a collection of this size, or only to estimate it. -/
def isListed (exactly : Bool) (size : Nat) : Work Unit Bool := do
  let room := (← get).room
  return size ≤ if exactly then room else 0

def exactResult (size : Nat) (result : Unit → Option Value) :
    Work Unit { estimate : Estimate // estimate.Bounds (result ()) } := do
  makeRoom (size + 1)
  match found : result () with
  | some v => return ⟨exactly v, v, found, fits_exactly.2 rfl⟩
  | none => throw .raises

def estimateUnary (exactly : Bool) (operator : Unary) (a : Estimate) :
    Work Unit { result : Estimate // ∀ x, a.Fits x → result.Bounds (operator.apply x) } := do
  if let some ⟨x, same⟩ := a.exact? then
    if operator = .range || (← isListed exactly (operator.size x)) then
      let ⟨result, bounds⟩ ← exactResult (operator.size x) fun _ => operator.apply x
      return ⟨result, fun _ fits => same _ fits ▸ bounds⟩
  orUndecided (a.unary operator)

def estimateBinary (exactly : Bool) (operator : Binary) (a b : Estimate) : Work Unit
    { result : Estimate // ∀ x y, a.Fits x → b.Fits y → result.Bounds (operator.apply x y) } := do
  if let (some ⟨x, first⟩, some ⟨y, second⟩) := (a.exact?, b.exact?) then
    if ← isListed exactly (operator.size x y) then
      let ⟨result, bounds⟩ ← exactResult (operator.size x y) fun _ => operator.apply x y
      return ⟨result, fun _ _ left right => first _ left ▸ second _ right ▸ bounds⟩
  let count (estimate : Estimate) := estimate.options?.elim 1 (·.1.length)
  spend (if operator = .index then count a * count b else count a + count b)
  orUndecided (Estimate.binary operator a b)

end Certify.Python
