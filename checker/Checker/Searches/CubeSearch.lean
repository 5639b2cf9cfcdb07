import Checker.Searches.Backtracking
import Checker.Searches.CubeCells
/-! # The search for a pseudo-cube, which tries all the next points at once

A pseudo-cube projects to one on the points chosen so far. Over each trace of that lies one on the
`r` points to come, which has `2 ^ r` rows. An extension that fails either test is dropped. -/
namespace Certify.Searches.Cubes

variable {table : Table}

structure Cell where
  rows : List Nat
  /-- The cell that it was part of, before the last point was chosen. -/
  parent : Nat
  deriving Inhabited

structure Node where
  cells : Array Cell
  lines : List (List Nat)
  candidates : List Place
  /-- For each group, the masks that the extensions of the parent cells were left with. -/
  inherited : Array (Array Nat)

/-- For each group, the mask of these points. -/
def masksOf (groups : Nat) (places : List Place) : Array Nat :=
  places.foldl (init := .replicate groups 0) fun masks place =>
    masks.modify place.group (· ||| place.mask)

theorem testBit_masksOf {groups : Nat} {places : List Place} {place : Place} (mem : place ∈ places)
    (isGroup : place.group < groups) :
    ((masksOf groups places).getD place.group 0).testBit place.bit := by
  suffices ∃ mask, (masksOf groups places)[place.group]? = some mask ∧
      (place ∈ places → mask.testBit place.bit) by
    obtain ⟨mask, found, marked⟩ := this
    simpa [found] using marked mem
  clear mem
  rw [masksOf, ← List.foldr_reverse, ← List.mem_reverse]
  induction places.reverse with
  | nil => simp [isGroup]
  | cons other rest ih =>
    obtain ⟨mask, found, marked⟩ := ih
    rw [List.foldr_cons, Array.getElem?_modify, found]
    by_cases same : place = other
    · simp [same, other.mask_eq]
    · split <;> simp +contextual [same, marked]

/-- The extensions at the points of one group. -/
structure Extensions where
  lines : List (List Nat) := []
  masks : Array Nat := #[]

/-- The extensions that have `2 ^ left` rows, and that the parent had. -/
def countedMasks (node : Node) (group : Group) (inherited : Array Nat) (wanted left : Nat) :
    Array Nat :=
  let k := group.size
  .ofFn (n := node.cells.size * k) fun i =>
    let cell := node.cells[i.val / k]!
    let y := i.val % k
    let allowed := wanted &&& inherited.getD (cell.parent * k + y) 0
    if allowed = 0 then 0 else allowed &&& frequent (group.getD y #[]) cell.rows left

def extensions (groups : Array Group) (node : Node) (left : Nat) : Array Extensions :=
  let wanted := masksOf groups.size node.candidates
  groups.mapIdx fun i group =>
    if wanted.getD i 0 = 0 then {} else
      let masks := countedMasks node group (node.inherited.getD i #[]) (wanted.getD i 0) left
      let lines := extendLines node.cells.size group.size node.lines
      ⟨lines, peel lines masks (64 * masks.size)⟩

/-- The extensions that survived at the place become the cells. -/
def choose (node : Node) (group : Group) (own : Extensions) (inherited : Array (Array Nat))
    (place : Place) (later : List Place) : Node :=
  let k := group.size
  let kept := (List.range own.masks.size).filter fun i => hasBit (own.masks.getD i 0) place.bit
  { cells := kept.toArray.map fun i =>
      ⟨place.rowsWith (group.getD (i % k) #[]) node.cells[i / k]!.rows, i / k⟩
    lines := renumberLines (positions own.masks.size kept) own.lines
    candidates := later
    inherited }

def children (groups : Array Group) (left : Nat) (node : Node) : List (Unit → Node) :=
  let all := extensions groups node left
  let inherited := all.map (·.masks)
  let alive := inherited.map (once id ·.toList)
  let candidates := node.candidates.filter fun place => hasBit (alive.getD place.group 0) place.bit
  (firstChoices left candidates).map fun (place, later) _ =>
    choose node (groups.getD place.group #[]) (all.getD place.group {}) inherited place later

/-- The node still holds the cube `B`, which needs these points too. -/
structure Holds (groups : Array Group) (node : Node) (B : Nat → Prop) (points : List Place)
    (cellOf : Nat → Nat) : Prop extends Arranged B points cellOf node.lines where
  offered : points ⊆ node.candidates
  shows : ∀ p ∈ points, ∀ h, B h → p.Shows (groups.getD p.group #[]) h
  held : ∀ h, B h → cellOf h < node.cells.size ∧ h ∈ node.cells[cellOf h]!.rows
  allowed : ∀ p ∈ points, ∀ h, B h →
    let extension := node.cells[cellOf h]!.parent * (groups.getD p.group #[]).size + p.parts.label h
    ((node.inherited.getD p.group #[]).getD extension 0).testBit p.bit

theorem extension_decode {k c y : Nat} (isLabel : y < k) :
    (c * k + y) / k = c ∧ (c * k + y) % k = y := by
  rw [Nat.add_comm, Nat.add_mul_div_right _ _ (Nat.zero_lt_of_lt isLabel)]
  simp [Nat.div_eq_of_lt isLabel, Nat.mod_eq_of_lt isLabel]

variable {groups : Array Group} {node : Node} {B : Nat → Prop} {points : List Place}
  {cellOf : Nat → Nat} {place : Place} {left h : Nat}

/-- The cube's extensions have enough rows. -/
theorem Holds.counted (holds : Holds groups node B points cellOf) (mem : place ∈ points)
    (length : points.length = left + 1) {wanted : Nat} (isWanted : wanted.testBit place.bit)
    (inCube : B h) :
    let group := groups.getD place.group #[]
    ((countedMasks node group (node.inherited.getD place.group #[]) wanted left).getD
      (cellOf h * group.size + place.parts.label h) 0).testBit place.bit := by
  intro group
  have isLabel : _ < group.size := (holds.shows place mem h inCube).isLabel
  have inside : cellOf h * group.size + place.parts.label h < node.cells.size * group.size :=
    Nat.lt_of_lt_of_le (by rw [Nat.succ_mul]; omega)
      (Nat.mul_le_mul_right _ (holds.held h inCube).1)
  have many := ((holds.cubes (cellOf h)).fix holds.nodup mem (place.parts.label h)).count
    (holds.nodup.erase _) ⟨⟨inCube, rfl⟩, rfl⟩
  have enough := testBit_frequent (masks := group.getD (place.parts.label h) #[]) (e := left)
    (rows := node.cells[cellOf h]!.rows) <| many.mono (by simp [mem, length])
    fun g ⟨⟨inCube, cell⟩, label⟩ =>
      ⟨cell ▸ (holds.held g inCube).2, label ▸ (holds.shows place mem g inCube).marked⟩
  have masked {a b c : Nat} (first : a.testBit place.bit) (second : b.testBit place.bit)
      (third : c.testBit place.bit) :
      (if a &&& b = 0 then 0 else a &&& b &&& c).testBit place.bit := by
    have both : (a &&& b).testBit place.bit := by simp [first, second]
    rw [if_neg fun zero => by simp [zero] at both, Nat.testBit_and, both, third, Bool.and_self]
  rw [countedMasks, Array.getD_eq_getD_getElem?, Array.getElem?_ofFn, dif_pos inside]
  simp only [Option.getD_some, extension_decode isLabel]
  exact masked isWanted (holds.allowed place mem h inCube) enough

/-- The cube's extensions survive, at each of its points. -/
theorem Holds.extensions (holds : Holds groups node B points cellOf) (mem : place ∈ points)
    (length : points.length = left + 1) (inCube : B h) :
    let own := (extensions groups node left).getD place.group {}
    let extensionOf g := cellOf g * (groups.getD place.group #[]).size + place.parts.label g
    Arranged B (points.erase place) extensionOf own.lines ∧
      (own.masks.getD (extensionOf h) 0).testBit place.bit := by
  have isGroup := (holds.shows place mem h inCube).isGroup
  have wanted := testBit_masksOf (holds.offered mem) isGroup
  have arranged := holds.extend mem (holds.shows place mem · · |>.isLabel) node.cells.size
  rw [Cubes.extensions, show ∀ f, (groups.mapIdx f).getD place.group ({} : Extensions) =
    f place.group (groups.getD place.group #[]) by simp [isGroup],
    if_neg fun zero => by rw [zero, Nat.zero_testBit] at wanted; cases wanted]
  exact ⟨arranged, arranged.survives (fun _ => holds.counted mem length wanted) h inCube⟩

theorem lt_size_of_testBit {masks : Array Nat} {i j : Nat} (marked : (masks.getD i 0).testBit j) :
    i < masks.size := Decidable.byContradiction fun outside => by simp [outside] at marked

theorem Holds.choose (holds : Holds groups node B points cellOf) (mem : place ∈ points)
    (length : points.length = left + 1) (someRow : B h) {later : List Place}
    (ahead : points.erase place ⊆ later) :
    let all := Cubes.extensions groups node left
    ∃ newCellOf, Holds groups (choose node (groups.getD place.group #[]) (all.getD place.group {})
      (all.map (·.masks)) place later) B (points.erase place) newCellOf := by
  intro all
  let own := all.getD place.group {}
  let group := groups.getD place.group #[]
  let extensionOf g := cellOf g * group.size + place.parts.label g
  let kept := (List.range own.masks.size).filter fun i => hasBit (own.masks.getD i 0) place.bit
  let newCellOf g := ((positions own.masks.size kept).getD (extensionOf g) none).getD 0
  have moved (g) (inCube : B g) :
      (positions own.masks.size kept).getD (extensionOf g) none = some (newCellOf g) := by
    have marked := (holds.extensions mem length inCube).2
    have inside := lt_size_of_testBit marked
    obtain ⟨i, found⟩ := (@positions_spec own.masks.size kept (extensionOf g)).2 inside
      (List.mem_filter.2 ⟨List.mem_range.2 inside, marked⟩)
    simp only [newCellOf, found, Option.getD_some]
  have cell (g) (inCube : B g) :
      (Cubes.choose node group own (all.map (·.masks)) place later).cells[newCellOf g]? = some
        ⟨place.rowsWith (group.getD (place.parts.label g) #[]) node.cells[cellOf g]!.rows,
          cellOf g⟩ := by
    have isLabel : _ < group.size := (holds.shows place mem g inCube).isLabel
    show (kept.toArray.map _)[_]? = _
    rw [Array.getElem?_map, List.getElem?_toArray, positions_spec.1 _ (moved g inCube)]
    simp only [Option.map_some, extensionOf, extension_decode isLabel]
  refine ⟨newCellOf, (holds.extensions mem length someRow).1.renumber moved ?_, ahead,
    fun p later => holds.shows p (List.mem_of_mem_erase later), fun g inCube => ?_,
    fun p later g inCube => ?_⟩
  · exact fun c d i first second =>
      Option.some.inj ((positions_spec.1 i first).symm.trans (positions_spec.1 i second))
  · rw [getElem!_def, cell g inCube]
    exact ⟨(Array.getElem?_eq_some_iff.1 (cell g inCube)).1,
      List.mem_filter.2 ⟨(holds.held g inCube).2, (holds.shows place mem g inCube).marked⟩⟩
  · rw [getElem!_def, cell g inCube]
    show (((all.map Extensions.masks).getD _ _).getD _ _).testBit _
    rw [getD_map (blank := {}) Extensions.masks rfl]
    exact (holds.extensions (List.mem_of_mem_erase later) length inCube).2

def search (groups : Array Group) : Backtracking Node where
  children := children groups
  Solvable left node := ∃ B points cellOf h, B h ∧ points.length = left ∧
    Holds groups node B points cellOf
  descend := by
    rintro left node ⟨B, points, cellOf, h, inCube, length, holds⟩
    let alive := ((extensions groups node left).map (·.masks)).map (once id ·.toList)
    have isAlive (p) (mem : p ∈ points) : hasBit (alive.getD p.group 0) p.bit := by
      have marked := (holds.extensions mem length inCube).2
      rw [hasBit_eq, getD_map (blank := #[]) (image := 0) _ rfl,
        getD_map (blank := {}) Extensions.masks rfl]
      have inside := lt_size_of_testBit marked
      rw [← Array.getElem_eq_getD (h := inside)] at marked
      exact testBit_once.2 ⟨_, Array.getElem_mem_toList inside, marked⟩
    obtain ⟨place, mem, later, choice, ahead⟩ := firstChoices_of_subset
      (items := node.candidates.filter fun p => hasBit (alive.getD p.group 0) p.bit)
      (fun p mem => List.mem_filter.2 ⟨holds.offered mem, isAlive p mem⟩) holds.nodup length
    obtain ⟨newCellOf, holds⟩ := holds.choose mem length inCube ahead
    exact ⟨_, List.mem_map_of_mem choice, B, _, newCellOf, h, inCube, by simp [mem, length], holds⟩

end Certify.Searches.Cubes
