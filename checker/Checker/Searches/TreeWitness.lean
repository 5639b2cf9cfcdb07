import Checker.Bitsets.Columns
import Checker.Bitsets.Subsets
import Checker.Core.Rules
/-! # The witness of a mistake tree

A node is a hypothesis, or `[point, [[label, earlier node], …]]`. The last node is the root. -/
namespace Certify.Searches

inductive Game where
  | full | bandit

def Game.quantity : Game → Quantity
  | .full => .littlestone
  | .bandit => .banditLittlestone

def Game.read (step : Step) : Check Game := do
  match ← step.dimension with
  | .littlestone => return .full
  | .banditLittlestone => return .bandit
  | other => wrongDimension other

variable {table : Table} {game : Game} {x : Point}

/-- A node that has been checked: any class with the rows at its leaves shatters its depth. -/
structure Subtree (table : Table) (game : Game) where
  leaves : Bitset
  depth : Nat
  areRows : ∀ h ∈ leaves, h < table.size
  shattered : ∀ H : Class, (∀ h ∈ leaves, H (table.row h)) →
    game.quantity.Reaches ⟨table.points, table.labels, H⟩ depth

def Subtree.leaf (h : Fin table.size) : Subtree table game where
  leaves := .single h
  depth := 0
  areRows := by simp
  shattered H members := by cases game <;> exact ⟨_, members h (by simp)⟩

abbrev Edge (table : Table) (game : Game) := Label × Subtree table game

def leavesUnder : List (Edge table game) → Bitset :=
  List.foldl (fun leaves edge => leaves ∪ edge.2.leaves) .empty

theorem mem_leavesUnder {edges : List (Edge table game)} {h : Nat} :
    h ∈ leavesUnder edges ↔ ∃ edge ∈ edges, h ∈ edge.2.leaves := by
  rw [leavesUnder, ← List.foldr_reverse]
  simp only [← List.mem_reverse (as := edges)]
  induction edges.reverse <;> simp [*, or_comm]

def leastDepth (edges : List (Edge table game)) : Nat := (edges.map (·.2.depth)).min?.getD 0

theorem leastDepth_le {edges : List (Edge table game)} {edge : Edge table game}
    (mem : edge ∈ edges) : leastDepth edges ≤ edge.2.depth :=
  List.min?_getD_le_of_mem (List.mem_map.2 ⟨edge, mem, rfl⟩)

/-- The node above these edges, given that it is shattered. -/
@[inline] def Subtree.above (edges : List (Edge table game))
    (shattered : ∀ H : Class, (∀ edge ∈ edges, ∀ h ∈ edge.2.leaves, H (table.row h)) →
      game.quantity.Reaches ⟨table.points, table.labels, H⟩ (leastDepth edges + 1)) :
    Subtree table game where
  leaves := leavesUnder edges
  depth := leastDepth edges + 1
  areRows h mem := (mem_leavesUnder.1 mem).elim fun edge ⟨_, mem⟩ => edge.2.areRows h mem
  shattered H members :=
    shattered H fun edge listed h mem => members h (mem_leavesUnder.2 ⟨edge, listed, mem⟩)

/-- No edge has a leaf that contradicts it. `wrong` gives those leaves, for the reason. -/
@[inline] def requireConsistent (edges : List (Edge table game))
    (isConsistent : Edge table game → Bool) (wrong : Edge table game → Bitset) :
    Check (PLift (∀ edge ∈ edges, isConsistent edge)) :=
  match found : edges.find? (!isConsistent ·) with
  | some edge => reject s!"hypothesis {(wrong edge).lowest} contradicts an edge above it"
  | none => pure ⟨fun edge mem => by simpa using List.find?_eq_none.1 found edge mem⟩

/-- Every leaf under an edge takes its label. -/
def fullNode (columns : Columns table) (x : Point) (edges : List (Edge table .full))
    (distinct : (edges.map (·.1)).Nodup) (two : 2 ≤ edges.length) :
    Check (Subtree table .full) := do
  let ⟨consistent⟩ ← requireConsistent edges
    (fun (y, below) => below.leaves.isSubset (columns.rows x y))
    (fun (y, below) => below.leaves \ columns.rows x y)
  return .above edges fun H members => by
    have below (edge) (mem : edge ∈ edges) :
        ShattersTree (fun f => H f ∧ f x = some edge.1) (leastDepth edges) := by
      refine ShattersTree.mono ?_ (leastDepth_le mem) fun _ => id
      refine edge.2.shattered _ fun h isLeaf => ?_
      have takes := Columns.mem_rows.1 (Bitset.isSubset_iff.1 (consistent edge mem) h isLeaf)
      exact And.intro (members edge mem h isLeaf) takes.2
    match edges, two with
    | first :: second :: _, _ =>
      exact ⟨x, first.1, second.1, by grind, below first (by simp), below second (by simp)⟩

/-- Every leaf under an edge avoids its label. If a label has no edge, then no leaf under the node
takes it, and so any child serves for it. -/
def banditNode (columns : Columns table) (valid : table.Valid) (total : table.toClass.Total)
    (x : Fin table.points) (edges : List (Edge table .bandit)) (two : 2 ≤ edges.length) :
    Check (Subtree table .bandit) := do
  let ⟨consistent⟩ ← requireConsistent edges
    (fun (y, below) => below.leaves.isDisjoint (columns.rows x y))
    (fun (y, below) => below.leaves ∩ columns.rows x y)
  let leaves := leavesUnder edges
  let missing := (columns.get x).filter fun (y, rows) =>
    !edges.any (·.1 == y) && !leaves.isDisjoint rows
  let ⟨noneMissing⟩ ← require (missing = [])
    s!"a node has no edge for the labels {missing.map (·.1)}"
  return .above edges fun H members => ⟨x, fun y _ => by
    have ⟨edge, mem, avoids⟩ : ∃ edge ∈ edges, ∀ h ∈ edge.2.leaves, table.row h x ≠ some y := by
      by_cases hasEdge : ∃ edge ∈ edges, edge.1 = y
      · obtain ⟨edge, mem, rfl⟩ := hasEdge
        exact ⟨edge, mem, fun h isLeaf => by
          simpa [edge.2.areRows h isLeaf] using
            Bitset.isDisjoint_iff.1 (consistent edge mem) h isLeaf⟩
      obtain ⟨edge, mem⟩ := List.exists_mem_of_length_pos (l := edges) (by omega)
      refine ⟨edge, mem, fun h isLeaf takes => ?_⟩
      have isRow := edge.2.areRows h isLeaf
      obtain ⟨rows, listed⟩ := (columns.hasColumn x).complete isRow takes
      have disjoint : leaves.isDisjoint rows := by
        have := List.filter_eq_nil_iff.1 noneMissing _ listed
        grind
      exact Bitset.isDisjoint_iff.1 disjoint h (mem_leavesUnder.2 ⟨edge, mem, isLeaf⟩)
        (((columns.hasColumn x).mem_iff listed h).2 ⟨isRow, takes⟩)
    refine ShattersBanditTree.mono ?_ valid.someLabel (leastDepth_le mem)
    refine edge.2.shattered _ fun h isLeaf => ?_
    obtain ⟨other, cell⟩ := Option.ne_none_iff_exists'.1
      (total _ (Table.row_mem (edge.2.areRows h isLeaf)) x x.isLt)
    exact ⟨members edge mem h isLeaf, other, cell, fun same => avoids h isLeaf (same ▸ cell)⟩⟩

def readEdges (earlier : Array (Subtree table game)) (json : Json) :
    Check (List (Edge table game)) := do
  (← json.asList "edges").toList.mapM fun edge => do
    let (label, child) ← edge.asPair "an edge"
    return (← label.asIndex table.labels "a label", earlier[← child.asIndex earlier.size "a child"])

/-- The check of a node with two or more edges, whose labels are distinct. -/
abbrev NodeCheck (table : Table) (game : Game) := Columns table → Fin table.points →
  (edges : List (Edge table game)) → (edges.map (·.1)).Nodup → 2 ≤ edges.length →
  Check (Subtree table game)

def nodeCheck (valid : table.Valid) : (game : Game) → Check (NodeCheck table game)
  | .full => pure fun columns x => fullNode columns x
  | .bandit => do
    let ⟨total⟩ ← table.requireTotal valid
    pure fun columns x edges _ => banditNode columns valid total x edges

/-- The dimension is at least the least depth of a leaf. -/
def mistakeTree : TableRule := fun step table valid => do
  step.keys.expectKeys ["dimension", "nodes"]
  let game ← Game.read step
  let nodes ← (step.keys.get "nodes").asList "nodes"
  step.settings.expansion.allow ((nodes.size - 1) * table.size / 256) "the tree, as bitsets,"
  let check ← nodeCheck valid game
  let columns := Thunk.mk fun _ => table.columns valid step.settings
  let readNode (earlier : Array (Subtree table game)) (node : Json) : Check _ := do
    let .list _ := node | return Subtree.leaf (← node.asIndex table.size "a leaf")
    let (point, edges) ← node.asPair "a node"
    let edges ← readEdges earlier edges
    let ⟨distinct⟩ ← requireDistinct (edges.map (·.1)) "edge labels"
    let ⟨two⟩ ← require (2 ≤ edges.length) "a node needs two edges"
    check (← columns.get) (← point.asIndex table.points "a point") edges distinct two
  let subtrees ← (nodes.foldlM (init := #[]) fun earlier node => do
    return earlier.push (← readNode earlier node) : Check _)
  let some root := subtrees.back? | reject "a tree needs a node"
  return .reached game.quantity root.depth valid.proper <|
    root.shattered _ fun h isLeaf => Table.row_mem (root.areRows h isLeaf)

end Certify.Searches
