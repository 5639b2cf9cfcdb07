import Checker.Trusted.Definitions.Claims
/-! # From the text of a claim to its meaning -/
namespace Certify

variable {α : Type}

def Claim.or (left right : Claim α) : Claim α := .not (.and (.not left) (.not right))

def Claim.compare? (left right : Term α) : String → Option (Claim α)
  | "<=" => some (.le left right)
  | ">=" => some (.le right left)
  | "<" => some (.not (.le right left))
  | ">" => some (.not (.le left right))
  | "==" => some (.and (.le left right) (.le right left))
  | "!=" => some (.not (.and (.le left right) (.le right left)))
  | _ => none

def Operator.named : String → Option Operator
  | "+" => some .add
  | "*" => some .mul
  | "//" => some .div
  | "%" => some .mod
  | "**" => some .pow
  | "min" => some .min
  | "max" => some .max
  | _ => none

/-- How to read the names of a term or a claim. -/
structure Vocabulary (α : Type) where
  settings : Settings
  name : Expression → Check α
  /-- Whether the name, which is then 0 or 1, is a claim by itself. -/
  isTruth : α → Bool

namespace Vocabulary
variable (vocabulary : Vocabulary α)

def tooDeep {β : Type} : Check β := vocabulary.settings.depth.refuse "the nesting"

def term : (depth : Nat) → Expression → Check (Term α)
  | 0, _ => vocabulary.tooDeep
  | depth + 1, expression => do
    let combine (operator : String) (operands : List Expression) : Check (Term α) := do
      let some operator := Operator.named operator | reject "expected an integer term"
      let first :: rest ← operands.mapM (term depth) | reject "min and max need an argument"
      return rest.foldl (.apply operator) first
    match expression with
    | .number value =>
      ensure value.isInt "claims use integer arithmetic; multiply through, or use //"
      return .number value.num
    | .apply "neg" [operand] => return .neg (← term depth operand)
    | .apply operator operands =>
      if operator == "//" || operator == "%" then
        let isPositive := match operands with | [_, .number divisor] => divisor != 0 | _ => false
        ensure isPositive "a divisor must be a positive constant"
      combine operator operands
    | .call "min" operands => combine "min" operands
    | .call "max" operands => combine "max" operands
    | _ => return .name (← vocabulary.name expression)

def claim : (depth : Nat) → Expression → Check (Claim α)
  | 0, _ => vocabulary.tooDeep
  | depth + 1, expression => do
    let notClaim : Check (Claim α) := reject "expected a comparison, such as vc <= 3"
    match expression with
    | .name "True" => return .constant true
    | .name "False" => return .constant false
    | .apply "not" [operand] => return .not (← claim depth operand)
    | .apply "and" (first :: rest) =>
      return (← rest.mapM (claim depth)).foldl .and (← claim depth first)
    | .apply "or" (first :: rest) =>
      return (← rest.mapM (claim depth)).foldl .or (← claim depth first)
    | .apply operator [left, right] =>
      let left ← vocabulary.term depth left
      let right ← vocabulary.term depth right
      (Claim.compare? left right operator).elim notClaim pure
    | .name .. | .call .. =>
      let name ← vocabulary.name expression
      if vocabulary.isTruth name then return .le (.number 1) (.name name) else notClaim
    | _ => notClaim

def readTerm (source : String) : Check (Term α) := do
  vocabulary.term vocabulary.settings.depth.most (← Expression.parse vocabulary.settings source)

def readClaim (source : String) : Check (Claim α) := do
  vocabulary.claim vocabulary.settings.depth.most (← Expression.parse vocabulary.settings source)

end Vocabulary

def Probability.read (expression : Expression) : Check Probability := do
  let p ← match expression with
    | .number p => pure p
    | .apply "/" [.number p, .number q] => pure (p / q)
    | _ => pure 0
  let ⟨between⟩ ← require (0 < p ∧ p < 1) "expected a number strictly between 0 and 1"
  return ⟨p, between⟩

def Quantity.read : Expression → Check Quantity
  | .call "growth" [.number m] =>
    if m.isInt then return .growth m.num.toNat else reject "write growth(m), for an integer m"
  | .call "sample_complexity" [ε, δ, .name learners] => do
    ensure (learners ∈ ["proper", "improper"]) "the learners must be proper or improper"
    return .sampleComplexity ⟨← Probability.read ε, ← Probability.read δ, learners == "proper"⟩
  | .name name => (Quantity.named name).elim (reject s!"{name.quote} is not a quantity") pure
  | .call name _ => reject s!"{name.quote} is not a quantity in this form"
  | _ => reject "this is not a quantity"

/-- The quantities of each class of a subject. -/
def Profile.quantities (profile : Profile) (settings : Settings)
    (definitions : List Python.Definition := []) : Vocabulary Quantity where
  settings
  isTruth := (· == .symmetric)
  name expression := do
    if let some defined := readDefined definitions profile expression then
      defined *> notCovered "a defined quantity in an assumption or an extreme"
    let q ← Quantity.read expression
    profile.requireQuantity q
    return q

/-- Those, the defined ones, and in a hunt the extremes. -/
def Profile.names (profile : Profile) (settings : Settings) (definitions : List Python.Definition) :
    Vocabulary Name where
  settings
  isTruth
    | .defined q => q.decorator == .predicate
    | name => name == .quantity .symmetric
  name expression := do
    if let some defined := readDefined definitions profile expression then
      return .defined (← defined)
    let quantities := profile.quantities settings definitions
    let objective (argument : Expression) : Check (Term Quantity) := do
      ensure profile.isHunt "an extreme is not defined for this class: it belongs to hunts"
      quantities.term settings.depth.most argument
    match expression with
    | .call "largest" [argument] => return .largest (← objective argument)
    | .call "smallest" [argument] => return .smallest (← objective argument)
    | .call "safe_tries" [argument] =>
      let some defined := readDefined definitions profile argument
        | reject "safe_tries takes a defined quantity"
      defined *> notCovered "a claim on safe_tries"
    | _ => return .quantity (← quantities.name expression)

end Certify
