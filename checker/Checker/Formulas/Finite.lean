import Checker.Formulas.Compositions
/-! # All the values of variables that are finite -/
namespace Certify.Formulas
open OrderedField

variable {K : OrderedField} {count : Nat}

/-- The least value, and the number of values. -/
def Scale.extent? : Scale → Option (Int × Nat)
  | .real => none
  | .bool => some (0, 2)
  | .integers low high => some (low, (high + 1 - low).toNat)

def Scale.listing (scale : Scale) : List Rat :=
  scale.extent?.elim [] fun (low, count) => (List.range count).map fun n : Nat => (low + n : Int)

theorem Scale.allows_iff_listed {scale : Scale} {value : K} (finite : scale.extent?.isSome) :
    scale.Allows value ↔ ∃ r ∈ scale.listing, value = K.ofRat r := by
  cases scale with
  | real => cases finite
  | bool => simp [Allows, show bool.listing = [0, 1] by decide]
  | integers low high =>
    constructor
    · rintro ⟨n, above, below, rfl⟩
      exact ⟨n, List.mem_map.2 ⟨(n - low).toNat, List.mem_range.2 (by omega),
        congrArg _ (by omega)⟩, ofRat_intCast.symm⟩
    · rintro ⟨_, mem, rfl⟩
      obtain ⟨n, below, rfl⟩ := List.mem_map.1 mem
      have := List.mem_range.1 below
      exact ⟨low + n, by omega, by omega, ofRat_intCast⟩

/-- In how many ways the variables can take values. `none` if one of them is real. -/
def countValues : List Scale → Option Nat
  | [] => some 1
  | scale :: rest => scale.extent?.bind fun extent => (countValues rest).map (extent.2 * ·)

/-- Those ways, in lexicographic order. -/
def allValues (scales : List Scale) : List (List Rat) :=
  scales.foldr (init := [[]]) fun scale later => scale.listing.flatMap fun r => later.map (r :: ·)

theorem allValues_spec {scales : List Scale} (counted : countValues scales = some count) :
    (allValues scales).length = count ∧
      ∀ (K : OrderedField) (w : List K),
        Allowed scales w ↔ ∃ values ∈ allValues scales, w = values.map K.ofRat := by
  induction scales generalizing count with
  | nil => cases counted; simp [allValues, Allowed]
  | cons scale rest ih =>
    obtain ⟨extent, finite, counted⟩ := Option.bind_eq_some_iff.1 counted
    obtain ⟨later, countedRest, rfl⟩ := Option.map_eq_some_iff.1 counted
    obtain ⟨rfl, ih⟩ := ih countedRest
    have step : allValues (scale :: rest) =
        scale.listing.flatMap fun r => (allValues rest).map (r :: ·) := rfl
    refine ⟨by simp [step, Scale.listing, finite, Function.comp_def, List.map_const'],
      fun K w => ?_⟩
    have cons (a : K) (w) : Allowed (scale :: rest) (a :: w) ↔ scale.Allows a ∧ Allowed rest w := by
      simp only [Allowed, List.zip_cons_cons, List.forall_mem_cons, List.length_cons,
        Nat.add_right_cancel_iff, and_left_comm]
    simp only [Scale.allows_iff_listed (scale := scale) (by simp [finite]), ih] at cons
    simp only [step, List.mem_flatMap, List.mem_map]
    constructor
    · obtain _ | ⟨a, w⟩ := w
      · exact fun allowed => nomatch allowed.1
      intro allowed
      obtain ⟨⟨r, first, rfl⟩, values, others, rfl⟩ := (cons a w).1 allowed
      exact ⟨_, ⟨r, first, values, others, rfl⟩, rfl⟩
    · rintro ⟨_, ⟨r, first, values, others, rfl⟩, rfl⟩
      exact (cons ..).2 ⟨⟨r, first, rfl⟩, values, others, rfl⟩

def Domain.count? (domain : Domain) : Option Nat :=
  domain.listed.elim (countValues domain.coordinates) (·.length)

def Domain.points (domain : Domain) : List (List Rat) :=
  match domain.listed with
  | some points => points
  | none => allValues domain.coordinates

theorem Domain.points_spec {domain : Domain} (counted : domain.count? = some count) :
    domain.points.length = count ∧
      ∀ (K : OrderedField) (x : List K),
        domain.Has x → ∃ point ∈ domain.points, x = point.map K.ofRat := by
  obtain ⟨_, _ | points⟩ := domain
  · exact (allValues_spec counted).imp_right fun all K x inside => (all K x).1 inside.1
  · exact ⟨Option.some.inj counted, fun _ _ inside => inside.2 points rfl⟩

theorem Domain.has_of_mem_points {domain : Domain} {x : List Rat} (mem : x ∈ domain.points)
    (allowed : Allowed domain.coordinates (x.map K.ofRat)) : domain.Has (x.map K.ofRat) :=
  ⟨allowed, fun points (listed : _ = _) => ⟨x, by simpa [Domain.points, listed] using mem, rfl⟩⟩

end Certify.Formulas
