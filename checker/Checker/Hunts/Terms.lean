import Splits
import Checker.Hunts.Space
import Checker.Refutations.Theory
/-! # The terms of the theory `hunt`, and what they mean

encodings/hunt.md lists them. Equal terms share a variable. -/
namespace Certify.Hunts

/-- The terms that are not connectives. -/
inductive Atom where
  | has (region : Region)
  | least (quantity : Quantity) (d : Nat)
  | most (quantity : Quantity) (d : Nat)
  | extends (dimension : Quantity) (left : Nat) (chosen : List (Point × Split))
  | shattered (chosen : List (Point × Split))
  | count (inside : Bool) (region : Region) (least : Nat)
  | tally (inside : Bool) (start stop least : Nat)
  | game (bandit : Bool) (region : Region) (depth : Nat)
  | inCube (points : List Point) (region : Region)
  | hard (recursive : Bool) (size : Nat) (region : Region)
  | tie (symmetry place : Nat)
  | takes (row : Nat) (x : Point) (y : Label)
  deriving DecidableEq, Hashable

deriving instance DecidableEq, Hashable for Literal

/-- What a variable means. No definition nests connectives more deeply than this. -/
inductive Term where
  | atom (atom : Atom)
  | all (parts : List (Literal Atom))
  | any (parts : List (Literal Atom))
  deriving DecidableEq, Hashable

/-- The class holds this function. -/
@[inline] def Atom.member (f : Labelling) : Atom := .has (.of f)

/-- A class of candidates, with a reading of the terms that symmetry breaking adds. -/
structure World (candidates : Candidates) where
  members : Class
  allowed : candidates.Allow members
  tie : (symmetry place : Nat) → Prop := fun _ _ => False
  takes : (row : Nat) → Point → Label → Prop := fun _ _ _ => False

/-- The splits of `k` labels that a dimension allows, in the order of encodings/tables.md. -/
def splitsOf (k : Nat) : Quantity → List Split
  | .vc => [(only 0, only 1)]
  | .natarajan =>
    (List.range k).flatMap fun a => (List.range' (a + 1) (k - (a + 1))).map (only a, only ·)
  | .graph => (List.range k).map fun a => (only a, allBelow k ^^^ only a)
  | .pseudo => (List.range' 1 (k - 1)).map fun a => (allBelow a, allBelow k ^^^ allBelow a)
  | _ => []

/-- The first point after the chosen ones. -/
def nextPoint (chosen : List (Point × Split)) : Point :=
  match chosen.getLast? with
  | some (x, _) => x + 1
  | none => 0

open Classical in
/-- How many of the functions are in the class or, if not `inside`, out of it. -/
noncomputable def countAmong (H : Class) (inside : Bool) (functions : List Labelling) : Nat :=
  functions.countP fun f => H f.at ↔ inside

/-- `h` is in a subclass within which it takes at least `size` points to teach any member. -/
def InHardSubclass (H : Class) (size : Nat) (h : Hypothesis) : Prop :=
  ∃ G : Class, G h ∧ ∀ g, G g → H g ∧ HardToTeach G size g

/-- `h` is a member that it takes `size` points to tell from its rivals: all the other members or,
if `recursive`, the other hard ones. -/
def Hard (H : Class) (size : Nat) : (recursive : Bool) → Class
  | false => fun h => H h ∧ HardToTeach H size h
  | true => InHardSubclass H size

namespace Space
variable {candidates : Candidates} (space : Space candidates) (H : Class)

def Shatters (chosen : List (Point × Split)) : Prop :=
  ∀ pattern, (space.patternRegion chosen pattern).Meets H

/-- So many more splits, on later points, extend the chosen ones to a shattered set. -/
def Extends (dimension : Quantity) : Nat → List (Point × Split) → Prop
  | 0, chosen => space.Shatters H chosen
  | left + 1, chosen => ∃ x, nextPoint chosen ≤ x ∧ x + left < space.points ∧
    ∃ split ∈ splitsOf space.labels dimension, Extends dimension left (chosen ++ [(x, split)])

/-- The region is among some that the class meets, each of which has a neighbour at each point. -/
def InCube (points : List Point) (region : Region) : Prop :=
  ∃ cube : Region → Prop, cube region ∧ ∀ trace, cube trace → trace.Meets H ∧
    ∀ x ∈ points, ∃ y < space.labels,
      ¬ (trace.at x).testBit y ∧ cube (space.within trace x (only y))

def Game (bandit : Bool) (G : Class) (depth : Nat) : Prop :=
  if bandit then ShattersBanditTree space.labels G depth else ShattersTree G depth

open Classical in
/-- The candidates in a region. -/
noncomputable def among (region : Region) : List Labelling :=
  space.functions.toList.filter fun f => region.Contains f.at

/-- The candidates below a node of the tally. -/
def below (start stop : Nat) : List Labelling :=
  match space.tally with
  | some tally => (tally.leaves.toList.drop start).take (stop - start)
  | none => []

end Space

variable {candidates : Candidates}

def Atom.Holds (space : Space candidates) (world : World candidates) : Atom → Prop
  | .has region => region.Meets world.members
  | .least q d => q.Reaches (candidates.subclass world.members) d
  | .most q d => ¬ q.Reaches (candidates.subclass world.members) (d + 1)
  | .extends dimension left chosen => space.Extends world.members dimension left chosen
  | .shattered chosen => space.Shatters world.members chosen
  | .count inside region c => c ≤ countAmong world.members inside (space.among region)
  | .tally inside start stop c => c ≤ countAmong world.members inside (space.below start stop)
  | .game bandit region depth =>
    space.Game bandit (fun h => world.members h ∧ region.Contains h) depth
  | .inCube points region => space.InCube world.members points region
  | .hard recursive size region => region.Meets (Hard world.members size recursive)
  | .tie symmetry place => world.tie symmetry place
  | .takes row x y => world.takes row x y

def Term.Holds (space : Space candidates) (world : World candidates) : Term → Prop
  | .atom a => a.Holds space world
  | .all parts => ∀ part ∈ parts, part.Holds (Atom.Holds space world)
  | .any parts => ∃ part ∈ parts, part.Holds (Atom.Holds space world)

end Certify.Hunts
