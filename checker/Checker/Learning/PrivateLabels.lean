import Checker.Core.Values
/-! # A class in which each label but 0 belongs to one hypothesis has dimension at most 1 -/
namespace Certify

variable {C : FiniteClass} {q : Quantity}

def PrivateLabels (H : Class) : Prop :=
  ∀ h g x y, H h → H g → h x = some y → g x = some y → y ≠ 0 → h = g

def privateDimensions : List Quantity := [.natarajan, .ds, .littlestone]

/-- A point with two labels is shattered in each of the three senses. -/
theorem reaches_one {h g : Hypothesis} {x : Point} {a b : Label} (first : C.members h)
    (second : C.members g) (left : h x = some a) (right : g x = some b) (differ : a ≠ b)
    (listed : q ∈ privateDimensions) : q.Reaches C 1 := by
  simp only [privateDimensions, List.mem_cons, List.not_mem_nil, or_false] at listed
  obtain rfl | rfl | rfl := listed
  · refine ⟨[x], by simp, rfl, fun _ => a, fun _ => b, fun _ _ => differ, fun T => ?_⟩
    cases side : T x
    · exact ⟨g, second, by simp [side, right]⟩
    · exact ⟨h, first, by simp [side, left]⟩
  · exact ⟨[x], by simp, rfl, [h, g], nofun, by simp [*, differ.symm]⟩
  · exact ⟨x, a, b, differ, ⟨h, first, left⟩, g, second, right⟩

/-- Each sense takes a point with two labels that two hypotheses each take. One of them is not 0. -/
theorem PrivateLabels.not_reaches_two (own : PrivateLabels C.members)
    (listed : q ∈ privateDimensions) : ¬ q.Reaches C 2 := by
  simp only [privateDimensions, List.mem_cons, List.not_mem_nil, or_false] at listed
  obtain rfl | rfl | rfl := listed
  · rintro ⟨S, nodup, length, f₁, f₂, differ, all⟩
    match S, length with
    | [x, z], _ =>
    have distinct : z ≠ x := by grind
    have zero (side : Bool) : (if side then f₁ x else f₂ x) = 0 := by
      obtain ⟨h, first, left⟩ := all fun w => if w = x then side else true
      obtain ⟨g, second, right⟩ := all fun w => if w = x then side else false
      simp only [List.forall_mem_cons, if_true, if_neg distinct] at left right
      refine Decidable.not_not.1 fun nonzero => differ z (by simp) ?_
      simpa [own h g x _ first second left.1 right.1 nonzero, right.2.1, eq_comm] using left.2.1
    exact differ x (.head _) ((zero true).trans (zero false).symm)
  · rintro ⟨S, nodup, length, B, nonempty, closed⟩
    match S, length with
    | [x, z], _ =>
    have zero (h) (mem : h ∈ B) : h x = some 0 := by
      obtain ⟨y, cell⟩ := Option.ne_none_iff_exists'.1 ((closed h mem).2 x (.head _)).1
      obtain ⟨g, inB, neighbour⟩ := ((closed h mem).2 z (by simp)).2
      have := own h g x y (closed h mem).1 (closed g inB).1 cell
      simp only [List.forall_mem_cons] at neighbour
      clear closed own
      grind
    obtain ⟨h, mem⟩ := List.exists_mem_of_ne_nil B nonempty
    obtain ⟨g, inB, neighbour⟩ := ((closed h mem).2 x (.head _)).2
    exact (neighbour x (.head _)).2 rfl ((zero g inB).trans (zero h mem).symm)
  · rintro ⟨x, a, b, differ, left, right⟩
    have zero {y} (deep : ShattersTree (fun h => C.members h ∧ h x = some y) 1) : y = 0 := by
      obtain ⟨z, c, d, other, ⟨h, first, atFirst⟩, g, second, atSecond⟩ := deep
      refine Decidable.not_not.1 fun nonzero => other (Option.some.inj ?_)
      rw [← atFirst, ← atSecond, own h g x y first.1 second.1 first.2 second.2 nonzero]
    exact differ ((zero left).trans (zero right).symm)

end Certify
