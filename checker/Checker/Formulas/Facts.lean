import Checker.Core.Rules
import Checker.Formulas.Compiled
import Checker.Trusted.Formulas.Claims
/-! # Facts on a family, and the type of the rules that prove them

A fact holds over every ordered field. A quantity may be infinite, so there are no values here:
a lower bound is reached, and an upper bound is not passed. -/
namespace Certify.Formulas

/-- What is known of one quantity. The lower end 0 says nothing, since the class may be empty. -/
structure Known (family : Family) (q : Quantity) where
  lower : Nat := 0
  upper : Option Nat := none
  reached : 0 < lower → ∀ K, q.ReachedBy (family.members K) lower := by nofun
  bounded : ∀ most ∈ upper, ∀ K d, q.ReachedBy (family.members K) d → d ≤ most := by nofun

structure Bound (family : Family) where
  quantity : Quantity
  known : Known family quantity

variable {family : Family}

def Bound.reached (q : Quantity) (d : Nat) (reached : ∀ K, q.ReachedBy (family.members K) d) :
    Bound family :=
  ⟨q, { lower := d, reached := fun _ => reached }⟩

def Bound.atMost (q : Quantity) (most : Nat)
    (bounded : ∀ K d, q.ReachedBy (family.members K) d → d ≤ most) : Bound family :=
  ⟨q, { upper := some most, bounded := fun _ same => Option.some.inj same ▸ bounded }⟩

/-- The same ends, for a quantity that reaches the same positive numbers. -/
def Known.transfer {other : Family} {p q : Quantity} (known : Known other p)
    (same : ∀ K d, 0 < d → (q.ReachedBy (family.members K) d ↔ p.ReachedBy (other.members K) d)) :
    Known family q where
  lower := known.lower
  upper := known.upper
  reached positive K := (same K _ positive).2 (known.reached positive K)
  bounded most isUpper K d reaches := d.eq_zero_or_pos.elim (by omega) fun positive =>
    known.bounded most isUpper K d ((same K d positive).1 reaches)

def Known.meet {q : Quantity} (first second : Known family q) : Known family q :=
  let higher := if first.lower < second.lower then second else first
  let lower := if first.upper.all fun most => second.upper.any (· < most) then second else first
  ⟨higher.lower, lower.upper, higher.reached, lower.bounded⟩

abbrev Facts (family : Family) := List (Bound family)

def Facts.get (facts : Facts family) (q : Quantity) : Known family q :=
  facts.foldl (init := {}) fun known bound =>
    if same : bound.quantity = q then known.meet (same ▸ bound.known) else known

/-- What a rule may use of the proof around it. -/
structure Proof (family : Family) where
  facts : Facts family
  compiled : (it : Composition) → family = .composition it → Compiled it
  /-- Checks the steps that follow, up to `{"done": true}`, as a proof about another family. -/
  nested : (other : Family) → Reading (Facts other)

/-- A rule, or a theory of `refute`. The loop refuses a fact on `vc` if there are more than two
labels, and one on `pseudo` if they are not numbers. -/
abbrev FamilyRule := Step → (family : Family) → Proof family → Reading (List (Bound family))

/-- A rule for formulas, and for trees and networks of them. -/
abbrev FormulaRule := Step → (it : Composition) → Compiled it → Proof (.composition it) →
  Reading (List (Bound (.composition it)))

def FormulaRule.onFamilies (rule : FormulaRule) : FamilyRule
  | step, .composition it, proof => rule step it (proof.compiled it rfl) proof
  | _, _, _ => (reject "this needs a class that is given by a formula" : Check _)

def Compiled.requireTwoLabels {it : Composition} (compiled : Compiled it) :
    Check (PLift (∀ K, AtMostTwoLabels ((Family.composition it).members K))) := do
  let a := compiled.labelValues.headD 0
  let b := compiled.labelValues.getD 1 0
  let ⟨two⟩ ← require (∀ y ∈ compiled.labelValues, y = a ∨ y = b)
    "vc is not defined for this class: it needs at most two labels; use natarajan"
  return ⟨fun K => ⟨K.ofInt a, K.ofInt b, fun _ _ _ member cell =>
    have ⟨n, mem, same⟩ := compiled.cell_mem member cell
    same ▸ (two n mem).imp (congrArg K.ofInt) (congrArg K.ofInt)⟩⟩

end Certify.Formulas
