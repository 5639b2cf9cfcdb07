import Symmetry
import Checker.Searches.Rows
/-! # Whether a table is symmetric

A swap and a cycle generate all permutations of the labels, so only those two are tried. -/
namespace Certify.Searches

variable {H : Class} {n k : Nat} {φ ψ : Label → Label} {table : Table}

/-- Adds `j` to each label, modulo `k`, for `j ≤ k`. -/
def rotate (k j : Nat) (y : Nat) : Nat := if y + j < k then y + j else y + j - k

def Preserves (φ : Label → Label) (H : Class) : Prop := ∀ h, H h → H (relabel φ h)

theorem Preserves.comp (outer : Preserves φ H) (inner : Preserves ψ H) : Preserves (φ ∘ ψ) H :=
  fun h member => relabel_comp ▸ outer _ (inner h member)

theorem Preserves.congr (preserves : Preserves φ H) (over : Over n k H)
    (agree : ∀ y < k, φ y = ψ y) : Preserves ψ H :=
  fun h member => relabel_congr over member agree ▸ preserves h member

/-- Rotations carry the first swap to each swap of neighbours, and those make every swap. -/
theorem preserves_swap (over : Over n k H) (first : Preserves (swap 0 1) H)
    (cycle : Preserves (rotate k 1) H) {a b : Nat} (less : a < b) (isLabel : b < k) :
    Preserves (swap a b) H := by
  have rotations (j : Nat) (small : j + 1 ≤ k) : Preserves (rotate k (j + 1)) H := by
    induction j with
    | zero => exact cycle
    | succ j ih => exact (cycle.comp (ih (by omega))).congr over (by grind [rotate])
  have neighbours : ∀ j : Nat, j + 1 < k → Preserves (swap j (j + 1)) H
    | 0, _ => first
    | j + 1, _ =>
      ((rotations j (by omega)).comp (first.comp (rotations (k - j - 2) (by omega)))).congr over
        (by grind [rotate, swap])
  induction less with
  | refl => exact neighbours a isLabel
  | @step b less ih =>
    have last := neighbours b isLabel
    have less : a < b := less
    exact (last.comp ((ih (by omega)).comp last)).congr over (by grind [swap])

/-- The swap and the cycle. With one label there is nothing to permute. -/
def generators (k : Nat) : List (Label → Label) := if 1 < k then [swap 0 1, rotate k 1] else []

theorem symmetric_iff_generators (over : Over n k H) :
    Symmetric k H ↔ ∀ φ ∈ generators k, Preserves φ H := by
  refine ⟨fun symmetric φ mem h member => symmetric h φ member ?_,
    fun closed h φ member permutes => ?_⟩
  · obtain ⟨two, rfl | rfl⟩ : 1 < k ∧ (φ = swap 0 1 ∨ φ = rotate k 1) := by
      simpa [generators] using mem
    · exact permutes_swap (by omega) two
    · constructor <;> grind [rotate]
  have ordered {a b : Nat} (less : a < b) (isLabel : b < k) : Preserves (swap a b) H :=
    have two : 1 < k := by omega
    preserves_swap over (closed _ (by simp [generators, two]))
      (closed _ (by simp [generators, two])) less isLabel
  have swaps (h) (member : H h) (a) (aLabel : a < k) (b) (bLabel : b < k) :
      H (relabel (swap a b) h) := by
    obtain less | rfl | more := Nat.lt_trichotomy a b
    · exact ordered less bLabel h member
    · rwa [relabel_congr over member (ψ := id) (by grind [swap]), relabel_id]
    · exact (ordered more aLabel).congr over (by grind [swap]) h member
  obtain ⟨ψ, _, image, agree⟩ := exists_swaps (source := id) (target := φ) swaps member
    (List.range k) (by simpa using fun y isLabel => And.intro isLabel (permutes.1 y isLabel))
    fun a aLabel b bLabel =>
      ⟨congrArg φ, permutes.2 a (List.mem_range.1 aLabel) b (List.mem_range.1 bLabel)⟩
  rwa [← relabel_congr over member fun y isLabel => agree y (List.mem_range.2 isLabel)]

/-- Whether each generator maps rows to rows. -/
def isSymmetric (table : Table) : Bool :=
  let points := Array.range table.points
  let rows := (List.range table.size).map (entriesAt table · points)
  let listed := Std.HashSet.ofList rows
  (generators table.labels).all fun φ => rows.all fun row => listed.contains (row.map φ)

theorem isSymmetric_iff (total : table.toClass.Total) :
    isSymmetric table ↔ Symmetric table.labels table.members := by
  have image {φ g h} (isImage : g < table.size) (isRow : h < table.size) :
      relabel φ (table.row h) = table.row g ↔
        ∀ x < table.points, table.entries.entry g x = φ (table.entries.entry h x) := by
    refine funext_iff.trans (forall_congr' fun x => ?_)
    by_cases inside : x < table.points
    · simp [relabel, row_eq_entry total, inside, isImage, isRow, eq_comm]
    · simp [relabel, row_outside inside, inside]
  rw [symmetric_iff_generators table.over]
  simp only [isSymmetric, entriesAt_eq, List.all_eq_true, Std.HashSet.contains_ofList,
    List.contains_iff_mem, List.forall_mem_map, List.mem_range]
  simp only [List.mem_map, List.mem_range, Array.map_map, Array.map_inj_left, Array.mem_range]
  refine forall_congr' fun φ => imp_congr_right fun _ => ⟨?_, fun preserves h isRow => ?_⟩
  · rintro closed _ ⟨h, isRow, rfl⟩
    exact (closed h isRow).imp fun g ⟨isImage, same⟩ => ⟨isImage, (image isImage isRow).2 same⟩
  · exact (preserves _ (Table.row_mem isRow)).imp fun g ⟨isImage, same⟩ =>
      ⟨isImage, (image isImage isRow).1 same⟩

/-- Whether the table is symmetric, found by relabelling each row. -/
def relabelRows : TableRule := fun step table valid => do
  step.keys.expectKeys []
  let ⟨total⟩ ← table.requireTotal valid
  table.allowDense step.settings
  return .exactly .symmetric (isSymmetric table).toNat valid.proper <| by
    simp only [IsLargest, Quantity.Reaches, ← isSymmetric_iff total]
    cases isSymmetric table <;> simp

end Certify.Searches
