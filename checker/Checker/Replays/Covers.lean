import Checker.Core.Pending
import Checker.Replays.Automorphisms
import Checker.Replays.Pieces
/-! # The pieces of a guided replay, which together cover every set of points -/
namespace Certify.Replay

/-- For a sequence of points, those that no shattered set holds beside them. -/
abbrev Excluded := Std.HashMap (List Point) (Std.HashSet Point)

def Excluded.Holds (excluded : Excluded) (table : Table) (kind : Kind) (size : Nat) : Prop :=
  ∀ earlier, ∀ y ∈ excluded.getD earlier ∅, Excludes kind table.members size (y :: earlier)

/-- The points that are excluded after some beginning of the chosen points. -/
def Excluded.beside (excluded : Excluded) (chosen : List Point) : List Point :=
  (List.range (chosen.length + 1)).flatMap fun length =>
    (excluded.getD (chosen.take length) ∅).toList

def Excluded.add (excluded : Excluded) (earlier : List Point) (points : Std.HashSet Point) :
    Excluded :=
  excluded.alter earlier fun old => some ((old.getD ∅).insertMany points.toList)

variable {table : Table} {kind : Kind} {size : Nat} {excluded : Excluded}

theorem Excluded.Holds.beside (holds : excluded.Holds table kind size) (chosen : List Point) :
    ∀ y ∈ excluded.beside chosen, Excludes kind table.members size (y :: chosen) := by
  intro y mem
  obtain ⟨length, -, mem⟩ := List.mem_flatMap.1 mem
  exact (holds _ y (Std.HashSet.mem_toList.1 mem)).mono
    (List.cons_subset_cons y (List.take_subset ..))

/-- With the earlier points, a piece rules out its last point, and so each image of that. -/
theorem Excluded.Holds.add {earlier : List Point} {last : Point} {maps : List (Automorphism table)}
    (holds : excluded.Holds table kind size)
    (piece : Excludes kind table.members size (last :: earlier))
    (stable : ∀ g ∈ maps, ∀ x ∈ earlier, g.apply x ∈ earlier) :
    (excluded.add earlier (orbit maps last)).Holds table kind size := by
  intro points y mem
  rw [Excluded.add, Std.HashMap.getD_alter] at mem
  split at mem
  case isFalse => exact holds points y mem
  obtain rfl : earlier = points := eq_of_beq ‹_›
  rcases Std.HashSet.mem_insertMany_list.1 mem with old | new
  · exact holds earlier y (by rwa [Std.HashMap.getD_eq_getD_getElem?])
  · refine orbit_induction (maps := maps) (P := fun y => Excludes _ _ _ (y :: earlier)) piece
      (fun g used _ excludes => (excludes.image g).mono ?_) y (by simpa using new)
    exact List.cons_subset_cons _ (List.forall_mem_map.2 (stable g used))

/-- What all the pieces of a step share. -/
structure Cover (table : Table) (kind : Kind) (size : Nat) where
  settings : Settings
  search : Search table kind size
  automorphisms : Array (Automorphism table)
  splits : { splits // splits = search.splits }

namespace Cover

def readChosen (cover : Cover table kind size) (json : Json) : Check (Chosen cover.search) := do
  let points := (← json.asIndices table.points "points").val.toList
  let ⟨nodup⟩ ← requireDistinct points "points"
  ensure (points.length < size) "a piece must have fewer points than the size"
  let ⟨haveSides⟩ ← require (∀ x ∈ points, x ∈ cover.search.points)
    "a piece's points must have splits"
  return ⟨points, nodup, haveSides⟩

def refute (cover : Cover table kind size) (hints : Hints) (chosen : Chosen cover.search)
    (ruledOut : List Point) : Check (PLift (Refuted table kind size chosen.points ruledOut)) :=
  if two : table.labels ≤ 2 then cover.search.refuteTwo two cover.splits hints chosen ruledOut
  else cover.search.refuteMany (some hints) chosen ruledOut

/-- With fewer digits of hints than this, a piece is over before a thread would start on it. -/
def fewHints : Nat := 4000

/-- What the pieces so far have excluded. A piece counts as soon as it is read: the step stands only
if every piece then passes. -/
structure Progress (table : Table) (kind : Kind) (size : Nat) where
  excluded : Excluded
  pending : Pending (excluded.Holds table kind size)

/-- The piece with no points ends the step, since it excludes every set. -/
def addPiece (cover : Cover table kind size) (progress : Progress table kind size) (piece : Json)
    (line : Nat) :
    Check (Progress table kind size ⊕ PLift (Excludes kind table.members size [])) := do
  ensure (!piece.isMarker "done") "the last piece must have no points"
  piece.expectKeys ["points", "using", "width", "hints"]
  let chosen ← cover.readChosen (piece.get "points")
  let used ← (piece.get "using").asIndices cover.automorphisms.size "using"
  let maps := used.val.toList.filterMap (cover.automorphisms[·]?)
  let earlier := chosen.points.dropLast
  let ⟨stable⟩ ← require (∀ g ∈ maps, ∀ x ∈ earlier, g.apply x ∈ earlier)
    "an automorphism in use must map the earlier points to themselves"
  let decode ← Hints.read piece
  let isSmall := ((← (piece.get "hints").asText "hints").utf8ByteSize < fewHints : Bool)
  let ⟨excluded, pending⟩ := progress
  let ruledOut := excluded.beside chosen.points
  let pending ← pending.add cover.settings line (inPlace := isSmall) fun _ => do
    cover.refute (← decode ()) chosen ruledOut
  let pending : Pending (excluded.Holds table kind size ∧ Excludes kind _ size chosen.points) :=
    pending.map fun ⟨holds, refuted⟩ => ⟨holds, refuted (holds.beside _)⟩
  match ending : chosen.points.getLast? with
  | none => .inr <$> (pending.map (List.getLast?_eq_none_iff.1 ending ▸ ·.2)).finish
  | some last =>
    return .inl ⟨excluded.add earlier (orbit maps last), pending.map fun ⟨holds, excludes⟩ => by
      obtain ⟨front, whole⟩ := List.getLast?_eq_some_iff.1 ending
      exact holds.add (excludes.mono (by simp [earlier, whole])) stable⟩

/-- Reads and checks the pieces, and the line that ends them. -/
def check (cover : Cover table kind size) :
    Reading (PLift (Excludes kind table.members size [])) := do
  let start : Progress table kind size := ⟨∅, .of (by simp [Excluded.Holds])⟩
  let covered ← Reading.loop start fun progress => do
    let (piece, line) ← Reading.object cover.settings
    cover.addPiece progress piece line
  let (ending, _) ← Reading.object cover.settings
  ensure (ending.isMarker "done") "the piece with no points must be the last"
  return covered

end Cover
end Certify.Replay
