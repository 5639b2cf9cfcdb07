import Checker.Bitsets.Originals
import Checker.Replays.Images
import Checker.Replays.ManyLabelsSound
import Checker.Replays.Offers
/-! # The sides of a table, numbered for a search for `size` shattered splits -/
namespace Certify.Replay

def Sides.add (sides : Sides) (x : Point) (offer : Offer) : Sides :=
  let first := sides.size
  let last := first + offer.sides.length - 1
  sides ++ offer.sides.toArray.mapIdx fun i rows =>
    if offer.anyTwo then ⟨rows, x, first, last⟩ else ⟨rows, x, last - i, last - i⟩

/-- Two partners at `x` are the rows `on true` and the rows `on false`. -/
def Sides.Has (sides : Sides) (x : Point) (on : Bool → Nat → Prop) (pick : Bool → Nat) : Prop :=
  ∀ t, pick t < sides.size ∧ sides.point (pick t) = x ∧ sides.arePartners (pick t) (pick !t) ∧
    ∀ h, h ∈ sides.rows (pick t) ↔ on t h

variable {sides : Sides} {x : Point} {offer : Offer} {on : Bool → Nat → Prop}

theorem Sides.Has.append {pick : Bool → Nat} {more : Sides} (has : sides.Has x on pick) :
    (sides ++ more).Has x on pick := fun t => by
  have ⟨inside, rest⟩ := has t
  have longer := Nat.lt_add_right more.size inside
  simpa [point, arePartners, rows, inside, longer, Array.getElem_append_left] using rest

theorem Offer.Has.add (has : offer.Has on) : ∃ pick, (sides.add x offer).Has x on pick := by
  obtain ⟨place, has⟩ := has
  refine ⟨fun t => sides.size + place t, fun t => ?_⟩
  have ⟨different, paired, same⟩ := has t
  have inside := (place t).isLt
  have := (place !t).isLt
  have different := Fin.val_ne_of_ne different
  cases mode : offer.anyTwo <;> simp only [mode, Bool.false_eq_true, false_or] at paired <;>
    simp [Sides.add, Sides.point, Sides.arePartners, Sides.rows, mode, ← same] <;> omega

def Sides.addAll (sides : Sides) (offers : List (Point × Offer)) : Sides :=
  offers.foldl (fun sides (x, offer) => sides.add x offer) sides

theorem Sides.has_addAll {offers : List (Point × Offer)} (has : offer.Has on)
    (found : (∃ pick, sides.Has x on pick) ∨ (x, offer) ∈ offers) :
    ∃ pick, (sides.addAll offers).Has x on pick := by
  induction offers generalizing sides with
  | nil => exact found.resolve_right nofun
  | cons first later ih =>
    match found with
    | .inl ⟨pick, old⟩ => exact ih (.inl ⟨pick, old.append⟩)
    | .inr (.head _) => exact ih (.inl has.add)
    | .inr (.tail _ mem) => exact ih (.inr mem)

structure Search (table : Table) (kind : Kind) (size : Nat) where
  columns : Columns table
  everyone : Bitset
  sides : Sides
  /-- The points that have sides, in order. -/
  points : Array Point
  mem_everyone : ∀ h, h ∈ everyone ↔ h < table.size
  /-- A shattered set can be moved to the points that have sides, and then its splits are kept. -/
  covers : ∀ S, IsWitness kind table.members size S → ∃ T pick,
    IsWitness kind table.members size T ∧ (∀ x ∈ points, x ∈ S → x ∈ T) ∧ (∀ x ∈ T, x ∈ points) ∧
      ManyLabels.Sought sides #[everyone] (.range sides.size) pick T

variable {table : Table} {kind : Kind} {size : Nat} {S : List Point}

theorem IsWitness.exists_originals (witness : IsWitness kind table.members size S)
    (columns : Columns table) : ∃ T, IsWitness kind table.members size T ∧
      (∀ x ∈ columns.originals, x ∈ S → x ∈ T) ∧ ∀ x ∈ T, x ∈ columns.originals := by
  have found (x) : ∃ z, x ∈ S → z ∈ columns.originals ∧ (x ∈ columns.originals → z = x) ∧
      ∀ f, table.members f → f z = f x := by
    by_cases stays : x ∈ S → x ∈ columns.originals
    · exact ⟨x, fun mem => ⟨stays mem, fun _ => rfl, fun _ _ => rfl⟩⟩
    · have ⟨mem, isRepeat⟩ := Decidable.not_imp_iff_and_not.1 stays
      have ⟨z, isOriginal, same⟩ := columns.exists_original (witness.inside table.over mem)
      exact ⟨z, fun _ => ⟨isOriginal, (absurd · isRepeat), same⟩⟩
  obtain ⟨original, spec⟩ := Classical.axiomOfChoice found
  exact ⟨S.map original,
    witness.image fun f member => ⟨f, member, fun x mem => (spec x mem).2.2 f member⟩,
    fun x isOriginal mem => List.mem_map.2 ⟨x, mem, (spec x mem).2.1 isOriginal⟩,
    List.forall_mem_map.2 fun x mem => (spec x mem).1⟩

/-- By the counting lemma, each split of a shattered set is large enough to be offered. -/
theorem IsWitness.offered (witness : IsWitness kind table.members size S)
    (columns : Columns table) : ∃ on : Point → Bool → Nat → Prop, Patterns (· < table.size) on S ∧
      ∀ x ∈ S, (∀ h, on x true h → ¬ on x false h) ∧
        (Offer.of size (columns.get x) kind).Has (on x) := by
  obtain ⟨split, allowed, all⟩ := Kind.shatters_iff.1 witness.shatters
  let on x t := OnSide table x (kind.side (split x) t)
  have patterns : Patterns (· < table.size) on S := fun T => by
    obtain ⟨_, ⟨h, isRow, rfl⟩, sides⟩ := all T
    exact ⟨h, isRow, fun x mem => ⟨isRow, sides x mem⟩⟩
  have disjoint (x) (mem : x ∈ S) (h) (left : on x true h) (right : on x false h) :=
    Kind.disjoint (allowed x mem) left.2 right.2
  refine ⟨on, patterns, fun x mem => ⟨disjoint x mem, ?_⟩⟩
  refine Offer.of_has (columns.hasColumn x) (allowed x mem) fun t => ?_
  refine ((patterns.fix witness.nodup mem t).count (witness.nodup.erase x)
    fun z other => disjoint z (List.mem_of_mem_erase other)).mono ?_ fun _ => And.right
  rw [List.length_erase_of_mem mem, witness.length]
  exact Nat.le_refl _

theorem sought_of_has {on : Point → Bool → Nat → Prop} {n : Nat} (nodup : S.Nodup)
    (patterns : Patterns (· < n) on S) (disjoint : ∀ x ∈ S, ∀ h, on x true h → ¬ on x false h)
    (found : ∀ x ∈ S, ∃ pick, sides.Has x (on x) pick) :
    ∃ pick, ManyLabels.Sought sides #[.range n] (.range sides.size) pick S := by
  have ⟨pick, has⟩ := Classical.axiomOfChoice fun x =>
    show ∃ pick, x ∈ S → sides.Has x (on x) pick from
      if mem : x ∈ S then (found x mem).imp fun _ has _ => has else ⟨default, (absurd · mem)⟩
  refine ⟨pick, by simpa [Increasing] using List.pairwise_lt_range,
    ⟨nodup, fun x mem h => ?_, fun cell only T => ?_⟩, fun x mem t => (has x mem t).2.1,
    fun x mem t => (has x mem t).2.2.1, fun x mem t => Array.mem_range.2 (has x mem t).1⟩
  · rw [(has x mem _).2.2.2, (has x mem _).2.2.2]
    exact disjoint x mem h
  · obtain ⟨h, isRow, taken⟩ := patterns T
    exact ⟨h, by simpa [Array.mem_singleton.1 only],
      fun x mem => ((has x mem _).2.2.2 h).2 (taken x mem)⟩

def Search.prepare (settings : Settings) (table : Table) (valid : table.Valid) (kind : Kind)
    (size : Nat) : Check (Search table kind size) := do
  let columns ← table.columns valid settings
  let originals := columns.originals.toList
  let splits := originals.foldl (fun sum x => sum + splitCount size (columns.get x) kind) 0
  settings.expansion.allow splits "the number of splits"
  let offers := originals.map (fun x => (x, Offer.of size (columns.get x) kind))
    |>.filter (!·.2.sides.isEmpty)
  return {
    columns
    everyone := .range table.size
    sides := Sides.addAll #[] offers
    points := (offers.map (·.1)).toArray
    mem_everyone := fun _ => Bitset.mem_range
    covers := fun S found => by
      obtain ⟨T, witness, stay, areOriginal⟩ := found.exists_originals columns
      obtain ⟨on, patterns, offered⟩ := witness.offered columns
      have listed (x) (mem : x ∈ T) : (x, Offer.of size (columns.get x) kind) ∈ offers := by
        have ⟨place, _⟩ := (offered x mem).2
        refine List.mem_filter.2 ⟨List.mem_map.2 ⟨x, (areOriginal x mem).val, rfl⟩, ?_⟩
        simpa using List.ne_nil_of_length_pos (place true).pos
      obtain ⟨pick, sought⟩ := sought_of_has (sides := Sides.addAll #[] offers) witness.nodup
        patterns (fun x mem => (offered x mem).1)
        fun x mem => Sides.has_addAll (offered x mem).2 (.inr (listed x mem))
      refine ⟨T, pick, witness, fun x mem => stay x ?_,
        fun x mem => List.mem_toArray.2 (List.mem_map_of_mem (f := (·.1)) (listed x mem)), sought⟩
      obtain ⟨_, kept, rfl⟩ := List.mem_map.1 (List.mem_toArray.1 mem)
      obtain ⟨z, isOriginal, rfl⟩ := List.mem_map.1 (List.mem_filter.1 kept).1
      exact ⟨isOriginal⟩ }

end Certify.Replay
