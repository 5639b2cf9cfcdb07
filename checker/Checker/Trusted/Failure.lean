/-! # How a check fails, and the limits within which it runs -/
namespace Certify

/-- Why a certificate is not accepted. -/
structure Failure where
  reason : String
  /-- If false, the certificate may be right: it uses something that this checker lacks. -/
  isRejection : Bool := true
  /-- The line at fault, if it is not the one that was read last. -/
  line : Option Nat := none

abbrev Check := Except Failure

def reject {α : Type} (reason : String) : Check α := .error { reason }

/-- `what` is a noun phrase, such as "the rule chains". -/
def notCovered {α : Type} (what : String) : Check α :=
  .error { reason := what, isRejection := false }

/-- Rejects unless the condition holds. `let ⟨h⟩ ← require …` names the proof that it does. -/
@[macro_inline] def require (condition : Prop) [Decidable condition] (reason : String) :
    Check (PLift condition) :=
  if holds : condition then .ok ⟨holds⟩ else reject reason

/-- `require`, for a condition that no proof needs. -/
@[macro_inline] def ensure (condition : Bool) (reason : String) : Check Unit :=
  if condition then .ok () else reject reason

/-- A named limit of docs/certificates.md. No limit bears on soundness. -/
structure Limit where
  name : String
  most : Nat

def Limit.refuse {α : Type} (limit : Limit) (what : String) : Check α :=
  reject s!"{what} is past the {limit.name} limit, {limit.most}; --limit {limit.name}=N raises it"

@[inline] def Limit.allow (limit : Limit) (amount : Nat) (what : String) : Check Unit :=
  if amount ≤ limit.most then .ok () else limit.refuse what

structure Settings where
  line : Limit := ⟨"line", 2 ^ 27⟩
  total : Limit := ⟨"total", 2 ^ 30⟩
  depth : Limit := ⟨"depth", 100⟩
  digits : Limit := ⟨"digits", 1000⟩
  expansion : Limit := ⟨"expansion", 10 ^ 7⟩
  part : Limit := ⟨"part", 2 ^ 29⟩
  /-- How many pieces may be checked at once. -/
  jobs : Nat := 1

end Certify
