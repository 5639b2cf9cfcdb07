import Checker.Formulas.Making
import Checker.Formulas.Theories.Copies
/-! # Terms with each choice moved out of the real arithmetic around it

So `|x - a| + y >= 0` becomes `(x - a + y >= 0) if x >= a else (a - x + y >= 0)`. Each test of a
formula that is piecewise linear is then linear. -/
namespace Certify.Formulas
open OrderedField Build

variable {σ : Signature} {K : OrderedField} {v : Nat → K} (maker : Maker σ)
  {use : Nat → Build σ Nat} {f : K → K} {operand : Nat}

/-- A finite term is split into cases if it has at most so many values. -/
def mostValues := 16

/-- The choice among what `use` makes of an operand's values, up to the given level. -/
def Maker.byValues (operand : Nat) (term : Term) (use : Nat → Build σ Nat) : Nat → Build σ Nat
  | 0 => number (term.valueAt 0) >>= use
  | level + 1 => do
    let lower ← byValues operand term use level
    let value ← number (term.valueAt (level + 1))
    maker.make .ifElse [← maker.make .ge [operand, value], ← use value, lower]

theorem Maker.byValues_gives {term : Term} {n : Nat} (finite : term.grid ≠ 0)
    (value : v operand = K.ofRat (term.valueAt n)) (gives : ∀ t, (use t).Gives v (v · = f (v t)))
    (level : Nat) : (maker.byValues operand term use level).Gives v
      (v · = f (K.ofRat (term.valueAt (min n level)))) := by
  induction level with
  | zero => exact (Gives.number _).bind fun t same => by simpa [same] using gives t
  | succ level ih =>
    refine ih.bind fun _ lower => (Gives.number _).bind fun t isNumber =>
      (maker.gives ..).bind fun _ test => (gives t).bind fun _ used =>
        (maker.gives ..).mono fun _ same => ?_
    simp only [same, List.map, Op.apply, test, used, lower, isNumber, value, ofTruth_eq_zero,
      ofRat_le, Term.valueAt_le_iff finite]
    split <;> congr 3 <;> omega

/-- What `use` makes of an operand, as a choice by its branches or by its values. -/
def Maker.split (operand : Nat) (use : Nat → Build σ Nat) : Build σ (Option Nat) := do
  let term ← part operand
  match term.op, term.args with
  | .ifElse, [condition, yes, no] => some <$> maker.choose condition yes no use
  | _, _ =>
    if term.grid ≠ 0 ∧ 0 < term.top ∧ term.top < mostValues
    then some <$> maker.byValues operand term use term.top else pure none

theorem Maker.split_gives (f : K → K) (gives : ∀ t, (use t).Gives v (v · = f (v t))) :
    (maker.split operand use).Gives v (∀ t ∈ ·, v t = f (v operand)) := by
  refine .bind (.read (P := fun term : Term => term.Holds operand v ∧ OnGrid term.grid term.low)
    fun terms model => ⟨model operand, (terms.ends operand).1⟩) fun term ⟨holds, low⟩ => ?_
  split
  next isChoice args =>
    rw [holds.value (by simp [isChoice]), isChoice, args]
    exact .some (maker.choose_gives f gives)
  next =>
    refine .ite (fun ⟨finite, _⟩ => ?_) fun _ => .pure nofun
    obtain ⟨_, value, has⟩ := holds.allows finite
    obtain ⟨n, small, rfl⟩ := has.exists_level finite low
    have chosen := maker.byValues_gives finite value gives term.top
    rw [Nat.min_eq_left small, ← value] at chosen
    exact .some chosen

/-- Splits the first operand that it can, of a sum, product or comparison with a real operand. -/
def Maker.splitFirst : Op → List Nat → Build σ (Option Nat)
  | op, [a, b] => do
    let isReal ← read fun terms => (terms.get a).grid == 0 || (terms.get b).grid == 0
    if isReal ∧ (op = .add ∨ op = .mul ∨ op = .ge) then
      match ← maker.split a (maker.make op [·, b]) with
      | some t => pure (some t)
      | none => maker.split b (maker.make op [a, ·])
    else pure none
  | _, _ => pure none

def Maker.piecewise : Maker σ := .using {
  rewrite := splitFirst
  gives maker op args := by
    unfold splitFirst
    split
    next a b =>
      refine .after fun _ => .ite (fun _ => ?_) fun _ => .pure nofun
      refine (maker.split_gives (Op.apply _ [·, _]) fun _ => maker.gives ..).bind ?_
      rintro (_ | t) same
      · exact maker.split_gives (Op.apply _ [_, ·]) fun _ => maker.gives ..
      · exact .pure same
    next => exact .pure nofun }

end Certify.Formulas
