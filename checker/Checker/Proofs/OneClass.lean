import Checker.Definitions.Rules
import Checker.Formulas.Lemmas.FiniteClasses
import Checker.Proofs.Catalogue
import Checker.Proofs.Lemmas
import Checker.Proofs.Members
import Checker.Proofs.Shatter
/-! # Proofs about one class -/
namespace Certify

/-- One class has no extremes, and no claim on it may name them. -/
noncomputable def FiniteClass.values (C : FiniteClass) : Values
  | .quantity q => C.value q
  | .defined q => C.valueOf q
  | _ => 0

abbrev FiniteClass.Facts (C : FiniteClass) := Certify.Facts (· = C.values)

variable {C : FiniteClass}

def Bound.fact (bound : Bound C) : Fact (· = C.values) :=
  ⟨bound.val.finding, fun _ same => same ▸ Range.contains_iff.2 bound.property⟩

theorem FiniteClass.widest_contains (name : Name) : name.widest.Contains (C.values name) := by
  unfold Name.widest
  split <;> simp [Interval.Contains, FiniteClass.values]

/-- The bounds that the definition of the class gives. -/
def Examined.facts (examined : Examined C) : C.Facts :=
  let nothing : C.Facts := .none fun _ same => same ▸ C.widest_contains
  let points := Bound.exactly .points C.points examined.proper ⟨Nat.le_refl _, fun _ => id⟩
  let labels := Bound.exactly .labels C.labels examined.proper ⟨Nat.le_refl _, fun _ => id⟩
  ((points :: labels :: examined.known).map Bound.fact).foldl Facts.add nothing

theorem Table.Valid.hasSize {table : Table} (valid : table.Valid) :
    HasSize table.members table.size := by
  have rows {f} : f ∈ (List.range table.size).map table.row ↔ table.members f := by
    simp [Table.members, eq_comm]
  refine ⟨⟨_, nodup_map List.nodup_range ?_, by simp, fun _ => rows.1⟩, fun _ many => ?_⟩
  · simpa using valid.distinct
  · simpa using many.le_length fun _ => rows.2

def Table.examine (table : Table) (valid : table.Valid) : Examined table.toClass where
  proper := valid.proper
  known := [.exactly .size table.size valid.proper valid.hasSize]
  isTotal := table.isTotal
  total := valid.total
  member json := do
    let h ← json.asIndex table.size "a hypothesis"
    return ⟨table.row h, Table.row_mem h.isLt⟩
  mostHypotheses := ⟨table.size, valid.hasSize.2⟩
  listing _ := return ⟨table, valid, rfl⟩

/-- A class that has been found to be well formed. -/
structure Examinee where
  description : Description
  examined : Examined description.toClass
  valid : ∀ table, description = .table table → table.Valid

def Description.examine (settings : Settings) : (description : Description) →
    Check { _examined : Examined description.toClass //
      ∀ table, description = .table table → table.Valid }
  | .table listed => do
    let ⟨valid⟩ ← listed.validate
    return ⟨listed.examine valid, fun _ same => Description.table.inj same ▸ valid⟩
  | .symmetric base => do
    let ⟨valid⟩ ← base.validate
    return ⟨← examineClosure settings base valid, nofun⟩
  | .tree shape base => do
    return ⟨← examineTree settings shape base (← base.examine settings).val, nofun⟩

/-- Applies a rule or a theory that is in one of these lists. -/
def Examinee.apply? (it : Examinee) (forTables : List (String × TableRule))
    (forClasses : List (String × ClassRule)) (name : String) (step : Step) :
    Option (Reading (Bound it.description.toClass)) :=
  match it, forTables.lookup name with
  | ⟨.table listed, _, valid⟩, some rule => some (rule step listed (valid listed rfl))
  | it, _ => (forClasses.lookup name).map (· step it.description it.examined)

/-- Checks a proof nested in the current one, about this class. -/
abbrev Nested := (it : Examinee) → Reading it.description.toClass.Facts

def Nested.ofTable (nested : Nested) (table : Table) (valid : table.Valid) :
    Reading table.toClass.Facts :=
  nested ⟨.table table, table.examine valid, fun | _, rfl => valid⟩

/-- The upper bound on vc that the facts give. -/
def FiniteClass.Facts.vc (facts : C.Facts) (reason : String) :
    Check { d : Nat // C.value .vc ≤ d } :=
  match bounded : (facts.bounds.get (.quantity .vc)).high with
  | none => reject reason
  | some d => return ⟨d.toNat, Int.toNat_le_toNat (((facts.sound _ rfl).1 _).2 d bounded)⟩

def Examinee.countNodes (nested : Nested) (step : Step) :
    (it : Examinee) → Reading (Bound it.description.toClass)
  | ⟨.tree shape base, tree, _⟩ => do
    let ⟨examined, valid⟩ ← base.examine step.settings
    Formulas.countNodesOfFiniteTree step shape base tree.proper examined do
      (← nested ⟨base, examined, valid⟩).vc "the nested proof must bound vc"
  | _ => reject (α := Bound _) "this holds only for a tree or a network"

def FiniteClass.Facts.enclosure (facts : C.Facts) (q : Python.Defined) : Python.Enclosure C q :=
  ⟨facts.bounds.get (.defined q), (facts.sound _ rfl).1 (.defined q)⟩

def Examinee.listed (it : Examinee) (settings : Settings) :
    Check it.description.toClass.Listed := do
  let ⟨table, _, same⟩ ← it.examined.listing ()
  return same ▸ (← table.listed settings)

/-- A step of the theory `definition_test` or `definition_error`. -/
def Examinee.checkDefined (it : Examinee) (naming : Python.Naming)
    (facts : it.description.toClass.Facts) (theory : String) (step : Step) :
    Reading (List (Fact (· = it.description.toClass.values))) := do
  ensure (it.description matches .table _) "this theory needs a table"
  let listed ← it.listed step.settings
  if theory == "definition_error" then
    Python.definitionError step naming listed
    return []
  let ⟨q, interval, holds⟩ ← Python.definitionTest step naming listed facts.enclosure
  return [⟨.bound (.defined q) interval q.spelling, fun _ same => same ▸ holds⟩]

def Examinee.check (it : Examinee) (naming : Python.Naming) (nested : Nested)
    (facts : it.description.toClass.Facts) (rule : String) (step : Step) :
    Reading (List (Fact (· = it.description.toClass.values))) := do
  have ofClasses : OfClasses (· = it.description.toClass.values) _ _ :=
    fun _ same => ⟨_, it.examined.proper, fun _ => same ▸ rfl⟩
  match rule with
  | "shatter" => return [(← Shatter.check step it.examined).fact]
  | "one_hypothesis" => return [(← oneHypothesis step it.examined).fact]
  | "distinct_traces" => return (← distinctTraces step it.examined).map (·.fact)
  | "few_points" => return [← fewPoints step ofClasses]
  | "few_hypotheses" => return [(← fewHypotheses step it.examined).fact]
  | "two_labels" => return [← twoLabels step facts ofClasses]
  | "count_nodes" => return [(← it.countNodes nested step).fact]
  | "sauer_count" =>
    let vc ← facts.vc "this needs an upper bound on vc first"
    return [(← Formulas.sauerCountOfFiniteClass step it.examined vc).fact]
  | "expand" =>
    step.keys.expectKeys []
    let ⟨table, valid, same⟩ ← it.examined.listing ()
    return cast (by rw [same]) (← nested.ofTable table valid).findings
  | "refute" =>
    let (theory, question) ← step.question
    if theory ∈ ["definition_test", "definition_error"] then
      return ← it.checkDefined naming facts theory question
    let some check := it.apply? tableTheories constructionTheories theory question
      | unknownTheory theory
    return [(← check).fact]
  | _ =>
    let some check := it.apply? tableRules constructionRules rule step | unknownRule rule
    return [(← check).fact]

/-- Checks the steps of a proof about the class. -/
def Examinee.prove (it : Examinee) (place : Place) (nested : Nested) :
    Reading it.description.toClass.Facts :=
  it.examined.facts.gather place it.description.profile (it.check place.naming nested)

/-- Checks a proof that is nested in one at this place, and may have so many more levels. -/
def nestedProof (outer : Place) (levels := outer.settings.depth.most) : Nested :=
  fun it => match levels with
  | 0 => outer.settings.depth.refuse (α := it.description.toClass.Facts) "the nesting of proofs"
  | levels + 1 =>
    let place := { outer with depth := outer.depth + 1 }
    it.prove place (nestedProof place levels)

def Examinee.requireValue (it : Examinee) (settings : Settings)
    (facts : it.description.toClass.Facts) :
    (name : Name) →
      Check (PLift (it.description.toClass.HasNamed name (it.description.toClass.values name)))
  | .quantity _ => return ⟨it.examined.proper.has_iff.2 rfl⟩
  | .defined q => do Python.requireValue settings (← it.listed settings) q (facts.enclosure q)
  | _ => reject "an extreme belongs to hunts"

/-- `none` if the facts do not imply the claim. -/
def Examinee.conclude (it : Examinee) (settings : Settings) (facts : it.description.toClass.Facts)
    (claim : Claim Name) :
    OptionT Check (PLift ((Subject.one it.description).Satisfies claim)) := do
  let ⟨implied⟩ ← facts.implies settings claim
  let ⟨valued⟩ ← requireEach claim.names.eraseDups (it.requireValue settings facts)
  return ⟨⟨_, fun name mem => valued name (List.mem_eraseDups.2 mem), implied _ rfl⟩⟩

end Certify
