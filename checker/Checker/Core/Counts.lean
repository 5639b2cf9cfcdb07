import MistakeTrees
import PseudoCubes
import Splits
import Checker.Trusted.Statement
/-! # How large a quantity can be on so many points, labels and hypotheses -/
namespace Certify

variable {H : Class} {n k d : Nat}

/-- The lists of `n` of these things. -/
def words {α : Type} (letters : List α) : Nat → List (List α)
  | 0 => [[]]
  | n + 1 => letters.flatMap fun a => (words letters n).map (a :: ·)

theorem mem_words {α : Type} {letters word : List α} (spelt : word ⊆ letters) :
    word ∈ words letters word.length := by
  induction word with
  | nil => simp [words]
  | cons a rest ih =>
    have ⟨first, others⟩ := List.cons_subset.1 spelt
    exact List.mem_flatMap.2 ⟨a, first, List.mem_map_of_mem (ih others)⟩

theorem length_words {α : Type} (letters : List α) :
    (words letters n).length = letters.length ^ n := by
  induction n with
  | zero => rfl
  | succ n ih => simp [words, ih, List.map_const', Nat.pow_succ, Nat.mul_comm]

/-- The hypotheses on `n` points whose cells are among these. -/
def hypothesesWith (cells : List (Option Label)) (n : Nat) : List Hypothesis :=
  (words cells n).map Row.at

theorem Over.listed (over : Over n k H) {cells : List (Option Label)} {h : Hypothesis}
    (member : H h) (among : ∀ x < n, h x ∈ cells) : h ∈ hypothesesWith cells n := by
  refine List.mem_map.2 ⟨(List.range n).map h, ?_, funext fun x => ?_⟩
  · have spelt : (List.range n).map h ⊆ cells :=
      List.forall_mem_map.2 fun x mem => among x (List.mem_range.1 mem)
    simpa using mem_words spelt
  · by_cases inside : x < n
    · simp [Row.at, inside]
    · cases cell : h x with
      | none => simp [Row.at, inside]
      | some y => exact absurd (over h member x y cell).1 inside

theorem Over.finite (over : Over n k H) (h : Hypothesis) (member : H h) :
    h ∈ hypothesesWith (none :: (List.range k).map some) n :=
  over.listed member fun x _ => by
    cases cell : h x with
    | none => simp
    | some y => simpa using (over h member x y cell).2

theorem AtLeast.le_partial_functions (many : AtLeast H d) (over : Over n k H) :
    d ≤ (k + 1) ^ n := by
  simpa [hypothesesWith, length_words] using many.le_length over.finite

theorem AtLeast.le_functions (many : AtLeast H d) (over : Over n k H)
    (total : ∀ h, H h → ∀ x < n, h x ≠ none) : d ≤ k ^ n := by
  have := many.le_length fun h member =>
    over.listed (cells := (List.range k).map some) member fun x inside => by
      obtain ⟨y, cell⟩ := Option.ne_none_iff_exists'.1 (total h member x inside)
      simpa [cell] using (over h member x y cell).2
  simpa [hypothesesWith, length_words] using this

/-- Different images come from different things. -/
theorem AtLeast.of_image {α β : Type} {P : α → Prop} {f : α → β}
    (many : AtLeast (fun b => ∃ a, P a ∧ b = f a) d) : AtLeast P d := by
  obtain ⟨images, nodup, rfl, all⟩ := many
  have : ∃ sources : List α, sources.map f = images ∧ ∀ a ∈ sources, P a := by
    clear nodup
    induction images with
    | nil => exact ⟨[], rfl, by simp⟩
    | cons b rest ih =>
      obtain ⟨⟨a, holds, rfl⟩, others⟩ := List.forall_mem_cons.1 all
      obtain ⟨sources, rfl, allHold⟩ := ih others
      exact ⟨a :: sources, rfl, List.forall_mem_cons.2 ⟨holds, allHold⟩⟩
  obtain ⟨sources, rfl, allHold⟩ := this
  exact ⟨sources, (List.pairwise_map.1 nodup).imp fun ne same => ne (congrArg f same), by simp,
    allHold⟩

theorem TakesLabels.le_labels (wide : TakesLabels H d) (over : Over n k H) : d ≤ k := by
  obtain ⟨h, member, many⟩ := wide
  simpa using many.le_length (L := List.range k) fun y ⟨x, cell⟩ =>
    List.mem_range.2 (over h member x y cell).2

theorem TakesLabels.le_points (wide : TakesLabels H d) (over : Over n k H) : d ≤ n := by
  obtain ⟨h, member, many⟩ := wide
  simpa using many.le_length (L := (List.range n).map fun x => (h x).getD 0) fun y ⟨x, cell⟩ =>
    List.mem_map.2 ⟨x, List.mem_range.2 (over h member x y cell).1, by simp [cell]⟩

/-- All the points together teach any hypothesis. -/
theorem HardToTeach.le_points {h : Hypothesis} (hard : HardToTeach H d h) (member : H h)
    (over : Over n k H) : d ≤ n := by
  have outside {f x} (member : H f) (large : ¬ x < n) : f x = none :=
    Option.eq_none_iff_forall_ne_some.2 fun y cell => large (over f member x y cell).1
  suffices Teaches H h (List.range n) by simpa using hard _ this
  refine fun g other agrees => funext fun x => ?_
  by_cases inside : x < n
  · exact agrees x (List.mem_range.2 inside)
  · rw [outside other inside, outside member inside]

theorem ShattersBanditTree.nonempty (deep : ShattersBanditTree k H d) (someLabel : 0 < k) :
    ∃ h, H h := by
  induction d generalizing H with
  | zero => exact deep
  | succ d ih => exact deep.elim fun _ below => (ih (below 0 someLabel)).imp fun _ => (·.1)

theorem ShattersBanditTree.mono (deep : ShattersBanditTree k H d) (someLabel : 0 < k) {e : Nat}
    (shallower : e ≤ d) : ShattersBanditTree k H e := by
  induction e generalizing H d with
  | zero => exact deep.nonempty someLabel
  | succ e ih =>
    obtain _ | d := d
    · omega
    · exact deep.imp fun _ below a isLabel => ih (below a isLabel) (by omega)

/-- Some edge below the root excludes a label that a member takes there. -/
theorem ShattersBanditTree.descend (deep : ShattersBanditTree k H (d + 1)) (someLabel : 0 < k)
    (over : Over n k H) : ∃ g x a, H g ∧ g x = some a ∧
      ShattersBanditTree k (fun h => H h ∧ ∃ y, h x = some y ∧ y ≠ a) d := by
  obtain ⟨x, below⟩ := deep
  obtain ⟨g, member, a, cell, _⟩ := (below 0 someLabel).nonempty someLabel
  exact ⟨g, x, a, member, cell, below a (over g member x a cell).2⟩

/-- Each level can be made to exclude a hypothesis, and one is left at the end. -/
theorem ShattersBanditTree.count (deep : ShattersBanditTree k H d) (someLabel : 0 < k)
    (over : Over n k H) : AtLeast H (d + 1) := by
  induction d generalizing H with
  | zero => exact deep.elim fun _ member => .one member
  | succ d ih =>
    obtain ⟨g, x, a, member, cell, below⟩ := deep.descend someLabel over
    obtain ⟨rest, nodup, length, all⟩ := ih below fun h kept => over h kept.1
    refine ⟨g :: rest, List.nodup_cons.2 ⟨fun mem => ?_, nodup⟩, by simp [length],
      List.forall_mem_cons.2 ⟨member, fun h mem => (all h mem).1⟩⟩
    simpa [cell] using (all g mem).2

/-- Each level can be made to exclude a label at a point, and one for each point is left. -/
theorem ShattersBanditTree.le_cells (deep : ShattersBanditTree k H d) (someLabel : 0 < k)
    (over : Over n k H) (total : ∀ h, H h → ∀ x < n, h x ≠ none) : d ≤ n * (k - 1) := by
  suffices general : ∀ cells : List (Point × Label),
      (∀ h x y, H h → h x = some y → (x, y) ∈ cells) → d + n ≤ cells.length by
    have := general ((List.range n).flatMap fun x => (List.range k).map (x, ·))
      fun h x y member cell => by simpa using over h member x y cell
    simp [List.map_const'] at this
    rw [Nat.mul_sub_one]
    omega
  intro cells taken
  induction d generalizing H cells with
  | zero =>
    obtain ⟨h, member⟩ := deep
    have : List.range n ⊆ cells.map (·.1) := fun x mem => by
      obtain ⟨y, cell⟩ := Option.ne_none_iff_exists'.1 (total h member x (List.mem_range.1 mem))
      exact List.mem_map.2 ⟨_, taken h x y member cell, rfl⟩
    simpa using List.nodup_range.length_le_of_subset this
  | succ d ih =>
    obtain ⟨g, x, a, member, cell, below⟩ := deep.descend someLabel over
    have excluded := taken g x a member cell
    have := ih below (fun h kept => over h kept.1) (fun h kept => total h kept.1)
      (cells.erase (x, a)) fun h z y ⟨member, _, _, _⟩ cell =>
        (List.mem_erase_of_ne (by grind)).2 (taken h z y member cell)
    have := List.length_erase_of_mem excluded
    have := List.length_pos_of_mem excluded
    omega

/-- The four dimensions that are defined by splits. -/
def Quantity.kind? : Quantity → Option Kind
  | .vc => some .vc
  | .natarajan => some .natarajan
  | .graph => some .graph
  | .pseudo => some .pseudo
  | _ => none

variable {C : FiniteClass} {q : Quantity}

theorem Quantity.reaches_kind {kind : Kind} (isKind : q.kind? = some kind) :
    q.Reaches C d ↔ SomeSet (kind.Shatters C.members) d := by
  cases q <;> cases isKind <;> rfl

/-- Dimension `d` takes `d` points. -/
def Quantity.takesPoints : Quantity → Bool
  | .vc | .natarajan | .graph | .pseudo | .ds | .littlestone | .und | .teaching
  | .recursiveTeaching => true
  | _ => false

theorem Quantity.Reaches.le_points (reaches : q.Reaches C d) (takes : q.takesPoints)
    (over : Over C.points C.labels C.members) : d ≤ C.points := by
  cases q <;> cases takes
  case vc => exact Kind.vc.le_points over d reaches
  case natarajan => exact Kind.natarajan.le_points over d reaches
  case graph => exact Kind.graph.le_points over d reaches
  case pseudo => exact Kind.pseudo.le_points over d reaches
  case ds => exact DSShatters.le_points over d reaches
  case littlestone => exact ShattersTree.le_points over d reaches
  case und =>
    obtain ⟨S, nodup, rfl, unique⟩ := reaches
    exact length_le_of_lt nodup fun x mem =>
      (unique x mem).elim fun h ⟨member, cells⟩ => (over h member x _ (cells x mem)).1
  case teaching => exact reaches.elim fun _ ⟨member, hard⟩ => hard.le_points member over
  case recursiveTeaching =>
    obtain ⟨G, ⟨h, member⟩, all⟩ := reaches
    exact (all h member).2.le_points member fun g inG => over g (all g inG).1

/-- Dimension `d` takes `2 ^ d` hypotheses. -/
def Quantity.takesHypotheses : Quantity → Bool
  | .vc | .natarajan | .graph | .pseudo | .ds | .littlestone => true
  | _ => false

theorem Quantity.Reaches.count (reaches : q.Reaches C d) (takes : q.takesHypotheses) :
    AtLeast C.members (2 ^ d) := by
  have splits (kind : Kind) (shattered : SomeSet (kind.Shatters C.members) d) :
      AtLeast C.members (2 ^ d) := by
    obtain ⟨S, nodup, rfl, shatters⟩ := shattered
    obtain ⟨f, allowed, all⟩ := Kind.shatters_iff.1 shatters
    exact all.count nodup fun x mem _ => Kind.disjoint (allowed x mem)
  cases q <;> cases takes
  case vc => exact splits .vc reaches
  case natarajan => exact splits .natarajan reaches
  case graph => exact splits .graph reaches
  case pseudo => exact splits .pseudo reaches
  case ds => exact reaches.elim fun _ ⟨nodup, length, cube⟩ => length ▸ cube.count nodup
  case littlestone =>
    exact ShattersTree.count (name := id) reaches fun h member => ⟨h, member, rfl⟩

end Certify
