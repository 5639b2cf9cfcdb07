import Checker.Refutations.Propagation
/-! # Reading a line of lemmas quickly

Nearly all of a refutation is lines of lemmas, with no spaces and small numbers. Such a line is read
here straight from its bytes. Any other line is left to the JSON parser, which says what is wrong
with it. Nothing here needs a proof: whatever lemmas and hints are read, they are checked. -/
namespace Certify.Rup

structure Lemma where
  clause : Clause
  hints : Array Nat

/-- The most digits of a number that is read here. -/
def compactDigits : Nat := 9

/-- Reads numbers other than 0, from byte `i` to just past a `]`. With `isClause` they may have
signs, and are returned as literals. `value` holds the digits so far of the next one. -/
def compactNumbers (isClause : Bool) (line : ByteArray) (i : Nat)
    (value : UInt64) (negative : Bool) (found : Array Nat) : Option (Array Nat × Nat) :=
  if inside : i < line.size then
    let digit := line[i] - '0'.toUInt8
    if digit < 10 then
      let value := 10 * value + digit.toUInt64
      if value == 0 || value ≥ 1000000000 then none
      else compactNumbers isClause line (i + 1) value negative found
    else if value == 0 then
      if isClause && !negative && line[i] == '-'.toUInt8 then
        compactNumbers isClause line (i + 1) 0 true found
      else none
    else
      let found := found.push (if isClause then 2 * value + negative.toUInt64 else value).toNat
      if line[i] == ','.toUInt8 then compactNumbers isClause line (i + 1) 0 false found
      else if line[i] == ']'.toUInt8 then some (found, i + 1)
      else none
  else none

/-- Takes this character at byte `i`, and gives the next position. -/
@[inline] def expect (c : Char) (line : ByteArray) (i : Nat) : Option Nat :=
  if line.get! i == c.toUInt8 then some (i + 1) else none

@[inline] def compactList (isClause : Bool) (line : ByteArray) (i : Nat) :
    Option (Array Nat × Nat) := do
  let i ← expect '[' line i
  if let some stop := expect ']' line i then return (#[], stop)
  compactNumbers isClause line i 0 false (.emptyWithCapacity (if isClause then 24 else 96))

/-- Reads lemmas on `count` variables, from byte `i` to the end of the line. -/
def compactLemmasFrom (count : Nat) (line : ByteArray) (i : Nat) (found : Array Lemma) :
    (fuel : Nat) → Option (Array Lemma)
  | 0 => none
  | fuel + 1 => do
    let (clause, i) ← compactList true line (← expect '[' line i)
    let (hints, i) ← compactList false line (← expect ',' line i)
    let i ← expect ']' line i
    guard (clause.all (· / 2 ≤ count))
    let found := found.push ⟨clause, hints⟩
    match expect ',' line i with
    | some i => compactLemmasFrom count line i found fuel
    | none => if line.extract i line.size == "]}\n".toUTF8 then found else none

/-- The lemmas of a line, if it is compact and uses only the first `count` variables. -/
def compactLemmas (count : Nat) (line : ByteArray) : Option (Array Lemma) := do
  let opening := "{\"lemmas\":[".toUTF8
  guard (line.extract 0 opening.size == opening)
  compactLemmasFrom count line opening.size #[] line.size

end Certify.Rup
