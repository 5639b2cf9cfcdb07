import Definitions
import Checker.Trusted.OrderedFields
/-! # Learning a class from examples (DSBS, equation 2, in the realisable case) -/
namespace Certify

abbrev Probability := { p : Rat // 0 < p ∧ p < 1 }

/-- The chance of an error above `ε` must be at most `δ`. A proper learner answers with a member of
the class. -/
structure Goal where
  ε : Probability
  δ : Probability
  isProper : Bool
  deriving DecidableEq, Hashable

/-- Finitely many outcomes, each with its chance. -/
abbrev Lottery (K : OrderedField) (α : Type) := List (K × α)

variable {K : OrderedField} {α : Type}

def Lottery.mean (lottery : Lottery K α) (f : α → K) : K :=
  (lottery.map fun (chance, outcome) => chance * f outcome).sum

noncomputable def Lottery.chanceOf (lottery : Lottery K α) (event : α → Prop) : K :=
  lottery.mean fun outcome => K.ofTruth (event outcome)

/-- It is a probability distribution on the things with the property `P`. -/
def Lottery.IsOver (lottery : Lottery K α) (P : α → Prop) : Prop :=
  (∀ entry ∈ lottery, 0 ≤ entry.1 ∧ P entry.2) ∧ lottery.mean (fun _ => 1) = 1

abbrev Sample := List (Point × Option Label)

/-- The mean of `f` over `m` independent points from `D`, labelled by the target. -/
def meanOverSamples (D : Lottery K Point) (target : Hypothesis) : (m : Nat) → (Sample → K) → K
  | 0, f => f []
  | m + 1, f => D.mean fun x => meanOverSamples D target m fun rest => f ((x, target x) :: rest)

/-- A learner may toss coins, so its answer to a sample is a lottery. -/
abbrev Learner (K : OrderedField) := Sample → Lottery K Hypothesis

/-- The chance, over `m` examples and its own coins, that the learner's error is above `ε`. -/
noncomputable def Learner.failure (learner : Learner K) (ε : Probability) (D : Lottery K Point)
    (target : Hypothesis) (m : Nat) : K :=
  meanOverSamples D target m fun sample => (learner sample).chanceOf fun answer =>
    K.ofRat ε < D.chanceOf fun x => answer x ≠ target x

/-- Some learner meets the goal from `enough` examples or more, whatever the target in `H` and the
distribution on the points below `n`. -/
def Goal.IsMet (goal : Goal) (K : OrderedField) (n : Nat) (H : Class) (enough : Nat) : Prop :=
  ∃ learner : Learner K, (∀ sample, (learner sample).IsOver (goal.isProper → H ·)) ∧
    ∀ m ≥ enough, ∀ target, H target → ∀ D : Lottery K Point, D.IsOver (· < n) →
      learner.failure goal.ε D target m ≤ K.ofRat goal.δ

/-- It takes at least `d` examples to meet the goal, whichever ordered field the chances are in. -/
def Goal.Takes (goal : Goal) (n : Nat) (H : Class) (d : Nat) : Prop :=
  ∀ K enough, goal.IsMet K n H enough → d ≤ enough

end Certify
