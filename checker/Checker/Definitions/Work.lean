import Checker.Definitions.Domains
/-! # Evaluation within a budget

A definition is short to state and may be endless to run. No proof depends on anything here. -/
namespace Certify.Python

/-- Why an evaluation has no result. -/
inductive Stop where
  | outOfSteps
  /-- A collection or a number does not fit in memory. -/
  | tooLarge
  /-- The method cannot tell. -/
  | undecided
  /-- No value of d seems to stop the calls. -/
  | endless
  /-- Python could raise. -/
  | raises
  /-- What a step says is wrong. -/
  | refused (reason : String)

structure Budget (σ : Type) where
  steps : Nat
  /-- The most members that a collection may be listed with. -/
  room : Nat
  memo : σ

abbrev Work (σ : Type) := EStateM Stop (Budget σ)

variable {σ α : Type}

@[inline] def spend (steps : Nat := 1) : Work σ Unit := fun budget =>
  if budget.steps < steps then .error .outOfSteps budget
  else .ok () { budget with steps := budget.steps - steps }

def makeRoom (members : Nat) : Work σ Unit := do
  if (← get).room < members then throw .tooLarge
  spend members

/-- Runs a method that has a memo of its own. -/
def withMemo {τ : Type} (memo : τ) (method : Work τ α) : Work σ α := fun budget =>
  match method { budget with memo } with
  | .ok result left => .ok result { budget with steps := left.steps }
  | .error stop left => .error stop { budget with steps := left.steps }

/-- Tries a method with at most so many of the steps that are left. -/
def attempt (steps : Nat) (method : Work Unit α) : Work σ (Option α) := do
  let steps := min steps (← get).steps
  match method ⟨steps, (← get).room, ()⟩ with
  | .ok result left => spend (steps - left.steps); return some result
  | .error _ left => spend (steps - left.steps); return none

def mostBits : Nat := 10000

def bits (r : Rat) : Nat := max r.num.natAbs.log2 r.den.log2

/-- About how many values an operator makes, if that can be far more than its operands hold. -/
def Unary.size : Unary → Value → Nat
  | .range, .tuple [.number start, .number stop, .number step] =>
    ((stop.num - start.num) / step.num).toNat
  | .subsets, a => (Unary.subsets.domain? a).elim 0 (·.count)
  | _, _ => 0

def Binary.size : Binary → Value → Value → Nat
  | .pow, .number base, .number exponent =>
    if Nat.max 1 (bits base) * exponent.num ≤ mostBits then 0 else huge
  | .mul, .number a, .number b | .add, .number a, .number b | .sub, .number a, .number b
  | .mod, .number a, .number b | .div, .number a, .number b =>
    if Nat.max (bits a) (bits b) ≤ mostBits then 0 else huge
  | operator, a, b => (operator.domain? a b).elim 0 (·.count)

@[inline] def afford (size : Nat) : Work σ Unit := if size == 0 then pure () else makeRoom size

end Certify.Python
