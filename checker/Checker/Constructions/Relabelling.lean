import Checker.Constructions.Orbits
/-! # The rule `replay_up_to_relabelling`: a search for shattered points of a symmetric closure

Any relabelling of a witness is a witness, so labels are taken into use in increasing order. -/
namespace Certify.Constructions

/-- The labels below `bound` that can follow each of the traces, when `x` joins the points. -/
def possibleLabels (base : Table) (x : Point) (points : List Point) (traces : List Word)
    (bound : Nat) : List Label :=
  let shapes := Std.HashSet.ofList <|
    (List.range base.size).map fun h => shapeOf ((x :: points).map (base.entries.entry h))
  (List.range bound).filter fun y => traces.all fun trace => shapes.contains (shapeOf (y :: trace))

/-- Tries to add `more` points, from `first` on, to shattered points whose traces take only the
labels below `used`. The newest point comes first. Gives the reason to reject, if there is one. -/
def extend (settings : Settings) (base : Table) : (more : Nat) → (first : Point) →
    (points : List Point) → (traces : List Word) → (used : Nat) → Option Failure
  | 0, _, points, _, _ => some { reason := s!"some {points.length} points are shattered" }
  | more + 1, first, points, traces, used =>
    match settings.expansion.allow (10 * traces.length * points.length) "a witness" with
    | .error failure => some failure
    | .ok () =>
      (List.range' first (base.points - more - first)).findSome? fun x =>
        let labels := possibleLabels base x points traces (min (used + 2) base.labels)
        labels.findSome? fun a => (labels.filter (a < ·)).findSome? fun b =>
          let grown := traces.map (a :: ·) ++ traces.map (b :: ·)
          extend settings base more (x + 1) (x :: points) grown (max used (b + 1))

variable {H : Class} {base : Table} {n k used : Nat} {points S : List Point} {traces : List Word}
  {side : Point → Bool → Label} {x : Point}

/-- Among the members with any one of the traces on the points, `S` is shattered by these sides. -/
def Continues (H : Class) (points : List Point) (traces : List Word) (S : List Point)
    (side : Point → Bool → Label) : Prop :=
  (∀ x ∈ S, side x true ≠ side x false) ∧ ∀ trace ∈ traces,
    Patterns (fun h => H h ∧ points.map h = trace.map some) (fun x t h => h x = some (side x t)) S

theorem Continues.inside (continues : Continues H points traces S side) (over : Over n k H)
    (someTrace : traces ≠ []) (mem : x ∈ S) (t : Bool) : x < n ∧ side x t < k := by
  obtain ⟨trace, isTrace⟩ := List.exists_mem_of_ne_nil _ someTrace
  obtain ⟨h, ⟨member, _⟩, cells⟩ := continues.2 trace isTrace fun _ => t
  exact over h member x _ (cells x mem)

/-- A permutation that fixes the labels in use keeps the traces. -/
theorem Continues.relabel (continues : Continues H points traces S side) (symmetric : Symmetric k H)
    (isLabel : ∀ x ∈ S, ∀ t, side x t < k) {φ : Label → Label} (permutes : Permutes k φ)
    (fixes : ∀ trace ∈ traces, ∀ y ∈ trace, φ y = y) :
    Continues H points traces S fun x t => φ (side x t) := by
  refine ⟨fun x mem => mt (permutes.2 _ (isLabel x mem _) _ (isLabel x mem _)) (continues.1 x mem),
    fun trace isTrace T => ?_⟩
  obtain ⟨h, ⟨member, agrees⟩, cells⟩ := continues.2 trace isTrace T
  refine ⟨_, ⟨symmetric h φ member permutes, ?_⟩,
    fun x mem => by simp [Certify.relabel, cells x mem]⟩
  show points.map (Option.map φ ∘ h) = _
  rw [← List.map_map, agrees, List.map_map]
  exact List.map_congr_left fun y mem => congrArg some (fixes trace isTrace y mem)

theorem exists_lowering {a : Label} (isLabel : a < k) (used : Nat) :
    ∃ φ, Permutes k φ ∧ (∀ y < used, φ y = y) ∧ φ a ≤ used := by
  by_cases low : a ≤ used
  · exact ⟨id, permutes_id, fun _ _ => rfl, low⟩
  · exact ⟨swap a used, permutes_swap isLabel (by grind), by grind [swap], by simp [swap]⟩

/-- Two labels can be moved below `used + 2`, while those below `used` stay. -/
theorem exists_lowering_pair {pair : Bool → Label} (isLabel : ∀ t, pair t < k) (used : Nat) :
    ∃ φ, Permutes k φ ∧ (∀ y < used, φ y = y) ∧ ∀ t, φ (pair t) < used + 2 := by
  obtain ⟨φ, first, fixesFirst, lowFirst⟩ := exists_lowering (isLabel true) used
  obtain ⟨ψ, second, fixesSecond, lowSecond⟩ :=
    exists_lowering (first.1 _ (isLabel false)) (used + 1)
  exact ⟨ψ ∘ φ, second.comp first, by grind, fun t => by cases t <;> grind⟩

theorem Continues.fix (continues : Continues H points traces S side) (nodup : S.Nodup) (mem : x ∈ S)
    (t : Bool) {trace : Word} (isTrace : trace ∈ traces) :
    Patterns (fun h => H h ∧ (x :: points).map h = (side x t :: trace).map some)
      (fun x t h => h x = some (side x t)) (S.erase x) := by
  simpa [and_assoc, and_comm (a := points.map _ = _)] using
    (continues.2 trace isTrace).fix nodup mem t

/-- The trace of a member of the closure has the shape of the trace of some row. -/
theorem exists_row_of_trace {h : Hypothesis} {trace : Word}
    (member : symmetricClosure base.labels base.members h)
    (agrees : points.map h = trace.map some) :
    ∃ row < base.size, shapeOf (points.map (base.entries.entry row)) = shapeOf trace := by
  obtain ⟨_, φ, ⟨row, isRow, rfl⟩, permutes, rfl⟩ := member
  have cell {x} (mem : x ∈ points) : base.entries.entry row x < base.labels ∧
      relabel φ (base.row row) x = some (φ (base.entries.entry row x)) := by
    obtain ⟨_, _, defined⟩ := List.mem_map.1 (agrees ▸ List.mem_map_of_mem mem)
    obtain ⟨y, cell, _⟩ := Option.map_eq_some_iff.1 defined.symm
    obtain ⟨_, isLabel, rfl⟩ := Table.row_eq_some.1 cell
    exact ⟨isLabel, congrArg _ cell⟩
  obtain rfl : (points.map (base.entries.entry row)).map φ = trace := by
    refine (List.map_inj_right fun _ _ => Option.some.inj).1 ?_
    rw [← agrees, List.map_map, List.map_map]
    exact List.map_congr_left fun x mem => (cell mem).2.symm
  refine ⟨row, isRow, (shapeOf_map ?_).symm⟩
  simp only [InjectiveOn, List.forall_mem_map]
  exact fun a first b second => permutes.2 _ (cell first).1 _ (cell second).1

theorem Continues.possible
    (continues : Continues (symmetricClosure base.labels base.members) points traces S side)
    (nodup : S.Nodup) (mem : x ∈ S) (t : Bool) {bound : Nat} (low : side x t < bound) :
    side x t ∈ possibleLabels base x points traces bound := by
  refine List.mem_filter.2 ⟨List.mem_range.2 low, List.all_eq_true.2 fun trace isTrace => ?_⟩
  obtain ⟨h, ⟨member, agrees⟩, _⟩ := continues.fix nodup mem t isTrace fun _ => true
  simpa using exists_row_of_trace member agrees

/-- The search follows a witness: it takes the least point that is left, with its labels lowered. -/
theorem extend_complete {settings : Settings} {more first : Nat}
    (continues : Continues (symmetricClosure base.labels base.members) points traces S side)
    (nodup : S.Nodup) (long : S.length = more) (later : ∀ x ∈ S, first ≤ x)
    (someTrace : traces ≠ []) (low : ∀ trace ∈ traces, ∀ y ∈ trace, y < used) :
    extend settings base more first points traces used ≠ none := by
  induction more generalizing S side first points traces used with
  | zero => simp [extend]
  | succ more ih =>
    intro failed
    have inside {x} := continues.inside (x := x) base.over.closure someTrace
    have nonempty := List.ne_nil_of_length_eq_add_one long
    obtain ⟨x, mem, least⟩ : ∃ x ∈ S, ∀ z ∈ S, x ≤ z :=
      ⟨S.min nonempty, List.min_mem _, fun _ => List.min_le_of_mem⟩
    have room := nodup.length_le_of_subset (l₂ := List.range' x (base.points - x)) fun z inS => by
      have := least z inS
      have := (inside inS true).1
      grind
    obtain ⟨φ, permutes, fixes, lowered⟩ := exists_lowering_pair (fun t => (inside mem t).2) used
    have moved := continues.relabel symmetric_closure (fun _ inS t => (inside inS t).2) permutes
      fun trace isTrace y taken => fixes y (low trace isTrace y taken)
    have possible t := moved.possible nodup mem t
      (Nat.lt_min.2 ⟨lowered t, permutes.1 _ (inside mem t).2⟩)
    obtain ⟨s, t, less⟩ : ∃ s t, φ (side x s) < φ (side x t) :=
      (Nat.lt_or_gt_of_ne (moved.1 x mem)).elim (⟨_, _, ·⟩) (⟨_, _, ·⟩)
    unfold extend at failed
    split at failed
    · cases failed
    simp only [List.findSome?_eq_none_iff] at failed
    have isTried : x ∈ List.range' first (base.points - more - first) := by
      have := later x mem
      grind
    refine ih (S := S.erase x) (side := fun x t => φ (side x t))
      ⟨fun z inRest => moved.1 z (List.mem_of_mem_erase inRest), ?_⟩ (nodup.erase x)
      (by simp [mem, long]) (fun z inRest => ?_) (by simpa using someTrace) ?_
      (failed x isTried _ (possible s) _ (List.mem_filter.2 ⟨possible t, decide_eq_true less⟩))
    · simp only [List.forall_mem_append, List.forall_mem_map]
      exact ⟨fun _ => moved.fix nodup mem s, fun _ => moved.fix nodup mem t⟩
    · have ⟨other, inS⟩ := nodup.mem_erase_iff.1 inRest
      exact Nat.lt_of_le_of_ne (least z inS) other.symm
    · simp only [List.forall_mem_append, List.forall_mem_map, List.forall_mem_cons]
      have old trace isTrace y taken : y < max used (φ (side x t) + 1) :=
        Nat.lt_of_lt_of_le (low trace isTrace y taken) (Nat.le_max_left ..)
      have newest := Nat.le_max_right used (φ (side x t) + 1)
      exact ⟨fun trace isTrace => ⟨Nat.lt_trans less newest, old trace isTrace⟩,
        fun trace isTrace => ⟨newest, old trace isTrace⟩⟩

/-- The search finds no `size` shattered points in the closure. -/
def replayUpToRelabelling : ClassRule
  | step, .symmetric base, examined => do
    step.keys.expectKeys ["size"]
    let size ← (step.keys.get "size").asNatural "size" (least := 1)
    match failed : extend step.settings base size 0 [] [[]] 0 with
    | some failure => .fail failure
    | none =>
      return .below .natarajan size examined.proper fun ⟨S, nodup, long, f, g, differ, all⟩ =>
        extend_complete (side := fun x t => if t then f x else g x)
          ⟨differ, by simpa [Patterns, Description.toClass] using all⟩
          nodup long (by simp) (by simp) (by simp) failed
  | _, _, _ => .fail { reason := "this holds only for a class of the kind symmetric" }

end Certify.Constructions
