import Checker.Definitions.Operators
/-! # Showing that Python does not raise

An expression is run on estimates. The body of a loop is first run once, for all elements at a
time, which is as quick as a type check. Only where that is too coarse does the loop go through its
elements, or is an operand worked out `exactly`. -/
namespace Certify.Python
open Estimate

def FitScope (estimates : List Estimate) (scope : List Value) : Prop :=
  ∀ (i : Nat) estimate, estimates[i]? = some estimate → estimate.Bounds scope[i]?

variable {estimates : List Estimate} {scope : List Value}

theorem FitScope.cons {estimate : Estimate} {v : Value} (rest : FitScope estimates scope)
    (first : estimate.Fits v) : FitScope (estimate :: estimates) (v :: scope)
  | 0, _, found => ⟨v, rfl, Option.some.inj found ▸ first⟩
  | i + 1, _, found => rest i _ found

theorem FitScope.take (all : FitScope estimates scope) (count : Nat) :
    FitScope (estimates.take count) (scope.take count) := fun i estimate => by
  have := all i estimate
  grind

theorem FitScope.set {estimate : Estimate} {v : Value} {place : Nat} (all : FitScope estimates scope)
    (fits : estimate.Fits v) : FitScope (estimates.set place estimate) (scope.set place v) := by
  intro i other found
  by_cases same : place = i
  · subst same
    have inside : place < estimates.length := by grind
    obtain ⟨_, isValue, _⟩ := all place _ (List.getElem?_eq_getElem inside)
    exact ⟨v, by grind, by grind⟩
  · rw [List.getElem?_set_ne same] at found ⊢
    exact all i other found

theorem FitScope.exactly : FitScope (scope.map exactly) scope := fun i _ found => by
  obtain ⟨v, isValue, rfl⟩ := Option.map_eq_some_iff.1 (List.getElem?_map ▸ found)
  exact ⟨v, isValue, fits_exactly.2 rfl⟩

/-- Whenever the variables fit their estimates, there is a result, which fits this one. -/
abbrev Estimated (estimates : List Estimate) (result : List Value → Option Value) :=
  { estimate : Estimate // ∀ scope, FitScope estimates scope → estimate.Bounds (result scope) }

variable {result body : List Value → Option Value} {α : Type}

def Estimated.constant (v : Value) : Estimated estimates fun _ => some v :=
  ⟨exactly v, fun _ _ => ⟨v, rfl, fits_exactly.2 rfl⟩⟩

def orUndecided : Option α → Work Unit α
  | some a => pure a
  | none => throw .undecided

/-- For code that may never be run, so that an error in it proves nothing. -/
def perhaps (work : Work Unit α) : Work Unit α :=
  tryCatch work fun | .raises => throw .undecided | other => throw other

def ifUndecided (work : Work Unit α) (instead : Unit → Work Unit α) : Work Unit α :=
  tryCatch work fun | .undecided => instead () | other => throw other

/-- Goes on with an estimate of an operand or, if that is too coarse, with its exact value. -/
def withOperand (exactly : Bool) (operand : (exactly : Bool) → Work Unit (Estimated estimates result))
    (next : Estimated estimates result → Work Unit α) : Work Unit α := do
  let coarse ← operand exactly
  ifUndecided (next coarse) fun _ => do
    if exactly || coarse.1.exact?.isSome then throw .undecided
    let fine ← operand true
    if fine.1.exact?.isSome then next fine else throw .undecided

/-! ## Operators -/

/-- Whether to list a collection of this size, or only to estimate it. -/
def isListed (exactly : Bool) (size : Nat) : Work Unit Bool := do
  let room := (← get).room
  return size ≤ if exactly then room else 0

def exactResult (size : Nat) (result : Unit → Option Value) :
    Work Unit { estimate : Estimate // estimate.Bounds (result ()) } := do
  makeRoom (size + 1)
  match found : result () with
  | some v => return ⟨exactly v, v, found, fits_exactly.2 rfl⟩
  | none => throw .raises

def estimateUnary (exactly : Bool) (operator : Unary) (a : Estimate) :
    Work Unit { result : Estimate // ∀ x, a.Fits x → result.Bounds (operator.apply x) } := do
  if let some ⟨x, same⟩ := a.exact? then
    if operator = .range || (← isListed exactly (operator.size x)) then
      let ⟨result, bounds⟩ ← exactResult (operator.size x) fun _ => operator.apply x
      return ⟨result, fun _ fits => same _ fits ▸ bounds⟩
  orUndecided (a.unary operator)

def estimateBinary (exactly : Bool) (operator : Binary) (a b : Estimate) : Work Unit
    { result : Estimate // ∀ x y, a.Fits x → b.Fits y → result.Bounds (operator.apply x y) } := do
  if let (some ⟨x, first⟩, some ⟨y, second⟩) := (a.exact?, b.exact?) then
    if ← isListed exactly (operator.size x y) then
      let ⟨result, bounds⟩ ← exactResult (operator.size x y) fun _ => operator.apply x y
      return ⟨result, fun _ _ left right => first _ left ▸ second _ right ▸ bounds⟩
  let count (estimate : Estimate) := estimate.options?.elim 1 (·.1.length)
  spend (if operator = .index then count a * count b else count a + count b)
  orUndecided (Estimate.binary operator a b)

/-! ## Loops -/

/-- The body of a loop, for an estimate of its element. -/
abbrev EstimatedBody (estimates : List Estimate) (body : List Value → Option Value) :=
  (exactly : Bool) → (element : Estimate) → Work Unit (Estimated (element :: estimates) body)

theorem foldlM_defined {σ : Type} {step : σ → Value → Option σ} {items : List Value} {start : σ}
    (Invariant : σ → Prop) (first : Invariant start)
    (keeps : ∀ state, Invariant state → ∀ x ∈ items, ∃ next, step state x = some next ∧ Invariant next) :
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
      have step : anyStep isOrdered (fun x => body (x :: scope)) before x = some (v.isTrue || before) := by
        cases before <;> simp [anyStep, isValue]
      rw [List.foldlM_cons, step]
      refine later scope _ fit fun b isNext => ?_
      obtain ⟨earlier, isEarlier, isNext⟩ := Option.bind_eq_some_iff.1 isNext
      obtain ⟨⟨w, same⟩, _, rfl⟩ := Option.map_eq_some_iff.1 isNext
      rw [known earlier isEarlier, same v fits]⟩

def concatenate (more earlier : Estimate) : Option { both : Estimate // ∀ v before, more.Fits v →
    earlier.Fits (.tuple before) → ∃ items, v.members? = some items ∧
      both.Fits (.tuple (items ++ before)) } := do
  if let (some ⟨.tuple items, first⟩, some ⟨.tuple before, second⟩) := (more.exact?, earlier.exact?) then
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
    let ⟨result, folds⟩ ← gatherInTurn (fun x => yield isExact (exactly x)) (exactly (.tuple [])) items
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
      show estimate.Bounds ((result scope).bind (loop scope)) from isValue ▸ bounds scope v fit fits⟩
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

/-! ## Expressions -/

variable {calls : Nat → List Value → Option Value}

def estimateBranch {condition yes no : Expr} (c : Estimated estimates (condition.eval calls))
    (ifYes : Unit → Work Unit (Estimated estimates (yes.eval calls)))
    (ifNo : Unit → Work Unit (Estimated estimates (no.eval calls))) :
    Work Unit (Estimated estimates ((Expr.branch condition yes no).eval calls)) := do
  match c.1.exact? with
  | some ⟨known, same⟩ =>
    have taken scope (fit : FitScope estimates scope) : condition.eval calls scope = some known :=
      have ⟨v, isValue, fits⟩ := c.2 scope fit
      same v fits ▸ isValue
    if holds : known.isTrue then
      let ⟨estimate, bounds⟩ ← ifYes ()
      return ⟨estimate, fun scope fit => by simpa [Expr.eval, taken scope fit, holds] using bounds scope fit⟩
    else
      let ⟨estimate, bounds⟩ ← ifNo ()
      return ⟨estimate, fun scope fit => by simpa [Expr.eval, taken scope fit, holds] using bounds scope fit⟩
  | none =>
    let ⟨first, boundsYes⟩ ← perhaps (ifYes ())
    let ⟨second, boundsNo⟩ ← perhaps (ifNo ())
    return ⟨first.join second, fun scope fit => by
      obtain ⟨v, isValue, _⟩ := c.2 scope fit
      obtain ⟨_, isYes, fitsYes⟩ := boundsYes scope fit
      obtain ⟨_, isNo, fitsNo⟩ := boundsNo scope fit
      cases holds : v.isTrue <;> simp [Bounds, Expr.eval, *]⟩

def estimate (ofCall : ∀ function estimates, Bool → Work Unit (Estimated estimates (calls function)))
    (estimates : List Estimate) (exactly : Bool) :
    (e : Expr) → Work Unit (Estimated estimates (e.eval calls))
  | .number n => pure (.constant (.ofNat n))
  | .undefined => pure (.constant .undefined)
  | .emptyTuple => pure (.constant (.tuple []))
  | .variable place =>
    match found : estimates[place]? with
    | some known => return ⟨known, fun _ fit => fit place known found⟩
    | none => throw .raises
  | .unary operator a => withOperand exactly (estimate ofCall estimates · a) fun operand => do
    let ⟨result, applies⟩ ← estimateUnary exactly operator operand.1
    return ⟨result, fun scope fit => by
      obtain ⟨x, isOperand, fits⟩ := operand.2 scope fit
      simpa [Expr.eval, isOperand] using applies x fits⟩
  | .binary operator a b =>
    withOperand (exactly || operator = .maps) (estimate ofCall estimates · a) fun left =>
    withOperand exactly (estimate ofCall estimates · b) fun right => do
      let ⟨result, applies⟩ ← estimateBinary exactly operator left.1 right.1
      return ⟨result, fun scope fit => by
        obtain ⟨x, isLeft, fitsLeft⟩ := left.2 scope fit
        obtain ⟨y, isRight, fitsRight⟩ := right.2 scope fit
        simpa [Expr.eval, isLeft, isRight] using applies x y fitsLeft fitsRight⟩
  | .bind value body => withOperand exactly (estimate ofCall estimates · value) fun bound => do
    let ⟨result, bounds⟩ ← estimate ofCall (bound.1 :: estimates) exactly body
    return ⟨result, fun scope fit => by
      obtain ⟨x, isBound, fits⟩ := bound.2 scope fit
      simpa [Expr.eval, isBound] using bounds _ (fit.cons fits)⟩
  | .branch condition yes no =>
    withOperand exactly (estimate ofCall estimates · condition) fun c => estimateBranch c
      (fun _ => estimate ofCall estimates exactly yes) fun _ => estimate ofCall estimates exactly no
  | .call function count => do
    spend
    let ⟨result, bounds⟩ ← ofCall function (estimates.take count) exactly
    return ⟨result, fun _ fit => bounds _ (fit.take count)⟩
  | .any collection body =>
    let test isExact element := estimate ofCall (element :: estimates) isExact body
    estimateLoop exactly (estimate ofCall estimates · collection) (anyAtOnce test) (anyOfEach test)
  | .gather collection body =>
    let yield isExact element := estimate ofCall (element :: estimates) isExact body
    estimateLoop exactly (estimate ofCall estimates · collection) (gatherAtOnce yield)
      (gatherOfEach yield)

def estimateCall (functions : List Expr) : (depth function : Nat) → (estimates : List Estimate) →
    (exactly : Bool) → Work Unit (Estimated estimates (call functions depth function))
  | 0, _, _, _ => throw .raises
  | depth + 1, function, estimates, exactly =>
    match found : functions[function]? with
    | none => throw .raises
    | some body => do
      let ⟨result, bounds⟩ ← estimate (estimateCall functions depth) estimates exactly body
      return ⟨result, by simpa [call, found] using bounds⟩

end Certify.Python
