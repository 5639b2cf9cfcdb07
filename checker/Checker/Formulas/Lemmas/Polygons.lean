import Checker.Trusted.Formulas.Meaning
/-! # Intersections of k halfplanes shatter at most 2k + 1 points

Shattered points are the vertices of a strictly convex polygon, since each can be cut off alone.
A halfplane cannot cut off two vertices and keep one on each arc between them. So to keep every
other one of 2k + 2 vertices takes k + 1 halfplanes. -/
namespace Certify.Formulas
open Lean.Grind OrderedRing

variable {K : OrderedField} {X : Type} (u v : X → K)

/-- Twice the signed area of a triangle, in the plane with the coordinates `u` and `v`. -/
def area (p q r : X) : K := (u q - u p) * (v r - v p) - (u r - u p) * (v q - v p)

def IsAffine (f : X → K) : Prop := ∃ a b c, ∀ x, f x = a * u x + b * v x + c

/-- An open or closed halfplane, the plane or nothing: some affine function is higher at every
point that is kept than at any other. -/
def IsHalfplane (keeps : X → Prop) : Prop :=
  ∃ f, IsAffine u v f ∧ ∀ p q, keeps p → ¬ keeps q → f q < f p

/-- A line through `p` has all the other points on one side. -/
def IsVertex (S : List X) (p : X) : Prop :=
  ∃ f, IsAffine u v f ∧ f p = 0 ∧ ∀ q ∈ S, q ≠ p → 0 < f q

variable {u v} {S : List X} {f : X → K} {p q r s : X}

theorem IsAffine.sub (affine : IsAffine u v f) (shift : K) : IsAffine u v fun x => f x - shift :=
  have ⟨a, b, c, form⟩ := affine
  ⟨a, b, c - shift, fun x => by simp only [form]; clear form affine; grind only⟩

/-- The affine dependence of four points. -/
theorem IsAffine.four_points (affine : IsAffine u v f) (p q r s : X) :
    area u v q r s * f p + area u v p q s * f r = area u v p r s * f q + area u v p q r * f s := by
  obtain ⟨a, b, c, form⟩ := affine
  simp only [form, area]
  clear form
  grind only

/-- Three vertices are not collinear. The values of their three functions form a matrix whose
determinant is positive, and a multiple of the area. -/
theorem area_ne_zero (vertices : ∀ p ∈ S, IsVertex u v S p) (inP : p ∈ S) (inQ : q ∈ S)
    (inR : r ∈ S) (pq : p ≠ q) (pr : p ≠ r) (qr : q ≠ r) : area u v p q r ≠ 0 := by
  obtain ⟨f, ⟨a₁, b₁, c₁, formF⟩, fp, posF⟩ := vertices p inP
  obtain ⟨g, ⟨a₂, b₂, c₂, formG⟩, gq, posG⟩ := vertices q inQ
  obtain ⟨h, ⟨a₃, b₃, c₃, formH⟩, hr, posH⟩ := vertices r inR
  have first := mul_pos (posF q inQ pq.symm) (mul_pos (posG r inR qr.symm) (posH p inP pr))
  have second := mul_pos (posF r inR pr.symm) (mul_pos (posG p inP pq) (posH q inQ qr))
  have determinant : f q * (g r * h p) + f r * (g p * h q)
      + f p * (g q * h r - g r * h q) - f q * g p * h r - f r * g q * h p = area u v p q r *
        (a₁ * (b₂ * c₃ - c₂ * b₃) - b₁ * (a₂ * c₃ - c₂ * a₃) + c₁ * (a₂ * b₃ - b₂ * a₃)) := by
    simp only [formF, formG, formH, area]
    clear vertices formF formG formH posF posG posH first second fp gq hr
    grind only
  intro flat
  simp only [fp, gq, hr, flat, Semiring.zero_mul, Semiring.mul_zero] at determinant
  clear vertices formF formG formH posF posG posH fp gq hr flat
  generalize f q * (g r * h p) = x at *
  generalize f r * (g p * h q) = y at *
  grind only

/-- The other points can be sorted by their angle at a vertex. -/
theorem IsVertex.exists_sorted {rest : List X} (vertex : IsVertex u v (p :: rest) p)
    (isNew : p ∉ rest) :
    ∃ L : List X, L.Perm rest ∧ L.Pairwise fun q r => 0 ≤ area u v p q r := by
  classical
  obtain ⟨f, affine, zero, positive⟩ := vertex
  have above q (mem : q ∈ rest) : 0 < f q := positive q (.tail _ mem) fun same => isNew (same ▸ mem)
  let before (q r : X) : Bool := r ∈ rest → q ∈ rest ∧ 0 ≤ area u v p q r
  have perm := rest.mergeSort_perm before
  refine ⟨_, perm, (List.pairwise_mergeSort (le := before) ?_ ?_ rest).imp_of_mem
    fun _ mem ordered => (of_decide_eq_true ordered (perm.subset mem)).2⟩
  · intro q r s first second
    refine decide_eq_true fun inS => ?_
    have ⟨inR, second⟩ := of_decide_eq_true second inS
    have ⟨inQ, first⟩ := of_decide_eq_true first inR
    refine ⟨inQ, Std.not_lt.1 fun negative => ?_⟩
    have dependence := affine.four_points p q r s
    rw [zero, Semiring.mul_zero] at dependence
    have := mul_neg_of_neg_of_pos negative (above r inR)
    have := mul_nonneg second (Std.le_of_lt (above q inQ))
    have := mul_nonneg first (Std.le_of_lt (above s inS))
    clear above positive perm zero
    grind only
  · intro q r
    have opposite : area u v p r q = -area u v p q r := by simp only [area]; grind only
    simp only [before, Bool.or_eq_true, decide_eq_true_eq]
    clear above positive perm
    grind only

/-- Vertices can be listed so that any three of them, in order, turn left. -/
theorem exists_polygon (nodup : S.Nodup) (vertices : ∀ p ∈ S, IsVertex u v S p) :
    ∃ L : List X, L.Perm S ∧ ∀ p q r, [p, q, r].Sublist L → 0 < area u v p q r := by
  cases S with
  | nil => exact ⟨[], .nil, by simp⟩
  | cons first rest =>
  obtain ⟨L, perm, sorted⟩ := (vertices first (.head _)).exists_sorted (List.nodup_cons.1 nodup).1
  have perm := perm.cons first
  have distinct {p q r} (inOrder : [p, q, r].Sublist (first :: L)) :
      (p ∈ first :: rest ∧ q ∈ first :: rest ∧ r ∈ first :: rest) ∧ (p ≠ q ∧ p ≠ r) ∧ q ≠ r :=
    ⟨by simpa only [List.cons_subset, List.nil_subset, and_true] using
      inOrder.subset.trans perm.subset, by simpa using (perm.nodup_iff.2 nodup).sublist inOrder⟩
  have strict {p q r} (inOrder : [p, q, r].Sublist (first :: L)) (weak : 0 ≤ area u v p q r) :
      0 < area u v p q r :=
    have ⟨⟨inP, inQ, inR⟩, ⟨pq, pr⟩, qr⟩ := distinct inOrder
    Std.lt_of_le_of_ne weak (area_ne_zero vertices inP inQ inR pq pr qr).symm
  refine ⟨first :: L, perm, fun p q r inOrder => strict inOrder ?_⟩
  have ⟨⟨inP, inQ, inR⟩, ⟨pq, _⟩, qr⟩ := distinct inOrder
  cases inOrder with
  | cons_cons _ later => exact List.pairwise_iff_forall_sublist.1 sorted later
  | cons _ later =>
    obtain ⟨f, affine, zero, positive⟩ := vertices q inQ
    have ⟨left, right⟩ : 0 ≤ area u v first p q ∧ 0 ≤ area u v first q r := by
      have := sorted.sublist later
      simp at this
      exact ⟨this.1.1, this.2⟩
    have firstQ : first ≠ q := fun same =>
      (List.nodup_cons.1 (perm.nodup_iff.2 nodup)).1 (later.subset (by simp [same]))
    refine Std.not_lt.1 fun negative => ?_
    have dependence := affine.four_points first p q r
    rw [zero, Semiring.mul_zero] at dependence
    have := mul_neg_of_neg_of_pos negative (positive first (.head _) firstQ)
    have := mul_nonneg right (Std.le_of_lt (positive p inP pq))
    have := mul_nonneg left (Std.le_of_lt (positive r inR qr.symm))
    clear strict distinct positive vertices sorted zero
    grind only

/-- The diagonals of a convex quadrilateral cross, so no halfplane tells one from the other. -/
theorem IsHalfplane.not_alternating {keeps : X → Prop} {L : List X}
    (halfplane : IsHalfplane u v keeps)
    (convex : ∀ p q r, [p, q, r].Sublist L → 0 < area u v p q r) (inOrder : [p, q, r, s].Sublist L)
    (cutP : ¬ keeps p) (keptQ : keeps q) (cutR : ¬ keeps r) (keptS : keeps s) : False := by
  obtain ⟨f, affine, higher⟩ := halfplane
  have ⟨level, belowP, belowR, aboveQ, aboveS⟩ :
      ∃ level, f p - level < 0 ∧ f r - level < 0 ∧ 0 ≤ f q - level ∧ 0 ≤ f s - level := by
    have := higher q p keptQ cutP
    have := higher q r keptQ cutR
    have := higher s p keptS cutP
    have := higher s r keptS cutR
    clear higher convex
    by_cases f q ≤ f s
    · exact ⟨f q, by grind only⟩
    · exact ⟨f s, by grind only⟩
  have turn (i : Nat) {a b c} (others : [p, q, r, s].eraseIdx i = [a, b, c]) : 0 < area u v a b c :=
    convex a b c ((others ▸ List.eraseIdx_sublist _ i).trans inOrder)
  have dependence := (affine.sub level).four_points p q r s
  have := mul_neg_of_pos_of_neg (turn 0 rfl) belowP
  have := mul_nonneg (Std.le_of_lt (turn 1 rfl)) aboveQ
  have := mul_neg_of_pos_of_neg (turn 2 rfl) belowR
  have := mul_nonneg (Std.le_of_lt (turn 3 rfl)) aboveS
  clear higher convex turn
  grind only

/-- The first and second members of a list, then the third and fourth, and so on. -/
def neighbourPairs : List X → List (X × X)
  | p :: q :: rest => (p, q) :: neighbourPairs rest
  | _ => []

theorem sublist_of_mem_neighbourPairs {L : List X} (mem : (p, q) ∈ neighbourPairs L) :
    [p, q].Sublist L := by
  fun_induction neighbourPairs L with
  | case1 _ _ rest ih =>
    cases mem with
    | head => simp
    | tail _ later => exact ((ih later).cons _).cons _
  | case2 => cases mem

theorem exists_alternating {L : List X} (nodup : L.Nodup) :
    ∃ T : X → Bool, ∀ pair ∈ neighbourPairs L, T pair.1 = false ∧ T pair.2 = true := by
  classical
  fun_induction neighbourPairs L with
  | case1 p q rest ih =>
    simp only [List.nodup_cons, List.mem_cons, _root_.not_or] at nodup
    obtain ⟨T, alternates⟩ := ih nodup.2.2
    refine ⟨fun x => if x ∈ rest then T x else x = q,
      List.forall_mem_cons.2 ⟨by simp [nodup], fun ⟨r, s⟩ mem => ?_⟩⟩
    have inRest : r ∈ rest ∧ s ∈ rest := by simpa using (sublist_of_mem_neighbourPairs mem).subset
    simpa [inRest] using alternates _ mem
  | case2 => exact ⟨fun _ => true, by simp⟩

/-- To cut off every other vertex takes a halfplane for each. -/
theorem length_le_of_alternating {L : List X} {sides : List (X → Prop)}
    (convex : ∀ p q r, [p, q, r].Sublist L → 0 < area u v p q r)
    (halfplanes : ∀ keeps ∈ sides, IsHalfplane u v keeps)
    (alternates : ∀ pair ∈ neighbourPairs L,
      (∃ keeps ∈ sides, ¬ keeps pair.1) ∧ ∀ keeps ∈ sides, keeps pair.2) :
    L.length ≤ 2 * sides.length + 1 := by
  classical
  fun_induction neighbourPairs L generalizing sides with
  | case1 p q rest ih =>
    have ⟨⟨⟨used, mem, cutP⟩, keptQ⟩, later⟩ := List.forall_mem_cons.1 alternates
    have shorter := ih (sides := sides.erase used)
      (fun _ _ _ inOrder => convex _ _ _ ((inOrder.cons _).cons _))
      (fun keeps left => halfplanes keeps (List.mem_of_mem_erase left)) fun ⟨r, s⟩ paired => by
        have ⟨⟨other, listed, cutR⟩, keptS⟩ := later _ paired
        refine ⟨⟨other, (List.mem_erase_of_ne ?_).2 listed, cutR⟩,
          fun keeps left => keptS keeps (List.mem_of_mem_erase left)⟩
        rintro rfl
        exact (halfplanes _ mem).not_alternating convex
          (((sublist_of_mem_neighbourPairs paired).cons_cons q).cons_cons p) cutP (keptQ _ mem) cutR
          (keptS _ mem)
    have := List.length_pos_of_mem mem
    rw [List.length_erase_of_mem mem] at shorter
    simp only [List.length_cons]
    omega
  | case2 L short =>
    match L with
    | [] | [_] => simp
    | _ :: _ :: _ => exact (short _ _ _ rfl).elim

/-- If `k` halfplanes cut out each non-empty subset, there are at most 2k + 1 points. -/
theorem length_le_of_halfplanes {k : Nat} (nodup : S.Nodup)
    (patterns : ∀ T : X → Bool, (∃ x ∈ S, T x) → ∃ sides : List (X → Prop), sides.length ≤ k ∧
      (∀ keeps ∈ sides, IsHalfplane u v keeps) ∧ ∀ x ∈ S, (T x ↔ ∀ keeps ∈ sides, keeps x)) :
    S.length ≤ 2 * k + 1 := by
  classical
  have vertices p (mem : p ∈ S) : IsVertex u v S p := by
    by_cases others : ∃ q ∈ S, q ≠ p
    · obtain ⟨sides, _, halfplanes, cuts⟩ := patterns (· ≠ p) (by simpa using others)
      obtain ⟨keeps, listed, cut⟩ : ∃ keeps ∈ sides, ¬ keeps p := by simpa using cuts p mem
      obtain ⟨f, affine, higher⟩ := halfplanes keeps listed
      exact ⟨_, affine.sub (f p), AddCommGroup.sub_self _, fun q inS other =>
        OrderedAdd.sub_pos_iff.2 (higher q p ((cuts q inS).1 (by simpa) keeps listed) cut)⟩
    · exact ⟨_, ⟨0, 0, -(0 * u p + 0 * v p), fun _ => rfl⟩, AddCommGroup.add_neg_cancel _,
        fun q inS other => (others ⟨q, inS, other⟩).elim⟩
  obtain ⟨L, perm, convex⟩ := exists_polygon nodup vertices
  obtain ⟨T, alternates⟩ := exists_alternating (perm.nodup_iff.2 nodup)
  rw [← perm.length_eq]
  match L with
  | [] | [_] => simp
  | p :: q :: rest =>
    obtain ⟨sides, few, halfplanes, cuts⟩ :=
      patterns T ⟨q, perm.subset (by simp), (alternates (p, q) (.head _)).2⟩
    refine Nat.le_trans (length_le_of_alternating convex halfplanes fun ⟨r, s⟩ paired => ?_)
      (by omega)
    have ⟨inR, inS⟩ : r ∈ S ∧ s ∈ S := by
      simpa using (sublist_of_mem_neighbourPairs paired).subset.trans perm.subset
    have ⟨cut, kept⟩ := alternates _ paired
    exact ⟨by simpa [show T r = false from cut] using cuts r inR, (cuts s inS).1 kept⟩

end Certify.Formulas
