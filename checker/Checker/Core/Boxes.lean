import Checker.Core.Intervals
/-! # When bounds on quantities imply a claim

A claim is evaluated on intervals. Where that does not decide it, an interval is cut in two. -/
namespace Certify

/-! ## Terms and claims on intervals -/

namespace Interval

/-- The larger absolute value of the ends that are not open. -/
def magnitude (i : Interval) : Nat := max (i.low.getD 0).natAbs (i.high.getD 0).natAbs

/-- Refuses a power that would have too many digits to compute. -/
def allowPowers (digits : Limit) (bases exponents : Interval) : Check Unit := do
  let allow : Option Int → Option Int → Check Unit
    | some base, some exponent =>
      -- Lean's runtime stops at a huge exponent, even if the base is 0 or 1.
      digits.allow (max (base.natAbs.log2 * exponent.toNat / 4) (exponent.toNat / 10000)) "a power"
    | _, _ => pure ()
  if powersIncrease bases exponents then
    allow bases.low exponents.low
    allow bases.high exponents.high
  else allow bases.only? exponents.only?

end Interval

/-- `none` if the result may have no value. -/
def Operator.onIntervals (i j : Interval) : Operator → Option Interval
  | .add => i.add j
  | .mul => i.mul j
  | .div => (j.only?.filter (0 < ·)).map i.div
  | .mod => (j.only?.filter (0 < ·)).map i.mod
  | .pow => if j.atLeast 0 then i.pow j else none
  | .min => i.least j
  | .max => i.greatest j

theorem Operator.onIntervals_sound {operator : Operator} {i j result : Interval} {a b : Int}
    (found : operator.onIntervals i j = some result) (left : i.Contains a) (right : j.Contains b) :
    ∃ value, operator.apply a b = some value ∧ result.Contains value := by
  cases operator <;>
    simp only [onIntervals, Option.some.injEq, Option.map_eq_some_iff, Option.filter_eq_some_iff,
      decide_eq_true_eq, Option.ite_none_right_eq_some] at found
  case add => exact ⟨_, rfl, found ▸ left.add right⟩
  case mul => exact ⟨_, rfl, found ▸ left.mul right⟩
  case min => exact ⟨_, rfl, found ▸ left.least right⟩
  case max => exact ⟨_, rfl, found ▸ left.greatest right⟩
  case div =>
    obtain ⟨_, ⟨single, positive⟩, rfl⟩ := found
    cases right.only single
    exact ⟨_, if_pos positive, left.div positive⟩
  case mod =>
    obtain ⟨_, ⟨single, positive⟩, rfl⟩ := found
    cases right.only single
    exact ⟨_, if_pos positive, left.mod positive⟩
  case pow => exact ⟨_, if_pos (right.atLeast found.1), found.2 ▸ left.pow right⟩

variable {α : Type}

/-- The term has a value in this interval whenever its names keep to their bounds. -/
abbrev Term.Enclosure (term : Term α) (bounds : α → Interval) :=
  { i : Interval // ∀ values, (∀ a, (bounds a).Contains (values a)) →
    ∃ value, term.value values = some value ∧ i.Contains value }

/-- `none` if the term may have no value. -/
def Term.enclose (digits : Limit) (bounds : α → Interval) :
    (term : Term α) → OptionT Check (term.Enclosure bounds)
  | .number n => return ⟨.exactly n, fun _ _ => ⟨n, rfl, Interval.contains_exactly.2 rfl⟩⟩
  | .name a => return ⟨bounds a, fun _ inside => ⟨_, rfl, inside a⟩⟩
  | .neg term => do
    let ⟨i, encloses⟩ ← term.enclose digits bounds
    return ⟨i.neg, fun values inside =>
      have ⟨a, isValue, contains⟩ := encloses values inside
      ⟨-a, by simp [value, isValue], contains.neg⟩⟩
  | .apply operator left right => do
    let ⟨i, enclosesLeft⟩ ← left.enclose digits bounds
    let ⟨j, enclosesRight⟩ ← right.enclose digits bounds
    if operator = .mul then digits.allow ((min i.magnitude j.magnitude).log2 / 4) "a factor"
    if operator = .pow then i.allowPowers digits j
    match found : operator.onIntervals i j with
    | none => failure
    | some result => return ⟨result, fun values inside => by
      obtain ⟨a, isLeft, containsLeft⟩ := enclosesLeft values inside
      obtain ⟨b, isRight, containsRight⟩ := enclosesRight values inside
      simpa [value, isLeft, isRight] using
        Operator.onIntervals_sound found containsLeft containsRight⟩

/-- The claim has this truth value whenever its names keep to their bounds. -/
abbrev Claim.Decision (claim : Claim α) (bounds : α → Interval) :=
  { truth : Bool // ∀ values, (∀ a, (bounds a).Contains (values a)) → claim.Is values truth }

/-- `none` if the intervals do not decide the claim. -/
def Claim.decide (digits : Limit) (bounds : α → Interval) :
    (claim : Claim α) → OptionT Check (claim.Decision bounds)
  | .constant truth => return ⟨truth, fun _ _ => rfl⟩
  | .le left right => do
    let ⟨i, enclosesLeft⟩ ← left.enclose digits bounds
    let ⟨j, enclosesRight⟩ ← right.enclose digits bounds
    let decided (truth : Bool) (ordered : ∀ a b, i.Contains a → j.Contains b → (a ≤ b ↔ truth)) :
        (Claim.le left right).Decision bounds := ⟨truth, fun values inside =>
      have ⟨a, isLeft, containsLeft⟩ := enclosesLeft values inside
      have ⟨b, isRight, containsRight⟩ := enclosesRight values inside
      ⟨a, b, isLeft, isRight, ordered a b containsLeft containsRight⟩⟩
    if ordered : i.before j then
      return decided true fun _ _ left right => by simpa using left.before right ordered
    else if ordered : j.before i 1 then
      return decided false fun _ _ left right => by
        simpa [Int.add_one_le_iff] using right.before left ordered
    else failure
  | .not claim => do
    let ⟨truth, is⟩ ← claim.decide digits bounds
    return ⟨!truth, by simpa [Is] using is⟩
  | .and left right => .mk do
    match ← (left.decide digits bounds).run, ← (right.decide digits bounds).run with
    | some ⟨false, is⟩, _ => return some ⟨false, fun values inside => .inl (is values inside)⟩
    | _, some ⟨false, is⟩ => return some ⟨false, fun values inside => .inr (is values inside)⟩
    | some ⟨true, first⟩, some ⟨true, second⟩ =>
      return some ⟨true, fun values inside => ⟨first values inside, second values inside⟩⟩
    | _, _ => return none

/-! ## Boxes -/

/-- Bounds on some names. -/
abbrev Box := List (Name × Interval)

/-- All that a name could ever be. Only the extreme of an expression can be negative. -/
def Name.widest : Name → Interval
  | .quantity _ | .defined _ | .largest (.name _) | .smallest (.name _) => { low := some 0 }
  | _ => {}

namespace Box

def get (box : Box) (name : Name) : Interval := (box.lookup name).getD name.widest

def Contains (box : Box) (values : Name → Int) : Prop :=
  ∀ name, (box.get name).Contains (values name)

def set (name : Name) (i : Interval) : Box → Box
  | [] => [(name, i)]
  | bound :: rest => if bound.1 = name then (name, i) :: rest else bound :: set name i rest

theorem get_set (box : Box) (name other : Name) (i : Interval) :
    (box.set name i).get other = if other = name then i else box.get other := by
  unfold get
  induction box <;> grind [set]

def narrow (box : Box) (name : Name) (i : Interval) : Box := box.set name ((box.get name).meet i)

theorem Contains.narrow {box : Box} {values : Name → Int} {name : Name} {i : Interval}
    (inside : box.Contains values) (bounded : i.Contains (values name)) :
    (box.narrow name i).Contains values := by
  intro other
  rw [Box.narrow, get_set]
  split
  next same => exact same ▸ (inside name).meet bounded
  exact inside other

/-- The values are outside some interval of this case. -/
def Excludes (case : Box) (values : Name → Int) : Prop :=
  ¬ ∀ bound ∈ case, bound.2.Contains (values bound.1)

/-- Where to cut a box: a name, and the last value of the lower piece. The narrowest finite interval
is halved. Failing that, an infinite one is cut where the last excluded case begins or ends. -/
def cut? (box : Box) (names : List Name) (excluded : List Box) : Option (Name × Int) :=
  let finite := names.filterMap fun name =>
    match box.get name with
    | ⟨some low, some high⟩ => if low < high then some (name, low, high) else none
    | _ => none
  match finite.minOn? fun (_, low, high) => high - low with
  | some (name, low, high) => some (name, (low + high) / 2)
  | none => names.findSome? fun name =>
    let ⟨low, high⟩ := box.get name
    let borders := (excluded.filterMap (·.lookup name)).flatMap fun i =>
      (i.low.map (· - 1)).toList ++ i.high.toList
    (borders.filter fun border => low.all (· ≤ border) && high.all (border < ·)).max?.map (name, ·)

/-- The claim is true wherever in the box the values lie, unless that is in an excluded case. -/
def Implies (box : Box) (excluded : List Box) (claim : Claim Name) : Prop :=
  ∀ values, box.Contains values → (∀ case ∈ excluded, case.Excludes values) → claim.Is values true

/-- `none` if the claim may fail on some part of the box. -/
def implies (settings : Settings) (box : Box) (excluded : List Box) (claim : Claim Name) :
    OptionT Check (PLift (box.Implies excluded claim)) :=
  let names := (claim.names ++ excluded.flatMap (·.map (·.1))).eraseDups
  let cost := 10 + claim.names.length + excluded.length
  search names (settings.expansion.most / cost) [box] (· box (.head _))
where
  search (names : List Name) : (fuel : Nat) → (parts : List Box) →
      ((∀ part ∈ parts, part.Implies excluded claim) → box.Implies excluded claim) →
      OptionT Check (PLift (box.Implies excluded claim))
    | _, [], enough => return ⟨enough (by simp)⟩
    | 0, _, _ => .mk (settings.expansion.refuse "the number of cases in the claim")
    | fuel + 1, part :: parts, enough => do
      let settled (implied : part.Implies excluded claim) :=
        search names fuel parts fun others => enough (List.forall_mem_cons.2 ⟨implied, others⟩)
      let decision ← OptionT.lift (claim.decide settings.digits part.get).run
      if let some ⟨true, is⟩ := decision then settled fun values inside _ => is values inside
      else if covered : excluded.any (·.all fun (name, i) => (part.get name).within i) then
        settled fun values inside outside =>
          have ⟨case, mem, within⟩ := List.any_eq_true.1 covered
          (outside case mem fun bound mem =>
            (inside bound.1).within (List.all_eq_true.1 within bound mem)).elim
      else if decision.isSome && excluded.isEmpty then failure
      else
        let some (name, last) := part.cut? names excluded | failure
        let lower := part.narrow name { high := last }
        let upper := part.narrow name { low := some (last + 1) }
        search names fuel (lower :: upper :: parts) fun all =>
          enough <| List.forall_mem_cons.2 ⟨fun values inside => by
            by_cases small : values name ≤ last
            · exact all lower (by simp) values (inside.narrow (by simpa [Interval.Contains]))
            · exact all upper (by simp) values (inside.narrow (by simp [Interval.Contains]; omega)),
            fun other mem => all other (by simp [mem])⟩

end Box
end Certify
