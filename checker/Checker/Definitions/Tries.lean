import Checker.Core.Intervals
import Checker.Definitions.Safety
import Checker.Definitions.Witnesses
import Checker.Trusted.Definitions.Parser
/-! # From the calls of a definition to its value

Facts are about `Defined.value`, which every definition has, even one that raises or never stops.
Before a claim is accepted, `requireValue` shows that it is the definition's true value. -/
namespace Certify.Python.Defined

variable (q : Defined) (listing : Listing)

/-- After this call, `@greatest` or `@least` tries the next d. -/
def GoesOn (number : Nat) : Prop := q.Answers listing number (q.decorator = .greatest)

/-- No proof has so many steps. -/
def mostTries : Nat := 2 ^ 60

theorem exists_stop (most : Nat) : ∃ stop ≤ most,
    (∀ i < stop, q.GoesOn listing i) ∧ (stop < most → ¬ q.GoesOn listing stop) := by
  induction most with
  | zero => exact ⟨0, by simp⟩
  | succ most ih =>
    obtain ⟨stop, _, _, _⟩ := ih
    by_cases q.GoesOn listing stop
    · exact ⟨most + 1, by grind⟩
    · exact ⟨stop, by grind⟩

/-- The value that the only call of `@number` or `@predicate` gives. -/
def valueOf (result : Value) : Option Nat :=
  if q.decorator = .number then result.natural? else some result.isTrue.toNat

noncomputable def value : Nat :=
  if q.decorator.isStepwise then (q.exists_stop listing mostTries).choose
  else ((q.result listing 0).bind q.valueOf).getD 0

variable {q listing} {i : Nat}

theorem value_spec (stepwise : q.decorator.isStepwise) : q.value listing ≤ mostTries ∧
    (∀ i < q.value listing, q.GoesOn listing i) ∧
    (q.value listing < mostTries → ¬ q.GoesOn listing (q.value listing)) := by
  rw [value, if_pos stepwise]
  exact (q.exists_stop listing mostTries).choose_spec

/-- Python does not raise in this call. -/
def IsSafe (q : Defined) (listing : Listing) (number : Nat) : Prop :=
  ∃ result, q.result listing number = some result

theorem value_le (stepwise : q.decorator.isStepwise) (stops : ¬ q.GoesOn listing i) :
    q.value listing ≤ i :=
  Nat.le_of_not_lt fun more => stops ((value_spec stepwise).2.1 i more)

theorem lt_value (stepwise : q.decorator.isStepwise) (reached : i ≤ q.value listing)
    (few : i < mostTries) (safe : q.IsSafe listing i)
    (noStop : ¬ Gives (q.result listing i) (!decide (q.decorator = .greatest))) :
    i < q.value listing := by
  refine Nat.lt_of_le_of_ne reached fun same => ?_
  obtain ⟨result, isResult⟩ := safe
  refine (value_spec stepwise).2.2 (same ▸ few) (same ▸ ⟨result, isResult, ?_⟩)
  simpa [Gives, isResult] using noStop

theorem hasValue_of_safe (stepwise : q.decorator.isStepwise) (few : q.value listing < mostTries)
    (safe : q.IsSafe listing (q.value listing)) : q.HasValue listing (q.value listing) := by
  obtain ⟨_, earlier, last⟩ := value_spec (listing := listing) stepwise
  obtain ⟨result, isResult⟩ := safe
  have last := last few
  generalize q.value listing = v at *
  unfold HasValue
  split <;> simp_all [Decorator.isStepwise, GoesOn, Answers]

theorem hasValue_of_result {result : Value} {v : Nat} (single : ¬ q.decorator.isStepwise)
    (isResult : q.result listing 0 = some result) (isValue : q.valueOf result = some v) :
    q.value listing = v ∧ q.HasValue listing v := by
  refine ⟨by simp [value, *], ?_⟩
  unfold HasValue
  split <;> simp_all [Decorator.isStepwise, valueOf, Answers]

theorem value_le_one (isPredicate : q.decorator = .predicate) : q.value listing ≤ 1 := by
  cases found : q.result listing 0 <;>
    simp [value, valueOf, Decorator.isStepwise, isPredicate, found, Bool.toNat_le]

/-! ## Calls -/

variable (q listing)

abbrev Trying := Work (Memo q.functions)

def requireSafe (number : Nat) : Work Unit (PLift (q.IsSafe listing number)) := do
  let estimates := (q.scope listing number).map Estimate.exactly
  let ⟨_, bounds⟩ ← estimateCall q.functions recursionLimit 0 estimates false
  return ⟨(bounds _ FitScope.exactly).imp fun _ => And.left⟩

def evaluate (number : Nat) : q.Trying (Known (q.result listing number)) :=
  evaluateCall q.functions recursionLimit 0 (q.scope listing number)

def follow (number : Nat) (truth : Bool) (witness : List Json) :
    q.Trying (Shown (q.result listing number) truth) :=
  followCall q.functions recursionLimit 0 (q.scope listing number) truth witness

/-- The definition's true value. -/
abbrev Exact := { v : Nat // q.value listing = v ∧ q.HasValue listing v }

/-- The value of a definition that makes one call. -/
def onlyValue (single : ¬ q.decorator.isStepwise) : q.Trying (q.Exact listing) := do
  let ⟨safe⟩ ← withMemo () (q.requireSafe listing 0)
  let ⟨result, same⟩ ← q.evaluate listing 0
  match isValue : q.valueOf result with
  | none => throw .raises
  | some v => return ⟨v, safe.elim fun w isResult =>
      hasValue_of_result single (same w isResult ▸ isResult) isValue⟩

/-! ## Tests -/

/-- An interval that holds the value. -/
abbrev Enclosure := { interval : Interval // interval.Contains (q.value listing) }

variable {q listing} in
def Enclosure.lower (known : q.Enclosure listing) : { low : Nat // low ≤ q.value listing } :=
  ⟨(known.1.low.getD 0).toNat, by
    have := known.2.1
    cases found : known.1.low <;> simp_all⟩

def atLeast (k : Nat) (holds : k ≤ q.value listing) : q.Enclosure listing :=
  ⟨⟨some k, none⟩, by simpa [Interval.Contains]⟩

def atMost (k : Nat) (holds : q.value listing ≤ k) : q.Enclosure listing :=
  ⟨⟨some 0, some k⟩, by simpa [Interval.Contains]⟩

/-- Checks that test number `i + 1` comes out as `passes`. -/
def test (known : q.Enclosure listing) (i : Nat) (passes : Bool) (witness : List Json) :
    q.Trying (q.Enclosure listing) := do
  if stepwise : q.decorator.isStepwise then
    if passes then
      if premise : i ≤ known.lower ∧ i < mostTries then
        let ⟨noStop⟩ ← q.follow listing i (q.decorator = .greatest) witness
        let ⟨safe⟩ ← withMemo () (q.requireSafe listing i)
        return q.atLeast listing (i + 1)
          (lt_value stepwise (Nat.le_trans premise.1 known.lower.2) premise.2 safe noStop)
      throw (.refused s!"this needs the fact {q.name} >= {i} first")
    let ⟨stops⟩ ← q.follow listing i (!decide (q.decorator = .greatest)) witness
    return q.atMost listing i (value_le stepwise (by simpa [GoesOn, Answers, Gives] using stops))
  else if isPredicate : q.decorator = .predicate ∧ i = 0 then
    let ⟨shown⟩ ← q.follow listing 0 passes witness
    let ⟨safe⟩ ← withMemo () (q.requireSafe listing 0)
    have same : q.value listing = passes.toNat := by
      obtain ⟨result, isResult⟩ := safe
      exact (hasValue_of_result stepwise isResult (by simp_all [valueOf, Gives])).1
    return if holds : passes then q.atLeast listing 1 (by simp [same, holds])
      else q.atMost listing 0 (by simp [same, holds])
  else
    unless witness.isEmpty do throw witnessTooLong
    let ⟨v, same, _⟩ ← q.onlyValue listing stepwise
    if large : passes ∧ i < v then return q.atLeast listing (i + 1) (same ▸ large.2)
    if small : !passes ∧ v ≤ i then return q.atMost listing i (same ▸ small.2)
    throw otherOutcome

/-! ## Having a value -/

/-- No call raises, whatever its d, which stands after the further arguments in the scope. -/
def requireAlwaysSafe (stepwise : q.decorator.isStepwise) :
    Work Unit (PLift (∀ i, q.IsSafe listing i)) := do
  let estimates := ((q.scope listing 0).map Estimate.exactly).set q.arguments.length .natural
  let ⟨_, bounds⟩ ← estimateCall q.functions recursionLimit 0 estimates false
  return ⟨fun i => (bounds (q.scope listing i) <| by
    obtain ⟨d, same⟩ : ∃ d,
        q.scope listing i = (q.scope listing 0).set q.arguments.length (.ofNat d) := by
      cases kind : q.decorator <;> simp [kind, Decorator.isStepwise] at stepwise <;>
        simp [scope, kind] <;> exact ⟨_, rfl⟩
    exact same ▸ FitScope.exactly.set ⟨d, rfl⟩).imp fun _ => And.left⟩

/-- The calls from `first` on, `count` of them, are safe. -/
def requireAllSafe (first : Nat) :
    (count : Nat) → Work Unit (PLift (∀ i, first ≤ i → i < first + count → q.IsSafe listing i))
  | 0 => return ⟨by omega⟩
  | count + 1 => do
    let ⟨last⟩ ← q.requireSafe listing (first + count)
    let ⟨earlier⟩ ← requireAllSafe first count
    return ⟨by grind⟩

/-- Makes the calls from number `i` on, until one stops them. -/
def findStop (stepwise : q.decorator.isStepwise) (high : Option { high // q.value listing ≤ high })
    (i : Nat) (reached : i ≤ q.value listing) :
    (fuel : Nat) → q.Trying (q.Exact listing)
  | 0 => throw .endless
  | fuel + 1 => do
    if many : mostTries ≤ i then throw .endless else
    let ⟨safe⟩ ← withMemo () (q.requireSafe listing i)
    let stopsHere (last : q.value listing ≤ i) : q.Exact listing := ⟨i, by
      cases Nat.le_antisymm reached last
      exact ⟨rfl, hasValue_of_safe stepwise (by omega) safe⟩⟩
    if let some ⟨high, below⟩ := high then
      if last : high ≤ i then return stopsHere (by omega)
    let ⟨result, same⟩ ← q.evaluate listing i
    if goesOn : result.isTrue = decide (q.decorator = .greatest) then
      findStop stepwise high (i + 1) (lt_value stepwise reached (by omega) safe
        fun ⟨w, isResult, stops⟩ => by simp [same w isResult, goesOn] at stops) fuel
    else return stopsHere <| value_le stepwise fun ⟨w, isResult, answer⟩ =>
      goesOn (same w isResult ▸ answer)

def exactValue : q.Trying (q.Exact listing) :=
  if stepwise : q.decorator.isStepwise then
    q.findStop listing stepwise none 0 (Nat.zero_le _) (256 + listing.points)
  else q.onlyValue listing stepwise

/-- An upper bound from the facts or, failing that, from a quick look at d past the points. -/
def upper? (stepwise : q.decorator.isStepwise) (known : q.Enclosure listing) :
    q.Trying (Option { high // q.value listing ≤ high }) := do
  match isHigh : known.1.high with
  | some high => return some ⟨high.toNat, by have := known.2.2 high isHigh; omega⟩
  | none =>
    let look := q.follow listing listing.points (!decide (q.decorator = .greatest)) []
    let some ⟨stops⟩ ← attempt ((← get).steps / 1000) (withMemo ∅ look) | return none
    return some ⟨listing.points, value_le stepwise (by simpa [GoesOn, Answers, Gives] using stops)⟩

/-- It is enough that every call that could be the last is safe. If that is not so, or is slow to
show, the last call is found. -/
def requireValue (known : q.Enclosure listing) :
    q.Trying (PLift (q.HasValue listing (q.value listing))) := do
  if stepwise : q.decorator.isStepwise then
    let ⟨low, above⟩ := known.lower
    let high ← q.upper? listing stepwise known
    if let some ⟨high, below⟩ := high then
      if few : high < mostTries then
        let alwaysSafe := q.requireAlwaysSafe listing stepwise
        if let some ⟨safe⟩ ← attempt ((← get).steps / 10) alwaysSafe then
          return ⟨hasValue_of_safe stepwise (by omega) (safe _)⟩
        let allSafe := q.requireAllSafe listing low (high + 1 - low)
        if let some ⟨safe⟩ ← attempt ((← get).steps / 10) allSafe then
          return ⟨hasValue_of_safe stepwise (by omega) (safe _ above (by omega))⟩
    let ⟨_, same, has⟩ ← q.findStop listing stepwise high low above (256 + listing.points)
    return ⟨same ▸ has⟩
  else if isPredicate : q.decorator = .predicate then
    let ⟨safe⟩ ← withMemo () (q.requireSafe listing 0)
    return ⟨safe.elim fun result isResult =>
      have ⟨same, has⟩ := hasValue_of_result (v := result.isTrue.toNat) stepwise isResult
        (by simp [valueOf, isPredicate])
      same ▸ has⟩
  else
    let ⟨_, same, has⟩ ← q.onlyValue listing stepwise
    return ⟨same ▸ has⟩

end Certify.Python.Defined
