import Checker
import Checker.Program.Lines
import Checker.Program.Options
import Checker.Program.Printing
/-! # The program: `check` of `Checker.lean`, on a file -/
open Certify

def printJson (json : Json) : IO Unit := do
  IO.println json.compact
  (← IO.getStdout).flush

/-- What an accepted certificate is reported with. -/
structure Result where
  claims : Json
  words : List String
  implied : List String
  bounds : List Json

def checkStream (options : Options) : Streaming Result := do
  let json ← .ofCheck (Json.parse options.settings (← requiredLine).bytes)
  let statement ← .ofCheck (Statement.read options.settings json)
  let claims := json.get "claims"
  let words := if options.json then [] else statement.inWords json
  let tell := if options.json then printJson else fun _ => pure ()
  unless options.json do
    for claim in options.asked do
      if let .error failure := (statement.names options.settings).readClaim claim then
        let why :=
          if failure.isRejection then failure.reason else s!"{failure.reason} is not covered"
        IO.eprintln (printable s!"certify-checker: --claim {claim.quote}: {why}")
        IO.Process.forceExit 2
  let accepted ← (statement.prove options.settings ("False" :: options.asked)).stream tell
  let implied := accepted.implied.map (·.val)
  let vacuity := if implied.contains "False" then ["vacuous: no class meets the assumption"] else []
  return { claims, words := words ++ vacuity, implied, bounds := accepted.bounds.map (·.val.json) }

/-- Opens the certificate. The action says, at its end, whether it was whole. -/
def openCertificate (path : String) : IO (IO.FS.Stream × IO Bool) := do
  if path == "-" then return (← IO.getStdin, pure true)
  let file ← IO.FS.Handle.mk path .read
  unless path.endsWith ".gz" do return (.ofHandle file, pure true)
  let gzip ← IO.Process.spawn { cmd := "gzip", args := #["-dc", "--", path], stdout := .piped }
  return (.ofHandle gzip.stdout, return (← gzip.wait) == 0)

def checkFile (options : Options) (path : String) : IO (Check Result) := do
  try
    let (stream, wasWhole) ← openCertificate path
    let checking : Streaming Result := do
      let result ← checkStream options
      unless ← wasWhole do throw { reason := "the file is damaged" }
      return result
    let (result, lines) ← checking.run.run { stream, settings := options.settings }
    return result.mapError fun failure => { failure with line := failure.line.getD lines.number }
  catch error => return reject s!"cannot be read: {(toString error).takeWhile (· != '\n')}"

def reportAcceptance (options : Options) (path : String) (result : Result) : IO UInt8 := do
  let follows := options.asked.map result.implied.contains
  if options.json then
    printJson <| .object [("verdict", .text "accepted"), ("claims", result.claims),
      ("follows", .list (follows.map .truth).toArray), ("bounds", .list result.bounds.toArray)]
  else
    IO.println <|
      if follows.all id then s!"formally verified {printable path}"
      else s!"rejected {printable path}: it proves its own claims, but not each --claim"
    for line in result.words do IO.println s!"  {line}"
    for claim in options.asked, isImplied in follows do
      IO.println s!"  {if isImplied then "follows" else "does not follow"}: {printable claim}"
  return if follows.all id then 0 else 1

def reportFailure (options : Options) (path : String) (failure : Failure) : IO UInt8 := do
  let verdict := if failure.isRejection then "rejected" else "not covered"
  let line := failure.line.getD 1
  if options.json then
    printJson <| .object [("verdict", .text verdict), ("line", .integer line),
      ("reason", .text failure.reason)]
  else IO.eprintln (printable s!"{verdict} {path}:{line}: {failure.reason}")
  return if failure.isRejection then 1 else 2

def reportTimeout (options : Options) (path : String) : IO UInt8 := do
  if options.json then printJson (.object [("verdict", .text "timeout")])
  else IO.eprintln s!"out of time {printable path}"
  return 3

def run (options : Options) (path : String) : IO UInt8 := do
  let checking ← IO.asTask (checkFile options path) .dedicated
  if let some milliseconds := options.milliseconds then
    let alarm ← IO.asTask (IO.sleep (min milliseconds (2 ^ 32 - 1)).toUInt32) .dedicated
    let inTime ← IO.waitAny [checking.map fun _ => true, alarm.map fun _ => false]
    unless inTime do return ← reportTimeout options path
  match ← IO.ofExcept checking.get with
  | .ok result => reportAcceptance options path result
  | .error failure => reportFailure options path failure

def main (arguments : List String) : IO UInt32 := do
  if arguments == ["--help"] then
    IO.println usage
    return 0
  match Options.read {} arguments with
  | .ok options@{ path := some path, .. } =>
    let status ← run options path
    (← IO.getStdout).flush
    -- Returning would wait for the threads, which may still be at work.
    IO.Process.forceExit status
  | .ok _ =>
    IO.eprintln usage
    return 2
  | .error reason =>
    IO.eprintln s!"certify-checker: {printable reason}; --help lists the options"
    return 2
