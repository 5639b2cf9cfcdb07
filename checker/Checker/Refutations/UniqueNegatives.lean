import Checker.Refutations.Slots
/-! # The theory `unique_negatives`

Suppose that each slot has a row that is negative there, and positive at the others. -/
namespace Certify.Slots.Negatives

inductive Variable where
  | holds (slot : Nat) (x : Point)
  | owns (slot row : Nat)
  deriving DecidableEq, Hashable

/-- The label that the owner of slot `i` has at slot `j`. -/
def signAt (i j : Nat) : Option Label := some (if j = i then 0 else 1)

structure Model (table : Table) (size : Nat) extends Placement table.points size where
  owned : ∀ i < size, ∃ h < table.size, ∀ j < size, table.row h (point j) = signAt i j

variable (table : Table) (size : Nat)

@[simp] def truth (model : Model table size) : Variable → Prop
  | .holds i x => model.point i = x
  | .owns i h => ∀ j < size, table.row h (model.point j) = signAt i j

theorem exists_model (found : SomeSet (UniqueNegatives table.members) size) :
    Nonempty (Model table size) := by
  obtain ⟨S, nodup, rfl, unique⟩ := found
  obtain ⟨placement, placed⟩ := exists_placement nodup fun x mem =>
    (unique x mem).elim fun h ⟨member, cells⟩ => (table.over h member x _ (cells x mem)).1
  refine ⟨placement, fun i isSlot => ?_⟩
  obtain ⟨_, ⟨h, isRow, rfl⟩, cells⟩ := unique _ (placed i isSlot)
  exact ⟨h, isRow, fun j other => by
    simp only [cells _ (placed j other), placement.point_inj other isSlot, signAt]⟩

def slots : HasSlots (truth table size) table.points size :=
  ⟨.holds, fun model => ⟨model.toPlacement, by simp⟩⟩

/-- Each slot has an owner. -/
def someOwner (i : Fin size) : Instance (truth table size) where
  clauses := [(List.range table.size).map fun h => pos (.owns i h)]
  sound model := by
    obtain ⟨h, isRow, owns⟩ := model.owned i i.2
    exact List.forall_mem_singleton.2 ⟨_, List.mem_map_of_mem (List.mem_range.2 isRow), by simpa⟩

/-- If row `h` owns slot `i`, then slot `j` holds no point at which `h` has the wrong sign. -/
def sign (i h : Nat) (j : Fin size) : Instance (truth table size) where
  clauses := ((List.range table.points).filter (table.row h · != signAt i j)).map fun x =>
    [neg (.owns i h), neg (.holds j x)]
  sound model := List.forall_mem_map.2 fun x mem => by
    have wrong := bne_iff_ne.1 (List.mem_filter.1 mem).2
    by_cases here : model.point j = x
    · exact ⟨_, .head _, iff_of_false (fun owns => wrong (here ▸ owns j j.2)) nofun⟩
    · simp [here]

def axioms (settings : Settings) : Axioms (truth table size) :=
  let slot := Json.asIndex size "slot"
  (slots table size).axioms fun
    | _, "some_owner", [i] => return someOwner table size (← slot i)
    | _, "sign", [i, h, j] => do
      table.allowDense settings
      return sign table size (← slot i) (← h.asIndex table.size "row") (← slot j)
    | _, name, _ => noSuchAxiom ["some_owner", "sign"] name

/-- `size` points with unique negatives would be a model. -/
def theory : TableRule := fun step table valid => do
  let (q, size) ← readQuestion step
  unless q == .und do doesNotBound q
  let ⟨noModel⟩ ← Rup.refute step.settings (axioms table size step.settings)
  return .below .und size valid.proper fun found => (exists_model table size found).elim noModel

end Certify.Slots.Negatives
