import Checker.Bitsets.Columns
import Checker.Bitsets.Subsets
import Checker.Searches.Rows
/-! # Upper bounds on the teaching dimensions, from a teaching set for each hypothesis -/
namespace Certify.Searches

variable {table : Table} {columns : Columns table} {among : Bitset} {most : Nat}

/-- A row, and the points that should teach it. -/
structure Lesson (table : Table) where
  row : Fin table.size
  points : Array Point
  inside : ∀ x ∈ points, x < table.points

/-- Those of the rivals that agree with the row on its points. -/
def Lesson.confused (lesson : Lesson table) (columns : Columns table) (rivals : Bitset) : Bitset :=
  lesson.points.foldl (init := rivals) fun rivals x =>
    rivals ∩ columns.rows x (table.entries.entry lesson.row x)

theorem Lesson.not_hard (lesson : Lesson table) (total : table.toClass.Total) {G : Class}
    (within : ∀ f, G f → ∃ g < table.size, g ∈ among ∧ f = table.row g)
    (teaches : (lesson.confused columns (among \ .single lesson.row)).isEmpty)
    (short : lesson.points.size ≤ most) : ¬ HardToTeach G (most + 1) (table.row lesson.row) := by
  suffices Teaches G (table.row lesson.row) lesson.points.toList from
    fun hard => Nat.not_lt.2 short (hard _ this)
  intro f member agrees
  obtain ⟨g, isRow, mem, rfl⟩ := within f member
  refine congrArg _ (Decidable.byContradiction fun other => Bitset.isEmpty_iff.1 teaches g ?_)
  refine Array.foldl_induction (fun _ rivals => g ∈ rivals) (by simp [mem, other]) ?_
  intro i rivals remains
  have listed : lesson.points[i] ∈ lesson.points := Array.getElem_mem _
  refine Bitset.mem_inter.2 ⟨remains, Columns.mem_rows.2 ⟨isRow, ?_⟩⟩
  rw [agrees _ (Array.mem_toList_iff.2 listed),
    row_eq_entry total lesson.row.isLt (lesson.inside _ listed)]

/-- The first row that its points do not teach, with a rival that they leave. If the teaching is
recursive, a row is no rival once it has been taught. -/
def firstConfusion (columns : Columns table) (recursive : Bool) :
    List (Lesson table) → (among : Bitset) → Option (Nat × Nat)
  | [], _ => none
  | lesson :: later, among =>
    let rivals := among \ .single lesson.row
    let confused := lesson.confused columns rivals
    if confused.isEmpty then
      firstConfusion columns recursive later (if recursive then rivals else among)
    else some (lesson.row, confused.lowest)

variable {lessons : List (Lesson table)} (total : table.toClass.Total)
  (short : ∀ lesson ∈ lessons, lesson.points.size ≤ most)
include total short

theorem all_taught (taught : firstConfusion columns false lessons (.range table.size) = none) :
    ∀ lesson ∈ lessons, ¬ HardToTeach table.members (most + 1) (table.row lesson.row) := by
  induction lessons with
  | nil => simp
  | cons lesson later ih =>
    have ⟨isShort, areShort⟩ := List.forall_mem_cons.1 short
    simp only [firstConfusion] at taught
    split at taught
    next teaches =>
      refine List.forall_mem_cons.2 ⟨lesson.not_hard total ?_ teaches isShort, ih areShort taught⟩
      exact fun _ ⟨g, isRow, same⟩ => ⟨g, isRow, Bitset.mem_range.2 isRow, same⟩
    next => cases taught

/-- In any subclass, the member that is taught first is told from all the others. -/
theorem first_taught (taught : firstConfusion columns true lessons among = none) {G : Class}
    (within : ∀ f, G f → ∃ g < table.size, g ∈ among ∧ f = table.row g)
    (hard : ∀ f, G f → HardToTeach G (most + 1) f) :
    ∀ lesson ∈ lessons, ¬ G (table.row lesson.row) := by
  induction lessons generalizing among with
  | nil => simp
  | cons lesson later ih =>
    have ⟨isShort, areShort⟩ := List.forall_mem_cons.1 short
    simp only [firstConfusion] at taught
    split at taught
    next teaches =>
      have absent := mt (hard _) (lesson.not_hard total within teaches isShort)
      refine List.forall_mem_cons.2 ⟨absent, ih areShort taught fun f member => ?_⟩
      obtain ⟨g, isRow, mem, rfl⟩ := within f member
      have other : g ≠ lesson.row := fun same => absent (same ▸ member)
      exact ⟨g, isRow, by simp [mem, other], rfl⟩
    next => cases taught

omit total short

/-- A lesson for each row, in the order given. -/
def readLessons (step : Step) (table : Table) :
    Check { all : List (Lesson table) // ∀ h < table.size, ∃ lesson ∈ all, lesson.row = h } := do
  let rows ← (step.keys.get "hypotheses").asListOf table.size "hypotheses"
  let sets ← (step.keys.get "sets").asListOf table.size "sets"
  let lessons ← (rows.zip sets).mapM fun (row, set) => do
    let ⟨points, inside⟩ ← set.asIndices table.points "points"
    return ({ row := ← row.asIndex table.size "a hypothesis", points, inside } : Lesson table)
  let missed := Bitset.range table.size \ .ofArray table.size (lessons.map (·.row))
  let ⟨complete⟩ ← require missed.isEmpty "hypotheses must be distinct"
  return ⟨lessons.toList, fun h isRow => by
    simpa [missed, isRow] using Bitset.isEmpty_iff.1 complete h⟩

/-- Each set tells its hypothesis from all the others or, if recursive, from the later ones. -/
def teachingSets : TableRule := fun step table valid => do
  step.keys.expectKeys ["dimension", "hypotheses", "sets"]
  let ⟨total⟩ ← table.requireTotal valid
  let ⟨lessons, complete⟩ ← readLessons step table
  table.allowDense step.settings
  let columns ← table.columns valid step.settings
  let most := (lessons.map (·.points.size)).max?.getD 0
  have short (lesson) (mem : lesson ∈ lessons) : lesson.points.size ≤ most :=
    List.le_max?_getD_of_mem (List.mem_map.2 ⟨lesson, mem, rfl⟩)
  let teach (recursive : Bool) :
      Check (PLift (firstConfusion columns recursive lessons (.range table.size) = none)) :=
    match firstConfusion columns recursive lessons (.range table.size) with
    | none => pure ⟨rfl⟩
    | some (h, rival) => reject s!"the set of hypothesis {h} does not tell it from {rival}"
  match ← step.dimension with
  | .teaching =>
    let ⟨taught⟩ ← teach false
    return .below .teaching (most + 1) valid.proper <| by
      rintro ⟨_, ⟨h, isRow, rfl⟩, hard⟩
      obtain ⟨lesson, mem, rfl⟩ := complete h isRow
      exact all_taught total short taught lesson mem hard
  | .recursiveTeaching =>
    let ⟨taught⟩ ← teach true
    return .below .recursiveTeaching (most + 1) valid.proper <| by
      rintro ⟨G, ⟨f, member⟩, all⟩
      obtain ⟨h, isRow, rfl⟩ := (all f member).1
      obtain ⟨lesson, mem, rfl⟩ := complete h isRow
      refine first_taught total short taught (fun f member => ?_) (all · · |>.2) lesson mem member
      exact (all f member).1.imp fun _ ⟨isRow, same⟩ => ⟨isRow, Bitset.mem_range.2 isRow, same⟩
  | other => wrongDimension other

end Certify.Searches
