import Std.Data.HashMap
import Checker.Hunts.Enumerations
import Checker.Hunts.Regions
/-! # The candidates of a hunt, listed in the order of their numbers -/
namespace Certify.Hunts

/-- The functions are the candidates, each once. -/
structure Enumerates (candidates : Candidates) (functions : List Labelling) : Prop where
  distinct : functions.Nodup
  members : ∀ h, candidates.toClass.members h ↔ ∃ f ∈ functions, h = f.at

/-- A binary tree along which the size of a class is counted. A node is a span of the leaves. -/
structure Tally (candidates : Candidates) where
  leaves : Array Labelling
  enumerates : Enumerates candidates leaves.toList
  /-- For each inner node, where its two halves meet. -/
  middles : Std.HashMap (Nat × Nat) Nat

/-- All that the meanings and the definitions of terms depend on, apart from the class. -/
structure Space (candidates : Candidates) where
  valid : candidates.Valid
  expansion : Limit
  functions : Array Labelling
  enumerates : Enumerates candidates functions.toList
  tally : Option (Tally candidates) := none

def allFunctions (n k : Nat) : List Labelling :=
  (choices ((List.range n).map fun _ => List.range k)).map List.toArray

theorem at_tabulated (n : Nat) (f : Point → Label) (x : Point) :
    Labelling.at ((List.range n).map f).toArray x = if x < n then some (f x) else none := by
  split <;> simp_all [Labelling.at]

theorem allFunctions_enumerates (n k : Nat) : Enumerates (.all n k) (allFunctions n k) where
  distinct := nodup_map (nodup_choices (by simp +contextual [List.nodup_range])) (by simp)
  members h := by
    simp only [allFunctions, List.mem_map, mem_choices List.nodup_range, List.mem_range]
    constructor
    · intro cells
      refine ⟨_, ⟨_, ⟨fun x => (h x).getD 0, rfl, fun x inside => ?_⟩, rfl⟩, funext fun x => ?_⟩
      · obtain ⟨y, below, cell⟩ := (if_pos inside).mp (cells x)
        simpa [cell] using below
      · have := cells x
        rw [at_tabulated]
        grind
    · rintro ⟨_, ⟨_, ⟨f, rfl, below⟩, rfl⟩, rfl⟩ x
      rw [at_tabulated]
      split <;> simp [*]

def rowOf (table : Table) (h : Nat) : Labelling :=
  ((List.range table.points).map (table.entries.entry h)).toArray

theorem rows_enumerate {table : Table} (valid : (Candidates.within table).Valid) :
    Enumerates (.within table) ((List.range table.size).map (rowOf table)) := by
  have same {h} (below : h < table.size) : (rowOf table h).at = table.row h := funext fun x => by
    have defined : x < table.points → table.row h x ≠ none := valid.total _ (Table.row_mem below) x
    rw [rowOf, at_tabulated]
    simp only [Table.row] at defined ⊢
    grind
  refine ⟨nodup_map List.nodup_range fun g first h second equal => ?_, fun f => ?_⟩
  · rw [List.mem_range] at first second
    exact (valid.table _ rfl).distinct g first h second (by rw [← same first, equal, same second])
  · simp only [List.mem_map, List.mem_range]
    exact ⟨fun ⟨h, below, row⟩ => ⟨_, ⟨h, below, rfl⟩, row.trans (same below).symm⟩,
      fun ⟨_, ⟨h, below, listed⟩, row⟩ => ⟨h, below, by rw [row, ← listed, same below]⟩⟩

def Space.of (candidates : Candidates) (valid : candidates.Valid) (expansion : Limit) :
    Check (Space candidates) :=
  let allow (cells : Nat) : Check Unit := do
    expansion.allow (10 * cells) "the size of the hunt"
    expansion.allow (candidates.toClass.labels ^ 2 / 64) "the size of the labels, as bitsets,"
  match candidates with
  | .all n k => do
    allow (k ^ min n 99)  -- a huge power would take long to compute
    allow (n * k ^ n)
    let functions := (allFunctions n k).toArray
    return { valid, expansion, functions, enumerates := allFunctions_enumerates n k }
  | .within table => do
    allow (table.points * table.size)
    let functions := ((List.range table.size).map (rowOf table)).toArray
    return { valid, expansion, functions, enumerates := rows_enumerate valid }

namespace Space
variable {candidates : Candidates} (space : Space candidates)

def points (_ : Space candidates) : Nat := candidates.toClass.points
def labels (_ : Space candidates) : Nat := candidates.toClass.labels

/-- The region of all functions. -/
def everything : Region :=
  let all := allBelow space.labels
  .build space.points fun _ => all

/-- The region, with these labels at `x` in place of its own. -/
def within (region : Region) (x : Point) (labels : Nat) : Region :=
  .build space.points fun z => if z = x then labels else region.at z

/-- The functions that agree with `h` on these points. -/
def agreeing (h : Hypothesis) (points : List Point) : Region :=
  let all := allBelow space.labels
  .build space.points fun x => if x ∈ points then only ((h x).getD 0) else all

/-- The functions that take, at each chosen point, the side of its split that the pattern says. -/
def patternRegion (chosen : List (Point × Split)) (pattern : Point → Bool) : Region :=
  .build space.points fun x =>
    match chosen.lookup x with
    | some split => split.side (pattern x)
    | none => allBelow space.labels

/-- The labels of a bitset, in increasing order. -/
def labelsIn (bits : Nat) : List Label := (List.range space.labels).filter bits.testBit

@[simp] theorem mem_labelsIn {bits y : Nat} :
    y ∈ space.labelsIn bits ↔ y < space.labels ∧ bits.testBit y := by
  simp [labelsIn]

variable {h g : Hypothesis} {region : Region} {x y : Nat}

theorem mem_functions {f : Labelling} (listed : f ∈ space.functions) :
    candidates.toClass.members f.at :=
  (space.enumerates.members _).2 ⟨f, listed.val, rfl⟩

theorem inside (candidate : candidates.toClass.members h) (cell : h x = some y) :
    x < space.points ∧ y < space.labels :=
  space.valid.proper.over h candidate x y cell

theorem defined (candidate : candidates.toClass.members h) (inside : x < space.points) :
    ∃ y, h x = some y :=
  Option.ne_none_iff_exists'.1 (space.valid.total h candidate x inside)

/-- Candidates that agree on the points of the hunt are equal. -/
theorem ext (first : candidates.toClass.members g) (second : candidates.toClass.members h)
    (agree : ∀ x < space.points, g x = h x) : g = h :=
  funext fun x => Option.ext fun _ =>
    ⟨fun cell => agree x (space.inside first cell).1 ▸ cell,
      fun cell => agree x (space.inside second cell).1 ▸ cell⟩

theorem contains_build (candidate : candidates.toClass.members h) {labels : Point → Nat} :
    (Region.build space.points labels).Contains h ↔ ∀ x y, h x = some y → (labels x).testBit y :=
  forall_congr' fun _ => forall_congr' fun _ => imp_congr_right fun cell => by
    rw [Region.at_build (space.inside candidate cell).1]

theorem contains_everything (candidate : candidates.toClass.members h) :
    space.everything.Contains h :=
  (space.contains_build candidate).2 fun _ _ cell => by simpa using (space.inside candidate cell).2

theorem contains_within (candidate : candidates.toClass.members h) {labels : Nat} :
    (space.within region x labels).Contains h ↔
      ∀ z y, h z = some y → (if z = x then labels else region.at z).testBit y :=
  space.contains_build candidate

/-- Fewer labels at a point leave the hypotheses of the region that take one of them. -/
theorem contains_narrowed (candidate : candidates.toClass.members h) (inside : x < space.points)
    {labels : Nat} (fewer : ∀ y, labels.testBit y → (region.at x).testBit y) :
    (space.within region x labels).Contains h ↔
      region.Contains h ∧ ∃ y, h x = some y ∧ labels.testBit y := by
  obtain ⟨y, cell⟩ := space.defined candidate inside
  rw [space.contains_within candidate, Region.Contains]
  grind

theorem contains_agreeing (candidate : candidates.toClass.members g) {points : List Point}
    (defined : ∀ x ∈ points, x < space.points ∧ h x ≠ none) :
    (space.agreeing h points).Contains g ↔ ∀ x ∈ points, g x = h x := by
  rw [agreeing, space.contains_build candidate]
  constructor
  · intro stays x mem
    obtain ⟨y, cell⟩ := space.defined candidate (defined x mem).1
    obtain ⟨z, own⟩ := Option.ne_none_iff_exists'.1 (defined x mem).2
    simpa [mem, own, cell, eq_comm] using stays x y cell
  · intro agree x y cell
    split
    · simp [← agree x ‹_›, cell]
    · simpa using (space.inside candidate cell).2

/-- The only candidate in the region of a function on the hunt's points is that function. -/
theorem contains_of (candidate : candidates.toClass.members h) {f : Labelling}
    (fits : ∀ x y, f.at x = some y → x < space.points) : (Region.of f).Contains h ↔ h = f.at := by
  rw [Region.contains_of]
  refine ⟨fun agree => funext fun x => Option.ext fun y => ⟨agree x y, fun cell => ?_⟩,
    fun same _ _ cell => same ▸ cell⟩
  obtain ⟨z, own⟩ := space.defined candidate (fits x y cell)
  rw [own, ← agree x z own, cell]

theorem meets_of {H : Class} (allowed : ∀ h, H h → candidates.toClass.members h) {f : Labelling}
    (fits : ∀ x y, f.at x = some y → x < space.points) : (Region.of f).Meets H ↔ H f.at :=
  ⟨fun ⟨h, member, inside⟩ => (space.contains_of (allowed h member) fits).1 inside ▸ member,
    fun member => ⟨_, member, (space.contains_of (allowed _ member) fits).2 rfl⟩⟩

include space in
theorem meets_candidate {H : Class} (allowed : candidates.Allow H) {f : Labelling}
    (candidate : candidates.toClass.members f.at) : (Region.of f).Meets H ↔ H f.at :=
  space.meets_of allowed.2 fun _ _ cell => (space.inside candidate cell).1

end Space
end Certify.Hunts
