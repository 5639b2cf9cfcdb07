import Checker.Formulas.Lemmas.Dependence
/-! # The bound on an argmax of polynomial scores -/
namespace Certify.Formulas
open OrderedField Lean.Grind

variable {σ : Signature} {K : OrderedField}

theorem exists_greatest : (scores : List K) → scores ≠ [] →
    ∃ best ∈ scores, ∀ other ∈ scores, other ≤ best
  | [a], _ => ⟨a, .head _, by simp⟩
  | a :: b :: rest, _ =>
    have ⟨best, mem, greatest⟩ := exists_greatest (b :: rest) nofun
    (Std.le_total (a := a) (b := best)).elim
      (fun le => ⟨best, .tail _ mem, List.forall_mem_cons.2 ⟨le, greatest⟩⟩)
      fun le => ⟨a, .head _, List.forall_mem_cons.2
        ⟨Std.le_refl _, fun other listed => Std.le_trans (greatest other listed) le⟩⟩

/-- The label beats every score before it, and no score beats it. -/
theorem argmax_spec {α : Type} {items : List α} (score : α → K) (nonempty : items ≠ []) :
    ∃ i : Fin items.length, Operation.argmax.apply (items.map score) = K.ofInt i.val ∧
      ∀ j : Fin items.length, score items[j] ≤ score items[i] ∧
        (j < i → score items[j] < score items[i]) := by
  classical
  have found := List.findIdx_lt_length (xs := items.map score)
    (p := fun best => ∀ other ∈ items.map score, other ≤ best).2
    (by simpa only [decide_eq_true_eq] using exists_greatest (items.map score) (by simpa))
  have greatest := _root_.of_decide_eq_true (List.findIdx_getElem (w := found))
  rw [List.getElem_map] at greatest
  refine ⟨⟨_, List.length_map score ▸ found⟩, rfl, fun j =>
    ⟨greatest _ (List.mem_map_of_mem (List.getElem_mem _)), fun earlier => ?_⟩⟩
  refine Std.not_le.1 fun le => of_decide_eq_false (List.not_of_lt_findIdx earlier) ?_
  rw [List.getElem_map]
  exact fun other mem => Std.le_trans (greatest other mem) le

/-- At a point with the labels a < b, the test s_a - s_b >= 0 tells which is taken. So these tests
take every pattern on an N-shattered set, and they lie in the span of the scores' differences. -/
theorem length_le_of_argmax {X W α : Type} {H : ClassOn X K} {S : List X} {items : List α}
    {basis : List (W → K)} (score : X → W → α → K) (nonempty : items ≠ []) (nodup : S.Nodup)
    (shattered : NShatters H S)
    (labels : ∀ h, H h → ∃ w, ∀ x y, h x = some y →
      y = Operation.argmax.apply (items.map (score x w)))
    (spanned : ∀ x ∈ S, ∀ a ∈ items, ∀ b ∈ items,
      InAffineSpan basis fun w => score x w a - score x w b) : S.length ≤ basis.length := by
  classical
  obtain ⟨f₁, f₂, differ, patterns⟩ := shattered
  have taken (T : X → Bool) : ∃ w, ∀ x ∈ S,
      (if T x then f₁ x else f₂ x) = Operation.argmax.apply (items.map (score x w)) :=
    have ⟨h, member, cells⟩ := patterns T
    (labels h member).imp fun _ label x mem => label x _ (cells x mem)
  have pairs (x : X) : ∃ pair : Fin items.length × Fin items.length, x ∈ S → pair.1 < pair.2 ∧
      ∀ t : Bool, (if (f₁ x = K.ofInt pair.1.val ↔ t) then f₁ x else f₂ x) =
        K.ofInt (if t then pair.1 else pair.2).val := by
    obtain ⟨w₁, first⟩ := taken fun _ => true
    obtain ⟨w₂, second⟩ := taken fun _ => false
    obtain ⟨i, isFirst, _⟩ := argmax_spec (score x w₁) nonempty
    obtain ⟨j, isSecond, _⟩ := argmax_spec (score x w₂) nonempty
    refine ⟨if i < j then (i, j) else (j, i), fun mem => ?_⟩
    have first : f₁ x = _ := (first x mem).trans isFirst
    have second : f₂ x = _ := (second x mem).trans isSecond
    have distinct : i.val ≠ j.val := fun same => differ x mem (by rw [first, second, same])
    by_cases less : i < j <;> simp [less, first, second, Int.natCast_inj, distinct] <;> omega
  obtain ⟨pair, ordered⟩ := Classical.axiomOfChoice pairs
  refine length_le_of_every_pattern nodup (fun x mem =>
    spanned x mem items[(pair x).1] (by simp) items[(pair x).2] (by simp)) fun T => ?_
  refine (taken fun x => (f₁ x = K.ofInt (pair x).1.val ↔ T x)).imp fun w label x mem => ?_
  obtain ⟨i, isLabel, wins⟩ := argmax_spec (score x w) nonempty
  have ⟨less, chosen⟩ := ordered x mem
  have label := label x mem
  simp only [decide_eq_true_eq, chosen, isLabel, ofInt_inj, Int.natCast_inj, Fin.val_inj] at label
  subst label
  rw [OrderedAdd.sub_nonneg_iff]
  cases pattern : T x <;> simp only [pattern, if_true, Bool.false_eq_true, if_false] at wins ⊢
  · exact iff_false_intro (Std.not_le.2 ((wins _).2 less))
  · exact iff_true_intro (wins _).1

/-- The polynomial of each score minus the term `first`. -/
def Terms.differences (terms : Terms σ) (first : Nat) : (scores : List Nat) →
    Check { fs : List Polynomial //
      ∀ score ∈ scores, ∃ f : terms.Difference score first, f.val ∈ fs }
  | [] => return ⟨[], nofun⟩
  | score :: later => do
    let (some f, _) ← terms.difference score first | reject "the scores must be polynomials"
    let ⟨fs, listed⟩ ← terms.differences first later
    return ⟨f.val :: fs, List.forall_mem_cons.2
      ⟨⟨f, .head _⟩, fun other mem => (listed other mem).imp fun _ => .tail _⟩⟩

/-- The hypotheses whose labels are the argmax of these terms. -/
abbrev Terms.argmaxHypotheses (terms : Terms σ) (scores : List Nat) (K : OrderedField) :
    ClassOn (List K) K :=
  σ.Gives fun x w => Operation.argmax.apply (scores.map (terms.value x w))

/-- If the label is an argmax, natarajan is at most the rank of the scores' differences. -/
def Terms.argmax (terms : Terms σ) (scores : List Nat) (nonempty : scores ≠ []) :
    Check { t : Nat // NatarajanAtMost (terms.argmaxHypotheses scores) t } := do
  let first := scores.head nonempty
  let ⟨differences, listed⟩ ← terms.differences first scores
  let ⟨t, rank⟩ ← rank terms.settings.expansion differences
  return ⟨t, by
    rintro K H within _ ⟨S, nodup, rfl, shattered⟩
    obtain ⟨basis, rfl, spanned⟩ := rank K
    let setting (w : σ.Setting K) := terms.atSetting w.val
    rw [← List.length_map (· ∘ setting) (as := basis)]
    refine length_le_of_argmax (fun x w => terms.value x w.val) nonempty nodup shattered
      (fun h member => (within h member).imp fun _ gives x y cell => (gives x y cell).2)
      fun x mem a isScore b isOther => ?_
    have point : Allowed σ.point x :=
      have ⟨_, _, _, patterns⟩ := shattered
      have ⟨h, member, cells⟩ := patterns fun _ => true
      (within h member).elim fun _ gives => (gives x _ (cells x mem)).1
    obtain ⟨f, inF⟩ := listed a isScore
    obtain ⟨g, inG⟩ := listed b isOther
    refine ((spanned _ inF (terms.atPoint x)).sub (spanned _ inG (terms.atPoint x))).imp
      fun c combination => (combination.comp setting).congr fun w => ?_
    have unknowns := terms.unknowns point w.property
    simp only [Function.comp, setting, f.property unknowns, g.property unknowns]
    clear within spanned listed combination
    grind only⟩

end Certify.Formulas
