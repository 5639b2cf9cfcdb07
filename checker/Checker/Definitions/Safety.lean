import Checker.Definitions.Loops
/-! # Showing that Python does not raise

An expression is run on estimates. The body of a loop is first run once, for all elements at a
time, which is as quick as a type check. Only where that is too coarse does the loop go through its
elements, or is an operand worked out `exactly`. -/
namespace Certify.Python
open Estimate

variable {estimates : List Estimate} {calls : Nat → List Value → Option Value}

def estimateBranch {condition yes no : Expr} (c : Estimated estimates (condition.eval calls))
    (ifYes : Unit → Work Unit (Estimated estimates (yes.eval calls)))
    (ifNo : Unit → Work Unit (Estimated estimates (no.eval calls))) :
    Work Unit (Estimated estimates ((Expr.branch condition yes no).eval calls)) := do
  match c.1.exact? with
  | some ⟨known, same⟩ =>
    have taken scope (fit : FitScope estimates scope) : condition.eval calls scope = some known :=
      have ⟨v, isValue, fits⟩ := c.2 scope fit
      same v fits ▸ isValue
    if holds : known.isTrue then
      let ⟨estimate, bounds⟩ ← ifYes ()
      return ⟨estimate, fun scope fit => by
        simpa [Expr.eval, taken scope fit, holds] using bounds scope fit⟩
    else
      let ⟨estimate, bounds⟩ ← ifNo ()
      return ⟨estimate, fun scope fit => by
        simpa [Expr.eval, taken scope fit, holds] using bounds scope fit⟩
  | none =>
    let ⟨first, boundsYes⟩ ← perhaps (ifYes ())
    let ⟨second, boundsNo⟩ ← perhaps (ifNo ())
    return ⟨first.join second, fun scope fit => by
      obtain ⟨v, isValue, _⟩ := c.2 scope fit
      obtain ⟨_, isYes, fitsYes⟩ := boundsYes scope fit
      obtain ⟨_, isNo, fitsNo⟩ := boundsNo scope fit
      cases holds : v.isTrue <;> simp [Bounds, Expr.eval, *]⟩

def estimate
    (ofCall : ∀ function estimates, Bool → Work Unit (Estimated estimates (calls function)))
    (estimates : List Estimate) (exactly : Bool) :
    (e : Expr) → Work Unit (Estimated estimates (e.eval calls))
  | .number n => pure (.constant (.ofNat n))
  | .undefined => pure (.constant .undefined)
  | .emptyTuple => pure (.constant (.tuple []))
  | .variable place =>
    match found : estimates[place]? with
    | some known => return ⟨known, fun _ fit => fit place known found⟩
    | none => throw .raises
  | .unary operator a => withOperand exactly (estimate ofCall estimates · a) fun operand => do
    let ⟨result, applies⟩ ← estimateUnary exactly operator operand.1
    return ⟨result, fun scope fit => by
      obtain ⟨x, isOperand, fits⟩ := operand.2 scope fit
      simpa [Expr.eval, isOperand] using applies x fits⟩
  | .binary operator a b =>
    withOperand (exactly || operator = .maps) (estimate ofCall estimates · a) fun left =>
    withOperand exactly (estimate ofCall estimates · b) fun right => do
      let ⟨result, applies⟩ ← estimateBinary exactly operator left.1 right.1
      return ⟨result, fun scope fit => by
        obtain ⟨x, isLeft, fitsLeft⟩ := left.2 scope fit
        obtain ⟨y, isRight, fitsRight⟩ := right.2 scope fit
        simpa [Expr.eval, isLeft, isRight] using applies x y fitsLeft fitsRight⟩
  | .bind value body => withOperand exactly (estimate ofCall estimates · value) fun bound => do
    let ⟨result, bounds⟩ ← estimate ofCall (bound.1 :: estimates) exactly body
    return ⟨result, fun scope fit => by
      obtain ⟨x, isBound, fits⟩ := bound.2 scope fit
      simpa [Expr.eval, isBound] using bounds _ (fit.cons fits)⟩
  | .branch condition yes no =>
    withOperand exactly (estimate ofCall estimates · condition) fun c => estimateBranch c
      (fun _ => estimate ofCall estimates exactly yes) fun _ => estimate ofCall estimates exactly no
  | .call function count => do
    spend
    let ⟨result, bounds⟩ ← ofCall function (estimates.take count) exactly
    return ⟨result, fun _ fit => bounds _ (fit.take count)⟩
  | .any collection body =>
    let test isExact element := estimate ofCall (element :: estimates) isExact body
    estimateLoop exactly (estimate ofCall estimates · collection) (anyAtOnce test) (anyOfEach test)
  | .gather collection body =>
    let yield isExact element := estimate ofCall (element :: estimates) isExact body
    estimateLoop exactly (estimate ofCall estimates · collection) (gatherAtOnce yield)
      (gatherOfEach yield)

def estimateCall (functions : List Expr) : (depth function : Nat) → (estimates : List Estimate) →
    (exactly : Bool) → Work Unit (Estimated estimates (call functions depth function))
  | 0, _, _, _ => throw .raises
  | depth + 1, function, estimates, exactly =>
    match found : functions[function]? with
    | none => throw .raises
    | some body => do
      let ⟨result, bounds⟩ ← estimate (estimateCall functions depth) estimates exactly body
      return ⟨result, by simpa [call, found] using bounds⟩

end Certify.Python
