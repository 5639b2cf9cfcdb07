import Checker.Core.Rules
import Checker.Formulas.Compiled
/-! # The cases of some finite parameters: the label, written again with their values in place -/
namespace Certify.Formulas
open OrderedField Build

variable {σ : Signature} {K : OrderedField} {v : Nat → K}

/-- Some parameters, by their numbers, each with a value. -/
abbrev Case := List (Nat × Int)

def Case.Includes (case : Case) (w : List K) : Prop := ∀ fixed ∈ case, w[fixed.1]? = K.ofInt fixed.2

/-- The least and the greatest value of a finite variable. -/
def Scale.ends? : Scale → Option (Int × Int)
  | .real => none
  | .bool => some (0, 1)
  | .integers low high => some (low, high)

/-- A parameter whose value is one of `count` integers, from `low` on. -/
structure FiniteParameter (scales : List Scale) where
  number : Nat
  low : Int
  count : Nat
  has : ∀ {K : OrderedField} {w : List K}, Allowed scales w →
    ∃ n < count, w[number]? = K.ofInt (low + n)

theorem Scale.Allows.between {scale : Scale} {value : K} {low high : Int}
    (allowed : scale.Allows value) (ends : scale.ends? = some (low, high)) :
    ∃ n < (high + 1 - low).toNat, value = K.ofInt (low + n) := by
  cases scale <;> cases ends
  · exact allowed.elim (fun zero => ⟨0, by decide, by simpa⟩) fun one => ⟨1, by decide, by simpa⟩
  · obtain ⟨n, above, below, rfl⟩ := allowed
    exact ⟨(n - low).toNat, by omega, congrArg _ (by omega)⟩

def FiniteParameter.find (scales : Array Scale) (j : Nat) : Check (FiniteParameter scales.toList) :=
  match ends : scales[j]?.bind Scale.ends? with
  | none => reject "only finite parameters have cases"
  | some (low, high) => return ⟨j, low, (high + 1 - low).toNat, fun {_ w} allowed => by
    obtain ⟨scale, found, ends⟩ := Option.bind_eq_some_iff.1 ends
    obtain ⟨below, rfl⟩ := Array.getElem?_eq_some_iff.1 found
    have inside : j < w.length := allowed.1 ▸ below
    simpa [inside] using (allowed.getElem (i := j) below).between ends⟩

/-- Their joint values, in lexicographic order. -/
def jointValues {scales : List Scale} (fixed : List (FiniteParameter scales)) : List Case :=
  fixed.foldr (init := [[]]) fun parameter later =>
    (List.range parameter.count).flatMap fun n : Nat =>
      later.map ((parameter.number, parameter.low + n) :: ·)

theorem exists_case {scales : List Scale} (fixed : List (FiniteParameter scales)) {w : List K}
    (allowed : Allowed scales w) : ∃ case ∈ jointValues fixed, case.Includes w := by
  induction fixed with
  | nil => exact ⟨[], .head _, nofun⟩
  | cons parameter fixed ih =>
    obtain ⟨case, listed, includes⟩ := ih
    obtain ⟨n, below, value⟩ := parameter.has allowed
    exact ⟨_, List.mem_flatMap.2 ⟨n, List.mem_range.2 below, List.mem_map_of_mem listed⟩,
      List.forall_mem_cons.2 ⟨value, includes⟩⟩

/-- Cases that between them include every setting. -/
abbrev Cases (it : Composition) := { cases : List Case //
  ∀ {K : OrderedField} {w : List K}, Allowed it.parameters w → ∃ case ∈ cases, case.Includes w }

/-- The cases of the parameters that the key `cases` numbers. -/
def Compiled.readCases {it : Composition} (compiled : Compiled it) (step : Step) :
    Check (Cases it) := do
  let scales := it.parameters.toArray
  let ⟨numbers, _⟩ ← (step.keys.get "cases").asIndices scales.size "cases"
  ensure (allDistinct numbers.toList) "cases must be distinct"
  let fixed : List (FiniteParameter it.parameters) ←
    numbers.toList.mapM (FiniteParameter.find scales)
  let limit := step.settings.expansion
  let work := fixed.foldl (fun work parameter => min (work * parameter.count) (limit.most + 1))
    (10 * (compiled.terms.work + it.signature.size))
  limit.allow work "the cases"
  return ⟨jointValues fixed, exists_case fixed⟩

/-- Puts the case's numbers among the terms for the parameters. -/
def Case.substitute (places : Array Nat) : Case → Build σ (List Nat)
  | [] => pure places.toList
  | (j, n) :: later => number n >>= fun t => substitute (places.setIfInBounds j t) later

theorem Case.substitute_gives {case : Case} {w : List K} {places : Array Nat}
    (includes : case.Includes w) (values : places.toList.map v = w) :
    (case.substitute places : Build σ _).Gives v (·.map v = w) := by
  induction case generalizing places with
  | nil => exact .pure values
  | cons fixed later ih =>
    have ⟨here, others⟩ := List.forall_mem_cons.1 includes
    refine (Gives.number _).bind fun t value => ih others ?_
    obtain ⟨below, same⟩ := List.getElem?_eq_some_iff.1 here
    rw [Array.toList_setIfInBounds, List.map_set, values, value, ofRat_intCast, ← same,
      List.set_getElem_self]

def Composition.writeCase (it : Composition) (case : Case) : Build it.signature Nat :=
  case.substitute it.signature.parameterPlaces.toArray >>= fun w =>
    it.write .plain w it.signature.pointPlaces

theorem Composition.writeCase_gives (it : Composition) {case : Case}
    (includes : case.Includes (it.signature.parameterPlaces.map v)) :
    (it.writeCase case).Gives v
      (v · = it.label (it.signature.parameterPlaces.map v) (it.signature.pointPlaces.map v)) :=
  (Case.substitute_gives includes rfl).bind fun _ same => same ▸ it.write_gives ..

/-- The label of one case, in a list of terms of its own. -/
structure WrittenCase (it : Composition) (case : Case) where
  terms : Terms it.signature
  root : Nat
  value_root : ∀ {K : OrderedField} {x w : List K}, Allowed it.domain.coordinates x →
    Allowed it.parameters w → case.Includes w → terms.value x w root = it.label w x

def Composition.writtenCase (it : Composition) (settings : Settings) (case : Case) :
    Check (WrittenCase it case) := do
  let ⟨⟨root, terms, sound⟩, _⟩ ← (it.writeCase case).run (it.signature.start settings)
  return ⟨terms, root, fun {_ x w} point setting includes => by
    have parameters : it.signature.parameterPlaces.map (terms.value x w) = w :=
      terms.map_value_parameters setting.1
    have coordinates : it.signature.pointPlaces.map (terms.value x w) = x :=
      terms.map_value_coordinates point.1
    have := sound (it.writeCase_gives (parameters.symm ▸ includes))
      (terms.model_value point setting)
    rwa [parameters, coordinates] at this⟩

end Certify.Formulas
