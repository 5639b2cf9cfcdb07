import Bitsets
/-!
# VC, Natarajan, graph and pseudo-dimension

All four ask for every pattern of sides on some points, and differ in the sides that they allow.
-/
namespace Certify

/-- A set of labels. -/
inductive Side where
  | is (a : Label) | isNot (a : Label) | atLeast (a : Label) | below (a : Label)

def Side.label : Side → Label
  | .is a | .isNot a | .atLeast a | .below a => a

def Side.has : Side → Label → Bool
  | .is a, y => y == a
  | .isNot a, y => y != a
  | .atLeast a, y => a ≤ y
  | .below a, y => y < a

inductive Kind where
  | vc | natarajan | graph | pseudo

def Kind.Shatters : Kind → Class → List Point → Prop
  | .vc => VCShatters | .natarajan => NShatters | .graph => GShatters | .pseudo => PShatters

/-- A split is named by two labels, of which only `natarajan` needs both. -/
def Kind.side : Kind → Label × Label → Bool → Side
  | .vc, _, t => .is (if t then 1 else 0)
  | .natarajan, (a, b), t => .is (if t then a else b)
  | .graph, (a, _), t => if t then .is a else .isNot a
  | .pseudo, (a, _), t => if t then .atLeast a else .below a

def Kind.allows : Kind → Label × Label → Bool
  | .natarajan, (a, b) => a != b
  | _, _ => true

variable {kind : Kind} {H : Class} {S : List Point} {rows : List Row} {n k d : Nat}

theorem Kind.disjoint {split : Label × Label} (allowed : kind.allows split) {cell : Option Label}
    (left : cell.any (kind.side split true).has) (right : cell.any (kind.side split false).has) :
    False := by
  cases cell <;> cases kind <;> simp_all [side, allows, Side.has]
  exact Nat.not_lt.2 left right

theorem Kind.shatters_iff : kind.Shatters H S ↔ ∃ f : Point → Label × Label,
    (∀ x ∈ S, kind.allows (f x)) ∧
      Patterns H (fun x t h => (h x).any (kind.side (f x) t).has) S := by
  have is (cell : Option Label) (a) : cell.any (Side.is a).has ↔ cell = some a := by
    cases cell <;> simp [Side.has]
  have graph (cell : Option Label) (p t) :
      cell.any (Kind.graph.side p t).has ↔ ∃ y, cell = some y ∧ (y = p.1 ↔ t) := by
    cases cell <;> cases t <;> simp [side, Side.has]
  have pseudo (cell : Option Label) (p t) :
      cell.any (Kind.pseudo.side p t).has ↔ ∃ y, cell = some y ∧ (p.1 ≤ y ↔ t) := by
    cases cell <;> cases t <;> simp [side, Side.has]
  cases kind
  · simp only [Patterns, side, is]
    exact ⟨fun all => ⟨fun _ => (1, 0), fun _ _ => rfl, all⟩, fun ⟨_, _, all⟩ => all⟩
  · simp only [Patterns, side, is, allows, bne_iff_ne]
    exact ⟨fun ⟨f, g, all⟩ => ⟨fun x => (f x, g x), all⟩, fun ⟨_, all⟩ => ⟨_, _, all⟩⟩
  · simp only [Patterns, graph]
    exact ⟨fun ⟨f, all⟩ => ⟨fun x => (f x, 0), fun _ _ => rfl, all⟩, fun ⟨_, _, all⟩ => ⟨_, all⟩⟩
  · simp only [Patterns, pseudo]
    exact ⟨fun ⟨f, all⟩ => ⟨fun x => (f x, 0), fun _ _ => rfl, all⟩, fun ⟨_, _, all⟩ => ⟨_, all⟩⟩

/-- **The counting lemma.** Shattering `d` points, in any of the four senses, takes `2 ^ d`
different hypotheses. The class and its domain may be of any size. -/
theorem Kind.two_pow_le_size {size : Nat} (shattered : SomeSet (kind.Shatters H) d)
    (counted : HasSize H size) : 2 ^ d ≤ size := by
  obtain ⟨S, nodup, rfl, shatters⟩ := shattered
  obtain ⟨f, allowed, all⟩ := Kind.shatters_iff.1 shatters
  exact counted.2 _ (all.count nodup fun x mem _ => Kind.disjoint (allowed x mem))

theorem Kind.le_points (kind : Kind) (over : Over n k H) :
    ∀ e, SomeSet (kind.Shatters H) e → e ≤ n := by
  rintro _ ⟨S, nodup, rfl, shatters⟩
  obtain ⟨f, _, all⟩ := Kind.shatters_iff.1 shatters
  obtain ⟨h, member, sides⟩ := all fun _ => true
  refine length_le_of_lt nodup fun x mem => ?_
  obtain ⟨y, cell, _⟩ := (Option.any_eq_true ..).1 (sides x mem)
  exact (over h member x y cell).1

/-! ## Lower bounds: check a witness -/

/-- Points, each with the two labels that name its split. -/
abbrev Witness := List (Point × Label × Label)

def takesPatterns (side : Point → Bool → Side) : List Point → List Row → Bool
  | [], rows => !rows.isEmpty
  | x :: S, rows => [true, false].all fun t =>
      takesPatterns side S (rows.filter fun row => (row.at x).any (side x t).has)

theorem takesPatterns_sound {side : Point → Bool → Side} (ok : takesPatterns side S rows = true)
    (T : Point → Bool) : ∃ row ∈ rows, ∀ x ∈ S, (row.at x).any (side x (T x)).has := by
  induction S generalizing rows with
  | nil => cases rows with
    | nil => cases ok
    | cons row _ => exact ⟨row, by simp, by simp⟩
  | cons x S ih =>
    obtain ⟨row, mem, rest⟩ := ih (List.all_eq_true.1 ok (T x) (by cases T x <;> simp))
    have ⟨mem, here⟩ := List.mem_filter.1 mem
    exact ⟨row, mem, List.forall_mem_cons.2 ⟨here, rest⟩⟩

def Kind.witnesses (kind : Kind) (rows : List Row) (d : Nat) (witness : Witness) : Bool :=
  let S := witness.map (·.1)
  let f := fun x => (witness.lookup x).getD (0, 0)
  S.Nodup && S.length == d && S.all (fun x => kind.allows (f x)) &&
    takesPatterns (fun x => kind.side (f x)) S rows

theorem Kind.lower (kind : Kind) (within : Within H rows) (witness : Witness)
    (ok : kind.witnesses rows d witness = true) : SomeSet (kind.Shatters H) d := by
  simp only [witnesses, Bool.and_eq_true, decide_eq_true_eq, beq_iff_eq] at ok
  obtain ⟨⟨⟨nodup, length⟩, allowed⟩, all⟩ := ok
  refine ⟨_, nodup, length, shatters_iff.2 ⟨_, List.all_eq_true.1 allowed, fun T => ?_⟩⟩
  obtain ⟨row, mem, sides⟩ := takesPatterns_sound all T
  exact ⟨row.at, within row mem, sides⟩

/-! ## Upper bounds: an exhaustive search -/

/-- A point and sides there, each with its label and its rows. Any two may form a split. -/
abbrev Menu := Point × List (Label × Nat)

/-- Drop the sides that hold fewer than `m` rows of some cell, and the menus left without a pair. -/
def prune (m : Nat) (cells : List Nat) (menus : List Menu) : List Menu :=
  menus.filterMap fun (x, sides) =>
    match sides.filter fun side => cells.all fun cell => hasBits m (Nat.land cell side.2) with
    | a :: b :: more => some (x, a :: b :: more)
    | _ => none

/-- Look for `r` more splits that take every pattern inside each of the cells. -/
def search : Nat → List Nat → List Menu → Option Witness
  | 0, _, _ => some []
  | r + 1, cells, menus =>
    prune (2 ^ r) cells menus |> firstTail fun (x, sides) later =>
      sides |> firstTail fun a others => others.findSome? fun b =>
        (search r (cells.map (Nat.land · a.2) ++ cells.map (Nat.land · b.2)) later).map
          ((x, a.1, b.1) :: ·)

theorem search_complete {side : Point → Bool → Label × Nat} {r : Nat} {cells : List Nat}
    {menus : List Menu} (nodup : S.Nodup) (enough : r ≤ S.length)
    (different : ∀ x ∈ S, side x true ≠ side x false)
    (disjoint : ∀ x ∈ S, ∀ i, (side x true).2.testBit i → (side x false).2.testBit i → False)
    (offered : ∀ x ∈ S, ∃ menu ∈ menus, menu.1 = x ∧ ∀ t, side x t ∈ menu.2)
    (all : ∀ cell ∈ cells, Patterns (cell.testBit ·) (fun x t i => (side x t).2.testBit i) S) :
    search r cells menus ≠ none := by
  induction r generalizing S cells menus with
  | zero => simp [search]
  | succ r ih =>
    intro failed
    have fixed {x} (mem : x ∈ S) (t) {cell} (inCells : cell ∈ cells) :
        Patterns ((Nat.land cell (side x t).2).testBit ·) (fun x t i => (side x t).2.testBit i)
          (S.erase x) := by
      simpa using (all cell inCells).fix nodup mem t
    have shorter {x} (mem : x ∈ S) : r ≤ (S.erase x).length := by
      rw [List.length_erase_of_mem mem]; omega
    -- Counting: no side of a shattered set is pruned.
    have kept : ∀ x ∈ S, ∃ menu ∈ prune (2 ^ r) cells menus,
        menu.1 = x ∧ ∀ t, side x t ∈ menu.2 := by
      intro x mem
      obtain ⟨⟨z, sides⟩, inMenus, point, both⟩ := offered x mem
      obtain rfl : x = z := point.symm
      have live (t) : side x t ∈ sides.filter fun side =>
          cells.all fun cell => hasBits (2 ^ r) (Nat.land cell side.2) :=
        List.mem_filter.2 ⟨both t, List.all_eq_true.2 fun cell inCells => hasBits_of_atLeast <|
          ((fixed mem t inCells).count (nodup.erase _)
            fun z inRest => disjoint z (List.mem_of_mem_erase inRest)).mono
            (Nat.pow_le_pow_right (by decide) (shorter mem)) fun _ set => set⟩
      refine ⟨(x, sides.filter _), List.mem_filterMap.2 ⟨_, inMenus, ?_⟩, rfl, live⟩
      dsimp only
      generalize sides.filter _ = left at live
      match left, live true, live false with
      | [_], a, b => exact absurd (by simp_all) (different _ mem)
      | _ :: _ :: _, _, _ => rfl
    -- Follow the search to the first menu of the shattered set, and to its two sides.
    obtain ⟨x₀, mem₀⟩ := List.exists_mem_of_length_pos (l := S) (by omega)
    obtain ⟨⟨x, sides⟩, later, ⟨mem, both⟩, failed, ahead⟩ := firstTail_none failed
      (fun menu => menu.1 ∈ S ∧ ∀ t, side menu.1 t ∈ menu.2)
      (by obtain ⟨menu, live, rfl, both⟩ := kept x₀ mem₀; exact ⟨menu, live, mem₀, both⟩)
    obtain ⟨_, others, ⟨t, rfl⟩, failed, after⟩ :=
      firstTail_none failed (fun a => ∃ t, a = side x t) ⟨_, both true, true, rfl⟩
    have other := after _ (both !t) ⟨_, rfl⟩
      (by cases t; exact different x mem; exact (different x mem).symm)
    refine ih (nodup.erase x) (shorter mem) (fun z m => different z (List.mem_of_mem_erase m))
      (fun z m => disjoint z (List.mem_of_mem_erase m)) (fun z inRest => ?_) (fun _ inCells => ?_)
      (Option.map_eq_none_iff.1 (List.findSome?_eq_none_iff.1 failed _ other))
    · have ⟨ne, inS⟩ := nodup.mem_erase_iff.1 inRest
      obtain ⟨menu, live, rfl, offers⟩ := kept z inS
      exact ⟨menu, ahead menu live ⟨inS, offers⟩ fun same => ne (by rw [same]), rfl, offers⟩
    · simp only [List.mem_append, List.mem_map] at inCells
      obtain ⟨_, old, rfl⟩ | ⟨_, old, rfl⟩ := inCells <;> exact fixed mem _ old

def Kind.sides (k : Nat) : Kind → List (List Side)
  | .vc => [[.is 1, .is 0]]
  | .natarajan => [(List.range k).map .is]
  | .graph => (List.range k).map fun a => [.is a, .isNot a]
  | .pseudo => (List.range k).map fun a => [.atLeast a, .below a]

theorem Kind.sides_complete {split : Label × Label}
    (taken : ∀ t, ∃ y < k, (kind.side split t).has y) :
    ∃ sides ∈ kind.sides k, ∀ t, kind.side split t ∈ sides := by
  obtain ⟨a, b⟩ := split
  obtain ⟨y, _, left⟩ := taken true
  obtain ⟨z, _, right⟩ := taken false
  cases kind <;> simp [side, Side.has] at left right
  · simp [sides, side]
  · simp_all [sides, side]
  · exact ⟨_, List.mem_map.2 ⟨a, by simp_all, rfl⟩, by simp [side]⟩
  · exact ⟨_, List.mem_map.2 ⟨a, List.mem_range.2 (Nat.lt_of_le_of_lt left ‹_›), rfl⟩,
      by simp [side]⟩

def Side.offer (rows : List Row) (x : Point) (side : Side) : Label × Nat :=
  (side.label, bitset rows fun row => (row.at x).any side.has)

/-- A shattered set of `d` points, if there is one. -/
def Kind.find (kind : Kind) (n k : Nat) (rows : List Row) (d : Nat) : Option Witness :=
  search d [bitset rows fun _ => true] <| (List.range n).flatMap fun x =>
    (kind.sides k).map fun sides => (x, sides.map (Side.offer rows x))

theorem Kind.upper (kind : Kind) (listed : Lists n k H rows)
    (failed : (kind.find n k rows (d + 1)).isNone = true) :
    ∀ e, SomeSet (kind.Shatters H) e → e ≤ d := by
  rintro _ ⟨S, nodup, rfl, shatters⟩
  obtain ⟨f, allowed, all⟩ := shatters_iff.1 shatters
  let side x t := (kind.side (f x) t).offer rows x
  have bits : Patterns ((bitset rows fun _ => true).testBit ·)
      (fun x t i => (side x t).2.testBit i) S := by
    intro T
    obtain ⟨_, ⟨row, mem, rfl⟩, sides⟩ := listed.same ▸ all T
    obtain ⟨i, index⟩ := List.getElem?_of_mem mem
    exact ⟨i, testBit_bitset.2 ⟨row, index, rfl⟩,
      fun x inS => testBit_bitset.2 ⟨row, index, sides x inS⟩⟩
  have disjoint : ∀ x ∈ S, ∀ i, (side x true).2.testBit i → (side x false).2.testBit i → False := by
    intro x mem i left right
    obtain ⟨row, index, left⟩ := testBit_bitset.1 left
    obtain ⟨_, same, right⟩ := testBit_bitset.1 right
    cases index.symm.trans same
    exact Kind.disjoint (allowed x mem) left right
  refine Nat.le_of_not_lt fun more => search_complete (side := side) nodup more
    (fun x mem same => ?_) disjoint (fun x mem => ?_) (by simpa using bits)
    (Option.isNone_iff_eq_none.1 failed)
  · obtain ⟨i, _, sides⟩ := bits fun _ => true
    exact disjoint x mem i (sides x mem) (same ▸ sides x mem)
  · have taken (t) : x < n ∧ ∃ y < k, (kind.side (f x) t).has y := by
      obtain ⟨h, member, sides⟩ := all fun _ => t
      obtain ⟨y, cell, has⟩ := (Option.any_eq_true ..).1 (sides x mem)
      exact ⟨(listed.over h member x y cell).1, y, (listed.over h member x y cell).2, has⟩
    obtain ⟨sides, offered, both⟩ := sides_complete fun t => (taken t).2
    exact ⟨_, List.mem_flatMap.2 ⟨x, List.mem_range.2 (taken true).1, List.mem_map_of_mem offered⟩,
      rfl, fun t => List.mem_map_of_mem (both t)⟩

end Certify
