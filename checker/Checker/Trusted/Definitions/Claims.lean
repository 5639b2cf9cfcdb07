import Checker.Trusted.Definitions.Typing
import Checker.Trusted.Expressions
import Checker.Trusted.Requirements
/-! # A statement's definitions, and the quantities that its claims make of them -/
namespace Certify
open Python

/-- With those of `Quantity.plain`, the names that a definition may not take. -/
def wordsOfClaims : List String :=
  ["growth", "sample_complexity", "largest", "smallest", "safe_tries", "proper", "improper"]

def readDefinitions (json : Json) : Check (List Definition) := do
  let definitions ← (← json.asList "definitions").toList.mapM readDefinition
  for definition in definitions do
    let name := definition.quantity.name
    ensure ((Quantity.named name).isNone && !wordsOfClaims.contains name)
      s!"a definition may not redefine the built-in name {name}"
    definition.check
  ensure (allDistinct (definitions.map (·.quantity.name))) "a name is defined twice"
  return definitions

def exactNumber : Expression → Check Rat
  | .number value => return value
  | .apply "neg" [operand] => return -(← exactNumber operand)
  | .apply "/" [numerator, .number denominator] => do
    ensure (denominator != 0) "this divides by 0"
    return (← exactNumber numerator) / denominator
  | _ => reject "expected an exact number, such as 2, 0.5 or 1/3"

/-- The definition with these arguments, on a class that meets its requirements. -/
def Python.Definition.on (definition : Definition) (profile : Profile) (arguments : List Rat) :
    Check Defined := do
  let needs (condition : Bool) (reason : String) : Check Unit :=
    ensure condition s!"{definition.quantity.name} is not defined for this class: {reason}"
  let findings ← definition.findings (arguments.map fun _ => 1 / 2)
  let readsNumbers := findings.readsNumbers && !definition.isBinary
  needs (definition.isPartial || profile.isTotal) "it needs every cell to be defined"
  needs (!definition.isBinary || profile.labels == 2)
    "it needs two labels, a negative and a positive one"
  needs (!readsNumbers || profile.isNumeric) "it needs labels that are numbers, in increasing order"
  let numbers := if readsNumbers then profile.numbers else #[]
  let hasFractions := !(arguments ++ numbers.toList).all (·.isInt)
  if (← definition.findings arguments).mayIndexByFraction && hasFractions then
    notCovered "a position or a range that may be a fraction"
  else return { definition.quantity with arguments, numbers }

/-- `none` if the expression does not name one of the definitions. -/
def readDefined (definitions : List Definition) (profile : Profile) (expression : Expression) :
    Option (Check Defined) := do
  let (name, arguments) ← match expression with
    | .name name => some (name, [])
    | .call name arguments@(_ :: _) => some (name, arguments)
    | _ => none
  let definition ← definitions.find? (·.quantity.name == name)
  return do
    ensure (arguments.length == definition.arity) s!"{name} takes {definition.arity} arguments"
    definition.on profile (← arguments.mapM exactNumber)

end Certify
