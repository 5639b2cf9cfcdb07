import Splits
/-! # The image of a shattered set under a map of the points

This serves both for equal columns and for automorphisms. -/
namespace Certify.Replay

variable {kind : Kind} {H : Class} {S : List Point} {g : Point → Point}

/-- Two splits of one column cannot take all four patterns. -/
theorem not_four_patterns {first second : Label × Label} (allowed : kind.allows second)
    (taken : ∀ s t, ∃ y, (kind.side first s).has y ∧ (kind.side second t).has y) : False := by
  obtain ⟨_, both⟩ := taken true true
  obtain ⟨_, onlyFirst⟩ := taken true false
  obtain ⟨_, onlySecond⟩ := taken false true
  clear taken
  cases kind <;> simp [Kind.side, Kind.allows, Side.has] at * <;> unfold Label at * <;> omega

/-- If each trace on `S` is also a trace on its image, the image is shattered too, and as large. -/
theorem shatters_image (nodup : S.Nodup) (shatters : kind.Shatters H S)
    (traces : ∀ h, H h → ∃ other, H other ∧ ∀ x ∈ S, other (g x) = h x) :
    (S.map g).Nodup ∧ kind.Shatters H (S.map g) := by
  obtain ⟨split, allowed, all⟩ := Kind.shatters_iff.1 shatters
  have injective : ∀ x ∈ S, ∀ z ∈ S, g x = g z → x = z := by
    refine fun x memX z memZ same => Decidable.by_contra fun different =>
      not_four_patterns (first := split x) (allowed z memZ) fun s t => ?_
    obtain ⟨h, member, sides⟩ := all fun y => if y = z then t else s
    obtain ⟨other, -, agrees⟩ := traces h member
    have equal : h z = h x := by rw [← agrees z memZ, ← same, agrees x memX]
    obtain ⟨y, cell, has⟩ := (Option.any_eq_true ..).1 (sides x memX)
    exact ⟨y, by simpa [different] using has, by simpa [equal, cell] using sides z memZ⟩
  let source (y : Point) := (S.find? (g · == y)).getD 0
  have source_image (x) (mem : x ∈ S) : source (g x) = x := by
    cases found : S.find? (g · == g x) with
    | none => simpa using List.find?_eq_none.1 found x mem
    | some z =>
      simpa [source, found] using
        injective z (List.mem_of_find?_eq_some found) x mem (by simpa using List.find?_some found)
  refine ⟨nodup_map nodup injective, Kind.shatters_iff.2 ⟨split ∘ source, ?_, fun T => ?_⟩⟩
  · exact List.forall_mem_map.2 fun x mem => by simpa [source_image x mem] using allowed x mem
  · obtain ⟨h, member, sides⟩ := all (T ∘ g)
    obtain ⟨other, isMember, agrees⟩ := traces h member
    exact ⟨other, isMember, List.forall_mem_map.2 fun x mem => by
      simpa [source_image x mem, agrees x mem] using sides x mem⟩

/-- A shattered set of `size` points. -/
structure IsWitness (kind : Kind) (H : Class) (size : Nat) (S : List Point) : Prop where
  nodup : S.Nodup
  length : S.length = size
  shatters : kind.Shatters H S

variable {size : Nat}

theorem IsWitness.image (witness : IsWitness kind H size S)
    (traces : ∀ h, H h → ∃ other, H other ∧ ∀ x ∈ S, other (g x) = h x) :
    IsWitness kind H size (S.map g) :=
  have ⟨nodup, shatters⟩ := shatters_image witness.nodup witness.shatters traces
  ⟨nodup, by rw [List.length_map, witness.length], shatters⟩

theorem IsWitness.inside {n k x : Nat} (witness : IsWitness kind H size S) (over : Over n k H)
    (mem : x ∈ S) : x < n := by
  obtain ⟨_, -, all⟩ := Kind.shatters_iff.1 witness.shatters
  obtain ⟨h, member, sides⟩ := all fun _ => true
  obtain ⟨y, cell, -⟩ := (Option.any_eq_true ..).1 (sides x mem)
  exact (over h member x y cell).1

/-- No shattered set of `size` points holds all of `P`. -/
def Excludes (kind : Kind) (H : Class) (size : Nat) (P : List Point) : Prop :=
  ∀ S, IsWitness kind H size S → ¬ P ⊆ S

theorem Excludes.mono {P Q : List Point} (excludes : Excludes kind H size P) (more : P ⊆ Q) :
    Excludes kind H size Q :=
  fun S witness holds => excludes S witness (more.trans holds)

end Certify.Replay
