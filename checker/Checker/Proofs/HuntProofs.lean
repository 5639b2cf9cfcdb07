import Checker.Definitions.Survey
import Checker.Proofs.Examples
import Checker.Proofs.OneClass
/-! # Proofs about every class of a hunt -/
namespace Certify

def Candidates.validate (settings : Settings) : (candidates : Candidates) →
    Check (PLift candidates.Valid)
  | .all points labels => do
    let ⟨⟨somePoint, twoLabels⟩⟩ ← require (1 ≤ points ∧ 2 ≤ labels)
      "a hunt needs a point and two labels"
    settings.expansion.allow (10 * labels ^ min points 99) "the number of functions"
    have someLabel : 0 < labels := by omega
    return ⟨somePoint, twoLabels,
      ⟨⟨fun x => if x < points then some 0 else none, fun x => by split <;> simp [*]⟩, someLabel,
        fun h member x y cell => by have := member x; simp only [toClass]; grind⟩,
      fun h member x inside => by have := member x; simp only [toClass] at inside; grind, nofun⟩
  | .within base => do
    let ⟨valid⟩ ← base.validate
    let ⟨total⟩ ← base.requireTotal valid
    let ⟨⟨somePoint, twoLabels⟩⟩ ← require (1 ≤ base.points ∧ 2 ≤ base.labels)
      "a hunt needs a point and two labels"
    return ⟨somePoint, twoLabels, valid.proper, total, fun _ same => within.inj same ▸ valid⟩

/-- The number of candidates. -/
def Candidates.count : Candidates → Nat
  | .all points labels => labels ^ points
  | .within base => base.size

/-- The range of a quantity on any class of the hunt. -/
def Candidates.range (candidates : Candidates) (q : Quantity) : Range :=
  let n := candidates.toClass.points
  let k := candidates.toClass.labels
  match q with
  | .size => ⟨q, 1, candidates.count⟩
  | .range => ⟨q, 1, min n k⟩
  | .points => ⟨q, n, n⟩
  | .labels => ⟨q, k, k⟩
  | .symmetric => ⟨q, 0, some 1⟩
  | .banditLittlestone => ⟨q, 0, n * (k - 1)⟩
  | _ => ⟨q, 0, if q.takesPoints then n else none⟩

theorem Candidates.range_holds {candidates : Candidates} {H : Class} (valid : candidates.Valid)
    (allowed : candidates.Allow H) (q : Quantity) :
    (candidates.range q).Holds (candidates.subclass H) := by
  have proper := allowed.proper valid
  have total := allowed.total valid
  have ⟨h, member⟩ := allowed.1
  have reaches := proper.reaches_value q
  have between {lower upper} (reached : q.Reaches (candidates.subclass H) lower)
      (bounded : (candidates.subclass H).value q ≤ upper) :
      Range.Holds ⟨q, lower, some upper⟩ (candidates.subclass H) :=
    ⟨proper.le_value_iff.2 reached, by simpa⟩
  unfold range
  split
  · refine between (.one member) ?_
    cases candidates with
    | all => exact AtLeast.le_functions reaches proper.over total
    | within base =>
      exact (valid.table base rfl).hasSize.2 _ (.mono reaches (Nat.le_refl _) allowed.2)
  · obtain ⟨y, cell⟩ := Option.ne_none_iff_exists'.1 (total h member 0 valid.somePoint)
    exact between ⟨h, member, .one ⟨0, cell⟩⟩ <| Nat.le_min.2
      ⟨TakesLabels.le_points reaches proper.over, TakesLabels.le_labels reaches proper.over⟩
  · exact between (Nat.le_refl _) reaches
  · exact between (Nat.le_refl _) reaches
  · exact between (.inl rfl) (by rcases reaches with _ | ⟨_, _⟩ <;> omega)
  · exact between (proper.reaches_zero _)
      (ShattersBanditTree.le_cells reaches proper.someLabel proper.over total)
  · split
    next takes => exact between (proper.reaches_zero q) (reaches.le_points takes proper.over)
    simp [Range.Holds]

namespace Hunt
variable (hunt : Hunt) (valid : hunt.candidates.Valid)

abbrev Facts := Certify.Facts hunt.Possible

def known : hunt.Facts :=
  let fact (q : Quantity) : Fact hunt.Possible := ⟨(hunt.candidates.range q).finding, by
    rintro _ ⟨H, allowed, rfl⟩
    exact Range.contains_iff.2 (Candidates.range_holds valid allowed q)⟩
  (Quantity.plain.map fact).foldl .add (.none (widest valid))

/-- `none` unless the facts imply the claim for each class that meets the assumption. -/
def implies (settings : Settings) (facts : hunt.Facts) (claim : Claim Name) :
    OptionT Check (PLift (∀ H, hunt.Includes H → claim.Is (hunt.values H) true)) := do
  let ⟨implied⟩ ←
    Facts.implies facts settings (.not (.and (hunt.assumption.map .quantity) (.not claim)))
  return ⟨fun H included => (implied _ ⟨H, included.1, rfl⟩).resolve_left fun fails =>
    Claim.not_both ((includes_iff valid).1 included).2
      ((Claim.is_map _ _ (hunt.values H) _).1 fails)⟩

def requireSomeClass (facts : hunt.Facts) (reason : String) :
    Check (PLift (∃ H, hunt.Includes H)) := do
  let ⟨positive⟩ ← require ((facts.bounds.get (.largest (.number 1))).atLeast 1) reason
  have allowed : hunt.candidates.Allow hunt.candidates.toClass.members :=
    ⟨valid.proper.nonempty, fun _ => id⟩
  return ⟨(some_class_iff valid).1 (((facts.sound _ ⟨_, allowed, rfl⟩).1 _).atLeast positive)⟩

/-- An objective must have a value whatever the values of its quantities. -/
def requireTotal (settings : Settings) (objective : Term Quantity) :
    Check (PLift (∀ H, ∃ v, objective.value (hunt.quantities H) = some v)) := do
  let some ⟨_, encloses⟩ ← (objective.enclose settings.digits fun _ => { low := some 0 }).run
    | reject "an exponent here may be negative; write max(0, ...) around it"
  return ⟨fun H => (encloses _ (by simp [Interval.Contains, quantities])).imp fun _ => (·.1)⟩

/-- The objective in a step's key `quantity`, and its text. -/
def objectiveOf (step : Step) : Check (Term Quantity × String) := do
  let source ← (step.keys.get "quantity").asText "a quantity"
  let objective ← (hunt.candidates.profile.quantities step.settings).readTerm source
  discard (hunt.requireTotal step.settings objective)
  return (objective, source)

def boundOn (name : Name) (spelling : String) (interval : Interval)
    (holds : ∀ H, interval.Contains (hunt.values H name)) : Fact hunt.Possible :=
  ⟨.bound name (name.widest.meet interval) spelling, fun _ possible =>
    (widest valid _ possible name).meet (possible.elim fun H found => found.2 ▸ holds H)⟩

/-- A nested proof shows that a class meets the assumption, and bounds the objective on it. -/
def checkExample (step : Step) (nested : Nested) : Reading (List (Fact hunt.Possible)) := do
  step.keys.expectKeys ["quantity", "rows"] ["extreme"]
  let extreme := (← (step.keys.get "extreme").optional (·.asText "the extreme")).getD "largest"
  ensure (["largest", "smallest"].contains extreme) s!"the extreme cannot be {extreme.quote} here"
  let (objective, source) ← hunt.objectiveOf step
  let rows ← readExampleRows hunt.candidates (step.keys.get "rows")
  let table := hunt.candidates.tableOf rows
  let ⟨tableValid⟩ ← table.validate
  let ⟨allowed⟩ ← hunt.candidates.requireRows step.settings rows tableValid
  let inner ← nested.ofTable table tableValid
  let some ⟨assumed⟩ ← (Facts.implies inner step.settings (hunt.assumption.map .quantity)).run
    | reject (α := List _) "the assumption does not follow from the facts on the example"
  let some ⟨interval, encloses⟩ ←
      (objective.enclose step.settings.digits fun q => inner.bounds.get (.quantity q)).run
    | reject (α := List _) "the objective may have no value"
  have included : hunt.Includes table.members :=
    (includes_iff valid).2 ⟨allowed, (Claim.is_map _ _ table.toClass.values _).1 (assumed _ rfl)⟩
  have attained : ∃ v, hunt.Attains objective v ∧ interval.Contains v :=
    (encloses (hunt.quantities table.members) fun q => (inner.sound _ rfl).1 (.quantity q)).imp
      fun _ => .imp_left fun is => (attains_iff valid).2 ⟨_, included, is⟩
  let someClass := hunt.boundOn valid (.largest (.number 1)) "largest(1)" { low := some 1 }
    fun _ => by simpa [Interval.Contains, values] using (some_class_iff valid).2 ⟨_, included⟩
  if extreme == "smallest" then
    let atMost : Interval := { high := interval.high }
    let fact := hunt.boundOn valid (.smallest objective) s!"smallest({source})" atMost
      fun H => attained.elim fun v ⟨attained, inside⟩ => ⟨nofun, fun high isHigh =>
        Int.le_trans ((has_smallest (H := H) valid attained).2 v attained) (inside.2 high isHigh)⟩
    return [fact, someClass]
  let fact := hunt.boundOn valid (.largest objective) s!"largest({source})" { low := interval.low }
    fun _ => attained.elim fun _ ⟨attained, inside⟩ =>
      ⟨fun low isLow => Int.le_trans (inside.1 low isLow) (le_largest valid attained), nofun⟩
  -- The maximum of one quantity is never negative, so no bound on it needs a class.
  return if objective matches .name _ then [fact] else [fact, someClass]

/-- The facts must bound the objective on each class. Where there is none, its largest is 0. -/
def requireLargest (settings : Settings) (facts : hunt.Facts) (objective : Term Quantity)
    (most : Int) : Check (PLift (hunt.largest objective ≤ most)) := do
  let someClass : Check (PLift (most < 0 → ∃ H, hunt.Includes H)) :=
    if natural : 0 ≤ most then return ⟨by omega⟩
    else do
      let ⟨found⟩ ← hunt.requireSomeClass valid facts needsExample
      return ⟨fun _ => found⟩
  let ⟨someClass⟩ ← someClass
  let claim : Claim Name := .le (objective.map .quantity) (.number most)
  let some ⟨implied⟩ ← (hunt.implies valid settings facts claim).run
    | reject "the bound does not follow from the facts"
  have bounded {H} (included : hunt.Includes H) :
      ∃ v, objective.value (hunt.quantities H) = some v ∧ v ≤ most := by
    simpa [claim, Claim.Is, Term.value_map, Term.value, values] using implied H included
  return ⟨by
    rcases largest_cases valid objective with attained | ⟨zero, never⟩
    · obtain ⟨H, included, is⟩ := (attains_iff valid).1 attained
      simpa [is] using bounded included
    · refine Int.not_lt.1 fun negative => never ?_
      obtain ⟨H, included⟩ := someClass (by omega)
      exact (bounded included).imp fun _ is => (attains_iff valid).2 ⟨H, included, is.1⟩⟩
where needsExample := "this needs an example first, since no class may meet the assumption"

def noLarger (step : Step) (facts : hunt.Facts) : Check (Fact hunt.Possible) := do
  step.keys.expectKeys ["quantity", "most"]
  let (objective, source) ← hunt.objectiveOf step
  let most ← (step.keys.get "most").asInteger "most"
  let ⟨bounded⟩ ← hunt.requireLargest valid step.settings facts objective most
  return hunt.boundOn valid (.largest objective) s!"largest({source})" { high := most } fun _ => by
    simpa [Interval.Contains, values]

def noSmaller (step : Step) (facts : hunt.Facts) : Check (Fact hunt.Possible) := do
  step.keys.expectKeys ["quantity", "least"]
  let (objective, source) ← hunt.objectiveOf step
  let least ← (step.keys.get "least").asInteger "least"
  discard (hunt.requireSomeClass valid facts requireLargest.needsExample)
  let ⟨bounded⟩ ← hunt.requireLargest valid step.settings facts (.neg objective) (-least)
  return hunt.boundOn valid (.smallest objective) s!"smallest({source})" { low := least }
    fun _ => by
      simp [Interval.Contains, values]
      omega

def check (survey : Survey hunt) (place : Place) (facts : hunt.Facts) (rule : String)
    (step : Step) : Reading (List (Fact hunt.Possible)) := do
  have ofClasses : OfClasses hunt.Possible _ _ :=
    fun _ ⟨H, allowed, same⟩ => ⟨H, allowed.proper valid, fun _ => same ▸ rfl⟩
  let exclude (check : HuntRule) (step : Step) : Reading (List (Fact hunt.Possible)) := do
    let ⟨case, impossible⟩ ← check step hunt.candidates valid
    return [⟨.impossible (.ofCase case) (case.map (·.quantity.spelling)), by
      rintro _ ⟨H, allowed, rfl⟩ inside
      exact impossible H allowed fun range mem =>
        Range.contains_iff.1 (inside _ (List.mem_map_of_mem mem))⟩]
  match rule with
  | "example" => hunt.checkExample valid step (nestedProof place)
  | "no_larger" => return [← hunt.noLarger valid step facts]
  | "no_smaller" => return [← hunt.noSmaller valid step facts]
  | "few_points" => return [← fewPoints step ofClasses]
  | "two_labels" => return [← twoLabels step facts ofClasses]
  | "refute" =>
    let (theory, question) ← step.question
    if theory == "definition_error" then
      discard (Python.readErrorQuestion question place.naming)
      Python.skipRefutation step.settings
      return []
    if let ("hunt", some check) := (theory, survey.check? valid place.naming question) then
      return [← check]
    let some check := huntTheories.lookup theory | unknownTheory (α := List _) theory
    exclude check question
  | _ =>
    if Survey.namesDefined place.naming (step.keys.get "question") then
      (notCovered s!"the rule {rule} for a defined quantity" : Check Unit)
    let some check := huntRules.lookup rule | unknownRule (α := List _) rule
    exclude check step

/-- Checks the steps of a proof about the hunt. -/
def prove (survey : Survey hunt) (place : Place) : Reading hunt.Facts :=
  (survey.known.foldl Facts.add (hunt.known valid)).gather place hunt.candidates.profile
    (hunt.check valid survey place)

def requireValue (settings : Settings) (survey : Survey hunt) (facts : hunt.Facts) : (name : Name) →
    Check (PLift (∀ H, hunt.candidates.Allow H → hunt.Has H name (hunt.values H name)))
  | .quantity _ => return ⟨fun _ allowed => (allowed.proper valid).has_iff.2 rfl⟩
  | .defined q => survey.requireValue q
  | .largest objective => do
    let ⟨total⟩ ← hunt.requireTotal settings objective
    return ⟨fun _ _ => has_largest valid total⟩
  | .smallest objective => do
    let ⟨total⟩ ← hunt.requireTotal settings objective
    let ⟨someClass⟩ ← hunt.requireSomeClass valid facts
      "the facts do not show that smallest has a value: no class may meet the assumption"
    return ⟨fun _ _ =>
      have ⟨G, included⟩ := someClass
      (total G).elim fun _ is => has_smallest valid ((attains_iff valid).2 ⟨G, included, is⟩)⟩

/-- `none` if the facts do not imply the claim. -/
def conclude (settings : Settings) (survey : Survey hunt) (facts : hunt.Facts)
    (claim : Claim Name) : OptionT Check (PLift ((Subject.hunt hunt).Satisfies claim)) := do
  let ⟨valued⟩ ← requireEach claim.names (hunt.requireValue valid settings survey facts)
  if ofWholeHunt : claim.names.any Name.isExtreme then
    let ⟨implied⟩ ← facts.bounds.implies settings [] claim
    return ⟨fun H allowed _ => ⟨_, fun name mem => valued name mem H allowed,
      implied _ (facts.sound _ ⟨H, allowed, rfl⟩).1 (by simp)⟩⟩
  else
    let ⟨implied⟩ ← hunt.implies valid settings facts claim
    return ⟨fun H allowed asked => ⟨_, fun name mem => valued name mem H allowed,
      implied H (asked.resolve_right ofWholeHunt)⟩⟩

end Hunt
end Certify
