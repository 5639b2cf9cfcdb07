import Checker.Hunts.Quantities.Counts
/-! # The `expansion` limit on definitions, which is applied before they are built -/
namespace Certify.Hunts

/-- `n` choose `size`, or else some number past `cap`. -/
def binomialUpTo (cap n size : Nat) : Nat :=
  if n < size then 0
  else (min size (n - size)).fold (init := 1) fun i _ count =>
    if cap < count then count else count * (n - i) / (i + 1)

namespace Space
variable {candidates : Candidates} (space : Space candidates)

def subsetCount (size : Nat) : Nat := binomialUpTo (4 * space.expansion.most + 4) space.points size

/-- How many regions the definition of an atom is charged for. -/
def cost : Atom → Nat
  | .least .ds (d + 1) => space.subsetCount (d + 1) * (space.functions.size + d + 2)
  | .least .und (d + 1) => space.subsetCount (d + 1) * (d + 2)
  | .extends dimension _ chosen => (splitsOf space.labels dimension).length * (chosen.length + 1)
  | .shattered chosen => 2 ^ chosen.length
  | .count _ region least => if 0 < least ∧ max least 2 ≤ space.volume region then 2 else 0
  | .game _ _ (_ + 1) => space.labels * (space.points + space.labels)
  | .inCube points _ => points.length * space.labels
  | .hard _ size region =>
    let size := min (size - 1) space.points
    match space.slice region with
    | .one _ => space.subsetCount size * (size + 1 + space.points)
    | .slices _ => 0
  | _ => 0

/-- Adds the cells of a term's definition to those so far. Only a table can have so many points
that regions fill the memory before the clauses do. -/
def afford (cells : Nat) (term : Term) : Check Nat := do
  let .atom a := term | return cells
  let k := space.labels
  match a with
  | .least .ds (d + 1) =>
    space.expansion.allow (space.subsetCount (d + 1) * space.functions.size) "the cubes"
  | .extends .. => space.expansion.allow (k * k * (1 + k / 64)) "the number of splits"
  | .game _ _ (_ + 1) => space.expansion.allow (k * k / 4) "the size of the terms"
  | _ => pure ()
  if !isWithinTable candidates then return cells
  let cells := cells + space.cost a * space.points
  space.expansion.allow (cells / 4) "the size of the terms"
  return cells

end Space
end Certify.Hunts
