import Checker.Core.Rules
import Checker.Formulas.Lemmas.Growth
import Checker.Trusted.Claims
/-! # From a count of traces to a bound: what the counting rules share -/
namespace Certify.Formulas

/-- The key `size`, whose square is within the limit. -/
def sampleSize (step : Step) : Check Nat := do
  let ⟨size, _⟩ ← (step.keys.get "size").asNatural "size" 1
  step.settings.expansion.allow (size ^ 2) "the size"
  return size

/-- An upper bound that holds for any class with at most `traces` traces on `size` points. -/
structure CountedBound (size traces : Nat) where
  quantity : Quantity
  upper : Nat
  isCounted : quantity ∈ [.growth size, .vc, .natarajan, .graph, .pseudo, .ds]
  holds : ∀ {X Y : Type} [LE Y] {H : ClassOn X Y}, GrowthAtMost H size traces →
    ∀ d, quantity.ReachedBy H d → d ≤ upper

/-- The bound on the quantity that the key `quantity` names. -/
def boundFromCount (step : Step) (size traces : Nat) : Check (CountedBound size traces) := do
  let source ← (step.keys.get "quantity").asText "a quantity"
  let quantity ← Quantity.read (← Expression.parse step.settings source)
  if quantity = .growth size then
    return ⟨.growth size, traces, .head _, fun growth _ => growth.growth_le⟩
  let ⟨isDimension⟩ ← require (quantity ∈ [.vc, .natarajan, .graph, .pseudo, .ds])
    "counting does not bound this"
  let ⟨few⟩ ← require (traces < 2 ^ size) s!"the count allows 2^{size} traces on {size} points"
  return ⟨quantity, size - 1, .tail _ isDimension, fun growth _ reached =>
    Nat.le_sub_one_of_lt (growth.dimension_lt few isDimension reached)⟩

end Certify.Formulas
