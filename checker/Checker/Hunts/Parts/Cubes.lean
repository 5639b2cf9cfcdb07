import Checker.Hunts.Symmetry.Leader
/-! # Cubes and patterns, and the axioms `given` and `image` -/
namespace Certify.Hunts

variable {candidates : Candidates} {question : Question candidates} {breaking : Breaking question}

/-- Terms, each with a truth value. -/
abbrev Cube := Array (Literal Atom)

def Leader.IsIn (leader : Leader breaking) (cube : Cube) : Prop :=
  ∀ condition ∈ cube, condition.Holds (Atom.Holds question.space leader.world)

theorem Leader.IsIn.cut {leader : Leader breaking} {cube : Cube} (isIn : leader.IsIn cube)
    (atom : Atom) : leader.IsIn (cube.push (pos atom)) ∨ leader.IsIn (cube.push (neg atom)) := by
  simp only [IsIn, Array.forall_mem_push] at *
  by_cases holds : atom.Holds question.space leader.world
  · exact .inl ⟨by simpa, isIn⟩
  · exact .inr ⟨by simpa, isIn⟩

/-- The numbers of some candidates that a class has, and then of some that it lacks. -/
abbrev Pattern (question : Question candidates) :=
  List (Literal (Fin question.space.functions.size))

namespace Pattern

def read (question : Question candidates) (json : Json) : Check (Pattern question) := do
  let (has, lacks) ← json.asPair "a pattern"
  let numbers (side : Json) := do
    (← side.asList "a pattern").toList.mapM (·.asIndex question.space.functions.size "a pattern")
  return (← numbers has).map pos ++ (← numbers lacks).map neg

/-- No class in the case shows the pattern, whether it is a leader or not. -/
def Refuted (pattern : Pattern question) : Prop :=
  ∀ H, candidates.Allow H → InCase candidates question.case H →
    ∃ literal ∈ pattern, ¬ literal.Holds fun number => H question.space.functions[number].at

def toCube (pattern : Pattern question) : Cube :=
  pattern.toArray.map fun ⟨number, has⟩ => ⟨.member question.space.functions[number], has⟩

end Pattern

/-- The question with its case alone. -/
abbrev Question.caseAlone (question : Question candidates) : Question candidates :=
  { question with space.tally := none }

/-- With no fixed witness and no symmetry, every class in the case is a leader. -/
theorem Pattern.refuted_of_empty {pattern : Pattern question}
    (empty : ∀ leader : Leader (question := question.caseAlone) {}, ¬ leader.IsIn pattern.toCube) :
    pattern.Refuted := by
  intro H allowed inCase
  refine Classical.byContradiction fun shows =>
    empty ⟨⟨H, fun _ _ => none, allowed, inCase, nofun⟩, nofun⟩ <|
      Array.forall_mem_map.2 fun literal mem => ?_
  have holds := Classical.not_not.1 fun fails => shows ⟨literal, mem.val, fails⟩
  exact .trans (question.space.meets_candidate allowed (question.space.mem_functions (by simp)))
    holds

/-- The models of a part: the leaders in its cube, provided that its patterns are refuted. -/
structure InPart (breaking : Breaking question) (cube : Cube) (patterns : Array (Pattern question))
    where
  leader : Leader breaking
  isIn : leader.IsIn cube
  refuted : ∀ pattern ∈ patterns, pattern.Refuted

variable {cube : Cube} {patterns : Array (Pattern question)}

abbrev InPart.truth (model : InPart breaking cube patterns) : Term → Prop := model.leader.truth

abbrev InPart.Axiom (breaking : Breaking question) (cube : Cube)
    (patterns : Array (Pattern question)) :=
  Instance (InPart.truth (breaking := breaking) (cube := cube) (patterns := patterns))

/-- The class meets a condition of its cube. -/
def InPart.given (i : Fin cube.size) : InPart.Axiom breaking cube patterns where
  clauses := [[⟨.atom cube[i].meaning, cube[i].positive⟩]]
  sound model := List.forall_mem_singleton.2 ⟨_, .head _, model.isIn cube[i] (by simp)⟩

/-- The class does not show the image of a pattern, since its preimage is in the case and would show
the pattern. That preimage need not be a leader, so the symmetry need not keep the witness. -/
def InPart.image (p : Fin patterns.size) (g : Symmetry question) :
    InPart.Axiom breaking cube patterns where
  clauses := [patterns[p].map fun literal =>
    ⟨.atom (.member (g.map.apply question.space.functions[literal.meaning])), !literal.positive⟩]
  sound model := List.forall_mem_singleton.2 <| by
    have allowed := model.leader.allowed
    obtain ⟨⟨number, has⟩, mem, fails⟩ := model.refuted patterns[p] (by simp) _ (g.allowed allowed)
      (g.inCase allowed model.leader.inCase)
    refine ⟨_, List.mem_map_of_mem mem, ?_⟩
    refine (question.space.meets_apply g.map allowed (f := question.space.functions[number])
      (question.space.mem_functions (by simp))).trans ?_
    cases has <;> simpa using fails

end Certify.Hunts
