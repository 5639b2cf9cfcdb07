import Checker.Core.Boxes
import Checker.Trusted.Subjects
import Checker.Core.Rules
import Checker.Trusted.Accepted
/-! # The facts of a proof, and the loop that gathers them

Facts speak of the values of names. `Possible` says which assignments of values they must allow for:
that of the one class, or that of each class of a hunt. -/
namespace Certify

abbrev Values := Name → Int

inductive Finding where
  | bound (name : Name) (interval : Interval) (spelling : String)
  | impossible (case : Box) (spellings : List String)

def Range.interval (range : Range) : Interval := ⟨some range.lower, range.upper.map Nat.cast⟩

theorem Range.contains_iff {range : Range} {C : FiniteClass} :
    range.interval.Contains (C.value range.quantity) ↔ range.Holds C := by
  obtain ⟨_, _, _ | _⟩ := range <;> simp [interval, Interval.Contains, Holds]

def Range.finding (range : Range) : Finding :=
  .bound (.quantity range.quantity) range.interval range.quantity.spelling

def Box.ofCase (case : List Range) : Box :=
  case.map fun range => (.quantity range.quantity, range.interval)

def Finding.Holds (values : Values) : Finding → Prop
  | .bound name interval _ => interval.Contains (values name)
  | .impossible case _ => case.Excludes values

abbrev Fact (Possible : Values → Prop) :=
  { finding : Finding // ∀ values, Possible values → finding.Holds values }

structure Facts (Possible : Values → Prop) where
  bounds : Box
  excluded : List Box
  sound : ∀ values, Possible values →
    bounds.Contains values ∧ ∀ case ∈ excluded, case.Excludes values
  /-- How each name that has a bound was first written. -/
  spellings : List (Name × String)

variable {Possible : Values → Prop}

namespace Facts

def none (widest : ∀ values, Possible values → ∀ name : Name, name.widest.Contains (values name)) :
    Facts Possible :=
  ⟨[], [], fun values possible => ⟨widest values possible, by simp⟩, []⟩

def add (facts : Facts Possible) : Fact Possible → Facts Possible
  | ⟨.bound name interval spelling, holds⟩ =>
    ⟨facts.bounds.narrow name interval, facts.excluded, fun values possible =>
      (facts.sound values possible).imp_left (·.narrow (holds values possible)),
      if facts.spellings.any (·.1 = name) then facts.spellings
      else (name, spelling) :: facts.spellings⟩
  | ⟨.impossible case _, holds⟩ =>
    ⟨facts.bounds, case :: facts.excluded, fun values possible =>
      (facts.sound values possible).imp_right fun others =>
        List.forall_mem_cons.2 ⟨holds values possible, others⟩, facts.spellings⟩

/-- The interval of each name that has one, with the name as text. -/
def intervals (facts : Facts Possible) : List (String × Interval) :=
  facts.spellings.reverse.map fun (name, spelling) => (spelling, facts.bounds.get name)

/-- A fact for each name that has a bound. -/
def findings (facts : Facts Possible) : List (Fact Possible) :=
  facts.bounds.map fun (name, _) =>
    ⟨.bound name (facts.bounds.get name) ((facts.spellings.lookup name).getD ""),
      fun values possible => (facts.sound values possible).1 name⟩

/-- `none` if the facts do not imply the claim. -/
def implies (facts : Facts Possible) (settings : Settings) (claim : Claim Name) :
    OptionT Check (PLift (∀ values, Possible values → claim.Is values true)) := do
  let ⟨implied⟩ ← facts.bounds.implies settings facts.excluded claim
  return ⟨fun values possible => (facts.sound values possible).elim (implied values)⟩

end Facts

private def ofEnd (bound : Option Int) : Json := bound.elim .null .integer

def Finding.report : Finding → Json
  | .bound _ interval spelling => Reported.json ⟨spelling, interval.low, interval.high⟩
  | .impossible case spellings =>
    let ends := case.map fun (_, interval) => .list #[ofEnd interval.low, ofEnd interval.high]
    .object [("impossible", .object (spellings.zip ends))]

/-- Where a proof stands among the proofs around it. -/
structure Place where
  settings : Settings
  depth : Nat
  /-- Reads the name of a quantity that the statement defines. -/
  naming : String → Check Python.Defined

/-- Checks steps up to the line that ends the proof. `check` takes the name of a rule. -/
def Place.gather {Facts Fact : Type} (place : Place) (known : Facts) (finding : Fact → Finding)
    (add : Facts → Fact → Facts) (check : Facts → String → Step → Reading (List Fact)) :
    Reading Facts :=
  Reading.loop (known, true) fun (facts, isFirst) => do
    let (json, line) ← Reading.object place.settings
    if json.isMarker (if place.depth == 0 then "end" else "done") then return .inr facts
    let rule ← (json.get "rule").asText "the rule"
    let step : Step := { settings := place.settings, line, keys := json.without "rule" }
    let found ← (check facts rule step).mapFailure fun failure =>
      if failure.isRejection then { failure with reason := s!"{rule}: {failure.reason}" }
      else failure
    -- A step may have several nested proofs, so the first step of each is marked.
    let opens := if isFirst && place.depth != 0 then [("opens", .truth true)] else []
    let report : Json := .object <| opens ++ [("step", .integer line),
      ("depth", .integer place.depth),
      ("rule", .text rule), ("facts", .list (found.map (finding · |>.report)).toArray)]
    Reading.note report fun _ => return .inl (found.foldl add facts, false)

/-- Each fact must be on a quantity that the classes have. -/
def Facts.gather (known : Facts Possible) (place : Place) (profile : Profile)
    (check : Facts Possible → String → Step → Reading (List (Fact Possible))) :
    Reading (Facts Possible) :=
  place.gather known (·.val) add fun facts rule step => do
    let found ← check facts rule step
    for fact in found do
      if let .bound (.quantity q) .. := fact.val then profile.requireQuantity q
    return found

/-! ## Claims depend only on their own names -/

variable {α β : Type}

def Term.map (f : α → β) : Term α → Term β
  | .number n => .number n
  | .name a => .name (f a)
  | .neg term => .neg (term.map f)
  | .apply operator left right => .apply operator (left.map f) (right.map f)

def Claim.map (f : α → β) : Claim α → Claim β
  | .constant truth => .constant truth
  | .le left right => .le (left.map f) (right.map f)
  | .not claim => .not (claim.map f)
  | .and left right => .and (left.map f) (right.map f)

theorem Term.value_map (term : Term α) (f : α → β) (values : β → Int) :
    (term.map f).value values = term.value fun a => values (f a) := by
  induction term <;> simp_all [map, value]

theorem Claim.is_map (claim : Claim α) (f : α → β) (values : β → Int) (truth : Bool) :
    (claim.map f).Is values truth ↔ claim.Is (fun a => values (f a)) truth := by
  induction claim generalizing truth <;> cases truth <;> simp_all [map, Is, Term.value_map]

theorem Term.value_congr {term : Term α} {first second : α → Int}
    (same : ∀ a ∈ term.names, first a = second a) : term.value first = term.value second := by
  induction term <;> simp_all [names, value, or_imp, forall_and]

theorem Claim.is_congr {claim : Claim α} {first second : α → Int} {truth : Bool}
    (same : ∀ a ∈ claim.names, first a = second a) :
    claim.Is first truth ↔ claim.Is second truth := by
  induction claim generalizing truth with
  | constant _ => rfl
  | le left right =>
    have ⟨onLeft, onRight⟩ := List.forall_mem_append.1 same
    simp only [Is, Term.value_congr onLeft, Term.value_congr onRight]
  | not claim ih => exact ih same
  | and left right ihLeft ihRight =>
    have ⟨onLeft, onRight⟩ := List.forall_mem_append.1 same
    cases truth <;> simp only [Is, ihLeft onLeft, ihRight onRight]

theorem Claim.not_both {claim : Claim α} {values : α → Int} (isTrue : claim.Is values true)
    (isFalse : claim.Is values false) : False := by
  induction claim <;> simp only [Is, Bool.not_true, Bool.not_false] at isTrue isFalse <;> grind

end Certify
