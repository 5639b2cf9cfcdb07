import Counting
/-! # Size and range of a listed class -/
namespace Certify

variable {H : Class} {rows : List Row} {n k d : Nat}

theorem Lists.size (listed : Lists n k H rows) : HasSize H (distinct rows).length := by
  rw [← List.length_map Row.at, listed.same]
  refine ⟨⟨_, nodup_map (nodup_distinct rows) fun a inA b inB same => ?_, rfl, ?_⟩, ?_⟩
  · exact Row.ext (by rw [listed.width (mem_distinct.1 inA), listed.width (mem_distinct.1 inB)])
      same
  · exact List.forall_mem_map.2 fun row mem => ⟨row, mem_distinct.1 mem, rfl⟩
  · exact fun _ many => many.le_length fun _ ⟨row, mem, same⟩ =>
      List.mem_map.2 ⟨row, mem_distinct.2 mem, same.symm⟩

theorem Size.lower (listed : Lists n k H rows) (ok : d ≤ (distinct rows).length) : AtLeast H d :=
  listed.size.1.mono ok fun _ member => member

theorem Size.upper (listed : Lists n k H rows) (ok : (distinct rows).length ≤ d) :
    ∀ e, AtLeast H e → e ≤ d := fun e many => Nat.le_trans (listed.size.2 e many) ok

theorem TakesLabels.lower (within : Within H rows)
    (ok : (rows.any fun row => d ≤ row.labels.length) = true) : TakesLabels H d := by
  obtain ⟨row, mem, many⟩ := List.any_eq_true.1 ok
  exact ⟨_, within row mem, AtLeast.mono ⟨row.labels, nodup_distinct _, rfl, fun _ mem => mem⟩
    (of_decide_eq_true many) fun _ => Row.mem_labels.1⟩

theorem TakesLabels.upper (listed : Lists n k H rows)
    (ok : (rows.all fun row => row.labels.length ≤ d) = true) : ∀ e, TakesLabels H e → e ≤ d := by
  rw [listed.same]
  rintro e ⟨_, ⟨row, mem, rfl⟩, many⟩
  exact Nat.le_trans (many.le_length fun _ => Row.mem_labels.2)
    (of_decide_eq_true (List.all_eq_true.1 ok row mem))

end Certify
