import Counting
/-! # DS dimension -/
namespace Certify

variable {H : Class} {rows : List Row} {S : List Point} {n k d : Nat}

theorem DSShatters.count (cube : DSShatters H S) (nodup : S.Nodup) : AtLeast H (2 ^ S.length) := by
  obtain ⟨B, nonempty, closed⟩ := cube
  obtain ⟨h, mem⟩ := List.exists_mem_of_ne_nil B nonempty
  induction S generalizing H B h with
  | nil => exact .one (closed h mem).1
  | cons x S ih =>
    have ⟨fresh, nodup⟩ := List.nodup_cons.1 nodup
    -- The hypotheses of the cube with one label at `x` form a cube on the other points.
    have half {f} (inB : f ∈ B) : AtLeast (fun h => H h ∧ h x = f x) (2 ^ S.length) := by
      have kept : f ∈ B.filter (· x == f x) := by simp [inB]
      refine ih nodup _ (List.ne_nil_of_mem kept) (fun h mem => ?_) f kept
      have ⟨mem, same⟩ : h ∈ B ∧ h x = f x := by simpa using mem
      refine ⟨⟨(closed h mem).1, same⟩, fun z inS => ?_⟩
      obtain ⟨defined, g, inB, differs⟩ := (closed h mem).2 z (by simp [inS])
      have ⟨atX, elsewhere⟩ := List.forall_mem_cons.1 differs
      have : g x = h x := Decidable.of_not_not fun ne => fresh (atX.1 ne ▸ inS)
      exact ⟨defined, g, by simp [inB, this, same], elsewhere⟩
    obtain ⟨_, g, inB, differs⟩ := (closed h mem).2 x (by simp)
    exact .double (half inB) (half mem) fun _ p q => (differs x (by simp)).2 rfl (p.symm.trans q)

/-- **The counting lemma** for pseudo-cubes, for a class and a domain of any size. -/
theorem DSShatters.two_pow_le_size {size : Nat} (shattered : SomeSet (DSShatters H) d)
    (counted : HasSize H size) : 2 ^ d ≤ size := by
  obtain ⟨S, nodup, rfl, cube⟩ := shattered
  exact counted.2 _ (cube.count nodup)

theorem DSShatters.inside (cube : DSShatters H S) (over : Over n k H) : ∀ x ∈ S, x < n := by
  obtain ⟨B, nonempty, closed⟩ := cube
  obtain ⟨h, inB⟩ := List.exists_mem_of_ne_nil B nonempty
  intro x mem
  obtain ⟨y, cell⟩ := Option.ne_none_iff_exists'.1 ((closed h inB).2 x mem).1
  exact (over h (closed h inB).1 x y cell).1

theorem DSShatters.le_points (over : Over n k H) : ∀ e, SomeSet (DSShatters H) e → e ≤ n := by
  rintro _ ⟨S, nodup, rfl, cube⟩
  exact length_le_of_lt nodup (cube.inside over)

/-- `row` has a neighbour among `rows` at each point of `S`. -/
def surrounded (S : List Point) (rows : List Row) (row : Row) : Bool :=
  S.all fun x => (row.at x).isSome &&
    rows.any fun other => S.all fun z => (other.at z != row.at z) == (z == x)

theorem surrounded_iff {row : Row} : surrounded S rows row ↔
    ∀ x ∈ S, row.at x ≠ none ∧ ∃ other ∈ rows, ∀ z ∈ S, (other.at z ≠ row.at z ↔ z = x) := by
  have iff (a b : Bool) : (a == b) = true ↔ (a ↔ b) := by cases a <;> cases b <;> simp
  simp only [surrounded, List.all_eq_true, List.any_eq_true, Bool.and_eq_true, iff, bne_iff_ne,
    Option.isSome_iff_ne_none, Nat.beq_eq_true_eq]

/-- Remove the rows that lack a neighbour, until none does. -/
def peel (S : List Point) : Nat → List Row → List Row
  | 0, rows => rows
  | fuel + 1, rows =>
    let kept := rows.filter (surrounded S rows)
    bif kept.length == rows.length then rows else peel S fuel kept

theorem peel_subset {fuel : Nat} : peel S fuel rows ⊆ rows := by
  induction fuel generalizing rows with
  | zero => exact fun _ mem => mem
  | succ _ ih =>
    simp only [peel, cond_eq_ite]; split
    · exact fun _ mem => mem
    · exact fun _ mem => (List.mem_filter.1 (ih mem)).1

def holdsCube (rows : List Row) (d : Nat) (S : List Point) : Bool :=
  let cube := peel S rows.length rows
  S.Nodup && S.length == d && !cube.isEmpty && cube.all (surrounded S cube)

theorem DSShatters.lower (within : Within H rows) (S : List Point)
    (ok : holdsCube rows d S = true) : SomeSet (DSShatters H) d := by
  simp only [holdsCube, Bool.and_eq_true, decide_eq_true_eq, beq_iff_eq] at ok
  obtain ⟨⟨⟨nodup, length⟩, nonempty⟩, closed⟩ := ok
  refine ⟨S, nodup, length, (peel S rows.length rows).map Row.at, by simpa using nonempty, ?_⟩
  refine List.forall_mem_map.2 fun row mem => ⟨within row (peel_subset mem), fun x inS => ?_⟩
  obtain ⟨defined, other, inCube, differs⟩ :=
    surrounded_iff.1 (List.all_eq_true.1 closed row mem) x inS
  exact ⟨defined, _, List.mem_map_of_mem inCube, differs⟩

/-- Extend `chosen` by `r` of the candidates. A pseudo-cube is one on fewer points too, so a row
that was peeled off never comes back. -/
def cubeSearch : Nat → List Point → List Row → List Point → Option (List Point)
  | 0, chosen, _, _ => some chosen
  | r + 1, chosen, rows, candidates => candidates |> firstTail fun x later =>
      let kept := peel (x :: chosen) rows.length rows
      bif kept.isEmpty then none else cubeSearch r (x :: chosen) kept later

theorem cubeSearch_complete {B : List Hypothesis} (nonempty : B ≠ [])
    (closed : ∀ h ∈ B, ∀ x ∈ S, h x ≠ none ∧ ∃ g ∈ B, ∀ z ∈ S, (g z ≠ h z ↔ z = x))
    {r : Nat} {rest chosen candidates : List Point} (nodup : rest.Nodup) (enough : r ≤ rest.length)
    (old : chosen ⊆ S) (new : rest ⊆ S) (offered : rest ⊆ candidates)
    (held : ∀ h ∈ B, table rows h) : cubeSearch r chosen rows candidates ≠ none := by
  have survives {A} (part : A ⊆ S) (fuel) {rows} (held : ∀ h ∈ B, table rows h) :
      ∀ h ∈ B, table (peel A fuel rows) h := by
    induction fuel generalizing rows with
    | zero => exact held
    | succ _ ih =>
      simp only [peel, cond_eq_ite]; split
      · exact held
      refine ih fun h inB => ?_
      obtain ⟨row, mem, rfl⟩ := held h inB
      refine ⟨row, List.mem_filter.2 ⟨mem, surrounded_iff.2 fun x inA => ?_⟩, rfl⟩
      obtain ⟨defined, g, inB, differs⟩ := closed _ inB x (part inA)
      obtain ⟨other, mem, rfl⟩ := held g inB
      exact ⟨defined, other, mem, fun z inA => differs z (part inA)⟩
  induction r generalizing rest chosen candidates rows with
  | zero => simp [cubeSearch]
  | succ r ih =>
    intro failed
    obtain ⟨x₀, mem₀⟩ := List.exists_mem_of_length_pos (l := rest) (by omega)
    obtain ⟨x, later, mem, failed, ahead⟩ :=
      firstTail_none failed (· ∈ rest) ⟨x₀, offered mem₀, mem₀⟩
    have part : x :: chosen ⊆ S := List.cons_subset.2 ⟨new mem, old⟩
    have held := survives part rows.length held
    obtain ⟨h, inB⟩ := List.exists_mem_of_ne_nil B nonempty
    obtain ⟨_, kept, _⟩ := held h inB
    simp only [List.isEmpty_eq_false_iff.2 (List.ne_nil_of_mem kept), cond_false] at failed
    refine ih (nodup.erase x) (by rw [List.length_erase_of_mem mem]; omega) part
      (fun _ m => new (List.mem_of_mem_erase m)) (fun z m => ?_) held failed
    have ⟨ne, m⟩ := nodup.mem_erase_iff.1 m
    exact ahead z (offered m) m ne

/-- `d` points that carry a pseudo-cube, if there are any. -/
def findCube (n : Nat) (rows : List Row) (d : Nat) : Option (List Point) :=
  bif rows.length < 2 ^ d then none else cubeSearch d [] rows (List.range n)

theorem DSShatters.upper (listed : Lists n k H rows)
    (failed : (findCube n rows (d + 1)).isNone = true) : ∀ e, SomeSet (DSShatters H) e → e ≤ d := by
  rintro _ ⟨S, nodup, rfl, cube⟩
  refine Nat.le_of_not_lt fun more => ?_
  have many : 2 ^ (d + 1) ≤ (rows.map Row.at).length :=
    Nat.le_trans (Nat.pow_le_pow_right (by decide) more) <| (cube.count nodup).le_length <| by
      rw [listed.same]; rintro _ ⟨row, mem, rfl⟩; exact List.mem_map_of_mem mem
  rw [List.length_map] at many
  have ⟨B, nonempty, closed⟩ := cube
  refine cubeSearch_complete (rows := rows) (r := d + 1) nonempty (fun h mem => (closed h mem).2)
    nodup more (List.nil_subset _) (fun _ mem => mem)
    (fun x mem => List.mem_range.2 (cube.inside listed.over x mem))
    (fun h mem => listed.same ▸ (closed h mem).1) ?_
  simpa [findCube, Nat.not_lt.2 many] using failed

end Certify
