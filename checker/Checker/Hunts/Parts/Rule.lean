import Checker.Hunts.Parts.Part
/-! # The rule `refute_in_parts`

The cubes are the leaves of a binary tree, so each leader is in one. They share one fixed witness,
one list of symmetries and one order, so they have the same leaders. A pattern is refuted with none
of these, so its images may be used in any cube. -/
namespace Certify.Hunts.Parts

variable {candidates : Candidates} {question : Question candidates} {breaking : Breaking question}

/-- What holds if the parts so far all pass. `cubes` are those that are left. -/
structure Covered (breaking : Breaking question) (cubes : List Cube)
    (patterns : Std.HashSet (Pattern question)) : Prop where
  refuted : ∀ pattern ∈ patterns, pattern.Refuted
  left : ∀ leader : Leader breaking, ∃ cube ∈ cubes, leader.IsIn cube

/-- The stack of cubes, and the patterns whose parts have been read. -/
structure Progress (breaking : Breaking question) where
  top : Cube
  later : List Cube
  patterns : Std.HashSet (Pattern question)
  pending : Pending (Covered breaking (top :: later) patterns)

/-- Either a cube is left, or there is no leader. -/
abbrev Outcome (breaking : Breaking question) := Progress breaking ⊕ PLift (Leader breaking → False)

namespace Progress

def start : Progress breaking :=
  ⟨#[], [], {}, .of ⟨by simp, fun _ => ⟨#[], .head _, by simp [Leader.IsIn]⟩⟩⟩

/-- Cuts the top cube in two. The half in which the term holds comes first. -/
def cut (progress : Progress breaking) (settings : Settings) (atom : Atom) :
    Check (Outcome breaking) := do
  let ⟨top, later, patterns, pending⟩ := progress
  settings.expansion.allow (top.size * top.size) "the depth of a cube"
  return .inl ⟨top.push (pos atom), top.push (neg atom) :: later, patterns,
    pending.map fun ⟨refuted, left⟩ => ⟨refuted, fun leader => by
      obtain ⟨cube, _ | ⟨_, mem⟩, isIn⟩ := left leader
      · exact (isIn.cut atom).elim (⟨_, .head _, ·⟩) (⟨_, .tail _ (.head _), ·⟩)
      · exact ⟨cube, .tail _ (.tail _ mem), isIn⟩⟩⟩

def refutePattern (progress : Progress breaking) (settings : Settings) (pattern : Pattern question)
    (text : Text) : Check (Outcome breaking) := do
  let ⟨top, later, patterns, pending⟩ := progress
  let pending ← pending.add (Q := pattern.Refuted) settings text.heading fun _ => do
    let ⟨empty⟩ ← text.refute settings (question := question.caseAlone) {} pattern.toCube #[]
    return ⟨Pattern.refuted_of_empty fun leader isIn => empty ⟨leader, isIn, by simp⟩⟩
  return .inl ⟨top, later, patterns.insert pattern, pending.map fun ⟨⟨refuted, left⟩, new⟩ =>
    ⟨fun other mem => (Std.HashSet.mem_insert.1 mem).elim (eq_of_beq · ▸ new) (refuted other),
      left⟩⟩

/-- Removes the top cube. Its part may rely on the patterns that it has `listed`. -/
def refuteCube (progress : Progress breaking) (settings : Settings)
    (listed : Array (Pattern question)) (text : Text) : Check (Outcome breaking) := do
  let ⟨top, later, patterns, pending⟩ := progress
  let ⟨earlier⟩ ← require (listed.all patterns.contains)
    "a pattern must be refuted before it is used"
  let pending ← pending.add settings text.heading fun _ => text.refute settings breaking top listed
  let pending : Pending (Covered breaking later patterns) :=
    pending.map fun ⟨⟨refuted, left⟩, empty⟩ => ⟨refuted, fun leader => by
      obtain ⟨cube, _ | ⟨_, mem⟩, isIn⟩ := left leader
      · exact (empty ⟨leader, isIn, fun pattern mem =>
          refuted pattern (Array.all_eq_true'.1 earlier pattern mem)⟩).elim
      · exact ⟨cube, mem, isIn⟩⟩
  match later, pending with
  | next :: later, pending => return .inl ⟨next, later, patterns, pending⟩
  | [], pending =>
    let ⟨covered⟩ ← pending.finish
    return .inr ⟨fun leader => by simpa using covered.left leader⟩

def readRegion (space : Space candidates) (json : Json) : Check Region := do
  discard (json.asListOf space.points "a region")
  return ⟨← json.asIndices (2 ^ space.labels) "a region"⟩

/-- Reads a heading, and the part under it if it has one. -/
def advance (settings : Settings) (progress : Progress breaking) : Reading (Outcome breaking) := do
  let (heading, number) ← Reading.object settings
  if heading.has "split" then
    heading.expectKeys ["split"]
    progress.cut settings (.has (← readRegion question.space (heading.get "split")))
  else if heading.has "split_cell" then
    heading.expectKeys ["split_cell"]
    let cell ← Place.readCell question.space breaking.fixed (heading.get "split_cell")
    progress.cut settings cell.atom
  else if heading.has "pattern" then
    heading.expectKeys ["pattern", "lines"] ["open"]
    let pattern ← Pattern.read question (heading.get "pattern")
    progress.refutePattern settings pattern (← Text.read settings heading number)
  else
    ensure (heading.has "cube") "a cube is not refuted"
    heading.expectKeys ["cube", "lines"] ["open"]
    let items ← (heading.get "cube").asList "a cube's patterns"
    let listed ← items.mapM (m := Check) (Pattern.read question)
    progress.refuteCube settings listed (← Text.read settings heading number)

end Progress

/-- Reads splits, patterns and cubes until no cube is left. Then there is no leader. -/
def refute (settings : Settings) (breaking : Breaking question) :
    Reading (PLift (Leader breaking → False)) :=
  .loop .start (Progress.advance settings)

end Certify.Hunts.Parts
