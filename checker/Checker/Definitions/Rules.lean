import Checker.Core.Rules
import Checker.Definitions.Listings
import Checker.Definitions.Tries
/-! # The theories `definition_test` and `definition_error`

Their refutations speak of the gates of the Python verifier's circuits, which this checker does not
build. It reads them only for their form, and finds each fact again by evaluation. -/
namespace Certify.Python

def Defined.spelling (q : Defined) : String :=
  if q.arguments.isEmpty then q.name
  else s!"{q.name}({", ".intercalate (q.arguments.map toString)})"

/-- Evaluation goes through elements that the Python verifier tries thousands at a time, so it may
take ten steps for each that the `expansion` limit allows. -/
def Defined.run {α : Type} (q : Defined) (settings : Settings) (work : q.Trying α) : Check α :=
  let most := settings.expansion.most
  let pastLimit := s!"past the expansion limit, {most}, which --limit expansion=N raises"
  match work ⟨10 * most, most / 10, ∅⟩ with
  | .ok result _ => .ok result
  | .error (.refused reason) _ => reject reason
  | .error .raises _ => reject s!"{q.spelling} has no value, since Python could raise"
  | .error .outOfSteps _ => notCovered s!"evaluating {q.spelling}, whose steps are {pastLimit}"
  | .error .tooLarge _ => notCovered s!"evaluating {q.spelling}, whose values are {pastLimit}"
  | .error .undecided _ => notCovered s!"showing that {q.spelling} does not raise"
  | .error .endless _ => notCovered s!"the value of {q.spelling}, which may be infinite"

def readCitation (citation : Json) : Check Unit := do
  let items := (← citation.asList "an axiom").toList
  let name ← (items.headD .null).asText "the axiom"
  discard (items.tail.mapM (·.asInteger s!"an argument of {name}"))

/-- Reads lines up to `{"done": true}`. One of the lemmas must be the empty clause. -/
def skipRefutation (settings : Settings) : Reading Unit :=
  .loop false fun hasEmptyLemma => do
    match ← Rup.readAction settings huge huge (← Reading.line).bytes with
    | .cite citations =>
      citations.forM (m := Check) readCitation
      return .inl hasEmptyLemma
    | .derive lemmas =>
      ensure (lemmas.all (!·.hints.contains 0)) "a hint is not a live clause"
      return .inl (hasEmptyLemma || lemmas.any (·.clause.isEmpty))
    | .done => .inr <$> ensure hasEmptyLemma "the empty clause was not derived"
    | .delete _ => return .inl hasEmptyLemma

/-- Whether the question leaves some loop open. -/
def hasOpenLoops (step : Step) : Check Bool := do
  let places ← (step.keys.get "open").optional (·.asObject "open")
  let loops ← (places.getD []).mapM (·.2.asIndices 5000 "open loops")
  return loops.any (!·.val.isEmpty)

/-- Reads the name of a defined quantity. -/
abbrev Naming := String → Check Defined

variable {C : FiniteClass}

noncomputable def _root_.Certify.FiniteClass.valueOf (C : FiniteClass) (q : Defined) : Nat :=
  q.value C.listing

/-- An interval that holds the value of a defined quantity. -/
abbrev Enclosure (C : FiniteClass) (q : Defined) := { i : Interval // i.Contains (C.valueOf q) }

def Enclosure.onRows {q : Defined} (known : Enclosure C q) (listed : C.Listed) :
    q.Enclosure (C.listingOf listed.rows) :=
  ⟨known.1, C.listing_eq listed.lists ▸ known.2⟩

def definitionTest (step : Step) (naming : Naming) (listed : C.Listed)
    (known : ∀ q, Enclosure C q) : Reading ((q : Defined) × Enclosure C q) := do
  step.keys.expectKeys ["quantity", "test", "passes"] ["witness", "open"]
  let q ← naming (← (step.keys.get "quantity").asText "a quantity")
  let k ← (step.keys.get "test").asNatural "test" 1
  let passes ← (step.keys.get "passes").asTruth "passes"
  let witness ← (step.keys.get "witness").optional (·.asList "the witness")
  for picks in witness.getD #[] do
    for pick in ← picks.asList "picks" do discard (pick.asNatural "a pick")
  let isOpen ← hasOpenLoops step
  let test := q.test (C.listingOf listed.rows) ((known q).onRows listed) (k.val - 1) passes
  -- An open loop can shift the picks, since they count members that it may yet rule out.
  let ⟨interval, holds⟩ ← q.run step.settings <| tryCatch (test (witness.getD #[]).toList) fun
    | stop@(.refused _) => if isOpen && witness.isSome then test [] else throw stop
    | stop => throw stop
  skipRefutation step.settings
  return ⟨q, interval, by rwa [FiniteClass.valueOf, C.listing_eq listed.lists]⟩

/-- Stops with `raises` if it finds an error in the calls from number `i` on. -/
def lookForError (q : Defined) (listing : Listing) (onlyReached : Bool) (i : Nat) :
    (count : Nat) → q.Trying Unit
  | 0 => pure ()
  | count + 1 => do
    if q.decorator = .number then discard (q.requireValue listing (q.atLeast listing 0 (by simp)))
    try discard (withMemo () (q.requireSafe listing i))
    catch stop =>
      for earlier in [:if onlyReached then i else 0] do
        if (← q.evaluate listing earlier).1.isTrue != (q.decorator = .greatest) then return
      throw stop
    lookForError q listing onlyReached (i + 1) count

/-- The quantity of a `definition_error` step, its number of tries, and its key `reached`. -/
def readErrorQuestion (step : Step) (naming : Naming) : Check (Defined × Nat × Bool) := do
  step.keys.expectKeys ["quantity", "tries", "reached"] ["open"]
  let q ← naming (← (step.keys.get "quantity").asText "a quantity")
  let tries ← (step.keys.get "tries").asNatural "tries" 1
  discard (hasOpenLoops step)
  step.settings.expansion.allow (1000 * tries.val) "the number of tries"
  ensure (q.decorator.isStepwise || tries.val == 1) "this definition makes one call"
  return (q, tries, ← (step.keys.get "reached").asTruth "reached")

/-- The step gives no fact here, since `requireValue` shows afresh what a claim needs. It is only
given a quick look, and is rejected if that finds an error. -/
def definitionError (step : Step) (naming : Naming) (listed : C.Listed) : Reading Unit := do
  let (q, tries, reached) ← readErrorQuestion step naming
  q.run step.settings do
    modify fun budget => { budget with steps := budget.steps / 100 }
    tryCatch (lookForError q (C.listingOf listed.rows) reached 0 tries) fun
      | .raises => throw .raises
      | _ => pure ()
  skipRefutation step.settings

/-- The value that the facts speak of is the definition's true value. -/
def requireValue (settings : Settings) (listed : C.Listed) (q : Defined) (known : Enclosure C q) :
    Check (PLift (C.HasDefined q (C.valueOf q))) := do
  let ⟨has⟩ ← q.run settings (q.requireValue _ (known.onRows listed))
  return ⟨listed.rows, listed.lists, _,
    by rwa [FiniteClass.valueOf, C.listing_eq listed.lists], rfl⟩

def exactValue (settings : Settings) (listed : C.Listed) (q : Defined) :
    Check { value : Nat // C.valueOf q = value ∧ C.HasDefined q (C.valueOf q) } := do
  let ⟨value, isValue, has⟩ ← q.run settings (q.exactValue (C.listingOf listed.rows))
  have same : C.valueOf q = value := by rwa [FiniteClass.valueOf, C.listing_eq listed.lists]
  return ⟨value, same, listed.rows, listed.lists, value, has, by rw [same]⟩

end Certify.Python
