import Std.Data.HashSet
import Checker.Trusted.Json
/-! # Taking values out of JSON

Each function rejects a value that is not of the expected form. `what` names it in the reason. -/
namespace Certify.Json

def asObject (what : String) : Json → Check (List (String × Json))
  | .object fields => .ok fields
  | _ => reject s!"{what} must be an object"

/-- The value of an object's key. It is `null` if the key is absent. -/
def get (json : Json) (key : String) : Json :=
  match json with
  | .object fields => (fields.lookup key).getD .null
  | _ => .null

def has (json : Json) (key : String) : Bool :=
  match json with
  | .object fields => (fields.lookup key).isSome
  | _ => false

def without (json : Json) (key : String) : Json :=
  match json with
  | .object fields => .object (fields.filter (·.1 != key))
  | other => other

/-- The object must have all the required keys, and no others but the optional ones. -/
def expectKeys (json : Json) (required : List String) (optional : List String := []) :
    Check Unit := do
  for (key, _) in ← json.asObject "this" do
    ensure (required.contains key || optional.contains key) s!"wrong keys: {key.quote} is unknown"
  for key in required do
    ensure (json.has key) s!"wrong keys: {key.quote} is missing"

/-- Whether the line is exactly `{name: true}`. -/
def isMarker (name : String) : Json → Bool
  | .object [(key, .truth true)] => key == name
  | _ => false

/-- `none` for `null`, which is also what an absent key gives. -/
@[inline] def optional {α : Type} (json : Json) (read : Json → Check α) : Check (Option α) :=
  match json with
  | .null => .ok none
  | _ => some <$> read json

@[inline] def asList (what : String) : Json → Check (Array Json)
  | .list items => .ok items
  | _ => reject s!"{what} must be a list"

def asListOf (length : Nat) (what : String) (json : Json) : Check (Array Json) := do
  let items ← json.asList what
  ensure (items.size == length) s!"{what} must have {length} entries, not {items.size}"
  return items

def asPair (what : String) (json : Json) : Check (Json × Json) := do
  let items ← json.asListOf 2 what
  return (items[0]!, items[1]!)

def asText (what : String) : Json → Check String
  | .text value => .ok value
  | _ => reject s!"{what} must be a string"

def asTexts (what : String) (json : Json) : Check (Array String) := do
  (← json.asList what).mapM fun
    | .text value => .ok value
    | _ => reject s!"{what} must be strings"

def asTruth (what : String) : Json → Check Bool
  | .truth value => .ok value
  | _ => reject s!"{what} must be true or false"

@[inline] def asInteger (what : String) : Json → Check Int
  | .integer value => .ok value
  | _ => reject s!"{what} must be an integer"

@[inline] def natural? : Json → Option Nat
  | .integer value => if 0 ≤ value then some value.natAbs else none
  | _ => none

@[inline] def asNatural (what : String) (json : Json) (least : Nat := 0) :
    Check { n : Nat // least ≤ n } := do
  if let some n := json.natural? then
    if enough : least ≤ n then return ⟨n, enough⟩
  reject s!"{what} must be an integer, at least {least}"

@[inline] def asIndex (count : Nat) (what : String) (json : Json) : Check (Fin count) := do
  if let some n := json.natural? then
    if below : n < count then return ⟨n, below⟩
  reject s!"{what} must be an integer from 0 to {(count : Int) - 1}"

def asIndices (count : Nat) (what : String) (json : Json) :
    Check { items : Array Nat // ∀ i ∈ items, i < count } := do
  let items := (← json.asList what).map fun item => item.natural?.getD count
  let ⟨below⟩ ← require (items.all (· < count))
    s!"{what} must be integers from 0 to {(count : Int) - 1}"
  return ⟨items, fun i mem => of_decide_eq_true (Array.all_eq_true'.1 below i mem)⟩

end Json

/-- Whether the items are distinct, and none is among those `seen`. -/
@[specialize] def allNew {α : Type} [BEq α] [Hashable α] (seen : Std.HashSet α) : List α → Bool
  | [] => true
  | a :: rest =>
    let (isOld, seen) := seen.containsThenInsert a
    !isOld && allNew seen rest

@[inline] def allDistinct {α : Type} [BEq α] [Hashable α] (items : List α) : Bool :=
  allNew (.emptyWithCapacity items.length) items

end Certify
