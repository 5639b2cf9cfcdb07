import Checker.Core.Reading
import Checker.Core.Values
import Checker.Trusted.Requirements
/-! # What every rule may assume of a table -/
namespace Certify

/-- Rows have one spelling each: all cells are listed, or the points increase. -/
def Entries.Canonical (points labels : Nat) : Entries → Prop
  | .dense rows => ∀ row ∈ rows, row.size = points ∧ ∀ y ∈ row, y ≤ labels
  | .sets outside rows => labels = 2 ∧ outside < 2 ∧
      ∀ row ∈ rows, row.toList.Pairwise (· < ·) ∧ ∀ x ∈ row, x < points
  | .sparse default rows => default ≤ labels ∧ ∀ row ∈ rows,
      row.Pairwise (·.1 < ·.1) ∧ ∀ cell ∈ row, cell.1 < points ∧ cell.2 ≤ labels ∧ cell.2 ≠ default

structure Table.Valid (table : Table) : Prop where
  someRow : 0 < table.size
  someLabel : 0 < table.labels
  canonical : table.entries.Canonical table.points table.labels
  distinct : ∀ g < table.size, ∀ h < table.size, table.row g = table.row h → g = h

variable {table : Table}

theorem Table.row_eq_some {h x y : Nat} : table.row h x = some y ↔
    x < table.points ∧ y < table.labels ∧ table.entries.entry h x = y := by
  simp only [row]
  grind

theorem Table.row_mem {h : Nat} (below : h < table.size) : table.members (table.row h) :=
  ⟨h, below, rfl⟩

theorem Table.over (table : Table) : Over table.points table.labels table.members := by
  rintro _ ⟨h, _, rfl⟩ x y cell
  exact ⟨(row_eq_some.1 cell).1, (row_eq_some.1 cell).2.1⟩

theorem Table.Valid.proper (valid : table.Valid) : table.toClass.Proper :=
  ⟨⟨_, row_mem valid.someRow⟩, valid.someLabel, table.over⟩

/-! ## Checking that a table is valid -/

@[specialize] def increases {α : Type} (key : α → Nat) : List α → Bool
  | a :: b :: rest => key a < key b && increases key (b :: rest)
  | _ => true

theorem increases_sound {α : Type} {key : α → Nat} : {items : List α} → increases key items →
    items.Pairwise (key · < key ·)
  | [], _ | [_], _ => by simp
  | a :: b :: rest, ordered => by
    simp only [increases, Bool.and_eq_true, decide_eq_true_eq] at ordered
    have others := increases_sound ordered.2
    refine List.pairwise_cons.2 ⟨List.forall_mem_cons.2 ⟨ordered.1, fun c mem => ?_⟩, others⟩
    exact Nat.lt_trans ordered.1 ((List.pairwise_cons.1 others).1 c mem)

/-- `increases`, without making the array a list. -/
def pointsIncrease (row : Array Nat) : Bool :=
  (row.size - 1).all fun i _ => row[i] < row[i + 1]

theorem pointsIncrease_sound {row : Array Nat} (ordered : pointsIncrease row) :
    row.toList.Pairwise (· < ·) := by
  simp only [pointsIncrease, Nat.all_eq_finRange_all, List.all_eq_true, List.mem_finRange,
    forall_const, decide_eq_true_eq] at ordered
  refine List.pairwise_iff_getElem.2 fun i j _ (inside : j < row.size) less => ?_
  induction less with
  | refl => exact ordered ⟨i, by omega⟩
  | @step j _ earlier => exact Nat.lt_trans (earlier (by omega)) (ordered ⟨j, by omega⟩)

/-- Increasing lists with the same members are equal. -/
theorem increasing_ext {α : Type} {key : α → Nat} {left right : List α}
    (leftOrdered : left.Pairwise (key · < key ·)) (rightOrdered : right.Pairwise (key · < key ·))
    (same : ∀ a, a ∈ left ↔ a ∈ right) : left = right := by
  have nodup {items : List α} (ordered : items.Pairwise (key · < key ·)) : items.Nodup :=
    ordered.imp (S := (· ≠ ·)) fun less equal => Nat.ne_of_lt less (congrArg key equal)
  refine List.Perm.eq_of_pairwise (fun _ _ _ _ _ _ => by omega) leftOrdered rightOrdered ?_
  exact (List.perm_ext_iff_of_nodup (nodup leftOrdered) (nodup rightOrdered)).2 same

theorem lookup_increasing {row : List (Point × Nat)} (ordered : row.Pairwise (·.1 < ·.1))
    {x y : Nat} : row.lookup x = some y ↔ (x, y) ∈ row := by
  induction ordered with
  | nil => simp
  | cons _ _ ih => grind

def Entries.requireCanonical (points labels : Nat) :
    (entries : Entries) → Check (PLift (entries.Canonical points labels))
  | .dense rows => do
    let ⟨wide⟩ ← require (rows.all (·.size == points)) s!"a row must have {points} entries"
    let ⟨cells⟩ ← require (rows.all (·.all (· ≤ labels))) "a cell is not a label"
    return ⟨fun row mem => ⟨eq_of_beq (Array.all_eq_true'.1 wide row mem), by
      simpa [-Array.all_eq_true, Array.all_eq_true'] using Array.all_eq_true'.1 cells row mem⟩⟩
  | .sets outside rows => do
    let ⟨two⟩ ← require (labels = 2 ∧ outside < 2) "these rows need their cells"
    let ⟨inside⟩ ← require (rows.all (·.all (· < points))) "a row lists an unknown point"
    let ⟨ordered⟩ ← require (rows.all pointsIncrease) "a row's points must increase"
    return ⟨two.1, two.2, fun row mem => ⟨
      pointsIncrease_sound (Array.all_eq_true'.1 ordered row mem),
      by simpa [-Array.all_eq_true, Array.all_eq_true'] using Array.all_eq_true'.1 inside row mem⟩⟩
  | .sparse default rows => do
    let ⟨isCell⟩ ← require (default ≤ labels) "the default is not a label"
    let ⟨ordered⟩ ← require (rows.all (increases (·.1))) "a row's points must increase"
    let ⟨cells⟩ ← require
      (rows.all fun row => ∀ cell ∈ row, cell.1 < points ∧ cell.2 ≤ labels ∧ cell.2 ≠ default)
      "a listed cell must differ from the default"
    return ⟨isCell, fun row mem => ⟨increases_sound (Array.all_eq_true'.1 ordered row mem),
      of_decide_eq_true (Array.all_eq_true'.1 cells row mem)⟩⟩

/-- Whether no two rows are spelt alike. -/
def Entries.differ : Entries → Bool
  | .dense rows | .sets _ rows => allDistinct rows.toList
  | .sparse _ rows => allDistinct rows.toList

theorem Entries.Canonical.entry_le {entries : Entries} {points labels h x : Nat}
    (canonical : entries.Canonical points labels) (isRow : h < entries.size) :
    entries.entry h x ≤ labels := by
  cases entries with
  | dense rows =>
    have := canonical _ (Array.getElem_mem (xs := rows) isRow)
    simp only [size] at isRow
    by_cases inside : x < rows[h].size
    · simpa [entry, isRow, inside] using this.2 _ (Array.getElem_mem inside)
    · simp [entry, isRow, inside]
  | sets outside rows =>
    have ⟨_, _, _⟩ := canonical
    simp only [entry]
    grind
  | sparse default rows =>
    have ⟨ordered, cells⟩ := canonical.2 _ (Array.getElem_mem (xs := rows) isRow)
    simp only [size] at isRow
    simp only [entry, Array.getD_eq_getD_getElem?, Array.getElem?_eq_getElem isRow,
      Option.getD_some]
    cases found : rows[h].lookup x with
    | none => exact canonical.1
    | some y => exact (cells _ ((lookup_increasing ordered).1 found)).2.1

/-- Rows have one spelling each, so rows with the same entries are spelt alike. -/
theorem Entries.Canonical.injective {entries : Entries} {points labels g h : Nat}
    (canonical : entries.Canonical points labels) (differ : entries.differ)
    (isFirst : g < entries.size) (isSecond : h < entries.size)
    (same : ∀ x < points, entries.entry g x = entries.entry h x) : g = h := by
  have fromSpelling {α : Type} {rows : Array α} (nodup : rows.toList.Nodup)
      (isFirst : g < rows.size) (isSecond : h < rows.size) (same : rows[g] = rows[h]) : g = h :=
    (List.getElem_inj (h₀ := isFirst) (h₁ := isSecond) nodup).1 same
  cases entries <;> simp only [size] at isFirst isSecond <;>
    refine fromSpelling (allNew_sound differ).1 isFirst isSecond ?_ <;>
    simp only [entry, Array.getD_eq_getD_getElem?, Array.getElem?_eq_getElem isFirst,
      Array.getElem?_eq_getElem isSecond, Option.getD_some] at same
  case dense rows =>
    have first := (canonical _ (Array.getElem_mem isFirst)).1
    have second := (canonical _ (Array.getElem_mem isSecond)).1
    exact Array.ext (by omega) fun x left right => by simpa [left, right] using same x (by omega)
  case sets outside rows =>
    have ⟨_, isLabel, listed⟩ := canonical
    have ⟨firstOrdered, first⟩ := listed _ (Array.getElem_mem isFirst)
    have ⟨secondOrdered, second⟩ := listed _ (Array.getElem_mem isSecond)
    refine Array.ext' (increasing_ext (key := id) firstOrdered secondOrdered fun x => ?_)
    have := same x
    have := first x
    have := second x
    grind
  case sparse default rows =>
    have listed {r} (isRow : r < rows.size) (x y) : (x, y) ∈ rows[r] ↔
        x < points ∧ y ≠ default ∧ (rows[r].lookup x).getD default = y := by
      have ⟨ordered, cells⟩ := canonical.2 _ (Array.getElem_mem isRow)
      have cell := cells (x, y)
      rw [← lookup_increasing ordered] at cell ⊢
      cases found : rows[r].lookup x <;> grind
    have ordered {r} (isRow : r < rows.size) := (canonical.2 _ (Array.getElem_mem isRow)).1
    refine increasing_ext (key := (·.1)) (ordered isFirst) (ordered isSecond) fun (x, y) => ?_
    rw [listed isFirst, listed isSecond]
    exact and_congr_right fun inside => by rw [same x inside]

def Table.validate (table : Table) : Check (PLift table.Valid) := do
  let ⟨⟨someRow, someLabel⟩⟩ ← require (0 < table.size ∧ 0 < table.labels)
    "a class needs a hypothesis and a label"
  let ⟨canonical⟩ ← table.entries.requireCanonical table.points table.labels
  let ⟨differ⟩ ← require table.entries.differ "rows must be distinct"
  return ⟨someRow, someLabel, canonical, fun g isFirst h isSecond same =>
    canonical.injective differ isFirst isSecond fun x inside => by
      have := canonical.entry_le isFirst (x := x)
      have := canonical.entry_le isSecond (x := x)
      have := congrFun same x
      simp only [row] at this
      grind⟩

/-! ## Undefined cells -/

theorem Table.Valid.total (valid : table.Valid) (isTotal : table.isTotal) :
    table.toClass.Total := by
  rintro _ ⟨h, isRow, rfl⟩ x inside
  suffices table.entries.entry h x < table.labels by simpa [row, this] using inside
  have canonical := valid.canonical
  obtain ⟨points, labels, entries, _⟩ := table
  cases entries <;> simp only [Table.size, Entries.size] at isRow inside <;>
    simp only [Entries.entry, Array.getD_eq_getD_getElem?, Array.getElem?_eq_getElem isRow,
      Option.getD_some]
  case dense rows =>
    have wide : x < rows[h].size := (canonical _ (Array.getElem_mem isRow)).1 ▸ inside
    simpa [wide] using Array.all_eq_true.1 (Array.all_eq_true.1 isTotal h isRow) x wide
  case sets =>
    have ⟨_, _, _⟩ := canonical
    grind
  case sparse default rows =>
    have ⟨cells, unlisted⟩ := Bool.and_eq_true_iff.1 (Array.all_eq_true.1 isTotal h isRow)
    have ordered := (canonical.2 _ (Array.getElem_mem isRow)).1
    cases found : rows[h].lookup x with
    | some y => simpa using List.all_eq_true.1 cells _ ((lookup_increasing ordered).1 found)
    | none =>
      simp only [Bool.or_eq_true, Bool.and_eq_true, decide_eq_true_eq, beq_iff_eq] at unlisted
      refine unlisted.resolve_right fun ⟨_, everyPoint⟩ => ?_
      obtain ⟨cell, mem, rfl⟩ := List.mem_map.1 (everyPoint ▸ List.mem_range.2 inside)
      cases found.symm.trans ((lookup_increasing ordered).2 mem)

def Table.requireTotal (table : Table) (valid : table.Valid) :
    Check (PLift table.toClass.Total) := do
  let ⟨isTotal⟩ ← require table.isTotal "this needs every cell to be defined"
  return ⟨valid.total isTotal⟩

end Certify
