import Checker.Constructions.Words
import Checker.Formulas.Indexing
import Checker.Formulas.Members
/-! # The traces of some members on some points, as a finite class -/
namespace Certify.Formulas
open OrderedField Constructions

variable {K : OrderedField} {family : Family} {points : List (List Rat)} {q : Quantity} {d : Nat}

def IsTrace (points : List (List Rat)) (h : List K → Option (family.Label K))
    (trace : List family.Exact) : Prop :=
  (points.map (·.map K.ofRat)).map h = trace.map fun y => some (family.embed K y)

/-- Each trace is that of some member, over every ordered field. -/
def AreTraces (family : Family) (points : List (List Rat)) (traces : List (List family.Exact)) :
    Prop :=
  ∀ K, ∀ trace ∈ traces, ∃ h, family.members K h ∧ IsTrace points h trace

def Inside (family : Family) (points : List (List Rat)) : Prop :=
  ∀ x ∈ points, ∀ K : OrderedField, family.domain.Has (x.map K.ofRat)

theorem areTraces_map (inside : Inside family points) (members : List (Member family)) :
    AreTraces family points (members.map fun member => points.map member.label) := fun K =>
  List.forall_mem_map.2 fun member _ => (member.sound K).imp fun _ => .imp_right fun cells => by
    simpa [IsTrace] using fun x mem => cells x (inside x mem K)

theorem AreTraces.firsts {traces} (real : AreTraces family points traces) :
    AreTraces family points (firsts traces) :=
  fun K trace mem => real K trace (mem_firsts.1 mem)

theorem atLeast_traces {H : ClassOn (List K) (family.Label K)} {traces : List (List family.Exact)}
    (nodup : traces.Nodup) (real : ∀ trace ∈ traces, ∃ h, H h ∧ IsTrace points h trace) :
    AtLeast (fun trace => ∃ h, H h ∧ trace = (points.map (·.map K.ofRat)).map h) traces.length :=
  ⟨traces.map (·.map fun y => some (family.embed K y)),
    nodup_map nodup fun _ _ _ _ =>
      (List.map_inj_right fun _ _ same => Family.embed_inj.1 (Option.some.inj same)).1,
    by simp, List.forall_mem_map.2 fun trace mem => (real trace mem).imp fun _ found =>
      ⟨found.1, found.2.symm⟩⟩

def isNumeric (family : Family) : Bool := !(family matches .centeredBalls _)

/-- The labels are sorted by this. -/
def sortKey : (family : Family) → family.Exact → Rat
  | .composition _ | .realValued _ => id
  | .centeredBalls _ => fun _ => 0

/-- Some points and some labels, to be numbered. -/
structure Frame (family : Family) where
  points : List (List Rat)
  labels : List family.Exact
  distinctPoints : points.Nodup
  distinctLabels : labels.Nodup
  sorted : labels.Pairwise (sortKey family · ≤ sortKey family ·)

def Frame.of (points : List (List Rat)) (distinctPoints : points.Nodup)
    (labels : List family.Exact) : Frame family where
  points
  distinctPoints
  labels := (firsts labels).mergeSort (sortKey family · ≤ sortKey family ·)
  distinctLabels := (List.mergeSort_perm ..).nodup_iff.2 (nodup_firsts _)
  sorted := (List.pairwise_mergeSort (fun _ _ _ => by simpa using Rat.le_trans)
    (fun _ _ => by simpa using Rat.le_total) _).imp of_decide_eq_true

namespace Frame
variable (frame : Frame family)

def indexing (K : OrderedField) : Indexing (List K) (family.Label K) where
  points := frame.points.length
  labels := frame.labels.length
  point i := (frame.points.getD i []).map K.ofRat
  label j := family.embed K (frame.labels.getD j default)
  point_inj _ _ first second same :=
    (List.getD_inj first second frame.distinctPoints).1 (map_ofRat_inj.1 same)
  label_inj _ _ first second same :=
    (List.getD_inj first second frame.distinctLabels).1 (Family.embed_inj.1 same)

theorem isOrdered (numeric : isNumeric family) : (frame.indexing K).IsOrdered := by
  obtain ⟨le_iff, antisymm, trans⟩ :
      (∀ a b, family.embed K a ≤ family.embed K b ↔ sortKey family a ≤ sortKey family b) ∧
      (∀ a b : family.Label K, a ≤ b → b ≤ a → a = b) ∧
      ∀ a b c : family.Label K, a ≤ b → b ≤ c → a ≤ c := by
    cases family <;> first
      | exact ⟨fun _ _ => ofRat_le, fun _ _ => Std.le_antisymm (α := K),
        fun _ _ _ => Std.le_trans (α := K)⟩
      | cases numeric
  have rises {i j} (le : i ≤ j) (below : j < frame.labels.length) :
      (frame.indexing K).label i ≤ (frame.indexing K).label j := by
    refine (le_iff ..).2 ?_
    obtain less | rfl := Nat.lt_or_eq_of_le le
    · simpa [below, Nat.lt_trans less below] using
        List.pairwise_iff_getElem.1 frame.sorted i j (Nat.lt_trans less below) below less
    · exact Rat.le_refl
  exact ⟨fun i first j second => ⟨fun le => (Nat.le_total i j).elim id fun other =>
    Nat.le_of_eq
      ((frame.indexing K).label_inj i j first second (antisymm _ _ le (rises other first))),
    (rises · second)⟩, trans⟩

/-- The word has the numbers of the trace's labels. -/
def Spelt (word : Word) (trace : List family.Exact) : Prop :=
  word.map (frame.labels[·]?) = trace.map some

theorem Spelt.matches {frame : Frame family} {word trace} {h : List K → Option (family.Label K)}
    (spelt : frame.Spelt word trace) (isTrace : IsTrace frame.points h trace) :
    (frame.indexing K).Matches (ofWord word) h := fun i (below : i < frame.points.length) => by
  have cell := congrArg (·[i]?) isTrace
  have letter := congrArg (·[i]?) spelt
  simp only [List.getElem?_map, List.getElem?_eq_getElem below, Option.map_some] at cell letter
  obtain ⟨y, here, cell⟩ := Option.map_eq_some_iff.1 cell.symm
  obtain ⟨j, number, label⟩ := Option.map_eq_some_iff.1 (here ▸ letter :)
  simp [indexing, ofWord, below, ← cell, number, label]

end Frame

/-- Some traces as words, in the same order. -/
structure Sample (frame : Frame family) (traces : List (List family.Exact)) where
  words : List Word
  spelt : words.map (·.map (frame.labels[·]?)) = traces.map (·.map some)
  fit : ∀ word ∈ words, word.length = frame.points.length ∧ ∀ j ∈ word, j < frame.labels.length

def Frame.sample (frame : Frame family) (traces : List (List family.Exact)) :
    Check (Sample frame traces) := do
  let labels := frame.labels.toArray
  let numbers := Std.HashMap.ofList frame.labels.zipIdx
  let words := traces.map (·.map (numbers.getD · 0))
  let ⟨checked⟩ ← require (words.map (·.map (labels[·]?)) = traces.map (·.map some) ∧
    ∀ word ∈ words, word.length = frame.points.length ∧ ∀ j ∈ word, j < labels.size)
      "a label is unknown"
  return ⟨words, by simpa only [labels, List.getElem?_toArray] using checked.1, checked.2⟩

namespace Sample
variable {frame : Frame family} {traces : List (List family.Exact)} (sample : Sample frame traces)

abbrev toClass : FiniteClass :=
  ⟨frame.points.length, frame.labels.length, fun g => ∃ word ∈ sample.words, g = ofWord word⟩

theorem over : Over frame.points.length frame.labels.length sample.toClass.members := by
  rintro _ ⟨word, mem, rfl⟩ i j cell
  exact ⟨(sample.fit word mem).1 ▸ (List.getElem?_eq_some_iff.1 cell).1,
    (sample.fit word mem).2 j (List.mem_of_getElem? cell)⟩

/-- The family reaches all that a sample of it does. -/
theorem reachedBy (real : AreTraces family frame.points traces)
    (numeric : q = .pseudo → isNumeric family)
    (reached : q.ReachedBy sample.toClass.members d) : q.ReachedBy (family.members K) d := by
  refine (frame.indexing K).reachedBy_of_numbered sample.over (frame.isOrdered ∘ numeric) ?_ reached
  rintro _ ⟨word, mem, rfl⟩
  obtain ⟨trace, listed, spelt⟩ := List.mem_map.1 (sample.spelt ▸ List.mem_map_of_mem mem)
  exact (real K trace listed).imp fun _ => .imp_right (Frame.Spelt.matches spelt.symm)

/-- A sample with every point and every trace reaches all that the family does. -/
theorem reaches_of_whole (numeric : isNumeric family)
    (allPoints : ∀ x : List K, family.domain.Has x → ∃ point ∈ frame.points, x = point.map K.ofRat)
    (allTraces : ∀ h, family.members K h → ∃ trace ∈ traces, IsTrace frame.points h trace)
    (reached : q.ReachedBy (family.members K) d) : q.ReachedBy sample.toClass.members d := by
  obtain ⟨e, inside, order⟩ := (frame.indexing K).exists_embedding (q := q)
    (H := family.members K) sample.over
    (fun _ => frame.isOrdered numeric) fun h member => by
      obtain ⟨trace, listed, isTrace⟩ := allTraces h member
      obtain ⟨word, mem, spelt⟩ := List.mem_map.1 (sample.spelt.symm ▸ List.mem_map_of_mem listed)
      exact ⟨_, ⟨word, mem, rfl⟩, Frame.Spelt.matches spelt isTrace⟩
  refine e.reachedBy (fun h x y member cell => ?_) order reached
  obtain ⟨_, mem, rfl⟩ := allPoints x (Family.has_of_cell member cell)
  obtain ⟨i, below, rfl⟩ := List.mem_iff_getElem.1 mem
  simpa [Frame.indexing, below] using inside i below

end Certify.Formulas.Sample
