import Checker.Core.Rules
/-! # The rules and theories of symmetric closures and reduction trees, by name -/
namespace Certify

def constructionRules : List (String × ClassRule) := []

def constructionTheories : List (String × ClassRule) := []

def examineClosure (settings : Settings) (base : Table) (valid : base.Valid) :
    Check (Examined (Description.symmetric base).toClass) := notCovered "the kind symmetric"

def examineTree (settings : Settings) (shape : Shape) (base : Description)
    (examined : Examined base.toClass) :
    Check (Examined (Description.tree shape base).toClass) := notCovered "the kind tree"

end Certify
