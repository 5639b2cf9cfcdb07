import Checker.Core.Reading
/-! # The lines of a stream, within the limits -/
namespace Certify

structure Lines where
  stream : IO.FS.Stream
  settings : Settings
  /-- The bytes that were read last. Those before `start` have been used. -/
  buffer : ByteArray := .empty
  start : Nat := 0
  /-- The number of the last line, and the bytes in all lines so far. -/
  number : Nat := 0
  total : Nat := 0

/-- A check that reads lines. -/
abbrev Streaming := ExceptT Failure (StateT Lines IO)

def Streaming.ofCheck {α : Type} (check : Check α) : Streaming α := .mk (pure check)

/-- The next line. It is empty only at the end of the stream. -/
def nextLine : Streaming ByteArray := do
  modify fun lines => { lines with number := lines.number + 1 }
  let mut line := ByteArray.empty
  repeat
    let lines ← get
    let newline := Json.Parser.skip (· != '\n'.toUInt8) lines.buffer lines.start
    let isWhole := newline < lines.buffer.size
    let stop := if isWhole then newline + 1 else newline
    line := lines.buffer.copySlice lines.start line line.size (stop - lines.start) (exact := false)
    .ofCheck (lines.settings.line.allow line.size "this line")
    .ofCheck (lines.settings.total.allow (lines.total + line.size) "the certificate")
    if isWhole then
      set { lines with start := stop }
      break
    let buffer ← lines.stream.read 65536
    set { lines with buffer, start := 0 }
    if buffer.isEmpty then break
  modify fun lines => { lines with total := lines.total + line.size }
  return line

def requiredLine : Streaming Line := do
  let bytes ← nextLine
  if bytes.isEmpty then throw Reading.stopsEarly
  return ⟨(← get).number, bytes⟩

/-- `Reading.run`, on the lines of the stream. -/
partial def Reading.stream {α : Type} (tell : Json → IO Unit) : Reading α → Streaming α
  | .done result => do
    unless (← nextLine).isEmpty do throw { reason := "there is data after the end line" }
    return result
  | .fail failure => throw failure
  | .next proceed => do (proceed (← requiredLine)).stream tell
  | .note report proceed => do
    tell report
    (proceed ()).stream tell

end Certify
