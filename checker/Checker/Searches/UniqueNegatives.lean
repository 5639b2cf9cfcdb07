import Checker.Bitsets.Subsets
import Checker.Searches.Backtracking
import Checker.Searches.Partitions
/-! # The unique negative dimension -/
namespace Certify.Searches

variable {table : Table}

/-- Among these points, hypothesis number `i` is negative at point number `i` alone. -/
def uniqueNegatives : TableRule := fun step table valid => do
  step.keys.expectKeys ["points", "hypotheses"]
  let ⟨total⟩ ← table.requireTotal valid
  let ⟨points, inside⟩ ← (step.keys.get "points").asIndices table.points "points"
  let ⟨rows, areRows⟩ ← (step.keys.get "hypotheses").asIndices table.size "hypotheses"
  let ⟨paired⟩ ← require (rows.size = points.size)
    s!"hypotheses must have {points.size} entries, not {rows.size}"
  let ⟨distinct⟩ ← requireDistinct points.toList "points"
  let owns (i : Fin points.size) : Bool :=
    entriesAt table rows[i] points == points.map fun z => if z = points[i] then 0 else 1
  let ⟨owned⟩ ← checkEach { step.settings with jobs := 1 } step.line (List.finRange points.size)
    fun i => require (owns i)
      s!"hypothesis number {i} must be negative at point number {i} and no other"
  return .reached .und points.size valid.proper <| by
    refine ⟨points.toList, distinct, rfl, fun x mem => ?_⟩
    obtain ⟨i, below, rfl⟩ := Array.getElem_of_mem (Array.mem_toList_iff.1 mem)
    have isRow := areRows rows[i] (Array.getElem_mem _)
    refine ⟨_, Table.row_mem isRow, fun z mem => ?_⟩
    have mem := Array.mem_toList_iff.1 mem
    have entries := eq_of_beq (owned ⟨i, below⟩ (List.mem_finRange _))
    rw [entriesAt_eq, Array.map_inj_left] at entries
    exact (row_eq_entry total isRow (inside z mem)).trans (congrArg some (entries z mem))

/-- A point is given as the rows that are positive there. -/
structure Owners where
  /-- For each chosen point, the rows that are negative there and positive at the others. -/
  owners : List Bitset
  /-- The rows that are positive at all the chosen points. -/
  allPositive : Bitset
  candidates : List Bitset

namespace Owners

/-- Choosing the point would leave an owner for it, and for each of the others. -/
def allows (node : Owners) (positive : Bitset) : Bool :=
  node.owners.all (!·.isDisjoint positive) && !node.allPositive.isSubset positive

def choose (node : Owners) (positive : Bitset) (later : List Bitset) : Owners where
  owners := (node.allPositive \ positive) :: node.owners.map (· ∩ positive)
  allPositive := node.allPositive ∩ positive
  candidates := later

/-- With these points added, every point has an owner. -/
structure CompletedBy (node : Owners) (points : List Bitset) : Prop where
  nodup : points.Nodup
  offered : points ⊆ node.candidates
  old : ∀ rows ∈ node.owners, ∃ h ∈ rows, ∀ positive ∈ points, h ∈ positive
  new : ∀ own ∈ points, ∃ h ∈ node.allPositive, ∀ positive ∈ points, h ∈ positive ↔ positive ≠ own

variable {node : Owners} {points later : List Bitset} {first : Bitset}

theorem CompletedBy.allows (completed : node.CompletedBy points) (mem : first ∈ points) :
    node.allows first := by
  simp only [Owners.allows, Bool.and_eq_true, List.all_eq_true, Bool.not_eq_true',
    ← Bool.not_eq_true, Bitset.isDisjoint_iff, Bitset.isSubset_iff]
  refine ⟨fun rows isOld disjoint => ?_, fun noOwner => ?_⟩
  · obtain ⟨h, owner, positive⟩ := completed.old rows isOld
    exact disjoint h owner (positive first mem)
  · obtain ⟨h, owner, signs⟩ := completed.new first mem
    exact (signs first mem).1 (noOwner h owner) rfl

theorem CompletedBy.choose (completed : node.CompletedBy points) (mem : first ∈ points)
    (ahead : points.erase first ⊆ later) :
    (node.choose first later).CompletedBy (points.erase first) := by
  have rest {positive} := completed.nodup.mem_erase_iff (a := positive) (b := first)
  refine ⟨completed.nodup.erase _, ahead,
    List.forall_mem_cons.2 ⟨?_, List.forall_mem_map.2 fun rows isOld => ?_⟩, fun own isLater => ?_⟩
  · exact (completed.new first mem).imp fun h => by grind [Bitset.mem_diff]
  · exact (completed.old rows isOld).imp fun h => by grind [Bitset.mem_inter]
  · exact (completed.new own (rest.1 isLater).2).imp fun h => by
      grind [Owners.choose, Bitset.mem_inter]

def search : Backtracking Owners where
  children left node := (firstChoices left (node.candidates.filter node.allows)).map
    fun (positive, later) _ => node.choose positive later
  Solvable left node := ∃ points, points.length = left ∧ node.CompletedBy points
  descend := by
    rintro left node ⟨points, length, completed⟩
    obtain ⟨first, mem, later, choice, ahead⟩ := firstChoices_of_subset
      (fun _ mem => List.mem_filter.2 ⟨completed.offered mem, completed.allows mem⟩)
      completed.nodup length
    exact ⟨_, List.mem_map_of_mem choice, _, by simp [mem, length], completed.choose mem ahead⟩

/-- Points with equal columns are never both chosen, so only the first is a candidate. -/
def root (columns : Columns table) : Owners :=
  ⟨[], .range table.size, firstOccurrences ((List.range table.points).map (columns.rows · 1))⟩

theorem root_completedBy (columns : Columns table) {S : List Point} (nodup : S.Nodup)
    (unique : UniqueNegatives table.members S) :
    (root columns).CompletedBy (S.map (columns.rows · 1)) := by
  have owner (x) (mem : x ∈ S) : x < table.points ∧
      ∃ h < table.size, ∀ z ∈ S, h ∈ columns.rows z 1 ↔ z ≠ x := by
    obtain ⟨_, ⟨h, isRow, rfl⟩, signs⟩ := unique x mem
    exact ⟨(Table.row_eq_some.1 (signs x mem)).1, h, isRow, fun z mem => by
      simp [isRow, signs z mem]⟩
  have injective (z) (zMem : z ∈ S) (x) (xMem : x ∈ S) :
      columns.rows z 1 = columns.rows x 1 → z = x := by
    obtain ⟨_, h, _, signs⟩ := owner x xMem
    have := signs z zMem
    have := signs x xMem
    grind
  refine ⟨nodup_map nodup injective, List.forall_mem_map.2 fun x mem => ?_, nofun,
    List.forall_mem_map.2 fun x mem => ?_⟩
  · exact mem_firstOccurrences.2 (List.mem_map.2 ⟨x, List.mem_range.2 (owner x mem).1, rfl⟩)
  · obtain ⟨_, h, isRow, signs⟩ := owner x mem
    refine ⟨h, Bitset.mem_range.2 isRow, List.forall_mem_map.2 fun z zMem => ?_⟩
    exact (signs z zMem).trans (not_congr ⟨(· ▸ rfl), injective z zMem x mem⟩)

end Owners

/-- A search finds no `size` hypotheses with unique negatives. -/
def noUniqueNegatives : TableRule := fun step table valid => do
  step.keys.expectKeys ["size"]
  let ⟨size, _⟩ ← (step.keys.get "size").asNatural "size" 1
  let columns ← table.columns valid step.settings
  let ⟨unsolvable⟩ ← Owners.search.refute step s!"some {size} hypotheses have unique negatives"
    (.root columns) size
  return .below .und size valid.proper fun ⟨_, nodup, length, unique⟩ =>
    unsolvable ⟨_, by simpa using length, Owners.root_completedBy columns nodup unique⟩

end Certify.Searches
