import Checker.Formulas.Theories.Outcomes
import Checker.Formulas.Theories.Questions
/-! # The theory `formula_traces`: suppose a hypothesis whose trace is none of those listed -/
namespace Certify.Formulas.Theories.Traces
open OrderedField Build

variable {σ : Signature} {K : OrderedField}

/-- The label's term at each listed point, and then the condition. -/
def write (it : Composition) (points : List (List Rat)) : Build it.signature (List Nat × Nat) := do
  let w := it.signature.parameterPlaces
  let roots ← each (fun x => each number x >>= it.write .plain w) points
  return (roots, ← it.writeCondition .plain w)

theorem write_gives (it : Composition) (points : List (List Rat)) {v : Nat → K} :
    (write it points).Gives v fun (roots, condition) =>
      let w := it.signature.parameterPlaces.map v
      roots.map v = points.map (fun x => it.label w (x.map K.ofRat)) ∧
        v condition = K.ofTruth (it.Meets w) :=
  (Gives.each (observe := v) fun x _ => (Gives.numbers x).bind fun _ numbers =>
    (it.write_gives ..).mono fun _ same => numbers ▸ same).bind fun _ labels =>
      (it.writeCondition_gives ..).bind fun _ meets => .pure ⟨labels, meets⟩

variable (terms : Terms σ) (roots : List Nat) (condition : Nat) (traces : Array (List Rat))

def possible : Possible := fun holds => ∃ copies : Copies terms holds,
  copies.value condition 0 0 ≠ 0 ∧
    ∀ trace ∈ traces, roots.map (copies.value · 0 0) ≠ trace.map copies.K.ofRat

/-- The hypothesis differs from trace `n` at some point. -/
def differs (n : Fin traces.size) :
    Check (Instance (possible terms roots condition traces).truth) := do
  let cells := roots.zip traces[n]
  let level (t : Nat) (y : Rat) := ((terms.get t).levelOf y).toNat
  let ⟨length⟩ ← require (roots.length = traces[n].length) "a trace needs a label for each point"
  let ⟨exact⟩ ← require (∀ cell ∈ cells, (terms.get cell.1).grid ≠ 0 ∧
    (terms.get cell.1).valueAt (level cell.1 cell.2) = cell.2 ∧
      level cell.1 cell.2 ≤ (terms.get cell.1).top) "there are no such levels"
  return Possible.clause (cells.flatMap fun (t, y) => outside terms t 0 0 (level t y) (level t y))
    fun _ ⟨copies, _, further⟩ => Classical.byContradiction fun fails => by
      refine further traces[n] (Array.getElem_mem _) (List.ext_getElem (by simpa using length) ?_)
      intro i isRoot isLabel
      rw [List.length_map] at isRoot isLabel
      have mem : (roots[i], traces[n][i]) ∈ cells :=
        List.mem_iff_getElem.2
          ⟨i, List.length_zip ▸ Nat.lt_min.2 ⟨isRoot, isLabel⟩, List.getElem_zip⟩
      obtain ⟨finite, value, _⟩ := exact _ mem
      have unsatisfied := mt (Satisfied.flatMap · mem) fails
      have inside := Classical.not_not.1 (mt (copies.satisfied_outside finite).2 unsatisfied)
      rw [List.getElem_map, List.getElem_map, (copies.level_spec finite 0 0).2,
        Nat.le_antisymm inside.2 inside.1]
      exact congrArg _ value

/-- Each triple is a test, whether it holds, and its multiplier. -/
def combination (all : Inequalities terms) (numbers : Array Nat) :
    Check (Instance (possible terms roots condition traces).truth) := do
  ensure (0 < numbers.size && numbers.size % 3 == 0) "give triples"
  let outcomes ← (List.range (numbers.size / 3)).mapM fun test =>
    let entry (k : Nat) := numbers.getD (3 * test + k) 0
    all.outcome (entry 0) 0 0 (entry 1) (entry 2)
  farkas [] outcomes fun _ ⟨copies, _⟩ => ⟨copies, nofun⟩

def refute (settings : Settings) :
    Reading (PLift (∀ holds, ¬ possible terms roots condition traces holds)) :=
  let levels : Levels terms (possible terms roots condition traces) :=
    { patterns := 1, slots := 1, copies _ := fun ⟨copies, _⟩ => ⟨copies⟩ }
  let all := Inequalities.of terms
  levels.refute settings fun
    | "allowed", [] => asserted terms condition 0 fun _ ⟨copies, allowed, _⟩ => ⟨copies, allowed⟩
    | "differs", [n] => do differs terms roots condition traces (← n.asIndex _ "trace")
    | "farkas", numbers => do
      combination terms roots condition traces all (← numbers.toArray.mapM levels.asNumber)
    | name, _ => noSuchAxiom ["allowed", "differs"] name

/-- A hypothesis is determined by its trace on the listed points. -/
theorem size_le {it : Composition} {points : List (List Rat)}
    (listed : it.domain.listed = some points)
    (covered : ∀ w : List K, it.Allows w →
      ∃ trace ∈ traces, points.map (fun x => it.label w (x.map K.ofRat)) = trace.map K.ofRat)
    {d : Nat} (many : AtLeast ((Family.composition it).members K) d) : d ≤ traces.size := by
  let Takes (trace : List Rat) (w : List K) :=
    points.map (fun x => it.label w (x.map K.ofRat)) = trace.map K.ofRat
  refine Nat.le_trans (many.le_length (L := traces.toList.map fun trace =>
    it.hypothesis (Classical.epsilon (Takes trace))) fun h member => ?_) (by simp)
  obtain ⟨w, allowed, rfl⟩ := Composition.members_iff.1 member
  obtain ⟨trace, mem, takes⟩ := covered w allowed
  have same := (Classical.epsilon_spec (p := Takes trace) ⟨w, takes⟩).trans takes.symm
  refine List.mem_map.2 ⟨trace, mem.val, funext fun x => ?_⟩
  unfold Composition.hypothesis
  split
  next inside =>
    obtain ⟨point, isListed, rfl⟩ := inside.2 points listed
    exact congrArg some (List.map_inj_left.1 same point isListed)
  next => rfl

def theory : FormulaRule := fun step it compiled _ => do
  step.keys.expectKeys ["traces"]
  let ⟨isListed⟩ ← require it.domain.listed.isSome "the class must list its points"
  let points := it.domain.listed.get isListed
  let anyPoint ← it.domain.somePoint
  let ⟨⟨(roots, condition), terms, sound⟩, _⟩ ←
    (write it points).run (it.signature.start step.settings)
  let labels := labelsOf compiled
  let traces ← (← (step.keys.get "traces").asList "traces").mapM (m := Check) fun row => do
    let _ ← row.asListOf points.length "a trace"
    return (← row.asIndices labels.size "a trace").val.toList.map (labels.getD · 0)
  let ⟨refuted⟩ ← refute terms roots condition traces step.settings
  return [.atMost .size traces.size fun K _ => size_le traces (Option.some_get isListed).symm
    fun w allowed => Classical.byContradiction fun further => by
      have isPoint := (anyPoint.property K).1
      obtain ⟨labels, meets⟩ := sound (write_gives it points) (terms.model_value isPoint allowed.1)
      rw [Signature.parameterPlaces, terms.map_value_parameters allowed.1.1] at labels meets
      exact refuted _ ⟨.single terms isPoint allowed.1,
        fun zero => ofTruth_eq_zero.1 (meets.symm.trans zero) allowed.2,
        fun trace mem same => further ⟨trace, mem, labels.symm.trans same⟩⟩]

end Certify.Formulas.Theories.Traces
