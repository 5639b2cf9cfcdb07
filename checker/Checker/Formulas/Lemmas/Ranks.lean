import Checker.Formulas.Lemmas.Polynomials
import Checker.Formulas.Lemmas.Spans
import Checker.Core.Reading
import Std.Data.HashMap
/-! # Ranks, by Gaussian elimination

The rules need only an upper bound on a dimension. So elimination proves that its rows span the
vectors that it was given, and not that they are independent. -/
namespace Certify.Formulas
open OrderedField Lean.Grind

/-- Whatever functions the monomials stand for, the vector is a combination of the rows. -/
def Spans (rows : List (Sparse Monomial)) (vector : Sparse Monomial) : Prop :=
  ∀ (K : OrderedField) (W : Type) (v : W → Monomial → K),
    InSpan (rows.map fun row w => row.value (v w)) fun w => vector.value (v w)

namespace Spans
variable {rows : List (Sparse Monomial)} {row vector : Sparse Monomial}

theorem of_mem (mem : row ∈ rows) : Spans rows row :=
  fun _ _ v => .of_mem (List.mem_map_of_mem (f := fun row w => Sparse.value (v w) row) mem)

theorem cons (spans : Spans rows vector) : Spans (row :: rows) vector :=
  fun K W v => (spans K W v).cons _

theorem of_reduced {c : Rat} (reduced : Spans rows (vector.add (row.scale c)))
    (spans : Spans rows row) : Spans rows vector := fun K W v =>
  ((reduced K W v).add_mul (-K.ofRat c) (spans K W v)).congr fun w => by
    rw [Sparse.value_add, Sparse.value_scale]
    grind only

end Spans

/-- Rows that begin with different monomials. -/
structure Echelon where
  rows : List (Sparse Monomial) := []
  byPivot : Std.HashMap Monomial (Sparse Monomial) := {}
  work : Nat := 0
  listed : ∀ (pivot : Monomial) row, byPivot[pivot]? = some row → row ∈ rows

/-- Reduces the vector by the rows, and adds what is left of it. Each reduction costs work, so the
limit is reached before the fuel runs out. -/
def Echelon.insert (limit : Limit) (old : Echelon) (vector : Sparse Monomial) : (fuel : Nat) →
    Check { new : Echelon // Spans new.rows vector ∧ ∀ v, Spans old.rows v → Spans new.rows v }
  | 0 => limit.refuse "the elimination"
  | fuel + 1 =>
    match empty : vector.head? with
    | none => return ⟨old, List.head?_eq_none_iff.1 empty ▸ fun _ _ _ => .zero, fun _ => id⟩
    | some (pivot, leading) =>
      match found : old.byPivot[pivot]? with
      | none =>
        let new : Echelon := ⟨vector :: old.rows, old.byPivot.insert pivot vector, old.work,
          fun other row stored => by
            rw [Std.HashMap.getElem?_insert] at stored
            split at stored
            · exact Option.some.inj stored ▸ .head _
            · exact .tail _ (old.listed other row stored)⟩
        return ⟨new, .of_mem (.head _), fun _ => .cons⟩
      | some row => do
        let work := old.work + vector.length + row.length
        limit.allow work "the elimination"
        let factor := -leading / (row.headD ([], 1)).2
        let ⟨new, reduced, kept⟩ ←
          insert limit { old with work } (vector.add (row.scale factor)) fuel
        return ⟨new, reduced.of_reduced (kept row (.of_mem (old.listed pivot row found))), kept⟩

/-- A basis of the vectors' span. -/
def basisOf (limit : Limit) (vectors : List (Sparse Monomial)) :
    Check { rows : List (Sparse Monomial) // ∀ vector ∈ vectors, Spans rows vector } :=
  go { listed := by simp } vectors fun _ => .inl
where
  go (echelon : Echelon) : (left : List (Sparse Monomial)) →
      (∀ vector ∈ vectors, vector ∈ left ∨ Spans echelon.rows vector) →
      Check { rows : List (Sparse Monomial) // ∀ vector ∈ vectors, Spans rows vector }
    | [], done => return ⟨echelon.rows, by simpa using done⟩
    | next :: left, done => do
      let ⟨new, spansNext, kept⟩ ← echelon.insert limit next (limit.most + 1)
      go new left fun vector mem => by
        rcases done vector mem with (_ | ⟨_, later⟩) | spanned
        · exact .inr spansNext
        · exact .inl later
        · exact .inr (kept vector spanned)

/-- At each point, each polynomial is a constant plus a combination of the same `t` functions of
the parameters. -/
def RankAtMost (polynomials : List Polynomial) (t : Nat) : Prop :=
  ∀ K : OrderedField, ∃ basis : List ((Nat → K) → K), basis.length = t ∧
    ∀ f ∈ polynomials, ∀ x, InAffineSpan basis fun w => f.value x w

def withoutConstant (row : Sparse Monomial) : Sparse Monomial := row.filter (!·.1.isEmpty)

theorem exists_constant {K : OrderedField} (row : Sparse Monomial) : ∃ c : K, ∀ w,
    row.value (Monomial.value w) = (withoutConstant row).value (Monomial.value w) + c := by
  refine ⟨Sparse.value (fun _ => 1) (row.filter fun entry => !!entry.1.isEmpty), fun w => ?_⟩
  rw [Sparse.value, ← sumOver_perm (List.filter_append_perm (!·.1.isEmpty) row), sumOver_append]
  refine congrArg _ (sumOver_congr fun entry mem => ?_)
  rw [show entry.1 = [] by simpa using (List.mem_filter.1 mem).2, Monomial.value_nil]

/-- The dimension of the span of the polynomials' coefficients, not counting constants. -/
def rank (limit : Limit) (polynomials : List Polynomial) :
    Check { t : Nat // RankAtMost polynomials t } := do
  let vectors := polynomials.flatMap fun f => f.coefficients.map (withoutConstant ·.2)
  let ⟨rows, spans⟩ ← basisOf limit vectors
  return ⟨rows.length, fun K => by
    refine ⟨rows.map fun row w => row.value (Monomial.value w), List.length_map _,
      fun f mem x => ?_⟩
    refine ⟨sumOver f.coefficients fun row => row.1.value x * (exists_constant row.2).choose, ?_⟩
    refine (InSpan.sum (L := f.coefficients) fun row listed => .mul (row.1.value x)
      (spans _ (List.mem_flatMap.2 ⟨f, mem, List.mem_map_of_mem listed⟩) K _ Monomial.value)).congr
      fun w => (AddCommGroup.sub_eq_iff.2 ?_).symm
    rw [← sumOver_add]
    refine Polynomial.value_coefficients.trans (sumOver_congr fun row _ => ?_)
    rw [← Semiring.left_distrib, ← (exists_constant row.2).choose_spec w]⟩

end Certify.Formulas
