import Checker.Formulas.Theories.Farkas
import Checker.Formulas.Lemmas.Tests
import Checker.Formulas.Theories.Levels
/-! # The clause of a `farkas` axiom: some tests cannot all come out as given -/
namespace Certify.Formulas.Theories

variable {σ : Signature} {terms : Terms σ} {holds : Variable → Prop}

noncomputable def Copies.unknowns (copies : Copies terms holds) : Unknown → copies.K :=
  Unknown.value (terms.atPoint <| copies.point ·) (terms.atSetting <| copies.setting ·)

/-- A summand, with a literal that is true unless its test has the given outcome. -/
structure Outcome (terms : Terms σ) where
  summand : Summand
  otherwise : Literal Variable
  sound : ∀ {holds} (copies : Copies terms holds),
    ¬ summand.Agrees copies.unknowns → otherwise.Holds holds

/-- The polynomial of each term, which is worked out when it is first cited. -/
abbrev Inequalities (terms : Terms σ) := Array (Thunk (Check (Σ t, terms.Test t)))

def Inequalities.of (terms : Terms σ) : Inequalities terms :=
  (Array.range terms.size).map fun t => Thunk.mk fun _ => do
    let (some f, _) ← terms.inequality t | reject "these must be inequalities"
    return ⟨t, f⟩

/-- Test `t` for pattern `p` at slot `i`, with a truth value and a multiplier. -/
def Inequalities.outcome (all : Inequalities terms) (t p i truth multiplier : Nat) :
    Check (Outcome terms) := do
  ensure (truth < 2) "a truth value must be an integer from 0 to 1"
  let some found := all[t]? | reject s!"a term must be an integer from 0 to {all.size - 1}"
  let ⟨t, f, means⟩ ← found.get
  let ⟨isBit⟩ ← requireBit (terms.get t)
  return {
    summand := ⟨rowOf f p i, truth = 1, multiplier⟩
    otherwise := if truth = 1 then negate (reaches terms t p i) else reaches terms t p i
    sound copies differs := by
      have means := means (terms.unknowns (copies.isPoint i) (copies.isSetting p))
      have same := copies.holds_true (p := p) (i := i) isBit
      rw [Copies.value, means, Ne, OrderedField.ofTruth_eq_zero, Classical.not_not] at same
      rw [Summand.Agrees, Copies.unknowns, value_rowOf, ← same] at differs
      split
      next holds =>
        exact holds_negate.2 fun isTrue => differs (iff_of_true isTrue (decide_eq_true holds))
      next fails =>
        exact Classical.byContradiction fun isFalse => differs (iff_of_false isFalse (by simpa)) }

/-- The outcomes are absurd together with some summands that are known to hold. -/
def farkas {possible : Possible} (known : List Summand) (outcomes : List (Outcome terms))
    (agree : ∀ holds, possible holds → ∃ copies : Copies terms holds,
      ∀ summand ∈ known, summand.Agrees copies.unknowns) : Check (Instance possible.truth) := do
  let ⟨absurd⟩ ← requireAbsurd (known ++ outcomes.map (·.summand))
  return possible.clause (outcomes.map (·.otherwise)) fun holds is => by
    obtain ⟨copies, agree⟩ := agree holds is
    obtain ⟨summand, mem, differs⟩ : ∃ summand ∈ _, ¬ Summand.Agrees copies.unknowns summand :=
      absurd ..
    obtain ⟨outcome, cited, rfl⟩ :=
      List.mem_map.1 ((List.mem_append.1 mem).resolve_left fun mem => differs (agree _ mem))
    exact ⟨_, List.mem_map_of_mem cited, outcome.sound copies differs⟩

end Certify.Formulas.Theories
