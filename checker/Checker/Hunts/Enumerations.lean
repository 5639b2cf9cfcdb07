import Counting
/-! # Products and subsets, in lexicographic order -/
namespace Certify.Hunts

variable {α : Type}

/-- The ways to choose one item from each list. -/
def choices (options : List (List α)) : List (List α) :=
  options.foldr (fun items rest => items.flatMap fun a => rest.map (a :: ·)) [[]]

@[simp] theorem choices_nil : choices ([] : List (List α)) = [[]] := rfl

theorem choices_cons (items : List α) (options : List (List α)) :
    choices (items :: options) = items.flatMap fun a => (choices options).map (a :: ·) := rfl

theorem mem_choices [Inhabited α] {points : List Nat} (distinct : points.Nodup)
    {options : Nat → List α} {chosen : List α} :
    chosen ∈ choices (points.map options) ↔
      ∃ f : Nat → α, chosen = points.map f ∧ ∀ x ∈ points, f x ∈ options x := by
  induction points generalizing chosen with
  | nil => simp
  | cons x points ih =>
    have ⟨fresh, distinct⟩ := List.nodup_cons.1 distinct
    simp only [List.map_cons, choices_cons, List.mem_flatMap, List.mem_map, ih distinct,
      List.forall_mem_cons]
    constructor
    · rintro ⟨a, offered, _, ⟨f, rfl, others⟩, rfl⟩
      have other {z} (mem : z ∈ points) : z ≠ x := fun same => fresh (same ▸ mem)
      refine ⟨fun z => if z = x then a else f z, ?_, by simpa, fun z mem => ?_⟩
      · simpa using fun z mem => by simp [other mem]
      · simpa [other mem] using others z mem
    · rintro ⟨f, rfl, offered, others⟩
      exact ⟨_, offered, _, ⟨f, rfl, others⟩, rfl⟩

theorem nodup_choices {options : List (List α)} (distinct : ∀ items ∈ options, items.Nodup) :
    (choices options).Nodup := by
  induction options with
  | nil => simp
  | cons items options ih =>
    have ⟨first, rest⟩ := List.forall_mem_cons.1 distinct
    refine List.pairwise_flatMap.2 ⟨fun a _ => nodup_map (ih rest) (by simp), first.imp ?_⟩
    simp +contextual

/-- The increasing lists of `size` points below `n`, none of them before `first`. -/
def subsets (n : Nat) (size : Nat) (first : Nat := 0) : List (List Point) :=
  match size with
  | 0 => [[]]
  | size + 1 => (List.range' first (n - size - first)).flatMap fun x =>
    (subsets n size (x + 1)).map (x :: ·)

end Certify.Hunts
