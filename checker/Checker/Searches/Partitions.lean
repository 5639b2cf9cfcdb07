import Checker.Bitsets.Columns
import Checker.Searches.Rows
/-! # The partitions of the rows by label

Pseudo-cubes, mistake trees, teaching sets and traces ask only which rows agree at a point. So their
searches keep one point for each partition, and none at which fewer than two labels occur. -/
namespace Certify.Searches

variable {table : Table} {α : Type} {g h : Nat} {x : Point} {y : Label}

/-- The items, each where it first occurs. -/
@[specialize] def firstOccurrences [BEq α] [Hashable α] (items : List α)
    (seen : Std.HashSet α := {}) (kept : List α := []) : List α :=
  match items with
  | [] => kept.reverse
  | a :: rest =>
    let (isOld, seen) := seen.containsThenInsert a
    firstOccurrences rest seen (if isOld then kept else a :: kept)

theorem mem_firstOccurrences [BEq α] [LawfulBEq α] [Hashable α] {items : List α} {a : α} :
    a ∈ firstOccurrences items ↔ a ∈ items := by
  suffices ∀ (seen : Std.HashSet α) kept, (∀ b ∈ seen, b ∈ kept) →
      (a ∈ firstOccurrences items seen kept ↔ a ∈ items ∨ a ∈ kept) by
    simpa using this {} [] (by simp)
  induction items with
  | nil => simp [firstOccurrences]
  | cons b rest ih =>
    intro seen kept allKept
    simp only [firstOccurrences, Std.HashSet.containsThenInsert_fst,
      Std.HashSet.containsThenInsert_snd]
    rw [ih] <;> clear ih <;> grind

/-- Sorts by a key, which is computed once for each item. -/
@[inline] def largestFirst (key : α → Nat) (items : List α) : List α :=
  ((items.map fun a => (key a, a)).mergeSort (·.1 ≥ ·.1)).map (·.2)

theorem largestFirst_perm {key : α → Nat} {items : List α} : (largestFirst key items).Perm items :=
  ((List.mergeSort_perm ..).map _).trans (by simp [Function.comp_def])

/-- For each label at some point, the rows that take it. -/
abbrev Partition := List Bitset

/-- The labels are renamed, to the positions of their parts. A gap is past the last one. -/
def Partition.label (parts : Partition) (h : Nat) : Nat := parts.findIdx (·.contains h)

structure Partition.IsAt (parts : Partition) (table : Table) (x : Point) : Prop where
  labelled : ∀ part ∈ parts, ∃ y < table.labels,
    ∀ h, h ∈ part ↔ h < table.size ∧ table.row h x = some y
  complete : ∀ h < table.size, table.row h x ≠ none → ∃ part ∈ parts, h ∈ part

theorem Partition.mem_part {parts : Partition} (defined : parts.label h < parts.length) :
    h ∈ parts[parts.label h] := Bitset.contains_iff.1 (List.findIdx_getElem (w := defined))

namespace Partition.IsAt
variable {parts : Partition} (isAt : parts.IsAt table x)
include isAt

theorem label_lt (isRow : h < table.size) (defined : table.row h x ≠ none) :
    parts.label h < parts.length :=
  List.findIdx_lt_length.2 (by simpa using isAt.complete h isRow defined)

theorem agree {part : Bitset} (mem : part ∈ parts) (first : g ∈ part) (second : h ∈ part) :
    table.row g x = table.row h x := by
  obtain ⟨y, _, rows⟩ := isAt.labelled part mem
  rw [((rows g).1 first).2, ((rows h).1 second).2]

theorem label_eq_iff (isOther : g < table.size) (isRow : h < table.size)
    (defined : table.row h x ≠ none) :
    parts.label g = parts.label h ↔ table.row g x = table.row h x := by
  have below := isAt.label_lt isRow defined
  refine ⟨fun same => isAt.agree (List.getElem_mem below) ?_ (mem_part below), fun same => ?_⟩
  · have own := mem_part (same ▸ below : parts.label g < _)
    rwa [getElem_congr_idx same] at own
  · have together : ∀ part ∈ parts, part.contains g = part.contains h := fun part mem => by
      obtain ⟨y, _, rows⟩ := isAt.labelled part mem
      exact Bool.eq_iff_iff.2 (by simp [rows, same, isOther, isRow])
    clear isAt below
    unfold label
    induction parts <;> simp_all [List.findIdx_cons]

end Partition.IsAt

/-- The list has the partition of each point at which two rows take different labels. -/
structure Covers (table : Table) (partitions : List Partition) : Prop where
  genuine : ∀ parts ∈ partitions, ∃ x < table.points, parts.IsAt table x
  complete : ∀ {x g h}, g < table.size → h < table.size → table.row g x ≠ none →
    table.row h x ≠ none → table.row g x ≠ table.row h x → ∃ parts ∈ partitions, parts.IsAt table x

theorem Covers.label_lt {partitions : List Partition} (covers : Covers table partitions)
    (total : table.toClass.Total) {parts : Partition} (listed : parts ∈ partitions)
    (isRow : h < table.size) : parts.label h < parts.length :=
  have ⟨x, inside, isAt⟩ := covers.genuine parts listed
  isAt.label_lt isRow (total _ (Table.row_mem isRow) x inside)

/-- Without undefined cells, any two rows that differ at a point will do. -/
theorem Covers.of_total {partitions : List Partition} (covers : Covers table partitions)
    (total : table.toClass.Total) (isOther : g < table.size) (isRow : h < table.size)
    (differ : table.row g x ≠ table.row h x) :
    (∀ f < table.size, table.row f x ≠ none) ∧ ∃ parts ∈ partitions, parts.IsAt table x := by
  have inside : x < table.points := Decidable.byContradiction fun outside =>
    differ (by rw [row_outside outside, row_outside outside])
  have defined (f) (isRow : f < table.size) := total _ (Table.row_mem isRow) x inside
  exact ⟨defined, covers.complete isOther isRow (defined g isOther) (defined h isRow) differ⟩

/-- The parts are ordered by their hashes, which do not depend on the names of the labels. -/
def Partition.ofColumn (column : Column) : Partition :=
  largestFirst (hash · |>.toUInt32.toNat) (column.map (·.2))

theorem Partition.ofColumn_isAt {column : Column} (correct : table.HasColumn x column) :
    (ofColumn column).IsAt table x := by
  have mem {part} : part ∈ ofColumn column ↔ ∃ y, (y, part) ∈ column := by
    simp [ofColumn, largestFirst_perm.mem_iff]
  refine ⟨fun part inColumn => ?_, fun h isRow defined => ?_⟩
  · obtain ⟨y, listed⟩ := mem.1 inColumn
    obtain ⟨h, takes⟩ := correct.occurs listed
    exact ⟨y, (Table.row_eq_some.1 ((correct.mem_iff listed h).1 takes).2).2.1,
      correct.mem_iff listed⟩
  · obtain ⟨y, cell⟩ := Option.ne_none_iff_exists'.1 defined
    obtain ⟨part, listed⟩ := correct.complete isRow cell
    exact ⟨part, mem.2 ⟨y, listed⟩, (correct.mem_iff listed h).2 ⟨isRow, cell⟩⟩

def partitions (settings : Settings) (table : Table) (valid : table.Valid) :
    Check { all : List Partition // Covers table all } := do
  let columns ← table.columns valid settings
  let all := (List.range table.points).map fun x => Partition.ofColumn (columns.get x)
  return ⟨firstOccurrences (all.filter (1 < ·.length)), by
    refine ⟨fun parts mem => ?_, fun {x g h} isOther isRow otherDefined defined differ => ?_⟩
    · obtain ⟨x, inside, rfl⟩ := List.mem_map.1 (List.mem_filter.1 (mem_firstOccurrences.1 mem)).1
      exact ⟨x, List.mem_range.1 inside, Partition.ofColumn_isAt (columns.hasColumn x)⟩
    have isAt := Partition.ofColumn_isAt (columns.hasColumn x)
    have inside : x < table.points := Decidable.byContradiction (defined <| row_outside ·)
    refine ⟨_, mem_firstOccurrences.2 (List.mem_filter.2 ⟨?_, decide_eq_true ?_⟩), isAt⟩
    · exact List.mem_map.2 ⟨x, List.mem_range.2 inside, rfl⟩
    · have := isAt.label_lt isOther otherDefined
      have := isAt.label_lt isRow defined
      have := mt (isAt.label_eq_iff isOther isRow defined).1 differ
      omega⟩

/-- The most labels that occur at one point, and at least 2. -/
def mostLabels (partitions : List Partition) : Nat := (partitions.map (·.length)).foldl max 2

theorem le_mostLabels {all : List Partition} :
    2 ≤ mostLabels all ∧ ∀ parts ∈ all, parts.length ≤ mostLabels all := by
  have largest : (2 :: all.map (·.length)).max? = some (mostLabels all) := List.max?_cons'
  simpa using (List.max?_eq_some_iff.1 largest).2

/-- Applies `update` to the entry of each of these rows. -/
@[inline] def updateRows (update : Nat → Nat) (rows : Bitset) (entries : Array Nat) : Array Nat :=
  rows.members.foldl (fun entries h => entries.modify h update) entries

theorem getElem?_updateRows {update : Nat → Nat} {rows : Bitset} {entries : Array Nat} :
    (updateRows update rows entries)[h]? =
      if h ∈ rows then entries[h]?.map update else entries[h]? := by
  have nodup := rows.nodup_members
  simp only [updateRows, ← Bitset.mem_members]
  generalize rows.members = members at nodup
  induction members generalizing entries with
  | nil => simp
  | cons g rest ih =>
    have ⟨fresh, nodup⟩ := List.nodup_cons.1 nodup
    rw [List.foldl_cons, ih nodup, Array.getElem?_modify]
    grind

end Certify.Searches
