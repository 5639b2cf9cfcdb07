import Checker.Bitsets.Subsets
import Checker.Searches.Partitions
/-! # Lower bounds on the teaching dimensions, by a search for a short teaching set

The row to be taught is fixed, and a point is given as the rows that agree with it there. -/
namespace Certify.Searches

variable {table : Table} {rivals : Bitset} {allowed telling : List Bitset} {left : Nat}

/-- Tries each of the `telling` points as the last of them that the set holds. So below it, only
those before it are allowed, and no set is tried twice. -/
@[specialize] def tryEach (survives : Bitset → List Bitset → Bool) (rivals : Bitset) :
    (telling allowed : List Bitset) → Bool
  | [], _ => true
  | agreeing :: later, allowed =>
    survives (rivals ∩ agreeing) allowed && tryEach survives rivals later (agreeing :: allowed)

/-- Whether any `left` of the allowed points leave a rival. A set that leaves none has a point that
tells the first rival apart, so only those points are tried next. -/
def survives : (left : Nat) → (rivals : Bitset) → (allowed : List Bitset) → Bool
  | 0, rivals, _ => !rivals.isEmpty
  | 1, rivals, allowed => !rivals.isEmpty && allowed.all (!rivals.isDisjoint ·)
  | left + 2, rivals, allowed =>
    let rival := rivals.lowest
    let (others, telling) := allowed.partition (·.contains rival)
    rivals.contains rival && tryEach (survives (left + 1)) rivals telling others

section
variable (Agrees : Point → Nat → Prop)

/-- Each point of `S` is among the allowed ones, or tells no rival apart. -/
def Offered (rivals : Bitset) (allowed : List Bitset) (S : List Point) : Prop :=
  ∀ x ∈ S, ∃ agreeing ∈ rivals :: allowed, ∀ g ∈ agreeing, Agrees x g

def Survives (left : Nat) (rivals : Bitset) (allowed : List Bitset) : Prop :=
  ∀ S : List Point, S.length ≤ left → Offered Agrees rivals allowed S →
    ∃ g ∈ rivals, ∀ x ∈ S, Agrees x g

variable {Agrees}

theorem tryEach_sound {survives : Bitset → List Bitset → Bool} {S : List Point}
    (sound : ∀ {rivals allowed}, survives rivals allowed → Survives Agrees left rivals allowed)
    (tried : tryEach survives rivals telling allowed) (short : S.length ≤ left + 1)
    (offered : Offered Agrees rivals (telling ++ allowed) S) :
    Offered Agrees rivals allowed S ∨ ∃ g ∈ rivals, ∀ x ∈ S, Agrees x g := by
  induction telling generalizing allowed with
  | nil => exact .inl offered
  | cons first later ih =>
    have ⟨below, rest⟩ := Bool.and_eq_true_iff.1 tried
    refine (ih rest fun x mem => (offered x mem).imp fun _ => .imp_left (by grind)).elim
      (fun offered => ?_) .inr
    by_cases chosen : ∃ x ∈ S, ∀ g ∈ first, Agrees x g
    · obtain ⟨x, mem, agrees⟩ := chosen
      obtain ⟨g, remains, others⟩ := sound below (S.erase x) (by simp [mem]; omega) fun z mem => by
        obtain ⟨agreeing, among, agree⟩ := offered z (List.mem_of_mem_erase mem)
        by_cases old : agreeing ∈ allowed
        · exact ⟨agreeing, .tail _ old, agree⟩
        · exact ⟨_, .head _, by grind [Bitset.mem_inter]⟩
      have ⟨isRival, inFirst⟩ := Bitset.mem_inter.1 remains
      refine .inr ⟨g, isRival, fun z mem => ?_⟩
      by_cases same : z = x
      · exact same ▸ agrees g inFirst
      · exact others z ((List.mem_erase_of_ne same).2 mem)
    · exact .inl fun x mem => (offered x mem).imp fun _ => by grind

theorem survives_sound (found : survives left rivals allowed) :
    Survives Agrees left rivals allowed := by
  have someMember {s : Bitset} (nonempty : !s.isEmpty) : ∃ g, g ∈ s := by
    simpa [← Bool.not_eq_true, Bitset.isEmpty_iff] using nonempty
  induction left generalizing rivals allowed with
  | zero => exact fun | [], _, _ => by simpa using someMember found
  | succ left ih =>
    intro S short offered
    cases left with
    | zero =>
      have ⟨nonempty, meets⟩ := Bool.and_eq_true_iff.1 found
      match S, short with
      | [], _ => simpa using someMember nonempty
      | [x], _ =>
        obtain ⟨agreeing, _ | ⟨_, among⟩, agree⟩ := offered x (.head _)
        · exact (someMember nonempty).imp fun g mem => ⟨mem, by simpa using agree g mem⟩
        · have ⟨g, mem, common⟩ : ∃ g ∈ rivals, g ∈ agreeing := by
            simpa [← Bool.not_eq_true, Bitset.isDisjoint_iff] using List.all_eq_true.1 meets _ among
          exact ⟨g, mem, by simpa using agree g common⟩
    | succ left =>
      simp only [survives, List.partition_eq_filter_filter, Bool.and_eq_true,
        Bitset.contains_iff] at found
      refine (tryEach_sound ih found.2 short fun x mem => ?_).elim (fun offered => ?_) id
      · exact (offered x mem).imp fun _ => .imp_left (by grind)
      · refine ⟨_, found.1, fun x mem => ?_⟩
        obtain ⟨agreeing, among, agree⟩ := offered x mem
        exact agree _ (by grind [Bitset.contains_iff])

end

/-- Whether no `left` points tell row `h` from the other rows of `among`. -/
def isUntaught (all : List Partition) (among : Bitset) (left h : Nat) : Bool :=
  survives left (among \ .single h) (all.filterMap (·.find? (·.contains h)))

theorem isUntaught_sound {all : List Partition} {among : Bitset} {h : Nat} {G : Class}
    (valid : table.Valid) (total : table.toClass.Total) (covers : 0 < left → Covers table all)
    (isRow : h < table.size) (members : ∀ g ∈ among, g < table.size ∧ G (table.row g))
    (untaught : isUntaught all among left h) : HardToTeach G (left + 1) (table.row h) := by
  refine fun S teaches => Nat.lt_of_not_le fun short => ?_
  suffices offered : Offered (fun x g => table.row g x = table.row h x) _ _ S by
    obtain ⟨g, isRival, agrees⟩ := survives_sound untaught S short offered
    have ⟨mem, other⟩ : g ∈ among ∧ g ≠ h := by simpa using isRival
    have ⟨isOther, member⟩ := members g mem
    exact other (valid.distinct g isOther h isRow (teaches _ member agrees))
  intro x mem
  by_cases constant : ∀ g < table.size, table.row g x = table.row h x
  · exact ⟨_, .head _, fun g mem => constant g (members g (Bitset.mem_diff.1 mem).1).1⟩
  obtain ⟨g, isOther, differ⟩ : ∃ g < table.size, table.row g x ≠ table.row h x := by
    simpa using constant
  have covers : Covers table all := covers (Nat.lt_of_lt_of_le (List.length_pos_of_mem mem) short)
  obtain ⟨defined, parts, listed, isAt⟩ := covers.of_total total isOther isRow differ
  obtain ⟨part, found⟩ := Option.isSome_iff_exists.1 <|
    (List.find?_isSome (p := (Bitset.contains · h))).2
      (by simpa using isAt.complete h isRow (defined h isRow))
  exact ⟨part, .tail _ (List.mem_filterMap.2 ⟨parts, listed, found⟩), fun g mem =>
    isAt.agree (List.mem_of_find?_eq_some found) mem (by simpa using List.find?_some found)⟩

/-- No fewer than `size` points teach any of the rows, in a class that has those of `among`. -/
def requireHard (step : Step) (table : Table) (valid : table.Valid) (among : Bitset)
    (rows : List Nat) (G : Class) (members : ∀ g ∈ among, g < table.size ∧ G (table.row g)) :
    Check { size : Nat // ∀ h ∈ rows, h < table.size → HardToTeach G size (table.row h) } := do
  let ⟨total⟩ ← table.requireTotal valid
  let ⟨size, _⟩ ← (step.keys.get "size").asNatural "size" 1
  let left := size - 1
  let ⟨all, covers⟩ : { all // 0 < left → Covers table all } ←
    if noPoint : left = 0 then pure ⟨[], by omega⟩
    else do
      table.allowDense step.settings
      let ⟨all, covers⟩ ← partitions step.settings table valid
      pure ⟨all, fun _ => covers⟩
  let ⟨untaught⟩ ← checkEach step.settings step.line rows fun h =>
    require (isUntaught all among left h) s!"fewer than {size} points teach hypothesis {h}"
  return ⟨left + 1, fun h mem isRow =>
    isUntaught_sound valid total covers isRow members (untaught h mem)⟩

/-- This hypothesis has no teaching set of fewer than `size` points. -/
def hardToTeach : TableRule := fun step table valid => do
  step.keys.expectKeys ["hypothesis", "size"]
  let ⟨h, isRow⟩ ← (step.keys.get "hypothesis").asIndex table.size "the hypothesis"
  let ⟨size, hard⟩ ← requireHard step table valid (.range table.size) [h] table.members
    fun _ mem => ⟨Bitset.mem_range.1 mem, Table.row_mem (Bitset.mem_range.1 mem)⟩
  return .reached .teaching size valid.proper ⟨_, Table.row_mem isRow, hard h (.head _) isRow⟩

/-- Among these hypotheses, none has a teaching set of fewer than `size` points. -/
def hardSubclass : TableRule := fun step table valid => do
  step.keys.expectKeys ["hypotheses", "size"]
  let ⟨rows, areRows⟩ ← (step.keys.get "hypotheses").asIndices table.size "hypotheses"
  let _ ← requireDistinct rows.toList "hypotheses"
  let ⟨nonempty⟩ ← require (0 < rows.size) "a subclass is not empty"
  let ⟨size, hard⟩ ← requireHard step table valid (.ofArray table.size rows) rows.toList
    (fun f => ∃ h ∈ rows, f = table.row h)
    fun g mem => (Bitset.mem_ofArray.1 mem).imp_right (⟨g, ·, rfl⟩)
  return .reached .recursiveTeaching size valid.proper <| by
    refine ⟨fun f => ∃ h ∈ rows, f = table.row h, ⟨_, rows[0], Array.getElem_mem _, rfl⟩, ?_⟩
    rintro _ ⟨h, mem, rfl⟩
    exact ⟨Table.row_mem (areRows h mem), hard h (Array.mem_toList_iff.2 mem) (areRows h mem)⟩

end Certify.Searches
