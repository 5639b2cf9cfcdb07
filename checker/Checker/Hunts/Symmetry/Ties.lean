import Checker.Hunts.Symmetry.Leader
/-! # The axioms `leader` and `still_tied` -/
namespace Certify.Hunts.Breaking

variable {candidates : Candidates} {question : Question candidates} (breaking : Breaking question)

/-- The start of a clause that applies while the tie lasts. Before place 0 there is always a tie. -/
def unlessBroken (g i : Nat) (clause : List (Literal Term)) : List (Literal Term) :=
  if i = 0 then clause else neg (.atom (.tie g i)) :: clause

theorem holds_unlessBroken {g : breaking.Index} {i : Nat} {clause : List (Literal Term)}
    (leader : Leader breaking) (holds : leader.Tied g i → ∃ l ∈ clause, l.Holds leader.truth) :
    ∃ l ∈ unlessBroken g i clause, l.Holds leader.truth := by
  unfold unlessBroken
  split
  · exact holds (by simp [Witnessed.Tied, *])
  · by_cases tied : leader.Tied g i
    · exact (holds tied).imp fun _ => .imp_left (.tail _)
    · exact ⟨_, .head _, by simpa [Term.Holds, leader.holds_tie]⟩

/-- While it is tied with its preimage, the leader is not behind at the next place. -/
def leader (g : breaking.Index) (i : Fin breaking.order.size) : breaking.Axiom :=
  let own := Term.atom breaking.order[i].atom
  let other := Term.atom (breaking.image g breaking.order[i])
  let stillTied := pos (Term.atom (.tie g (i + 1)))
  { mentions := [own, other]
    clauses := [[pos own, neg other], [pos own, stillTied], [neg other, stillTied]].map
      (unlessBroken g i)
    sound := fun leader => List.forall_mem_map.2 fun clause mem =>
      breaking.holds_unlessBroken leader fun tied => by
        have leads := leader.leads g i i.isLt tied
        have first : leader.truth own ↔ _ := leader.holds_place i
        have second : leader.truth other ↔ _ := leader.holds_image g i
        have next : leader.truth stillTied.meaning ↔ _ :=
          (leader.holds_tie g (i + 1)).trans (Nat.forall_lt_succ_right.trans (and_iff_right tied))
        simp only [List.mem_cons, List.not_mem_nil, or_false] at mem
        rcases mem with rfl | rfl | rfl <;> simp [first, second, next, stillTied] <;> grind }

/-- The place compares a term with itself, or the same two terms as an earlier place. That place, if
there is one, is the first of one of the two terms. -/
def comparesNothingNew (g : breaking.Index) (i : Fin breaking.order.size) : Bool :=
  let own := breaking.order[i].atom
  let other := breaking.image g breaking.order[i]
  let comparedEarlier (a b : Atom) :=
    let t := breaking.firstPlaces.getD a i
    decide (∃ _ : t < i, breaking.order[t].atom = a ∧ breaking.image g breaking.order[t] = b)
  own = other || comparedEarlier own other || comparedEarlier other own

theorem tied_succ {g : breaking.Index} {i : Fin breaking.order.size} (it : Witnessed breaking)
    (old : breaking.comparesNothingNew g i) (tied : it.Tied g i) : it.Tied g (i + 1) := by
  refine Nat.forall_lt_succ_right.2 ⟨tied, ?_⟩
  have agree {t : Nat} {a b : Atom} (earlier : t < i) (own : breaking.order[t].atom = a)
      (other : breaking.image g breaking.order[t] = b) :
      a.Holds question.space it.world ↔ b.Holds question.space it.world :=
    own ▸ other ▸ (it.holds_place ⟨t, by omega⟩).trans
      ((tied t earlier).trans (it.holds_image g ⟨t, by omega⟩).symm)
  rw [← it.holds_place, ← it.holds_image]
  simp only [comparesNothingNew, Bool.or_eq_true, decide_eq_true_eq] at old
  rcases old with (same | ⟨earlier, first, second⟩) | ⟨earlier, first, second⟩
  · rw [same]
  · exact agree earlier first second
  · exact (agree earlier first second).symm

/-- A tie lasts from place `i` to place `j`, if no place between compares anything new. -/
def stillTied (g : breaking.Index) (i j : Fin breaking.order.size) : Check breaking.Axiom := do
  let ⟨later⟩ ← require (i < j) "a tie must last to a later place"
  let ⟨old⟩ ← require
    (Nat.all (j - i) fun t between => breaking.comparesNothingNew g ⟨i + t, by omega⟩)
    "a place could break the tie"
  return {
    clauses := [unlessBroken g i [pos (.atom (.tie g j))]]
    sound := fun leader => List.forall_mem_singleton.2 <|
      breaking.holds_unlessBroken leader fun tied => by
        have lasts (t : Nat) (between : t ≤ j - i) : leader.Tied g (i + t) := by
          rw [Nat.all_eq_finRange_all, List.all_eq_true] at old
          induction t with
          | zero => exact tied
          | succ t ih =>
            exact breaking.tied_succ _ (old ⟨t, between⟩ (List.mem_finRange _)) (ih (by omega))
        have last := lasts _ (Nat.le_refl _)
        rw [Nat.add_sub_cancel' (Nat.le_of_lt later)] at last
        simpa [Term.Holds, leader.holds_tie] }

end Certify.Hunts.Breaking
