import Checker.Definitions.Order
import Checker.Definitions.Unknowns
/-! # From an expression to formulas on the unknown

This follows `Expr.eval` form by form. The result allows every value that the expression has. -/
namespace Certify.Python

/-- Each variable has a value that its symbolic one allows. -/
def AllowScope (symbols : List Symbolic) (unknown : Value) (scope : List Value) : Prop :=
  ∀ (i : Nat) s v, symbols[i]? = some s → scope[i]? = some v → s.Allows unknown v

variable {symbols : List Symbolic} {unknown v : Value} {scope : List Value} {s : Symbolic}

theorem AllowScope.cons (rest : AllowScope symbols unknown scope) (first : s.Allows unknown v) :
    AllowScope (s :: symbols) unknown (v :: scope)
  | 0, _, _, isSymbol, isValue => Option.some.inj isSymbol ▸ Option.some.inj isValue ▸ first
  | i + 1, _, _, isSymbol, isValue => rest i _ _ isSymbol isValue

theorem AllowScope.take (all : AllowScope symbols unknown scope) (count : Nat) :
    AllowScope (symbols.take count) unknown (scope.take count) := fun i s v => by
  have := all i s v
  grind

def Symbolic.known (v : Value) : Symbolic := .cases (.exactly v)

theorem Symbolic.allows_known : (known v).Allows unknown v := Cases.allow_exactly.2 rfl

theorem AllowScope.known : AllowScope (scope.map .known) unknown scope := by
  intro i s v isSymbol isValue
  obtain rfl : Symbolic.known v = s := by simpa [isValue] using isSymbol
  exact Symbolic.allows_known

/-- A symbolic value for a result that depends on the variables. -/
abbrev Translated (symbols : List Symbolic) (result : List Value → Option Value) :=
  { s : Symbolic // ∀ unknown scope v, AllowScope symbols unknown scope → result scope = some v →
    s.Allows unknown v }

/-- For each truth value, a formula that holds if the result has it. -/
structure Condition (symbols : List Symbolic) (result : List Value → Option Value) where
  yes : Formula
  no : Formula
  holds : ∀ unknown scope truth, AllowScope symbols unknown scope → Gives (result scope) truth →
    (if truth then yes else no).Holds unknown

variable {result : List Value → Option Value}

def Translated.toCondition (translated : Translated symbols result) :
    Work Unit (Condition symbols result) := do
  let ⟨cases, covers⟩ ← translated.1.toCases
  return ⟨cases.guard (·.isTrue), cases.guard (!·.isTrue), by
    intro unknown scope truth allowed ⟨v, isValue, isTruth⟩
    have := covers unknown v (translated.2 unknown scope v allowed isValue)
    cases truth
    · exact this.guard (test := (!·.isTrue)) (by simp [isTruth])
    · exact this.guard (test := (·.isTrue)) isTruth⟩

/-- The body of a loop, at each element that it is given. -/
abbrev Body (symbols : List Symbolic) (body : List Value → Option Value) :=
  (x : Value) → Work Unit (Translated (.known x :: symbols) body)

/-- Formulas that hold if some member passes the test, and if all fail it. -/
def translateAny {body : List Value → Option Value} (test : Body symbols body) :
    (entries : List Entry) → Work Unit { formulas : Formula × Formula //
      ∀ unknown scope isMember, AllowScope symbols unknown scope →
      (∀ entry ∈ entries, entry.Agrees unknown isMember) →
      ((∃ x ∈ membersAmong entries isMember, Gives (body (x :: scope)) true) →
        formulas.1.Holds unknown) ∧
      ((∀ x ∈ membersAmong entries isMember, Gives (body (x :: scope)) false) →
        formulas.2.Holds unknown) }
  | [] => return ⟨(.never, .always), by simp [membersAmong]⟩
  | entry :: rest => do
    spend
    let ⟨yes, no, holds⟩ ← (← test entry.value).toCondition
    have holds unknown scope truth (allowed : AllowScope symbols unknown scope) :=
      holds unknown (entry.value :: scope) truth (allowed.cons Symbolic.allows_known)
    if decides : entry.absent = .never ∧ no = .never then
      return ⟨(.always, .never), fun unknown scope isMember allowed agree => by
        have := holds unknown scope false allowed
        have := agree entry (.head _)
        simp_all [Entry.Agrees, membersAmong_cons]⟩
    let ⟨(laterYes, laterNo), later⟩ ← translateAny test rest
    return ⟨((entry.present.both yes).either laterYes, (entry.absent.either no).both laterNo), by
      intro unknown scope isMember allowed agree
      obtain ⟨first, agree⟩ := List.forall_mem_cons.1 agree
      obtain ⟨passes, fails⟩ := later unknown scope isMember allowed agree
      have isYes := holds unknown scope true allowed
      have isNo := holds unknown scope false allowed
      simp only [membersAmong_cons, Formula.holds_either, Formula.holds_both]
      unfold Entry.Agrees at first
      split <;> grind⟩

/-- What is kept of the items that a `gather` has found. For a set, far fewer cases are left. -/
def kept (asSet : Bool) (items : List Value) : List Value := if asSet then distinct items else items

theorem kept_append (asSet : Bool) (more before : List Value) :
    kept asSet (more ++ kept asSet before) = kept asSet (more ++ before) := by
  cases asSet
  · rfl
  · exact distinct_congr (by simp [kept])

/-- Goes on with a `gather`, which has found one of these tuples so far. -/
def translateItems {body : List Value → Option Value} (yield : Body symbols body) (asSet : Bool)
    (found : Cases) :
    (entries : List Entry) → Work Unit { cases : Cases //
      ∀ unknown scope isMember before after, AllowScope symbols unknown scope →
      (∀ entry ∈ entries, entry.Agrees unknown isMember) →
      found.Allow unknown (.tuple (kept asSet before)) →
      (membersAmong entries isMember).foldlM (gatherStep fun x => body (x :: scope)) before
        = some after → cases.Allow unknown (.tuple (kept asSet after)) }
  | [] => return ⟨found, by rintro _ _ _ _ _ _ _ allowed ⟨⟩; exact allowed⟩
  | entry :: rest => do
    let ⟨s, translates⟩ ← yield entry.value
    let ⟨yielded, covers⟩ ← s.toCases
    if mostCases < found.length * yielded.length then throw .tooLarge
    spend (found.length * yielded.length)
    let longer := found.bind fun before => yielded.bind fun more =>
      .ofOption do return .tuple (kept asSet ((← more.members?) ++ (← before.members?)))
    let next :=
      if yielded = .exactly (.tuple []) then found
      else if entry.absent = .never then longer
      else .branch entry.present entry.absent longer found
    let ⟨cases, later⟩ ← translateItems yield asSet next rest
    return ⟨cases, by
      intro unknown scope isMember before after allowed agree earlier folded
      obtain ⟨first, agree⟩ := List.forall_mem_cons.1 agree
      rw [membersAmong_cons] at folded
      unfold Entry.Agrees at first
      split at folded <;> simp only [*, if_true] at first
      · obtain ⟨middle, step, folded⟩ := Option.bind_eq_some_iff.1 folded
        obtain ⟨more, isValue, step⟩ := Option.bind_eq_some_iff.1 step
        obtain ⟨members, listed, ⟨⟩⟩ := Option.bind_eq_some_iff.1 step
        have isMore := translates _ _ _ (allowed.cons Symbolic.allows_known) isValue
        have : longer.Allow unknown (.tuple (kept asSet (members ++ before))) :=
          earlier.bind <| (covers _ _ isMore).bind <| by
            rw [listed, ← kept_append]
            exact Cases.allow_exactly.2 rfl
        refine later unknown scope isMember _ after allowed agree ?_ folded
        unfold next
        split
        next nothing =>
          cases Cases.allow_exactly.1 (nothing ▸ covers _ _ isMore)
          cases listed
          exact earlier
        split
        · exact this
        · exact Cases.allow_branch (.inl ⟨first, this⟩)
      · refine later unknown scope isMember _ after allowed agree ?_ folded
        unfold next
        split
        · exact earlier
        split
        · simp_all
        · exact Cases.allow_branch (.inr ⟨first, earlier⟩)⟩

def translateGather {calls : Nat → List Value → Option Value} {collection body : Expr}
    (asSet : Bool)
    (c : Translated symbols (collection.eval calls)) (yield : Body symbols (body.eval calls)) :
    Work Unit { cases : Cases // ∀ unknown scope v, AllowScope symbols unknown scope →
      (Expr.gather collection body).eval calls scope = some v →
      ∃ items, v = .tuple items ∧ cases.Allow unknown (.tuple (kept asSet items)) } := do
  let ⟨entries, select⟩ ← c.1.toEntries
  let ⟨cases, gathers⟩ ← translateItems yield asSet (.exactly (.tuple (kept asSet []))) entries
  return ⟨cases, fun unknown scope v allowed isValue => by
    obtain ⟨_, found, isValue⟩ := Option.bind_eq_some_iff.1 isValue
    obtain ⟨members, listed, isValue⟩ := Option.bind_eq_some_iff.1 isValue
    obtain ⟨after, folded, ⟨⟩⟩ := Option.bind_eq_some_iff.1 isValue
    obtain ⟨isMember, rfl, agree⟩ := select _ _ _ (c.2 _ _ _ allowed found) listed
    exact ⟨after, rfl, gathers _ _ _ _ _ allowed agree (Cases.allow_exactly.2 rfl) folded⟩⟩

/-- The cases of a branch, or none if its condition never holds. -/
@[inline] def translateIf (condition : Formula)
    (side : Unit → Work Unit (Translated symbols result)) :
    Work Unit { cases : Cases // ∀ unknown scope v, condition.Holds unknown →
      AllowScope symbols unknown scope → result scope = some v → cases.Allow unknown v } := do
  if skipped : condition = .never then return ⟨[], by simp [skipped]⟩
  let ⟨s, translates⟩ ← side ()
  let ⟨cases, covers⟩ ← s.toCases
  return ⟨cases, fun unknown scope v _ allowed isValue =>
    covers unknown v (translates unknown scope v allowed isValue)⟩

def translate {calls : Nat → List Value → Option Value}
    (translateCall : ∀ function symbols, Work Unit (Translated symbols (calls function)))
    (symbols : List Symbolic) : (e : Expr) → Work Unit (Translated symbols (e.eval calls))
  | .number n => return ⟨.known (.ofNat n), by rintro _ _ _ _ ⟨⟩; exact Symbolic.allows_known⟩
  | .undefined => return ⟨.known .undefined, by rintro _ _ _ _ ⟨⟩; exact Symbolic.allows_known⟩
  | .emptyTuple => return ⟨.known (.tuple []), by rintro _ _ _ _ ⟨⟩; exact Symbolic.allows_known⟩
  | .variable place =>
    match isSymbol : symbols[place]? with
    | some s => return ⟨s, fun _ _ v allowed => allowed place s v isSymbol⟩
    | none => throw .undecided
  | .unary .toSet (.gather collection body) => do
    let ⟨cases, gathers⟩ ← translateGather true (← translate translateCall symbols collection)
      fun x => translate translateCall (.known x :: symbols) body
    return ⟨.cases (cases.bind fun items => .ofOption (items.members?.map .set)), by
      intro unknown scope v allowed isValue
      obtain ⟨_, isOperand, applied⟩ := Option.bind_eq_some_iff.1 isValue
      obtain ⟨items, rfl, among⟩ := gathers unknown scope _ allowed isOperand
      cases applied
      exact among.bind (Cases.allow_exactly.2 rfl)⟩
  | .unary operator a => do
    let ⟨a, operand⟩ ← translate translateCall symbols a
    let ⟨s, applies⟩ ← a.unary operator
    return ⟨s, fun unknown scope v allowed isValue =>
      have ⟨x, isOperand, applied⟩ := Option.bind_eq_some_iff.1 isValue
      applies unknown x v (operand _ _ _ allowed isOperand) applied⟩
  | .binary operator a b => do
    let ⟨a, left⟩ ← translate translateCall symbols a
    let ⟨b, right⟩ ← translate translateCall symbols b
    let ⟨s, applies⟩ ← a.binary operator b
    return ⟨s, fun unknown scope v allowed isValue =>
      have ⟨x, isLeft, isValue⟩ := Option.bind_eq_some_iff.1 isValue
      have ⟨y, isRight, applied⟩ := Option.bind_eq_some_iff.1 isValue
      applies unknown x y v (left _ _ _ allowed isLeft) (right _ _ _ allowed isRight) applied⟩
  | .bind value body => do
    let ⟨bound, first⟩ ← translate translateCall symbols value
    let ⟨s, second⟩ ← translate translateCall (bound :: symbols) body
    return ⟨s, fun _ _ _ allowed isValue =>
      have ⟨_, isBound, isValue⟩ := Option.bind_eq_some_iff.1 isValue
      second _ _ _ (allowed.cons (first _ _ _ allowed isBound)) isValue⟩
  | .branch condition yes no => do
    let ⟨holds, fails, decides⟩ ← (← translate translateCall symbols condition).toCondition
    let ⟨ifYes, first⟩ ← translateIf holds fun _ => translate translateCall symbols yes
    let ⟨ifNo, second⟩ ← translateIf fails fun _ => translate translateCall symbols no
    return ⟨.cases (.branch holds fails ifYes ifNo), fun unknown scope v allowed isValue => by
      obtain ⟨c, isCondition, isValue⟩ := Option.bind_eq_some_iff.1 isValue
      have taken := decides unknown scope _ allowed ⟨c, isCondition, rfl⟩
      refine Cases.allow_branch ?_
      split at isValue <;> simp only [*, if_true] at taken
      · exact .inl ⟨taken, first _ _ _ taken allowed isValue⟩
      · exact .inr ⟨taken, second _ _ _ taken allowed isValue⟩⟩
  | .call function count => do
    spend
    let ⟨s, returns⟩ ← translateCall function (symbols.take count)
    return ⟨s, fun _ _ _ allowed => returns _ _ _ (allowed.take count)⟩
  | .any collection body => do
    let ⟨c, isCollection⟩ ← translate translateCall symbols collection
    let ⟨entries, select⟩ ← c.toEntries
    let ⟨(yes, no), decides⟩ ←
      translateAny (fun x => translate translateCall (.known x :: symbols) body) entries
    let cases := Cases.branch yes no (.exactly (.ofBool true)) (.exactly (.ofBool false))
    return ⟨.cases cases, fun unknown scope v allowed isValue => by
      obtain ⟨c, members, found, listed, outcome⟩ := eval_any isValue
      obtain ⟨isMember, rfl, agree⟩ := select _ _ _ (isCollection _ _ _ allowed found) listed
      obtain ⟨passes, fails⟩ := decides unknown scope isMember allowed agree
      exact Cases.allow_branch <| outcome.imp
        (fun ⟨same, one⟩ => ⟨passes one, Cases.allow_exactly.2 same⟩)
        (fun ⟨same, all⟩ => ⟨fails all, Cases.allow_exactly.2 same⟩)⟩
  | .gather collection body => do
    let ⟨cases, gathers⟩ ← translateGather false (← translate translateCall symbols collection)
      fun x => translate translateCall (.known x :: symbols) body
    return ⟨.cases cases, fun unknown scope v allowed isValue =>
      have ⟨_, same, among⟩ := gathers unknown scope v allowed isValue
      same ▸ among⟩

def translateCall (functions : List Expr) : (depth function : Nat) → (symbols : List Symbolic) →
    Work Unit (Translated symbols (call functions depth function))
  | 0, _, _ => throw .undecided
  | depth + 1, function, symbols =>
    match found : functions[function]? with
    | none => throw .undecided
    | some body => do
      let ⟨s, translates⟩ ← translate (translateCall functions depth) symbols body
      return ⟨s, by simpa [call, found] using translates⟩

end Certify.Python
