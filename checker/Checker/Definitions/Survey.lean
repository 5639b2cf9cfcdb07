import Checker.Definitions.BuiltIn
import Checker.Hunts.Question
import Checker.Proofs.Extremes
/-! # Defined quantities in small hunts

The quantities of the claims are evaluated once on every class. A case that names a defined quantity
is then ruled out by looking at their values, and its refutation is read only for its form. -/
namespace Certify
open Hunts Python

variable {hunt : Hunt}

/-- The names have these values on the class, where each definition has a true value. -/
def Hunt.Measures (hunt : Hunt) (names : List Name) (H : Class) (values : List Int) : Prop :=
  names.map (hunt.values H) = values ∧
    ∀ q, .defined q ∈ names → hunt.Has H (.defined q) (hunt.values H (.defined q))

def measure (settings : Settings) (space : Space hunt.candidates) (functions : List Labelling)
    (allowed : hunt.candidates.Allow (classOf functions))
    (listed : (hunt.candidates.subclass (classOf functions)).Listed) :
    (names : List Name) → Check { values // hunt.Measures names (classOf functions) values }
  | [] => return ⟨[], rfl, nofun⟩
  | .quantity q :: rest => do
    let ⟨values, same, valued⟩ ← measure settings space functions allowed listed rest
    let some ⟨value, isValue⟩ := space.valueOn functions allowed q
      | notCovered s!"{q.spelling} with a defined quantity in a hunt"
    return ⟨value :: values, by rw [← same, ← isValue]; rfl, by simpa using valued⟩
  | .defined q :: rest => do
    let ⟨values, same, valued⟩ ← measure settings space functions allowed listed rest
    let ⟨value, isValue, has⟩ ← exactValue settings listed q
    return ⟨value :: values, by rw [← same, ← isValue]; rfl, fun other mem =>
      (List.mem_cons.1 mem).elim (Name.defined.inj · ▸ has) (valued other)⟩
  | _ => notCovered "an extreme among the quantities of a class"

/-- The lists of values that the names take on the classes that add some of `rest` to `chosen`. -/
def measureAll (settings : Settings) (space : Space hunt.candidates) (names : List Name)
    (jobs : Nat) (chosen : List Labelling) : (rest : List Labelling) →
    (∀ f ∈ chosen ++ rest, f ∈ space.functions) → Check { found : List (List Int) //
      ∀ keep, chosen ++ rest.filter keep ≠ [] →
        ∃ values ∈ found, hunt.Measures names (classOf (chosen ++ rest.filter keep)) values }
  | [], among => do
    if empty : chosen = [] then return ⟨[], by simp [empty]⟩ else
    have allowed : hunt.candidates.Allow (classOf chosen) :=
      ⟨(List.exists_mem_of_ne_nil _ empty).elim fun f mem => ⟨_, f, mem, rfl⟩,
        fun _ ⟨f, mem, same⟩ => same ▸ space.mem_functions (among f (by simpa))⟩
    let listed ← (hunt.candidates.subclass (classOf chosen)).list chosen Labelling.at fun _ => .rfl
    let ⟨values, measures⟩ ← measure settings space chosen allowed listed names
    return ⟨[values], by simpa using fun _ => measures⟩
  | f :: rest, among => do
    let without (_ : Unit) := measureAll settings space names (jobs / 2) chosen rest (by grind)
    let task := if 1 < jobs then Task.spawn without .dedicated else .pure (without ())
    let ⟨first, taken⟩ ←
      measureAll settings space names (jobs - jobs / 2) (chosen ++ [f]) rest (by simpa using among)
    let ⟨second, left⟩ ← task.get
    return ⟨(first ++ second).eraseDups, fun keep => by
      have taken := taken keep
      have left := left keep
      simp only [List.append_assoc, List.singleton_append] at taken
      simp only [List.filter_cons, List.mem_eraseDups, List.mem_append]
      split <;> grind⟩

/-- The lists of values that some names take on the classes of a hunt. -/
structure Survey (hunt : Hunt) where
  names : List Name
  found : List (List Int)
  complete : ∀ H, hunt.candidates.Allow H → ∃ values ∈ found, hunt.Measures names H values

def Name.isDefined (name : Name) : Bool := name matches .defined _

def Name.isSurveyed (hunt : Hunt) : Name → Bool
  | .quantity q => q.unfolds && mayBound hunt.candidates q
  | name => name.isDefined

/-- Surveys the quantities of the claims and of the assumption, if a defined one is among them. -/
def Hunt.survey (hunt : Hunt) (valid : hunt.candidates.Valid) (settings : Settings)
    (claimed : List Name) : Check (Survey hunt) := do
  unless claimed.any Name.isDefined do return ⟨[], [[]], fun _ _ => ⟨[], .head _, rfl, nofun⟩⟩
  let names := claimed ++ hunt.assumption.names.map Name.quantity
  let names := names.eraseDups.filter (·.isSurveyed hunt)
  let space ← Space.of hunt.candidates valid settings.expansion
  if settings.expansion.most < 100 * 2 ^ min space.functions.size 64 then
    let most := (settings.expansion.most / 100).log2
    notCovered <|
      s!"a defined quantity in a hunt among {space.functions.size} functions, more than {most}"
  let ⟨found, all⟩ ←
    measureAll settings space names settings.jobs [] space.functions.toList (by simp)
  return ⟨names, found, fun H allowed => by
    classical
    have same : classOf (space.functions.toList.filter (H ·.at)) = H := funext fun h => propext
      ⟨fun ⟨f, mem, same⟩ => by simp_all, fun member =>
        have ⟨f, mem, same⟩ := (space.enumerates.members h).1 (allowed.2 h member)
        ⟨f, List.mem_filter.2 ⟨mem, by simp [← same, member]⟩, same⟩⟩
    refine same ▸ all (H ·.at) fun (empty : List.filter _ _ = []) => ?_
    obtain ⟨_, _, mem, _⟩ : ∃ h, classOf (space.functions.toList.filter (H ·.at)) h := by
      rw [same]; exact allowed.1
    rw [empty] at mem
    cases mem⟩

namespace Survey
variable (survey : Survey hunt)

/-- Whether one of these values lies outside its interval of the case. -/
def escapes (case : Box) (values : List Int) : Bool :=
  case.any fun bound => values[survey.names.idxOf bound.1]?.any fun value =>
    bound.2.before (.exactly value) 1 || (Interval.exactly value).before bound.2 1

def exclude (case : Box) (spellings : List String) : Check (Fact hunt.Possible) := do
  if all : survey.found.all (survey.escapes case) then
    return ⟨.impossible case spellings, by
      rintro _ ⟨H, allowed, rfl⟩ inside
      obtain ⟨_, mem, rfl, _⟩ := survey.complete H allowed
      obtain ⟨bound, listed, escapes⟩ := List.any_eq_true.1 (List.all_eq_true.1 all _ mem)
      obtain ⟨value, found, outside⟩ := (Option.any_eq_true _ _).1 escapes
      obtain ⟨_, isValue⟩ := List.getElem?_eq_some_iff.1 found
      rw [List.getElem_map, List.getElem_idxOf] at isValue
      have inside := isValue ▸ inside bound listed
      obtain below | above := Bool.or_eq_true_iff.1 outside
      · exact Int.lt_irrefl _ (inside.before (Interval.contains_exactly.2 rfl) below)
      · exact Int.lt_irrefl _ ((Interval.contains_exactly.2 rfl).before inside above)⟩
  match (case.zip spellings).find? (!survey.names.contains ·.1.1) with
  | some (_, spelling) => notCovered s!"{spelling} with a defined quantity in a hunt"
  | none => reject "some class of the hunt lies in the case"

def requireValue (q : Defined) :
    Check (PLift (∀ H, hunt.candidates.Allow H →
      hunt.Has H (.defined q) (hunt.values H (.defined q)))) :=
  if mem : .defined q ∈ survey.names then
    return ⟨fun H allowed => (survey.complete H allowed).elim fun _ found => found.2.2 q mem⟩
  else notCovered s!"{q.spelling}, which the statement's claims do not name"

/-- A predicate is 0 or 1. -/
def known : List (Fact hunt.Possible) := survey.names.filterMap fun
  | .defined q =>
    if isPredicate : q.decorator = .predicate then
      some ⟨.bound (.defined q) ⟨some 0, some 1⟩ q.spelling, by
        rintro _ ⟨H, _, rfl⟩
        have := Defined.value_le_one (listing := (hunt.candidates.subclass H).listing) isPredicate
        simp [Finding.Holds, Interval.Contains, Hunt.values, FiniteClass.valueOf]
        omega⟩
    else none
  | _ => none

def namesDefined (naming : Naming) (question : Json) : Bool :=
  (((question.get "case").asObject "the case").toOption.getD []).any fun (name, _) =>
    (naming name).isOk

/-- A step of the theory `hunt`, or `none` if its case names no defined quantity. -/
def check? (valid : hunt.candidates.Valid) (naming : Naming) (step : Step) :
    Option (Reading (Fact hunt.Possible)) := do
  guard (namesDefined naming step.keys)
  return do
    let ranges ← (step.keys.get "case").asObject "the case"
    step.keys.expectKeys ["case"] ["fix", "symmetries", "order", "tally", "open"]
    let case ← ranges.mapM (m := Check) fun (spelling, bounds) => do
      let name : Name ← match (Quantity.named spelling).filter (mayBound hunt.candidates) with
        | some q => pure (.quantity q)
        | none => .defined <$> naming spelling
      let (low, high) ← bounds.asPair "bounds"
      let high ← high.optional (·.asNatural "a bound")
      return (name, ⟨some (← low.asNatural "a bound").val, high.map (·.val)⟩)
    discard (hasOpenLoops step)
    let names := case.map (·.1)
    let survey ← if names.all (fun name => survey.names.contains name || !name.isSurveyed hunt)
      then pure survey else hunt.survey valid step.settings names
    let fact ← survey.exclude case (ranges.map (·.1))
    skipRefutation step.settings
    return fact

end Survey
end Certify
