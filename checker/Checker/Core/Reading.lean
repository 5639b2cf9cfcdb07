import Checker.Trusted.Fields
/-! # Reading a certificate line by line

A `Reading α` is a pure description of a check that asks for lines as it needs them. `Reading.run`
gives it a list of lines, and `Main.lean` the lines of a stream.

A rule returns its conclusion together with the proof of it. So nothing has to be proved about
reading: whatever lines arrive, a check that returns has proved what its type says. -/
namespace Certify

structure Line where
  number : Nat
  bytes : ByteArray

inductive Reading (α : Type) where
  | done (result : α)
  | fail (failure : Failure)
  | next (proceed : Line → Reading α)
  /-- Tells the user of an accepted step. -/
  | note (report : Json) (proceed : Unit → Reading α)

namespace Reading
variable {α β σ : Type}

protected def bind : Reading α → (α → Reading β) → Reading β
  | .done a, f => f a
  | .fail failure, _ => .fail failure
  | .next proceed, f => .next fun line => (proceed line).bind f
  | .note report proceed, f => .note report fun u => (proceed u).bind f

instance : Monad Reading where
  pure := .done
  bind := Reading.bind

instance : MonadLift Check Reading where
  monadLift
    | .ok a => .done a
    | .error failure => .fail failure

def mapFailure (f : Failure → Failure) : Reading α → Reading α
  | .done a => .done a
  | .fail failure => .fail (f failure)
  | .next proceed => .next fun line => (proceed line).mapFailure f
  | .note report proceed => .note report fun u => (proceed u).mapFailure f

/-- The next line, not decoded. -/
def line : Reading Line := .next .done

/-- The object on the next line, and the line's number. -/
def object (settings : Settings) : Reading (Json × Nat) := do
  let line ← line
  return (← Json.parse settings line.bytes, line.number)

/-- Repeats a step, which must read a line, until it gives a result. No certificate has as many
lines as the fuel allows. -/
def loop (state : σ) (step : σ → Reading (σ ⊕ α)) (fuel : Nat := 2 ^ 60) : Reading α :=
  match fuel with
  | 0 => .fail { reason := "the certificate has too many lines" }
  | fuel + 1 => (step state).bind fun
    | .inl state => loop state step fuel
    | .inr result => .done result

def stopsEarly : Failure := { reason := "the certificate stops before its end line" }

/-- Runs the check on these lines, of which none may be left over. `number` is that of the line
before them. -/
def run (reading : Reading α) (lines : List ByteArray) (number : Nat := 0) : Check α :=
  match reading, lines with
  | .done a, [] => .ok a
  | .done _, _ =>
    .error { reason := "there is data after the last line", line := some (number + 1) }
  | .fail failure, _ => .error { failure with line := failure.line.getD number }
  | .next _, [] => .error { stopsEarly with line := some (number + 1) }
  | .next proceed, bytes :: rest => (proceed ⟨number + 1, bytes⟩).run rest (number + 1)
  | .note _ proceed, lines => (proceed ()).run lines number

end Reading

/-- Checks each item in turn. -/
@[inline] def requireEach {α : Type} {P : α → Prop} (items : List α)
    (check : (a : α) → Check (PLift (P a))) : Check (PLift (∀ a ∈ items, P a)) :=
  go items id
where
  @[specialize] go : (left : List α) → ((∀ a ∈ left, P a) → ∀ a ∈ items, P a) →
      Check (PLift (∀ a ∈ items, P a))
    | [], enough => return ⟨enough (by simp)⟩
    | a :: left, enough => do
      let ⟨holds⟩ ← check a
      go left fun others => enough (List.forall_mem_cons.2 ⟨holds, others⟩)

variable {α : Type} [BEq α] [LawfulBEq α] [Hashable α]

theorem allNew_sound {seen : Std.HashSet α} {items : List α} (new : allNew seen items) :
    items.Nodup ∧ ∀ a ∈ items, a ∉ seen := by
  induction items generalizing seen with
  | nil => simp
  | cons a rest ih =>
    simp only [allNew, Std.HashSet.containsThenInsert_fst, Std.HashSet.containsThenInsert_snd,
      Bool.and_eq_true] at new
    have := ih new.2
    grind

@[inline] def requireDistinct (items : List α) (what : String) : Check (PLift items.Nodup) := do
  let ⟨distinct⟩ ← require (allDistinct items) s!"{what} must be distinct"
  return ⟨(allNew_sound distinct).1⟩

end Certify
