import Checker.Formulas.Theories.Outcomes
import Checker.Formulas.Theories.Patterns
/-! # The theory `formula_linear`: linear arithmetic on the points and the parameters together -/
namespace Certify.Formulas.Theories.Linear
open OrderedField Lean.Grind

variable {σ : Signature} {terms : Terms σ}

/-- Points are compared by their first coordinate, which is term 0. -/
def axes (terms : Terms σ) : Axes := fun _ _ x y => terms.atPoint x 0 ≤ terms.atPoint y 0

theorem isOrder (K : OrderedField) : TotalPreorder (axes terms K 0) :=
  ⟨fun _ _ => Std.le_total, fun _ _ _ => Std.le_trans⟩

/-- The first coordinate at slot `i + 1`, less that at slot `i`, is at least 0. -/
def gap (i multiplier : Nat) : Summand :=
  ⟨[(⟨i + 1, 0, [0], []⟩, 1), (⟨i, 0, [0], []⟩, -1)], true, multiplier⟩

theorem gap_agrees {holds : Variable → Prop} (copies : Copies terms holds) {i multiplier : Nat}
    (sorted : axes terms copies.K 0 (copies.point i) (copies.point (i + 1))) :
    (gap i multiplier).Agrees copies.unknowns := by
  simp only [Summand.Agrees, gap, Sparse.value_cons, Sparse.value_nil, Copies.unknowns,
    Unknown.value, MixedMonomial.value, Monomial.value_cons, Monomial.value_nil, ofRat_neg,
    ofRat_one, iff_true, Semiring.mul_one, Ring.neg_mul, Semiring.one_mul]
  unfold axes at sorted
  grind only

/-- A multiplier for each gap, which may be 0. Then five numbers for each test: its term, its
pattern, its slot, whether it holds, and its multiplier. -/
def combination (question : Question terms) (all : Inequalities terms) (patterns : Nat)
    (numbers : Array Nat) : question.Cited (axes terms) := do
  let gaps := question.size - 1
  ensure (gaps < numbers.size && (numbers.size - gaps) % 5 == 0)
    "give a number for each gap, and five for each test"
  let outcomes ← (List.range ((numbers.size - gaps) / 5)).mapM fun test => do
    let entry (k : Nat) := numbers.getD (gaps + 5 * test + k) 0
    ensure (entry 1 < patterns) s!"a pattern must be an integer from 0 to {patterns - 1}"
    ensure (entry 2 < question.size) s!"a slot must be an integer from 0 to {gaps}"
    all.outcome (entry 0) (entry 1) (entry 2) (entry 3) (entry 4)
  let used := (List.range gaps).filter (numbers.getD · 0 != 0)
  farkas (used.map fun i => gap i (numbers.getD i 0)) outcomes fun _ ⟨copies, answer⟩ =>
    ⟨copies, List.forall_mem_map.2 fun i mem => gap_agrees copies <|
      answer.sorted i (Nat.add_lt_of_lt_sub (List.mem_range.1 (List.mem_filter.1 mem).1))⟩

def refute (settings : Settings) (question : Question terms) :
    Reading (PLift (∀ holds, ¬ question.possible (axes terms) holds)) :=
  let all := Inequalities.of terms
  question.refute (axes terms) settings fun
    | levels, "farkas", numbers => do
      combination question all levels.patterns (← numbers.toArray.mapM levels.asNumber)
    | _, name, _ => noSuchAxiom [] name

end Certify.Formulas.Theories.Linear
