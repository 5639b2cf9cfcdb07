import Lemma18
import Sizes
/-! # Bounds on a symmetric closure that do not list it -/
namespace Certify

variable {H : Class} {rows : List Row} {n k d : Nat}

/-- The images of the given rows under the given permutations. -/
def images (k : Nat) (rows : List Row) (choices : List (Nat × List Label)) : List Row :=
  choices.filterMap fun (i, image) =>
    let φ := fun y => image.getD y 0
    if (∀ a < k, φ a < k) ∧ ∀ a < k, ∀ b < k, φ a = φ b → a = b then rows[i]?.map (·.relabel φ)
    else none

theorem Lists.within_closure (listed : Lists n k H rows) (choices : List (Nat × List Label)) :
    Within (symmetricClosure k H) (images k rows choices) := by
  intro _ mem
  obtain ⟨_, -, named⟩ := List.mem_filterMap.1 mem
  obtain ⟨permutes, named⟩ := Option.ite_none_right_eq_some.1 named
  obtain ⟨row, index, rfl⟩ := Option.map_eq_some_iff.1 named
  exact ⟨_, _, listed.within row (List.mem_of_getElem? index), permutes, Row.at_relabel⟩

theorem Lists.orbit_upper (listed : Lists n k H rows)
    (ok : (rows.length == 1 && rows.all fun row => min row.labels.length (k / 2) ≤ d) = true) :
    ∀ e, SomeSet (NShatters (symmetricClosure k H)) e → e ≤ d := by
  obtain ⟨one, small⟩ := Bool.and_eq_true_iff.1 ok
  obtain ⟨row, rfl⟩ := List.length_eq_one_iff.1 (beq_iff_eq.1 one)
  obtain rfl : H = (· = row.at) := by funext h; simp [listed.same, table]
  intro e shattered
  have ⟨many, _⟩ := orbit_shatters listed.over shattered
  have := TakesLabels.upper (d := row.labels.length) listed (by simp) e many
  simp only [List.all_cons, List.all_nil, Bool.and_true, decide_eq_true_eq] at small
  omega

end Certify
