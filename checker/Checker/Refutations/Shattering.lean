import Checker.Refutations.SplitSlots
/-! # The theory `shattering`: suppose that a table shatters the slots -/
namespace Certify.Slots.Shattering

inductive Variable where
  | holds (slot : Nat) (x : Point)
  | cut (slot split : Nat)
  | side (slot : Nat) (y : Label) (side : Bool)
  | on (slot row : Nat) (side : Bool)
  | takes (pattern row : Nat)
  deriving DecidableEq, Hashable

structure Model (table : Table) (splits : Array Split) (size : Nat) where
  cuts : Cuts splits table.points size
  shatters : ∀ pattern, ∃ h, table.members h ∧ cuts.Takes pattern h

variable (table : Table) (splits : Array Split) (size : Nat)

@[simp] def truth (model : Model table splits size) : Variable → Prop
  | .holds i x => model.cuts.point i = x
  | .cut i j => model.cuts.cut i = j
  | .side i y b => model.cuts.Side i y b
  | .on i h b => model.cuts.On i (table.row h) b
  | .takes p h => model.cuts.Takes p (table.row h)

def slots : HasSplits (truth table splits size) splits table.points size where
  holds := .holds
  cut := .cut
  side := .side
  means model := ⟨model.cuts.toPlacement, by simp⟩
  splitsMean model := ⟨model.cuts, by simp⟩

/-- A row is on a side only if its label at the slot's point is defined, and on that side. -/
def cell (i h x : Nat) (b : Bool) : Instance (truth table splits size) where
  clauses := [neg (.on i h b) :: neg (.holds i x) ::
    (table.row h x).toList.map fun y => pos (.side i y b)]
  sound model := by
    cases cell : table.row h x <;> simp [Cuts.On] <;> grind

/-- Some row takes each pattern. -/
def realised (p : Nat) : Instance (truth table splits size) where
  clauses := [(List.range table.size).map fun h => pos (.takes p h)]
  sound model := by
    obtain ⟨_, ⟨h, isRow, rfl⟩, takes⟩ := model.shatters p
    exact List.forall_mem_singleton.2 ⟨_, List.mem_map_of_mem (List.mem_range.2 isRow), by simpa⟩

/-- A row that takes pattern `p` is, at each slot `i`, on the side given by bit `i` of `p`. -/
def follows (p h : Nat) : Instance (truth table splits size) where
  clauses := (List.range size).map fun i => [neg (.takes p h), pos (.on i h (p.testBit i))]
  sound model := List.forall_mem_map.2 fun i mem => by
    simpa using Classical.or_iff_not_imp_left.2 fun takes =>
      (Classical.not_not.1 takes : model.cuts.Takes p (table.row h)) i (List.mem_range.1 mem)

def axioms (settings : Settings) : Axioms (truth table splits size) :=
  (slots table splits size).axioms table.labels fun
    | _, "cell", [i, h, x, b] => do
      table.allowDense settings
      return cell table splits size (← i.asIndex size "slot") (← h.asIndex table.size "row")
        (← x.asIndex table.points "point") (← asBit b)
    | _, "realised", [p] => return realised table splits size (← p.asIndex (2 ^ size) "pattern")
    | _, "follows", [p, h] =>
      return follows table splits size (← p.asIndex (2 ^ size) "pattern")
        (← h.asIndex table.size "row")
    | _, name, _ => noSuchAxiom ["cell", "realised", "follows"] name

/-- A shattered set of `size` points would be a model. -/
def theory : TableRule := fun step table valid => do
  let (q, size) ← readQuestion step
  let ⟨kind, isKind⟩ ← readKind step.settings q table.labels
  let ⟨noModel⟩ ← Rup.refute step.settings
    (axioms table (splitsOf table.labels kind).toArray size step.settings)
  return .below q size valid.proper fun reaches =>
    (exists_cuts table.over ((Quantity.reaches_kind isKind).1 reaches)).elim
      fun cuts shatters => noModel ⟨cuts, shatters⟩

end Certify.Slots.Shattering
