import Symmetry
import Checker.Constructions.Words
/-! # The orbits of words under the permutations of the labels

Some permutation maps one word to another just if their *shapes* are equal. So a symmetric closure
is listed, with no repeats, by giving the letters of each shape different labels in every way. -/
namespace Certify.Constructions

/-- The labels, renamed in order of appearance. -/
def shapeOf (word : Word) : Word :=
  let labels := firsts word
  word.map labels.idxOf

/-- How many different labels the word has. -/
def width (word : Word) : Nat := (firsts word).length

/-- Replaces each letter `i` of a shape by `labels[i]`. -/
def fill (shape : Word) (labels : List Label) : Word := shape.map (labels.getD · 0)

variable {word : Word} {φ : Label → Label} {n k : Nat} {H : Class} {words : List Word}

theorem idxOf_map {labels : List Label} {y : Label} (injective : ∀ a ∈ labels, φ a = φ y → a = y) :
    (labels.map φ).idxOf (φ y) = labels.idxOf y := by
  induction labels with
  | nil => rfl
  | cons a rest ih =>
    have ⟨first, others⟩ := List.forall_mem_cons.1 injective
    have same : (φ a == φ y) = (a == y) := Bool.eq_iff_iff.2 (by simpa using ⟨first, congrArg φ⟩)
    simp only [List.map_cons, List.idxOf_cons, same, ih others]

theorem shapeOf_map (injective : InjectiveOn φ word) : shapeOf (word.map φ) = shapeOf word := by
  simp only [shapeOf, firsts_map word injective, List.map_map]
  exact List.map_congr_left fun y mem =>
    idxOf_map fun a first => injective a (mem_firsts.1 first) y mem

theorem idxOf_lt_width {y : Label} (mem : y ∈ word) : (firsts word).idxOf y < width word :=
  List.idxOf_lt_length_of_mem (mem_firsts.2 mem)

theorem getD_idxOf {y : Label} (mem : y ∈ word) :
    (firsts word).getD ((firsts word).idxOf y) 0 = y := by
  simp [List.idxOf_lt_length_of_mem (mem_firsts.2 mem)]

theorem fill_shapeOf (word : Word) : fill (shapeOf word) (firsts word) = word := by
  simp only [fill, shapeOf, List.map_map]
  exact (List.map_congr_left fun _ => getD_idxOf).trans (List.map_id' _)

theorem width_shapeOf (word : Word) : width (shapeOf word) = width word := by
  rw [width, shapeOf, firsts_map, List.length_map, width]
  exact fun a first b second same => by rw [← getD_idxOf first, same, getD_idxOf second]

/-- A word is determined by its shape and its labels, and these may be chosen freely. -/
theorem fill_spec {labels : List Label} (nodup : labels.Nodup) (long : labels.length = width word) :
    shapeOf (fill (shapeOf word) labels) = shapeOf word ∧
      firsts (fill (shapeOf word) labels) = labels := by
  have filled : fill (shapeOf word) labels =
      word.map fun y => labels.getD ((firsts word).idxOf y) 0 := by simp [fill, shapeOf]
  have injective : InjectiveOn (fun y => labels.getD ((firsts word).idxOf y) 0) word := by
    intro a first b second same
    rw [List.getD_inj (long ▸ idxOf_lt_width first) (long ▸ idxOf_lt_width second) nodup] at same
    rw [← getD_idxOf first, same, getD_idxOf second]
  rw [filled, firsts_map word injective]
  refine ⟨shapeOf_map injective, List.ext_getElem (by simp [long, width]) fun i _ inside => ?_⟩
  simp [(nodup_firsts word).idxOf_getElem, inside]

/-- Words of one shape are images of each other. -/
theorem exists_permutation {other : Word} (same : shapeOf other = shapeOf word)
    (fromLabels : ∀ y ∈ word, y < k) (toLabels : ∀ y ∈ other, y < k) :
    ∃ φ, Permutes k φ ∧ other = word.map φ := by
  have widths : width other = width word := by rw [← width_shapeOf, same, width_shapeOf]
  have isLabel {word : Word} (below : ∀ y ∈ word, y < k) {i} (inside : i < width word) :
      (firsts word).getD i 0 < k := by
    rw [← List.getElem_eq_getD (h := inside)]
    exact below _ (mem_firsts.1 (List.getElem_mem inside))
  obtain ⟨φ, permutes, -, sends⟩ := exists_swaps (H := fun _ => True) (k := k) (h := fun _ => none)
    (source := ((firsts word).getD · 0)) (target := ((firsts other).getD · 0))
    (fun _ _ _ _ _ _ => trivial) trivial (List.range (width word))
    (fun i mem => ⟨isLabel fromLabels (List.mem_range.1 mem),
      isLabel toLabels (widths ▸ List.mem_range.1 mem)⟩)
    fun i first j second => by
      rw [List.mem_range] at first second
      rw [List.getD_inj first second (nodup_firsts word)]
      rw [← widths] at first second
      rw [List.getD_inj first second (nodup_firsts other)]
  refine ⟨φ, permutes, ?_⟩
  rw [← fill_shapeOf other, same, fill, shapeOf, List.map_map]
  refine List.map_congr_left fun y mem => ?_
  rw [Function.comp, ← sends _ (List.mem_range.2 (idxOf_lt_width mem)), getD_idxOf mem]

/-! ## Listing and counting -/

/-- The number of ways to choose so many of `k` labels in order. -/
def countArrangements (k m : Nat) : Nat := m.fold (fun i _ count => count * (k - i)) 1

theorem length_arrangements (k m : Nat) : (arrangements k m).length = countArrangements k m := by
  induction m with
  | zero => rfl
  | succ m ih =>
    have unused L (mem : L ∈ arrangements k m) :
        ((List.range k).filter (· ∉ L)).length = k - m := by
      obtain ⟨rfl, nodup, below⟩ := mem_arrangements.1 mem
      have used : ((List.range k).filter (· ∈ L)).Perm L :=
        (List.perm_ext_iff_of_nodup (List.nodup_range.filter _) nodup).2 (by simpa using below)
      have all := (List.filter_append_perm (· ∈ L) (List.range k)).length_eq
      simp only [List.length_append, used.length_eq, List.length_range, decide_not] at all ⊢
      omega
    simp only [arrangements, List.length_flatMap, List.length_map, List.map_congr_left unused]
    simp [List.map_const', ih, countArrangements]

theorem nodup_arrangements (k m : Nat) : (arrangements k m).Nodup := by
  induction m with
  | zero => simp [arrangements]
  | succ m ih =>
    refine List.pairwise_flatMap.2 ⟨fun _ _ => ?_, ih.imp fun differ => ?_⟩
    · exact nodup_map (List.nodup_range.filter _) fun _ _ _ _ same => (List.cons.inj same).1
    · simp only [List.forall_mem_map]
      exact fun _ _ _ _ same => differ (List.cons.inj same).2

/-- The words of this shape, in lexicographic order. -/
def orbit (k : Nat) (shape : Word) : List Word :=
  (arrangements k (width shape)).map fun labels => fill shape labels.reverse

theorem fill_arrangement {labels : List Label} (mem : labels ∈ arrangements k (width word)) :
    shapeOf (fill (shapeOf word) labels.reverse) = shapeOf word ∧
      firsts (fill (shapeOf word) labels.reverse) = labels.reverse :=
  have ⟨long, nodup, _⟩ := mem_arrangements.1 mem
  fill_spec ((List.reverse_perm _).nodup_iff.2 nodup) (by simpa using long)

theorem mem_orbit {other : Word} :
    other ∈ orbit k (shapeOf word) ↔ shapeOf other = shapeOf word ∧ ∀ y ∈ other, y < k := by
  rw [orbit, List.mem_map, width_shapeOf]
  constructor
  · rintro ⟨labels, mem, rfl⟩
    have ⟨same, used⟩ := fill_arrangement mem
    exact ⟨same, fun y taken =>
      (mem_arrangements.1 mem).2.2 y (List.mem_reverse.1 (used ▸ mem_firsts.2 taken))⟩
  · rintro ⟨same, below⟩
    refine ⟨(firsts other).reverse, mem_arrangements.2 ⟨?_, ?_, by simpa using below⟩, ?_⟩
    · rw [List.length_reverse, ← width, ← width_shapeOf, same, width_shapeOf]
    · exact (List.reverse_perm _).nodup_iff.2 (nodup_firsts other)
    · rw [List.reverse_reverse, ← same, fill_shapeOf]

theorem nodup_orbit : (orbit k (shapeOf word)).Nodup := by
  rw [orbit, width_shapeOf]
  refine nodup_map (nodup_arrangements ..) fun a first b second same => List.reverse_inj.1 ?_
  rw [← (fill_arrangement first).2, same, (fill_arrangement second).2]

def shapesOf (words : List Word) : List Word := firsts (words.map shapeOf)

theorem mem_shapesOf {shape : Word} :
    shape ∈ shapesOf words ↔ ∃ word ∈ words, shapeOf word = shape := by simp [shapesOf]

theorem mem_orbits {other : Word} : other ∈ (shapesOf words).flatMap (orbit k) ↔
    ∃ word ∈ words, shapeOf other = shapeOf word ∧ ∀ y ∈ other, y < k := by
  simp only [List.mem_flatMap, mem_shapesOf]
  exact ⟨fun ⟨_, ⟨word, mem, rfl⟩, image⟩ => ⟨word, mem, mem_orbit.1 image⟩,
    fun ⟨word, mem, image⟩ => ⟨_, ⟨word, mem, rfl⟩, mem_orbit.2 image⟩⟩

theorem nodup_orbits : ((shapesOf words).flatMap (orbit k)).Nodup := by
  refine List.pairwise_flatMap.2 ⟨fun _ mem => ?_, (nodup_firsts _).imp_of_mem ?_⟩
  · obtain ⟨_, _, rfl⟩ := mem_shapesOf.1 mem
    exact nodup_orbit
  · rintro _ _ first second differ other inFirst _ inSecond rfl
    obtain ⟨_, _, rfl⟩ := mem_shapesOf.1 first
    obtain ⟨_, _, rfl⟩ := mem_shapesOf.1 second
    exact differ ((mem_orbit.1 inFirst).1.symm.trans (mem_orbit.1 inSecond).1)

theorem Spells.closure (spells : Spells n H words) (over : Over n k H) :
    Spells n (symmetricClosure k H) ((shapesOf words).flatMap (orbit k)) := by
  refine ⟨fun f => ⟨?_, ?_⟩, fun other image => ?_⟩
  · rintro ⟨h, φ, member, permutes, rfl⟩
    obtain ⟨word, mem, rfl⟩ := (spells.mem_iff h).1 member
    have isLabel {y} := spells.isLabel over mem (y := y)
    refine ⟨word.map φ, mem_orbits.2 ⟨word, mem, shapeOf_map ?_, ?_⟩, (ofWord_map ..).symm⟩
    · exact fun a first b second => permutes.2 a (isLabel first) b (isLabel second)
    · exact List.forall_mem_map.2 fun y taken => permutes.1 y (isLabel taken)
  · rintro ⟨other, image, rfl⟩
    obtain ⟨word, mem, same, below⟩ := mem_orbits.1 image
    obtain ⟨φ, permutes, rfl⟩ := exists_permutation same (fun _ => spells.isLabel over mem) below
    exact ⟨_, φ, spells.member mem, permutes, ofWord_map ..⟩
  · obtain ⟨word, mem, same, _⟩ := mem_orbits.1 image
    simpa [shapeOf, spells.length word mem] using congrArg List.length same

end Certify.Constructions
