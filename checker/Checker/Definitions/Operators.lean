import Checker.Definitions.Estimates
/-! # The operators, on estimates

Each rule gives an estimate of the result, with the proof that there is one. Where no rule applies,
the operands have to be known exactly. -/
namespace Certify.Python.Estimate

variable {members : Estimate} {items : List Value} {v : Value}

abbrev UnaryRule (operator : Unary) (a : Estimate) :=
  Option { result : Estimate // ∀ x, a.Fits x → result.Bounds (operator.apply x) }

abbrev BinaryRule (operator : Binary) (a b : Estimate) :=
  Option { result : Estimate // ∀ x y, a.Fits x → b.Fits y → result.Bounds (operator.apply x y) }

/-! ## Numbers -/

theorem numbers?_eq (listed : v.members? = some items) (all : ∀ x ∈ items, ∃ r, x = .number r) :
    ∃ numbers, v.numbers? = some numbers ∧ items = numbers.map .number := by
  simp only [Value.numbers?, listed]
  clear listed
  induction items with
  | nil => exact ⟨[], rfl, rfl⟩
  | cons x rest ih =>
    obtain ⟨⟨r, rfl⟩, others⟩ := List.forall_mem_cons.1 all
    obtain ⟨numbers, found, rfl⟩ := ih others
    exact ⟨r :: numbers, by simp_all [Value.number?], rfl⟩

theorem sum_natural {numbers : List Rat} (all : ∀ r ∈ numbers, ∃ n : Nat, r = n) (start : Nat) :
    ∃ n : Nat, numbers.foldl (· + ·) (start : Rat) = n := by
  induction numbers generalizing start with
  | nil => exact ⟨start, rfl⟩
  | cons r rest ih =>
    obtain ⟨⟨n, rfl⟩, others⟩ := List.forall_mem_cons.1 all
    simpa using ih others (start + n)

def sum (a : Estimate) : UnaryRule .sum a := do
  let ⟨members, lists⟩ ← a.members?
  if numeric : members.isNumber then
    return ⟨if members.isNatural then natural else number, fun x fits => by
      obtain ⟨items, listed, all⟩ := lists x fits
      obtain ⟨numbers, found, rfl⟩ := numbers?_eq listed fun x mem => (all x mem).number numeric
      refine ⟨.number (numbers.foldl (· + ·) 0), by simp [Unary.apply, found], ?_⟩
      split
      next only =>
        obtain ⟨n, same⟩ := sum_natural (numbers := numbers) (start := 0) fun r mem => by
          simpa [Value.ofNat] using (all _ (List.mem_map_of_mem mem)).natural only
        exact ⟨n, congrArg Value.number same⟩
      exact ⟨_, rfl⟩⟩
  none

instance : Std.MaxEqOr Rat := ⟨fun a b => by rw [Rat.max_def]; split <;> simp⟩

/-- The result is a member of one operand or the other. The second is not empty. -/
def extreme (operator : Binary) (isExtreme : operator = .min ∨ operator = .max) (a b : Estimate) :
    BinaryRule operator a b := do
  let ⟨members, lists⟩ ← a.members?
  let ⟨.tuple [default], same⟩ ← b.exact? | none
  if numeric : members.isNumber then
    return ⟨members.join (exactly default), fun x y fits isDefault => by
      cases same y isDefault
      obtain ⟨items, listed, all⟩ := lists x fits
      obtain ⟨numbers, found, rfl⟩ := numbers?_eq listed fun x mem => (all x mem).number numeric
      obtain rfl | rfl := isExtreme
      · cases best : numbers.min? <;> simp [Bounds, Binary.apply, found, best, Value.members?]
        exact .inl (all _ (List.mem_map_of_mem (List.min?_mem best)))
      · cases best : numbers.max? <;> simp [Bounds, Binary.apply, found, best, Value.members?]
        exact .inl (all _ (List.mem_map_of_mem (List.max?_mem best)))⟩
  none

def onNaturals (operator : Binary) (a b : Estimate) : BinaryRule operator a b :=
  if only : (operator = .add ∨ operator = .mul) ∧ a.isNatural ∧ b.isNatural then
    some ⟨natural, fun x y left right => by
      obtain ⟨m, rfl⟩ := left.natural only.2.1
      obtain ⟨n, rfl⟩ := right.natural only.2.2
      obtain rfl | rfl := only.1
      · exact ⟨_, rfl, m + n, by simp [Value.ofNat]⟩
      · exact ⟨_, rfl, m * n, by simp [Value.ofNat]⟩⟩
  else none

def onNumbers (operator : Binary) (a b : Estimate) : BinaryRule operator a b :=
  if only : a.isNumber ∧ b.isNumber then
    let give (result : Estimate)
        (bounds : ∀ r s, b.Fits (.number s) →
          result.Bounds (operator.apply (.number r) (.number s))) :
        BinaryRule operator a b := some ⟨result, fun x y left right => by
      obtain ⟨r, rfl⟩ := left.number only.1
      obtain ⟨s, rfl⟩ := right.number only.2
      exact bounds r s right⟩
    if kind : operator = .add ∨ operator = .sub ∨ operator = .mul then
      give number fun _ _ _ => by obtain rfl | rfl | rfl := kind <;> exact ⟨_, rfl, _, rfl⟩
    else if kind : operator = .le ∨ operator = .lt then
      give truth fun _ _ _ => by obtain rfl | rfl := kind <;> exact ⟨_, rfl, fits_truth _⟩
    else if kind : operator = .pow ∧ b.isNatural then
      give number fun r s fits => by
        obtain ⟨n, same⟩ := fits.natural kind.2
        simp [Bounds, kind.1, same, Binary.apply, Value.number?, Fits]
    else do
      let ⟨divisors, covers⟩ ← b.options?
      if kind : (operator = .div ∨ operator = .mod) ∧ .number 0 ∉ divisors then
        give number fun r s fits => by
          have : s ≠ 0 := fun zero => kind.2 (zero ▸ covers _ fits)
          obtain rfl | rfl := kind.1 <;>
            simp [Bounds, Binary.apply, Value.number?, floorDivide, Fits, this]
      else none
  else none

/-! ## Collections -/

theorem fits_set (all : ∀ x ∈ items, members.Fits x) : members.collection.Fits (.set items) :=
  fits_collection rfl all

theorem fits_subsets {size : Nat} {orFewer : Bool} (all : ∀ x ∈ items, members.Fits x) :
    members.collection.collection.Fits
      (.set (sorted (Domain.subsets (distinct items) size orFewer).elements)) :=
  fits_set fun _ mem => by
    obtain ⟨chosen, rfl, sub, _⟩ := Domain.mem_subsets.1 (mem_sorted.1 mem)
    exact fits_set fun x mem => all x (mem_distinct.1 (sub.subset mem))

def unary (operator : Unary) (a : Estimate) : UnaryRule operator a :=
  match operator with
  | .not => some ⟨truth, fun _ _ => ⟨_, rfl, fits_truth _⟩⟩
  | .abs =>
    if only : a.isNumber then
      some ⟨number, fun _ fits => by obtain ⟨r, rfl⟩ := fits.number only; exact ⟨_, rfl, _, rfl⟩⟩
    else none
  | .sum => sum a
  | .len => do
    let ⟨_, lists⟩ ← a.members?
    return ⟨natural, fun x fits =>
      have ⟨items, listed, _⟩ := lists x fits
      ⟨.ofNat items.length, by simp [Unary.apply, listed], _, rfl⟩⟩
  | .toSet | .toList => do
    let ⟨members, lists⟩ ← a.members?
    return ⟨members.collection, fun x fits => by
      obtain ⟨items, listed, all⟩ := lists x fits
      simpa [Bounds, Unary.apply, Value.distinctMembers?, listed] using fits_set (by simpa)⟩
  | .subsets => do
    let ⟨members, lists⟩ ← a.members?
    return ⟨members.collection.collection, fun x fits =>
      have ⟨items, listed, all⟩ := lists x fits
      ⟨_, Unary.apply_of_domain (domain := .subsets (distinct items) (distinct items).length true)
        (by simp [Unary.domain?, Value.distinctMembers?, listed]), fits_subsets all⟩⟩
  | _ => none

def onSets (operator : Binary) (a b : Estimate) : BinaryRule operator a b := do
  let ⟨first, listsLeft⟩ ← a.members?
  let ⟨second, listsRight⟩ ← b.members?
  let give (result : Estimate) (bounds : ∀ x y left right, (∀ r, x ≠ .number r) →
      x.members? = some left → y.members? = some right → (∀ z ∈ left, first.Fits z) →
      (∀ z ∈ right, second.Fits z) → result.Bounds (operator.apply x y)) :
      BinaryRule operator a b := some ⟨result, fun x y fitsLeft fitsRight =>
    have ⟨left, isLeft, allLeft⟩ := listsLeft x fitsLeft
    have ⟨right, isRight, allRight⟩ := listsRight y fitsRight
    bounds x y left right (by rintro _ rfl; cases isLeft) isLeft isRight allLeft allRight⟩
  if kind : operator = .le ∨ operator = .lt then
    give truth fun x y _ _ _ isLeft isRight _ _ => by
      obtain rfl | rfl := kind <;> simp [Bounds, Binary.apply, isSubset, *]
  else if kind : operator = .sub ∨ operator = .inter ∨ operator = .union then
    give (if operator = .union then first.join second else first).collection
      fun x y _ _ _ isLeft isRight allLeft allRight => by
        obtain rfl | rfl | rfl := kind <;>
          simp [Bounds, Binary.apply, List.removeAll, *] <;> refine fits_set ?_ <;> simp <;> grind
  else none

def withSize (operator : Binary) (a b : Estimate) : BinaryRule operator a b := do
  let ⟨members, lists⟩ ← a.members?
  if notSize : !b.isNatural then none else
  have sized {y} (fits : b.Fits y) := fits.natural (by simpa using notSize)
  if kind : operator = .subsetsOfSize ∨ operator = .subsetsAtMost then
    return ⟨members.collection.collection, fun x y fits isSize => by
      obtain ⟨items, listed, all⟩ := lists x fits
      obtain ⟨n, rfl⟩ := sized isSize
      refine ⟨_, Binary.apply_of_domain
        (domain := .subsets (distinct items) n (operator = .subsetsAtMost)) ?_, fits_subsets all⟩
      obtain rfl | rfl := kind <;> simp [Binary.domain?, Value.distinctMembers?, listed]⟩
  let ⟨size, same⟩ ← b.exact?
  -- The size may be huge, and it is sound to know of fewer positions.
  let length := min (size.natural?.getD 0) 1000
  if kind : operator = .permutations then
    return ⟨(indexed members ((List.range length).map .ofNat) members).collection, by
      intro x y fits isSize
      obtain ⟨items, listed, all⟩ := lists x fits
      obtain ⟨n, rfl⟩ := sized isSize
      cases same _ isSize
      refine ⟨_, Binary.apply_of_domain (domain := .permutations (distinct items) n)
        (by simp [kind, Binary.domain?, Value.distinctMembers?, listed]), fits_set fun _ mem => ?_⟩
      obtain ⟨chosen, arranged, rfl⟩ := List.mem_map.1 (mem_sorted.1 mem)
      obtain ⟨rfl, among⟩ := of_mem_arrangements arranged
      have all x (mem : x ∈ chosen) := all x (mem_distinct.1 (among x mem))
      refine ⟨⟨chosen, rfl, all⟩, List.forall_mem_map.2 fun i below => ?_⟩
      have inside : i < chosen.length := by simp [length] at below; omega
      refine ⟨chosen[i], ?_, all _ (by simp)⟩
      simp [Value.index, Value.ofNat, Value.integer?, Int.toNat?, show ¬ (i : Int) < 0 by omega]⟩
  none

/-- If the keys are known, then so is that each map has them. -/
def maps (a b : Estimate) : BinaryRule .maps a b := do
  let ⟨keys, listsKeys⟩ ← a.members?
  let ⟨values, listsValues⟩ ← b.members?
  let sure := (a.exact?.bind (·.1.members?)).getD []
  return ⟨(indexed keys sure values).collection, fun x y left right => by
    obtain ⟨domain, isDomain, allKeys⟩ := listsKeys x left
    obtain ⟨range, isRange, allValues⟩ := listsValues y right
    refine ⟨_, Binary.apply_of_domain (domain := .maps (distinct domain) (.listed (distinct range)))
      (by simp [Binary.domain?, Value.distinctMembers?, isDomain, isRange]),
      fits_set fun _ mem => ?_⟩
    obtain ⟨image, rfl, length, among⟩ := Domain.mem_maps.1 (mem_sorted.1 mem)
    refine ⟨⟨_, rfl, by simpa using allKeys⟩, fun key isSure => ?_⟩
    have mem : key ∈ distinct domain := by
      cases found : a.exact? with
      | none => simp [sure, found] at isSure
      | some known => simpa [sure, found, ← known.2 x left, isDomain] using isSure
    obtain ⟨i, position⟩ := Option.isSome_iff_exists.1 (List.isSome_idxOf?.2 mem)
    have inside : i < image.length := length ▸ (List.idxOf?_eq_some_iff.1 position).1
    exact ⟨image[i], by simp [Value.index, position],
      allValues _ (mem_distinct.1 (among _ (by simp)))⟩⟩

theorem mapM_isSome {f : Value → Option Value} (all : ∀ x ∈ items, ∃ y, f x = some y) :
    ∃ image, items.mapM f = some image := by
  induction items with
  | nil => exact ⟨[], rfl⟩
  | cons x rest ih =>
    obtain ⟨⟨y, first⟩, all⟩ := List.forall_mem_cons.1 all
    obtain ⟨image, later⟩ := ih all
    simp [first, later]

def trace (a b : Estimate) : BinaryRule .trace a b := do
  let ⟨members, lists⟩ ← b.members?
  let ⟨keys, covers⟩ ← members.options?
  let ⟨_, has⟩ ← a.index? keys
  return ⟨members.collection, fun x y left right => by
    obtain ⟨items, listed, all⟩ := lists y right
    obtain ⟨image, found⟩ := mapM_isSome (f := x.index) (items := distinct items) fun key mem =>
      (has x left key (covers _ (all _ (mem_distinct.1 mem)))).imp fun _ => And.left
    exact ⟨.map (distinct items) image,
      by simp [Binary.apply, Value.distinctMembers?, listed, found],
      fits_collection rfl (by simpa)⟩⟩

def binary (operator : Binary) (a b : Estimate) : BinaryRule operator a b :=
  match operator with
  | .eq => some ⟨truth, fun _ _ _ _ => ⟨_, rfl, fits_truth _⟩⟩
  | .isIn => do
    let ⟨_, lists⟩ ← b.members?
    return ⟨truth, fun x y _ fits => by
      obtain ⟨_, listed, _⟩ := lists y fits
      simp [Bounds, Binary.apply, listed]⟩
  | .prepend => do
    let ⟨members, lists⟩ ← b.members?
    return ⟨(a.join members).collection, fun x y left right =>
      have ⟨items, listed, all⟩ := lists y right
      ⟨.tuple (x :: items), by simp [Binary.apply, listed], fits_collection rfl (by simp; grind)⟩⟩
  | .index => do
    let ⟨keys, covers⟩ ← b.options?
    let ⟨found, has⟩ ← a.index? keys
    return ⟨found, fun x y left right => has x left y (covers y right)⟩
  | .trace => trace a b
  | .maps => maps a b
  | .min => extreme .min (.inl rfl) a b
  | .max => extreme .max (.inr rfl) a b
  | operator =>
    onNaturals operator a b <|> onNumbers operator a b <|> onSets operator a b <|>
      withSize operator a b

end Certify.Python.Estimate
