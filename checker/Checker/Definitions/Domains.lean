import Checker.Definitions.Values
/-! # What a loop ranges over

Subsets, permutations and maps are too many to list, so a loop makes them one by one. -/
namespace Certify.Python

inductive Domain where
  | listed (items : List Value)
  /-- The subsets with `size` members or, if `orFewer`, with at most so many. -/
  | subsets (base : List Value) (size : Nat) (orFewer : Bool)
  | permutations (base : List Value) (size : Nat)
  | maps (keys : List Value) (values : Domain)

def Domain.elements : Domain → List Value
  | .listed items => items
  | .subsets base size false => (sublists base size).map .set
  | .subsets base most true => (sublistsUpTo base most).map .set
  | .permutations base size => (arrangements base size).map .tuple
  | .maps keys values => (words values.elements keys.length).map (.map keys)

/-- If the result is a collection, then its members are the domain's elements. -/
def Domain.Lists (domain : Domain) (result : Option Value) : Prop :=
  ∀ c members, result = some c → c.members? = some members → ∀ x, x ∈ members ↔ x ∈ domain.elements

theorem Domain.mem_subsets {base : List Value} {size : Nat} {orFewer : Bool} {x : Value} :
    x ∈ (subsets base size orFewer).elements ↔ ∃ chosen, x = .set chosen ∧ chosen.Sublist base ∧
      if orFewer then chosen.length ≤ size else chosen.length = size := by
  cases orFewer <;> simp [elements, mem_sublists, mem_sublistsUpTo, eq_comm (a := x), and_comm]

theorem Domain.mem_maps {keys : List Value} {values : Domain} {x : Value} :
    x ∈ (maps keys values).elements ↔ ∃ image, x = .map keys image ∧ image.length = keys.length ∧
      ∀ y ∈ image, y ∈ values.elements := by
  simp [elements, mem_words, eq_comm (a := x), and_comm]

/-! ## Counting -/

/-- Counts are not kept exact beyond this. -/
def huge : Nat := 2 ^ 60

def binomial (n k : Nat) : Nat :=
  if n < k then 0
  else if 60 < min k (n - k) then huge
  else (List.range (min k (n - k))).foldl (fun product i => product * (n - i) / (i + 1)) 1

def Domain.count : Domain → Nat
  | .listed items => items.length
  | .subsets base size false => min huge (binomial base.length size)
  | .subsets base most true =>
    min huge ((List.range (min most 60 + 1)).map (binomial base.length)).sum
  | .permutations base size =>
    if base.length < size then 0
    else min huge
      ((List.range (min size 60)).foldl (fun product i => product * (base.length - i)) 1)
  | .maps keys values => min huge (values.count ^ min keys.length 60)

/-! ## Membership -/

def isArrangement (items : List Value) : List Value → Bool
  | [] => true
  | a :: rest => rest.length < items.length && a ∈ items && isArrangement (items.erase a) rest

theorem mem_arrangements {items chosen : List Value} (arranged : isArrangement items chosen) :
    chosen ∈ arrangements items chosen.length := by
  induction chosen generalizing items with
  | nil => simp [arrangements]
  | cons a rest ih => simp_all [isArrangement, arrangements]

def Domain.contains : Domain → Value → Bool
  | .listed items, x => x ∈ items
  | .subsets base size orFewer, .set chosen =>
    chosen.isSublist base && if orFewer then chosen.length ≤ size else chosen.length = size
  | .permutations base size, .tuple chosen => chosen.length = size && isArrangement base chosen
  | .maps keys values, .map others image =>
    others = keys && image.length = keys.length && image.all values.contains
  | _, _ => false

theorem Domain.mem_of_contains {domain : Domain} {x : Value} (inside : domain.contains x) :
    x ∈ domain.elements := by
  induction domain generalizing x with
  | listed => simpa [contains, elements] using inside
  | subsets => cases x <;> simp_all [contains, mem_subsets]
  | permutations =>
    cases x <;> simp [contains] at inside
    exact List.mem_map_of_mem (inside.1 ▸ mem_arrangements inside.2)
  | maps _ _ ih => cases x <;> simp_all [contains, mem_maps]

/-! ## The operators that give domains -/

def Unary.domain? : Unary → Value → Option Domain
  | .subsets, a => do
    let base ← a.distinctMembers?
    return .subsets base base.length true
  | _, _ => none

def Binary.domain? : Binary → Value → Value → Option Domain
  | .subsetsOfSize, a, b => return .subsets (← a.distinctMembers?) (← b.natural?) false
  | .subsetsAtMost, a, b => return .subsets (← a.distinctMembers?) (← b.natural?) true
  | .permutations, a, b => return .permutations (← a.distinctMembers?) (← b.natural?)
  | .maps, a, b => return .maps (← a.distinctMembers?) (.listed (← b.distinctMembers?))
  | _, _, _ => none

variable {a b : Value} {domain : Domain}

theorem Unary.apply_of_domain {operator : Unary} (found : operator.domain? a = some domain) :
    operator.apply a = some (.set (sorted domain.elements)) := by
  cases operator <;> simp [domain?, Option.bind_eq_some_iff] at found
  obtain ⟨_, base, rfl⟩ := found
  simp [apply, base, Domain.elements]

theorem Binary.apply_of_domain {operator : Binary} (found : operator.domain? a b = some domain) :
    operator.apply a b = some (.set (sorted domain.elements)) := by
  cases operator <;> simp [domain?, Option.bind_eq_some_iff] at found
  all_goals
    obtain ⟨_, first, _, second, rfl⟩ := found
    simp [apply, first, second, Domain.elements]

theorem Domain.lists_sorted : domain.Lists (some (.set (sorted domain.elements))) := by
  rintro _ _ ⟨⟩ ⟨⟩ _
  exact mem_sorted

theorem Domain.Lists.maps {keys : List Value} {second : Option Value} (values : domain.Lists second)
    (listed : a.distinctMembers? = some keys) :
    (Domain.maps keys domain).Lists (second.bind (Binary.maps.apply a)) := by
  intro c members isValue isCollection x
  obtain ⟨b, isSecond, isValue⟩ := Option.bind_eq_some_iff.1 isValue
  simp only [Binary.apply, listed] at isValue
  cases isListed : b.members? <;> simp [Value.distinctMembers?, isListed] at isValue
  cases isValue
  cases isCollection
  simp [elements, mem_words, values b _ isSecond isListed]

end Certify.Python
