import Std.Data.HashSet
import Checker.Formulas.Term
import Checker.Trusted.Failure
/-! # A list of terms, variables first

A term is referred to by its place in the list. A *model* gives each place a value, such that each
term has the value of its operation. Each point and setting of the parameters gives one. -/
namespace Certify.Formulas
open OrderedField

/-- The variables of a list of terms. -/
structure Signature where
  point : List Scale
  parameters : List Scale

def Signature.size (σ : Signature) : Nat := σ.point.length + σ.parameters.length

def Signature.terms (σ : Signature) : List Term :=
  σ.point.map (Term.ofScale · true) ++ σ.parameters.map (Term.ofScale · false)

/-- The term at place `t` is an operation on earlier ones. -/
structure Term.Follows (term : Term) (t : Nat) (get : Nat → Term) : Prop where
  earlier : ∀ a ∈ term.args, a < t
  takes : term.op.takes (term.args.map get)
  eq_of : term = .of term.op term.args (term.args.map get)
  ends : OnGrid term.grid term.low ∧ OnGrid term.grid term.high

structure Terms (σ : Signature) where
  list : Array Term
  settings : Settings
  /-- Where an operation on some places was put. No proof relies on it. -/
  places : Std.HashMap (Op × List Nat) Nat := {}
  /-- How many operations have been asked for. -/
  work : Nat := 0
  size_le : σ.size ≤ list.size
  variables : ∀ t < σ.size, list.getD t default = σ.terms.getD t default
  operations : ∀ t < list.size, σ.size ≤ t → (list.getD t default).Follows t (list.getD · default)

variable {σ : Signature} {K : OrderedField} {t : Nat}

/-- A new list of terms that holds only the variables. -/
def Signature.start (σ : Signature) (settings : Settings) : Terms σ where
  list := σ.terms.toArray
  settings
  size_le := by simp [terms, size]
  variables := by simp
  operations t below above := by simp [terms, size] at below above; omega

/-- What a model says of the term at place `t`. -/
structure Term.Holds (term : Term) (t : Nat) (v : Nat → K) : Prop where
  value : term.op ≠ .variable → v t = term.op.apply (term.args.map v)
  allows : term.Allows (v t)

theorem Allowed.getElem {scales : List Scale} {values : List K} (allowed : Allowed scales values)
    {i : Nat} (below : i < scales.length) : scales[i].Allows (values.getD i 0) := by
  have inside : i < values.length := allowed.1 ▸ below
  have paired : (scales[i], values[i]) ∈ scales.zip values :=
    List.mem_iff_getElem.2 ⟨i, by simp; omega, by simp⟩
  simpa [inside] using allowed.2 _ paired

namespace Terms
variable (terms : Terms σ)

abbrev size : Nat := terms.list.size

/-- Past the end of the list it is a real variable, of which nothing is known. -/
def get (t : Nat) : Term := terms.list.getD t default

def Model (v : Nat → K) : Prop := ∀ t, (terms.get t).Holds t v

/-- The list `later` starts with this one. -/
def Extends (later : Terms σ) : Prop := terms.size ≤ later.size ∧ ∀ t < terms.size,
  later.get t = terms.get t

theorem get_coordinate (below : t < σ.point.length) : terms.get t = .ofScale σ.point[t] true := by
  simp [get, terms.variables t (Nat.lt_add_right _ below), Signature.terms, List.getElem?_append,
    below]

theorem get_parameter {j : Nat} (below : j < σ.parameters.length) :
    terms.get (σ.point.length + j) = .ofScale σ.parameters[j] false := by
  simp [get, terms.variables _ (Nat.add_lt_add_left below _), Signature.terms, below]

theorem get_outside (outside : terms.size ≤ t) : terms.get t = default := by simp [get, outside]

/-- A place holds a coordinate, a parameter, an operation, or nothing. -/
theorem cases_place (t : Nat) :
    t < σ.point.length ∨ (∃ j < σ.parameters.length, t = σ.point.length + j) ∨
      (σ.size ≤ t ∧ (terms.get t).Follows t terms.get) ∨ (σ.size ≤ t ∧ terms.get t = default) := by
  by_cases isVariable : t < σ.size
  · by_cases isCoordinate : t < σ.point.length
    · exact .inl isCoordinate
    · unfold Signature.size at isVariable
      exact .inr (.inl ⟨t - σ.point.length, by omega, by omega⟩)
  · by_cases inside : t < terms.size
    · exact .inr (.inr (.inl ⟨by omega, terms.operations t inside (by omega)⟩))
    · exact .inr (.inr (.inr ⟨by omega, terms.get_outside (by omega)⟩))

@[simp] theorem _root_.Certify.Formulas.Term.ofScale_fields (scale : Scale) (b : Bool) :
    (Term.ofScale scale b).op = .variable ∧ (Term.ofScale scale b).args = [] ∧
      (Term.ofScale scale b).usesPoint = b ∧ (Term.ofScale scale b).usesParameters = !b := by
  cases scale <;> exact ⟨rfl, rfl, rfl, rfl⟩

theorem follows (isOperation : (terms.get t).op ≠ .variable) :
    (terms.get t).Follows t terms.get := by
  rcases terms.cases_place t with below | ⟨j, below, rfl⟩ | ⟨_, follows⟩ | ⟨_, outside⟩
  · simp [terms.get_coordinate below] at isOperation
  · simp [terms.get_parameter below] at isOperation
  · exact follows
  · exact (isOperation (outside ▸ rfl)).elim

theorem args_lt {a : Nat} (mem : a ∈ (terms.get t).args) : a < t := by
  rcases terms.cases_place t with below | ⟨j, below, rfl⟩ | ⟨_, follows⟩ | ⟨_, outside⟩
  · simp [terms.get_coordinate below] at mem
  · simp [terms.get_parameter below] at mem
  · exact follows.earlier a mem
  · rw [outside] at mem; cases mem

/-- The ends of a term's range are on its grid. -/
theorem ends (t : Nat) : OnGrid (terms.get t).grid (terms.get t).low ∧
    OnGrid (terms.get t).grid (terms.get t).high := by
  have ofScale (scale b) : OnGrid (Term.ofScale scale b).grid (Term.ofScale scale b).low ∧
      OnGrid (Term.ofScale scale b).grid (Term.ofScale scale b).high := by
    cases scale
    · exact ⟨.whole _ 0, .whole _ 0⟩
    · exact ⟨.whole _ 0, .whole _ 1⟩
    · exact ⟨.whole .., .whole ..⟩
  rcases terms.cases_place t with below | ⟨j, below, rfl⟩ | ⟨_, follows⟩ | ⟨_, outside⟩
  · exact terms.get_coordinate below ▸ ofScale ..
  · exact terms.get_parameter below ▸ ofScale ..
  · exact follows.ends
  · exact outside ▸ ⟨.whole _ 0, .whole _ 0⟩

/-- The value of the term at place `t`, at the point `x` and with the setting `w`. -/
noncomputable def value (x w : List K) (t : Nat) : K :=
  if (terms.get t).op = .variable then
    if t < σ.point.length then x.getD t 0 else w.getD (t - σ.point.length) 0
  else (terms.get t).op.apply ((terms.get t).args.attach.map fun a => value x w a.val)
decreasing_by exact terms.args_lt a.property

variable {x w : List K}

theorem value_operation (isOperation : (terms.get t).op ≠ .variable) :
    terms.value x w t = (terms.get t).op.apply ((terms.get t).args.map (terms.value x w)) := by
  rw [value, if_neg isOperation, List.attach_map_val]

theorem value_coordinate (below : t < σ.point.length) : terms.value x w t = x.getD t 0 := by
  rw [value]; simp [terms.get_coordinate below, below]

theorem value_parameter {j : Nat} (below : j < σ.parameters.length) :
    terms.value x w (σ.point.length + j) = w.getD j 0 := by
  rw [value, if_pos (by simp [terms.get_parameter below]), if_neg (by omega),
    Nat.add_sub_cancel_left]

theorem map_value_coordinates (length : x.length = σ.point.length) :
    (List.range σ.point.length).map (terms.value x w) = x :=
  List.ext_getElem (by simp [length]) fun i _ below => by
    simp [terms.value_coordinate (length ▸ below), below]

theorem map_value_parameters (length : w.length = σ.parameters.length) :
    (List.range' σ.point.length σ.parameters.length).map (terms.value x w) = w :=
  List.ext_getElem (by simp [length]) fun i _ below => by
    simp [terms.value_parameter (length ▸ below), below]

theorem model_value (point : Allowed σ.point x) (setting : Allowed σ.parameters w) :
    terms.Model (terms.value x w) := by
  refine fun t => ⟨terms.value_operation, ?_⟩
  induction t using Nat.strongRecOn with | _ t ih => ?_
  rcases terms.cases_place t with below | ⟨j, below, rfl⟩ | ⟨_, follows⟩ | ⟨_, outside⟩
  · rw [terms.get_coordinate below, terms.value_coordinate below]
    exact Term.ofScale_allows (point.getElem below) _
  · rw [terms.get_parameter below, terms.value_parameter below]
    exact Term.ofScale_allows (setting.getElem below) _
  · have := Term.of_allows (terms.get t).args follows.takes fun a mem =>
      ih a (follows.earlier a mem)
    rwa [← follows.eq_of, ← terms.value_operation] at this
    exact fun isVariable => by simpa [isVariable, Op.takes] using follows.takes
  · exact fun finite => (finite (outside ▸ rfl)).elim

/-- A term's value depends only on the variables that it uses. -/
theorem value_congr {x' w' : List K} (point : (terms.get t).usesPoint → x = x')
    (setting : (terms.get t).usesParameters → w = w') :
    terms.value x w t = terms.value x' w' t := by
  induction t using Nat.strongRecOn with | _ t ih => ?_
  rcases terms.cases_place t with below | ⟨j, below, rfl⟩ | ⟨_, follows⟩ | ⟨_, outside⟩
  · simp only [terms.value_coordinate below, point (by simp [terms.get_coordinate below])]
  · simp only [terms.value_parameter below, setting (by simp [terms.get_parameter below])]
  · have isOperation : (terms.get t).op ≠ .variable := fun isVariable => by
      simpa [isVariable, Op.takes] using follows.takes
    simp only [terms.value_operation isOperation]
    rw [follows.eq_of] at point setting
    exact congrArg _ <| List.map_congr_left fun a mem => ih a (follows.earlier a mem)
      (fun uses => point (List.any_eq_true.2 ⟨_, List.mem_map_of_mem mem, uses⟩))
      (fun uses => setting (List.any_eq_true.2 ⟨_, List.mem_map_of_mem mem, uses⟩))
  · rw [point (outside ▸ rfl), setting (outside ▸ rfl)]

variable {terms} {later last : Terms σ}

theorem Extends.refl : terms.Extends terms := ⟨Nat.le_refl _, fun _ _ => rfl⟩

theorem Extends.trans (first : terms.Extends later) (second : later.Extends last) :
    terms.Extends last :=
  ⟨Nat.le_trans first.1 second.1, fun t below =>
    (second.2 t (Nat.lt_of_lt_of_le below first.1)).trans (first.2 t below)⟩

theorem Extends.model {v : Nat → K} (grown : terms.Extends later) (model : later.Model v) :
    terms.Model v := fun t => by
  by_cases inside : t < terms.size
  · exact grown.2 t inside ▸ model t
  · rw [terms.get_outside (by omega)]
    exact ⟨fun isOperation => (isOperation rfl).elim, fun finite => (finite rfl).elim⟩

theorem Extends.value (grown : terms.Extends later) (inside : t < terms.size) :
    later.value x w t = terms.value x w t := by
  induction t using Nat.strongRecOn with | _ t ih => ?_
  rw [Terms.value, Terms.value, List.attach_map_val, List.attach_map_val, grown.2 t inside,
    List.map_congr_left fun a mem =>
      ih a (terms.args_lt mem) (Nat.lt_trans (terms.args_lt mem) inside)]

/-- The roots and all the terms that they are made of, each after its operands. -/
def below (terms : Terms σ) (roots : List Nat) : List Nat := Id.run do
  let mut found : Std.HashSet Nat := {}
  let mut pending := roots.filter (· < terms.size)
  -- A term has at most three operands, so the loop ends by `break`.
  for _ in [:roots.length + 3 * terms.size] do
    let t :: rest := pending | break
    pending := if found.contains t then rest else (terms.get t).args ++ rest
    found := found.insert t
  return found.toList.mergeSort

end Certify.Formulas.Terms
