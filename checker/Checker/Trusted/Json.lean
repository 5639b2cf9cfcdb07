import Checker.Trusted.Failure
/-! # Strict JSON, with integers for numbers

Lean's own parser would make the program fifty times larger, and takes duplicate keys. -/
namespace Certify

inductive Json where
  | null
  | truth (value : Bool)
  | integer (value : Int)
  | text (value : String)
  | list (items : Array Json)
  | object (fields : List (String × Json))
  deriving Inhabited

namespace Json.Parser

/-- The state is the position in the line. -/
abbrev Parser := EStateM Failure Nat

def fail {α : Type} (reason : String) : Parser α := fun i =>
  .error { reason := s!"not a line of JSON: {reason} at byte {i + 1}" } i

@[inline] def lift {α : Type} : Check α → Parser α
  | .ok a => pure a
  | .error failure => throw failure

@[inline] def byte (c : Char) : UInt8 := c.toUInt8

/-- The first position from `i` whose byte fails the test. -/
@[specialize] def skip (test : UInt8 → Bool) (line : ByteArray) (i : Nat) : Nat :=
  if h : i < line.size then
    if test line[i] then skip test line (i + 1) else i
  else i

@[inline] def isSpace (b : UInt8) : Bool :=
  b == byte ' ' || b == byte '\n' || b == byte '\r' || b == byte '\t'

@[inline] def isDigit (b : UInt8) : Bool := byte '0' ≤ b && b ≤ byte '9'

/-- Skips white space, and takes the next byte. Past the end of the line it is 0. -/
@[inline] def next (line : ByteArray) : Parser UInt8 := modifyGet fun i =>
  let i := skip isSpace line i
  (line.get! i, i + 1)

/-- Takes the next byte if it is this one. -/
@[inline] def takes (line : ByteArray) (c : Char) : Parser Bool := modifyGet fun i =>
  let i := skip isSpace line i
  if line.get! i == byte c then (true, i + 1) else (false, i)

def decimal (line : ByteArray) (i stop value : Nat) : Nat :=
  if i < stop then decimal line (i + 1) stop (10 * value + (line.get! i - byte '0').toNat)
  else value

@[inline] def natural (digits : Limit) (line : ByteArray) : Parser Nat := do
  let start ← get
  let stop := skip isDigit line start
  if stop == start then fail "expected a value"
  if line.get! start == byte '0' && stop > start + 1 then fail "a number starts with 0"
  let after := line.get! stop
  if after == byte '.' || after == byte 'e' || after == byte 'E' then
    throw { reason := "a number is a float; write exact numbers as strings, \"p/q\"" }
  lift (digits.allow (stop - start) "a number")
  set stop
  return decimal line start stop 0

def smallIntegers : Array Json := .ofFn fun n : Fin (2 ^ 14) => .integer n.val

/-- `.integer n`. The small ones are shared, since most of the time of parsing is allocation. -/
@[inline] def ofNat (n : Nat) : Json :=
  if isSmall : n < smallIntegers.size then smallIntegers[n] else .integer n

/-- Takes this word, which must come next. -/
def word (line : ByteArray) (spelling : String) (meaning : Json) : Parser Json := do
  let start ← get
  let stop := start + spelling.utf8ByteSize
  unless line.extract start stop == spelling.toUTF8 do fail "expected a value"
  set stop
  return meaning

@[inline] def nextRaw (line : ByteArray) : Parser Char :=
  modifyGet fun i => (Char.ofUInt8 (line.get! i), i + 1)

def fourHexDigits (line : ByteArray) : Parser Nat :=
  (List.range 4).foldlM (init := 0) fun value _ => do
    let some digit := "0123456789abcdef".toList.idxOf? (← nextRaw line).toLower
      | fail "expected a hexadecimal digit"
    return 16 * value + digit

/-- The character after a backslash. One past U+FFFF is written as a pair of surrogates. -/
def escaped (line : ByteArray) : Parser Char := do
  match ← nextRaw line with
  | '"' => return '"'
  | '\\' => return '\\'
  | '/' => return '/'
  | 'b' => return '\x08'
  | 'f' => return '\x0c'
  | 'n' => return '\n'
  | 'r' => return '\r'
  | 't' => return '\t'
  | 'u' =>
    let high ← fourHexDigits line
    if high < 0xD800 || 0xE000 ≤ high then return Char.ofNat high
    if high < 0xDC00 && (← nextRaw line) == '\\' && (← nextRaw line) == 'u' then
      let low ← fourHexDigits line
      if 0xDC00 ≤ low && low < 0xE000 then
        return Char.ofNat (0x10000 + (high - 0xD800) * 0x400 + (low - 0xDC00))
    lift (notCovered "a string with half a surrogate pair")
  | _ => fail "an unknown escape"

/-- The rest of a string, of which `before` has been read. -/
def string (line : ByteArray) (before : String) : (fuel : Nat) → Parser String
  | 0 => fail "a string does not end"
  | fuel + 1 => do
    let start ← get
    let stop := skip (fun b => b != byte '"' && b != byte '\\' && b ≥ byte ' ') line start
    let some plain := String.fromUTF8? (line.extract start stop) | fail "a string is not UTF-8"
    let text := if before.isEmpty then plain else before ++ plain
    set stop
    match ← nextRaw line with
    | '"' => return text
    | '\\' => string line (text.push (← escaped line)) fuel
    | _ => fail "a string does not end"

/-- The rest of a list or an object, up to its closing bracket. -/
@[specialize] def items {α : Type} (line : ByteArray) (item : Parser α) (close : Char)
    (before : Array α) : (fuel : Nat) → Parser (Array α)
  | 0 => fail s!"expected {close}"
  | fuel + 1 => do
    let found := before.push (← item)
    let separator ← next line
    if separator == byte ',' then items line item close found fuel
    else if separator == byte close then return found
    else fail s!"expected a comma or {close}"

def value (digits : Limit) (line : ByteArray) : (depth : Nat) → Parser Json
  | 0 => throw { reason := "too deeply nested" }
  | depth + 1 => do
    modify (skip isSpace line)
    let first := line.get! (← get)
    if isDigit first then return ofNat (← natural digits line)
    if ← takes line '-' then return .integer (-(← natural digits line))
    if ← takes line '"' then return .text (← string line "" line.size)
    if ← takes line '[' then
      if ← takes line ']' then return .list #[]
      -- Most items are numbers, and reading them here spares a call.
      let item : Parser Json := do
        if isDigit (line.get! (← get)) then return ofNat (← natural digits line)
        value digits line depth
      return .list (← items line item ']' (.emptyWithCapacity 8) line.size)
    if ← takes line '{' then
      if ← takes line '}' then return .object []
      let field : Parser (String × Json) := do
        unless ← takes line '"' do fail "expected a key"
        let key ← string line "" line.size
        unless ← takes line ':' do fail "expected a colon"
        return (key, ← value digits line depth)
      let fields := (← items line field '}' #[] line.size).toList
      let keys := (fields.map (·.1)).mergeSort
      if (keys.zip keys.tail).any fun (a, b) => a == b then throw { reason := "duplicate key" }
      return .object fields
    if first == byte 't' then word line "true" (.truth true)
    else if first == byte 'f' then word line "false" (.truth false)
    else word line "null" .null

end Json.Parser

/-- The object on a line of a certificate. -/
def Json.parse (settings : Settings) (line : ByteArray) : Check Json :=
  let deepest := 1000
  match Parser.value settings.digits line deepest 0 with
  | .error failure _ => .error failure
  | .ok (.object fields) stop =>
    if Parser.skip Parser.isSpace line stop == line.size then .ok (.object fields)
    else reject s!"not a line of JSON: extra data at byte {stop + 1}"
  | .ok _ _ => reject "a line must be an object"

end Certify
