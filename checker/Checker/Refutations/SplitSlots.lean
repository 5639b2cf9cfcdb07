import Splits
import Checker.Refutations.Slots
/-! # Theories that suppose a shattered set: each slot also has a split of the labels -/
namespace Certify.Slots

/-- Sides 0 and 1. -/
abbrev Split := Side × Side

def Split.has (split : Split) (side : Bool) (y : Label) : Bool :=
  (if side then split.2 else split.1).has y

/-- The splits of `k` labels, as encodings/tables.md numbers them. -/
def splitsOf (k : Nat) : Kind → List Split
  | .vc | .natarajan => (List.range k).flatMap fun a =>
    ((List.range k).filter (a < ·)).map fun b => (.is a, .is b)
  | .graph => if k < 2 then [] else (List.range k).map fun a => (.is a, .isNot a)
  | .pseudo => (List.range' 1 (k - 1)).map fun t => (.below t, .atLeast t)

/-- Each split with a label on both sides is listed, perhaps with its sides swapped. -/
theorem splitsOf_complete {kind : Kind} {k : Nat} {named : Label × Label}
    (allowed : kind.allows named) (taken : ∀ t, ∃ y < k, (kind.side named t).has y) :
    ∃ split ∈ splitsOf k kind, ∃ swapped : Bool,
      ∀ t, split.has t = (kind.side named (t ^^ swapped)).has := by
  obtain ⟨a, b⟩ := named
  obtain ⟨y, _, left⟩ := taken true
  obtain ⟨z, _, right⟩ := taken false
  have pair {a b : Nat} (less : a < b) (isLabel : b < k) :
      (Side.is a, Side.is b) ∈ splitsOf k .natarajan := by
    simp [splitsOf]
    omega
  cases kind <;> simp [Kind.side, Side.has, Kind.allows] at left right allowed
  · exact ⟨_, pair Nat.one_pos (by grind), false, fun t => by cases t <;> rfl⟩
  · obtain less | less := Nat.lt_or_gt_of_ne allowed
    · exact ⟨_, pair less (by grind), true, fun t => by cases t <;> rfl⟩
    · exact ⟨_, pair less (by grind), false, fun t => by cases t <;> rfl⟩
  · exact ⟨(.is a, .isNot a), by simp [splitsOf]; grind, true, fun t => by cases t <;> rfl⟩
  · exact ⟨(.below a, .atLeast a), by simp [splitsOf]; grind, false, fun t => by cases t <;> rfl⟩

/-- Slots, each with one of the splits. -/
structure Cuts (splits : Array Split) (points size : Nat) extends Placement points size where
  cut : Nat → Nat
  isSplit : ∀ i < size, cut i < splits.size

variable {splits : Array Split} {points size : Nat}

/-- Label `y` is on side `b` of the split at slot `i`. -/
def Cuts.Side (cuts : Cuts splits points size) (i : Nat) (y : Label) (b : Bool) : Prop :=
  ∃ split ∈ splits[cuts.cut i]?, split.has b y

/-- `h` is on side `b` of slot `i`. -/
def Cuts.On (cuts : Cuts splits points size) (i : Nat) (h : Hypothesis) (b : Bool) : Prop :=
  ∃ y, h (cuts.point i) = some y ∧ cuts.Side i y b

/-- At each slot `i`, `h` is on the side given by bit `i` of the pattern. -/
def Cuts.Takes (cuts : Cuts splits points size) (pattern : Nat) (h : Hypothesis) : Prop :=
  ∀ i < size, cuts.On i h (pattern.testBit i)

theorem exists_cuts {kind : Kind} {H : Class} {k : Nat} (over : Over points k H)
    (shattered : SomeSet (kind.Shatters H) size) :
    ∃ cuts : Cuts (splitsOf k kind).toArray points size,
      ∀ pattern, ∃ h, H h ∧ cuts.Takes pattern h := by
  obtain ⟨S, nodup, rfl, shatters⟩ := shattered
  obtain ⟨named, allowed, all⟩ := Kind.shatters_iff.1 shatters
  have taken {x} (mem : x ∈ S) t : x < points ∧ ∃ y < k, (kind.side (named x) t).has y := by
    obtain ⟨h, member, sides⟩ := all fun _ => t
    obtain ⟨y, cell, has⟩ := (Option.any_eq_true ..).1 (sides x mem)
    exact ⟨(over h member x y cell).1, y, (over h member x y cell).2, has⟩
  obtain ⟨placement, placed⟩ := exists_placement nodup fun x mem => (taken mem true).1
  have numbered x : ∃ choice : Nat × Bool, x ∈ S → ∃ split ∈ (splitsOf k kind)[choice.1]?,
      ∀ t, split.has t = (kind.side (named x) (t ^^ choice.2)).has := by
    by_cases mem : x ∈ S
    · obtain ⟨split, listed, swapped, same⟩ :=
        splitsOf_complete (allowed x mem) fun t => (taken mem t).2
      obtain ⟨j, found⟩ := List.getElem?_of_mem listed
      exact ⟨(j, swapped), fun _ => ⟨split, found, same⟩⟩
    · exact ⟨(0, false), fun inS => absurd inS mem⟩
  obtain ⟨choice, chosen⟩ := Classical.axiomOfChoice numbered
  refine ⟨⟨placement, fun i => (choice (placement.point i)).1, fun i isSlot => ?_⟩, fun p => ?_⟩
  · obtain ⟨_, found, _⟩ := chosen _ (placed i isSlot)
    exact (List.getElem?_eq_some_iff.1 found).1
  obtain ⟨h, member, sides⟩ := all fun x =>
    decide (∃ i < S.length, placement.point i = x ∧ p.testBit i) ^^ (choice x).2
  refine ⟨h, member, fun i isSlot => ?_⟩
  obtain ⟨y, cell, has⟩ := (Option.any_eq_true ..).1 (sides _ (placed i isSlot))
  obtain ⟨split, found, same⟩ := chosen _ (placed i isSlot)
  have bit : (∃ j < S.length, placement.point j = placement.point i ∧ p.testBit j) ↔ p.testBit i :=
    ⟨fun ⟨j, other, equal, set⟩ => (placement.point_inj other isSlot).1 equal ▸ set,
      fun set => ⟨i, isSlot, rfl, set⟩⟩
  exact ⟨y, cell, split, by simpa using found, by simpa [same, bit] using has⟩

/-- The dimension that a question names must be defined by splits. -/
def readKind (settings : Settings) (q : Quantity) (labels : Nat) :
    Check { kind : Kind // q.kind? = some kind } := do
  settings.expansion.allow (labels ^ 2 * (1 + labels / 64)) "the number of splits"
  if isKind : q.kind?.isSome then return ⟨q.kind?.get isKind, by simp⟩
  reject s!"the dimension cannot be {q.spelling.quote} here"

def asBit (json : Json) : Check Bool := return (← json.asIndex 2 "bit").val == 1

variable {Meaning Model : Type} {truth : Model → Meaning → Prop}

/-- How a theory says that a slot holds a point, has a split, and has a label on a side. -/
structure HasSplits (truth : Model → Meaning → Prop) (splits : Array Split) (points size : Nat)
    extends HasSlots truth points size where
  cut : (slot split : Nat) → Meaning
  side : (slot : Nat) → Label → Bool → Meaning
  splitsMean : ∀ model, ∃ cuts : Cuts splits points size,
    (∀ i j, truth model (cut i j) ↔ cuts.cut i = j) ∧
      ∀ i y b, truth model (side i y b) ↔ cuts.Side i y b

/-- Each slot has a split. -/
def HasSplits.someSplit (slots : HasSplits truth splits points size) (i : Fin size) :
    Instance truth where
  clauses := [(List.range splits.size).map fun j => pos (slots.cut i j)]
  sound model := by
    obtain ⟨cuts, means, _⟩ := slots.splitsMean model
    exact List.forall_mem_singleton.2
      ⟨_, List.mem_map_of_mem (List.mem_range.2 (cuts.isSplit i i.2)), by simp [means]⟩

/-- If slot `i` has split `j`, its side `b` holds no label that is not on that split's side. -/
def HasSplits.offSide (slots : HasSplits truth splits points size) (labels i : Nat)
    (j : Fin splits.size) (b : Bool) : Instance truth where
  clauses := ((List.range labels).filter (!splits[j].has b ·)).map fun y =>
    [neg (slots.cut i j), neg (slots.side i y b)]
  sound model := List.forall_mem_map.2 fun y mem => by
    obtain ⟨cuts, cutMeans, sideMeans⟩ := slots.splitsMean model
    have off : ¬ splits[j].has b y := by simpa using (List.mem_filter.1 mem).2
    by_cases same : cuts.cut i = j
    · exact ⟨_, .tail _ (.head _), by simpa [sideMeans, Cuts.Side, same, -Prod.exists] using off⟩
    · exact ⟨_, .head _, by simpa [cutMeans]⟩

/-- The axioms on slots and splits, and then the others. -/
def HasSplits.axioms (slots : HasSplits truth splits points size) (labels : Nat)
    (others : Axioms truth) : Axioms truth := slots.toHasSlots.axioms fun
  | _, "some_split", [i] => return slots.someSplit (← i.asIndex size "slot")
  | _, "off_side", [i, j, b] =>
    return slots.offSide labels (← i.asIndex size "slot") (← j.asIndex _ "split") (← asBit b)
  | meanings, name, arguments =>
    if name == "some_split" || name == "off_side" then noSuchAxiom [name] name
    else others meanings name arguments

end Certify.Slots
