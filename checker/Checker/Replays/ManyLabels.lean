import Checker.Replays.Hints
import Checker.Replays.LiveSides
/-! # The walk for more labels

This is `many` of docs/replay.md, over a plain array of sides, with hints or with none. Each
function gives the position after the hints that it used. -/
namespace Certify.Replay.ManyLabels

/-- The state of the walk, with `r` splits still to choose and at least `r` points left. -/
abbrev Walk := (cells : Cells) → (live : Array Nat) → (points : Array Point) →
  (due : List Point) → (position : Nat) → Check Nat

/-- The numbers of the cells, from that with the fewest rows within a side to that with the most. -/
def smallestFirst (cells : @& Cells) (within : @& Bitset) : Array Nat :=
  let count := cells.size
  let keys := count.fold (init := .emptyWithCapacity count) fun c _ (keys : Array Nat) =>
    keys.push (cells.withCell c 0 (·.addCommon₃ · within 0) * count + c)
  keys.qsort.map (· % count)

/-- Without hints, a side is counted in every cell, until it is found dead. -/
def aliveInAll (sides : @& Sides) (cells : @& Cells) (within : @& Bitset) (need : @& Nat)
    (others : @& Array Nat) : Array Nat :=
  let order := smallestFirst cells within
  others.filter fun b =>
    let rows := sides.rows b
    order.all (!cells.hasFew · within rows need)

/-- The other sides that are left once the cells are cut down to the side `a`. The parts of the
cells on that side are built only if each will be counted in often. -/
def restrict (hints : @& Option Hints) (sides : @& Sides) (cells : @& Cells)
    (need a : @& Nat) (others : @& Array Nat) (position : Nat) : Check (Array Nat) :=
  match hints with
  | none => .ok (aliveInAll sides cells (sides.rows a) need others)
  | some hints =>
    let within := sides.rows a
    if 32 * cells.size ≤ others.size then
      let parts := cells.all.map (· ∩ within)
      hints.sift position parts.size others fun b place =>
        if inside : b < sides.size ∧ place < parts.size then
          !parts[place].shareAtLeast sides[b].rows need
        else false
    else hints.sift position cells.size others fun b place =>
      if inside : b < sides.size then cells.hasFew place within sides[b].rows need else false

/-- Each side that is `here`, with the other sides that it leaves. -/
def restrictEach (hints : @& Option Hints) (sides : @& Sides) (cells : @& Cells)
    (need : @& Nat) (others : @& Array Nat) :
    (here : @& List Nat) → (position : Nat) → Array (Nat × Array Nat) →
      Check (Array (Nat × Array Nat))
  | [], _, halves => .ok halves
  | a :: here, position, halves => do
    let left ← restrict hints sides cells need a others position
    restrictEach hints sides cells need others here (position + others.size) (halves.push (a, left))

/-- Looks for `r` more splits, if enough points are left. Only then are the cells built. -/
@[inline] def enter (sides : Sides) (r : Nat) (deeper : Walk) (cells : Nat → Cells)
    (alive : Array Nat) (due : List Point) (position : Nat) : Check Nat :=
  let live := paired sides alive
  let points := pointsOf sides live
  if points.size < r then .ok position else deeper (cells (live.size - r)) live points due position

/-- Chooses the split of the side `a` with each of its partners among the later sides. -/
def pairWith (sides : @& Sides) (r : @& Nat) (deeper : @& Walk) (cells : @& Cells)
    (due : @& List Point) (a : @& Nat) (withA : @& Array Nat) :
    (later : @& List (Nat × Array Nat)) → (position : Nat) → Check Nat
  | [], position => .ok position
  | (b, withB) :: later, position => do
    let position ← show Check Nat from
      if sides.arePartners a b then
        let both := common withA withB
        if both.size < r + r then .ok position
        else enter sides r deeper (cells.cut (sides.rows a) (sides.rows b)) both due position
      else .ok position
    pairWith sides r deeper cells due a withA later position

def pairAll (sides : @& Sides) (r : @& Nat) (deeper : @& Walk) (cells : @& Cells)
    (due : @& List Point) : @& List (Nat × Array Nat) → (position : Nat) → Check Nat
  | [], position => .ok position
  | (a, withA) :: later, position => do
    pairAll sides r deeper cells due later
      (← pairWith sides r deeper cells due a withA later position)

/-- Chooses each split of the sides that are `here`, and looks for `r` more among the `others`.
`need` is `2 ^ (r - 1)`. -/
def choose (hints : @& Option Hints) (sides : @& Sides) (r need : @& Nat) (deeper : @& Walk)
    (cells : @& Cells) (here others : @& Array Nat) (due : @& List Point) (position : Nat) :
    Check Nat := do
  let halves ← restrictEach hints sides cells need others here.toList position #[]
  pairAll sides r deeper cells due (halves.filter (r + r ≤ ·.2.size)).toList
    (position + here.size * others.size)

@[inline] def sidesAt (sides : Sides) (x : Point) (live : Array Nat) : Array Nat :=
  live.filter (sides.point · == x)

@[inline] def sidesOff (sides : Sides) (x : Point) (live : Array Nat) : Array Nat :=
  live.filter (sides.point · != x)

/-- Chooses each point in turn and then sets it aside, while more than `r` are left. -/
def chooseEach (hints : @& Option Hints) (sides : @& Sides) (r need : @& Nat) (deeper : @& Walk)
    (cells : @& Cells) (live : Array Nat) (points : Array Point) (position : Nat) :
    Check Nat :=
  if few : points.size ≤ r then .ok position
  else do
    let i ← show Check (Fin points.size) from match hints with
      | some hints => hints.index position points.size
      | none => .ok ⟨0, by omega⟩
    let others := sidesOff sides points[i] live
    let position ← choose hints sides r need deeper cells (sidesAt sides points[i] live) others []
      (position + 1)
    chooseEach hints sides r need deeper cells others (points.eraseIdx i) position
termination_by points.size
decreasing_by rw [Array.size_eraseIdx]; omega

def walk (hints : Option Hints) (sides : Sides) (failure : String) : (r : Nat) → Walk
  | 0 | 1 => fun _ _ _ _ _ => reject failure
  | r + 2 => fun cells live points due position =>
    let deeper := walk hints sides failure (r + 1)
    match due with
    | [] => chooseEach hints sides (r + 1) (2 ^ r) deeper cells live points position
    | x :: due => choose hints sides (r + 1) (2 ^ r) deeper cells (sidesAt sides x live)
        (sidesOff sides x live) due position

/-- `many([everyone], alive, size, due)`, which must use all the hints, if there are any. -/
def refute (hints : Option Hints) (sides : Sides) (everyone : Bitset) (alive : Array Nat)
    (size : Nat) (due : List Point) : Check Unit := do
  let failure := if hints.isSome then survivor else s!"some {size} points are shattered"
  let position ← enter sides size (walk hints sides failure size) (fun _ => .of #[everyone])
    alive due 0
  if let some hints := hints then hints.finish position

end Certify.Replay.ManyLabels
