import Checker.Trusted.Formulas.Parser
import Checker.Trusted.Subjects
/-! # From the first line of a certificate to its statement -/
namespace Certify

/-- The value of a label such as `-3`, `0.25` or `1/3`. -/
def labelNumber? (name : String) : Option Rat := do
  let isNegative := name.startsWith "-"
  let magnitude ← match (if isNegative then (name.drop 1).copy else name).splitOn "/" with
    | [whole] => decimal? whole
    | [numerator, denominator] =>
      if allDigits numerator && allDigits denominator && !denominator.startsWith "0" then
        return (← decimal? numerator) / (← decimal? denominator)
      else none
    | _ => none
  return if isNegative then -magnitude else magnitude

/-- The numbers that the labels spell, if they increase. -/
def labelNumbers? (names : Array String) : Option (Array Rat) := do
  let numbers ← names.mapM labelNumber?
  guard ((numbers.toList.zip numbers.toList.tail).all fun (a, b) => a < b)
  return numbers

/-- A label's index. `null` is an undefined cell, which becomes the number of labels. -/
@[inline] def readCell (labels : Nat) (what : String) : Json → Check Nat
  | .null => .ok labels
  | cell => return (← cell.asIndex labels what).val

def readSparseRows (json : Json) (points labels size : Nat) : Check Entries := do
  let default ← readCell labels "the default" (json.get "default")
  let supports ← (← (json.get "rows").asListOf size "rows").mapM fun row =>
    return (← row.asIndices points "a row's points").val
  let some cells ← (json.get "cells").optional (·.asListOf size "cells")
    | do
      ensure (labels == 2 && default < 2) "these rows need their cells"
      return .sets default supports
  let rows ← (supports.zip cells).mapM fun (support, row) => do
    let cells ← (← row.asListOf support.size "a row's cells").mapM (readCell labels "a cell")
    return (support.zip cells).toList
  return .sparse default rows

/-- `json` has the keys of a `table` or, if `isSparse`, of a `sparse` class. -/
def Table.read (settings : Settings) (json : Json) (isSparse : Bool) : Check Table := do
  let keys := ["kind", "points", "labels", "hypotheses", "rows"]
  if isSparse then json.expectKeys ("default" :: keys) ["cells"] else json.expectKeys keys
  let pointNames ← (json.get "points").asTexts "points"
  let labelNames ← (json.get "labels").asTexts "labels"
  ensure (allDistinct pointNames.toList) "points must be distinct"
  ensure (allDistinct labelNames.toList) "labels must be distinct"
  for name in labelNames do
    for digits in name.split (!·.isDigit : Char → Bool) do
      settings.digits.allow digits.utf8ByteSize "a number"
  let points := pointNames.size
  let labels := labelNames.size
  let size := (← (json.get "hypotheses").asTexts "hypotheses").size
  ensure (0 < size && 0 < labels) "a class needs a hypothesis and a label"
  let entries ←
    if isSparse then readSparseRows json points labels size
    else .dense <$> (← (json.get "rows").asListOf size "rows").mapM fun row => do
      (← row.asListOf points "a row").mapM (readCell labels "a cell")
  return { points, labels, entries, numbers := labelNumbers? labelNames }

/-- The table that a closure or a hunt is built on. -/
def Description.asBase : Description → Check Table
  | .table listed => do
    ensure listed.isTotal "the base must be a table with every cell defined"
    return listed
  | _ => reject "the base must be a table"

def Description.read (settings : Settings) : (depth : Nat) → Json → Check Description
  | 0, _ => settings.depth.refuse "the nesting of classes"
  | depth + 1, json => do
    discard (json.asObject "a class")
    match ← (json.get "kind").asText "the kind of class" with
    | "table" => return .table (← Table.read settings json (isSparse := false))
    | "sparse" => return .table (← Table.read settings json (isSparse := true))
    | "symmetric" =>
      json.expectKeys ["kind", "base"]
      return .symmetric (← (← read settings depth (json.get "base")).asBase)
    | "tree" =>
      json.expectKeys ["kind", "base", "shape"]
      let base ← read settings depth (json.get "base")
      ensure (base.profile.labels == 2) "the base must have two labels"
      ensure base.profile.isTotal "the base must have every cell defined"
      return .tree (← Shape.read settings (json.get "shape")) base
    | kind => reject s!"the kind of class cannot be {kind.quote} here"

def Subject.read (settings : Settings) (definitions : List Python.Definition) (json : Json) :
    Check Subject := do
  let huntAmong (candidates : Candidates) : Check Subject := do
    let source ← (json.get "assume").asText "the assumption"
    let quantities := candidates.profile.quantities settings definitions
    return .hunt ⟨candidates, ← quantities.readClaim source⟩
  match json.get "kind" with
  | .text "half_cantor" =>
    json.expectKeys ["kind", "points"]
    let points := (← (json.get "points").asNatural "points" 2).val
    ensure (points % 2 == 0) "points must be even"
    return .halfCantor points
  | .text "all" =>
    json.expectKeys ["kind", "points", "labels", "assume"]
    let points ← (json.get "points").asNatural "points" 1
    let labels ← (json.get "labels").asNatural "labels" 2
    huntAmong (.all points labels)
  | .text "subclasses" =>
    json.expectKeys ["kind", "base", "assume"]
    let base ← Description.read settings (settings.depth.most - 1) (json.get "base")
    huntAmong (.within (← base.asBase))
  | _ =>
    if Family.isDefinedBy json settings.depth.most then return .family (← Family.read settings json)
    return .one (← Description.read settings settings.depth.most json)

/-- What a claim on the subject may name. -/
def Subject.names (settings : Settings) (definitions : List Python.Definition) :
    Subject → Vocabulary Name
  | .one description => description.profile.names settings definitions
  | .halfCantor _ => halfCantorProfile.names settings definitions
  | .hunt it => it.candidates.profile.names settings definitions
  | .family it => it.names settings

/-- The statement in a certificate's first line. -/
def Statement.read (settings : Settings) (json : Json) : Check Statement := do
  let .integer version := json.get "certify" | reject "this is not a certificate"
  ensure (version == 1) s!"format version {version} is unknown; upgrade certify"
  json.expectKeys ["certify", "class", "claims"] ["reading", "definitions"]
  let claims ← (json.get "claims").asTexts "claims"
  ensure (!claims.isEmpty) "a certificate must claim something"
  discard ((json.get "reading").optional (·.asTexts "reading"))
  let definitions := (← (json.get "definitions").optional readDefinitions).getD []
  let subject ← Subject.read settings definitions (json.get "class")
  if (subject matches .family _) && !definitions.isEmpty then
    notCovered "a defined quantity of a formula"
  let claims ← claims.toList.mapM (subject.names settings definitions).readClaim
  return { subject, claims, definitions }

def Statement.names (statement : Statement) (settings : Settings) : Vocabulary Name :=
  statement.subject.names settings statement.definitions

/-- The text is a claim that holds of the statement's subject. -/
def Statement.Implies (statement : Statement) (settings : Settings) (source : String) : Prop :=
  ∃ claim, (statement.names settings).readClaim source = .ok claim ∧
    statement.subject.Satisfies claim

end Certify
