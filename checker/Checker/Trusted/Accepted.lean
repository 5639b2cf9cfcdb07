import Checker.Trusted.Classes
/-! # All that the program says when it accepts a certificate -/
namespace Certify

/-- A name, as text, with the bounds that a verdict reports for it. `none` is an open end. -/
structure Reported where
  name : String
  low : Option Int
  high : Option Int

/-- The claim that the name lies within the bounds, as a user would write it. -/
def Reported.claim (reported : Reported) : String :=
  let lower := reported.low.elim "True" (s!"{·} <= {reported.name}")
  let upper := reported.high.elim "True" (s!"{reported.name} <= {·}")
  s!"{lower} and {upper}"

def Reported.json (reported : Reported) : Json :=
  .object [("quantity", .text reported.name), ("lower", reported.low.elim .null .integer),
    ("upper", reported.high.elim .null .integer)]

/-- There is no way to make one of these without the proofs that it holds. -/
structure Accepted (settings : Settings) (statement : Statement) where
  holds : statement.Holds
  /-- Those of the further claims that follow too. -/
  implied : List { source : String // statement.Implies settings source }
  bounds : List { reported : Reported // statement.Implies settings reported.claim }

end Certify
