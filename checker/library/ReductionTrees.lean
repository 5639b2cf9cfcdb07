import Counting
/-! # Reduction trees: listing them, and naming their members -/
namespace Certify

variable {H : Class} {rows : List Row} {n k j : Nat}

def tabulate (n : Nat) (h : Hypothesis) : Row := (List.range n).map h

theorem at_tabulate {h : Hypothesis} :
    (tabulate n h).at = fun x => if x < n then h x else none := by
  funext x
  by_cases inside : x < n <;> simp [tabulate, Row.at, inside]

def Row.branch (n : Nat) (c left right : Row) : Row :=
  tabulate n (Certify.branch c.at left.at right.at)

theorem Row.at_branch {c left right : Row} (over : Over n j H) (member : H c.at) :
    (Row.branch n c left right).at = Certify.branch c.at left.at right.at := by
  rw [Row.branch, at_tabulate]
  refine funext fun x => ite_eq_left_iff.2 fun outside => ?_
  have undefined (y) : c.at x ≠ some y := fun cell => outside (over _ member x y cell).1
  simp [Certify.branch, undefined]

def Shape.list (n : Nat) (base : List Row) : Shape → List Row
  | .leaf y => [tabulate n fun _ => some y]
  | .node left right =>
    let lefts := left.list n base
    let rights := right.list n base
    distinct (base.flatMap fun c => lefts.flatMap fun l => rights.map (Row.branch n c l))

theorem Lists.tree (listed : Lists n j H rows) (shape : Shape)
    (fit : fits n k (shape.list n rows) = true) :
    Lists n k (reductionTree n H shape) (shape.list n rows) := by
  refine ⟨?_, fit⟩
  clear fit
  induction shape with
  | leaf y => funext h; simp [reductionTree, Shape.list, table, at_tabulate]
  | node left right ihLeft ihRight =>
    funext h
    simp only [reductionTree, ihLeft, ihRight, Shape.list, table, mem_distinct, List.mem_flatMap,
      List.mem_map, eq_iff_iff]
    constructor
    · rintro ⟨_, _, _, member, ⟨l, inL, rfl⟩, ⟨r, inR, rfl⟩, rfl⟩
      obtain ⟨c, mem, rfl⟩ := listed.same ▸ member
      exact ⟨_, ⟨c, mem, l, inL, r, inR, rfl⟩, (Row.at_branch listed.over member).symm⟩
    · rintro ⟨_, ⟨c, mem, l, inL, r, inR, rfl⟩, rfl⟩
      exact ⟨_, _, _, listed.within c mem, ⟨l, inL, rfl⟩, ⟨r, inR, rfl⟩,
        Row.at_branch listed.over (listed.within c mem)⟩

def Shape.leavesBelow (k : Nat) : Shape → Bool
  | .leaf y => y < k
  | .node left right => left.leavesBelow k && right.leavesBelow k

theorem Over.tree (shape : Shape) (ok : shape.leavesBelow k = true) :
    Over n k (reductionTree n H shape) := by
  induction shape with
  | leaf y =>
    rintro _ rfl x _ cell
    obtain ⟨inside, rfl⟩ := Option.ite_some_none_eq_some.1 cell
    exact ⟨inside, of_decide_eq_true ok⟩
  | node left right ihLeft ihRight =>
    rintro _ ⟨c, l, r, _, inL, inR, rfl⟩ x y cell
    have ⟨okLeft, okRight⟩ := Bool.and_eq_true_iff.1 ok
    unfold branch at cell
    split at cell
    · exact ihLeft okLeft l inL x y cell
    · exact ihRight okRight r inR x y (Option.ite_none_right_eq_some.1 cell).2

def Shape.nodes : Shape → Nat
  | .leaf _ => 0
  | .node left right => left.nodes + right.nodes + 1

/-- The classifier with the given rows of the base at its nodes, in pre-order. -/
def Shape.member (n : Nat) (base : List Row) : Shape → List Nat → Option Row
  | .leaf y, _ => some (tabulate n fun _ => some y)
  | .node _ _, [] => none
  | .node left right, i :: rest =>
    base[i]?.bind fun c => (left.member n base rest).bind fun l =>
      (right.member n base (rest.drop left.nodes)).map (Row.branch n c l)

theorem Lists.within_tree (listed : Lists n j H rows) (shape : Shape) (choices : List (List Nat)) :
    Within (reductionTree n H shape) (choices.filterMap (shape.member n rows)) := by
  intro row mem
  obtain ⟨choice, -, named⟩ := List.mem_filterMap.1 mem
  clear mem
  induction shape generalizing row choice with
  | leaf y => cases named; exact at_tabulate
  | node left right ihLeft ihRight =>
    cases choice with
    | nil => cases named
    | cons i rest =>
      simp only [Shape.member, Option.bind_eq_some_iff, Option.map_eq_some_iff] at named
      obtain ⟨c, index, l, inL, r, inR, rfl⟩ := named
      have member := listed.within c (List.mem_of_getElem? index)
      exact ⟨_, _, _, member, ihLeft _ _ inL, ihRight _ _ inR, Row.at_branch listed.over member⟩

end Certify
