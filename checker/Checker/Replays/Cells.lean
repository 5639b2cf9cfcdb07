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

/-- The points of `S`, with the two sides `side x false` and `side x true` at each, take every
pattern within every cell. -/
structure Shattered (cells : Array Bitset) (side : Point → Bool → Bitset) (S : List Point) :
    Prop where
  nodup : S.Nodup
  disjoint : ∀ x ∈ S, ∀ h ∈ side x true, h ∉ side x false
  patterns : ∀ cell ∈ cells, Patterns (· ∈ cell) (fun x t h => h ∈ side x t) S

namespace Shattered
variable {cells parts : Array Bitset} {side : Point → Bool → Bitset} {S : List Point} {x : Point}

/-- Once `x` is chosen, the others are shattered within each side of it. -/
theorem within (shattered : Shattered cells side S) (chosen : x ∈ S)
    (inside : ∀ part ∈ parts, ∃ cell ∈ cells, ∃ t, cell ∩ side x t = part) :
    Shattered parts side (S.erase x) where
  nodup := shattered.nodup.erase x
  disjoint z mem := shattered.disjoint z (List.mem_of_mem_erase mem)
  patterns part mem := by
    obtain ⟨cell, old, t, rfl⟩ := inside part mem
    simpa using (shattered.patterns cell old).fix shattered.nodup chosen t

theorem cut (shattered : Shattered cells side S) (chosen : x ∈ S) (s t : Bool) :
    Shattered (cut cells (side x s) (side x t)) side (S.erase x) :=
  shattered.within chosen fun _ mem =>
    have ⟨cell, old, either⟩ := mem_cut.1 mem
    ⟨cell, old, either.elim (⟨s, ·⟩) (⟨t, ·⟩)⟩

/-- **The counting lemma.** Each side holds a row of the cell for each pattern of the others. -/
theorem alive (shattered : Shattered cells side S) (mem : x ∈ S) (t : Bool) {cell : Bitset}
    (inCells : cell ∈ cells) : cell.shareAtLeast (side x t) (2 ^ (S.length - 1)) := by
  have rest := shattered.within (parts := #[cell ∩ side x t]) mem
    fun _ only => ⟨cell, inCells, t, (Array.mem_singleton.1 only).symm⟩
  rw [Bitset.shareAtLeast_iff, Bitset.le_count_iff, ← List.length_erase_of_mem mem]
  exact (rest.patterns _ (Array.mem_singleton.2 rfl)).count rest.nodup rest.disjoint

/-- The counting lemma, for a cell that is cut by a side of `x` only as it is counted. -/
theorem alive_within (shattered : Shattered cells side S) (chosen : x ∈ S) {z : Point}
    (other : z ∈ S.erase x) (s t : Bool) {cell : Bitset} (inCells : cell ∈ cells) :
    cell.shareAtLeast₃ (side x s) (side z t) (2 ^ (S.length - 2)) := by
  simpa [Bitset.shareAtLeast₃_eq, List.length_erase_of_mem chosen, Nat.sub_sub] using
    (shattered.cut chosen s s).alive other t (mem_cut.2 ⟨cell, inCells, .inl rfl⟩)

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
