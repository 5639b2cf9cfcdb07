import Std.Data.HashSet
import Checker.Definitions.Work
/-! # Estimates of values, which show that an operator does not raise

An estimate is like a type, but may name the values, and the keys of a map. -/
namespace Certify.Python

def withoutRepeats (items : List Value) : List Value := (Std.HashSet.ofList items).toList

@[simp] theorem mem_withoutRepeats {x : Value} {items : List Value} :
    x ∈ withoutRepeats items ↔ x ∈ items := by
  simp [withoutRepeats]

inductive Estimate where
  | among (values : List Value)
  | natural
  | number
  /-- A collection that can be indexed at these keys, if at no others. -/
  | indexed (members : Estimate) (keys : List Value) (values : Estimate)
  | either (first second : Estimate)

namespace Estimate

def Fits : Estimate → Value → Prop
  | among values, v => v ∈ values
  | natural, v => ∃ n, v = .ofNat n
  | number, v => ∃ r, v = .number r
  | indexed members keys values, v =>
    (∃ items, v.members? = some items ∧ ∀ x ∈ items, members.Fits x) ∧
      ∀ key ∈ keys, ∃ y, v.index key = some y ∧ values.Fits y
  | either first second, v => first.Fits v ∨ second.Fits v

/-- There is a result, and it fits. -/
def Bounds (estimate : Estimate) (result : Option Value) : Prop :=
  ∃ v, result = some v ∧ estimate.Fits v

def exactly (v : Value) : Estimate := among [v]

def truth : Estimate := among [.ofBool false, .ofBool true]

def collection (members : Estimate) : Estimate := indexed members [] (among [])

def join : Estimate → Estimate → Estimate
  | among a, among b => among (a ++ b)
  | a, b => either a b

variable {a b members : Estimate} {v w : Value} {items keys : List Value}

@[simp] theorem fits_exactly : (exactly w).Fits v ↔ v = w := List.mem_singleton

@[simp] theorem fits_truth (b : Bool) : truth.Fits (.ofBool b) := by
  cases b <;> simp [truth, Fits]

@[simp] theorem fits_join : (a.join b).Fits v ↔ a.Fits v ∨ b.Fits v := by
  unfold join
  split <;> simp [Fits]

theorem fits_collection (listed : v.members? = some items) (all : ∀ x ∈ items, members.Fits x) :
    members.collection.Fits v := ⟨⟨items, listed, all⟩, nofun⟩

/-! ## What an estimate tells -/

def exact? : (a : Estimate) → Option { w : Value // ∀ v, a.Fits v → v = w }
  | among [w] => some ⟨w, fun _ => fits_exactly.1⟩
  | _ => none

def options? : (a : Estimate) → Option { options : List Value // ∀ v, a.Fits v → v ∈ options }
  | among values => some ⟨values, fun _ => id⟩
  | _ => none

def isNatural : Estimate → Bool
  | among values => values.all fun v => v.natural?.any (v = .ofNat ·)
  | natural => true
  | either a b => a.isNatural && b.isNatural
  | _ => false

def isNumber : Estimate → Bool
  | among values => values.all (·.number?.isSome)
  | natural | number => true
  | either a b => a.isNumber && b.isNumber
  | _ => false

theorem Fits.natural (fits : a.Fits v) (only : a.isNatural) : ∃ n, v = .ofNat n := by
  induction a with
  | among values =>
    obtain ⟨n, _, same⟩ := Option.any_eq_true _ _ |>.1 (List.all_eq_true.1 only v fits)
    exact ⟨n, of_decide_eq_true same⟩
  | natural => exact fits
  | number | indexed => cases only
  | either _ _ first second =>
    have only := Bool.and_eq_true_iff.1 only
    exact fits.elim (first · only.1) (second · only.2)

theorem Fits.number (fits : a.Fits v) (only : a.isNumber) : ∃ r, v = .number r := by
  induction a with
  | among values =>
    have := List.all_eq_true.1 only v fits
    cases v <;> simp_all [Value.number?]
  | natural => exact fits.elim fun _ same => ⟨_, same⟩
  | number => exact fits
  | indexed => cases only
  | either _ _ first second =>
    have only := Bool.and_eq_true_iff.1 only
    exact fits.elim (first · only.1) (second · only.2)

/-- An estimate of the members, if the value is a collection. -/
def members? : (a : Estimate) → Option { members : Estimate //
    ∀ v, a.Fits v → ∃ items, v.members? = some items ∧ ∀ x ∈ items, members.Fits x }
  | among [.set items] =>
    some ⟨among items, fun _ fits => ⟨items, fits_exactly.1 fits ▸ rfl, fun _ => id⟩⟩
  | among values =>
    if listed : values.all (·.members?.isSome) then
      some ⟨among (withoutRepeats (values.flatMap (·.members?.getD []))), fun v fits =>
        have ⟨items, isListed⟩ := Option.isSome_iff_exists.1 (List.all_eq_true.1 listed v fits)
        ⟨items, isListed, fun x mem =>
          mem_withoutRepeats.2 (List.mem_flatMap_of_mem fits (by simpa [isListed]))⟩⟩
    else none
  | indexed members .. => some ⟨members, fun _ fits => fits.1⟩
  | either a b => do
    let ⟨first, left⟩ ← a.members?
    let ⟨second, right⟩ ← b.members?
    return ⟨first.join second, fun v fits => by
      obtain ⟨items, listed, all⟩ | ⟨items, listed, all⟩ := fits.imp (left v) (right v)
      all_goals exact ⟨items, listed, fun x mem => by simp [all x mem]⟩⟩
  | _ => none

/-- An estimate of `v[key]`, if the value has all these keys. -/
def index? (keys : List Value) : (a : Estimate) →
    Option { found : Estimate // ∀ v, a.Fits v → ∀ key ∈ keys, found.Bounds (v.index key) }
  | among values =>
    let results := values.flatMap fun v => keys.map v.index
    if defined : results.all (·.isSome) then
      some ⟨among (withoutRepeats (results.filterMap id)), fun v fits key mem => by
        have listed : v.index key ∈ results :=
          List.mem_flatMap_of_mem fits (List.mem_map_of_mem mem)
        obtain ⟨y, isValue⟩ := Option.isSome_iff_exists.1 (List.all_eq_true.1 defined _ listed)
        exact ⟨y, isValue, mem_withoutRepeats.2 (List.mem_filterMap.2 ⟨_, listed, isValue⟩)⟩⟩
    else none
  | indexed _ own values =>
    if has : ∀ key ∈ keys, key ∈ own then
      some ⟨values, fun _ fits key mem => fits.2 key (has key mem)⟩
    else none
  | either a b => do
    let ⟨first, left⟩ ← a.index? keys
    let ⟨second, right⟩ ← b.index? keys
    return ⟨first.join second, fun v fits key mem => by
      obtain ⟨y, isValue, fits⟩ | ⟨y, isValue, fits⟩ :=
        fits.imp (left v · key mem) (right v · key mem)
      all_goals exact ⟨y, isValue, by simp [fits]⟩⟩
  | _ => none

end Estimate
end Certify.Python
