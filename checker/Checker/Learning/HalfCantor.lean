import Checker.Constructions.Words
import Checker.Learning.Halves
import Checker.Learning.PrivateLabels
/-! # The class `half_cantor`: its size, its dimensions and its table -/
namespace Certify.HalfCantor
open Constructions

variable {n : Nat}

theorem proper (even : Even n) : (halfCantor n).Proper := by
  obtain ⟨_, mem⟩ := exists_half (List.take_sublist (n / 2) (List.range n)) (by simp; omega)
  refine ⟨⟨_, _, mem, rfl⟩, Nat.succ_pos _, ?_⟩
  rintro _ ⟨half, mem, rfl⟩ x y cell
  have := (half_spec mem).2.2.2
  simp only [marking] at cell
  simp only [halfCantor]
  grind only

theorem privateLabels : PrivateLabels (halfCantor n).members := by
  rintro _ _ x y ⟨half, first, rfl⟩ ⟨other, second, rfl⟩ left right nonzero
  simp only [marking] at left right
  rw [half_eq first second (by grind only)]

/-- Point 0 is in the first half of the points, and not in the second. -/
theorem value_eq_one (even : Even n) {q : Quantity} (listed : q ∈ privateDimensions) :
    (halfCantor n).value q = 1 := by
  obtain ⟨a, first⟩ := exists_half (List.take_sublist (n / 2) (List.range n)) (by simp; omega)
  obtain ⟨_, second⟩ := exists_half (List.drop_sublist (n / 2) (List.range n)) (by simp; omega)
  refine Nat.le_antisymm
    (Nat.le_of_lt_succ ((proper even).value_lt_iff.2 (privateLabels.not_reaches_two listed)))
    ((proper even).le_value_iff.2 (reaches_one (x := 0) (a := a) (b := 0) ⟨_, first, rfl⟩
      ⟨_, second, rfl⟩ ?_ ?_ (Nat.ne_of_gt (half_spec first).2.2.1) listed))
  · simp [marking, even.1, List.take_range]; omega
  · simp [marking, even.1, List.range_eq_range', List.drop_range']; omega

def wordOf (n : Nat) (half : List Point × Label) : Word :=
  (List.range n).map fun x => if x ∈ half.1 then half.2 else 0

theorem ofWord_wordOf (half : List Point × Label) : ofWord (wordOf n half) = marking n half := by
  funext x
  by_cases inside : x < n <;> simp [ofWord, wordOf, marking, inside]

theorem spells : Spells n (halfCantor n).members ((halves n).map (wordOf n)) := by
  refine ⟨fun f => ⟨?_, ?_⟩, List.forall_mem_map.2 (by simp [wordOf])⟩
  · exact fun ⟨half, mem, same⟩ => ⟨_, List.mem_map_of_mem mem, ofWord_wordOf half ▸ same⟩
  · rintro ⟨_, listed, rfl⟩
    obtain ⟨half, mem, rfl⟩ := List.mem_map.1 listed
    exact ⟨half, mem, ofWord_wordOf half⟩

theorem hasSize (even : Even n) : HasSize (halfCantor n).members (halves n).length := by
  have nodup : (halves n).Nodup := by
    have labels : ((halves n).map (·.2)).Nodup := by simpa [halves] using List.nodup_range'
    exact (List.pairwise_map.1 labels).imp fun differ same => differ (congrArg _ same)
  refine List.length_map (wordOf n) ▸ spells.size
    (nodup_map nodup fun half first other second same => ?_)
  have ⟨sublist, length, positive, _⟩ := half_spec first
  obtain ⟨x, mem⟩ := List.exists_mem_of_length_pos (l := half.1) (by omega)
  have cell := List.map_inj_left.1 same x (sublist.subset mem)
  exact half_eq first second (by grind only)

/-- The number of hypotheses, if that is quick to compute. -/
def size? (n : Nat) : Option { size : Nat // size = (halves n).length } :=
  if n ≤ 1000 then
    some ⟨(Formulas.binomials n (n / 2)).1, by rw [Formulas.binomials_eq, length_halves]⟩
  else none

/-- The class as a table, in the order that `expand` gives its rows. -/
def listing (even : Even n) (settings : Settings) :
    Check { table : Table // table.Valid ∧ table.toClass = halfCantor n } := do
  let some size := size? n | reject "this class is too large to list"
  settings.expansion.allow (size * n) "the class"
  listWords ⟨n, (halves n).length + 1, (halfCantor n).members⟩ none ((halves n).map (wordOf n))
    spells (proper even).over

end Certify.HalfCantor
