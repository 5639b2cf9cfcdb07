import Checker.Hunts.Slices
/-! # The terms of the two teaching dimensions, and the check of the axiom `subclass` -/
namespace Certify.Hunts

variable {H G : Class} {size : Nat} {h : Hypothesis}

theorem hardToTeach_iff : HardToTeach G size h ↔
    ∀ S : List Point, S.length < size → ∃ g, G g ∧ (∀ x ∈ S, g x = h x) ∧ g ≠ h :=
  forall_congr' fun S => by rw [Teaches, ← Nat.not_lt]; grind

theorem hardToTeach_wider (hard : HardToTeach G size h) (wider : ∀ g, G g → H g) :
    HardToTeach H size h :=
  fun S teaches => hard S fun g member => teaches g (wider g member)

/-- The hypotheses that a hard one is hard to tell from. -/
def rivals (H : Class) (size : Nat) (recursive : Bool) : Class :=
  if recursive then Hard H size true else H

theorem hard_iff {recursive : Bool} :
    Hard H size recursive h ↔ H h ∧ HardToTeach (rivals H size recursive) size h := by
  cases recursive
  · rfl
  have step {g} (hard : InHardSubclass H size g) :
      H g ∧ HardToTeach (InHardSubclass H size) size g :=
    have ⟨G, own, closed⟩ := hard
    (closed g own).imp_right (hardToTeach_wider · fun _ own => ⟨G, own, closed⟩)
  refine ⟨step, fun holds => ⟨fun g => g = h ∨ InHardSubclass H size g, .inl rfl, fun g own => ?_⟩⟩
  exact (own.elim (fun same => same ▸ holds) step).imp_right (hardToTeach_wider · fun _ => .inr)

theorem rivals_subset {recursive : Bool} (rival : rivals H size recursive h) : H h := by
  cases recursive
  · exact rival
  · exact ((hard_iff (recursive := true)).1 rival).1

/-- Whether no `left` of the points tell `f` from all the others. Some point must tell it from the
first of them: either a given such point is used, or it is not. -/
def untaught (f : Labelling) (others : List Labelling) (points : List Point) (left : Nat) : Bool :=
  match others, left with
  | [], _ => false
  | _, 0 => true
  | g :: rest, left + 1 =>
    match found : points.find? fun x => g.at x != f.at x with
    | none => true
    | some x =>
      have : (points.erase x).length < points.length := by
        have mem := List.mem_of_find?_eq_some found
        rw [List.length_erase_of_mem mem]
        exact Nat.sub_one_lt_of_lt (List.length_pos_of_mem mem)
      untaught f (rest.filter (·.at x == f.at x)) (points.erase x) left &&
        untaught f (g :: rest) (points.erase x) (left + 1)
termination_by points.length

theorem untaught_sound {f : Labelling} {others : List Labelling} {points S : List Point}
    {left : Nat} (ok : untaught f others points left) (distinct : S.Nodup) (among : S ⊆ points)
    (small : S.length ≤ left) : ∃ g ∈ others, ∀ x ∈ S, g.at x = f.at x := by
  fun_induction untaught f others points left generalizing S with
  | case1 => cases ok
  | case2 others points nonempty =>
    obtain ⟨g, mem⟩ := List.exists_mem_of_ne_nil others nonempty
    exact ⟨g, mem, by simp [List.length_eq_zero_iff.1 (Nat.le_zero.1 small)]⟩
  | case3 points g rest left found =>
    exact ⟨g, .head _, fun x mem => by simpa using List.find?_eq_none.1 found x (among mem)⟩
  | case4 points g rest left x found _ ifUsed ifUnused =>
    rw [Bool.and_eq_true] at ok
    by_cases used : x ∈ S
    · obtain ⟨other, mem, agrees⟩ := ifUsed (by simpa using ok.1) (distinct.erase x)
        (fun z mem => by grind) (by grind)
      have ⟨mem, atX⟩ : other ∈ rest ∧ other.at x = f.at x := by simpa using mem
      exact ⟨other, .tail _ mem, by grind⟩
    · exact ifUnused ok.2 distinct (fun z mem => by grind) small

namespace Space
variable {candidates : Candidates} (space : Space candidates) {world : World candidates}
  {region : Region} {recursive : Bool} {f : Labelling}

/-- Points that do not teach `h` still do not when some are left out. So it is enough to try the
largest sets. -/
theorem hardToTeach_iff_subsets (allowed : ∀ g, G g → candidates.toClass.members g)
    (candidate : candidates.toClass.members h) :
    HardToTeach G (size + 1) h ↔ ∀ S ∈ subsets space.points (min size space.points),
      ∃ g, G g ∧ (∀ x ∈ S, g x = h x) ∧ g ≠ h := by
  rw [hardToTeach_iff]
  refine ⟨fun all S listed => all S (by have := (of_mem_subsets listed).2.1; omega),
    fun all S small => ?_⟩
  obtain ⟨T, listed, covers⟩ : ∃ T ∈ subsets space.points (min size space.points),
      ∀ x ∈ S, x < space.points → x ∈ T := by
    by_cases room : size ≤ space.points
    · exact exists_superset (by omega) (by omega)
    · exact (exists_superset (S := List.range space.points) (by simp; omega) (by omega)).imp
        fun _ => .imp_right fun covers x _ inside => covers x (List.mem_range.2 inside) inside
  refine (all T listed).imp fun g ⟨member, agree, other⟩ => ⟨member, fun x mem => ?_, other⟩
  exact Option.ext fun y =>
    ⟨fun cell => agree x (covers x mem (space.inside (allowed g member) cell).1) ▸ cell,
      fun cell => agree x (covers x mem (space.inside candidate cell).1) ▸ cell⟩

/-- The functions that agree with `f` on `S`, and differ from it at `x`. -/
def differing (f : Labelling) (S : List Point) (x : Point) : Region :=
  space.within (space.agreeing f.at S) x (allBelow space.labels ^^^ only ((f.at x).getD 0))

theorem contains_differing {S : List Point} {x : Point} (own : candidates.toClass.members f.at)
    (candidate : candidates.toClass.members h) (points : ∀ z ∈ S, z < space.points)
    (inside : x < space.points) (outside : x ∉ S) :
    (space.differing f S x).Contains h ↔ (∀ z ∈ S, h z = f.at z) ∧ h x ≠ f.at x := by
  obtain ⟨a, old⟩ := space.defined own inside
  obtain ⟨b, new⟩ := space.defined candidate inside
  have := (space.inside own old).2
  have := (space.inside candidate new).2
  rw [differing, space.contains_narrowed candidate inside, space.contains_agreeing candidate
    fun z mem => ⟨points z mem, space.valid.total _ own z (points z mem)⟩]
  · simp [*, eq_comm (a := a)]
  · simp [agreeing, Region.at_build inside, outside, old]
    grind

/-- The term `hard`, for `size + 1` points. -/
def defineHard (recursive : Bool) (size : Nat) (region : Region) : Gate :=
  match space.slice region with
  | .slices parts => .anyOf parts (Atom.hard recursive (size + 1) ·)
  | .one f => .meetsAnd region (subsets space.points (min size space.points)) fun S =>
    .anyOf ((List.range space.points).filter (· ∉ S)) fun x =>
      if recursive then .hard true (size + 1) (space.differing f S x)
      else .has (space.differing f S x)

theorem defineHard_holds : (space.defineHard recursive size region).Holds space world ↔
    region.Meets (Hard world.members (size + 1) recursive) := by
  unfold defineHard
  split
  · next sliced =>
    exact Gate.holds_anyOf.trans
      (space.meets_slices sliced fun _ hard => world.candidate (hard_iff.1 hard).1).symm
  next f sliced =>
  obtain ⟨rfl, length⟩ := space.slice_one sliced
  have fits x y (cell : f.at x = some y) : x < space.points :=
    length ▸ (Array.getElem?_eq_some_iff.1 cell).1
  have rival (part) : (if recursive then Atom.hard true (size + 1) part else .has part).Holds
      space world ↔ part.Meets (rivals world.members (size + 1) recursive) := by
    cases recursive <;> rfl
  have allowed g (rival : rivals world.members (size + 1) recursive g) :=
    world.candidate (rivals_subset rival)
  rw [Gate.holds_meetsAnd, space.meets_of world.allowed.2 fits,
    space.meets_of (fun _ hard => world.candidate (hard_iff.1 hard).1) fits, hard_iff]
  refine and_congr_right fun member => ?_
  have own := world.candidate member
  rw [space.hardToTeach_iff_subsets allowed own]
  refine forall_congr' fun S => imp_congr_right fun listed => ?_
  have points := (of_mem_subsets listed).2.2
  simp only [Term.holds_anyOf, rival, List.mem_filter, List.mem_range, decide_eq_true_eq]
  constructor
  · rintro ⟨x, ⟨inside, outside⟩, g, isRival, stays⟩
    have ⟨agree, differs⟩ :=
      (space.contains_differing own (allowed g isRival) points inside outside).1 stays
    exact ⟨g, isRival, agree, fun same => differs (congrFun same x)⟩
  · rintro ⟨g, isRival, agree, other⟩
    obtain ⟨x, inside, differs⟩ : ∃ x < space.points, g x ≠ f.at x := by
      simpa using mt (space.ext (allowed g isRival) own) other
    have outside := mt (agree x) differs
    exact ⟨x, ⟨inside, outside⟩, g, isRival,
      (space.contains_differing own (allowed g isRival) points inside outside).2 ⟨agree, differs⟩⟩

theorem hard_everything : (Atom.hard recursive size space.everything).Holds space world ↔
    ∃ h, Hard world.members size recursive h :=
  exists_congr fun _ => and_iff_left_of_imp fun hard =>
    space.contains_everything (world.candidate (hard_iff.1 hard).1)

/-- Whether it takes `size` points to teach each of the rows among them. -/
def allHard (rows : List Labelling) (size : Nat) : Bool :=
  rows.all fun f => untaught f (rows.filter (· != f)) (List.range space.points) (size - 1)

theorem hardSubclass_of_allHard {rows : List Labelling} (nonempty : rows ≠ [])
    (hard : space.allHard rows size) (present : ∀ f ∈ rows, world.members f.at) :
    HardSubclass world.members size := by
  refine ⟨fun h => ∃ f ∈ rows, h = f.at,
    (List.exists_mem_of_ne_nil rows nonempty).elim fun f own => ⟨_, f, own, rfl⟩, ?_⟩
  rintro _ ⟨f, own, rfl⟩
  refine ⟨present f own, ?_⟩
  obtain _ | size := size
  · exact fun _ _ => Nat.zero_le _
  refine (space.hardToTeach_iff_subsets (fun _ ⟨g, own, same⟩ =>
    same ▸ world.candidate (present g own)) (world.candidate (present f own))).2 fun S listed => ?_
  have ⟨distinct, length, inside⟩ := of_mem_subsets listed
  obtain ⟨g, rival, agree⟩ := untaught_sound (List.all_eq_true.1 hard f own) distinct
    (fun x mem => List.mem_range.2 (inside x mem)) (by omega)
  have ⟨rival, other⟩ := List.mem_filter.1 rival
  exact ⟨_, ⟨g, rival, rfl⟩, agree, mt Labelling.at_injective (bne_iff_ne.1 other)⟩

end Space
end Certify.Hunts
