import Checker.Formulas.Terms
/-! # Adding to a list of terms

A `Build` only ever appends. So a model of the finished list is one of each list before it, and
`Gives` can say what a place means with no mention of the list at the time. -/
namespace Certify.Formulas
open OrderedField

def Build (σ : Signature) (α : Type) :=
  (terms : Terms σ) → Check { result : α × Terms σ // terms.Extends result.2 }

namespace Build
variable {σ : Signature} {α β : Type}

@[inline] protected def bind (first : Build σ α) (next : α → Build σ β) : Build σ β := fun terms =>
  match first terms with
  | .error failure => .error failure
  | .ok ⟨(a, later), grown⟩ => (next a later).map fun ⟨result, more⟩ => ⟨result, grown.trans more⟩

instance : Monad (Build σ) where
  pure a := fun terms => .ok ⟨(a, terms), .refl⟩
  bind := Build.bind

instance : MonadLift Check (Build σ) where
  monadLift check := fun terms => check.map fun a => ⟨(a, terms), .refl⟩

/-- The result must not hold the whole list, or the next term would copy it. -/
@[inline] def read (look : Terms σ → α) : Build σ α := fun terms => .ok ⟨(look terms, terms), .refl⟩

def part (t : Nat) : Build σ Term := read (·.get t)

def settings : Build σ Settings := read (·.settings)

/-- Counts one operation against the limit. -/
def spend : Build σ Unit := fun terms => do
  terms.settings.expansion.allow (10 * (terms.work + 1)) "the formula"
  return ⟨((), { terms with work := terms.work + 1 }), Nat.le_refl _, fun _ _ => rfl⟩

/-- `List.mapM`, in a form that needs no laws of the monad. -/
def each (f : α → Build σ β) (items : List α) (done : List β := []) : Build σ (List β) :=
  match items with
  | [] => pure done.reverse
  | a :: rest => f a >>= fun b => each f rest (b :: done)

variable {K : OrderedField} {v : Nat → K} {P : α → Prop} {Q : β → Prop} {first : Build σ α}

/-- If `v` is a model of the list that the build leaves, then its result has the property. -/
def Gives (build : Build σ α) (v : Nat → K) (P : α → Prop) : Prop :=
  ∀ terms result, build terms = .ok result → result.val.2.Model v → P result.val.1

theorem Gives.pure {a : α} (holds : P a) : (Pure.pure a : Build σ α).Gives v P := by
  rintro _ _ ⟨⟩ _
  exact holds

theorem Gives.bind {next : α → Build σ β} (gives : first.Gives v P)
    (rest : ∀ a, P a → (next a).Gives v Q) : (first >>= next).Gives v Q := by
  intro terms result ran model
  change Build.bind first next terms = _ at ran
  unfold Build.bind at ran
  split at ran
  · cases ran
  next a later _ ranFirst =>
    cases ranNext : next a later <;> rw [ranNext] at ran <;> cases ran
    next last =>
      exact rest a (gives _ _ ranFirst (last.property.model model)) later last ranNext model

/-- Nothing is needed of the first part. -/
theorem Gives.after {next : α → Build σ β} (rest : ∀ a, (next a).Gives v Q) :
    (first >>= next).Gives v Q :=
  .bind (P := fun _ => True) (fun _ _ _ _ => trivial) fun a _ => rest a

theorem Gives.mono {R : α → Prop} (gives : first.Gives v P) (weaker : ∀ a, P a → R a) :
    first.Gives v R :=
  fun terms result ran model => weaker _ (gives terms result ran model)

theorem Gives.ite {c : Prop} [Decidable c] {second : Build σ α} (yes : c → first.Gives v P)
    (no : ¬ c → second.Gives v P) : (if c then first else second).Gives v P :=
  iteInduction (motive := (Gives · v P)) yes no

theorem Gives.lift {check : Check α} (holds : ∀ a, check = .ok a → P a) :
    (liftM check : Build σ α).Gives v P := by
  intro _ _ ran _
  cases check <;> cases ran
  exact holds _ rfl

theorem Gives.error {failure : Failure} :
    (liftM (.error failure : Check α) : Build σ α).Gives v P :=
  .lift nofun

theorem Gives.ensure {condition : Bool} {reason : String} :
    (liftM (ensure condition reason) : Build σ Unit).Gives v fun _ => condition :=
  .lift fun _ passed => by cases condition <;> first | rfl | cases passed

theorem Gives.read {look : Terms σ → α} (holds : ∀ terms, terms.Model v → P (look terms)) :
    (read look).Gives v P := by
  rintro terms _ ⟨⟩ model
  exact holds terms model

theorem Gives.part (t : Nat) : (part t : Build σ Term).Gives v (·.Holds t v) :=
  .read fun _ model => model t

theorem Gives.each {γ : Type} {f : α → Build σ β} {items : List α} {observe : β → γ}
    {meaning : α → γ} (gives : ∀ a ∈ items, (f a).Gives v (observe · = meaning a)) :
    (each f items).Gives v (·.map observe = items.map meaning) := by
  suffices ∀ done, (Build.each f items done).Gives v
    (·.map observe = done.reverse.map observe ++ items.map meaning) from this []
  induction items with
  | nil => exact fun _ => .pure (by simp)
  | cons a rest ih =>
    have ⟨here, others⟩ := List.forall_mem_cons.1 gives
    exact fun done => here.bind fun b same => (ih others _).mono (by simp +contextual [same])

/-- What a build has left. -/
structure Result (build : Build σ α) where
  result : α
  terms : Terms σ
  sound : ∀ {K : OrderedField} {v : Nat → K} {P : α → Prop},
    build.Gives v P → terms.Model v → P result

def run (build : Build σ α) (terms : Terms σ) :
    Check { built : build.Result // terms.Extends built.terms } :=
  match ran : build terms with
  | .error failure => .error failure
  | .ok ⟨(result, later), grown⟩ => .ok ⟨⟨result, later, fun gives => gives _ _ ran⟩, grown⟩

end Build

variable {σ : Signature} {K : OrderedField} {v : Nat → K}

theorem Term.Follows.congr {term : Term} {t : Nat} {get other : Nat → Term}
    (follows : term.Follows t get) (same : ∀ a < t, other a = get a) : term.Follows t other := by
  have parts := List.map_congr_left fun a mem => same a (follows.earlier a mem)
  exact ⟨follows.earlier, parts ▸ follows.takes, parts ▸ follows.eq_of, follows.ends⟩

private theorem getD_push {list : Array Term} {term : Term} {t : Nat} (below : t < list.size) :
    (list.push term).getD t default = list.getD t default := by
  simp [Array.getElem?_push, Nat.ne_of_lt below]

def Terms.push (terms : Terms σ) (term : Term) (follows : term.Follows terms.size terms.get) :
    Terms σ :=
  { terms with
    -- To ask the old list for its size would keep it alive, and the push would then copy it.
    places := terms.places.insert (term.op, term.args) ((terms.list.push term).size - 1)
    list := terms.list.push term
    size_le := by simpa using Nat.le_succ_of_le terms.size_le
    variables t below :=
      (getD_push (Nat.lt_of_lt_of_le below terms.size_le)).trans (terms.variables t below)
    operations t below above := by
      obtain below | rfl := Nat.lt_succ_iff_lt_or_eq.1 (Array.size_push .. ▸ below)
      · rw [getD_push below]
        exact (terms.operations t below above).congr fun a less =>
          getD_push (Nat.lt_trans less below)
      · rw [show (terms.list.push term).getD terms.list.size default = term by simp]
        exact follows.congr fun _ => getD_push }

/-- The place of the operation as it stands. No term is added twice. -/
def Terms.intern (terms : Terms σ) (op : Op) (args : List Nat) :
    Check { result : Nat × Terms σ // terms.Extends result.2 ∧ op ≠ .variable ∧
      (result.2.get result.1).op = op ∧ (result.2.get result.1).args = args } := do
  let ⟨isOperation⟩ ← require (op ≠ .variable) "a variable cannot be added"
  let t := terms.places.getD (op, args) terms.size
  if old : (terms.get t).op = op ∧ (terms.get t).args = args then
    return ⟨(t, terms), .refl, isOperation, old⟩
  let parts := args.map terms.get
  let term := Term.of op args parts
  let ⟨⟨earlier, takes, low, high⟩⟩ ← require ((∀ a ∈ args, a < terms.size) ∧ op.takes parts ∧
    (term.low * term.grid).den = 1 ∧ (term.high * term.grid).den = 1)
      "an operand has the wrong sort"
  return ⟨(terms.size, terms.push term
      ⟨earlier, takes, rfl, ⟨_, (intCast_num low).symm⟩, ⟨_, (intCast_num high).symm⟩⟩),
    ⟨by simp [push, size], fun _ => getD_push⟩, isOperation, by
      simp [push, get, size, term, Term.of]⟩

def Build.intern (op : Op) (args : List Nat) : Build σ Nat := fun terms =>
  (terms.intern op args).map fun found => ⟨found.val, found.property.1⟩

theorem Build.Gives.intern (op : Op) (args : List Nat) :
    (intern op args : Build σ Nat).Gives v (v · = op.apply (args.map v)) := by
  intro terms result ran model
  unfold Build.intern at ran
  cases interned : terms.intern op args <;> rw [interned] at ran <;> cases ran
  next found =>
    have ⟨_, isOperation, sameOp, sameArgs⟩ := found.property
    simpa only [sameOp, sameArgs] using (model found.val.1).value (by rwa [sameOp])

attribute [irreducible] Build.Gives

/-- The term for a constant. -/
def Build.number (r : Rat) : Build σ Nat := intern (.number r) []

theorem Build.Gives.number (r : Rat) : (number r : Build σ Nat).Gives v (v · = K.ofRat r) :=
  Gives.intern (.number r) []

theorem Build.Gives.numbers (rs : List Rat) :
    (Build.each Build.number rs : Build σ _).Gives v (·.map v = rs.map K.ofRat) :=
  .each fun r _ => .number r

end Certify.Formulas
