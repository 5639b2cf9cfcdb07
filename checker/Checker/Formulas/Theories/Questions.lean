import Checker.Formulas.Evaluation
import Checker.Formulas.Facts
import Checker.Formulas.Theories.Answers
/-! # Reading the question of a theory with patterns, and the bound that a refutation gives -/
namespace Certify.Formulas
open OrderedField

/-- The first listed point, or else the least one. -/
def Domain.somePoint (domain : Domain) : Check domain.Point := do
  let first := (domain.listed.bind List.head?).getD (domain.coordinates.map (·.first))
  let ⟨x, allowed⟩ ← Values.check domain.coordinates first
  let ⟨listed⟩ ← require (∀ points ∈ domain.listed, x ∈ points) "on needs a point"
  return ⟨x, fun K => ⟨allowed K, fun points isListed => ⟨x, listed points isListed, rfl⟩⟩⟩

namespace Theories
variable {it : Composition} (compiled : Compiled it) (written : Written it)

abbrev labelsOf : Array Rat := (compiled.labelValues.map fun y : Int => (y : Rat)).toArray

def Question.of (size : Nat) (supposed : Supposed) : Question written.terms :=
  ⟨written.root, written.condition, labelsOf compiled, size, supposed⟩

theorem Question.isAbout (size : Nat) (supposed : Supposed) (point : it.domain.Point)
    (K : OrderedField) :
    (Question.of compiled written size supposed).IsAbout it.domain (it.functions (K := K)) := by
  have count : (of compiled written size supposed).labels.size = compiled.labelValues.length := by
    simp [of]
  have label y (isLabel : y < compiled.labelValues.length) :
      (of compiled written size supposed).label K y = K.ofInt compiled.labelValues[y] := by
    simp [of, label, isLabel]
  refine ⟨rfl, ⟨_, point.property K⟩, count ▸ ⟨fun y z less isLabel => ?_, ?_⟩, fun f member => ?_⟩
  · rw [label z isLabel, label y (by omega), ofInt_lt]
    exact List.pairwise_iff_getElem.1 compiled.increasing _ _ _ _ less
  · intro f x member inside
    obtain ⟨w, allowed, rfl⟩ := Composition.functions_iff.1 member
    obtain ⟨_, mem, value⟩ := compiled.label_mem inside.1 allowed.1
    obtain ⟨y, isLabel, rfl⟩ := List.getElem_of_mem mem
    exact ⟨y, isLabel, value.trans (label y isLabel).symm⟩
  · obtain ⟨w, allowed, rfl⟩ := Composition.functions_iff.1 member
    refine ⟨w, allowed.1, fun x inside => ⟨?_, written.value_root inside.1 allowed.1⟩⟩
    simp [of, written.value_condition inside.1 allowed.1, allowed.2]

/-- A theory with patterns, given its order of the slots and how it checks a refutation. -/
def answer (step : Step) (axes : Axes) (order : ∀ K, TotalPreorder (axes K 0))
    (refute : (question : Question written.terms) →
      Reading (PLift (∀ holds, ¬ question.possible axes holds))) :
    Reading (List (Bound (.composition it))) := do
  step.keys.expectKeys ["size"] ["dimension", "most"]
  ensure ((step.keys.get "dimension" matches .null) != (step.keys.get "most" matches .null))
    "give either dimension or most"
  let ⟨size, positive⟩ ← (step.keys.get "size").asNatural "size" (least := 1)
  step.settings.digits.allow size "the number of patterns"
  let point ← it.domain.somePoint
  have about supposed K := Question.isAbout compiled written size supposed point K
  match ← (step.keys.get "most").optional (·.asNatural "most") with
  | some ⟨most, _⟩ =>
    let ⟨refuted⟩ ← refute (.of compiled written size (.moreTraces most))
    return [.atMost (.growth size) most fun K _ ⟨S, short, many⟩ => Nat.le_of_not_lt fun more =>
      ((about _ K).possible_of_traces (order K) rfl ⟨S, short, many.mono more fun _ => id⟩).elim
        refuted]
  | none =>
    let q ← step.dimension
    let labels := (labelsOf compiled).size
    let ⟨kind, isKind⟩ ← Slots.readKind step.settings q labels
    let splits := (Slots.splitsOf labels (onNumbers kind)).toArray
    let ⟨refuted⟩ ← refute (.of compiled written size (.shattered splits))
    return [.atMost q (size - 1) fun K _ reached => Nat.le_sub_one_of_lt <| Nat.lt_of_not_le
      fun large => Exists.elim
        ((about _ K).possible_of_shattered (order K) positive isKind rfl reached large) refuted]

end Theories
end Certify.Formulas
