import Checker.Hunts.Parts.Cubes
import Checker.Hunts.Symmetry.Theory
import Checker.Refutations.Refutation
/-! # One part: its lines, and the axioms that they may cite -/
namespace Certify.Hunts.Parts

variable {candidates : Candidates} {question : Question candidates} {breaking : Breaking question}

/-- The numbers are the images of the points, and then those of the labels at each point. -/
def readSymmetry (question : Question candidates) (numbers : Array Json) :
    Check (Symmetry question) :=
  let n := question.space.points
  let k := question.space.labels
  let maps := (Array.range ((numbers.size - n + k - 1) / k)).map fun x =>
    Json.list (numbers.extract (n + x * k) (n + x * k + k))
  Symmetry.read question (.list (numbers.extract 0 n)) (.list maps)

def axioms (breaking : Breaking question) (cube : Cube) (patterns : Array (Pattern question)) :
    AxiomsWith Nat (InPart.truth (breaking := breaking) (cube := cube) (patterns := patterns)) :=
  let others := breaking.axioms InPart.leader
  fun cells meanings name arguments =>
    match name, arguments with
    | "given", [i] => return (InPart.given (← i.asIndex cube.size "condition"), cells)
    | "image", p :: numbers => do
      let p ← p.asIndex patterns.size "pattern"
      return (InPart.image p (← readSymmetry question numbers.toArray), cells)
    | "given", _ | "image", _ => noSuchAxiom [name] name
    | _, _ => others cells meanings name arguments

/-- The lines of a part, which follow its heading. -/
structure Text where
  heading : Nat
  lines : List ByteArray

/-- Reads, without decoding them, as many lines as the heading says. -/
def Text.read (settings : Settings) (heading : Json) (number : Nat) : Reading Text := do
  checkOpen (heading.get "open")
  let ⟨count, _⟩ ← (heading.get "lines").asNatural "lines"
  if count = 0 then return ⟨number, []⟩
  Reading.loop (#[], 0) fun ((lines : Array ByteArray), size) => .next fun line => do
    let size := size + line.bytes.size
    settings.part.allow size "this part"
    let lines := lines.push line.bytes
    return if lines.size < count then .inl (lines, size) else .inr ⟨number, lines.toList⟩

def Text.refute (text : Text) (settings : Settings) (breaking : Breaking question) (cube : Cube)
    (patterns : Array (Pattern question)) : Check (PLift (InPart breaking cube patterns → False)) :=
  (Rup.refuteWith settings (axioms breaking cube patterns) 0).run text.lines text.heading

end Certify.Hunts.Parts
