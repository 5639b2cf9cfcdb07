import Checker.Bitsets.Columns
/-! # Points with equal columns -/
namespace Certify.Columns

variable {table : Table} {columns : Columns table} {x z h : Nat}

/-- The points whose column repeats no earlier one, in order. -/
def originals (columns : Columns table) : Array Point :=
  Prod.fst <| table.points.fold (init := (#[], (∅ : Std.HashSet Column))) fun x _ (found, seen) =>
    let (isOld, seen) := seen.containsThenInsert (columns.get x)
    (if isOld then found else found.push x, seen)

theorem row_eq_of_get_eq (same : columns.get z = columns.get x) (isRow : h < table.size) :
    table.row h z = table.row h x := by
  refine Option.ext fun y => ?_
  have equal : h ∈ columns.rows z y ↔ h ∈ columns.rows x y := by rw [rows, same, rows]
  simpa [isRow] using equal

theorem exists_original (columns : Columns table) (inside : x < table.points) :
    ∃ z ∈ columns.originals, ∀ f, table.members f → f z = f x := by
  suffices ∃ z ∈ columns.originals, columns.get z = columns.get x from
    this.imp fun z ⟨mem, same⟩ => ⟨mem, fun _ ⟨_, isRow, row⟩ => row ▸ row_eq_of_get_eq same isRow⟩
  rw [originals]
  generalize table.points = n at inside
  generalize folded : Nat.fold n _ _ = state
  suffices (∀ x < n, columns.get x ∈ state.2) ∧ ∀ c ∈ state.2, ∃ z ∈ state.1, columns.get z = c from
    this.2 _ (this.1 x inside)
  clear inside
  induction n generalizing state with
  | zero => simp [← folded]
  | succ n ih =>
    rw [Nat.fold_succ] at folded
    generalize Nat.fold n _ _ = before at folded ih
    have ⟨seen, found⟩ := ih _ rfl
    subst folded
    clear ih
    simp only [Std.HashSet.containsThenInsert_fst, Std.HashSet.containsThenInsert_snd,
      Std.HashSet.mem_insert, beq_iff_eq]
    refine ⟨fun x below => ?_, ?_⟩
    · exact (Nat.lt_succ_iff_lt_or_eq.1 below).elim (.inr <| seen x ·) (.inl <| · ▸ rfl)
    · rintro c (rfl | old) <;> split
      · exact found _ ‹_›
      · exact ⟨n, by simp, rfl⟩
      · exact found c old
      · exact (found c old).imp fun _ => And.imp_left (Array.mem_push_of_mem _)

end Certify.Columns
