import Checker.Proofs.HuntProofs
import Checker.Trusted.Classes
/-! # From the steps of a certificate to its claims -/
namespace Certify

/-- Proves a claim on the subject from the facts of a proof, or says why not. -/
abbrev Subject.Concluder (subject : Subject) :=
  (claim : Claim Name) → OptionT Check (PLift (subject.Satisfies claim))

/-- Checks the steps up to the end line. -/
def Subject.prove (settings : Settings) : (subject : Subject) → Reading subject.Concluder
  | .one description => do
    let ⟨examined, valid⟩ ← description.examine settings
    let it : Examinee := ⟨description, examined, valid⟩
    return it.conclude settings (← it.prove ⟨settings, 0⟩ (nestedProof settings))
  | .hunt it => do
    let ⟨valid⟩ ← it.candidates.validate settings
    return it.conclude valid settings (← it.prove valid settings)

/-- What an accepted certificate has proved. -/
structure Accepted (settings : Settings) (statement : Statement) where
  holds : statement.Holds
  /-- Those of the further claims that follow too. -/
  implied : List { source : String // statement.Implies settings source }

/-- Checks the lines after the first, and tries the further claims that were `asked`. -/
def Statement.prove (statement : Statement) (settings : Settings) (asked : List String) :
    Reading (Accepted settings statement) := do
  let conclude ← statement.subject.prove settings
  let ⟨holds⟩ ← requireEach (P := (statement.subject.Satisfies ·.1)) statement.claims.zipIdx
    fun (claim, i) => do
    let some satisfied ← (conclude claim).run
      | reject s!"claim number {i + 1} does not follow from the facts"
    return satisfied
  let follows (source : String) : Option { source // statement.Implies settings source } :=
    match isRead : (statement.subject.profile.names settings).readClaim source with
    | .error _ => none
    | .ok claim => (conclude claim).run.toOption.join.map fun ⟨satisfied⟩ =>
      ⟨source, claim, isRead, satisfied⟩
  return {
    holds := fun claim mem => (List.mem_iff_getElem?.1 mem).elim fun i isAt =>
      holds (claim, i) (List.mem_zipIdx_iff_getElem?.2 isAt)
    implied := asked.filterMap follows }

end Certify
