import Checker.Trusted.Formulas.Claims
/-! # Bounds on the number of traces, and what they say about the dimensions -/
namespace Certify.Formulas

variable {X Y Z : Type} {P Q : (X → Y) → Prop} {S : List X} {m n : Nat}

/-- The functions in `P` have at most `n` traces on `S`: each agrees there with one of `n`. -/
def FewTraces (P : (X → Y) → Prop) (S : List X) (n : Nat) : Prop :=
  ∃ L : List (X → Y), L.length ≤ n ∧ ∀ f, P f → ∃ g ∈ L, ∀ x ∈ S, f x = g x

namespace FewTraces

theorem of_agree (g : X → Y) (agree : ∀ f, P f → ∀ x ∈ S, f x = g x) : FewTraces P S 1 :=
  ⟨[g], Nat.le_refl _, fun f member => ⟨g, .head _, agree f member⟩⟩

theorem of_empty (empty : ∀ f, ¬ P f) : FewTraces P S n :=
  ⟨[], Nat.zero_le _, fun f member => (empty f member).elim⟩

theorem of_le (few : FewTraces P S m) (le : m ≤ n) : FewTraces P S n :=
  have ⟨L, short, covers⟩ := few
  ⟨L, Nat.le_trans short le, covers⟩

/-- The trace of each member of `Q` follows from that of some member of `P`. -/
theorem image {X' : Type} {Q : (X' → Z) → Prop} {S' : List X'} (few : FewTraces P S n)
    (derive : (X → Y) → X' → Z)
    (follows : ∀ h, Q h → ∃ f, P f ∧ ∀ g, (∀ x ∈ S, f x = g x) → ∀ x ∈ S', h x = derive g x) :
    FewTraces Q S' n := by
  obtain ⟨L, short, covers⟩ := few
  refine ⟨L.map derive, by simpa, fun h member => ?_⟩
  obtain ⟨f, inP, determined⟩ := follows h member
  obtain ⟨g, listed, agree⟩ := covers f inP
  exact ⟨_, List.mem_map_of_mem listed, determined g agree⟩

theorem mono (few : FewTraces P S n) (within : ∀ f, Q f → P f) : FewTraces Q S n :=
  few.image id fun f member => ⟨f, within f member, fun _ agree => agree⟩

theorem union (first : FewTraces P S m) (second : FewTraces Q S n) :
    FewTraces (fun f => P f ∨ Q f) S (m + n) := by
  obtain ⟨L, shortL, coversP⟩ := first
  obtain ⟨M, shortM, coversQ⟩ := second
  refine ⟨L ++ M, by rw [List.length_append]; omega, ?_⟩
  rintro f (member | member)
  · exact (coversP f member).imp fun _ => .imp_left (List.mem_append_left _)
  · exact (coversQ f member).imp fun _ => .imp_left (List.mem_append_right _)

/-- Each of `m` traces of `P` leaves `n` traces of `Q`. -/
theorem bind {Q : (X → Z) → Prop} {given : (X → Y) → (X → Z) → Prop} (few : FewTraces P S m)
    (each : ∀ g, FewTraces (given g) S n)
    (follows : ∀ h, Q h → ∃ f, P f ∧ ∀ g, (∀ x ∈ S, f x = g x) → given g h) :
    FewTraces Q S (m * n) := by
  obtain ⟨L, short, covers⟩ := few
  have all (L : List (X → Y)) : FewTraces (fun h => ∃ g ∈ L, given g h) S (L.length * n) := by
    induction L with
    | nil => exact of_empty (by simp)
    | cons g L ih =>
      rw [List.length_cons, Nat.succ_mul]
      exact (ih.union (each g)).mono (by simp [or_comm])
  refine ((all L).of_le (Nat.mul_le_mul_right n short)).mono fun h member => ?_
  obtain ⟨f, inP, determined⟩ := follows h member
  exact (covers f inP).imp fun g => .imp_right (determined g)

/-- Each label follows from the point and from the labels of a member of `P` and one of `Q`. -/
theorem pair {V : Type} {Q : (X → Z) → Prop} {R : (X → V) → Prop} (first : FewTraces P S m)
    (second : FewTraces Q S n) (join : X → Y → Z → V)
    (follows : ∀ h, R h → ∃ f g, P f ∧ Q g ∧ ∀ x ∈ S, h x = join x (f x) (g x)) :
    FewTraces R S (m * n) := by
  refine first.bind (given := fun f h => ∃ g, Q g ∧ ∀ x ∈ S, h x = join x (f x) (g x))
    (fun f => second.image (fun g x => join x (f x) (g x)) ?_) fun h member => ?_
  · rintro h ⟨g, inQ, joined⟩
    exact ⟨g, inQ, fun _ agree x mem => agree x mem ▸ joined x mem⟩
  · obtain ⟨f, g, inP, inQ, joined⟩ := follows h member
    exact ⟨f, inP, fun _ agree => ⟨g, inQ, fun x mem => agree x mem ▸ joined x mem⟩⟩

/-- The traces with the label `y` at `x`, and those with another, share the bound. -/
theorem split {x : X} (few : FewTraces P (x :: S) n) (y : Y) :
    ∃ a b, a + b ≤ n ∧ FewTraces (fun f => P f ∧ f x = y) S a ∧
      FewTraces (fun f => P f ∧ f x ≠ y) S b := by
  classical
  obtain ⟨L, short, covers⟩ := few
  have part (side : Y → Prop) :
      FewTraces (fun f => P f ∧ side (f x)) S (L.countP fun g => side (g x)) := by
    refine ⟨_, Nat.le_of_eq List.countP_eq_length_filter.symm, fun f ⟨member, sided⟩ => ?_⟩
    obtain ⟨g, listed, agree⟩ := covers f member
    have ⟨here, elsewhere⟩ := List.forall_mem_cons.1 agree
    exact ⟨g, List.mem_filter.2 ⟨listed, decide_eq_true (here ▸ sided)⟩, elsewhere⟩
  refine ⟨_, _, ?_, part (· = y), part (· ≠ y)⟩
  simpa [List.length_eq_countP_add_countP (fun g : X → Y => g x = y) (l := L)] using short

theorem pos (few : FewTraces P S n) {f : X → Y} (member : P f) : 0 < n :=
  have ⟨_, short, covers⟩ := few
  have ⟨_, listed, _⟩ := covers f member
  Nat.lt_of_lt_of_le (List.length_pos_of_mem listed) short

/-- A pseudo-cube on d points has 2^d traces: two labels at one point each leave a pseudo-cube. -/
theorem cube_le (few : FewTraces P S n) (nodup : S.Nodup) {f : X → Y} (member : P f)
    (neighbours : ∀ f, P f → ∀ x ∈ S, ∃ g, P g ∧ ∀ z ∈ S, (g z ≠ f z ↔ z = x)) :
    2 ^ S.length ≤ n := by
  induction S generalizing P n f with
  | nil => exact few.pos member
  | cons x S ih =>
    have ⟨isNew, nodup⟩ := List.nodup_cons.1 nodup
    have half (side : Y → Prop) {k : Nat} (few : FewTraces (fun f => P f ∧ side (f x)) S k)
        {f : X → Y} (member : P f ∧ side (f x)) : 2 ^ S.length ≤ k := by
      refine ih few nodup member fun h ⟨inP, sided⟩ z mem => ?_
      obtain ⟨g, near, differs⟩ := neighbours h inP z (.tail _ mem)
      have ⟨here, elsewhere⟩ := List.forall_mem_cons.1 differs
      have same : g x = h x := Classical.not_not.1 fun other => isNew (here.1 other ▸ mem)
      exact ⟨g, ⟨near, same ▸ sided⟩, elsewhere⟩
    obtain ⟨g, near, differs⟩ := neighbours f member x (.head _)
    obtain ⟨a, b, total, same, other⟩ := few.split (f x)
    have := half (· = f x) same ⟨member, rfl⟩
    have := half (· ≠ f x) other ⟨near, (differs x (.head _)).2 rfl⟩
    rw [List.length_cons]
    omega

/-- To take every pattern of sides on d points takes 2^d traces. -/
theorem patterns_le (few : FewTraces P S n) (nodup : S.Nodup) (side : X → Y → Prop)
    (patterns : ∀ T : X → Bool, ∃ f, P f ∧ ∀ x ∈ S, (side x (f x) ↔ T x)) : 2 ^ S.length ≤ n := by
  classical
  have all : FewTraces (fun _ : X → Bool => True) S n :=
    few.image (fun f x => side x (f x)) fun T _ => (patterns T).imp fun f =>
      .imp_right fun sides g agree x mem => by simp [← agree x mem, sides x mem]
  refine all.cube_le nodup (f := fun _ => true) trivial fun T _ x _ => ?_
  exact ⟨fun z => if z = x then !T z else T z, trivial, fun z _ => by by_cases z = x <;> simp [*]⟩

/-- With k labels, m points have at most k^m traces. -/
theorem of_labels {labels : List Y} (someLabel : 0 < labels.length)
    (among : ∀ f, P f → ∀ x ∈ S, f x ∈ labels) :
    FewTraces P S (labels.length ^ S.length) := by
  classical
  induction S with
  | nil => exact of_agree (fun _ => labels[0]) (by simp)
  | cons x S ih =>
    obtain ⟨L, short, covers⟩ := ih fun f member z mem => among f member z (.tail _ mem)
    refine ⟨L.flatMap fun g => labels.map fun y z => if z = x then y else g z, ?_,
      fun f member => ?_⟩
    · simpa [List.map_const', Nat.pow_succ] using Nat.mul_le_mul_right labels.length short
    · obtain ⟨g, listed, agree⟩ := covers f member
      refine ⟨_, List.mem_flatMap.2 ⟨g, listed, List.mem_map_of_mem (among f member x (.head _))⟩,
        fun z mem => ?_⟩
      by_cases same : z = x
      · simp [same]
      · simpa [same] using agree z (by simpa [same] using mem)

end FewTraces

/-- No `m` points, or fewer, have more than `n` traces. -/
def GrowthAtMost (P : (X → Y) → Prop) (m n : Nat) : Prop :=
  ∀ S : List X, S.length ≤ m → FewTraces P S n

namespace GrowthAtMost
variable {H : ClassOn X Y} {d : Nat}

theorem growth_le (growth : GrowthAtMost H m n) (many : ManyTraces H m d) : d ≤ n := by
  obtain ⟨S, small, traces, nodup, rfl, taken⟩ := many
  obtain ⟨L, short, covers⟩ := growth S small
  refine Nat.le_trans (nodup.length_le_of_subset (l₂ := L.map S.map) fun trace mem => ?_) (by simpa)
  obtain ⟨h, member, rfl⟩ := taken trace mem
  obtain ⟨g, listed, agree⟩ := covers h member
  exact List.mem_map.2 ⟨g, listed, (List.map_congr_left agree).symm⟩

theorem length_lt_of_patterns (growth : GrowthAtMost P m n) (few : n < 2 ^ m) (nodup : S.Nodup)
    (side : X → Y → Prop) (patterns : ∀ T : X → Bool, ∃ f, P f ∧ ∀ x ∈ S, (side x (f x) ↔ T x)) :
    S.length < m := by
  refine Nat.lt_of_not_le fun large => Nat.not_le_of_lt few ?_
  rw [← List.length_take_of_le large]
  exact (growth _ (List.length_take_le ..)).patterns_le (nodup.sublist (List.take_sublist ..)) side
    fun T => (patterns T).imp fun _ => .imp_right fun sides x mem =>
      sides x (List.mem_of_mem_take mem)

theorem length_lt_of_cube (growth : GrowthAtMost H m n) (few : n < 2 ^ m) (nodup : S.Nodup)
    (shattered : DSShatters H S) : S.length < m := by
  refine Nat.lt_of_not_le fun large => Nat.not_le_of_lt few ?_
  obtain ⟨B, nonempty, cube⟩ := shattered
  obtain ⟨first, member⟩ := List.exists_mem_of_ne_nil B nonempty
  rw [← List.length_take_of_le large]
  refine ((growth _ (List.length_take_le ..)).mono (Q := (· ∈ B))
    fun h mem => (cube h mem).1).cube_le
    (nodup.sublist (List.take_sublist ..)) member fun h inB x mem => ?_
  exact ((cube h inB).2 x (List.mem_of_mem_take mem)).2.imp fun _ =>
    .imp_right fun differs z mem => differs z (List.mem_of_mem_take mem)

/-- Dimension m takes 2^m traces. -/
theorem dimension_lt [LE Y] (growth : GrowthAtMost H m n) (few : n < 2 ^ m) {q : Quantity}
    (isDimension : q ∈ [.vc, .natarajan, .graph, .pseudo, .ds]) (reached : q.ReachedBy H d) :
    d < m := by
  simp only [List.mem_cons, List.not_mem_nil, or_false, ← or_assoc] at isDimension
  rcases isDimension with ((isNatarajan | rfl) | rfl) | rfl
  · obtain ⟨S, nodup, rfl, f₁, f₂, differ, patterns⟩ : SomeSet (NShatters H) d := by
      rcases isNatarajan with rfl | rfl <;> exact reached
    refine growth.length_lt_of_patterns few nodup (fun x y => y = some (f₁ x)) fun T =>
      (patterns T).imp fun h => .imp_right fun labels x mem => ?_
    rw [labels x mem]
    cases T x <;> simp [(differ x mem).symm]
  · obtain ⟨S, nodup, rfl, f, patterns⟩ := reached
    refine growth.length_lt_of_patterns few nodup (fun x y => y = some (f x)) fun T =>
      (patterns T).imp fun h => .imp_right fun labels x mem => ?_
    obtain ⟨y, label, side⟩ := labels x mem
    simpa [label] using side
  · obtain ⟨S, nodup, rfl, f, patterns⟩ := reached
    refine growth.length_lt_of_patterns few nodup (fun x cell => ∃ y ∈ cell, f x ≤ y) fun T =>
      (patterns T).imp fun h => .imp_right fun labels x mem => ?_
    obtain ⟨y, label, side⟩ := labels x mem
    simpa [label] using side
  · obtain ⟨S, nodup, rfl, shattered⟩ := reached
    exact growth.length_lt_of_cube few nodup shattered

end GrowthAtMost

end Certify.Formulas
