import Checker.Trusted.Failure
import Checker.Trusted.Names
/-! # Which classes have which quantities

`Statement.lean` gives every quantity a meaning on every class. Where that is not the meaning of the
textbooks, such as `vc` with three labels, a claim may not name the quantity. -/
namespace Certify

/-- Whether every cell is defined. -/
def Table.isTotal (table : Table) : Bool :=
  match table.entries with
  | .dense rows => rows.all (·.all (· < table.labels))
  | .sets .. => true
  | .sparse default rows => rows.all fun row =>
    row.all (·.2 < table.labels) &&
      (default < table.labels ||
        row.length == table.points && row.map (·.1) == List.range table.points)

/-- All that decides whether a subject has a quantity. -/
structure Profile where
  labels : Nat
  isTotal : Bool
  /-- The labels are numbers, in increasing order. -/
  isNumeric : Bool
  /-- Those numbers. There are none if each label is its index. -/
  numbers : Array Rat := #[]
  isHunt : Bool := false

def Table.profile (table : Table) : Profile :=
  { labels := table.labels, isTotal := table.isTotal, isNumeric := table.numbers.isSome,
    numbers := table.numbers.getD #[] }

def Description.profile : Description → Profile
  | .table listed | .symmetric listed => listed.profile
  | .tree shape base =>
    { base.profile with labels := shape.leaves.length, isNumeric := true, numbers := #[] }

/-- It has three labels or more, and only a comparison with two matters. -/
def halfCantorProfile : Profile := { labels := 3, isTotal := true, isNumeric := false }

def Candidates.profile : Candidates → Profile
  | .all _ labels => { labels, isTotal := true, isNumeric := true, isHunt := true }
  | .within table => { table.profile with isHunt := true }

def Profile.requireQuantity (profile : Profile) (q : Quantity) : Check Unit := do
  let needs (condition : Bool) (reason : String) : Check Unit :=
    ensure condition s!"{q.spelling} is not defined for this class: {reason}"
  let needsEveryCell := needs profile.isTotal "it needs every cell to be defined"
  match q with
  | .vc => needs (profile.labels ≤ 2) "it needs at most two labels; use natarajan"
  | .pseudo =>
    needs profile.isNumeric "it needs labels that are numbers, in increasing order; use natarajan"
  | .und =>
    needsEveryCell
    needs (profile.labels == 2) "it needs two labels, a negative and a positive one"
  | .growth _ | .sampleComplexity _ =>
    needs (!profile.isHunt) "hunts do not range over it"
    needsEveryCell
  | .ds | .banditLittlestone | .teaching | .recursiveTeaching | .symmetric => needsEveryCell
  | .natarajan | .graph | .littlestone | .size | .range | .points | .labels => pure ()

end Certify
