import Counting
/-! # Symmetric classes: checking them and listing them -/
namespace Certify

variable {H : Class} {rows : List Row} {n k : Nat} {φ ψ : Label → Label} {h : Hypothesis}

def swap (a b y : Label) : Label := if y = a then b else if y = b then a else y

theorem permutes_swap {a b : Nat} (ha : a < k) (hb : b < k) : Permutes k (swap a b) := by
  constructor <;> intros <;> unfold swap at * <;> grind

theorem permutes_id : Permutes k id := ⟨fun _ below => below, fun _ _ _ _ same => same⟩

theorem Permutes.comp (outer : Permutes k φ) (inner : Permutes k ψ) : Permutes k (φ ∘ ψ) :=
  ⟨fun a below => outer.1 _ (inner.1 a below), fun a ha b hb same =>
    inner.2 a ha b hb (outer.2 _ (inner.1 a ha) _ (inner.1 b hb) same)⟩

theorem relabel_id : relabel id h = h := by funext x; simp [relabel]

theorem relabel_comp : relabel φ (relabel ψ h) = relabel (φ ∘ ψ) h := by funext x; simp [relabel]

theorem relabel_congr (over : Over n k H) (member : H h) (agree : ∀ y < k, φ y = ψ y) :
    relabel φ h = relabel ψ h :=
  funext fun x => Option.map_congr fun y cell => agree y (over h member x y cell).2

/-- Swaps can send any different labels `source i` to any different labels `target i`. -/
theorem exists_swaps (closed : ∀ h, H h → ∀ a < k, ∀ b < k, H (relabel (swap a b) h))
    (member : H h) {source target : Nat → Label} (I : List Nat)
    (below : ∀ i ∈ I, source i < k ∧ target i < k)
    (matched : ∀ i ∈ I, ∀ j ∈ I, (source i = source j ↔ target i = target j)) :
    ∃ φ, Permutes k φ ∧ H (relabel φ h) ∧ ∀ i ∈ I, φ (source i) = target i := by
  induction I with
  | nil => exact ⟨id, permutes_id, by rwa [relabel_id], by simp⟩
  | cons i I ih =>
    obtain ⟨φ, permutes, member, sends⟩ := ih (fun j m => below j (.tail _ m))
      fun j m l m' => matched j (.tail _ m) l (.tail _ m')
    have ⟨first, second⟩ := below i (.head _)
    refine ⟨swap (φ (source i)) (target i) ∘ φ,
      (permutes_swap (permutes.1 _ first) second).comp permutes,
      relabel_comp ▸ closed _ member _ (permutes.1 _ first) _ second,
      List.forall_mem_cons.2 ⟨by simp [swap], fun j mem => ?_⟩⟩
    have iff := matched j (.tail _ mem) i (.head _)
    by_cases same : source j = source i
    · simp [swap, same, iff.1 same]
    · have moved := mt (permutes.2 _ (below j (.tail _ mem)).1 _ first) same
      rw [Function.comp, swap, if_neg moved, sends j mem, if_neg (mt iff.2 same)]

theorem symmetric_closure : Symmetric k (symmetricClosure k H) := by
  rintro _ φ ⟨h, ψ, member, inner, rfl⟩ outer
  exact ⟨h, φ ∘ ψ, member, outer.comp inner, relabel_comp⟩

theorem subset_closure (member : H h) : symmetricClosure k H h :=
  ⟨h, id, member, permutes_id, relabel_id.symm⟩

theorem Over.closure (over : Over n k H) : Over n k (symmetricClosure k H) := by
  rintro _ ⟨h, φ, member, permutes, rfl⟩ x _ image
  obtain ⟨y, cell, rfl⟩ := Option.map_eq_some_iff.1 image
  exact (over h member x y cell).imp_right (permutes.1 y)

def Row.relabel (φ : Label → Label) (row : Row) : Row := row.map (·.map φ)

theorem Row.at_relabel {row : Row} : (row.relabel φ).at = Certify.relabel φ row.at := by
  funext x
  cases index : row[x]? <;> simp [Row.at, Row.relabel, Certify.relabel, index]

def closedUnderSwaps (k : Nat) (rows : List Row) : Bool :=
  rows.all fun row => (List.range k).all fun a => (List.range k).all fun b =>
    rows.contains (row.relabel (swap a b))

theorem Lists.symmetric (listed : Lists n k H rows) {value : Bool}
    (computed : closedUnderSwaps k rows = value) : Symmetric k H ↔ value = true := by
  simp only [← computed, closedUnderSwaps, List.all_eq_true, List.mem_range, List.contains_iff_mem]
  constructor
  · intro symmetric row mem a ha b hb
    obtain ⟨other, listedToo, same⟩ :=
      listed.same ▸ symmetric _ _ (listed.within row mem) (permutes_swap ha hb)
    rwa [Row.ext (by simp [Row.relabel, listed.width mem, listed.width listedToo])
      (Row.at_relabel.trans same)]
  · intro closed h φ member permutes
    obtain ⟨ψ, _, image, agree⟩ := exists_swaps (k := k) (source := id) (target := φ) (by
        rw [listed.same]
        rintro _ ⟨row, mem, rfl⟩ a ha b hb
        exact ⟨_, closed row mem a ha b hb, Row.at_relabel.symm⟩)
      member (List.range k) (by simpa using fun i hi => And.intro hi (permutes.1 i hi))
      fun i hi j hj => ⟨congrArg φ, permutes.2 i (List.mem_range.1 hi) j (List.mem_range.1 hj)⟩
    rwa [← relabel_congr listed.over member fun y below => agree y (List.mem_range.2 below)]

/-- The lists of `m` different labels below `k`. -/
def arrangements (k : Nat) : Nat → List (List Label)
  | 0 => [[]]
  | m + 1 => (arrangements k m).flatMap fun L => ((List.range k).filter (· ∉ L)).map (· :: L)

theorem mem_arrangements {m : Nat} {L : List Label} :
    L ∈ arrangements k m ↔ L.length = m ∧ L.Nodup ∧ ∀ y ∈ L, y < k := by
  induction m generalizing L with
  | zero => cases L <;> simp [arrangements]
  | succ m ih => cases L <;> simp [arrangements, ih] <;> grind

/-- The image of `row` when its labels, in the order of `Row.labels`, become `images`. -/
def Row.rename (row : Row) (images : List Label) : Row :=
  row.relabel fun y => images.getD (row.labels.idxOf y) 0

theorem Row.rename_mem {row : Row} (over : Over n k H) (member : H row.at) {images : List Label}
    (arranged : images.length = row.labels.length ∧ images.Nodup ∧ ∀ y ∈ images, y < k) :
    symmetricClosure k H (row.rename images).at := by
  obtain ⟨length, nodup, below⟩ := arranged
  have index {y} (mem : y ∈ row.labels) : row.labels.idxOf y < images.length :=
    length ▸ List.idxOf_lt_length_of_mem mem
  obtain ⟨φ, _, image, sends⟩ := exists_swaps (H := symmetricClosure k H) (source := id)
    (target := fun y => images.getD (row.labels.idxOf y) 0)
    (fun h member a ha b hb => symmetric_closure h _ member (permutes_swap ha hb))
    (subset_closure member) row.labels
    (fun y mem => ⟨(Row.mem_labels.1 mem).elim fun x cell => (over _ member x y cell).2,
      below _ (by simp [index mem])⟩)
    fun a ha b hb => ⟨fun same => by rw [show a = b from same], fun same => by
      have := (List.getElem?_inj (j := row.labels.idxOf b) (index ha) nodup).1
        (by simpa [index ha, index hb] using same)
      show a = b
      rw [← List.getElem_idxOf (List.idxOf_lt_length_of_mem ha),
        ← List.getElem_idxOf (List.idxOf_lt_length_of_mem hb)]
      simp only [this]⟩
  rw [Row.rename, Row.at_relabel]
  refine cast (congrArg _ (funext fun x => Option.map_congr fun y cell => ?_)) image
  exact sends y (Row.mem_labels.2 ⟨x, cell⟩)

/-- Every image of every row. -/
def orbits (k : Nat) (rows : List Row) : List Row :=
  rows.flatMap fun row => (arrangements k row.labels.length).map row.rename

theorem Lists.closure (listed : Lists n k H rows) (fit : fits n k (orbits k rows) = true) :
    Lists n k (symmetricClosure k H) (orbits k rows) := by
  refine ⟨funext fun g => propext ⟨?_, ?_⟩, fit⟩
  · rintro ⟨h, φ, member, permutes, rfl⟩
    obtain ⟨row, mem, rfl⟩ := listed.same ▸ member
    have below {y} (mem : y ∈ row.labels) : y < k :=
      (Row.mem_labels.1 mem).elim fun x cell => (listed.over _ member x y cell).2
    refine ⟨row.rename (row.labels.map φ),
      List.mem_flatMap.2 ⟨row, mem, List.mem_map_of_mem ?_⟩, ?_⟩
    · exact mem_arrangements.2 ⟨by simp, nodup_map (nodup_distinct _) fun a ha b hb =>
        permutes.2 a (below ha) b (below hb),
        List.forall_mem_map.2 fun y m => permutes.1 y (below m)⟩
    · rw [Row.rename, Row.at_relabel]
      refine funext fun x => Option.map_congr fun y cell => ?_
      simp [List.idxOf_lt_length_of_mem (Row.mem_labels.2 ⟨x, cell⟩)]
  · rintro ⟨_, image, rfl⟩
    obtain ⟨row, mem, image⟩ := List.mem_flatMap.1 image
    obtain ⟨images, arranged, rfl⟩ := List.mem_map.1 image
    exact Row.rename_mem listed.over (listed.within row mem) (mem_arrangements.1 arranged)

end Certify
