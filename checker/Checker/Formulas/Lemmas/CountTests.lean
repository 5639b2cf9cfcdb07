import Checker.Formulas.Lemmas.Dependence
import Checker.Formulas.Lemmas.Frontier
/-! # Counting the traces of a label by those of its tests -/
namespace Certify.Formulas.Terms
open OrderedField

variable {σ : Signature} {K : OrderedField} (terms : Terms σ) {m : Nat}

/-- The term as a function of the point, with each setting. -/
def functions (t : Nat) (K : OrderedField) : Functions K :=
  fun f => ∃ w : σ.Setting K, f = fun x => terms.value x w.val t

/-- A bound on the term's traces on `m` points. -/
abbrev TraceCount (m t : Nat) :=
  { n : Nat // ∀ K, GrowthOn (Allowed σ.point) (terms.functions t K) m n }

abbrev IsOperation (t : Nat) : Prop := (terms.get t).op ≠ .variable

variable {terms}

/-- By dependence and Sauer's lemma. -/
theorem Test.growth {t d : Nat} (f : terms.Test t) (rank : RankAtMost [f.val] d) :
    GrowthOn (Allowed σ.point) (terms.functions t K) m (sauer d m) := fun S short inside => by
  classical
  let outcome (w : σ.Setting K) (x : List K) : Bool :=
    0 ≤ f.val.value (terms.atPoint x) (terms.atSetting w.val)
  refine (growthAtMost_sauer (P := fun T => ∃ w, T = outcome w) (fun R nodup shattered => ?_) S
    short).image (fun T x => K.ofTruth (T x)) ?_
  · refine rank.length_le nodup terms.atPoint (fun w : σ.Setting K => terms.atSetting w.val)
      fun T => ?_
    obtain ⟨_, ⟨w, rfl⟩, pattern⟩ := shattered T
    exact ⟨w, fun x mem => by simp [← pattern x mem, outcome]⟩
  · rintro _ ⟨w, rfl⟩
    refine ⟨_, ⟨w, rfl⟩, fun T agree x mem => ?_⟩
    simp [← agree x mem, outcome, f.property (terms.unknowns (inside x mem) w.property)]

/-- Some terms have at most the product of their counts of joint traces. -/
theorem joint_growth (parts : List (Sigma (terms.TraceCount m))) :
    GrowthOn (Allowed σ.point)
      (fun f => ∃ w : σ.Setting K, f = fun x => parts.map fun part => terms.value x w.val part.1) m
      (parts.foldr (·.2.val * ·) 1) := fun S short inside => by
  induction parts with
  | nil => exact .of_agree (fun _ => []) fun _ ⟨_, same⟩ x _ => congrFun same x
  | cons part parts ih =>
    exact (part.2.property K S short inside).pair ih (fun _ => List.cons)
      fun _ ⟨w, same⟩ => ⟨_, _, ⟨w, rfl⟩, ⟨w, rfl⟩, fun x _ => congrFun same x⟩

/-- The label is a fixed function of the point and of the terms on a frontier. -/
theorem Frontier.growth {root : Nat}
    (parts : terms.Frontier terms.IsOperation (terms.TraceCount m) root) :
    GrowthOn (Allowed σ.point) (terms.functions root K) m (parts.val.foldr (·.2.val * ·) 1) := by
  intro S short inside
  let Fits (g : List K → List K) (x w : List K) :=
    (parts.val.map fun part => terms.value x w part.1) = g x
  refine (joint_growth parts.val S short inside).image
    (fun g x => terms.value x (Classical.epsilon (Fits g x)) root) ?_
  rintro _ ⟨w, rfl⟩
  refine ⟨_, ⟨w, rfl⟩, fun g agree x mem => ?_⟩
  have fits : Fits g x _ := Classical.epsilon_spec ⟨w.val, agree x mem⟩
  refine parts.property.up (fun t => terms.value x w.val t = terms.value x _ t)
    (fun t isOperation same => ?_) fun _ ⟨part, listed, isPart⟩ =>
      isPart ▸ List.map_inj_left.1 ((agree x mem).trans fits.symm) part listed
  rw [terms.value_operation isOperation, terms.value_operation isOperation,
    List.map_congr_left same]

/-- The product of Phi_rank(m) over the first test on each path from the label to a parameter. -/
def countTests (terms : Terms σ) (m root : Nat) : Check (terms.TraceCount m root) := do
  let parts ← terms.frontier terms.IsOperation (terms.TraceCount m) root fun t => do
    if unused : (terms.get t).usesParameters = false then
      return .inl ⟨1, fun K _ _ _ => .of_agree (terms.value · [] t) fun _ ⟨_, same⟩ x _ =>
        (congrFun same x).trans (terms.value_congr (fun _ => rfl) (by simp [unused]))⟩
    else
      let ⟨isOperation⟩ ← require (terms.IsOperation t)
        "a parameter lies outside every polynomial inequality"
      let (some f, _) ← terms.inequality t | return .inr isOperation
      let ⟨d, rank⟩ ← rank terms.settings.expansion [f.val]
      return .inl ⟨sauer d m, fun _ => f.growth rank⟩
  return ⟨_, fun _ => parts.growth⟩

end Certify.Formulas.Terms
