import Std.Data.HashMap
import Checker.Refutations.Propagation
import Checker.Refutations.Theory
/-! # Variables are numbered from 1, as the cited axioms first mention them -/
namespace Certify.Rup

variable {Meaning : Type} [BEq Meaning] [Hashable Meaning]

structure Variables (Meaning : Type) [BEq Meaning] [Hashable Meaning] where
  meanings : Array Meaning
  /-- The place of each meaning among the `meanings`. -/
  places : Std.HashMap Meaning Nat
  placed : ∀ (meaning : Meaning) (i : Nat), places[meaning]? = some i → meanings[i]? = some meaning

namespace Variables

def empty : Variables Meaning := ⟨#[], ∅, by simp⟩

variable [LawfulBEq Meaning]

/-- The variable with this meaning, which is new if the meaning is. -/
@[inline] def number (known : Variables Meaning) (meaning : Meaning) : Variables Meaning × Nat :=
  match known.places[meaning]? with
  | some i => (known, i + 1)
  | none =>
    let count := known.meanings.size
    let grown := {
      meanings := known.meanings.push meaning
      places := known.places.insert meaning count
      placed := fun other i found => by
        have := known.placed other i
        grind }
    (grown, count + 1)

/-- Adds these literals to the clause. -/
@[specialize] def encode (known : Variables Meaning) (clause : Clause) :
    List (Literal Meaning) → Variables Meaning × Clause
  | [] => (known, clause)
  | literal :: rest =>
    let numbered := known.number literal.meaning
    numbered.1.encode (clause.push (2 * numbered.2 + if literal.positive then 0 else 1)) rest

/-- Each variable in use has the truth value of its meaning. The others may have any, so that a
clause that holds now still holds when more variables are in use. -/
def Mean (known : Variables Meaning) (truth : Meaning → Prop) (assignment : Assignment) : Prop :=
  ∀ (i : Nat) meaning, known.meanings[i]? = some meaning → (assignment (i + 1) ↔ truth meaning)

variable {known : Variables Meaning} {truth : Meaning → Prop} {assignment : Assignment}

omit [LawfulBEq Meaning] in
theorem exists_assignment : ∃ assignment, known.Mean truth assignment :=
  ⟨fun v => ∃ meaning, known.meanings[v - 1]? = some meaning ∧ truth meaning,
    fun i meaning found => by simp [found]⟩

theorem Mean.number {meaning : Meaning} (mean : (known.number meaning).1.Mean truth assignment) :
    known.Mean truth assignment ∧ (assignment (known.number meaning).2 ↔ truth meaning) := by
  unfold Variables.number at mean ⊢
  split at mean
  · next i found => exact ⟨mean, mean i meaning (known.placed meaning i found)⟩
  · exact ⟨fun i other found => mean i other (by grind), mean _ meaning (by simp)⟩

theorem Mean.encode {clause : Clause} {literals : List (Literal Meaning)}
    (mean : (known.encode clause literals).1.Mean truth assignment) :
    known.Mean truth assignment ∧
      (assignment.Satisfies clause ∨ (∃ literal ∈ literals, literal.Holds truth) →
        assignment.Satisfies (known.encode clause literals).2) := by
  induction literals generalizing known clause with
  | nil => exact ⟨mean, by simp [Variables.encode]⟩
  | cons literal rest ih =>
    obtain ⟨mean, satisfied⟩ := ih mean
    obtain ⟨mean, same⟩ := mean.number
    refine ⟨mean, fun holds => satisfied ?_⟩
    obtain ⟨other, mem, holds⟩ | ⟨other, mem, holds⟩ := holds
    · exact .inl ⟨other, Array.mem_push_of_mem _ mem, holds⟩
    obtain rfl | mem := List.mem_cons.1 mem
    · refine .inl ⟨_, Array.mem_push_self, ?_⟩
      rw [Literal.Holds, ← same] at holds
      cases sign : other.positive <;> simpa [Assignment.Makes, sign, Nat.mul_add_div] using holds
    · exact .inr ⟨other, mem, holds⟩

end Variables
end Certify.Rup
