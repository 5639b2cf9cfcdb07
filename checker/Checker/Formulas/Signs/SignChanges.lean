import Checker.Formulas.Signs.Cases
import Checker.Formulas.Signs.Changes
/-! # Sign cases in one unknown of the point, whose labels change only so often along the line

The line is read towards one of its ends: with the `direction` 1 or -1, the unknown has the value
`direction * u` at the place `u`. -/
namespace Certify.Formulas.Signs
open OrderedField Lean.Grind

variable {K : OrderedField} {it : Composition} {direction : Rat} {w : Nat → K}

/-- The degree in the unknowns of the point. -/
def degree (f : Polynomial) : Nat := (f.map (·.1.point.length)).max?.getD 0

def partOfDegree (d : Nat) (f : Polynomial) : Polynomial := f.filter (·.1.point.length = d)

/-- The values of the point's unknowns at a place on the line. -/
def onLine (direction : Rat) (u : K) : Nat → K := fun _ => K.ofRat direction * u

theorem leads_monomial (monomial : Monomial) : Leads monomial.length
    (K.ofRat (direction ^ monomial.length)) fun u => monomial.value (onLine direction u) := by
  induction monomial with
  | nil => exact fun _ => by simp
  | cons _ monomial ih =>
    refine (ih.mul_self.mul (K.ofRat direction)).congr ?_ fun _ => (Semiring.mul_assoc ..).symm
    rw [List.length_cons, Rat.pow_succ, ofRat_mul, CommSemiring.mul_comm]

theorem leads_polynomial (direction : Rat) (w : Nat → K) (f : Polynomial) :
    Leads (degree f) (K.ofRat (direction ^ degree f) *
      Sparse.value (·.parameters.value w) (partOfDegree (degree f) f))
      fun u => f.value (onLine direction u) w := by
  have small : ∀ entry ∈ f, entry.1.point.length ≤ degree f :=
    fun _ mem => List.le_max?_getD_of_mem (List.mem_map_of_mem mem)
  generalize degree f = d at small
  induction f with
  | nil => exact Leads.zero.congr (Semiring.mul_zero _).symm fun _ => rfl
  | cons entry f ih =>
    obtain ⟨⟨point, parameters⟩, c⟩ := entry
    have ⟨first, others⟩ := List.forall_mem_cons.1 small
    have add {e : K} := (ih others).add_mul (e := e) (K.ofRat c * parameters.value w)
      (g := fun u => point.value (onLine direction u))
    clear ih small others
    obtain less | rfl := Nat.lt_or_eq_of_le first
    case' inl =>
      refine (add ((leads_monomial point).of_lt less)).congr ?_ fun _ => ?_
      rw [partOfDegree, partOfDegree, List.filter_cons_of_neg (by simpa using Nat.ne_of_lt less)]
    case' inr =>
      refine (add (leads_monomial point)).congr ?_ fun _ => ?_
      rw [partOfDegree, partOfDegree, List.filter_cons_of_pos (by simp)]
    all_goals
      clear add
      try simp only [Polynomial.value, Sparse.value_cons, MixedMonomial.value]
      grind only

/-- For the polynomials from number `j` on. Each counts twice if the label needs both f >= 0 and
f > 0. -/
def SignTable.mostChanges (table : SignTable) (j : Nat) : List Polynomial → Nat
  | [] => 0
  | f :: later => table.mostChanges (j + 1) later +
    if table.zeroIsLike j .negative || table.zeroIsLike j .positive then degree f else 2 * degree f

theorem SignTable.fewChanges_fix (table : SignTable) (j : Nat) {d : Nat} {c : K} {f : K → K}
    (leads : Leads d c f) : FewChanges (fun u => table.fix (.of (f u)) j)
      (if table.zeroIsLike j .negative || table.zeroIsLike j .positive then d else 2 * d) := by
  have few (strict : Bool) : FewChanges (fun u => (Sign.of (f u)).passes strict) d :=
    (leads.fewChanges strict).of_function fun _ _ same => by
      rw [Bool.eq_iff_iff, Sign.passes_of, Sign.passes_of, same]
  simp only [zeroIsLike, Bool.or_eq_true, decide_eq_true_eq]
  split
  case' isTrue alike =>
    obtain alike | alike := alike
    case' inl => refine (few true).of_function fun a b => ?_
    case' inr => refine (few false).of_function fun a b => ?_
  case' isFalse => refine Nat.two_mul d ▸ (few true).pair (few false) fun a b => ?_
  all_goals
    clear few
    cases Sign.of (f a) <;> cases Sign.of (f b) <;> simp [Sign.passes, *]

/-- Whatever the earlier signs are, the label changes only where one of the later tests does. -/
theorem SignTable.fewChanges (table : SignTable) (j : Nat) (later : List Polynomial) :
    FewChanges (fun u (earlier : { signs : List Sign // signs.length = j }) =>
      table.get (earlier.val ++ later.map fun f => .of (f.value (onLine direction u) w)))
      (table.mostChanges j later) := by
  induction later generalizing j with
  | nil => exact .of_constant fun _ _ => rfl
  | cons f later ih =>
    refine (ih (j + 1)).pair (table.fewChanges_fix j (leads_polynomial direction w f))
      fun a b sameLater sameHere => funext fun ⟨earlier, length⟩ => ?_
    have := congrFun sameLater ⟨earlier ++ [.of (f.value (onLine direction a) w)], by simp [length]⟩
    simp only [List.append_assoc, List.singleton_append] at this
    rw [List.map_cons, this, List.map_cons, ← get_fix, ← get_fix, length, sameHere]

def SignCase.mostChanges (case : SignCase) : Nat := case.table.mostChanges 0 case.polynomials

/-- The signs that the polynomial may have far out. There is one if its leading coefficient is a
number. -/
def farSigns (direction : Rat) (f : Polynomial) : List Sign :=
  match partOfDegree (degree f) f with
  | [(⟨_, []⟩, c)] =>
    let lead := direction ^ degree f * c
    if 0 < lead then [.positive] else if 0 < -lead then [.negative] else Sign.all
  | _ => Sign.all

theorem eventually_farSigns (direction : Rat) (w : Nat → K) (f : Polynomial) :
    Eventually fun u => .of (f.value (onLine direction u) w) ∈ farSigns direction f := by
  have leads := leads_polynomial direction w f
  have any {sign : K → Sign} : Eventually (sign · ∈ Sign.all) := ⟨0, fun _ _ => Sign.mem_all _⟩
  have far {d r} {g : K → K} (leads : Leads d (K.ofRat r) g) (positive : 0 < r) :
      Eventually fun u => Sign.of (g u) = .positive :=
    (leads.eventually_ge (ofRat_pos.2 positive)).imp fun _ large =>
      Sign.of_pos (Std.lt_of_lt_of_le (ofRat_pos.2 positive) large)
  unfold farSigns
  split
  case h_2 => exact any
  next c isNumber =>
    simp only [isNumber, Sparse.value_cons, Sparse.value_nil, Monomial.value_nil, Semiring.mul_one,
      Semiring.add_zero, ← ofRat_mul] at leads
    dsimp only
    split
    next positive => exact (far leads positive).imp fun _ => List.mem_singleton.2
    split
    next negative =>
      refine (far (ofRat_neg ▸ leads.neg) negative).imp fun u => ?_
      rw [Sign.of_neg]
      cases Sign.of (f.value (onLine direction u) w) <;> decide
    next => exact any

/-- Far out in this direction, the tables of all the cases allow only this label. -/
def isFixedEnd (cases : List SignCase) (direction label : Rat) : Bool :=
  cases.all fun case => allSigns (farSigns direction) case.polynomials (case.table.get · = label)

/-- A label that the first case allows far out. -/
def farLabel (direction : Rat) : List SignCase → Rat
  | [] => 0
  | case :: _ => case.table.get (case.polynomials.map fun f => (farSigns direction f).headD .zero)

/-- The labels along the line that the cases give with any parameters. -/
def alongLine (cases : List SignCase) (direction : Rat) (label : K → K) : Prop :=
  ∃ case ∈ cases, ∃ w, label = fun u => K.ofRat (case.label (onLine direction u) w)

theorem alongLine.fewChanges {cases : List SignCase} {label : K → K}
    (member : alongLine cases direction label) :
    FewChanges label ((cases.map (·.mostChanges)).max?.getD 0) := by
  obtain ⟨case, listed, w, rfl⟩ := member
  refine fun a places decreasing =>
    Nat.le_trans ?_ (List.le_max?_getD_of_mem (List.mem_map_of_mem listed))
  exact (case.table.fewChanges (direction := direction) (w := w) 0 case.polynomials).of_function
    (fun _ _ same => congrArg K.ofRat (congrFun same ⟨[], rfl⟩)) a places decreasing

theorem alongLine.eventually {cases : List SignCase} {label : K → K} {far : Rat}
    (member : alongLine cases direction label) (fixed : isFixedEnd cases direction far) :
    Eventually (label · = K.ofRat far) := by
  obtain ⟨case, listed, w, rfl⟩ := member
  exact (Eventually.all (items := case.polynomials)
    fun f _ => eventually_farSigns direction w f).imp fun _ among => congrArg K.ofRat <|
      of_decide_eq_true (allSigns_sound (List.all_eq_true.1 fixed case listed) _ among)

def SignCase.unknowns (case : SignCase) : List Nat :=
  case.polynomials.flatMap (·.flatMap (·.1.point))

theorem SignCase.label_congr {case : SignCase} {x z : Nat → K}
    (same : ∀ n ∈ case.unknowns, x n = z n) :
    case.label x w = case.label z w := by
  refine congrArg _ (List.map_congr_left fun f listed =>
    congrArg _ (sumOver_congr fun entry mem => ?_))
  have values : entry.1.point.map x = entry.1.point.map z := List.map_congr_left fun n occurs =>
    same n (List.mem_flatMap.2 ⟨f, listed, List.mem_flatMap.2 ⟨entry, mem, occurs⟩⟩)
  have product (x : Nat → K) : entry.1.point.value x = (entry.1.point.map x).foldr (· * ·) 1 :=
    List.foldr_map.symm
  simp only [MixedMonomial.value, product, values]

/-- A shattered set takes its patterns along the line. -/
theorem SignCases.takesPatterns (found : SignCases it) {unknown : Nat} {S : List (List K)}
    (only : ∀ case ∈ found.cases, ∀ n ∈ case.unknowns, n = unknown)
    (isUnit : direction * direction = 1)
    (shattered : NShatters ((Family.composition it).members K) S) (nonempty : S ≠ []) :
    ∃ place f₁ f₂, TakesPatterns (alongLine (K := K) found.cases direction) place f₁ f₂ S := by
  obtain ⟨inside, f₁, f₂, differ, patterns⟩ := settings_of_shattered shattered
  refine ⟨fun x => K.ofRat direction * found.terms.atPoint x unknown, f₁, f₂, differ, fun T => ?_⟩
  obtain ⟨w, allowed, pattern⟩ := patterns T
  obtain ⟨_, case, listed, describes⟩ := found.holds (inside _ (List.head_mem nonempty)) allowed
  refine ⟨_, ⟨case, listed, found.terms.atSetting w, rfl⟩, fun x mem => ?_⟩
  rw [← pattern x mem, describes.labels x (inside x mem)]
  refine congrArg _ (case.label_congr fun n occurs => ?_)
  rw [only case listed n occurs, onLine, ← Semiring.mul_assoc, ← ofRat_mul, isUnit, ofRat_one,
    Semiring.one_mul]

/-- If the label changes at most s times, natarajan is at most s + 1. It is at most s if every
hypothesis has the same label far out at one end of the line. -/
def SignCases.signChanges (found : SignCases it) :
    Check { t // ∀ K d, SomeSet (NShatters ((Family.composition it).members K)) d → d ≤ t } := do
  let unknown := (found.cases.findSome? (·.unknowns.head?)).getD 0
  let ⟨checked⟩ ← require (found.cases.all (·.unknowns.all (· = unknown)))
    "the tests must be polynomials in one unknown of the point"
  have only : ∀ case ∈ found.cases, ∀ n ∈ case.unknowns, n = unknown := by simpa using checked
  let changes := (found.cases.map (·.mostChanges)).max?.getD 0
  let isFixed (direction : Rat) := isFixedEnd found.cases direction (farLabel direction found.cases)
  if fixed : [-1, 1].any isFixed then
    return ⟨changes, by
      rintro K _ ⟨_ | ⟨z, S⟩, nodup, rfl, shattered⟩
      · exact Nat.zero_le _
      obtain ⟨direction, isEnd, fixed⟩ := List.any_eq_true.1 fixed
      have isUnit : direction * direction = 1 := by
        obtain rfl | rfl : direction = -1 ∨ direction = 1 := by simpa using isEnd
        all_goals simp [Rat.neg_mul]
      obtain ⟨_, _, _, takes⟩ := found.takesPatterns only isUnit shattered nofun
      exact takes.length_le nodup (fun _ => alongLine.fewChanges)
        fun _ member => member.eventually fixed⟩
  return ⟨changes + 1, by
    rintro K _ ⟨_ | ⟨z, S⟩, nodup, rfl, shattered⟩
    · exact Nat.zero_le _
    obtain ⟨_, _, _, takes⟩ := found.takesPatterns only (Rat.mul_one 1) shattered nofun
    exact takes.length_le_succ nodup fun _ => alongLine.fewChanges⟩

end Certify.Formulas.Signs
