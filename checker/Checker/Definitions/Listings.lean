import Checker.Core.Tables
/-! # A class has one listing, which for a table is its sorted rows -/
namespace Certify
open Python

/-! Cells are ordered with `none` first. -/

instance : DecidableLT (Option Label) := fun a b =>
  inferInstanceAs (Decidable (Option.lt (· < ·) a b))

instance : Std.Asymm (α := Option Label) (· < ·) :=
  ⟨fun a b => by cases a <;> cases b <;> simp; exact Nat.le_of_lt⟩

instance : Trans (α := Option Label) (β := Option Label) (γ := Option Label)
    (· < ·) (· < ·) (· < ·) :=
  ⟨fun {a b c} => by cases a <;> cases b <;> cases c <;> simp; exact Nat.lt_trans⟩

open Classical in
noncomputable def FiniteClass.listing (C : FiniteClass) : Listing :=
  C.listingOf (if found : ∃ rows, (C.listingOf rows).Lists C.members then found.choose else [])

theorem FiniteClass.listing_eq {C : FiniteClass} {rows : List Row}
    (lists : (C.listingOf rows).Lists C.members) : C.listing = C.listingOf rows := by
  have found : ∃ rows, (C.listingOf rows).Lists C.members := ⟨rows, lists⟩
  have other := found.choose_spec
  have distinct {rows : List Row} (sorted : rows.Pairwise (· < ·)) : rows.Nodup :=
    sorted.imp fun {a b} less (same : a = b) => by subst same; exact List.lt_asymm less less
  rw [listing, dif_pos found]
  refine congrArg _ (List.Perm.eq_of_pairwise (le := (· < ·)) ?_ other.1 lists.1 ?_)
  · exact fun _ _ _ _ less more => (List.lt_asymm less more).elim
  · exact (List.perm_ext_iff_of_nodup (distinct other.1) (distinct lists.1)).2 fun row =>
      (other.2 row).trans (lists.2 row).symm

/-- The listing of the class, worked out. -/
structure FiniteClass.Listed (C : FiniteClass) where
  rows : List Row
  lists : (C.listingOf rows).Lists C.members

def increase : List Row → Bool
  | a :: b :: rest => a < b && increase (b :: rest)
  | _ => true

theorem pairwise_of_increase {rows : List Row} (increasing : increase rows) :
    rows.Pairwise (· < ·) := by
  fun_induction increase rows with
  | case1 a b rest ih =>
    obtain ⟨less, later⟩ := Bool.and_eq_true_iff.1 increasing
    have less : a < b := of_decide_eq_true less
    exact .cons (List.forall_mem_cons.2 ⟨less, fun _ mem =>
      List.lt_trans less (List.rel_of_pairwise_cons (ih later) mem)⟩) (ih later)
  | case2 rows short => match rows with
    | [] | [_] => simp
    | _ :: _ :: _ => exact (short _ _ _ rfl).elim

/-- Lists a class, each of whose hypotheses comes from one of the items. -/
def FiniteClass.list {α : Type} (C : FiniteClass) (items : List α) (hypothesis : α → Hypothesis)
    (members : ∀ h, C.members h ↔ ∃ a ∈ items, h = hypothesis a) : Check C.Listed := do
  let rows := items.map fun a => (List.range C.points).map (hypothesis a)
  let sorted := rows.mergeSort fun a b => !(b < a)
  let ⟨increasing⟩ ← require (increase sorted) "the rows must be distinct"
  return ⟨sorted, pairwise_of_increase increasing, fun row => by
    simp only [listingOf, sorted, rows, List.mem_mergeSort, List.mem_map, members]
    exact ⟨fun ⟨a, mem, same⟩ => ⟨_, ⟨a, mem, rfl⟩, same.symm⟩,
      fun ⟨_, ⟨a, mem, isRow⟩, same⟩ => ⟨a, mem, isRow ▸ same.symm⟩⟩⟩

def Table.listed (table : Table) (settings : Settings) : Check table.toClass.Listed := do
  settings.expansion.allow (table.size * table.points) "the table, made dense,"
  table.toClass.list (List.range table.size) table.row (by simp [Table.members])

end Certify
