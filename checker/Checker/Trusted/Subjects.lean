import Checker.Trusted.Formulas.Claims
/-!
# What a statement means

A statement is a subject and some claims. This file says when it holds, in the words of
`Statement.lean` and, for classes that may be infinite, of `Formulas/Claims.lean`. The checker's
theorem, in `Checker.lean`, has no other content.
-/
namespace Certify

inductive Subject where
  | one (description : Description)
  | halfCantor (points : Nat)
  | hunt (hunt : Hunt)
  | family (family : Family)

def FiniteClass.HasNamed (C : FiniteClass) : Name → Int → Prop
  | .quantity q, value => C.Has q value
  | .defined q, value => C.HasDefined q value
  | _, _ => False

/-- In a hunt, a claim is about each class that meets the assumption. A claim on an extreme must
hold whatever the assumption, so it is not excused when no class meets that. -/
def Subject.Satisfies : Subject → Claim Name → Prop
  | .one description, claim => claim.Holds description.toClass.HasNamed
  | .halfCantor n, claim => claim.Holds (Certify.halfCantor n).HasNamed
  | .hunt it, claim => ∀ H, it.candidates.Allow H →
      it.Includes H ∨ claim.names.any Name.isExtreme → claim.Holds (it.Has H)
  | .family it, claim => it.Satisfies claim

structure Statement where
  subject : Subject
  claims : List (Claim Name)
  /-- What further claims may name. The claims above hold all that they need of these. -/
  definitions : List Python.Definition

def Statement.Holds (statement : Statement) : Prop :=
  ∀ claim ∈ statement.claims, statement.subject.Satisfies claim

end Certify
