import Checker.Hunts.Gates
/-! # Cutting a region into smaller ones, down to single candidates -/
namespace Certify.Hunts

def Region.holds (region : Region) (f : Labelling) : Bool :=
  f.size.all fun x _ => (region.at x).testBit f[x]

theorem Region.holds_iff {region : Region} {f : Labelling} :
    region.holds f ↔ region.Contains f.at := by
  simp only [holds, Nat.all_eq_finRange_all, List.all_eq_true, List.mem_finRange, true_imp_iff,
    Contains, Labelling.at, Array.getElem?_eq_some_iff]
  exact ⟨fun all x y ⟨inside, cell⟩ => cell ▸ all ⟨x, inside⟩, fun all x => all x _ ⟨x.isLt, rfl⟩⟩

inductive Slicing where
  | one (f : Labelling)
  | slices (parts : List Region)

def isWithinTable (candidates : Candidates) : Bool := candidates matches .within _

namespace Space
variable {candidates : Candidates} (space : Space candidates) {region : Region}

def rowsIn (region : Region) : List Labelling := (space.functions.filter region.holds).toList

theorem rowsIn_eq : space.rowsIn region = space.among region := by
  rw [rowsIn, Array.toList_filter]
  exact List.filter_congr fun f _ => by simp [← Region.holds_iff]

theorem mem_among {f : Labelling} :
    f ∈ space.among region ↔ f ∈ space.functions ∧ region.Contains f.at := by
  simp [among]

/-- The first point that passes the test, or else point 0. -/
@[inline] def firstPoint (test : Point → Bool) : Point :=
  ((List.range space.points).find? test).getD 0

theorem firstPoint_lt {test : Point → Bool} : space.firstPoint test < space.points := by
  unfold firstPoint
  cases found : (List.range space.points).find? test with
  | none => exact space.valid.somePoint
  | some x => exact List.mem_range.1 (List.mem_of_find?_eq_some found)

/-- A table is cut into its rows. Else the cut is at the first point that is not fixed. -/
def slice (region : Region) : Slicing :=
  let f : Labelling := region.sets.map Nat.log2
  let isOne : Bool := region = .of f ∧ f.size = space.points
  if isWithinTable candidates then
    let rows := space.rowsIn region
    if isOne && !rows.isEmpty then .one f else .slices (rows.map .of)
  else if isOne then .one f
  else
    let x := space.firstPoint fun x => region.at x != only (region.at x).log2
    .slices ((space.labelsIn (region.at x)).map (space.within region x <| only ·))

theorem slice_one {f : Labelling} (sliced : space.slice region = .one f) :
    region = .of f ∧ f.size = space.points := by
  simp only [slice] at sliced
  repeat' split at sliced
  all_goals cases sliced
  · next isOne => exact of_decide_eq_true (Bool.and_eq_true_iff.1 isOne).1
  · next isOne => exact of_decide_eq_true isOne

variable {h : Hypothesis}

theorem contains_only (candidate : candidates.toClass.members h) {x y : Nat}
    (inside : x < space.points) (offered : (region.at x).testBit y) :
    (space.within region x (only y)).Contains h ↔ region.Contains h ∧ h x = some y := by
  simp [space.contains_narrowed candidate inside (region := region) (labels := only y) (by simpa)]

theorem contains_slices {parts : List Region} (sliced : space.slice region = .slices parts)
    (candidate : candidates.toClass.members h) :
    region.Contains h ↔ ∃ part ∈ parts, part.Contains h := by
  simp only [slice] at sliced
  repeat' split at sliced
  all_goals cases sliced
  · have own {f} (listed : f ∈ space.functions) : (Region.of f).Contains h ↔ h = f.at :=
      space.contains_of candidate fun _ _ cell => (space.inside (space.mem_functions listed) cell).1
    simp only [List.mem_map, rowsIn_eq, mem_among]
    obtain ⟨f, listed, same⟩ := (space.enumerates.members h).1 candidate
    exact ⟨fun stays => ⟨_, ⟨f, ⟨⟨listed⟩, same ▸ stays⟩, rfl⟩, (own ⟨listed⟩).2 same⟩,
      fun ⟨_, ⟨g, ⟨listed, stays⟩, part⟩, inside⟩ => (own listed).1 (part ▸ inside) ▸ stays⟩
  · simp only [List.mem_map, mem_labelsIn]
    constructor
    · intro stays
      obtain ⟨y, cell⟩ := space.defined candidate space.firstPoint_lt
      exact ⟨_, ⟨y, ⟨(space.inside candidate cell).2, stays _ y cell⟩, rfl⟩,
        (space.contains_only candidate space.firstPoint_lt (stays _ y cell)).2 ⟨stays, cell⟩⟩
    · rintro ⟨_, ⟨y, ⟨_, offered⟩, rfl⟩, inside⟩
      exact ((space.contains_only candidate space.firstPoint_lt offered).1 inside).1

theorem meets_slices {parts : List Region} (sliced : space.slice region = .slices parts) {G : Class}
    (allowed : ∀ h, G h → candidates.toClass.members h) :
    region.Meets G ↔ ∃ part ∈ parts, part.Meets G := by
  have := fun h member => space.contains_slices sliced (allowed h member)
  simp only [Region.Meets]
  grind

end Space
end Certify.Hunts
