import Checker.Formulas.Signs.Tables
import Checker.Formulas.Signs.Work
/-! # The terms from a label down to its tests and its switches, and the table of their values

A switch is a finite term of the parameters alone, such as a truth value. -/
namespace Certify.Formulas.Signs
open OrderedField Lean.Grind

variable {σ : Signature} {K : OrderedField} (terms : Terms σ) {v x w : Nat → K}

/-- A term that says f >= 0 if it is rising, and f <= 0 if not. -/
structure SignTest (f : Polynomial) where
  term : Nat
  rising : Bool
  value : ∀ {K : OrderedField} {v x w : Nat → K}, terms.Unknowns v x w →
    v term = K.ofTruth (0 ≤ if rising then f.value x w else -f.value x w)

/-- A polynomial, with the tests of its sign. -/
abbrev Tested := (f : Polynomial) × List (SignTest terms f)

/-- Scales the polynomial so that its last monomial has the coefficient 1. -/
def scaledTest {t : Nat} (f : terms.Test t) : (g : Polynomial) × SignTest terms g :=
  let last := (f.val.getLast?.map (·.2)).getD 1
  if positive : 0 < last⁻¹ then
    ⟨f.val.scale last⁻¹, t, true, fun unknowns => by
      rw [f.property unknowns, if_pos rfl, Polynomial.value, Polynomial.value, Sparse.value_scale]
      exact congrArg _ (propext (passes_mul (strict := false) (ofRat_pos.2 positive)).symm)⟩
  else if negative : 0 < -last⁻¹ then
    ⟨f.val.scale last⁻¹, t, false, fun unknowns => by
      rw [f.property unknowns, if_neg nofun, Polynomial.value, Polynomial.value, Sparse.value_scale,
        ← Ring.neg_mul, ← ofRat_neg]
      exact congrArg _ (propext (passes_mul (strict := false) (ofRat_pos.2 negative)).symm)⟩
  else ⟨f.val, t, true, f.property⟩

/-- Tests whose polynomials are equal share one. -/
def addTest (f : Polynomial) (test : SignTest terms f) : List (Tested terms) → List (Tested terms)
  | [] => [⟨f, [test]⟩]
  | ⟨g, tests⟩ :: others =>
    if same : f = g then ⟨g, (same ▸ test) :: tests⟩ :: others
    else ⟨g, tests⟩ :: addTest f test others

abbrev Switch := { t : Nat // (terms.get t).grid ≠ 0 ∧ (terms.get t).usesPoint = false }

structure Skeleton where
  root : Nat
  polynomials : List (Tested terms) := []
  /-- From the last term to the first. -/
  switches : Array (Switch terms) := #[]
  /-- The other terms on the way, each after its operands. -/
  gates : List Nat := []

def Skeleton.of (limit : Limit) (root : Nat) : Counted (Skeleton terms) := do
  let mut found : Skeleton terms := { root }
  let mut needed : Std.HashSet Nat := {root}
  for t in (terms.below [root]).reverse do
    if !needed.contains t then continue
    let term := terms.get t
    let ⟨finite⟩ ← require (term.grid ≠ 0) "a real number lies outside every polynomial inequality"
    if isSwitch : term.usesPoint = false ∧ term.usesParameters ∧ term.op ≠ .not then
      found := { found with switches := found.switches.push ⟨t, finite, isSwitch.1⟩ }
    else if let some f ← inequality terms t then
      spend limit (f.val.length + found.polynomials.length)
      let ⟨g, test⟩ := scaledTest terms f
      found := { found with polynomials := addTest terms g test found.polynomials }
    else
      ensure (term.op != .variable) "a coordinate lies outside every inequality"
      found := { found with gates := t :: found.gates }
      needed := needed.insertMany term.args
  return found

/-- The exact values of some terms. -/
abbrev Values := Std.HashMap Nat Rat

def Agrees (v : Nat → K) (known : Values) : Prop :=
  ∀ (t : Nat) r, known[t]? = some r → v t = K.ofRat r

theorem Agrees.insert {known : Values} {t : Nat} {r : Rat} (agrees : Agrees v known)
    (value : v t = K.ofRat r) : Agrees v (known.insert t r) := fun u s stored => by
  rw [Std.HashMap.getElem?_insert] at stored
  split at stored
  next same => exact eq_of_beq same ▸ Option.some.inj stored ▸ value
  next => exact agrees u s stored

theorem Agrees.foldl {α : Type} {known : Values} {items : List α} {add : Values → α → Values}
    (agrees : Agrees v known)
    (each : ∀ known, Agrees v known → ∀ a ∈ items, Agrees v (add known a)) :
    Agrees v (items.foldl add known) :=
  List.foldlRecOn items add agrees each

/-- Adds the value of a gate, if those of its operands are known. -/
def addGate (known : Values) (t : Nat) : Values :=
  let term := terms.get t
  if term.op ≠ .variable ∧ term.args.all known.contains then
    known.insert t (term.op.eval (term.args.map (known.getD · 0)))
  else known

theorem Agrees.addGate {terms : Terms σ} {known : Values} (agrees : Agrees v known)
    (model : terms.Model v) (t : Nat) : Agrees v (addGate terms known t) := by
  refine iteInduction (fun ⟨isOperation, all⟩ => agrees.insert ?_) fun _ => agrees
  have arity := Op.length_of_takes (terms.follows isOperation).takes
  rw [(model t).value isOperation, ← Op.apply_ofRat (by simpa using arity), List.map_map]
  exact congrArg _ <| List.map_congr_left fun a mem =>
    agrees a _ (Std.HashMap.getElem?_eq_some_getD_of_contains (List.all_eq_true.1 all a mem))

variable {terms}

/-- Adds the outcomes that the tests have if their polynomial has this sign. -/
def addOutcomes (known : Values) (tested : Tested terms) (sign : Sign) : Values :=
  tested.2.foldl (init := known) fun known test =>
    let side := if test.rising then sign else sign.opposite
    known.insert test.term (if side.passes false then 1 else 0)

theorem Agrees.addOutcomes {known : Values} (agrees : Agrees v known)
    (unknowns : terms.Unknowns v x w) (tested : Tested terms) :
    Agrees v (addOutcomes known tested (.of (tested.1.value x w))) := by
  refine agrees.foldl fun _ agrees test _ => agrees.insert ?_
  rw [test.value unknowns, ← Sign.of_neg, ← apply_ite Sign.of, apply_ite K.ofRat, ofRat_one,
    ofRat_zero]
  exact ite_congr (propext (Sign.passes_of (strict := false)).symm) (fun _ => rfl) fun _ => rfl

/-- The label for each choice of the signs of these polynomials. -/
def Skeleton.tabulate (skeleton : Skeleton terms) (known : Values) :
    List (Tested terms) → Option SignTable
  | [] => (skeleton.gates.foldl (addGate terms) known)[skeleton.root]?.map .label
  | tested :: later =>
    (skeleton.tabulate (addOutcomes known tested .negative) later).bind fun negative =>
    (skeleton.tabulate (addOutcomes known tested .zero) later).bind fun zero =>
    (skeleton.tabulate (addOutcomes known tested .positive) later).map (.ask negative zero)

theorem Skeleton.tabulate_sound {skeleton : Skeleton terms} {known : Values} {table : SignTable}
    {polynomials : List (Tested terms)} (made : skeleton.tabulate known polynomials = some table)
    (unknowns : terms.Unknowns v x w) (agrees : Agrees v known) :
    v skeleton.root = K.ofRat (table.get (polynomials.map fun f => .of (f.1.value x w))) := by
  induction polynomials generalizing known table with
  | nil =>
    obtain ⟨r, stored, rfl⟩ := Option.map_eq_some_iff.1 made
    exact agrees.foldl (fun _ agrees t _ => agrees.addGate unknowns.model t) _ r stored
  | cons tested later ih =>
    simp only [tabulate, Option.bind_eq_some_iff, Option.map_eq_some_iff] at made
    obtain ⟨_, negative, _, zero, _, positive, rfl⟩ := made
    refine ih ?_ (agrees.addOutcomes unknowns tested)
    dsimp only
    cases Sign.of (tested.1.value x w) <;> assumption

end Certify.Formulas.Signs
