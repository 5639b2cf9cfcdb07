import Checker.Core.Rules
/-! # The limit on making a sparse table dense -/
namespace Certify

/-- Call before looking at every cell of a table. -/
def Table.allowDense (table : Table) (settings : Settings) : Check Unit :=
  if table.entries matches .dense _ then return
  else settings.expansion.allow (table.size * table.points) "the table, made dense,"

end Certify
