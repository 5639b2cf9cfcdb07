import Checker.Formulas.Lemmas.Spans
import Checker.Trusted.Formulas.Meaning
/-! # The dimensions of balls that label their points by their centre -/
namespace Certify.Formulas
open Lean.Grind

variable {K : OrderedField} {d : Nat} {h g : List K → Option (List K)} {x y z : List K}

def squaredDistance (x centre : List K) : K := (List.zipWith (fun a c => (a - c) ^ 2) x centre).sum

theorem squaredDistance_nonneg : 0 ≤ squaredDistance x z := by
  rw [squaredDistance, ← List.map_uncurry_zip_eq_zipWith]
  exact sumOver_nonneg fun _ _ => OrderedRing.sq_nonneg

open Classical in
/-- The points of dimension `d` that are labelled get `centre` just where their squared distance
from it is at most `reach`, and otherwise the star. -/
def IsBall (d : Nat) (centre : List K) (reach : K) (h : List K → Option (List K)) : Prop :=
  centre.length = d ∧ ∀ x y, h x = some y →
    x.length = d ∧ y = if squaredDistance x centre ≤ reach then centre else []

theorem exists_isBall (member : (Family.centeredBalls d).members K h) :
    ∃ centre reach, IsBall d centre reach h := by
  classical
  obtain ⟨_, ⟨centre, radius, length, rfl⟩, rfl⟩ := member
  refine ⟨centre, if 0 ≤ radius then radius ^ 2 else -1, length, fun x y label => ?_⟩
  obtain ⟨inDomain, label⟩ := Option.ite_some_none_eq_some.1 label
  refine ⟨by simpa using inDomain.1.1, label ▸ ite_congr (propext ?_) (fun _ => rfl) fun _ => rfl⟩
  have := squaredDistance_nonneg (x := x) (z := centre)
  show 0 ≤ radius ∧ squaredDistance x centre ≤ radius ^ 2 ↔ _
  clear label inDomain
  generalize radius ^ 2 = reach
  grind only

/-- A hypothesis uses at most one centre. -/
theorem same_centre {a b : List K} (member : (Family.centeredBalls d).members K h)
    (first : h x = some a) (second : h y = some b) (centreA : a ≠ []) (centreB : b ≠ []) :
    a = b := by
  obtain ⟨centre, reach, _, labels⟩ := exists_isBall member
  have := (labels x a first).2
  have := (labels y b second).2
  clear labels member
  grind only

/-- Balls about one centre are nested: two hypotheses that use it cannot each take a point that
the other leaves out. -/
theorem not_crossing {p q a b : List K} (memberH : (Family.centeredBalls d).members K h)
    (memberG : (Family.centeredBalls d).members K g) (isCentre : z ≠ [])
    (usesH : h p = some z) (usesG : g q = some z) {a' b' : List K}
    (inH : h x = some a) (outH : h y = some b') (inG : g y = some b) (outG : g x = some a')
    (centreA : a ≠ []) (centreB : b ≠ []) (otherA : a' ≠ a) (otherB : b' ≠ b) : False := by
  obtain ⟨centreH, reachH, _, labelsH⟩ := exists_isBall memberH
  obtain ⟨centreG, reachG, _, labelsG⟩ := exists_isBall memberG
  have := (labelsH p z usesH).2
  have := (labelsG q z usesG).2
  have := (labelsH x a inH).2
  have := (labelsH y b' outH).2
  have := (labelsG y b inG).2
  have := (labelsG x a' outG).2
  clear labelsH labelsG memberH memberG
  grind only

/-- Each of two N-shattered points has a centre among its labels. These occur together, so they
are equal, and the two patterns that take just one of them cross. -/
theorem centeredBalls_natarajan {n : Nat}
    (reached : SomeSet (NShatters ((Family.centeredBalls d).members K)) n) : n ≤ 1 := by
  classical
  obtain ⟨S, nodup, rfl, f₁, f₂, differ, patterns⟩ := reached
  match S with
  | [] | [_] => simp
  | x :: y :: _ =>
    have distinct : y ≠ x := fun same => by simp [same] at nodup
    let label (p : List K) (side : Bool) : List K := if side then f₁ p else f₂ p
    have taken (s t : Bool) : ∃ h, (Family.centeredBalls d).members K h ∧
        h x = some (label x s) ∧ h y = some (label y t) :=
      (patterns fun p => if p = x then s else t).imp fun h => .imp_right fun labels =>
        ⟨by simpa [label] using labels x (by simp),
          by simpa [label, distinct] using labels y (by simp)⟩
    have centre p (different : f₁ p ≠ f₂ p) : ∃ s, label p s ≠ [] ∧ label p (!s) ≠ label p s :=
      if star : f₁ p = [] then ⟨false, star ▸ different.symm, different⟩
      else ⟨true, star, different.symm⟩
    obtain ⟨s, centreX, otherX⟩ := centre x (differ x (by simp))
    obtain ⟨t, centreY, otherY⟩ := centre y (differ y (by simp))
    obtain ⟨_, member, first, second⟩ := taken s t
    obtain ⟨h, memberH, inH, outH⟩ := taken s (!t)
    obtain ⟨g, memberG, outG, inG⟩ := taken (!s) t
    exact (not_crossing memberH memberG centreX inH
      (same_centre member first second centreX centreY ▸ inG) inH outH inG outG centreX centreY
      otherX otherY).elim

/-- The ball's test is linear in reach - |centre|^2 and in the coordinates of the centre. -/
theorem ball_test_spanned {W : Type} (centre : W → List K) (reach : W → K)
    (lengths : ∀ w, (centre w).length = d) :
    ∃ basis : List (W → K), basis.length = d + 1 ∧ ∀ x : List K, x.length = d →
      InAffineSpan basis fun w => reach w - squaredDistance x (centre w) := by
  induction d generalizing centre reach with
  | zero =>
    refine ⟨[reach], rfl, fun x empty => ⟨0, 1, fun w => ?_⟩⟩
    simp only [List.length_eq_zero_iff.1 empty, squaredDistance, List.zipWith_nil_left,
      List.sum_nil]
    grind only
  | succ d ih =>
    obtain ⟨basis, length, spanned⟩ := ih (fun w => (centre w).tail)
      (fun w => reach w - (centre w).headD 0 ^ 2) (by simp [lengths])
    refine ⟨(fun w => (centre w).headD 0) :: basis, by simpa, fun x long => ?_⟩
    obtain ⟨a, rest, rfl⟩ := List.exists_cons_of_length_eq_add_one long
    obtain ⟨c, spanned⟩ := spanned rest (by simpa using long)
    refine ⟨c - a ^ 2, 2 * a, spanned.congr fun w => ?_⟩
    obtain ⟨b, others, split⟩ := List.exists_cons_of_length_eq_add_one (lengths w)
    simp only [split, squaredDistance, List.zipWith_cons_cons, List.sum_cons, List.headD_cons,
      List.tail_cons]
    clear ih lengths
    grind only

/-- If the labelling has a centre at some point, two further points give crossing balls about it.
If it is all stars, plain balls shatter the points, and dependence applies. -/
theorem centeredBalls_graph {n : Nat} (positive : 1 ≤ d)
    (reached : SomeSet (GShatters ((Family.centeredBalls d).members K)) n) : n ≤ d + 1 := by
  classical
  obtain ⟨S, nodup, rfl, f, patterns⟩ := reached
  by_cases someCentre : ∃ p ∈ S, f p ≠ []
  · obtain ⟨p, mem, isCentre⟩ := someCentre
    have perm := List.perm_cons_erase mem
    have nodup := perm.nodup_iff.1 nodup
    rw [perm.length_eq]
    generalize S.erase p = rest at perm nodup
    match rest with
    | [] | [_] => simp <;> omega
    | x :: y :: _ =>
      have distinct : x ≠ p ∧ y ≠ p ∧ y ≠ x := by
        refine ⟨?_, ?_, ?_⟩ <;> exact fun same => by simp [same] at nodup
      have taken (s t : Bool) : ∃ h a b, (Family.centeredBalls d).members K h ∧ h p = some (f p) ∧
          h x = some a ∧ h y = some b ∧ (a = f x ↔ s) ∧ (b = f y ↔ t) := by
        obtain ⟨h, member, labels⟩ := patterns fun q => q = p || if q = x then s else t
        obtain ⟨a, labelA, sideA⟩ := labels x (perm.symm.subset (by simp))
        obtain ⟨b, labelB, sideB⟩ := labels y (perm.symm.subset (by simp))
        exact ⟨h, a, b, member, by simpa using labels p mem, labelA, labelB,
          by simpa [distinct] using sideA, by simpa [distinct] using sideB⟩
      have takes (s t : Bool) : ∃ h a b, (Family.centeredBalls d).members K h ∧ h p = some (f p) ∧
          h x = some a ∧ h y = some b ∧ (a = f x ↔ s) ∧ (b = f y ↔ t) ∧
          (a = [] ∨ a = f p) ∧ (b = [] ∨ b = f p) := by
        obtain ⟨h, a, b, member, uses, labelA, labelB, sideA, sideB⟩ := taken s t
        exact ⟨h, a, b, member, uses, labelA, labelB, sideA, sideB,
          Classical.or_iff_not_imp_left.2 (same_centre member labelA uses · isCentre),
          Classical.or_iff_not_imp_left.2 (same_centre member labelB uses · isCentre)⟩
      obtain ⟨h, a, b', memberH, usesH, inH, outH, sidesH⟩ := takes (f x ≠ []) (f y = [])
      obtain ⟨g, a', b, memberG, usesG, outG, inG, sidesG⟩ := takes (f x = []) (f y ≠ [])
      simp only [decide_eq_true_eq] at sidesH sidesG
      clear taken takes patterns
      refine (not_crossing memberH memberG isCentre usesH usesG inH outH inG outG ?_ ?_ ?_ ?_).elim
        <;> grind only
  · let Ball := { centre : List K // centre.length = d } × K
    obtain ⟨basis, length, spanned⟩ :=
      ball_test_spanned (fun w : Ball => w.1.1) (·.2) fun w => w.1.2
    refine length ▸ length_le_of_every_pattern nodup
      (v := fun x (w : Ball) => w.2 - squaredDistance x w.1.1) (fun x mem => spanned x ?_)
      fun T => ?_
    · obtain ⟨h, member, labels⟩ := patterns fun _ => true
      obtain ⟨_, _, _, ball⟩ := exists_isBall member
      obtain ⟨y, label, _⟩ := labels x mem
      exact (ball x y label).1
    · obtain ⟨h, member, labels⟩ := patterns (!T ·)
      obtain ⟨centre, reach, long, ball⟩ := exists_isBall member
      refine ⟨(⟨centre, long⟩, reach), fun x mem => ?_⟩
      obtain ⟨y, label, side⟩ := labels x mem
      have star : f x = [] := Classical.not_not.1 fun other => someCentre ⟨x, mem, other⟩
      have isCentre : centre ≠ [] := List.ne_nil_of_length_pos (long ▸ positive)
      rw [(ball x y label).2, star] at side
      rw [OrderedAdd.sub_nonneg_iff]
      cases pattern : T x <;> simpa [pattern, isCentre] using side

end Certify.Formulas
