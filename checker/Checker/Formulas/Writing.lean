import Checker.Formulas.Compositions
import Checker.Formulas.Translation
/-! # Writing a composition into a list of terms, with any terms in the places of its variables -/
namespace Certify.Formulas
open OrderedField Build

variable {σ : Signature} {K : OrderedField} {v : Nat → K} {α : Type}

/-- The least value of a finite variable, or 0. -/
def Scale.first : Scale → Int
  | .integers low _ => low
  | _ => 0

namespace Maker
variable (maker : Maker σ)

def tree (answer : α → Build σ Nat) : Shape → List α → Build σ Nat
  | .leaf y, _ => number y
  | .node left right, test :: rest => do
    let goesRight ← answer test
    let onLeft ← tree answer left (rest.take left.nodes)
    let onRight ← tree answer right (rest.drop left.nodes)
    maker.make .ifElse [goesRight, onRight, onLeft]
  | .node .., [] => number 0

theorem tree_gives {answer : α → Build σ Nat} {unit : α → List K → K} {x : List K}
    (gives : ∀ a, (answer a).Gives v (v · = unit a x)) (shape : Shape) (units : List α) :
    (maker.tree answer shape units).Gives v (v · = treeOf shape (units.map unit) x) := by
  fun_induction tree maker answer shape units with
  | case1 | case3 => exact (Gives.number _).mono (by simp [treeOf])
  | case2 left right test rest ihLeft ihRight =>
    exact (gives test).bind fun _ here => ihLeft.bind fun _ onLeft => ihRight.bind fun _ onRight =>
      (maker.gives ..).mono fun _ same => by simp [same, Op.apply, treeOf, here, onLeft, onRight]

end Maker

def Build.network (answer : α → List Nat → Build σ Nat) (arity : Nat) :
    (layers : List Nat) → List α → (signals : List Nat) → Build σ Nat
  | [], _, [] => number 0
  | [], _, output :: _ => pure output
  | width :: later, units, signals => do
    let point := signals.rightpad arity (← number 0)
    network answer arity later (units.drop width) (← each (answer · point) (units.take width))

theorem Build.Gives.network {answer : α → List Nat → Build σ Nat} {unit : α → List K → K}
    (arity : Nat)
    (gives : ∀ a x, (answer a x).Gives v (v · = unit a (x.map v))) (layers : List Nat)
    (units : List α) (signals : List Nat) : (network answer arity layers units signals).Gives v
      (v · = networkOf arity layers (units.map unit) (signals.map v)) := by
  fun_induction Build.network answer arity layers units signals with
  | case1 => exact (Gives.number _).mono (by simp [networkOf])
  | case2 => exact .pure rfl
  | case3 width later units signals ih =>
    exact (Gives.number _).bind fun _ zero => (Gives.each (observe := v) fun a _ => gives a _).bind
      fun _ outputs => (ih _).mono fun _ same => by
        simp [same, outputs, networkOf, zero, Function.comp_def]

namespace Composition

/-- The label's term, given the terms `w` for the parameters and `x` for the coordinates. -/
def write (maker : Maker σ) : Composition → (w x : List Nat) → Build σ Nat
  | .formula it, w, x => maker.translate (it.domain.coordinates ++ it.parameters) (x ++ w) it.label
  | .tree shape base, w, x => maker.tree (base.write maker · x) shape (base.shares shape.nodes w)
  | .network _ layers base, w, x =>
    Build.network (base.write maker) base.domain.coordinates.length layers
      (base.shares layers.sum w) x

theorem write_gives (maker : Maker σ) (it : Composition) (w x : List Nat) :
    (it.write maker w x).Gives v (v · = it.label (w.map v) (x.map v)) := by
  induction it generalizing w x with
  | formula it => exact (maker.translate_gives ..).mono (by simp [label])
  | tree shape base ih =>
    exact (maker.tree_gives (unit := fun own => base.label (own.map v)) (ih · x) ..).mono
      (by simp [label, runs_map, Function.comp_def])
  | network _ layers base ih =>
    exact (Gives.network (unit := fun own => base.label (own.map v)) _ ih ..).mono
      (by simp [label, runs_map, Function.comp_def])

/-- The conjunction of the copies' conditions. The numbers of a point come first, as in the Python
verifier, which writes a condition at some point. -/
def conjoinCopies (maker : Maker σ) (base : Composition) (condition : List Nat → Build σ Nat)
    (shares : List (List Nat)) : Build σ Nat := do
  let always ← number 1
  let coordinates := if base.hasCondition then base.domain.coordinates else []
  let _ ← each (fun scale : Scale => number scale.first) coordinates
  maker.chain .and condition always shares

/-- The term that says that the setting meets the condition. -/
def writeCondition (maker : Maker σ) : Composition → (w : List Nat) → Build σ Nat
  | .formula { condition := none, .. }, _ => number 1
  | .formula { condition := some condition, parameters, .. },
    w => maker.translate parameters w condition >>= truth
  | .tree shape base, w =>
    conjoinCopies maker base (base.writeCondition maker) (base.shares shape.nodes w)
  | .network _ layers base, w =>
    conjoinCopies maker base (base.writeCondition maker) (base.shares layers.sum w)

theorem writeCondition_gives (maker : Maker σ) (it : Composition) (w : List Nat) :
    (it.writeCondition maker w).Gives v (v · = K.ofTruth (it.Meets (w.map v))) := by
  induction it generalizing w with
  | formula it =>
    obtain ⟨_, _, _, _ | condition⟩ := it
    · exact (Gives.number 1).mono (by simp [Meets])
    · exact (maker.translate_gives ..).bind fun _ value =>
        (Gives.truth _).mono (by simp [Meets, value])
  | tree _ _ ih | network _ _ _ ih =>
    exact (Gives.number 1).bind fun _ one => .after fun _ =>
      (maker.conjoin_gives (p := True) ih (by simpa using one) _).mono (by simp [Meets, runs_map])

/-- The terms of the scores, if the label is an argmax. -/
def writeScores (maker : Maker σ) : Composition → (w x : List Nat) → Build σ (List Nat)
  | .formula { label := .apply .argmax scores, domain, parameters, .. }, w, x =>
    each (maker.translate (domain.coordinates ++ parameters) (x ++ w)) scores
  | _, _, _ => pure []

theorem writeScores_gives (maker : Maker σ) (it : Composition) (w x : List Nat) :
    (it.writeScores maker w x).Gives v fun scores =>
      scores ≠ [] → it.label (w.map v) (x.map v) = Operation.argmax.apply (scores.map v) := by
  unfold writeScores
  split
  · exact (Gives.each (observe := v) fun score _ => maker.translate_gives _ _ score).mono
      fun _ same _ => by simp [same, label, Expr.value]
  · exact .pure (absurd rfl)

end Certify.Formulas.Composition
