import Checker.Trusted.Formulas.Meaning
import Checker.Trusted.Statement
/-! # What a claim on a class that may be infinite means -/
namespace Certify

variable {X Y : Type}

def AtMostTwoLabels (H : ClassOn X Y) : Prop :=
  ∃ a b : Y, ∀ h x y, H h → h x = some y → y = a ∨ y = b

/-- As `Quantity.Reaches`. `vc` is asked only of a class with at most two labels, where it is
`natarajan`. No claim on a family may name one of the quantities that are not listed. -/
def Quantity.ReachedBy [LE Y] (H : ClassOn X Y) (d : Nat) : Quantity → Prop
  | .vc | .natarajan => SomeSet (NShatters H) d
  | .graph => SomeSet (GShatters H) d
  | .pseudo => SomeSet (PShatters H) d
  | .ds => SomeSet (DSShatters H) d
  | .littlestone => ShattersTree H d
  | .size => AtLeast H d
  | .range => TakesLabels H d
  | .growth m => ManyTraces H m d
  | _ => False

instance (K : OrderedField) : (family : Family) → LE (family.Label K)
  | .composition _ | .realValued _ => K.le
  | .centeredBalls _ => inferInstanceAs (LE (List K))

/-- A quantity may be infinite here. So a claim holds if its quantities have bounds, of which the
upper ones may be missing, and it is true at all integers within them. -/
def Claim.HoldsOf [LE Y] (claim : Claim Name) (H : ClassOn X Y) : Prop :=
  (∃ h, H h) ∧ (.quantity .vc ∈ claim.names → AtMostTwoLabels H) ∧
  ∃ (lower : Name → Nat) (upper : Name → Option Nat),
    (∀ name ∈ claim.names, ∃ q, name = .quantity q ∧
      q.ReachedBy H (lower name) ∧ ∀ d, q.ReachedBy H d → ∀ most ∈ upper name, d ≤ most) ∧
    ∀ values : Name → Nat,
      (∀ name ∈ claim.names, lower name ≤ values name ∧ ∀ most ∈ upper name, values name ≤ most) →
      claim.Is (values ·) true

def Family.Satisfies (family : Family) (claim : Claim Name) : Prop :=
  ∀ K : OrderedField, claim.HoldsOf (family.members K)

end Certify
