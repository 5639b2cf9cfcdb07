import Checker.Definitions.Estimating
/-! # Showing that a loop does not raise: for all its elements at once, or for each in turn -/
namespace Certify.Python
open Estimate

variable {estimates : List Estimate} {result body : List Value → Option Value}

/-- The body of a loop, for an estimate of its element. -/
abbrev EstimatedBody (estimates : List Estimate) (body : List Value → Option Value) :=
  (exactly : Bool) → (element : Estimate) → Work Unit (Estimated (element :: estimates) body)

theorem foldlM_defined {σ : Type} {step : σ → Value → Option σ} {items : List Value} {start : σ}
    (Invariant : σ → Prop) (first : Invariant start)
    (keeps : ∀ state, Invariant state → ∀ x ∈ items,
      ∃ next, step state x = some next ∧ Invariant next) :
    ∃ last, items.foldlM step start = some last ∧ Invariant last := by
  induction items generalizing start with
  | nil => exact ⟨start, rfl, first⟩
  | cons x rest ih =>
    obtain ⟨next, isNext, holds⟩ := keeps start first x (.head _)
    simpa [isNext] using ih holds fun state holds x mem => keeps state holds x (.tail _ mem)

def anyOver (body : List Value → Option Value) (scope : List Value) (c : Value) : Option Value := do
  return .ofBool (← (← c.members?).foldlM (anyStep c.isTuple fun x => body (x :: scope)) false)

def gatherOver (body : List Value → Option Value) (scope : List Value) (c : Value) :
    Option Value := do
  return .tuple (← (← c.members?).foldlM (gatherStep fun x => body (x :: scope)) [])

/-- A loop's result, for each collection that fits an estimate. -/
abbrev EstimatedLoop (estimates : List Estimate) (loop : List Value → Value → Option Value)
    (collection : Estimate) :=
  { result : Estimate // ∀ scope c, FitScope estimates scope → collection.Fits c →
    result.Bounds (loop scope c) }

def anyAtOnce (test : EstimatedBody estimates body) (collection : Estimate) :
    Work Unit (EstimatedLoop estimates (anyOver body) collection) := do
  let ⟨members, lists⟩ ← orUndecided collection.members?
  let ⟨_, bounds⟩ ← perhaps (test false members)
  return ⟨truth, fun scope c fit fits => by
    obtain ⟨items, listed, all⟩ := lists c fits
    obtain ⟨found, folded, _⟩ := foldlM_defined (items := items) (start := false)
      (step := anyStep c.isTuple fun x => body (x :: scope)) (fun _ => True) trivial
      fun _ _ x mem => by
        obtain ⟨v, isValue, _⟩ := bounds _ (fit.cons (all x mem))
        unfold anyStep
        split <;> simp [isValue]
    simp [Bounds, anyOver, listed, folded]⟩

def gatherAtOnce (yield : EstimatedBody estimates body) (collection : Estimate) :
    Work Unit (EstimatedLoop estimates (gatherOver body) collection) := do
  let ⟨members, lists⟩ ← orUndecided collection.members?
  let ⟨yielded, bounds⟩ ← perhaps (yield false members)
  let ⟨element, listsYielded⟩ ← orUndecided yielded.members?
  return ⟨element.collection, fun scope c fit fits => by
    obtain ⟨items, listed, all⟩ := lists c fits
    obtain ⟨found, folded, fitting⟩ := foldlM_defined (items := items) (start := [])
      (step := gatherStep fun x => body (x :: scope)) (∀ x ∈ ·, element.Fits x) nofun
      fun earlier fitting x mem => by
        obtain ⟨v, isValue, fits⟩ := bounds _ (fit.cons (all x mem))
        obtain ⟨more, isMore, also⟩ := listsYielded v fits
        exact ⟨more ++ earlier, by simp [gatherStep, isValue, isMore],
          List.forall_mem_append.2 ⟨also, fitting⟩⟩
    exact ⟨.tuple found, by simp [gatherOver, listed, folded], fits_collection rfl fitting⟩⟩

/-- `found` is whether an item has passed, or `none` if that is not known. -/
def anyInTurn (test : (x : Value) → Work Unit (Estimated (exactly x :: estimates) body))
    (isOrdered : Bool) (found : Option Bool) : (items : List Value) →
    Work Unit { result : Option Bool // ∀ scope before, FitScope estimates scope →
      (∀ b ∈ found, before = b) → ∃ after,
      items.foldlM (anyStep isOrdered fun x => body (x :: scope)) before = some after ∧
        ∀ b ∈ result, after = b }
  | [] => return ⟨found, fun _ before _ known => ⟨before, rfl, known⟩⟩
  | x :: rest => do
    spend
    if stopped : found = some true ∧ isOrdered then
      let ⟨result, later⟩ ← anyInTurn test isOrdered found rest
      return ⟨result, fun scope before fit known => by
        cases known true stopped.1
        simpa [anyStep, stopped.2] using later scope true fit known⟩
    let ⟨estimate, bounds⟩ ← if isOrdered && found.isNone then perhaps (test x) else test x
    let next := found.bind fun earlier => estimate.exact?.map (·.1.isTrue || earlier)
    let ⟨result, later⟩ ← anyInTurn test isOrdered next rest
    return ⟨result, fun scope before fit known => by
      obtain ⟨v, isValue, fits⟩ := bounds _ (fit.cons (fits_exactly.2 rfl))
      have step : anyStep isOrdered (fun x => body (x :: scope)) before x =
          some (v.isTrue || before) := by
        cases before <;> simp [anyStep, isValue]
      rw [List.foldlM_cons, step]
      refine later scope _ fit fun b isNext => ?_
      obtain ⟨earlier, isEarlier, isNext⟩ := Option.bind_eq_some_iff.1 isNext
      obtain ⟨⟨w, same⟩, _, rfl⟩ := Option.map_eq_some_iff.1 isNext
      rw [known earlier isEarlier, same v fits]⟩

def concatenate (more earlier : Estimate) : Option { both : Estimate // ∀ v before, more.Fits v →
    earlier.Fits (.tuple before) → ∃ items, v.members? = some items ∧
      both.Fits (.tuple (items ++ before)) } := do
  let known := (more.exact?, earlier.exact?)
  if let (some ⟨.tuple items, first⟩, some ⟨.tuple before, second⟩) := known then
    return ⟨exactly (.tuple (items ++ before)), fun _ _ left right => by
      cases first _ left
      cases second _ right
      exact ⟨items, rfl, fits_exactly.2 rfl⟩⟩
  let ⟨first, listsMore⟩ ← more.members?
  let ⟨second, listsEarlier⟩ ← earlier.members?
  return ⟨(first.join second).collection, fun v before left right => by
    obtain ⟨items, listed, fitting⟩ := listsMore v left
    obtain ⟨_, ⟨⟩, also⟩ := listsEarlier _ right
    exact ⟨items, listed, fits_collection rfl (by simp; grind)⟩⟩

def gatherInTurn (yield : (x : Value) → Work Unit (Estimated (exactly x :: estimates) body))
    (found : Estimate) : (items : List Value) →
    Work Unit { result : Estimate // ∀ scope before, FitScope estimates scope →
      found.Fits (.tuple before) → ∃ after,
      items.foldlM (gatherStep fun x => body (x :: scope)) before = some after ∧
        result.Fits (.tuple after) }
  | [] => return ⟨found, fun _ before _ fits => ⟨before, rfl, fits⟩⟩
  | x :: rest => do
    let ⟨more, bounds⟩ ← yield x
    spend (1 + ((more.exact?.bind (·.1.members?)).getD []).length)
    let ⟨next, joins⟩ ← orUndecided (concatenate more found)
    let ⟨result, later⟩ ← gatherInTurn yield next rest
    return ⟨result, fun scope before fit fits => by
      obtain ⟨v, isValue, fitsMore⟩ := bounds _ (fit.cons (fits_exactly.2 rfl))
      obtain ⟨items, listed, fitsNext⟩ := joins v before fitsMore fits
      simpa [gatherStep, isValue, listed] using later scope _ fit fitsNext⟩

/-- Goes through the members of one collection. -/
abbrev InTurn (estimates : List Estimate) (loop : List Value → Value → Option Value) :=
  (exactly : Bool) → (c : Value) → Work Unit (Estimated estimates (loop · c))

def anyOfEach (test : EstimatedBody estimates body) : InTurn estimates (anyOver body) :=
  fun isExact c => match listed : c.members? with
  | none => throw .raises
  | some items => do
    let run isExact := anyInTurn (fun x => test isExact (exactly x)) c.isTuple (some false) items
    -- Only exact tests show where a loop over a tuple stops.
    let ⟨result, folds⟩ ← ifUndecided (run isExact) fun _ =>
      if c.isTuple && !isExact then run true else throw .undecided
    return ⟨result.elim truth (exactly <| .ofBool ·), fun scope fit => by
      obtain ⟨after, folded, known⟩ := folds scope false fit (by simp)
      cases result <;> simp_all [Bounds, anyOver]⟩

def gatherOfEach (yield : EstimatedBody estimates body) : InTurn estimates (gatherOver body) :=
  fun isExact c => match listed : c.members? with
  | none => throw .raises
  | some items => do
    let ⟨result, folds⟩ ←
      gatherInTurn (fun x => yield isExact (exactly x)) (exactly (.tuple [])) items
    return ⟨result, fun scope fit => by
      obtain ⟨after, folded, fits⟩ := folds scope [] fit (fits_exactly.2 rfl)
      exact ⟨.tuple after, by simp [gatherOver, listed, folded], fits⟩⟩

def estimateLoop {loop : List Value → Value → Option Value} (exactly : Bool)
    (collection : (exactly : Bool) → Work Unit (Estimated estimates result))
    (atOnce : ∀ c, Work Unit (EstimatedLoop estimates loop c)) (inTurn : InTurn estimates loop) :
    Work Unit (Estimated estimates fun scope => (result scope).bind (loop scope)) := do
  spend
  let together (c : Estimated estimates result) : Work Unit (Estimated estimates _) := do
    let ⟨estimate, bounds⟩ ← atOnce c.1
    return ⟨estimate, fun scope fit =>
      have ⟨v, isValue, fits⟩ := c.2 scope fit
      show estimate.Bounds ((result scope).bind (loop scope)) from
        isValue ▸ bounds scope v fit fits⟩
  let apart (c : Estimated estimates result) : Work Unit (Estimated estimates _) := do
    let ⟨known, same⟩ ← orUndecided c.1.exact?
    let ⟨estimate, bounds⟩ ← inTurn exactly known
    return ⟨estimate, fun scope fit =>
      have ⟨v, isValue, fits⟩ := c.2 scope fit
      show estimate.Bounds ((result scope).bind (loop scope)) from
        isValue ▸ same v fits ▸ bounds scope fit⟩
  let c ← collection exactly
  if exactly then if c.1.exact?.isSome then apart c else together c
  else ifUndecided (together c) fun _ => do apart (← collection true)

end Certify.Python
