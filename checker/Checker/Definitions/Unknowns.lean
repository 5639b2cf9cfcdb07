import Checker.Core.Reading
import Checker.Definitions.Formulas
import Checker.Definitions.Work
/-! # Values that depend on the unknown element of a loop -/
namespace Certify.Python

variable {unknown v : Value} {path : Path} {domain : Domain}

/-! ## Collections whose members depend on the unknown -/

/-- A possible member, with formulas that hold if it is a member, and if it is not. -/
structure Entry where
  value : Value
  present : Formula
  absent : Formula

def Entry.Agrees (entry : Entry) (unknown : Value) (isMember : Value → Bool) : Prop :=
  if isMember entry.value then entry.present.Holds unknown else entry.absent.Holds unknown

def membersAmong (entries : List Entry) (isMember : Value → Bool) : List Value :=
  (entries.map (·.value)).filter isMember

theorem membersAmong_cons {entry : Entry} {rest : List Entry} {isMember : Value → Bool} :
    membersAmong (entry :: rest) isMember =
      if isMember entry.value then entry.value :: membersAmong rest isMember
      else membersAmong rest isMember := List.filter_cons

/-- The members are some of the entries, in their order. -/
def Select (entries : List Entry) (unknown : Value) (members : List Value) : Prop :=
  ∃ isMember, members = membersAmong entries isMember ∧
    ∀ entry ∈ entries, entry.Agrees unknown isMember

def subsetEntries (path : Path) (base : List Value) : List Entry :=
  base.map fun x => ⟨x, .is (.has x :: path) (.ofBool true), .is (.has x :: path) (.ofBool false)⟩

theorem select_subset {base chosen : List Value} (found : path.follow unknown = some (.set chosen))
    (sub : chosen.Sublist base) (isSet : base.Nodup) :
    Select (subsetEntries path base) unknown chosen := by
  refine ⟨(· ∈ chosen), ?_, List.forall_mem_map.2 fun x _ => ?_⟩
  · simp only [membersAmong, subsetEntries, List.map_map, Function.comp_def, List.map_id']
    have part : chosen.Sublist (base.filter (· ∈ chosen)) := by
      simpa [List.filter_eq_self.2] using sub.filter (· ∈ chosen)
    refine part.eq_of_length (List.Perm.length_eq ?_)
    refine (List.perm_ext_iff_of_nodup (sub.nodup isSet) (isSet.filter _)).2 fun x => ?_
    simpa using fun mem => sub.subset (a := x) mem
  · by_cases mem : x ∈ chosen <;> simp [Entry.Agrees, Path.follow, found, Selector.select, mem]

/-- The number of members. Its formulas are small only because they share their parts, so two
equal copies would be slow to compare. The `salt` makes each copy differ at once. -/
def countEntries (salt : UInt64) : List Entry → Cases
  | [] => .exactly (.ofNat 0)
  | entry :: rest =>
    let others := countEntries salt rest
    let more := others.bind fun n => .ofOption (n.natural?.map fun n => .ofNat (n + 1))
    .branch (.and salt entry.present .always) (.and salt entry.absent .always) more others

theorem Select.count {entries : List Entry} {members : List Value} {salt : UInt64}
    (selected : Select entries unknown members) :
    (countEntries salt entries).Allow unknown (.ofNat members.length) := by
  obtain ⟨isMember, rfl, agree⟩ := selected
  induction entries with
  | nil => exact Cases.allow_exactly.2 rfl
  | cons entry rest ih =>
    obtain ⟨first, agree⟩ := List.forall_mem_cons.1 agree
    rw [membersAmong_cons]
    refine Cases.allow_branch ?_
    unfold Entry.Agrees at first
    split <;> simp only [*, if_true] at first
    · exact .inl ⟨⟨first, trivial⟩, (ih agree).bind (by simp [Cases.ofOption])⟩
    · exact .inr ⟨⟨first, trivial⟩, ih agree⟩

/-- More cases than this are not worth a formula. -/
def mostCases : Nat := 300

def newSalt : Work Unit UInt64 := do
  spend
  return .ofNat (← get).steps

/-! ## Parts of the unknown -/

/-- A formula that says that this part of the unknown, which is in the domain, has the value. -/
def Domain.describe (path : Path) : Domain → Value → Formula
  | .maps _ values, .map _ image =>
    .all (image.mapIdx fun i y => values.describe (.position i :: path) y)
  | .subsets base .., .set chosen =>
    .all (base.map fun x => .is (.has x :: path) (.ofBool (x ∈ chosen)))
  | _, v => .is path v

theorem Domain.holds_describe (found : path.follow unknown = some v) :
    (domain.describe path v).Holds unknown := by
  induction domain generalizing path v with
  | listed | permutations => simpa [describe]
  | subsets => cases v <;> simp [describe, Path.follow, found, Selector.select]
  | maps _ _ ih =>
    cases v <;> simp only [describe, Formula.Holds, found, Formula.holds_all, List.mem_mapIdx]
    rintro _ ⟨i, inside, rfl⟩
    exact ih (by simp [Path.follow, found, Selector.select])

/-- A formula that bounds the sizes of the subsets in this part of the unknown. -/
def Domain.constraint (salt : UInt64) (path : Path) : Domain → Formula
  | .maps keys values =>
    .all ((List.range keys.length).map fun i => values.constraint salt (.position i :: path))
  | .subsets base size orFewer =>
    if orFewer && base.length ≤ size || !allDistinct base then .always
    else (countEntries salt (subsetEntries path base)).guard fun n =>
      n.natural?.any fun n => if orFewer then n ≤ size else n = size
  | _ => .always

/-- About how large that formula is. -/
def Domain.constraintSize : Domain → Nat
  | .maps keys values => keys.length * values.constraintSize
  | .subsets base size orFewer => if orFewer && base.length ≤ size then 1 else base.length ^ 3
  | _ => 1

theorem Domain.holds_constraint {salt : UInt64} (found : path.follow unknown = some v)
    (mem : v ∈ domain.elements) : (domain.constraint salt path).Holds unknown := by
  induction domain generalizing path v with
  | listed | permutations => trivial
  | subsets base size orFewer =>
    obtain ⟨chosen, rfl, sub, fits⟩ := mem_subsets.1 mem
    rw [constraint]
    split
    · trivial
    have isSet := (allNew_sound (show allDistinct base by simp_all)).1
    exact (select_subset found sub isSet).count.guard (by simpa using fits)
  | maps keys values ih =>
    obtain ⟨image, rfl, length, among⟩ := mem_maps.1 mem
    refine Formula.holds_all.2 (List.forall_mem_map.2 fun i below => ?_)
    have inside : i < image.length := length ▸ List.mem_range.1 below
    exact ih (v := image[i]) (by simp [Path.follow, found, Selector.select]) (among _ (by simp))

/-! ## Symbolic values -/

inductive Symbolic where
  | cases (cases : Cases)
  /-- A part of the unknown, which lies in this domain. -/
  | part (path : Path) (domain : Domain)

namespace Symbolic

def Allows (unknown : Value) : Symbolic → Value → Prop
  | cases listed, v => listed.Allow unknown v
  | part path domain, v => path.follow unknown = some v ∧ v ∈ domain.elements

def toCases : (s : Symbolic) →
    Work Unit { listed : Cases // ∀ unknown v, s.Allows unknown v → listed.Allow unknown v }
  | cases listed => do
    if mostCases < listed.length then throw .tooLarge
    return ⟨listed, fun _ _ => id⟩
  | part path domain => do
    if mostCases < domain.count then throw .tooLarge
    spend domain.count
    return ⟨domain.elements.map fun v => (v, domain.describe path v),
      fun _ _ ⟨found, mem⟩ => ⟨_, List.mem_map_of_mem mem, Domain.holds_describe found⟩⟩

def toEntries (s : Symbolic) : Work Unit { entries : List Entry //
    ∀ unknown v members, s.Allows unknown v → v.members? = some members →
      Select entries unknown members } := do
  if let ⟨part path (.subsets base _ _), same⟩ := (⟨s, rfl⟩ : { t // s = t }) then
    if isSet : allDistinct base then
      return ⟨subsetEntries path base, fun unknown v members allowed listed => by
        obtain ⟨found, mem⟩ := same ▸ allowed
        obtain ⟨chosen, rfl, sub, _⟩ := Domain.mem_subsets.1 mem
        cases listed
        exact select_subset found sub (allNew_sound isSet).1⟩
  let ⟨listed, covers⟩ ← s.toCases
  let membersOf (v : Value) := v.members?.getD []
  if let ⟨[(only, _)], same⟩ := (⟨listed, rfl⟩ : { t // listed = t }) then
    return ⟨(membersOf only).map (⟨·, .always, .never⟩), by
      intro unknown v members allowed isListed
      obtain ⟨_, mem, _⟩ := same ▸ covers unknown v allowed
      refine ⟨fun _ => true, ?_, by simp [Entry.Agrees]⟩
      simp_all [membersOf, membersAmong, Function.comp_def, List.filter_eq_self.2]⟩
  let base := distinct (listed.flatMap (membersOf ·.1))
  spend (base.length * listed.length)
  if inOrder : listed.all fun (v, _) => membersOf v = base.filter (· ∈ membersOf v) then
    let entry (x : Value) : Entry :=
      ⟨x, listed.guard (x ∈ membersOf ·), listed.guard (x ∉ membersOf ·)⟩
    return ⟨base.map entry, fun unknown v members allowed isListed => by
      have allowed := covers unknown v allowed
      obtain rfl : membersOf v = members := by simp [membersOf, isListed]
      refine ⟨(· ∈ membersOf v), ?_, List.forall_mem_map.2 fun x _ => ?_⟩
      · obtain ⟨_, mem, _⟩ := allowed
        simpa [membersAmong, entry, Function.comp_def] using List.all_eq_true.1 inOrder _ mem
      · simp only [Entry.Agrees, entry]
        split <;> refine allowed.guard ?_ <;> grind⟩
  throw .undecided

/-- A map in the unknown, at a known key, is a part of the unknown too. -/
def index? : Symbolic → Symbolic → Option Symbolic
  | part path (.maps keys values), cases [(key, _)] =>
    (keys.idxOf? key).map fun i => part (.position i :: path) values
  | _, _ => none

theorem allows_index {f key s : Symbolic} {a b : Value} (found : f.index? key = some s)
    (first : f.Allows unknown a) (second : key.Allows unknown b) (applied : a.index b = some v) :
    s.Allows unknown v := by
  unfold index? at found
  split at found
  next path keys values key _ =>
    obtain ⟨i, position, rfl⟩ := Option.map_eq_some_iff.1 found
    obtain ⟨image, rfl, _, among⟩ := Domain.mem_maps.1 first.2
    obtain ⟨_, mem, _⟩ := second
    obtain rfl : b = key := by simp_all
    have cell : image[i]? = some v := by simpa [Value.index, position] using applied
    exact ⟨by simpa [Path.follow, first.1, Selector.select], among _ (List.mem_of_getElem? cell)⟩
  cases found

def unary (operator : Unary) (a : Symbolic) : Work Unit { s : Symbolic //
    ∀ unknown x v, a.Allows unknown x → operator.apply x = some v → s.Allows unknown v } := do
  if isLength : operator = .len ∧ a matches part _ (.subsets ..) then
    let ⟨entries, select⟩ ← a.toEntries
    spend (entries.length ^ 3)
    return ⟨cases (countEntries (← newSalt) entries), fun unknown x v allowed applied => by
      obtain ⟨members, listed, ⟨⟩⟩ := Option.bind_eq_some_iff.1 (isLength.1 ▸ applied)
      exact (select unknown x members allowed listed).count⟩
  let ⟨listed, covers⟩ ← a.toCases
  for (x, _) in listed do makeRoom (1 + operator.size x)
  return ⟨cases (listed.bind fun x => .ofOption (operator.apply x)),
    fun unknown x v allowed applied =>
      (covers unknown x allowed).bind (by simp [applied, Cases.ofOption])⟩

def binary (operator : Binary) (a b : Symbolic) : Work Unit { s : Symbolic // ∀ unknown x y v,
    a.Allows unknown x → b.Allows unknown y → operator.apply x y = some v →
      s.Allows unknown v } := do
  if isIndex : operator = .index then
    if let ⟨some s, found⟩ := (⟨a.index? b, rfl⟩ : { t // a.index? b = t }) then
      return ⟨s, fun _ _ _ _ first second applied =>
        allows_index found first second (by subst isIndex; exact applied)⟩
  let ⟨left, coversLeft⟩ ← a.toCases
  let ⟨right, coversRight⟩ ← b.toCases
  if 10 * mostCases < left.length * right.length then throw .tooLarge
  for (x, _) in left do
    for (y, _) in right do makeRoom (1 + operator.size x y)
  return ⟨cases (left.bind fun x => right.bind fun y => .ofOption (operator.apply x y)),
    fun unknown x y v first second applied => (coversLeft unknown x first).bind <|
      (coversRight unknown y second).bind (by simp [applied, Cases.ofOption])⟩

end Symbolic
end Certify.Python
