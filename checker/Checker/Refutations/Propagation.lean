import Checker.Trusted.Failure
/-! # Reverse unit propagation (RUP), with hints

To check a lemma, make its literals false and take its hints in turn. Each must be a clause that is
unit, and makes its last literal true, or is already true, until one is false. -/
namespace Certify.Rup

/-- Variable `v` is the literal `2 * v`, and its negation `2 * v + 1`. -/
abbrev Clause := Array Nat

@[inline] def negate (literal : Nat) : Nat := literal ^^^ 1

/-- Which variables are true. -/
abbrev Assignment := Nat → Prop

def Assignment.Makes (assignment : Assignment) (literal : Nat) : Prop :=
  assignment (literal / 2) ↔ literal % 2 = 0

def Assignment.Satisfies (assignment : Assignment) (clause : Clause) : Prop :=
  ∃ literal ∈ clause, assignment.Makes literal

variable {assignment : Assignment}

theorem makes_negate {literal : Nat} :
    assignment.Makes (negate literal) ↔ ¬ assignment.Makes literal := by
  have flipped : (literal ^^^ 1) % 2 = 0 ↔ ¬ literal % 2 = 0 := by
    have := Nat.xor_mod_two_eq_one (a := literal) (b := 1)
    omega
  simp only [Assignment.Makes, negate, Nat.xor_div_two, Nat.reduceDiv, Nat.xor_zero, flipped]
  grind

/-- What stands in the place of a clause that is not live. Variables are numbered from 1, so these
two literals never get a value, and a hint to them fails with no test of its own. -/
def deleted : Clause := #[0, 1]

theorem satisfies_deleted : assignment.Satisfies deleted := by
  by_cases first : assignment.Makes 0
  · exact ⟨0, by simp [deleted], first⟩
  · exact ⟨1, by simp [deleted], makes_negate.2 first⟩

/-- A literal is false while its mark is the `stamp`. Each lemma has a larger stamp than the one
before, so marks need no clearing. -/
abbrev Marks := Array Nat

@[inline] def isFalse (marks : Marks) (stamp literal : Nat) : Bool := marks.getD literal 0 == stamp

/-- The first position from `i` of a literal that is not false, or a position past the end. -/
def firstOpen (marks : Marks) (stamp : Nat) (clause : Clause) (i : Nat) : Nat :=
  if inside : i < clause.size then
    if isFalse marks stamp clause[i] then firstOpen marks stamp clause (i + 1) else i
  else i

/-- Whether each literal from position `i` on is false, or is `unit`. -/
def onlyOpen (marks : Marks) (stamp : Nat) (clause : Clause) (unit i : Nat) : Bool :=
  if inside : i < clause.size then
    (isFalse marks stamp clause[i] || clause[i] == unit) && onlyOpen marks stamp clause unit (i + 1)
  else true

def isTrue (marks : Marks) (stamp : Nat) (clause : Clause) : Bool :=
  clause.any fun literal => isFalse marks stamp (negate literal)

def badHint (clause : Clause) (hint : Nat) : Failure where
  reason :=
    if clause == deleted then s!"hint {hint} is not a live clause"
    else s!"hint {hint} is neither unit nor false"

/-- Follows the hints from number `i` on. The marks are returned, to be used again. -/
def follow (clauses : Array Clause) (stamp : Nat) (derived : Clause) (hints : Array Nat) (i : Nat)
    (marks : Marks) : Check Marks :=
  if more : i < hints.size then
    let clause := clauses.getD hints[i] deleted
    let first := firstOpen marks stamp clause 0
    if isOpen : first < clause.size then
      if onlyOpen marks stamp clause clause[first] (first + 1) then
        let marks := marks.setIfInBounds (negate clause[first]) stamp
        follow clauses stamp derived hints (i + 1) marks
      else if isTrue marks stamp clause then follow clauses stamp derived hints (i + 1) marks
      else .error (badHint clause hints[i])
    else .ok marks
  else if isTrue marks stamp derived then .ok marks
  else reject "a lemma's hints reach no conflict"

/-- Checks that `derived` follows from the clauses. -/
def propagate (clauses : Array Clause) (stamp : Nat) (derived : Clause) (hints : Array Nat)
    (marks : Marks) : Check Marks :=
  follow clauses stamp derived hints 0 (derived.foldl (·.setIfInBounds · stamp) marks)

/-! ## Soundness -/

variable {marks after : Marks} {stamp i unit : Nat} {clause derived : Clause}
  {clauses : Array Clause} {hints : Array Nat}

def Marks.Below (marks : Marks) (bound : Nat) : Prop := ∀ literal, marks.getD literal 0 < bound

/-- The literals that are marked as false are false. -/
def Marks.Agree (marks : Marks) (stamp : Nat) (assignment : Assignment) : Prop :=
  ∀ literal, isFalse marks stamp literal → ¬ assignment.Makes literal

theorem Marks.Below.set (below : marks.Below (stamp + 1)) (literal : Nat) :
    Marks.Below (marks.setIfInBounds literal stamp) (stamp + 1) := by
  intro other
  have := below other
  simp only [Array.getD_eq_getD_getElem?] at this ⊢
  grind

theorem Marks.Agree.set (agree : marks.Agree stamp assignment) {literal : Nat}
    (fails : ¬ assignment.Makes literal) :
    Marks.Agree (marks.setIfInBounds literal stamp) stamp assignment := by
  intro other marked
  by_cases same : literal = other
  · exact same ▸ fails
  · exact agree other (by simpa [isFalse, same] using marked)

theorem isFalse_of_lt_firstOpen {j : Nat} (inside : j < clause.size) (start : i ≤ j)
    (before : j < firstOpen marks stamp clause i) : isFalse marks stamp clause[j] := by
  fun_induction firstOpen marks stamp clause i with
  | case1 i _ here ih =>
    by_cases same : i = j
    · exact same ▸ here
    · exact ih (by omega) before
  | case2 | case3 => omega

theorem onlyOpen_sound {j : Nat} (only : onlyOpen marks stamp clause unit i)
    (inside : j < clause.size) (start : i ≤ j) :
    isFalse marks stamp clause[j] ∨ clause[j] = unit := by
  fun_induction onlyOpen marks stamp clause unit i with
  | case1 i _ ih =>
    simp only [Bool.and_eq_true, Bool.or_eq_true, beq_iff_eq] at only
    by_cases same : i = j
    · exact same ▸ only.1
    · exact ih only.2 (by omega)
  | case2 => omega

/-- A true literal of a clause is not before the first open one. -/
theorem Marks.Agree.true_literal (agree : marks.Agree stamp assignment)
    (satisfied : assignment.Satisfies clause) : ∃ (j : Nat) (inside : j < clause.size),
      firstOpen marks stamp clause 0 ≤ j ∧ assignment.Makes clause[j] := by
  obtain ⟨_, mem, holds⟩ := satisfied
  obtain ⟨j, inside, rfl⟩ := Array.getElem_of_mem mem
  refine ⟨j, inside, Nat.le_of_not_lt fun before => ?_, holds⟩
  exact agree _ (isFalse_of_lt_firstOpen inside (Nat.zero_le _) before) holds

theorem follow_below (ok : follow clauses stamp derived hints i marks = .ok after)
    (below : marks.Below (stamp + 1)) : after.Below (stamp + 1) := by
  fun_induction follow clauses stamp derived hints i marks with
  | case1 _ _ _ _ _ _ _ _ ih => exact ih ok (below.set _)
  | case2 _ _ _ _ _ _ _ _ ih => exact ih ok below
  | case3 | case6 => cases ok
  | case4 | case5 => cases ok; exact below

theorem follow_sound (ok : follow clauses stamp derived hints i marks = .ok after)
    (all : ∀ number, assignment.Satisfies (clauses.getD number deleted))
    (agree : marks.Agree stamp assignment) : assignment.Satisfies derived := by
  fun_induction follow clauses stamp derived hints i marks with
  | case1 i marks _ clause first isOpen only _ ih =>
    refine ih ok (agree.set fun opposite => makes_negate.1 opposite ?_)
    obtain ⟨j, inside, start, holds⟩ := agree.true_literal (clause := clause) (all _)
    by_cases same : first = j
    · exact same ▸ holds
    · obtain marked | same := onlyOpen_sound only inside (by omega)
      · exact absurd holds (agree _ marked)
      · exact same ▸ holds
  | case2 _ _ _ _ _ _ _ _ ih => exact ih ok agree
  | case3 | case6 => cases ok
  | case4 i marks _ clause first noneOpen =>
    obtain ⟨j, _, _, _⟩ := agree.true_literal (clause := clause) (all _)
    omega
  | case5 _ _ _ holds =>
    obtain ⟨literal, mem, marked⟩ := Array.any_eq_true'.1 holds
    exact ⟨literal, mem, Classical.not_not.1 (mt makes_negate.2 (agree _ marked))⟩

theorem propagate_below (ok : propagate clauses stamp derived hints marks = .ok after)
    (below : marks.Below stamp) : after.Below (stamp + 1) :=
  follow_below ok <| Array.foldl_induction (fun _ (marks : Marks) => marks.Below (stamp + 1))
    (fun literal => Nat.lt_succ_of_lt (below literal)) fun _ _ below => below.set _

/-- If the lemma were false, each literal that is marked would be false, and so would some hint. -/
theorem propagate_sound (ok : propagate clauses stamp derived hints marks = .ok after)
    (below : marks.Below stamp)
    (all : ∀ number, assignment.Satisfies (clauses.getD number deleted)) :
    assignment.Satisfies derived :=
  Classical.byContradiction fun fails => fails <| follow_sound ok all <|
    Array.foldl_induction (fun _ (marks : Marks) => marks.Agree stamp assignment)
      (fun literal marked => absurd (eq_of_beq marked) (Nat.ne_of_lt (below literal)))
      fun _ _ agree => agree.set fun holds => fails ⟨_, Array.getElem_mem _, holds⟩

end Certify.Rup
