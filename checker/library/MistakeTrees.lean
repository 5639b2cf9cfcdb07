import Bitsets
/-! # Littlestone dimension -/
namespace Certify

variable {H G : Class} {rows : List Row} {n k d : Nat}

theorem ShattersTree.mono (deep : ShattersTree H d) {e : Nat} (shallower : e ≤ d)
    (wider : ∀ h, H h → G h) : ShattersTree G e := by
  induction d generalizing H G e with
  | zero => cases shallower; exact deep.imp wider
  | succ d ih =>
    obtain ⟨x, a, b, ne, left, right⟩ := deep
    cases e with
    | zero => exact ih left (Nat.zero_le _) fun h p => wider h p.1
    | succ e => exact ⟨x, a, b, ne, ih left (by omega) fun h => .imp_left (wider h),
        ih right (by omega) fun h => .imp_left (wider h)⟩

theorem ShattersTree.count {α : Type} {P : α → Prop} {name : α → Hypothesis}
    (deep : ShattersTree H d) (named : ∀ h, H h → ∃ a, P a ∧ name a = h) : AtLeast P (2 ^ d) := by
  induction d generalizing H P with
  | zero => obtain ⟨h, member⟩ := deep; obtain ⟨a, p, _⟩ := named h member; exact .one p
  | succ d ih =>
    obtain ⟨x, a, b, ne, left, right⟩ := deep
    have half {y} (below : ShattersTree (fun h => H h ∧ h x = some y) d) :
        AtLeast (fun a => P a ∧ name a x = some y) (2 ^ d) :=
      ih below fun h ⟨member, cell⟩ => (named h member).imp fun _ ⟨p, same⟩ =>
        ⟨⟨p, same ▸ cell⟩, same⟩
    exact .double (half left) (half right) fun _ p q => ne (Option.some.inj (p.symm.trans q))

/-- **The counting lemma** for trees, for a class and a domain of any size. -/
theorem ShattersTree.two_pow_le_size {size : Nat} (deep : ShattersTree H d)
    (counted : HasSize H size) : 2 ^ d ≤ size :=
  counted.2 _ (deep.count (name := id) fun h member => ⟨h, member, rfl⟩)

/-- A path never asks a point twice, since all that is below an edge agrees on its point. -/
theorem ShattersTree.le_points (over : Over n k H) : ∀ e, ShattersTree H e → e ≤ n := by
  suffices general : ∀ (e) (H : Class) (S : List Point), ShattersTree H e →
      (∀ g h x a b, H g → H h → g x = some a → h x = some b → a ≠ b → x ∈ S) → e ≤ S.length by
    intro e deep
    simpa using general e H (List.range n) deep fun g _ x a _ member _ cell _ _ =>
      List.mem_range.2 (over g member x a cell).1
  intro e
  induction e with
  | zero => simp
  | succ e ih =>
    rintro H S ⟨x, a, b, ne, left, right⟩ disputed
    obtain ⟨g, inG, gx⟩ := left.mono (Nat.zero_le _) fun _ p => p
    obtain ⟨h, inH, hx⟩ := right.mono (Nat.zero_le _) fun _ p => p
    have mem := disputed g h x a b inG inH gx hx ne
    have := ih _ (S.erase x) left fun g h z c d ⟨inG, gx⟩ ⟨inH, hx⟩ gz hz ne =>
      (List.mem_erase_of_ne (by rintro rfl; simp_all)).2 (disputed g h z c d inG inH gz hz ne)
    have := List.length_erase_of_mem mem
    have := List.length_pos_of_mem mem
    omega

/-- Two elements have the property `p`. -/
def twice {α : Type} (p : α → Bool) : List α → Bool
  | [] => false
  | a :: rest => bif p a then rest.any p else twice p rest

theorem twice_map {α β : Type} {p : β → Bool} {f : α → β} {L : List α} (nodup : L.Nodup) :
    twice p (L.map f) ↔ ∃ a ∈ L, ∃ b ∈ L, a ≠ b ∧ p (f a) ∧ p (f b) := by
  induction L with
  | nil => simp [twice]
  | cons a L ih =>
    have ⟨fresh, nodup⟩ := List.nodup_cons.1 nodup
    have := ih nodup
    cases here : p (f a) <;> simp only [List.map_cons, twice, here, cond] <;> grind

/-- Whether the rows in `space` shatter a tree. `columns` holds the rows by point and label. -/
def growsTree (columns : List (List Nat)) : Nat → Nat → Bool
  | 0, space => hasBits 1 space
  | depth + 1, space => hasBits (2 ^ (depth + 1)) space &&
      columns.any (twice fun side => growsTree columns depth (Nat.land space side))

def columns (n k : Nat) (rows : List Row) : List (List Nat) :=
  (List.range n).map fun x => (List.range k).map fun y => bitset rows (·.at x == some y)

theorem growsTree_iff (over : Over n k (table rows)) (p : Row → Bool) :
    growsTree (columns n k rows) d (bitset rows p) ↔ ShattersTree (table (rows.filter p)) d := by
  have enough {d p} (deep : ShattersTree (table (rows.filter p)) d) :
      hasBits (2 ^ d) (bitset rows p) := by
    refine hasBits_of_atLeast (deep.count (name := fun i => (rows.getD i []).at) ?_)
    rintro _ ⟨row, mem, rfl⟩
    obtain ⟨i, index⟩ := List.getElem?_of_mem (List.mem_filter.1 mem).1
    exact ⟨i, testBit_bitset.2 ⟨row, index, (List.mem_filter.1 mem).2⟩, by simp [index]⟩
  induction d generalizing p with
  | zero =>
    refine ⟨fun some => ?_, enough⟩
    obtain ⟨i, set⟩ := Nat.exists_testBit_of_ne_zero (x := bitset rows p) fun zero => by
      rw [zero] at some; cases some
    obtain ⟨row, index, kept⟩ := testBit_bitset.1 set
    exact ⟨_, row, List.mem_filter.2 ⟨List.mem_of_getElem? index, kept⟩, rfl⟩
  | succ d ih =>
    have below (x y) :
        growsTree (columns n k rows) d (Nat.land (bitset rows p) (bitset rows (·.at x == some y))) ↔
          ShattersTree (fun h => table (rows.filter p) h ∧ h x = some y) d := by
      rw [land_bitset]
      refine (ih _).trans ?_
      refine iff_of_eq (congrArg (ShattersTree · d) (funext fun h => propext ?_))
      simp only [table, List.mem_filter, Bool.and_eq_true, beq_iff_eq]
      exact ⟨fun ⟨row, ⟨mem, kept, cell⟩, same⟩ => ⟨⟨row, ⟨mem, kept⟩, same⟩, same ▸ cell⟩,
        fun ⟨⟨row, ⟨mem, kept⟩, same⟩, cell⟩ => ⟨row, ⟨mem, kept, same ▸ cell⟩, same⟩⟩
    have inside {x y} (deep : ShattersTree (fun h => table (rows.filter p) h ∧ h x = some y) d) :
        x < n ∧ y < k := by
      obtain ⟨h, ⟨row, mem, same⟩, cell⟩ := deep.mono (Nat.zero_le _) fun _ p => p
      exact over h ⟨row, (List.mem_filter.1 mem).1, same⟩ x y cell
    rw [growsTree, Bool.and_eq_true, List.any_eq_true]
    constructor
    · rintro ⟨_, _, column, two⟩
      obtain ⟨x, _, rfl⟩ := List.mem_map.1 column
      obtain ⟨a, _, b, _, ne, left, right⟩ := (twice_map List.nodup_range).1 two
      exact ⟨x, a, b, ne, (below x a).1 left, (below x b).1 right⟩
    · intro deep
      have ⟨x, a, b, ne, left, right⟩ := deep
      exact ⟨enough deep, _, List.mem_map_of_mem (List.mem_range.2 (inside left).1),
        (twice_map List.nodup_range).2 ⟨a, List.mem_range.2 (inside left).2, b,
          List.mem_range.2 (inside right).2, ne, (below x a).2 left, (below x b).2 right⟩⟩

def hasTree (n k : Nat) (rows : List Row) (depth : Nat) : Bool :=
  growsTree (columns n k rows) depth (bitset rows fun _ => true)

theorem hasTree_iff (listed : Lists n k H rows) : hasTree n k rows d ↔ ShattersTree H d := by
  rw [hasTree, growsTree_iff (over_table listed.fit), listed.same,
    List.filter_eq_self.2 fun _ _ => rfl]

theorem ShattersTree.lower (listed : Lists n k H rows) (found : hasTree n k rows d = true) :
    ShattersTree H d := (hasTree_iff listed).1 found

theorem ShattersTree.upper (listed : Lists n k H rows) (failed : hasTree n k rows (d + 1) = false) :
    ∀ e, ShattersTree H e → e ≤ d := fun _ deep => Nat.le_of_not_lt fun more => by
  rw [(hasTree_iff listed).2 (deep.mono more fun _ p => p)] at failed; cases failed

end Certify
