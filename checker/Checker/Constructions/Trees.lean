import ReductionTrees
import Checker.Constructions.Words
/-! # Reduction trees over a class with two labels -/
namespace Certify.Constructions

variable {n most : Nat} {H : Class}

theorem tree_nonempty (nonempty : ∃ h, H h) : (shape : Shape) → ∃ f, reductionTree n H shape f
  | .leaf _ => ⟨_, rfl⟩
  | .node left right =>
    have ⟨c, member⟩ := nonempty
    have ⟨l, inLeft⟩ := tree_nonempty nonempty left
    have ⟨r, inRight⟩ := tree_nonempty nonempty right
    ⟨_, c, l, r, member, inLeft, inRight, rfl⟩

theorem tree_total (over : Over n 2 H) (total : ∀ h, H h → ∀ x < n, h x ≠ none) (shape : Shape) :
    ∀ f, reductionTree n H shape f → ∀ x < n, f x ≠ none := by
  induction shape with
  | leaf y => rintro _ rfl x inside; simp [inside]
  | node left right ihLeft ihRight =>
    rintro _ ⟨c, l, r, member, inLeft, inRight, rfl⟩ x inside
    obtain ⟨y, cell⟩ := Option.ne_none_iff_exists'.1 (total c member x inside)
    match y, (over c member x y cell).2 with
    | 0, _ => simpa [branch, cell] using ihLeft l inLeft x inside
    | 1, _ => simpa [branch, cell] using ihRight r inRight x inside

/-- A largest list of members holds them all. -/
theorem exists_cover (few : ∀ m, AtLeast H m → m ≤ most) :
    ∃ all : List Hypothesis, all.length ≤ most ∧ ∀ h, H h → h ∈ all := by
  obtain ⟨_, ⟨many, largest⟩, -⟩ := exists_largest (lower := 0) (P := AtLeast H) ⟨[], by simp⟩ few
  have short := few _ many
  obtain ⟨all, nodup, rfl, members⟩ := many
  refine ⟨all, short, fun h member => Classical.byContradiction fun absent => ?_⟩
  exact Nat.not_succ_le_self _ <| largest _
    ⟨h :: all, List.nodup_cons.2 ⟨absent, nodup⟩, rfl, List.forall_mem_cons.2 ⟨member, members⟩⟩

/-- A member of the tree is determined by a member of the base at each node. -/
theorem tree_count (few : ∀ m, AtLeast H m → m ≤ most) (shape : Shape) :
    ∀ m, AtLeast (reductionTree n H shape) m → m ≤ most ^ shape.nodes := by
  induction shape with
  | leaf y => exact fun _ many => many.le_length (L := [_]) fun _ => List.mem_singleton.2
  | node left right ihLeft ihRight =>
    obtain ⟨tests, fewTests, allTests⟩ := exists_cover few
    obtain ⟨lefts, fewLefts, allLefts⟩ := exists_cover ihLeft
    obtain ⟨rights, fewRights, allRights⟩ := exists_cover ihRight
    refine fun _ many => Nat.le_trans (many.le_length
      (L := tests.flatMap fun c => lefts.flatMap fun l => rights.map (branch c l)) ?_) ?_
    · rintro _ ⟨c, l, r, member, inLeft, inRight, rfl⟩
      exact List.mem_flatMap.2 ⟨c, allTests c member,
        List.mem_flatMap.2 ⟨l, allLefts l inLeft, List.mem_map_of_mem (allRights r inRight)⟩⟩
    · simpa [List.map_const', Shape.nodes, Nat.pow_add, Nat.mul_comm _ most] using
        Nat.mul_le_mul fewTests (Nat.mul_le_mul fewLefts fewRights)

/-- The member that has `tests[v]` at node `v`. Nodes are numbered in preorder, here from `root`. -/
def treeMember (n : Nat) (member : Json → Check { h : Hypothesis // H h }) (tests : Array Json)
    (root : Nat) : (shape : Shape) → Check { f : Hypothesis // reductionTree n H shape f }
  | .leaf y => return ⟨fun x => if x < n then some y else none, rfl⟩
  | .node left right => do
    let c ← member (tests.getD root .null)
    let l ← treeMember n member tests (root + 1) left
    let r ← treeMember n member tests (root + 1 + left.nodes) right
    -- `branch` asks the test twice, which in trees over trees would take exponential time.
    let f : Hypothesis := fun x =>
      let answer := c.1 x
      if answer = some 0 then l.1 x else if answer = some 1 then r.1 x else none
    return ⟨f, c, l, r, c.2, l.2, r.2, rfl⟩

/-- The word that follows `left` at the points whose answer is 0, and `right` at the others. -/
def follow (answers left right : Word) : Word :=
  answers.zipWith (fun answer (a, b) => if answer = 0 then a else b) (left.zip right)

theorem ofWord_follow {answers left right : Word} (binary : ∀ y ∈ answers, y < 2)
    (long : answers.length = n ∧ left.length = n ∧ right.length = n) :
    ofWord (follow answers left right) = branch (ofWord answers) (ofWord left) (ofWord right) := by
  funext x
  by_cases inside : x < n
  · have := binary _ (List.getElem_mem (long.1 ▸ inside))
    simp [ofWord, follow, branch, long, inside]
    grind
  · simp [ofWord, follow, branch, long, inside]

def followAll (tests lefts rights : List Word) : List Word :=
  firsts (tests.flatMap fun c => lefts.flatMap fun l => rights.map (follow c l))

theorem Spells.node {tests lefts rights : List Word} {left right : Shape} (base : Spells n H tests)
    (over : Over n 2 H) (onLeft : Spells n (reductionTree n H left) lefts)
    (onRight : Spells n (reductionTree n H right) rights) :
    Spells n (reductionTree n H (.node left right)) (followAll tests lefts rights) := by
  have listed {word} : word ∈ followAll tests lefts rights ↔
      ∃ c ∈ tests, ∃ l ∈ lefts, ∃ r ∈ rights, follow c l r = word := by simp [followAll]
  have spelt {c l r} (isTest : c ∈ tests) (isLeft : l ∈ lefts) (isRight : r ∈ rights) :=
    ofWord_follow (fun _ => base.isLabel over isTest)
      ⟨base.length c isTest, onLeft.length l isLeft, onRight.length r isRight⟩
  refine ⟨fun f => ⟨?_, ?_⟩, fun _ mem => ?_⟩
  · rintro ⟨_, _, _, member, inLeft, inRight, rfl⟩
    obtain ⟨c, isTest, rfl⟩ := (base.mem_iff _).1 member
    obtain ⟨l, isLeft, rfl⟩ := (onLeft.mem_iff _).1 inLeft
    obtain ⟨r, isRight, rfl⟩ := (onRight.mem_iff _).1 inRight
    exact ⟨_, listed.2 ⟨c, isTest, l, isLeft, r, isRight, rfl⟩, (spelt isTest isLeft isRight).symm⟩
  · rintro ⟨_, mem, rfl⟩
    obtain ⟨c, isTest, l, isLeft, r, isRight, rfl⟩ := listed.1 mem
    exact ⟨_, _, _, base.member isTest, onLeft.member isLeft, onRight.member isRight,
      spelt isTest isLeft isRight⟩
  · obtain ⟨c, isTest, l, isLeft, r, isRight, rfl⟩ := listed.1 mem
    simp [follow, base.length c isTest, onLeft.length l isLeft, onRight.length r isRight]

/-- The distinct words of the tree, in order of first appearance. -/
def treeWords (settings : Settings) (n : Nat) (tests : List Word) (base : Spells n H tests)
    (over : Over n 2 H) :
    (shape : Shape) → Check { words : List Word // Spells n (reductionTree n H shape) words }
  | .leaf y =>
    have constant : ofWord (.replicate n y) = fun x => if x < n then some y else none :=
      funext fun _ => List.getElem?_replicate
    return ⟨[.replicate n y], by simp [reductionTree, constant], by simp⟩
  | .node left right => do
    let ⟨lefts, onLeft⟩ ← treeWords settings n tests base over left
    let ⟨rights, onRight⟩ ← treeWords settings n tests base over right
    settings.expansion.allow (tests.length * lefts.length * rights.length * n) "the tree"
    return ⟨followAll tests lefts rights, base.node over onLeft onRight⟩

end Constructions
open Constructions

def examineTree (settings : Settings) (shape : Shape) (base : Description)
    (examined : Examined base.toClass) :
    Check (Examined (Description.tree shape base).toClass) := do
  let labels := shape.leaves.length
  let ⟨two⟩ ← require (base.toClass.labels = 2) "the base must have two labels"
  let ⟨isTotal⟩ ← require examined.isTotal "the base must have every cell defined"
  let ⟨leaves⟩ ← require (0 < labels ∧ shape.leavesBelow labels)
    s!"the leaves must be integers from 0 to {labels - 1}"
  let ⟨most, few⟩ := examined.mostHypotheses
  settings.expansion.allow ((most.log2 + 1) * shape.nodes) "the number of hypotheses"
  have over : Over base.toClass.points 2 base.toClass.members := two ▸ examined.proper.over
  have total := examined.total isTotal
  have proper : (Description.tree shape base).toClass.Proper :=
    ⟨tree_nonempty examined.proper.nonempty shape, leaves.1, .tree shape leaves.2⟩
  let n := base.toClass.points
  return {
    proper
    known := []
    isTotal := true
    total := fun _ => tree_total over total shape
    member := fun json => do
      treeMember n examined.member (← json.asListOf shape.nodes "a hypothesis") 0 shape
    mostHypotheses := ⟨most ^ shape.nodes, tree_count few shape⟩
    listing := fun _ => do
      let ⟨table, _, same⟩ ← examined.listing ()
      table.allowDense settings
      have spells : Spells base.toClass.points base.toClass.members (wordsOf table) :=
        same ▸ spells_table (same ▸ total)
      let ⟨words, spells⟩ ← treeWords settings n (wordsOf table) spells over shape
      listWords _ (some ((Array.range labels).map Nat.cast)) words spells proper.over }

end Certify
