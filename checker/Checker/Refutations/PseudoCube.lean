import Checker.Refutations.Slots
/-! # The theory `pseudo_cube`: suppose that some rows form a pseudo-cube on the slots -/
namespace Certify.Slots.PseudoCube

inductive Variable where
  | holds (slot : Nat) (x : Point)
  | keep (row : Nat)
  | differ (slot first second : Nat)
  | next (slot row neighbour : Nat)
  deriving DecidableEq, Hashable

/-- Rows `g` and `h` differ at slot `i`. -/
def Differ (table : Table) (point : Nat → Point) (i g h : Nat) : Prop :=
  table.row g (point i) ≠ table.row h (point i)

structure Model (table : Table) (size : Nat) extends Placement table.points size where
  keep : Nat → Prop
  someRow : ∃ h < table.size, keep h
  closed : ∀ h, keep h → ∀ i < size, ∃ g < table.size,
    keep g ∧ ∀ j < size, (Differ table point j g h ↔ j = i)

variable (table : Table) (size : Nat)

@[simp] def truth (model : Model table size) : Variable → Prop
  | .holds i x => model.point i = x
  | .keep h => model.keep h
  | .differ i g h => Differ table model.point i g h
  | .next i h g => model.keep g ∧ ∀ j < size, (Differ table model.point j g h ↔ j = i)

theorem exists_model (cube : SomeSet (DSShatters table.members) size) :
    Nonempty (Model table size) := by
  obtain ⟨S, nodup, rfl, B, nonempty, closed⟩ := cube
  obtain ⟨first, inB⟩ := List.exists_mem_of_ne_nil B nonempty
  obtain ⟨member, defined⟩ := closed first inB
  obtain ⟨placement, placed⟩ := exists_placement nodup fun x mem =>
    (Option.ne_none_iff_exists'.1 (defined x mem).1).elim fun y cell =>
      (table.over first member x y cell).1
  obtain ⟨h, isRow, rfl⟩ := member
  refine ⟨placement, (table.row · ∈ B), ⟨h, isRow, inB⟩, fun h kept i isSlot => ?_⟩
  obtain ⟨_, _, inB, differs⟩ := (closed _ kept).2 _ (placed i isSlot)
  obtain ⟨g, isRow, rfl⟩ := (closed _ inB).1
  exact ⟨g, isRow, inB, fun j other =>
    (differs _ (placed j other)).trans (placement.point_inj other isSlot)⟩

def slots : HasSlots (truth table size) table.points size :=
  ⟨.holds, fun model => ⟨model.toPlacement, by simp⟩⟩

/-- The cube is not empty. -/
def someRow : Instance (truth table size) where
  clauses := [(List.range table.size).map fun h => pos (.keep h)]
  sound model := by
    obtain ⟨h, isRow, kept⟩ := model.someRow
    exact List.forall_mem_singleton.2 ⟨_, List.mem_map_of_mem (List.mem_range.2 isRow), by simpa⟩

/-- Each row of the cube has a neighbour at each slot. -/
def someNeighbour (i : Fin size) (h : Nat) : Instance (truth table size) where
  clauses := [neg (.keep h) ::
    ((List.range table.size).filter (· != h)).map fun g => pos (.next i h g)]
  sound model := List.forall_mem_singleton.2 <| by
    by_cases kept : model.keep h
    · obtain ⟨g, isRow, next⟩ := model.closed h kept i i.2
      have other : g ≠ h := fun same => (next.2 i i.2).2 rfl (same ▸ rfl)
      exact ⟨_, .tail _ (List.mem_map_of_mem (a := g) (by simp [isRow, other])), by simpa⟩
    · exact ⟨_, .head _, by simpa⟩

/-- The definition of `next i h g`. -/
def neighbour (i : Fin size) (h g : Nat) : Instance (truth table size) :=
  let differ j : Variable := .differ j (min g h) (max g h)
  let step : Literal Variable := neg (.next i h g)
  if g = h then { clauses := [], sound := by simp } else {
    mentions := step.meaning :: (List.range size).map differ
    clauses := [step, pos (.keep g)] :: [step, pos (differ i)] ::
      ((List.range size).filter (· != i.val)).map fun j => [step, neg (differ j)]
    sound model := by
      have sorted j : Differ table model.point j (min g h) (max g h) ↔
          Differ table model.point j g h := by
        grind [Differ]
      simp only [List.forall_mem_cons, List.forall_mem_map]
      simp [step, differ, sorted]
      grind }

/-- Two rows differ at a slot just if they differ at the point that it holds. -/
def difference (i g h : Nat) : Instance (truth table size) :=
  if h ≤ g then { clauses := [], sound := by simp } else {
    mentions := [.differ i g h]
    clauses := (List.range table.points).map fun x =>
      [neg (.holds i x), ⟨.differ i g h, table.row g x != table.row h x⟩]
    sound model := List.forall_mem_map.2 fun x _ => by
      by_cases here : model.point i = x <;> simp [Differ, here] }

def axioms (settings : Settings) : Axioms (truth table size) :=
  let slot := Json.asIndex size "slot"
  let row := Json.asIndex table.size "row"
  (slots table size).axioms fun
    | _, "some_row", [] => return someRow table size
    | _, "some_neighbour", [i, h] => return someNeighbour table size (← slot i) (← row h)
    | _, "neighbour", [i, h, g] => return neighbour table size (← slot i) (← row h) (← row g)
    | _, "difference", [i, g, h] => do
      let (i, g, h) := (← slot i, ← row g, ← row h)
      if g < h then table.allowDense settings
      return difference table size i g h
    | _, name, _ => noSuchAxiom ["some_row", "some_neighbour", "neighbour", "difference"] name

/-- A pseudo-cube on `size` points would be a model. -/
def theory : TableRule := fun step table valid => do
  let (q, size) ← readQuestion step
  unless q == .ds do doesNotBound q
  let ⟨noModel⟩ ← Rup.refute step.settings (axioms table size step.settings)
  return .below .ds size valid.proper fun cube => (exists_model table size cube).elim noModel

end Certify.Slots.PseudoCube
