import Checker.Replays.Cells
import Checker.Replays.Hints
/-! # The walk for two labels

This is `two` of docs/replay.md, over a plain array of splits. A candidate is the number of a
split, so the walk never touches the reference counts of the splits, which threads share. -/
namespace Certify.Replay

structure Split where
  first : Bitset
  second : Bitset
  deriving Inhabited

@[inline] def Split.side (split : Split) (t : Bool) : Bitset :=
  if t then split.second else split.first

/-- The sides of split number `x`. -/
def sideOf (splits : Array Split) (x : Nat) (t : Bool) : Bitset := (splits.getD x default).side t

namespace TwoLabels

/-- Whether side `place % 2` of the candidate has too few rows in cell `place / 2`. -/
@[inline] def isDead (splits : Array Split) (cells : Array Bitset) (need candidate place : Nat) :
    Bool :=
  if inside : candidate < splits.size ∧ place >>> 1 < cells.size then
    !cells[place >>> 1].shareAtLeast (splits[candidate].side (place &&& 1 == 1)) need
  else false

/-- `isDead` in the cut of the `count` cells by the chosen split. Most choices leave too few
candidates to go on with, and then the cut is never built. -/
@[inline] def isDeadInCut (splits : Array Split) (cells : Cells) (chosen : Split)
    (count need candidate place : Nat) : Bool :=
  let isSecond : Bool := count ≤ place >>> 1
  let cell := if isSecond then place >>> 1 - count else place >>> 1
  if inside : candidate < splits.size then
    cells.hasFew cell (chosen.side isSecond) (splits[candidate].side (place &&& 1 == 1)) need
  else false

/-- Chooses each candidate in turn, while `r` are left, and gives the position after the hints that
it used. `need` is `2 ^ (r - 2)`. -/
def walk (hints : @& Hints) (splits : @& Array Split) (r need : Nat) (cells : @& Cells)
    (candidates : Array Nat) (position : Nat) : Check Nat :=
  if candidates.size < r then .ok position
  else if _deep : r ≤ 1 then reject survivor
  else do
    let i ← hints.index position candidates.size
    let x := candidates[i]
    if inside : x < splits.size then
      let rest := candidates.eraseIdx i
      let count := cells.size
      let kept ← hints.sift (position + 1) (4 * count) rest
        (isDeadInCut splits cells splits[x] count need)
      let position := position + 1 + rest.size
      let position ← show Check Nat from
        if kept.size < r - 1 then .ok position
        else walk hints splits (r - 1) (need >>> 1)
          (cells.cut splits[x].first splits[x].second (kept.size + 2 - r)) kept position
      walk hints splits r need cells rest position
    else Hints.outOfRange
termination_by (r, candidates.size)
decreasing_by
  · exact .left _ _ (by omega)
  · exact .right _ (by rw [Array.size_eraseIdx]; omega)

variable {hints : Hints} {splits : Array Split} {cells : Array Bitset} {candidates : Array Nat}
  {S : List Nat} {r x z place : Nat}

theorem sideOf_eq (inside : x < splits.size) (t : Bool) : splits[x].side t = sideOf splits x t := by
  simp [sideOf, inside]

theorem not_isDead (shattered : Shattered cells (sideOf splits) S) (mem : x ∈ S) :
    isDead splits cells (2 ^ (S.length - 1)) x place = false := by
  rw [isDead]
  split
  · rw [sideOf_eq, shattered.alive mem _ (Array.getElem_mem _)]; rfl
  · rfl

theorem not_isDeadInCut {cells : Cells} {count : Nat}
    (shattered : Shattered cells.all (sideOf splits) S) (chosen : x ∈ S)
    (inside : x < splits.size) (other : z ∈ S.erase x) :
    isDeadInCut splits cells splits[x] count (2 ^ (S.length - 2)) z place = false := by
  simp only [isDeadInCut, sideOf_eq, shattered.not_hasFew chosen other]
  simp

/-- The walk comes to a first member of a shattered set. The others are not dropped then, so the
inner walk is made, and it fails. -/
theorem walk_sound {cells : Cells} {candidates : Array Nat} {S : List Nat}
    {r need position last : Nat}
    (ok : walk hints splits r need cells candidates position = .ok last)
    (shattered : Shattered cells.all (sideOf splits) S) (length : S.length = r)
    (subset : ∀ x ∈ S, x ∈ candidates) (power : 2 ≤ r → need = 2 ^ (r - 2)) : False := by
  rw [walk, if_neg (Nat.not_lt.2 (length ▸ length_le_size shattered.nodup subset))] at ok
  split at ok
  · cases ok
  obtain ⟨i, -, ok⟩ := bind_eq_ok.1 ok
  dsimp only at ok
  split at ok
  case isFalse => cases ok
  rename_i deep inside
  obtain ⟨kept, sifted, ok⟩ := bind_eq_ok.1 ok
  obtain ⟨_, inner, later⟩ := bind_eq_ok.1 ok
  by_cases chosen : candidates[i] ∈ S
  · have rest := shattered.cutProduct chosen false true (kept.size + 2 - r)
    have shorter : (S.erase candidates[i]).length = r - 1 :=
      length ▸ List.length_erase_of_mem chosen
    have survive (z) (other : z ∈ S.erase candidates[i]) : z ∈ kept := by
      have ⟨different, mem⟩ := shattered.nodup.mem_erase_iff.1 other
      refine (Hints.sift_sound sifted).2 z (mem_eraseIdx i (subset z mem) different) fun _ => ?_
      rw [power (by omega), ← length]
      exact not_isDeadInCut shattered chosen inside other
    rw [if_neg (Nat.not_lt.2 (shorter ▸ length_le_size rest.nodup survive))] at inner
    rw [← sideOf_eq inside, ← sideOf_eq inside] at rest
    refine walk_sound inner rest shorter survive fun _ => ?_
    rw [power (by omega), Nat.shiftRight_eq_div_pow, show r - 2 = r - 1 - 2 + 1 by omega]
    omega
  · exact walk_sound later shattered length
      (fun z mem => mem_eraseIdx i (subset z mem) fun same => chosen (same ▸ mem)) power
termination_by (r, candidates.size)
decreasing_by all_goals first
  | exact .left _ _ (by omega)
  | exact .right _ (by rw [Array.size_eraseIdx]; exact Nat.sub_one_lt_of_lt i.isLt)

/-- `two(cells, candidates, r)`, which must use all the hints. The caller must bound `r`. -/
def refute (hints : @& Hints) (splits : @& Array Split) (cells : @& Array Bitset)
    (candidates : @& Array Nat) (r : Nat) : Check Unit := do
  let need := 2 ^ (r - 1)
  let kept ← hints.sift 0 (2 * cells.size) candidates (isDead splits cells need)
  hints.finish (← walk hints splits r (2 ^ (r - 2)) (.of cells) kept candidates.size)

/-- If the walk does not fail, no `r` candidates are shattered within every cell. -/
theorem refute_sound (ok : refute hints splits cells candidates r = .ok ())
    (shattered : Shattered cells (sideOf splits) S) (length : S.length = r)
    (subset : ∀ x ∈ S, x ∈ candidates) : False := by
  obtain ⟨kept, sifted, ok⟩ := bind_eq_ok.1 ok
  obtain ⟨_, walked, -⟩ := bind_eq_ok.1 ok
  refine walk_sound walked shattered.product length (fun x mem => ?_) fun _ => rfl
  exact (Hints.sift_sound sifted).2 x (subset x mem) fun _ => length ▸ not_isDead shattered mem

/-- The same for points that are not numbers of splits: each need only have a candidate with its
sides. No two have the same candidate, since equal splits are not shattered together. -/
theorem refute_sound_of_sides {side : Point → Bool → Bitset}
    (ok : refute hints splits cells candidates r = .ok ()) (someCell : ∃ cell, cell ∈ cells)
    (shattered : Shattered cells side S) (length : S.length = r)
    (offered : ∀ x ∈ S, ∃ c ∈ candidates, sideOf splits c = side x) : False := by
  have ⟨number, numbered⟩ := Classical.axiomOfChoice fun x =>
    show ∃ c, x ∈ S → c ∈ candidates ∧ sideOf splits c = side x from
      if mem : x ∈ S then (offered x mem).imp fun _ found _ => found else ⟨0, (absurd · mem)⟩
  refine refute_sound (S := S.map number) ok ⟨?_, ?_, fun cell inCells T => ?_⟩ (by simpa)
    (List.forall_mem_map.2 fun x mem => (numbered x mem).1)
  · refine nodup_map shattered.nodup fun x memX z memZ same =>
      Decidable.by_contra fun different => ?_
    obtain ⟨cell, inCells⟩ := someCell
    obtain ⟨h, -, sides⟩ := shattered.patterns cell inCells (· == z)
    have equal : side x = side z := by rw [← (numbered x memX).2, same, (numbered z memZ).2]
    exact shattered.disjoint z memZ h (by simpa using sides z memZ)
      (by simpa [equal, beq_false_of_ne different] using sides x memX)
  · exact List.forall_mem_map.2 fun x mem => (numbered x mem).2 ▸ shattered.disjoint x mem
  · obtain ⟨h, inCell, sides⟩ := shattered.patterns cell inCells (T ∘ number)
    exact ⟨h, inCell, List.forall_mem_map.2 fun x mem => by
      simpa [(numbered x mem).2] using sides x mem⟩

end TwoLabels
end Certify.Replay
