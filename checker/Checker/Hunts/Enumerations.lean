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

theorem length_choices (options : List (List α)) :
    (choices options).length = options.foldr (·.length * ·) 1 := by
  induction options with
  | nil => rfl
  | cons items options ih => simp [choices_cons, ih, List.map_const']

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

variable {n size first : Nat} {S : List Point}

theorem mem_subsets : S ∈ subsets n size first ↔
    S.length = size ∧ S.Pairwise (· < ·) ∧ ∀ x ∈ S, first ≤ x ∧ x < n := by
  induction size generalizing S first with
  | zero => cases S <;> simp [subsets]
  | succ size ih =>
    simp only [subsets, List.mem_flatMap, List.mem_map, List.mem_range'_1, ih]
    constructor
    · rintro ⟨x, room, S, ⟨rfl, increasing, between⟩, rfl⟩
      refine ⟨rfl, List.pairwise_cons.2 ⟨fun z mem => (between z mem).1, increasing⟩, ?_⟩
      grind
    · rintro ⟨length, increasing, between⟩
      obtain _ | ⟨x, S⟩ := S
      · cases length
      have ⟨least, increasing⟩ := List.pairwise_cons.1 increasing
      have later z (mem : z ∈ S) : x + 1 ≤ z ∧ z < n := ⟨least z mem, (between z (.tail _ mem)).2⟩
      have room := List.Nodup.length_le_of_subset (increasing.imp Nat.ne_of_lt)
        (l₂ := List.range' (x + 1) (n - (x + 1))) fun z mem => by grind
      have := between x (.head _)
      exact ⟨x, by grind, S, ⟨Nat.succ.inj length, increasing, later⟩, rfl⟩

theorem of_mem_subsets (listed : S ∈ subsets n size) :
    S.Nodup ∧ S.length = size ∧ ∀ x ∈ S, x < n :=
  have ⟨length, increasing, between⟩ := mem_subsets.1 listed
  ⟨increasing.imp Nat.ne_of_lt, length, fun x mem => (between x mem).2⟩

theorem exists_sorted (distinct : S.Nodup) (below : ∀ x ∈ S, x < n) :
    ∃ T ∈ subsets n S.length, ∀ x, x ∈ T ↔ x ∈ S := by
  have same (x) : x ∈ (List.range n).filter (· ∈ S) ↔ x ∈ S := by simpa using below x
  have perm := (List.perm_ext_iff_of_nodup (List.nodup_range.filter _) distinct).2 same
  exact ⟨_, mem_subsets.2 ⟨perm.length_eq, List.pairwise_lt_range.filter _,
    fun x mem => ⟨Nat.zero_le _, below x ((same x).1 mem)⟩⟩, same⟩

theorem exists_superset (small : S.length ≤ size) (room : size ≤ n) :
    ∃ T ∈ subsets n size, ∀ x ∈ S, x < n → x ∈ T := by
  let own := (List.range n).filter (· ∈ S)
  let ordered := own ++ (List.range n).filter fun x => !decide (x ∈ S)
  have perm : ordered.Perm (List.range n) := List.filter_append_perm ..
  have few : own.length ≤ S.length :=
    List.Nodup.length_le_of_subset (List.nodup_range.filter _) fun x => by simp [own]
  obtain ⟨T, listed, same⟩ := exists_sorted (n := n) (S := ordered.take size)
    ((perm.nodup_iff.2 List.nodup_range).sublist (List.take_sublist ..))
    fun x mem => List.mem_range.1 (perm.subset (List.mem_of_mem_take mem))
  refine ⟨T, by simpa [perm.length_eq, Nat.min_eq_left room] using listed, fun x mem below => ?_⟩
  rw [same, List.take_append, List.take_of_length_le (Nat.le_trans few small)]
  simp [own, mem, below]

/-- A property of sets of points below `n` need only be tried on increasing lists. -/
theorem someSet_iff {P : List Point → Prop} (below : ∀ S, P S → ∀ x ∈ S, x < n)
    (fewer : ∀ S T, P S → T ⊆ S → P T) : SomeSet P size ↔ ∃ S ∈ subsets n size, P S := by
  constructor
  · rintro ⟨S, distinct, rfl, holds⟩
    obtain ⟨T, listed, same⟩ := exists_sorted distinct (below S holds)
    exact ⟨T, listed, fewer S T holds fun x => (same x).1⟩
  · exact fun ⟨S, listed, holds⟩ =>
      ⟨S, (of_mem_subsets listed).1, (of_mem_subsets listed).2.1, holds⟩

end Certify.Hunts
