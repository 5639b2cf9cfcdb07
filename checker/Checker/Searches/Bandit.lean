import Checker.Bitsets.Subsets
import Checker.Core.Counts
import Checker.Searches.Partitions
import Checker.Searches.Verdicts
/-! # The search for a bandit mistake tree

A version space is a bitset of rows. Below an edge it loses the rows that take the edge's label. -/
namespace Certify.Searches.Bandit

variable {table : Table} {all : List Partition} {space : Bitset} {depth : Nat}

/-- No class of these rows shatters the depth. -/
def Shallow (table : Table) (depth : Nat) (space : Bitset) : Prop :=
  (∀ h ∈ space, h < table.size) → ∀ H : Class, (∀ f, H f → ∃ h ∈ space, f = table.row h) →
    ¬ ShattersBanditTree table.labels H depth

/-- The table has no undefined cell, and these are its partitions. -/
structure Setting (table : Table) (all : List Partition) : Prop where
  valid : table.Valid
  total : table.toClass.Total
  covers : Covers table all

/-- At each point, the space is shallow without the rows of some label. A point with one label is no
root, since no row avoids that. -/
theorem Setting.shallow (setting : Setting table all)
    (refuted : ∀ parts ∈ all, ∃ part ∈ parts, Shallow table depth (space \ part)) :
    Shallow table (depth + 1) space := by
  rintro areRows H within ⟨x, below⟩
  have avoider (y) (isLabel : y < table.labels) :
      ∃ h < table.size, ∃ other, table.row h x = some other ∧ other ≠ y := by
    obtain ⟨f, member, avoids⟩ := (below y isLabel).nonempty setting.valid.someLabel
    obtain ⟨h, mem, rfl⟩ := within f member
    exact ⟨h, areRows h mem, avoids⟩
  obtain ⟨g, isOther, a, takesA, _⟩ := avoider 0 setting.valid.someLabel
  obtain ⟨h, isRow, b, takesB, different⟩ := avoider a (Table.row_eq_some.1 takesA).2.1
  obtain ⟨_, parts, listed, isAt⟩ :=
    setting.covers.of_total (x := x) setting.total isRow isOther (by simpa [takesA, takesB])
  obtain ⟨part, mem, shallow⟩ := refuted parts listed
  obtain ⟨y, isLabel, rows⟩ := isAt.labelled part mem
  refine shallow (fun h mem => areRows h (Bitset.mem_diff.1 mem).1) _ ?_ (below y isLabel)
  rintro f ⟨member, other, cell, avoids⟩
  obtain ⟨h, mem, rfl⟩ := within f member
  exact ⟨h, by simp [mem, rows, cell, avoids], rfl⟩

/-- A lower bound on the rows that shatter a depth, if no point has more than `k` labels: a `k`-th
of the rows have the commonest label, and enough must be left without them. It stops at `cap`. -/
def fewest (k cap depth : Nat) : Nat :=
  depth.repeat (fun below => min cap ((below * k + (k - 2)) / (k - 1))) 1

theorem Setting.shallow_of_few (setting : Setting table all) {cap : Nat}
    (few : space.count < fewest (mostLabels all) cap depth) : Shallow table depth space := by
  have ⟨two, labels⟩ := @le_mostLabels all
  generalize mostLabels all = k at *
  induction depth generalizing space with
  | zero =>
    rintro _ H within ⟨f, member⟩
    obtain ⟨h, mem, _⟩ := within f member
    exact Bitset.count_eq_zero.1 (Nat.lt_one_iff.1 few) h mem
  | succ depth ih =>
    refine fun areRows => setting.shallow (fun parts listed => ?_) areRows
    have defined {h} := setting.covers.label_lt (h := h) setting.total listed
    obtain ⟨part, mem, large⟩ := Bitset.exists_large_part (s := space)
      (List.ne_nil_of_length_pos (Nat.zero_lt_of_lt (defined setting.valid.someRow)))
      fun h mem => ⟨_, List.getElem_mem _, Partition.mem_part (defined (areRows h mem))⟩
    refine ⟨part, mem, ih (Nat.lt_of_not_le fun enough => ?_)⟩
    have few : (space.count + 1) * (k - 1) ≤ fewest k cap depth * k + (k - 2) :=
      (Nat.le_div_iff_mul_le (by omega)).1 (Nat.le_min.1 few).2
    have := Nat.le_trans large (Nat.mul_le_mul_right _ (labels parts listed))
    have := Nat.mul_le_mul_right k (@Bitset.count_diff_add_count_inter_le space part)
    have := Nat.mul_le_mul_right k enough
    rw [Nat.mul_sub_one] at few
    grind

abbrev Search (table : Table) :=
  Remembering fun ((depth, space) : Nat × Bitset) => Shallow table depth space

/-- The points at which no label leaves too few rows. -/
def roots (table : Table) (all : List Partition) (k depth : Nat) (space : Bitset) :
    List Partition :=
  let tooMany := space.count + 1 - fewest k (table.size + 1) depth
  all.filter fun parts => parts.all fun part => space.countCommon part < tooMany

theorem Setting.shallow_of_roots (setting : Setting table all) {k : Nat} (most : k = mostLabels all)
    (refuted : ∀ parts ∈ roots table all k depth space,
      ∃ part ∈ parts, Shallow table depth (space \ part)) : Shallow table (depth + 1) space := by
  refine setting.shallow fun parts listed => Classical.byContradiction fun deep => ?_
  refine deep (refuted parts (List.mem_filter.2 ⟨listed, List.all_eq_true.2 fun part mem => ?_⟩))
  have enough := mt (setting.shallow_of_few (cap := table.size + 1)) fun shallow =>
    deep ⟨part, mem, shallow⟩
  have := @Bitset.count_diff_add_count_inter_le space part
  rw [Bitset.countCommon_eq, most]
  exact decide_eq_true (by omega)

/-- The commonest label leaves the fewest rows, so it is tried first. A label that no row of the
space takes leaves more than any other, and is not tried. -/
@[inline] def refuteRoot
    (shallow : (space : Bitset) → Search table (Verdict (Shallow table depth space)))
    (space : Bitset) (parts : Partition) :
    Search table (Verdict (∃ part ∈ parts, Shallow table depth (space \ part))) :=
  forSome (fun part => shallow (space \ part))
    (largestFirst space.countCommon (parts.filter (!space.isDisjoint ·))) fun part mem shallow =>
      ⟨part, (List.mem_filter.1 (largestFirst_perm.mem_iff.1 mem)).1, shallow⟩

/-- The spaces that it is asked about are not empty, so they shatter depth 0. -/
def shallow (all : List Partition) (setting : Setting table all) (k : Nat)
    (most : k = mostLabels all) :
    (depth : Nat) → (space : Bitset) → Search table (Verdict (Shallow table depth space))
  | 0, _ => pure .no
  | depth + 1, space => remember (depth + 1, space) fun memory =>
    forEach (refuteRoot (shallow all setting k most depth) space) (roots table all k depth space)
      (setting.shallow_of_roots most) memory

/-- Each mistake rules out a hypothesis. -/
theorem too_deep (valid : table.Valid) (fewRows : table.size ≤ depth) :
    ¬ ShattersBanditTree table.labels table.members depth := fun deep =>
  Nat.not_lt.2 fewRows (atLeast_le_size (deep.count valid.someLabel table.over))

/-- The table shatters no tree of this depth. -/
def refute (step : Step) (table : Table) (valid : table.Valid) (depth : Nat) :
    Check (PLift (¬ ShattersBanditTree table.labels table.members (depth + 1))) := do
  let ⟨total⟩ ← table.requireTotal valid
  let ⟨all, covers⟩ ← partitions step.settings table valid
  if fewRows : table.size ≤ depth + 1 then return ⟨too_deep valid fewRows⟩
  else
    have setting : Setting table all := ⟨valid, total, covers⟩
    let k := mostLabels all
    let everyone := Bitset.range table.size
    let ⟨refuted⟩ ← attemptEach step s!"a tree of depth {depth + 1} is shattered"
      (roots table all k depth everyone) (refuteRoot (shallow all setting k rfl depth) everyone)
    return ⟨setting.shallow_of_roots rfl refuted (fun _ => Bitset.mem_range.1) _
      fun _ ⟨h, isRow, same⟩ => ⟨h, Bitset.mem_range.2 isRow, same⟩⟩

end Certify.Searches.Bandit
