/-!
# Definitions

Every theorem that certify exports is stated in the words of this file alone, so this is the only
part of the library that a person has to review. Lean checks the rest.

DSBS is Daniely, Sabato, Ben-David and Shalev-Shwartz, *Multiclass Learnability and the ERM
Principle* (COLT 2011). Points and labels are numbered from 0. A finite set is a list without
repeats, and a subset `T` of the points is given by its indicator function.
-/
namespace Certify

abbrev Point := Nat
abbrev Label := Nat

/-- `none` is an undefined cell, or a point outside the domain. It takes no side in any pattern. -/
abbrev Hypothesis := Point → Option Label

/-- A class is a set of hypotheses: `H h` says that `h` belongs to `H`. -/
abbrev Class := Hypothesis → Prop

/-- The same for points and labels of any type, such as real numbers. -/
abbrev ClassOn (X Y : Type) := (X → Option Y) → Prop

variable {X Y : Type}

/-- `d` is the largest number with the property `P`. -/
def IsLargest (P : Nat → Prop) (d : Nat) : Prop := P d ∧ ∀ e, P e → e ≤ d

/-- Some set of `d` points has the property `shattered`. -/
def SomeSet (shattered : List X → Prop) (d : Nat) : Prop :=
  ∃ S : List X, S.Nodup ∧ S.length = d ∧ shattered S

/-- There are `m` different things with the property `P`. -/
def AtLeast {α : Type} (P : α → Prop) (m : Nat) : Prop :=
  ∃ L : List α, L.Nodup ∧ L.length = m ∧ ∀ a ∈ L, P a

/-! ## Dimensions -/

/-- DSBS, Definition 1. -/
def VCShatters (H : Class) (S : List Point) : Prop :=
  ∀ T : Point → Bool, ∃ h, H h ∧ ∀ x ∈ S, h x = some (if T x then 1 else 0)

/-- DSBS, Definition 3. -/
def NShatters (H : ClassOn X Y) (S : List X) : Prop :=
  ∃ f₁ f₂ : X → Y, (∀ x ∈ S, f₁ x ≠ f₂ x) ∧
    ∀ T : X → Bool, ∃ h, H h ∧ ∀ x ∈ S, h x = some (if T x then f₁ x else f₂ x)

/-- DSBS, Definition 3. -/
def GShatters (H : ClassOn X Y) (S : List X) : Prop :=
  ∃ f : X → Y,
    ∀ T : X → Bool, ∃ h, H h ∧ ∀ x ∈ S, ∃ y, h x = some y ∧ (y = f x ↔ T x)

/-- Pollard's pseudo-shattering, for labels numbered in increasing order. -/
def PShatters [LE Y] (H : ClassOn X Y) (S : List X) : Prop :=
  ∃ f : X → Y,
    ∀ T : X → Bool, ∃ h, H h ∧ ∀ x ∈ S, ∃ y, h x = some y ∧ (f x ≤ y ↔ T x)

/-- On `S` the class holds a pseudo-cube: a non-empty finite set `B` in which each hypothesis has,
for each point, a neighbour that differs from it there and only there (Daniely, Shalev-Shwartz). -/
def DSShatters (H : ClassOn X Y) (S : List X) : Prop :=
  ∃ B : List (X → Option Y), B ≠ [] ∧ ∀ h ∈ B, H h ∧
    ∀ x ∈ S, h x ≠ none ∧ ∃ g ∈ B, ∀ z ∈ S, (g z ≠ h z ↔ z = x)

/-- DSBS, Section 3: `H` shatters a complete binary tree of the given depth. Its root asks a point,
its two edges carry different labels, and the hypotheses that agree with an edge shatter the tree
below it. -/
def ShattersTree (H : ClassOn X Y) : Nat → Prop
  | 0 => ∃ h, H h
  | depth + 1 => ∃ (x : X) (a b : Y), a ≠ b ∧
      ShattersTree (fun h => H h ∧ h x = some a) depth ∧
      ShattersTree (fun h => H h ∧ h x = some b) depth

/-- DSBS, Section 4: the same with an edge for each of the `k` labels, below which the hypotheses
avoid that label. -/
def ShattersBanditTree (k : Nat) (H : Class) : Nat → Prop
  | 0 => ∃ h, H h
  | depth + 1 => ∃ x : Point, ∀ a < k,
      ShattersBanditTree k (fun h => H h ∧ ∃ y, h x = some y ∧ y ≠ a) depth

/-- Each point of `S` has a hypothesis that is negative there, and positive on the rest of `S`. -/
def UniqueNegatives (H : Class) (S : List Point) : Prop :=
  ∀ x ∈ S, ∃ h, H h ∧ ∀ z ∈ S, h z = some (if z = x then 0 else 1)

/-- The labels of `h` on `S` tell it from every other hypothesis (Goldman and Kearns). -/
def Teaches (H : Class) (h : Hypothesis) (S : List Point) : Prop :=
  ∀ g, H g → (∀ x ∈ S, g x = h x) → g = h

/-- It takes at least `d` points to teach `h`. -/
def HardToTeach (H : Class) (d : Nat) (h : Hypothesis) : Prop :=
  ∀ S, Teaches H h S → d ≤ S.length

/-- Within some non-empty subclass, it takes at least `d` points to teach any member. The largest
such `d` is the recursive teaching dimension. -/
def HardSubclass (H : Class) (d : Nat) : Prop :=
  ∃ G : Class, (∃ h, G h) ∧ ∀ h, G h → H h ∧ HardToTeach G d h

/-- Some `m` points, or fewer, have `d` different traces. -/
def ManyTraces (H : ClassOn X Y) (m d : Nat) : Prop :=
  ∃ S : List X, S.length ≤ m ∧ AtLeast (fun trace => ∃ h, H h ∧ trace = S.map h) d

/-- Some hypothesis takes `r` different labels. -/
def TakesLabels (H : ClassOn X Y) (r : Nat) : Prop :=
  ∃ h, H h ∧ AtLeast (fun y => ∃ x, h x = some y) r

def HasVCDimension (H : Class) := IsLargest (SomeSet (VCShatters H))
def HasNatarajanDimension (H : Class) := IsLargest (SomeSet (NShatters H))
def HasGraphDimension (H : Class) := IsLargest (SomeSet (GShatters H))
def HasPseudoDimension (H : Class) := IsLargest (SomeSet (PShatters H))
def HasDSDimension (H : Class) := IsLargest (SomeSet (DSShatters H))
def HasLittlestoneDimension (H : Class) := IsLargest (ShattersTree H)
def HasSize (H : Class) := IsLargest (AtLeast H)
def HasRange (H : Class) := IsLargest (TakesLabels H)

/-! ## Tables -/

abbrev Row := List (Option Label)

/-- In a row, the numeral `3` is the cell `some 3`. -/
instance (y : Nat) : OfNat (Option Label) y := ⟨some y⟩

def Row.at (row : Row) : Hypothesis := fun x => row.getD x none

/-- The class whose hypotheses are the given rows. -/
def table (rows : List Row) : Class := fun h => ∃ row ∈ rows, h = row.at

/-- The row on `n` points that is `inside` on the given points, and `outside` on the others. -/
def indicator (n : Nat) (inside outside : Label) (members : List Point) : Row :=
  (List.range n).map fun x => some (if x ∈ members then inside else outside)

/-- The hypotheses of `H` use only the points below `n` and the labels below `k`. -/
def Over (n k : Nat) (H : Class) : Prop := ∀ h, H h → ∀ x y, h x = some y → x < n ∧ y < k

/-! ## Symmetric classes (DSBS, Section 2.5) -/

/-- `φ` permutes the labels below `k`. -/
def Permutes (k : Nat) (φ : Label → Label) : Prop :=
  (∀ a < k, φ a < k) ∧ ∀ a < k, ∀ b < k, φ a = φ b → a = b

/-- The composition `φ ∘ h`. -/
def relabel (φ : Label → Label) (h : Hypothesis) : Hypothesis := fun x => (h x).map φ

def Symmetric (k : Nat) (H : Class) : Prop := ∀ h φ, H h → Permutes k φ → H (relabel φ h)

/-- The smallest symmetric class that contains `H`. -/
def symmetricClosure (k : Nat) (H : Class) : Class :=
  fun g => ∃ h φ, H h ∧ Permutes k φ ∧ g = relabel φ h

/-! ## Reduction trees (DSBS, Section 5) -/

inductive Shape where
  | leaf (label : Label)
  | node (left right : Shape)

/-- A node sends a point left when its classifier `c` says 0, and right when it says 1. -/
def branch (c left right : Hypothesis) : Hypothesis :=
  fun x => if c x = some 0 then left x else if c x = some 1 then right x else none

/-- The classifiers on `n` points made by putting a member of `H` at each node of the tree. -/
def reductionTree (n : Nat) (H : Class) : Shape → Class
  | .leaf y => fun h => h = fun x => if x < n then some y else none
  | .node left right => fun h => ∃ c l r,
      H c ∧ reductionTree n H left l ∧ reductionTree n H right r ∧ h = branch c l r

end Certify
