import Checker.Core.Counts
import Checker.Learning.FiniteClasses
/-! # Every quantity of a finite class has a value -/
namespace Certify

/-- The class is not empty, has a label, and keeps to its points and labels. -/
structure FiniteClass.Proper (C : FiniteClass) : Prop where
  nonempty : ∃ h, C.members h
  someLabel : 0 < C.labels
  over : Over C.points C.labels C.members

/-- No cell is undefined. -/
def FiniteClass.Total (C : FiniteClass) : Prop := ∀ h, C.members h → ∀ x < C.points, h x ≠ none

open Classical in
/-- Use it through `le_value_iff`. -/
@[irreducible] noncomputable def FiniteClass.value (C : FiniteClass) (q : Quantity) : Nat :=
  if found : ∃ d, IsLargest (q.Reaches C ·) d then found.choose else 0

variable {C : FiniteClass} {q : Quantity} {d e : Nat}

theorem SomeSet.mono {P : List Point → Prop} (found : SomeSet P d) (less : e ≤ d)
    (shrinks : ∀ S T, T ⊆ S → P S → P T) : SomeSet P e := by
  obtain ⟨S, nodup, rfl, holds⟩ := found
  exact ⟨S.take e, nodup.sublist (List.take_sublist ..), by simp; omega,
    shrinks S _ (List.take_subset ..) holds⟩

theorem Kind.Shatters.subset {kind : Kind} {H : Class} {S T : List Point}
    (shatters : kind.Shatters H S) (fewer : T ⊆ S) : kind.Shatters H T := by
  obtain ⟨f, allowed, all⟩ := Kind.shatters_iff.1 shatters
  exact Kind.shatters_iff.2 ⟨f, fun x mem => allowed x (fewer mem), fun pattern =>
    (all pattern).imp fun _ ⟨member, sides⟩ => ⟨member, fun x mem => sides x (fewer mem)⟩⟩

theorem DSShatters.subset {H : Class} {S T : List Point} (cube : DSShatters H S) (fewer : T ⊆ S) :
    DSShatters H T := by
  obtain ⟨B, nonempty, closed⟩ := cube
  refine ⟨B, nonempty, fun h inB => ⟨(closed h inB).1, fun x mem => ?_⟩⟩
  obtain ⟨defined, g, neighbour, differs⟩ := (closed h inB).2 x (fewer mem)
  exact ⟨defined, g, neighbour, fun z mem => differs z (fewer mem)⟩

/-- Witnesses shrink. -/
theorem Quantity.Reaches.mono (reaches : q.Reaches C d) (proper : C.Proper) (less : e ≤ d) :
    q.Reaches C e := by
  have splits (kind : Kind) (shattered : SomeSet (kind.Shatters C.members) d) :=
    shattered.mono less fun _ _ fewer shatters => shatters.subset fewer
  have easier {H h} (hard : HardToTeach H d h) : HardToTeach H e h :=
    fun S teaches => Nat.le_trans less (hard S teaches)
  cases q
  case vc => exact splits .vc reaches
  case natarajan => exact splits .natarajan reaches
  case graph => exact splits .graph reaches
  case pseudo => exact splits .pseudo reaches
  case ds => exact SomeSet.mono reaches less fun _ _ fewer cube => cube.subset fewer
  case littlestone => exact ShattersTree.mono reaches less fun _ member => member
  case banditLittlestone => exact ShattersBanditTree.mono reaches proper.someLabel less
  case und =>
    exact SomeSet.mono reaches less fun _ _ fewer unique x mem =>
      (unique x (fewer mem)).imp fun _ ⟨member, cells⟩ => ⟨member, fun z mem => cells z (fewer mem)⟩
  case teaching => exact reaches.imp fun _ => .imp_right easier
  case recursiveTeaching =>
    exact reaches.imp fun _ => .imp_right fun all h member => (all h member).imp_right easier
  case size => exact AtLeast.mono reaches less fun _ member => member
  case range | growth => exact reaches.imp fun _ => .imp_right (·.mono less fun _ holds => holds)
  case points | labels => exact Nat.le_trans less reaches
  case sampleComplexity => exact fun K enough met => Nat.le_trans less (reaches K enough met)
  case symmetric =>
    simp only [Reaches] at reaches ⊢
    grind

theorem FiniteClass.Proper.reaches_zero (proper : C.Proper) (q : Quantity) : q.Reaches C 0 := by
  obtain ⟨h, member⟩ := proper.nonempty
  have nothing {α : Type} {P : α → Prop} : AtLeast P 0 := ⟨[], by simp⟩
  have splits (kind : Kind) : SomeSet (kind.Shatters C.members) 0 :=
    ⟨[], by simp, rfl,
      Kind.shatters_iff.2 ⟨fun _ => (0, 0), by simp, fun _ => ⟨h, member, by simp⟩⟩⟩
  cases q
  case vc => exact splits .vc
  case natarajan => exact splits .natarajan
  case graph => exact splits .graph
  case pseudo => exact splits .pseudo
  case ds => exact ⟨[], by simp, rfl, [h], by simpa⟩
  case littlestone | banditLittlestone => exact ⟨h, member⟩
  case und => exact ⟨[], by simp [UniqueNegatives]⟩
  case teaching => exact ⟨h, member, fun _ _ => Nat.zero_le _⟩
  case recursiveTeaching =>
    exact ⟨C.members, ⟨h, member⟩, fun _ member => ⟨member, fun _ _ => Nat.zero_le _⟩⟩
  case size => exact nothing
  case range => exact ⟨h, member, nothing⟩
  case points | labels => exact Nat.zero_le _
  case symmetric => exact .inl rfl
  case growth => exact ⟨[], Nat.zero_le _, nothing⟩
  case sampleComplexity => exact fun _ _ _ => Nat.zero_le _

/-- One bound serves all classes on so many points and labels. -/
theorem Quantity.bounded (q : Quantity) (n k : Nat) :
    ∃ most, ∀ H, FiniteClass.Proper ⟨n, k, H⟩ → ∀ d, q.Reaches ⟨n, k, H⟩ d → d ≤ most := by
  by_cases takes : q.takesPoints
  · exact ⟨n, fun _ proper _ reaches => reaches.le_points takes proper.over⟩
  cases q <;> try contradiction
  case banditLittlestone =>
    exact ⟨(k + 1) ^ n, fun _ ⟨_, someLabel, over⟩ _ deep => Nat.le_of_succ_le <|
      (ShattersBanditTree.count deep someLabel over).le_partial_functions over⟩
  case size =>
    exact ⟨(k + 1) ^ n, fun _ proper _ many => AtLeast.le_partial_functions many proper.over⟩
  case range => exact ⟨k, fun _ proper _ wide => TakesLabels.le_labels wide proper.over⟩
  case points => exact ⟨n, fun _ _ _ reaches => reaches⟩
  case labels => exact ⟨k, fun _ _ _ reaches => reaches⟩
  case symmetric => exact ⟨1, fun _ _ _ reaches => by rcases reaches with _ | ⟨_, _⟩ <;> omega⟩
  case growth =>
    exact ⟨(k + 1) ^ n, fun _ proper _ ⟨_, _, many⟩ =>
      many.of_image.le_partial_functions proper.over⟩
  case sampleComplexity =>
    exact ⟨_, fun _ proper _ takes =>
      Learning.takes_le takes proper.nonempty (Over.finite (n := n) (k := k) proper.over)⟩

theorem FiniteClass.Proper.isLargest_value (proper : C.Proper) (q : Quantity) :
    IsLargest (q.Reaches C ·) (C.value q) := by
  obtain ⟨most, bounded⟩ := q.bounded C.points C.labels
  have found : ∃ d, IsLargest (q.Reaches C ·) d :=
    (exists_largest (proper.reaches_zero q) (bounded _ proper)).imp fun _ => (·.1)
  rw [value, dif_pos found]
  exact found.choose_spec

theorem FiniteClass.Proper.le_value_iff (proper : C.Proper) : d ≤ C.value q ↔ q.Reaches C d :=
  ⟨(proper.isLargest_value q).1.mono proper, (proper.isLargest_value q).2 d⟩

theorem FiniteClass.Proper.reaches_value (proper : C.Proper) (q : Quantity) :
    q.Reaches C (C.value q) := (proper.isLargest_value q).1

theorem FiniteClass.Proper.has_iff (proper : C.Proper) {value : Int} :
    C.Has q value ↔ value = C.value q := by
  have largest := proper.isLargest_value q
  refine ⟨?_, fun same => ⟨_, largest, same⟩⟩
  rintro ⟨d, other, rfl⟩
  rw [Nat.le_antisymm (largest.2 d other.1) (other.2 _ largest.1)]

theorem FiniteClass.Proper.value_lt_iff (proper : C.Proper) : C.value q < d ↔ ¬ q.Reaches C d := by
  rw [← proper.le_value_iff, Nat.not_le]

end Certify
