import Checker.Constructions.Words
import Checker.Core.Rules
import Checker.Core.Sums
import Checker.Hunts.Enumerations
import Checker.Learning.Beliefs
import Checker.Trusted.Claims
/-! # The rule `bayes_failure`: over a prior, even the best learner fails too often

`leastLoss` follows every sample. The rule computes the same number one example at a time, and
counts together the samples that lead to one belief. -/
namespace Certify.Learning
open Constructions

/-- The goal and the number of examples that a step's keys give. -/
def readQuestion (step : Step) : Check (Goal × Nat) := do
  let source ← (step.keys.get "quantity").asText "a quantity"
  let .sampleComplexity goal ← Quantity.read (← Expression.parse step.settings source)
    | reject "the quantity must be a sample complexity"
  return (goal, ← (step.keys.get "size").asNatural "size")

/-- The labels of an answer, slot by slot. -/
abbrev Answer := List (Option Label)

/-- Beliefs, each with the number of times that it counts. -/
abbrev Tally := List (Belief Nat × Nat)

def Tally.sum (tally : Tally) (f : Belief Nat → Nat) : Nat :=
  (tally.map fun (belief, count) => count * f belief).sum

/-- Adds a belief at the front, to the first one if they are equal. -/
def Tally.push : Tally → Belief Nat × Nat → Tally
  | (first, count) :: rest, (belief, more) =>
    if first = belief then (first, count + more) :: rest
    else (belief, more) :: (first, count) :: rest
  | [], entry => [entry]

def Tally.merged (tally : Tally) : Tally :=
  let order := List.compareLex (compareLex (compareOn Prod.fst) (compareOn Prod.snd))
  (tally.mergeSort fun a b => (order a.1 b.1).isLE).foldl push []

theorem Tally.sum_merged (tally : Tally) (f : Belief Nat → Nat) :
    tally.merged.sum f = tally.sum f := by
  have pushed (items start : Tally) :
      sum (items.foldl push start) f = start.sum f + items.sum f := by
    induction items generalizing start with
    | nil => rfl
    | cons entry items ih =>
      rw [List.foldl_cons, ih]
      fun_cases push start entry <;> simp [sum, Nat.add_mul] <;> omega
  rw [merged, pushed]
  exact (Nat.zero_add _).trans ((List.mergeSort_perm ..).map _).sum_nat

/-- Adds to the work so far, within the limit. -/
def spend (settings : Settings) (work cost : Nat) : Check Nat := do
  settings.expansion.allow (work + cost) "the exact chance of failure"
  return work + cost

/-- The most entries that are passed on the way to a cell. -/
def longestLookup : Entries → Nat
  | .dense _ => 0
  | .sets _ rows => rows.foldl (max · ·.size) 0
  | .sparse _ rows => rows.foldl (max · ·.length) 0

namespace Experiment
variable (e : Experiment Nat)

/-- The labels that the possible targets take at a slot. -/
def labelsAt (belief : Belief Nat) (slot : Nat) : List (Option Label) :=
  firsts (belief.map (e.label ·.1 slot))

/-- The belief after each example that may come next, in lowest terms, with the common factor. -/
def successors (belief : Belief Nat) : Tally :=
  (List.range e.slots).flatMap fun slot =>
    (e.labelsAt (belief.filter (e.mass ·.1 slot ≠ 0)) slot).map fun y =>
      let after := e.observe belief slot y
      let factor := after.foldl (·.gcd ·.2) 0
      (after.map fun (i, odds) => (i, odds / factor), factor)

/-- `members` are the proper answers, if the learner must be proper. A label that no possible target
takes is wrong for all of them, so an improper learner has no use for it. -/
def answers (members : Option (List Answer)) (belief : Belief Nat) : List Answer :=
  members.getD (Hunts.choices ((List.range e.slots).map (e.labelsAt belief)))

def leastLoss (ε : Probability) (members : Option (List Answer)) : (m : Nat) → Belief Nat → Nat
  | 0, belief =>
    let losses := (e.answers members belief).map fun answer =>
      let labels := answer.toArray
      e.lost ε belief (labels.getD · none)
    losses.min?.getD 0
  | m + 1, belief => (e.successors belief).sum (leastLoss ε members m)

def traceOf (h : Hypothesis) : Answer := (List.range e.slots).map (h <| e.point ·)

/-- If these are listed, the learner is proper, and they hold the trace of each member. -/
def Covers (goal : Goal) (H : Class) (members : Option (List Answer)) : Prop :=
  ∀ listed ∈ members, goal.isProper ∧ ∀ h, H h → e.traceOf h ∈ listed

variable {e} {goal : Goal} {H : Class} {members : Option (List Answer)} {belief : Belief Nat}

theorem lost_le {ε : Probability} {better worse : Nat → Option Label}
    (right : ∀ entry ∈ belief, ∀ slot < e.slots,
      worse slot = e.label entry.1 slot → better slot = e.label entry.1 slot) :
    e.lost ε belief better ≤ e.lost ε belief worse := by
  refine sum_le_sum fun (i, odds) mem => ?_
  have fewer : e.wrongMass i better ≤ e.wrongMass i worse := sum_le_sum fun slot isSlot => by
    have := right _ mem slot (List.mem_range.1 isSlot)
    grind only
  have := Nat.mul_le_mul_left ε.val.den fewer
  simp only [Probability.isBelow]
  grind only

theorem leastLoss_le (covers : e.Covers goal H members) {h : Hypothesis}
    (allowed : goal.isProper → H h) :
    e.leastLoss goal.ε members 0 belief ≤ e.lost goal.ε belief (h <| e.point ·) := by
  have among (f : Nat → Option Label)
      (mem : (List.range e.slots).map f ∈ e.answers members belief) :
      e.leastLoss goal.ε members 0 belief ≤ e.lost goal.ε belief f :=
    Nat.le_trans (List.min?_getD_le_of_mem (List.mem_map_of_mem mem)) <|
      lost_le fun _ _ slot isSlot right => by simpa [isSlot] using right
  match members, belief with
  | some listed, _ => exact among _ ((covers _ rfl).2 h (allowed (covers _ rfl).1))
  | none, [] =>
    rw [leastLoss]
    cases answers e none [] with
    | nil => exact Nat.zero_le _
    | cons => exact List.min?_getD_le_of_mem (.head _)
  | none, first :: rest =>
    let useful (slot : Nat) :=
      if h (e.point slot) ∈ e.labelsAt (first :: rest) slot then h (e.point slot)
      else e.label first.1 slot
    refine Nat.le_trans
      (among useful ((Hunts.mem_choices List.nodup_range).2 ⟨_, rfl, fun slot _ => ?_⟩))
      (lost_le fun entry mem slot _ right => ?_)
    · simp only [useful]
      split
      · assumption
      · exact mem_firsts.2 (.head _)
    · exact (if_pos (mem_firsts.2 (List.mem_map.2 ⟨entry, mem, right.symm⟩))).trans right

theorem loses_leastLoss (positive : 0 < e.total) (covers : e.Covers goal H members) (m : Nat)
    (K : OrderedField) : e.Loses K goal H m belief (e.leastLoss goal.ε members m belief) := by
  induction m generalizing belief with
  | zero => exact loses_now positive fun _ => leastLoss_le covers
  | succ m ih =>
    simp only [leastLoss, Tally.sum, successors, sum_flatMap, List.map_map]
    exact loses_later positive _ (fun _ => nodup_firsts _) _ fun _ _ _ _ => ih.scale

variable (e)

/-- Draws one more example. -/
def advance (tally : Tally) : Tally :=
  Tally.merged <| tally.flatMap fun (belief, count) =>
    (e.successors belief).map fun (after, factor) => (after, count * factor)

theorem sum_advance (ε : Probability) (members : Option (List Answer)) (m : Nat) (tally : Tally) :
    (e.advance tally).sum (e.leastLoss ε members m) =
      tally.sum (e.leastLoss ε members (m + 1)) := by
  rw [advance, Tally.sum_merged]
  simp only [Tally.sum, leastLoss, sum_flatMap, List.map_map, mul_sum]
  simp only [Function.comp_def, Nat.mul_assoc]

/-- Adds the cost of one more example: each label at a slot takes a pass over the belief. -/
def spendOnExample (settings : Settings) (work : Nat) : Belief Nat × Nat → Check Nat
  | (belief, count) => do
    for (_, odds) in belief do settings.digits.allow (odds.log2 / 4) "the odds"
    let work ← spend settings work ((belief.length + count.log2 / 256) * e.slots)
    let passes := (List.range e.slots).map fun slot => (e.labelsAt belief slot).length / 32
    spend settings work (passes.sum * belief.length)

/-- The sum of `leastLoss` over the tally. `work` has been spent already. -/
def totalLoss (settings : Settings) (ε : Probability) (members : Option (List Answer)) :
    (m : Nat) → (tally : Tally) → (work : Nat) →
      Check { loss : Nat // loss = tally.sum (e.leastLoss ε members m) }
  | 0, tally, work => do
    let choices (belief : Belief Nat) : Nat := match members with
      | some listed => listed.length
      | none => e.slots.fold (fun slot _ ways => ways * (e.labelsAt belief slot).length) 1
    let cost := (tally.map fun (belief, _) => choices belief * belief.length * e.slots).sum
    discard (spend settings work cost)
    return ⟨_, rfl⟩
  | m + 1, tally, work => do
    let work ← tally.foldlM (e.spendOnExample settings) work
    let longOdds := tally.map fun (belief, _) => (belief.map (·.2.log2 / 256)).sum
    settings.expansion.allow (longOdds.sum * e.slots) "the exact chance of failure"
    cast (by rw [sum_advance]) (totalLoss settings ε members m (e.advance tally) work)

end Experiment

structure Scenario where
  odds : Nat
  row : Nat
  masses : Array Nat
  deriving Inhabited

def Scenario.read (table : Table) (slots : Nat) (json : Json) : Check Scenario := do
  let parts ← json.asListOf 3 "a scenario"
  let masses ← (← parts[2]!.asListOf slots "masses").mapM fun mass =>
    return (← mass.asNatural "a mass").val
  let odds ← parts[0]!.asNatural "odds" 1
  return { odds, masses, row := ← parts[1]!.asIndex table.size "a hypothesis" }

def experimentOf (table : Table) (points : Array Point) (scenarios : Array Scenario) :
    Experiment Nat :=
  let target (i : Nat) := table.row scenarios[i]!.row
  let traces := scenarios.map fun scenario => points.map (table.row scenario.row)
  { target
    slots := points.size
    point := (points.getD · 0)
    mass := (scenarios[·]!.masses.getD · 0)
    total := (scenarios.getD 0 default).masses.sum
    label := fun i slot => (traces[i]?.bind (·[slot]?)).getD (target i (points.getD slot 0))
    label_eq := fun i slot => by
      by_cases isScenario : i < scenarios.size <;> by_cases isSlot : slot < points.size <;>
        simp [traces, target, isScenario, isSlot] }

/-- `factor * base ^ m`. Lean's own power stops the program at a huge exponent. -/
def timesPower (factor base m : Nat) : Nat := m.repeat (base * ·) factor

theorem timesPower_eq (factor base m : Nat) : timesPower factor base m = base ^ m * factor := by
  induction m <;> simp_all [timesPower, Nat.repeat, Nat.pow_succ', Nat.mul_assoc]

def bayesFailure (step : Step) (table : Table) (valid : table.Valid) :
    Check (Bound table.toClass) := do
  step.keys.expectKeys ["quantity", "size", "points", "prior"]
  let (goal, m) ← readQuestion step
  let ⟨points, inside⟩ ← (step.keys.get "points").asIndices table.points "points"
  discard (requireDistinct points.toList "points")
  let entries ← (step.keys.get "prior").asList "the prior"
  let scenarios ← entries.mapM (Scenario.read table points.size)
  let work ← spend step.settings 0 (table.size * points.size)
  let cells := (table.size + scenarios.size) * points.size
  if 100 * step.settings.expansion.most < cells * longestLookup table.entries then
    notCovered "a prior on very many cells of a sparse table"
  let e := experimentOf table points scenarios
  let prior : Belief Nat := (List.range scenarios.size).map fun i => (i, scenarios[i]!.odds)
  let isValid (i : Nat) :=
    scenarios[i]!.row < table.size ∧ ((List.range e.slots).map (e.mass i)).sum = e.total
  let ⟨positive, whole⟩ ← require (0 < e.total ∧ ∀ entry ∈ prior, isValid entry.1)
    "the masses must have one positive total"
  step.settings.expansion.allow (10 * m) "the number of examples"
  let members := if goal.isProper then
    some (firsts ((List.range table.size).map fun h => e.traceOf (table.row h))) else none
  have covers : e.Covers goal table.members members := by
    intro listed mem
    obtain ⟨isProper, same⟩ := Option.ite_none_right_eq_some.1 mem
    cases same
    exact ⟨isProper, fun _ ⟨h, isRow, same⟩ =>
      mem_firsts.2 (List.mem_map.2 ⟨h, List.mem_range.2 isRow, same ▸ rfl⟩)⟩
  let ⟨loss, isLeast⟩ ← e.totalLoss step.settings goal.ε members m [(prior, 1)] work
  let ⟨often⟩ ← require (goal.δ.isBelow loss (timesPower (prior.map (·.2)).sum e.total m))
    "a learner fails with chance within delta"
  return .reached (.sampleComplexity goal) (m + 1) valid.proper <| by
    refine Experiment.takes_of_loses (e.loses_leastLoss (belief := prior) positive covers m)
      positive (fun slot (isSlot : slot < points.size) => ?_)
      (fun entry mem => (whole entry mem).imp_left Table.row_mem) ?_
    · simpa [e, experimentOf, isSlot] using inside _ (Array.getElem_mem isSlot)
    · simpa [isLeast, Tally.sum, timesPower_eq] using often

end Learning

def learningRules : List (String × TableRule) :=
  [("bayes_failure", fun step table valid => do Learning.bayesFailure step table valid)]

end Certify
