import Checker.Program.Sha256
import Checker.Trusted.Classes
/-! # Printing JSON and statements, in ASCII so that a certificate's text stays text -/
namespace Certify

def escapeUnit (unit : Nat) : String := "\\u" ++ (BitVec.ofNat 16 unit).toHex

/-- Adds a character as Python's `json.dumps` writes it. -/
def pushEscaped (before : String) : Char → String
  | '"' => before ++ "\\\""
  | '\\' => before ++ "\\\\"
  | '\n' => before ++ "\\n"
  | '\r' => before ++ "\\r"
  | '\t' => before ++ "\\t"
  | '\x08' => before ++ "\\b"
  | '\x0c' => before ++ "\\f"
  | c =>
    if ' ' ≤ c && c ≤ '~' then before.push c
    else if c.toNat < 0x10000 then before ++ escapeUnit c.toNat
    else
      let offset := c.toNat - 0x10000
      before ++ escapeUnit (0xD800 + offset / 0x400) ++ escapeUnit (0xDC00 + offset % 0x400)

/-- The text, with all but printable ASCII escaped. -/
def printable (text : String) : String :=
  text.foldl (fun before c => if ' ' ≤ c && c ≤ '~' then before.push c else pushEscaped before c) ""

/-- Adds the value to the text, with sorted keys and no spaces. -/
partial def Json.write (before : String) : Json → String
  | .null => before ++ "null"
  | .truth value => before ++ toString value
  | .integer value => before ++ toString value
  | .text value => (value.foldl pushEscaped (before.push '"')).push '"'
  | .list items => separated '[' ']' items.toList write
  | .object fields =>
    separated '{' '}' (fields.mergeSort (·.1 ≤ ·.1)) fun before (key, value) =>
      value.write (((Json.text key).write before).push ':')
where
  separated {α : Type} (opening closing : Char) (items : List α) (add : String → α → String) :=
    match items with
    | [] => (before.push opening).push closing
    | first :: rest =>
      (rest.foldl (fun text => add (text.push ',')) (add (before.push opening) first)).push closing

def Json.compact (json : Json) : String := json.write ""

def Shape.spelling : Shape → String
  | .leaf label => toString label
  | .node left right => s!"[{left.spelling}, {right.spelling}]"

def Table.inWords (table : Table) : String :=
  let gaps := if table.isTotal then "" else ", with undefined cells"
  s!"table, {table.points} points, {table.size} hypotheses, {table.labels} labels{gaps}"

def Description.inWords : Description → String
  | .table listed => listed.inWords
  | .symmetric base => s!"symmetric closure of a {base.inWords}"
  | .tree shape base => s!"reduction tree {shape.spelling} over a {base.inWords}"

def Subject.inWords : Subject → String
  | .one description => description.inWords
  | .halfCantor points =>
    s!"for each set A of half of {points} points, the label A on A and * elsewhere"
  | .hunt ⟨.all points labels, _⟩ =>
    s!"every non-empty class on {points} points and {labels} labels"
  | .hunt ⟨.within base, _⟩ => s!"every non-empty subclass of a {base.inWords}"
  | .family _ => "for every ordered field, such as the reals, the class with this definition"

/-- The names of the labels of the table that a class is, or is built on. -/
partial def labelNames (definition : Json) : Json :=
  if definition.has "base" then labelNames (definition.get "base") else definition.get "labels"

/-- The lines that state the statement. `json` is the line that it was read from. -/
def Statement.inWords (statement : Statement) (json : Json) : List String :=
  let definition := json.get "class"
  let texts (heading : String) : Json → List String
    | .text source => [s!"{heading}: {printable source}"]
    | _ => []
  let claims := ((json.get "claims").asList "claims").toOption.getD #[]
  let defined := ((json.get "definitions").asList "definitions").toOption.getD #[]
  [s!"class: {statement.subject.inWords}"] ++
    (if statement.subject matches .family _ then [s!"definition: {definition.compact}"] else []) ++
    [s!"sha256: {Sha256.digest definition.compact.toUTF8}"] ++
    (match labelNames definition with
      | .list #[_, positive] => texts "positive label" positive
      | _ => []) ++
    defined.toList.map (fun tree => "defining: " ++ (tree.without "doc").compact) ++
    texts "assuming" (definition.get "assume") ++ claims.toList.flatMap (texts "claim")

end Certify
