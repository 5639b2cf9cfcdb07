import Checker.Core.Rules
import Checker.Replays.Covers
/-! # The replays, by name

A replay searches a table for `size` shattered splits, and finds none. See docs/replay.md. -/
namespace Certify
namespace Replay

def readDimension (step : Step) : Check { named : Quantity × Kind // named.1.kind? = named.2 } := do
  let q ← step.dimension
  match isKind : q.kind? with
  | some kind => return ⟨(q, kind), isKind⟩
  | none => wrongDimension q

def bound {table : Table} {kind : Kind} (valid : table.Valid) (q : Quantity) (size : Nat)
    (isKind : q.kind? = some kind) (excludes : Excludes kind table.members size []) :
    Bound table.toClass :=
  .below q size valid.proper fun reaches =>
    have ⟨S, nodup, length, shatters⟩ := (Quantity.reaches_kind isKind).1 reaches
    excludes S ⟨nodup, length, shatters⟩ (List.nil_subset S)

/-- The checker's own search, with no hints, finds no `size` shattered splits. -/
def replay : TableRule := fun step table valid => do
  step.keys.expectKeys ["dimension", "size"]
  let ⟨(q, kind), isKind⟩ ← readDimension step
  let size ← (step.keys.get "size").asNatural "size" 1
  let search ← Search.prepare step.settings table valid kind size
  let ⟨refuted⟩ ← search.refuteMany none ⟨[], .nil, nofun⟩ []
  return bound valid q size isKind (refuted nofun)

/-- Pieces follow. Each shows that no shattered set holds its points, and the last has none. -/
def guidedReplay : TableRule := fun step table valid => do
  step.keys.expectKeys ["dimension", "size", "automorphisms"]
  let ⟨(q, kind), isKind⟩ ← readDimension step
  let size ← (step.keys.get "size").asNatural "size" 1
  step.settings.digits.allow size "the number of patterns"
  let search ← Search.prepare step.settings table valid kind size
  let automorphisms ← readAutomorphisms step.settings table (step.keys.get "automorphisms")
  let ⟨excludes⟩ ← Cover.check ⟨step.settings, search, automorphisms, search.splits, rfl⟩
  return bound valid q size isKind excludes

end Replay

def replayRules : List (String × TableRule) :=
  [("replay", Replay.replay), ("guided_replay", Replay.guidedReplay)]

end Certify
