import Checker.Sparse.Dimensions
import Checker.Sparse.Pieces
/-! # The rule `local_replay` -/
namespace Certify.Sparse

variable {table : Table} {S : List Point} {size : Nat}

/-- The sets of a table, which shatter whatever it does. -/
structure SetsOf (table : Table) where
  system : SetSystem
  twoLabels : table.labels = 2
  shatters : ∀ {S}, S.Nodup → VCShatters table.members S → system.Shatters S.length S

theorem shatters_of_sets {outside : Nat} {rows : Family}
    (isSets : table.entries = .sets outside rows) (isLabel : outside < 2)
    (shatters : VCShatters table.members S) : rows.Shatters S := by
  intro wanted
  obtain ⟨_, ⟨h, isRow, rfl⟩, takes⟩ := shatters fun x => wanted x == (outside == 0)
  rw [Table.size, isSets, Entries.size] at isRow
  refine ⟨rows[h], by simp, fun x mem => ?_⟩
  have entry := (Table.row_eq_some.1 (takes x mem)).2.2
  rw [isSets, Entries.entry, ← Array.getElem_eq_getD (h := isRow)] at entry
  grind

def SetsOf.read (table : Table) (valid : table.Valid) : Check (SetsOf table) :=
  match isSets : table.entries with
  | .sets outside rows =>
    have canonical : (Entries.sets outside rows).Canonical table.points table.labels :=
      isSets ▸ valid.canonical
    .ok {
      system.points := .range table.points
      system.sets := rows
      system.simple := fun row mem => (canonical.2.2 row mem).1.imp Nat.ne_of_lt
      twoLabels := canonical.1
      shatters := fun nodup shatters =>
        ⟨nodup, rfl, fun x mem => Array.mem_range.2 (lt_points shatters x mem),
          shatters_of_sets isSets canonical.2.1 shatters⟩ }
  | _ => reject "this holds only for a sparse table that is a set system, which has no cells"

/-- No point before `bound` is the first of `size + 1` shattered points. -/
def Core.NoStartBefore (core : Core) (size bound : Nat) : Prop :=
  ∀ x < bound, ∀ S, ¬ core.Starts x size S

/-- A piece on a shorter line than this is not worth a thread. -/
def shortLine : Nat := 1000

/-- Reads and checks the piece of each point, and the line that ends them. -/
def Core.readPieces (core : Core) (settings : Settings) (size : Nat) :
    Reading (PLift (core.NoStartBefore size core.points)) :=
  Reading.loop (σ := (x : Nat) × Pending (core.NoStartBefore size x)) ⟨0, .of nofun⟩
    fun ⟨x, pending⟩ => do
      if past : core.points ≤ x then
        let ⟨refuted⟩ ← pending.finish
        let (last, _) ← Reading.object settings
        ensure (last.isMarker "done") "there are more pieces than points"
        return .inr ⟨fun y below => refuted y (by omega)⟩
      let line ← Reading.line
      let piece ← Json.parse settings line.bytes
      piece.expectKeys ["whole", "width", "hints"]
      let whole ← (piece.get "whole").asTruth "whole"
      let decode ← Replay.Hints.read piece
      let pending ← pending.add settings line.number (inPlace := line.bytes.size < shortLine)
        fun _ => do core.refute settings x size whole (← decode ())
      return .inl ⟨x + 1, pending.map Nat.forall_lt_succ_right.2⟩

/-- A shattered set survives peeling, and has a first point in any order of what is left. -/
theorem SetSystem.Shatters.exists_start {system : SetSystem} {n : Nat} {order : Array Point}
    (shatters : system.Shatters (size + 1) S) (listed : ∀ x ∈ system.points, x ∈ order) :
    ∃ x < order.size, ∃ rest, (Core.of system.sets system.simple n order).Starts x size rest := by
  have inOrder (x) (mem : x ∈ S) : x ∈ order := listed x (shatters.listed x mem)
  have place (x) (mem : x ∈ S) : order.toList.idxOf x < order.size :=
    List.idxOf_lt_length_of_mem (Array.mem_toList_iff.2 (inOrder x mem))
  have found (x) (mem : x ∈ S) : order.toList[order.toList.idxOf x]? = some x := by
    rw [List.getElem?_eq_getElem (place x mem), List.getElem_idxOf]
  rw [← Core.points_of (simple := system.simple) (n := n)]
  refine Core.exists_start (Core.of_shatters _ shatters.patterns inOrder)
    (nodup_map shatters.nodup fun x memX y memY same => ?_) (by simp [shatters.length])
    (by simpa [Core.points_of] using place)
  exact Option.some.inj (by rw [← found x memX, same, found y memY])

/-- A piece follows for each point of the order: it is not the first of a shattered set. -/
def localReplay : TableRule := fun step table valid => do
  step.keys.expectKeys ["dimension", "size", "order"]
  let sets ← SetsOf.read table valid
  let dimension ← SplitDimension.read step
  let ⟨size, several⟩ ← (step.keys.get "size").asNatural "size" 2
  ensure (size ≤ table.size.log2 + 1) "size is too large; count instead"
  let peeled := sets.system.peel table.points size
  let ⟨order, _⟩ ← (step.keys.get "order").asIndices table.points "order"
  let ⟨sorted⟩ ← require (order.toList.mergeSort = peeled.points.toList)
    "order must list each point that peeling leaves, once"
  let core := Core.of peeled.sets peeled.simple table.points order
  let ⟨refuted⟩ ← core.readPieces step.settings (size - 1)
  return dimension.below valid sets.twoLabels size fun ⟨S, nodup, length, shatters⟩ => by
    have survives : peeled.Shatters (size - 1 + 1) S := by
      rw [Nat.sub_add_cancel (by omega)]
      exact (length ▸ sets.shatters nodup shatters).peel
    obtain ⟨x, below, rest, starts⟩ := survives.exists_start (order := order) fun x mem => by
      simpa [← Array.mem_toList_iff, ← sorted] using mem
    exact refuted x (Core.points_of ▸ below) rest starts

end Certify.Sparse
