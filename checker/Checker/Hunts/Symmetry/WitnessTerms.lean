import Checker.Hunts.Quantities.Cubes
import Checker.Hunts.Symmetry.Witness
/-! # The terms by which `supposition` states the fixed witness -/
namespace Certify.Hunts.FixedWitness

variable {candidates : Candidates} (witness : FixedWitness) (space : Space candidates)

/-- The standard split, as bitsets. -/
def split : Split :=
  (only 0, if witness.dimension = .graph then allBelow space.labels ^^^ only 0 else only 1)

/-- The hypothesis that is 0 everywhere, except perhaps at `one` point. -/
def unitTrace (one : Option Point) : Hypothesis := fun x => some (if one = some x then 1 else 0)

def terms : List Atom :=
  let points := List.range witness.size
  if witness.dimension = .ds then
    (none :: points.map some).map fun one => .inCube points (space.agreeing (unitTrace one) points)
  else [.shattered (points.map (·, witness.split space))]

variable {witness} {H : Class} {rows : Nat → Hypothesis}

theorem HasRows.shatters (hasRows : witness.HasRows H rows) (allowed : candidates.Allow H) :
    space.Shatters H ((List.range witness.size).map (·, witness.split space)) := by
  intro pattern
  have ⟨member, sides⟩ := hasRows (ofBits pattern witness.size)
  have candidate := allowed.2 _ member
  refine ⟨_, member, (space.contains_build candidate).2 fun x y cell => ?_⟩
  have label := (space.inside candidate cell).2
  split
  · rename_i chosen found
    obtain ⟨inside, rfl⟩ : x < witness.size ∧ witness.split space = chosen := by
      obtain ⟨_, _, same, _⟩ := List.lookup_eq_some_iff.1 found
      have mem : (x, chosen) ∈ (List.range witness.size).map (·, witness.split space) := by
        simp [same]
      obtain ⟨_, inside, ⟨⟩⟩ := List.mem_map.1 mem
      exact ⟨List.mem_range.1 inside, rfl⟩
    have side := sides x inside
    simp only [cell, Option.some.injEq, exists_eq_left', testBit_ofBits, inside, decide_true,
      Bool.true_and] at side
    revert side
    cases pattern x <;> by_cases graph : witness.dimension = .graph <;>
      simp +contextual [Fixable.side, split, Split.side, graph, label, eq_comm (a := 0),
        -Nat.testBit_zero]
  · simpa

theorem HasCube.inCube (hasCube : witness.HasCube H) (allowed : candidates.Allow H)
    (one : Option Point) (chosen : ∀ x ∈ one, x < witness.size) :
    space.InCube H (List.range witness.size)
      (space.agreeing (unitTrace one) (List.range witness.size)) := by
  obtain ⟨B, cube, traces⟩ := hasCube
  obtain ⟨h, mem, trace⟩ := traces one chosen
  have inCube := space.inCube_of_members (S := List.range witness.size) allowed
    (fun x inS => (space.inside (allowed.2 h (cube h mem).1) (trace x (List.mem_range.1 inS))).1)
    (fun f mem => (cube f mem).1) (fun f mem x inS => ((cube f mem).2 x inS).2) mem
  refine cast (congrArg _ (Region.build_congr fun x _ => ?_)) inCube
  by_cases inside : x < witness.size <;> simp [inside, trace x, unitTrace]

theorem Holds.terms {world : World candidates} (holds : witness.Holds world.members rows) :
    ∀ term ∈ witness.terms space, term.Holds space world := by
  unfold FixedWitness.terms
  split <;> rename_i isCube
  · refine List.forall_mem_map.2 fun one mem =>
      HasCube.inCube space ((if_pos isCube).mp holds) world.allowed one ?_
    rintro x rfl
    simpa using mem
  · exact List.forall_mem_singleton.2
      (HasRows.shatters space ((if_neg isCube).mp holds) world.allowed)

end Certify.Hunts.FixedWitness
