import Checker.Trusted.Fields
import Checker.Trusted.Definitions.Meaning
/-! # Reading the tree of a definition (docs/definition-rules.md) -/
namespace Certify.Python

def keywords : List String :=
  ["False", "None", "True", "and", "as", "assert", "async", "await", "break", "class", "continue",
    "def", "del", "elif", "else", "except", "finally", "for", "from", "global", "if", "import",
    "in", "is", "lambda", "nonlocal", "not", "or", "pass", "raise", "return", "try", "while",
    "with", "yield"]

/-- With the functions of the language. -/
def reservedNames : List String :=
  keywords ++ ["any", "all", "sum", "min", "max", "len", "abs", "range", "subsets", "maps", "trace",
    "permutations"]

def readName (json : Json) : Check String := do
  let name ← json.asText "a name"
  let isSpelt := name.all (fun c => c.isAlphanum || c == '_') && !name.front.isDigit
  ensure (isSpelt && 1 ≤ name.length && name.length ≤ 100)
    s!"{name.quote} is not a name; use at most 100 ASCII letters, digits and _"
  ensure (!reservedNames.contains name) s!"the name {name} belongs to the language"
  return name

def readNames (what : String) (json : Json) : Check (List String) := do
  let names ← (← json.asList what).toList.mapM readName
  ensure (allDistinct names) s!"{what} must be distinct"
  return names

/-- The operator of an expression, and what follows it. -/
def readNode (json : Json) : Check (String × List Json) := do
  let operator :: parts := (← json.asList "an expression").toList | reject "an expression is empty"
  return (← operator.asText "an operator", parts)

/-- A function, whose body has not been read yet. -/
structure Function where
  name : String
  parameters : List String
  body : Json
  lowers : Option String

def readFunction (json : Json) : Check Function := do
  json.expectKeys ["name", "parameters", "body"] ["lowers"]
  let parameters ← readNames "parameters" (json.get "parameters")
  let lowers ← (json.get "lowers").optional readName
  ensure (lowers.all parameters.contains) "lowers must be one of the parameters"
  return ⟨← readName (json.get "name"), parameters, json.get "body", lowers⟩

def tupleOf (items : List Expr) : Expr := items.foldr (.binary .prepend) .emptyTuple

/-- The forms that bind no variable. The type check allows `and` and `or` only on truth values, or
as conditions. -/
def simpleForm : String → List Expr → Check Expr
  | "none", [] => return .undefined
  | "if", [c, a, b] => return .branch c a b
  | "and", a :: b :: rest => return chain (.branch · · (.number 0)) a (b :: rest)
  | "or", a :: b :: rest => return chain (.branch · (.number 1) ·) a (b :: rest)
  | "not", [a] => return .unary .not a
  | "neg", [a] => return .binary .sub (.number 0) a
  | "abs", [a] => return .unary .abs a
  | "len", [a] => return .unary .len a
  | "subsets", [a] => return .unary .subsets a
  | "tuple", items => return tupleOf items
  | "set", a :: rest => return .unary .toSet (tupleOf (a :: rest))
  | "range", [stop] => return .unary .range (tupleOf [.number 0, stop, .number 1])
  | "range", [start, stop] => return .unary .range (tupleOf [start, stop, .number 1])
  | "range", [start, stop, step] => return .unary .range (tupleOf [start, stop, step])
  | "!=", [a, b] => return .unary .not (.binary .eq a b)
  | "not in", [a, b] => return .unary .not (.binary .isIn a b)
  | ">", [a, b] => return .binary .lt b a
  | ">=", [a, b] => return .binary .le b a
  | name, parts => do
    let (some operator, [a, b]) := (binaries.lookup name, parts)
      | reject s!"{name.quote} is not an operator here, or has the wrong number of parts"
    return .binary operator a b
where
  chain (join : Expr → Expr → Expr) (first : Expr) : List Expr → Expr
    | [] => first
    | next :: rest => join first (chain join next rest)
  binaries : List (String × Binary) :=
    [("+", .add), ("-", .sub), ("*", .mul), ("//", .div), ("%", .mod), ("**", .pow), ("==", .eq),
      ("<=", .le), ("<", .lt), ("|", .union), ("&", .inter), ("in", .isIn), ("index", .index),
      ("trace", .trace), ("maps", .maps), ("permutations", .permutations),
      ("subsets of size", .subsetsOfSize), ("subsets at most", .subsetsAtMost)]

/-- How the clauses of a generator are written. -/
structure Clauses where
  loop : Expr → Expr → Expr
  /-- What an element gives that a condition leaves out. -/
  skipped : Expr
  yield : Expr → Expr

/-- In the scope, a variable that the user has not named. -/
def unnamed : String := ""

def tooDeep {α : Type} : Check α := reject "expressions may be nested at most 60 deep"

mutual
def readExpr (functions : List Function) (scope : List String) (json : Json) : Nat → Check Expr
  | 0 => tooDeep
  | depth + 1 => do
    let part (json : Json) := readExpr functions scope json depth
    let generator (clauses : Clauses) (json : Json) : Check Expr := do
      ensure ((← readNode json).1 == "for") "a generator starts with for"
      readClause functions clauses scope json depth
    let yielded := generator ⟨.gather, .emptyTuple, fun a => tupleOf [a]⟩
    match ← readNode json with
    | ("number", [n]) => return .number (← n.asNatural "a number")
    | ("truth", [b]) => return .number (← b.asTruth "a truth value").toNat
    | ("name", [name]) =>
      let name ← readName name
      let some place := scope.idxOf? name | reject s!"{name} has no value here"
      return .variable place
    | ("let", [name, value, body]) =>
      return .bind (← part value) (← readExpr functions ((← readName name) :: scope) body depth)
    | ("call", name :: arguments) =>
      let name ← readName name
      let some number := functions.findIdx? fun function =>
          function.name == name && function.parameters.length == arguments.length
        | reject s!"there is no function {name} of {arguments.length} arguments"
      let arguments ← arguments.mapIdxM fun earlier argument =>
        readExpr functions (.replicate earlier unnamed ++ scope) argument depth
      return arguments.foldr .bind (.call number arguments.length)
    | ("any", [g]) => generator ⟨.any, .number 0, id⟩ g
    | ("all", [g]) => return .unary .not (← generator ⟨.any, .number 0, .unary .not⟩ g)
    | ("sum", [g]) => return .unary .sum (← yielded g)
    | ("list of", [g]) => return .unary .toList (← yielded g)
    | ("set of", [g]) => return .unary .toSet (← yielded g)
    | ("min", [g]) => return .binary .min (← yielded g) (tupleOf [])
    | ("max", [g]) => return .binary .max (← yielded g) (tupleOf [])
    | ("min", [g, default]) => return .binary .min (← yielded g) (tupleOf [← part default])
    | ("max", [g, default]) => return .binary .max (← yielded g) (tupleOf [← part default])
    | (operator, parts) => simpleForm operator (← parts.mapM part)

def readClause (functions : List Function) (clauses : Clauses) (scope : List String)
    (json : Json) : Nat → Check Expr
  | 0 => tooDeep
  | depth + 1 => do
    let part (json : Json) := readExpr functions scope json depth
    let within (names : List String) (rest : Json) :=
      readClause functions clauses (names ++ scope) rest depth
    match ← readNode json with
    | ("yield", [element]) => return clauses.yield (← part element)
    | ("when", [condition, rest]) =>
      return .branch (← part condition) (← within [] rest) clauses.skipped
    | ("for", [.list names, collection, rest]) =>
      let names ← readNames "a loop's variables" (.list names)
      ensure (!names.isEmpty) "a loop needs a variable"
      -- When item i is bound, i items have been bound since the tuple.
      let item (i : Nat) : Expr :=
        .binary .index (.unary (.ofLength names.length) (.variable i)) (.number i)
      let rest ← within (names.reverse ++ [unnamed]) rest
      return clauses.loop (← part collection)
        (((List.range names.length).map item).foldr .bind rest)
    | ("for", [name, collection, rest]) =>
      return clauses.loop (← part collection) (← within [← readName name] rest)
    | _ => reject "a generator is a for, then any for and when clauses, and last a yield"
end

/-- The argument that a recursion lowers must be a natural number. -/
def Function.readBody (function : Function) (functions : List Function) : Check Expr := do
  let scope := function.parameters.reverse
  match function.lowers with
  | none => readExpr functions scope function.body 60
  | some lowered =>
    let body ← readExpr functions (unnamed :: scope) function.body 60
    return .bind (.unary .natural (.variable (scope.idxOf lowered))) body

structure Definition where
  /-- The quantity, as yet with no arguments and no numbers. -/
  quantity : Defined
  isBinary : Bool
  isPartial : Bool
  /-- How many arguments a claim gives it. -/
  arity : Nat
  source : List Function

def Decorator.isStepwise (decorator : Decorator) : Bool := decorator matches .greatest | .least

def readDefinition (json : Json) : Check Definition := do
  json.expectKeys ["kind", "binary", "partial", "functions"] ["doc"]
  let decorator : Decorator ← match json.get "kind" with
    | .text "greatest" => pure .greatest
    | .text "least" => pure .least
    | .text "number" => pure .number
    | .text "predicate" => pure .predicate
    | _ => reject "the kind of definition must be greatest, least, number or predicate"
  let _ ← (json.get "doc").optional (·.asText "doc")
  let source ← (← (json.get "functions").asList "functions").toList.mapM readFunction
  ensure (allDistinct (source.map (·.name))) "the names of functions must be distinct"
  let some main := source.head? | reject "a definition needs a function"
  let leading := if decorator.isStepwise then 4 else 3
  ensure (leading ≤ main.parameters.length) s!"{main.name} needs at least {leading} arguments"
  return {
    quantity := { name := main.name, decorator, functions := ← source.mapM (·.readBody source) }
    isBinary := ← (json.get "binary").asTruth "binary"
    isPartial := ← (json.get "partial").asTruth "partial"
    arity := main.parameters.length - leading
    source }

end Certify.Python
