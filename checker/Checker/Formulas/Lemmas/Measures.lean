import Checker.Formulas.Lemmas.Cases
import Checker.Formulas.Lemmas.CountTests
/-! # A class is the union of its cases, so the bounds on them add up -/
namespace Certify.Formulas

variable {it : Composition}

/-- A bound on the size of a class, in some sense in which the bounds on its parts add up. -/
structure Measure where
  AtMost : {K : OrderedField} → ClassOn (List K) K → Nat → Prop
  empty {K : OrderedField} : AtMost (K := K) (fun _ => False) 0
  union {K : OrderedField} {G H : ClassOn (List K) K} {m n : Nat} :
    AtMost G m → AtMost H n → AtMost (fun h => G h ∨ H h) (m + n)
  mono {K : OrderedField} {G H : ClassOn (List K) K} {n : Nat} :
    AtMost H n → (∀ h, G h → H h) → AtMost G n

/-- Adds up the bounds that `bound` gives for the label of each case. -/
def Measure.sumOverCases (measure : Measure) (settings : Settings) (cases : Cases it)
    (bound : (terms : Terms it.signature) → (root : Nat) →
      Check { n : Nat // ∀ K, measure.AtMost (it.domain.classOf (terms.functions root K)) n }) :
    Check { n : Nat // ∀ K, measure.AtMost ((Family.composition it).members K) n } :=
  go cases.val 0 fun _ => ⟨_, measure.empty, fun _ allowed => .inr (cases.property allowed)⟩
where
  go : (left : List Case) → (total : Nat) →
      (∀ K : OrderedField, ∃ done : ClassOn (List K) K, measure.AtMost done total ∧
        ∀ w, Allowed it.parameters w → done (it.hypothesis w) ∨ ∃ case ∈ left, case.Includes w) →
      Check { n : Nat // ∀ K, measure.AtMost ((Family.composition it).members K) n }
    | [], total, sofar => return ⟨total, fun K => by
      obtain ⟨done, small, covers⟩ := sofar K
      refine measure.mono small fun h member => ?_
      obtain ⟨w, allowed, rfl⟩ := Composition.members_iff.1 member
      simpa using covers w allowed.1⟩
    | case :: left, total, sofar => do
      let written ← it.writtenCase settings case
      let ⟨n, bounded⟩ ← bound written.terms written.root
      go left (total + n) fun K => by
        classical
        obtain ⟨done, small, covers⟩ := sofar K
        refine ⟨_, measure.union small (bounded K), fun w allowed => ?_⟩
        rcases covers w allowed with earlier | ⟨_, _ | ⟨_, later⟩, includes⟩
        · exact .inl (.inl earlier)
        · refine .inl (.inr ⟨_, ⟨⟨w, allowed⟩, rfl⟩, funext fun x => ?_⟩)
          exact ite_congr rfl (fun inside =>
            congrArg some (written.value_root inside.1 allowed includes).symm) fun _ => rfl
        · exact .inr ⟨_, later, includes⟩

end Certify.Formulas
