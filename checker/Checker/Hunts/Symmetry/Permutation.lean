import Symmetry
import Checker.Trusted.Fields
/-! # Permutations of the points, or of the labels -/
namespace Certify.Hunts

/-- A permutation of all numbers that maps those below `count` to themselves. -/
structure Permutation (count : Nat) where
  image : Nat → Nat
  preimage : Nat → Nat
  preimage_image : ∀ a, preimage (image a) = a
  image_preimage : ∀ a, image (preimage a) = a
  image_lt : ∀ a, image a < count ↔ a < count

namespace Permutation
variable {count a b : Nat} {π : Permutation count}

attribute [simp] preimage_image image_preimage image_lt

@[simp] theorem preimage_lt : π.preimage a < count ↔ a < count := by
  rw [← π.image_lt, image_preimage]

@[simp] theorem image_inj : π.image a = π.image b ↔ a = b :=
  ⟨fun same => by simpa using congrArg π.preimage same, congrArg _⟩

theorem preimage_eq : π.preimage a = b ↔ a = π.image b := by
  rw [← π.image_inj, image_preimage]

def identity : Permutation count := ⟨id, id, by simp, by simp, by simp⟩

def inverse (π : Permutation count) : Permutation count :=
  ⟨π.preimage, π.image, by simp, by simp, by simp⟩

@[simp] theorem inverse_image : π.inverse.image = π.preimage := rfl

@[simp] theorem inverse_preimage : π.inverse.preimage = π.image := rfl

/-- `π`, followed by the exchange of `a` and `b`. -/
def thenSwap (π : Permutation count) (a b : Fin count) : Permutation count where
  image y := swap a b (π.image y)
  preimage y := π.preimage (swap a b y)
  preimage_image y := by simp [swap_swap]
  image_preimage y := by simp [swap_swap]
  image_lt y := by
    have := π.image_lt y
    unfold swap
    grind
where
  swap_swap {a b y : Nat} : swap a b (swap a b y) = y := by unfold swap; grind

/-- Some permutation sends 0, 1, and so on to any distinct targets. -/
theorem exists_sending (targets : List Nat) (distinct : targets.Nodup)
    (below : ∀ a ∈ targets, a < count) :
    ∃ π : Permutation count, (List.range targets.length).map π.image = targets := by
  have fits := length_le_of_lt distinct below
  suffices ∀ m ≤ targets.length, ∃ π : Permutation count, ∀ i < m, some (π.image i) = targets[i]? by
    obtain ⟨π, sends⟩ := this _ (Nat.le_refl _)
    exact ⟨π, List.ext_getElem (by simp) fun i _ inside => by simpa [inside] using sends i inside⟩
  intro m
  induction m with
  | zero => exact fun _ => ⟨identity, by simp⟩
  | succ m ih =>
    intro (inside : m < targets.length)
    obtain ⟨π, sends⟩ := ih (by omega)
    refine ⟨π.thenSwap ⟨π.image m, by simp; omega⟩ ⟨targets[m], below _ (by simp)⟩, fun i _ => ?_⟩
    by_cases last : i = m
    · simp [thenSwap, swap, last]
    · have earlier := sends i (by omega)
      have other : π.image i ≠ targets[m] := fun same =>
        last ((List.getElem?_inj (by omega) distinct).1 (by simp [← earlier, same]))
      simpa [thenSwap, swap, last, other] using earlier

/-- The numbers below `count` go to those below it, and `back` brings them back. -/
private abbrev Undoes (count : Nat) (back forth : Array Nat) : Prop :=
  forth.size = count ∧ ∀ a < count,
    forth.getD a a < count ∧ back.getD (forth.getD a a) (forth.getD a a) = a

private theorem Undoes.everywhere {back forth : Array Nat} (undoes : Undoes count back forth)
    (size : back.size = count) (a : Nat) :
    back.getD (forth.getD a a) (forth.getD a a) = a ∧ (forth.getD a a < count ↔ a < count) := by
  by_cases inside : a < count
  · simp only [undoes.2 a inside, inside, and_self]
  · simp [Array.getD, undoes.1, size, inside]

/-- The permutation with these images. Its inverse is computed, and then checked. -/
def ofImages (count : Nat) (what : String) (images : Array Nat) : Check (Permutation count) := do
  let preimages :=
    images.size.fold (init := images) fun a _ found => found.setIfInBounds images[a] a
  let ⟨undone, redone⟩ ← require (Undoes count preimages images ∧ Undoes count images preimages)
    s!"{what} must be distinct"
  return {
    image := fun a => images.getD a a
    preimage := fun a => preimages.getD a a
    preimage_image := fun a => (undone.everywhere redone.1 a).1
    image_preimage := fun a => (redone.everywhere undone.1 a).1
    image_lt := fun a => (undone.everywhere redone.1 a).2 }

/-- A list that holds each number below `count` once. -/
def read (count : Nat) (what : String) (json : Json) : Check (Permutation count) := do
  discard (json.asListOf count what)
  ofImages count what (← json.asIndices count what)

end Permutation
end Certify.Hunts
