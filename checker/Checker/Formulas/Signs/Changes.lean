import Checker.Formulas.Signs.Degrees
/-! # How often a function changes its value along a line -/
namespace Certify.Formulas.Signs
open Lean.Grind

variable {K : OrderedField} {α β γ : Type} {m n d : Nat} {c : K} {f : K → K} {strict : Bool}

open Classical in
/-- At how many of the places the label is another than at the place before, which first is `a`. -/
noncomputable def changes (label : K → α) (a : K) : List K → Nat
  | [] => 0
  | b :: places => changes label b places + if label a = label b then 0 else 1

/-- The label changes at most `n` times along any decreasing sequence. -/
def FewChanges (label : K → α) (n : Nat) : Prop :=
  ∀ a places, (a :: places).Pairwise (· > ·) → changes label a places ≤ n

theorem FewChanges.of_constant {label : K → α} (constant : ∀ a b, label a = label b) :
    FewChanges label n := fun a places decreasing => by
  clear decreasing
  induction places generalizing a with
  | nil => exact Nat.zero_le _
  | cons b places ih => simpa only [changes, constant a b, if_true, Nat.add_zero] using ih b

/-- The label changes only where one of two others does. -/
theorem FewChanges.pair {first : K → α} {second : K → β} {label : K → γ}
    (fewFirst : FewChanges first m) (fewSecond : FewChanges second n)
    (follows : ∀ a b, first a = first b → second a = second b → label a = label b) :
    FewChanges label (m + n) := fun a places decreasing => by
  refine Nat.le_trans ?_ (Nat.add_le_add (fewFirst a _ decreasing) (fewSecond a _ decreasing))
  clear decreasing fewFirst fewSecond
  induction places generalizing a with
  | nil => exact Nat.zero_le _
  | cons b places ih =>
    have later := ih b
    have here := follows a b
    simp only [changes]
    clear ih follows
    grind only

theorem FewChanges.of_function {first : K → α} {label : K → β} (few : FewChanges first n)
    (follows : ∀ a b, first a = first b → label a = label b) : FewChanges label n :=
  few.pair (of_constant (n := 0) (label := fun _ => ()) fun _ _ => rfl) fun a b same _ =>
    follows a b same

/-- The signs alternate at the places where the test changes. -/
theorem exists_alternation {label : K → Prop} {a : K} (places : List K)
    (tests : ∀ u, Passes strict (f u) ↔ (label u ↔ label a)) :
    ∃ chosen : List K, chosen.Sublist places ∧ chosen.length = changes label a places ∧
      Alternates (!strict) (fun u => -f u) chosen := by
  induction places generalizing a strict f with
  | nil => exact ⟨[], .slnil, rfl, trivial⟩
  | cons b places ih =>
    by_cases same : label a = label b
    · obtain ⟨chosen, sublist, length, alternates⟩ := ih (a := b) (same ▸ tests)
      exact ⟨chosen, sublist.cons b, by rw [changes, if_pos same, length]; rfl, alternates⟩
    · have opposite u : Passes (!strict) (-f u) ↔ (label u ↔ label b) := by
        rw [← not_passes, tests]
        clear ih tests
        grind only
      obtain ⟨chosen, sublist, length, alternates⟩ := ih opposite
      exact ⟨b :: chosen, sublist.cons_cons b, by rw [changes, if_neg same, ← length]; rfl,
        (opposite b).2 .rfl, alternates⟩

/-- A test of degree d changes at most d times. With more changes, a coefficient of a higher degree
would be positive. -/
theorem Leads.fewChanges (leads : Leads d c f) (strict : Bool) :
    FewChanges (fun u => Passes strict (f u)) d := fun a places decreasing => by
  have ⟨side, g, e, leads, tests⟩ : ∃ side g e, Leads d e g ∧
      ∀ u, Passes side (g u) ↔ (Passes strict (f u) ↔ Passes strict (f a)) := by
    by_cases passes : Passes strict (f a)
    · exact ⟨strict, f, c, leads, by simp [passes]⟩
    · exact ⟨!strict, _, _, leads.neg, by simp [← not_passes, passes]⟩
  obtain ⟨chosen, sublist, length, alternates⟩ := exists_alternation places tests
  refine length ▸ Nat.le_of_not_lt fun many => Std.lt_irrefl (a := (0 : K)) ?_
  exact (Alternates.lead ⟨(tests a).2 .rfl, alternates⟩ (decreasing.sublist (sublist.cons_cons a))
    (leads.of_lt many)).2 (List.ne_nil_of_length_pos (Nat.zero_lt_of_lt many))

variable {X : Type} {S : List X} {f₁ f₂ : X → α} {place : X → K}

/-- With two labels to choose from at each point, some pattern changes at each of them. -/
theorem exists_changing_pattern (nodup : S.Nodup) (differ : ∀ x ∈ S, f₁ x ≠ f₂ x) (start : α) :
    ∃ T : X → Bool, ∀ (label : K → α) a, label a = start →
      (∀ x ∈ S, label (place x) = if T x then f₁ x else f₂ x) →
      changes label a (S.map place) = S.length := by
  classical
  induction S generalizing start with
  | nil => exact ⟨fun _ => true, fun _ _ _ _ => rfl⟩
  | cons z S ih =>
    have ⟨isNew, nodup⟩ := List.nodup_cons.1 nodup
    have ⟨here, elsewhere⟩ := List.forall_mem_cons.1 differ
    have ⟨side, isChange⟩ : ∃ side : Bool, start ≠ if side then f₁ z else f₂ z :=
      if same : start = f₁ z then ⟨false, same ▸ here⟩ else ⟨true, same⟩
    obtain ⟨T, changing⟩ := ih nodup elsewhere (if side then f₁ z else f₂ z)
    refine ⟨fun x => if x = z then side else T x, fun label a starts pattern => ?_⟩
    have ⟨first, others⟩ := List.forall_mem_cons.1 pattern
    simp only [if_true] at first
    rw [List.map_cons, changes, changing label _ first fun x mem => by
      simpa only [if_neg fun same : x = z => isNew (same ▸ mem)] using others x mem,
      if_neg (starts ▸ first ▸ isChange)]
    rfl

/-- The labels on `S` are those of a member of `P` at the points' places, in every pattern. -/
def TakesPatterns (P : (K → α) → Prop) (place : X → K) (f₁ f₂ : X → α) (S : List X) : Prop :=
  (∀ x ∈ S, f₁ x ≠ f₂ x) ∧
    ∀ T : X → Bool, ∃ label, P label ∧ ∀ x ∈ S, label (place x) = if T x then f₁ x else f₂ x

variable {P : (K → α) → Prop}

/-- Shattered points have distinct places, so they can be sorted by them. -/
theorem TakesPatterns.exists_sorted (takes : TakesPatterns P place f₁ f₂ S) (nodup : S.Nodup) :
    ∃ R : List X, R.length = S.length ∧ R.Nodup ∧ (R.map place).Pairwise (· > ·) ∧
      TakesPatterns P place f₁ f₂ R := by
  classical
  let before (x y : X) : Bool := place y ≤ place x
  have perm := S.mergeSort_perm before
  have sorted := S.pairwise_mergeSort (le := before)
    (fun _ _ _ first second => decide_eq_true
      (Std.le_trans (of_decide_eq_true second) (of_decide_eq_true first)))
    fun _ _ => by simpa [before] using Std.le_total
  have distinct := perm.nodup_iff.2 nodup
  refine ⟨_, perm.length_eq, distinct, List.pairwise_map.2 ((sorted.and distinct).imp_of_mem ?_),
    by simpa only [TakesPatterns, perm.mem_iff] using takes⟩
  refine fun {x y} inX inY ⟨le, other⟩ => Std.lt_of_le_of_ne (of_decide_eq_true le) fun same => ?_
  rw [perm.mem_iff] at inX inY
  obtain ⟨_, _, all⟩ := takes.2 fun _ => true
  obtain ⟨_, _, one⟩ := takes.2 (· = x)
  have first := (all y inY).symm.trans (same ▸ all x inX)
  have second := (one y inY).symm.trans (same ▸ one x inX)
  simp only [decide_eq_true_eq, if_true, if_neg (Ne.symm other)] at first second
  exact takes.1 y inY (first.trans second.symm)

/-- Some pattern on m points takes m - 1 changes. -/
theorem TakesPatterns.length_le_succ (takes : TakesPatterns P place f₁ f₂ S) (nodup : S.Nodup)
    (few : ∀ label, P label → FewChanges label n) : S.length ≤ n + 1 := by
  obtain ⟨_ | ⟨z, R⟩, length, nodup, decreasing, differ, patterns⟩ := takes.exists_sorted nodup
  · exact length ▸ Nat.zero_le _
  classical
  have ⟨isNew, nodup⟩ := List.nodup_cons.1 nodup
  obtain ⟨T, changing⟩ := exists_changing_pattern (place := place) nodup
    (List.forall_mem_cons.1 differ).2 (f₁ z)
  obtain ⟨label, member, pattern⟩ := patterns fun x => x = z ∨ T x
  have ⟨first, others⟩ := List.forall_mem_cons.1 pattern
  rw [← length, List.length_cons, ← changing label (place z) (by simpa using first) fun x mem => by
    simpa [show x ≠ z from fun same => isNew (same ▸ mem)] using others x mem]
  exact Nat.succ_le_succ (few label member _ _ decreasing)

/-- If all members have the same label far out, some pattern on m points takes m changes. -/
theorem TakesPatterns.length_le (takes : TakesPatterns P place f₁ f₂ S) (nodup : S.Nodup)
    (few : ∀ label, P label → FewChanges label n) {start : α}
    (fixed : ∀ label, P label → Eventually (label · = start)) : S.length ≤ n := by
  obtain ⟨R, length, nodup, decreasing, differ, patterns⟩ := takes.exists_sorted nodup
  obtain ⟨T, changing⟩ := exists_changing_pattern (place := place) nodup differ start
  obtain ⟨label, member, pattern⟩ := patterns T
  have beyond : Eventually fun u => ∀ a ∈ R.map place, a < u :=
    .all fun a _ => ⟨a + 1, fun u le => by clear changing pattern patterns; grind only⟩
  obtain ⟨u, far⟩ := (fixed label member).and beyond
  have ⟨isStart, isBeyond⟩ := far u (Std.le_refl u)
  rw [← length, ← changing label u isStart pattern]
  exact few label member _ _ (.cons isBeyond decreasing)

end Certify.Formulas.Signs
