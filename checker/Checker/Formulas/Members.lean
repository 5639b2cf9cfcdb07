import Checker.Formulas.Evaluation
import Checker.Formulas.Facts
import Checker.Formulas.Finite
/-! # The members of a family that a witness can name, with their exact labels -/
namespace Certify
open Formulas OrderedField

namespace Family
variable {K : OrderedField}

def domain : Family → Domain
  | .composition it => it.domain
  | .realValued formula => formula.domain
  | .centeredBalls dimension => { coordinates := .replicate dimension .real }

/-- A label that can be computed with. -/
abbrev Exact : Family → Type
  | .composition _ | .realValued _ => Rat
  | .centeredBalls _ => List Rat

instance : (family : Family) → DecidableEq family.Exact
  | .composition _ | .realValued _ => instDecidableEqRat
  | .centeredBalls _ => inferInstanceAs (DecidableEq (List Rat))

instance : (family : Family) → Hashable family.Exact
  | .composition _ | .realValued _ => instHashableRat
  | .centeredBalls _ => inferInstanceAs (Hashable (List Rat))

instance : (family : Family) → Inhabited family.Exact
  | .composition _ | .realValued _ => ⟨0⟩
  | .centeredBalls _ => ⟨[]⟩

def embed (K : OrderedField) : (family : Family) → family.Exact → family.Label K
  | .composition _ | .realValued _ => K.ofRat
  | .centeredBalls _ => List.map K.ofRat

theorem embed_inj {family : Family} {a b : family.Exact} :
    family.embed K a = family.embed K b ↔ a = b := by
  cases family
  · exact ofRat_inj
  · exact ofRat_inj
  · exact map_ofRat_inj

theorem has_of_cell {family : Family} {h x y} (member : family.members K h) (cell : h x = some y) :
    family.domain.Has x := by
  cases family <;> obtain ⟨_, _, rfl⟩ := member <;>
    exact Classical.byContradiction fun outside => nomatch (if_neg outside).symm.trans cell

end Family

namespace Formulas
variable {K : OrderedField} {family : Family}

/-- A member of the family, by its labels at the points with rational coordinates. -/
structure Member (family : Family) where
  label : List Rat → family.Exact
  sound : ∀ K, ∃ h, family.members K h ∧
    ∀ x, family.domain.Has (x.map K.ofRat) → h (x.map K.ofRat) = some (family.embed K (label x))

def Evaluator.member {it : Composition} (evaluator : Evaluator it) (w : it.Setting) :
    Member (.composition it) :=
  ⟨evaluator.label w, fun K => ⟨_, Composition.members_iff.2 ⟨_, w.property K, rfl⟩,
    fun _ => evaluator.hypothesis_eq (w.property K).1⟩⟩

def squaredDistanceOfRats (x centre : List Rat) : Rat :=
  (List.zipWith (fun a c => (a - c) ^ 2) x centre).sum

theorem ofRat_squaredDistance (x centre : List Rat) : K.ofRat (squaredDistanceOfRats x centre) =
    (List.zipWith (fun a c => (a - c) ^ 2) (x.map K.ofRat) (centre.map K.ofRat)).sum := by
  unfold squaredDistanceOfRats
  induction x generalizing centre with
  | nil => simp
  | cons a x ih => cases centre <;> simp [ofRat_add, ofRat_pow, ofRat_sub, ih]

/-- The values are the centre, and then the radius. -/
def ball (dimension : Nat) (values : List Rat) : Check (Member (.centeredBalls dimension)) := do
  let centre := values.take dimension
  let radius := values.getD dimension 0
  let ⟨length⟩ ← require (centre.length = dimension) "a ball needs a centre"
  let label x := if 0 ≤ radius ∧ squaredDistanceOfRats x centre ≤ radius ^ 2 then centre else []
  return .mk label fun K => by
    refine ⟨_, ⟨_, ⟨centre.map K.ofRat, K.ofRat radius, by simpa using length, rfl⟩, rfl⟩,
      fun x inside => (if_pos inside).trans (congrArg some ?_)⟩
    simp only [label, centeredBall, ← ofRat_squaredDistance, ← ofRat_pow, ofRat_le, ofRat_nonneg,
      Family.embed, apply_ite (List.map K.ofRat), List.map_nil]

/-- A family that has been found to be well formed. -/
structure Examined (family : Family) where
  compiled : (it : Composition) → family = .composition it → Compiled it
  /-- The hypothesis that a witness names. -/
  member : Json → Check (Member family)
  /-- There is one unless the family has a condition. -/
  anyMember : Option (Member family)

def Evaluator.anyMember {it : Composition} (evaluator : Evaluator it) :
    Option (Member (.composition it)) :=
  if it.hasCondition then none
  else (evaluator.checkSetting (it.parameters.map (·.first))).toOption.map evaluator.member

def examine (settings : Settings) : (family : Family) → Check (Examined family)
  | .composition it => do
    let compiled ← it.compile settings
    if let .tree shape base := it then
      for most in countValues base.parameters do
        settings.expansion.allow ((most.log2 + 1) * shape.nodes) "the number of hypotheses"
    let evaluator ← compiled.evaluator
    return ⟨fun _ same => Family.composition.inj same ▸ compiled,
      fun json => evaluator.member <$> evaluator.readSetting settings json, evaluator.anyMember⟩
  | .realValued formula => do
    let evaluator ← (← (Composition.formula formula).written settings).evaluator
    let same (member : Member (.composition (.formula formula))) : Member (.realValued formula) :=
      ⟨member.label, member.sound⟩
    return ⟨nofun, fun json => (same ∘ evaluator.member) <$> evaluator.readSetting settings json,
      evaluator.anyMember.map same⟩
  | .centeredBalls dimension =>
    let member json := do
      ball dimension (← readValues settings (.replicate (dimension + 1) .real) "a hypothesis" json)
    return ⟨nofun, member, (ball dimension (.replicate dimension 0)).toOption⟩

end Certify.Formulas
