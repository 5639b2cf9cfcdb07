import Checker.Trusted.Definitions.Types
/-! # Checking the types of a definition, and that its recursion ends

`Parser.lean` has checked the form of the tree. As in `Types.lean`, no theorem rests on this. -/
namespace Certify.Python
open Typ

/-- The operator and the items of each node of an expression. -/
def nodesOf (json : Json) : (depth : Nat := 60) → List (String × List Json)
  | 0 => []
  | depth + 1 => match readNode json with
    | .error _ => []
    | .ok node@(operator, parts) =>
      node :: (if operator == "for" then parts.tail else parts).flatMap (nodesOf · depth)

def namesIn : Json → List String
  | .text name => [name]
  | .list names => names.toList.filterMap (·.asText "" |>.toOption)
  | _ => []

/-- The names that come first in the nodes with these operators. -/
def Function.namesAfter (function : Function) (operators : List String) : List String :=
  (nodesOf function.body).flatMap fun (operator, parts) =>
    if operator ∈ operators then namesIn (parts.headD .null) else []

/-- The functions that one calls, directly or through others. -/
def reachable (functions : List Function) (start : Function) : List String := Id.run do
  let mut found := (start.namesAfter ["call"]).eraseDups.toArray
  for i in [:functions.length] do
    let some next := functions.find? (some ·.name == found[i]?) | break
    found := found ++ (next.namesAfter ["call"]).eraseDups.filter (!found.contains ·)
  return found.toList

structure Context where
  isPartial : Bool
  /-- Each with those that it reaches. -/
  functions : List (Function × List String)
  current : Function
  scope : List (String × Typ)
  /-- Whether a variable hides the parameter that the function lowers. -/
  isHidden : Bool := false

namespace Context

def bind (context : Context) (name : String) (t : Typ) : Context :=
  { context with
    scope := (name, t) :: context.scope
    isHidden := context.isHidden || context.current.lowers == name }

/-- Where a test has failed: a natural number that is not 0 is positive. -/
def whereFalse (context : Context) : Json → Context
  | .list #[.text operator, .list #[.text "name", .text name],
      .list #[.text "number", .integer 0]] =>
    if operator ∈ ["==", "<="] && (context.scope.lookup name).any (·.head == .natural) then
      { context with scope := (name, Head.positive) :: context.scope }
    else context
  | _ => context

/-- Whether the argument is the parameter that the function lowers, less a positive constant. -/
def descends (context : Context) : Json → Bool
  | .list #[.text "-", .list #[.text "name", .text name], .list #[.text "number", .integer step]] =>
    context.current.lowers == name && !context.isHidden && 0 < step
  | _ => false

end Context

def noEnd : String :=
  "this recursion may not end: each call in a cycle must lower the same argument by a constant"

/-- The variables of the loops of one generator. -/
def loopVariables (clause : Json) : (depth : Nat := 60) → List String
  | 0 => []
  | depth + 1 => match readNode clause with
    | .ok ("for", [names, _, rest]) => namesIn names ++ loopVariables rest depth
    | .ok ("when", [_, rest]) => loopVariables rest depth
    | _ => []

/-- Types an expression. If `isCondition`, only its truth matters. -/
abbrev Typer := Context → Json → (isCondition : Bool) → Typing Typ

/-- The type of what a generator yields. Only its first collection sees the variables of `outer`. -/
def typeOfClause (typeOf : Typer) (kind : String) (outer context : Context) (clause : Json) :
    (depth : Nat) → Typing Typ
  | 0 => (tooDeep : Check Typ)
  | depth + 1 => do
    let within (context : Context) (rest : Json) :=
      typeOfClause typeOf kind context context rest depth
    match ← readNode clause with
    | ("when", [condition, rest]) => discard (typeOf context condition true); within context rest
    | ("for", [.text name, collection, rest]) =>
      within (context.bind name (← (← typeOf outer collection false).member)) rest
    | ("for", [names, collection, rest]) =>
      let names := namesIn names
      let types ← match ← (← typeOf outer collection false).member with
        | mk .sequence [item] => pure (names.map fun _ => item)
        | mk .tuple items => pure items
        | _ => pure []
      ensure (types.length == names.length) s!"this unpacks no tuple of {names.length} items"
      within ((names.zip types).foldl (fun context (name, t) => context.bind name t) context) rest
    | (_, parts) =>
      let element ← (← typeOf context (parts.headD .null) (kind ∈ ["any", "all"])).kept
      if kind ∉ ["sum", "min", "max"] then return element
      element.asNumber

def typeOfLoop (typeOf : Typer) (context : Context) (kind : String) (generator : Json)
    (default : Option Json) : Typing Typ := do
  let names := loopVariables generator
  ensure (allDistinct names) "two loops of one generator use the same name"
  let inner := { context with scope := context.scope.filter (·.1 ∉ names) }
  let element ← typeOfClause typeOf kind context inner generator 60
  match kind, default with
  | "any", _ | "all", _ => return Head.truth
  | "list of", _ => return mk .list [element]
  | "set of", _ => return setOf (← element.hashable) false
  | "sum", _ => return widest [element]
  | _, none => element.join Head.natural
  | _, some default =>
    let other ← typeOf context default false
    discard other.asNumber
    element.join other

/-- `none` if that needs the result of a recursive call, which is not known yet. -/
def ifKnown (typing : Typing Typ) : Typing (Option Typ) :=
  tryCatch (some <$> typing) fun | none => pure none | failure => throw failure

/-- Types a recursive body again and again, until what its calls assume is what it gives. -/
def typeOfCall (typeOf : Typer) (context : Context) (function : Function) (isRecursive : Bool)
    (types : List Typ) : Typing Typ := do
  let key := (function.name, ← types.mapM kept)
  let scope := function.parameters.zip types
  if let some lowered := function.lowers.bind (scope.lookup ·) then discard lowered.asNumber
  let before := (← get).instances
  if let some result := before.lookup key then return ← result.elim (throw none) pure
  ensure (isRecursive == function.lowers.isSome)
    (if isRecursive then noEnd else "only a recursion lowers an argument")
  let context := { context with current := function, scope, isHidden := false }
  let mut assumed : Option Typ := none
  for _ in [:1000] do
    modify ({ · with instances := (key, assumed) :: before })
    match ← ifKnown (typeOf context function.body false), assumed with
    | some found, _ =>
      let found ← found.kept
      let result ← assumed.elim (pure found) (·.join found)
      if !isRecursive || assumed == some result then
        modify fun state => { state with instances := (key, result) :: state.instances }
        return result
      assumed := result
    | none, none => if isRecursive then assumed := some Head.truth else break
    | none, some _ => break
  modify ({ · with instances := before })
  throw none

def typeOfNode (typeOf : Typer) : Typer := fun context json isCondition => do
  let part (json : Json) := typeOf context json false
  match ← readNode json with
  | ("number", [n]) => return ofNumber (n.natural?.getD 0)
  | ("truth", _) => return Head.truth
  | ("none", _) =>
    ensure context.isPartial "None is an undefined cell, which needs partial=True"
    return Head.undefined
  | ("name", [.text name]) =>
    (context.scope.lookup name).elim (refuse s!"{name} has no value here") pure
  | ("let", [.text name, value, body]) =>
    (← typeOf (context.bind name (← (← part value).kept)) body false).kept
  | ("if", [condition, yes, no]) =>
    let yes ← ifKnown (part yes)
    let no ← ifKnown (typeOf (context.whereFalse condition) no false)
    let (some yes, some no) := (yes <|> no, no <|> yes) | throw none
    discard (typeOf context condition true)
    yes.join no
  | ("not", [operand]) => discard (typeOf context operand true); return Head.truth
  | ("call", .text name :: arguments) =>
    let some (callee, reached) := context.functions.find? (·.1.name == name) | refuse noEnd
    let lowered := callee.lowers.bind ((callee.parameters.zip arguments).lookup ·)
    ensure (context.current.name ∉ reached || lowered.any context.descends) noEnd
    typeOfCall typeOf context callee (name ∈ reached) (← arguments.mapM part)
  | (operator, parts) =>
    if operator ∈ ["and", "or"] then
      let mut context := context
      for operand in parts do
        let found ← typeOf context operand isCondition
        ensure (isCondition || found.head == .truth) s!"{operator} takes truth values"
        if operator == "or" then context := context.whereFalse operand
      return Head.truth
    if operator ∈ ["any", "all", "sum", "min", "max", "list of", "set of"] then
      return ← typeOfLoop typeOf context operator (parts.headD .null) parts[1]?
    let constant := match parts.getLast? with
      | some (.list #[.text "number", n]) => n.natural?
      | _ => none
    typeOfOperator constant operator (← parts.mapM part)

def typeOf : (depth : Nat) → Typer
  | 0 => fun _ _ _ => refuse "the calls of the definition are too deeply nested"
  | depth + 1 => fun context json isCondition => do
    modify fun found => { found with work := found.work + 1 }
    ensure ((← get).work ≤ 200000) "the functions are called with too many different types"
    let found ← typeOfNode (typeOf depth) context json isCondition
    if isCondition then discard found.asNumber
    return found

/-- What the types show, when the further arguments of the definition are these. -/
def Definition.findings (definition : Definition) (arguments : List Rat) : Check Findings := do
  let source := definition.source
  let functions := source.map fun function => (function, reachable source function)
  let some (main, reached) := functions.head? | reject "a definition needs a function"
  let kind := definition.quantity.decorator
  let first : List Rat := if kind == .greatest then [1] else if kind == .least then [0] else []
  let hypothesis := Typ.mk .map [Head.point, Head.label]
  let types := [setOf hypothesis, setOf Head.point, setOf Head.label] ++
    (first ++ arguments).map fun r => (ofNumber r : Typ)
  let context : Context :=
    { isPartial := definition.isPartial, functions, current := main, scope := [] }
  let typing : Typing Unit := do
    let result ← typeOfCall (typeOf 1000) context main (main.name ∈ reached) types
    if kind == .number then discard result.asNumber
    else ensure (result.head == .truth) s!"{main.name} must return a truth value"
  match typing {} with
  | .ok () findings => return findings
  | .error failure _ => .error (failure.getD { reason := noEnd })

/-- The checks of a definition that do not depend on its arguments. -/
def Definition.check (definition : Definition) : Check Unit := do
  let source := definition.source
  ensure ((source.flatMap (nodesOf ·.body)).length ≤ 5000)
    "a definition may have at most 5,000 nodes"
  let used := (source.take 1).flatMap fun main => main.name :: reachable source main
  for function in source do
    ensure (function.name ∈ used) s!"nothing calls the function {function.name}"
    let variables := function.parameters ++ function.namesAfter ["for", "let"]
    for name in function.namesAfter ["call"] do
      ensure (name ∉ variables) s!"{name} is both a function and a variable here; rename one"
  discard (definition.findings (.replicate definition.arity (1 / 2)))

end Certify.Python
