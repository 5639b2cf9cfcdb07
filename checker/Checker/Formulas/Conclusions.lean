import Checker.Core.Boxes
import Checker.Formulas.Members
import Checker.Trusted.Formulas.Parser
/-! # From the facts on a family to its claims -/
namespace Certify.Formulas

variable {family : Family} {q : Quantity}

theorem reachedBy_zero {X Y : Type} [LE Y] {H : ClassOn X Y} (y : Y) (nonempty : ∃ h, H h)
    (listed : q.isOfFamilies) : q.ReachedBy H 0 := by
  obtain ⟨h, member⟩ := nonempty
  have nothing {α : Type} {P : α → Prop} : AtLeast P 0 := ⟨[], by simp⟩
  cases q <;> cases listed
  case vc | natarajan => exact ⟨[], .nil, rfl, fun _ => y, fun _ => y, nofun,
    fun _ => ⟨h, member, nofun⟩⟩
  case graph | pseudo => exact ⟨[], .nil, rfl, fun _ => y, fun _ => ⟨h, member, nofun⟩⟩
  case ds => exact ⟨[], .nil, rfl, [h], by simpa⟩
  case littlestone => exact ⟨h, member⟩
  case size => exact nothing
  case range => exact ⟨h, member, nothing⟩
  case growth => exact ⟨[], Nat.zero_le _, nothing⟩

def Examined.requireTwoLabels : {family : Family} → Examined family →
    Check (PLift (∀ K, AtMostTwoLabels (family.members K)))
  | .composition it, examined => (examined.compiled it rfl).requireTwoLabels
  | _, _ => reject "vc is not defined for this class: it needs at most two labels"

def Examined.requireMember (examined : Examined family) (facts : Facts family) :
    Check (PLift (∀ K, ∃ h, family.members K h)) := do
  if let some member := examined.anyMember then
    return ⟨fun K => (member.sound K).imp fun _ => (·.1)⟩
  let ⟨positive⟩ ← require (0 < (facts.get .size).lower)
    "the proof must give a setting of the parameters that meets `where`"
  return ⟨fun K => by
    obtain ⟨members, _, length, all⟩ := (facts.get .size).reached positive K
    exact (List.exists_mem_of_length_pos (length ▸ positive)).imp all⟩

def Known.range (known : Known family q) : Range := ⟨q, known.lower, known.upper⟩

def Facts.ends (facts : Facts family) : Name → Nat × Option Nat
  | .quantity q => ((facts.get q).lower, (facts.get q).upper)
  | _ => (0, none)

def Facts.box (facts : Facts family) (names : List Name) : Box :=
  names.foldr (init := []) fun name box =>
    box.narrow name ⟨some (facts.ends name).1, (facts.ends name).2.map Nat.cast⟩

theorem Facts.box_contains {facts : Facts family} {values : Name → Nat} {names : List Name}
    (within : ∀ name ∈ names,
      (facts.ends name).1 ≤ values name ∧ ∀ most ∈ (facts.ends name).2, values name ≤ most) :
    (facts.box names).Contains (values ·) := by
  induction names with
  | nil =>
    intro name
    show name.widest.Contains _
    unfold Name.widest
    split <;> simp [Interval.Contains]
  | cons name rest ih =>
    have ⟨here, others⟩ := List.forall_mem_cons.1 within
    refine (ih others).narrow ?_
    revert here
    obtain ⟨_, _ | _⟩ := facts.ends name <;> simp [Interval.Contains]

def requireListed : (name : Name) → Check (PLift (∃ q, name = .quantity q ∧ q.isOfFamilies))
  | .quantity q => if listed : q.isOfFamilies then return ⟨q, rfl, listed⟩ else wrongDimension q
  | _ => reject "this is not a quantity of a formula"

/-- `none` if the facts do not imply the claim. -/
def Examined.conclude (examined : Examined family) (settings : Settings) (facts : Facts family)
    (nonempty : ∀ K, ∃ h, family.members K h) (claim : Claim Name) :
    OptionT Check (PLift (family.Satisfies claim)) := do
  let ⟨listed⟩ ← requireEach claim.names requireListed
  let ⟨two⟩ ← requireEach (claim.names.filter (· = .quantity .vc)).eraseDups fun _ =>
    examined.requireTwoLabels
  let ⟨implied⟩ ← (facts.box claim.names).implies settings [] claim
  return ⟨fun K => by
    refine ⟨nonempty K, fun named => two (.quantity .vc) (by simpa using named) K,
      (facts.ends · |>.1), (facts.ends · |>.2), fun name mem => ?_,
      fun _ within => implied _ (Facts.box_contains within) nofun⟩
    obtain ⟨q, rfl, listed⟩ := listed name mem
    refine ⟨q, rfl, ?_,
      fun d reached most isUpper => (facts.get q).bounded most isUpper K d reached⟩
    show q.ReachedBy _ (facts.get q).lower
    rcases (facts.get q).lower.eq_zero_or_pos with zero | positive
    · exact zero ▸ reachedBy_zero (family.embed K default) (nonempty K) listed
    · exact (facts.get q).reached positive K⟩

end Certify.Formulas
