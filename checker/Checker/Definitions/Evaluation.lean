import Checker.Definitions.Conditions
import Checker.Definitions.Satisfy
import Checker.Definitions.Search
import Checker.Definitions.Translation
/-! # Quick evaluation

It finds the value that an expression has *if it has one*, so a loop may stop at the first element
that decides it. `Safety.lean` shows that there is a value. -/
namespace Certify.Python

/-- The result is this, unless Python could raise. -/
abbrev Known (result : Option Value) := { v : Value // ∀ w, result = some w → w = v }

@[inline] def Known.of (result : Option Value) : Known result :=
  ⟨result.getD (.ofNat 0), by simp +contextual⟩

/-- A call and its result. -/
structure Remembered (functions : List Expr) where
  key : Nat × Nat × List Value
  result : Known (call functions key.1 key.2.1 key.2.2)

abbrev Memo (functions : List Expr) := Std.HashMap UInt64 (Remembered functions)

def mostRemembered : Nat := 10 ^ 5

variable {functions : List Expr} {depth : Nat} {σ : Type}

/-! ## Long loops -/

/-- The element of the domain that the solver suggests. -/
def Domain.suggested (suggestion : Suggestion) (path : Path) : Domain → Value
  | .listed items => suggestion.getD path (items.headD .undefined)
  | .permutations base size => suggestion.getD path (.tuple (base.take size))
  | .subsets base .. => .set (base.filter fun x => suggestion[.has x :: path]?.any (·.isTrue))
  | .maps keys values =>
    .map keys (keys.mapIdx fun i _ => values.suggested suggestion (.position i :: path))

/-- Whether to try the solver before going through the elements. -/
def Domain.isLong : Domain → Bool
  | domain@(.maps ..) => 1000 < domain.count
  | domain@(.subsets base size orFewer) =>
    (if orFewer && base.length ≤ size then 1000 else 10 ^ 7) < domain.count
  | _ => false

/-- Suggests an element that passes the test, or shows that none does. -/
def solve (functions : List Expr) (depth : Nat) (scope : List Value) (domain : Domain)
    (test : Expr) : Work Unit (Value ⊕ PLift (∀ x ∈ domain.elements,
      ¬ Gives (test.eval (call functions depth) (x :: scope)) true)) := do
  let formula : Work Unit _ := do
    spend domain.constraintSize
    (← translate (translateCall functions depth) (.part [] domain :: scope.map .known) test)
      |>.toCondition
  let some ⟨passes, _, holds⟩ ← attempt (← get).room formula | throw .tooLarge
  match ← satisfy (passes.both (domain.constraint (← newSalt) [])) with
  | .inl suggestion => return .inl (domain.suggested suggestion [])
  | .inr ⟨impossible⟩ => return .inr ⟨fun x mem passing => impossible x <| Formula.holds_both.2
      ⟨holds x _ true (AllowScope.known.cons ⟨rfl, mem⟩) passing, domain.holds_constraint rfl mem⟩⟩

/-- Whether some element passes the test. The solver gets a few steps for each element that it could
spare, so that little is lost if it fails. -/
@[inline] def findElement (scope : List Value) (domain : Domain) (test : Expr)
    (run : (x : Value) → Work σ (Known (test.eval (call functions depth) (x :: scope)))) :
    Work σ (Outcome
      (∃ x ∈ domain.elements, ¬ Gives (test.eval (call functions depth) (x :: scope)) false)
      (∀ x ∈ domain.elements, ¬ Gives (test.eval (call functions depth) (x :: scope)) true)) := do
  let check x (mem : x ∈ domain.elements) := do
    spend
    let ⟨v, same⟩ ← run x
    if passes : v.isTrue then
      return Outcome.found (Found := ∃ x ∈ domain.elements, ¬ Gives _ false)
        ⟨x, mem, fun ⟨w, isValue, fails⟩ => by simp [same w isValue, passes] at fails⟩
    else return .absent (Absent := ¬ Gives _ true) fun ⟨w, isValue, holds⟩ =>
      passes (same w isValue ▸ holds)
  if domain.isLong then
    match ← attempt (30 * domain.count) (solve functions depth scope domain test) with
    | some (.inr ⟨allFail⟩) => return .absent allFail
    | some (.inl x) =>
      if inside : domain.contains x then
        if let .found proof ← check x (Domain.mem_of_contains inside) then return .found proof
    | none => pure ()
  domain.search check

/-! ## Expressions -/

def Known.gather {body : Value → Option Value} (run : (x : Value) → Work σ (Known (body x))) :
    (items found : List Value) → (count : Nat) →
    Work σ { all : List Value // ∀ w, items.foldlM (gatherStep body) found = some w → w = all }
  | [], found, _ => return ⟨found, by simp⟩
  | x :: rest, found, count => do
    spend
    let ⟨v, same⟩ ← run x
    let more := v.members?.getD []
    if (← get).room < count then throw .tooLarge
    let ⟨all, later⟩ ← gather run rest (more ++ found) (count + more.length)
    return ⟨all, fun w folded => by
      obtain ⟨_, step, folded⟩ := Option.bind_eq_some_iff.1 folded
      obtain ⟨yielded, isValue, step⟩ := Option.bind_eq_some_iff.1 step
      obtain ⟨members, listed, ⟨⟩⟩ := Option.bind_eq_some_iff.1 step
      exact later w (by simpa [more, ← same yielded isValue, listed] using folded)⟩

def Known.toDomain {result : Option Value} (known : Known result) :
    { domain : Domain // domain.Lists result } :=
  ⟨.listed (known.1.members?.getD []), fun c members isValue listed x => by
    simp [← known.2 c isValue, listed, Domain.elements]⟩

@[inline] def Known.unary {a : Option Value} (operator : Unary) (operand : Known a) :
    Work σ (Known (a.bind operator.apply)) := do
  afford (operator.size operand.1)
  let ⟨v, same⟩ := Known.of (operator.apply operand.1)
  return ⟨v, fun w isValue =>
    have ⟨x, isOperand, applied⟩ := Option.bind_eq_some_iff.1 isValue
    same w (operand.2 x isOperand ▸ applied)⟩

theorem Known.applied {a b : Option Value} {operator : Binary} {w : Value} (left : Known a)
    (right : Known b) (isValue : (do operator.apply (← a) (← b)) = some w) :
    operator.apply left.1 right.1 = some w :=
  have ⟨x, isLeft, isValue⟩ := Option.bind_eq_some_iff.1 isValue
  have ⟨y, isRight, applied⟩ := Option.bind_eq_some_iff.1 isValue
  left.2 x isLeft ▸ right.2 y isRight ▸ applied

@[inline] def Known.binary {a b : Option Value} (operator : Binary) (left : Known a)
    (right : Known b) : Work σ (Known (do operator.apply (← a) (← b))) := do
  afford (operator.size left.1 right.1)
  return ⟨operator.applySmall left.1 right.1, fun _ isValue =>
    (Binary.applySmall_eq (left.applied right isValue)).symm⟩

theorem Known.taken {condition yes no : Option Value} {w : Value} (c : Known condition)
    (isValue : (do if (← condition).isTrue then yes else no) = some w) :
    (if c.1.isTrue then yes else no) = some w :=
  have ⟨x, isCondition, isValue⟩ := Option.bind_eq_some_iff.1 isValue
  c.2 x isCondition ▸ isValue

/-- Evaluates the calls at one depth. -/
abbrev Caller (σ : Type) (functions : List Expr) (depth : Nat) :=
  ∀ function arguments, Work σ (Known (call functions depth function arguments))

mutual
def evaluate (caller : Caller σ functions depth) (scope : List Value) :
    (e : Expr) → Work σ (Known (e.eval (call functions depth) scope))
  | .number n => return .of (some (.ofNat n))
  | .undefined => return .of (some .undefined)
  | .emptyTuple => return .of (some (.tuple []))
  | .variable place => return .of scope[place]?
  | .unary operator a => do (← evaluate caller scope a).unary operator
  | .binary operator a b => do
    (← evaluate caller scope a).binary operator (← evaluate caller scope b)
  | .bind value body => do
    let ⟨bound, first⟩ ← evaluate caller scope value
    let ⟨v, second⟩ ← evaluate caller (bound :: scope) body
    return ⟨v, fun w isValue =>
      have ⟨x, isBound, isValue⟩ := Option.bind_eq_some_iff.1 isValue
      second w (first x isBound ▸ isValue)⟩
  | .branch condition yes no => do
    let c ← evaluate caller scope condition
    if holds : c.1.isTrue then
      let ⟨v, second⟩ ← evaluate caller scope yes
      return ⟨v, fun w isValue => second w ((if_pos holds).symm.trans (c.taken isValue))⟩
    else
      let ⟨v, second⟩ ← evaluate caller scope no
      return ⟨v, fun w isValue => second w ((if_neg holds).symm.trans (c.taken isValue))⟩
  | .call function count => caller function (scope.take count)
  | .any collection body => do
    let ⟨domain, lists⟩ ← evaluateDomain caller scope collection
      fun _ => evaluate caller scope collection
    let isSmall := body.isSmall 2
    let run x : Work σ (Known (body.eval (call functions depth) (x :: scope))) :=
      if small : isSmall then
        return ⟨body.evalSmall (x :: scope),
          fun _ isValue => (body.evalSmall_eq small isValue).symm⟩
      else evaluate caller (x :: scope) body
    match ← findElement scope domain body run with
    | .found onePasses => return ⟨.ofBool true, fun w isValue => by
        obtain ⟨c, members, found, listed, ⟨same, _⟩ | ⟨_, all⟩⟩ := eval_any isValue
        · exact same
        · obtain ⟨x, mem, passes⟩ := onePasses
          exact (passes (all x ((lists c members found listed x).2 mem))).elim⟩
    | .absent allFail => return ⟨.ofBool false, fun w isValue => by
        obtain ⟨c, members, found, listed, ⟨_, x, mem, passes⟩ | ⟨same, _⟩⟩ := eval_any isValue
        · exact (allFail x ((lists c members found listed x).1 mem) passes).elim
        · exact same⟩
  | .gather collection body => do
    let ⟨c, same⟩ ← evaluate caller scope collection
    let run x := evaluate caller (x :: scope) body
    let ⟨all, gathers⟩ ← Known.gather run (c.members?.getD []) [] 0
    return ⟨.tuple all, fun w isValue => by
      obtain ⟨x, found, isValue⟩ := Option.bind_eq_some_iff.1 isValue
      obtain ⟨members, listed, isValue⟩ := Option.bind_eq_some_iff.1 isValue
      obtain ⟨after, folded, ⟨⟩⟩ := Option.bind_eq_some_iff.1 isValue
      rw [gathers after (by simpa [← same x found, listed] using folded)]⟩

/-- The collection of a loop, which is listed by `whole` only if it has to be. -/
def evaluateDomain (caller : Caller σ functions depth) (scope : List Value) : (e : Expr) →
    (whole : Unit → Work σ (Known (e.eval (call functions depth) scope))) →
    Work σ { domain : Domain // domain.Lists (e.eval (call functions depth) scope) }
  | .unary .subsets a, whole => do
    let ⟨x, same⟩ ← evaluate caller scope a
    match found : Unary.subsets.domain? x with
    | none => return (← whole ()).toDomain
    | some domain => return ⟨domain, fun c members isValue =>
        have ⟨y, isOperand, applied⟩ := Option.bind_eq_some_iff.1 isValue
        Domain.lists_sorted c members (Unary.apply_of_domain found ▸ same y isOperand ▸ applied)⟩
  | .binary .maps a b, whole => do
    let ⟨x, same⟩ ← evaluate caller scope a
    let ⟨values, lists⟩ ← evaluateDomain caller scope b fun _ => evaluate caller scope b
    match found : x.distinctMembers? with
    | none => return (← whole ()).toDomain
    | some keys => return ⟨.maps keys values, fun c members isValue =>
        have ⟨y, isOperand, applied⟩ := Option.bind_eq_some_iff.1 isValue
        lists.maps found c members (same y isOperand ▸ applied)⟩
  | .binary operator a b, _ => do
    let left ← evaluate caller scope a
    let right ← evaluate caller scope b
    match found : operator.domain? left.1 right.1 with
    | none => return (← left.binary operator right).toDomain
    | some domain => return ⟨domain, fun c members isValue =>
        Domain.lists_sorted c members (Binary.apply_of_domain found ▸ left.applied right isValue)⟩
  | _, whole => return (← whole ()).toDomain
end

/-- A recursive function starts by checking the argument that it lowers. -/
def Expr.isRecursive (body : Expr) : Bool := body matches .bind (.unary .natural _) _

@[inline] def remember (function : Nat) (arguments : List Value)
    (compute : Unit → Work (Memo functions) (Known (call functions depth function arguments))) :
    Work (Memo functions) (Known (call functions depth function arguments)) := do
  let key := (depth, function, arguments)
  let place := hash key
  if let some earlier := (← get).memo[place]? then
    if same : earlier.key = key then
      return ⟨earlier.result.1, by simpa only [same] using earlier.result.2⟩
  let result ← compute ()
  modify fun budget =>
    let memo := if budget.memo.size < mostRemembered then budget.memo else ∅
    { budget with memo := memo.insert place ⟨key, result⟩ }
  return result

def evaluateCall (functions : List Expr) : (depth : Nat) → Caller (Memo functions) functions depth
  | 0, _, _ => throw .tooLarge
  | depth + 1, function, arguments =>
    match found : functions[function]? with
    | none => throw .undecided
    | some body =>
      let compute _ := do
        spend
        let ⟨v, same⟩ ← evaluate (evaluateCall functions depth) arguments body
        return ⟨v, by simpa [call, found] using same⟩
      if body.isRecursive then remember function arguments compute else compute ()

end Certify.Python
