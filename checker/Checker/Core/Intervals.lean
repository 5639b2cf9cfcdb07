import Checker.Trusted.Claims
/-! # Interval arithmetic

Each operation gives an interval that holds its result, wherever in their intervals the operands
lie. -/
namespace Certify

/-- `none` is an open end. -/
structure Interval where
  low : Option Int := none
  high : Option Int := none

namespace Interval

def Contains (i : Interval) (v : Int) : Prop :=
  (∀ low, i.low = some low → low ≤ v) ∧ ∀ high, i.high = some high → v ≤ high

variable {i j : Interval} {a b : Int}

def exactly (v : Int) : Interval := ⟨v, v⟩

theorem contains_exactly : (exactly a).Contains b ↔ b = a := by
  simp [Contains, exactly]
  omega

/-- Combines two ends. The result is open if either is. -/
def ifBoth (f : Int → Int → Int) : Option Int → Option Int → Option Int
  | some a, some b => f a b
  | _, _ => none

/-- Takes a case for each end of two intervals being open or not, and decides it by arithmetic. -/
local macro "by_ends" i:ident j:ident : tactic => `(tactic|
  obtain ⟨_ | _, _ | _⟩ := $i <;> obtain ⟨_ | _, _ | _⟩ := $j <;>
    simp [Contains, ifBoth, Option.merge] at * <;> omega)

def meet (i j : Interval) : Interval := ⟨i.low.merge max j.low, i.high.merge min j.high⟩

theorem Contains.meet (left : i.Contains a) (right : j.Contains a) : (i.meet j).Contains a := by
  unfold Interval.meet
  by_ends i j

def hull (i j : Interval) : Interval := ⟨ifBoth min i.low j.low, ifBoth max i.high j.high⟩

theorem contains_hull (either : i.Contains a ∨ j.Contains a) : (i.hull j).Contains a := by
  unfold hull
  by_ends i j

/-- Whether every number of `i`, plus the gap, is at most every number of `j`. -/
def before (i j : Interval) (gap : Int := 0) : Bool :=
  match i.high, j.low with
  | some high, some low => high + gap ≤ low
  | _, _ => false

theorem Contains.before {gap : Int} (left : i.Contains a) (right : j.Contains b)
    (ordered : i.before j gap) : a + gap ≤ b := by
  unfold Interval.before at ordered
  by_ends i j

def atLeast (i : Interval) (least : Int) : Bool := (exactly least).before i

theorem Contains.atLeast (inside : i.Contains a) (large : i.atLeast b) : b ≤ a := by
  simpa using (contains_exactly.2 rfl).before inside large

def within (i j : Interval) : Bool :=
  j.low.all (fun low => i.low.any (low ≤ ·)) && j.high.all fun high => i.high.any (· ≤ high)

theorem Contains.within (inside : i.Contains a) (subset : i.within j) : j.Contains a := by
  unfold Interval.within at subset
  by_ends i j

/-- The one number of the interval, if it has just one. -/
def only? (i : Interval) : Option Int := if i.low = i.high then i.low else none

theorem Contains.only (inside : i.Contains a) (single : i.only? = some b) : a = b := by
  simp only [only?, Contains] at single inside
  grind

def neg (i : Interval) : Interval := ⟨i.high.map (-·), i.low.map (-·)⟩

theorem Contains.neg (inside : i.Contains a) : i.neg.Contains (-a) := by
  obtain ⟨_ | _, _ | _⟩ := i <;> simp [Contains, Interval.neg] at * <;> omega

def add (i j : Interval) : Interval := ⟨ifBoth (· + ·) i.low j.low, ifBoth (· + ·) i.high j.high⟩

theorem Contains.add (left : i.Contains a) (right : j.Contains b) : (i.add j).Contains (a + b) := by
  unfold Interval.add
  by_ends i j

def least (i j : Interval) : Interval := ⟨ifBoth min i.low j.low, i.high.merge min j.high⟩

theorem Contains.least (left : i.Contains a) (right : j.Contains b) :
    (i.least j).Contains (min a b) := by
  unfold Interval.least
  by_ends i j

def greatest (i j : Interval) : Interval := ⟨i.low.merge max j.low, ifBoth max i.high j.high⟩

theorem Contains.greatest (left : i.Contains a) (right : j.Contains b) :
    (i.greatest j).Contains (max a b) := by
  unfold Interval.greatest
  by_ends i j

/-- The products of the intervals' numbers that are not negative. -/
def mulNatural (i j : Interval) : Interval where
  low := some (max (i.low.getD 0) 0 * max (j.low.getD 0) 0)
  high := if i.high = some 0 ∨ j.high = some 0 then some 0 else ifBoth (· * ·) i.high j.high

theorem Contains.mulNatural (left : i.Contains a) (right : j.Contains b) (first : 0 ≤ a)
    (second : 0 ≤ b) : (i.mulNatural j).Contains (a * b) := by
  have clipped {i : Interval} {a} (inside : i.Contains a) (_ : 0 ≤ a) :
      max (i.low.getD 0) 0 ≤ a := by
    obtain ⟨_ | _, _⟩ := i <;> simp [Contains] at * <;> omega
  refine ⟨?_, fun high isHigh => ?_⟩
  · rintro _ ⟨⟩
    exact Int.mul_le_mul (clipped left first) (clipped right second) (by omega) first
  simp only [Interval.mulNatural] at isHigh
  split at isHigh
  next zero =>
    cases isHigh
    obtain rfl | rfl : a = 0 ∨ b = 0 := zero.imp (fun high => Int.le_antisymm (left.2 0 high) first)
      fun high => Int.le_antisymm (right.2 0 high) second
    all_goals simp
  next =>
    obtain ⟨_, _ | x⟩ := i <;> obtain ⟨_, _ | y⟩ := j <;> cases isHigh
    exact Int.mul_le_mul (left.2 x rfl) (right.2 y rfl) second (Int.le_trans first (left.2 x rfl))

/-- Extends a product from factors that are not negative to all of `i`. -/
def bySign (i : Interval) (product : Interval → Interval) : Interval :=
  if i.atLeast 0 then product i
  else if i.neg.atLeast 0 then (product i.neg).neg
  else (product i).hull (product i.neg).neg

theorem Contains.bySign {product : Interval → Interval} (inside : i.Contains a)
    (sound : ∀ i a, 0 ≤ a → i.Contains a → (product i).Contains (a * b)) :
    (i.bySign product).Contains (a * b) := by
  have negative (sign : 0 ≤ -a) : (product i.neg).neg.Contains (a * b) := by
    simpa [Int.neg_mul] using (sound _ _ sign inside.neg).neg
  unfold Interval.bySign
  split
  next sign => exact sound i a (inside.atLeast sign) inside
  split
  next sign => exact negative (inside.neg.atLeast sign)
  exact contains_hull ((show 0 ≤ a ∨ 0 ≤ -a by omega).imp (sound i a · inside) negative)

def mul (i j : Interval) : Interval := i.bySign fun i => j.bySign (·.mulNatural i)

theorem Contains.mul (left : i.Contains a) (right : j.Contains b) : (i.mul j).Contains (a * b) :=
  left.bySign fun _ a first left =>
    Int.mul_comm b a ▸ right.bySign fun _ _ second right => right.mulNatural left second first

def div (i : Interval) (divisor : Int) : Interval :=
  ⟨i.low.map (· / divisor), i.high.map (· / divisor)⟩

theorem Contains.div (inside : i.Contains a) (positive : 0 < b) : (i.div b).Contains (a / b) := by
  simp only [Contains, Interval.div, Option.map_eq_some_iff]
  exact ⟨fun _ ⟨low, isLow, same⟩ => same ▸ Int.ediv_le_ediv positive (inside.1 low isLow),
    fun _ ⟨high, isHigh, same⟩ => same ▸ Int.ediv_le_ediv positive (inside.2 high isHigh)⟩

def mod (i : Interval) (divisor : Int) : Interval :=
  match i.only? with
  | some v => exactly (v % divisor)
  | none => ⟨some 0, some (divisor - 1)⟩

theorem Contains.mod (inside : i.Contains a) (positive : 0 < b) : (i.mod b).Contains (a % b) := by
  unfold Interval.mod
  split
  next single => exact contains_exactly.2 (inside.only single ▸ rfl)
  have := Int.emod_nonneg a (Int.ne_of_gt positive)
  have := Int.emod_lt_of_pos a positive
  simp [Contains]
  omega

def power (base exponent : Int) : Int := base ^ exponent.toNat

theorem power_le_power {x y : Int} (bases : a ≤ b) (exponents : x ≤ y)
    (increasing : 1 ≤ a ∨ 0 ≤ a ∧ 1 ≤ x) : power a x ≤ power b y := by
  obtain ⟨a, rfl⟩ := Int.eq_ofNat_of_zero_le (a := a) (by omega)
  obtain ⟨b, rfl⟩ := Int.eq_ofNat_of_zero_le (a := b) (by omega)
  suffices a ^ x.toNat ≤ b ^ y.toNat by simpa [power] using Int.ofNat_le.2 this
  by_cases zero : a = 0
  · simp [zero, Nat.zero_pow (show 0 < x.toNat by omega)]
  · exact Nat.le_trans (Nat.pow_le_pow_right (by omega) (by omega))
      (Nat.pow_le_pow_left (by omega) _)

/-- Whether powers grow with both the base and the exponent. -/
def powersIncrease (bases exponents : Interval) : Bool :=
  bases.atLeast 1 || bases.atLeast 0 && exponents.atLeast 1

def pow (i j : Interval) : Interval :=
  if powersIncrease i j then ⟨ifBoth power i.low j.low, ifBoth power i.high j.high⟩
  else (ifBoth power i.only? j.only?).elim {} exactly

theorem ifBoth_eq_some {f : Int → Int → Int} {x y : Option Int} (found : ifBoth f x y = some a) :
    ∃ b c, x = some b ∧ y = some c ∧ f b c = a := by
  cases x <;> cases y <;> simp_all [ifBoth]

theorem Contains.pow (left : i.Contains a) (right : j.Contains b) :
    (i.pow j).Contains (power a b) := by
  unfold Interval.pow
  split
  next increases =>
    simp only [powersIncrease, Bool.or_eq_true, Bool.and_eq_true] at increases
    refine ⟨fun _ isLow => ?_, fun _ isHigh => ?_⟩
    · obtain ⟨base, exponent, isBase, isExponent, rfl⟩ := ifBoth_eq_some isLow
      refine power_le_power (left.1 _ isBase) (right.1 _ isExponent) ?_
      simpa [Interval.atLeast, Interval.before, exactly, isBase, isExponent] using increases
    · obtain ⟨base, exponent, isBase, isExponent, rfl⟩ := ifBoth_eq_some isHigh
      exact power_le_power (left.2 _ isBase) (right.2 _ isExponent)
        (increases.imp left.atLeast (.imp left.atLeast right.atLeast))
  cases found : ifBoth power i.only? j.only? with
  | none => simp [Contains]
  | some _ =>
    obtain ⟨base, exponent, isBase, isExponent, rfl⟩ := ifBoth_eq_some found
    exact contains_exactly.2 (left.only isBase ▸ right.only isExponent ▸ rfl)

end Interval
end Certify
