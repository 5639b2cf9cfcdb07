import Checker.Formulas.Embeddings
import Checker.Proofs.TwoLabels
/-! # Between a class on any points and labels, and a finite class that numbers some of them -/
namespace Certify.Formulas

variable {X Y : Type} {H : ClassOn X Y} {G : Class} {q : Quantity} {d : Nat}

/-- Numbers for some different points, and for some different labels. -/
structure Indexing (X Y : Type) where
  points : Nat
  labels : Nat
  point : Nat → X
  label : Nat → Y
  point_inj : ∀ i j, i < points → j < points → point i = point j → i = j
  label_inj : ∀ i j, i < labels → j < labels → label i = label j → i = j

namespace Indexing
variable (numbers : Indexing X Y)

/-- `g` is `h` on the points, in numbers. -/
def Matches (g : Hypothesis) (h : X → Option Y) : Prop :=
  ∀ i < numbers.points, h (numbers.point i) = (g i).map numbers.label

structure IsOrdered [LE Y] : Prop where
  le_iff : ∀ i < numbers.labels, ∀ j < numbers.labels, numbers.label i ≤ numbers.label j ↔ i ≤ j
  trans : ∀ a b c : Y, a ≤ b → b ≤ c → a ≤ c

variable [LE Y] (over : Over numbers.points numbers.labels G)
  (ordered : q = .pseudo → numbers.IsOrdered)
include over ordered

theorem reachedBy_of_numbered (within : ∀ g, G g → ∃ h, H h ∧ numbers.Matches g h)
    (reached : q.ReachedBy G d) : q.ReachedBy H d := by
  let e : Embedding G H := { numbers with
    IsPoint := (· < numbers.points), IsLabel := (· < numbers.labels)
    isLabel := fun g x y member _ cell => (over g member x y cell).2
    copies := within }
  refine e.reachedBy (fun g x y member cell => (over g member x y cell).1) ?_ reached
  rintro isPseudo t ⟨y, isLabel, above⟩
  exact ⟨numbers.label t, (ordered isPseudo).le_iff t (Nat.lt_of_le_of_lt above isLabel)⟩

theorem exists_embedding (covered : ∀ h, H h → ∃ g, G g ∧ numbers.Matches g h) :
    ∃ e : Embedding H G,
      (∀ i < numbers.points, e.IsPoint (numbers.point i)) ∧ (q = .pseudo → e.KeepsOrder) := by
  obtain ⟨point, onPoints⟩ := exists_inverse numbers.point_inj
  obtain ⟨label, onLabels⟩ := exists_inverse numbers.label_inj
  refine ⟨{
    IsPoint := fun x => ∃ i < numbers.points, x = numbers.point i
    IsLabel := fun y => ∃ j < numbers.labels, y = numbers.label j
    point, label, point_inj := ?_, label_inj := ?_, isLabel := ?_, copies := ?_ },
      fun i below => ⟨i, below, rfl⟩, ?_⟩
  · rintro _ _ ⟨i, first, rfl⟩ ⟨j, second, rfl⟩ same
    rw [← onPoints i first, same, onPoints j second]
  · rintro _ _ ⟨i, first, rfl⟩ ⟨j, second, rfl⟩ same
    rw [← onLabels i first, same, onLabels j second]
  · rintro h _ y member ⟨i, below, rfl⟩ cell
    obtain ⟨g, inG, cells⟩ := covered h member
    obtain ⟨j, here, rfl⟩ := Option.map_eq_some_iff.1 (cells i below ▸ cell)
    exact ⟨j, (over g inG i j here).2, rfl⟩
  · refine fun h member => (covered h member).imp fun g ⟨inG, cells⟩ => ⟨inG, ?_⟩
    rintro _ ⟨i, below, rfl⟩
    rw [onPoints i below, cells i below]
    cases here : g i with
    | none => rfl
    | some j => exact congrArg some (onLabels j (over g inG i j here).2).symm
  -- The copy of a threshold is the first label that reaches it.
  · rintro isPseudo t ⟨_, ⟨j, isLabel, rfl⟩, above⟩
    induction j using Nat.strongRecOn with | _ j ih => ?_
    by_cases earlier : ∃ i < j, t ≤ numbers.label i
    · exact earlier.elim fun i found => ih i found.1 (Nat.lt_trans found.1 isLabel) found.2
    refine ⟨j, ?_⟩
    rintro _ ⟨i, below, rfl⟩
    simp only [onLabels i below]
    exact ⟨fun le =>
      (ordered isPseudo).trans _ _ _ above (((ordered isPseudo).le_iff j isLabel i below).2 le),
      fun reaches => Nat.le_of_not_lt fun less => earlier ⟨i, less, reaches⟩⟩

end Indexing

/-- On a finite class the two definitions of each quantity agree. -/
theorem reaches_iff_reachedBy {C : FiniteClass} (proper : C.Proper) (listed : q.isOfFamilies)
    (two : q = .vc → C.labels ≤ 2) : q.Reaches C d ↔ q.ReachedBy C.members d := by
  cases q <;> try first | rfl | cases listed
  rw [← proper.le_value_iff, ← proper.value_eq_vc (q := .natarajan) (two rfl) rfl,
    proper.le_value_iff]
  rfl

/-- **On two labels the dimensions are equal**, since they are on any finite set of points. -/
theorem reachedBy_of_two_labels [LE Y] [Inhabited X] {p : Quantity} (numbers : Indexing X Y)
    (ordered : numbers.IsOrdered) (two : 0 < numbers.labels ∧ numbers.labels ≤ 2)
    (labels : ∀ h x y, H h → h x = some y → ∃ j < numbers.labels, y = numbers.label j)
    (first : isOfSets p) (second : isOfSets q) (reached : p.ReachedBy H d) : q.ReachedBy H d := by
  obtain ⟨S, nodup, rfl, shatters⟩ := (reachedBy_iff_shatters first).1 reached
  let onS : Indexing X Y := { numbers with
    points := S.length, point := (S.getD · default)
    point_inj := fun i j first second same => (List.getD_inj first second nodup).1 same }
  let G : Class := fun g => Over S.length numbers.labels (· = g) ∧ ∃ h, H h ∧ onS.Matches g h
  have over : Over onS.points onS.labels G := fun g member => member.1 g rfl
  obtain ⟨back, inverse⟩ := exists_inverse numbers.label_inj
  have covered (h) (member : H h) : ∃ g, G g ∧ onS.Matches g h := by
    have same : onS.Matches
        (fun i => if i < S.length then (h (onS.point i)).map back else none) h := by
      intro i (below : i < S.length)
      simp only [if_pos below]
      cases cell : h (onS.point i) with
      | none => rfl
      | some y =>
        obtain ⟨j, isLabel, rfl⟩ := labels h _ y member cell
        exact congrArg (some <| numbers.label ·) (inverse j isLabel).symm
    refine ⟨_, ⟨?_, h, member, same⟩, same⟩
    rintro _ rfl i _ cell
    obtain ⟨below, cell⟩ := Option.ite_none_right_eq_some.1 cell
    obtain ⟨y, here, rfl⟩ := Option.map_eq_some_iff.1 cell
    obtain ⟨j, isLabel, rfl⟩ := labels h _ y member here
    exact ⟨below, (inverse j isLabel).symm ▸ isLabel⟩
  have ordered : onS.IsOrdered := ⟨ordered.1, ordered.2⟩
  obtain ⟨e, inside, order⟩ := onS.exists_embedding (q := p) over (fun _ => ordered) covered
  have inG := e.reachedBy_of_shatters first order nodup (fun x mem => by
    obtain ⟨i, below, rfl⟩ := List.mem_iff_getElem.1 mem
    simpa [onS, below] using inside i below) shatters
  have proper : FiniteClass.Proper ⟨S.length, numbers.labels, G⟩ :=
    ⟨shatters.defined.elim fun h found => (covered h found.1).imp fun _ => (·.1), two.1, over⟩
  have asVC {r : Quantity} (ofSets : isOfSets r) :
      r.ReachedBy G S.length ↔ S.length ≤ FiniteClass.value ⟨S.length, numbers.labels, G⟩ .vc := by
    have ⟨listed, extendsVC⟩ : r.isOfFamilies ∧ r.extendsVC := by
      cases r <;> first | decide | cases ofSets
    rw [← proper.value_eq_vc two.2 extendsVC, proper.le_value_iff,
      reaches_iff_reachedBy proper listed fun _ => two.2]
  exact onS.reachedBy_of_numbered over (fun _ => ordered) (fun _ member => member.2)
    ((asVC second).2 ((asVC first).1 inG))

end Certify.Formulas
