import Checker.Definitions.Evaluation
/-! # Following the witness of a step

A witness has picks for each outermost loop that asserts an element (docs/definition-rules.md).
Whatever they name is checked to be in the loop's domain. -/
namespace Certify.Python

/-- Takes picks from the front of a list. -/
abbrev Picker := StateT (List Json) Check

/-- A pick with a single option is not listed. -/
def pick (count : Nat) : Picker Nat := do
  if count == 1 then return 0
  let first :: rest ← get | (reject "there are too few picks" : Check _)
  set rest
  return (← first.asIndex count "a pick").val

def pickFrom (items : List Value) : Picker Value :=
  return items.getD (← pick items.length) .undefined

def Domain.choose : Domain → Picker Value
  | .listed items => pickFrom items
  | .subsets base size false => .set <$> (List.range size).mapM fun i =>
    return base.getD (i + (← pick (base.length + 1 - size))) .undefined
  | .subsets base _ true => .set <$> base.filterM fun _ => return (← pick 2) == 1
  | .permutations base size => .tuple <$> (List.range size).mapM fun _ => pickFrom base
  | .maps keys (.listed items) => .map keys <$> keys.mapM fun _ => pickFrom (distinct items)
  | .maps keys values => .map keys <$> keys.mapM fun _ => values.choose

def Domain.element (domain : Domain) (picks : Json) :
    Check { x : Value // x ∈ domain.elements } := do
  ensure (domain.count != 0) "there is nothing to pick from"
  let (x, rest) ← domain.choose (← picks.asList "picks").toList
  ensure rest.isEmpty "there are too many picks"
  let ⟨inside⟩ ← require (domain.contains x) "the picks name no element of the loop"
  return ⟨x, Domain.mem_of_contains inside⟩

/-- The result has this truth value, unless Python could raise. -/
abbrev Shown (result : Option Value) (truth : Bool) := PLift (¬ Gives result (!truth))

variable {functions : List Expr} {depth : Nat} {σ : Type}

def otherOutcome : Stop := .refused "the test comes out the other way"

def witnessTooLong : Stop := .refused "the witness has more elements than there are quantifiers"

def Known.shows {result : Option Value} (known : Known result) (truth : Bool) :
    Work σ (Shown result truth) := do
  if agrees : known.1.isTrue = truth then
    return ⟨fun ⟨w, isValue, opposite⟩ => by simp [known.2 w isValue, agrees] at opposite⟩
  throw otherOutcome

def followWitness (caller : Caller σ functions depth)
    (followCall : ∀ function arguments truth, List Json →
      Work σ (Shown (call functions depth function arguments) truth))
    (scope : List Value) (truth : Bool) :
    (e : Expr) → (witness : List Json) → Work σ (Shown (e.eval (call functions depth) scope) truth)
  | e, [] => do (← evaluate caller scope e).shows truth
  | .unary .not a, witness => do
    let ⟨shown⟩ ← followWitness caller followCall scope (!truth) a witness
    return ⟨fun ⟨_, isValue, opposite⟩ => by
      obtain ⟨x, isOperand, ⟨⟩⟩ := Option.bind_eq_some_iff.1 isValue
      exact shown ⟨x, isOperand, by simpa using opposite⟩⟩
  | .bind value body, witness => do
    let ⟨bound, same⟩ ← evaluate caller scope value
    let ⟨shown⟩ ← followWitness caller followCall (bound :: scope) truth body witness
    return ⟨fun ⟨w, isValue, opposite⟩ =>
      have ⟨x, isBound, isValue⟩ := Option.bind_eq_some_iff.1 isValue
      shown ⟨w, same x isBound ▸ isValue, opposite⟩⟩
  | .branch condition yes no, witness => do
    let c ← evaluate caller scope condition
    if holds : c.1.isTrue then
      let ⟨shown⟩ ← followWitness caller followCall scope truth yes witness
      return ⟨fun ⟨w, isValue, opposite⟩ =>
        shown ⟨w, (if_pos holds).symm.trans (c.taken isValue), opposite⟩⟩
    else
      let ⟨shown⟩ ← followWitness caller followCall scope truth no witness
      return ⟨fun ⟨w, isValue, opposite⟩ =>
        shown ⟨w, (if_neg holds).symm.trans (c.taken isValue), opposite⟩⟩
  | .call function count, witness => followCall function (scope.take count) truth witness
  | .any collection body, picks :: witness => do
    if denied : truth = false then throw witnessTooLong else
    let ⟨domain, lists⟩ ← evaluateDomain caller scope collection
      fun _ => evaluate caller scope collection
    match domain.element picks with
    | .error failure => throw (.refused failure.reason)
    | .ok ⟨x, mem⟩ =>
      let ⟨shown⟩ ← followWitness caller followCall (x :: scope) true body witness
      return ⟨fun ⟨w, isValue, opposite⟩ => by
        obtain ⟨c, members, found, listed, ⟨rfl, _⟩ | ⟨_, all⟩⟩ := eval_any isValue
        · simp [denied] at opposite
        · exact shown (all x ((lists c members found listed x).2 mem))⟩
  | _, _ => throw witnessTooLong

def followCall (functions : List Expr) : (depth function : Nat) → (arguments : List Value) →
    (truth : Bool) → (witness : List Json) →
    Work (Memo functions) (Shown (call functions depth function arguments) truth)
  | 0, _, _, _, _ => throw .tooLarge
  | depth + 1, function, arguments, truth, witness =>
    match found : functions[function]? with
    | none => throw .undecided
    | some body => do
      let ⟨shown⟩ ← followWitness (evaluateCall functions depth) (followCall functions depth)
        arguments truth body witness
      return ⟨by simpa [call, found] using shown⟩

end Certify.Python
