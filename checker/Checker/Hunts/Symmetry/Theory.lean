import Checker.Hunts.Axioms
import Checker.Hunts.Symmetry.Rows
import Checker.Hunts.Symmetry.Ties
import Checker.Hunts.Symmetry.WitnessTerms
/-! # All the axioms of the theory `hunt`, for any models that are leaders -/
namespace Certify.Hunts.Breaking

variable {candidates : Candidates} {question : Question candidates} (breaking : Breaking question)

def supposition : breaking.Axiom :=
  question.space.supposition (fun leader : Leader breaking => leader.world) question.case (·.inCase)
    (breaking.fixed.toList.flatMap (·.terms question.space)) fun leader =>
      List.forall_mem_flatMap.2 fun witness fixed =>
        (leader.hasWitness witness (by simpa using fixed)).terms (world := leader.world) _

/-- The fixed witness, and the number of one of its rows. -/
def readRow (json : Json) : Check (breaking.Shattered × Nat) := do
  let witness ← requireRows breaking.fixed
  return (witness, ← json.asIndex (2 ^ witness.val.size) "row")

/-- The axioms that break symmetry. -/
def cite (name : String) (arguments : List Json) : Check breaking.Axiom :=
  let symmetry (json : Json) := json.asIndex breaking.symmetries.size "symmetry"
  let place (json : Json) := json.asIndex breaking.order.size "place"
  let n := question.space.points
  let k := question.space.labels
  match name, arguments with
  | "leader", [g, i] => return breaking.leader (← symmetry g) (← place i)
  | "still_tied", [g, i, j] => do breaking.stillTied (← symmetry g) (← place i) (← place j)
  | "some_label", [row, x] => do
    let (witness, row) ← breaking.readRow row
    return someLabel witness row (← x.asIndex n "point")
  | "one_label", [row, x, a, b] => do
    let (_, row) ← breaking.readRow row
    oneLabel row (← x.asIndex n "point") (← a.asIndex k "label") (← b.asIndex k "label")
  | "row_is_member", row :: cells => do
    let (witness, row) ← breaking.readRow row
    let cells ← cells.mapM (·.asIndex (n * k) "cell")
    return rowIsMember witness row (cells.map fun cell => (cell.val / k, cell.val % k))
  | _, _ => noSuchAxiom [name] name

/-- Each model is a leader, of which more may be known. The state is that of `Space.axioms`. -/
@[inline] def axioms {Model : Type} (leader : Model → Leader breaking) :
    AxiomsWith Nat fun model => (leader model).truth :=
  let restrict (cited : breaking.Axiom) : Instance fun model => (leader model).truth :=
    { cited with sound := fun model => cited.sound (leader model) }
  let others := question.space.axioms (leader · |>.world) (restrict breaking.supposition)
  fun cells meanings name arguments =>
    match name with
    | "leader" | "still_tied" | "some_label" | "one_label" | "row_is_member" =>
      return (restrict (← breaking.cite name arguments), cells)
    | _ => others cells meanings name arguments

end Certify.Hunts.Breaking
