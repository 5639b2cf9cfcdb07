import Lean
/-! # A command that looks for ways round Lean's kernel

`#print axioms` is not enough for a program: the compiler may run other code than the kernel saw. -/
open Lean Elab Command

namespace Audit

def standardAxioms : List Name := [``propext, ``Classical.choice, ``Quot.sound]

/-- The declarations that are neither Lean's own nor those of this file. -/
def ownDeclarations (environment : Environment) : Array ConstantInfo := Id.run do
  let isOfThisFile (name : Name) := (privateToUserName name).getRoot == `Audit
  let mut found := environment.constants.foldStage2
    (fun found name info => if isOfThisFile name then found else found.push info) #[]
  for name in environment.header.moduleNames, module in environment.header.moduleData do
    unless [`Init, `Std, `Lean].contains name.getRoot || name == `Audit.Command do
      found := found ++ module.constants
  return found

/-- Why the compiled code of a declaration might not be what its definition says. -/
def escape? (environment : Environment) (info : ConstantInfo) : Option String :=
  -- Lean compiles a recursion that it has proved to end through a twin, which it marks as partial.
  -- No `def` can be so marked: `partial def` makes an opaque constant.
  let isTwin := (Compiler.isUnsafeRecName? info.name).isSome
  if info.isUnsafe then some "is unsafe"
  else if info matches .opaqueInfo _ then some "is partial or opaque"
  else if info.isPartial != isTwin then some "is partial, or poses as a twin"
  else if (Compiler.getImplementedBy? environment info.name).isSome then some "has implemented_by"
  else if isExtern environment info.name then some "is extern"
  else if (getExportNameFor? environment info.name).isSome then some "is exported"
  else if hasInitAttr environment info.name || isIOUnitInitFn environment info.name then
    some "runs at the start"
  else none

/-- Prints the axioms of a theorem. Fails if any declaration in scope has an axiom beyond Lean's
three, or escapes the kernel. That covers the lemmas of `@[csimp]`, which no theorem cites. -/
elab "#audit " main:ident : command => do
  let environment ← getEnv
  let declarations := ownDeclarations environment
  for info in declarations do
    if let some reason := escape? environment info then throwError "{info.name} {reason}"
    for name in ← collectAxioms info.name do
      unless standardAxioms.contains name do throwError "{info.name} depends on the axiom {name}"
  let main ← liftCoreM (realizeGlobalConstNoOverload main)
  let axioms := ", ".intercalate ((← collectAxioms main).toList.map toString)
  logInfo s!"{main} depends on the axioms {axioms}; {declarations.size} declarations audited"

end Audit
