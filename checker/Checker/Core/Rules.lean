import Checker.Core.Pending
import Checker.Core.Tables
import Checker.Trusted.Names
/-! # Facts, and the types of the rules that prove them -/
namespace Certify

/-- A quantity with an interval. `none` is no upper end. -/
structure Range where
  quantity : Quantity
  lower : Nat
  upper : Option Nat

def Range.Holds (range : Range) (C : FiniteClass) : Prop :=
  range.lower ≤ C.value range.quantity ∧ ∀ most ∈ range.upper, C.value range.quantity ≤ most

/-- A proved fact about one class. -/
abbrev Bound (C : FiniteClass) := { range : Range // range.Holds C }

namespace Bound
variable {C : FiniteClass}

@[inline] def reached (q : Quantity) (d : Nat) (proper : C.Proper) (reaches : q.Reaches C d) :
    Bound C :=
  ⟨⟨q, d, none⟩, proper.le_value_iff.2 reaches, by simp⟩

@[inline] def below (q : Quantity) (d : Nat) (proper : C.Proper) (fails : ¬ q.Reaches C d) :
    Bound C :=
  ⟨⟨q, 0, some (d - 1)⟩, Nat.zero_le _, by
    simpa using Nat.le_sub_one_of_lt (proper.value_lt_iff.2 fails)⟩

@[inline] def exactly (q : Quantity) (d : Nat) (proper : C.Proper)
    (largest : IsLargest (q.Reaches C ·) d) : Bound C :=
  ⟨⟨q, d, some d⟩, proper.le_value_iff.2 largest.1, by
    simpa using largest.2 _ (proper.le_value_iff.1 (Nat.le_refl _))⟩

end Bound

/-- The first line of a step, without its key `rule`. A theory gets its `question` as `keys`. -/
structure Step where
  settings : Settings
  line : Nat
  keys : Json

/-- The quantity that a step's key `dimension` names. -/
def Step.dimension (step : Step) : Check Quantity := do
  let name ← (step.keys.get "dimension").asText "the dimension"
  let some quantity := Quantity.named name | reject s!"the dimension cannot be {name.quote} here"
  return quantity

def wrongDimension {α : Type} (q : Quantity) : Check α :=
  reject s!"this does not hold for {q.spelling}"

/-- A rule, or a theory of `refute`, for tables. -/
abbrev TableRule := Step → (table : Table) → table.Valid → Reading (Bound table.toClass)

/-- What the general rules need to know of a class, whatever its kind. -/
structure Examined (C : FiniteClass) where
  proper : C.Proper
  /-- The bounds that the definition gives, other than `points` and `labels`. -/
  known : List (Bound C)
  /-- Whether no cell is undefined. -/
  isTotal : Bool
  total : isTotal → C.Total
  /-- The hypothesis that a witness names. -/
  member : Json → Check { h : Hypothesis // C.members h }
  mostHypotheses : { most : Nat // ∀ m, AtLeast C.members m → m ≤ most }
  /-- The class as a table, in the order that `expand` gives its rows. -/
  listing : Unit → Check { table : Table // table.Valid ∧ table.toClass = C }

/-- A rule, or a theory of `refute`, for one class of any kind. -/
abbrev ClassRule := Step → (description : Description) → Examined description.toClass →
  Reading (Bound description.toClass)

structure Candidates.Valid (candidates : Candidates) : Prop where
  somePoint : 1 ≤ candidates.toClass.points
  twoLabels : 2 ≤ candidates.toClass.labels
  proper : candidates.toClass.Proper
  total : candidates.toClass.Total
  table : ∀ table, candidates = .within table → table.Valid

theorem Candidates.Allow.proper {candidates : Candidates} {H : Class} (allowed : candidates.Allow H)
    (valid : candidates.Valid) : (candidates.subclass H).Proper :=
  ⟨allowed.1, valid.proper.someLabel, fun h member => valid.proper.over h (allowed.2 h member)⟩

theorem Candidates.Allow.total {candidates : Candidates} {H : Class} (allowed : candidates.Allow H)
    (valid : candidates.Valid) : (candidates.subclass H).Total :=
  fun h member => valid.total h (allowed.2 h member)

/-- A case of a hunt in which no class lies. -/
abbrev Impossible (candidates : Candidates) :=
  { case : List Range //
    ∀ H, candidates.Allow H → ¬ ∀ range ∈ case, range.Holds (candidates.subclass H) }

abbrev HuntRule := Step → (candidates : Candidates) → candidates.Valid →
  Reading (Impossible candidates)

end Certify
