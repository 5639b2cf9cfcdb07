import Checker.Core.Values
/-! # On two labels, vc, natarajan, graph, pseudo and ds are equal -/
namespace Certify

variable {H : Class} {S : List Point} {n k : Nat}

/-- If disjoint sides each hold one of two labels, the side determines the label. -/
theorem eq_of_same_side {side : Bool → Nat → Bool} {a b y z : Nat}
    (disjoint : ∀ y, side true y → side false y → False) (isFirst : a < 2) (isSecond : b < 2)
    (isLabel : y < 2) (isOther : z < 2) (inFirst : side true a) (inSecond : side false b)
    (same : side (side true z) y) : y = z := by
  have : a ≠ b := fun equal => disjoint a inFirst (equal ▸ inSecond)
  have : (y = a ∨ y = b) ∧ (z = a ∨ z = b) := by omega
  have := disjoint y
  have := disjoint z
  cases _ : side true z <;> grind

theorem Kind.shatters_iff_vc (kind : Kind) (over : Over n k H) (two : k ≤ 2) :
    kind.Shatters H S ↔ VCShatters H S := by
  rw [Kind.shatters_iff]
  constructor
  · rintro ⟨split, allowed, all⟩ T
    let label (x : Point) : Label := if T x then 1 else 0
    -- Both sides of a split are taken, so each holds one of the two labels.
    have inhabited (t : Bool) {x} (mem : x ∈ S) : ∃ y < 2, (kind.side (split x) t).has y := by
      obtain ⟨h, member, sides⟩ := all fun _ => t
      obtain ⟨y, cell, has⟩ := (Option.any_eq_true ..).1 (sides x mem)
      exact ⟨y, Nat.lt_of_lt_of_le (over h member x y cell).2 two, has⟩
    obtain ⟨h, member, sides⟩ := all fun x => (kind.side (split x) true).has (label x)
    refine ⟨h, member, fun x mem => ?_⟩
    obtain ⟨y, cell, has⟩ := (Option.any_eq_true ..).1 (sides x mem)
    obtain ⟨a, isFirst, inFirst⟩ := inhabited true mem
    obtain ⟨b, isSecond, inSecond⟩ := inhabited false mem
    refine cell.trans (congrArg some ?_)
    exact eq_of_same_side (side := fun t => (kind.side (split x) t).has)
      (fun y => Kind.disjoint (cell := some y) (allowed x mem)) isFirst isSecond
      (Nat.lt_of_lt_of_le (over h member x y cell).2 two) (by cases T x <;> decide)
      inFirst inSecond has
  · refine fun all => ⟨fun _ => (1, 0), by cases kind <;> simp [allows], fun T => ?_⟩
    refine (all T).imp fun h => .imp_right fun cells x mem => ?_
    simp only [cells x mem]
    cases kind <;> cases T x <;> rfl

/-- The members that are defined on `S` are a pseudo-cube. -/
theorem VCShatters.cube (all : VCShatters H S) (over : Over n k H) (two : k ≤ 2) :
    DSShatters H S := by
  classical
  let B := (hypothesesWith (none :: (List.range k).map some) n).filter fun h =>
    H h ∧ ∀ x ∈ S, h x ≠ none
  have takes (T : Point → Bool) : ∃ h ∈ B, ∀ x ∈ S, h x = some (if T x then 1 else 0) := by
    obtain ⟨h, member, cells⟩ := all T
    exact ⟨h, List.mem_filter.2 ⟨over.finite h member, by simp +contextual [member, cells]⟩, cells⟩
  refine ⟨B, (takes fun _ => true).elim fun _ found => List.ne_nil_of_mem found.1, fun h inB => ?_⟩
  have ⟨member, defined⟩ := of_decide_eq_true (List.mem_filter.1 inB).2
  refine ⟨member, fun x mem => ⟨defined x mem, ?_⟩⟩
  obtain ⟨g, neighbour, cells⟩ := takes fun z => (h z == some 1) != (z == x)
  refine ⟨g, neighbour, fun z mem => ?_⟩
  obtain ⟨y, cell⟩ := Option.ne_none_iff_exists'.1 (defined z mem)
  have small := Nat.lt_of_lt_of_le (over h member z y cell).2 two
  rw [cells z mem]
  match y, small with
  | 0, _ | 1, _ => by_cases same : z = x <;> simp [cell, same] <;> simp [← same, cell]

/-- Going to a neighbour flips one label, so any pattern is reached point by point. -/
theorem DSShatters.vc (cube : DSShatters H S) (over : Over n k H) (two : k ≤ 2) :
    VCShatters H S := by
  obtain ⟨B, nonempty, closed⟩ := cube
  have binary {h x} (inB : h ∈ B) (mem : x ∈ S) : h x = some 0 ∨ h x = some 1 := by
    obtain ⟨y, cell⟩ := Option.ne_none_iff_exists'.1 ((closed h inB).2 x mem).1
    match y, Nat.lt_of_lt_of_le (over h (closed h inB).1 x y cell).2 two with
    | 0, _ => exact .inl cell
    | 1, _ => exact .inr cell
  intro T
  suffices ∀ A ⊆ S, ∃ h ∈ B, ∀ x ∈ A, h x = some (if T x then 1 else 0) from
    (this S fun _ mem => mem).imp fun h => .imp_left fun inB => (closed h inB).1
  intro A part
  induction A with
  | nil => simpa using List.exists_mem_of_ne_nil B nonempty
  | cons x A ih =>
    have ⟨mem, part⟩ := List.cons_subset.1 part
    obtain ⟨h, inB, agrees⟩ := ih part
    by_cases here : h x = some (if T x then 1 else 0)
    · exact ⟨h, inB, List.forall_mem_cons.2 ⟨here, agrees⟩⟩
    obtain ⟨_, g, neighbour, differs⟩ := (closed h inB).2 x mem
    have flipped : g x = some (if T x then 1 else 0) := by
      have := binary inB mem
      have := binary neighbour mem
      have := (differs x mem).2 rfl
      clear closed differs agrees ih binary
      grind
    refine ⟨g, neighbour, List.forall_mem_cons.2 ⟨flipped, fun z inA => ?_⟩⟩
    by_cases same : z = x
    · exact same ▸ flipped
    · exact (Decidable.of_not_not (mt (differs z (part inA)).1 same)).trans (agrees z inA)

def Quantity.extendsVC (q : Quantity) : Bool := q.kind?.isSome || q == .ds

theorem FiniteClass.Proper.value_eq_vc {C : FiniteClass} {q : Quantity} (proper : C.Proper)
    (two : C.labels ≤ 2) (extendsVC : q.extendsVC) : C.value q = C.value .vc := by
  have same (d : Nat) : q.Reaches C d ↔ Quantity.vc.Reaches C d := by
    have lift {P} (same : ∀ S, P S ↔ VCShatters C.members S) :
        SomeSet P d ↔ SomeSet (VCShatters C.members) d := by simp only [SomeSet, same]
    cases isKind : q.kind? with
    | some kind =>
      exact (Quantity.reaches_kind isKind).trans
        (lift fun _ => kind.shatters_iff_vc proper.over two)
    | none =>
      obtain rfl : q = .ds := by simpa [Quantity.extendsVC, isKind] using extendsVC
      exact lift fun _ => ⟨(·.vc proper.over two), (·.cube proper.over two)⟩
  exact Nat.le_antisymm (proper.le_value_iff.2 ((same _).1 (proper.reaches_value q)))
    (proper.le_value_iff.2 ((same _).2 (proper.reaches_value .vc)))

end Certify
