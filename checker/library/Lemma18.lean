import Symmetry
/-!
# DSBS Lemma 18 in its sharp form, for all sizes

The orbit of a function with `r` values under the permutations of `k` labels has Natarajan
dimension `min r (k / 2)`. So among symmetric classes on `n` points with Natarajan dimension at most
`d`, the largest range is `min n k` if `k ≤ 2 * d + 1`, and `min n d` otherwise.
-/
namespace Certify

variable {H : Class} {h : Hypothesis} {n k r d : Nat}

/-- Different labels sit on different points. -/
theorem exists_points (many : AtLeast (fun y => ∃ x, h x = some y) r) :
    ∃ S : List Point, S.Nodup ∧ S.length = r ∧ (∀ x ∈ S, h x ≠ none) ∧
      ∀ x ∈ S, ∀ z ∈ S, h x = h z → x = z := by
  obtain ⟨L, nodup, rfl, taken⟩ := many
  let point y := Classical.epsilon fun x => h x = some y
  have cell {y} (mem : y ∈ L) : h (point y) = some y := Classical.epsilon_spec (taken y mem)
  have apart {a b} (ha : a ∈ L) (hb : b ∈ L) (same : h (point a) = h (point b)) : a = b := by
    simpa [cell ha, cell hb] using same
  refine ⟨L.map point, nodup_map nodup fun a ha b hb same => apart ha hb (congrArg h same),
    by simp, List.forall_mem_map.2 fun y mem => by simp [cell mem], ?_⟩
  exact List.forall_mem_map.2 fun a ha => List.forall_mem_map.2 fun b hb same =>
    congrArg point (apart ha hb same)

/-- The paper's argument: give the `i`-th of those points the labels `2 * i` and `2 * i + 1`. -/
theorem Symmetric.shatters (symmetric : Symmetric k H) (over : Over n k H)
    (many : TakesLabels H r) (room : 2 * r ≤ k) : SomeSet (NShatters H) r := by
  obtain ⟨h, member, many⟩ := many
  obtain ⟨S, nodup, rfl, defined, apart⟩ := exists_points many
  refine ⟨S, nodup, rfl, (2 * S.idxOf ·), (2 * S.idxOf · + 1), by simp, fun T => ?_⟩
  have cell {x} (mem : x ∈ S) : h x = some ((h x).getD 0) := by
    have := defined x mem
    cases value : h x <;> simp_all
  obtain ⟨φ, _, image, sends⟩ := exists_swaps (k := k) (source := fun x => (h x).getD 0)
    (target := fun x => if T x then 2 * S.idxOf x else 2 * S.idxOf x + 1)
    (fun h member a ha b hb => symmetric h _ member (permutes_swap ha hb)) member S
    (fun x mem => ⟨(over h member x _ (cell mem)).2, by
      have := List.idxOf_lt_length_of_mem mem
      show @LT.lt Nat _ _ _
      split <;> omega⟩)
    fun x hx z hz => ⟨fun same => by rw [apart x hx z hz (by rw [cell hx, same, ← cell hz])],
      fun (same : @Eq Nat _ _) => by
        have index : S.idxOf x = S.idxOf z := by split at same <;> split at same <;> omega
        rw [← List.getElem_idxOf (List.idxOf_lt_length_of_mem hx)]
        simp only [index, List.getElem_idxOf]⟩
  exact ⟨_, image, fun x mem => by rw [relabel, cell mem]; exact congrArg some (sends x mem)⟩

theorem TakesLabels.mono (many : TakesLabels H r) (fewer : d ≤ r) : TakesLabels H d :=
  many.imp fun _ => .imp_right (·.mono fewer fun _ taken => taken)

theorem TakesLabels.le (many : TakesLabels H r) (over : Over n k H) : r ≤ min n k := by
  obtain ⟨h, member, many⟩ := many
  refine Nat.le_min.2 ⟨?_, ?_⟩
  · obtain ⟨S, nodup, rfl, defined, _⟩ := exists_points many
    exact length_le_of_lt nodup fun x mem =>
      (Option.ne_none_iff_exists'.1 (defined x mem)).elim fun y cell => (over h member x y cell).1
  · obtain ⟨L, nodup, rfl, taken⟩ := many
    exact length_le_of_lt nodup fun y mem =>
      (taken y mem).elim fun x cell => (over h member x y cell).2

/-- **Lemma 18, sharp form**: the bound. -/
theorem lemma18_sharp (symmetric : Symmetric k H) (over : Over n k H)
    (dimension : ∀ e, SomeSet (NShatters H) e → e ≤ d) (many : TakesLabels H r) :
    r ≤ if k ≤ 2 * d + 1 then min n k else min n d := by
  have := many.le over
  have := dimension (min r (k / 2))
    (symmetric.shatters over (many.mono (Nat.min_le_left ..)) (by omega))
  split <;> omega

/-- **Lemma 18** as the paper states it. -/
theorem lemma18 (symmetric : Symmetric k H) (over : Over n k H)
    (dimension : HasNatarajanDimension H d) (range : HasRange H r) : r ≤ 2 * d + 1 := by
  have := lemma18_sharp symmetric over dimension.2 range.1
  split at this <;> omega

theorem TakesLabels.of_closure (many : TakesLabels (symmetricClosure k H) r) : TakesLabels H r := by
  obtain ⟨_, ⟨h, φ, member, _, rfl⟩, many⟩ := many
  obtain ⟨S, nodup, rfl, defined, apart⟩ := exists_points many
  have cell {x} (mem : x ∈ S) : h x = some ((h x).getD 0) := by
    have := defined x mem
    cases value : h x <;> simp_all [relabel]
  refine ⟨h, member, S.map fun x => (h x).getD 0, nodup_map nodup fun x hx z hz same => ?_,
    by simp, List.forall_mem_map.2 fun x mem => ⟨x, cell mem⟩⟩
  exact apart x hx z hz (by rw [relabel, cell hx, same, ← cell hz]; rfl)

theorem TakesLabels.closure (many : TakesLabels H r) : TakesLabels (symmetricClosure k H) r :=
  many.imp fun _ => .imp_left subset_closure

/-- In one orbit, two points agree always or never. Shattered points cannot agree always, so all
their labels are different. -/
theorem orbit_shatters (over : Over n k (· = h))
    (shattered : SomeSet (NShatters (symmetricClosure k (· = h))) d) :
    TakesLabels (· = h) d ∧ 2 * d ≤ k := by
  obtain ⟨S, nodup, rfl, f, g, different, all⟩ := shattered
  let label x (t : Bool) := if t then f x else g x
  have agree {x z} (hx : x ∈ S) (hz : z ∈ S) (ne : x ≠ z) (s t) :
      label x s = label z t ↔ h x = h z := by
    obtain ⟨_, ⟨_, φ, rfl, permutes, rfl⟩, cells⟩ := all fun w => if w = x then s else t
    obtain ⟨a, ha, atX⟩ := Option.map_eq_some_iff.1 (cells x hx)
    obtain ⟨b, hb, atZ⟩ := Option.map_eq_some_iff.1 (cells z hz)
    simp only [if_pos, if_neg ne.symm] at atX atZ
    simp only [label, ← atX, ← atZ, ha, hb, Option.some.injEq]
    exact ⟨permutes.2 a (over _ rfl x a ha).2 b (over _ rfl z b hb).2, congrArg φ⟩
  have apart {x z} (hx : x ∈ S) (hz : z ∈ S) {s t} (same : label x s = label z t) : x = z :=
    Decidable.of_not_not fun ne =>
      have always := (agree hx hz ne s t).1 same
      different x hx (((agree hx hz ne true t).2 always).trans
        ((agree hx hz ne false t).2 always).symm)
  have nodups (t) : (S.map (label · t)).Nodup := nodup_map nodup fun _ hx _ hz => apart hx hz
  have below (t) : ∀ y ∈ S.map (label · t), y < k := List.forall_mem_map.2 fun x mem =>
    (all fun _ => t).elim fun g ⟨member, cells⟩ => (over.closure g member x _ (cells x mem)).2
  constructor
  · obtain ⟨g, member, cells⟩ := all fun _ => true
    exact .of_closure ⟨g, member, _, nodups true, by simp,
      List.forall_mem_map.2 fun x mem => ⟨x, cells x mem⟩⟩
  · have := length_le_of_lt (n := k) (List.nodup_append.2 ⟨nodups true, nodups false,
      List.forall_mem_map.2 fun x hx => List.forall_mem_map.2 fun z hz same => by
        cases apart hx hz same; exact different x hx same⟩)
      (List.forall_mem_append.2 ⟨below true, below false⟩)
    simp only [List.length_append, List.length_map] at this
    omega

/-- **Lemma 18, sharp form**: the dimension of an orbit. -/
theorem orbit_natarajan (over : Over n k (· = h)) (range : HasRange (· = h) r) :
    HasNatarajanDimension (symmetricClosure k (· = h)) (min r (k / 2)) := by
  refine ⟨symmetric_closure.shatters over.closure (range.1.closure.mono (Nat.min_le_left ..))
    (by omega), fun e shattered => ?_⟩
  have ⟨many, _⟩ := orbit_shatters over shattered
  have := range.2 e many
  omega

/-- **Lemma 18, sharp form**: some class reaches the bound. For `d ≥ 1` (or `k = 1`), and `k ≥ 1`,
its hypotheses are defined on all `n` points. -/
theorem lemma18_reached (n k d : Nat) : ∃ H, Symmetric k H ∧ Over n k H ∧
    (∀ e, SomeSet (NShatters H) e → e ≤ d) ∧
    TakesLabels H (if k ≤ 2 * d + 1 then min n k else min n d) ∧
    (0 < k ∧ (0 < d ∨ k = 1) → ∀ h, H h → ∀ x < n, h x ≠ none) := by
  generalize bound : (if k ≤ 2 * d + 1 then min n k else min n d) = r
  have small : r ≤ n ∧ r ≤ k ∧ min r (k / 2) ≤ d := by split at bound <;> omega
  let h : Hypothesis := fun x => if x < n ∧ 0 < r then some (min x (r - 1)) else none
  have cells {x y : Nat} (cell : h x = some y) : x < n ∧ y < r := by
    obtain ⟨⟨inside, _⟩, same⟩ := Option.ite_some_none_eq_some.1 cell
    have : min x (r - 1) = y := same
    exact ⟨inside, by omega⟩
  have over : Over n k (· = h) := by
    rintro _ rfl x y cell
    exact (cells cell).imp_right (Nat.lt_of_lt_of_le · small.2.1)
  have range : HasRange (· = h) r := by
    refine ⟨⟨h, rfl, List.range r, List.nodup_range, by simp, fun (y : Nat) mem => ⟨y, ?_⟩⟩, ?_⟩
    · have := List.mem_range.1 mem
      exact Option.ite_some_none_eq_some.2 ⟨⟨show y < n by omega, by omega⟩,
        show min y (r - 1) = y by omega⟩
    · rintro _ ⟨_, rfl, L, nodup, rfl, taken⟩
      exact length_le_of_lt nodup fun y mem => (taken y mem).elim fun _ cell => (cells cell).2
  refine ⟨_, symmetric_closure, over.closure, fun e shattered =>
    Nat.le_trans ((orbit_natarajan over range).2 e shattered) small.2.2, range.1.closure, ?_⟩
  rintro _ _ ⟨_, φ, rfl, _, rfl⟩ x inside
  have : 0 < r := by split at bound <;> omega
  simp [relabel, h, inside, this]

end Certify
