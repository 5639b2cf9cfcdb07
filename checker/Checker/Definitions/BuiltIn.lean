import Checker.Hunts.Unfolding
/-! # The built-in quantities of one class of a hunt

They are found by unfolding the terms of the theory `hunt`, down to the class's own members. -/
namespace Certify.Hunts

variable {candidates : Candidates}

def classOf (functions : List Labelling) : Class := fun h => ∃ f ∈ functions, h = f.at

def Region.has (region : Region) (f : Labelling) : Bool :=
  Nat.all f.size fun x _ => (region.at x).testBit f[x]

theorem Region.has_iff {region : Region} {f : Labelling} : region.has f ↔ region.Contains f.at := by
  simp only [has, Nat.all_eq_finRange_all, List.all_eq_true, List.mem_finRange, Contains,
    Labelling.at, Array.getElem?_eq_some_iff]
  exact ⟨fun all x _ ⟨inside, same⟩ => same ▸ all ⟨x, inside⟩ trivial,
    fun all x _ => all x _ ⟨x.isLt, rfl⟩⟩

/-- Whether some part has this truth value. -/
@[specialize] def someHas {truth : Term → Prop} (decide : ∀ term, Option (Decidable (truth term)))
    (wanted : Bool) : (parts : List (Literal Term)) →
    Option (Decidable (∃ part ∈ parts, part.Holds truth ↔ wanted))
  | [] => some (isFalse (by simp))
  | part :: rest => do
    let known ← decide part.meaning
    if found : (known.decide == part.positive) = wanted then
      return isTrue ⟨part, .head _, by cases known <;> simp [← found, *]⟩
    else
      let later ← someHas decide wanted rest
      have other : ¬ (part.Holds truth ↔ wanted) := by
        cases known <;> cases wanted <;> simp_all
      return @decidable_of_iff _ _
        (by simp only [List.mem_cons, exists_eq_or_imp, other, false_or]) later

def Space.decide (space : Space candidates) (functions : List Labelling)
    (allowed : candidates.Allow (classOf functions)) : (depth : Nat) → (term : Term) →
    Option (Decidable (term.Holds space { members := classOf functions, allowed }))
  | 0, _ => none
  | _, .atom (.has region) => some <| decidable_of_iff (functions.any region.has) <| by
    simp only [List.any_eq_true, Region.has_iff]
    exact ⟨fun ⟨f, mem, inside⟩ => ⟨_, ⟨f, mem, rfl⟩, inside⟩,
      fun ⟨_, ⟨f, mem, same⟩, inside⟩ => ⟨f, mem, same ▸ inside⟩⟩
  | depth + 1, term =>
    match defined : space.define term with
    | none => none
    | some (.any parts) => do
      let found ← someHas (space.decide functions allowed depth) true parts
      return @decidable_of_iff _ _ (.trans (by simp [Gate.Holds]) (space.define_holds defined))
        found
    | some (.all parts) => do
      let found ← someHas (space.decide functions allowed depth) false parts
      return @decidable_of_iff _ _ (.trans (by simp [Gate.Holds]) (space.define_holds defined))
        (@instDecidableNot _ found)

/-- The terms of the other quantities are defined in a circle, or not at all. -/
def _root_.Certify.Quantity.unfolds (q : Quantity) : Bool :=
  !(q matches .ds | .recursiveTeaching | .growth _ | .sampleComplexity _)

def Space.valueOn (space : Space candidates) (functions : List Labelling)
    (allowed : candidates.Allow (classOf functions)) (q : Quantity) :
    Option { value : Nat // (candidates.subclass (classOf functions)).value q = value } :=
  have proper := allowed.proper space.valid
  let rec climb (d : Nat) (reached : d ≤ (candidates.subclass (classOf functions)).value q) :
      (fuel : Nat) →
      Option { value : Nat // (candidates.subclass (classOf functions)).value q = value }
    | 0 => none
    | fuel + 1 => do
      match ← space.decide functions allowed 1000 (.atom (.least q (d + 1))) with
      | isTrue more => climb (d + 1) (proper.le_value_iff.2 more) fuel
      | isFalse last =>
        return ⟨d, Nat.le_antisymm (Nat.le_of_lt_succ (proper.value_lt_iff.2 last)) reached⟩
  climb 0 (Nat.zero_le _) (space.points * space.labels + functions.length + 1)

end Certify.Hunts
