import Checker.Formulas.Evaluation
import Checker.Formulas.Facts
import Checker.Formulas.Theories.Levels
import Checker.Trusted.Formulas.Labels
/-! # The theory `formula_witness`: suppose a pattern for which a setting fails

The setting has an expression in the pattern's truth values for each parameter. It works if it meets
the condition, and gives point `i` the higher label just if truth value `i` holds. -/
namespace Certify.Formulas.Theories.Witness
open OrderedField Build

variable {σ : Signature} {K : OrderedField} {v : Nat → K}

/-- Whether the label at `x` is the higher one just if the term `bit` is true. -/
def agrees (it : Composition) (higher : Int) (w : List Nat) (x : List Rat) (bit : Nat) :
    Build σ Nat := do
  let label ← it.write .plain w (← each number x)
  let isHigher ← Maker.plain.atLeast label (← number higher)
  Maker.plain.make .ifElse [bit, isHigher, ← Maker.plain.negate (pure isHigher)]

theorem agrees_gives (it : Composition) (higher : Int) (w : List Nat) (x : List Rat) (bit : Nat) :
    (agrees it higher w x bit : Build σ Nat).Gives v
      (v · = K.ofTruth (K.ofInt higher ≤ it.label (w.map v) (x.map K.ofRat) ↔ v bit ≠ 0)) :=
  (Gives.numbers x).bind fun _ point => (it.write_gives ..).bind fun _ label =>
    (Gives.number _).bind fun _ number => (Maker.atLeast_gives ..).bind fun _ isHigher =>
      (Maker.negate_gives _ (.pure isHigher) .rfl).bind fun _ isLower =>
        (Maker.gives ..).mono fun _ same => by
          by_cases zero : v bit = 0 <;>
            simp [same, Op.apply, zero, isHigher, isLower, number, label, point]

/-- The terms of the setting, and the term that says that it works. Truth value `i` is term `i`. -/
def write (it : Composition) (higher : Int) (points : List (List Rat)) (setting : List Expr) :
    Build σ (List Nat × Nat) := do
  let w ← each (Maker.plain.translate σ.parameters (List.range points.length)) setting
  let _ ← each number (points.headD [])
  let meets ← it.writeCondition .plain w
  return (w, ← Maker.plain.chain .and (fun (x, i) => agrees it higher w x i) meets points.zipIdx)

def Works (it : Composition) (higher : Int) (points : List (List Rat)) (w : List Nat)
    (v : Nat → K) : Prop :=
  it.Meets (w.map v) ∧ ∀ pair ∈ points.zipIdx,
    (K.ofInt higher ≤ it.label (w.map v) (pair.1.map K.ofRat) ↔ v pair.2 ≠ 0)

theorem write_gives (it : Composition) (higher : Int) (points : List (List Rat))
    (setting : List Expr) : (write it higher points setting : Build σ _).Gives v fun (w, works) =>
      v works = K.ofTruth (Works it higher points w v) :=
  .after fun w => .after fun _ => (it.writeCondition_gives ..).bind fun _ meets =>
    have agree (pair : List Rat × Nat) := agrees_gives (σ := σ) (v := v) it higher w pair.1 pair.2
    (Maker.plain.conjoin_gives agree meets _).bind fun _ works => .pure works

/-- Each value of the term is within the scale. -/
def staysIn (term : Term) : Scale → Bool
  | .real => true
  | .bool => term.isTruth
  | .integers low high => term.grid = 1 ∧ low ≤ term.low ∧ term.high ≤ high

theorem allows_of_staysIn {term : Term} {scale : Scale} {value : K} (stays : staysIn term scale)
    (allowed : term.Allows value) : scale.Allows value := by
  cases scale with
  | real => trivial
  | bool => exact allowed.truth stays
  | integers low high =>
    obtain ⟨grid, above, below⟩ := of_decide_eq_true stays
    obtain ⟨n, same, least, most⟩ := allowed.whole grid
    exact ⟨n, Rat.intCast_le_intCast.1 (Rat.le_trans above least),
      Rat.intCast_le_intCast.1 (Rat.le_trans most below), same⟩

def possible (terms : Terms σ) (works : Nat) : Possible := fun holds =>
  ∃ copies : Copies terms holds, copies.value works 0 0 = 0

/-- The setting fails for the pattern. -/
def fails (terms : Terms σ) (works : Nat) : Check (Instance (possible terms works).truth) := do
  let term := terms.get works
  if isBit : term.IsBit then
    return Possible.clause [negate (reaches terms works 0 0)] fun _ ⟨copies, zero⟩ =>
      ⟨_, .head _, holds_negate.2 fun isTrue => (copies.holds_true isBit).1 isTrue zero⟩
  if always : term.op = .number 1 then
    return Possible.clause [] fun _ ⟨copies, zero⟩ =>
      absurd (((copies.model 0 0 works).number always).symm.trans zero) (by simp)
  return Possible.nothing

def refute (settings : Settings) (terms : Terms σ) (works : Nat) :
    Reading (PLift (∀ holds, ¬ possible terms works holds)) :=
  let levels : Levels terms (possible terms works) :=
    { patterns := 1, slots := 1, copies _ := fun ⟨copies, _⟩ => ⟨copies⟩ }
  levels.refute settings fun
    | "fails", [] => fails terms works
    | name, _ => noSuchAxiom ["fails"] name

/-- A truth value for each point. -/
def bitsFor (points : List (List Rat)) : Signature := ⟨[], points.map fun _ => .bool⟩

/-- If the setting never fails, then its values at a pattern take that pattern. -/
theorem exists_setting {it : Composition} {higher : Int} {points : List (List Rat)}
    {terms : Terms (bitsFor points)} {w : List Nat} {works : Nat}
    (length : w.length = it.parameters.length)
    (fits : ∀ pair ∈ it.parameters.zip w, staysIn (terms.get pair.2) pair.1)
    (means : ∀ {v : Nat → K}, terms.Model v → v works = K.ofTruth (Works it higher points w v))
    (refuted : ∀ holds, ¬ possible terms works holds) (T : List K → Bool) :
    ∃ setting, it.Allows setting ∧
      ∀ x ∈ points.map (·.map K.ofRat), (K.ofInt higher ≤ it.label setting x ↔ T x) := by
  let pattern := points.map fun x => K.ofTruth (T (x.map K.ofRat))
  have isPoint : Allowed (bitsFor points).point ([] : List K) := ⟨rfl, nofun⟩
  have isPattern : Allowed (bitsFor points).parameters pattern := by
    refine ⟨by simp [bitsFor, pattern], ?_⟩
    rw [bitsFor, List.zip_map']
    exact List.forall_mem_map.2 fun x _ => by cases T (x.map K.ofRat) <;> simp [Scale.Allows]
  have model := terms.model_value isPoint isPattern
  obtain ⟨meets, sides⟩ := Classical.not_not.1 <| mt ofTruth_eq_zero.2 fun zero =>
    refuted _ ⟨.single terms isPoint isPattern, (means model).trans zero⟩
  refine ⟨_, ⟨⟨(List.length_map _).trans length, ?_⟩, meets⟩, List.forall_mem_map.2 fun x mem => ?_⟩
  · rw [List.zip_map_right]
    exact List.forall_mem_map.2 fun pair mem =>
      allows_of_staysIn (fits pair mem) (model pair.2).allows
  · obtain ⟨i, isPlace, rfl⟩ := List.getElem_of_mem mem
    have bit := terms.value_parameter (x := []) (w := pattern) (j := i) (by simpa [bitsFor])
    rw [show (bitsFor points).point.length + i = i from Nat.zero_add i] at bit
    rw [sides (points[i], i) (List.mk_mem_zipIdx_iff_getElem?.2 (List.getElem?_eq_getElem _))]
    simp [bit, pattern, isPlace]

/-- With two labels, a set is shattered if any of its points can be given the higher one. -/
theorem shattered {it : Composition} (compiled : Compiled it) {lower higher : Int}
    (labels : compiled.labelValues = [lower, higher]) {S : List (List K)}
    (inside : ∀ x ∈ S, it.domain.Has x) (takes : ∀ T : List K → Bool, ∃ w, it.Allows w ∧
      ∀ x ∈ S, (K.ofInt higher ≤ it.label w x ↔ T x)) :
    NShatters ((Family.composition it).members K) S := by
  have less : lower < higher := by simpa [labels] using compiled.increasing
  refine ⟨fun _ => K.ofInt higher, fun _ => K.ofInt lower,
    fun _ _ same => Int.ne_of_gt less (ofInt_inj.1 same), fun T => ?_⟩
  obtain ⟨w, allowed, sides⟩ := takes T
  refine ⟨_, Composition.members_iff.2 ⟨w, allowed, rfl⟩, fun x mem =>
    Composition.hypothesis_eq_some.2 ⟨inside x mem, ?_⟩⟩
  obtain ⟨y, isLabel, value⟩ := compiled.label_mem (inside x mem).1 allowed.1
  have side := sides x mem
  rw [value, ofInt_le] at side
  simp only [labels, List.mem_cons, List.not_mem_nil, or_false] at isLabel
  rw [value, ← apply_ite K.ofInt, ofInt_inj]
  simp only [← side]
  omega

/-- An expression in the truth values `p0`, `p1`, ..., of which there are `count`. -/
def readExpression (settings : Settings) (count : Nat) (json : Json) : Check Expr := do
  let bits := (List.range count).map fun i => (s!"p{i}", Scale.bool)
  return (← Expr.parse settings bits (← json.asText "the setting")).1

def theory : FormulaRule := fun step it compiled _ => do
  step.keys.expectKeys ["points", "setting"]
  let (lower, higher) := (compiled.labelValues.headD 0, compiled.labelValues.getD 1 0)
  let ⟨labels⟩ ← require (compiled.labelValues = [lower, higher]) "this needs two labels"
  let chosen ← (← (step.keys.get "points").asList "points").toList.mapM (m := Check)
    (it.domain.readPoint step.settings)
  let points := chosen.map (·.val)
  let ⟨distinct⟩ ← requireDistinct points "points"
  let sources ← (step.keys.get "setting").asListOf it.parameters.length "the setting"
  let setting ← sources.toList.mapM (m := Check) (readExpression step.settings points.length)
  ensure (!points.isEmpty) "this needs a point"
  let ⟨⟨(w, works), terms, sound⟩, _⟩ ←
    (write it higher points setting).run ((bitsFor points).start step.settings)
  let ⟨fits⟩ ← require (w.length = it.parameters.length ∧
    ∀ pair ∈ it.parameters.zip w, staysIn (terms.get pair.2) pair.1)
    "the expression for a parameter may leave its sort"
  let ⟨refuted⟩ ← refute step.settings terms works
  return [.reached .vc points.length fun K =>
    ⟨points.map (·.map K.ofRat), distinct.map _ fun _ _ => mt map_ofRat_inj.1, List.length_map _,
      shattered compiled labels
        (List.forall_mem_map.2 (List.forall_mem_map.2 fun x _ => x.property K))
        (exists_setting fits.1 fits.2 (sound (write_gives it higher points setting)) refuted)⟩]

end Certify.Formulas.Theories.Witness
