import Std.Data.TreeMap
import Checker.Bitsets.Count
import Checker.Core.Tables
/-! # The columns of a table: for each point and label, its rows -/
namespace Certify

/-- The labels that occur at a point, in increasing order, each with its rows. -/
abbrev Column := List (Label × Bitset)

structure Table.HasColumn (table : Table) (x : Point) (column : Column) : Prop where
  increasing : column.Pairwise (·.1 < ·.1)
  mem_iff : ∀ {y rows}, (y, rows) ∈ column →
    ∀ h, h ∈ rows ↔ h < table.size ∧ table.row h x = some y
  occurs : ∀ {y rows}, (y, rows) ∈ column → ∃ h, h ∈ rows
  complete : ∀ {h y}, h < table.size → table.row h x = some y → ∃ rows, (y, rows) ∈ column

structure Columns (table : Table) where
  all : Array Column
  size_eq : all.size = table.points
  correct : ∀ x (inside : x < all.size), table.HasColumn x all[x]

namespace Columns
variable {table : Table}

/-- The column of a point. Outside the domain it is empty. -/
@[inline] def get (columns : Columns table) (x : Point) : Column := columns.all.getD x []

theorem hasColumn (columns : Columns table) (x : Point) : table.HasColumn x (columns.get x) := by
  by_cases inside : x < columns.all.size
  · simpa [get, inside] using columns.correct x inside
  · rw [get, Array.getD, dif_neg inside]
    exact ⟨.nil, nofun, nofun, fun _ cell =>
      absurd (columns.size_eq ▸ (Table.row_eq_some.1 cell).1) inside⟩

/-- The rows that have the label at the point. This walks along the column. -/
def rows (columns : Columns table) (x : Point) (y : Label) : Bitset :=
  ((columns.get x).lookup y).getD .empty

@[simp] theorem mem_rows {columns : Columns table} {x y h : Nat} :
    h ∈ columns.rows x y ↔ h < table.size ∧ table.row h x = some y := by
  rw [rows]
  cases found : (columns.get x).lookup y with
  | none =>
    refine ⟨by simp, fun ⟨below, cell⟩ => ?_⟩
    obtain ⟨_, listed⟩ := (columns.hasColumn x).complete below cell
    simpa using List.lookup_eq_none_iff.1 found _ listed
  | some own =>
    obtain ⟨_, _, split, _⟩ := List.lookup_eq_some_iff.1 found
    exact (columns.hasColumn x).mem_iff (by simp [split]) h

/-! ## From the rows at a point to its column -/

/-- For each entry, the rows that list it at one point. -/
abbrev Holders := Std.TreeMap Nat (Array Nat)

@[inline] def Holders.add (holders : Holders) (entry h : Nat) : Holders :=
  holders.alter entry fun rows => some ((rows.getD #[]).push h)

theorem Holders.mem_add {holders : Holders} {entry h y g : Nat} :
    g ∈ (holders.add entry h).getD y #[] ↔ g ∈ holders.getD y #[] ∨ g = h ∧ y = entry := by
  by_cases same : entry = y
  · simp [add, same, Std.TreeMap.getD_eq_getD_getElem?]
  · simp [add, Std.TreeMap.getD_alter, same, Ne.symm same]

/-- The holders have every row, except those whose entry is the default. -/
def Holders.Describe (holders : Holders) (table : Table) (default : Nat) (x : Point) : Prop :=
  ∀ y h, h ∈ holders.getD y #[] ↔ h < table.size ∧ table.entries.entry h x = y ∧ y ≠ default

def Holders.all (holders : Holders) : Array Nat := holders.keys.toArray.flatMap (holders.getD · #[])

theorem Holders.mem_keys {holders : Holders} {y h : Nat} (mem : h ∈ holders.getD y #[]) :
    y ∈ holders :=
  Decidable.by_contra fun absent => by simp [Std.TreeMap.getD_eq_fallback absent] at mem

theorem Holders.mem_all {holders : Holders} {h : Nat} :
    h ∈ holders.all ↔ ∃ y, h ∈ holders.getD y #[] := by
  simpa [all] using exists_congr fun _ => and_iff_right_of_imp mem_keys

def Holders.rows (holders : Holders) (default size : Nat) (everyone : Bitset) (y : Nat) : Bitset :=
  if y = default then everyone \ .ofArray size holders.all else .ofArray size (holders.getD y #[])

def Holders.column (holders : Holders) (labels default size : Nat) (everyone : Bitset) : Column :=
  (holders.insertIfNew default #[]).keys.filter (· < labels)
    |>.map (fun y => (y, holders.rows default size everyone y))
    |>.filter (!·.2.isEmpty)

theorem Holders.Describe.hasColumn {holders : Holders} {default x : Nat}
    (describe : holders.Describe table default x) (inside : x < table.points) :
    table.HasColumn x (holders.column table.labels default table.size (.range table.size)) := by
  have mem_rows (y h) : h ∈ holders.rows default table.size (.range table.size) y ↔
      h < table.size ∧ table.entries.entry h x = y := by
    rw [Holders.rows]
    split <;> simp [mem_all, describe _ h] <;> grind
  have mem_column {y rows} :
      (y, rows) ∈ holders.column table.labels default table.size (.range table.size) ↔
      (default = y ∨ y ∈ holders) ∧ y < table.labels ∧
        holders.rows default table.size (.range table.size) y = rows ∧ ∃ h, h ∈ rows := by
    simp [column, ← Bool.not_eq_true, Bitset.isEmpty_iff]
    grind
  refine ⟨?_, fun mem h => ?_, fun mem => (mem_column.1 mem).2.2.2, fun {h y} below cell => ?_⟩
  · refine .filter _ (List.pairwise_map.2 (.filter _ ?_))
    exact (holders.insertIfNew default #[]).ordered_keys.imp Nat.compare_eq_lt.1
  · obtain ⟨-, isLabel, rfl, -⟩ := mem_column.1 mem
    simp [mem_rows, Table.row_eq_some, inside, isLabel]
  · obtain ⟨-, isLabel, entry⟩ := Table.row_eq_some.1 cell
    refine ⟨_, mem_column.2 ⟨?_, isLabel, rfl, h, (mem_rows ..).2 ⟨below, entry⟩⟩⟩
    exact Decidable.or_iff_not_imp_left.2 fun other =>
      mem_keys ((describe y h).2 ⟨below, entry, Ne.symm other⟩)

/-! ## The rows at each point -/

def gatherDense (rows : @& Array (Array Nat)) (x : Point) : Holders :=
  rows.size.fold (init := ∅) fun h _ holders => holders.add (rows[h].getD x 0) h

theorem mem_gatherDense {rows : Array (Array Nat)} {x y h : Nat} :
    h ∈ (gatherDense rows x).getD y #[] ↔ h < rows.size ∧ (rows.getD h #[]).getD x 0 = y := by
  simp only [gatherDense, Array.getElem_eq_getD (#[] : Array Nat)]
  generalize rows.size = size
  induction size with
  | zero => simp
  | succ size ih => rw [Nat.fold_succ, Holders.mem_add, ih]; grind

def addRow (all : Array Holders) (h : Nat) (cells : List (Point × Nat)) : Array Holders :=
  cells.foldl (init := all) fun all (x, entry) => all.modify x (·.add entry h)

theorem addRow_spec {all : Array Holders} {h : Nat} {cells : List (Point × Nat)} :
    (addRow all h cells).size = all.size ∧ ∀ x < all.size, ∀ y g,
      g ∈ ((addRow all h cells).getD x ∅).getD y #[] ↔
        g ∈ (all.getD x ∅).getD y #[] ∨ g = h ∧ (x, y) ∈ cells := by
  induction cells generalizing all with
  | nil => simp [addRow]
  | cons cell cells ih =>
    have ⟨size, spec⟩ := @ih (all.modify cell.1 (·.add cell.2 h))
    rw [Array.size_modify] at size spec
    refine ⟨size, fun x inside y g => (spec x inside y g).trans ?_⟩
    by_cases here : cell.1 = x <;>
      simp [inside, Array.getElem_modify, here, Holders.mem_add, Prod.ext_iff] <;> grind

@[inline] def gatherListed (points size : Nat) (cells : Nat → List (Point × Nat)) : Array Holders :=
  size.fold (init := .replicate points ∅) fun h _ all => addRow all h (cells h)

theorem gatherListed_spec (points size : Nat) (cells : Nat → List (Point × Nat)) :
    (gatherListed points size cells).size = points ∧ ∀ x < points, ∀ y h,
      h ∈ ((gatherListed points size cells).getD x ∅).getD y #[] ↔ h < size ∧ (x, y) ∈ cells h := by
  induction size with
  | zero => simp +contextual [gatherListed]
  | succ size ih =>
    rw [gatherListed, Nat.fold_succ, ← gatherListed]
    refine ⟨addRow_spec.1.trans ih.1, fun x inside y h => ?_⟩
    rw [addRow_spec.2 x (ih.1.symm ▸ inside), ih.2 x inside]
    grind

/-- The entry that rows do not list. A dense table lists all, so there it is no entry. -/
def unlisted (table : Table) : Nat :=
  match table.entries with
  | .dense _ => table.labels + 1
  | .sets outside _ => outside
  | .sparse default _ => default

def gather (table : Table) : Array Holders :=
  match table.entries with
  | .dense rows => (Array.range table.points).map (gatherDense rows)
  | .sets outside rows => gatherListed table.points rows.size fun h =>
      (rows.getD h #[]).toList.map (·, 1 - outside)
  | .sparse _ rows => gatherListed table.points rows.size (rows.getD · [])

theorem size_gather : (gather table).size = table.points := by
  rw [gather]
  split <;> simp [gatherListed_spec]

theorem mem_iff_lookup {row : List (Point × Nat)} {default x y : Nat}
    (increasing : row.Pairwise (·.1 < ·.1)) (listed : ∀ cell ∈ row, cell.2 ≠ default) :
    (x, y) ∈ row ↔ (row.lookup x).getD default = y ∧ y ≠ default := by
  have differs := listed (x, y)
  rw [← lookup_increasing increasing] at differs ⊢
  cases found : row.lookup x <;> grind

theorem gather_describes (valid : table.Valid) {x : Point} (inside : x < table.points) :
    ((gather table).getD x ∅).Describe table (unlisted table) x := by
  intro y h
  have canonical := valid.canonical
  rw [gather, unlisted, Table.size]
  generalize table.entries = entries at canonical
  cases entries <;> simp only [Entries.size, Entries.entry, (gatherListed_spec ..).2 x inside]
  case dense rows =>
    rw [show ((Array.range table.points).map (gatherDense rows)).getD x ∅ = gatherDense rows x by
      simp [inside], mem_gatherDense]
    refine and_congr_right fun below => (and_iff_left_of_imp ?_).symm
    have ⟨size, small⟩ := canonical rows[h] (by simp)
    have := small (rows[h][x]'(size ▸ inside)) (by simp)
    simp [below, size, inside]
    omega
  case sets outside rows =>
    have : 1 - outside ≠ outside := by unfold Label at *; omega
    simp
    grind
  case sparse default rows =>
    refine and_congr_right fun below => ?_
    have ⟨increasing, cells⟩ := canonical.2 (rows.getD h []) (by simp [below])
    exact mem_iff_lookup increasing fun cell mem => (cells cell mem).2.2

/-- What the `expansion` limit counts. -/
def words (table : Table) (all : Array Holders) : Nat :=
  match table.entries with
  | .dense _ => all.foldl (fun sum holders => sum + holders.size * table.size / 64) 0
  | _ => all.foldl (fun sum holders => sum + holders.size + 1) 0 * table.size / 64

end Columns

open Columns in
/-- The time is linear in the listed entries and in the size of the result. -/
def Table.columns (table : Table) (valid : table.Valid) (settings : Settings) :
    Check (Columns table) := do
  let all := gather table
  settings.expansion.allow (Columns.words table all) "the table, as bitsets,"
  let everyone := Bitset.range table.size
  return {
    all := all.map (·.column table.labels (unlisted table) table.size everyone)
    size_eq := Array.size_map.trans size_gather
    correct := fun x inside => by
      have inside : x < (gather table).size := by simpa using inside
      have below := size_gather ▸ inside
      simpa [inside] using (gather_describes valid below).hasColumn below }

end Certify
