import Checker.Formulas.Theories.Patterns
/-! # A shattered set, or a set with many traces, answers the question -/
namespace Certify.Formulas.Theories
open Slots

variable {σ : Signature} {terms : Terms σ} {question : Question terms} {axes : Axes}
  {K : OrderedField} {domain : Domain} {functions : Functions K}

/-- The question's terms and labels are those of this class. -/
structure Question.IsAbout (question : Question terms) (domain : Domain) (functions : Functions K) :
    Prop where
  coordinates : σ.point = domain.coordinates
  inhabited : ∃ x : List K, domain.Has x
  labelled : Labelled domain functions question.labels.size (question.label K)
  realised : ∀ f, functions f → ∃ w, Allowed σ.parameters w ∧ ∀ x, domain.Has x →
    terms.value x w question.condition ≠ 0 ∧ terms.value x w question.root = f x

/-- An arrangement gives the variables `reaches` and `before` their truth values, and leaves the
others free. -/
theorem Question.IsAbout.possible (about : question.IsAbout domain functions)
    (it : Arrangement domain functions (axes K 0) question.size) (others : Variable → Prop)
    (shatters : ∀ splits, question.supposed = .shattered splits →
      ∃ cuts : Cuts splits question.size question.size,
        (∀ i j, others (.cut i j) ↔ cuts.cut i = j) ∧
        (∀ i y b, others (.side i y b) ↔ cuts.Side i y b) ∧
          it.Shatters question.labels.size (question.label K) cuts)
    (exceeds : ∀ most, question.supposed = .moreTraces most →
      ∃ absent : Nat → Bool, (∀ p, others (.missing p) ↔ absent p) ∧
        (∀ p n, others (.lost p n) ↔ n ≤ (List.range p).countP absent) ∧
          it.Exceeds question.labels.size (question.label K) most absent) :
    ∃ holds, question.possible axes holds := by
  obtain ⟨setting, realises⟩ := Classical.axiomOfChoice fun p => about.realised _ (it.member p)
  have values p i := (realises p).2 _ (it.inside i)
  let holds : Variable → Prop
    | .reaches t p i n => n ≤ (terms.get t).level (terms.value (it.point i) (setting p) t)
    | .before a i j => axes K a (it.point i) (it.point j)
    | other => others other
  refine ⟨holds, ⟨K, it.point, setting, fun i => about.coordinates ▸ (it.inside i).1,
    fun p => (realises p).1, fun _ _ _ _ => .rfl⟩, fun p => (values p 0).1, it.sorted,
    fun _ _ _ => .rfl, fun splits supposed => ?_, fun most supposed => ?_⟩
  · obtain ⟨cuts, cut, side, distinct, takes⟩ := shatters splits supposed
    exact ⟨cuts, cut, side, distinct, fun p i isSlot => (takes p i isSlot).imp
      fun _ => And.imp_right (And.imp_left (values p i).2.trans)⟩
  · obtain ⟨absent, missing, lost, takes, few⟩ := exceeds most supposed
    exact ⟨absent, missing, lost,
      fun p present i isSlot => (values p i).2.trans (takes p present i isSlot), few⟩

theorem Question.IsAbout.possible_of_shattered (about : question.IsAbout domain functions)
    (order : TotalPreorder (axes K 0)) (positive : 0 < question.size) {q : Quantity} {kind : Kind}
    (isKind : q.kind? = some kind)
    (supposed : question.supposed =
      .shattered (splitsOf question.labels.size (onNumbers kind)).toArray)
    {d : Nat} (reached : q.ReachedBy (domain.classOf functions) d) (large : question.size ≤ d) :
    ∃ holds, question.possible axes holds := by
  obtain ⟨it, cuts, shatters⟩ :=
    about.labelled.exists_shattering order positive isKind reached large
  refine about.possible it
    (fun | .cut i j => cuts.cut i = j | .side i y b => cuts.Side i y b | _ => False)
    (fun _ same => ?_) (fun _ same => ?_) <;> cases supposed.symm.trans same
  exact ⟨cuts, fun _ _ => .rfl, fun _ _ _ => .rfl, shatters⟩

theorem Question.IsAbout.possible_of_traces (about : question.IsAbout domain functions)
    (order : TotalPreorder (axes K 0)) {most : Nat}
    (supposed : question.supposed = .moreTraces most)
    (many : ManyTraces (domain.classOf functions) question.size (most + 1)) :
    ∃ holds, question.possible axes holds := by
  obtain ⟨it, absent, exceeds⟩ := about.labelled.exists_exceeding order about.inhabited many
  refine about.possible it
    (fun | .missing p => absent p | .lost p n => n ≤ (List.range p).countP absent | _ => False)
    (fun _ same => ?_) (fun _ same => ?_) <;> cases supposed.symm.trans same
  exact ⟨absent, fun _ => .rfl, fun _ _ => .rfl, exceeds⟩

end Certify.Formulas.Theories
