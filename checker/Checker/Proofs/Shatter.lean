import Checker.Core.Rules
/-! # The rule `shatter`: a witness for a dimension that is defined by splits -/
namespace Certify.Shatter

/-- Whether the hypotheses take every pattern of sides on the points. -/
def takePatterns (side : Point → Bool → Side) : List Point → List Hypothesis → Bool
  | [], hypotheses => !hypotheses.isEmpty
  | x :: rest, hypotheses => [true, false].all fun t =>
    takePatterns side rest (hypotheses.filter fun h => (h x).any (side x t).has)

theorem takePatterns_sound {side : Point → Bool → Side} {S : List Point}
    {hypotheses : List Hypothesis} (taken : takePatterns side S hypotheses) :
    Patterns (· ∈ hypotheses) (fun x t h => (h x).any (side x t).has) S := by
  intro T
  induction S generalizing hypotheses with
  | nil => simpa using List.exists_mem_of_ne_nil hypotheses (by simpa [takePatterns] using taken)
  | cons x S ih =>
    obtain ⟨h, mem, rest⟩ := ih (List.all_eq_true.1 taken (T x) (by cases T x <;> simp))
    have ⟨mem, here⟩ := List.mem_filter.1 mem
    exact ⟨h, mem, List.forall_mem_cons.2 ⟨here, rest⟩⟩

/-- The split whose sides hold these labels, in either order. -/
def splitOf? (kind : Kind) (first second : List Label) : Option (Label × Label) := do
  let a ← first.min?
  let b ← second.min?
  let separates (split : Label × Label) (t : Bool) :=
    first.all (kind.side split t).has && second.all (kind.side split (!t)).has
  [(a, b), (b, a)].find? fun split =>
    kind.allows split && (separates split true || separates split false)

/-- Hypothesis number `p` takes, at point number `i`, the side that bit `i` of `p` gives. -/
def splitAt (q : Quantity) (kind : Kind) (hypotheses : List Hypothesis) (x : Point) (i : Nat) :
    Check (Label × Label) := do
  let some labels := hypotheses.mapM (· x)
    | reject s!"a hypothesis is undefined at point number {i}"
  let side (bit : Bool) :=
    labels.zipIdx.filterMap fun (y, p) => if p.testBit i == bit then y else none
  let some split := splitOf? kind (side false) (side true)
    | reject s!"at point number {i} the patterns' labels are not the sides of a {q.spelling} split"
  return split

def requireShattered (q : Quantity) (kind : Kind) (points : List Point)
    (hypotheses : List Hypothesis) {H : Class} (members : ∀ h ∈ hypotheses, H h) :
    Check (PLift (kind.Shatters H points)) := do
  let splits ← points.zipIdx.mapM fun (x, i) => return (x, ← splitAt q kind hypotheses x i)
  let split (x : Point) := (splits.lookup x).getD (0, 0)
  let ⟨allowed⟩ ← require (∀ x ∈ points, kind.allows (split x)) "a split has equal labels"
  let ⟨taken⟩ ← require (takePatterns (fun x => kind.side (split x)) points hypotheses)
    "a pattern is missing"
  return ⟨Kind.shatters_iff.2 ⟨split, allowed, fun T =>
    (takePatterns_sound taken T).imp fun h => .imp_left (members h)⟩⟩

def check (step : Step) {C : FiniteClass} (examined : Examined C) : Check (Bound C) := do
  step.keys.expectKeys ["dimension", "points", "hypotheses"]
  let points := (← (step.keys.get "points").asIndices C.points "points").val.toList
  let ⟨nodup⟩ ← requireDistinct points "points"
  let patterns := 1 <<< points.length
  step.settings.expansion.allow patterns "the number of patterns"
  let members ← (← (step.keys.get "hypotheses").asListOf patterns "hypotheses").mapM examined.member
  let hypotheses := members.toList.map (·.val)
  let q ← step.dimension
  match isKind : q.kind? with
  | none => wrongDimension q
  | some kind =>
    let ⟨shatters⟩ ← requireShattered q kind points hypotheses
      (List.forall_mem_map.2 fun member _ => member.property)
    return .reached q points.length examined.proper <|
      (Quantity.reaches_kind isKind).2 ⟨points, nodup, rfl, shatters⟩

end Certify.Shatter
