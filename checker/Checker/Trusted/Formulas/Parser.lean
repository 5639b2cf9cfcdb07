import Checker.Trusted.Claims
import Checker.Trusted.Formulas.Labels
import Checker.Trusted.Formulas.Variables
import Checker.Trusted.Shapes
/-! # From the definition of a class that may be infinite to its `Family` -/
namespace Certify.Formulas

/-- The formula, and the sort of its label. -/
def Formula.read (settings : Settings) (json : Json) : Check (Formula × ValueSort) := do
  let point ← readVariables "the point" (json.get "point")
  let parameters ← readVariables "the parameters" (json.get "parameters")
  ensure (!point.isEmpty) "the point needs a coordinate"
  ensure (allDistinct ((point ++ parameters).map (·.1))) "the variables' names must be distinct"
  let source ← (json.get "label").asText "the label"
  let (label, sort) ← Expr.parse settings (point ++ parameters) source
  let condition ← (json.get "where").optional fun source => do
    let (condition, .bool) ← Expr.parse settings parameters (← source.asText "where")
      | reject "where must be true or false"
    return condition
  let domain ← Domain.read settings (point.map (·.2)) (json.get "on")
  return ({ domain, parameters := parameters.map (·.2), label, condition }, sort)

/-- By its syntax, the value is 0 or 1. -/
def Expr.isBit (scales : List Scale) : Expr → Bool
  | .number value => value == 0 || value == 1
  | .truth _ => true
  | .variable place => (scales[place]? matches some .bool | some (.integers 0 1))
  | .apply .ifElse [_, yes, no] => yes.isBit scales && no.isBit scales
  | .apply .mod [_, .number modulus] => modulus == 2
  | .apply .argmax scores => scores.length ≤ 2
  | .apply operation _ => operation matches .and | .or | .not | .lt | .le | .gt | .ge | .eq | .ne

/-- The meaning of a tree or a network takes the labels of its base to be 0 and 1. -/
def Composition.requireBits : Composition → Check Unit
  | .formula it => unless it.label.isBit (it.domain.coordinates ++ it.parameters) do
    notCovered "a base whose labels are not plainly 0 and 1"
  | .tree shape _ => ensure (shape.leaves.length == 2) "the base must have two labels"
  | .network .. => return

def Composition.read (settings : Settings) : (depth : Nat) → Json → Check Composition
  | 0, _ => settings.depth.refuse "the nesting of classes"
  | depth + 1, json => do
    match json.get "kind" with
    | .text "formula" =>
      json.expectKeys ["kind", "point", "parameters", "label"] ["where", "on"]
      let (it, sort) ← Formula.read settings json
      ensure (sort != .real) "the label has the sort real, where bool or int is needed"
      return .formula it
    | .text "tree" =>
      json.expectKeys ["kind", "base", "shape"]
      let base ← read settings depth (json.get "base")
      let shape ← Shape.read settings (json.get "shape")
      base.requireBits
      return .tree shape base
    | .text "network" =>
      json.expectKeys ["kind", "base", "layers"] ["on"]
      let base ← read settings depth (json.get "base")
      let widths ← (← (json.get "layers").asList "layers").toList.mapM fun width =>
        return (← width.asNatural "a layer" 1).val
      let inputs :: layers := widths | reject "the layers must end in a single unit"
      ensure (layers.getLast? == some 1) "the layers must end in a single unit"
      ensure (base.domain.listed.isNone && base.domain.coordinates.all (· matches .real))
        "the base must take all real points"
      ensure (widths.all (· ≤ base.domain.coordinates.length)) "the base needs more coordinates"
      let domain ← Domain.read settings (.replicate inputs .real) (json.get "on")
      base.requireBits
      return .network domain layers base
    | _ => reject "the base must be a class that is given by a formula"

end Formulas
open Formulas

/-- Whether the definition is of a family, or of a tree over one. -/
def Family.isDefinedBy (json : Json) : (depth : Nat) → Bool
  | 0 => false
  | depth + 1 => match json.get "kind" with
    | .text "tree" => isDefinedBy (json.get "base") depth
    | .text kind => ["formula", "network", "real_valued", "centered_balls"].contains kind
    | _ => false

def Family.read (settings : Settings) (json : Json) : Check Family := do
  match json.get "kind" with
  | .text "real_valued" =>
    json.expectKeys ["kind", "point", "parameters", "label"] ["where"]
    let (formula, .real) ← Formula.read settings json | reject "the label must have the sort real"
    return .realValued formula
  | .text "centered_balls" =>
    json.expectKeys ["kind", "dimension"]
    let dimension ← (json.get "dimension").asNatural "the dimension" 1
    settings.expansion.allow (100 * dimension) "the dimension"
    return .centeredBalls dimension
  | _ => return .composition (← Composition.read settings settings.depth.most json)

/-- The quantities that `Quantity.ReachedBy` lists. -/
def Quantity.isOfFamilies : Quantity → Bool
  | .vc | .natarajan | .graph | .pseudo | .ds | .littlestone | .size | .range | .growth _ => true
  | _ => false

/-- A claim on `vc` also says that there are at most two labels: see `Claim.HoldsOf`. -/
def Family.requireQuantity (family : Family) (q : Quantity) : Check Unit :=
  let lacks (reason : String) := reject s!"{q.spelling} is not defined for this class: {reason}"
  match q, family with
  | .vc, .realValued _ | .vc, .centeredBalls _ => lacks "it needs at most two labels"
  | .pseudo, .centeredBalls _ => lacks "it needs labels that are numbers; use natarajan"
  | _, _ => unless q.isOfFamilies do notCovered s!"the quantity {q.spelling} of a formula"

def Family.names (family : Family) (settings : Settings) : Vocabulary Name where
  settings
  isTruth _ := false
  name expression := do
    let q ← Quantity.read expression
    family.requireQuantity q
    return .quantity q

end Certify
