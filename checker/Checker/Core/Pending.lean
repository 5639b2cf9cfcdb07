import Checker.Core.Reading
/-! # Checking the pieces of a step side by side -/
namespace Certify

/-- `P` holds if the pieces that are still being checked all pass. -/
structure Pending (P : Prop) where
  running : List (Task (Check Unit))
  sound : (∀ task ∈ running, task.get = .ok ()) → P

namespace Pending
variable {P Q : Prop}

def of (holds : P) : Pending P := ⟨[], fun _ => holds⟩

def map (pending : Pending P) (implies : P → Q) : Pending Q :=
  ⟨pending.running, fun passed => implies (pending.sound passed)⟩

/-- Waits for the oldest pieces, until at most so many are left. -/
def waitUntil (most : Nat) : (running : List (Task (Check Unit))) →
    ((∀ task ∈ running, task.get = .ok ()) → P) →
    Check { pending : Pending P // pending.running.length ≤ most }
  | [], sound => .ok ⟨⟨[], sound⟩, Nat.zero_le _⟩
  | oldest :: rest, sound =>
    if few : (oldest :: rest).length ≤ most then .ok ⟨⟨_, sound⟩, few⟩
    else match result : oldest.get with
      | .error failure => .error failure
      | .ok () => waitUntil most rest fun passed => sound (List.forall_mem_cons.2 ⟨result, passed⟩)

/-- Checks one more piece, which starts at `line`: at once, or in a thread if there are jobs.
A thread makes the data that it shares slower to use, so a small piece is better `inPlace`. -/
def add (pending : Pending P) (settings : Settings) (line : Nat) (piece : Unit → Check (PLift Q))
    (inPlace : Bool := false) : Check (Pending (P ∧ Q)) := do
  let locate (failure : Failure) := { failure with line := failure.line.getD line }
  if settings.jobs ≤ 1 || inPlace then
    let ⟨holds⟩ ← (piece ()).mapError locate
    return pending.map (⟨·, holds⟩)
  -- Twice the threads, so that the others have work while the oldest piece is waited for.
  let ⟨pending, _⟩ ← waitUntil (2 * settings.jobs - 1) pending.running pending.sound
  let task : Task (Check Unit) := .spawn fun _ => ((piece ()).mapError locate).map fun _ => ()
  return ⟨pending.running ++ [task], fun passed => by
    refine ⟨pending.sound fun other mem => passed other (List.mem_append_left _ mem), ?_⟩
    have last := passed task (by simp)
    cases result : piece () with
    | ok holds => exact holds.down
    | error _ => simp [task, Task.spawn, result, Except.mapError, Except.map] at last⟩

def finish (pending : Pending P) : Check (PLift P) := do
  let ⟨pending, noneLeft⟩ ← waitUntil 0 pending.running pending.sound
  return ⟨pending.sound (by simp [List.length_eq_zero_iff.1 (Nat.le_zero.1 noneLeft)])⟩

end Pending

/-- Checks each case, side by side if there are jobs. `line` is that of the step. -/
def checkEach {α : Type} {P : α → Prop} (settings : Settings) (line : Nat) (cases : List α)
    (check : (a : α) → Check (PLift (P a))) : Check (PLift (∀ a ∈ cases, P a)) :=
  go cases (.of fun all => all)
where
  go : (left : List α) → Pending ((∀ a ∈ left, P a) → ∀ a ∈ cases, P a) →
      Check (PLift (∀ a ∈ cases, P a))
    | [], pending => (pending.map (· (by simp))).finish
    | a :: left, pending => do
      let pending ← pending.add settings line fun _ => check a
      go left (pending.map fun ⟨all, this⟩ rest => all (List.forall_mem_cons.2 ⟨this, rest⟩))

end Certify
