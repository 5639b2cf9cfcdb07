import Checker.Core.Rules
import Checker.Proofs.TwoLabels
/-! # On two labels, a bound on `vc` bounds every split dimension -/
namespace Certify.Sparse

variable {table : Table} {S : List Point}

theorem lt_points (shatters : VCShatters table.members S) : ∀ x ∈ S, x < table.points :=
  have ⟨h, member, takes⟩ := shatters fun _ => true
  fun x mem => (table.over h member x _ (takes x mem)).1

structure SplitDimension where
  quantity : Quantity
  kind : Kind
  isKind : quantity.kind? = some kind

def SplitDimension.read (step : Step) : Check SplitDimension := do
  let quantity ← step.dimension
  match isKind : quantity.kind? with
  | some kind => return ⟨quantity, kind, isKind⟩
  | none => wrongDimension quantity

def SplitDimension.below (dimension : SplitDimension) (valid : table.Valid) (two : table.labels = 2)
    (size : Nat) (refuted : ¬ SomeSet (VCShatters table.members) size) : Bound table.toClass :=
  .below dimension.quantity size valid.proper <| by
    simpa only [Quantity.reaches_kind dimension.isKind, SomeSet,
      dimension.kind.shatters_iff_vc table.over (Nat.le_of_eq two)] using refuted

end Certify.Sparse
