import Checker.Learning.Beliefs
import Checker.Learning.Halves
/-! # Why proper learners need many examples for `half_cantor`

The target is a random half, and the examples are uniform outside it. So all their labels are 0, and
the learner knows only that the half lies among the points that it has not seen. If `n / 2 + r`
points stay unseen, then any half that it returns errs by `r / (n / 2 + r)` in the mean. -/
namespace Certify.HalfCantor
open Learning

variable {n r : Nat} {unseen : Point → Bool} {half answer : List Point × Label}

def experiment (n : Nat) : Experiment (List Point × Label) where
  slots := n
  point := id
  target := marking n
  mass half x := (decide (x ∉ half.1)).toNat
  total := n / 2

/-- Each half among the unseen points has the same odds. -/
def uniform (n : Nat) (unseen : Point → Bool) (odds : Nat) : Belief (List Point × Label) :=
  (among n unseen).map (·, odds)

theorem observe_uniform {x odds : Nat} (inside : x < n) :
    (experiment n).observe (uniform n unseen odds) x (some 0) =
      uniform n (without unseen x) odds := by
  rw [uniform, uniform, among_without]
  induction among n unseen with
  | nil => rfl
  | cons half rest ih =>
    by_cases mem : x ∈ half.1 <;>
      simp_all [Experiment.observe, experiment, marking]

theorem wrongMass_eq (mem : answer ∈ halves n) :
    (experiment n).wrongMass half (marking n answer) = answer.1.countP (· ∉ half.1) := by
  have ⟨sublist, _, positive, _⟩ := half_spec mem
  rw [← filter_mem_of_sublist sublist List.nodup_range, List.countP_filter, countP_eq_sum]
  refine congrArg List.sum (List.map_congr_left fun x inside => ?_)
  have inside : x < n := List.mem_range.1 inside
  by_cases here : x ∈ half.1 <;> by_cases there : x ∈ answer.1 <;>
    simp [experiment, marking, inside, here, there, Nat.ne_of_gt positive]

/-- Whatever the answer, it fails in a share of `failing / scale` of the scenarios or more. -/
def failing (n r : Nat) (ε : Probability) : Nat := ε.val.den * r - ε.num * (n / 2 + r)

def scale (n r : Nat) (ε : Probability) : Nat := (ε.val.den - ε.num) * (n / 2 + r)

theorem mean_error (many : n / 2 + r ≤ (List.range n).countP unseen) (mem : answer ∈ halves n) :
    n / 2 * (r * (among n unseen).length) ≤
      (n / 2 + r) * ((among n unseen).map fun half => answer.1.countP (· ∉ half.1)).sum := by
  rw [sum_countP_comm (fun (half : List Point × Label) x => x ∉ half.1), mul_sum]
  refine Nat.le_trans (by simp [List.map_const', (half_spec mem).2.1])
    (sum_le_sum (f := fun _ => r * (among n unseen).length) fun x _ => ?_)
  simpa only [among_without, List.countP_eq_length_filter] using share_without many x

/-- Markov's inequality, since no error is above 1. -/
theorem failing_le_lost (even : Even n) (ε : Probability)
    (many : n / 2 + r ≤ (List.range n).countP unseen) (mem : answer ∈ halves n) :
    failing n r ε * (among n unseen).length ≤
      (experiment n).lost ε (uniform n unseen (scale n r ε)) (marking n answer) := by
  have markov : (n / 2 + r) * ε.val.den *
      ((among n unseen).map fun half => answer.1.countP (· ∉ half.1)).sum ≤
      ((among n unseen).map fun _ => (n / 2 + r) * (ε.num * (n / 2))).sum +
        n / 2 * (experiment n).lost ε (uniform n unseen (scale n r ε)) (marking n answer) := by
    rw [Experiment.lost, uniform, List.map_map, mul_sum, mul_sum, ← sum_add]
    refine sum_le_sum fun half _ => ?_
    have most : answer.1.countP (· ∉ half.1) ≤ n / 2 := (half_spec mem).2.1 ▸ List.countP_le_length
    simp only [Function.comp, wrongMass_eq mem, Probability.isBelow, decide_eq_true_eq]
    generalize answer.1.countP (· ∉ half.1) = wrong at most
    split
    · have whole := Nat.mul_le_mul_left (n / 2 + r) <|
        Nat.mul_le_mul (show ε.val.den ≤ ε.num + (ε.val.den - ε.num) by omega) most
      rw [scale]
      generalize ε.val.den - ε.num = rest at whole
      grind only
    next small =>
      rw [Nat.mul_assoc]
      exact Nat.mul_le_mul_left _ (Nat.le_of_not_lt small)
  have mean := Nat.mul_le_mul_left ε.val.den (mean_error many mem)
  rw [List.map_const', List.sum_replicate_nat] at markov
  rw [failing, Nat.sub_mul, Nat.sub_le_iff_le_add]
  refine Nat.le_of_mul_le_mul_left (c := n / 2) ?_ (by omega)
  generalize n / 2 = k at *
  grind only

theorem loses_uniform (even : Even n) {goal : Goal} (isProper : goal.isProper) (K : OrderedField)
    (m : Nat) (many : n / 2 + r + m ≤ (List.range n).countP unseen) :
    (experiment n).Loses K goal (halfCantor n).members m (uniform n unseen (scale n r goal.ε))
      ((n / 2) ^ m * failing n r goal.ε * (among n unseen).length) := by
  have positive : 0 < (experiment n).total := show 0 < n / 2 by omega
  induction m generalizing unseen with
  | zero =>
    refine Experiment.loses_now positive fun _ allowed => ?_
    obtain ⟨answer, mem, rfl⟩ := allowed isProper
    rw [Nat.pow_zero, Nat.one_mul]
    exact failing_le_lost even goal.ε many mem
  | succ m ih =>
    have each (x) (inside : x < n) := observe_uniform inside ▸
      ih (unseen := without unseen x) (by have := countP_without (n := n) unseen x; omega)
    refine (Experiment.loses_later positive (fun _ => [some 0]) (by simp)
      (fun x _ => (n / 2) ^ m * failing n r goal.ε * (among n (without unseen x)).length)
      fun x inside => List.forall_mem_singleton.2 (each x inside)).mono (Nat.le_of_eq ?_)
    have outside : ((List.range n).map fun x => (among n (without unseen x)).length).sum =
        (among n unseen).length * (n / 2) := by
      simp only [among_without, ← List.countP_eq_length_filter]
      rw [sum_countP_comm, List.map_congr_left (l := among n unseen) fun half mem =>
        count_outside even (List.mem_filter.1 mem).1, List.map_const', List.sum_replicate_nat]
    simp only [List.map_cons, List.map_nil, List.sum_singleton, experiment, ← mul_sum, outside]
    grind only

/-- Whether every proper learner of `m` examples fails too often. -/
def hides (n m : Nat) (goal : Goal) : Bool :=
  goal.δ.isBelow (failing n (n / 2 - m) goal.ε) (scale n (n / 2 - m) goal.ε)

theorem takes_of_hides (even : Even n) {goal : Goal} (isProper : goal.isProper) {m : Nat}
    (few : m ≤ n / 2) (hidden : hides n m goal) :
    goal.Takes n (halfCantor n).members (m + 1) := by
  have positive : 0 < n / 2 := by omega
  refine Experiment.takes_of_loses (fun K => loses_uniform (r := n / 2 - m)
    (unseen := fun _ => true) even isProper K m (by simp; omega)) positive (fun _ => id) ?_ ?_
  · refine List.forall_mem_map.2 fun half mem => ?_
    rw [among_all] at mem
    exact ⟨⟨half, mem, rfl⟩, (countP_eq_sum _).symm.trans (count_outside even mem)⟩
  · obtain ⟨_, mem⟩ := exists_half (List.take_sublist (n / 2) (List.range n)) (by simp; omega)
    have scaled := Nat.mul_lt_mul_of_pos_left (of_decide_eq_true hidden)
      (Nat.mul_pos (Nat.pow_pos (n := m) positive) (List.length_pos_of_mem mem))
    simp only [Probability.isBelow, decide_eq_true_eq, uniform, among_all, List.map_map,
      Function.comp_def, List.map_const', List.sum_replicate_nat, experiment]
    grind only

end Certify.HalfCantor
