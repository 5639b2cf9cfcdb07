import Checker.Hunts.Slices
/-! # The terms of the Littlestone and bandit Littlestone dimensions -/
namespace Certify.Hunts

theorem banditTree_wider {k depth : Nat} {H G : Class} (deep : ShattersBanditTree k H depth)
    (wider : ∀ h, H h → G h) : ShattersBanditTree k G depth := by
  induction depth generalizing H G with
  | zero => exact deep.imp wider
  | succ depth ih =>
    exact deep.imp fun _ all a below => ih (all a below) fun h => .imp_left (wider h)

namespace Space
variable {candidates : Candidates} (space : Space candidates) {world : World candidates}
  {region : Region} {depth : Nat}

/-- Some point has two labels below which trees of this depth are shattered. -/
def binaryRoots (region : Region) (depth : Nat) : Gate :=
  let roots := (List.range space.points).flatMap fun x =>
    let subtrees := (space.labelsIn (region.at x)).map fun y =>
      (y, Atom.game false (space.within region x (only y)) depth)
    subtrees.flatMap fun (a, left) => (subtrees.filter (a < ·.1)).map ([left, ·.2])
  .anyOf roots (.allOf · id)

/-- At some point with a choice, a tree of this depth is shattered whichever label is removed. -/
def banditRoots (region : Region) (depth : Nat) : Gate :=
  let points := (List.range space.points).filter fun x => 1 < (space.labelsIn (region.at x)).length
  .anyOf points fun x => .allOf (space.labelsIn (region.at x)) fun y =>
    .game true (space.within region x (region.at x ^^^ only y)) depth

def defineGame (bandit : Bool) (region : Region) : Nat → Gate
  | 0 => .just (.has region)
  | depth + 1 => if bandit then space.banditRoots region depth else space.binaryRoots region depth

theorem binaryRoots_holds : (space.binaryRoots region depth).Holds space world ↔
    ShattersTree (fun h => world.members h ∧ region.Contains h) (depth + 1) := by
  let Below (x y) :=
    ShattersTree (fun h => (world.members h ∧ region.Contains h) ∧ h x = some y) depth
  have subtree {x y} (inside : x < space.points) (offered : (region.at x).testBit y) :
      (Atom.game false (space.within region x (only y)) depth).Holds space world ↔ Below x y := by
    refine iff_of_eq (congrArg (ShattersTree · depth) (funext fun h => propext ?_))
    rw [and_assoc]
    exact and_congr_right fun member => space.contains_only (world.candidate member) inside offered
  have taken {x y} (deep : Below x y) :
      x < space.points ∧ y < space.labels ∧ (region.at x).testBit y := by
    obtain ⟨h, ⟨member, stays⟩, cell⟩ := deep.mono (Nat.zero_le _) fun _ => id
    exact and_assoc.1 ⟨space.inside (world.candidate member) cell, stays x y cell⟩
  simp only [binaryRoots, Gate.holds_anyOf, Term.holds_allOf, List.mem_flatMap, List.mem_map,
    List.mem_filter, List.mem_range, mem_labelsIn, decide_eq_true_eq]
  constructor
  · rintro ⟨_, ⟨x, inside, _, ⟨a, ⟨_, hasA⟩, rfl⟩, _, ⟨⟨b, ⟨_, hasB⟩, rfl⟩, less⟩, rfl⟩, both⟩
    exact ⟨x, a, b, Nat.ne_of_lt less, (subtree inside hasA).1 (both _ (by simp)),
      (subtree inside hasB).1 (both _ (by simp))⟩
  · rintro ⟨x, a, b, different, left, right⟩
    obtain ⟨a, b, less, left, right⟩ : ∃ a b, a < b ∧ Below x a ∧ Below x b :=
      (Nat.lt_or_gt_of_ne different).elim (⟨a, b, ·, left, right⟩) (⟨b, a, ·, right, left⟩)
    have ⟨inside, hasA⟩ := taken left
    have ⟨_, hasB⟩ := taken right
    refine ⟨_, ⟨x, inside, _, ⟨a, hasA, rfl⟩, _, ⟨⟨b, hasB, rfl⟩, less⟩, rfl⟩, ?_⟩
    simpa using ⟨(subtree inside hasA.2).2 left, (subtree inside hasB.2).2 right⟩

theorem contains_removed {h : Hypothesis} (candidate : candidates.toClass.members h) {x a : Nat}
    (inside : x < space.points) (offered : (region.at x).testBit a) :
    (space.within region x (region.at x ^^^ only a)).Contains h ↔
      region.Contains h ∧ ∃ y, h x = some y ∧ y ≠ a := by
  rw [space.contains_narrowed candidate inside (by simp; grind)]
  refine and_congr_right fun stays => exists_congr fun y => and_congr_right fun cell => ?_
  simp [stays x y cell, eq_comm (a := a)]

/-- A label outside the region removes nothing, so its subtree is no harder than another. -/
theorem banditRoots_holds : (space.banditRoots region depth).Holds space world ↔
    ShattersBanditTree space.labels (fun h => world.members h ∧ region.Contains h) (depth + 1) := by
  simp only [banditRoots, Gate.holds_anyOf, Term.holds_allOf, List.mem_filter, List.mem_range,
    decide_eq_true_eq, Atom.Holds, Game, if_true]
  constructor
  · rintro ⟨x, ⟨inside, choice⟩, all⟩
    refine ⟨x, fun a below => ?_⟩
    obtain ⟨b, listed, covers⟩ :
        ∃ b ∈ space.labelsIn (region.at x), (region.at x).testBit a → b = a := by
      by_cases offered : (region.at x).testBit a
      · exact ⟨a, space.mem_labelsIn.2 ⟨below, offered⟩, fun _ => rfl⟩
      · exact (List.exists_mem_of_length_pos (Nat.lt_of_succ_lt choice)).imp
          fun _ mem => ⟨mem, (absurd · offered)⟩
    refine banditTree_wider (all b listed) fun h ⟨member, narrow⟩ => ?_
    obtain ⟨stays, y, cell, other⟩ := (space.contains_removed (world.candidate member) inside
      (space.mem_labelsIn.1 listed).2).1 narrow
    exact ⟨⟨member, stays⟩, y, cell, fun same => other (same ▸ covers (same ▸ stays x y cell)).symm⟩
  · rintro ⟨x, all⟩
    have someLabel : 0 < space.labels := space.valid.proper.someLabel
    have another {a} (below : a < space.labels) :
        x < space.points ∧ ∃ y ∈ space.labelsIn (region.at x), y ≠ a := by
      obtain ⟨h, ⟨member, stays⟩, y, cell, other⟩ := (all a below).nonempty someLabel
      have ⟨inside, below⟩ := space.inside (world.candidate member) cell
      exact ⟨inside, y, space.mem_labelsIn.2 ⟨below, stays x y cell⟩, other⟩
    obtain ⟨inside, a, first, _⟩ := another someLabel
    obtain ⟨_, b, second, other⟩ := another (space.mem_labelsIn.1 first).1
    have choice : [b, a].length ≤ (space.labelsIn (region.at x)).length :=
      List.Nodup.length_le_of_subset (by simpa using other) (by simp [first, second, -mem_labelsIn])
    refine ⟨x, ⟨inside, choice⟩, fun y listed => ?_⟩
    have ⟨below, offered⟩ := space.mem_labelsIn.1 listed
    exact banditTree_wider (all y below) fun h ⟨⟨member, stays⟩, avoids⟩ =>
      ⟨member, (space.contains_removed (world.candidate member) inside offered).2 ⟨stays, avoids⟩⟩

theorem defineGame_holds {bandit : Bool} :
    (space.defineGame bandit region depth).Holds space world ↔
      (Atom.game bandit region depth).Holds space world := by
  cases depth <;> cases bandit
  · exact Gate.holds_just.trans (iff_true_right rfl)
  · exact Gate.holds_just.trans (iff_true_right rfl)
  · exact space.binaryRoots_holds
  · exact space.banditRoots_holds

theorem game_everything {bandit : Bool} :
    (Atom.game bandit space.everything depth).Holds space world ↔
      space.Game bandit world.members depth :=
  iff_of_eq <| congrArg (space.Game bandit · depth) <| funext fun _ => propext <|
    and_iff_left_of_imp fun member => space.contains_everything (world.candidate member)

end Space
end Certify.Hunts
