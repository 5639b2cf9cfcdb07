import Checker.Hunts.Gates
/-! # The terms of the dimensions that are defined by splits -/
namespace Certify.Hunts

/-- Something to choose at each of some points can be chosen by one function. -/
theorem choose_at {α : Type} [Inhabited α] {S : List Point} {P : Point → α → Prop}
    (each : ∀ x ∈ S, ∃ a, P x a) : ∃ f : Point → α, ∀ x ∈ S, P x (f x) :=
  ⟨fun x => Classical.epsilon (P x), fun x mem => Classical.epsilon_spec (each x mem)⟩

section Splits
variable {k : Nat} {q : Quantity} {kind : Kind}
attribute [local simp] Split.side Kind.side Side.has Kind.allows

/-- Each listed split is one of the dimension's, up to the order of its sides. -/
theorem splitsOf_sound {split : Split} (isKind : q.kind? = some kind)
    (listed : split ∈ splitsOf k q) : ∃ pair, kind.allows pair ∧
      ∀ t, ∃ second, ∀ y < k, (split.side second).testBit y → (kind.side pair t).has y := by
  cases q <;> cases isKind <;> simp only [splitsOf, List.mem_flatMap, List.mem_map,
    List.mem_singleton, List.mem_range'_1] at listed
  · exact ⟨(0, 0), rfl, fun t => ⟨t, by cases t <;> simp +contextual [listed]⟩⟩
  · obtain ⟨a, _, b, ⟨less, _⟩, rfl⟩ := listed
    exact ⟨(b, a), by simpa using Nat.ne_of_gt less,
      fun t => ⟨t, by cases t <;> simp +contextual⟩⟩
  · obtain ⟨a, _, rfl⟩ := listed
    exact ⟨(a, 0), rfl,
      fun t => ⟨!t, by cases t <;> simp +contextual [Ne.symm]⟩⟩
  · obtain ⟨a, _, rfl⟩ := listed
    exact ⟨(a, 0), rfl,
      fun t => ⟨t, by cases t <;> simp +contextual⟩⟩

/-- Each of the dimension's splits with a label on both sides is listed. -/
theorem splitsOf_complete {pair : Label × Label} (isKind : q.kind? = some kind)
    (allowed : kind.allows pair) (taken : ∀ t, ∃ y < k, (kind.side pair t).has y) :
    ∃ split ∈ splitsOf k q,
      ∀ second, ∃ t, ∀ y < k, (kind.side pair t).has y → (split.side second).testBit y := by
  obtain ⟨a, b⟩ := pair
  obtain ⟨y, yBelow, left⟩ := taken true
  obtain ⟨z, zBelow, right⟩ := taken false
  cases q <;> cases isKind <;> simp at left right allowed
  · exact ⟨_, .head _, fun t => ⟨t, by cases t <;> simp +contextual [-Nat.testBit_zero]⟩⟩
  · have listed {a b} (less : a < b) (below : b < k) : (only a, only b) ∈ splitsOf k .natarajan :=
      List.mem_flatMap.2 ⟨a, by grind, List.mem_map.2 ⟨b, by grind, rfl⟩⟩
    obtain less | more := Nat.lt_or_gt_of_ne allowed
    · exact ⟨_, listed less (right ▸ zBelow),
        fun t => ⟨!t, by cases t <;> simp +contextual⟩⟩
    · exact ⟨_, listed more (left ▸ yBelow),
        fun t => ⟨t, by cases t <;> simp +contextual⟩⟩
  · exact ⟨_, List.mem_map.2 ⟨a, List.mem_range.2 (left ▸ yBelow), rfl⟩,
      fun t => ⟨!t, by cases t <;> simp +contextual [Ne.symm]⟩⟩
  · exact ⟨_, List.mem_map.2 ⟨a, by grind, rfl⟩,
      fun t => ⟨t, by cases t <;> simp +contextual⟩⟩

end Splits

namespace Space
variable {candidates : Candidates} (space : Space candidates) {world : World candidates}
  {chosen : List (Point × Split)}

def defineExtends (dimension : Quantity) (left : Nat) (chosen : List (Point × Split)) : Gate :=
  let first := nextPoint chosen
  let splits := splitsOf space.labels dimension
  let options := (List.range' first (space.points - left - first)).flatMap fun x =>
    splits.map fun split => chosen ++ [(x, split)]
  .anyOf options fun longer =>
    .atom (if left = 0 then .shattered longer else .extends dimension left longer)

theorem defineExtends_holds {dimension : Quantity} {left : Nat} :
    (space.defineExtends dimension left chosen).Holds space world ↔
      space.Extends world.members dimension (left + 1) chosen := by
  have next (longer) :
      (if left = 0 then Atom.shattered longer else .extends dimension left longer).Holds space world
        ↔ space.Extends world.members dimension left longer := by
    cases left <;> rfl
  simp only [defineExtends, Gate.holds_anyOf, Term.holds_atom, next, Extends, List.mem_flatMap,
    List.mem_map, List.mem_range'_1]
  constructor
  · rintro ⟨_, ⟨x, room, split, listed, rfl⟩, holds⟩
    exact ⟨x, room.1, by grind, split, listed, holds⟩
  · rintro ⟨x, later, room, split, listed, holds⟩
    exact ⟨_, ⟨x, by grind, split, listed, rfl⟩, holds⟩

def defineShattered (chosen : List (Point × Split)) : Gate :=
  let options (x : Point) := match chosen.lookup x with
    | some split => [split.1, split.2]
    | none => [allBelow space.labels]
  .allOf (choices ((List.range space.points).map options)) fun sets => Atom.has ⟨sets.toArray⟩

theorem defineShattered_holds :
    (space.defineShattered chosen).Holds space world ↔ space.Shatters world.members chosen := by
  have built (f) : ⟨((List.range space.points).map f).toArray⟩ = Region.build space.points f :=
    congrArg Region.mk (Array.ext' (by simp))
  simp only [defineShattered, Gate.holds_allOf, Term.holds_atom, Atom.Holds,
    mem_choices List.nodup_range, List.mem_range]
  constructor
  · intro all pattern
    rw [patternRegion, ← built]
    refine all _ ⟨_, rfl, fun x _ => ?_⟩
    cases chosen.lookup x <;> cases pattern x <;> simp [Split.side]
  · rintro all _ ⟨f, rfl, offered⟩
    have meets := all fun x => (chosen.lookup x).any (·.2 == f x)
    rw [built]
    refine cast (congrArg (Region.Meets · _) (Region.build_congr fun x inside => ?_)) meets
    have := offered x inside
    cases found : chosen.lookup x <;> simp only [found, Split.side] at this ⊢ <;> grind

theorem extends_iff {H : Class} {dimension : Quantity} {left : Nat} :
    space.Extends H dimension left chosen ↔ ∃ more : List (Point × Split),
      more.map (·.1) ∈ subsets space.points left (nextPoint chosen) ∧
      (∀ item ∈ more, item.2 ∈ splitsOf space.labels dimension) ∧
      space.Shatters H (chosen ++ more) := by
  induction left generalizing chosen with
  | zero => simp [Extends, subsets]
  | succ left ih =>
    have next (x split) : nextPoint (chosen ++ [(x, split)]) = x + 1 := by simp [nextPoint]
    simp only [Extends, ih, next, subsets, List.mem_flatMap, List.mem_map, List.mem_range'_1,
      List.append_assoc]
    constructor
    · rintro ⟨x, later, room, split, listed, more, points, splits, shatters⟩
      exact ⟨(x, split) :: more, ⟨x, by grind, _, points, rfl⟩,
        List.forall_mem_cons.2 ⟨listed, splits⟩, shatters⟩
    · rintro ⟨_ | ⟨⟨x, split⟩, more⟩, ⟨_, room, _, points, same⟩, splits, shatters⟩ <;> cases same
      have ⟨listed, splits⟩ := List.forall_mem_cons.1 splits
      exact ⟨x, room.1, by grind, split, listed, more, points, splits, shatters⟩

theorem lookup_eq_some (distinct : (chosen.map (·.1)).Nodup) {x : Point} {split : Split} :
    chosen.lookup x = some split ↔ (x, split) ∈ chosen := by
  induction chosen <;> grind

/-- On distinct points of the hunt, `shattered` says that each pattern of sides is taken. -/
theorem shatters_iff {H : Class} (allowed : candidates.Allow H)
    (distinct : (chosen.map (·.1)).Nodup) (inside : ∀ x ∈ chosen.map (·.1), x < space.points) :
    space.Shatters H chosen ↔ ∀ pattern : Point → Bool, ∃ h, H h ∧
      ∀ x split, (x, split) ∈ chosen → ∃ y, h x = some y ∧ (split.side (pattern x)).testBit y := by
  refine forall_congr' fun pattern => exists_congr fun h => and_congr_right fun member => ?_
  have candidate := allowed.2 h member
  rw [patternRegion, space.contains_build candidate]
  constructor
  · intro stays x split mem
    obtain ⟨y, cell⟩ := space.defined candidate (inside x (List.mem_map_of_mem mem))
    exact ⟨y, cell, by simpa only [(lookup_eq_some distinct).2 mem] using stays x y cell⟩
  · intro sides x y cell
    split
    · next split found => simpa [cell] using sides x split ((lookup_eq_some distinct).1 found)
    · simpa using (space.inside candidate cell).2

theorem someSet_of_extends {q : Quantity} {kind : Kind} {d : Nat} (isKind : q.kind? = some kind)
    (found : space.Extends world.members q d []) :
    SomeSet (kind.Shatters world.members) d := by
  obtain ⟨chosen, points, splits, shatters⟩ := space.extends_iff.1 found
  have ⟨distinct, length, inside⟩ := of_mem_subsets points
  obtain ⟨split, own⟩ := choose_at (S := chosen.map (·.1)) (P := fun x split => (x, split) ∈ chosen)
    (List.forall_mem_map.2 fun item mem => ⟨item.2, mem⟩)
  obtain ⟨pair, named⟩ := choose_at fun x mem => splitsOf_sound isKind (splits _ (own x mem))
  refine ⟨_, distinct, length,
    Kind.shatters_iff.2 ⟨pair, fun x mem => (named x mem).1, fun T => ?_⟩⟩
  obtain ⟨pattern, sides⟩ := choose_at fun x mem => (named x mem).2 (T x)
  obtain ⟨h, member, takes⟩ := (space.shatters_iff world.allowed distinct inside).1 shatters pattern
  refine ⟨h, member, fun x mem => ?_⟩
  obtain ⟨y, cell, side⟩ := takes x _ (own x mem)
  simpa [cell] using sides x mem y (space.inside (world.candidate member) cell).2 side

theorem extends_of_someSet {q : Quantity} {kind : Kind} {d : Nat} (isKind : q.kind? = some kind)
    (found : SomeSet (kind.Shatters world.members) d) :
    space.Extends world.members q d [] := by
  obtain ⟨S, distinct, rfl, shatters⟩ := found
  obtain ⟨pair, allowed, patterns⟩ := Kind.shatters_iff.1 shatters
  have taken {x} (mem : x ∈ S) (t) :
      x < space.points ∧ ∃ y < space.labels, (kind.side (pair x) t).has y := by
    obtain ⟨h, member, sides⟩ := patterns fun _ => t
    obtain ⟨y, cell, side⟩ := (Option.any_eq_true ..).1 (sides x mem)
    have ⟨inside, below⟩ := space.inside (world.candidate member) cell
    exact ⟨inside, y, below, side⟩
  obtain ⟨sorted, points, same⟩ := exists_sorted distinct fun x mem => (taken mem true).1
  obtain ⟨split, listed⟩ := choose_at fun x mem =>
    splitsOf_complete isKind (allowed x mem) fun t => (taken mem t).2
  let chosen := sorted.map fun x => (x, split x)
  replace points : chosen.map (·.1) ∈ subsets space.points S.length := by
    simpa [chosen, Function.comp_def] using points
  have ⟨distinct, _, inside⟩ := of_mem_subsets points
  refine space.extends_iff.2 ⟨chosen, points,
    List.forall_mem_map.2 fun x mem => (listed x ((same x).1 mem)).1,
    (space.shatters_iff world.allowed distinct inside).2 fun pattern => ?_⟩
  obtain ⟨T, sides⟩ := choose_at fun x mem => (listed x mem).2 (pattern x)
  obtain ⟨h, member, takes⟩ := patterns T
  refine ⟨h, member, fun x _ mem => ?_⟩
  obtain ⟨_, inSorted, ⟨⟩⟩ := List.mem_map.1 mem
  have inS := (same x).1 inSorted
  obtain ⟨y, cell, side⟩ := (Option.any_eq_true ..).1 (takes x inS)
  exact ⟨y, cell, sides x inS y (space.inside (world.candidate member) cell).2 side⟩

end Space
end Certify.Hunts
