/-!
# Ordered fields

Lean's own library has no real numbers. So what speaks of them is given a meaning over every ordered
field, and a claim must hold over them all. The reals are one.
-/
namespace Certify

structure OrderedField where
  Number : Type
  [isField : Lean.Grind.Field Number]
  [le : LE Number]
  [lt : LT Number]
  [isLinear : Std.IsLinearOrder Number]
  [isLawful : Std.LawfulOrderLT Number]
  [isOrdered : Lean.Grind.OrderedRing Number]

namespace OrderedField

attribute [instance] isField le lt isLinear isLawful isOrdered

instance : CoeSort OrderedField Type := ⟨Number⟩

def ofInt (K : OrderedField) (n : Int) : K := K.isField.intCast.intCast n

def ofRat (K : OrderedField) (r : Rat) : K := K.ofInt r.num / K.ofInt r.den

open Classical in
/-- A truth value is 1 or 0. -/
noncomputable def ofTruth (K : OrderedField) (truth : Prop) : K := if truth then 1 else 0

end OrderedField

end Certify
