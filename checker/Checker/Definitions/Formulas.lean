import Checker.Definitions.Values
/-! # Formulas on the parts of an unknown value

A loop over all maps or all subsets is too long to go through. Its body is turned into a formula
on the loop's element, the *unknown*, and a SAT solver does the rest. -/
namespace Certify.Python

/-- A way from a value to a part of it. -/
inductive Selector where
  /-- A map's value at the key in this position. -/
  | position (i : Nat)
  /-- Whether a set has this member. -/
  | has (member : Value)
  deriving DecidableEq, Hashable

def Selector.select : Selector → Value → Option Value
  | .position i, .map _ values => values[i]?
  | .has member, .set members => some (.ofBool (member ∈ members))
  | _, _ => none

/-- The last selector comes first. -/
abbrev Path := List Selector

def Path.follow (unknown : Value) : Path → Option Value
  | [] => some unknown
  | selector :: earlier => (follow unknown earlier).bind selector.select

/-- There is no negation. Each `hash` only makes it quick to find equal formulas. -/
inductive Formula where
  | always
  | never
  /-- This part of the unknown has this value. -/
  | is (path : Path) (value : Value)
  | and (hash : UInt64) (left right : Formula)
  | or (hash : UInt64) (left right : Formula)

namespace Formula

@[simp] def Holds (unknown : Value) : Formula → Prop
  | always => True
  | never => False
  | is path value => path.follow unknown = some value
  | and _ left right => left.Holds unknown ∧ right.Holds unknown
  | or _ left right => left.Holds unknown ∨ right.Holds unknown

instance : Hashable Formula where
  hash
    | always => 1
    | never => 2
    | is path value => mixHash (hash path) (hash value)
    | and cached .. | or cached .. => cached

/-- Formulas share their parts, so a part that is one object in memory is not gone through. -/
def decEq (a b : Formula) : Decidable (a = b) := withPtrEqDecEq a b fun _ =>
  match a, b with
  | always, always | never, never => isTrue rfl
  | is path value, is other same => decidable_of_iff (path = other ∧ value = same) (by simp)
  | and h a b, and k c d | or h a b, or k c d =>
    if differ : h ≠ k then isFalse (by simp [differ]) else
    have := decEq a c
    have := decEq b d
    decidable_of_iff (a = c ∧ b = d) (by simp_all)
  | always, never | always, is .. | always, and .. | always, or ..
  | never, always | never, is .. | never, and .. | never, or ..
  | is .., always | is .., never | is .., and .. | is .., or ..
  | and .., always | and .., never | and .., is .. | and .., or ..
  | or .., always | or .., never | or .., is .. | or .., and .. => isFalse nofun

instance : DecidableEq Formula := decEq

def both : Formula → Formula → Formula
  | never, _ | _, never => never
  | always, a | a, always => a
  | a, b => and (mixHash (mixHash 3 (hash a)) (hash b)) a b

def either : Formula → Formula → Formula
  | always, _ | _, always => always
  | never, a | a, never => a
  | a, b => or (mixHash (mixHash 5 (hash a)) (hash b)) a b

variable {unknown : Value} {a b : Formula}

@[simp] theorem holds_both : (a.both b).Holds unknown ↔ a.Holds unknown ∧ b.Holds unknown := by
  unfold both
  split <;> simp

@[simp] theorem holds_either : (a.either b).Holds unknown ↔ a.Holds unknown ∨ b.Holds unknown := by
  unfold either
  split <;> simp

def all (parts : List Formula) : Formula := parts.foldr both always

def any (parts : List Formula) : Formula := parts.foldr either never

@[simp] theorem holds_all {parts : List Formula} :
    (all parts).Holds unknown ↔ ∀ part ∈ parts, part.Holds unknown := by
  induction parts <;> simp_all [all]

@[simp] theorem holds_any {parts : List Formula} :
    (any parts).Holds unknown ↔ ∃ part ∈ parts, part.Holds unknown := by
  induction parts <;> simp_all [any]

end Formula

/-! ## Cases -/

/-- The values that something may have, each with a formula that holds if it has that value. -/
abbrev Cases := List (Value × Formula)

namespace Cases

def Allow (cases : Cases) (unknown v : Value) : Prop :=
  ∃ guard, (v, guard) ∈ cases ∧ guard.Holds unknown

def exactly (v : Value) : Cases := [(v, .always)]

def ofOption : Option Value → Cases
  | some v => exactly v
  | none => []

/-- Adds a case. Each value is listed once. -/
def add (v : Value) : Formula → Cases → Cases
  | .never, cases => cases
  | guard, [] => [(v, guard)]
  | guard, (w, other) :: rest =>
    if w = v then (w, other.either guard) :: rest else (w, other) :: add v guard rest

/-- Adds the cases of `more`, which count only if the condition holds. -/
def addIf (cases : Cases) (condition : Formula) (more : Cases) : Cases :=
  more.foldr (fun (v, guard) => add v (condition.both guard)) cases

/-- A single case needs no guard. -/
def tidy : Cases → Cases
  | [(v, _)] => exactly v
  | cases => cases

def bind (cases : Cases) (next : Value → Cases) : Cases :=
  tidy (cases.foldr (fun (v, guard) found => addIf found guard (next v)) [])

/-- A formula that holds if the value passes the test. -/
def guard (cases : Cases) (test : Value → Bool) : Formula :=
  if cases.all (test ·.1) then .always else .any ((cases.filter (test ·.1)).map (·.2))

/-- `yes` if the first condition holds, and `no` if the second does. A value that one side always
has needs no condition on the other, which keeps `and` and `or` as short as they are written. -/
def branch (first second : Formula) (yes no : Cases) : Cases :=
  let side (condition : Formula) (own other : Cases) : Cases :=
    own.map fun (v, guard) => (v, if other = exactly v then guard else condition.both guard)
  tidy ((addIf [] .always (side first yes no)).addIf .always (side second no yes))

variable {unknown v w : Value} {cases more : Cases} {condition : Formula}

@[simp] theorem allow_exactly : (exactly w).Allow unknown v ↔ v = w := by
  simp [Allow, exactly, and_assoc]

theorem allow_cons {guard : Formula} :
    Allow ((w, guard) :: cases) unknown v ↔
      v = w ∧ guard.Holds unknown ∨ cases.Allow unknown v := by
  simp [Allow, or_and_right, exists_or, and_assoc]

theorem allow_add {guard : Formula} :
    (add w guard cases).Allow unknown v ↔ v = w ∧ guard.Holds unknown ∨ cases.Allow unknown v := by
  fun_induction add w guard cases <;> simp [allow_cons, *] <;> grind

theorem allow_addIf : (cases.addIf condition more).Allow unknown v ↔
    cases.Allow unknown v ∨ condition.Holds unknown ∧ more.Allow unknown v := by
  induction more with
  | nil => simp [addIf, Allow]
  | cons case rest ih =>
    rw [addIf] at ih ⊢
    rw [List.foldr_cons, allow_add, ih, allow_cons, Formula.holds_both]
    grind

theorem Allow.tidy (allowed : cases.Allow unknown v) : cases.tidy.Allow unknown v := by
  unfold Cases.tidy
  split
  · obtain ⟨_, mem, _⟩ := allowed
    simp_all
  · exact allowed

theorem Allow.bind {next : Value → Cases} (allowed : cases.Allow unknown v)
    (later : (next v).Allow unknown w) : (cases.bind next).Allow unknown w := by
  refine .tidy ?_
  obtain ⟨guard, mem, holds⟩ := allowed
  induction mem with
  | head => exact allow_addIf.2 (.inr ⟨holds, later⟩)
  | tail _ _ ih => exact allow_addIf.2 (.inl ih)

theorem Allow.guard {test : Value → Bool} (allowed : cases.Allow unknown v) (passes : test v) :
    (cases.guard test).Holds unknown := by
  obtain ⟨guard, mem, holds⟩ := allowed
  unfold Cases.guard
  split
  · trivial
  · exact Formula.holds_any.2
      ⟨guard, List.mem_map.2 ⟨_, List.mem_filter.2 ⟨mem, passes⟩, rfl⟩, holds⟩

theorem allow_branch {first second : Formula} {yes no : Cases}
    (taken : first.Holds unknown ∧ yes.Allow unknown v ∨
      second.Holds unknown ∧ no.Allow unknown v) :
    (branch first second yes no).Allow unknown v := by
  refine .tidy ?_
  simp only [allow_addIf]
  obtain ⟨condition, guard, mem, holds⟩ | ⟨condition, guard, mem, holds⟩ := taken
  · exact .inl (.inr ⟨trivial, _, List.mem_map_of_mem mem, by split <;> simp [*]⟩)
  · exact .inr ⟨trivial, _, List.mem_map_of_mem mem, by split <;> simp [*]⟩

end Cases
end Certify.Python
