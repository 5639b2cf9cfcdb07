import Definitions
/-! # Counting, and what every checker shares -/
namespace Certify

/-- Decide a checker's verdict in the kernel, or by compiled evaluation if the kernel runs out of
its budget. The budget counts allocations, not time. `#print axioms` tells which was used. -/
macro "evaluate" : tactic =>
  `(tactic| first | set_option maxHeartbeats 4000 in decide +kernel | native_decide)

def between (lower upper : Nat) : List Nat := List.range' lower (upper + 1 - lower)

/-- Two bounds enclose a largest value. -/
theorem exists_largest {P : Nat → Prop} {lower upper : Nat} (reached : P lower)
    (bounded : ∀ e, P e → e ≤ upper) : ∃ d, IsLargest P d ∧ d ∈ between lower upper := by
  have ordered := bounded _ reached
  simp only [between, List.mem_range'_1]
  induction upper with
  | zero => exact ⟨lower, ⟨reached, fun e p => by have := bounded e p; omega⟩, by omega⟩
  | succ u ih =>
    by_cases top : P (u + 1)
    · exact ⟨u + 1, ⟨top, bounded⟩, by omega⟩
    · have tighter e (p : P e) : e ≤ u :=
        Nat.le_of_lt_succ (Nat.lt_of_le_of_ne (bounded e p) fun same => top (by rwa [same] at p))
      obtain ⟨d, largest, _⟩ := ih tighter (tighter _ reached)
      exact ⟨d, largest, by omega⟩

theorem exists_truth_value {P : Prop} {value : Bool} (known : P ↔ value = true) :
    ∃ b : Bool, (P ↔ b = true) ∧ b ∈ [value] := ⟨value, known, .head _⟩

variable {α : Type} {P Q R : α → Prop} {m n k : Nat}

theorem AtLeast.mono (many : AtLeast P m) (fewer : n ≤ m) (wider : ∀ a, P a → Q a) :
    AtLeast Q n := by
  obtain ⟨L, nodup, length, all⟩ := many
  exact ⟨L.take n, nodup.sublist (List.take_sublist ..), by simp; omega,
    fun a mem => wider a (all a (List.mem_of_mem_take mem))⟩

theorem AtLeast.one {a : α} (p : P a) : AtLeast P 1 := ⟨[a], by simp, rfl, by simpa⟩

theorem AtLeast.double (left : AtLeast (fun a => R a ∧ P a) (2 ^ m))
    (right : AtLeast (fun a => R a ∧ Q a) (2 ^ m)) (disjoint : ∀ a, P a → Q a → False) :
    AtLeast R (2 ^ (m + 1)) := by
  obtain ⟨L, nodupL, _, allL⟩ := left
  obtain ⟨M, nodupM, _, allM⟩ := right
  refine ⟨L ++ M, List.nodup_append.2 ⟨nodupL, nodupM, ?_⟩, by simp; omega, ?_⟩
  · exact fun a inL b inM same => disjoint a (allL a inL).2 (same ▸ (allM b inM).2)
  · exact fun a mem => (List.mem_append.1 mem).elim (allL a · |>.1) (allM a · |>.1)

theorem AtLeast.le_length {L : List α} (many : AtLeast P m) (listed : ∀ a, P a → a ∈ L) :
    m ≤ L.length := by
  obtain ⟨M, nodup, rfl, all⟩ := many
  exact nodup.length_le_of_subset fun a mem => listed a (all a mem)

theorem length_le_of_lt {S : List Nat} (nodup : S.Nodup) (below : ∀ x ∈ S, x < n) :
    S.length ≤ n := by
  simpa using nodup.length_le_of_subset (l₂ := List.range n) fun x mem => by simp [below x mem]

theorem nodup_map {β : Type} {f : α → β} {L : List α} (nodup : L.Nodup)
    (injective : ∀ a ∈ L, ∀ b ∈ L, f a = f b → a = b) : (L.map f).Nodup :=
  List.pairwise_map.2 (nodup.imp_of_mem fun ha hb ne same => ne (injective _ ha _ hb same))

/-- The members of `L`, each once. -/
def distinct [BEq α] (L : List α) : List α := L.foldr List.insert []

@[simp] theorem mem_distinct [BEq α] [LawfulBEq α] {a : α} {L : List α} :
    a ∈ distinct L ↔ a ∈ L := by
  induction L <;> simp_all [distinct]

theorem nodup_distinct [BEq α] [LawfulBEq α] (L : List α) : (distinct L).Nodup := by
  induction L with
  | nil => exact List.nodup_nil
  | cons a L ih =>
    show (List.insert a (distinct L)).Nodup
    by_cases mem : a ∈ distinct L
    · rwa [List.insert_of_mem mem]
    · rw [List.insert_of_not_mem mem]; exact List.nodup_cons.2 ⟨mem, ih⟩

/-- The things in `P` take every pattern of sides on `S`. -/
def Patterns (P : α → Prop) (side : Point → Bool → α → Prop) (S : List Point) : Prop :=
  ∀ T : Point → Bool, ∃ a, P a ∧ ∀ x ∈ S, side x (T x) a

variable {side : Point → Bool → α → Prop} {S : List Point}

theorem Patterns.fix (all : Patterns P side S) (nodup : S.Nodup) {x : Point} (mem : x ∈ S)
    (t : Bool) : Patterns (fun a => P a ∧ side x t a) side (S.erase x) := by
  intro T
  obtain ⟨a, p, sides⟩ := all fun z => if z = x then t else T z
  refine ⟨a, ⟨p, by simpa using sides x mem⟩, fun z inRest => ?_⟩
  have ⟨ne, inS⟩ := nodup.mem_erase_iff.1 inRest
  simpa [ne] using sides z inS

/-- Disjoint sides on `d` points need `2 ^ d` things to take every pattern. -/
theorem Patterns.count (all : Patterns P side S) (nodup : S.Nodup)
    (disjoint : ∀ x ∈ S, ∀ a, side x true a → side x false a → False) :
    AtLeast P (2 ^ S.length) := by
  induction S generalizing P with
  | nil => obtain ⟨a, p, _⟩ := all fun _ => true; exact .one p
  | cons x S ih =>
    have half (t : Bool) := ih (by simpa using all.fix nodup (x := x) (by simp) t)
      (List.nodup_cons.1 nodup).2 fun z mem => disjoint z (by simp [mem])
    exact .double (half true) (half false) (disjoint x (by simp))

/-- The first answer of `f` on an element and the elements after it. -/
def firstTail {β : Type} (f : α → List α → Option β) : List α → Option β
  | [] => none
  | a :: rest => match f a rest with
    | none => firstTail f rest
    | found => found

/-- A failed search also failed at the first element with `P`, when all the others were ahead. -/
theorem firstTail_none {β : Type} {f : α → List α → Option β} {L : List α}
    (failed : firstTail f L = none) (P : α → Prop) (some : ∃ a ∈ L, P a) :
    ∃ a rest, P a ∧ f a rest = none ∧ ∀ b ∈ L, P b → b ≠ a → b ∈ rest := by
  induction L with
  | nil => simp at some
  | cons a L ih =>
    cases here : f a L <;> simp only [firstTail, here, reduceCtorEq] at failed
    by_cases p : P a
    · exact ⟨a, L, p, here, fun b mem _ ne => by simpa [ne] using mem⟩
    · obtain ⟨c, rest, pc, none, ahead⟩ := ih failed (by simpa [p] using some)
      refine ⟨c, rest, pc, none, fun b mem pb => ahead b ?_ pb⟩
      exact (List.mem_cons.1 mem).resolve_left fun same => p (same ▸ pb)

/-- The rows have `n` cells, with labels below `k`. -/
def fits (n k : Nat) (rows : List Row) : Bool :=
  rows.all fun row => row.length == n && row.all fun cell => cell.all (· < k)

theorem over_table {rows : List Row} (ok : fits n k rows = true) : Over n k (table rows) := by
  rintro _ ⟨row, mem, rfl⟩ x y cell
  simp only [fits, List.all_eq_true, Bool.and_eq_true, beq_iff_eq] at ok
  obtain ⟨rfl, labels⟩ := ok row mem
  by_cases inside : x < row.length
  · have : row[x] = some y := by simpa [Row.at, inside] using cell
    exact ⟨inside, by simpa [this] using labels row[x] (by simp)⟩
  · simp [Row.at, inside] at cell

/-- `rows` are hypotheses of `H`: enough for a lower bound. -/
def Within (H : Class) (rows : List Row) : Prop := ∀ row ∈ rows, H row.at

/-- `rows` are all the hypotheses of `H`: enough for an upper bound. -/
structure Lists (n k : Nat) (H : Class) (rows : List Row) : Prop where
  same : H = table rows
  fit : fits n k rows = true

variable {H : Class} {rows : List Row}

theorem Lists.within (listed : Lists n k H rows) : Within H rows :=
  fun row mem => listed.same ▸ ⟨row, mem, rfl⟩

theorem Lists.over (listed : Lists n k H rows) : Over n k H := listed.same ▸ over_table listed.fit

theorem Lists.width (listed : Lists n k H rows) {row : Row} (mem : row ∈ rows) :
    row.length = n := by
  have := List.all_eq_true.1 listed.fit row mem
  simp_all

theorem Row.ext {a b : Row} (width : a.length = b.length) (same : a.at = b.at) : a = b :=
  List.ext_getElem width fun x p q => by simpa [Row.at, p, q] using congrFun same x

def Row.labels (row : Row) : List Label := distinct (row.filterMap id)

theorem Row.mem_labels {row : Row} {y : Label} : y ∈ row.labels ↔ ∃ x, row.at x = some y := by
  have cell (x) : row.at x = some y ↔ row[x]? = some (some y) := by
    cases index : row[x]? <;> simp [Row.at, index]
  simp [labels, cell, ← List.mem_iff_getElem?]

end Certify
