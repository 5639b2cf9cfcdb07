import Checker.Formulas.Lemmas.TraceCounts
import Checker.Proofs.TwoLabels
/-! # The rules `sauer_count` and `count_nodes`, on finite classes -/
namespace Certify.Formulas

variable {C : FiniteClass} {d : Nat}

theorem vcAtMost_of_value_le (proper : C.Proper) (two : C.labels ≤ 2) (small : C.value .vc ≤ d) :
    VCAtMost C.members d where
  twoLabels := ⟨0, 1, fun h x (y : Nat) member cell => by
    have : y < C.labels := (proper.over h member x y cell).2
    show @Eq Nat y 0 ∨ @Eq Nat y 1
    omega⟩
  small _ reached := Nat.le_trans ((proper.le_value_iff (q := .natarajan)).2 reached)
    (proper.value_eq_vc (q := .natarajan) two rfl ▸ small)

theorem growth_of_value_le {m : Nat} (proper : C.Proper) (total : C.Total) (two : C.labels ≤ 2)
    (small : C.value .vc ≤ d) : GrowthAtMost C.members m (sauer d m) :=
  ((vcAtMost_of_value_le proper two small).growthOn total).everywhere fun h member x outside =>
    Option.eq_none_iff_forall_ne_some.2 fun y cell => outside (proper.over h member x y cell).1

def CountedBound.onFiniteClass {size traces : Nat} (bound : CountedBound size traces)
    (proper : C.Proper) (growth : GrowthAtMost C.members size traces) : Certify.Bound C :=
  .below bound.quantity (bound.upper + 1) proper fun reaches => by
    refine Nat.not_succ_le_self _ (bound.holds growth _ ?_)
    have isCounted := bound.isCounted
    generalize bound.quantity = q at isCounted reaches
    simp only [List.mem_cons, List.not_mem_nil, or_false] at isCounted
    rcases isCounted with rfl | rfl | rfl | rfl | rfl | rfl <;> try exact reaches
    exact reaches.imp fun _ ⟨nodup, length, shattered⟩ =>
      ⟨nodup, length, fun _ => 1, fun _ => 0, by simp, shattered⟩

/-- Sauer's lemma: with vc at most d, m points have at most Phi_d(m) traces. -/
def sauerCountOfFiniteClass (step : Step) (examined : Examined C)
    (vc : { d : Nat // C.value .vc ≤ d }) : Check (Certify.Bound C) := do
  step.keys.expectKeys ["size"]
  let ⟨two⟩ ← require (C.labels ≤ 2) "vc is not defined for this class: it needs at most two labels"
  let size ← sampleSize step
  let ⟨isTotal⟩ ← require examined.isTotal "growth needs every cell to be defined"
  return .below (.growth size) (sauer vc.val size + 1) examined.proper fun many =>
    Nat.not_succ_le_self _ <|
      (growth_of_value_le examined.proper (examined.total isTotal) two vc.property).growth_le many

/-- The nodes' answers fix the label, and Sauer's lemma bounds the answers of each node.
`nested` checks the proof about the base, and returns its upper bound on vc. -/
def countNodesOfFiniteTree (step : Step) (shape : Shape) (base : Description)
    (proper : (Description.tree shape base).toClass.Proper) (examined : Examined base.toClass)
    (nested : Reading { d : Nat // base.toClass.value .vc ≤ d }) :
    Reading (Certify.Bound (Description.tree shape base).toClass) := do
  step.keys.expectKeys ["quantity", "size"]
  let size ← sampleSize step
  let ⟨two⟩ ← require (base.toClass.labels ≤ 2) "the base must have two labels"
  let ⟨isTotal⟩ ← require examined.isTotal "the base must have every cell defined"
  let ⟨d, small⟩ ← nested
  let bound ← boundFromCount step size (sauer d size ^ shape.nodes)
  return bound.onFiniteClass proper fun S short =>
    growth_of_value_le examined.proper (examined.total isTotal) two small S short
      |>.reductionTree shape

end Certify.Formulas
