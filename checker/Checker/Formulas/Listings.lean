import Checker.Formulas.Finite
import Checker.Formulas.Samples
/-! # The rules `expand` and `all_traces`: a nested proof about the table of a formula -/
namespace Certify.Formulas
open OrderedField Constructions

variable {it : Composition}

/-- Checks a nested proof about a table. -/
abbrev NestedTable := (table : Table) → table.Valid → Reading (List (Certify.Bound table.toClass))

/-- The counts `points` and `labels` of the table give no fact. -/
def Bound.ofFinite? {family : Family} {C : FiniteClass} (proper : C.Proper)
    (same : ∀ K q d, Quantity.ReachedBy (family.members K) d q ↔ q.ReachedBy C.members d) :
    Certify.Bound C → Option (Bound family)
  | ⟨⟨q, lower, upper⟩, above, below⟩ =>
    if applies : q.isOfFamilies ∧ (q = .vc → C.labels ≤ 2) then
      have reaches K d : q.ReachedBy (family.members K) d ↔ d ≤ C.value q := by
        rw [same, ← reaches_iff_reachedBy proper applies.1 applies.2, proper.le_value_iff]
      some ⟨q, lower, upper, fun _ K => (reaches K _).2 above,
        fun most isUpper K d reached => Nat.le_trans ((reaches K d).1 reached) (below most isUpper)⟩
    else none

/-- These are the traces of all the members, on all the points. -/
structure Listing (it : Composition) where
  traces : List (List (Family.composition it).Exact)
  isFinite : it.domain.count?.isSome
  real : AreTraces (.composition it) it.domain.points traces
  all : ∀ K h, (Family.composition it).members K h →
    ∃ trace ∈ traces, IsTrace it.domain.points h trace

/-- The formula and its table have the same quantities, since each holds a copy of the other. -/
def Listing.prove (listing : Listing it) (compiled : Compiled it) (nested : NestedTable) :
    Reading (List (Bound (.composition it))) := do
  let ⟨nodup⟩ ← requireDistinct it.domain.points "the points"
  let labels : List Rat := compiled.labelValues.map Int.cast
  let sample ← (Frame.of (family := .composition it) _ nodup labels).sample listing.traces
  let ⟨table, valid, same⟩ ← listWords sample.toClass (some labels.toArray) sample.words
    ⟨fun _ => .rfl, fun word mem => (sample.fit word mem).1⟩ sample.over
  let bounds ← nested table valid
  for ⟨⟨q, _, _⟩, _⟩ in bounds do
    unless q == .points || q == .labels do (Family.composition it).requireQuantity q
  return bounds.filterMap <| Bound.ofFinite? valid.proper fun K _ _ => same ▸
    ⟨sample.reaches_of_whole rfl ((Domain.points_spec (Option.get_mem listing.isFinite)).2 K)
      (listing.all K), sample.reachedBy listing.real fun _ => rfl⟩

def requireInside (it : Composition) :
    Check (PLift (Inside (.composition it) it.domain.points)) := do
  let ⟨allowed⟩ ← requireEach it.domain.points (requireAllowed it.domain.coordinates)
  return ⟨fun x mem K => Domain.has_of_mem_points mem (allowed x mem K)⟩

/-- The rows come in the order of the settings. That is also the order in which the Python verifier
lists a tree, though it does not go through all the settings. -/
def expand (nested : NestedTable) : FormulaRule := fun step it compiled _ => do
  step.keys.expectKeys []
  match finite : it.domain.count?, counted : countValues it.parameters with
  | some points, some settings =>
    if (it matches .tree ..) && step.settings.expansion.most < points * settings then
      (notCovered "the table of a tree with so many settings" : Check Unit)
    step.settings.expansion.allow (points * settings) "the formula's table"
    let ⟨inside⟩ ← requireInside it
    let evaluator ← compiled.evaluator
    let meeting := (allValues it.parameters).filter evaluator.meets
    ensure (!meeting.isEmpty) "no setting of the parameters meets `where`"
    let domain := it.domain.points
    have allowed_iff := (allValues_spec counted).2
    have isTrace {K : OrderedField} {w} (allowed : Allowed it.parameters (w.map K.ofRat)) :
        IsTrace (family := .composition it) domain (it.hypothesis (w.map K.ofRat))
          (domain.map (evaluator.label w)) := by
      rw [IsTrace, List.map_map, List.map_map]
      exact List.map_congr_left fun x mem => evaluator.hypothesis_eq allowed (inside x mem K)
    Listing.prove (compiled := compiled) (nested := nested) {
      traces := firsts (meeting.map fun w => domain.map (evaluator.label w))
      isFinite := by simp [finite]
      real := AreTraces.firsts fun K => List.forall_mem_map.2 fun w mem =>
        have ⟨listed, meets⟩ := List.mem_filter.1 mem
        have allowed := (allowed_iff K _).2 ⟨w, listed, rfl⟩
        ⟨_, Composition.members_iff.2 ⟨_, ⟨allowed, (evaluator.meets_iff allowed).1 meets⟩, rfl⟩,
          isTrace allowed⟩
      all := fun K h member => by
        obtain ⟨_, ⟨allowed, meets⟩, rfl⟩ := Composition.members_iff.1 member
        obtain ⟨w, listed, rfl⟩ := (allowed_iff K _).1 allowed
        exact ⟨_, mem_firsts.2 (List.mem_map_of_mem
          (List.mem_filter.2 ⟨listed, (evaluator.meets_iff allowed).2 meets⟩)), isTrace allowed⟩ }
  | _, _ => (reject "a formula with a real variable cannot be listed" : Check _)

/-- A member with a further trace would be one more than the class can have. -/
def allTraces (nested : NestedTable) : FormulaRule := fun step it compiled proof => do
  step.keys.expectKeys ["hypotheses"]
  let ⟨isListed⟩ ← require it.domain.listed.isSome "the class must list its points"
  let ⟨inside⟩ ← requireInside it
  let evaluator ← compiled.evaluator
  let members ← (← (step.keys.get "hypotheses").asList "hypotheses").toList.mapM fun json =>
    (evaluator.member <$> evaluator.readSetting step.settings json : Check _)
  let traces := firsts (members.map fun member => it.domain.points.map member.label)
  have real := (areTraces_map inside members).firsts
  let size := proof.facts.get .size
  let ⟨enough⟩ ← require (∃ most ∈ size.upper, most ≤ traces.length)
    "the class may have further traces"
  Listing.prove (compiled := compiled) (nested := nested) {
    traces, real
    isFinite := (Option.isSome_iff_exists.1 isListed).elim fun _ listed => by
      simp [Domain.count?, listed]
    all := fun K h member => Classical.byContradiction fun further => by
      obtain ⟨others, nodup, length, all⟩ := (atLeast_traces (nodup_firsts _)
        (H := fun g => (Family.composition it).members K g ∧ g ≠ h) fun trace mem =>
          (real K trace mem).imp fun g ⟨member, isTrace⟩ =>
            ⟨⟨member, fun same => further ⟨trace, mem, same ▸ isTrace⟩⟩, isTrace⟩).of_image
      obtain ⟨most, isUpper, few⟩ := enough
      exact Nat.not_succ_le_self _ <| Nat.le_trans (size.bounded most isUpper K (traces.length + 1)
        ⟨h :: others, List.nodup_cons.2 ⟨fun mem => (all h mem).2 rfl, nodup⟩,
          congrArg (· + 1) length,
          List.forall_mem_cons.2 ⟨member, fun g mem => (all g mem).1⟩⟩) few }

end Certify.Formulas
