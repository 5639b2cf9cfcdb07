import Checker.Hunts.Symmetry.Relabelling
/-! # The relabellings that preserve each quantity

Each lemma pulls a witness back from a class to its preimage. The inverse relabelling gives the
other inequality. -/
namespace Certify.Hunts.Relabelling
variable {n k d : Nat} {g : Relabelling n k} {H : Class} {S : List Point}

/-- The label maps are the same at every point. -/
abbrev IsUniform (g : Relabelling n k) : Prop :=
  ∀ x < n, ∀ y < k, (g.labels x).image y = (g.labels 0).image y

abbrev KeepsOrder (g : Relabelling n k) (x : Point) : Prop := ∀ y < k, (g.labels x).image y = y

abbrev ReversesOrder (g : Relabelling n k) (x : Point) : Prop :=
  ∀ y < k, (g.labels x).image y + y + 1 = k

/-- Whether every relabelling preserves the quantity, on `k` labels. -/
def allPreserve (k : Nat) : Quantity → Bool
  | .natarajan | .graph | .ds | .littlestone | .banditLittlestone | .teaching | .recursiveTeaching
  | .size => true
  | .vc => k == 2
  | _ => false

/-- The table of encodings/hunt.md. -/
def Preserves (g : Relabelling n k) : Quantity → Prop
  | .range | .symmetric => g.IsUniform
  | .pseudo => ∀ x < n, g.KeepsOrder x ∨ g.ReversesOrder x
  | .und => ∀ x < n, g.KeepsOrder x
  | q => allPreserve k q

instance (q : Quantity) : Decidable (g.Preserves q) := by
  unfold Preserves
  split <;> infer_instance

theorem preserves_of_all {q : Quantity} (all : allPreserve k q) : g.Preserves q := by
  cases q <;> first | exact all | cases all

/-! ## Shattered sets -/

theorem someSet_pull {P Q : List Point → Prop} (g : Relabelling n k) (found : SomeSet P d)
    (pulls : ∀ S, P (S.map g.points.image) → Q S) : SomeSet Q d := by
  obtain ⟨S, distinct, size, holds⟩ := found
  refine ⟨S.map g.points.preimage, nodup_map distinct fun _ _ _ _ => g.points.inverse.image_inj.1,
    by simpa, pulls _ ?_⟩
  simpa [Function.comp_def]

/-- A class that takes every pattern of some sides has a preimage that takes every pattern of their
preimages. At the points in `flips`, the two sides change places. -/
theorem patterns_pull {side pulled : Point → Bool → Hypothesis → Prop} (flips : Point → Bool)
    (all : Patterns H side (S.map g.points.image))
    (pulls : ∀ x ∈ S, ∀ t h, H h →
      side (g.points.image x) (t ^^ flips x) h → pulled x t (g.pull h)) :
    Patterns (g.preimage H) pulled S := by
  intro T
  obtain ⟨h, member, sides⟩ := all fun x => T (g.points.preimage x) ^^ flips (g.points.preimage x)
  exact ⟨g.pull h, preimage_pull.2 member, fun x mem =>
    pulls x mem _ h member (by simpa using sides _ (List.mem_map_of_mem mem))⟩

theorem vc_pull (two : k = 2) (shatters : VCShatters H (S.map g.points.image)) :
    VCShatters (g.preimage H) S := by
  refine patterns_pull (side := fun x t h => h x = some (if t then 1 else 0))
    (pulled := fun x t h => h x = some (if t then 1 else 0))
    (fun x => (g.labels x).image 0 == 1) shatters fun x _ t h _ cell => ?_
  have zero := (g.labels x).image_lt 0
  have one := (g.labels x).image_lt 1
  have differ := (g.labels x).image_inj (a := 0) (b := 1)
  rw [pull_eq_some, cell]
  grind

theorem natarajan_pull (shatters : NShatters H (S.map g.points.image)) :
    NShatters (g.preimage H) S := by
  obtain ⟨f₁, f₂, differ, all⟩ := shatters
  let back (f : Point → Label) (x : Point) := (g.labels x).preimage (f (g.points.image x))
  refine ⟨back f₁, back f₂, fun x mem => ?_, ?_⟩
  · simpa [back, Permutation.preimage_eq] using differ _ (List.mem_map_of_mem mem)
  · refine patterns_pull (side := fun x t h => h x = some (if t then f₁ x else f₂ x))
      (pulled := fun x t h => h x = some (if t then back f₁ x else back f₂ x))
      (fun _ => false) all fun x _ t h _ cell => ?_
    cases t <;> simpa [pull_eq_some, back] using cell

theorem graph_pull (shatters : GShatters H (S.map g.points.image)) :
    GShatters (g.preimage H) S := by
  obtain ⟨f, all⟩ := shatters
  let back (x : Point) := (g.labels x).preimage (f (g.points.image x))
  refine ⟨back, patterns_pull (side := fun x t h => ∃ y, h x = some y ∧ (y = f x ↔ t))
    (pulled := fun x t h => ∃ y, h x = some y ∧ (y = back x ↔ t)) (fun _ => false) all ?_⟩
  intro x _ t h _ ⟨y, cell, side⟩
  exact ⟨(g.labels x).preimage y, by simpa [pull_eq_some],
    by simpa [back, Permutation.preimage_eq] using side⟩

/-- Where the order is reversed, the threshold `t` becomes `k - t`, and its sides change places. -/
theorem pseudo_pull (over : Over n k H) (monotone : g.Preserves .pseudo)
    (shatters : PShatters H (S.map g.points.image)) : PShatters (g.preimage H) S := by
  obtain ⟨f, all⟩ := shatters
  let back (x : Point) := if g.KeepsOrder x then f (g.points.image x) else k - f (g.points.image x)
  refine ⟨back, patterns_pull (side := fun x t h => ∃ y, h x = some y ∧ (f x ≤ y ↔ t))
    (pulled := fun x t h => ∃ y, h x = some y ∧ (back x ≤ y ↔ t))
    (fun x => !decide (g.KeepsOrder x)) all ?_⟩
  intro x _ t h member ⟨y, cell, side⟩
  obtain ⟨y, rfl⟩ : ∃ z, y = (g.labels x).image z := ⟨(g.labels x).preimage y, by simp⟩
  have ⟨point, label⟩ : x < n ∧ y < k := by simpa using over h member _ _ cell
  refine ⟨y, pull_eq_some.2 cell, ?_⟩
  by_cases keeps : g.KeepsOrder x
  · simpa [back, if_pos keeps, decide_eq_true keeps, keeps y label] using side
  · have reversed := (monotone x point).resolve_left keeps y label
    simp only [back, if_neg keeps, decide_eq_false keeps] at side ⊢
    grind

/-- `B` is a pseudo-cube on `S`, within `H`. -/
def IsPseudoCube (H : Class) (S : List Point) (B : List Hypothesis) : Prop :=
  ∀ h ∈ B, H h ∧ ∀ x ∈ S, h x ≠ none ∧ ∃ g ∈ B, ∀ z ∈ S, (g z ≠ h z ↔ z = x)

theorem pseudoCube_pull {B : List Hypothesis} {R : List Point} (cube : IsPseudoCube H R B)
    (inside : ∀ x ∈ S, g.points.image x ∈ R) : IsPseudoCube (g.preimage H) S (B.map g.pull) := by
  refine List.forall_mem_map.2 fun h mem => ⟨preimage_pull.2 (cube h mem).1, fun x inS => ?_⟩
  obtain ⟨defined, neighbour, inCube, differs⟩ := (cube h mem).2 _ (inside x inS)
  refine ⟨mt pull_eq_none.1 defined, _, List.mem_map_of_mem inCube, fun z inS => ?_⟩
  simpa [pull_agree] using differs _ (inside z inS)

theorem ds_pull (shatters : DSShatters H (S.map g.points.image)) : DSShatters (g.preimage H) S :=
  have ⟨B, nonempty, cube⟩ := shatters
  ⟨B.map g.pull, by simpa, pseudoCube_pull cube fun _ => List.mem_map_of_mem⟩

theorem und_pull (over : Over n k H) (keeps : g.Preserves .und)
    (unique : UniqueNegatives H (S.map g.points.image)) : UniqueNegatives (g.preimage H) S := by
  intro x mem
  obtain ⟨h, member, signs⟩ := unique _ (List.mem_map_of_mem mem)
  refine ⟨g.pull h, preimage_pull.2 member, fun z mem => ?_⟩
  have cell := signs _ (List.mem_map_of_mem mem)
  simp only [Permutation.image_inj] at cell
  have ⟨point, label⟩ := over h member _ _ cell
  rwa [pull_eq_some, keeps z (by simpa using point) _ label]

/-! ## Mistake trees -/

theorem push_eq_some {h : Hypothesis} {x : Point} {y : Label} :
    g.push h (g.points.image x) = some ((g.labels x).image y) ↔ h x = some y := by
  rw [← pull_eq_some, pull_push]

theorem tree_pull (deep : ShattersTree H d) : ShattersTree (g.preimage H) d := by
  induction d generalizing H with
  | zero => exact deep.elim fun _ member => ⟨_, preimage_pull.2 member⟩
  | succ d ih =>
    obtain ⟨x, a, b, differ, left, right⟩ := deep
    let back := (g.labels (g.points.preimage x)).preimage
    have edge (y : Label) : g.preimage (fun h => H h ∧ h x = some y) =
        fun h => g.preimage H h ∧ h (g.points.preimage x) = some (back y) := by
      funext h
      rw [← push_eq_some (g := g)]
      simp [preimage, back]
    exact ⟨g.points.preimage x, back a, back b, by simpa [back, Permutation.preimage_eq],
      edge a ▸ ih left, edge b ▸ ih right⟩

theorem banditTree_pull (deep : ShattersBanditTree k H d) :
    ShattersBanditTree k (g.preimage H) d := by
  induction d generalizing H with
  | zero => exact deep.elim fun _ member => ⟨_, preimage_pull.2 member⟩
  | succ d ih =>
    obtain ⟨x, below⟩ := deep
    refine ⟨g.points.preimage x, fun a label => ?_⟩
    have subtree := ih (below ((g.labels (g.points.preimage x)).image a) (by simpa))
    refine cast (congrArg (ShattersBanditTree k · d) (funext fun h => ?_)) subtree
    cases cell : h (g.points.preimage x) <;> simp [preimage, push, cell]

/-! ## Teaching, counting and labels -/

theorem hardToTeach_pull {h : Hypothesis} (hard : HardToTeach H d h) :
    HardToTeach (g.preimage H) d (g.pull h) := by
  intro S teaches
  simpa using hard (S.map g.points.image) fun other member agrees =>
    pull_inj.1 <| teaches (g.pull other) (preimage_pull.2 member) fun x mem =>
      pull_agree.2 (agrees _ (List.mem_map_of_mem mem))

theorem atLeast_map {α : Type} {P Q : α → Prop} (f : α → α) (many : AtLeast P d)
    (injective : ∀ a b, f a = f b → a = b) (maps : ∀ a, P a → Q (f a)) : AtLeast Q d :=
  have ⟨L, distinct, size, all⟩ := many
  ⟨L.map f, nodup_map distinct fun a _ b _ => injective a b, by simpa,
    List.forall_mem_map.2 fun a mem => maps a (all a mem)⟩

theorem range_pull (over : Over n k H) (uniform : g.IsUniform) (wide : TakesLabels H d) :
    TakesLabels (g.preimage H) d := by
  obtain ⟨h, member, many⟩ := wide
  refine ⟨g.pull h, preimage_pull.2 member, atLeast_map (g.labels 0).preimage many
    (fun _ _ => (g.labels 0).inverse.image_inj.1) fun y ⟨x, cell⟩ => ⟨g.points.preimage x, ?_⟩⟩
  have ⟨point, label⟩ := over h member x y cell
  rw [pull_eq_some, uniform _ (by simpa) _ (by simpa)]
  simpa

/-- To permute the labels of the preimage by `φ`, permute those of the class by its conjugate. -/
theorem symmetric_pull (over : Over n k H) (uniform : g.IsUniform) (closed : Symmetric k H) :
    Symmetric k (g.preimage H) := by
  intro h φ member permutes
  have permutation (π : Permutation k) : Permutes k π.image := by simp [Permutes]
  have conjugate := closed _ _ member
    ((permutation (g.labels 0)).comp (permutes.comp (permutation (g.labels 0).inverse)))
  refine cast (congrArg H (funext fun x => ?_)) conjugate
  cases cell : h (g.points.preimage x) with
  | none => simp [relabel, push, cell]
  | some y =>
    have ⟨point, label⟩ := over_preimage over h member _ _ cell
    simp [relabel, push, cell, uniform _ point _ label, uniform _ point _ (permutes.1 y label)]

/-! ## Values -/

variable {q : Quantity}

theorem Preserves.reaches (preserves : g.Preserves q) (over : Over n k H)
    (reaches : q.Reaches ⟨n, k, H⟩ d) : q.Reaches ⟨n, k, g.preimage H⟩ d :=
  match q with
  | .vc => g.someSet_pull reaches fun _ => vc_pull (beq_iff_eq.1 preserves)
  | .natarajan => g.someSet_pull reaches fun _ => natarajan_pull
  | .graph => g.someSet_pull reaches fun _ => graph_pull
  | .pseudo => g.someSet_pull reaches fun _ => pseudo_pull over preserves
  | .ds => g.someSet_pull reaches fun _ => ds_pull
  | .und => g.someSet_pull reaches fun _ => und_pull over preserves
  | .littlestone => tree_pull reaches
  | .banditLittlestone => banditTree_pull reaches
  | .teaching =>
    have ⟨h, member, hard⟩ := reaches
    ⟨g.pull h, preimage_pull.2 member, hardToTeach_pull hard⟩
  | .recursiveTeaching =>
    have ⟨G, ⟨_, member⟩, hard⟩ := reaches
    ⟨g.preimage G, ⟨_, preimage_pull.2 member⟩, fun _ member =>
      ⟨(hard _ member).1, by simpa using hardToTeach_pull (g := g) (hard _ member).2⟩⟩
  | .size => atLeast_map g.pull reaches (fun _ _ => pull_inj.1) fun _ => preimage_pull.2
  | .range => range_pull over preserves reaches
  | .symmetric => reaches.imp_right (.imp_right (symmetric_pull over preserves))

theorem IsUniform.inverse (uniform : g.IsUniform) : g.inverse.IsUniform := by
  intro x point y label
  have same (z : Point) (inside : z < n) :
      (g.labels (g.points.preimage z)).preimage y = (g.labels 0).preimage y := by
    rw [Permutation.preimage_eq, uniform _ (by simpa) _ (by simpa), Permutation.image_preimage]
  exact (same x point).trans (same 0 (Nat.zero_lt_of_lt point)).symm

theorem KeepsOrder.inverse {x : Point} (keeps : g.KeepsOrder (g.points.preimage x)) :
    g.inverse.KeepsOrder x :=
  fun y label => Permutation.preimage_eq.2 (keeps y label).symm

theorem ReversesOrder.inverse {x : Point} (reverses : g.ReversesOrder (g.points.preimage x)) :
    g.inverse.ReversesOrder x := fun y label => by
  simpa [Relabelling.inverse, Nat.add_comm y] using
    reverses ((g.labels (g.points.preimage x)).preimage y) (by simpa)

theorem Preserves.inverse (preserves : g.Preserves q) : g.inverse.Preserves q := by
  cases q
  case range | symmetric => exact IsUniform.inverse preserves
  case pseudo => exact fun x point => (preserves _ (by simpa)).imp .inverse .inverse
  case und => exact fun x point => .inverse (preserves _ (by simpa))
  all_goals exact preserves

/-- A class and its preimage have the same value. -/
theorem Preserves.value (preserves : g.Preserves q) (proper : FiniteClass.Proper ⟨n, k, H⟩) :
    FiniteClass.value ⟨n, k, g.preimage H⟩ q = FiniteClass.value ⟨n, k, H⟩ q := by
  have pulled := proper_preimage (g := g) proper
  apply Nat.le_antisymm
  · rw [proper.le_value_iff]
    simpa using preserves.inverse.reaches pulled.over (pulled.le_value_iff.1 (Nat.le_refl _))
  · exact pulled.le_value_iff.2
      (preserves.reaches proper.over (proper.le_value_iff.1 (Nat.le_refl _)))

end Certify.Hunts.Relabelling
