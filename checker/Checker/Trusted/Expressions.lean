import Checker.Trusted.Failure
/-! # The syntax of claims and formulas: a subset of Python's expressions -/
namespace Certify

inductive Expression where
  | number (value : Rat)
  | name (name : String)
  | call (function : String) (arguments : List Expression)
  /-- Sums, `and` and `or` have any number of operands. `a - b` is `a + neg b`. The operands of
  `a if c else b` are `c`, `a` and `b`. -/
  | apply (operator : String) (operands : List Expression)

def allDigits (text : String) : Bool := !text.isEmpty && text.all Char.isDigit

/-- The value of `12` or `12.5`. -/
def decimal? (text : String) : Option Rat :=
  match text.splitOn "." with
  | [whole] => if allDigits whole then whole.toNat?.map (mkRat · 1) else none
  | [whole, fraction] =>
    if allDigits whole && allDigits fraction then
      (whole ++ fraction).toNat?.map (mkRat · (10 ^ fraction.length))
    else none
  | _ => none

namespace Expression

def inWord (c : Char) : Bool := c.isAlphanum || c == '_' || c == '.'

/-- Words, numbers, and signs of one or two characters. -/
def tokens (source : String) : Check (List String) := do
  let mut found : Array String := #[]
  let mut last := ""
  for c in source.toList ++ [' '] do
    ensure (inWord c || c.isWhitespace || "+-*/%<>=!(),".contains c)
      s!"{c.toString.quote} is not allowed in an expression"
    let isSign := ["**", "//", "<=", ">=", "==", "!="].contains (last.push c)
    if isSign || inWord c && inWord last.back then
      last := last.push c
    else
      unless last.isEmpty do found := found.push last
      last := if c.isWhitespace then "" else c.toString
  return found.toList

/-- The state is the tokens that are left. -/
abbrev Parser := StateT (List String) Check

/-- Takes the next token if it is one of these. -/
def takes (options : List String) : Parser (Option String) := do
  let token :: rest ← get | return none
  unless options.contains token do return none
  set rest
  return token

def unexpected {α : Type} : Parser α := do
  match ← get with
  | [] => reject "the expression stops too early"
  | token :: _ => reject s!"invalid syntax at {token.quote}"

def close : Parser Unit := do
  if (← takes [")"]).isNone then unexpected

/-- An operand, then any number of others, each after one of the operators. -/
def chain (operators : List String) (operand : Parser Expression) :
    Parser (Expression × List (String × Expression)) := do
  let first ← operand
  let mut rest := #[]
  for _ in ← get do
    let some operator ← takes operators | break
    rest := rest.push (operator, ← operand)
  return (first, rest.toList)

/-- One operand stands for itself. -/
def join (operator : String) : List Expression → Expression
  | [only] => only
  | operands => .apply operator operands

/-- From the loosest binding to the tightest. -/
inductive Level where
  | conditional | or | and | not | comparison | sum | product | factor | atom

def read (digits : Limit) : (fuel : Nat) → Level → Parser Expression
  | 0, _ => reject "the expression is nested too deeply to parse"
  | fuel + 1, level =>
    let read := read digits fuel
    match level with
    | .conditional => do
      let yes ← read .or
      if (← takes ["if"]).isNone then return yes
      let condition ← read .or
      if (← takes ["else"]).isNone then unexpected
      return .apply "if" [condition, yes, ← read .conditional]
    | .or => do
      let (first, rest) ← chain ["or"] (read .and)
      return join "or" (first :: rest.map (·.2))
    | .and => do
      let (first, rest) ← chain ["and"] (read .not)
      return join "and" (first :: rest.map (·.2))
    | .not => do
      if (← takes ["not"]).isSome then return .apply "not" [← read .not] else read .comparison
    | .comparison => do
      let (first, rest) ← chain ["<", "<=", ">", ">=", "==", "!="] (read .sum)
      if rest.isEmpty then return first
      let link left : String × Expression → Expression
        | (operator, right) => .apply operator [left, right]
      return join "and" (List.zipWith link (first :: rest.map (·.2)) rest)
    | .sum => do
      let (first, rest) ← chain ["+", "-"] (read .product)
      let summands := rest.map fun (sign, term) => if sign == "-" then .apply "neg" [term] else term
      -- As in Python's tree, `(a + b) + c` is `a + b + c`.
      if let .apply "+" earlier@(_ :: _ :: _) := first then return .apply "+" (earlier ++ summands)
      return join "+" (first :: summands)
    | .product => do
      let (first, rest) ← chain ["*", "/", "//", "%"] (read .factor)
      return rest.foldl (fun left (operator, right) => .apply operator [left, right]) first
    | .factor => do
      if (← takes ["-"]).isSome then return .apply "neg" [← read .factor]
      if (← takes ["+"]).isSome then return .apply "+" [← read .factor]
      let base ← read .atom
      if (← takes ["**"]).isSome then return .apply "**" [base, ← read .factor] else return base
    | .atom => do
      if (← takes ["("]).isSome then return ← read .conditional <* close
      let token :: rest ← get | unexpected
      if token.front.isDigit then
        digits.allow token.length "a number"
        let some value := decimal? token | unexpected
        if token.front == '0' && allDigits token && value != 0 then unexpected
        set rest
        return .number value
      unless token.all fun c => c.isAlphanum || c == '_' do unexpected
      set rest
      if (← takes ["("]).isNone then return .name token
      let mut arguments := #[]
      for _ in rest do
        if (← get).head? == some ")" then break
        arguments := arguments.push (← read .conditional)
        if (← takes [","]).isNone then break
      close
      return .call token arguments.toList

def parse (settings : Settings) (source : String) : Check Expression := do
  settings.expansion.allow (10 * source.length) "the length of an expression"
  let whole : Parser Expression := do
    let expression ← read settings.digits 2000 .conditional
    unless (← get).isEmpty do unexpected
    return expression
  whole.run' (← tokens source)

end Certify.Expression
