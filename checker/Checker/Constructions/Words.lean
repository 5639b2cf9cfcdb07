import Checker.Bitsets.Dense
/-! # Listing a class whose cells are all defined

A *word* lists the label of a hypothesis at each point. -/
namespace Certify.Constructions

section Firsts
variable {α β : Type} [BEq α] [LawfulBEq α] [Hashable α] [BEq β] [LawfulBEq β] [Hashable β]

/-- Adds to `kept` the items that are not yet `seen`. -/
@[specialize] def keepNew (seen : Std.HashSet α) (kept : Array α) : List α → Array α
  | [] => kept
  | a :: rest =>
    if seen.contains a then keepNew seen kept rest else keepNew (seen.insert a) (kept.push a) rest

/-- The items, each once, in order of first appearance. -/
@[inline] def firsts (items : List α) : List α := (keepNew ∅ #[] items).toList

theorem keepNew_eq (seen : Std.HashSet α) (kept : Array α) (items : List α) :
    (keepNew seen kept items).toList =
      kept.toList ++ (items.filter (!seen.contains ·)).eraseDups := by
  induction items generalizing seen kept with
  | nil => simp [keepNew]
  | cons a rest ih =>
    cases isOld : seen.contains a <;>
      simp [keepNew, isOld, ih, List.eraseDups_cons, BEq.comm (a := a)]

theorem firsts_eq (items : List α) : firsts items = items.eraseDups := by
  simp [firsts, keepNew_eq, List.filter_eq_self.2]

@[simp] theorem mem_firsts {items : List α} {a : α} : a ∈ firsts items ↔ a ∈ items := by
  simp [firsts_eq]

theorem firsts_cons (a : α) (rest : List α) :
    firsts (a :: rest) = a :: firsts (rest.filter (!· == a)) := by
  simp only [firsts_eq, List.eraseDups_cons]

theorem nodup_firsts : (items : List α) → (firsts items).Nodup
  | [] => by simp [firsts_eq]
  | a :: rest => firsts_cons a rest ▸ List.nodup_cons.2 ⟨by simp, nodup_firsts _⟩
termination_by items => items.length
decreasing_by exact Nat.lt_succ_of_le (List.length_filter_le ..)

def InjectiveOn (f : α → β) (items : List α) : Prop := ∀ a ∈ items, ∀ b ∈ items, f a = f b → a = b

theorem firsts_map {f : α → β} : (items : List α) → InjectiveOn f items →
    firsts (items.map f) = (firsts items).map f
  | [], _ => by simp [firsts_eq]
  | a :: rest, injective => by
    have same : (rest.map f).filter (!· == f a) = (rest.filter (!· == a)).map f := by
      rw [List.filter_map]
      refine congrArg _ (List.filter_congr fun b mem => ?_)
      have := injective b (.tail _ mem) a (.head _)
      grind
    rw [List.map_cons, firsts_cons, firsts_cons, same, List.map_cons, firsts_map]
    exact fun b first c second =>
      injective b (.tail _ (List.mem_filter.1 first).1) c (.tail _ (List.mem_filter.1 second).1)
termination_by items => items.length
decreasing_by exact Nat.lt_succ_of_le (List.length_filter_le ..)

end Firsts

abbrev Word := List Label

def ofWord (word : Word) : Hypothesis := fun x => word[x]?

theorem ofWord_map (φ : Label → Label) (word : Word) :
    ofWord (word.map φ) = relabel φ (ofWord word) := by
  funext x
  simp [ofWord, relabel]

theorem ofWord_inj {left right : Word} (same : ofWord left = ofWord right) : left = right :=
  List.ext_getElem? (congrFun same)

/-- The class consists of these words, which have `n` letters. -/
structure Spells (n : Nat) (H : Class) (words : List Word) : Prop where
  mem_iff : ∀ f, H f ↔ ∃ word ∈ words, f = ofWord word
  length : ∀ word ∈ words, word.length = n

variable {n k : Nat} {H : Class} {words : List Word}

theorem Spells.member (spells : Spells n H words) {word : Word} (mem : word ∈ words) :
    H (ofWord word) := (spells.mem_iff _).2 ⟨word, mem, rfl⟩

theorem Spells.isLabel (spells : Spells n H words) (over : Over n k H) {word : Word}
    (mem : word ∈ words) {y : Label} (taken : y ∈ word) : y < k :=
  (List.getElem?_of_mem taken).elim fun x cell => (over _ (spells.member mem) x y cell).2

theorem Spells.size (spells : Spells n H words) (nodup : words.Nodup) : HasSize H words.length := by
  rw [← List.length_map ofWord]
  refine ⟨⟨_, nodup_map nodup fun _ _ _ _ => ofWord_inj, rfl, ?_⟩, fun _ many => ?_⟩
  · exact List.forall_mem_map.2 fun _ => spells.member
  · refine many.le_length fun f member => ?_
    obtain ⟨word, mem, rfl⟩ := (spells.mem_iff f).1 member
    exact List.mem_map_of_mem mem

def wordsOf (table : Table) : List Word :=
  (List.range table.size).map fun h => (List.range table.points).map (table.entries.entry h)

theorem spells_table {table : Table} (total : table.toClass.Total) :
    Spells table.points table.members (wordsOf table) := by
  have spelt {h} (isRow : h < table.size) :
      table.row h = ofWord ((List.range table.points).map (table.entries.entry h)) := by
    funext x
    by_cases inside : x < table.points
    · simpa [Table.row, ofWord, inside] using total _ (Table.row_mem isRow) x inside
    · simp [Table.row, ofWord, inside]
  refine ⟨fun f => ⟨?_, ?_⟩, List.forall_mem_map.2 (by simp)⟩
  · rintro ⟨h, isRow, rfl⟩
    exact ⟨_, List.mem_map_of_mem (List.mem_range.2 isRow), spelt isRow⟩
  · rintro ⟨_, mem, rfl⟩
    obtain ⟨h, isRow, rfl⟩ := List.mem_map.1 mem
    exact ⟨h, List.mem_range.1 isRow, (spelt (List.mem_range.1 isRow)).symm⟩

/-- The table of these words, in this order. -/
def listWords (C : FiniteClass) (numbers : Option (Array Rat)) (words : List Word)
    (spells : Spells C.points C.members words) (over : Over C.points C.labels C.members) :
    Check { table : Table // table.Valid ∧ table.toClass = C } := do
  let table : Table := ⟨C.points, C.labels, .dense (words.map List.toArray).toArray, numbers⟩
  let ⟨valid⟩ ← table.validate
  have size : table.size = words.length := by simp [table, Table.size, Entries.size]
  have spelt {h} (isRow : h < words.length) : table.row h = ofWord words[h] := by
    funext x
    have length := spells.length _ (List.getElem_mem isRow)
    by_cases inside : x < words[h].length
    · have isLabel := spells.isLabel over (List.getElem_mem isRow) (List.getElem_mem inside)
      simp [table, Table.row, Entries.entry, ofWord, isRow, inside, isLabel, ← length]
    · simp [table, Table.row, ofWord, inside, ← length]
  return ⟨table, valid, congrArg (FiniteClass.mk _ _) <| funext fun f => propext <| by
    rw [spells.mem_iff]
    refine ⟨fun ⟨h, isRow, same⟩ => ⟨_, List.getElem_mem _, same.trans (spelt (size ▸ isRow))⟩, ?_⟩
    rintro ⟨_, mem, rfl⟩
    obtain ⟨h, isRow, rfl⟩ := List.getElem_of_mem mem
    exact ⟨h, size ▸ isRow, (spelt isRow).symm⟩⟩

end Certify.Constructions
