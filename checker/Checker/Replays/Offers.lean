import Splits
import Checker.Bitsets.Columns
/-! # The sides at one point

They are listed in the order of docs/replay.md, by the sum of `2 ^ y` over their labels `y`. Taking
complements reverses that order, so the two sides of a split of the graph dimension or of the
pseudo-dimension are equally far from the two ends of the list. -/
namespace Certify.Replay

/-- The sides of the splits that are kept at a point. -/
structure Offer where
  sides : List Bitset
  /-- Whether any two sides are a split. If not, a side pairs only with its mirror image. -/
  anyTwo : Bool

/-- The offer has a split whose sides are the rows `on true` and the rows `on false`. -/
def Offer.Has (offer : Offer) (on : Bool → Nat → Prop) : Prop :=
  ∃ place : Bool → Fin offer.sides.length, ∀ t, place t ≠ place (!t) ∧
    (offer.anyTwo ∨ (place t).val + (place !t).val + 1 = offer.sides.length) ∧
    ∀ h, h ∈ offer.sides[place t] ↔ on t h

/-- Whether there are at least `2 ^ (size - 1)` rows. That power may be too large to compute. -/
def isLarge (size : Nat) (rows : Bitset) : Bool :=
  let count := rows.count
  count != 0 && size - 1 ≤ count.log2

def Offer.ofLabels (size : Nat) (column : Column) : Offer :=
  let large := (column.map (·.2)).filter (isLarge size)
  ⟨if large.length < 2 then [] else large, true⟩

def Offer.ofSplits (size : Nat) (splits : List (Bitset × Bitset)) : Offer :=
  let kept := splits.filter fun split => isLarge size split.1 && isLarge size split.2
  ⟨kept.map (·.1) ++ (kept.map (·.2)).reverse, false⟩

/-- Each label against the rest. The side with the last label is always the second. -/
def againstRest (defined : Bitset) : Column → List (Bitset × Bitset)
  | [] => []
  | [(_, rows)] => [(defined \ rows, rows)]
  | (_, rows) :: later => (rows, defined \ rows) :: againstRest defined later

/-- With two labels, each against the other is one split. -/
def withoutTwin : List (Bitset × Bitset) → List (Bitset × Bitset)
  | [first, second] => if first = second then [first] else [first, second]
  | splits => splits

/-- For each label, those below it against the rest. -/
def thresholds (defined below : Bitset) : Column → List (Bitset × Bitset)
  | [] => []
  | (_, rows) :: later => (below, defined \ below) :: thresholds defined (below ∪ rows) later

def definedIn (column : Column) : Bitset := column.foldr (·.2 ∪ ·) .empty

def Offer.of (size : Nat) (column : Column) : Kind → Offer
  | .vc | .natarajan => ofLabels size column
  | .graph => ofSplits size (withoutTwin (againstRest (definedIn column) column))
  | .pseudo => ofSplits size (thresholds (definedIn column) .empty column)

/-- What the `expansion` limit counts at a point. -/
def splitCount (size : Nat) (column : Column) : Kind → Nat
  | .vc | .natarajan =>
    let large := column.countP (isLarge size ·.2)
    large * (large - 1) / 2
  | .graph => if column.length < 2 then 0 else column.length
  | .pseudo => column.length - 1

/-! ## Every large split is offered -/

variable {table : Table} {column : Column} {on : Bool → Nat → Prop} {size x h : Nat}
  {rows defined : Bitset}

theorem isLarge_of_atLeast {P : Nat → Prop} (many : AtLeast P (2 ^ (size - 1)))
    (same : ∀ h, h ∈ rows ↔ P h) : isLarge size rows := by
  have enough := Bitset.le_count_iff.2 (many.mono (Nat.le_refl _) fun h => (same h).2)
  have nonzero : rows.count ≠ 0 := Nat.ne_of_gt (Nat.lt_of_lt_of_le (Nat.two_pow_pos _) enough)
  simp only [isLarge, Nat.le_log2 nonzero, Bool.and_eq_true, bne_iff_ne, decide_eq_true_eq]
  exact ⟨nonzero, enough⟩

theorem exists_of_atLeast {P : Nat → Prop} {n : Nat} (many : AtLeast P (2 ^ n)) : ∃ h, P h :=
  have ⟨_, _, length, all⟩ := many
  (List.exists_mem_of_length_pos (length ▸ Nat.two_pow_pos n)).imp all

theorem Offer.ofLabels_has (large : ∀ t, AtLeast (on t) (2 ^ (size - 1)))
    (disjoint : ∀ h, on true h → ¬ on false h)
    (listed : ∀ t, ∃ entry ∈ column, ∀ h, h ∈ entry.2 ↔ on t h) :
    (ofLabels size column).Has on := by
  have found (t) : ∃ i : Fin ((column.map (·.2)).filter (isLarge size)).length,
      ∀ h, h ∈ ((column.map (·.2)).filter (isLarge size)).get i ↔ on t h := by
    obtain ⟨entry, mem, same⟩ := listed t
    obtain ⟨i, inside, found⟩ := List.getElem_of_mem (List.mem_filter.2
      ⟨List.mem_map_of_mem (f := (·.2)) mem, isLarge_of_atLeast (large t) same⟩)
    exact ⟨⟨i, inside⟩, by rwa [List.get_eq_getElem, found]⟩
  rw [ofLabels]
  generalize (column.map (·.2)).filter (isLarge size) = sides at found
  obtain ⟨place, same⟩ := Classical.axiomOfChoice found
  have different : place true ≠ place false := fun equal =>
    have ⟨h, isOn⟩ := exists_of_atLeast (large true)
    disjoint h isOn ((same false h).1 (by simpa only [equal] using (same true h).2 isOn))
  rw [if_neg (by have := (place true).isLt; have := (place false).isLt; omega)]
  exact ⟨place, Bool.forall_bool.2
    ⟨⟨different.symm, .inl rfl, same _⟩, ⟨different, .inl rfl, same _⟩⟩⟩

theorem Offer.ofSplits_has {splits : List (Bitset × Bitset)} {low high : Bitset} (s : Bool)
    (large : ∀ t, AtLeast (on t) (2 ^ (size - 1))) (listed : (low, high) ∈ splits)
    (isLow : ∀ h, h ∈ low ↔ on s h) (isHigh : ∀ h, h ∈ high ↔ on (!s) h) :
    (ofSplits size splits).Has on := by
  have kept : (low, high) ∈
      splits.filter fun split => isLarge size split.1 && isLarge size split.2 :=
    List.mem_filter.2 ⟨listed, Bool.and_eq_true_iff.2
      ⟨isLarge_of_atLeast (large _) isLow, isLarge_of_atLeast (large _) isHigh⟩⟩
  rw [ofSplits]
  generalize splits.filter _ = splits at kept
  obtain ⟨before, after, rfl⟩ := List.append_of_mem kept
  refine ⟨fun t => if t = s then ⟨before.length, by simp⟩
    else ⟨before.length + (after.length + 1) + after.length, by simp; omega⟩, fun t => ?_⟩
  by_cases same : t = s
  · subst same
    simp [isLow]
    omega
  · obtain rfl : t = !s := Bool.eq_not_of_ne same
    have skipped : before.length + (after.length + 1) + after.length - before.length =
        after.length + after.length + 1 := by omega
    simp (disch := simp +arith) [List.getElem_append_right, skipped, isHigh]
    omega

theorem mem_definedIn : h ∈ definedIn column ↔ ∃ entry ∈ column, h ∈ entry.2 := by
  induction column <;> simp_all [definedIn]

theorem mem_withoutTwin {splits : List (Bitset × Bitset)} {split : Bitset × Bitset}
    (mem : split ∈ splits) : split ∈ withoutTwin splits := by
  fun_cases withoutTwin splits <;> simp_all

theorem mem_againstRest {y : Label} (mem : (y, rows) ∈ column) :
    (rows, defined \ rows) ∈ againstRest defined column ∨
      (defined \ rows, rows) ∈ againstRest defined column := by
  fun_induction againstRest defined column with
  | case1 => cases mem
  | case2 => simp_all
  | case3 _ _ _ _ ih =>
    match mem with
    | .head _ => exact .inl (.head _)
    | .tail _ mem => exact (ih mem).imp (.tail _) (.tail _)

theorem mem_thresholds {a : Label} {start : Bitset} (increasing : column.Pairwise (·.1 < ·.1))
    (reached : ∃ entry ∈ column, a ≤ entry.1) :
    ∃ below, (below, defined \ below) ∈ thresholds defined start column ∧
      ∀ h, h ∈ below ↔ h ∈ start ∨ ∃ entry ∈ column, h ∈ entry.2 ∧ entry.1 < a := by
  induction increasing generalizing start with
  | nil => simp at reached
  | @cons first later least _ ih =>
    by_cases here : a ≤ first.1
    · refine ⟨start, .head _, fun h => (or_iff_left fun ⟨entry, mem, _, less⟩ => ?_).symm⟩
      match mem with
      | .head _ => exact Nat.not_le.2 less here
      | .tail _ mem => exact Nat.not_le.2 (Nat.lt_trans (least _ mem) less) here
    · obtain ⟨below, mem, same⟩ :=
        @ih (start ∪ first.2) (by simpa [here, -Prod.exists] using reached)
      exact ⟨below, .tail _ mem, by simp [same, Nat.not_le.1 here, or_assoc, -Prod.exists]⟩

/-- The rows whose label at the point is on the side. -/
def OnSide (table : Table) (x : Point) (side : Side) (h : Nat) : Prop :=
  h < table.size ∧ (table.row h x).any side.has

theorem exists_entry_iff (correct : table.HasColumn x column) (P : Label → Prop) :
    (∃ entry ∈ column, h ∈ entry.2 ∧ P entry.1) ↔
      h < table.size ∧ ∃ y, table.row h x = some y ∧ P y := by
  constructor
  · rintro ⟨⟨y, rows⟩, mem, inRows, holds⟩
    have ⟨below, cell⟩ := (correct.mem_iff mem h).1 inRows
    exact ⟨below, y, cell, holds⟩
  · rintro ⟨below, y, cell, holds⟩
    have ⟨rows, mem⟩ := correct.complete below cell
    exact ⟨(y, rows), mem, (correct.mem_iff mem h).2 ⟨below, cell⟩, holds⟩

theorem Offer.of_has {kind : Kind} {split : Label × Label} (correct : table.HasColumn x column)
    (allowed : kind.allows split)
    (large : ∀ t, AtLeast (OnSide table x (kind.side split t)) (2 ^ (size - 1))) :
    (of size column kind).Has fun t => OnSide table x (kind.side split t) := by
  have single {y} (many : AtLeast (OnSide table x (.is y)) (2 ^ (size - 1))) :
      ∃ entry ∈ column, ∀ h, h ∈ entry.2 ↔ OnSide table x (.is y) h := by
    have same (h) : OnSide table x (.is y) h ↔ h < table.size ∧ table.row h x = some y := by
      simp [OnSide, Option.any_eq_true, Side.has]
    have ⟨h, isOn⟩ := exists_of_atLeast many
    have ⟨_, mem⟩ := ((same h).1 isOn).elim correct.complete
    exact ⟨_, mem, fun h => (correct.mem_iff mem h).trans (same h).symm⟩
  have defined (h) : h ∈ definedIn column ↔ h < table.size ∧ ∃ y, table.row h x = some y := by
    simpa only [mem_definedIn, and_true] using exists_entry_iff correct fun _ => True
  have disjoint (h) (left : OnSide table x (kind.side split true) h)
    (right : OnSide table x (kind.side split false) h) := Kind.disjoint allowed left.2 right.2
  cases kind
  case vc | natarajan => exact ofLabels_has large disjoint fun t => single (large t)
  case graph =>
    obtain ⟨⟨_, rows⟩, mem, own⟩ := single (large true)
    have rest (h) : h ∈ definedIn column \ rows ↔ OnSide table x (.isNot split.1) h := by
      rw [Bitset.mem_diff, defined, own, OnSide, OnSide]
      cases table.row h x <;> simp +contextual [Side.has]
    rcases mem_againstRest (defined := definedIn column) mem with listed | listed
    · exact ofSplits_has true large (mem_withoutTwin listed) own rest
    · exact ofSplits_has false large (mem_withoutTwin listed) rest own
  case pseudo =>
    obtain ⟨h, isRow, isOn⟩ := exists_of_atLeast (large true)
    obtain ⟨entry, mem, -, reached⟩ := (exists_entry_iff correct (split.1 ≤ ·)).2
      ⟨isRow, by simpa [Option.any_eq_true, Kind.side, Side.has] using isOn⟩
    obtain ⟨below, listed, same⟩ := mem_thresholds (defined := definedIn column) (start := .empty)
      correct.increasing ⟨entry, mem, reached⟩
    simp only [exists_entry_iff correct (· < split.1)] at same
    refine ofSplits_has false large listed (fun h => ?_) fun h => ?_ <;>
      simp only [Bitset.mem_diff, defined, same, OnSide] <;>
      cases table.row h x <;> simp +contextual [Kind.side, Side.has]

end Certify.Replay
