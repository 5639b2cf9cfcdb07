import Std.Tactic.BVDecide.LRAT
/-!
# Run Lean's verified LRAT checker

    lean --run CheckRefutation.lean NAME...

This shows by NAME.lrat that NAME.cnf is unsatisfiable. It says nothing of what the clauses mean.
-/
open Std.Sat Std.Tactic.BVDecide

/-- One clause a line. DIMACS counts variables from 1, and Lean from 0. -/
def readClause (line : String) : Option (CNF.Clause Nat) := do
  let numbers ← ((line.splitOn " ").filter (· != "")).mapM String.toInt?
  guard (numbers.getLast? == some 0 && !numbers.dropLast.contains 0)
  return numbers.dropLast.map fun literal => (literal.natAbs - 1, decide (literal > 0))

def readCNF (path : System.FilePath) : IO (CNF Nat) := do
  let mut clauses := #[]
  for line in ← IO.FS.lines path do
    unless line.isEmpty || line.startsWith "c" || line.startsWith "p" do
      let some clause := readClause line | throw (.userError s!"not a clause: {line}")
      clauses := clauses.push clause
  return ⟨clauses⟩

/-- The type allows no answer but a proof that `cnf` is unsatisfiable. -/
def refute (cnf : CNF Nat) (proof : Array LRAT.IntAction) : Option (PLift cnf.Unsat) :=
  if accepted : LRAT.check proof cnf then some ⟨LRAT.check_sound proof cnf accepted⟩ else none

def main (names : List String) : IO UInt32 := do
  for name in names do
    let cnf ← readCNF (name ++ ".cnf")
    if (refute cnf (← LRAT.loadLRATProof (name ++ ".lrat"))).isNone then
      IO.println s!"refused {name}"
      return 1
    IO.println s!"unsatisfiable {name}"
  return 0

#print axioms refute
