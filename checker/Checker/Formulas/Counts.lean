import Checker.Formulas.Finite
import Checker.Formulas.Lemmas.Traces
import Checker.Formulas.Samples
/-! # The counting rules, on a family: `few_points`, `few_hypotheses` and `two_labels` -/
namespace Certify.Formulas
open OrderedField

variable {X Y : Type} {H : ClassOn X Y} {q : Quantity} {d : Nat} {family : Family}

theorem atLeast_of_shattersTree (deep : ShattersTree H d) : AtLeast H (2 ^ d) := by
  induction d generalizing H with
  | zero => exact deep.elim fun _ member => .one member
  | succ d ih =>
    obtain ⟨x, a, b, differ, left, right⟩ := deep
    exact .double (ih left) (ih right) fun _ first second =>
      differ (Option.some.inj (first.symm.trans second))

/-- A path never asks a point twice, since all that is below an edge agrees on its point. -/
theorem le_length_of_shattersTree {S : List X} (deep : ShattersTree H d)
    (disputed : ∀ g h x a b, H g → H h → g x = some a → h x = some b → a ≠ b → x ∈ S) :
    d ≤ S.length := by
  classical
  induction d generalizing H S with
  | zero => exact Nat.zero_le _
  | succ d ih =>
    obtain ⟨x, a, b, differ, left, right⟩ := deep
    obtain ⟨g, inG, onLeft⟩ := member_of_shattersTree left
    obtain ⟨h, inH, onRight⟩ := member_of_shattersTree right
    have mem := disputed g h x a b inG inH onLeft onRight differ
    have := ih (S := S.erase x) left fun g h z c e first second cellG cellH differ =>
      (List.mem_erase_of_ne (by
        rintro rfl
        exact differ
          (Option.some.inj (cellG.symm.trans ((first.2.trans second.2.symm).trans cellH))))).2
        (disputed g h z c e first.1 second.1 cellG cellH differ)
    have := List.length_erase_of_mem mem
    have := List.length_pos_of_mem mem
    omega

/-- Dimension `d` takes `d` points. -/
theorem le_points [LE Y] {S : List X} (takes : q.takesPoints) (reached : q.ReachedBy H d)
    (over : ∀ h x y, H h → h x = some y → x ∈ S) : d ≤ S.length := by
  by_cases ofSets : isOfSets q
  · obtain ⟨R, nodup, rfl, shatters⟩ := (reachedBy_iff_shatters ofSets).1 reached
    obtain ⟨h, member, defined⟩ := shatters.defined
    exact nodup.length_le_of_subset fun x mem => (defined x mem).elim (over h x · member)
  · cases q <;> try first | exact reached.elim | exact (ofSets rfl).elim | cases takes
    exact le_length_of_shattersTree reached fun g _ x a _ member _ cell _ _ =>
      over g x a member cell

/-- Dimension `d` takes `2 ^ d` hypotheses. -/
theorem le_log_hypotheses [LE Y] {all : List (X → Option Y)} (takes : q.takesHypotheses)
    (reached : q.ReachedBy H d) (listed : ∀ h, H h → h ∈ all) : d ≤ all.length.log2 := by
  by_cases isTree : q = .littlestone
  · subst isTree
    have many := (atLeast_of_shattersTree reached).le_length listed
    exact (Nat.le_log2 (Nat.ne_of_gt (Nat.lt_of_lt_of_le (Nat.two_pow_pos d) many))).2 many
  · have growth : GrowthAtMost H (all.length.log2 + 1) all.length := fun _ _ =>
      ⟨all, Nat.le_refl _, fun h member => ⟨h, listed h member, fun _ _ => rfl⟩⟩
    exact Nat.le_of_lt_succ <| growth.dimension_lt Nat.lt_log2_self
      (by cases q <;> first | decide | contradiction) reached

def fewPoints (q : Quantity) (family : Family) : Check (Bound family) := do
  match counted : family.domain.count? with
  | none => reject "the domain is not finite"
  | some count =>
    if takes : q.takesPoints then
      return .atMost q count fun K _ reached => by
        obtain ⟨rfl, all⟩ := Domain.points_spec counted
        rw [← List.length_map (·.map K.ofRat)]
        exact le_points takes reached fun _ x _ member cell =>
          (all K x (Family.has_of_cell member cell)).elim fun _ ⟨mem, same⟩ =>
            same ▸ List.mem_map_of_mem mem
    else wrongDimension q

def fewSettings (q : Quantity) (it : Composition) : Check (Known (.composition it) q) := do
  match counted : countValues it.parameters with
  | none => reject "the class is not finite"
  | some count =>
    if takes : q.takesHypotheses then
      return .mk 0 count.log2 nofun <| by
        rintro _ ⟨⟩ K _ reached
        obtain ⟨rfl, all⟩ := allValues_spec counted
        rw [← List.length_map fun w => it.hypothesis (w.map K.ofRat)]
        refine le_log_hypotheses takes reached fun h member => ?_
        obtain ⟨_, allowed, rfl⟩ := Composition.members_iff.1 member
        obtain ⟨w, mem, rfl⟩ := (all K _).1 allowed.1
        exact List.mem_map.2 ⟨w, mem, rfl⟩
    else wrongDimension q

def fewHypotheses (q : Quantity) : (family : Family) → Check (Bound family)
  | .composition it => return ⟨q, ← fewSettings q it⟩
  | .realValued formula =>
    return ⟨q, (← fewSettings q (.formula formula)).transfer fun _ _ _ => .rfl⟩
  | .centeredBalls _ => reject "the class is not finite"

/-- The bounds on `vc` so far hold for this dimension too. -/
def twoLabels (q : Quantity) {it : Composition} (compiled : Compiled it)
    (facts : Facts (.composition it)) :
    Check (Bound (.composition it)) := do
  let frame : Frame (.composition it) := .of [] .nil (compiled.labelValues.map Int.cast)
  let ⟨two⟩ ← require (0 < frame.labels.length ∧ frame.labels.length ≤ 2)
    "vc is not defined for this class: it needs at most two labels"
  if ofSets : isOfSets q then
    return ⟨q, (facts.get .vc).transfer fun K _ _ => by
      have labels (h x y) (member : (Family.composition it).members K h) (cell : h x = some y) :
          ∃ j < frame.labels.length, y = (frame.indexing K).label j := by
        obtain ⟨n, mem, rfl⟩ := compiled.cell_mem member cell
        obtain ⟨j, below, same⟩ := List.mem_iff_getElem.1 (show (n : Rat) ∈ frame.labels from
          List.mem_mergeSort.2 (Constructions.mem_firsts.2 (List.mem_map_of_mem mem)))
        exact ⟨j, below, by simp [Frame.indexing, Family.embed, below, same]⟩
      exact ⟨reachedBy_of_two_labels (frame.indexing K) (frame.isOrdered rfl) two labels ofSets rfl,
        reachedBy_of_two_labels (frame.indexing K) (frame.isOrdered rfl) two labels rfl ofSets⟩⟩
  else wrongDimension q

end Certify.Formulas
