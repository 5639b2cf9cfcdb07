import Checker.Searches.Backtracking
import Checker.Searches.TraceCounts
/-! # Upper bounds on the growth function

The search keeps the rows in cells, by their traces on the points chosen so far. -/
namespace Certify.Searches

variable {α : Type}

structure Cells where
  /-- The cells with two rows or more. The others are only counted. -/
  crowded : List (List Nat)
  singles : Nat
  candidates : List Labelling

namespace Cells

/-- The traces, if each crowded cell gives so many. -/
@[inline] def total (cells : Cells) (traces : List Nat → Nat) : Nat :=
  cells.crowded.foldl (fun sum cell => sum + traces cell) cells.singles

theorem total_eq {cells : Cells} {traces : List Nat → Nat} :
    cells.total traces = cells.singles + (cells.crowded.map traces).sum := by
  rw [total]
  generalize cells.singles = start
  induction cells.crowded generalizing start <;> grind

@[inline] def add (cells : Cells) : List Nat → Cells
  | [] => cells
  | [_] => { cells with singles := cells.singles + 1 }
  | cell => { cells with crowded := cell :: cells.crowded }

def choose (cells : Cells) (point : Labelling) (later : List Labelling) : Cells :=
  cells.crowded.foldl (fun sofar cell => (point.split cell).foldl add sofar)
    ⟨[], cells.singles, later⟩

theorem choose_spec (cells : Cells) (point : Labelling) (later rest : List Labelling) :
    (cells.choose point later).candidates = later ∧
    cells.total (traceCount (point :: rest)) ≤
      (cells.choose point later).total (traceCount rest) := by
  have added (parts : List (List Nat)) (start : Cells) :
      (parts.foldl add start).candidates = start.candidates ∧
      start.total (traceCount rest) + (parts.map (traceCount rest)).sum ≤
        (parts.foldl add start).total (traceCount rest) := by
    induction parts generalizing start with
    | nil => simp
    | cons part parts ih =>
      have := ih (start.add part)
      have := @traceCount_le_length rest part
      clear ih
      match part with
      | [] | [_] | _ :: _ :: _ => simp only [total_eq, add, List.foldl_cons] at *; grind
  have all := added (cells.crowded.flatMap fun cell => (point.split cell).toList)
    ⟨[], cells.singles, later⟩
  simp only [List.foldl_flatMap, Array.foldl_toList] at all
  refine ⟨all.1, Nat.le_trans (Nat.le_of_eq ?_) all.2⟩
  simp only [total_eq]
  induction cells.crowded with
  | nil => rfl
  | cons cell others ih =>
    simp only [List.flatMap_cons, List.map_append, List.sum_append, List.map_cons,
      List.sum_cons] at ih ⊢
    rw [traceCount]
    omega

/-- The search for points with more than `most` traces, if none has more than `k` labels. With `r`
points to come, a cell of `n` rows gives at most `min n (k ^ r)` traces. -/
def search (k most : Nat) : Backtracking Cells where
  children left cells :=
    let mostParts := k ^ (left + 1)
    if cells.total (min ·.length mostParts) ≤ most then [] else
      let choices := firstChoices left cells.candidates
      let choices := if left = 0
        then choices.filter fun (point, _) => most < cells.total (lastCount point)
        else choices
      choices.map fun (point, later) _ => cells.choose point later
  Solvable left cells := ∃ points : List Labelling, points.Sublist cells.candidates ∧
    points.length = left ∧ (∀ point ∈ points, point.labels ≤ k) ∧
    most < cells.total (traceCount points)
  descend := by
    rintro left cells ⟨_ | ⟨point, rest⟩, among, ⟨⟩, few, many⟩
    have exceeds {bound} (above : ∀ cell, traceCount (point :: rest) cell ≤ bound cell) :
        most < cells.total bound := by
      have := sum_le_sum (items := cells.crowded) fun cell _ => above cell
      rw [total_eq] at many ⊢
      omega
    obtain ⟨later, choice, ahead⟩ := firstChoices_of_sublist among
    have ⟨candidates, more⟩ := choose_spec cells point later rest
    refine ⟨fun _ => cells.choose point later, ?_, rest, candidates.symm ▸ ahead, rfl,
      fun _ mem => few _ (.tail _ mem), Nat.lt_of_lt_of_le many more⟩
    have room := exceeds fun _ => Nat.le_min.2 ⟨traceCount_le_length, traceCount_le_pow few⟩
    simp only [List.length_cons] at room
    simp only [Nat.not_le.2 room, if_false]
    refine List.mem_map.2 ⟨(point, later), ?_, rfl⟩
    split
    next last =>
      cases List.length_eq_zero_iff.1 last
      exact List.mem_filter.2 ⟨choice, decide_eq_true (exceeds fun _ => traceCount_le_lastCount)⟩
    next => exact choice

end Cells

/-- A sublist can be padded to any length up to that of the whole. -/
theorem exists_padding {part whole : List α} (among : part.Sublist whole) {size : Nat}
    (short : part.length ≤ size) :
    ∃ padded, part ⊆ padded ∧ padded.Sublist whole ∧ padded.length = min size whole.length := by
  induction among generalizing size with
  | slnil => exact ⟨[], by simp⟩
  | @cons part whole a among ih =>
    by_cases room : whole.length < size
    · exact ⟨a :: whole, (among.cons a).subset, .refl _, by grind⟩
    · obtain ⟨padded, more, among, length⟩ := ih short
      exact ⟨padded, more, among.cons a, by grind⟩
  | cons_cons a _ ih =>
    obtain ⟨padded, more, among, length⟩ := ih (size := size - 1) (by grind)
    exact ⟨a :: padded, List.cons_subset_cons a more, among.cons_cons a, by grind⟩

/-- Different values on the class come from different rows. -/
theorem exists_rows {table : Table} {f : Hypothesis → α} {d : Nat}
    (many : AtLeast (fun value => ∃ h, table.members h ∧ value = f h) d) :
    ∃ rows : List Nat, rows.length = d ∧ (∀ h ∈ rows, h < table.size) ∧
      rows.Pairwise fun g h => f (table.row g) ≠ f (table.row h) := by
  obtain ⟨values, nodup, rfl, all⟩ := many
  suffices ∃ rows : List Nat, rows.map (f <| table.row ·) = values ∧ ∀ h ∈ rows, h < table.size by
    obtain ⟨rows, rfl, areRows⟩ := this
    exact ⟨rows, by simp, areRows, List.pairwise_map.1 nodup⟩
  clear nodup
  induction values with
  | nil => exact ⟨[], by simp⟩
  | cons value rest ih =>
    obtain ⟨⟨_, ⟨h, isRow, rfl⟩, rfl⟩, others⟩ := List.forall_mem_cons.1 all
    obtain ⟨rows, rfl, areRows⟩ := ih others
    exact ⟨h :: rows, rfl, List.forall_mem_cons.2 ⟨isRow, areRows⟩⟩

/-- Each list has a sublist with its chosen members once each. -/
theorem exists_sublist (whole chosen : List α) : ∃ part : List α, part.Sublist whole ∧
    part.length ≤ chosen.length ∧ ∀ a ∈ chosen, a ∈ whole → a ∈ part := by
  classical
  induction whole generalizing chosen with
  | nil => exact ⟨[], by simp⟩
  | cons b rest ih =>
    obtain ⟨part, among, short, all⟩ := ih (chosen.erase b)
    by_cases isChosen : b ∈ chosen
    · have := List.length_pos_of_mem isChosen
      exact ⟨b :: part, among.cons_cons b, by grind, by grind⟩
    · exact ⟨part, among.cons b, by grind, by grind⟩

/-- The partitions at the points, padded to the size that is searched, have as many traces. -/
theorem solvable_of_manyTraces {table : Table} {all : List Partition} {S : List Point}
    {size most : Nat} (total : table.toClass.Total) (covers : Covers table all)
    (short : S.length ≤ size)
    (many : AtLeast (fun trace => ∃ h, table.members h ∧ trace = S.map h) (most + 1)) :
    (Cells.search (mostLabels all) most).Solvable (min size all.length)
      ⟨[List.range table.size], 0, all.map (.ofPartition table.size)⟩ := by
  obtain ⟨rows, length, areRows, differ⟩ := exists_rows many
  let partitionAt (x : Point) := Classical.epsilon fun parts => parts ∈ all ∧ parts.IsAt table x
  obtain ⟨part, among, fewer, chosen⟩ := exists_sublist all (S.map partitionAt)
  obtain ⟨padded, more, among, padding⟩ := exists_padding among (size := size) (by grind)
  refine ⟨padded.map (.ofPartition table.size), among.map _, by simpa using padding,
    List.forall_mem_map.2 fun parts mem => le_mostLabels.2 parts (among.subset mem), ?_⟩
  rw [Nat.lt_iff_add_one_le, ← length, Cells.total, List.foldl_cons, List.foldl_nil, Nat.zero_add]
  refine length_le_traceCount (fun h mem => List.mem_range.2 (areRows h mem))
    (List.forall_mem_map.2 fun parts mem h listed => ?_)
    (differ.imp_of_mem fun {g h} first second traces => ?_)
  · rw [Labelling.ofPartition_ofRow (areRows h listed)]
    exact covers.label_lt total (among.subset mem) (areRows h listed)
  have isOther := areRows g first
  have isRow := areRows h second
  obtain ⟨x, mem, differs⟩ : ∃ x ∈ S, table.row g x ≠ table.row h x := by simpa using traces
  obtain ⟨defined, found⟩ := covers.of_total total isOther isRow differs
  have ⟨listed, isAt⟩ := Classical.epsilon_spec found
  refine ⟨_, List.mem_map_of_mem (more (chosen _ (List.mem_map_of_mem mem) listed)), ?_⟩
  rw [Labelling.ofPartition_ofRow isOther, Labelling.ofPartition_ofRow isRow]
  exact mt (isAt.label_eq_iff isOther isRow (defined h isRow)).1 differs

/-- A search finds no `size` points with more than `most` traces. -/
def fewTraces : TableRule := fun step table valid => do
  step.keys.expectKeys ["size", "most"]
  let ⟨total⟩ ← table.requireTotal valid
  let ⟨size, _⟩ ← (step.keys.get "size").asNatural "size"
  let ⟨most, _⟩ ← (step.keys.get "most").asNatural "most"
  if fewRows : table.size ≤ most then
    return .below (.growth size) (most + 1) valid.proper fun ⟨S, _, many⟩ => by
      obtain ⟨rows, length, areRows, differ⟩ := exists_rows many
      have := length_le_of_lt (differ.imp (mt (by rintro rfl; rfl))) areRows
      omega
  else
    table.allowDense step.settings
    let ⟨all, covers⟩ ← partitions step.settings table valid
    let everyone := List.range table.size
    let root : Cells := ⟨[everyone], 0, all.map (.ofPartition table.size)⟩
    let search := Cells.search (mostLabels all) most
    let reason := s!"some {size} points have more than {most} traces"
    let ⟨unsolvable⟩ : PLift (¬ search.Solvable (min size all.length) root) ←
      if trivial : min size all.length = 0 ∧ 0 < most then
        pure ⟨fun ⟨points, _, length, _, many⟩ => by
          cases List.length_eq_zero_iff.1 (length.trans trivial.1)
          simp [root, Cells.total, traceCount] at many
          omega⟩
      else search.refute step reason root _
    return .below (.growth size) (most + 1) valid.proper fun ⟨S, short, many⟩ =>
      unsolvable (solvable_of_manyTraces total covers short many)

end Certify.Searches
