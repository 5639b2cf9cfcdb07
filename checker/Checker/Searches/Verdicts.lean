import Std.Data.DHashMap
import Checker.Core.Rules
/-! # Searches that remember their answers

The memory holds proofs, so a search needs no invariant about it. -/
namespace Certify.Searches

/-- A proof, or nothing. When the program runs it is only the Boolean. -/
structure Verdict (P : Prop) : Type where
  holds : Bool
  sound : holds → P

variable {Key α : Type} [BEq Key] [Hashable Key] {Goal : Key → Prop} {P : α → Prop} {Q : Prop}

@[inline] def Verdict.yes (proof : Q) : Verdict Q := ⟨true, fun _ => proof⟩

@[inline] def Verdict.no : Verdict Q := ⟨false, nofun⟩

/-- A search that knows the verdicts on some goals. -/
abbrev Remembering (Goal : Key → Prop) := StateM (Std.DHashMap Key fun key => Verdict (Goal key))

@[inline] def remember [LawfulBEq Key] (key : Key)
    (attempt : Remembering Goal (Verdict (Goal key))) : Remembering Goal (Verdict (Goal key)) := do
  if let some verdict := (← get).get? key then return verdict
  let verdict ← attempt
  modify (·.insert key verdict)
  return verdict

/-- Proves `Q` from all the cases. It stops at the first that fails. -/
@[specialize] def forEach (attempt : (a : α) → Remembering Goal (Verdict (P a))) :
    (cases : List α) → ((∀ a ∈ cases, P a) → Q) → Remembering Goal (Verdict Q)
  | [], conclude => pure (.yes (conclude nofun))
  | a :: rest, conclude => do
    let ⟨true, first⟩ ← attempt a | return .no
    forEach attempt rest fun others => conclude (List.forall_mem_cons.2 ⟨first rfl, others⟩)

/-- Proves `Q` from the first case that succeeds. -/
@[specialize] def forSome (attempt : (a : α) → Remembering Goal (Verdict (P a))) :
    (cases : List α) → (∀ a ∈ cases, P a → Q) → Remembering Goal (Verdict Q)
  | [], _ => pure .no
  | a :: rest, conclude => do
    if let ⟨true, first⟩ ← attempt a then return .yes (conclude a (.head _) (first rfl))
    forSome attempt rest fun b mem => conclude b (.tail _ mem)

abbrev AllButOne (P : α → Prop) : List α → Prop := List.Pairwise fun a b => P a ∨ P b

/-- Proves `Q` from all the cases but one. The `spare` case is tried only if another fails. -/
@[specialize] def forAllButOne (attempt : (a : α) → Remembering Goal (Verdict (P a))) (spare : α) :
    (cases : List α) → (AllButOne P (spare :: cases) → Q) → Remembering Goal (Verdict Q)
  | [], conclude => pure (.yes (conclude (by simp)))
  | a :: rest, conclude => do
    if let ⟨true, first⟩ ← attempt a then
      forAllButOne attempt spare rest fun others => conclude <| by
        have := first rfl
        simp_all
    else
      forEach attempt (spare :: rest) fun all => conclude <| by
        have : AllButOne P rest :=
          List.pairwise_of_forall_mem_list fun b mem _ _ => .inl (all b (.tail _ mem))
        simp_all

/-- Checks each case. They are dealt into one batch for each job, and a batch shares its memory. -/
def attemptEach (step : Step) (reason : String) (cases : List α)
    (attempt : (a : α) → Remembering Goal (Verdict (P a))) :
    Check (PLift (∀ a ∈ cases, P a)) := do
  let batches := min step.settings.jobs cases.length - 1 + 1
  let batch (i : Nat) := (cases.zipIdx.filter (·.2 % batches == i)).map (·.1)
  let ⟨passed⟩ ← checkEach (P := fun i => ∀ a ∈ batch i, P a) step.settings step.line
    (List.range batches) fun i =>
      match (forEach attempt (batch i) id ∅).1 with
      | ⟨true, all⟩ => pure ⟨all rfl⟩
      | _ => reject reason
  return ⟨fun a mem => by
    obtain ⟨n, found⟩ := List.getElem?_of_mem mem
    refine passed (n % batches) (List.mem_range.2 (Nat.mod_lt _ (Nat.succ_pos _))) a ?_
    exact List.mem_map.2 ⟨(a, n), by simp [List.mem_zipIdx_iff_getElem?, found], rfl⟩⟩

end Certify.Searches
