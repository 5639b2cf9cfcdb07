import Checker.Definitions.Rules
import Checker.Proofs.Facts
/-! # The values of names in a hunt, `largest` and `smallest` among them -/
namespace Certify

/-- The quantities of one class of the hunt. -/
noncomputable def Hunt.quantities (hunt : Hunt) (H : Class) (q : Quantity) : Int :=
  (hunt.candidates.subclass H).value q

open Classical in
/-- The largest value that the objective attains, or 0 if it attains none. -/
noncomputable def Hunt.largest (hunt : Hunt) (objective : Term Quantity) : Int :=
  if found : ∃ most, hunt.Attains objective most ∧ ∀ v, hunt.Attains objective v → v ≤ most
  then found.choose else 0

noncomputable def Hunt.values (hunt : Hunt) (H : Class) : Values
  | .quantity q => hunt.quantities H q
  | .defined q => (hunt.candidates.subclass H).valueOf q
  | .largest objective => hunt.largest objective
  | .smallest objective => -hunt.largest (.neg objective)

/-- The assignments that a hunt's facts must allow for: one for each class, whatever it meets. -/
def Hunt.Possible (hunt : Hunt) (values : Values) : Prop :=
  ∃ H, hunt.candidates.Allow H ∧ values = hunt.values H

namespace Hunt
variable {hunt : Hunt} {H : Class} {objective : Term Quantity} {v : Int}
  (valid : hunt.candidates.Valid)

theorem attains_neg : hunt.Attains (.neg objective) v ↔ hunt.Attains objective (-v) := by
  have (result : Option Int) : result.map (-·) = some v ↔ result = some (-v) := by
    cases result <;> simp <;> omega
  simp only [Attains, Term.Equals, Term.value, Term.names, this]

theorem largest_eq_zero (never : ¬ ∃ v, hunt.Attains objective v) : hunt.largest objective = 0 :=
  dif_neg fun ⟨most, attained, _⟩ => never ⟨most, attained⟩

include valid

theorem includes_iff :
    hunt.Includes H ↔ hunt.candidates.Allow H ∧ hunt.assumption.Is (hunt.quantities H) true := by
  refine and_congr_right fun allowed => ?_
  simp only [Claim.Holds, (allowed.proper valid).has_iff]
  exact ⟨fun ⟨_, same, is⟩ => (Claim.is_congr same).1 is, fun is => ⟨_, fun _ _ => rfl, is⟩⟩

theorem attains_iff : hunt.Attains objective v ↔
    ∃ H, hunt.Includes H ∧ objective.value (hunt.quantities H) = some v := by
  refine exists_congr fun H => and_congr_right fun included => ?_
  simp only [Term.Equals, (included.1.proper valid).has_iff]
  exact ⟨fun ⟨_, same, is⟩ => (Term.value_congr same).symm.trans is,
    fun is => ⟨_, fun _ _ => rfl, is⟩⟩

/-- A term takes finitely many values over the classes of a hunt. -/
theorem finitely_many (objective : Term Quantity) : ∃ options : List Int, ∀ H v,
    hunt.candidates.Allow H → objective.value (hunt.quantities H) = some v → v ∈ options := by
  induction objective with
  | number n => exact ⟨[n], fun _ _ _ is => by simpa [Term.value, eq_comm] using is⟩
  | name q =>
    obtain ⟨most, bounded⟩ :=
      q.bounded hunt.candidates.toClass.points hunt.candidates.toClass.labels
    refine ⟨(List.range (most + 1)).map Nat.cast, fun H _ allowed is => ?_⟩
    have proper := allowed.proper valid
    have small := bounded H proper _ (proper.reaches_value q)
    exact List.mem_map.2 ⟨_, List.mem_range.2 (Nat.lt_succ_of_le small), Option.some.inj is⟩
  | neg term ih =>
    obtain ⟨options, among⟩ := ih
    refine ⟨options.map (-·), fun H _ allowed is => List.mem_map.2 ?_⟩
    exact (Option.map_eq_some_iff.1 is).imp fun a => .imp_left (among H a allowed)
  | apply operator left right ihLeft ihRight =>
    obtain ⟨lefts, amongLefts⟩ := ihLeft
    obtain ⟨rights, amongRights⟩ := ihRight
    refine ⟨lefts.flatMap fun a => rights.filterMap (operator.apply a), fun H _ allowed is => ?_⟩
    obtain ⟨a, isLeft, is⟩ := Option.bind_eq_some_iff.1 is
    obtain ⟨b, isRight, is⟩ := Option.bind_eq_some_iff.1 is
    exact List.mem_flatMap.2 ⟨a, amongLefts H a allowed isLeft,
      List.mem_filterMap.2 ⟨b, amongRights H b allowed isRight, is⟩⟩

theorem largest_spec (attained : hunt.Attains objective v) :
    hunt.Attains objective (hunt.largest objective) ∧
      ∀ v, hunt.Attains objective v → v ≤ hunt.largest objective := by
  classical
  obtain ⟨options, among⟩ := finitely_many valid objective
  have listed {v} : v ∈ options.filter (hunt.Attains objective ·) ↔ hunt.Attains objective v := by
    simp only [List.mem_filter, decide_eq_true_eq, and_iff_right_iff_imp, attains_iff valid]
    exact fun ⟨H, included, is⟩ => among H v included.1 is
  have nonempty := List.ne_nil_of_mem (listed.2 attained)
  have found : ∃ most, hunt.Attains objective most ∧ ∀ v, hunt.Attains objective v → v ≤ most :=
    ⟨_, listed.1 (List.max_mem nonempty), fun _ other => List.le_max_of_mem (listed.2 other)⟩
  rw [largest, dif_pos found]
  exact found.choose_spec

theorem le_largest (attained : hunt.Attains objective v) : v ≤ hunt.largest objective :=
  (largest_spec valid attained).2 v attained

/-- The largest value is attained, or it is 0 because none is. -/
theorem largest_cases (objective : Term Quantity) :
    hunt.Attains objective (hunt.largest objective) ∨
      hunt.largest objective = 0 ∧ ¬ ∃ v, hunt.Attains objective v := by
  by_cases attained : ∃ v, hunt.Attains objective v
  · exact .inl (attained.elim fun _ attained => (largest_spec valid attained).1)
  · exact .inr ⟨largest_eq_zero attained, attained⟩

theorem widest (values : Values) (possible : hunt.Possible values) (name : Name) :
    name.widest.Contains (values name) := by
  obtain ⟨H, _, rfl⟩ := possible
  have natural {q v} (attained : hunt.Attains (.name q) v) : 0 ≤ v := by
    obtain ⟨_, _, ⟨⟩⟩ := (attains_iff valid).1 attained
    exact Int.natCast_nonneg _
  unfold Name.widest
  split <;> simp [Interval.Contains, Hunt.values, quantities]
  next q => exact (largest_cases valid (.name q)).elim natural (by omega)
  next q =>
    rcases largest_cases valid (.neg (.name q)) with attained | _
    · have := natural (attains_neg.1 attained)
      omega
    · omega

/-- `largest(1)` tells whether some class meets the assumption. -/
theorem some_class_iff : 1 ≤ hunt.largest (.number 1) ↔ ∃ H, hunt.Includes H := by
  constructor
  · intro positive
    exact (largest_cases valid (.number 1)).elim (·.imp fun _ => (·.1)) (by omega)
  · exact fun ⟨H, included⟩ => le_largest valid ((attains_iff valid).2 ⟨H, included, rfl⟩)

theorem has_largest (total : ∀ H, ∃ v, objective.value (hunt.quantities H) = some v) :
    hunt.Has H (.largest objective) (hunt.largest objective) :=
  ⟨(largest_cases valid objective).imp_right <| .imp_right fun never ⟨G, included⟩ =>
    never ((total G).imp fun _ is => (attains_iff valid).2 ⟨G, included, is⟩),
    fun _ => le_largest valid⟩

theorem has_smallest (attained : hunt.Attains objective v) :
    hunt.Has H (.smallest objective) (-hunt.largest (.neg objective)) := by
  have negated {v} (attained : hunt.Attains objective v) : hunt.Attains (.neg objective) (-v) :=
    attains_neg.2 (by rwa [Int.neg_neg])
  have ⟨largest, others⟩ := largest_spec valid (negated attained)
  exact ⟨attains_neg.1 largest, fun _ other => by have := others _ (negated other); omega⟩

end Hunt
end Certify
