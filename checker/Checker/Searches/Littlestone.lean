import MistakeTrees
import Checker.Searches.Planes
import Checker.Searches.Verdicts
/-! # The search for a binary mistake tree

A version space is a list of rows. The two subtrees of a root of depth `d + 1` take `2 ^ d` rows
each, and the masks find the points that allow it. -/
namespace Certify.Searches.Littlestone

variable {table : Table} {space : List Nat} {depth : Nat}

/-- The class of these rows. -/
def members (table : Table) (space : List Nat) : Class :=
  fun f => ∃ h, (h ∈ space ∧ h < table.size) ∧ table.row h = f

def Shallow (table : Table) (depth : Nat) (space : List Nat) : Prop :=
  ¬ ShattersTree (members table space) depth

/-- A point that counting allows at the root, with the planes of its frequent labels. -/
structure Root where
  place : Place
  planes : List Plane

/-- The points with two labels that `2 ^ depth` rows of the space take. -/
def roots (planes : Planes table) (depth : Nat) (space : List Nat) : List Root :=
  let counted := planes.groups.map fun group =>
    group.toList.map fun plane => (plane, frequent plane space depth)
  let paired := counted.map (twice (·.2))
  planes.places.filterMap fun place =>
    if hasBit (paired.getD place.group 0) place.bit then
      some ⟨place, ((counted.getD place.group []).filter (hasBit ·.2 place.bit)).map (·.1)⟩
    else none

/-- Of two labels at the root, the rows of one do not shatter the depth. -/
abbrev Root.Refuted (table : Table) (depth : Nat) (space : List Nat) (root : Root) : Prop :=
  AllButOne (fun plane => Shallow table depth (root.place.rowsWith plane space)) root.planes

/-- The rows under an edge take one label of the place, which is therefore frequent. -/
theorem edge_frequent (planes : Planes table) {place : Place} (listed : place ∈ planes.places)
    {x : Point} (isAt : place.parts.IsAt table x) {h : Nat} (isRow : h < table.size) {y : Label}
    (cell : table.row h x = some y)
    (deep : ShattersTree (fun f => members table space f ∧ f x = some y) depth) :
    let plane := (planes.groups.getD place.group #[]).getD (place.parts.label h) #[]
    (frequent plane space depth).testBit place.bit ∧
      ¬ Shallow table depth (place.rowsWith plane space) := by
  intro plane
  have marked {g} (isOther : g < table.size) (takes : table.row g x = some y) :
      (plane.getD g 0).testBit place.bit := by
    have same := (isAt.label_eq_iff isOther isRow (by simp [cell])).2 (takes.trans cell.symm)
    simpa only [same] using
      (planes.shows place listed g isOther (isAt.label_lt isOther (by simp [takes]))).marked
  refine ⟨testBit_frequent (deep.count (name := table.row) ?_),
    not_not_intro (deep.mono (Nat.le_refl _) ?_)⟩ <;> rintro _ ⟨⟨g, ⟨mem, isOther⟩, rfl⟩, takes⟩
  · exact ⟨g, ⟨mem, marked isOther takes⟩, rfl⟩
  · exact ⟨g, ⟨List.mem_filter.2 ⟨mem, marked isOther takes⟩, isOther⟩, rfl⟩

theorem pair_sublist {α : Type} {items : List α} {i j : Nat} (less : i < j)
    (inside : j < items.length) : [items[i], items[j]].Sublist items :=
  List.pairwise_iff_getElem.1 (List.pairwise_iff_forall_sublist.2 id) i j _ inside less

theorem shallow_of_roots (planes : Planes table)
    (refuted : ∀ root ∈ roots planes depth space, root.Refuted table depth space) :
    Shallow table (depth + 1) space := by
  rintro ⟨x, a, b, different, left, right⟩
  obtain ⟨_, ⟨g, ⟨_, isOther⟩, rfl⟩, takesA⟩ := left.mono (Nat.zero_le _) fun _ => id
  obtain ⟨_, ⟨h, ⟨_, isRow⟩, rfl⟩, takesB⟩ := right.mono (Nat.zero_le _) fun _ => id
  have differ : table.row g x ≠ table.row h x := by simpa [takesA, takesB]
  obtain ⟨_, mem, isAt⟩ :=
    planes.covers.complete isOther isRow (by simp [takesA]) (by simp [takesB]) differ
  obtain ⟨place, listed, rfl⟩ := List.mem_map.1 mem
  let group := planes.groups.getD place.group #[]
  let Good (plane : Plane) := (frequent plane space depth).testBit place.bit ∧
    ¬ Shallow table depth (place.rowsWith plane space)
  have ⟨first, second, among, good, alsoGood⟩ :
      ∃ first second, [first, second].Sublist group.toList ∧ Good first ∧ Good second := by
    have ordered {i j} (less : i < j) (inside : j < group.size) :
        [group.getD i #[], group.getD j #[]].Sublist group.toList := by
      simpa [inside, Nat.lt_trans less inside] using
        pair_sublist (items := group.toList) less inside
    have goodA := edge_frequent planes listed isAt isOther takesA left
    have goodB := edge_frequent planes listed isAt isRow takesB right
    have showsA := planes.shows place listed g isOther (isAt.label_lt isOther (by simp [takesA]))
    have showsB := planes.shows place listed h isRow (isAt.label_lt isRow (by simp [takesB]))
    obtain less | more :=
      Nat.lt_or_gt_of_ne (mt (isAt.label_eq_iff isOther isRow (by simp [takesB])).1 differ)
    · exact ⟨_, _, ordered less showsB.isLabel, goodA, goodB⟩
    · exact ⟨_, _, ordered more showsA.isLabel, goodB, goodA⟩
  let kept := group.toList.filter fun plane => (frequent plane space depth).testBit place.bit
  have among : [first, second].Sublist kept := by
    simpa [good.1, alsoGood.1] using among.filter (frequent · space depth |>.testBit place.bit)
  have isRoot : ⟨place, kept⟩ ∈ roots planes depth space := by
    refine List.mem_filterMap.2 ⟨place, listed, ?_⟩
    rw [getD_map (twice Prod.snd) (blank := []) (image := 0) rfl,
      getD_map _ (blank := #[]) (image := []) rfl, if_pos]
    · simp [kept, group, List.filter_map, Function.comp_def]
    · refine testBit_twice ?_
      rw [List.countP_map, List.countP_eq_length_filter]
      exact among.length_le
  exact (List.pairwise_iff_forall_sublist.1 (refuted _ isRoot) among).elim good.2 alsoGood.2

/-- A space is remembered as an array, which is smaller than a list. -/
abbrev Search (table : Table) :=
  Remembering fun ((depth, space) : Nat × Array Nat) => Shallow table depth space.toList

/-- The largest part costs the most, so its rows are listed only once another part is deep. -/
@[inline] def refuteRoot
    (shallow : (part : List Nat) → Search table (Verdict (Shallow table depth part)))
    (space : List Nat) (root : Root) : Search table (Verdict (root.Refuted table depth space)) :=
  let sorted := largestFirst (root.place.countWith · space) root.planes
  have unsort : Root.Refuted table depth space ⟨root.place, sorted⟩ →
      root.Refuted table depth space := (largestFirst_perm.pairwise · .symm)
  match sorted, unsort with
  | [], conclude => pure (.yes (conclude .nil))
  | largest :: smaller, conclude =>
    forAllButOne (fun plane => shallow (root.place.rowsWith plane space)) largest smaller conclude

/-- The spaces that it is asked about are not empty, so they shatter depth 0. -/
def shallow (planes : Planes table) :
    (depth : Nat) → (space : List Nat) → Search table (Verdict (Shallow table depth space))
  | 0, _ => pure .no
  | depth + 1, space => remember (depth + 1, space.toArray) fun memory =>
    forEach (refuteRoot (shallow planes depth) space) (roots planes depth space)
      (shallow_of_roots planes) memory

/-- The table shatters no tree of this depth. -/
def refute (step : Step) (table : Table) (valid : table.Valid) (depth : Nat) :
    Check (PLift (¬ ShattersTree table.members (depth + 1))) := do
  let planes ← planes step.settings table valid
  let everyone := List.range table.size
  if fewRows : table.size.log2 < depth + 1 then
    return ⟨fun deep => not_atLeast_of_log2_lt valid fewRows
      (deep.count (name := id) fun f member => ⟨f, member, rfl⟩)⟩
  else
    let ⟨refuted⟩ ← attemptEach step s!"a tree of depth {depth + 1} is shattered"
      (roots planes depth everyone) (refuteRoot (shallow planes depth) everyone)
    return ⟨fun deep => shallow_of_roots planes refuted <| deep.mono (Nat.le_refl _)
      fun _ ⟨h, isRow, same⟩ => ⟨h, ⟨List.mem_range.2 isRow, isRow⟩, same.symm⟩⟩

end Certify.Searches.Littlestone
