import Checker.Formulas.Theories.Arrangements
import Checker.Formulas.Theories.Levels
/-! # Suppose `size` points that are shattered, or that have more than `most` traces

This is what `formula_values`, `formula_order` and `formula_linear` share. Each adds its own way of
sorting the slots. -/
namespace Certify.Formulas.Theories
open OrderedField Slots

inductive Supposed where
  | shattered (splits : Array Split)
  | moreTraces (most : Nat)

structure Question {σ : Signature} (terms : Terms σ) where
  root : Nat
  condition : Nat
  labels : Array Rat
  size : Nat
  supposed : Supposed

/-- For each axis, a way to compare points. The slots are sorted on axis 0. -/
abbrev Axes := (K : OrderedField) → (axis : Nat) → List K → List K → Prop

variable {σ : Signature} {terms : Terms σ} (question : Question terms) (axes : Axes)
  {holds : Variable → Prop}

namespace Question

def label (K : OrderedField) (y : Nat) : K := K.ofRat (question.labels.getD y 0)

def patterns : Nat :=
  match question.supposed with
  | .shattered _ => 2 ^ question.size
  | .moreTraces _ => question.labels.size ^ question.size

/-- Bit `i` of a pattern is the side that its hypothesis takes at slot `i`. -/
structure Shattering (copies : Copies terms holds) {splits : Array Split}
    (cuts : Cuts splits question.size question.size) : Prop where
  cut : ∀ i j, holds (.cut i j) ↔ cuts.cut i = j
  side : ∀ i y b, holds (.side i y b) ↔ cuts.Side i y b
  distinct : ∀ i, i + 1 < question.size → copies.point i ≠ copies.point (i + 1)
  takes : ∀ p, ∀ i < question.size, ∃ y < question.labels.size,
    copies.value question.root p i = question.label copies.K y ∧ cuts.Side i y (p.testBit i)

/-- Digit `i` of a pattern that is not missing is the label of its hypothesis at slot `i`. -/
structure Exceeding (copies : Copies terms holds) (most : Nat) (absent : Nat → Bool) : Prop where
  missing : ∀ p, holds (.missing p) ↔ absent p
  lost : ∀ p n, holds (.lost p n) ↔ n ≤ (List.range p).countP absent
  takes : ∀ p, ¬ absent p → ∀ i < question.size,
    copies.value question.root p i = question.label copies.K (digit question.labels.size p i)
  few : (List.range (question.labels.size ^ question.size)).countP absent + most <
    question.labels.size ^ question.size

structure Answer (copies : Copies terms holds) : Prop where
  allowed : ∀ p, copies.value question.condition p 0 ≠ 0
  sorted : ∀ i, i + 1 < question.size → axes copies.K 0 (copies.point i) (copies.point (i + 1))
  before : ∀ a i j, holds (.before a i j) ↔ axes copies.K a (copies.point i) (copies.point j)
  shattering : ∀ splits, question.supposed = .shattered splits →
    ∃ cuts : Cuts splits question.size question.size, question.Shattering copies cuts
  exceeding : ∀ most, question.supposed = .moreTraces most →
    ∃ absent, question.Exceeding copies most absent

def possible : Possible := fun holds => ∃ copies : Copies terms holds, question.Answer axes copies

def levels : Levels terms (question.possible axes) where
  patterns := question.patterns
  slots := question.size
  copies _ := fun ⟨copies, _⟩ => ⟨copies⟩

abbrev Cited := Check (Instance (question.possible axes).truth)

/-- Each slot has a split. -/
def someSplit (i : Fin question.size) : question.Cited axes :=
  match supposed : question.supposed with
  | .moreTraces _ => reject "growth has no splits"
  | .shattered splits => return (Possible.clause ((List.range splits.size).map (pos <| .cut i ·))
    fun _ ⟨_, answer⟩ => (answer.shattering _ supposed).elim fun cuts shattering =>
      ⟨_, List.mem_map_of_mem (List.mem_range.2 (cuts.isSplit i i.2)),
        holds_pos.2 ((shattering.cut ..).2 rfl)⟩)

/-- If slot `i` has a split, its side `b` holds no label that is not on that split's side. -/
def offSide (i : Nat) (split : Json) (b : Bool) : question.Cited axes :=
  match supposed : question.supposed with
  | .moreTraces _ => reject "growth has no splits"
  | .shattered splits => do
    let j ← split.asIndex splits.size "split"
    let off := (List.range question.labels.size).filter (!splits[j].has b ·)
    return Possible.clauses (off.map fun y => [neg (.cut i j), neg (.side i y b)])
      fun _ ⟨_, answer⟩ => List.forall_mem_map.2 fun y mem => by
        obtain ⟨cuts, shattering⟩ := answer.shattering _ supposed
        have off : ¬ splits[j].has b y := by simpa using (List.mem_filter.1 mem).2
        by_cases same : cuts.cut i = j
        · refine ⟨_, .tail _ (.head _), ?_⟩
          simpa [shattering.side, Cuts.Side, same, -Prod.exists] using off
        · exact ⟨_, .head _, by simpa [shattering.cut]⟩

/-- A value between these levels is one of the labels there, and must suit the pattern. -/
def suits (p : Nat) (i : Fin question.size) (first last : Nat) : question.Cited axes := do
  let root := terms.get question.root
  let ⟨finite, _⟩ ← requireLevels root first last
  let elsewhere := outside terms question.root p i first last
  let isInside (y : Nat) : Bool :=
    let level := root.levelOf (question.labels.getD y 0)
    first ≤ level ∧ level ≤ last
  have inside {holds} (copies : Copies terms holds) (unsatisfied : ¬ Satisfied holds elsewhere) {y}
      (value : copies.value question.root p i = question.label copies.K y) : isInside y := by
    have level : root.levelOf _ = _ := copies.levelOf_value finite value
    rw [copies.satisfied_outside finite] at unsatisfied
    exact decide_eq_true (by omega)
  match supposed : question.supposed with
  | .shattered _ =>
    let sides := ((List.range question.labels.size).filter isInside).map fun y =>
      pos (.side i y (p.testBit i))
    return Possible.clause (elsewhere ++ sides) fun _ ⟨copies, answer⟩ => by
      refine satisfied_append.2 (Classical.or_iff_not_imp_left.2 fun unsatisfied => ?_)
      obtain ⟨_, shattering⟩ := answer.shattering _ supposed
      obtain ⟨y, isLabel, value, side⟩ := shattering.takes p i i.2
      exact ⟨_, List.mem_map_of_mem
        (List.mem_filter.2 ⟨List.mem_range.2 isLabel, inside copies unsatisfied value⟩),
        holds_pos.2 ((shattering.side ..).2 side)⟩
  | .moreTraces _ =>
    if wanted : isInside (digit question.labels.size p i) then
      return Possible.nothing elsewhere
    else
      return Possible.clause (elsewhere ++ [pos (.missing p)]) fun _ ⟨copies, answer⟩ => by
        refine satisfied_append.2 (Classical.or_iff_not_imp_left.2 fun unsatisfied => ?_)
        obtain ⟨_, exceeding⟩ := answer.exceeding _ supposed
        exact ⟨_, .head _, holds_pos.2 <| (exceeding.missing p).2 <| Classical.byContradiction
          fun present => wanted (inside copies unsatisfied (exceeding.takes p present i i.2))⟩

/-- Counts the missing patterns. More than `most` are present, which limits the count. -/
def tally {patterns : Nat} (counted : patterns = question.patterns) (p : Fin patterns) (n : Nat) :
    question.Cited axes :=
  match supposed : question.supposed with
  | .shattered _ => reject "only growth has a tally"
  | .moreTraces most =>
    let fewer := if n = 0 then [] else [neg (.lost p n)]
    let more := if patterns ≤ n + 1 + most then [] else [pos (.lost (p + 1) (n + 1))]
    return Possible.clauses [fewer ++ [pos (.lost (p + 1) n)], fewer ++ neg (.missing p) :: more]
      fun _ ⟨_, answer⟩ => by
        obtain ⟨absent, exceeding⟩ := answer.exceeding _ supposed
        have few := exceeding.few
        simp only [Question.patterns, supposed] at counted
        rw [← counted] at few
        have within := (List.range_sublist.2 (Nat.succ_le_of_lt p.2)).countP_le (p := absent)
        have next : (List.range (p + 1)).countP absent =
            (List.range p).countP absent + if absent p then 1 else 0 := by
          rw [List.range_succ, List.countP_append, List.countP_singleton]
        simp only [List.forall_mem_cons, fewer, more, satisfied_append, satisfied_cons,
          satisfied_nil, apply_ite (Satisfied _), holds_pos, holds_neg, exceeding.lost,
          exceeding.missing]
        clear answer exceeding counted
        grind

/-- The lines that follow refute the shared axioms together with a theory's own. -/
def refute (settings : Settings)
    (own : Levels terms (question.possible axes) → String → List Json → question.Cited axes) :
    Reading (PLift (∀ holds, ¬ question.possible axes holds)) :=
  let levels := question.levels axes
  let asPattern (json : Json) := json.asIndex levels.patterns "pattern"
  let asSlot (json : Json) := json.asIndex question.size "slot"
  levels.refute settings fun
    | "label", [p, i, first, last] => do
      question.suits axes (← asPattern p) (← asSlot i) (← levels.asNumber first)
        (← levels.asNumber last)
    | "allowed", [p] => do
      asserted terms question.condition (← asPattern p)
        fun _ ⟨copies, answer⟩ => ⟨copies, answer.allowed _⟩
    | "some_split", [i] => do question.someSplit axes (← asSlot i)
    | "off_side", [i, j, b] => do question.offSide axes (← asSlot i) j (← asBit b)
    | "tally", [p, n] => do question.tally axes rfl (← asPattern p) (← levels.asNumber n)
    | name, arguments =>
      if ["label", "allowed", "some_split", "off_side", "tally"].contains name
      then noSuchAxiom [name] name else own levels name arguments

end Question
end Certify.Formulas.Theories
