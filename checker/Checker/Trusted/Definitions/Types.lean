import Checker.Trusted.Definitions.Parser
/-! # The types of the language, and those of its operators (docs/definitions.md)

The checker's theorem does not rest on types. They refuse a definition whose meaning in
`Meaning.lean` could mislead: one that orders points, compares lists, or does anything else that
Python does not allow, or would do in another way. -/
namespace Certify.Python

inductive Head where
  | truth | positive | natural | integer
  /-- Python may hold it as a `Fraction`, even if it is whole. -/
  | number
  | point | label | undefined
  /-- A frozen set is one that Python can hash. -/
  | set (isFrozen : Bool)
  | list | map
  /-- A tuple has a known length. A sequence is any other tuple. -/
  | tuple | sequence | range
  deriving DecidableEq

/-- The parts are the types of the members, of a map's keys and values, or of a tuple's items. -/
inductive Typ where
  | mk (head : Head) (parts : List Typ)

instance : Coe Head Typ := ⟨(.mk · [])⟩

namespace Typ

def head : Typ → Head | mk head _ => head

def parts : Typ → List Typ | mk _ parts => parts

/-- All its nodes, each with the number of its parts. They determine the type. -/
def nodes : Typ → List (Head × Nat)
  | mk head parts => (head, parts.length) :: (parts.map nodes).flatten

instance : BEq Typ := ⟨fun a b => a.nodes == b.nodes⟩

def isNatural (t : Typ) : Bool := t.head matches .truth | .positive | .natural
def isInteger (t : Typ) : Bool := t.isNatural || t.head == .integer
def isNumber (t : Typ) : Bool := t.isInteger || t.head == .number
def isCell (t : Typ) : Bool := t.head matches .label | .undefined
def isSet (t : Typ) : Bool := t.head matches .set _

def setOf (member : Typ) (isFrozen : Bool := true) : Typ := mk (.set isFrozen) [member]

/-- A type that holds all these numbers, their sums and their products. -/
def widest (numbers : List Typ) : Head :=
  if numbers.all isNatural then .natural else if numbers.all isInteger then .integer else .number

def ofNumber (r : Rat) : Head :=
  if !r.isInt then .number else if r < 0 then .integer else if r = 0 then .natural else .positive

end Typ

/-- What the types show of a definition. -/
structure Findings where
  /-- A label is used as a number. -/
  readsNumbers : Bool := false
  /-- A position, or an end of a range, may be a `Fraction`. Python takes not even a whole one. -/
  mayIndexByFraction : Bool := false
  work : Nat := 0
  /-- The result of each function at each list of types, once it is known. -/
  instances : List ((String × List Typ) × Option Typ) := []

/-- The error `none` is a recursive call that is met before any base case. -/
abbrev Typing := EStateM (Option Failure) Findings

instance : MonadLift Check Typing :=
  ⟨fun | .ok a => pure a | .error failure => throw (some failure)⟩

def refuse {α : Type} (reason : String) : Typing α := (reject reason : Check α)

namespace Typ

/-- The type of a value that is used as a number or as a condition. -/
def asNumber (t : Typ) : Typing Typ := do
  if t.isNumber then return t
  ensure t.isCell "a number or a truth value is needed here"
  modify ({ · with readsNumbers := true })
  return Head.number

def asPosition (t : Typ) : Typing Typ := do
  let t ← t.asNumber
  if !t.isInteger then modify ({ · with mayIndexByFraction := true })
  return t

def mostNodes : Nat := 200

/-- The type of a value that is stored, passed or returned. -/
def kept (t : Typ) : Typing Typ := do
  ensure (t.nodes.length ≤ mostNodes) "a value is nested too deeply"
  return t

/-- The type of a value that is one or the other. -/
def join (a b : Typ) : (fuel : Nat := mostNodes) → Typing Typ
  | 0 => refuse "a value is nested too deeply"
  | fuel + 1 => do
    if a == b then return a
    if a.isCell && b.isCell then return Head.label
    if (a.isCell || a.isNumber) && (b.isCell || b.isNumber) then
      if a.head == .label || b.head == .label then modify ({ · with readsNumbers := true })
      return widest [a, b]
    let byParts (head : Head) : Typing Typ :=
      return mk head (← (a.parts.zip b.parts).mapM fun (a, b) => join a b fuel)
    match a.head, b.head, a.parts ++ b.parts with
    | .set first, .set second, _ => byParts (.set (first && second))
    | first, second, item :: items =>
      if first == second && a.parts.length == b.parts.length then return ← byParts first
      ensure ([first, second].all (· matches .tuple | .sequence)) "this mixes two types"
      return mk .sequence [← items.foldlM (join · · fuel) item]
    | _, _, _ => refuse "this mixes two types"

/-- The type of what a loop over the collection goes through. -/
def member : Typ → Typing Typ
  | mk .tuple [] => return Head.natural
  | mk .tuple (first :: rest) => rest.foldlM (join · ·) first
  | mk _ (first :: _) => first.kept
  | _ => refuse "a collection is needed here"

/-- The type of a member of a set, or of a key. -/
def hashable (t : Typ) : Typing Typ := do
  ensure (!t.nodes.any (·.1 matches .list | .set false))
    "as in Python, a list or a set that is built with braces cannot be a member or a key"
  t.kept

def comparable (a b : Typ) : Typing Unit := do
  ensure (!(← a.join b).nodes.any (·.1 == .list)) "a list has no order, and cannot be compared"

/-- The type of the members, when any collection is used as a set. -/
def element (t : Typ) : Typing Typ := do if t.isSet then t.member else (← t.member).hashable

end Typ

open Typ

/-- `constant` is the last operand, if that is written as a number. -/
def typeOfArithmetic (constant : Option Nat) (operator : String) (operands : List Typ) :
    Typing Head := do
  let types ← operands.mapM asNumber
  if operator ∈ ["<", "<=", ">", ">="] then return .truth
  if operator == "-" && types.head?.any (·.head == .positive) && constant == some 1 then
    return .natural
  let found :=
    widest (if operator == "-" || operator == "neg" then Head.integer :: types else types)
  if operator == "//" && found == .number then return .integer
  if operator == "+" && found == .natural && types.any (·.head == .positive) then return .positive
  return found

/-- The type of an operator that evaluates all its operands. -/
def typeOfOperator (constant : Option Nat) : String → List Typ → Typing Typ
  | "==", [a, b] | "!=", [a, b] => do a.comparable b; return Head.truth
  | "in", [a, b] | "not in", [a, b] => do
    (← b.member).comparable (← a.kept)
    -- Python compares with each item of a sequence, and even lets a set look a plain set up.
    if b.head == .map || b.isSet && !a.isSet then discard a.hashable
    return Head.truth
  | "len", [a] => do
    ensure (a.head == .tuple || !a.parts.isEmpty) "len takes a collection"
    return Head.natural
  | "tuple", items => return mk .tuple (← items.mapM kept)
  | "set", items => do return setOf (← (mk .tuple (← items.mapM hashable)).member) false
  | "range", ends => do
    let types ← ends.mapM asPosition
    let isNatural := match types with | [_] => true | [start, _] => start.isNatural | _ => false
    return mk .range [if isNatural then Head.natural else Head.integer]
  | "index", [mk .map [keys, values], key] => do
    keys.comparable (← key.hashable)
    values.kept
  | "index", [items, position] => do
    ensure (items.head matches .tuple | .sequence | .range)
      "only maps, tuples and ranges can be indexed"
    discard position.asPosition
    if let (.tuple, some item) := (items.head, constant.bind (items.parts[·]?)) then
      return ← item.kept
    items.member
  | "trace", [function, base] => do
    let mk .map [keys, values] := function | refuse "trace takes a map first"
    let key ← (← base.element).hashable
    keys.comparable key
    return mk .map [← keys.join key, values]
  | "maps", [keys, values] => return setOf (mk .map [← keys.element, ← values.element])
  | "subsets", [base] => return setOf (setOf (← base.element))
  | "subsets of size", [base, size] | "subsets at most", [base, size] => do
    discard size.asNumber
    return setOf (setOf (← base.element))
  | "permutations", [base, size] => do
    discard size.asNumber
    return setOf (mk .sequence [← base.element])
  | operator, operands => do
    let onSets := operator ∈ ["|", "&"] ||
      operator ∈ ["-", "<", "<=", ">", ">="] && operands.head?.any isSet
    if !onSets then return ← typeOfArithmetic constant operator operands
    let [a, b] := operands.filter isSet | refuse s!"{operator} takes two sets here"
    let joined ← a.join b
    return if operator ∈ ["|", "&", "-"] then mk a.head joined.parts else Head.truth

end Certify.Python
