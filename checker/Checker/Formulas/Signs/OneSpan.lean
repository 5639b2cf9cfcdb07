import Checker.Formulas.Lemmas.Growth
import Checker.Formulas.Lemmas.Ranks
import Checker.Formulas.Signs.Cases
import Checker.Formulas.Signs.Regions
/-! # Sign cases that are each one test, and the span of functions of the point that holds them -/
namespace Certify.Formulas.Signs
open OrderedField Lean.Grind

variable {K : OrderedField} {it : Composition}

structure TwoLabels (it : Composition) where
  low : Rat
  high : Rat
  among : ∀ {K : OrderedField} {x w : List K}, Allowed it.domain.coordinates x →
    Allowed it.parameters w → it.label w x = K.ofRat low ∨ it.label w x = K.ofRat high

def TwoLabels.of (compiled : Compiled it) : Check (TwoLabels it) := do
  let low := compiled.labelValues.headD 0
  let high := compiled.labelValues.getLastD 0
  let ⟨two⟩ ← require (compiled.labelValues.all fun y => y = low ∨ y = high)
    "this needs at most two labels"
  return ⟨low, high, fun point setting => by
    obtain ⟨y, listed, same⟩ := compiled.label_mem point setting
    simpa [same] using List.all_eq_true.1 two y listed⟩

/-- In the case, the higher of the two labels means f >= 0, or it means f > 0. -/
def SignCase.IsTest (case : SignCase) (labels : TwoLabels it) (f : Polynomial) : Prop :=
  ∃ strict, ∀ {K : OrderedField} (x w : Nat → K),
    case.label x w = labels.low ∨ case.label x w = labels.high →
    (Passes strict (f.value x w) ↔ case.label x w = labels.high)

theorem passes_iff_high {label : Sign → Rat} {low high : Rat} {y : K}
    (ends : label .negative ≠ high ∧ label .positive ≠ low)
    (among : label (.of y) = low ∨ label (.of y) = high) :
    Passes (label .zero != high) y ↔ label (.of y) = high := by
  rw [← Sign.passes_of]
  generalize Sign.of y = sign at among
  cases sign
  · simp [Sign.passes, ends.1]
  · simp [Sign.passes]
  · simpa [Sign.passes] using among.resolve_left ends.2

/-- The case's test, which is 0 if the label is fixed. -/
def SignCase.oneTest (case : SignCase) (labels : TwoLabels it) :
    Check { f // case.IsTest labels f } :=
  let notOneTest := reject "in each case the label must be one inequality, or a constant"
  match only : case.polynomials with
  | [] => return ⟨[], case.table.get [] != labels.high, fun x w _ => by
    have : Sign.of (Polynomial.value x w []) = .zero := Sign.of_eq_zero.2 rfl
    rw [← Sign.passes_of, this]
    simp [label, only, Sign.passes]⟩
  | [f] =>
    let label (sign : Sign) := case.table.get [sign]
    if label .negative < label .positive then do
      let ⟨ends⟩ ← require (label .negative ≠ labels.high ∧ label .positive ≠ labels.low)
        "this needs at most two labels"
      return ⟨f, _, fun x w => by
        rw [SignCase.label, only]
        exact passes_iff_high (label := label) ends⟩
    else if label .positive < label .negative then do
      let ⟨ends⟩ ← require (label .positive ≠ labels.high ∧ label .negative ≠ labels.low)
        "this needs at most two labels"
      return ⟨negate f, label .zero != labels.high, fun x w => by
        have := passes_iff_high (label := (label ·.opposite)) (y := -f.value x w) ends
        rw [← Sign.of_neg, AddCommGroup.neg_neg] at this
        rwa [SignCase.label, only, value_negate]⟩
    else notOneTest
  | _ => notOneTest

theorem SignCase.IsTest.passes {case : SignCase} {labels : TwoLabels it} {f : Polynomial}
    {terms : Terms it.signature} {w : List K} (isTest : case.IsTest labels f)
    (describes : case.Describes terms w (it.label w)) (setting : Allowed it.parameters w) :
    ∃ strict, ∀ x, Allowed it.domain.coordinates x →
      (Passes strict (f.value (terms.atPoint x) (terms.atSetting w)) ↔
        it.label w x = K.ofRat labels.high) :=
  Exists.imp (fun _ tests x point => by
    have among := labels.among point setting
    simp only [describes.labels x point, ofRat_inj] at among ⊢
    exact tests _ _ among) isTest

/-- Each monomial of the parameters with its coefficient, which is a polynomial of the point. -/
def features (f : Polynomial) : List (Monomial × Sparse Monomial) := f.transpose.coefficients

/-- The polynomial's value if `e` gives those of the point's monomials. -/
def valueWith (e : Monomial → K) (w : Nat → K) (f : Polynomial) : K :=
  sumOver (features f) fun row => row.1.value w * row.2.value e

theorem valueWith_monomials {x w : Nat → K} {f : Polynomial} :
    valueWith (Monomial.value x) w f = f.value x w :=
  Polynomial.value_coefficients.symm.trans Polynomial.value_transpose

/-- Polynomials of the point that span the constants, and each test with any parameters. -/
structure Span (tests : List Polynomial) where
  rows : List (Sparse Monomial)
  one : Spans rows [([], 1)]
  spans : ∀ f ∈ tests, ∀ row ∈ features f, Spans rows row.2

namespace Span
variable {tests : List Polynomial} (span : Span tests) {X : Type} (e : X → Monomial → K)

def of (limit : Limit) (tests : List Polynomial) : Check (Span tests) := do
  let ⟨rows, spans⟩ ← basisOf limit ([([], 1)] :: tests.flatMap fun f => (features f).map (·.2))
  return ⟨rows, spans _ (.head _), fun f isTest _ mem =>
    spans _ (.tail _ (List.mem_flatMap.2 ⟨f, isTest, List.mem_map_of_mem mem⟩))⟩

def basis : List (X → K) := span.rows.map fun row x => row.value (e x)

theorem length_basis : (span.basis e).length = span.rows.length := List.length_map _

theorem has_one : InSpan (span.basis e) (e · []) :=
  (span.one K X e).congr fun _ => by simp [Semiring.one_mul, Semiring.add_zero]

theorem has_test {f : Polynomial} (isTest : f ∈ tests) (w : Nat → K) :
    InSpan (span.basis e) fun x => valueWith (e x) w f :=
  .sum fun row mem => (span.spans f isTest row mem K X e).mul _

end Span

/-- If each sign case is one test, `size` points have no more traces than Cover's count. -/
def SignCases.oneSpan (limit : Limit) (found : SignCases it) (labels : TwoLabels it) (size : Nat) :
    Counted { traces // ∀ K, GrowthAtMost ((Family.composition it).members K) size traces } := do
  let ⟨tests, each⟩ ← checkEach found.cases (·.oneTest labels)
  let span ← Span.of limit tests
  return ⟨cover span.rows.length size, fun K => GrowthOn.classOf fun S short inside => by
    classical
    let e (x : List K) := Monomial.value (found.terms.atPoint x)
    refine (span.length_basis e ▸ fewTraces_regions (span.has_one e) short).image
      (fun T x => K.ofRat (if T x then labels.high else labels.low)) fun _ member => ?_
    obtain ⟨w, allowed, rfl⟩ := Composition.functions_iff.1 member
    refine ⟨fun x => it.label w x = K.ofRat labels.high, ?_, fun T agree x mem => ?_⟩
    · obtain _ | ⟨z, S⟩ := S
      · exact ⟨_, true, .zero, nofun⟩
      obtain ⟨_, case, listed, describes⟩ := found.holds (inside z (.head _)).1 allowed
      obtain ⟨f, mem, isTest⟩ := each case listed
      obtain ⟨strict, passes⟩ := isTest.passes describes allowed.1
      exact ⟨_, strict, span.has_test e mem (found.terms.atSetting w), fun x inS => by
        simpa only [e, valueWith_monomials, decide_eq_true_eq] using passes x (inside x inS).1⟩
    · simp only [← agree x mem, decide_eq_true_eq]
      split
      next isHigh => exact isHigh
      next other => exact (labels.among (inside x mem).1 allowed.1).resolve_right other⟩

end Certify.Formulas.Signs
