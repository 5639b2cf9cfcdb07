import Checker.Proofs.Families
import Checker.Proofs.HalfCantor
import Checker.Proofs.HuntProofs
import Checker.Trusted.Accepted
/-! # From the steps of a certificate to its claims -/
namespace Certify

/-- Proves a claim on the subject from the facts of a proof, or says why not. -/
abbrev Subject.Concluder (subject : Subject) :=
  (claim : Claim Name) → OptionT Check (PLift (subject.Satisfies claim))

/-- Checks the steps up to the end line. The intervals of the facts come too. -/
def Subject.prove (place : Place) (claimed : List Name) :
    (subject : Subject) → Reading (subject.Concluder × List (String × Interval))
  | .one description => do
    let ⟨examined, valid⟩ ← description.examine place.settings
    let it : Examinee := ⟨description, examined, valid⟩
    let facts ← it.prove place (nestedProof place)
    return (it.conclude place.settings facts, facts.intervals)
  | .halfCantor n => do
    let ⟨even⟩ ← require (0 < n ∧ n % 2 = 0) "points must be positive and even"
    let facts ← HalfCantor.prove even place
    return (HalfCantor.conclude even place.settings facts, facts.intervals)
  | .hunt it => do
    let ⟨valid⟩ ← it.candidates.validate place.settings
    let survey ← it.survey valid place.settings claimed
    let facts ← it.prove valid survey place
    return (it.conclude valid place.settings survey facts, facts.intervals)
  | .family it => do
    let examined ← Formulas.examine place.settings it
    let facts ← Formulas.prove place (place.settings.depth.most + 1) it examined
    let ⟨nonempty⟩ ← examined.requireMember facts
    return (examined.conclude place.settings facts nonempty, facts.intervals)

def Statement.naming (statement : Statement) (settings : Settings) : Python.Naming :=
  fun source => do
  let .name (.defined q) ← (statement.names settings).readTerm source
    | reject s!"{source.quote} is not defined by the statement"
  return q

/-- Checks the lines after the first, and tries the further claims that were `asked`. -/
def Statement.prove (statement : Statement) (settings : Settings) (asked : List String) :
    Reading (Accepted settings statement) := do
  let (conclude, intervals) ← statement.subject.prove ⟨settings, 0, statement.naming settings⟩
    (statement.claims.flatMap Claim.names)
  let ⟨holds⟩ ← requireEach (P := (statement.subject.Satisfies ·.1)) statement.claims.zipIdx
    fun (claim, i) => do
    let some satisfied ← (conclude claim).run
      | reject s!"claim number {i + 1} does not follow from the facts"
    return satisfied
  let follows (source : String) : Option (PLift (statement.Implies settings source)) :=
    match isRead : (statement.names settings).readClaim source with
    | .error _ => none
    | .ok claim => (conclude claim).run.toOption.join.map fun ⟨satisfied⟩ =>
      ⟨claim, isRead, satisfied⟩
  return {
    holds := fun claim mem => (List.mem_iff_getElem?.1 mem).elim fun i isAt =>
      holds (claim, i) (List.mem_zipIdx_iff_getElem?.2 isAt)
    implied := asked.filterMap fun source => (follows source).map (⟨source, ·.down⟩)
    bounds := intervals.filterMap fun (name, ⟨low, high⟩) =>
      let reported : Reported := { name, low, high }
      (follows reported.claim).map (⟨reported, ·.down⟩) }

end Certify
