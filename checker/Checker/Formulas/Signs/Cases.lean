import Checker.Formulas.Lemmas.Cases
import Checker.Formulas.Signs.Skeleton
/-! # Sign cases: with the values of its switches, a label is a table of the signs of polynomials -/
namespace Certify.Formulas.Signs
open OrderedField

variable {σ : Signature} {K : OrderedField} {terms : Terms σ} {v : Nat → K}

structure SignCase where
  /-- The label depends on each, and no two are proportional. -/
  polynomials : List Polynomial
  table : SignTable
  /-- The values that some terms of the parameters have in this case. -/
  switches : List (Nat × Rat)

noncomputable def SignCase.label (case : SignCase) (x w : Nat → K) : Rat :=
  case.table.get (case.polynomials.map fun f => .of (f.value x w))

/-- The terms have these values. -/
def HasValues (v : Nat → K) (values : List (Nat × Rat)) : Prop :=
  ∀ pair ∈ values, v pair.1 = K.ofRat pair.2

def countValues (term : Term) : Nat := ((term.high - term.low) * term.grid).floor.toNat + 1

theorem exists_level (model : terms.Model v) {t : Nat} (finite : (terms.get t).grid ≠ 0) :
    ∃ level < countValues (terms.get t),
      v t = K.ofRat ((terms.get t).low + (level : Nat) / (terms.get t).grid) := by
  obtain ⟨r, value, ⟨above, below⟩, onGrid⟩ := (model t).allows finite
  obtain ⟨n, level⟩ := onGrid.sub (terms.ends t).1
  generalize terms.get t = term at *
  have nonneg : 0 ≤ n := Rat.intCast_nonneg.1 <|
    level ▸ Rat.mul_nonneg ((Rat.le_iff_sub_nonneg ..).1 above) Rat.natCast_nonneg
  have small : n ≤ ((term.high - term.low) * term.grid).floor := Rat.le_floor_iff.2 <|
    level ▸ Rat.mul_le_mul_of_nonneg_right (by have : r ≤ term.high := below; grind only)
      Rat.natCast_nonneg
  refine ⟨n.toNat, by unfold countValues; omega, value.trans (congrArg _ ?_)⟩
  rw [← Rat.intCast_natCast n.toNat, Int.toNat_of_nonneg nonneg, ← level,
    Rat.mul_div_cancel (by simpa using finite), Rat.add_comm, Rat.sub_add_cancel]

/-- The joint values of the switches in lexicographic order, whether or not a setting gives them. -/
def switchValues (switches : List (Switch terms)) : List (List (Nat × Rat)) :=
  switches.foldr (init := [[]]) fun ⟨t, _⟩ later =>
    let term := terms.get t
    (List.range (countValues term)).flatMap fun level : Nat =>
      later.map ((t, term.low + level / term.grid) :: ·)

/-- A setting gives the switches the same values at all points. -/
theorem exists_switchValues (switches : List (Switch terms)) {x w : List K}
    (model : terms.Model (terms.value x w)) :
    ∃ values ∈ switchValues switches, ∀ z, HasValues (terms.value z w) values := by
  induction switches with
  | nil => exact ⟨[], .head _, fun _ => nofun⟩
  | cons switch switches ih =>
    obtain ⟨values, listed, has⟩ := ih
    obtain ⟨t, finite, unused⟩ := switch
    obtain ⟨level, below, value⟩ := exists_level model finite
    exact ⟨_, List.mem_flatMap.2 ⟨level, List.mem_range.2 below, List.mem_map_of_mem listed⟩,
      fun z => List.forall_mem_cons.2
        ⟨(terms.value_congr (by simp [unused]) fun _ => rfl).trans value, has z⟩⟩

/-- The setting `w` lies in the case, whose table gives its labels. -/
structure SignCase.Describes (case : SignCase) (terms : Terms σ) (w : List K)
    (label : List K → K) : Prop where
  switches : ∀ x, HasValues (terms.value x w) case.switches
  labels : ∀ x, Allowed σ.point x →
    label x = K.ofRat (case.label (terms.atPoint x) (terms.atSetting w))

/-- The case of these values of the switches. -/
def Skeleton.case (skeleton : Skeleton terms) (values : List (Nat × Rat)) :
    Check { case : SignCase // ∀ {K : OrderedField} {w : List K}, Allowed σ.parameters w →
      (∀ x, HasValues (terms.value x w) values) →
      case.Describes terms w (terms.value · w skeleton.root) } :=
  match made : skeleton.tabulate (values.foldl (fun known (t, r) => known.insert t r) ∅)
    skeleton.polynomials with
  | none => reject "the signs do not fix the label"
  | some table =>
    let needed := table.withoutIdle [] (skeleton.polynomials.map (·.1))
    return ⟨⟨needed.1, needed.2, values⟩, fun setting has => ⟨has, fun x point => by
      rw [SignCase.label, SignTable.get_withoutIdle, List.nil_append, List.map_map]
      exact Skeleton.tabulate_sound made (terms.unknowns point setting)
        (.foldl (by simp [Agrees]) fun _ agrees pair mem => agrees.insert (has x pair mem))⟩⟩

/-- The operations in making all the cases, or some number above `most`. -/
def Skeleton.work (skeleton : Skeleton terms) (most : Nat) : Nat :=
  let tests := (skeleton.polynomials.map (·.2.length)).sum
  let table := 3 ^ skeleton.polynomials.length * (1 + skeleton.gates.length + tests)
  skeleton.switches.foldl (fun work t => min (work * countValues (terms.get t.val)) (most + 1))
    (table + (skeleton.polynomials.map (·.1.length)).sum)

/-- If there is a point at all, each setting lies in one of the cases of the term `root`. -/
def HoldEverySetting (terms : Terms σ) (root : Nat) (cases : List SignCase) : Prop :=
  ∀ {K : OrderedField} {x w : List K}, Allowed σ.point x → Allowed σ.parameters w →
    ∃ case ∈ cases, case.Describes terms w (terms.value · w root)

def casesOfTerm (limit : Limit) (terms : Terms σ) (root : Nat) :
    Counted { cases // HoldEverySetting terms root cases } := do
  let skeleton := { ← Skeleton.of terms limit root with root }
  spend limit (skeleton.work limit.most)
  let ⟨cases, each⟩ ← checkEach (switchValues skeleton.switches.toList) (skeleton.case ·)
  return ⟨cases, fun point setting =>
    have ⟨values, listed, has⟩ := exists_switchValues _ (terms.model_value point setting)
    (each values listed).imp fun _ => .imp_right (· setting has)⟩

/-- Writes the label in each case, and then the condition, all into one list of terms. -/
def writeCases (it : Composition) (cases : List Case) :
    Build it.signature (List (Case × Nat) × Nat) := do
  let roots ← Build.each (fun case => do return (case, ← it.writeCase case)) cases
  return (roots, ← it.writeCondition .plain it.signature.parameterPlaces)

theorem writeCases_gives (it : Composition) (cases : List Case) {x w : List K}
    (point : it.signature.pointPlaces.map v = x)
    (setting : it.signature.parameterPlaces.map v = w) :
    (writeCases it cases).Gives v fun (roots, condition) => roots.map (·.1) = cases ∧
      (∀ pair ∈ roots, pair.1.Includes w → v pair.2 = it.label w x) ∧
      v condition = K.ofTruth (it.Meets w) := by
  subst point setting
  let IsRight (pair : Case × Nat) := pair.1.Includes (it.signature.parameterPlaces.map v) →
    v pair.2 = it.label (it.signature.parameterPlaces.map v) (it.signature.pointPlaces.map v)
  refine (Build.Gives.each (observe := fun pair => (pair.1, IsRight pair)) (meaning := (·, True))
    fun case _ => ?_).bind fun roots same => (it.writeCondition_gives ..).bind fun _ meets =>
      .pure ⟨by simpa [Function.comp_def] using congrArg (·.map (·.1)) same,
        fun pair mem => ?_, meets⟩
  · by_cases includes : case.Includes (it.signature.parameterPlaces.map v)
    · exact (it.writeCase_gives includes).bind fun _ value =>
        .pure (congrArg _ (eq_true fun _ => value))
    · exact .after fun _ => .pure (congrArg _ (eq_true (includes · |>.elim)))
  · obtain ⟨_, _, equal⟩ := List.mem_map.1 (same ▸ List.mem_map_of_mem mem)
    exact of_eq_true (congrArg (·.2) equal).symm

/-- Cases that between them hold every hypothesis. They share one list of terms, so that an unknown
means the same in each. -/
structure SignCases (it : Composition) where
  terms : Terms it.signature
  cases : List SignCase
  condition : Nat
  holds : ∀ {K : OrderedField} {x w : List K}, Allowed it.domain.coordinates x → it.Allows w →
    terms.value x w condition = 1 ∧ ∃ case ∈ cases, case.Describes terms w (it.label w)

/-- The sign cases of the parameters that a step's key `cases` numbers. -/
def SignCases.read {it : Composition} (compiled : Compiled it) (step : Step) :
    Counted (SignCases it) := do
  let ⟨fixed, included⟩ ← compiled.readCases step
  let ⟨⟨(roots, condition), terms, sound⟩, _⟩ ←
    (writeCases it fixed).run (it.signature.start step.settings)
  let ⟨found, each⟩ ← checkEach roots (casesOfTerm step.settings.expansion terms ·.2)
  return ⟨terms, found.flatten, condition, fun {_ x w} point ⟨setting, meets⟩ => by
    have written z (point : Allowed it.domain.coordinates z) := sound
      (writeCases_gives it fixed (terms.map_value_coordinates point.1)
        (terms.map_value_parameters (x := z) setting.1)) (terms.model_value point setting)
    obtain ⟨_, listed, includes⟩ := included setting
    obtain ⟨pair, isRoot, rfl⟩ := List.mem_map.1 ((written x point).1.symm ▸ listed)
    obtain ⟨cases, isFound, holds⟩ := each pair isRoot
    obtain ⟨case, mem, switches, labels⟩ := holds point setting
    exact ⟨(written x point).2.2.trans (ofTruth_pos meets), case,
      List.mem_flatten.2 ⟨cases, isFound, mem⟩, switches,
      fun z inside => ((written z inside).2.1 pair isRoot includes).symm.trans (labels z inside)⟩⟩

/-- Each pattern of an N-shattered set is taken by some setting. -/
theorem settings_of_shattered {it : Composition} {S : List (List K)}
    (shattered : NShatters ((Family.composition it).members K) S) :
    (∀ x ∈ S, Allowed it.domain.coordinates x) ∧ ∃ f₁ f₂ : List K → K, (∀ x ∈ S, f₁ x ≠ f₂ x) ∧
      ∀ T : List K → Bool, ∃ w, it.Allows w ∧
        ∀ x ∈ S, it.label w x = if T x then f₁ x else f₂ x := by
  obtain ⟨f₁, f₂, differ, patterns⟩ := shattered
  have taken (T : List K → Bool) : ∃ w, it.Allows w ∧
      ∀ x ∈ S, it.domain.Has x ∧ it.label w x = if T x then f₁ x else f₂ x := by
    obtain ⟨h, member, cells⟩ := patterns T
    obtain ⟨w, allowed, rfl⟩ := Composition.members_iff.1 member
    exact ⟨w, allowed, fun x mem => Composition.hypothesis_eq_some.1 (cells x mem)⟩
  exact ⟨(taken fun _ => true).elim fun _ cells x mem => (cells.2 x mem).1.1, f₁, f₂, differ,
    fun T => (taken T).imp fun _ => .imp_right fun cells x mem => (cells x mem).2⟩

end Certify.Formulas.Signs
