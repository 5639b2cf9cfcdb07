import Checker.Formulas.Signs.Signs
/-! # Polynomial functions of one variable, and how often their signs alternate

In an ordered field a polynomial need have no root where its sign changes. So the bound on the
changes comes from Lagrange's interpolation, which needs only the values at the given places. -/
namespace Certify.Formulas.Signs
open Lean.Grind

variable {K : OrderedField} {d n : Nat} {c e : K} {f g : K → K} {strict : Bool}

/-- The property holds of all large numbers. -/
def Eventually (holds : K → Prop) : Prop := ∃ far, ∀ u, far ≤ u → holds u

namespace Eventually
variable {p q : K → Prop}

theorem ge (a : K) : Eventually (a ≤ ·) := ⟨a, fun _ => id⟩

theorem imp (eventually : Eventually p) (weaker : ∀ u, p u → q u) : Eventually q :=
  Exists.imp (fun _ holds u beyond => weaker u (holds u beyond)) eventually

theorem and : Eventually p → Eventually q → Eventually fun u => p u ∧ q u
  | ⟨a, first⟩, ⟨b, second⟩ => (Std.le_total (a := a) (b := b)).elim
    (fun le => ⟨b, fun u beyond => ⟨first u (Std.le_trans le beyond), second u beyond⟩⟩)
    fun le => ⟨a, fun u beyond => ⟨first u beyond, second u (Std.le_trans le beyond)⟩⟩

theorem all {α : Type} {items : List α} {p : α → K → Prop} (each : ∀ a ∈ items, Eventually (p a)) :
    Eventually fun u => ∀ a ∈ items, p a u := by
  induction items with
  | nil => exact ⟨0, fun _ _ => nofun⟩
  | cons a items ih =>
    have ⟨first, others⟩ := List.forall_mem_cons.1 each
    exact (first.and (ih others)).imp fun u => (List.forall_mem_cons (p := (p · u))).2

end Eventually

/-- `f` is `c * u ^ d` plus terms of lower degree. Here `c` may be 0. -/
def Leads : (d : Nat) → (c : K) → (f : K → K) → Prop
  | 0, c, f => ∀ u, f u = c
  | d + 1, c, f => ∃ a g, Leads d c g ∧ ∀ u, f u = a + u * g u

namespace Leads

theorem congr (leads : Leads d c f) (sameLead : c = e) (same : ∀ u, f u = g u) : Leads d e g :=
  sameLead ▸ funext same ▸ leads

theorem zero : Leads d (0 : K) fun _ => 0 := by
  induction d with
  | zero => exact fun _ => rfl
  | succ d ih => exact ⟨0, _, ih, fun u => by grind only⟩

theorem add_mul (first : Leads d c f) (k : K) (second : Leads d e g) :
    Leads d (c + k * e) fun u => f u + k * g u := by
  induction d generalizing f g with
  | zero => exact fun u => by rw [← first u, ← second u]
  | succ d ih =>
    obtain ⟨a, _, first, sameF⟩ := first
    obtain ⟨b, _, second, sameG⟩ := second
    exact ⟨a + k * b, _, ih first second, fun u => by
      simp only [sameF u, sameG u]; clear ih sameF sameG; grind only⟩

theorem mul (k : K) (leads : Leads d c f) : Leads d (k * c) fun u => k * f u :=
  (zero.add_mul k leads).congr (AddCommMonoid.zero_add _) fun _ => AddCommMonoid.zero_add _

theorem neg (leads : Leads d c f) : Leads d (-c) fun u => -f u :=
  (leads.mul (-1)).congr (by grind only) fun _ => by grind only

theorem succ (leads : Leads d c f) : Leads (d + 1) 0 f := by
  induction d generalizing f with
  | zero => exact ⟨c, _, zero, fun u => by rw [leads u, Semiring.mul_zero, Semiring.add_zero]⟩
  | succ d ih => exact leads.imp fun _ => .imp fun _ => .imp_left ih

theorem of_lt (leads : Leads d c f) (less : d < n) : Leads n 0 f := by
  induction less with
  | refl => exact leads.succ
  | step _ ih => exact ih.succ

theorem mul_self (leads : Leads d c f) : Leads (d + 1) c fun u => u * f u :=
  ⟨0, f, leads, fun _ => (AddCommMonoid.zero_add _).symm⟩

/-- Division by `u - a`. -/
theorem divide (leads : Leads (d + 1) c f) (a : K) :
    ∃ g, Leads d c g ∧ ∀ u, f u = f a + (u - a) * g u := by
  induction d generalizing f with
  | zero =>
    obtain ⟨b, g, constant, same⟩ := leads
    exact ⟨g, constant, fun u => by
      rw [same u, same a, constant u, constant a]; clear same; grind only⟩
  | succ d ih =>
    obtain ⟨b, g, leads, same⟩ := leads
    obtain ⟨h, quotient, divided⟩ := ih leads
    refine ⟨_, (leads.add_mul a quotient.succ).congr
      (by rw [Semiring.mul_zero, Semiring.add_zero]) fun _ => rfl, fun u => ?_⟩
    rw [same u, same a, divided u]
    clear ih same divided
    grind only

/-- Far enough out, a polynomial is at least its leading coefficient, if that is positive. -/
theorem eventually_ge (leads : Leads d c f) (positive : 0 < c) : Eventually (c ≤ f ·) := by
  induction d generalizing f with
  | zero => exact ⟨0, fun u _ => Std.le_of_eq (leads u).symm⟩
  | succ d ih =>
    obtain ⟨a, g, leads, same⟩ := leads
    refine ((ih leads).and ((Eventually.ge 0).and (.ge ((c - a) / c)))).imp
      fun u ⟨large, nonneg, beyond⟩ => ?_
    have first := OrderedRing.mul_le_mul_of_nonneg_left large nonneg
    have second := OrderedRing.mul_le_mul_of_nonneg_right beyond (Std.le_of_lt positive)
    rw [Field.div_mul_cancel (Std.ne_of_lt positive).symm] at second
    rw [same u]
    clear ih same beyond
    grind only

end Leads

/-- The product of `u - a` over these places. -/
theorem exists_vanishing (places : List K) :
    ∃ p, Leads places.length 1 p ∧ (∀ a ∈ places, p a = 0) ∧
      ∀ u, (∀ a ∈ places, a < u) → 0 < p u := by
  induction places with
  | nil => exact ⟨fun _ => 1, fun _ => rfl, nofun, fun _ _ => OrderedRing.zero_lt_one⟩
  | cons a places ih =>
    obtain ⟨p, leads, zeros, positive⟩ := ih
    refine ⟨fun u => (u - a) * p u, (leads.mul_self.add_mul (-a) leads.succ).congr ?_ fun u => ?_,
      List.forall_mem_cons.2 ⟨?_, fun b mem => ?_⟩, fun u beyond => ?_⟩
    · rw [Semiring.mul_zero, Semiring.add_zero]
    · clear zeros positive; grind only
    · clear zeros positive; grind only
    · simp only [zeros b mem, Semiring.mul_zero]
    · have ⟨first, others⟩ := List.forall_mem_cons.1 beyond
      exact OrderedRing.mul_pos (OrderedAdd.sub_pos_iff.2 first) (positive u others)

/-- The test passes at the first place, fails at the second, and so on. -/
def Alternates (strict : Bool) (f : K → K) : List K → Prop
  | [] => True
  | a :: places => Passes strict (f a) ∧ Alternates (!strict) (fun u => -f u) places

theorem Alternates.of_multiple {places : List K} (alternates : Alternates strict f places)
    (multiple : ∀ a ∈ places, ∃ k, 0 < k ∧ f a = k * g a) : Alternates strict g places := by
  induction places generalizing strict f g with
  | nil => trivial
  | cons a places ih =>
    obtain ⟨⟨k, positive, same⟩, others⟩ := List.forall_mem_cons.1 multiple
    exact ⟨(passes_mul positive).1 (same ▸ alternates.1), ih alternates.2 fun b mem =>
      (others b mem).imp fun k => .imp_right fun same => by rw [same, Ring.mul_neg]⟩

/-- If the signs alternate at d + 1 decreasing places, the coefficient of degree d has the first
sign. Take away a multiple of the polynomial that is 0 at the later places, so that the rest is 0 at
the first place `a`. Divided by `u - a`, that rest alternates at the later places. -/
theorem Alternates.lead {a : K} {places : List K} (alternates : Alternates strict f (a :: places))
    (decreasing : (a :: places).Pairwise (· > ·)) (leads : Leads places.length c f) :
    Passes strict c ∧ (places ≠ [] → 0 < c) := by
  induction places generalizing a strict c f with
  | nil => exact ⟨leads a ▸ alternates.1, nofun⟩
  | cons b places ih =>
    have ⟨before, decreasing⟩ := List.pairwise_cons.1 decreasing
    obtain ⟨p, monic, zeros, positive⟩ := exists_vanishing (b :: places)
    have positive := positive a before
    have ⟨k, cancels⟩ : ∃ k, f a = p a * k :=
      ⟨f a / p a, by rw [CommSemiring.mul_comm, Field.div_mul_cancel (Std.ne_of_lt positive).symm]⟩
    obtain ⟨g, quotient, divided⟩ := (leads.add_mul (-k) monic).divide a
    have first := (passes_mul positive).1 (cancels ▸ alternates.1)
    have later := (ih (alternates.2.of_multiple (g := g) fun u mem =>
      ⟨a - u, OrderedAdd.sub_pos_iff.2 (before u mem), by
        have same := divided u
        simp only [zeros u mem, cancels] at same
        clear ih divided zeros before decreasing
        grind only⟩) decreasing quotient).1
    have isPositive : 0 < c := by
      clear ih divided zeros before decreasing cancels positive
      cases strict <;> simp only [Passes] at first later <;> grind only
    exact ⟨passes_of_pos isPositive, fun _ => isPositive⟩

end Certify.Formulas.Signs
