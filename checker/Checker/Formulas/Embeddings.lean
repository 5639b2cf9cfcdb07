import Counting
import Checker.Trusted.Formulas.Parser
import Checker.Trusted.Formulas.Claims
/-! # A class that holds a copy of another reaches all that the other does -/
namespace Certify.Formulas

variable {X Y X' Y' : Type} {H : ClassOn X Y} {G : ClassOn X' Y'} {S : List X} {q : Quantity}
    {d : Nat}

/-- If `g` tells apart all that `f` does, it has at least as many values. -/
theorem atLeast_images {α β γ : Type} {P : α → Prop} {f : α → β} {g : α → γ}
    (many : AtLeast (fun b => ∃ a, P a ∧ b = f a) d)
    (finer : ∀ a b, P a → P b → g a = g b → f a = f b) :
    AtLeast (fun c => ∃ a, P a ∧ c = g a) d := by
  obtain ⟨images, nodup, rfl, all⟩ := many
  have source (b : { b // b ∈ images }) := (all b.val b.property).choose_spec
  refine ⟨images.attach.map fun b => g (all b.val b.property).choose,
    nodup_map ((List.pairwise_map.1 (images.attach_map_subtype_val.symm ▸ nodup :)).imp
      fun differ same => differ (congrArg _ same)) fun a _ b _ same => Subtype.ext ?_,
    by simp, List.forall_mem_map.2 fun b _ => ⟨_, (source b).1, rfl⟩⟩
  exact (source a).2.trans ((finer _ _ (source a).1 (source b).1 same).trans (source b).2.symm)

theorem exists_inverse {α β : Type} [Nonempty α] {P : α → Prop} {f : α → β}
    (injective : ∀ a b, P a → P b → f a = f b → a = b) : ∃ back :
    β → α, ∀ a, P a → back (f a) = a :=
  ⟨fun b => Classical.epsilon fun a => P a ∧ f a = b, fun a holds =>
    have found := Classical.epsilon_spec (p := fun b => P b ∧ f b = f a) ⟨a, holds, rfl⟩
    injective _ _ found.1 holds found.2⟩

theorem member_of_shattersTree (deep : ShattersTree H d) : ∃ h, H h := by
  induction d generalizing H with
  | zero => exact deep
  | succ d ih => exact have ⟨_, _, _, _, left, _⟩ := deep; (ih left).imp fun _ => (·.1)

/-- The sense in which a dimension shatters a set. -/
def ShattersAs [LE Y] (H : ClassOn X Y) (S : List X) : Quantity → Prop
  | .vc | .natarajan => NShatters H S
  | .graph => GShatters H S
  | .pseudo => PShatters H S
  | .ds => DSShatters H S
  | _ => False

def isOfSets (q : Quantity) : Bool := q matches .vc | .natarajan | .graph | .pseudo | .ds

theorem reachedBy_iff_shatters [LE Y] (ofSets : isOfSets q) :
    q.ReachedBy H d ↔ SomeSet (ShattersAs H · q) d := by
  cases q <;> first | rfl | cases ofSets

/-- Some member is defined on all of a shattered set. -/
theorem ShattersAs.defined [LE Y] (shatters : ShattersAs H S q) : ∃ h, H h ∧ ∀ x ∈ S, ∃ y,
    h x = some y := by
  cases q <;> try exact shatters.elim
  case vc | natarajan =>
    obtain ⟨_, _, _, all⟩ := shatters
    exact (all fun _ => true).imp fun _ => .imp_right fun cells x mem => ⟨_, cells x mem⟩
  case graph | pseudo =>
    obtain ⟨_, all⟩ := shatters
    exact (all fun _ => true).imp fun _ => .imp_right fun cells x mem => (cells x mem).imp fun _ =>
      (·.1)
  case ds =>
    obtain ⟨B, nonempty, cube⟩ := shatters
    obtain ⟨h, inB⟩ := List.exists_mem_of_ne_nil B nonempty
    exact ⟨h, (cube h inB).1, fun x mem => Option.ne_none_iff_exists'.1 ((cube h inB).2 x mem).1⟩

/-- `G` holds a copy of each member of `H` on some points, with points and labels renamed. -/
structure Embedding (H : ClassOn X Y) (G : ClassOn X' Y') where
  IsPoint : X → Prop
  IsLabel : Y → Prop
  point : X → X'
  label : Y → Y'
  point_inj : ∀ a b, IsPoint a → IsPoint b → point a = point b → a = b
  label_inj : ∀ a b, IsLabel a → IsLabel b → label a = label b → a = b
  isLabel : ∀ h x y, H h → IsPoint x → h x = some y → IsLabel y
  copies : ∀ h, H h → ∃ g, G g ∧ ∀ x, IsPoint x → g (point x) = (h x).map label

namespace Embedding
variable (e : Embedding H G)

/-- Each threshold that some label reaches has a copy. -/
def KeepsOrder [LE Y] [LE Y'] : Prop :=
  ∀ t, (∃ y, e.IsLabel y ∧ t ≤ y) → ∃ t', ∀ y, e.IsLabel y → (t' ≤ e.label y ↔ t ≤ y)

/-- The members are undefined at all other points. -/
def IsWhole : Prop := ∀ h x y, H h → h x = some y → e.IsPoint x

theorem exists_copy : ∃ copy : (X → Option Y) → X' → Option Y', (∀ h, H h → G (copy h)) ∧
    (∀ h x, H h → e.IsPoint x → copy h (e.point x) = (h x).map e.label) ∧
    ∀ g h x, H g → H h → e.IsPoint x → (copy g (e.point x) = copy h (e.point x) ↔ g x = h x) := by
  obtain ⟨copy, spec⟩ := Classical.axiomOfChoice fun h =>
    show ∃ g, H h → G g ∧ ∀ x, e.IsPoint x → g (e.point x) = (h x).map e.label from
      Classical.byCases (fun member => (e.copies h member).imp fun _ found _ => found)
        fun absent : ¬ H h => ⟨fun _ => none, fun member => (absent member).elim⟩
  refine ⟨copy, fun h member => (spec h member).1, fun h x member => (spec h member).2 x,
    fun g h x first second inside => ?_⟩
  rw [(spec g first).2 x inside, (spec h second).2 x inside]
  refine ⟨?_, congrArg _⟩
  cases cellG : g x <;> cases cellH : h x <;> simp
  exact e.label_inj _ _ (e.isLabel g x _ first inside cellG) (e.isLabel h x _ second inside cellH)

theorem shattersTree (whole : e.IsWhole) (deep : ShattersTree H d) : ShattersTree G d := by
  induction d generalizing H G with
  | zero => exact deep.elim fun h member => (e.copies h member).imp fun _ => (·.1)
  | succ d ih =>
    obtain ⟨x, a, b, differ, left, right⟩ := deep
    have edge {y} (below : ShattersTree (fun h => H h ∧ h x = some y) d) :
        e.IsLabel y ∧ ShattersTree (fun g => G g ∧ g (e.point x) = some (e.label y)) d := by
      obtain ⟨h, inH, cell⟩ := member_of_shattersTree below
      have inside := whole h x y inH cell
      exact ⟨e.isLabel h x y inH inside cell, ih { e with
        isLabel := fun h x y kept => e.isLabel h x y kept.1
        copies := fun h kept => (e.copies h kept.1).imp fun g ⟨inG, cells⟩ =>
          ⟨⟨inG, by rw [cells x inside, kept.2]; rfl⟩, cells⟩ }
            (fun h x y kept => whole h x y kept.1) below⟩
    exact ⟨_, _, _, mt (e.label_inj a b (edge left).1 (edge right).1) differ, (edge left).2,
      (edge right).2⟩

variable [LE Y] [LE Y'] [Nonempty X]

theorem shatters (order : q = .pseudo → e.KeepsOrder) (inside : ∀ x ∈ S, e.IsPoint x)
    (shatters : ShattersAs H S q) : ShattersAs G (S.map e.point) q := by
  obtain ⟨back, inverse⟩ := exists_inverse e.point_inj
  obtain ⟨copy, inG, cell, same⟩ := e.exists_copy
  have isLabel {h x y} (member : H h) (mem : x ∈ S) := e.isLabel h x y member (inside x mem)
  cases q <;> try exact shatters.elim
  case vc | natarajan =>
    obtain ⟨f₁, f₂, differ, all⟩ := shatters
    refine ⟨e.label ∘ f₁ ∘ back, e.label ∘ f₂ ∘ back, List.forall_mem_map.2 fun x mem => ?_,
      fun T => ?_⟩
    · obtain ⟨_, first, yes⟩ := all fun _ => true
      obtain ⟨_, second, no⟩ := all fun _ => false
      simpa [inverse x (inside x mem)] using
        mt (e.label_inj _ _ (isLabel first mem (yes x mem)) (isLabel second mem (no x mem)))
          (differ x mem)
    · obtain ⟨h, member, cells⟩ := all (T ∘ e.point)
      exact ⟨copy h, inG h member, List.forall_mem_map.2 fun x mem => by
        simp [cell h x member (inside x mem), cells x mem, inverse x (inside x mem),
          apply_ite e.label]⟩
  case graph =>
    obtain ⟨f, all⟩ := shatters
    refine ⟨e.label ∘ f ∘ back, fun T => ?_⟩
    obtain ⟨h, member, cells⟩ := all (T ∘ e.point)
    obtain ⟨_, first, yes⟩ := all fun _ => true
    refine ⟨copy h, inG h member, List.forall_mem_map.2 fun x mem => ?_⟩
    obtain ⟨y, here, side⟩ := cells x mem
    refine ⟨e.label y, by simp [cell h x member (inside x mem), here], Iff.trans ?_ side⟩
    simp only [Function.comp, inverse x (inside x mem)]
    exact ⟨e.label_inj _ _ (isLabel member mem here) (isLabel first mem (by simpa using yes x mem)),
      congrArg _⟩
  case pseudo =>
    obtain ⟨f, all⟩ := shatters
    obtain ⟨cut, cuts⟩ := Classical.axiomOfChoice fun x =>
      show ∃ t, x ∈ S → ∀ y, e.IsLabel y → (t ≤ e.label y ↔ f x ≤ y) from
        Classical.byCases (p := x ∈ S) (fun mem =>
          have ⟨_, first, yes⟩ := all fun _ => true
          have ⟨y, here, side⟩ := yes x mem
          (order rfl (f x) ⟨y, isLabel first mem here, side.2 rfl⟩).imp fun _ found _ => found)
          fun absent => ⟨e.label (f x), fun mem => (absent mem).elim⟩
    refine ⟨cut ∘ back, fun T => ?_⟩
    obtain ⟨h, member, cells⟩ := all (T ∘ e.point)
    refine ⟨copy h, inG h member, List.forall_mem_map.2 fun x mem => ?_⟩
    obtain ⟨y, here, side⟩ := cells x mem
    exact ⟨e.label y, by simp [cell h x member (inside x mem), here],
      by simpa [inverse x (inside x mem)] using (cuts x mem y (isLabel member mem here)).trans side⟩
  case ds =>
    obtain ⟨B, nonempty, cube⟩ := shatters
    refine ⟨B.map copy, by simpa, List.forall_mem_map.2 fun h inB => ?_⟩
    have ⟨member, neighbours⟩ := cube h inB
    refine ⟨inG h member, List.forall_mem_map.2 fun x mem => ?_⟩
    obtain ⟨defined, g, near, differs⟩ := neighbours x mem
    refine ⟨by simpa [cell h x member (inside x mem)] using defined, copy g,
      List.mem_map_of_mem near, List.forall_mem_map.2 fun z inS => ?_⟩
    exact ((not_congr (same g h z (cube g near).1 member (inside z inS))).trans
      (differs z inS)).trans
      ⟨congrArg _, e.point_inj _ _ (inside z inS) (inside x mem)⟩

theorem reachedBy_of_shatters (ofSets : isOfSets q) (order : q = .pseudo → e.KeepsOrder)
    (nodup : S.Nodup)
    (inside : ∀ x ∈ S, e.IsPoint x) (shatters : ShattersAs H S q) : q.ReachedBy G S.length :=
  (reachedBy_iff_shatters ofSets).2 ⟨S.map e.point,
    nodup_map nodup fun a first b second => e.point_inj a b (inside a first) (inside b second), by
      simp, e.shatters order inside shatters⟩

theorem reachedBy (whole : e.IsWhole) (order : q = .pseudo → e.KeepsOrder)
    (reached : q.ReachedBy H d) :
    q.ReachedBy G d := by
  by_cases ofSets : isOfSets q
  · obtain ⟨S, nodup, rfl, shatters⟩ := (reachedBy_iff_shatters ofSets).1 reached
    obtain ⟨h, member, defined⟩ := shatters.defined
    exact e.reachedBy_of_shatters ofSets order nodup
      (fun x mem => (defined x mem).elim (whole h x · member)) shatters
  obtain ⟨copy, inG, cell, same⟩ := e.exists_copy
  have agree {g h x} (first : H g) (second : H h)
      (copied : copy g (e.point x) = copy h (e.point x)) :
      g x = h x := by
    by_cases inside : e.IsPoint x
    · exact (same g h x first second inside).1 copied
    · have undefined {f} (member : H f) : f x = none :=
        Option.eq_none_iff_forall_ne_some.2 fun y cell => inside (whole f x y member cell)
      rw [undefined first, undefined second]
  cases q <;> try first | exact reached.elim | exact (ofSets rfl).elim
  case littlestone => exact e.shattersTree whole reached
  case size =>
    obtain ⟨members, nodup, rfl, all⟩ := reached
    exact ⟨members.map copy, nodup_map nodup fun g first h second copied =>
      funext fun _ => agree (all g first) (all h second) (congrFun copied _), by simp,
      List.forall_mem_map.2 fun h mem => inG h (all h mem)⟩
  case range =>
    obtain ⟨h, member, labels, nodup, rfl, all⟩ := reached
    have isLabel {y} (mem : y ∈ labels) : e.IsLabel y :=
      (all y mem).elim fun x here => e.isLabel h x y member (whole h x y member here) here
    exact ⟨copy h, inG h member, labels.map e.label,
      nodup_map nodup fun a first b second => e.label_inj a b (isLabel first) (isLabel second), by
        simp, List.forall_mem_map.2 fun y mem => (all y mem).elim fun x here =>
        ⟨e.point x, by simp [cell h x member (whole h x y member here), here]⟩⟩
  case growth =>
    obtain ⟨S, short, many⟩ := reached
    refine ⟨S.map e.point, by simpa,
      (atLeast_images (g := fun h => (S.map e.point).map (copy h)) many
      fun g h first second copied => List.map_congr_left fun x mem => ?_).mono (Nat.le_refl _)
      fun _ ⟨h, member, trace⟩ => ⟨copy h, inG h member, trace⟩⟩
    exact agree first second (List.map_inj_left.1 copied _ (List.mem_map_of_mem mem))

end Certify.Formulas.Embedding
