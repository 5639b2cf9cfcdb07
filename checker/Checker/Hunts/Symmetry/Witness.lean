import Checker.Hunts.Symmetry.Invariance
/-! # The standard witness of a dimension

Some relabelling puts any witness on the first points, with the first labels. A symmetry that maps
those splits to themselves leaves it there. -/
namespace Certify.Hunts
open Relabelling

/-- The dimensions that have a standard witness. -/
inductive Fixable where
  | vc | natarajan | graph | ds
  deriving DecidableEq

def Fixable.quantity : Fixable → Quantity
  | .vc => .vc
  | .natarajan => .natarajan
  | .graph => .graph
  | .ds => .ds

/-- Whether a label is on the first (`false`) or the second side of the standard split. -/
def Fixable.side (dimension : Fixable) : Bool → Label → Bool
  | false, y => y == 0
  | true, y => if dimension = .graph then y != 0 else y == 1

/-- The standard witness of a dimension, on the points below `size`. -/
structure FixedWitness where
  dimension : Fixable
  size : Nat

/-- The number whose bits below `size` are these. -/
def ofBits (bit : Nat → Bool) : (size : Nat) → Nat
  | 0 => 0
  | size + 1 => if bit size then ofBits bit size ||| 1 <<< size else ofBits bit size

theorem testBit_ofBits {bit : Nat → Bool} {size x : Nat} :
    (ofBits bit size).testBit x = (decide (x < size) && bit x) := by
  induction size with
  | zero => simp [ofBits]
  | succ size ih =>
    unfold ofBits
    split <;> simp only [Nat.testBit_or, ih, Nat.one_shiftLeft, Nat.testBit_two_pow] <;> grind

namespace FixedWitness
variable {n k : Nat} {witness : FixedWitness} {H : Class} {rows : Nat → Hypothesis}
  {g : Relabelling n k}

/-- `rows p` is a member of `H`, and bit `x` of `p` says which side it takes at `x`. -/
def HasRows (witness : FixedWitness) (H : Class) (rows : Nat → Hypothesis) : Prop :=
  ∀ p, H (rows p) ∧
    ∀ x < witness.size, ∃ y, rows p x = some y ∧ witness.dimension.side (p.testBit x) y

/-- A pseudo-cube of `H` holds the trace of zeros, and each trace with a 1 at `one` point. -/
def HasCube (witness : FixedWitness) (H : Class) : Prop :=
  ∃ B, IsPseudoCube H (List.range witness.size) B ∧
    ∀ one : Option Point, (∀ x ∈ one, x < witness.size) →
      ∃ h ∈ B, ∀ x < witness.size, h x = some (if one = some x then 1 else 0)

/-- The class has the witness. If that is a shattered set, these are its rows. -/
def Holds (witness : FixedWitness) (H : Class) (rows : Nat → Hypothesis) : Prop :=
  if witness.dimension = .ds then witness.HasCube H else witness.HasRows H rows

/-! ## Moving a witness into place -/

theorem exists_pair {a b : Nat} (differ : a ≠ b) (first : a < k) (second : b < k) :
    ∃ π : Permutation k, π.image 0 = a ∧ π.image 1 = b := by
  simpa [List.range_succ] using
    Permutation.exists_sending (count := k) [a, b] (by simpa) (by simp [*])

/-- The relabelling that takes the first points to `S`, with label maps chosen point by point. -/
theorem exists_relabelling {S : List Point} {Suits : Point → Permutation k → Prop}
    (distinct : S.Nodup) (suitable : ∀ x ∈ S, x < n ∧ ∃ π, Suits x π) :
    ∃ g : Relabelling n k, (List.range S.length).map g.points.image = S ∧
      ∀ x < S.length, g.points.image x ∈ S ∧ Suits (g.points.image x) (g.labels x) := by
  obtain ⟨points, sends⟩ := Permutation.exists_sending S distinct fun x mem => (suitable x mem).1
  have each (x : Point) : ∃ π, x < S.length → points.image x ∈ S ∧ Suits (points.image x) π := by
    by_cases inside : x < S.length
    · have mem : points.image x ∈ S := sends ▸ List.mem_map_of_mem (List.mem_range.2 inside)
      exact (suitable _ mem).2.imp fun _ suits _ => ⟨mem, suits⟩
    · exact ⟨.identity, (absurd · inside)⟩
  obtain ⟨labels, suit⟩ := Classical.axiomOfChoice each
  exact ⟨⟨points, labels⟩, sends, suit⟩

/-- It is enough that, at each shattered point, some label map takes the standard split to the
split there. -/
theorem exists_rows {dimension : Fixable} {S : List Point} {side : Point → Bool → Hypothesis → Prop}
    (distinct : S.Nodup) (all : Patterns H side S)
    (standard : ∀ x ∈ S, x < n ∧ ∃ π : Permutation k, ∀ t h, side x t h →
      ∃ y, h x = some (π.image y) ∧ dimension.side t y) :
    ∃ (g : Relabelling n k) (rows : _), HasRows ⟨dimension, S.length⟩ (g.preimage H) rows := by
  obtain ⟨g, -, suits⟩ := exists_relabelling distinct standard
  obtain ⟨rows, takes⟩ := Classical.axiomOfChoice fun p : Nat =>
    all fun x => p.testBit (g.points.preimage x)
  refine ⟨g, fun p => g.pull (rows p), fun p => ⟨preimage_pull.2 (takes p).1, fun x inside => ?_⟩⟩
  simpa [pull_eq_some] using (suits x inside).2 _ _ ((takes p).2 _ (suits x inside).1)

theorem exists_rows_of_pairs {dimension : Fixable} {S : List Point} (over : Over n k H)
    (pairs : dimension ≠ .graph) (distinct : S.Nodup) (shatters : NShatters H S) :
    ∃ (g : Relabelling n k) (rows : _), HasRows ⟨dimension, S.length⟩ (g.preimage H) rows := by
  obtain ⟨f₁, f₂, differ, all⟩ := shatters
  refine exists_rows (side := fun x t h => h x = some (if t then f₁ x else f₂ x)) distinct all
    fun x mem => ?_
  have inside (t : Bool) := (all fun _ => t).elim fun h takes => over h takes.1 x _ (takes.2 x mem)
  obtain ⟨π, zero, one⟩ := exists_pair (differ x mem).symm (inside false).2 (inside true).2
  exact ⟨(inside true).1, π, fun
    | false, _, cell => ⟨0, by simpa [zero] using cell, rfl⟩
    | true, _, cell => ⟨1, by simpa [one] using cell, by simp [Fixable.side, pairs]⟩⟩

theorem exists_rows_of_graph {S : List Point} (over : Over n k H) (distinct : S.Nodup)
    (shatters : GShatters H S) :
    ∃ (g : Relabelling n k) (rows : _), HasRows ⟨.graph, S.length⟩ (g.preimage H) rows := by
  obtain ⟨f, all⟩ := shatters
  refine exists_rows (side := fun x t h => ∃ y, h x = some y ∧ (y = f x ↔ !t)) distinct
    (fun T => all (!T ·)) fun x mem => ?_
  obtain ⟨h, member, takes⟩ := all fun _ => true
  have inside := over h member x (f x) (by simpa using takes x mem)
  obtain ⟨π, zero⟩ := Permutation.exists_sending (count := k) [f x] (by simp) (by simp [inside])
  have zero : π.image 0 = f x := by simpa using zero
  refine ⟨inside.1, π, fun t h ⟨y, cell, side⟩ => ⟨π.preimage y, by simpa, ?_⟩⟩
  cases t <;> simpa [Fixable.side, Permutation.preimage_eq, zero] using side

/-- Any hypothesis of the cube becomes the zeros, and one neighbour at each point gets a 1. -/
theorem exists_cube {S : List Point} (over : Over n k H) (distinct : S.Nodup)
    (shatters : DSShatters H S) :
    ∃ g : Relabelling n k, HasCube ⟨.ds, S.length⟩ (g.preimage H) := by
  obtain ⟨B, nonempty, cube⟩ := shatters
  obtain ⟨h, mem⟩ := List.exists_mem_of_ne_nil B nonempty
  have label {f x} (mem : f ∈ B) (inS : x ∈ S) : ∃ y, f x = some y ∧ x < n ∧ y < k :=
    (Option.ne_none_iff_exists'.1 ((cube f mem).2 x inS).1).imp fun y cell =>
      ⟨cell, over f (cube f mem).1 x y cell⟩
  obtain ⟨g, -, suits⟩ := exists_relabelling (n := n) (k := k) (Suits := fun x π =>
      h x = some (π.image 0) ∧ ∃ f ∈ B, f x = some (π.image 1) ∧ ∀ z ∈ S, z ≠ x → f z = h z)
    distinct fun x inS => by
      obtain ⟨f, inCube, differs⟩ := ((cube h mem).2 x inS).2
      obtain ⟨a, own, point, first⟩ := label mem inS
      obtain ⟨b, other, -, second⟩ := label inCube inS
      obtain ⟨π, rfl, rfl⟩ := exists_pair (a := a) (b := b)
        (fun same => (differs x inS).2 rfl (by rw [own, other, same])) first second
      exact ⟨point, π, own, f, inCube, other, fun z inS elsewhere =>
        Decidable.of_not_not (mt (differs z inS).1 elsewhere)⟩
  refine ⟨g, _, pseudoCube_pull cube fun x inside => (suits x (List.mem_range.1 inside)).1, ?_⟩
  rintro (_ | z) inside
  · exact ⟨_, List.mem_map_of_mem mem, fun x inside => pull_eq_some.2 (suits x inside).2.1⟩
  · obtain ⟨f, inCube, one, agrees⟩ := (suits z (inside z rfl)).2.2
    refine ⟨_, List.mem_map_of_mem inCube, fun x inside => pull_eq_some.2 ?_⟩
    by_cases same : z = x
    · simpa [← same]
    · simpa [same, agrees _ (suits x inside).1 (by simpa using Ne.symm same)]
        using (suits x inside).2.1

/-- A class that reaches the dimension has a preimage with the standard witness. -/
theorem exists_preimage (witness : FixedWitness) (over : Over n k H)
    (reaches : witness.dimension.quantity.Reaches ⟨n, k, H⟩ witness.size) :
    ∃ (g : Relabelling n k) (rows : _), witness.Holds (g.preimage H) rows := by
  obtain ⟨dimension, size⟩ := witness
  cases dimension <;> obtain ⟨S, distinct, rfl, shatters⟩ := reaches
  · exact exists_rows_of_pairs over (by decide) distinct ⟨fun _ => 1, fun _ => 0, by simp, shatters⟩
  · exact exists_rows_of_pairs over (by decide) distinct shatters
  · exact exists_rows_of_graph over distinct shatters
  · exact (exists_cube over distinct shatters).imp fun _ cube => ⟨fun _ _ => none, cube⟩

/-! ## Symmetries that keep the witness -/

/-- Whether the two sides of the split at `x` change places. Those of a cube may not. -/
def flips (witness : FixedWitness) (g : Relabelling n k) (x : Point) : Bool :=
  witness.dimension != .ds && (g.labels x).image 0 != 0

/-- The relabelling maps the witness's splits to themselves. -/
abbrev KeptBy (witness : FixedWitness) (g : Relabelling n k) : Prop :=
  ∀ x < witness.size, g.points.image x < witness.size ∧ ∀ y < k, ∀ t,
    witness.dimension.side (t ^^ witness.flips g x) ((g.labels x).image y) =
      witness.dimension.side t y

/-- The image of a pattern. -/
def movePattern (witness : FixedWitness) (g : Relabelling n k) (p : Nat) : Nat :=
  ofBits (size := witness.size) fun x =>
    p.testBit (g.points.preimage x) ^^ witness.flips g (g.points.preimage x)

/-- The preimage of the class has the witness too. The row of a pattern is the preimage of the row
of that pattern's image. -/
theorem Holds.preimage (holds : witness.Holds H rows) (kept : witness.KeptBy g) (over : Over n k H)
    (twoLabels : 2 ≤ k) :
    witness.Holds (g.preimage H) fun p => g.pull (rows (witness.movePattern g p)) := by
  unfold Holds at *
  split <;> rename_i isCube <;> simp only [isCube, if_true, if_false] at holds
  · obtain ⟨B, cube, traces⟩ := holds
    refine ⟨_, pseudoCube_pull cube (by simpa using fun x inside => (kept x inside).1), ?_⟩
    intro one inside
    obtain ⟨h, mem, trace⟩ := traces (one.map g.points.image)
      (by simpa using fun x mem => (kept x (inside x mem)).1)
    refine ⟨_, List.mem_map_of_mem mem, fun x inside => pull_eq_some.2 ?_⟩
    have ⟨point, sides⟩ := kept x inside
    have zero : (g.labels x).image 0 = 0 := by
      simpa [flips, isCube, Fixable.side] using sides 0 (by omega) false
    have unit : (g.labels x).image 1 = 1 := by
      simpa [flips, isCube, Fixable.side] using sides 1 twoLabels true
    simp [trace _ point, apply_ite (g.labels x).image, zero, unit]
  · refine fun p => ⟨preimage_pull.2 (holds _).1, fun x inside => ?_⟩
    have ⟨point, sides⟩ := kept x inside
    obtain ⟨y, cell, side⟩ := (holds (witness.movePattern g p)).2 _ point
    refine ⟨(g.labels x).preimage y, by simpa [pull_eq_some], ?_⟩
    rw [← sides _ (by simpa using (over _ (holds _).1 _ _ cell).2)]
    simpa [movePattern, testBit_ofBits, point] using side

end FixedWitness
end Certify.Hunts
