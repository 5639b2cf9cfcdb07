import Checker.Learning.HalfCantor
import Checker.Learning.HiddenHalf
import Checker.Proofs.OneClass
/-! # Proofs about `half_cantor`

The rules of `OneClass.lean` compute with the number of labels, which may be out of reach here. -/
namespace Certify.HalfCantor

variable {n : Nat}

abbrev Fact (n : Nat) := Certify.Fact (· = (halfCantor n).values)

def bound (range : Range) (holds : range.Holds (halfCantor n)) : Fact n :=
  ⟨range.finding, fun _ same => same ▸ Range.contains_iff.2 holds⟩

def exactly (q : Quantity) (d : Nat) (same : (halfCantor n).value q = d) : Fact n :=
  bound ⟨q, d, some d⟩ (by simp [Range.Holds, same])

variable (even : Even n)

/-- The bounds that the definition of the class gives. -/
def known : (halfCantor n).Facts :=
  let largest (q : Quantity) (d : Nat) (holds : IsLargest (q.Reaches (halfCantor n) ·) d) :=
    exactly q d (Int.ofNat_inj.1 ((proper even).has_iff.1 ⟨d, holds, rfl⟩)).symm
  let counts := (size? n).toList.flatMap fun ⟨size, counted⟩ =>
    [largest .labels (size + 1) (counted ▸ ⟨Nat.le_refl _, fun _ => id⟩),
      largest .size size (counted ▸ hasSize even)]
  (largest .points n ⟨Nat.le_refl _, fun _ => id⟩ :: counts).foldl Facts.add
    (.none fun _ same => same ▸ FiniteClass.widest_contains)

def hiddenHalf (step : Step) : Check (Fact n) := do
  step.keys.expectKeys ["quantity", "size"]
  let (goal, m) ← Learning.readQuestion step
  let ⟨isProper⟩ ← require goal.isProper "this holds only for proper learners"
  let ⟨few⟩ ← require (m ≤ n / 2) "size must be at most half the points"
  let ⟨hidden⟩ ← require (hides n m goal) "the chance of failure may be within delta"
  return bound ⟨.sampleComplexity goal, m + 1, none⟩
    ⟨(proper even).le_value_iff.2 (takes_of_hides even isProper few hidden), nofun⟩

def check (place : Place) (rule : String) (step : Step) : Reading (List (Fact n)) := do
  let atMost (q : Quantity) (most : Nat) (holds : (halfCantor n).value q ≤ most) :=
    bound ⟨q, 0, some most⟩ (by simpa [Range.Holds])
  match rule with
  | "private_labels" =>
    step.keys.expectKeys []
    return privateDimensions.attach.map fun ⟨q, listed⟩ => exactly q 1 (value_eq_one even listed)
  | "hidden_half" => return [← hiddenHalf even step]
  | "few_points" =>
    let q ← step.onlyDimension
    if takes : q.takesPoints then
      return [atMost q n (((proper even).reaches_value q).le_points takes (proper even).over)]
    else wrongDimension (α := List _) q
  | "few_hypotheses" =>
    let q ← step.onlyDimension
    let some ⟨size, counted⟩ := size? n | reject (α := List _) "the size of the class is not known"
    if takes : q.takesHypotheses then
      return [atMost q size.log2 <| by
        have many := counted ▸ (hasSize even).2 _ (((proper even).reaches_value q).count takes)
        exact (Nat.le_log2 (Nat.ne_of_gt (Nat.lt_of_lt_of_le (Nat.two_pow_pos _) many))).2 many]
    else wrongDimension (α := List _) q
  | "expand" =>
    step.keys.expectKeys []
    let ⟨table, valid, same⟩ ← listing even step.settings
    return cast (by rw [same]) (← (nestedProof place).ofTable table valid).findings
  | _ => unknownRule (α := List _) rule

def prove (place : Place) : Reading (halfCantor n).Facts :=
  (known even).gather place halfCantorProfile fun _ => check even place

def requireValue (settings : Settings) (facts : (halfCantor n).Facts) :
    (name : Name) → Check (PLift ((halfCantor n).HasNamed name ((halfCantor n).values name)))
  | .quantity _ => return ⟨(proper even).has_iff.2 rfl⟩
  | .defined q => do
    let .ok ⟨table, _, same⟩ := listing even settings
      | notCovered "a defined quantity of a class that is too large to list"
    let ⟨has⟩ ← Python.requireValue settings (← table.listed settings) q
      ⟨facts.bounds.get (.defined q), by rw [same]; exact (facts.sound _ rfl).1 (.defined q)⟩
    return ⟨same ▸ has⟩
  | _ => reject "an extreme belongs to hunts"

/-- `none` if the facts do not imply the claim. -/
def conclude (settings : Settings) (facts : (halfCantor n).Facts) (claim : Claim Name) :
    OptionT Check (PLift ((Subject.halfCantor n).Satisfies claim)) := do
  let ⟨implied⟩ ← facts.implies settings claim
  let ⟨valued⟩ ← requireEach claim.names.eraseDups (requireValue even settings facts)
  return ⟨⟨_, fun name mem => valued name (List.mem_eraseDups.2 mem), implied _ rfl⟩⟩

end Certify.HalfCantor
