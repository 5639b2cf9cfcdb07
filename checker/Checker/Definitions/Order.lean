import Checker.Definitions.Values
/-! # Values are linearly ordered, so a set depends only on its members -/
namespace Certify.Python

mutual
theorem Value.compare_swap : ∀ a b : Value, (a.compare b).swap = b.compare a
  | .undefined, b => by cases b <;> rfl
  | .number r, b => by
    cases b <;> try rfl
    simp only [Value.compare]
    grind [Ordering.swap]
  | .tuple a, b | .set a, b => by cases b <;> first | rfl | exact compareLists_swap a _
  | .map keys a, b => by
    cases b <;> try rfl
    simp only [Value.compare, Ordering.swap_then, compareLists_swap keys, compareLists_swap a]

theorem compareLists_swap : ∀ a b : List Value, (compareLists a b).swap = compareLists b a
  | [], b => by cases b <;> rfl
  | _ :: _, [] => rfl
  | a :: left, b :: right => by
    rw [compareLists, compareLists, ← Value.compare_swap a, ← compareLists_swap left]
    cases a.compare b <;> rfl
end

theorem compareLists_cons {a b : Value} {left right : List Value} :
    compareLists (a :: left) (b :: right) = (a.compare b).then (compareLists left right) := by
  rw [compareLists]
  cases a.compare b <;> rfl

mutual
theorem Value.compare_trans : ∀ a b c : Value,
    a.compare b = .lt → b.compare c = .lt → a.compare c = .lt
  | .undefined, b, c => by cases b <;> cases c <;> simp [Value.compare]
  | .number r, b, c => by cases b <;> cases c <;> simp [Value.compare]; grind
  | .tuple a, b, c | .set a, b, c => by
    cases b <;> cases c <;> simp [Value.compare]
    exact compareLists_trans a _ _
  | .map keys a, b, c => by
    cases b <;> cases c <;> simp [Value.compare, Ordering.then_eq_lt, compareLists_eq_iff]
    have := compareLists_trans keys
    have := compareLists_trans a
    grind

theorem compareLists_trans : ∀ a b c : List Value,
    compareLists a b = .lt → compareLists b c = .lt → compareLists a c = .lt
  | [], b, c => by cases b <;> cases c <;> simp [compareLists]
  | _ :: _, [], _ | _ :: _, _ :: _, [] => by simp [compareLists]
  | a :: left, b :: middle, c :: right => by
    simp only [compareLists_cons, Ordering.then_eq_lt, Value.compare_eq_iff]
    have := Value.compare_trans a b c
    have := compareLists_trans left middle right
    grind
end

abbrev Value.Less (a b : Value) : Prop := a.compare b = .lt

theorem Value.Less.asymm {a b : Value} (less : a.Less b) : ¬ b.Less a := by
  simp [Less, ← a.compare_swap b, less]

theorem pairwise_distinct (items : List Value) : (distinct items).Pairwise Value.Less := by
  have atMost (a b : Value) : (a.compare b != .gt) = true ↔ a.Less b ∨ a = b := by
    rw [← Value.compare_eq_iff, Value.Less]
    cases a.compare b <;> simp
  have inOrder : (sorted items).Pairwise (·.compare · != .gt) := List.pairwise_mergeSort
    (fun a b c => by have := Value.compare_trans a b c; simp only [atMost]; grind)
    (fun a b => by rw [← a.compare_swap b]; cases a.compare b <;> rfl) items
  simp only [atMost] at inOrder
  suffices _ ∧ distinct items ⊆ sorted items from this.1
  unfold distinct
  generalize sorted items = ordered at inOrder
  induction inOrder with
  | nil => simp
  | @cons a rest first _ ih =>
    rw [List.foldr_cons]
    generalize List.foldr _ _ rest = later at ih ⊢
    obtain _ | ⟨b, later⟩ := later
    · simp
    split
    next => exact ⟨ih.1, List.subset_cons_of_subset _ ih.2⟩
    next differ =>
      have less : a.Less b := (first b (ih.2 (.head _))).resolve_right fun same => by simp_all
      refine ⟨.cons (List.forall_mem_cons.2 ⟨less, fun c mem => ?_⟩) ih.1,
        List.cons_subset_cons _ ih.2⟩
      exact Value.compare_trans a b c less (List.rel_of_pairwise_cons ih.1 mem)

theorem distinct_congr {a b : List Value} (same : ∀ x, x ∈ a ↔ x ∈ b) :
    distinct a = distinct b := by
  have nodup (items) : (distinct items).Nodup :=
    (pairwise_distinct items).imp fun {x y} less (same : x = y) => by
      subst same; exact less.asymm less
  exact List.Perm.eq_of_pairwise (fun _ _ _ _ less more => (less.asymm more).elim)
    (pairwise_distinct a) (pairwise_distinct b)
    ((List.perm_ext_iff_of_nodup (nodup a) (nodup b)).2 (by simpa using same))

end Certify.Python
