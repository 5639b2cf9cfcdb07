import Checker.Refutations.CompactLemmas
import Checker.Trusted.Fields
/-! # The lines of a refutation

Nothing here needs a proof: whatever lemmas and hints are read, they are checked. -/
namespace Certify.Rup

inductive Action where
  | cite (citations : Array Json)
  | derive (lemmas : Array Lemma)
  | delete (numbers : Array Nat)
  | done

/-- `count` variables are in use. -/
def readLemma (count : Nat) (json : Json) : Check Lemma := do
  let (literals, hints) ← json.asPair "a lemma"
  let clause ← (← literals.asList "a clause").mapM fun item => do
    let .integer literal := item | reject "a clause must hold literals of variables in use"
    ensure (literal != 0 && literal.natAbs ≤ count)
      s!"{literal} is not a literal of a variable in use"
    return 2 * literal.natAbs + if 0 < literal then 0 else 1
  -- What follows the conflict is not looked at, so a malformed hint is only one that is not live.
  return ⟨clause, (← hints.asList "hints").map (·.natural?.getD 0)⟩

/-- So many variables and clauses have been numbered. -/
def readAction (settings : Settings) (variables clauses : Nat) (line : ByteArray) :
    Check Action := do
  if compactDigits ≤ settings.digits.most then
    if let some lemmas := compactLemmas variables line then return .derive lemmas
  match ← Json.parse settings line with
  | .object [("axioms", citations)] => .cite <$> citations.asList "axioms"
  | .object [("lemmas", lemmas)] =>
    .derive <$> (← lemmas.asList "lemmas").mapM (readLemma variables)
  | .object [("delete", numbers)] =>
    return .delete (← numbers.asIndices (clauses + 1) "deleted clauses")
  | .object [("done", .truth true)] => return .done
  | _ => reject "expected clauses"

end Certify.Rup
