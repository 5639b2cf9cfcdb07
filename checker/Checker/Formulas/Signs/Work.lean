import Checker.Formulas.Lemmas.Tests
/-! # The work on polynomials and tables, which has one limit in a lemma on signs -/
namespace Certify.Formulas.Signs
open OrderedField Lean.Grind

/-- A check that counts its work. -/
abbrev Counted := StateT Nat Check

def spend (limit : Limit) (work : Nat) : Counted Unit := do
  modify (· + work)
  limit.allow (10 * (← get)) "the work on polynomials"

/-- The term's polynomial, if it is a test. -/
def inequality {σ : Signature} (terms : Terms σ) (t : Nat) : Counted (Option (terms.Test t)) := do
  let (test, work) ← terms.inequality t
  modify (· + work)
  return test

/-- The results of a check on each item, in order. -/
def checkEach {α β : Type} {R : α → β → Prop} (items : List α)
    (check : (a : α) → Counted { b // R a b }) :
    Counted { results : List β // ∀ a ∈ items, ∃ b ∈ results, R a b } :=
  go items [] fun _ => .inl
where
  go : (left : List α) → (done : List β) → (∀ a ∈ items, a ∈ left ∨ ∃ b ∈ done, R a b) →
      Counted { results : List β // ∀ a ∈ items, ∃ b ∈ results, R a b }
    | [], done, sofar => return ⟨done.reverse, by simpa using sofar⟩
    | next :: left, done, sofar => do
      let ⟨b, related⟩ ← check next
      go left (b :: done) fun a mem => by
        rcases sofar a mem with (_ | ⟨_, later⟩) | earlier
        · exact .inr ⟨b, .head _, related⟩
        · exact .inl later
        · exact .inr (earlier.imp fun _ => .imp_left (.tail _))

def negate (f : Polynomial) : Polynomial := f.scale (-1)

theorem value_negate {K : OrderedField} {x w : Nat → K} {f : Polynomial} :
    (negate f).value x w = -f.value x w := by
  rw [negate, Polynomial.value, Sparse.value_scale, ofRat_neg, ofRat_one, Ring.neg_mul,
    Semiring.one_mul]

/-- `g` is the product of the polynomials. -/
def IsProduct (factors : List Polynomial) (g : Polynomial) : Prop :=
  ∀ {K : OrderedField} (x w : Nat → K), g.value x w = factors.foldl (· * ·.value x w) 1

def multiply (limit : Limit) (factors : List Polynomial) : Counted { g // IsProduct factors g } :=
  go factors (.constant 1) fun _ _ => by rw [Polynomial.value_constant, ofRat_one]
where
  degree (f : Polynomial) := f.foldl (fun most (m, _) => max most (m.1.length + m.2.length)) 0
  go : (left : List Polynomial) → (total : Polynomial) →
      (∀ {K : OrderedField} (x w : Nat → K),
        left.foldl (· * ·.value x w) (total.value x w) = factors.foldl (· * ·.value x w) 1) →
      Counted { g // IsProduct factors g }
    | [], total, sofar => return ⟨total, sofar⟩
    | f :: left, total, sofar => do
      spend limit (total.length * f.length * (1 + max (degree total) (degree f) / 16))
      go left (total.mul f) fun x w => by rw [Polynomial.value_mul]; exact sofar x w

end Certify.Formulas.Signs
