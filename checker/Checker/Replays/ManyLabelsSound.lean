import Checker.Replays.ManyLabels
/-! # The walk for more labels misses no shattered set

Let `x` be the first point of a shattered set that the walk chooses. By the counting lemma, both
sides of its split leave all the sides of the other points. So the inner walk is made, and fails. -/
namespace Certify.Replay.ManyLabels

/-- What the walk looks for: at each point of `S`, the split of the sides `pick x false` and
`pick x true`. All are live, and they are shattered within every cell. -/
structure Sought (sides : Sides) (cells : Array Bitset) (live : Array Nat)
    (pick : Point → Bool → Nat) (S : List Point) : Prop where
  increasing : Increasing live
  shattered : Shattered cells (fun x t => sides.rows (pick x t)) S
  point : ∀ x ∈ S, ∀ t, sides.point (pick x t) = x
  partners : ∀ x ∈ S, ∀ t, sides.arePartners (pick x t) (pick x !t)
  isLive : ∀ x ∈ S, ∀ t, pick x t ∈ live

/-- The walk fails whenever there is something to find. -/
def Finds (sides : Sides) (pick : Point → Bool → Nat) (r : Nat) (walk : Walk) : Prop :=
  ∀ {cells live points due position last S}, walk cells live points due position = .ok last →
    Sought sides cells.all live pick S → S.length = r → (∀ x ∈ S, x ∈ points) → due.Nodup →
    due ⊆ S → False

variable {hints : Option Hints} {sides : Sides} {cells : Cells} {parts : Array Bitset}
  {deeper : Walk} {live others : Array Nat} {pick : Point → Bool → Nat} {S due : List Point}
  {r need x a position last : Nat}

theorem Sought.different (sought : Sought sides parts live pick S) (mem : x ∈ S) (t : Bool) :
    pick x t ≠ pick x !t := by
  intro same
  simpa [Sides.arePartners, ← same] using sought.partners x mem t

theorem Sought.two_sides_each (sought : Sought sides parts live pick S) :
    S.length + S.length ≤ live.size := by
  have samePoint {x z s t} (memX : x ∈ S) (memZ : z ∈ S) (same : pick x s = pick z t) : x = z := by
    rw [← sought.point x memX s, same, sought.point z memZ t]
  have nodup (t) := nodup_map (f := (pick · t)) sought.shattered.nodup
    fun _ memX _ memZ => samePoint memX memZ
  have := length_le_size (items := live) (List.nodup_append.2 ⟨nodup false, nodup true, ?_⟩) ?_
  · simpa using this
  · refine List.forall_mem_map.2 fun x memX => List.forall_mem_map.2 fun z memZ same => ?_
    cases samePoint memX memZ same
    exact sought.different memX false same
  · exact List.forall_mem_append.2 ⟨List.forall_mem_map.2 (sought.isLive · · _),
      List.forall_mem_map.2 (sought.isLive · · _)⟩

theorem enter_sound {makeCells : Nat → Cells} (finds : Finds sides pick r deeper)
    (ok : enter sides r deeper makeCells live due position = .ok last)
    (soughtIn : ∀ n, Sought sides (makeCells n).all live pick S) (length : S.length = r)
    (distinct : due.Nodup) (subset : due ⊆ S) : False := by
  have sought := soughtIn ((paired sides live).size - r)
  have ⟨increasing, kept⟩ := paired_spec (sides := sides) sought.increasing
  have isLive (x) (mem : x ∈ S) (t) :=
    kept _ (sought.isLive x mem t) _ (sought.isLive x mem !t) (sought.partners x mem t)
  have listed (x) (mem : x ∈ S) : x ∈ pointsOf sides (paired sides live) :=
    sought.point x mem true ▸ mem_pointsOf (isLive x mem true)
  rw [enter, if_neg (Nat.not_lt.2 (length ▸ length_le_size sought.shattered.nodup listed))] at ok
  exact finds ok { sought with increasing, isLive } length listed distinct subset

/-- The sides that are left beside a side of `x` include those of the other points. -/
theorem restrict_sound {left : Array Nat} {t : Bool}
    (shattered : Shattered cells.all (fun x t => sides.rows (pick x t)) S) (chosen : x ∈ S)
    (ok : restrict hints sides cells (2 ^ (S.length - 2)) (pick x t) others position = .ok left) :
    left.toList.Sublist others.toList ∧
      ∀ z ∈ S.erase x, ∀ s, pick z s ∈ others → pick z s ∈ left := by
  cases hints with
  | none =>
    cases ok
    refine ⟨by simp only [aliveInAll, Array.toList_filter, List.filter_sublist],
      fun z other s mem => Array.mem_filter.2 ⟨mem, ?_⟩⟩
    exact Array.all_eq_true'.2 fun c _ => congrArg not (shattered.not_hasFew chosen other t s c)
  | some hints =>
    simp only [restrict] at ok
    split at ok <;>
      refine (Hints.sift_sound ok).imp_right fun kept z other s mem => kept _ mem fun place => ?_
    · refine dite_eq_right_iff.2 fun ⟨isSide, isPart⟩ => ?_
      rw [Array.size_map] at isPart
      simpa [Sides.rows, isSide] using
        shattered.alive_within chosen other t s (Array.getElem_mem isPart)
    · refine dite_eq_right_iff.2 fun isSide => ?_
      simpa [Sides.rows, isSide] using shattered.not_hasFew chosen other t s place

theorem restrictEach_sound {here : List Nat} {old halves : Array (Nat × Array Nat)}
    (ok : restrictEach hints sides cells need others here position old = .ok halves) :
    (∀ half ∈ old, half ∈ halves) ∧ ∀ a ∈ here, ∃ left position,
      restrict hints sides cells need a others position = .ok left ∧ (a, left) ∈ halves := by
  induction here generalizing position old with
  | nil => cases ok; simp
  | cons a here ih =>
    obtain ⟨left, restricted, ok⟩ := bind_eq_ok.1 ok
    have ⟨kept, later⟩ := ih ok
    exact ⟨fun _ mem => kept _ (by simp [mem]),
      List.forall_mem_cons.2 ⟨⟨left, _, restricted, kept _ (by simp)⟩, later⟩⟩

/-- The inner walk was made for this split, or too few sides were left for it. -/
def Tried (sides : Sides) (r : Nat) (deeper : Walk) (cells : Cells) (due : List Point)
    (a b : Nat × Array Nat) : Prop :=
  sides.arePartners a.1 b.1 → r + r ≤ (common a.2 b.2).size → ∃ position last,
    enter sides r deeper (cells.cut (sides.rows a.1) (sides.rows b.1)) (common a.2 b.2) due
      position = .ok last

theorem pairWith_sound {withA : Array Nat} {later : List (Nat × Array Nat)}
    (ok : pairWith sides r deeper cells due a withA later position = .ok last) :
    ∀ b ∈ later, Tried sides r deeper cells due (a, withA) b := by
  induction later generalizing position with
  | nil => nofun
  | cons b later ih =>
    obtain ⟨_, first, rest⟩ := bind_eq_ok.1 ok
    refine List.forall_mem_cons.2 ⟨fun partners enough => ?_, ih rest⟩
    exact ⟨_, _, ((if_pos partners).trans (if_neg (Nat.not_lt.2 enough))).symm.trans first⟩

theorem pairAll_sound {halves : List (Nat × Array Nat)} {a b : Nat × Array Nat}
    (ok : pairAll sides r deeper cells due halves position = .ok last) (memA : a ∈ halves)
    (memB : b ∈ halves) (different : a ≠ b) :
    Tried sides r deeper cells due a b ∨ Tried sides r deeper cells due b a := by
  induction halves generalizing position with
  | nil => cases memA
  | cons half later ih =>
    obtain ⟨_, first, rest⟩ := bind_eq_ok.1 ok
    rcases List.mem_cons.1 memA with rfl | laterA <;> rcases List.mem_cons.1 memB with rfl | laterB
    · exact absurd rfl different
    · exact .inl (pairWith_sound first _ laterB)
    · exact .inr (pairWith_sound first _ laterA)
    · exact ih rest laterA laterB

theorem choose_sound (finds : Finds sides pick r deeper)
    (ok : choose hints sides r (2 ^ (r - 1)) deeper cells (sidesAt sides x live)
      (sidesOff sides x live) due position = .ok last)
    (sought : Sought sides cells.all live pick S) (length : S.length = r + 1) (chosen : x ∈ S)
    (distinct : due.Nodup) (subset : due ⊆ S.erase x) : False := by
  obtain ⟨halves, restricted, ok⟩ := bind_eq_ok.1 ok
  have shorter : (S.erase x).length = r := by rw [List.length_erase_of_mem chosen, length]; rfl
  have rest (s t) {left : Array Nat}
      (leaves : Increasing left ∧ ∀ z ∈ S.erase x, ∀ u, pick z u ∈ left) (n) :
      Sought sides (cells.cut (sides.rows (pick x s)) (sides.rows (pick x t)) n).all left pick
        (S.erase x) :=
    ⟨leaves.1, sought.shattered.cutProduct chosen s t n,
      (sought.point · <| List.mem_of_mem_erase ·),
      (sought.partners · <| List.mem_of_mem_erase ·), leaves.2⟩
  have half (t) : ∃ left, (pick x t, left) ∈ (halves.filter (r + r ≤ ·.2.size)).toList ∧
      Increasing left ∧ ∀ z ∈ S.erase x, ∀ u, pick z u ∈ left := by
    obtain ⟨left, _, found, mem⟩ := (restrictEach_sound restricted).2 (pick x t) (by
      simp [sidesAt, sought.isLive x chosen, sought.point x chosen])
    rw [show r - 1 = S.length - 2 by omega] at found
    have ⟨sublist, kept⟩ := restrict_sound sought.shattered chosen found
    have leaves : Increasing left ∧ ∀ z ∈ S.erase x, ∀ u, pick z u ∈ left := by
      refine ⟨(sought.increasing.filter _).sublist sublist, fun z other u => kept z other u ?_⟩
      have ⟨different, inS⟩ := sought.shattered.nodup.mem_erase_iff.1 other
      simp [sidesOff, sought.isLive z inS, sought.point z inS, different]
    exact ⟨left, by simpa [mem, shorter] using (rest t t leaves 0).two_sides_each, leaves⟩
  obtain ⟨left, half⟩ := Classical.axiomOfChoice half
  have untried (t) : ¬ Tried sides r deeper cells due (pick x t, left t) (pick x !t, left !t) := by
    intro tried
    have ⟨increasing, both⟩ := common_spec (half t).2.1 (half !t).2.1
    have inner := rest t (!t) ⟨increasing, fun z other u =>
      both _ ((half t).2.2 z other u) ((half !t).2.2 z other u)⟩
    obtain ⟨_, _, entered⟩ :=
      tried (sought.partners x chosen t) (shorter ▸ (inner 0).two_sides_each)
    exact enter_sound finds entered inner shorter distinct subset
  exact (pairAll_sound ok (half false).1 (half true).1
    (mt (congrArg Prod.fst) (sought.different chosen false))).elim (untried false) (untried true)

theorem chooseEach_sound {live : Array Nat} {points : Array Point} {position : Nat}
    (finds : Finds sides pick r deeper)
    (ok : chooseEach hints sides r (2 ^ (r - 1)) deeper cells live points position = .ok last)
    (sought : Sought sides cells.all live pick S) (length : S.length = r + 1)
    (listed : ∀ x ∈ S, x ∈ points) : False := by
  have enough := length_le_size sought.shattered.nodup listed
  rw [chooseEach.eq_def, dif_neg (by omega)] at ok
  obtain ⟨i, -, ok⟩ := bind_eq_ok.1 ok
  obtain ⟨_, first, later⟩ := bind_eq_ok.1 ok
  by_cases chosen : points[i] ∈ S
  · exact choose_sound finds first sought length chosen .nil (List.nil_subset _)
  · have other (z) (mem : z ∈ S) : z ≠ points[i] := fun same => chosen (same ▸ mem)
    refine chooseEach_sound finds later ?_ length fun z mem =>
      mem_eraseIdx i (listed z mem) (other z mem)
    exact { sought with
      increasing := sought.increasing.filter _
      isLive := fun z mem t => Array.mem_filter.2
        ⟨sought.isLive z mem t, by simpa [sought.point z mem] using other z mem⟩ }
termination_by points.size
decreasing_by rw [Array.size_eraseIdx]; exact Nat.sub_one_lt_of_lt i.isLt

theorem walk_finds {failure : String} (r : Nat) :
    Finds sides pick r (walk hints sides failure r) := by
  intro _ _ _ due _ _ _ ok sought length listed distinct subset
  match r, due with
  | 0, _ | 1, _ => cases ok
  | r + 2, [] => exact chooseEach_sound (walk_finds (r + 1)) ok sought length listed
  | r + 2, _ :: _ =>
    have ⟨new, distinct⟩ := List.nodup_cons.1 distinct
    exact choose_sound (walk_finds (r + 1)) ok sought length (subset (.head _)) distinct
      fun _ mem => (List.mem_erase_of_ne (ne_of_mem_of_not_mem mem new)).2 (subset (.tail _ mem))

/-- If the walk does not fail, no `size` live splits that include the points `due` are shattered. -/
theorem refute_sound {everyone : Bitset} {size : Nat}
    (ok : refute hints sides everyone live size due = .ok ())
    (sought : Sought sides #[everyone] live pick S) (length : S.length = size)
    (distinct : due.Nodup) (subset : due ⊆ S) : False := by
  obtain ⟨_, entered, -⟩ := bind_eq_ok.1 ok
  exact enter_sound (walk_finds size) entered
    (fun _ => { sought with shattered := sought.shattered.product }) length distinct subset

end Certify.Replay.ManyLabels
