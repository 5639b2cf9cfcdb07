import Checker.Formulas.Lemmas.Polynomials
import Checker.Formulas.Terms
/-! # Tests as polynomials

An unknown is a term that depends on the point alone or on the parameters alone. A test compares
two terms that are built from unknowns and numbers by sums and products. -/
namespace Certify.Formulas
open OrderedField

variable {σ : Signature} {K : OrderedField}

namespace Terms
variable (terms : Terms σ)

/-- `v` is a model, with which `x` agrees on the point's unknowns and `w` on the parameters'. -/
structure Unknowns (v x w : Nat → K) : Prop where
  model : terms.Model v
  point : ∀ t, (terms.get t).usesParameters = false → x t = v t
  setting : ∀ t, (terms.get t).usesPoint = false → w t = v t

/-- The values of the point's unknowns, which need no setting. -/
noncomputable def atPoint (x : List K) : Nat → K := terms.value x []

/-- The values of the parameters' unknowns, which need no point. -/
noncomputable def atSetting (w : List K) : Nat → K := terms.value [] w

theorem unknowns {x w : List K} (point : Allowed σ.point x) (setting : Allowed σ.parameters w) :
    terms.Unknowns (terms.value x w) (terms.atPoint x) (terms.atSetting w) where
  model := terms.model_value point setting
  point _ unused := terms.value_congr (fun _ => rfl) (by simp [unused])
  setting _ unused := terms.value_congr (by simp [unused]) fun _ => rfl

/-- A polynomial whose value is that of the term `t`. -/
abbrev Expansion (t : Nat) := { f : Polynomial //
  ∀ {K : OrderedField} {v x w : Nat → K}, terms.Unknowns v x w → f.value x w = v t }

/-- A polynomial whose value is the difference of two terms. -/
abbrev Difference (left right : Nat) := { f : Polynomial //
  ∀ {K : OrderedField} {v x w : Nat → K}, terms.Unknowns v x w → f.value x w = v left - v right }

/-- The polynomial f of a term that says f >= 0. -/
abbrev Test (t : Nat) := { f : Polynomial //
  ∀ {K : OrderedField} {v x w : Nat → K}, terms.Unknowns v x w → v t = K.ofTruth (0 ≤ f.value x w) }

theorem Model.apply {terms : Terms σ} {v : Nat → K} (model : terms.Model v) {t : Nat} {op : Op}
    {args : List Nat} (sameOp : (terms.get t).op = op) (sameArgs : (terms.get t).args = args)
    (isOperation : op ≠ .variable := by simp) : v t = op.apply (args.map v) :=
  sameOp ▸ sameArgs ▸ (model t).value (sameOp ▸ isOperation)

/-- The term as a polynomial, given those of earlier terms, and the work with that which it took. -/
def expand (found : Std.DHashMap Nat terms.Expansion) (work t : Nat) :
    Check (Option (terms.Expansion t) × Nat) := do
  let allow (work : Nat) := terms.settings.expansion.allow (10 * work) "a polynomial"
  match isOp : (terms.get t).op, operands : (terms.get t).args with
  | .number r, _ =>
    return (some ⟨.constant r, fun unknowns =>
      Polynomial.value_constant.trans (unknowns.model.apply isOp rfl).symm⟩, work)
  | .add, [a, b] =>
    let (some f, some g) := (found.get? a, found.get? b) | return (none, work)
    let work := work + f.val.length + g.val.length
    allow work
    return (some ⟨f.val.add g.val, fun unknowns => by
      rw [unknowns.model.apply isOp operands]
      exact Sparse.value_add.trans (congr (congrArg _ (f.2 unknowns)) (g.2 unknowns))⟩, work)
  | .mul, [a, b] =>
    let (some f, some g) := (found.get? a, found.get? b) | return (none, work)
    let work := work + f.val.length * g.val.length
    allow work
    return (some ⟨f.val.mul g.val, fun unknowns => by
      rw [unknowns.model.apply isOp operands, Polynomial.value_mul, f.2 unknowns, g.2 unknowns]
      rfl⟩, work)
  | _, _ =>
    if unused : (terms.get t).usesParameters = false then
      return (some ⟨.ofPoint t, fun unknowns =>
        Polynomial.value_ofPoint.trans (unknowns.point t unused)⟩, work)
    else if unused : (terms.get t).usesPoint = false then
      return (some ⟨.ofParameters t, fun unknowns =>
        Polynomial.value_ofParameters.trans (unknowns.setting t unused)⟩, work)
    else return (none, work)

/-- `left - right`, and the work that it took. There is no polynomial if an operation other than
a sum or a product mixes the point and the parameters. -/
def difference (left right : Nat) : Check (Option (terms.Difference left right) × Nat) := do
  let mut found : Std.DHashMap Nat terms.Expansion := {}
  let mut work := 0
  for t in terms.below [left, right] do
    let (expansion, total) ← terms.expand found work t
    work := total
    if let some f := expansion then found := found.insert t f
  let (some f, some g) := (found.get? left, found.get? right) | return (none, work)
  return (some ⟨f.val.sub g.val, fun unknowns =>
    Sparse.value_sub.trans (congr (congrArg _ (f.2 unknowns)) (g.2 unknowns))⟩, work)

/-- The term's polynomial if it is a test, and the work that it took. -/
def inequality (t : Nat) : Check (Option (terms.Test t) × Nat) := do
  match isOp : (terms.get t).op, operands : (terms.get t).args with
  | .ge, [left, right] =>
    let (difference, work) ← terms.difference left right
    let some f := difference | return (none, work)
    return (some ⟨f.val, fun unknowns => by
      rw [unknowns.model.apply isOp operands, f.2 unknowns, Lean.Grind.OrderedAdd.sub_nonneg_iff]
      rfl⟩, work)
  | _, _ => return (none, 0)

/-- The term `t` is a fixed function of the term `core`. -/
def Renames (t core : Nat) : Prop :=
  ∀ K : OrderedField, ∃ rename : K → K, ∀ v, terms.Model v → v t = rename (v core)

/-- Strips each outer `not c`, and `a if c else b` for numbers a and b, down to c. -/
def core (root : Nat) : { core : Nat // terms.Renames root core } :=
  go root fun _ => ⟨id, fun _ _ => rfl⟩
where
  go (t : Nat) (renames : terms.Renames root t) : { core : Nat // terms.Renames root core } :=
    match isOp : (terms.get t).op, operands : (terms.get t).args with
    | .not, [c] => go c fun K => (renames K).elim fun rename same =>
      ⟨fun y => rename (Op.not.apply [y]), fun v model =>
        (same v model).trans (congrArg rename (model.apply isOp operands))⟩
    | .ifElse, [c, yes, no] =>
      match first : (terms.get yes).op, second : (terms.get no).op with
      | .number a, .number b => go c fun K => (renames K).elim fun rename same =>
        ⟨fun y => rename (Op.ifElse.apply [y, K.ofRat a, K.ofRat b]), fun v model => by
          rw [same v model, model.apply isOp operands]
          simp only [List.map, model.apply first rfl, model.apply second rfl]
          rfl⟩
      | _, _ => ⟨t, renames⟩
    | _, _ => ⟨t, renames⟩
  termination_by t
  decreasing_by all_goals exact terms.args_lt (operands ▸ .head _)

/-- The term `t` is a fixed function of whether f >= 0. -/
def IsRenamedTest (t : Nat) (f : Polynomial) : Prop :=
  ∀ K : OrderedField, ∃ rename : Prop → K, ∀ {v x w}, terms.Unknowns v x w →
    v t = rename (0 ≤ f.value x w)

/-- The polynomial of the term's core, which must be a test. -/
def singleTest (t : Nat) : Check { f : Polynomial // terms.IsRenamedTest t f } := do
  let ⟨core, renames⟩ := terms.core t
  let (some f, _) ← terms.inequality core
    | reject "this needs one polynomial inequality, or its fixed negation"
  return ⟨f.val, fun K => (renames K).elim fun rename same =>
    ⟨fun holds => rename (K.ofTruth holds), fun unknowns => by
      rw [same _ unknowns.model, f.2 unknowns]⟩⟩

end Certify.Formulas.Terms
