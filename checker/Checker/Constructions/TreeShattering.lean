import ReductionTrees
import Checker.Refutations.SplitSlots
/-! # The theory `tree_shattering`: suppose that a reduction tree over a table shatters the slots -/
namespace Certify.Slots.TreeShattering

/-- The nodes above a leaf, each with the answer that leads to it. -/
abbrev Path := List (Nat × Bool)

/-- Each leaf with its path. Nodes are numbered in preorder, here from `root`. -/
def paths (root : Nat) : Shape → List (Label × Path)
  | .leaf y => [(y, [])]
  | .node left right =>
    (paths (root + 1) left).map (fun (y, path) => (y, (root, false) :: path)) ++
      (paths (root + 1 + left.nodes) right).map fun (y, path) => (y, (root, true) :: path)

theorem nodes_of_path {root : Nat} {shape : Shape} {y : Label} {path : Path}
    (mem : (y, path) ∈ paths root shape) :
    ∀ step ∈ path, root ≤ step.1 ∧ step.1 < root + shape.nodes := by
  induction shape generalizing root path with
  | leaf _ => simp_all [paths]
  | node left right ihLeft ihRight =>
    simp only [paths, List.mem_append, List.mem_map, Prod.exists, Prod.mk.injEq] at mem
    obtain ⟨_, _, below, rfl, rfl⟩ | ⟨_, _, below, rfl, rfl⟩ := mem
    · have := ihLeft below
      grind [Shape.nodes]
    · have := ihRight below
      grind [Shape.nodes]

/-- Where the tests lead to a leaf, `f` has no other label than the leaf's. -/
def Routes (leaves : List (Label × Path)) (test : Nat → Hypothesis) (f : Hypothesis) : Prop :=
  ∀ y path, (y, path) ∈ leaves → ∀ x,
    (∀ step ∈ path, (test step.1 x = some 1 ↔ step.2)) → ∀ z ∈ f x, z = y

theorem exists_tests {n : Nat} {H : Class} {f : Hypothesis} {shape : Shape} (nonempty : ∃ h, H h)
    (member : reductionTree n H shape f) (root : Nat) :
    ∃ test : Nat → Hypothesis, (∀ v, H (test v)) ∧ Routes (paths root shape) test f := by
  induction shape generalizing root f with
  | leaf y =>
    obtain ⟨h, inBase⟩ := nonempty
    cases member
    exact ⟨fun _ => h, fun _ => inBase, by simp +contextual [Routes, paths]⟩
  | node left right ihLeft ihRight =>
    obtain ⟨c, l, r, inBase, inLeft, inRight, rfl⟩ := member
    obtain ⟨onLeft, leftMembers, leftRoutes⟩ := ihLeft inLeft (root + 1)
    obtain ⟨onRight, rightMembers, rightRoutes⟩ := ihRight inRight (root + 1 + left.nodes)
    refine ⟨fun v => if v = root then c else if v < root + 1 + left.nodes then onLeft v
      else onRight v, by grind, fun y path mem x follows z cell => ?_⟩
    simp only [paths, List.mem_append, List.mem_map, Prod.exists, Prod.mk.injEq] at mem
    obtain ⟨_, rest, below, rfl, rfl⟩ | ⟨_, rest, below, rfl, rfl⟩ := mem <;>
      obtain ⟨answer, later⟩ := List.forall_mem_cons.1 follows <;>
      simp at answer <;> simp [branch, answer] at cell
    · refine leftRoutes _ rest below x (fun step mem => ?_) z cell.2
      have ⟨_, inLeft⟩ := nodes_of_path below step mem
      simpa [inLeft, show step.1 ≠ root by omega] using later step mem
    · refine rightRoutes _ rest below x (fun step mem => ?_) z cell
      have ⟨inRight, _⟩ := nodes_of_path below step mem
      simpa [Nat.not_lt.2 inRight, show step.1 ≠ root by omega] using later step mem

inductive Variable where
  | holds (slot : Nat) (x : Point)
  | cut (slot split : Nat)
  | side (slot : Nat) (y : Label) (side : Bool)
  | uses (pattern node row : Nat)
  | says (pattern node slot : Nat)
  deriving DecidableEq, Hashable

structure Model (base : Table) (leaves : List (Label × Path)) (splits : Array Split)
    (size : Nat) where
  cuts : Cuts splits base.points size
  /-- The hypothesis that the tree for a pattern has at a node. -/
  test : (pattern node : Nat) → Hypothesis
  shatters : ∀ pattern, (∀ v, base.members (test pattern v)) ∧
    ∃ f, Routes leaves (test pattern) f ∧ cuts.Takes pattern f

variable (base : Table) (leaves : List (Label × Path)) (splits : Array Split) (size : Nat)

@[simp] def truth (model : Model base leaves splits size) : Variable → Prop
  | .holds i x => model.cuts.point i = x
  | .cut i j => model.cuts.cut i = j
  | .side i y b => model.cuts.Side i y b
  | .uses p v h => model.test p v = base.row h
  | .says p v i => model.test p v (model.cuts.point i) = some 1

def slots : HasSplits (truth base leaves splits size) splits base.points size where
  holds := .holds
  cut := .cut
  side := .side
  means model := ⟨model.cuts.toPlacement, by simp⟩
  splitsMean model := ⟨model.cuts, by simp⟩

/-- Each node of each pattern's tree has a row. -/
def someTest (p v : Nat) : Instance (truth base leaves splits size) where
  clauses := [(List.range base.size).map fun h => pos (.uses p v h)]
  sound model := by
    obtain ⟨h, isRow, used⟩ := (model.shatters p).1 v
    exact List.forall_mem_singleton.2 ⟨_, List.mem_map_of_mem (List.mem_range.2 isRow), by simpa⟩

/-- The row answers `b` only if the slot holds a point where its cell is `b`. -/
def answer (p v h : Nat) (i : Fin size) : Instance (truth base leaves splits size) where
  clauses := [false, true].map fun b => neg (.uses p v h) :: ⟨.says p v i, !b⟩ ::
    ((List.range base.points).filter fun x => (base.row h x == some 1) == b).map
      fun x => pos (.holds i x)
  sound model := List.forall_mem_map.2 fun b _ => by
    by_cases used : model.test p v = base.row h
    case neg => exact ⟨_, .head _, by simpa⟩
    by_cases says : (base.row h (model.cuts.point i) == some 1) = b
    · refine ⟨_, .tail _ (.tail _ (List.mem_map_of_mem (a := model.cuts.point i) ?_)), by simp⟩
      exact List.mem_filter.2 ⟨List.mem_range.2 (model.cuts.inside i i.2), beq_iff_eq.2 says⟩
    · exact ⟨_, .tail _ (.head _), by cases b <;> simpa [used] using says⟩

/-- If the answers at slot `i` lead to a leaf, its label is on the side that the pattern asks. -/
def leaf (p : Nat) (i : Fin size) (reached : Label × Path) (mem : reached ∈ leaves) :
    Instance (truth base leaves splits size) where
  clauses := [reached.2.map (fun step => ⟨.says p step.1 i, !step.2⟩) ++
    [pos (.side i reached.1 (p.testBit i))]]
  sound model := List.forall_mem_singleton.2 <| Classical.byContradiction fun fails => by
    obtain ⟨f, routes, takes⟩ := (model.shatters p).2
    obtain ⟨y, cell, onSide⟩ := takes i i.2
    have follows step (inPath : step ∈ reached.2) :
        model.test p step.1 (model.cuts.point i) = some 1 ↔ step.2 := by
      have := fun holds => fails ⟨_, List.mem_append_left _ (List.mem_map_of_mem inPath), holds⟩
      cases sign : step.2 <;> simpa [sign] using this
    obtain rfl := routes reached.1 reached.2 mem _ follows y cell
    exact fails ⟨_, List.mem_append_right _ (.head _), by simpa⟩

def axioms (settings : Settings) (nodes : Nat) : Axioms (truth base leaves splits size) :=
  let pattern := Json.asIndex (2 ^ size) "pattern"
  let node := Json.asIndex nodes "node"
  let slot := Json.asIndex size "slot"
  (slots base leaves splits size).axioms (nodes + 1) fun
    | _, "some_test", [p, v] => return someTest base leaves splits size (← pattern p) (← node v)
    | _, "answer", [p, v, h, i] => do
      base.allowDense settings
      return answer base leaves splits size (← pattern p) (← node v)
        (← h.asIndex base.size "row") (← slot i)
    | _, "leaf", [p, i, y] => do
      let y ← y.asIndex (nodes + 1) "label"
      match found : leaves.find? (·.1 == y.val) with
      | some reached =>
        return leaf base leaves splits size (← pattern p) (← slot i) reached
          (List.mem_of_find?_eq_some found)
      | none => reject s!"no leaf has the label {y}"
    | _, name, _ => noSuchAxiom ["some_test", "answer", "leaf"] name

/-- A shattered set of `size` points, with a tree for each pattern, would be a model. -/
def theory : ClassRule
  | step, .tree shape (.table base), examined => do
    let (q, size) ← readQuestion step
    let ⟨kind, isKind⟩ ← readKind step.settings q shape.leaves.length
    let ⟨someRow⟩ ← require (0 < base.size) "a class needs a hypothesis"
    let splits := (splitsOf shape.leaves.length kind).toArray
    let ⟨noModel⟩ ← Rup.refute step.settings
      (axioms base (paths 0 shape) splits size step.settings shape.nodes)
    return .below q size examined.proper fun reaches => by
      obtain ⟨cuts, shatters⟩ :=
        exists_cuts examined.proper.over ((Quantity.reaches_kind isKind).1 reaches)
      have tests p : ∃ test : Nat → Hypothesis, (∀ v, base.members (test v)) ∧
          ∃ f, Routes (paths 0 shape) test f ∧ cuts.Takes p f := by
        obtain ⟨f, member, takes⟩ := shatters p
        obtain ⟨test, members, routes⟩ := exists_tests ⟨_, Table.row_mem someRow⟩ member 0
        exact ⟨test, members, f, routes, takes⟩
      obtain ⟨test, all⟩ := Classical.axiomOfChoice tests
      exact noModel ⟨cuts, test, all⟩
  | _, .tree .., _ => .fail { reason := "this theory needs a table" }
  | _, _, _ => .fail { reason := "this theory needs a tree" }

end Certify.Slots.TreeShattering
