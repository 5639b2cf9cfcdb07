import Checker.Proofs.TwoLabels
import Checker.Replays.Searches
import Checker.Replays.TwoLabels
/-! # One piece of a replay: no shattered set holds the chosen points -/
namespace Certify.Replay

variable {table : Table} {kind : Kind} {size : Nat} {S : List Point}

/-- For each point, whether it is not among those given. -/
def allBut (points : Nat) (ruledOut : List Point) : Array Bool :=
  ruledOut.foldl (·.setIfInBounds · false) (.replicate points true)

theorem allBut_true {points x : Nat} {ruledOut : List Point} (absent : x ∉ ruledOut) :
    (allBut points ruledOut).getD x true := by
  refine List.foldlRecOn (motive := fun (marks : Array Bool) => marks.getD x true) ruledOut _ ?_
    fun marks unmarked y mem => ?_
  · simp only [Array.getD_eq_getD_getElem?, Array.getElem?_replicate]
    split <;> rfl
  · simpa [Array.getElem?_setIfInBounds_ne (ne_of_mem_of_not_mem mem absent)] using unmarked

/-- What a piece proves, given that the points `ruledOut` cannot join the chosen ones. -/
def Refuted (table : Table) (kind : Kind) (size : Nat) (chosen ruledOut : List Point) : Prop :=
  (∀ y ∈ ruledOut, Excludes kind table.members size (y :: chosen)) →
    Excludes kind table.members size chosen

/-- The chosen points of a piece. -/
structure Chosen (search : Search table kind size) where
  points : List Point
  nodup : points.Nodup
  haveSides : ∀ x ∈ points, x ∈ search.points

/-- A piece need only look among the points that have sides and are not ruled out. -/
theorem Search.refuted {search : Search table kind size} {chosen : Chosen search}
    {ruledOut : List Point}
    (none : ∀ S pick, IsWitness kind table.members size S → chosen.points ⊆ S →
      (∀ x ∈ S, x ∈ search.points ∧ x ∉ ruledOut) →
      ¬ ManyLabels.Sought search.sides #[search.everyone] (.range search.sides.size) pick S) :
    Refuted table kind size chosen.points ruledOut := by
  intro excluded S found holds
  obtain ⟨T, pick, witness, stay, haveSides, sought⟩ := search.covers S found
  have subset : chosen.points ⊆ T := fun x mem => stay x (chosen.haveSides x mem) (holds mem)
  exact none T pick witness subset (fun x mem => ⟨haveSides x mem, fun out =>
    excluded x out T witness (List.cons_subset.2 ⟨mem, subset⟩)⟩) sought

/-- The piece `many([all rows], the sides of the chosen points and of the others, size, chosen)`. -/
def Search.refuteMany (search : Search table kind size) (hints : Option Hints)
    (chosen : Chosen search) (ruledOut : List Point) :
    Check (PLift (Refuted table kind size chosen.points ruledOut)) :=
  let isOpen := allBut table.points (ruledOut.filter (!chosen.points.contains ·))
  let alive := (Array.range search.sides.size).filter fun a =>
    isOpen.getD (search.sides.point a) true
  match ok : ManyLabels.refute hints search.sides search.everyone alive size chosen.points with
  | .error failure => .error failure
  | .ok () => .ok ⟨search.refuted fun S pick witness subset allowed sought => by
    refine ManyLabels.refute_sound (pick := pick) ok ?_ witness.length chosen.nodup subset
    exact { sought with
      increasing := sought.increasing.filter _
      isLive := fun x mem t => Array.mem_filter.2 ⟨sought.isLive x mem t, by
        rw [sought.point x mem]
        exact allBut_true fun out => (allowed x mem).2 (List.mem_filter.1 out).1⟩ }⟩

/-! ## Two labels -/

/-- The one split at each point of a table with two labels. -/
def Search.splits (search : Search table kind size) : Array Split :=
  (Array.range table.points).map fun x => ⟨search.columns.rows x 0, search.columns.rows x 1⟩

theorem IsWitness.shattered (witness : IsWitness kind table.members size S)
    (search : Search table kind size) (two : table.labels ≤ 2) :
    Shattered #[search.everyone] (sideOf search.splits) S := by
  have mem_side {x} (mem : x ∈ S) (t h) : h ∈ sideOf search.splits x t ↔
      h < table.size ∧ table.row h x = some (if t then 1 else 0) := by
    cases t <;> simp [sideOf, Search.splits, Split.side, witness.inside table.over mem]
  refine ⟨witness.nodup, fun x mem h => by simp +contextual [mem_side mem], fun cell only T => ?_⟩
  obtain ⟨_, ⟨h, isRow, rfl⟩, cells⟩ := (kind.shatters_iff_vc table.over two).1 witness.shatters T
  exact ⟨h, Array.mem_singleton.1 only ▸ (search.mem_everyone h).2 isRow,
    fun x mem => (mem_side mem _ h).2 ⟨isRow, cells x mem⟩⟩

def cutByEach (splits : Array Split) (cells : Array Bitset) (chosen : List Point) : Array Bitset :=
  chosen.foldl (fun cells x => cut cells (sideOf splits x false) (sideOf splits x true)) cells

theorem Shattered.cutByEach {splits : Array Split} {cells : Array Bitset} {chosen : List Point}
    (shattered : Shattered cells (sideOf splits) S) (nodup : chosen.Nodup) (subset : chosen ⊆ S) :
    ∃ rest, Shattered (cutByEach splits cells chosen) (sideOf splits) rest ∧
      rest.length = S.length - chosen.length ∧ ∀ x ∈ rest, x ∈ S ∧ x ∉ chosen := by
  induction nodup generalizing S cells with
  | nil => exact ⟨S, shattered, rfl, by simp⟩
  | @cons x later new _ ih =>
    have mem := subset (.head _)
    obtain ⟨rest, within, length, others⟩ := ih (shattered.cut mem false true) fun z isLater =>
      (List.mem_erase_of_ne (new z isLater).symm).2 (subset (.tail _ isLater))
    refine ⟨rest, within, by rw [length, List.length_erase_of_mem mem, List.length_cons]; omega,
      fun z inRest => ?_⟩
    have ⟨different, inS⟩ := shattered.nodup.mem_erase_iff.1 (others z inRest).1
    exact ⟨inS, List.not_mem_cons_of_ne_of_not_mem different (others z inRest).2⟩

/-- The piece `two(the cells of the chosen points, the others' splits, size - their number)`. -/
def Search.refuteTwo (search : Search table kind size) (two : table.labels ≤ 2)
    (splits : { splits // splits = search.splits }) (hints : Hints) (chosen : Chosen search)
    (ruledOut : List Point) : Check (PLift (Refuted table kind size chosen.points ruledOut)) :=
  let isOpen := allBut table.points (chosen.points ++ ruledOut)
  let others := search.points.filter (isOpen.getD · true)
  let cells := cutByEach splits #[search.everyone] chosen.points
  match ok : TwoLabels.refute hints splits cells others (size - chosen.points.length) with
  | .error failure => .error failure
  | .ok () => .ok ⟨search.refuted fun S _ witness subset allowed _ => by
    obtain ⟨rest, shattered, length, later⟩ :=
      (splits.2 ▸ witness.shattered search two : Shattered _ (sideOf splits.1) S).cutByEach
        chosen.nodup subset
    refine TwoLabels.refute_sound ok shattered (witness.length ▸ length) fun x mem => ?_
    have ⟨inS, notChosen⟩ := later x mem
    exact Array.mem_filter.2
      ⟨(allowed x inS).1, allBut_true (List.not_mem_append notChosen (allowed x inS).2)⟩⟩

end Certify.Replay
