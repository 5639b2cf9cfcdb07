import Checker.Trusted.Definitions.Meaning
/-! # Lemmas on the values of definitions, and on their collections -/
namespace Certify.Python

mutual
theorem Value.compare_eq_iff : ∀ a b : Value, a.compare b = .eq ↔ a = b
  | .undefined, b => by cases b <;> simp [Value.compare]
  | .number a, b => by cases b <;> simp [Value.compare]; split <;> simp
  | .tuple a, b | .set a, b => by cases b <;> simp [Value.compare, compareLists_eq_iff a]
  | .map keys a, b => by
    cases b <;> simp [Value.compare, compareLists_eq_iff a, compareLists_eq_iff keys]

theorem compareLists_eq_iff : ∀ a b : List Value, compareLists a b = .eq ↔ a = b
  | [], b => by cases b <;> simp [compareLists]
  | _ :: _, [] => by simp [compareLists]
  | a :: left, b :: right => by
    rw [compareLists, List.cons.injEq, ← Value.compare_eq_iff a, ← compareLists_eq_iff left]
    cases a.compare b <;> simp
end

theorem Value.beq_iff (a b : Value) : a == b ↔ a = b := by
  change (match a, b with
    | .number a, .number b => decide (a = b)
    | a, b => a.compare b == .eq) = true ↔ _
  split <;> simp [Value.compare_eq_iff]

instance : LawfulBEq Value where
  rfl := (Value.beq_iff _ _).2 rfl
  eq_of_beq := (Value.beq_iff _ _).1

instance : DecidableEq Value := fun a b => decidable_of_iff _ (Value.beq_iff a b)

mutual
def Value.hash : Value → UInt64
  | .undefined => 1
  | .number r => mixHash (Hashable.hash r.num) (Hashable.hash r.den)
  | .tuple items | .set items => hashList 2 items
  | .map keys values => hashList (hashList 3 keys) values

def hashList (seed : UInt64) : List Value → UInt64
  | [] => seed
  | a :: rest => hashList (mixHash seed a.hash) rest
end

instance : Hashable Value := ⟨Value.hash⟩

variable {x : Value} {items chosen : List Value} {k : Nat}

@[simp] theorem Value.isTrue_ofBool (b : Bool) : (Value.ofBool b).isTrue = b := by
  cases b <;> rfl

@[simp] theorem Value.natural?_ofNat (n : Nat) : (Value.ofNat n).natural? = some n := by
  simp [Value.ofNat, Value.natural?, Value.integer?, Int.toNat?]

@[simp] theorem mem_sorted : x ∈ sorted items ↔ x ∈ items := List.mem_mergeSort

@[simp] theorem mem_distinct : x ∈ distinct items ↔ x ∈ items := by
  rw [distinct, ← mem_sorted (items := items)]
  induction sorted items with
  | nil => rfl
  | cons a rest ih =>
    rw [List.foldr_cons, List.mem_cons, ← ih]
    split
    next same => exact ⟨.inr, (·.elim (· ▸ List.mem_of_mem_head? (eq_of_beq same)) id)⟩
    exact List.mem_cons

theorem mem_sublists : chosen ∈ sublists items k ↔ chosen.Sublist items ∧ chosen.length = k := by
  fun_induction sublists items k generalizing chosen with
  | case1 => simp +contextual
  | case2 => simp +contextual
  | case3 a rest k few =>
    refine ⟨nofun, fun ⟨sub, size⟩ => ?_⟩
    have := sub.length_le
    simp at this
    omega
  | case4 a rest k _ taken skipped =>
    simp only [List.mem_append, List.mem_map, taken, skipped, List.sublist_cons_iff]
    grind

theorem mem_sublistsUpTo :
    chosen ∈ sublistsUpTo items k ↔ chosen.Sublist items ∧ chosen.length ≤ k := by
  simp only [sublistsUpTo, List.mem_flatMap, List.mem_range, mem_sublists]
  refine ⟨fun ⟨_, _, sub, _⟩ => ⟨sub, by omega⟩, fun ⟨sub, _⟩ => ⟨_, ?_, sub, rfl⟩⟩
  have := sub.length_le
  omega

theorem mem_words : chosen ∈ words items k ↔ chosen.length = k ∧ ∀ x ∈ chosen, x ∈ items := by
  induction k generalizing chosen with
  | zero => simp +contextual [words]
  | succ k ih =>
    simp only [words, List.mem_flatMap, List.mem_map, ih]
    cases chosen <;> simp
    grind

theorem of_mem_arrangements (mem : chosen ∈ arrangements items k) :
    chosen.length = k ∧ ∀ x ∈ chosen, x ∈ items := by
  induction k generalizing chosen items with
  | zero => simp_all [arrangements]
  | succ k ih =>
    simp only [arrangements, List.mem_ite_nil_left, List.mem_flatMap, List.mem_map] at mem
    obtain ⟨_, a, first, rest, later, rfl⟩ := mem
    exact ⟨by simp [(ih later).1],
      List.forall_mem_cons.2 ⟨first, fun x mem => List.mem_of_mem_erase ((ih later).2 x mem)⟩⟩

/-! ## Loops -/

/-- There is a result, and as a condition it has this truth value. -/
def Gives (result : Option Value) (truth : Bool) : Prop := ∃ v, result = some v ∧ v.isTrue = truth

theorem foldlM_anyStep {isOrdered found result : Bool} {test : Value → Option Value}
    (done : items.foldlM (anyStep isOrdered test) found = some result) :
    if result then found ∨ ∃ x ∈ items, Gives (test x) true
    else ¬ found ∧ ∀ x ∈ items, Gives (test x) false := by
  induction items generalizing found with
  | nil => cases done; cases result <;> simp
  | cons x rest ih =>
    obtain ⟨next, step, done⟩ := Option.bind_eq_some_iff.1 done
    have := ih done
    unfold anyStep at step
    split at step
    · cases step
      cases result <;> simp_all
    · obtain ⟨v, isValue, ⟨⟩⟩ := Option.bind_eq_some_iff.1 step
      cases result <;> cases truth : v.isTrue <;> simp_all [Gives]

variable {calls : Nat → List Value → Option Value} {scope : List Value} {collection body : Expr}

/-- Where `any` has a value, the order of its loop does not matter. -/
theorem eval_any {v : Value} (done : (Expr.any collection body).eval calls scope = some v) :
    ∃ c members, collection.eval calls scope = some c ∧ c.members? = some members ∧
      (v = .ofBool true ∧ (∃ x ∈ members, Gives (body.eval calls (x :: scope)) true) ∨
        v = .ofBool false ∧ ∀ x ∈ members, Gives (body.eval calls (x :: scope)) false) := by
  simp only [Expr.eval, Option.bind_eq_bind, Option.bind_eq_some_iff] at done
  obtain ⟨c, isCollection, members, listed, result, folded, ⟨⟩⟩ := done
  refine ⟨c, members, isCollection, listed, ?_⟩
  have := foldlM_anyStep folded
  cases result
  · exact .inr ⟨rfl, this.2⟩
  · exact .inl ⟨rfl, by simpa using this⟩

end Certify.Python
