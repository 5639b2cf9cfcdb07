import Checker.Replays.TwoLabels
import Checker.Sparse.LocalTables
/-! # A piece of a local replay: the walk for two labels, on a local table -/
namespace Certify.Sparse
open Replay

variable {rows : Family} {points : Array Point} {S : List Point} {n size : Nat}

/-- The split of all rows into the others and these. -/
def splitOf (count : Nat) (everyone : Bitset) (holders : Array Nat) : Split :=
  let inside := Bitset.ofArray count holders
  ⟨everyone \ inside, inside⟩

/-- The splits of the rows by these points, without those that equal an earlier one. -/
def Family.splits (rows : Family) (n : Nat) (points : Array Point) : Array Split :=
  (distinctImages id (rows.transpose n points)).map (splitOf rows.size (.range rows.size))

/-- No `size` of the points are shattered by the rows within each cell. -/
def Family.refute (rows : Family) (n : Nat) (points : Array Point) (cells : Array Bitset)
    (size : Nat) (hints : Hints) : Check Unit :=
  let splits := rows.splits n points
  TwoLabels.refute hints splits cells (.range splits.size) size

/-- The rows with the numbers in the cell shatter `S`. -/
def Family.ShattersWithin (rows : Family) (S : List Point) (cell : Bitset) : Prop :=
  Patterns (fun h => h ∈ cell ∧ h < rows.size) (fun x inside h => x ∈ rows.getD h #[] ↔ inside) S

theorem Family.refute_sound {cells : Array Bitset} {hints : Hints} {system : SetSystem}
    (ok : rows.refute n system.points cells size hints = .ok ()) (simple : rows.Simple)
    (shatters : system.Shatters size S) (someCell : ∃ cell, cell ∈ cells)
    (within : ∀ cell ∈ cells, rows.ShattersWithin S cell) : False := by
  let split (x : Point) := splitOf rows.size (.range rows.size) (rows.holders x)
  have mem_side {x} (inside : Bool) (h : Nat) :
      h ∈ (split x).side inside ↔ h < rows.size ∧ (x ∈ rows.getD h #[] ↔ inside) := by
    cases inside <;>
      simp +contextual [split, splitOf, Split.side, Family.mem_holders,
        -Array.getD_eq_getD_getElem?]
  refine TwoLabels.refute_sound_of_sides (side := fun x => (split x).side) ok someCell
    ⟨shatters.nodup, fun x mem h => ?_, fun cell inCells wanted => ?_⟩ shatters.length
    fun x mem => ?_
  · simp +contextual [mem_side, -Array.getD_eq_getD_getElem?]
  · obtain ⟨h, ⟨inCell, isRow⟩, takes⟩ := within cell inCells wanted
    exact ⟨h, inCell, fun x mem => (mem_side _ h).2 ⟨isRow, takes x mem⟩⟩
  · have offered : split x ∈ rows.splits n system.points :=
      Array.mem_map_of_mem (mem_distinctImages.2
        ⟨_, simple.transpose_eq ▸ Array.mem_map_of_mem (shatters.listed x mem), rfl⟩)
    obtain ⟨i, isSplit, same⟩ := Array.getElem_of_mem offered
    exact ⟨i, Array.mem_range.2 isSplit,
      funext fun t => same ▸ (TwoLabels.sideOf_eq isSplit t).symm⟩

theorem Family.Shatters.within_first {first : Family} (shatters : first.Shatters S)
    (second : Family) : (first ++ second).ShattersWithin S (.range first.size) := by
  intro wanted
  obtain ⟨_, mem, takes⟩ := shatters wanted
  obtain ⟨h, isRow, rfl⟩ := Array.getElem_of_mem mem
  exact ⟨h, by simp; omega, by simpa [Array.getElem?_append_left, isRow] using takes⟩

theorem Family.Shatters.within_second {second : Family} (shatters : second.Shatters S)
    (first : Family) :
    (first ++ second).ShattersWithin S (.range (first.size + second.size) \ .range first.size) := by
  intro wanted
  obtain ⟨_, mem, takes⟩ := shatters wanted
  obtain ⟨h, isRow, rfl⟩ := Array.getElem_of_mem mem
  exact ⟨first.size + h, by simp [isRow], by simpa [Array.getElem?_append_right, isRow] using takes⟩

/-- Checks that `x` is not the first of `size + 1` shattered points. Without `whole`, only the sets
that hold `x` are read, which asks less of the other points. -/
def Core.refute (core : Core) (settings : Settings) (x size : Nat) (whole : Bool) (hints : Hints) :
    Check (PLift (∀ S, ¬ core.Starts x size S)) := do
  let n := core.points
  let tails := core.tails x
  let first := tails.trim n size
  if few : first.points.size < size then
    hints.finish 0
    return ⟨fun S starts => by
      have shatters : first.Shatters size S := starts.tails.trim
      exact Nat.not_le.2 few (shatters.length ▸ length_le_size shatters.nodup shatters.listed)⟩
  settings.expansion.allow (first.points.size * tails.sets.size / 64) "a local table"
  let table := (first.trim n size).trim n size
  have kept {S} (starts : core.Starts x size S) : table.Shatters size S :=
    starts.tails.trim.trim.trim
  let inside := Bitset.range table.sets.size
  if whole then
    let outside := core.outside x table.points
    let count := table.sets.size + outside.size
    let width := first.points.countP fun y => table.points.back?.any (y ≤ ·)
    settings.expansion.allow (width * count / 64) "a local table"
    let ⟨ok⟩ ← passes <|
      (table.sets ++ outside).refute n table.points #[inside, .range count \ inside] size hints
    return ⟨fun S starts => Family.refute_sound ok
      (fun set mem => (Array.mem_append.1 mem).elim (table.simple set) (core.outside_simple set))
      (kept starts) ⟨inside, by simp⟩ (by
        simpa using ⟨(kept starts).patterns.within_first outside,
          (starts.outside (kept starts).listed).within_second table.sets⟩)⟩
  else
    let ⟨ok⟩ ← passes (table.sets.refute n table.points #[inside] size hints)
    return ⟨fun S starts => Family.refute_sound ok table.simple (kept starts) ⟨inside, by simp⟩
      (by simpa using (kept starts).patterns.within_first #[])⟩
where
  passes (check : Check Unit) : Check (PLift (check = .ok ())) :=
    match check with
    | .ok () => .ok ⟨rfl⟩
    | .error failure => .error failure

end Certify.Sparse
