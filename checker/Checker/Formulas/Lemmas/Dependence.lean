import Checker.Formulas.Lemmas.Growth
import Checker.Formulas.Lemmas.Ranks
import Checker.Formulas.Lemmas.Tests
/-! # The bound on one test, by linear dependence -/
namespace Certify.Formulas

variable {σ : Signature} {K : OrderedField}

section
variable {X Y W : Type} {H : ClassOn X Y} {S : List X}

/-- With two labels, an N-shattered set takes every pattern of them. -/
theorem patterns_of_two_labels {a b : Y} (shattered : NShatters H S)
    (two : ∀ h x y, H h → h x = some y → y = a ∨ y = b) (T : X → Bool) :
    ∃ h, H h ∧ ∀ x ∈ S, ∃ y, h x = some y ∧ a ≠ b ∧ (y = a ↔ T x) := by
  classical
  obtain ⟨f₁, f₂, differ, patterns⟩ := shattered
  refine (patterns fun x => (f₁ x = a ↔ T x)).imp fun h => .imp_right fun labels x mem =>
    ⟨_, labels x mem, ?_⟩
  have first := (patterns fun _ => true).elim fun g ⟨member, all⟩ => two g x _ member (all x mem)
  have second := (patterns fun _ => false).elim fun g ⟨member, all⟩ => two g x _ member (all x mem)
  have := differ x mem
  clear patterns labels two differ
  grind only

/-- If each label is a fixed function of a test, the tests take every pattern. -/
theorem patterns_of_renamed {inDomain : X → Prop} (shattered : NShatters H S) (rename : Prop → Y)
    (test : X → W → Prop)
    (labels : ∀ h, H h → ∃ w, ∀ x y, h x = some y → inDomain x ∧ y = rename (test x w))
    (T : X → Bool) : ∃ w, ∀ x ∈ S, inDomain x ∧ (test x w ↔ T x) := by
  obtain ⟨h, member, pattern⟩ := patterns_of_two_labels (a := rename True) (b := rename False)
    shattered (T := T) fun h x y member cell => (labels h member).elim fun w label => by
      by_cases holds : test x w <;> simp [(label x y cell).2, holds]
  refine (labels h member).imp fun w label x mem => ?_
  obtain ⟨y, cell, distinct, side⟩ := pattern x mem
  obtain ⟨inside, rfl⟩ := label x y cell
  refine ⟨inside, Iff.trans ?_ side⟩
  by_cases holds : test x w <;> simp [holds, distinct.symm]

end

abbrev Signature.Setting (σ : Signature) (K : OrderedField) :=
  { w : List K // Allowed σ.parameters w }

/-- With some setting, `label` gives all the labels of `h`. -/
def Signature.Gives (σ : Signature) (label : List K → List K → K) (h : List K → Option K) : Prop :=
  ∃ w : σ.Setting K, ∀ x y, h x = some y → Allowed σ.point x ∧ y = label x w.val

/-- No class of hypotheses with the property N-shatters more than `most` points. -/
def NatarajanAtMost (Has : (K : OrderedField) → ClassOn (List K) K) (most : Nat) : Prop :=
  ∀ (K : OrderedField) (H : ClassOn (List K) K), (∀ h, H h → Has K h) →
    ∀ d, SomeSet (NShatters H) d → d ≤ most

/-- The hypotheses whose labels are values of the term. -/
abbrev Terms.hypotheses (terms : Terms σ) (root : Nat) (K : OrderedField) : ClassOn (List K) K :=
  σ.Gives fun x w => terms.value x w root

theorem RankAtMost.length_le {f : Polynomial} {t : Nat} {X W : Type} {S : List X}
    (rank : RankAtMost [f] t) (nodup : S.Nodup) (point : X → Nat → K) (setting : W → Nat → K)
    (patterns : ∀ T : X → Bool, ∃ w, ∀ x ∈ S, (0 ≤ f.value (point x) (setting w) ↔ T x)) :
    S.length ≤ t := by
  obtain ⟨basis, rfl, spanned⟩ := rank K
  exact length_le_of_every_pattern nodup (fun x _ => spanned f (.head _) (point x))
    fun T => (patterns T).elim fun w signs => ⟨setting w, signs⟩

/-- If the label is f >= 0, then vc is at most the rank of f. -/
def Terms.dependence (terms : Terms σ) (root : Nat) :
    Check { t : Nat // NatarajanAtMost (terms.hypotheses root) t } := do
  let ⟨f, isTest⟩ ← terms.singleTest root
  let ⟨t, rank⟩ ← rank terms.settings.expansion [f]
  return ⟨t, by
    rintro K H within _ ⟨S, nodup, rfl, shattered⟩
    obtain ⟨rename, label⟩ := isTest K
    have patterns := patterns_of_renamed (inDomain := fun _ => True) shattered rename
      (fun x (w : σ.Setting K) => 0 ≤ f.value (terms.atPoint x) (terms.atSetting w.val))
      fun h member => (within h member).imp fun w gives x y cell =>
        have ⟨point, same⟩ := gives x y cell
        ⟨trivial, same.trans (label (terms.unknowns point w.property))⟩
    exact rank.length_le nodup terms.atPoint (fun w : σ.Setting K => terms.atSetting w.val)
      (by simpa only [true_and] using patterns)⟩

end Certify.Formulas
