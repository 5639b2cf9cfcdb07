import Checker.Core.Sums
import Checker.Formulas.Lemmas.Sauer
import Checker.Trusted.Statement
/-! # Counting the sets of half the points -/
namespace Certify.HalfCantor
open Formulas
open Python (sublists)

variable {n k : Nat} {A L : List Point} {half other : List Point × Label}

theorem mem_sublists : A ∈ sublists L k ↔ A.Sublist L ∧ A.length = k := by
  fun_induction sublists L k generalizing A with
  | case1 => grind [List.length_eq_zero_iff]
  | case2 => grind
  | case3 => grind [→ List.Sublist.length_le]
  | case4 x rest k _ first second =>
    simp only [List.mem_append, List.mem_map, first, second, List.sublist_cons_iff]
    grind

theorem countP_sublists (p : Point → Bool) :
    (sublists L k).countP (·.all p) = binomial (L.countP p) k := by
  fun_induction sublists L k with
  | case1 => simp [binomial]
  | case2 => simp [binomial]
  | case3 x rest k few =>
    exact (binomial_of_lt (Nat.lt_of_le_of_lt List.countP_le_length (Nat.succ_lt_succ few))).symm
  | case4 x rest k _ first second =>
    cases allowed : p x <;> simp [Function.comp_def, allowed, binomial, first, second]

theorem filter_mem_of_sublist (sublist : A.Sublist L) (nodup : L.Nodup) : L.filter (· ∈ A) = A := by
  refine (List.Sublist.eq_of_length_le ?_ ?_).symm
  · simpa [List.filter_eq_self.2] using sublist.filter (· ∈ A)
  · exact List.Nodup.length_le_of_subset (nodup.filter _) fun x mem => by
      simpa using (List.mem_filter.1 mem).2

/-- The class is well formed. -/
abbrev Even (n : Nat) : Prop := 0 < n ∧ n % 2 = 0

theorem half_spec (mem : half ∈ halves n) :
    half.1.Sublist (List.range n) ∧ half.1.length = n / 2 ∧ 0 < half.2 ∧
      half.2 ≤ (halves n).length := by
  have ⟨positive, below, _⟩ := List.mem_zipIdx mem
  have ⟨sublist, length⟩ := mem_sublists.1 (List.fst_mem_of_mem_zipIdx mem)
  exact ⟨sublist, length, positive, by simpa [halves, Nat.lt_one_add_iff] using below⟩

theorem half_eq (first : half ∈ halves n) (second : other ∈ halves n) (same : half.2 = other.2) :
    half = other := by
  have ⟨_, _, left⟩ := List.mem_zipIdx first
  have ⟨_, _, right⟩ := List.mem_zipIdx second
  exact Prod.ext (by simp only [left, right, same]) same

theorem exists_half (sublist : A.Sublist (List.range n)) (length : A.length = n / 2) :
    ∃ label, (A, label) ∈ halves n := by
  have mem : A ∈ (halves n).map (·.1) := by simpa [halves] using mem_sublists.2 ⟨sublist, length⟩
  simpa using mem

/-- The halves whose points are all `unseen`. -/
def among (n : Nat) (unseen : Point → Bool) : List (List Point × Label) :=
  (halves n).filter (·.1.all unseen)

theorem length_among (unseen : Point → Bool) :
    (among n unseen).length = binomial ((List.range n).countP unseen) (n / 2) := by
  rw [← countP_sublists, ← List.zipIdx_map_fst 1 (sublists ..), List.countP_map,
    List.countP_eq_length_filter]
  rfl

theorem among_all : among n (fun _ => true) = halves n := by simp [among]

theorem length_halves : (halves n).length = binomial n (n / 2) := by
  simpa [among_all] using length_among (n := n) fun _ => true

/-- The same points, less one. -/
def without (unseen : Point → Bool) (x : Point) : Point → Bool := fun z => unseen z && z != x

theorem among_without (unseen : Point → Bool) (x : Point) :
    among n (without unseen x) = (among n unseen).filter (x ∉ ·.1) := by
  rw [among, among, List.filter_filter]
  exact List.filter_congr fun half _ => by grind [without]

theorem countP_without (unseen : Point → Bool) (x : Point) :
    (List.range n).countP unseen ≤ (List.range n).countP (without unseen x) + 1 := by
  simp only [List.countP_eq_length_filter]
  exact List.Nodup.length_le_of_subset (List.nodup_range.filter _) (l₂ := x :: _) fun z mem => by
    grind [without]

/-- Of the sets of `k` among `k + r` points or more, a share of `r / (k + r)` avoids any one. -/
theorem binomial_share {r free : Nat} (many : k + r ≤ free + 1) :
    r * binomial (free + 1) k ≤ (k + r) * binomial free k := by
  obtain _ | k := k
  · simp [binomial]
  have identity := binomial_succ_mul free k
  have fewer := Nat.mul_le_mul_left (binomial free k) (show k + r ≤ free by omega)
  simp only [binomial]
  grind only

theorem share_without {r : Nat} {unseen : Point → Bool}
    (many : n / 2 + r ≤ (List.range n).countP unseen) (x : Point) :
    r * (among n unseen).length ≤ (n / 2 + r) * (among n (without unseen x)).length := by
  have most := countP_without (n := n) unseen x
  rw [length_among, length_among]
  exact Nat.le_trans (Nat.mul_le_mul_left r (binomial_mono most))
    (binomial_share (Nat.le_trans many most))

theorem count_outside (even : Even n) (mem : half ∈ halves n) :
    (List.range n).countP (· ∉ half.1) = n / 2 := by
  have ⟨sublist, length, _⟩ := half_spec mem
  have split := List.length_eq_countP_add_countP (· ∈ half.1) (l := List.range n)
  rw [List.countP_eq_length_filter, filter_mem_of_sublist sublist List.nodup_range] at split
  simp only [List.length_range, decide_eq_true_eq] at split
  omega

end Certify.HalfCantor
