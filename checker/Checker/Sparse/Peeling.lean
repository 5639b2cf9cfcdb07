import Checker.Sparse.Holders
/-! # Peeling: dropping the points that lie in too few sets, or in too many -/
namespace Certify.Sparse

/-- A family, with the points that may still be shattered, in increasing order. -/
structure SetSystem where
  points : Array Point
  sets : Family
  simple : sets.Simple

/-- The system shatters `S`, which is `size` different points. -/
structure SetSystem.Shatters (system : SetSystem) (size : Nat) (S : List Point) : Prop where
  nodup : S.Nodup
  length : S.length = size
  listed : ∀ x ∈ S, x ∈ system.points
  patterns : system.sets.Shatters S

variable {family : Family} {system : SetSystem} {S : List Point} {n size x : Nat}

/-- **The counting lemma.** Half the patterns hold the point, and half do not. -/
theorem Family.Shatters.half_le_countP (shatters : family.Shatters S) (nodup : S.Nodup)
    (mem : x ∈ S) (inside : Bool) :
    2 ^ (S.length - 1) ≤ family.toList.countP fun set => decide (x ∈ set) == inside := by
  have many := (Patterns.fix shatters nodup mem inside).count (nodup.erase x) (by simp)
  rw [List.length_erase_of_mem mem] at many
  rw [List.countP_eq_length_filter]
  exact many.le_length fun set ⟨inFamily, side⟩ => by simp [inFamily, side]

/-- Keeps the points that lie in at least `2 ^ (size - 1)` sets and outside as many, and merges the
sets that have become equal. -/
def SetSystem.trim (system : SetSystem) (n size : Nat) : SetSystem :=
  let degrees := system.sets.degrees n
  let least := 2 ^ (size - 1)
  let most := system.sets.size - least
  let isBalanced (x : Point) : Bool :=
    let degree := degrees.get 0 x
    least ≤ degree && degree ≤ most
  let kept := system.points.filter isBalanced
  if kept.size == system.points.size then system
  else ⟨kept, system.sets.traces isBalanced, system.simple.traces _⟩

theorem SetSystem.Shatters.trim (shatters : system.Shatters size S) :
    (system.trim n size).Shatters size S := by
  rw [SetSystem.trim]
  split
  · exact shatters
  obtain ⟨nodup, rfl, listed, patterns⟩ := shatters
  have balanced (x) (mem : x ∈ S) : 2 ^ (S.length - 1) ≤ (system.sets.degrees n).get 0 x ∧
      (system.sets.degrees n).get 0 x ≤ system.sets.size - 2 ^ (S.length - 1) := by
    have inside := patterns.half_le_countP nodup mem true
    have outside := patterns.half_le_countP nodup mem false
    have total := system.sets.toList.length_eq_countP_add_countP (x ∈ ·)
    simp [system.simple.get_degrees] at inside outside total ⊢
    omega
  have kept (x) (mem : x ∈ S) := Bool.and_eq_true_iff.2
    ⟨decide_eq_true (balanced x mem).1, decide_eq_true (balanced x mem).2⟩
  exact ⟨nodup, rfl,
    fun x mem => Array.mem_filter.2 ⟨listed x mem, kept x mem⟩, patterns.traces kept⟩

/-- Trims again and again, for as long as a round drops an eighth of the points. -/
def SetSystem.trimWhileShrinking (system : SetSystem) (n size : Nat) : (fuel : Nat) → SetSystem
  | 0 => system
  | fuel + 1 =>
    if system.points.isEmpty then system else
    let trimmed := system.trim n size
    if 8 * trimmed.points.size > 7 * system.points.size then trimmed
    else trimmed.trimWhileShrinking n size fuel

/-- The core of a system on `n` points, for shattered sets of this size. -/
def SetSystem.peel (system : SetSystem) (n size : Nat) : SetSystem :=
  (system.trim n size).trimWhileShrinking n size n

theorem SetSystem.Shatters.peel (shatters : system.Shatters size S) :
    (system.peel n size).Shatters size S := by
  suffices ∀ (system : SetSystem) fuel, system.Shatters size S →
      (system.trimWhileShrinking n size fuel).Shatters size S from this _ _ shatters.trim
  intro system fuel shatters
  fun_induction trimWhileShrinking system n size fuel with
  | case1 | case2 => exact shatters
  | case3 => exact shatters.trim
  | case4 _ _ _ _ _ ih => exact ih shatters.trim

end Certify.Sparse
