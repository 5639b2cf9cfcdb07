import Checker.Core.Rules
/-! # The theories of tables, by name -/
namespace Certify

def tableTheories : List (String × TableRule) := []

end Certify
