import Checker.Formulas.Building
/-! # Making terms

An operation on constants becomes a constant, and a few identities give simpler forms. Certificates
name terms by their places, so terms are added in just the order of the Python verifier. -/
namespace Certify.Formulas
open OrderedField Build

variable {σ : Signature} {K : OrderedField} {v : Nat → K}

/-- A way to get a term whose value is that of an operation on some terms. -/
structure Maker (σ : Signature) where
  make : Op → List Nat → Build σ Nat
  gives : ∀ {K : OrderedField} {v : Nat → K} (op : Op) (args : List Nat),
    (make op args).Gives v (v · = op.apply (args.map v))

/-- A rule that may give an equal term of a simpler form. It makes its own terms with the maker. -/
structure Rewrite (σ : Signature) where
  rewrite : Maker σ → Op → List Nat → Build σ (Option Nat)
  gives : ∀ {K : OrderedField} {v : Nat → K} (maker : Maker σ) (op : Op) (args : List Nat),
    (rewrite maker op args).Gives v (∀ t ∈ ·, v t = op.apply (args.map v))

theorem Build.Gives.some {build : Build σ Nat} {P : Nat → Prop} (gives : build.Gives v P) :
    (some <$> build).Gives v (∀ t ∈ ·, P t) :=
  gives.bind fun _ holds => .pure (by simpa)

theorem Term.Holds.number {term : Term} {t : Nat} {r : Rat} (holds : term.Holds t v)
    (isNumber : term.op = .number r) : v t = K.ofRat r := by
  simpa [isNumber, Op.apply] using holds.value

/-- The identities that need no new comparison. -/
def Terms.shortcut (terms : Terms σ) : Op → List Nat → Option Nat
  | .ifElse, [condition, yes, no] =>
    if let .number r := (terms.get condition).op then some (if r = 0 then no else yes)
    else if yes = no then some no
    else if (terms.get condition).isTruth ∧ (terms.get yes).op = .number 1 ∧
      (terms.get no).op = .number 0 then some condition
    else none
  | .and, [a, b] =>
    if (terms.get a).op = .number 1 then some b
    else if (terms.get b).op = .number 1 then some a
    else none
  | .not, [a] => if (terms.get a).op = .not then (terms.get a).args.head? else none
  | _, _ => none

theorem Terms.shortcut_sound {terms : Terms σ} (model : terms.Model v) (op : Op) (args : List Nat) :
    ∀ t ∈ terms.shortcut op args, v t = op.apply (args.map v) := by
  fun_cases shortcut terms op args <;> simp only [Option.mem_def, Option.some.injEq, forall_eq',
    reduceCtorEq, false_implies, implies_true, List.map, Op.apply]
  next r isNumber => simp [(model _).number isNumber, apply_ite v]
  next => simp
  next condition _ _ _ found _ =>
    rcases (model condition).allows.truth found.1 with value | value <;>
      simp [value, (model _).number found.2.1, (model _).number found.2.2]
  next isOne => simp [(model _).number isOne, Lean.Grind.Semiring.one_mul]
  next isOne => simp [(model _).number isOne, Lean.Grind.Semiring.mul_one]
  next a isNot =>
    have isOperation : (terms.get a).op ≠ .variable := by simp [isNot]
    obtain ⟨b, only⟩ :=
      List.length_eq_one_iff.1 (isNot ▸ Op.length_of_takes (terms.follows isOperation).takes :)
    simp only [(model a).value isOperation, isNot, only, List.map, Op.apply, List.head?,
      Option.some.injEq, forall_eq']
    grind

/-- If the term is a choice that uses both the point and the parameters, its operands. -/
def Term.mixedChoice? (term : Term) : Option (Nat × Nat × Nat) :=
  match term.op, term.args, term.usesPoint && term.usesParameters with
  | .ifElse, [condition, yes, no], true => some (condition, yes, no)
  | _, _, _ => none

theorem Term.Holds.mixedChoice {term : Term} {t condition yes no : Nat} (holds : term.Holds t v)
    (found : term.mixedChoice? = some (condition, yes, no)) :
    v t = Op.ifElse.apply [v condition, v yes, v no] := by
  unfold mixedChoice? at found
  split at found <;> cases found
  next isChoice _ args => simpa [isChoice, args] using holds.value

/-- The choice between what `use` makes of two branches. -/
def Maker.choose (maker : Maker σ) (condition yes no : Nat) (use : Nat → Build σ Nat) :
    Build σ Nat := do
  maker.make .ifElse [condition, ← use yes, ← use no]

theorem Maker.choose_gives (maker : Maker σ) {condition yes no : Nat} {use : Nat → Build σ Nat}
    (f : K → K) (gives : ∀ t, (use t).Gives v (v · = f (v t))) :
    (maker.choose condition yes no use).Gives v
      (v · = f (Op.ifElse.apply [v condition, v yes, v no])) :=
  (gives yes).bind fun _ first => (gives no).bind fun _ second =>
    (maker.gives ..).mono fun _ same => by simp [same, Op.apply, first, second, apply_ite f]

/-- `0 if c else 1` is `not c`. `(x if c else y) >= t` becomes `(x >= t) if c else (y >= t)`, whose
tests are polynomial. -/
def Maker.reshape (maker : Maker σ) : Op → List Nat → Build σ (Option Nat)
  | .ifElse, [condition, yes, no] => do
    let isNegation ← read fun terms => decide <|
      (terms.get condition).isTruth ∧ (terms.get yes).op = .number 0 ∧ (terms.get no).op = .number 1
    if isNegation then some <$> maker.make .not [condition] else pure none
  | .ge, [a, b] => do
    match (← part a).mixedChoice?, (← part b).mixedChoice? with
    | some (condition, yes, no), _ => some <$> maker.choose condition yes no (maker.make .ge [·, b])
    | none, some (condition, yes, no) =>
      some <$> maker.choose condition yes no (maker.make .ge [a, ·])
    | none, none => pure none
  | _, _ => pure none

theorem Maker.reshape_gives (maker : Maker σ) (op : Op) (args : List Nat) :
    (maker.reshape op args).Gives v (∀ t ∈ ·, v t = op.apply (args.map v)) := by
  unfold reshape
  split
  next condition yes no =>
    refine .bind (.read (P := fun found : Bool => found →
      Op.not.apply [v condition] = Op.ifElse.apply [v condition, v yes, v no]) ?_) fun _ same =>
      .ite (fun found => .some ((maker.gives ..).mono fun _ => (·.trans (same found)))) fun _ =>
        .pure nofun
    intro terms model found
    have ⟨isTruth, isZero, isOne⟩ := of_decide_eq_true found
    rcases (model condition).allows.truth isTruth with value | value <;>
      simp [Op.apply, value, (model _).number isZero, (model _).number isOne] <;> grind
  next a b =>
    refine (Gives.part a).bind fun _ first => (Gives.part b).bind fun _ second => ?_
    simp only [List.map]
    split
    next found =>
      rw [first.mixedChoice found]
      exact .some (maker.choose_gives (Op.ge.apply [·, v b]) fun _ => maker.gives ..)
    next found =>
      rw [second.mixedChoice found]
      exact .some (maker.choose_gives (Op.ge.apply [v a, ·]) fun _ => maker.gives ..)
    next => exact .pure nofun
  next => exact .pure nofun

/-- The operation as it stands, or a constant if its range has one value. -/
def Build.fold (op : Op) (args : List Nat) : Build σ Nat := do
  let (term, takes) ← read fun terms =>
    let parts := args.map terms.get
    (Term.of op args parts, op.takes parts)
  let digits := (max (max (-term.low) term.high).floor.toNat term.grid).log2 + 1
  (← settings).digits.allow (max term.degree (digits / 4))
    "the formula's degree, or a number in it,"
  if takes ∧ term.grid ≠ 0 ∧ term.low = term.high then number term.low else intern op args

theorem Build.Gives.fold (op : Op) (args : List Nat) :
    (fold op args : Build σ Nat).Gives v (v · = op.apply (args.map v)) := by
  refine .bind (P := fun found : Term × Bool => found.2 → found.1.Allows (op.apply (args.map v)))
    (.read fun _ model takes => Term.of_allows args takes fun a _ => (model a).allows) ?_
  rintro ⟨term, takes⟩ allowed
  refine .after fun _ => .after fun _ => .ite (fun constant => ?_) fun _ => .intern ..
  obtain ⟨r, same, ⟨low, high⟩, _⟩ := allowed constant.1 constant.2.1
  obtain rfl : r = term.low := Rat.le_antisymm (constant.2.2 ▸ high) low
  exact same ▸ .number _

/-- The result of the rule, or else that of the rest. -/
@[inline] def Build.orElse (rule : Build σ (Option Nat)) (rest : Build σ Nat) : Build σ Nat :=
  rule >>= fun found => found.elim rest pure

theorem Build.Gives.orElse {rule : Build σ (Option Nat)} {rest : Build σ Nat} {P : Nat → Prop}
    (first : rule.Gives v (∀ t ∈ ·, P t)) (second : rest.Gives v P) :
    (rule.orElse rest).Gives v P :=
  first.bind fun | none, _ => second | .some t, holds => .pure (holds t rfl)

/-- The maker that tries one `further` rule after the usual ones. Rules may nest `depth` deep. -/
def Maker.using (further : Rewrite σ) (depth : Nat := 1000) : Maker σ :=
  match depth with
  | 0 => ⟨fun _ _ => (reject "the formula is nested too deeply" : Check Nat), fun _ _ => .error⟩
  | depth + 1 =>
    { make op args := spend >>= fun _ =>
        let inner := Maker.using further depth
        (read (·.shortcut op args)).orElse <| (inner.reshape op args).orElse <|
          (further.rewrite inner op args).orElse (fold op args)
      gives op args := .after fun _ =>
        .orElse (.read fun _ model => Terms.shortcut_sound model op args) <|
          .orElse (reshape_gives _ op args) <| .orElse (further.gives _ op args) (.fold op args) }

def Maker.plain : Maker σ := .using ⟨fun _ _ _ => pure none, fun _ _ _ => .pure nofun⟩

end Certify.Formulas
