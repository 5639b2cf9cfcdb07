import Checker.Constructions.Orbits
/-! # The closure of a table under all permutations of its labels -/
namespace Certify.Constructions

variable {n k : Nat} {H : Class} {words : List Word}

/-- A shape with `j` labels has one image for each way to choose `j` labels in order. -/
def closureSize (k : Nat) (shapes : List Word) : Nat :=
  (shapes.map fun shape => countArrangements k (width shape)).sum

theorem Spells.closureSize (spells : Spells n H words) (over : Over n k H) :
    HasSize (symmetricClosure k H) (closureSize k (shapesOf words)) := by
  simpa [Constructions.closureSize, orbit, length_arrangements] using
    (spells.closure over).size nodup_orbits

/-- Relabelling keeps the number of labels that a hypothesis takes. -/
theorem Spells.closureRange (spells : Spells n H words) (over : Over n k H) {widest : Nat}
    (largest : (words.map width).max? = some widest) : HasRange (symmetricClosure k H) widest := by
  obtain ⟨attained, bound⟩ := List.max?_eq_some_iff.1 largest
  constructor
  · obtain ⟨word, mem, rfl⟩ := List.mem_map.1 attained
    exact ⟨_, subset_closure (spells.member mem), firsts word, nodup_firsts word, rfl,
      fun y taken => List.getElem?_of_mem (mem_firsts.1 taken)⟩
  · rintro d ⟨f, member, many⟩
    obtain ⟨other, image, rfl⟩ := ((spells.closure over).mem_iff f).1 member
    obtain ⟨word, mem, same, _⟩ := mem_orbits.1 image
    have few : d ≤ width other :=
      many.le_length fun y ⟨_, cell⟩ => mem_firsts.2 (List.mem_of_getElem? cell)
    rw [← width_shapeOf, same, width_shapeOf] at few
    exact Nat.le_trans few (bound _ (List.mem_map_of_mem mem))

/-- A hypothesis is a row of the base, and the image of each label. -/
def closureMember (base : Table) (json : Json) :
    Check { h : Hypothesis // symmetricClosure base.labels base.members h } := do
  let (row, images) ← json.asPair "a hypothesis"
  let h ← row.asIndex base.size "a hypothesis"
  let ⟨images, below⟩ ← images.asIndices base.labels "the images"
  let ⟨long⟩ ← require (images.size = base.labels)
    s!"the images must have {base.labels} entries, not {images.size}"
  let ⟨nodup⟩ ← requireDistinct images.toList "the images"
  have permutes : Permutes base.labels (images.getD · 0) := by
    rw [← long] at below ⊢
    refine ⟨fun a isLabel => by simpa [isLabel] using below _ (Array.getElem_mem isLabel), ?_⟩
    exact fun a first b second same => (List.getD_inj (fallback := 0) first second nodup).1
      (by simpa using same)
  return ⟨relabel (images.getD · 0) (base.row h), _, _, Table.row_mem h.2, permutes, rfl⟩

end Constructions
open Constructions

def examineClosure (settings : Settings) (base : Table) (valid : base.Valid) :
    Check (Examined (Description.symmetric base).toClass) := do
  let ⟨isTotal⟩ ← require base.isTotal "the base must be a table with every cell defined"
  base.allowDense settings
  let words := wordsOf base
  let shapes := shapesOf words
  let size := closureSize base.labels shapes
  have total := valid.total isTotal
  have spells := spells_table total
  have proper : (Description.symmetric base).toClass.Proper :=
    ⟨⟨_, subset_closure (Table.row_mem valid.someRow)⟩, valid.someLabel, base.over.closure⟩
  let range := match largest : (words.map width).max? with
    | some widest => [Bound.exactly .range widest proper (spells.closureRange base.over largest)]
    | none => []
  return {
    proper
    known := .exactly .size size proper (spells.closureSize base.over) ::
      .exactly .symmetric 1 proper ⟨.inr ⟨rfl, symmetric_closure⟩, fun _ reaches => by
        rcases reaches with _ | ⟨_, _⟩ <;> omega⟩ :: range
    isTotal := true
    total := by
      rintro _ _ ⟨h, φ, member, _, rfl⟩ x inside
      simpa [relabel] using total h member x inside
    member := closureMember base
    mostHypotheses := ⟨size, (spells.closureSize base.over).2⟩
    listing := fun _ => do
      settings.expansion.allow (size * base.points) "the closure"
      listWords _ base.numbers (shapes.flatMap (orbit base.labels)) (spells.closure base.over)
        proper.over }

end Certify
