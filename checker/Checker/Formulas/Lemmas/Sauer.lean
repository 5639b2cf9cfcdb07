import Checker.Formulas.Lemmas.Traces
/-! # Binomial coefficients, Sauer's lemma, and patterns of one weight -/
namespace Certify.Formulas

/-- Pascal's recurrence is for proofs. `binomials` computes. -/
def binomial : Nat → Nat → Nat
  | _, 0 => 1
  | 0, _ + 1 => 0
  | m + 1, i + 1 => binomial m i + binomial m (i + 1)

/-- C(m, 0) + ... + C(m, d - 1). -/
def binomialsBelow (m : Nat) : Nat → Nat
  | 0 => 0
  | d + 1 => binomialsBelow m d + binomial m d

theorem binomial_of_lt {m i : Nat} (large : m < i) : binomial m i = 0 := by
  fun_induction binomial m i <;> omega

theorem binomial_succ_mul (m i : Nat) :
    binomial m (i + 1) * (i + 1) + binomial m i * i = binomial m i * m := by
  induction m generalizing i with
  | zero => cases i <;> simp [binomial]
  | succ m ih =>
    cases i with
    | zero => simpa [binomial, Nat.add_comm 1] using ih 0
    | succ i =>
      have first := ih i
      have second := ih (i + 1)
      simp only [binomial]
      clear ih
      grind only

theorem binomial_mono {m n k : Nat} (le : m ≤ n) : binomial m k ≤ binomial n k := by
  induction le with
  | refl => exact Nat.le_refl _
  | step _ ih => cases k <;> simp only [binomial] at * <;> omega

theorem binomialsBelow_succ (m d : Nat) :
    binomialsBelow (m + 1) (d + 1) = binomialsBelow m (d + 1) + binomialsBelow m d := by
  induction d with
  | zero => simp [binomialsBelow, binomial]
  | succ d ih => simp only [binomialsBelow, binomial] at *; omega

theorem binomialsBelow_mono {m n d : Nat} (le : m ≤ n) :
    binomialsBelow m d ≤ binomialsBelow n d := by
  induction le with
  | refl => exact Nat.le_refl _
  | step _ ih =>
    cases d with
    | zero => exact Nat.le_refl _
    | succ d => rw [binomialsBelow_succ]; omega

/-- C(m, d), and the sum of those before it, with one product and one quotient for each. -/
def binomials (m d : Nat) : Nat × Nat :=
  d.fold (fun i _ (last, sum) => (last * (m - i) / (i + 1), sum + last)) (1, 0)

theorem binomials_eq (m d : Nat) : binomials m d = (binomial m d, binomialsBelow m d) := by
  induction d with
  | zero => simp [binomials, binomial, binomialsBelow]
  | succ d ih =>
    rw [binomials] at ih
    rw [binomials, Nat.fold_succ, ih]
    refine Prod.ext (Nat.div_eq_of_eq_mul_left d.succ_pos ?_) rfl
    rw [Nat.mul_sub, ← binomial_succ_mul, Nat.add_sub_cancel]

/-- Phi_d(m): the most traces that a class of vc d has on m points. -/
def sauer (d m : Nat) : Nat := (binomials m (min d m + 1)).2

theorem sauer_eq (d m : Nat) : sauer d m = binomialsBelow m (d + 1) := by
  rw [sauer, binomials_eq]
  induction d with
  | zero => rw [Nat.zero_min]
  | succ d ih =>
    by_cases small : d < m
    · rw [Nat.min_eq_left small]
    · rw [binomialsBelow.eq_2 m (d + 1), ← ih, binomial_of_lt (i := d + 1) (by omega),
        show min (d + 1) m = min d m by omega]
      rfl

variable {X : Type} {P : (X → Bool) → Prop} {S : List X} {d m n : Nat}

def Shatters (P : (X → Bool) → Prop) (S : List X) : Prop :=
  ∀ T : X → Bool, ∃ f, P f ∧ ∀ x ∈ S, f x = T x

/-- Sauer's lemma. A trace on the other points extends to `x` in one way or in two, and those that
extend in two shatter one point fewer. -/
theorem fewTraces_of_shattered_lt
    (small : ∀ R, R ⊆ S → R.Nodup → Shatters P R → R.length < d) :
    FewTraces P S (binomialsBelow S.length d) := by
  classical
  induction S generalizing P d with
  | nil =>
    cases d with
    | zero => exact .of_empty fun f member =>
        Nat.not_lt_zero _ (small [] (by simp) .nil fun _ => ⟨f, member, by simp⟩)
    | succ d =>
      exact (FewTraces.of_agree (fun _ => true) (by simp)).of_le (by
        rw [List.length_nil, ← sauer_eq, sauer, Nat.min_zero]; decide)
  | cons x S ih =>
    have whole := ih fun R within => small R (List.subset_cons_of_subset _ within)
    cases d with
    | zero => exact .of_empty fun f member => Nat.lt_irrefl _ (whole.pos member)
    | succ d =>
    rw [List.length_cons, binomialsBelow_succ]
    let Extends (label : Bool) (g : X → Bool) := ∃ f, P f ∧ f x = label ∧ ∀ z ∈ S, f z = g z
    have twice := ih (P := fun g => ∀ label, Extends label g) (d := d)
      fun R within nodup shattered => by
      have isNew : x ∉ R := fun mem => by
        obtain ⟨g, both, _⟩ := shattered fun _ => true
        obtain ⟨f, _, label, agree⟩ := both (!g x)
        simp [agree x (within mem)] at label
      refine Nat.lt_of_succ_lt_succ (small (x :: R) (List.cons_subset_cons _ within)
        (List.nodup_cons.2 ⟨isNew, nodup⟩) fun T => ?_)
      obtain ⟨g, both, pattern⟩ := shattered T
      obtain ⟨f, member, label, agree⟩ := both (T x)
      exact ⟨f, member, List.forall_mem_cons.2
        ⟨label, fun z mem => (agree z (within mem)).trans (pattern z mem)⟩⟩
    have extend {f g : X → Bool} {label : Bool} (here : f x = label) (agree : ∀ z ∈ S, f z = g z) :
        ∀ z ∈ x :: S, f z = if z = x then label else g z := fun z mem => by
      split
      next same => rwa [same]
      next other => exact agree z ((List.mem_cons.1 mem).resolve_left other)
    have greatest : FewTraces (fun f => P f ∧ f x = decide (Extends true f)) (x :: S) _ :=
      whole.image (fun g z => if z = x then decide (Extends true g) else g z)
        fun f ⟨member, label⟩ => ⟨f, member, fun g agree =>
          extend (label.trans (by simp +contextual only [Extends, agree])) agree⟩
    have others : FewTraces (fun f => (∀ label, Extends label f) ∧ f x = false) (x :: S) _ :=
      twice.image (fun g z => if z = x then false else g z)
        fun f ⟨both, label⟩ => ⟨f, both, fun g agree => extend label agree⟩
    refine (greatest.union others).mono fun f member => ?_
    have own : Extends (f x) f := ⟨f, member, rfl, fun _ _ => rfl⟩
    cases label : f x <;> rw [label] at own
    · by_cases higher : Extends true f
      · exact .inr ⟨Bool.forall_bool.2 ⟨own, higher⟩, rfl⟩
      · exact .inl ⟨member, (decide_eq_false higher).symm⟩
    · exact .inl ⟨member, (decide_eq_true own).symm⟩

theorem growthAtMost_sauer (small : ∀ R, R.Nodup → Shatters P R → R.length ≤ d) :
    GrowthAtMost P m (sauer d m) := fun _ short =>
  (fewTraces_of_shattered_lt fun R _ nodup shattered =>
    Nat.lt_succ_of_le (small R nodup shattered)).of_le (sauer_eq d m ▸ binomialsBelow_mono short)

/-- There are C(m, j) patterns with j ones on m points. -/
theorem FewTraces.binomial_le {j : Nat} (few : FewTraces (fun T => S.countP T = j) S n)
    (nodup : S.Nodup) : binomial S.length j ≤ n := by
  classical
  induction S generalizing j n with
  | nil => cases j with
    | zero => exact few.pos (f := fun _ => true) rfl
    | succ j => exact Nat.zero_le _
  | cons x S ih =>
    cases j with
    | zero => exact few.pos (f := fun _ => false) (by simp)
    | succ j =>
      have ⟨isNew, nodup⟩ := List.nodup_cons.1 nodup
      have extend (T : X → Bool) (label : Bool) :
          ∃ f : X → Bool, f x = label ∧ S.countP f = S.countP T ∧ ∀ z ∈ S, T z = f z := by
        have agree z (mem : z ∈ S) : T z = if z = x then label else T z :=
          (if_neg fun same : z = x => isNew (same ▸ mem)).symm
        exact ⟨_, if_pos rfl, List.countP_congr fun z mem => by rw [← agree z mem], agree⟩
      obtain ⟨a, b, total, ones, zeros⟩ := few.split true
      refine Nat.le_trans (Nat.add_le_add (ih (ones.image id fun T weight => ?_) nodup)
        (ih (zeros.image id fun T weight => ?_) nodup)) total
      · obtain ⟨f, label, count, agree⟩ := extend T true
        exact ⟨f, by simp [label, count, weight], fun g same z mem => agree z mem ▸ same z mem⟩
      · obtain ⟨f, label, count, agree⟩ := extend T false
        exact ⟨f, by simp [label, count, weight], fun g same z mem => agree z mem ▸ same z mem⟩

/-- Nested sets differ in size, so they have one trace of each weight at most. -/
theorem fewTraces_of_nested {j : Nat}
    (nested : ∀ f g, P f → P g → (∀ x ∈ S, f x → g x) ∨ ∀ x ∈ S, g x → f x) :
    FewTraces (fun f => P f ∧ S.countP f = j) S 1 := by
  have equal {f g : X → Bool} (within : ∀ x ∈ S, f x → g x) (same : S.countP f = S.countP g) :
      ∀ x ∈ S, f x = g x := by
    have all : (S.filter g).countP f = (S.filter g).length := by
      rw [List.countP_filter, ← List.countP_eq_length_filter, ← same]
      exact List.countP_congr fun x mem => by simpa using within x mem
    exact fun x mem => Bool.eq_iff_iff.2
      ⟨within x mem, fun holds => List.countP_eq_length.1 all x (List.mem_filter.2 ⟨mem, holds⟩)⟩
  by_cases taken : ∃ g, P g ∧ S.countP g = j
  · obtain ⟨g, inP, rfl⟩ := taken
    exact .of_agree g fun f ⟨member, weight⟩ => (nested f g member inP).elim (equal · weight)
      fun within x mem => (equal within weight.symm x mem).symm
  · exact .of_empty fun f member => taken ⟨f, member⟩

end Certify.Formulas
