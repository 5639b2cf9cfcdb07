import Checker.Core.Rules
/-! # Searches that choose points in increasing order

The searches for unique negatives, traces and pseudo-cubes differ only in their nodes. Each gives
the children of a node, and proves that a solution below the node is also below one of them. -/
namespace Certify.Searches

variable {α Node : Type}

/-- Each of the first `count` items, with those after it. -/
def withLater (count : Nat) (items : List α) (before : Array (α × List α) := #[]) :
    List (α × List α) :=
  match count, items with
  | count + 1, a :: later => withLater count later (before.push (a, later))
  | _, _ => before.toList

/-- The ways to choose a first item, if `left` more must be chosen after it. -/
def firstChoices (left : Nat) (items : List α) : List (α × List α) :=
  withLater (items.length - left) items

theorem firstChoices_cons {a : α} {later : List α} {left : Nat} (enough : left ≤ later.length) :
    firstChoices left (a :: later) = (a, later) :: firstChoices left later := by
  have prepend (count) (items : List α) (before) :
      withLater count items before = before.toList ++ withLater count items := by
    induction count generalizing items before with
    | zero => simp [withLater]
    | succ count ih =>
      cases items with
      | nil => simp [withLater]
      | cons b rest => rw [withLater, withLater, ih, ih _ (Array.push #[] _)]; simp
  rw [firstChoices, List.length_cons, Nat.sub_add_comm enough, withLater, prepend]
  rfl

theorem firstChoices_of_sublist {a : α} {rest items : List α} (among : (a :: rest).Sublist items) :
    ∃ later, (a, later) ∈ firstChoices rest.length items ∧ rest.Sublist later := by
  induction items with
  | nil => cases among
  | cons b later ih =>
    rw [firstChoices_cons (Nat.le_of_succ_le_succ among.length_le)]
    cases among with
    | cons _ among => exact (ih among).imp fun _ => .imp_left (.tail _)
    | cons_cons _ among => exact ⟨later, .head _, among⟩

theorem firstChoices_of_subset [DecidableEq α] {chosen items : List α} {left : Nat}
    (among : chosen ⊆ items) (nodup : chosen.Nodup) (length : chosen.length = left + 1) :
    ∃ a ∈ chosen, ∃ later, (a, later) ∈ firstChoices left items ∧ chosen.erase a ⊆ later := by
  induction items with
  | nil => simp [List.subset_nil.1 among] at length
  | cons b later ih =>
    rw [firstChoices_cons (by simpa [length] using nodup.length_le_of_subset among)]
    have others : chosen.erase b ⊆ later := fun a mem =>
      have ⟨different, mem⟩ := nodup.mem_erase_iff.1 mem
      (List.mem_cons.1 (among mem)).resolve_left different
    by_cases isChosen : b ∈ chosen
    · exact ⟨b, isChosen, later, .head _, others⟩
    · obtain ⟨a, mem, rest, choice, ahead⟩ := ih (List.erase_of_not_mem isChosen ▸ others)
      exact ⟨a, mem, rest, .tail _ choice, ahead⟩

structure Backtracking (Node : Type) where
  /-- The nodes with one more point, after which so many are left to choose. Each is built only
  when it is visited. -/
  children : Nat → Node → List (Unit → Node)
  /-- So many more points can make the node a solution. -/
  Solvable : Nat → Node → Prop
  descend : ∀ {left node}, Solvable (left + 1) node →
    ∃ child ∈ children left node, Solvable left (child ())

namespace Backtracking

/-- Whether every path from the node ends before it has chosen so many points. -/
def diesOut (search : Backtracking Node) : Nat → Node → Bool
  | 0, _ => false
  | left + 1, node => (search.children left node).all fun child => search.diesOut left (child ())

theorem diesOut_sound {search : Backtracking Node} {left : Nat} {node : Node}
    (dies : search.diesOut left node) : ¬ search.Solvable left node := by
  induction left generalizing node with
  | zero => cases dies
  | succ left ih =>
    intro solvable
    obtain ⟨child, mem, solvable⟩ := search.descend solvable
    exact ih (List.all_eq_true.1 dies child mem) solvable

/-- Runs the search, with a piece for each first point. If it finds a solution, `reason` says so. -/
def refute (search : Backtracking Node) (step : Step) (reason : String) (root : Node) :
    (size : Nat) → Check (PLift (¬ search.Solvable size root))
  | 0 => reject reason
  | left + 1 => do
    let ⟨allDie⟩ ← checkEach step.settings step.line (search.children left root) fun child =>
      require (search.diesOut left (child ())) reason
    return ⟨diesOut_sound (left := left + 1) (List.all_eq_true.2 allDie)⟩

end Backtracking
end Certify.Searches
