import Checker.Core.Reading
/-! # Theories: what the variables of a refutation mean, and the axioms that it may cite

A theory supposes that something exists, such as a shattered set. Each such thing is a `Model`, in
which each variable's `Meaning` is true or false. An axiom comes with the proof that it holds in
every model, so a refutation shows that there is none. -/
namespace Certify

structure Literal (Meaning : Type) where
  meaning : Meaning
  positive : Bool

variable {Meaning Model : Type}

@[simp] def Literal.Holds (truth : Meaning → Prop) (literal : Literal Meaning) : Prop :=
  truth literal.meaning ↔ literal.positive

abbrev pos (meaning : Meaning) : Literal Meaning := ⟨meaning, true⟩
abbrev neg (meaning : Meaning) : Literal Meaning := ⟨meaning, false⟩

/-- The clauses of one citation of an axiom. New variables are numbered in the order of `mentions`,
and then in the order of the clauses. -/
structure Instance (truth : Model → Meaning → Prop) where
  mentions : List Meaning := []
  clauses : List (List (Literal Meaning))
  sound : ∀ model, ∀ clause ∈ clauses, ∃ literal ∈ clause, literal.Holds (truth model)

/-- The axiom with this name and these arguments. `meanings[v - 1]` is that of variable `v`. -/
abbrev Axioms (truth : Model → Meaning → Prop) :=
  (meanings : Array Meaning) → (name : String) → (arguments : List Json) → Check (Instance truth)

/-- Axioms that keep a state from one citation to the next, such as a memo or a budget. -/
abbrev AxiomsWith (State : Type) (truth : Model → Meaning → Prop) :=
  State → (meanings : Array Meaning) → (name : String) → (arguments : List Json) →
    Check (Instance truth × State)

/-- The rejection of a citation that matches none of a theory's axioms, which have these names. -/
def noSuchAxiom {α : Type} (names : List String) (name : String) : Check α :=
  if names.contains name then reject s!"{name} has the wrong number of arguments"
  else reject s!"the axiom cannot be {name.quote} here"

/-- An argument that is a variable in use, or its negative. -/
def Json.asLiteral (meanings : Array Meaning) (json : Json) : Check (Literal Meaning) := do
  if let .integer literal := json then
    if literal != 0 then
      if let some meaning := meanings[literal.natAbs - 1]? then return ⟨meaning, 0 < literal⟩
  reject "an argument is not a literal of a variable in use"

end Certify
