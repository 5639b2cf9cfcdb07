import Std.Data.HashSet
import Checker.Formulas.Writing
/-! # A composition with its own list of terms, and its labels -/
namespace Certify.Formulas
open OrderedField Build

variable {σ : Signature} {K : OrderedField}

abbrev Composition.signature (it : Composition) : Signature :=
  ⟨it.domain.coordinates, it.parameters⟩

def Signature.pointPlaces (σ : Signature) : List Nat := List.range σ.point.length

def Signature.parameterPlaces (σ : Signature) : List Nat :=
  List.range' σ.point.length σ.parameters.length

/-- A composition, written with the variables in their own places. -/
structure Written (it : Composition) where
  terms : Terms it.signature
  root : Nat
  condition : Nat
  /-- The terms of the scores, if the label is an argmax. -/
  scores : List Nat
  sound : ∀ {K : OrderedField} {v : Nat → K}, terms.Model v →
    v root = it.label (it.signature.parameterPlaces.map v) (it.signature.pointPlaces.map v) ∧
    v condition = K.ofTruth (it.Meets (it.signature.parameterPlaces.map v)) ∧
    (scores ≠ [] → v root = Operation.argmax.apply (scores.map v))

def Composition.written (it : Composition) (settings : Settings)
    (maker : Maker it.signature := .plain) :
    Check (Written it) := do
  let w := it.signature.parameterPlaces
  let x := it.signature.pointPlaces
  let build : Build it.signature _ := do
    return (← it.write maker w x, ← it.writeCondition maker w, ← it.writeScores maker w x)
  let ⟨⟨(root, condition, scores), terms, sound⟩, _⟩ ← build.run (it.signature.start settings)
  return { terms, root, condition, scores, sound {_ v} := sound (P := fun found =>
      v found.1 = _ ∧ v found.2.1 = _ ∧
        (found.2.2 ≠ [] → v found.1 = Operation.argmax.apply (found.2.2.map v))) <|
    (it.write_gives ..).bind fun _ label => (it.writeCondition_gives ..).bind fun _ meets =>
      (it.writeScores_gives ..).bind fun _ best =>
        .pure ⟨label, meets, fun some => label.trans (best some)⟩ }

namespace Written
variable {it : Composition} (written : Written it) {x w : List K}
  (point : Allowed it.domain.coordinates x) (setting : Allowed it.parameters w)
include point setting

theorem value_root : written.terms.value x w written.root = it.label w x := by
  rw [(written.sound (written.terms.model_value point setting)).1]
  congr 1
  · exact written.terms.map_value_parameters setting.1
  · exact written.terms.map_value_coordinates point.1

theorem value_condition : written.terms.value x w written.condition = K.ofTruth (it.Meets w) := by
  rw [(written.sound (written.terms.model_value point setting)).2.1]
  congr 2
  exact written.terms.map_value_parameters setting.1

end Written

/-- The branches of the outermost conditions of a term, with the conditions' own terms. -/
def Terms.branches (terms : Terms σ) (root : Nat) : Std.HashSet Nat :=
  (terms.below [root]).reverse.foldl (init := {root}) fun found t =>
    if found.contains t && (terms.get t).op == .ifElse then
      found.insertMany (terms.get t).args.tail
    else found

/-- The integers in the range of a term. -/
def Term.integers (term : Term) : List Int :=
  (List.range (term.high.floor + 1 - term.low.floor).toNat).map fun n : Nat => term.low.floor + n

theorem Term.mem_integers {term : Term} {n : Int} (low : term.low ≤ n) (high : n ≤ term.high) :
    n ∈ term.integers := by
  have : term.low.floor ≤ n := Rat.intCast_le_intCast.1 (Rat.le_trans (Rat.floor_le _) low)
  have : n ≤ term.high.floor := Rat.le_floor_iff.2 high
  exact List.mem_map.2 ⟨(n - term.low.floor).toNat, List.mem_range.2 (by omega), by omega⟩

/-- Each of the terms is a choice between two of them, or has only these values. -/
def Terms.takeOnly (terms : Terms σ) (branches : Std.HashSet Nat) (values : Std.HashSet Int) :
    Bool :=
  branches.toList.all fun t =>
    match (terms.get t).op, (terms.get t).args with
    | .ifElse, [_, yes, no] => branches.contains yes && branches.contains no
    | _, _ => (terms.get t).grid == 1 && (terms.get t).integers.all values.contains

theorem Terms.takeOnly_sound {terms : Terms σ} {branches : Std.HashSet Nat}
    {values : Std.HashSet Int}
    (closed : terms.takeOnly branches values) {v : Nat → K} (model : terms.Model v) (t : Nat)
    (mem : t ∈ branches) : ∃ y ∈ values, v t = K.ofInt y := by
  induction t using Nat.strongRecOn with | _ t ih => ?_
  have here := List.all_eq_true.1 closed t (Std.HashSet.mem_toList.2 mem)
  split at here <;> have ⟨first, second⟩ := Bool.and_eq_true_iff.1 here
  next yes no isChoice args =>
    rw [(model t).value (by simp [isChoice]), isChoice, args]
    simp only [List.map, Op.apply]
    split
    · exact ih no (terms.args_lt (by simp [args])) second
    · exact ih yes (terms.args_lt (by simp [args])) first
  next =>
    obtain ⟨n, same, low, high⟩ := (model t).allows.whole (by simpa using first)
    exact ⟨n, List.all_eq_true.1 second n (Term.mem_integers low high), same⟩

/-- Each integer in the range of some branch. A label that is 0 or 1 has both. -/
def Terms.labelValues (terms : Terms σ) (branches : Std.HashSet Nat) : Check (List Int) := do
  let leaves := (branches.toList.map terms.get).filter (·.op != .ifElse)
  let work := leaves.foldl (fun work term => work + (term.high - term.low).floor.toNat + 1) 0
  terms.settings.expansion.allow (10 * work) "the number of labels"
  let values := (Std.HashSet.ofList (leaves.flatMap (·.integers))).toList
  return if values.all fun y => y == 0 || y == 1 then [0, 1] else values.mergeSort

structure Compiled (it : Composition) extends Written it where
  /-- Label number `y` is the value at position `y`. -/
  labelValues : List Int
  increasing : labelValues.Pairwise (· < ·)
  root_mem : ∀ {K : OrderedField} {v : Nat → K}, terms.Model v →
    ∃ y ∈ labelValues, v root = K.ofInt y

def isIncreasing : List Int → Bool
  | a :: b :: rest => a < b && isIncreasing (b :: rest)
  | _ => true

theorem pairwise_of_isIncreasing :
    {values : List Int} → isIncreasing values → values.Pairwise (· < ·)
  | [], _ | [_], _ => by simp
  | a :: b :: rest, increasing => by
    have ⟨first, others⟩ := Bool.and_eq_true_iff.1 increasing
    have first := of_decide_eq_true first
    have others := pairwise_of_isIncreasing others
    exact .cons (List.forall_mem_cons.2
      ⟨first, fun _ mem => Int.lt_trans first (List.rel_of_pairwise_cons others mem)⟩) others

/-- How many parameters there are, computed with no list of them. -/
def Composition.parameterCount : Composition → Nat
  | .formula it => it.parameters.length
  | .tree shape base => shape.nodes * base.parameterCount
  | .network _ layers base => layers.sum * base.parameterCount

def Composition.compile (it : Composition) (settings : Settings) : Check (Compiled it) := do
  settings.expansion.allow (10 * it.parameterCount) "the number of parameters"
  let written ← it.written settings
  let branches := written.terms.branches written.root
  let found ← written.terms.labelValues branches
  let labelValues : List Int :=
    if let .tree shape _ := it then (List.range (shape.nodes + 1)).map Nat.cast else found
  let ⟨checked⟩ ← require (isIncreasing labelValues ∧ written.root ∈ branches ∧
    written.terms.takeOnly branches (.ofList labelValues)) "the labels must be integers"
  return { written with
    labelValues
    increasing := pairwise_of_isIncreasing checked.1
    root_mem model := by simpa using Terms.takeOnly_sound checked.2.2 model _ checked.2.1 }

theorem Compiled.label_mem {it : Composition} (compiled : Compiled it) {x w : List K}
    (point : Allowed it.domain.coordinates x) (setting : Allowed it.parameters w) :
    ∃ y ∈ compiled.labelValues, it.label w x = K.ofInt y :=
  compiled.value_root point setting ▸ compiled.root_mem (compiled.terms.model_value point setting)

/-- Every label that a member takes is one of the label values. -/
theorem Compiled.cell_mem {it : Composition} (compiled : Compiled it) {h : List K → Option K}
    {x : List K} {y : K} (member : (Family.composition it).members K h) (cell : h x = some y) :
    ∃ n ∈ compiled.labelValues, y = K.ofInt n := by
  obtain ⟨w, allowed, rfl⟩ := Composition.members_iff.1 member
  obtain ⟨inside, rfl⟩ := Composition.hypothesis_eq_some.1 cell
  exact compiled.label_mem inside.1 allowed.1

end Certify.Formulas
