import ReductionTrees
import Checker.Formulas.Numbers
import Checker.Trusted.Formulas.Meaning
/-! # A composition as one formula

Its parameters are those of the copies of its base, one after the other: the nodes of a tree in
preorder, or the units of a network layer by layer. -/
namespace Certify.Formulas

variable {K : OrderedField} {α : Type}

/-- The first `count` runs of `length` items. -/
def runs (length : Nat) : (count : Nat) → List α → List (List α)
  | 0, _ => []
  | count + 1, items => items.take length :: runs length count (items.drop length)

theorem runs_map {β : Type} (f : α → β) (length count : Nat) (items : List α) :
    runs length count (items.map f) = (runs length count items).map (·.map f) := by
  induction count generalizing items <;> simp [runs, ← List.map_drop, *]

open Classical in
/-- The tree with these functions at its nodes, in preorder. -/
noncomputable def treeOf : Shape → List (List K → K) → List K → K
  | .leaf y, _, _ => K.ofInt y
  | .node left right, test :: rest, x =>
    if test x = 0 then treeOf left (rest.take left.nodes) x
    else treeOf right (rest.drop left.nodes) x
  | .node .., [], _ => 0

/-- The network with these functions as its units, layer by layer. -/
def networkOf (arity : Nat) : List Nat → List (List K → K) → List K → K
  | [], _, outputs => outputs.headD 0
  | width :: later, units, x =>
    networkOf arity later (units.drop width) ((units.take width).map (· (x.rightpad arity 0)))

theorem treeFunctions_iff {base : Functions K} {shape : Shape} {f : List K → K} :
    treeFunctions base shape f ↔
      ∃ units, units.length = shape.nodes ∧ (∀ unit ∈ units, base unit) ∧
        f = treeOf shape units := by
  induction shape generalizing f with
  | leaf y => exact ⟨fun same => ⟨[], rfl, nofun, same⟩, fun ⟨_, _, _, same⟩ => same⟩
  | node left right ihLeft ihRight =>
    constructor
    · rintro ⟨test, l, r, member, inLeft, inRight, rfl⟩
      obtain ⟨first, length, allFirst, rfl⟩ := ihLeft.1 inLeft
      obtain ⟨second, _, allSecond, rfl⟩ := ihRight.1 inRight
      exact ⟨test :: (first ++ second), by simp [Shape.nodes, *],
        List.forall_mem_cons.2 ⟨member, List.forall_mem_append.2 ⟨allFirst, allSecond⟩⟩,
        funext fun _ => by simp [treeOf, ← length]⟩
    · rintro ⟨_ | ⟨test, rest⟩, length, all, rfl⟩
      · cases length
      have length : rest.length = left.nodes + right.nodes := Nat.succ.inj length
      have ⟨member, all⟩ := List.forall_mem_cons.1 all
      refine ⟨test, _, _, member, ihLeft.2 ⟨rest.take left.nodes, by simp [length], ?_, rfl⟩,
        ihRight.2 ⟨rest.drop left.nodes, by simp [length], ?_, rfl⟩, rfl⟩
      · exact fun _ mem => all _ (List.mem_of_mem_take mem)
      · exact fun _ mem => all _ (List.mem_of_mem_drop mem)

theorem networkFunctions_iff {base : Functions K} {arity : Nat} {layers : List Nat}
    {f : List K → K} :
    networkFunctions base arity layers f ↔
      ∃ units, units.length = layers.sum ∧ (∀ unit ∈ units, base unit) ∧
        f = networkOf arity layers units := by
  induction layers generalizing f with
  | nil => exact ⟨fun same => ⟨[], rfl, nofun, same⟩, fun ⟨_, _, _, same⟩ => same⟩
  | cons width later ih =>
    constructor
    · rintro ⟨first, rest, rfl, allFirst, inRest, rfl⟩
      obtain ⟨second, length, allSecond, rfl⟩ := ih.1 inRest
      exact ⟨first ++ second, by simp [length], List.forall_mem_append.2 ⟨allFirst, allSecond⟩,
        funext fun _ => by simp [networkOf]⟩
    · rintro ⟨units, length, all, rfl⟩
      refine ⟨units.take width, _, by simp [length], fun _ mem => all _ (List.mem_of_mem_take mem),
        ih.2 ⟨units.drop width, by simp [length], ?_, rfl⟩, rfl⟩
      exact fun _ mem => all _ (List.mem_of_mem_drop mem)

theorem allowed_append {first second : List Scale} {values : List K} :
    Allowed (first ++ second) values ↔
      Allowed first (values.take first.length) ∧ Allowed second (values.drop first.length) := by
  by_cases enough : first.length ≤ values.length
  · have length : first.length = (values.take first.length).length := by simp [enough]
    conv => lhs; rw [← values.take_append_drop first.length]
    simp only [Allowed, List.zip_append length, List.forall_mem_append,
      List.length_append, ← length, Nat.add_left_cancel_iff, true_and, and_left_comm]
  · exact iff_of_false (fun ⟨length, _⟩ => by simp at length; omega)
      fun ⟨⟨length, _⟩, _⟩ => by simp at length; omega

/-- So many members of a base are given by one long setting. -/
theorem copies_iff {β : Type} {scales : List Scale} {Meets : List K → Prop} {label : List K → β}
    {count : Nat} {units : List β} :
    (units.length = count ∧ ∀ unit ∈ units, ∃ w, (Allowed scales w ∧ Meets w) ∧ unit = label w) ↔
      ∃ w, (Allowed (List.replicate count scales).flatten w ∧
        ∀ own ∈ runs scales.length count w, Meets own) ∧
        units = (runs scales.length count w).map label := by
  induction count generalizing units with
  | zero => simp +contextual [runs, Allowed]
  | succ count ih =>
    simp only [List.replicate_succ, List.flatten_cons, allowed_append, runs, List.forall_mem_cons]
    constructor
    · obtain _ | ⟨unit, rest⟩ := units
      · nofun
      rintro ⟨length, all⟩
      obtain ⟨⟨own, ⟨allowed, meets⟩, rfl⟩, later⟩ := List.forall_mem_cons.1 all
      obtain ⟨w, others, rfl⟩ := ih.1 ⟨Nat.succ.inj length, later⟩
      refine ⟨own ++ w, ?_⟩
      rw [List.take_left' allowed.1, List.drop_left' allowed.1]
      exact ⟨⟨⟨allowed, others.1⟩, meets, others.2⟩, rfl⟩
    · rintro ⟨w, ⟨allowed, meets⟩, rfl⟩
      have ⟨length, all⟩ := ih.2 ⟨_, ⟨allowed.2, meets.2⟩, rfl⟩
      exact ⟨congrArg (· + 1) length, List.forall_mem_cons.2 ⟨⟨_, ⟨allowed.1, meets.1⟩, rfl⟩, all⟩⟩

namespace Composition

def parameters : Composition → List Scale
  | .formula it => it.parameters
  | .tree shape base => (List.replicate shape.nodes base.parameters).flatten
  | .network _ layers base => (List.replicate layers.sum base.parameters).flatten

/-- The parameters of each of so many copies. -/
abbrev shares (base : Composition) (count : Nat) (w : List α) : List (List α) :=
  runs base.parameters.length count w

/-- The setting meets the condition `where`. -/
def Meets : Composition → List K → Prop
  | .formula it, w => ∀ condition ∈ it.condition, condition.value w ≠ 0
  | .tree shape base, w => ∀ own ∈ base.shares shape.nodes w, base.Meets own
  | .network _ layers base, w => ∀ own ∈ base.shares layers.sum w, base.Meets own

/-- The label that the setting `w` gives a point. -/
noncomputable def label : Composition → (w x : List K) → K
  | .formula it, w => fun x => it.label.value (x ++ w)
  | .tree shape base, w => treeOf shape ((base.shares shape.nodes w).map base.label)
  | .network _ layers base, w =>
    networkOf base.domain.coordinates.length layers ((base.shares layers.sum w).map base.label)

def hasCondition : Composition → Bool
  | .formula it => it.condition.isSome
  | .tree _ base | .network _ _ base => base.hasCondition

/-- The setting gives a hypothesis. -/
abbrev Allows (it : Composition) (w : List K) : Prop := Allowed it.parameters w ∧ it.Meets w

theorem functions_iff {it : Composition} {f : List K → K} :
    it.functions f ↔ ∃ w, it.Allows w ∧ f = it.label w := by
  induction it generalizing f with
  | formula it => simp only [functions, Formula.functions, Allows, and_assoc]; rfl
  | tree _ _ ih | network _ _ _ ih =>
    simp only [functions, treeFunctions_iff, networkFunctions_iff, ih, ← and_assoc (a := _ = _),
      copies_iff]
    exact ⟨fun ⟨_, ⟨w, allowed, rfl⟩, same⟩ => ⟨w, allowed, same⟩,
      fun ⟨w, allowed, same⟩ => ⟨_, ⟨w, allowed, rfl⟩, same⟩⟩

theorem meets_of_no_condition {it : Composition} (none : it.hasCondition = false) (w : List K) :
    it.Meets w := by
  induction it generalizing w with
  | formula it => simp_all [hasCondition, Meets]
  | tree _ _ ih | network _ _ _ ih => exact fun own _ => ih none own

open Classical in
noncomputable def hypothesis (it : Composition) (w x : List K) : Option K :=
  if it.domain.Has x then some (it.label w x) else none

theorem hypothesis_eq_some {it : Composition} {w x : List K} {y : K} :
    it.hypothesis w x = some y ↔ it.domain.Has x ∧ it.label w x = y := by simp [hypothesis]

theorem members_iff {it : Composition} {h : List K → Option K} :
    (Family.composition it).members K h ↔ ∃ w, it.Allows w ∧ h = it.hypothesis w := by
  simp only [Family.members, Domain.classOf, functions_iff]
  exact ⟨fun ⟨_, ⟨w, allowed, rfl⟩, same⟩ => ⟨w, allowed, same⟩,
    fun ⟨w, allowed, same⟩ => ⟨_, ⟨w, allowed, rfl⟩, same⟩⟩

end Certify.Formulas.Composition
