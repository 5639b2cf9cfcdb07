import Checker.Replays.Images
import Checker.Searches.Rows
/-! # Automorphisms of a table, and orbits under them -/
namespace Certify.Replay

/-- A permutation of the points under which the rows are rows again. -/
structure Automorphism (table : Table) where
  images : Array Point
  invertible : ∃ inverse : Point → Point,
    ∀ x, inverse (images.getD x x) = x ∧ images.getD (inverse x) (inverse x) = x
  keepsRows : ∀ h, table.members h →
    ∃ other, table.members other ∧ ∀ x < table.points, other x = h (images.getD x x)
  keepsDomain : ∀ x, images.getD x x < table.points → x < table.points

variable {table : Table} {kind : Kind} {size : Nat}

@[inline] def Automorphism.apply (g : Automorphism table) (x : Point) : Point := g.images.getD x x

/-- If a shattered set held the image of `P`, its image under the inverse would hold `P`. -/
theorem Excludes.image {P : List Point} (excludes : Excludes kind table.members size P)
    (g : Automorphism table) : Excludes kind table.members size (P.map g.apply) := by
  intro S witness holds
  obtain ⟨inverse, cancels⟩ := g.invertible
  refine excludes (S.map inverse) (witness.image fun h member => ?_) fun x mem =>
    List.mem_map.2 ⟨_, holds (List.mem_map_of_mem mem), (cancels x).1⟩
  obtain ⟨other, isMember, agrees⟩ := g.keepsRows h member
  refine ⟨other, isMember, fun x mem => ?_⟩
  rw [agrees _ (g.keepsDomain _ ((cancels x).2.symm ▸ witness.inside table.over mem)),
    (cancels x).2]

/-! ## Reading automorphisms -/

def invert (images : Array Point) : Array Point :=
  images.size.fold (init := .replicate images.size 0) fun x _ found =>
    found.setIfInBounds images[x] x

/-- `known` is the set of the `rows`. -/
def Automorphism.read (table : Table) (rows : List (Array Nat)) (known : Std.HashSet (Array Nat))
    (listed : rows = (List.range table.size).map (Searches.entriesAt table · (.range table.points)))
    (same : ∀ row ∈ known, row ∈ rows) (json : Json) : Check (Automorphism table) := do
  let n := table.points
  let ⟨images, below⟩ ← json.asIndices n "an automorphism"
  let ⟨length⟩ ← require (images.size = n) s!"an automorphism must have {n} entries"
  let inverse := invert images
  let ⟨cancels⟩ ← require (inverse.size = n ∧ (List.range n).all fun x =>
      inverse.getD (images.getD x x) (images.getD x x) == x &&
      images.getD (inverse.getD x x) (inverse.getD x x) == x)
    "an automorphism must be distinct"
  let ⟨mapped⟩ ← require (rows.all fun row => known.contains (images.map (row.getD · 0)))
    "an automorphism must map rows to rows"
  have fixed {map : Array Point} {x} (length : map.size = n) (outside : ¬ x < n) :
      map.getD x x = x := dif_neg (length ▸ outside)
  return {
    images
    invertible := ⟨fun x => inverse.getD x x, fun x => by
      by_cases inside : x < n
      · simpa only [Bool.and_eq_true, beq_iff_eq] using
          List.all_eq_true.1 cancels.2 x (List.mem_range.2 inside)
      · simp only [fixed length inside, fixed cancels.1 inside, and_self]⟩
    keepsDomain := fun x inside => Decidable.by_contra fun outside =>
      outside (fixed length outside ▸ inside)
    keepsRows := by
      subst listed
      rintro _ ⟨h, isRow, rfl⟩
      obtain ⟨other, isOther, equal⟩ := List.mem_map.1 (same _
        (List.all_eq_true.1 mapped _ (List.mem_map_of_mem (List.mem_range.2 isRow))))
      refine ⟨_, Table.row_mem (List.mem_range.1 isOther), fun x inside => ?_⟩
      have listed : x < images.size := length ▸ inside
      have image : images[x] < table.points := below _ (Array.getElem_mem listed)
      have entries : table.entries.entry other x = table.entries.entry h images[x] := by
        simpa [listed, inside, image] using congrArg (·[x]?) equal
      simp [Table.row, listed, inside, image, entries] }

def readAutomorphisms (settings : Settings) (table : Table) (json : Json) :
    Check (Array (Automorphism table)) := do
  let maps ← json.asList "automorphisms"
  if maps.isEmpty then return #[]
  table.allowDense settings
  let rows := (List.range table.size).map (Searches.entriesAt table · (.range table.points))
  maps.mapM (Automorphism.read table rows (.ofList rows) rfl (by simp))

/-! ## Orbits -/

/-- Adds to `reached` the points that are waiting, and all that the maps take them to. -/
def spread (maps : List (Automorphism table)) :
    (fuel : Nat) → (waiting : List Point) → (reached : Std.HashSet Point) → Std.HashSet Point
  | fuel + 1, x :: waiting, reached =>
    if reached.contains x then spread maps fuel waiting reached
    else spread maps fuel (maps.map (·.apply x) ++ waiting) (reached.insert x)
  | _, _, reached => reached

/-- Each point of the orbit adds one point to the waiting list for each map. -/
def orbit (maps : List (Automorphism table)) (x : Point) : Std.HashSet Point :=
  spread maps (table.points * maps.length + 1) [x] ∅

theorem orbit_induction {maps : List (Automorphism table)} {P : Point → Prop} {x : Point}
    (first : P x) (step : ∀ g ∈ maps, ∀ y, P y → P (g.apply y)) : ∀ y ∈ orbit maps x, P y := by
  suffices ∀ fuel waiting reached, (∀ y ∈ waiting, P y) → (∀ y ∈ reached, P y) →
      ∀ y ∈ spread maps fuel waiting reached, P y from this _ _ _ (by simpa) (by simp)
  intro fuel waiting reached allWaiting allReached
  fun_induction spread maps fuel waiting reached with
  | case1 _ _ _ _ _ ih => exact ih (List.forall_mem_cons.1 allWaiting).2 allReached
  | case2 _ _ _ _ _ ih =>
    have ⟨next, later⟩ := List.forall_mem_cons.1 allWaiting
    have images := List.forall_mem_map.2 fun g mem => step g mem _ next
    exact ih (List.forall_mem_append.2 ⟨images, later⟩)
      fun y mem => (Std.HashSet.mem_insert.1 mem).elim (eq_of_beq · ▸ next) (allReached y)
  | case3 => exact allReached

end Certify.Replay
