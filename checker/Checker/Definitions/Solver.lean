import Checker.Refutations.Lines
/-! # A small SAT solver, with clause learning

Nothing is proved of it. Its lemmas come with hints and are checked by RUP, and a model is only a
suggestion. -/
namespace Certify.Python
open Rup

structure Solver where
  /-- The first two literals of each are watched. A reason starts with the literal that it sets. -/
  clauses : Array Clause
  /-- For each literal, the clauses that watch it. -/
  watches : Array (Array Nat)
  /-- For each literal. -/
  isTrue : Array Bool
  /-- For each variable, as are the next four. At level 0 a reason is a unit clause. -/
  reasons : Array Nat
  levels : Array Nat
  /-- The literal that it was last set to. -/
  phases : Array Nat
  /-- The last conflict that it took part in. -/
  seen : Array Nat
  /-- Its last place in the queue. -/
  places : Array Nat
  /-- A variable is added again at each conflict that it takes part in. The latest is set first. -/
  queue : Array Nat
  /-- The variables of the queue from here on are all set. -/
  cursor : Nat
  trail : Array Nat := #[]
  /-- Where in the trail each decision is. -/
  decisions : Array Nat := #[]
  propagated : Nat := 0
  conflicts : Nat := 0
  steps : Nat := 0
  lemmas : Array Lemma := #[]

namespace Solver

@[inline] def holds (s : Solver) (literal : Nat) : Bool := s.isTrue.getD literal false

@[inline] def fails (s : Solver) (literal : Nat) : Bool := s.holds (negate literal)

@[inline] def clause (s : Solver) (number : Nat) : Clause := s.clauses.getD number #[]

@[inline] def level (s : Solver) (literal : Nat) : Nat := s.levels.getD (literal / 2) 0

@[inline] def reason (s : Solver) (literal : Nat) : Nat := s.reasons.getD (literal / 2) 0

@[noinline] def watch (s : Solver) (literal number : Nat) : Solver :=
  { s with watches := s.watches.modify literal (·.push number) }

def watchClause (s : Solver) (number : Nat) : Solver :=
  let clause := s.clause number
  if h : 1 < clause.size then (s.watch clause[0] number).watch clause[1] number else s

/-- The lemma becomes the last clause. -/
def learn (s : Solver) (clause : Clause) (hints : Array Nat) : Solver :=
  let number := s.clauses.size
  watchClause { s with clauses := s.clauses.push clause, lemmas := s.lemmas.push ⟨clause, hints⟩ }
    number

/-- At level 0, learns what is left of a clause without its false literals. -/
def shorten (s : Solver) (number : Nat) : Solver :=
  let (gone, left) := (s.clause number).partition s.fails
  s.learn left ((gone.map s.reason).push number)

def assign (s : Solver) (literal reason : Nat) : Solver :=
  let (reason, s) := if s.decisions.isEmpty then (s.clauses.size, s.shorten reason) else (reason, s)
  { s with
    isTrue := s.isTrue.setIfInBounds literal true
    reasons := s.reasons.setIfInBounds (literal / 2) reason
    levels := s.levels.setIfInBounds (literal / 2) s.decisions.size
    trail := s.trail.push literal }

@[noinline] def swap (s : Solver) (number i j : Nat) : Solver :=
  { s with clauses := s.clauses.modify number (·.swapIfInBounds i j) }

/-- Visits the clauses that watched a literal that is now false. Gives a false clause, or 0. -/
def visit (s : Solver) (literal : Nat) (watchers : Array Nat) (i : Nat) : Solver × Nat :=
  if more : i < watchers.size then
    let number := watchers[i]
    let s := if (s.clause number).getD 0 0 == literal then s.swap number 0 1 else s
    let first := (s.clause number).getD 0 0
    if s.holds first then visit (s.watch literal number) literal watchers (i + 1)
    else match Array.findIdx?.loop (!s.fails ·) (s.clause number) 2 with
      | some j =>
        let other := (s.clause number).getD j 0
        visit ((s.swap number 1 j).watch other number) literal watchers (i + 1)
      | none =>
        if s.fails first then (watchers.foldl (·.watch literal ·) s (start := i), number)
        else visit ((s.watch literal number).assign first number) literal watchers (i + 1)
  else (s, 0)
termination_by watchers.size - i

/-- Gives a false clause, or 0. -/
def propagate (s : Solver) : (fuel : Nat) → Solver × Nat
  | 0 => (s, 0)
  | fuel + 1 =>
    if more : s.propagated < s.trail.size then
      let literal := negate s.trail[s.propagated]
      let watchers := s.watches.getD literal #[]
      let s := { s with
        watches := s.watches.setIfInBounds literal #[]
        propagated := s.propagated + 1
        steps := s.steps + 1 + watchers.size / 4 }
      match s.visit literal watchers 0 with
      | (s, 0) => s.propagate fuel
      | conflict => conflict
    else (s, 0)

def backtrack (s : Solver) (level : Nat) : Solver :=
  let kept := s.decisions.getD level s.trail.size
  let s := (s.trail.extract kept).foldl (init := s) fun s literal => { s with
    isTrue := s.isTrue.setIfInBounds literal false
    phases := s.phases.setIfInBounds (literal / 2) literal
    cursor := max s.cursor (s.places.getD (literal / 2) 0 + 1) }
  { s with trail := s.trail.shrink kept, decisions := s.decisions.shrink level, propagated := kept }

@[inline] def isSeen (s : Solver) (literal : Nat) : Bool :=
  s.seen.getD (literal / 2) 0 == s.conflicts

/-- Notes that a variable takes part in this conflict. -/
@[noinline] def bump (s : Solver) (literal : Nat) : Solver :=
  { s with
    seen := s.seen.setIfInBounds (literal / 2) s.conflicts
    places := s.places.setIfInBounds (literal / 2) s.queue.size
    queue := s.queue.push (literal / 2) }

/-- The literals of a clause that is being resolved, by their level. -/
structure Resolvent where
  /-- How many are of the last level. -/
  pending : Nat := 0
  earlier : Array Nat := #[]
  /-- The reasons of those of level 0. -/
  units : Array Nat := #[]
  /-- The clauses that have been resolved. -/
  used : Array Nat := #[]

def note : Solver × Resolvent → Nat → Solver × Resolvent
  | (s, r), literal =>
    if s.isSeen literal then (s, r) else
    let r :=
      if s.level literal == 0 then { r with units := r.units.push (s.reason literal) }
      else if s.level literal == s.decisions.size then { r with pending := r.pending + 1 }
      else { r with earlier := r.earlier.push literal }
    (s.bump literal, r)

def resolveWith (s : Solver) (r : Resolvent) (number : Nat) : Solver × Resolvent :=
  (s.clause number).foldl note (s, { r with used := r.used.push number })

/-- Goes back along the trail until one literal of the last level is left. Learns the resolvent,
and jumps back to where that is unit. -/
def resolve (s : Solver) (r : Resolvent) : (place : Nat) → Solver
  | 0 => s
  | place + 1 =>
    let literal := s.trail.getD place 0
    if !s.isSeen literal then s.resolve r place
    else if 1 < r.pending then
      let (s, r) := s.resolveWith { r with pending := r.pending - 1 } (s.reason literal)
      s.resolve r place
    else
      let earlier := r.earlier.qsort (s.level · > s.level ·)
      let (level, number) := (s.level (earlier.getD 0 0), s.clauses.size)
      let s := (s.backtrack level).learn (#[negate literal] ++ earlier) (r.units ++ r.used.reverse)
      s.assign (negate literal) number

def analyse (s : Solver) (conflict : Nat) : Solver :=
  let (s, r) := resolveWith { s with conflicts := s.conflicts + 1 } {} conflict
  s.resolve r s.trail.size

/-- The last place of the queue, before this one, of a variable that is not set. -/
def unset? (s : Solver) : Nat → Option Nat
  | 0 => none
  | place + 1 =>
    let literal := 2 * s.queue.getD place 0
    if s.holds literal || s.fails literal then s.unset? place else some place

/-- Drops all but the last place of each variable. -/
def compact (s : Solver) : Solver :=
  let queue := (s.queue.zipIdx.filter fun (v, place) => s.places.getD v 0 == place).map (·.1)
  let places := queue.zipIdx.foldl (fun places (v, place) => places.setIfInBounds v place) s.places
  { s with queue, places, cursor := queue.size }

def restartEvery : Nat := 100

/-- Stops at a model, at the empty clause, or after so many steps. True if it has a model. -/
def search (s : Solver) (steps : Nat) : (fuel : Nat) → Solver × Bool
  | 0 => (s, false)
  | fuel + 1 =>
    if steps < s.steps then (s, false) else
    let count := s.levels.size
    match s.propagate count with
    | (s, 0) =>
      match s.unset? s.cursor with
      | none => (s, true)
      | some place =>
        let literal := s.phases.getD (s.queue.getD place 0) 0
        let s := { s with cursor := place, decisions := s.decisions.push s.trail.size }
        (s.assign literal 0).search steps fuel
    | (s, conflict) =>
      if s.decisions.isEmpty then (s.shorten conflict, false) else
      let s := s.analyse conflict
      let restarts := s.conflicts % restartEvery == 0 && !s.decisions.isEmpty
      (if restarts then (s.backtrack 0).compact else s).search steps fuel

/-- The clauses are numbered from 1, and so are the variables. Only the last clause is a unit. -/
def solve (clauses : Array Clause) (variables steps : Nat) : Solver × Bool :=
  let zeros := Array.replicate (variables + 1) 0
  let s : Solver := {
    clauses
    watches := .replicate (2 * variables + 2) #[]
    isTrue := .replicate (2 * variables + 2) false
    reasons := zeros, levels := zeros, seen := zeros
    phases := (Array.range (variables + 1)).map (2 * · + 1)
    places := (Array.range (variables + 1)).map (· - 1)
    queue := Array.range' 1 variables
    cursor := variables }
  let s := (Array.range' 1 (clauses.size - 1)).foldl watchClause s
  let last := clauses.size - 1
  (s.assign ((s.clause last).getD 0 0) last).search steps steps

end Solver
end Certify.Python
