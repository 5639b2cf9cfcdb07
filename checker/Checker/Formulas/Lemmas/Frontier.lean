import Std.Data.HashSet
import Checker.Formulas.Terms
/-! # Going down from a term, through some operations, to the first terms of another kind -/
namespace Certify.Formulas.Terms

variable {σ : Signature} (terms : Terms σ) (Opens : Nat → Prop) (Leaf : Nat → Type) (root : Nat)

/-- What operands pass on to the opened terms, the `leaves` pass on to the root; and conversely. -/
structure IsFrontier (leaves : Nat → Prop) : Prop where
  up (P : Nat → Prop) : (∀ t, Opens t → (∀ a ∈ (terms.get t).args, P a) → P t) →
    (∀ t, leaves t → P t) → P root
  down (P : Nat → Prop) : (∀ t, Opens t → P t → ∀ a ∈ (terms.get t).args, P a) →
    P root → ∀ t, leaves t → P t

abbrev Frontier :=
  { leaves : List (Sigma Leaf) // terms.IsFrontier Opens root fun t => ∃ leaf ∈ leaves, leaf.1 = t }

variable {terms Opens root} in
theorem IsFrontier.congr {old new : Nat → Prop} (frontier : terms.IsFrontier Opens root old)
    (same : ∀ t, old t ↔ new t) : terms.IsFrontier Opens root new :=
  (funext fun t => propext (same t)) ▸ frontier

variable {terms Opens root} in
theorem IsFrontier.opened {others : Nat → Prop} {t : Nat} (opens : Opens t)
    (frontier : terms.IsFrontier Opens root fun u => u = t ∨ others u) :
    terms.IsFrontier Opens root fun u => u ∈ (terms.get t).args ∨ others u where
  up P passes all := frontier.up P passes fun
    | _, .inl rfl => passes t opens fun a mem => all a (.inl mem)
    | u, .inr other => all u (.inr other)
  down P passes atRoot := fun
    | a, .inl mem => passes t opens (frontier.down P passes atRoot t (.inl rfl)) a mem
    | u, .inr other => frontier.down P passes atRoot u (.inr other)

/-- Visits each term that is reached once, from the last to the first. `visit` either stops there
with a leaf, or opens the term to its operands. -/
def frontier (visit : (t : Nat) → Check (Leaf t ⊕' Opens t)) :
    Check (terms.Frontier Opens Leaf root) :=
  go (root + 1) (Std.HashSet.insert ∅ root) [] <| IsFrontier.congr (old := (root = ·))
    ⟨fun _ _ all => all _ rfl, fun _ _ atRoot _ same => same ▸ atRoot⟩ (by simp)
where
  go : (count : Nat) → (reached : Std.HashSet Nat) → (leaves : List (Sigma Leaf)) →
      terms.IsFrontier Opens root (fun t => t < count ∧ t ∈ reached ∨ ∃ leaf ∈ leaves, leaf.1 = t) →
      Check (terms.Frontier Opens Leaf root)
    | 0, _, leaves, sofar => return ⟨leaves, sofar.congr (by simp)⟩
    | t + 1, reached, leaves, sofar =>
      if isReached : t ∈ reached then do
        match ← visit t with
        | .inl leaf =>
          go t reached (⟨t, leaf⟩ :: leaves) <| sofar.congr fun u => by
            simp only [List.mem_cons, exists_eq_or_imp]
            generalize (∃ leaf ∈ leaves, leaf.1 = u) = isLeaf
            clear sofar
            grind only
        | .inr opens =>
          go t (reached.insertMany (terms.get t).args) leaves <| by
            refine (IsFrontier.opened opens
              (others := fun u => u < t ∧ u ∈ reached ∨ ∃ leaf ∈ leaves, leaf.1 = u)
              (sofar.congr fun u => ?_)).congr fun u => ?_
            all_goals
              have := terms.args_lt (t := t) (a := u)
              try simp only [Std.HashSet.mem_insertMany_list, List.contains_iff_mem]
              generalize (∃ leaf ∈ leaves, leaf.1 = u) = isLeaf
              clear sofar
              grind only
      else go t reached leaves <| sofar.congr fun u => or_congr_left (by clear sofar; grind only)

end Certify.Formulas.Terms
