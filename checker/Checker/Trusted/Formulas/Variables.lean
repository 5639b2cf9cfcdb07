import Checker.Trusted.Definitions.Parser
import Checker.Trusted.Formulas.Meaning
/-! # Reading the variables of a formula, and exact values for them -/
namespace Certify.Formulas

/-- The value of `12` or `-12`. -/
def integer? (text : String) : Option Int := if text.contains '_' then none else text.toInt?

def Scale.read : String → Check Scale
  | "real" => return .real
  | "bool" => return .bool
  | text => do
    if let [some low, some high] := (text.splitOn "..").map fun part =>
        if part.length ≤ 100 then integer? part else none then
      if low ≤ high then return .integers low high
    reject "a sort must be \"real\", \"bool\" or a range such as \"0..99\""

/-- A list of `[name, sort]`. -/
def readVariables (what : String) (json : Json) : Check (List (String × Scale)) := do
  (← json.asList what).toList.mapM fun entry => do
    let (name, sort) ← entry.asPair "a variable"
    let name ← name.asText "a variable's name"
    ensure (!name.isEmpty && !name.front.isDigit && name.all fun c => c.isAlphanum || c == '_')
      s!"{name.quote} is not a name"
    if Python.keywords.contains name then notCovered s!"a variable named {name}"
    return (name, ← Scale.read (← sort.asText "a variable's sort"))

/-- An exact number, written as the string "p" or "p/q". -/
def readRational (settings : Settings) (what : String) (json : Json) : Check Rat := do
  let parts := (← json.asText what).splitOn "/"
  for part in parts do settings.digits.allow (part.length - 1) "a number"
  match parts.map integer? with
  | [some p] => return p
  | [some p, some q] =>
    if 0 < q && !(parts.getD 1 "").startsWith "0" then return p / q else malformed
  | _ => malformed
where malformed := reject s!"{what} must be \"p\" or \"p/q\""

def Scale.has : Scale → Rat → Bool
  | .real, _ => true
  | .bool, r => r == 0 || r == 1
  | .integers low high, r => r.den == 1 && low ≤ r.num && r.num ≤ high

/-- One value for each variable, within its scale. -/
def readValues (settings : Settings) (scales : List Scale) (what : String) (json : Json) :
    Check (List Rat) := do
  let values ← (← json.asListOf scales.length what).toList.mapM (readRational settings "a value")
  for (scale, value) in scales.zip values do
    ensure (scale.has value) s!"a variable cannot be {value}"
  return values

/-- `on` lists the points, or is `null`. -/
def Domain.read (settings : Settings) (coordinates : List Scale) (on : Json) : Check Domain := do
  let listed ← on.optional fun on => do
    let points ← (← on.asList "on").toList.mapM (readValues settings coordinates "a point")
    ensure (!points.isEmpty) "on needs a point"
    ensure (allDistinct points) "on must be distinct"
    return points
  return { coordinates, listed }

end Certify.Formulas
