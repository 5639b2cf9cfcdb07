import Std.Data.HashMap
import Checker.Bitsets.Dense
/-! # Reading the rows of a table, without making a sparse one dense -/
namespace Certify.Searches

variable {table : Table} {g h : Nat} {x : Point}

/-- The points that row `h` lists. -/
def support (table : Table) (h : Nat) : List Point :=
  match table.entries with
  | .dense _ => List.range table.points
  | .sets _ rows => (rows.getD h #[]).toList
  | .sparse _ rows => (rows.getD h []).map (·.1)

/-- All the points that a row does not list have one label. -/
theorem row_eq_of_unlisted {z : Point} (xInside : x < table.points) (zInside : z < table.points)
    (xUnlisted : x ∉ support table h) (zUnlisted : z ∉ support table h) :
    table.row h x = table.row h z := by
  suffices table.entries.entry h x = table.entries.entry h z by simp [Table.row, *]
  have absent {row : List (Point × Nat)} {x} (unlisted : x ∉ row.map (·.1)) :
      row.lookup x = none := List.lookup_eq_none_iff.2 (by grind)
  unfold support at xUnlisted zUnlisted
  cases kind : table.entries <;> simp only [kind] at xUnlisted zUnlisted
  · simp [xInside] at xUnlisted
  · simp_all [Entries.entry]
  · simp only [Entries.entry, absent xUnlisted, absent zUnlisted]

theorem support_increasing (valid : table.Valid) (isRow : h < table.size) :
    (support table h).Pairwise (· < ·) := by
  have canonical := valid.canonical
  unfold support
  cases kind : table.entries <;> simp only [Table.size, kind, Entries.size] at isRow canonical
  · exact List.pairwise_lt_range
  · simpa [isRow] using (canonical.2.2 _ (Array.getElem_mem isRow)).1
  · simpa [isRow, List.pairwise_map] using (canonical.2 _ (Array.getElem_mem isRow)).1

/-- Whether a row lists a point depends only on its entry there. -/
theorem mem_support_of_entry_eq (valid : table.Valid) (isRow : g < table.size)
    (listed : x ∈ support table g) (same : table.entries.entry g x = table.entries.entry h x) :
    x ∈ support table h := by
  have canonical := valid.canonical
  unfold support at listed ⊢
  cases kind : table.entries <;>
    simp only [Table.size, kind, Entries.size, Entries.entry] at isRow canonical listed same ⊢
  · exact listed
  · have := canonical.2.1
    grind
  case sparse default rows =>
    have ⟨ordered, cells⟩ := canonical.2 _ (Array.getElem_mem isRow)
    rw [Array.getD, dif_pos isRow] at listed same
    obtain ⟨⟨x, y⟩, mem, rfl⟩ := List.mem_map.1 listed
    cases found : (rows.getD h []).lookup x with
    | none =>
      exact absurd (by simpa [-Array.getD_eq_getD_getElem?, found,
        (lookup_increasing ordered).2 mem] using same) (cells _ mem).2.2
    | some _ =>
      obtain ⟨_, _, split, _⟩ := List.lookup_eq_some_iff.1 found
      simp [-Array.getD_eq_getD_getElem?, split]

def toMap (row : List (Point × Nat)) : Std.HashMap Point Nat :=
  row.foldr (fun (x, y) cells => cells.insert x y) {}

theorem getElem?_toMap {row : List (Point × Nat)} : (toMap row)[x]? = row.lookup x := by
  induction row with
  | nil => simp [toMap]
  | cons cell rest ih =>
    rw [show toMap (cell :: rest) = (toMap rest).insert cell.1 cell.2 from rfl]
    grind

/-- The entries of row `h` at these points. A sparse row is read once, not once for each point. -/
def entriesAt (table : Table) (h : Nat) (points : Array Point) : Array Nat :=
  match table.entries with
  | .dense rows =>
    let row := rows.getD h #[]
    points.map (row.getD · 0)
  | .sets outside rows =>
    let marked := Std.HashSet.ofList (rows.getD h #[]).toList
    points.map fun x => if marked.contains x then 1 - outside else outside
  | .sparse default rows =>
    let cells := toMap (rows.getD h [])
    points.map fun x => cells[x]?.getD default

@[simp] theorem entriesAt_eq {points : Array Point} :
    entriesAt table h points = points.map (table.entries.entry h) := by
  unfold entriesAt
  cases table.entries <;> simp [Entries.entry, getElem?_toMap]

theorem row_eq_entry (total : table.toClass.Total) (isRow : h < table.size)
    (inside : x < table.points) : table.row h x = some (table.entries.entry h x) := by
  obtain ⟨y, cell⟩ := Option.ne_none_iff_exists'.1 (total _ (Table.row_mem isRow) x inside)
  rw [cell, (Table.row_eq_some.1 cell).2.2]

theorem row_outside (outside : ¬ x < table.points) : table.row h x = none := by
  simp [Table.row, outside]

theorem atLeast_le_size {m : Nat} (many : AtLeast table.members m) : m ≤ table.size := by
  simpa using many.le_length (L := (List.range table.size).map table.row) fun _ ⟨h, isRow, same⟩ =>
    List.mem_map.2 ⟨h, List.mem_range.2 isRow, same.symm⟩

theorem not_atLeast_of_log2_lt (valid : table.Valid) {d : Nat} (fewRows : table.size.log2 < d) :
    ¬ AtLeast table.members (2 ^ d) := fun many =>
  Nat.not_le.2 ((Nat.log2_lt (Nat.ne_of_gt valid.someRow)).1 fewRows) (atLeast_le_size many)

variable {α : Type} [BEq α] [Hashable α]

/-- How many different items there are. -/
@[inline] def countDistinct (items : List α) : Nat := (Std.HashSet.ofList items).size

theorem isLargest_countDistinct [LawfulBEq α] (items : List α) :
    IsLargest (AtLeast (· ∈ items)) (countDistinct items) := by
  rw [countDistinct, ← Std.HashSet.length_toList]
  refine ⟨⟨_, Std.HashSet.distinct_toList.imp (by simp), rfl, by simp⟩, fun _ many => ?_⟩
  exact many.le_length (by simp)

end Certify.Searches
