import Checker.Hunts.Slices
/-! # The terms of the size: counting members, or non-members, by halves -/
namespace Certify.Hunts

variable {candidates : Candidates} {H : Class} {inside : Bool} {first second whole : List Labelling}

theorem countAmong_le : countAmong H inside whole ≤ whole.length := List.countP_le_length

theorem countAmong_one {f : Labelling} : 1 ≤ countAmong H inside [f] ↔ (H f.at ↔ inside) := by
  simp [countAmong, List.one_le_countP_iff, -List.countP_singleton]

/-- Of `volume` functions, at least so many are in the class, or out of it. If the volume is 1,
`member` says that the function is in it. Else `halves` says how two parts add up. -/
@[inline] def countGate (inside : Bool) (least volume : Nat) (member : Unit → Atom)
    (halves : Unit → Gate) : Gate :=
  if least = 0 then .all []
  else if volume < least then .any []
  else if volume = 1 then .just (member ()) inside
  else halves ()

/-- Two parts have at least so many between them: if the first has no more than `j`, then the
second has the rest. -/
@[inline] def betweenThem (least : Nat) (first second : Nat × (Nat → Atom)) : Gate :=
  let start := least - 1 - second.1
  .allOf (List.range' start (min first.1 (least - 1) + 1 - start)) fun j =>
    .anyOf [first.2 (j + 1), second.2 (least - j)] id

section
variable {space : Space candidates} {world : World candidates} {least : Nat}

theorem countGate_holds {member : Unit → Atom} {halves : Unit → Gate}
    (one : ∀ f, whole = [f] → ((member ()).Holds space world ↔ world.members f.at))
    (several : 0 < least → least ≤ whole.length → 1 < whole.length →
      ((halves ()).Holds space world ↔ least ≤ countAmong world.members inside whole)) :
    (countGate inside least whole.length member halves).Holds space world ↔
      least ≤ countAmong world.members inside whole := by
  have most := @countAmong_le world.members inside whole
  unfold countGate
  repeat' split
  · simp [Gate.Holds, *]
  · simpa [Gate.Holds] using Nat.lt_of_le_of_lt most ‹_›
  · obtain ⟨f, rfl⟩ := List.length_eq_one_iff.1 ‹_›
    rw [Gate.holds_just, one f rfl, show least = 1 by omega, countAmong_one]
  · exact several (by omega) (by omega) (by omega)

theorem betweenThem_holds {left right : Nat → Atom} (parts : (first ++ second).Perm whole)
    (positive : 0 < least) (room : least ≤ whole.length)
    (leftMeans : ∀ c, (left c).Holds space world ↔ c ≤ countAmong world.members inside first)
    (rightMeans : ∀ c, (right c).Holds space world ↔ c ≤ countAmong world.members inside second) :
    (betweenThem least (first.length, left) (second.length, right)).Holds space world ↔
      least ≤ countAmong world.members inside whole := by
  have sum : countAmong world.members inside whole =
      countAmong world.members inside first + countAmong world.members inside second :=
    (parts.countP_eq _).symm.trans List.countP_append
  have := @countAmong_le world.members inside first
  have := @countAmong_le world.members inside second
  rw [← parts.length_eq, List.length_append] at room
  simp only [betweenThem, Gate.holds_allOf, Term.holds_anyOf, List.mem_range'_1, List.mem_cons,
    List.not_mem_nil, or_false, exists_eq_or_imp, exists_eq_left, id, leftMeans, rightMeans, sum]
  refine ⟨fun all => ?_, fun _ _ _ => by omega⟩
  have := all (max (countAmong world.members inside first) (least - 1 - second.length))
  omega

end

theorem Enumerates.perm (one : Enumerates candidates first)
    (other : Enumerates candidates second) : first.Perm second :=
  (List.perm_ext_iff_of_nodup one.distinct other.distinct).2 fun f => by
    have injective (g : Labelling) : f.at = g.at ↔ f = g := ⟨Labelling.at_injective, congrArg _⟩
    simpa [injective] using (one.members f.at).symm.trans (other.members f.at)

namespace Space
variable (space : Space candidates) {world : World candidates} {region : Region} {least : Nat}

/-- The number of candidates in a region. -/
def volume (region : Region) : Nat :=
  if isWithinTable candidates then (space.rowsIn region).length
  else ((List.range space.points).map (space.labelsIn <| region.at ·)).foldr (·.length * ·) 1

theorem volume_eq : space.volume region = (space.among region).length := by
  cases candidates with
  | within table => exact congrArg List.length space.rowsIn_eq
  | all n k =>
    refine (length_choices _).symm.trans ((List.length_map List.toArray).symm.trans ?_)
    refine ((List.perm_ext_iff_of_nodup (nodup_map (nodup_choices ?_) (by simp))
      (space.enumerates.distinct.filter _)).2 fun f => ?_).length_eq
    · exact List.forall_mem_map.2 fun _ _ => List.nodup_range.filter _
    have listed : f ∈ space.functions ↔ f ∈ allFunctions n k :=
      Array.mem_def.trans (space.enumerates.perm (allFunctions_enumerates n k)).mem_iff
    refine .trans ?_ space.mem_among.symm
    simp only [listed, allFunctions, List.mem_map, mem_choices List.nodup_range, List.mem_range,
      mem_labelsIn, show space.points = n from rfl, show space.labels = k from rfl]
    constructor
    · rintro ⟨_, ⟨g, rfl, offered⟩, rfl⟩
      exact ⟨⟨_, ⟨g, rfl, fun x inside => (offered x inside).1⟩, rfl⟩,
        fun x y => by rw [at_tabulated]; grind⟩
    · rintro ⟨⟨_, ⟨g, rfl, below⟩, rfl⟩, stays⟩
      exact ⟨_, ⟨g, rfl, fun x inside =>
        ⟨below x inside, stays x _ (by rw [at_tabulated, if_pos inside])⟩⟩, rfl⟩

/-- The region, cut at `x` into the labels below `y` and the rest. -/
def cut (region : Region) (x y : Nat) : Region × Region :=
  let lower := region.at x &&& allBelow y
  (space.within region x lower, space.within region x (region.at x ^^^ lower))

theorem among_cut {x y : Nat} (inside : x < space.points) :
    (space.among (space.cut region x y).1 ++ space.among (space.cut region x y).2).Perm
      (space.among region) := by
  refine .trans (.of_eq ?_) (List.filter_append_perm (fun f => (f.at x).any (· < y)) _)
  simp only [among, List.filter_filter]
  congr 1 <;> refine List.filter_congr fun f listed => Bool.eq_iff_iff.2 ?_
  all_goals
    have candidate := space.mem_functions ⟨listed⟩
    obtain ⟨z, cell⟩ := space.defined candidate inside
    have offered (stays : region.Contains f.at) := stays x z cell
    simp only [decide_eq_true_eq]
    rw [cut, space.contains_narrowed candidate inside (by simp; grind)]
    simp [cell]
    grind

def defineCount (inside : Bool) (region : Region) (least : Nat) : Gate :=
  countGate inside least (space.volume region) (fun _ => .has region) fun _ =>
    let x := space.firstPoint fun x => 1 < (space.labelsIn (region.at x)).length
    let labels := space.labelsIn (region.at x)
    let halves := space.cut region x (labels.getD (labels.length / 2) 0)
    betweenThem least (space.volume halves.1, .count inside halves.1)
      (space.volume halves.2, .count inside halves.2)

theorem defineCount_holds : (space.defineCount inside region least).Holds space world ↔
    (Atom.count inside region least).Holds space world := by
  simp only [defineCount, volume_eq]
  refine countGate_holds (fun f alone => ?_) fun positive room _ =>
    betweenThem_holds (space.among_cut space.firstPoint_lt) positive room
      (fun _ => .rfl) (fun _ => .rfl)
  have only (g) : g ∈ space.functions ∧ region.Contains g.at ↔ g = f := by
    rw [← mem_among, alone, List.mem_singleton]
  refine ⟨fun ⟨h, member, stays⟩ => ?_, fun member => ⟨_, member, ((only f).2 rfl).2⟩⟩
  obtain ⟨g, listed, rfl⟩ := world.listed space member
  exact (only g).1 ⟨listed, stays⟩ ▸ member

/-- A span that is no node of the tally has no definition. -/
def defineTally (inside : Bool) (start stop least : Nat) : Option Gate := do
  let tally ← space.tally
  let middle := tally.middles.getD (start, stop) start
  guard (start ≤ middle ∧ middle ≤ stop ∧ stop ≤ tally.leaves.size)
  countGate inside least (stop - start) (fun _ => .member (tally.leaves.getD start #[])) fun _ =>
    betweenThem least (middle - start, .tally inside start middle)
      (stop - middle, .tally inside middle stop)

theorem defineTally_holds {start stop : Nat} {gate : Gate}
    (defined : space.defineTally inside start stop least = some gate) :
    gate.Holds space world ↔ (Atom.tally inside start stop least).Holds space world := by
  obtain ⟨tally, found, defined⟩ := Option.bind_eq_some_iff.1 defined
  obtain ⟨_, ordered, ⟨⟩⟩ := Option.bind_eq_some_iff.1 defined
  generalize tally.middles.getD (start, stop) start = middle at ordered ⊢
  replace ordered : start ≤ middle ∧ middle ≤ stop ∧ stop ≤ tally.leaves.size :=
    Decidable.byContradiction fun fails => by
      simp only [guard, if_neg fails] at ordered
      cases ordered
  have length (a b) (fits : b ≤ tally.leaves.size) : b - a = (space.below a b).length := by
    simp only [below, found, List.length_take, List.length_drop, Array.length_toList]
    omega
  rw [length start stop ordered.2.2, length start middle (by omega), length middle stop ordered.2.2]
  refine countGate_holds (fun f alone => ?_) fun positive room _ =>
    betweenThem_holds (.of_eq ?_) positive room (fun _ => .rfl) (fun _ => .rfl)
  · have leaf : tally.leaves[start]? = some f := by
      have := congrArg (·[0]?) alone
      simp [below, found, List.getElem?_take] at this
      exact this.2
    rw [Array.getD_eq_getD_getElem?, leaf]
    exact space.meets_candidate world.allowed
      ((tally.enumerates.members _).2 ⟨f, (Array.mem_of_getElem? leaf).val, rfl⟩)
  · simp only [below, found]
    rw [show stop - start = (middle - start) + (stop - middle) by omega, List.take_add,
      List.drop_drop, Nat.add_sub_cancel' ordered.1]

/-- At least so many of all the candidates are in the class, or out of it. -/
def amongAll (inside : Bool) (least : Nat) : Atom :=
  match space.tally with
  | some _ => .tally inside 0 space.functions.size least
  | none => .count inside space.everything least

theorem amongAll_holds : (space.amongAll inside least).Holds space world ↔
    least ≤ countAmong world.members inside space.functions.toList := by
  unfold amongAll
  split
  · next tally found =>
    have perm := tally.enumerates.perm space.enumerates
    simp only [Atom.Holds, below, found, List.drop_zero, Nat.sub_zero, countAmong]
    rw [← Array.length_toList, List.take_of_length_le (Nat.le_of_eq perm.length_eq), perm.countP_eq]
  · rw [Atom.Holds, among, List.filter_eq_self.2 fun f listed => by
      simpa using space.contains_everything (space.mem_functions ⟨listed⟩)]

theorem atLeast_iff : AtLeast world.members least ↔
    least ≤ countAmong world.members true space.functions.toList := by
  rw [countAmong, List.countP_eq_length_filter, ← List.length_map Labelling.at]
  constructor
  · refine fun many => many.le_length fun h member => ?_
    obtain ⟨f, listed, rfl⟩ := world.listed space member
    exact List.mem_map_of_mem (by simp [listed, member])
  · refine fun many => AtLeast.mono ⟨_, ?_, rfl, fun _ => id⟩ many (by simp; grind)
    exact nodup_map (space.enumerates.distinct.filter _) fun _ _ _ _ => Labelling.at_injective

/-- The class has at most so many candidates just if all the rest are out of it. -/
theorem not_atLeast_iff {most : Nat} : ¬ AtLeast world.members (most + 1) ↔
    space.functions.size - most ≤ countAmong world.members false space.functions.toList := by
  have sum : space.functions.size = countAmong world.members true space.functions.toList +
      countAmong world.members false space.functions.toList := by
    classical
    simpa [countAmong] using
      List.length_eq_countP_add_countP (world.members ·.at) (l := space.functions.toList)
  rw [space.atLeast_iff]
  omega

end Space
end Certify.Hunts
