/-!
# The values of users' definitions, and Python's operations on them

An operation gives `none` where Python raises. Points, labels and truth values are all numbers
here, and a range is a tuple. The type check of a statement keeps them apart. It also refuses to
compare lists, so a list can be held as a set with repeats.
-/
namespace Certify.Python

inductive Value where
  /-- `None`, which is an undefined cell. -/
  | undefined
  | number (value : Rat)
  | tuple (items : List Value)
  /-- A set or a list. The members are sorted, so that equal sets are the same value. -/
  | set (members : List Value)
  /-- The keys are sorted and distinct, and the values are in their order. -/
  | map (keys values : List Value)
  deriving Inhabited

mutual
/-- A linear order. On the values of one type it is by size, or lexicographic, with `None` first. -/
def Value.compare : Value → Value → Ordering
  | .undefined, .undefined => .eq
  | .number a, .number b => if a = b then .eq else if a < b then .lt else .gt
  | .tuple a, .tuple b | .set a, .set b => compareLists a b
  | .map keys a, .map others b => (compareLists keys others).then (compareLists a b)
  | .undefined, _ | .number _, .tuple _ | .number _, .set _ | .tuple _, .set _ | _, .map .. => .lt
  | _, _ => .gt

def compareLists : List Value → List Value → Ordering
  | [], [] => .eq
  | [], _ :: _ => .lt
  | _ :: _, [] => .gt
  | a :: left, b :: right => match a.compare b with
    | .eq => compareLists left right
    | unequal => unequal
end

instance : BEq Value where
  beq
    | .number a, .number b => a = b
    | a, b => a.compare b == .eq

def sorted (items : List Value) : List Value := items.mergeSort (·.compare · != .gt)

/-- The distinct items, in order. Sorting makes equal ones adjacent. -/
def distinct (items : List Value) : List Value :=
  (sorted items).foldr (fun a later => if later.head? == some a then later else a :: later) []

namespace Value

def ofNat (n : Nat) : Value := .number n

def ofBool (b : Bool) : Value := if b then .number 1 else .number 0

def number? : Value → Option Rat
  | .number r => some r
  | _ => none

def integer? : Value → Option Int
  | .number r => if r.den = 1 then some r.num else none
  | _ => none

def natural? (v : Value) : Option Nat := v.integer?.bind Int.toNat?

/-- What a loop over the value goes through. -/
def members? : Value → Option (List Value)
  | .tuple items | .set items | .map items _ => some items
  | _ => none

def distinctMembers? (v : Value) : Option (List Value) := v.members?.map distinct

def numbers? (v : Value) : Option (List Rat) := do (← v.members?).mapM number?

def isTuple : Value → Bool
  | .tuple _ => true
  | _ => false

/-- The value as a condition. -/
def isTrue : Value → Bool
  | .undefined => false
  | .number r => r.num != 0
  | .tuple items | .set items | .map items _ => !items.isEmpty

/-- `v[key]`. A negative position counts from the end. -/
def index : Value → Value → Option Value
  | .map keys values, key => do values[← keys.idxOf? key]?
  | .tuple items, position => do
    let i ← position.integer?
    items[← (if i < 0 then i + items.length else i).toNat?]?
  | _, _ => none

end Value

/-! ## Collections -/

/-- The sublists with `k` items. -/
def sublists {α : Type} : List α → (k : Nat) → List (List α)
  | _, 0 => [[]]
  | [], _ + 1 => []
  | a :: rest, k + 1 =>
    if rest.length < k then [] else (sublists rest k).map (a :: ·) ++ sublists rest (k + 1)

def sublistsUpTo (items : List Value) (most : Nat) : List (List Value) :=
  (List.range (min most items.length + 1)).flatMap (sublists items)

/-- The lists of `k` of the items, with no repeats. -/
def arrangements (items : List Value) : (k : Nat) → List (List Value)
  | 0 => [[]]
  | k + 1 =>
    if items.length ≤ k then []
    else items.flatMap fun a => (arrangements (items.erase a) k).map (a :: ·)

/-- The lists of `k` of the items, with repeats. -/
def words (items : List Value) : (k : Nat) → List (List Value)
  | 0 => [[]]
  | k + 1 => items.flatMap fun a => (words items k).map (a :: ·)

def range (start stop step : Int) : List Value :=
  let count := -(start - stop).fdiv step
  (List.range count.toNat).map fun (i : Nat) => .number (start + i * step : Int)

/-! ## Operators -/

inductive Unary where
  | not | abs | len | sum | toSet | toList | subsets
  /-- The operand is the tuple of start, stop and step. -/
  | range
  /-- The operand itself, which must be a natural number. -/
  | natural
  /-- The operand itself, which must have so many items. -/
  | ofLength (length : Nat)
  deriving DecidableEq

def Unary.apply : Unary → Value → Option Value
  | .not, a => return .ofBool (!a.isTrue)
  | .abs, a => return .number (← a.number?).abs
  | .len, a => return .ofNat (← a.members?).length
  | .sum, a => return .number ((← a.numbers?).foldl (· + ·) 0)
  | .toSet, a => return .set (← a.distinctMembers?)
  | .toList, a => return .set (sorted (← a.members?))
  | .subsets, a => do
    let base ← a.distinctMembers?
    return .set (sorted ((sublistsUpTo base base.length).map .set))
  | .range, a => do
    let [start, stop, step] ← (← a.members?).mapM Value.integer? | none
    if step = 0 then none else return .tuple (Python.range start stop step)
  | .natural, a => if a.natural?.isSome then some a else none
  | .ofLength length, a => do if (← a.members?).length = length then some a else none

inductive Binary where
  | add | sub | mul | div | mod | pow | eq | le | lt
  | union | inter | isIn | index | trace | maps | permutations | subsetsOfSize | subsetsAtMost
  /-- The tuple of the first operand and the items of the second. -/
  | prepend
  /-- The second operand is a tuple that holds the default, if there is one. -/
  | min | max
  deriving DecidableEq

def isSubset (a b : Value) : Option Bool := return (← a.members?).all (← b.members?).contains

def floorDivide (a b : Rat) : Option Rat := if b = 0 then none else some (a / b).floor

def Binary.apply : Binary → Value → Value → Option Value
  | .add, a, b => return .number ((← a.number?) + (← b.number?))
  | .sub, .number a, b => return .number (a - (← b.number?))
  | .sub, a, b => return .set ((← a.members?).removeAll (← b.members?))
  | .mul, a, b => return .number ((← a.number?) * (← b.number?))
  | .div, a, b => return .number (← floorDivide (← a.number?) (← b.number?))
  | .mod, a, b => do
    let (a, b) := (← a.number?, ← b.number?)
    return .number (a - b * (← floorDivide a b))
  | .pow, a, b => return .number ((← a.number?) ^ (← b.natural?))
  | .eq, a, b => return .ofBool (a == b)
  | .le, .number a, b => return .ofBool (a ≤ (← b.number?))
  | .le, a, b => return .ofBool (← isSubset a b)
  | .lt, .number a, b => return .ofBool (a < (← b.number?))
  | .lt, a, b => return .ofBool ((← isSubset a b) && a != b)
  | .union, a, b => return .set (distinct ((← a.members?) ++ (← b.members?)))
  | .inter, a, b => return .set ((← a.members?).filter (← b.members?).contains)
  | .isIn, a, b => return .ofBool ((← b.members?).contains a)
  | .index, a, b => a.index b
  | .trace, a, b => do
    let keys ← b.distinctMembers?
    return .map keys (← keys.mapM a.index)
  | .maps, a, b => do
    let keys ← a.distinctMembers?
    return .set (sorted ((words (← b.distinctMembers?) keys.length).map (.map keys)))
  | .permutations, a, b =>
    return .set (sorted ((arrangements (← a.distinctMembers?) (← b.natural?)).map .tuple))
  | .subsetsOfSize, a, b =>
    return .set (sorted ((sublists (← a.distinctMembers?) (← b.natural?)).map .set))
  | .subsetsAtMost, a, b =>
    return .set (sorted ((sublistsUpTo (← a.distinctMembers?) (← b.natural?)).map .set))
  | .prepend, a, b => return .tuple (a :: (← b.members?))
  | .min, a, b => do (← a.numbers?).min?.map .number <|> (← b.members?).head?
  | .max, a, b => do (← a.numbers?).max?.map .number <|> (← b.members?).head?

end Certify.Python
