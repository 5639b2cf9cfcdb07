import Checker.Bitsets.Count
/-! # Splits that are shattered within cells

Chosen splits cut the rows into cells, one for each pattern of their sides. Both walks of
docs/replay.md rest on the lemmas of this file. -/
namespace Certify.Replay

/-- Every cell within the first side, and then every cell within the second. -/
def cut (cells : @& Array Bitset) (first second : @& Bitset) : Array Bitset :=
  let low := cells.foldl (·.push <| · ∩ first) (.emptyWithCapacity (cells.size + cells.size))
  cells.foldl (·.push <| · ∩ second) low

theorem mem_cut {cells : Array Bitset} {first second part : Bitset} :
    part ∈ cut cells first second ↔ ∃ cell ∈ cells, cell ∩ first = part ∨ cell ∩ second = part := by
  simp [cut, and_or_left, exists_or]

/-- The cells as a product: each is an `early` set within a `late` one. The number of cells doubles
with each split, and most are never counted in, so it would be slow to build them all. -/
structure Cells where
  early : Array Bitset
  late : Array Bitset

namespace Cells

def of (cells : @& Array Bitset) : Cells := ⟨cells, #[cells.foldl (· ∪ ·) .empty]⟩

@[inline] def size (cells : Cells) : Nat := cells.early.size * cells.late.size

def all (cells : @& Cells) : Array Bitset :=
  cells.late.flatMap fun late => cells.early.map (· ∩ late)

theorem mem_all {cells : Cells} {cell : Bitset} :
    cell ∈ cells.all ↔ ∃ late ∈ cells.late, ∃ early ∈ cells.early, early ∩ late = cell := by
  simp [all]

/-- Cuts the cells by one more split. If the walk will have many `choices` in them, it will cut
them often, and it pays to multiply out the product first. -/
def cut (cells : @& Cells) (first second : @& Bitset) (choices : @& Nat) : Cells :=
  if cells.early.size ≤ 2 || 4 * cells.early.size ≤ choices * choices then
    ⟨cells.all, #[first, second]⟩
  else ⟨cells.early, Replay.cut cells.late first second⟩

/-- Applies `f` to the two factors of cell number `c`, if there is such a cell. -/
@[inline] def withCell {α : Type} (cells : Cells) (c : Nat) (otherwise : α)
    (f : Bitset → Bitset → α) : α :=
  -- Division is quicker on 32 bits.
  let i := (c.toUInt32 % cells.early.size.toUInt32).toNat
  let j := (c.toUInt32 / cells.early.size.toUInt32).toNat
  if inside : i < cells.early.size ∧ j < cells.late.size then f cells.early[i] cells.late[j]
  else otherwise

/-- Whether fewer than `need` rows of cell number `c` are on both of the sides. -/
@[inline] def hasFew (cells : Cells) (c : Nat) (chosen other : Bitset) (need : Nat) : Bool :=
  cells.withCell c false fun early late => !early.shareAtLeast₄ late chosen other need

end Cells

/-- The points of `S`, with the two sides `side x false` and `side x true` at each, take every
pattern within every cell. -/
structure Shattered (cells : Array Bitset) (side : Point → Bool → Bitset) (S : List Point) :
    Prop where
  nodup : S.Nodup
  disjoint : ∀ x ∈ S, ∀ h ∈ side x true, h ∉ side x false
  patterns : ∀ cell ∈ cells, Patterns (· ∈ cell) (fun x t h => h ∈ side x t) S

namespace Shattered
variable {cells parts : Array Bitset} {side : Point → Bool → Bitset} {S : List Point} {x : Point}

theorem widen (shattered : Shattered cells side S)
    (larger : ∀ part ∈ parts, ∃ cell ∈ cells, ∀ h ∈ cell, h ∈ part) : Shattered parts side S :=
  { shattered with
    patterns := fun part mem T =>
      have ⟨cell, old, subset⟩ := larger part mem
      (shattered.patterns cell old T).imp fun h => And.imp_left (subset h) }

theorem product (shattered : Shattered cells side S) : Shattered (Cells.of cells).all side S := by
  refine shattered.widen fun _ mem => ?_
  obtain ⟨_, only, cell, old, rfl⟩ := Cells.mem_all.1 mem
  refine ⟨cell, old, fun h inCell => Bitset.mem_inter.2 ⟨inCell, ?_⟩⟩
  obtain ⟨i, inside, rfl⟩ := Array.getElem_of_mem old
  rw [Array.mem_singleton.1 only]
  refine Array.foldl_induction (fun k rows => i < k → h ∈ rows) nofun
    (fun k _ earlier reached => Bitset.mem_union.2 ?_) inside
  exact (Nat.lt_succ_iff_lt_or_eq.1 reached).imp earlier (by rintro rfl; exact inCell)

/-- Once `x` is chosen, the others are shattered within each side of it. -/
theorem cut (shattered : Shattered cells side S) (chosen : x ∈ S) (s t : Bool) :
    Shattered (cut cells (side x s) (side x t)) side (S.erase x) where
  nodup := shattered.nodup.erase x
  disjoint z mem := shattered.disjoint z (List.mem_of_mem_erase mem)
  patterns part mem := by
    obtain ⟨cell, old, rfl | rfl⟩ := mem_cut.1 mem <;>
      simpa using (shattered.patterns cell old).fix shattered.nodup chosen _

theorem cutProduct {cells : Cells} (shattered : Shattered cells.all side S) (chosen : x ∈ S)
    (s t : Bool) (choices : Nat) :
    Shattered (cells.cut (side x s) (side x t) choices).all side (S.erase x) := by
  refine (shattered.cut chosen s t).widen fun _ mem => ?_
  obtain ⟨late, isLate, early, isEarly, rfl⟩ := Cells.mem_all.1 mem
  rw [Cells.cut] at isLate isEarly
  split at isLate
  · rw [if_pos ‹_›] at isEarly
    refine ⟨_, mem_cut.2 ⟨early, isEarly, ?_⟩, fun _ => id⟩
    rcases (by simpa using isLate : late = _ ∨ late = _) with rfl | rfl <;> simp
  · rw [if_neg ‹_›] at isEarly
    obtain ⟨old, isOld, rfl | rfl⟩ := mem_cut.1 isLate
    · exact ⟨_, mem_cut.2 ⟨_, Cells.mem_all.2 ⟨_, isOld, _, isEarly, rfl⟩, .inl rfl⟩, by simp_all⟩
    · exact ⟨_, mem_cut.2 ⟨_, Cells.mem_all.2 ⟨_, isOld, _, isEarly, rfl⟩, .inr rfl⟩, by simp_all⟩

/-- **The counting lemma.** Each side holds a row of the cell for each pattern of the others. -/
theorem alive (shattered : Shattered cells side S) (mem : x ∈ S) (t : Bool) {cell : Bitset}
    (inCells : cell ∈ cells) : cell.shareAtLeast (side x t) (2 ^ (S.length - 1)) := by
  have rest := shattered.cut mem t t
  rw [Bitset.shareAtLeast_iff, Bitset.le_count_iff, ← List.length_erase_of_mem mem]
  exact (rest.patterns _ (mem_cut.2 ⟨cell, inCells, .inl rfl⟩)).count rest.nodup rest.disjoint

/-- The counting lemma, within a side of the chosen point. -/
theorem alive_within (shattered : Shattered cells side S) (chosen : x ∈ S) {z : Point}
    (other : z ∈ S.erase x) (s t : Bool) {cell : Bitset} (inCells : cell ∈ cells) :
    (cell ∩ side x s).shareAtLeast (side z t) (2 ^ (S.length - 2)) := by
  have := (shattered.cut chosen s s).alive other t (mem_cut.2 ⟨cell, inCells, .inl rfl⟩)
  rwa [List.length_erase_of_mem chosen, Nat.sub_sub] at this

theorem not_hasFew {cells : Cells} (shattered : Shattered cells.all side S) (chosen : x ∈ S)
    {z : Point} (other : z ∈ S.erase x) (s t : Bool) (c : Nat) :
    cells.hasFew c (side x s) (side z t) (2 ^ (S.length - 2)) = false := by
  rw [Cells.hasFew, Cells.withCell]
  refine dite_eq_right_iff.2 fun ⟨isEarly, isLate⟩ => ?_
  rw [Bitset.shareAtLeast₄_eq, shattered.alive_within chosen other s t
    (Cells.mem_all.2 ⟨_, Array.getElem_mem isLate, _, Array.getElem_mem isEarly, rfl⟩)]
  rfl

end Shattered

theorem length_le_size {S : List Nat} {items : Array Nat} (nodup : S.Nodup)
    (subset : ∀ x ∈ S, x ∈ items) : S.length ≤ items.size :=
  nodup.length_le_of_subset fun x mem => Array.mem_toList_iff.2 (subset x mem)

theorem mem_eraseIdx {items : Array Nat} {x : Nat} (i : Fin items.size) (mem : x ∈ items)
    (other : x ≠ items[i]) : x ∈ items.eraseIdx i := by
  obtain ⟨j, inside, rfl⟩ := Array.getElem_of_mem mem
  exact Array.mem_eraseIdx_iff_getElem.2 ⟨j, inside, by rintro rfl; exact other rfl, rfl⟩

theorem bind_eq_ok {ε α β : Type} {first : Except ε α} {next : α → Except ε β} {b : β} :
    first >>= next = .ok b ↔ ∃ a, first = .ok a ∧ next a = .ok b := by
  cases first <;> simp [bind, Except.bind]

def survivor : String := "a split survives to the last level"

end Certify.Replay
