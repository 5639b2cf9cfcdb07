import Checker.Proofs.Statements
/-!
# The checker, and its theorem

To trust the theorem, read this file and the folder `Checker/Trusted/`, starting with
`Subjects.lean`. They use the definitions of `library/Definitions.lean`, and nothing else.
-/
namespace Certify

/-- The statement on a certificate's first line. -/
def statementOf (settings : Settings) (first : ByteArray) : Check Statement := do
  Statement.read settings (← Json.parse settings first)

/-- Checks a certificate, given as its lines. Returns further claims: those of `asked` that follow
too, and the bounds on each quantity. `Main.lean` does the same on lines that arrive one by one. -/
def check (settings : Settings) (asked : List String) (first : ByteArray) (rest : List ByteArray) :
    Check (List String) := do
  let statement ← statementOf settings first
  let accepted ← (statement.prove settings asked).run rest 1
  return accepted.implied.map (·.val) ++ accepted.bounds.map (·.val.claim)

/-- **If the checker accepts a certificate, the claims of its statement hold of its class**, and so
do the further claims that it returns. -/
theorem check_sound {settings asked first rest implied}
    (accepts : check settings asked first rest = .ok implied) :
    ∃ statement, statementOf settings first = .ok statement ∧ statement.Holds ∧
      ∀ source ∈ implied, statement.Implies settings source := by
  simp only [check, bind, Except.bind] at accepts
  split at accepts
  · contradiction
  next statement isRead =>
    split at accepts <;> cases accepts
    next accepted _ =>
      exact ⟨statement, isRead, accepted.holds, List.forall_mem_append.2
        ⟨List.forall_mem_map.2 fun one _ => one.property,
          List.forall_mem_map.2 fun one _ => one.property⟩⟩

end Certify
