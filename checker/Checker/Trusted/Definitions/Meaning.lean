import Definitions
import Checker.Trusted.Definitions.Values
/-!
# What a user's definition means

It means what it computes as plain Python, and it has no value if Python could raise under some
order of the sets (docs/definitions.md). This evaluator is written to be read, and is never run.
-/
namespace Certify.Python

/-- `Parser.lean` writes all the forms of the language with these. A variable is named by its
place in the list of those in scope, where the latest comes first. -/
inductive Expr where
  | number (value : Nat)
  | undefined
  | emptyTuple
  | variable (place : Nat)
  | unary (operator : Unary) (operand : Expr)
  | binary (operator : Binary) (left right : Expr)
  /-- `x = value; return body` -/
  | bind (value body : Expr)
  /-- `yes if condition else no` -/
  | branch (condition yes no : Expr)
  /-- Calls the function with this number on the latest `count` variables. -/
  | call (function count : Nat)
  /-- `any(body for x in collection)` -/
  | any (collection body : Expr)
  /-- All the members of `body`, for each `x in collection`, in no particular order. -/
  | gather (collection body : Expr)
  deriving DecidableEq

/-- A loop over a tuple stops at the first item that passes. In any other collection each member
may come first, so none may raise. -/
def anyStep (isOrdered : Bool) (test : Value → Option Value) (found : Bool) (x : Value) :
    Option Bool :=
  if found && isOrdered then some true else return (← test x).isTrue || found

def gatherStep (body : Value → Option Value) (found : List Value) (x : Value) :
    Option (List Value) :=
  return (← (← body x).members?) ++ found

/-- The value of an expression, given what calls return. It is `none` if Python could raise. -/
def Expr.eval (calls : Nat → List Value → Option Value) (scope : List Value) : Expr → Option Value
  | .number n => some (.ofNat n)
  | .undefined => some .undefined
  | .emptyTuple => some (.tuple [])
  | .variable place => scope[place]?
  | .unary operator a => do operator.apply (← a.eval calls scope)
  | .binary operator a b => do operator.apply (← a.eval calls scope) (← b.eval calls scope)
  | .bind value body => do body.eval calls ((← value.eval calls scope) :: scope)
  | .branch condition yes no => do
    if (← condition.eval calls scope).isTrue then yes.eval calls scope else no.eval calls scope
  | .call function count => calls function (scope.take count)
  | .any collection body => do
    let collection ← collection.eval calls scope
    let step := anyStep collection.isTuple fun x => body.eval calls (x :: scope)
    return .ofBool (← (← collection.members?).foldlM step false)
  | .gather collection body => do
    let collection ← collection.eval calls scope
    let step := gatherStep fun x => body.eval calls (x :: scope)
    return .tuple (← (← collection.members?).foldlM step [])

/-- What a function returns, if there is room for `depth` nested calls. Its arguments are listed
last first. -/
def call (functions : List Expr) : (depth : Nat) → Nat → List Value → Option Value
  | 0, _, _ => none
  | depth + 1, function, arguments => do
    (← functions[function]?).eval (call functions depth) arguments

/-- Python raises past this depth of calls. -/
def recursionLimit : Nat := 1000

inductive Decorator where
  | greatest | least | number | predicate
  deriving DecidableEq

/-- A definition, with all that it is given apart from the class. -/
structure Defined where
  name : String
  decorator : Decorator
  /-- The bodies of the decorated function, and then of its helpers. -/
  functions : List Expr
  /-- The further arguments, from the claim. -/
  arguments : List Rat := []
  /-- The numbers that the labels stand for. If there are none, a label stands for its index. -/
  numbers : Array Rat := #[]
  deriving DecidableEq

/-- A class, written out. -/
structure Listing where
  points : Nat
  labels : Nat
  rows : List Row

/-- The rows are those of `H`, once each and in lexicographic order. -/
def Listing.Lists (listing : Listing) (H : Class) : Prop :=
  listing.rows.Pairwise (· < ·) ∧
    ∀ row, row ∈ listing.rows ↔ ∃ h, H h ∧ row = (List.range listing.points).map h

namespace Defined

/-- The arguments of the call with this number, last first. `@greatest` tries d = 1, 2, … and
`@least` tries d = 0, 1, …. -/
def scope (q : Defined) (listing : Listing) (number : Nat) : List Value :=
  let label (y : Label) : Value := .number (q.numbers.getD y y)
  let X := (List.range listing.points).map Value.ofNat
  let Y := (List.range listing.labels).map label
  let H := listing.rows.map fun row => .map X (row.map (·.elim .undefined label))
  let d := match q.decorator with
    | .greatest => [.ofNat (number + 1)]
    | .least => [.ofNat number]
    | .number | .predicate => []
  ([Value.set H, .set X, .set Y] ++ d ++ q.arguments.map Value.number).reverse

def result (q : Defined) (listing : Listing) (number : Nat) : Option Value :=
  call q.functions recursionLimit 0 (q.scope listing number)

def Answers (q : Defined) (listing : Listing) (number : Nat) (truth : Bool) : Prop :=
  ∃ result ∈ q.result listing number, result.isTrue = truth

def HasValue (q : Defined) (listing : Listing) (value : Nat) : Prop :=
  match q.decorator with
  | .greatest => (∀ i < value, q.Answers listing i true) ∧ q.Answers listing value false
  | .least => (∀ i < value, q.Answers listing i false) ∧ q.Answers listing value true
  | .number => ∃ result ∈ q.result listing 0, result.natural? = some value
  | .predicate => ∃ truth, q.Answers listing 0 truth ∧ value = truth.toNat

end Defined

end Certify.Python
