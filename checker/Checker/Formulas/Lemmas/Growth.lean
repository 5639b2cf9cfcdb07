import Checker.Formulas.Lemmas.Sauer
import ReductionTrees
/-! # The growth of binary classes, and of the trees and networks that are made of them -/
namespace Certify.Formulas

variable {X Y : Type} {K : OrderedField} {d m n : Nat}

/-- No `m` points of the domain, or fewer, have more than `n` traces. -/
def GrowthOn (inDomain : X → Prop) (P : (X → Y) → Prop) (m n : Nat) : Prop :=
  ∀ S : List X, S.length ≤ m → (∀ x ∈ S, inDomain x) → FewTraces P S n

/-- Points at which every hypothesis is undefined add no traces. -/
theorem GrowthOn.everywhere {inDomain : X → Prop} {H : ClassOn X Y}
    (growth : GrowthOn inDomain H m n) (outside : ∀ h, H h → ∀ x, ¬ inDomain x → h x = none) :
    GrowthAtMost H m n := fun S short => by
  classical
  refine (growth (S.filter (inDomain ·)) (Nat.le_trans (List.length_filter_le ..) short)
    (by simp)).image (fun g x => if inDomain x then g x else none) fun h member =>
      ⟨h, member, fun g agree x mem => ?_⟩
  split
  next inside => exact agree x (by simp [mem, inside])
  next away => exact outside h member x away

theorem GrowthOn.classOf {domain : Domain} {F : (List K → Y) → Prop}
    (growth : GrowthOn domain.Has F m n) : GrowthAtMost (domain.classOf F) m n := by
  refine GrowthOn.everywhere (inDomain := domain.Has) (fun S short inside => ?_) ?_
  · refine (growth S short inside).image (fun f x => some (f x)) ?_
    rintro _ ⟨f, member, rfl⟩
    exact ⟨f, member, fun g agree x mem => by simp [inside x mem, agree x mem]⟩
  · rintro _ ⟨f, _, rfl⟩ x away
    exact if_neg away

/-- The class has two labels at most, and its vc is at most `d`. -/
structure VCAtMost (H : ClassOn X Y) (d : Nat) : Prop where
  twoLabels : AtMostTwoLabels H
  small : ∀ e, SomeSet (NShatters H) e → e ≤ d

/-- Sauer's lemma, where every hypothesis is defined. -/
theorem VCAtMost.growthOn {inDomain : X → Prop} {H : ClassOn X Y} (vc : VCAtMost H d)
    (total : ∀ h, H h → ∀ x, inDomain x → h x ≠ none) : GrowthOn inDomain H m (sauer d m) := by
  classical
  intro S short inside
  obtain ⟨a, b, two⟩ := vc.twoLabels
  have label {h} (member : H h) {x} (mem : x ∈ S) : h x = some (if h x = some a then a else b) := by
    obtain ⟨y, cell⟩ := Option.ne_none_iff_exists'.1 (total h member x (inside x mem))
    by_cases first : y = a
    · simp [cell, first]
    · simpa [cell, first] using two h x y member cell
  have few := fewTraces_of_shattered_lt (S := S) (d := d + 1)
    (P := fun t => ∃ h, H h ∧ t = fun x => decide (h x = some a)) fun R within nodup shattered => by
      refine Nat.lt_succ_of_le (vc.small _ ⟨R, nodup, rfl, fun _ => a, fun _ => b, ?_, fun T => ?_⟩)
      · intro x mem (same : a = b)
        obtain ⟨_, ⟨h, member, rfl⟩, pattern⟩ := shattered fun _ => false
        exact of_decide_eq_false (pattern x mem) (by simpa [same] using label member (within mem))
      · obtain ⟨_, ⟨h, member, rfl⟩, pattern⟩ := shattered T
        exact ⟨h, member, fun x mem => by simpa [← pattern x mem] using label member (within mem)⟩
  refine (few.of_le (sauer_eq d m ▸ binomialsBelow_mono short)).image
    (fun t x => some (if t x then a else b)) fun h member => ⟨_, ⟨h, member, rfl⟩, ?_⟩
  exact fun t agree x mem => by simpa [← agree x mem] using label member mem

theorem VCAtMost.growthOfFunctions {domain : Domain} {F : Functions K}
    (vc : VCAtMost (domain.classOf F) d) : GrowthOn domain.Has F m (sauer d m) := by
  intro S short inside
  refine (vc.growthOn (inDomain := domain.Has) ?_ S short inside).image
    (fun h x => (h x).getD 0) fun f member => ⟨_, ⟨f, member, rfl⟩, ?_⟩
  · rintro _ ⟨f, _, rfl⟩ x has
    simp [has]
  · exact fun g agree x mem => by simp [← agree x mem, inside x mem]

/-- A node's trace follows from those of its test and of its two subtrees. -/
theorem FewTraces.node {P L R Q : (X → Y) → Prop} {S : List X} {left right : Shape}
    (tests : FewTraces P S n) (onLeft : FewTraces L S (n ^ left.nodes))
    (onRight : FewTraces R S (n ^ right.nodes)) (route : Y → Y → Y → Y)
    (follows : ∀ f, Q f → ∃ c l r, P c ∧ L l ∧ R r ∧ f = fun x => route (c x) (l x) (r x)) :
    FewTraces Q S (n ^ (Shape.node left right).nodes) := by
  have subtrees := onLeft.pair onRight (R := fun h => ∃ l r, L l ∧ R r ∧ ∀ x ∈ S, h x = (l x, r x))
    (fun _ => Prod.mk) fun _ => id
  refine (tests.pair subtrees (fun _ c both => route c both.1 both.2) fun f member => ?_).of_le
    (by simp [Shape.nodes, Nat.pow_add, Nat.mul_comm])
  obtain ⟨c, l, r, isTest, inLeft, inRight, rfl⟩ := follows f member
  exact ⟨c, _, isTest, ⟨l, r, inLeft, inRight, fun _ _ => rfl⟩, fun _ _ => rfl⟩

theorem FewTraces.treeFunctions {base : Functions K} {S : List (List K)}
    (few : FewTraces base S n) : (shape : Shape) →
    FewTraces (treeFunctions base shape) S (n ^ shape.nodes)
  | .leaf y => .of_agree (fun _ => K.ofInt y) fun _ same _ _ => congrFun same _
  | .node left right => open Classical in
    few.node (few.treeFunctions left) (few.treeFunctions right)
      (fun c l r => if c = 0 then l else r) fun _ => id

theorem FewTraces.reductionTree {H : Class} {S : List Point} {points : Nat}
    (few : FewTraces H S n) : (shape : Shape) →
    FewTraces (reductionTree points H shape) S (n ^ shape.nodes)
  | .leaf _ => .of_agree _ fun _ same _ _ => congrFun same _
  | .node left right =>
    few.node (few.reductionTree left) (few.reductionTree right)
      (fun c l r => if c = some 0 then l else if c = some 1 then r else none) fun _ => id

/-- The outputs of a layer of `width` units. -/
def layerFunctions (units : (X → Y) → Prop) (width : Nat) (f : X → List Y) : Prop :=
  ∃ layer : List (X → Y), layer.length = width ∧ (∀ unit ∈ layer, units unit) ∧
    f = fun x => layer.map (· x)

theorem FewTraces.layer {units : (X → Y) → Prop} {S : List X} (few : FewTraces units S n) :
    (width : Nat) → FewTraces (layerFunctions units width) S (n ^ width)
  | 0 => .of_agree (fun _ => []) fun | _, ⟨[], _, _, rfl⟩, _, _ => rfl
  | width + 1 => (few.layer width).pair few (fun _ others first => first :: others) fun
    | _, ⟨first :: others, length, members, rfl⟩ =>
      have ⟨isUnit, members⟩ := List.forall_mem_cons.1 members
      ⟨_, first, ⟨others, Nat.succ.inj length, members, rfl⟩, isUnit, fun _ _ => rfl⟩

/-- There are 2^width lists of `width` labels that are each `a` or `b`. -/
theorem exists_words (a b : Y) : (width : Nat) → ∃ words : List (List Y), words.length = 2 ^ width ∧
    ∀ word, word.length = width → (∀ y ∈ word, y = a ∨ y = b) → word ∈ words
  | 0 => ⟨[[]], rfl, by simp +contextual⟩
  | width + 1 => by
    obtain ⟨words, count, all⟩ := exists_words a b width
    refine ⟨words.map (a :: ·) ++ words.map (b :: ·), by simp [count]; omega, ?_⟩
    rintro (_ | ⟨y, word⟩) length binary
    · cases length
    · have ⟨first, others⟩ := List.forall_mem_cons.1 binary
      have := all word (Nat.succ.inj length) others
      rcases first with rfl | rfl <;> simp [this]

/-- The domain of a unit with so many inputs. -/
def realSpace (inputs : Nat) : Domain := { coordinates := .replicate inputs .real }

theorem realSpace_has {x : List K} : (realSpace n).Has x ↔ x.length = n := by
  refine ⟨fun has => by simpa [realSpace] using has.1.1,
    fun length => ⟨⟨by simpa [realSpace], fun pair mem => ?_⟩, nofun⟩⟩
  rw [List.eq_of_mem_replicate (List.of_mem_zip mem).1]
  trivial

/-- Once the trace of a layer is fixed, the later layers see a fixed list of points: no more than
before, and at most 2^width. -/
theorem GrowthOn.network {base : Functions K} {arity inputs width most : Nat} {later : List Nat}
    (unit : VCAtMost ((realSpace inputs).classOf (networkFunctions base arity [1])) d)
    (fewer : m ≤ most)
    (rest : GrowthOn (realSpace width).Has (networkFunctions base arity later)
      (min most (2 ^ width)) n) :
    GrowthOn (realSpace inputs).Has (networkFunctions base arity (width :: later)) m
      (sauer d m ^ width * n) := by
  classical
  intro S short inside
  obtain ⟨a, b, two⟩ := unit.twoLabels
  obtain ⟨words, count, all⟩ := exists_words a b width
  let IsWord (word : List K) := word.length = width ∧ ∀ y ∈ word, y = a ∨ y = b
  refine ((unit.growthOfFunctions S short inside).layer width).bind
    (given := fun g h => (∀ x ∈ S, IsWord (g x)) ∧
      ∃ f, networkFunctions base arity later f ∧ ∀ x ∈ S, h x = f (g x)) (fun g => ?_) ?_
  · by_cases areWords : ∀ x ∈ S, IsWord (g x)
    case neg => exact .of_empty fun _ given => areWords given.1
    have seen {word} (mem : word ∈ distinct (S.map g)) : IsWord word :=
      List.forall_mem_map.2 areWords word (mem_distinct.1 mem)
    have nodup := nodup_distinct (S.map g)
    have fewPoints := nodup.length_le_of_subset fun _ => mem_distinct.1
    have fewWords := nodup.length_le_of_subset fun _ mem => all _ (seen mem).1 (seen mem).2
    rw [List.length_map] at fewPoints
    refine (rest (distinct (S.map g)) (by omega) fun _ mem => realSpace_has.2 (seen mem).1).image
      (fun f x => f (g x)) fun h ⟨_, f, member, composed⟩ => ⟨f, member, fun _ agree x mem => ?_⟩
    exact (composed x mem).trans (agree _ (mem_distinct.2 (List.mem_map_of_mem mem)))
  · rintro _ ⟨units, f, length, members, member, rfl⟩
    have alone {unit} (mem : unit ∈ units) :
        networkFunctions base arity [1] fun x => unit (x.rightpad arity 0) :=
      ⟨[unit], _, rfl, by simpa using members unit mem, rfl, rfl⟩
    refine ⟨_, ⟨units.map fun unit x => unit (x.rightpad arity 0), by simpa,
      List.forall_mem_map.2 fun _ => alone, rfl⟩, fun g agree => ?_⟩
    simp only [List.map_map] at agree
    refine ⟨fun x mem => agree x mem ▸ ⟨by simpa, List.forall_mem_map.2 fun unit listed => ?_⟩,
      f, member, fun x mem => congrArg f (agree x mem)⟩
    exact two _ x _ ⟨_, alone listed, rfl⟩ (if_pos (inside x mem))

end Certify.Formulas
