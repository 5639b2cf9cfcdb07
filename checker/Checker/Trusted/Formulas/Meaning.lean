import Definitions
import Checker.Trusted.OrderedFields
/-! # What a formula means, over an ordered field -/
namespace Certify

namespace Formulas

inductive Operation where
  | add | mul | neg | mod | argmax | and | or | not | ifElse | lt | le | gt | ge | eq | ne
  | div (divisor : Rat)
  | pow (exponent : Nat)

/-- A variable is named by its place: the point's coordinates come first, then the parameters. -/
inductive Expr where
  | number (value : Rat)
  | truth (value : Bool)
  | variable (place : Nat)
  | apply (operation : Operation) (operands : List Expr)

variable {K : OrderedField}

open Classical in
/-- The parser gives each operation the right number of operands. Those of `%` are integers. -/
noncomputable def Operation.apply : Operation → List K → K
  | .add, operands => operands.foldl (· + ·) 0
  | .mul, [a, b] => a * b
  | .neg, [a] => -a
  | .div divisor, [a] => a / K.ofRat divisor
  | .pow exponent, [a] => a ^ exponent
  | .mod, [a, b] =>
    if whole : ∃ pair : Int × Int, a = K.ofInt pair.1 ∧ b = K.ofInt pair.2
    then K.ofInt (whole.choose.1.fmod whole.choose.2) else 0
  | .argmax, scores => K.ofInt (scores.findIdx fun score => ∀ other ∈ scores, other ≤ score)
  | .and, operands => K.ofTruth (∀ a ∈ operands, a ≠ 0)
  | .or, operands => K.ofTruth (∃ a ∈ operands, a ≠ 0)
  | .not, [a] => K.ofTruth (a = 0)
  | .ifElse, [condition, yes, no] => if condition ≠ 0 then yes else no
  | .lt, [a, b] => K.ofTruth (a < b)
  | .le, [a, b] => K.ofTruth (a ≤ b)
  | .gt, [a, b] => K.ofTruth (b < a)
  | .ge, [a, b] => K.ofTruth (b ≤ a)
  | .eq, [a, b] => K.ofTruth (a = b)
  | .ne, [a, b] => K.ofTruth (a ≠ b)
  | _, _ => 0

noncomputable def Expr.value (variables : List K) : Expr → K
  | .number r => K.ofRat r
  | .truth b => K.ofTruth b
  | .variable place => variables.getD place 0
  | .apply operation operands => operation.apply (operands.map (Expr.value variables))

/-- What a variable ranges over. -/
inductive Scale where
  | real
  | bool
  | integers (low high : Int)

def Scale.Allows : Scale → K → Prop
  | .real, _ => True
  | .bool, v => v = 0 ∨ v = 1
  | .integers low high, v => ∃ n, low ≤ n ∧ n ≤ high ∧ v = K.ofInt n

/-- There is one value for each variable, within its scale. -/
def Allowed (scales : List Scale) (values : List K) : Prop :=
  values.length = scales.length ∧ ∀ pair ∈ scales.zip values, pair.1.Allows pair.2

/-- The points: all that the coordinates allow, or those that are listed. -/
structure Domain where
  coordinates : List Scale
  listed : Option (List (List Rat)) := none

def Domain.Has (domain : Domain) (x : List K) : Prop :=
  Allowed domain.coordinates x ∧ ∀ points ∈ domain.listed, ∃ point ∈ points, x = point.map K.ofRat

structure Formula where
  domain : Domain
  parameters : List Scale
  label : Expr
  /-- Its variables are the parameters alone. -/
  condition : Option Expr

/-- A set of functions from points to numbers. -/
abbrev Functions (K : OrderedField) := (List K → K) → Prop

def Formula.functions (formula : Formula) : Functions K := fun f =>
  ∃ setting, Allowed formula.parameters setting ∧
    (∀ condition ∈ formula.condition, condition.value setting ≠ 0) ∧
    f = fun x => formula.label.value (x ++ setting)

open Classical in
/-- A member of the base at each node sends a point left if it says 0, and right if it says 1. -/
def treeFunctions (base : Functions K) : Shape → Functions K
  | .leaf y => fun f => f = fun _ => K.ofInt y
  | .node left right => fun f => ∃ c l r,
    base c ∧ treeFunctions base left l ∧ treeFunctions base right r ∧
      f = fun x => if c x = 0 then l x else r x

/-- Layers of so many members of the base. A unit's point is the output of the layer before it,
filled up with zeros to `arity` coordinates. -/
def networkFunctions (base : Functions K) (arity : Nat) : List Nat → Functions K
  | [] => fun f => f = fun outputs => outputs.headD 0
  | width :: later => fun f => ∃ (units : List (List K → K)) (rest : List K → K),
    units.length = width ∧ (∀ unit ∈ units, base unit) ∧ networkFunctions base arity later rest ∧
      f = fun x => rest (units.map fun unit => unit (x.rightpad arity 0))

/-- A formula, or copies of a binary one put together. -/
inductive Composition where
  | formula (formula : Formula)
  | tree (shape : Shape) (base : Composition)
  | network (domain : Domain) (layers : List Nat) (base : Composition)

def Composition.domain : Composition → Domain
  | .formula it => it.domain
  | .tree _ base => base.domain
  | .network domain _ _ => domain

def Composition.functions : Composition → Functions K
  | .formula it => it.functions
  | .tree shape base => treeFunctions base.functions shape
  | .network _ layers base => networkFunctions base.functions base.domain.coordinates.length layers

open Classical in
/-- A closed ball labels its points by its centre, and all others by the empty list, the star. -/
noncomputable def centeredBall (centre : List K) (radius : K) (x : List K) : List K :=
  let squares := List.zipWith (fun a c => (a - c) ^ 2) x centre
  if 0 ≤ radius ∧ squares.sum ≤ radius ^ 2 then centre else []

open Classical in
/-- The class of some functions, each undefined outside the domain. -/
def Domain.classOf {Y : Type} (domain : Domain) (functions : (List K → Y) → Prop) :
    ClassOn (List K) Y :=
  fun h => ∃ f, functions f ∧ h = fun x => if domain.Has x then some (f x) else none

end Formulas

open Formulas

/-- A class that may be infinite, as a statement gives it. -/
inductive Family where
  /-- The labels are integers or truth values. -/
  | composition (composition : Composition)
  | realValued (formula : Formula)
  | centeredBalls (dimension : Nat)

abbrev Family.Label (K : OrderedField) : Family → Type
  | .composition _ | .realValued _ => K
  | .centeredBalls _ => List K

def Family.members (K : OrderedField) : (family : Family) → ClassOn (List K) (family.Label K)
  | .composition it => it.domain.classOf it.functions
  | .realValued formula => formula.domain.classOf formula.functions
  | .centeredBalls dimension =>
    Domain.classOf { coordinates := .replicate dimension .real } fun f =>
      ∃ centre radius, centre.length = dimension ∧ f = centeredBall centre radius

end Certify
