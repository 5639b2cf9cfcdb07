import Checker.Refutations.SplitSlots
import Checker.Trusted.Formulas.Claims
/-! # Sorted slots, with a hypothesis for each pattern

A shattered set can be put in this form, and so can a set with many traces. The patterns are
numbered after the points are sorted, so any total preorder will do. -/
namespace Certify.Formulas.Theories
open Slots

variable {K : OrderedField} {domain : Domain} {functions : Functions K} {size labels : Nat}
  {label : Nat → K} {le : List K → List K → Prop}

/-- On the domain, the functions take only the values `label 0 < label 1 < ...`. -/
structure Labelled (domain : Domain) (functions : Functions K) (labels : Nat) (label : Nat → K) :
    Prop where
  increasing : ∀ y z, y < z → z < labels → label y < label z
  among : ∀ f x, functions f → domain.Has x → ∃ y < labels, f x = label y

structure TotalPreorder {X : Type} (le : X → X → Prop) : Prop where
  total : ∀ x y, le x y ∨ le y x
  transitive : ∀ x y z, le x y → le y z → le x z

theorem TotalPreorder.exists_sorted (order : TotalPreorder le) (S : List (List K)) :
    ∃ sorted : List (List K), sorted.Perm S ∧ sorted.Pairwise le := by
  classical
  refine ⟨S.mergeSort fun x y => le x y, List.mergeSort_perm .., ?_⟩
  simpa using List.pairwise_mergeSort (le := fun x y => le x y)
    (by simpa using order.transitive) (by simpa using order.total) S

structure Arrangement (domain : Domain) (functions : Functions K) (le : List K → List K → Prop)
    (size : Nat) where
  point : (slot : Nat) → List K
  hypothesis : (pattern : Nat) → List K → K
  inside : ∀ i, domain.Has (point i)
  member : ∀ p, functions (hypothesis p)
  sorted : ∀ i, i + 1 < size → le (point i) (point (i + 1))

/-- A label has at most one number. -/
theorem Labelled.exists_number (labelled : Labelled domain functions labels label) (v : K) :
    ∃ number, ∀ y < labels, (y = number ↔ label y = v) := by
  by_cases found : ∃ z < labels, label z = v
  · obtain ⟨z, isLabel, rfl⟩ := found
    refine ⟨z, fun y below => ⟨congrArg _, fun same => ?_⟩⟩
    obtain less | equal | less := Nat.lt_trichotomy y z
    · exact absurd same (Std.ne_of_lt (labelled.increasing y z less isLabel))
    · exact equal
    · exact absurd same.symm (Std.ne_of_lt (labelled.increasing z y less below))
  · exact ⟨labels, fun y below => ⟨by omega, fun same => (found ⟨y, below, same⟩).elim⟩⟩

/-- A threshold on the labels is one on their numbers. -/
theorem exists_threshold (increasing : ∀ y z, y < z → z < labels → label y < label z) (v : K) :
    ∃ number ≤ labels, ∀ y < labels, (number ≤ y ↔ v ≤ label y) := by
  induction labels with
  | zero => exact ⟨0, Nat.le_refl _, nofun⟩
  | succ last ih =>
    obtain ⟨number, small, same⟩ := ih fun y z less below => increasing y z less (by omega)
    have rises y less := increasing y last less (Nat.lt_succ_self _)
    clear ih increasing
    by_cases reached : v ≤ label last
    · exact ⟨number, by omega, fun y _ => by by_cases y = last <;> grind⟩
    · exact ⟨last + 1, by omega, fun y _ => by by_cases y = last <;> grind⟩

private theorem classOf_some {x : List K} {f : List K → K} {y : K} [Decidable (domain.Has x)] :
    (if domain.Has x then some (f x) else none) = some y ↔ domain.Has x ∧ f x = y := by
  simp

/-- The two labels of a formula need not be 0 and 1, so its `vc` is `natarajan`. -/
def onNumbers : Kind → Kind
  | .vc => .natarajan
  | kind => kind

/-- Shattering, in terms of the numbers of the labels. -/
def TakesSides (domain : Domain) (functions : Functions K) (labels : Nat) (label : Nat → K)
    (kind : Kind) (S : List (List K)) : Prop :=
  ∃ named : List K → Label × Label, (∀ x ∈ S, kind.allows (named x)) ∧
    ∀ T : List K → Bool, ∃ f, functions f ∧ ∀ x ∈ S,
      domain.Has x ∧ ∀ y < labels, f x = label y → (kind.side (named x) (T x)).has y

theorem Labelled.takesSides_natarajan (labelled : Labelled domain functions labels label)
    {S : List (List K)} (shattered : NShatters (domain.classOf functions) S) :
    TakesSides domain functions labels label .natarajan S := by
  obtain ⟨number, numbered⟩ := Classical.axiomOfChoice labelled.exists_number
  obtain ⟨a, b, differ, all⟩ := shattered
  have all (T : List K → Bool) :
      ∃ f, functions f ∧ ∀ x ∈ S, domain.Has x ∧ f x = if T x then a x else b x :=
    have ⟨_, ⟨f, member, same⟩, takes⟩ := all T
    ⟨f, member, by simpa only [same, classOf_some] using takes⟩
  refine ⟨fun x => (number (a x), number (b x)), fun x mem => ?_, fun T => ?_⟩
  · obtain ⟨f, member, takes⟩ := all fun _ => true
    obtain ⟨y, isLabel, value⟩ := labelled.among f x member (takes x mem).1
    have first : label y = a x := value.symm.trans (takes x mem).2
    refine bne_iff_ne.2 fun same => differ x mem (first.symm.trans ?_)
    exact (numbered _ y isLabel).1 (((numbered _ y isLabel).2 first).trans same)
  · refine (all T).imp fun f ⟨member, takes⟩ => ⟨member, fun x mem => ⟨(takes x mem).1, ?_⟩⟩
    intro y isLabel value
    have := (numbered _ y isLabel).2 (value.symm.trans (takes x mem).2)
    simpa [Kind.side, Side.has, apply_ite number] using this

theorem Labelled.exists_sides (labelled : Labelled domain functions labels label) {q : Quantity}
    {kind : Kind} (isKind : q.kind? = some kind)
    (reached : q.ReachedBy (domain.classOf functions) size) :
    SomeSet (TakesSides domain functions labels label (onNumbers kind)) size := by
  obtain ⟨number, numbered⟩ := Classical.axiomOfChoice labelled.exists_number
  obtain ⟨cut, cuts⟩ := Classical.axiomOfChoice (exists_threshold labelled.increasing)
  cases q <;> cases isKind <;> obtain ⟨S, nodup, length, shattered⟩ := reached <;>
    refine ⟨S, nodup, length, ?_⟩
  case vc | natarajan => exact labelled.takesSides_natarajan shattered
  all_goals obtain ⟨a, all⟩ := shattered
  case' graph => refine ⟨fun x => (number (a x), 0), fun _ _ => rfl, fun T => ?_⟩
  case' pseudo => refine ⟨fun x => (cut (a x), 0), fun _ _ => rfl, fun T => ?_⟩
  all_goals
    obtain ⟨_, ⟨f, member, rfl⟩, takes⟩ := all T
    refine ⟨f, member, fun x mem => ?_⟩
    obtain ⟨_, cell, side⟩ := takes x mem
    obtain ⟨inside, rfl⟩ := by simpa only [classOf_some] using cell
    refine ⟨inside, fun y isLabel value => ?_⟩
    simp only [value, ← numbered _ y isLabel, ← (cuts _).2 y isLabel] at side
    cases bit : T x <;> simpa [bit, onNumbers, Kind.side, Side.has] using side

/-- At each slot, the hypothesis of pattern `p` is on the side given by a bit of `p`. -/
structure Arrangement.Shatters (it : Arrangement domain functions le size) (labels : Nat)
    (label : Nat → K) {splits : Array Split} (cuts : Cuts splits size size) : Prop where
  distinct : ∀ i, i + 1 < size → it.point i ≠ it.point (i + 1)
  takes : ∀ p, ∀ i < size, ∃ y < labels,
    it.hypothesis p (it.point i) = label y ∧ cuts.Side i y (p.testBit i)

/-- The sorted points and the numbers of the labels make a finite class, which has cuts. -/
theorem Labelled.exists_shattering (labelled : Labelled domain functions labels label)
    (order : TotalPreorder le) (positive : 0 < size) {q : Quantity} {kind : Kind} {d : Nat}
    (isKind : q.kind? = some kind) (reached : q.ReachedBy (domain.classOf functions) d)
    (large : size ≤ d) :
    ∃ (it : Arrangement domain functions le size)
      (cuts : Cuts (splitsOf labels (onNumbers kind)).toArray size size),
      it.Shatters labels label cuts := by
  obtain ⟨S, nodup, length, named, allowed, all⟩ := labelled.exists_sides isKind reached
  obtain ⟨L, perm, sorted⟩ := order.exists_sorted (S.take size)
  obtain rfl : L.length = size := perm.length_eq.trans (List.length_take_of_le (length ▸ large))
  replace nodup := perm.nodup_iff.2 (nodup.sublist (List.take_sublist ..))
  let point (j : Nat) := if isSlot : j < L.length then L[j] else L[0]
  have point_eq {j} (isSlot : j < L.length) : point j = L[j] := dif_pos isSlot
  have mem j : point j ∈ S :=
    List.mem_of_mem_take (perm.subset (by unfold point; split <;> exact List.getElem_mem _))
  have inside j : domain.Has (point j) := (all fun _ => true).elim fun _ it => (it.2 _ (mem j)).1
  let H : Class := fun h => ∃ f, functions f ∧
    ∀ j y, h j = some y → j < L.length ∧ y < labels ∧ f (point j) = label y
  have over : Over L.length labels H := fun h ⟨_, _, cells⟩ j y cell =>
    (cells j y cell).imp_right And.left
  have shattered : (onNumbers kind).Shatters H (List.range L.length) := by
    classical
    refine Kind.shatters_iff.2 ⟨fun j => named (point j), fun j _ => allowed _ (mem j), fun T => ?_⟩
    obtain ⟨f, member, sides⟩ := all fun x => T (L.idxOf x)
    obtain ⟨y, value⟩ := Classical.axiomOfChoice fun j => labelled.among f _ member (inside j)
    refine ⟨fun j => if j < L.length then some (y j) else none, ⟨f, member, fun j z cell => ?_⟩, ?_⟩
    · obtain ⟨isSlot, rfl⟩ : j < L.length ∧ y j = z := by simpa using cell
      exact ⟨isSlot, value j⟩
    · intro j isSlot
      rw [List.mem_range] at isSlot
      have place : L.idxOf (point j) = j := point_eq isSlot ▸ nodup.idxOf_getElem j isSlot
      simpa [isSlot, place] using (sides _ (mem j)).2 _ (value j).1 (value j).2
  obtain ⟨cuts, takes⟩ := exists_cuts over ⟨_, List.nodup_range, List.length_range, shattered⟩
  have chosen (p : Nat) : ∃ f, functions f ∧ ∀ i < L.length, ∃ y < labels,
      f (point (cuts.point i)) = label y ∧ cuts.Side i y (p.testBit i) := by
    obtain ⟨h, ⟨f, member, cells⟩, on⟩ := takes p
    exact ⟨f, member, fun i isSlot => (on i isSlot).imp fun y ⟨cell, side⟩ =>
      ⟨(cells _ y cell).2.1, (cells _ y cell).2.2, side⟩⟩
  obtain ⟨hypothesis, chosen⟩ := Classical.axiomOfChoice chosen
  have next {R} (pairwise : L.Pairwise R) i (isGap : i + 1 < L.length) :
      R (point (cuts.point i)) (point (cuts.point (i + 1))) := by
    rw [point_eq (cuts.inside i (by omega)), point_eq (cuts.inside _ isGap)]
    exact List.pairwise_iff_getElem.1 pairwise _ _ _ _ (cuts.increasing i _ (by omega) isGap)
  exact ⟨⟨fun i => point (cuts.point i), hypothesis, fun _ => inside _, fun p => (chosen p).1,
    next sorted⟩, cuts, next nodup, fun p => (chosen p).2⟩

def digit (base p i : Nat) : Nat := p / base ^ i % base

theorem exists_digits (y : Nat → Nat) (small : ∀ i, y i < labels) (size : Nat) :
    ∃ p < labels ^ size, ∀ i < size, digit labels p i = y i := by
  induction size generalizing y with
  | zero => exact ⟨0, Nat.one_pos, nofun⟩
  | succ size ih =>
    obtain ⟨p, below, digits⟩ := ih (fun i => y (i + 1)) fun i => small _
    have first := small 0
    refine ⟨y 0 + labels * p, ?_, fun i isSlot => ?_⟩
    · have := Nat.mul_le_mul_left labels (Nat.succ_le_of_lt below)
      rw [Nat.mul_succ] at this
      rw [Nat.pow_succ']
      omega
    · cases i with
      | zero => simpa [digit] using Nat.mod_eq_of_lt first
      | succ i =>
        rw [← digits i (by omega), digit, digit, Nat.pow_succ', ← Nat.div_div_eq_div_mul,
          Nat.add_mul_div_left _ _ (by omega), Nat.div_eq_of_lt first, Nat.zero_add]

/-- More than `most` patterns are not missing, and their hypotheses take the labels given by their
digits. -/
structure Arrangement.Exceeds (it : Arrangement domain functions le size) (labels : Nat)
    (label : Nat → K) (most : Nat) (missing : Nat → Bool) : Prop where
  takes : ∀ p, ¬ missing p → ∀ i < size, it.hypothesis p (it.point i) = label (digit labels p i)
  few : (List.range (labels ^ size)).countP missing + most < labels ^ size

/-- Some point of the domain fills the spare slots, and replaces the points outside it. -/
theorem Labelled.exists_exceeding (labelled : Labelled domain functions labels label)
    (order : TotalPreorder le) (inhabited : ∃ x : List K, domain.Has x) {most : Nat}
    (many : ManyTraces (domain.classOf functions) size (most + 1)) :
    ∃ (it : Arrangement domain functions le size) (missing : Nat → Bool),
      it.Exceeds labels label most missing := by
  classical
  obtain ⟨spare, spareInside⟩ := inhabited
  obtain ⟨S, short, many⟩ := many
  obtain ⟨any, anyMember⟩ : ∃ f, functions f := by
    obtain ⟨_ | ⟨trace, _⟩, _, length, traces⟩ := many
    · cases length
    · obtain ⟨_, ⟨f, member, _⟩, _⟩ := traces trace (.head _)
      exact ⟨f, member⟩
  obtain ⟨L, perm, sorted⟩ := order.exists_sorted ((S.filter (domain.Has ·)).rightpad size spare)
  have length : L.length = size := by
    have := List.length_filter_le (domain.Has ·) S
    rw [perm.length_eq, List.length_rightpad]
    omega
  have inside i : domain.Has (L.getD i spare) := by
    rw [List.getD_eq_getElem?_getD]
    cases found : L[i]? with
    | none => exact spareInside
    | some x =>
      obtain kept | added := List.mem_append.1 (perm.subset (List.mem_of_getElem? found))
      · simpa using (List.mem_filter.1 kept).2
      · exact List.eq_of_mem_replicate added ▸ spareInside
  let Takes p (f : List K → K) := ∀ i < size, f (L.getD i spare) = label (digit labels p i)
  let missing p : Bool := ¬ ∃ f, functions f ∧ Takes p f
  have chosen p : ∃ f, functions f ∧ (¬ missing p → Takes p f) := by
    by_cases taken : ∃ f, functions f ∧ Takes p f
    · exact taken.imp fun _ it => ⟨it.1, fun _ => it.2⟩
    · exact ⟨any, anyMember, fun present => (present (decide_eq_true taken)).elim⟩
  obtain ⟨hypothesis, chosen⟩ := Classical.axiomOfChoice chosen
  refine ⟨⟨(L.getD · spare), hypothesis, inside, fun p => (chosen p).1, fun i isGap => ?_⟩,
    missing, fun p => (chosen p).2, ?_⟩
  · simpa [length, isGap, Nat.lt_of_succ_lt isGap] using
      List.pairwise_iff_getElem.1 sorted i (i + 1) (by omega) (by omega) (by omega)
  have present := many.le_length (L := ((List.range (labels ^ size)).filter (¬ missing ·)).map
      fun p => S.map fun x => if domain.Has x then some (hypothesis p x) else none) <| by
    rintro _ ⟨_, ⟨f, member, rfl⟩, rfl⟩
    obtain ⟨y, value⟩ := Classical.axiomOfChoice fun i => labelled.among f _ member (inside i)
    obtain ⟨p, isPattern, digits⟩ := exists_digits y (fun i => (value i).1) size
    have takes : Takes p f := fun i isSlot => digits i isSlot ▸ (value i).2
    have present : ¬ missing p := fun absent => of_decide_eq_true absent ⟨f, member, takes⟩
    refine List.mem_map.2 ⟨p,
      List.mem_filter.2 ⟨List.mem_range.2 isPattern, decide_eq_true present⟩,
      List.map_congr_left fun x mem => ite_congr rfl (fun has => ?_) fun _ => rfl⟩
    obtain ⟨i, isSlot, rfl⟩ := List.getElem_of_mem <| perm.symm.subset <|
      List.mem_append_left _ (List.mem_filter.2 ⟨mem, decide_eq_true has⟩)
    simpa [isSlot] using
      ((chosen p).2 present i (length ▸ isSlot)).trans (takes i (length ▸ isSlot)).symm
  have all := List.length_eq_countP_add_countP missing (l := List.range (labels ^ size))
  rw [List.length_map, ← List.countP_eq_length_filter] at present
  rw [List.length_range] at all
  omega

end Certify.Formulas.Theories
