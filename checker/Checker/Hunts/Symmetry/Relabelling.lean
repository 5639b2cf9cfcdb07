import Checker.Core.Values
import Checker.Hunts.Symmetry.Permutation
/-! # Relabellings, and their action on hypotheses and classes -/
namespace Certify.Hunts

/-- Label `y` at point `x` becomes label `(labels x).image y` at point `points.image x`. -/
structure Relabelling (n k : Nat) where
  points : Permutation n
  labels : Point → Permutation k

namespace Relabelling
variable {n k : Nat} {g : Relabelling n k} {h f : Hypothesis} {H : Class} {x : Point} {y : Label}

def inverse (g : Relabelling n k) : Relabelling n k :=
  ⟨g.points.inverse, fun x => (g.labels (g.points.preimage x)).inverse⟩

/-- The image of a hypothesis. -/
def push (g : Relabelling n k) (h : Hypothesis) : Hypothesis := fun x =>
  (h (g.points.preimage x)).map (g.labels (g.points.preimage x)).image

/-- The preimage of a hypothesis. -/
def pull (g : Relabelling n k) (h : Hypothesis) : Hypothesis := fun x =>
  (h (g.points.image x)).map (g.labels x).preimage

/-- The preimage of a class. -/
def preimage (g : Relabelling n k) (H : Class) : Class := fun h => H (g.push h)

@[simp] theorem push_pull : g.push (g.pull h) = h := by
  funext x
  simp [push, pull, Function.comp_def]

@[simp] theorem pull_push : g.pull (g.push h) = h := by
  funext x
  simp [push, pull, Function.comp_def]

@[simp] theorem inverse_push : g.inverse.push h = g.pull h := by
  funext x
  simp [push, pull, inverse]

@[simp] theorem preimage_pull : g.preimage H (g.pull h) ↔ H h := by simp [preimage]

@[simp] theorem inverse_preimage : g.inverse.preimage (g.preimage H) = H := by
  funext h
  simp [preimage]

@[simp] theorem pull_inj : g.pull h = g.pull f ↔ h = f :=
  ⟨fun same => by simpa using congrArg g.push same, congrArg _⟩

theorem pull_eq_some :
    g.pull h x = some y ↔ h (g.points.image x) = some ((g.labels x).image y) := by
  simp [pull, Permutation.preimage_eq]

theorem pull_eq_none : g.pull h x = none ↔ h (g.points.image x) = none := by simp [pull]

theorem pull_agree : g.pull h x = g.pull f x ↔ h (g.points.image x) = f (g.points.image x) :=
  Option.map_inj_right fun _ _ => (g.labels x).inverse.image_inj.1

theorem over_preimage (over : Over n k H) : Over n k (g.preimage H) := by
  intro h member x y cell
  rw [← pull_push (g := g) (h := h), pull_eq_some] at cell
  simpa using over _ member _ _ cell

theorem proper_preimage (proper : FiniteClass.Proper ⟨n, k, H⟩) :
    FiniteClass.Proper ⟨n, k, g.preimage H⟩ :=
  ⟨proper.nonempty.elim fun h member => ⟨g.pull h, preimage_pull.2 member⟩, proper.someLabel,
    over_preimage proper.over⟩

end Relabelling
end Certify.Hunts
