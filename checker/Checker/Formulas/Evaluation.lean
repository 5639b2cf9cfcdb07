import Checker.Formulas.Compiled
import Checker.Core.Reading
import Checker.Trusted.Formulas.Variables
/-! # Exact values, at the points and the settings that a witness names -/
namespace Certify.Formulas
open OrderedField

variable {σ : Signature} {K : OrderedField}

/-- The values of the first `count` terms. -/
def Terms.evaluate (terms : Terms σ) (x w : Array Rat) (count : Nat) : Array Rat :=
  count.fold (init := .emptyWithCapacity count) fun t _ values =>
    let term := terms.get t
    values.push <|
      if term.op = .variable then
        if t < σ.point.length then x.getD t 0 else w.getD (t - σ.point.length) 0
      else term.op.eval (term.args.map (values.getD · 0))

theorem Terms.evaluate_sound (terms : Terms σ) (x w : List Rat) (count : Nat) :
    (terms.evaluate x.toArray w.toArray count).size = count ∧ ∀ t < count,
      terms.value (x.map K.ofRat) (w.map K.ofRat) t =
        K.ofRat ((terms.evaluate x.toArray w.toArray count).getD t 0) := by
  have entry (values : List Rat) (i) :
      (values.map K.ofRat).getD i 0 = K.ofRat (values.toArray.getD i 0) := by
    cases found : values[i]? <;> simp [found]
  simp only [evaluate, Array.emptyWithCapacity_eq]
  induction count with
  | zero => simp
  | succ count ih =>
    rw [Nat.fold_succ]
    generalize Nat.fold count _ _ = values at ih
    obtain ⟨rfl, ih⟩ := ih
    refine ⟨by simp, fun t below => ?_⟩
    obtain below | rfl := Nat.lt_succ_iff_lt_or_eq.1 below
    · simp [ih t below, Array.getElem?_push, Nat.ne_of_lt below]
    rw [Array.getD_eq_getD_getElem?, Array.getElem?_push_size, Option.getD_some]
    split
    next isVariable => rw [value, if_pos isVariable, apply_ite K.ofRat, entry, entry]
    next isOperation =>
      rw [terms.value_operation isOperation,
        ← Op.apply_ofRat (by simpa using Op.length_of_takes (terms.follows isOperation).takes),
          List.map_map]
      exact congrArg _ (List.map_congr_left fun a mem => ih a (terms.args_lt mem))

def Terms.valueAt (terms : Terms σ) (x w : List Rat) (t : Nat) : Rat :=
  (terms.evaluate x.toArray w.toArray (t + 1)).getD t 0

theorem Terms.value_ofRat (terms : Terms σ) (x w : List Rat) (t : Nat) :
    terms.value (x.map K.ofRat) (w.map K.ofRat) t = K.ofRat (terms.valueAt x w t) :=
  (terms.evaluate_sound x w (t + 1)).2 t (Nat.lt_succ_self t)

theorem Scale.allows_of_has {scale : Scale} {r : Rat} (has : scale.has r) :
    scale.Allows (K.ofRat r) := by
  cases scale <;>
    simp only [Scale.has, Bool.or_eq_true, Bool.and_eq_true, beq_iff_eq, decide_eq_true_eq] at has
  · trivial
  · rcases has with rfl | rfl <;> simp [Allows]
  · exact ⟨r.num, has.1.2, has.2, by rw [← ofRat_intCast, intCast_num has.1.1]⟩

/-- Exact values, one for each variable. -/
abbrev Values (scales : List Scale) :=
  { values : List Rat // ∀ K : OrderedField, Allowed scales (values.map K.ofRat) }

def requireAllowed (scales : List Scale) (values : List Rat) :
    Check (PLift (∀ K : OrderedField, Allowed scales (values.map K.ofRat))) := do
  let ⟨fit⟩ ← require
    (values.length = scales.length ∧ ∀ pair ∈ scales.zip values, pair.1.has pair.2)
    "a variable cannot have this value"
  return ⟨fun _ => ⟨by simpa using fit.1, by
    rw [List.zip_map_right]
    exact List.forall_mem_map.2 fun pair mem => Scale.allows_of_has (fit.2 pair mem)⟩⟩

def Values.check (scales : List Scale) (values : List Rat) : Check (Values scales) :=
  return ⟨values, (← requireAllowed scales values).down⟩

abbrev Domain.Point (domain : Domain) :=
  { x : List Rat // ∀ K : OrderedField, domain.Has (x.map K.ofRat) }

def Domain.readPoint (domain : Domain) (settings : Settings) (json : Json) :
    Check domain.Point := do
  let x ← readValues settings domain.coordinates "a point" json
  let ⟨allowed⟩ ← requireAllowed domain.coordinates x
  let ⟨listed⟩ ← require (∀ points ∈ domain.listed, x ∈ points)
    "a point must be one of those listed"
  return ⟨x, fun K => ⟨allowed K, fun points isListed => ⟨x, listed points isListed, rfl⟩⟩⟩

/-- The values of all the parameters. A tree or a network lists a setting for each copy. -/
def Composition.readParameters (settings : Settings) : Composition → Json → Check (List Rat)
  | .formula it, json => readValues settings it.parameters "a hypothesis" json
  | .tree shape base, json => do
    (← json.asListOf shape.nodes "a hypothesis").toList.flatMapM (base.readParameters settings)
  | .network _ layers base, json => do
    (← json.asListOf layers.sum "a hypothesis").toList.flatMapM (base.readParameters settings)

abbrev Composition.Setting (it : Composition) :=
  { w : List Rat // ∀ K : OrderedField, it.Allows (w.map K.ofRat) }

/-- A composition that can be evaluated. -/
structure Evaluator (it : Composition) where
  written : Written it
  /-- A condition is evaluated at this point, on which it does not depend. -/
  anyPoint : Values it.domain.coordinates

def Written.evaluator {it : Composition} (written : Written it) : Check (Evaluator it) :=
  return ⟨written, ← Values.check _ (it.domain.coordinates.map (·.first))⟩

namespace Evaluator
variable {it : Composition} (evaluator : Evaluator it)

def meets (w : List Rat) : Bool :=
  !it.hasCondition ||
    evaluator.written.terms.valueAt evaluator.anyPoint w evaluator.written.condition != 0

theorem meets_iff {w : List Rat} (allowed : Allowed it.parameters (w.map K.ofRat)) :
    evaluator.meets w ↔ it.Meets (w.map K.ofRat) := by
  have value := congrArg (· = (0 : K))
    (evaluator.written.value_condition (evaluator.anyPoint.property K) allowed)
  simp only [Terms.value_ofRat, ofRat_eq_zero, ofTruth_eq_zero] at value
  cases has : it.hasCondition
  · simp [meets, has, it.meets_of_no_condition has]
  · simp [meets, has, value]

def checkSetting (values : List Rat) : Check it.Setting := do
  let ⟨w, allowed⟩ ← Values.check it.parameters values
  let ⟨meets⟩ ← require (evaluator.meets w) "a hypothesis does not meet `where`"
  return ⟨w, fun K => ⟨allowed K, (evaluator.meets_iff (allowed K)).1 meets⟩⟩

def readSetting (settings : Settings) (json : Json) : Check it.Setting :=
  it.readParameters settings json >>= evaluator.checkSetting

def label (w x : List Rat) : Rat := evaluator.written.terms.valueAt x w evaluator.written.root

theorem hypothesis_eq {w x : List Rat} (allowed : Allowed it.parameters (w.map K.ofRat))
    (inside : it.domain.Has (x.map K.ofRat)) :
    it.hypothesis (w.map K.ofRat) (x.map K.ofRat) = some (K.ofRat (evaluator.label w x)) :=
  Composition.hypothesis_eq_some.2
    ⟨inside, (evaluator.written.value_root inside.1 allowed).symm.trans (Terms.value_ofRat ..)⟩

end Certify.Formulas.Evaluator
