import Checker.Formulas.Theories.Patterns
/-! # The theory `formula_values`: the slots hold their points in lexicographic order -/
namespace Certify.Formulas.Theories.Values

variable {σ : Signature} {terms : Terms σ}

/-- Points are compared by the levels of their coordinates. Coordinate `t` is term `t`. -/
def axes (terms : Terms σ) : Axes := fun K _ x y =>
  let levels (x : List K) :=
    (List.range σ.point.length).map fun t => (terms.get t).level (x.getD t 0)
  levels x ≤ levels y

theorem isOrder (K : OrderedField) : TotalPreorder (axes terms K 0) :=
  ⟨fun _ _ => List.le_total .., fun _ _ _ => List.le_trans⟩

/-- If none of the first `count` entries rises, then none can fall. -/
theorem eq_of_lexicographic {a b : Nat → Nat} {width count : Nat} (short : count ≤ width)
    (le : (List.range width).map a ≤ (List.range width).map b) (noRise : ∀ t < count, b t ≤ a t) :
    ∀ t < count, a t = b t := by
  induction count generalizing a b width with
  | zero => nofun
  | succ count ih =>
    obtain ⟨width, rfl⟩ : ∃ rest, width = rest + 1 := ⟨width - 1, by omega⟩
    simp only [List.range_succ_eq_map, List.map_cons, List.map_map, List.cons_le_cons_iff] at le
    obtain ⟨first, later⟩ := le.resolve_left (Nat.not_lt.2 (noRise 0 (by omega)))
    intro t below
    cases t with
    | zero => exact first
    | succ t => exact ih (by omega) later (fun t _ => noRise (t + 1) (by omega)) t (by omega)

/-- Finite coordinates with equal levels are equal. -/
theorem point_eq {holds : Variable → Prop} (copies : Copies terms holds) {i j : Nat}
    (same : ∀ t < σ.point.length,
      (terms.get t).grid ≠ 0 ∧ copies.level t 0 i = copies.level t 0 j) :
    copies.point i = copies.point j := by
  rw [← terms.map_value_coordinates (w := copies.setting 0) (copies.isPoint i).1,
    ← terms.map_value_coordinates (w := copies.setting 0) (copies.isPoint j).1]
  refine List.map_congr_left fun t mem => ?_
  obtain ⟨finite, level⟩ := same t (List.mem_range.1 mem)
  exact (copies.level_spec finite 0 i).2.trans (level ▸ (copies.level_spec finite 0 j).2.symm)

/-- The point at slot `i + 1` does not come before the point at slot `i`. It would if slot `i` were
at or above these levels in its first coordinates, and slot `i + 1` at or below them, and strictly
below the last. Shattered points are distinct, so there a tie in all coordinates will do. -/
def ascending (question : Question terms) (i : Fin (question.size - 1)) (levels : Array Nat) :
    question.Cited (axes terms) := do
  let count := levels.size
  let ⟨⟨positive, short⟩⟩ ← require (0 < count ∧ count ≤ σ.point.length)
    "give levels for the first coordinates"
  let forbidsTie := question.supposed matches .shattered _ && count == σ.point.length
  let highest (t : Nat) : Int := levels.getD t 0 - if t + 1 < count ∨ forbidsTie then 0 else 1
  let ⟨finite⟩ ← requireEach (List.range count) fun t => do
    let _ ← requireLevels (terms.get t) (levels.getD t 0) (terms.get t).top
    let ⟨finite, _⟩ ← requireLevels (terms.get t) 0 (highest t)
    let ⟨natural⟩ ← require (0 ≤ highest t) "there are no such levels"
    return PLift.up (And.intro finite natural)
  let clause := (List.range count).flatMap fun t =>
    outside terms t 0 i (levels.getD t 0) (terms.get t).top ++
      outside terms t 0 (i + 1) 0 (highest t).toNat
  return Possible.clause clause fun _ ⟨copies, answer⟩ => Classical.byContradiction fun fails => by
    have isGap : i + 1 < question.size := by omega
    have inside t (below : t < count) :
        levels.getD t 0 ≤ copies.level t 0 i ∧ copies.level t 0 (i + 1) ≤ highest t := by
      have mem := List.mem_range.2 below
      obtain ⟨finite, natural⟩ := finite t mem
      have unsatisfied := mt (Satisfied.flatMap · mem) fails
      rw [satisfied_append, copies.satisfied_outside finite,
        copies.satisfied_outside finite] at unsatisfied
      have := (copies.level_spec finite 0 i).1
      omega
    have sorted : (List.range σ.point.length).map (copies.level · 0 i) ≤
        (List.range σ.point.length).map (copies.level · 0 (i + 1)) := by
      have coordinates j := List.map_congr_left (l := List.range σ.point.length) fun t mem =>
        show copies.level t 0 j = _ from
          congrArg (terms.get t).level (terms.value_coordinate (List.mem_range.1 mem))
      rw [coordinates, coordinates]
      exact answer.sorted i isGap
    have same := eq_of_lexicographic short sorted fun t below => by
      have := inside t below
      simp only [highest] at this
      omega
    have tie : forbidsTie := Decidable.byContradiction fun strict => by
      have last := inside (count - 1) (by omega)
      simp only [highest, if_neg (not_or.2 ⟨show ¬ count - 1 + 1 < count by omega, strict⟩)] at last
      have := same (count - 1) (by omega)
      omega
    obtain ⟨isShattered, whole⟩ := Bool.and_eq_true_iff.1 tie
    split at isShattered
    next splits supposed =>
      obtain ⟨_, shattering⟩ := answer.shattering splits supposed
      refine shattering.distinct i isGap (point_eq copies fun t below => ?_)
      rw [← beq_iff_eq.1 whole] at below
      exact ⟨(finite t (List.mem_range.2 below)).1, same t below⟩
    next => cases isShattered

def refute (settings : Settings) (question : Question terms) :
    Reading (PLift (∀ holds, ¬ question.possible (axes terms) holds)) :=
  question.refute (axes terms) settings fun
    | levels, "ascending", i :: numbers => do
      ascending question (← i.asIndex _ "gap") (← numbers.toArray.mapM levels.asNumber)
    | _, name, _ => noSuchAxiom ["ascending"] name

end Certify.Formulas.Theories.Values
