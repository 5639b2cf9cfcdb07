import Checker.Formulas.Facts
import Checker.Formulas.Lemmas.Argmax
import Checker.Formulas.Lemmas.Balls
import Checker.Formulas.Lemmas.Chains
import Checker.Formulas.Lemmas.ConvexPosition
import Checker.Formulas.Lemmas.Measures
import Checker.Formulas.Lemmas.TraceCounts
/-! # The lemmas on formulas, as rules. docs/formula-rules.md has the proofs in words. -/
namespace Certify.Formulas.Lemmas

variable {it : Composition} {K : OrderedField} {h : List K → Option K}

theorem gives_of_member {label : List K → List K → K} (member : (Family.composition it).members K h)
    (same : ∀ {x w}, Allowed it.domain.coordinates x → Allowed it.parameters w →
      label x w = it.label w x) : it.signature.Gives label h := by
  obtain ⟨w, allowed, rfl⟩ := Composition.members_iff.1 member
  refine ⟨⟨w, allowed.1⟩, fun x y cell => ?_⟩
  obtain ⟨inside, rfl⟩ := Composition.hypothesis_eq_some.1 cell
  exact ⟨inside.1, (same inside.1 allowed.1).symm⟩

def vcBound (compiled : Compiled it)
    (bound : { most : Nat // NatarajanAtMost (compiled.terms.hypotheses compiled.root) most }) :
    Bound (.composition it) :=
  .atMost .vc bound.val fun K =>
    bound.property K _ fun _ member => gives_of_member member compiled.value_root

/-- An inequality that is linear in t coefficients has vc at most t. -/
def dependence : FormulaRule := fun step _ compiled _ => do
  step.keys.expectKeys []
  return [vcBound compiled (← compiled.terms.dependence compiled.root)]

/-- k halfplanes cut at most k arcs from a convex polygon. -/
def convexPosition : FormulaRule := fun step _ compiled _ => do
  step.keys.expectKeys []
  return [vcBound compiled (← compiled.terms.convexPosition compiled.root)]

/-- natarajan is at most the dimension that the differences of the scores span. -/
def argmax : FormulaRule := fun step _ compiled _ => do
  step.keys.expectKeys []
  let ⟨isArgmax⟩ ← require (compiled.scores ≠ []) "the label must be an argmax"
  let ⟨most, bounded⟩ ← compiled.terms.argmax compiled.scores isArgmax
  return [.atMost .natarajan most fun K => bounded K _ fun _ member =>
    gives_of_member member fun point setting =>
      ((compiled.sound (compiled.terms.model_value point setting)).2.2 isArgmax).symm.trans
        (compiled.value_root point setting)]

def patternsOfEachWeight : Measure where
  AtMost := FewOfEachWeight
  empty _ _ _ := .of_empty fun _ ⟨⟨_, member, _⟩, _⟩ => member
  union first second a S j := ((first a S j).union (second a S j)).mono
    fun _ ⟨⟨h, member, pattern⟩, weight⟩ =>
      member.imp (⟨⟨h, ·, pattern⟩, weight⟩) (⟨⟨h, ·, pattern⟩, weight⟩)
  mono few within a S j := (few a S j).mono fun _ => .imp_left (.imp fun h => .imp_left (within h))

/-- A threshold takes at most one pattern of each weight. So a union of c families of them
shatters no m points with C(m, m/2) > c. -/
def chains : FormulaRule := fun step it compiled _ => do
  step.keys.expectKeys ["cases"]
  let cases ← compiled.readCases step
  let ⟨count, few⟩ ← patternsOfEachWeight.sumOverCases step.settings cases fun terms root => do
    let ⟨chain⟩ ← terms.requireChain root
    return ⟨1, fun K => patternsOfEachWeight.mono chain.fewOfEachWeight <| by
      classical
      rintro _ ⟨_, ⟨w, rfl⟩, rfl⟩
      exact ⟨w, fun _ _ cell => (Option.ite_some_none_eq_some.1 cell).imp And.left Eq.symm⟩⟩
  let ⟨two⟩ ← compiled.requireTwoLabels
  let some ⟨m, many⟩ := leastWithMorePatterns count | (reject "there are too many cases" : Check _)
  return [.atMost .vc (m - 1) fun K _ reached =>
    Nat.le_sub_one_of_lt (FewOfEachWeight.natarajan_lt (few K) (two K) many reached)]

def tracesOn (size : Nat) : Measure where
  AtMost H := GrowthAtMost H size
  empty _ _ := .of_empty fun _ => id
  union first second S short := (first S short).union (second S short)
  mono few within S short := (few S short).mono within

def boundFromGrowth (it : Composition) (step : Step) (size traces : Nat)
    (growth : ∀ K, GrowthAtMost ((Family.composition it).members K) size traces) :
    Check (List (Bound (.composition it))) := do
  let bound ← boundFromCount step size traces
  return [.atMost bound.quantity bound.upper fun K => bound.holds (growth K)]

/-- By Sauer's lemma, tests of small vc have few joint outcomes. -/
def countTests : FormulaRule := fun step it compiled _ => do
  step.keys.expectKeys ["quantity", "size", "cases"]
  let size ← sampleSize step
  let cases ← compiled.readCases step
  let ⟨traces, few⟩ ← (tracesOn size).sumOverCases step.settings cases fun terms root => do
    let ⟨n, growth⟩ ← terms.countTests size root
    return ⟨n, fun K => GrowthOn.classOf fun S short inside =>
      growth K S short fun x mem => (inside x mem).1⟩
  boundFromGrowth it step size traces few

/-- The upper bound on vc that the facts give. -/
def vcOf (compiled : Compiled it) (facts : Facts (.composition it)) (reason : String) :
    Check { d : Nat // ∀ K, VCAtMost (it.domain.classOf (it.functions (K := K))) d } := do
  let ⟨two⟩ ← compiled.requireTwoLabels
  let known := facts.get .vc
  match bounded : known.upper with
  | none => reject reason
  | some d => return ⟨d, fun K => ⟨two K, known.bounded d bounded K⟩⟩

/-- Sauer's lemma: with vc at most d, m points have at most Phi_d(m) traces. -/
def sauerCount : FormulaRule := fun step _ compiled proof => do
  step.keys.expectKeys ["size"]
  let ⟨d, vc⟩ ← vcOf compiled proof.facts "this needs an upper bound on vc first"
  let size ← sampleSize step
  return [.atMost (.growth size) (sauer d size) fun K _ =>
    (vc K).growthOfFunctions.classOf.growth_le]

/-- The upper bound on vc that a nested proof gives. -/
def nestedVC {family : Family} (proof : Proof family) (settings : Settings) (it : Composition) :
    Reading { d : Nat // ∀ K, VCAtMost (it.domain.classOf (it.functions (K := K))) d } := do
  vcOf (← it.compile settings) (← proof.nested (.composition it)) "the nested proof must bound vc"

/-- The traces of these layers on so many `points`, with a nested proof for a unit of each. -/
def countLayers {family : Family} (proof : Proof family) (settings : Settings) (base : Composition)
    (size inputs points : Nat) (fewer : points ≤ size) : (layers : List Nat) →
    Reading { n : Nat // ∀ K : OrderedField, GrowthOn (realSpace inputs).Has
      (networkFunctions (K := K) base.functions base.domain.coordinates.length layers) points n }
  | [] => return ⟨1, fun _ _ _ _ => .of_agree _ fun _ same x _ => congrFun same x⟩
  | width :: later => do
    let ⟨d, unit⟩ ← nestedVC proof settings (.network (realSpace inputs) [1] base)
    let ⟨n, rest⟩ ←
      countLayers proof settings base size width (min size (2 ^ width)) (Nat.min_le_left ..) later
    return ⟨sauer d points ^ width * n, fun K => .network (unit K) fewer (rest K)⟩

/-- By Sauer's lemma, a tree or a network of classes of small vc has few traces. -/
def countNodes : FormulaRule
  | _, .formula _, _, _ => (reject "this holds only for a tree or a network" : Check _)
  | step, .tree shape base, _, proof => do
    step.keys.expectKeys ["quantity", "size"]
    let size ← sampleSize step
    let ⟨d, vc⟩ ← nestedVC proof step.settings base
    boundFromGrowth (.tree shape base) step size (sauer d size ^ shape.nodes) fun K =>
      GrowthOn.classOf fun S short inside =>
        ((vc K).growthOfFunctions S short inside).treeFunctions shape
  | step, .network domain layers base, _, proof => do
    step.keys.expectKeys ["quantity", "size"]
    let size ← sampleSize step
    let inputs := domain.coordinates.length
    let ⟨traces, few⟩ ← countLayers proof step.settings base size inputs size (Nat.le_refl _) layers
    boundFromGrowth (.network domain layers base) step size traces fun K =>
      GrowthOn.classOf fun S short inside =>
        few K S short fun x mem => realSpace_has.2 (inside x mem).1.1

/-- With k labels, m points have at most k^m traces. -/
def everyTrace : FormulaRule := fun step it compiled _ => do
  step.keys.expectKeys ["size"]
  let ⟨size, _⟩ ← (step.keys.get "size").asNatural "size"
  step.settings.digits.allow size "the size"
  let labels := compiled.labelValues
  let ⟨someLabel⟩ ← require (0 < labels.length) "the class needs a label"
  return [.atMost (.growth size) (labels.length ^ size) fun K _ =>
    GrowthAtMost.growth_le <| GrowthOn.classOf fun S short inside => by
      refine (FewTraces.of_labels (labels := labels.map K.ofInt) (by simpa)
        fun f member x mem => ?_).of_le
        (by simpa using Nat.pow_le_pow_right someLabel short)
      obtain ⟨w, allowed, rfl⟩ := Composition.functions_iff.1 member
      obtain ⟨y, listed, same⟩ := compiled.label_mem (inside x mem).1 allowed.1
      exact same ▸ List.mem_map_of_mem listed]

/-- Balls about one centre are nested, and plain balls have vc at most d + 1. -/
def nestedBalls : FamilyRule
  | step, .centeredBalls (d + 1), _ => do
    step.keys.expectKeys []
    return [.atMost .natarajan 1 fun _ _ => centeredBalls_natarajan,
      .atMost .graph (d + 2) fun _ _ => centeredBalls_graph d.succ_pos]
  | _, _, _ => (reject "this holds only for a class of the kind centered_balls" : Check _)

end Lemmas

open Lemmas in
def lemmaRules : List (String × FamilyRule) :=
  [("dependence", dependence.onFamilies), ("argmax", argmax.onFamilies),
    ("convex_position", convexPosition.onFamilies), ("chains", chains.onFamilies),
    ("count_tests", countTests.onFamilies), ("count_nodes", countNodes.onFamilies),
    ("sauer_count", sauerCount.onFamilies), ("every_trace", everyTrace.onFamilies),
    ("nested_balls", nestedBalls)]

end Certify.Formulas
