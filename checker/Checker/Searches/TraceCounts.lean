import Checker.Core.Sums
import Checker.Searches.Partitions
/-! # Counting the traces of some rows, by splitting them at one point after another -/
namespace Certify.Searches

/-- A point, as the label of each row there. -/
structure Labelling where
  labels : Nat
  ofRow : Array Nat

namespace Labelling
variable {point : Labelling} {cell : List Nat}

/-- A cell's rows, by their labels. Some parts may be empty. -/
def split (point : @& Labelling) (cell : @& List Nat) : Array (List Nat) :=
  cell.foldl (init := .replicate point.labels []) fun parts h =>
    parts.modify (point.ofRow.getD h 0) (h :: ·)

theorem toList_split : (point.split cell).toList =
    (List.range point.labels).map fun y => cell.reverse.filter (point.ofRow.getD · 0 == y) := by
  rw [split, ← List.foldr_reverse]
  refine List.ext_getElem? fun y => ?_
  induction cell.reverse with
  | nil => by_cases isLabel : y < point.labels <;> simp [isLabel]
  | cons h rest ih =>
    rw [Array.getElem?_toList] at ih ⊢
    rw [List.foldr_cons, Array.getElem?_modify, ih]
    by_cases isLabel : y < point.labels <;> grind

/-- Gives the rows of the parts the labels from `first` on. -/
def fill (size first : Nat) : Partition → Array Nat
  | [] => .replicate size first
  | part :: rest => updateRows (fun _ => first) part (fill size (first + 1) rest)

def ofPartition (size : Nat) (parts : Partition) : Labelling := ⟨parts.length, fill size 0 parts⟩

theorem ofPartition_ofRow {size h : Nat} {parts : Partition} (isRow : h < size) :
    (ofPartition size parts).ofRow.getD h 0 = parts.label h := by
  suffices ∀ first, (fill size first parts)[h]? = some (first + parts.label h) by
    simp [ofPartition, this]
  induction parts with
  | nil => simp [fill, Partition.label, isRow]
  | cons part rest ih =>
    simp only [fill, getElem?_updateRows, ih, Partition.label, List.findIdx_cons]
    grind [Bitset.contains_iff]

end Labelling

/-! ## Counting traces -/

def traceCount : List Labelling → List Nat → Nat
  | [], cell => min cell.length 1
  | point :: rest, cell => ((point.split cell).toList.map (traceCount rest)).sum

variable {points : List Labelling} {cell : List Nat} {k : Nat}

theorem sum_length_filter (label : Nat → Nat) (rows : List Nat) :
    ((List.range k).map fun y => (rows.filter (label · == y)).length).sum =
      rows.countP (label · < k) := by
  induction k with
  | zero => simp
  | succ k ih =>
    simp only [List.range_succ, List.map_append, List.sum_append, ih]
    clear ih
    induction rows with
    | nil => rfl
    | cons h rest ih =>
      simp only [List.map_cons, List.map_nil, List.sum_cons, List.sum_nil,
        ← List.countP_eq_length_filter, List.countP_cons] at ih ⊢
      simp only [decide_eq_true_eq, beq_iff_eq]
      split <;> split <;> split <;> omega

theorem traceCount_le_length : traceCount points cell ≤ cell.length := by
  induction points generalizing cell with
  | nil => exact Nat.min_le_left ..
  | cons point rest ih =>
    refine Nat.le_trans (sum_le_sum fun _ _ => ih) ?_
    rw [Labelling.toList_split, List.map_map, Function.comp_def, sum_length_filter]
    simpa using List.countP_le_length

theorem traceCount_le_pow (few : ∀ point ∈ points, point.labels ≤ k) :
    traceCount points cell ≤ k ^ points.length := by
  induction points generalizing cell with
  | nil => exact Nat.min_le_right ..
  | cons point rest ih =>
    have ⟨first, others⟩ := List.forall_mem_cons.1 few
    refine Nat.le_trans (sum_le_sum fun _ _ => ih others) ?_
    simpa [Labelling.toList_split, Function.comp_def, List.map_const', Nat.pow_succ'] using
      Nat.mul_le_mul_right (k ^ rest.length) first

/-- Rows that differ in pairs at the points have as many traces. -/
theorem length_le_traceCount {rows : List Nat} (among : rows ⊆ cell)
    (defined : ∀ point ∈ points, ∀ h ∈ rows, point.ofRow.getD h 0 < point.labels)
    (differ : rows.Pairwise fun g h => ∃ p ∈ points, p.ofRow.getD g 0 ≠ p.ofRow.getD h 0) :
    rows.length ≤ traceCount points cell := by
  induction points generalizing rows cell with
  | nil =>
    match rows with
    | [] => exact Nat.zero_le _
    | [h] => exact Nat.le_min.2 ⟨List.length_pos_of_mem (among (.head _)), Nat.le_refl _⟩
    | _ :: _ :: _ => simpa using List.rel_of_pairwise_cons differ (.head _)
  | cons point rest ih =>
    have ⟨first, others⟩ := List.forall_mem_cons.1 defined
    rw [← (List.countP_eq_length (p := (point.ofRow.getD · 0 < point.labels))).2
      (by simpa using first), ← sum_length_filter, traceCount, Labelling.toList_split, List.map_map]
    refine sum_le_sum fun y _ => ih (fun h mem => by grind)
      (fun p listed h mem => others p listed h (List.mem_filter.1 mem).1) ?_
    exact List.pairwise_filter.2 (differ.imp (by grind))

/-- The labels that occur in a cell, each counted at the last row that has it. This allocates
nothing, and a scan stops at the next row with the same label. -/
def lastCount (point : @& Labelling) (cell : @& List Nat) (sum : Nat := 0) : Nat :=
  match cell with
  | [] => sum
  | h :: rest =>
    let label := point.ofRow.getD h 0
    lastCount point rest (if rest.any (point.ofRow.getD · 0 == label) then sum else sum + 1)

theorem traceCount_le_lastCount {point : Labelling} :
    traceCount [point] cell ≤ lastCount point cell := by
  have counted (sum) : sum + (distinct (cell.map (point.ofRow.getD · 0))).length =
      lastCount point cell sum := by
    induction cell generalizing sum with
    | nil => rfl
    | cons h rest ih =>
      rw [lastCount, ← ih]
      show sum + (List.insert _ (distinct _)).length = _
      grind [mem_distinct]
  have occurring : traceCount [point] cell =
      ((List.range point.labels).filter (· ∈ cell.map (point.ofRow.getD · 0))).length := by
    simp only [traceCount, Labelling.toList_split]
    induction List.range point.labels with
    | nil => rfl
    | cons y rest ih =>
      have := @List.length_filter_pos_iff _ cell.reverse (point.ofRow.getD · 0 == y)
      grind
  rw [occurring, ← counted, Nat.zero_add]
  exact List.Nodup.length_le_of_subset (List.nodup_range.filter _) fun y mem =>
    mem_distinct.2 (of_decide_eq_true (List.mem_filter.1 mem).2)

end Certify.Searches
