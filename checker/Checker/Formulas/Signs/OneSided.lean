import Checker.Formulas.Lemmas.Dependence
import Checker.Formulas.Signs.Granted
import Checker.Formulas.Signs.OneSpan
/-! # One-sided dependence: a coefficient that keeps its sign costs the span one dimension -/
namespace Certify.Formulas.Signs
open OrderedField Lean.Grind

variable {K : OrderedField} {it : Composition}

/-- A linear form on the polynomials of the point, by its value on each monomial. -/
abbrev Form := Monomial → Rat

namespace Form
variable (form : Form)

def apply (vector : Sparse Monomial) : Rat :=
  vector.foldr (fun entry => (entry.2 * form entry.1 + ·)) 0

theorem ofRat_apply (vector : Sparse Monomial) :
    K.ofRat (form.apply vector) = vector.value (K.ofRat <| form ·) := by
  induction vector with
  | nil => exact ofRat_zero
  | cons entry vector ih => rw [Sparse.value_cons, ← ih, ← ofRat_mul, ← ofRat_add]; rfl

/-- The polynomial, with each monomial of the point replaced by its weight. -/
def image (f : Polynomial) : Polynomial :=
  ofParameterMonomials ((features f).map fun row => (row.1, form.apply row.2))

theorem value_image (f : Polynomial) (x w : Nat → K) :
    (form.image f).value x w = valueWith (K.ofRat <| form ·) w f := by
  rw [image, ofParameterMonomials, Polynomial.value, Sparse.value_normalize, Sparse.value,
    sumOver_map, sumOver_map]
  refine sumOver_congr fun row _ => ?_
  simp only [ofRat_apply, MixedMonomial.value, Monomial.value_nil, Semiring.one_mul]
  exact CommSemiring.mul_comm ..

/-- The key `form`, whose unknowns are variables. Of two weights for a monomial, the last counts. -/
def read (step : Step) (variables : Nat) : Check { weights : Std.HashMap Monomial Rat //
    weights.getD [] 0 = 0 } := do
  let weights := Std.HashMap.ofList (← readMonomials step.settings variables (step.keys.get "form"))
  let ⟨zero⟩ ← require (weights.getD [] 0 = 0) "the form must be 0 on the constants"
  return ⟨weights, zero⟩

end Form

/-- The form is at least 0 on the test `f`, for each hypothesis in the case. -/
def SignCases.KeepsSign (found : SignCases it) (form : Form) (case : SignCase)
    (f : Polynomial) : Prop :=
  ∀ {K : OrderedField} {v x w : Nat → K}, found.terms.Unknowns v x w → v found.condition = 1 →
    HasValues v case.switches → 0 ≤ valueWith (K.ofRat <| form ·) w f

/-- The test of each case, on which the form's value must be the case's entry in the key `sums`. -/
def SignCases.oneSidedTests (found : SignCases it) (step : Step) (labels : TwoLabels it)
    (form : Form) :
    Counted { tests : List Polynomial //
      ∀ case ∈ found.cases, ∃ f ∈ tests, case.IsTest labels f ∧ found.KeepsSign form case f } := do
  let terms := found.terms
  let sums ← (step.keys.get "sums").asListOf found.cases.length "sums"
  let always ← impliedInequalities terms [(found.condition, 1)]
  let ⟨tests, each⟩ ← checkEach found.cases.zipIdx
    (R := fun pair f => pair.1.IsTest labels f ∧ found.KeepsSign form pair.1 f) fun (case, i) => do
      spend step.settings.expansion (always.length + terms.size)
      let ⟨f, isTest⟩ ← case.oneTest labels
      let own ← impliedInequalities terms case.switches
      let granted := (always.map (·.val) ++ own.map (·.val)).toArray
      let ⟨sum, nonneg⟩ ← readSum step.settings terms.size granted (sums.getD i .null)
      let ⟨same⟩ ← require (sum = form.image f) "a sum is not the form's value on its case's test"
      return ⟨f, isTest, fun {_ _ x _} unknowns meets has => by
        rw [← form.value_image f x, ← same]
        refine nonneg fun _ mem => ?_
        rcases List.mem_append.1 (List.mem_toArray.1 mem) with mem | mem <;>
          obtain ⟨g, _, rfl⟩ := List.mem_map.1 mem
        · exact g.property unknowns (by simpa [HasValues] using meets)
        · exact g.property unknowns has⟩
  return ⟨tests, fun case mem => by
    obtain ⟨pair, listed, rfl⟩ := List.mem_map.1 ((List.zipIdx_map_fst 0 found.cases).symm ▸ mem)
    exact each pair listed⟩

/-- If the form keeps its sign, vc is less than the dimension of the span. -/
def SignCases.oneSided (found : SignCases it) (step : Step) (labels : TwoLabels it) :
    Counted { t // ∀ K d, SomeSet (NShatters ((Family.composition it).members K)) d → d ≤ t } := do
  let ⟨weights, onConstants⟩ ← Form.read step found.terms.size
  let form : Form := (weights.getD · 0)
  let ⟨tests, each⟩ ← found.oneSidedTests step labels form
  let ⟨nonzero⟩ ← require (tests.any fun f => (features f).any (form.apply ·.2 ≠ 0))
    "the form must not be 0 on every test"
  let span ← Span.of step.settings.expansion tests
  return ⟨span.rows.length - 1, by
    classical
    rintro K _ ⟨S, nodup, rfl, shattered⟩
    obtain rfl | ⟨z, inS⟩ := S.eq_nil_or_concat.imp_right fun ⟨_, z, same⟩ =>
      show ∃ z, z ∈ S from ⟨z, by simp [same]⟩
    · exact Nat.zero_le _
    let e : Option (List K) → Monomial → K
      | none => (K.ofRat <| form ·)
      | some x => Monomial.value (found.terms.atPoint x)
    have inside := (settings_of_shattered shattered).1
    simp only [List.any_eq_true, decide_eq_true_eq] at nonzero
    obtain ⟨g, isTest, row, isFeature, nonzero⟩ := nonzero
    refine Nat.le_sub_one_of_lt (span.length_basis e ▸ length_lt_of_one_sided nodup
      ((span.has_one e).congr fun | none => ofRat_eq_zero.2 onConstants | some _ => rfl)
      (span.spans g isTest row isFeature K _ e)
      (form.ofRat_apply (K := K) row.2 ▸ mt ofRat_eq_zero.1 nonzero) fun T => ?_)
    obtain ⟨h, member, pattern⟩ := patterns_of_two_labels (a := K.ofRat labels.high)
      (b := K.ofRat labels.low) shattered (T := T) fun h x y member cell => by
        obtain ⟨w, allowed, rfl⟩ := Composition.members_iff.1 member
        obtain ⟨point, rfl⟩ := Composition.hypothesis_eq_some.1 cell
        exact (labels.among point.1 allowed.1).symm
    obtain ⟨w, allowed, rfl⟩ := Composition.members_iff.1 member
    obtain ⟨meets, case, listed, describes⟩ := found.holds (inside z inS) allowed
    obtain ⟨f, mem, isTest, keepsSign⟩ := each case listed
    obtain ⟨strict, passes⟩ := isTest.passes describes allowed.1
    refine ⟨_, strict, span.has_test e mem (found.terms.atSetting w),
      keepsSign (found.terms.unknowns (inside z inS) allowed.1) meets (describes.switches z),
      fun x isPoint => ?_⟩
    obtain ⟨y, cell, _, side⟩ := pattern x isPoint
    rw [← side, ← (Composition.hypothesis_eq_some.1 cell).2, ← passes x (inside x isPoint),
      ← valueWith_monomials]⟩

end Certify.Formulas.Signs
