import Checker.Trusted.Definitions.Parser
import Checker.Trusted.Learning
/-!
# What the parts of a statement mean

Classes, quantities, claims and hunts, in the words of `library/Definitions.lean`, of
`Learning.lean` and, for quantities that users define, of `Definitions/Meaning.lean`.
`Subjects.lean` puts them together.
-/
namespace Certify

/-! ## Classes -/

/-- A class, with the numbers of points and labels that it declares. -/
structure FiniteClass where
  points : Nat
  labels : Nat
  members : Class

/-- The three ways to write down rows. A number that is not a label is an undefined cell. -/
inductive Entries where
  /-- Each row has an entry for each point. -/
  | dense (rows : Array (Array Nat))
  /-- Each row lists the points where it has the other label than `outside`, of 0 and 1. -/
  | sets (outside : Label) (rows : Array (Array Point))
  /-- Each row lists the points where its entry is not `default`, with the entries there. -/
  | sparse (default : Nat) (rows : Array (List (Point × Nat)))

def Entries.size : Entries → Nat
  | .dense rows | .sets _ rows | .sparse _ rows => rows.size

def Entries.entry : Entries → Nat → Point → Nat
  | .dense rows, h, x => (rows.getD h #[]).getD x 0
  | .sets outside rows, h, x => if (rows.getD h #[]).contains x then 1 - outside else outside
  | .sparse default rows, h, x => ((rows.getD h []).lookup x).getD default

structure Table where
  points : Nat
  labels : Nat
  entries : Entries
  /-- The numbers that the labels spell, if they are numbers in increasing order. -/
  numbers : Option (Array Rat)

def Table.size (table : Table) : Nat := table.entries.size

/-- Row number `h`, as a hypothesis. -/
@[inline] def Table.row (table : Table) (h : Nat) : Hypothesis := fun x =>
  let y := table.entries.entry h x
  if x < table.points ∧ y < table.labels then some y else none

def Table.members (table : Table) : Class := fun f => ∃ h < table.size, f = table.row h

abbrev Table.toClass (table : Table) : FiniteClass := ⟨table.points, table.labels, table.members⟩

def Shape.leaves : Shape → List Label
  | .leaf y => [y]
  | .node left right => left.leaves ++ right.leaves

/-- One class, as a statement gives it. -/
inductive Description where
  | table (table : Table)
  | symmetric (base : Table)
  | tree (shape : Shape) (base : Description)

def Description.toClass : Description → FiniteClass
  | .table listed => listed.toClass
  | .symmetric base => ⟨base.points, base.labels, symmetricClosure base.labels base.members⟩
  | .tree shape base =>
    let n := base.toClass.points
    ⟨n, shape.leaves.length, reductionTree n base.toClass.members shape⟩

/-- Each set of half the points, in lexicographic order, with its own label: 1, 2, and so on. -/
def halves (n : Nat) : List (List Point × Label) :=
  (Python.sublists (List.range n) (n / 2)).zipIdx 1

/-- A set's own label on the set, and 0 on the other points below `n`. -/
def marking (n : Nat) (half : List Point × Label) : Hypothesis :=
  fun x => if x < n then some (if x ∈ half.1 then half.2 else 0) else none

/-- DSBS, Example 8, with the sets of half the points only. It may be far too large to count. -/
noncomputable def halfCantor (n : Nat) : FiniteClass :=
  ⟨n, (halves n).length + 1, fun h => ∃ half ∈ halves n, h = marking n half⟩

/-! ## Quantities -/

inductive Quantity where
  | vc | natarajan | graph | pseudo | ds | littlestone | banditLittlestone | und
  | teaching | recursiveTeaching | size | range | points | labels | symmetric
  | growth (m : Nat)
  | sampleComplexity (goal : Goal)
  deriving DecidableEq, Hashable

/-- The quantity is the largest `d` that it reaches. -/
def Quantity.Reaches (C : FiniteClass) (d : Nat) : Quantity → Prop
  | .vc => SomeSet (VCShatters C.members) d
  | .natarajan => SomeSet (NShatters C.members) d
  | .graph => SomeSet (GShatters C.members) d
  | .pseudo => SomeSet (PShatters C.members) d
  | .ds => SomeSet (DSShatters C.members) d
  | .littlestone => ShattersTree C.members d
  | .banditLittlestone => ShattersBanditTree C.labels C.members d
  | .und => SomeSet (UniqueNegatives C.members) d
  | .teaching => ∃ h, C.members h ∧ HardToTeach C.members d h
  | .recursiveTeaching => HardSubclass C.members d
  | .size => AtLeast C.members d
  | .range => TakesLabels C.members d
  | .points => d ≤ C.points
  | .labels => d ≤ C.labels
  | .symmetric => d = 0 ∨ d = 1 ∧ Symmetric C.labels C.members
  | .growth m => ManyTraces C.members m d
  | .sampleComplexity goal => goal.Takes C.points C.members d

def FiniteClass.Has (C : FiniteClass) (q : Quantity) (value : Int) : Prop :=
  ∃ d : Nat, IsLargest (q.Reaches C ·) d ∧ value = d

def FiniteClass.listingOf (C : FiniteClass) (rows : List Row) : Python.Listing :=
  ⟨C.points, C.labels, rows⟩

/-- On the class, written out, a user's definition computes this value and cannot raise. -/
def FiniteClass.HasDefined (C : FiniteClass) (q : Python.Defined) (value : Int) : Prop :=
  ∃ rows, (C.listingOf rows).Lists C.members ∧
    ∃ d : Nat, q.HasValue (C.listingOf rows) d ∧ value = d

/-! ## Claims -/

inductive Operator where
  | add | mul | div | mod | pow | min | max
  deriving DecidableEq

/-- A divisor is positive, and then Lean's `/` and `%` are Python's `//` and `%`. -/
def Operator.apply : Operator → Int → Int → Option Int
  | .add, a, b => some (a + b)
  | .mul, a, b => some (a * b)
  | .div, a, b => if 0 < b then some (a / b) else none
  | .mod, a, b => if 0 < b then some (a % b) else none
  | .pow, a, b => if 0 ≤ b then some (a ^ b.toNat) else none
  | .min, a, b => some (Min.min a b)
  | .max, a, b => some (Max.max a b)

/-- An integer term. Its names are of the type `α`. -/
inductive Term (α : Type) where
  | number (value : Int)
  | name (name : α)
  | neg (term : Term α)
  | apply (operator : Operator) (left right : Term α)
  deriving DecidableEq

/-- The other comparisons are written with `≤`, `not` and `and`. -/
inductive Claim (α : Type) where
  | constant (truth : Bool)
  | le (left right : Term α)
  | not (claim : Claim α)
  | and (left right : Claim α)

variable {α : Type}

def Term.names : Term α → List α
  | .number _ => []
  | .name a => [a]
  | .neg term => term.names
  | .apply _ left right => left.names ++ right.names

def Claim.names : Claim α → List α
  | .constant _ => []
  | .le left right => left.names ++ right.names
  | .not claim => claim.names
  | .and left right => left.names ++ right.names

def Term.value (values : α → Int) : Term α → Option Int
  | .number n => some n
  | .name a => some (values a)
  | .neg term => (term.value values).map (-·)
  | .apply operator left right => do operator.apply (← left.value values) (← right.value values)

/-- The claim is true, or is false. A comparison of a term that has no value is neither. -/
def Claim.Is (values : α → Int) : Claim α → Bool → Prop
  | .constant b, truth => b = truth
  | .le left right, truth =>
    ∃ a b, left.value values = some a ∧ right.value values = some b ∧ (a ≤ b ↔ truth)
  | .not claim, truth => claim.Is values (!truth)
  | .and left right, true => left.Is values true ∧ right.Is values true
  | .and left right, false => left.Is values false ∨ right.Is values false

/-- Each name in the claim has a value, and with those values the claim is true. -/
def Claim.Holds (claim : Claim α) (Has : α → Int → Prop) : Prop :=
  ∃ values : α → Int, (∀ a ∈ claim.names, Has a (values a)) ∧ claim.Is values true

def Term.Equals (term : Term α) (Has : α → Int → Prop) (value : Int) : Prop :=
  ∃ values : α → Int, (∀ a ∈ term.names, Has a (values a)) ∧ term.value values = some value

/-! ## Hunts -/

/-- The functions that the classes of a hunt may hold: all of them, or the rows of a table. -/
inductive Candidates where
  | all (points labels : Nat)
  | within (table : Table)

def Candidates.toClass : Candidates → FiniteClass
  | .all n k => ⟨n, k, fun h => ∀ x, if x < n then ∃ y < k, h x = some y else h x = none⟩
  | .within table => table.toClass

/-- `H` is a non-empty set of candidates. -/
def Candidates.Allow (candidates : Candidates) (H : Class) : Prop :=
  (∃ h, H h) ∧ ∀ h, H h → candidates.toClass.members h

/-- `H`, as a class on all the points and labels of the hunt. -/
abbrev Candidates.subclass (candidates : Candidates) (H : Class) : FiniteClass :=
  ⟨candidates.toClass.points, candidates.toClass.labels, H⟩

structure Hunt where
  candidates : Candidates
  assumption : Claim Quantity

def Hunt.Includes (hunt : Hunt) (H : Class) : Prop :=
  hunt.candidates.Allow H ∧ hunt.assumption.Holds (hunt.candidates.subclass H).Has

/-- The objective has this value on some class of the hunt. -/
def Hunt.Attains (hunt : Hunt) (objective : Term Quantity) (value : Int) : Prop :=
  ∃ H, hunt.Includes H ∧ objective.Equals (hunt.candidates.subclass H).Has value

/-- What a claim may name. -/
inductive Name where
  | quantity (quantity : Quantity)
  | defined (quantity : Python.Defined)
  | largest (objective : Term Quantity)
  | smallest (objective : Term Quantity)
  deriving DecidableEq

def Name.isExtreme : Name → Bool
  | .largest _ | .smallest _ => true
  | _ => false

def Hunt.Has (hunt : Hunt) (H : Class) : Name → Int → Prop
  | .quantity q, value => (hunt.candidates.subclass H).Has q value
  | .defined q, value => (hunt.candidates.subclass H).HasDefined q value
  | .largest objective, value =>
    (hunt.Attains objective value ∨ value = 0 ∧ ¬ ∃ G, hunt.Includes G) ∧
      ∀ other, hunt.Attains objective other → other ≤ value
  | .smallest objective, value =>
    hunt.Attains objective value ∧ ∀ other, hunt.Attains objective other → value ≤ other

end Certify
