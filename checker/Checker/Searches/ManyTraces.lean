import Checker.Searches.Rows
/-! # Lower bounds on the growth function -/
namespace Certify.Searches

variable {table : Table}

/-- The chosen points that row `h` lists, with its entries there. In a sparse table this is shorter
than the trace, and tells as much. -/
def listedTrace (table : Table) (chosen : Std.HashSet Point) (h : Nat) : List Point × Array Nat :=
  let points := (support table h).filter chosen.contains
  (points, entriesAt table h points.toArray)

theorem listedTrace_congr (valid : table.Valid) {chosen : Std.HashSet Point} {g h : Nat}
    (isOther : g < table.size) (isRow : h < table.size)
    (same : ∀ x ∈ chosen, table.entries.entry g x = table.entries.entry h x) :
    listedTrace table chosen g = listedTrace table chosen h := by
  have points : (support table g).filter chosen.contains =
      (support table h).filter chosen.contains := by
    refine increasing_ext (key := id) ((support_increasing valid isOther).filter _)
      ((support_increasing valid isRow).filter _) fun x => ?_
    simp only [List.mem_filter]
    exact and_congr_left fun mem => ⟨(mem_support_of_entry_eq valid isOther · (same x mem)),
      (mem_support_of_entry_eq valid isRow · (same x mem).symm)⟩
  simpa [listedTrace, points] using fun x _ => same x

/-- If `f` is determined by `g`, then `g` takes at least as many values. -/
theorem atLeast_of_determined {α β γ : Type} [Nonempty α] {P : α → Prop} {f : α → β} {g : α → γ}
    {d : Nat} (many : AtLeast (fun value => ∃ a, P a ∧ value = f a) d)
    (determined : ∀ a b, P a → P b → g a = g b → f a = f b) :
    AtLeast (fun value => ∃ a, P a ∧ value = g a) d := by
  refine .of_image (f := fun value => f (Classical.epsilon fun a => P a ∧ value = g a))
    (many.mono (Nat.le_refl _) ?_)
  rintro _ ⟨a, holds, rfl⟩
  have ⟨chosen, same⟩ := Classical.epsilon_spec (p := fun b => P b ∧ g a = g b) ⟨a, holds, rfl⟩
  exact ⟨g a, ⟨a, holds, rfl⟩, determined _ _ holds chosen same⟩

/-- The growth is at least the number of traces on these points. -/
def manyTraces : TableRule := fun step table valid => do
  step.keys.expectKeys ["size", "points"]
  let ⟨total⟩ ← table.requireTotal valid
  let ⟨points, inside⟩ ← (step.keys.get "points").asIndices table.points "points"
  let ⟨size, _⟩ ← (step.keys.get "size").asNatural "size"
  let ⟨short⟩ ← require (points.size ≤ size) s!"these are more than {size} points"
  let chosen := Std.HashSet.ofList points.toList
  let traces := (List.range table.size).map (listedTrace table chosen)
  return .reached (.growth size) (countDistinct traces) valid.proper <| by
    have many : AtLeast (fun trace => ∃ h < table.size, trace = listedTrace table chosen h) _ :=
      (isLargest_countDistinct traces).1.mono (Nat.le_refl _) (by simp [traces, eq_comm])
    refine ⟨points.toList, short, (atLeast_of_determined many
      (g := fun h => points.toList.map (table.row h)) ?_).mono (Nat.le_refl _) ?_⟩
    · refine fun g h isOther isRow same => listedTrace_congr valid isOther isRow fun x mem => ?_
      have mem : x ∈ points := by simpa [chosen] using mem
      simpa [row_eq_entry total, isOther, isRow, inside x mem] using
        List.map_inj_left.1 same x (Array.mem_toList_iff.2 mem)
    · exact fun _ ⟨h, isRow, same⟩ => ⟨_, Table.row_mem isRow, same⟩

end Certify.Searches
