import Checker.Trusted.Expressions
import Checker.Trusted.Formulas.Meaning
/-! # From the text of a label or a condition to its expression

The sorts keep a formula to where `Meaning.lean` and Python agree: `and`, `or`, `not` and the
condition of `if` take truth values, and `%` takes integers. -/
namespace Certify.Formulas

inductive ValueSort where
  | bool | int | real
  deriving DecidableEq

def Scale.sort : Scale → ValueSort
  | .real => .real
  | .bool => .bool
  | .integers .. => .int

/-- The sort of a result, given those of the operands. -/
def Operation.sort? (operation : Operation) (sorts : List ValueSort) : Option ValueSort :=
  let truths (sorts : List ValueSort) := if sorts.all (· == .bool) then some .bool else none
  let numbers (sorts : List ValueSort) :=
    if sorts.contains .bool then none else if sorts.contains .real then some .real else some .int
  match operation with
  | .and | .or | .not => truths sorts
  | .add | .mul | .neg | .pow _ => numbers sorts
  | .div _ => numbers sorts *> some .real
  | .argmax => numbers sorts *> some .int
  | .mod => (numbers sorts).filter (· == .int)
  | .lt | .le | .gt | .ge => numbers sorts *> some .bool
  | .eq | .ne => (truths sorts <|> numbers sorts) *> some .bool
  | .ifElse => truths (sorts.take 1) *> (truths sorts.tail <|> numbers sorts.tail)

def Operation.named : List (String × Operation) :=
  [("+", .add), ("*", .mul), ("neg", .neg), ("%", .mod), ("and", .and), ("or", .or), ("not", .not),
    ("if", .ifElse), ("<", .lt), ("<=", .le), (">", .gt), (">=", .ge), ("==", .eq), ("!=", .ne)]

/-- The outermost operation of an expression, and its operands. -/
def Operation.read : Expression → Check (Operation × List Expression)
  | .call "argmax" scores@(_ :: _) => return (.argmax, scores)
  | .apply "/" [dividend, .number divisor] => do
    ensure (divisor != 0) "a divisor must not be 0"
    return (.div divisor, [dividend])
  | .apply "**" [base, .number exponent] => do
    ensure exponent.isInt "an exponent must be a natural number"
    return (.pow exponent.num.toNat, [base])
  | .apply "/" _ | .apply "**" _ => reject "a divisor or an exponent must be a number, written out"
  | .apply operator operands => do
    let some operation := named.lookup operator | reject s!"{operator} is not part of the language"
    return (operation, operands)
  | _ => reject "the only function is argmax(score, ...)"

/-- The state counts the operations, since a chain of comparisons repeats its operands. -/
def Expr.read (settings : Settings) (variables : List (String × Scale)) :
    (depth : Nat) → Expression → StateT Nat Check (Expr × ValueSort)
  | _, .number value => return (.number value, if value.isInt then .int else .real)
  | _, .name "True" => return (.truth true, .bool)
  | _, .name "False" => return (.truth false, .bool)
  | _, .name name => do
    let some place := variables.findFinIdx? (·.1 == name)
      | (reject s!"{name.quote} is not a variable that may occur here" : Check _)
    return (.variable place, variables[place].2.sort)
  | 0, _ => (settings.depth.refuse "the nesting" : Check _)
  | depth + 1, expression => do
    settings.expansion.allow (10 * (← getModify (· + 1))) "the formula"
    let (operation, operands) ← Operation.read expression
    let (operands, sorts) := (← operands.mapM (read settings variables depth)).unzip
    let some sort := operation.sort? sorts | (reject "an operand has the wrong sort" : Check _)
    return (.apply operation operands, sort)

/-- A difference and a chain of comparisons are each two levels here, and one for the limit. -/
def Expr.parse (settings : Settings) (variables : List (String × Scale)) (source : String) :
    Check (Expr × ValueSort) := do
  (read settings variables (2 * settings.depth.most) (← Expression.parse settings source)).run' 0

end Certify.Formulas
