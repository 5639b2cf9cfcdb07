import Checker.Formulas.Lemmas.Dependence
/-! # The bound on a union of families of thresholds -/
namespace Certify.Formulas

variable {σ : Signature} {K : OrderedField}

/-- The sets of points whose labels are on a given side are nested, as the setting varies. -/
def Terms.IsChain (terms : Terms σ) (root : Nat) : Prop :=
  ∀ (K : OrderedField) (side : K → Prop) (w w' : σ.Setting K),
    let Within (w w' : σ.Setting K) := ∀ x, Allowed σ.point x →
      side (terms.value x w.val root) → side (terms.value x w'.val root)
    Within w w' ∨ Within w' w

/-- The test p(x) + q(w) >= 0 accepts more points as q(w) grows. -/
theorem Terms.IsRenamedTest.isChain {terms : Terms σ} {root : Nat} {f : Polynomial}
    (isTest : terms.IsRenamedTest root f) (separable : f.isSeparable) : terms.IsChain root := by
  intro K side w w'
  obtain ⟨rename, label⟩ := isTest K
  obtain ⟨p, q, sum⟩ := Polynomial.exists_separation (K := K) separable
  have outcome (w : σ.Setting K) {x} (point : Allowed σ.point x) :
      side (terms.value x w.val root) ↔
        0 ≤ p (terms.atPoint x) + q (terms.atSetting w.val) ∧ side (rename True) ∨
        ¬ 0 ≤ p (terms.atPoint x) + q (terms.atSetting w.val) ∧ side (rename False) := by
    rw [label (terms.unknowns point w.property), sum]
    by_cases holds : 0 ≤ p (terms.atPoint x) + q (terms.atSetting w.val) <;> simp [holds]
  by_cases direction : q (terms.atSetting w.val) ≤ q (terms.atSetting w'.val) ↔ side (rename True)
  case' pos => left
  case' neg => right
  all_goals
    intro x point
    rw [outcome w point, outcome w' point]
    clear outcome sum label
    grind only

/-- The label has no parameter, or is a threshold on one axis. -/
def Terms.requireChain (terms : Terms σ) (root : Nat) : Check (PLift (terms.IsChain root)) := do
  if unused : (terms.get root).usesParameters = false then
    return ⟨fun _ side w w' => .inl fun x _ => Eq.mp <|
      congrArg side (terms.value_congr (fun _ => rfl) (by simp [unused]))⟩
  else
    let ⟨f, isTest⟩ ← terms.singleTest root
    let ⟨separable⟩ ← require f.isSeparable "each case must be a threshold on one axis"
    return ⟨isTest.isChain separable⟩

/-- The patterns of the label `a` that a class takes on `S`. -/
def patternsOf {X Y : Type} (H : ClassOn X Y) (a : Y) (S : List X) (T : X → Bool) : Prop :=
  ∃ h, H h ∧ ∀ x ∈ S, ∃ y, h x = some y ∧ (y = a ↔ T x)

/-- On any points, the hypotheses take at most `count` patterns of each weight. -/
def FewOfEachWeight (H : ClassOn (List K) K) (count : Nat) : Prop :=
  ∀ a S j, FewTraces (fun T => patternsOf H a S T ∧ S.countP T = j) S count

theorem Terms.IsChain.fewOfEachWeight {terms : Terms σ} {root : Nat} (chain : terms.IsChain root) :
    FewOfEachWeight (terms.hypotheses root K) 1 := fun a S _ => by
  have sides {T} (taken : patternsOf (terms.hypotheses root K) a S T) :
      ∃ w : σ.Setting K, ∀ x ∈ S, Allowed σ.point x ∧ (terms.value x w.val root = a ↔ T x) := by
    obtain ⟨h, ⟨w, gives⟩, pattern⟩ := taken
    refine ⟨w, fun x mem => ?_⟩
    obtain ⟨y, cell, side⟩ := pattern x mem
    obtain ⟨point, rfl⟩ := gives x y cell
    exact ⟨point, side⟩
  refine fewTraces_of_nested fun T T' first second => ?_
  obtain ⟨w, first⟩ := sides first
  obtain ⟨w', second⟩ := sides second
  refine (chain K (· = a) w w').imp (fun within x mem => ?_) fun within x mem => ?_
  all_goals simpa only [(first x mem).2, (second x mem).2] using within x (first x mem).1

/-- A shattered set of m points has all C(m, j) patterns of weight j. -/
theorem FewOfEachWeight.natarajan_lt {H : ClassOn (List K) K} {count m j d : Nat}
    (few : FewOfEachWeight H count) (two : AtMostTwoLabels H) (many : count < binomial m j)
    (reached : SomeSet (NShatters H) d) : d < m := by
  obtain ⟨S, nodup, rfl, shattered⟩ := reached
  obtain ⟨a, b, two⟩ := two
  refine Nat.lt_of_not_le fun large => Nat.not_le_of_lt many ?_
  rw [← List.length_take_of_le large]
  refine ((few a (S.take m) j).mono fun T weight => ⟨?_, weight⟩).binomial_le
    (nodup.sublist (List.take_sublist ..))
  exact (patterns_of_two_labels shattered two T).imp fun _ => .imp_right fun pattern x mem =>
    (pattern x (List.mem_of_mem_take mem)).imp fun _ => .imp_right And.right

/-- The least m with C(m, m/2) > count. It is at most count + 2. -/
def leastWithMorePatterns (count : Nat) (m := 1) (fuel := count + 2) :
    Option { m : Nat // count < binomial m (m / 2) } :=
  match fuel with
  | 0 => none
  | fuel + 1 =>
    if more : count < (binomials m (m / 2)).1 then some ⟨m, by rwa [binomials_eq] at more⟩
    else leastWithMorePatterns count (m + 1) fuel

end Certify.Formulas
