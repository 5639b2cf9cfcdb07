import Checker.Trusted.Failure
/-! # The command line -/
namespace Certify

structure Options where
  settings : Settings := {}
  asked : List String := []
  milliseconds : Option Nat := none
  json : Bool := false
  path : Option String := none

def usage : String :=
"usage: certify-checker [OPTION]... CERT
Checks a certificate, and prints the statement that it proves. CERT may be - for standard input.
If its name ends in .gz, the program gzip decompresses it.

  --claim CLAIM    say whether this claim follows too; repeatable
  --limit NAME=N   change a limit: line, total, depth, digits, expansion or part; repeatable
  --jobs N         check up to N pieces of a step at once
  --timeout S      give up after S seconds
  --json           print a line of JSON for each step, and then the verdict

exit status: 0 accepted, 1 rejected or a --claim does not follow, 2 not covered or bad usage,
3 out of time"

def Settings.withLimit? (settings : Settings) (option : String) : Option Settings := do
  let [name, amount] := option.splitOn "=" | none
  let limit : Limit := ⟨name, ← amount.toNat?⟩
  match name with
  | "line" => return { settings with line := limit }
  | "total" => return { settings with total := limit }
  | "depth" => return { settings with depth := limit }
  | "digits" => return { settings with digits := limit }
  | "expansion" => return { settings with expansion := limit }
  | "part" => return { settings with part := limit }
  | _ => none

/-- From seconds such as `2` or `0.25`. -/
def milliseconds? (seconds : String) : Option Nat :=
  match seconds.splitOn "." with
  | [whole] => whole.toNat?.map (1000 * ·)
  | [whole, fraction] => (whole ++ fraction).toNat?.map (1000 * · / 10 ^ fraction.length)
  | _ => none

def Options.read (options : Options := {}) : List String → Except String Options
  | [] => return options
  | "--json" :: rest => read { options with json := true } rest
  | "--claim" :: claim :: rest => read { options with asked := options.asked ++ [claim] } rest
  | "--limit" :: limit :: rest => do
    let some settings := options.settings.withLimit? limit
      | throw s!"--limit takes NAME=N, not {limit.quote}"
    read { options with settings } rest
  | "--jobs" :: count :: rest => do
    let some jobs := count.toNat?.filter (0 < ·)
      | throw s!"--jobs takes a positive integer, not {count.quote}"
    read { options with settings.jobs := jobs } rest
  | "--timeout" :: seconds :: rest => do
    let some milliseconds := milliseconds? seconds
      | throw s!"--timeout takes a number of seconds, not {seconds.quote}"
    read { options with milliseconds } rest
  | word :: rest =>
    if word.startsWith "--" then throw s!"{word.quote} is no option, or lacks its value"
    else if options.path.isSome then throw "give one certificate at a time"
    else read { options with path := word } rest

end Certify
