import Checker.Definitions.Work
/-! # Going through a domain without listing it -/
namespace Certify.Python

/-- A search shows one thing or the other. -/
inductive Outcome (Found Absent : Prop) where
  | found (proof : Found)
  | absent (proof : Absent)

variable {σ α β : Type} {Found : Prop}

/-- Goes through the list, which need not be in memory, until a test finds something. -/
abbrev Search (σ : Type) (Found : Prop) (items : List α) :=
  ∀ ⦃Fails : α → Prop⦄, (∀ x ∈ items, Work σ (Outcome Found (Fails x))) →
    Work σ (Outcome Found (∀ x ∈ items, Fails x))

namespace Search

@[inline] def listed (items : List α) : Search σ Found items := fun Fails test =>
  let rec @[specialize] go (test : ∀ x ∈ items, Work σ (Outcome Found (Fails x))) :
      (rest : List α) → (∀ x ∈ rest, x ∈ items) → (∀ x ∈ items, x ∈ rest ∨ Fails x) →
      Work σ (Outcome Found (∀ x ∈ items, Fails x))
    | [], _, earlier => pure (.absent (by simpa using earlier))
    | x :: rest, among, earlier => do
      match ← test x (among x (.head _)) with
      | .found proof => pure (.found proof)
      | .absent fails => go test rest (fun y mem => among y (.tail _ mem)) (by grind)
  go test items (fun _ => id) fun _ => .inl

@[inline] def congr {items others : List α} (search : Search σ Found items)
    (same : items = others) : Search σ Found others := fun _ test => do
  match ← search fun x mem => test x (same ▸ mem) with
  | .found proof => pure (.found proof)
  | .absent all => pure (.absent (same ▸ all))

@[macro_inline] def map {items : List α} (search : Search σ Found items) (f : α → β) :
    Search σ Found (items.map f) := fun _ test => do
  match ← search fun x mem => test (f x) (List.mem_map_of_mem mem) with
  | .found proof => pure (.found proof)
  | .absent all => pure (.absent (List.forall_mem_map.2 all))

@[macro_inline] def flatMap {items : List α} {f : α → List β} (search : Search σ Found items)
    (inner : ∀ a, Search σ Found (f a)) : Search σ Found (items.flatMap f) := fun _ test => do
  match ← search fun a outer => inner a fun x mem => test x (List.mem_flatMap_of_mem outer mem) with
  | .found proof => pure (.found proof)
  | .absent all => pure (.absent (List.forall_mem_flatMap.2 all))

@[macro_inline] def append {items others : List α} (first : Search σ Found items)
    (second : Search σ Found others) : Search σ Found (items ++ others) := fun _ test => do
  match ← first fun x mem => test x (List.mem_append_left _ mem) with
  | .found proof => pure (.found proof)
  | .absent earlier =>
    match ← second fun x mem => test x (List.mem_append_right _ mem) with
    | .found proof => pure (.found proof)
    | .absent later => pure (.absent (List.forall_mem_append.2 ⟨earlier, later⟩))

end Search

def searchSublists : (items : List Value) → (k : Nat) → Search σ Found (sublists items k)
  | _, 0 => .congr (.listed [[]]) (by rw [sublists])
  | [], _ + 1 => .listed []
  | a :: rest, k + 1 =>
    if few : rest.length < k then .congr (.listed []) (if_pos few).symm
    else .congr (.append (.map (searchSublists rest k) (a :: ·)) (searchSublists rest (k + 1)))
      (if_neg few).symm

def searchArrangements (items : List Value) : (k : Nat) → Search σ Found (arrangements items k)
  | 0 => .listed [[]]
  | k + 1 =>
    if few : items.length ≤ k then .congr (.listed []) (if_pos few).symm
    else .congr
      (.flatMap (.listed items) fun a => .map (searchArrangements (items.erase a) k) (a :: ·))
      (if_neg few).symm

def searchWords {items : List Value} (letters : Search σ Found items) :
    (k : Nat) → Search σ Found (words items k)
  | 0 => .listed [[]]
  | k + 1 => .flatMap letters fun a => .map (searchWords letters k) (a :: ·)

def Domain.search : (domain : Domain) → Search σ Found domain.elements
  | .listed items => .listed items
  | .subsets base size false => .map (searchSublists base size) Value.set
  | .subsets base _ true => .map (.flatMap (.listed _) (searchSublists base)) Value.set
  | .permutations base size => .map (searchArrangements base size) Value.tuple
  | .maps keys values => .map (searchWords values.search keys.length) (Value.map keys)

end Certify.Python
