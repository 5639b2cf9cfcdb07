import Checker.Searches.Rows
/-! # The witness of a pseudo-cube

Neighbours are looked up by hashing, with no proof. Each one that is found is then checked. -/
namespace Certify.Searches

variable {table : Table}

/-- For each trace that the rows have on the points, one row with it. -/
def rowsByTrace (table : Table) (points : Array Point) (rows : Array Nat) :
    List (Array Nat × Nat) :=
  (Std.HashMap.ofList (rows.toList.map fun h => (entriesAt table h points, h))).toList

/-- Each row with a neighbour at point number `i`, or with itself if it has none. Neighbours have
the same trace once that point is left out. -/
def neighboursAt (traces : List (Array Nat × Nat)) (i : Nat) : Std.HashMap Nat Nat :=
  let lines := traces.groupByKey fun (trace, _) => trace.setIfInBounds i 0
  lines.fold (init := {}) fun found _ line =>
    let rows := line.map (·.2)
    found.insertMany (rows.zip rows.rotateLeft)

/-- Whether each row of the cube differs from its neighbour, also in the cube, at `x` alone. -/
def areNeighbours (table : Table) (points : List Point) (cube : Std.HashSet Nat) (x : Point)
    (neighbours : Std.HashMap Nat Nat) : Bool :=
  cube.toList.all fun h =>
    let g := neighbours.getD h h
    g ∈ cube ∧ ∀ z ∈ points, (table.row g z ≠ table.row h z ↔ z = x)

/-- The traces of these hypotheses on these points are a pseudo-cube. -/
def pseudoCube : TableRule := fun step table valid => do
  step.keys.expectKeys ["points", "hypotheses"]
  let ⟨total⟩ ← table.requireTotal valid
  let ⟨points, inside⟩ ← (step.keys.get "points").asIndices table.points "points"
  let ⟨distinct⟩ ← requireDistinct points.toList "points"
  let ⟨rows, _⟩ ← (step.keys.get "hypotheses").asIndices table.size "hypotheses"
  let lacksNeighbour := "a hypothesis lacks a neighbour at some point"
  -- A pseudo-cube has 2 ^ d rows. Testing that first keeps the traces short.
  ensure (rows.isEmpty || points.size ≤ rows.size.log2) lacksNeighbour
  let traces := rowsByTrace table points rows
  let cube := Std.HashSet.ofList (traces.map (·.2))
  let ⟨nonempty⟩ ← require (cube.toList ≠ []) "a pseudo-cube is not empty"
  let ⟨areRows⟩ ← require (∀ h ∈ cube.toList, h < table.size) "a hypothesis is not a row"
  let listed := points.toList
  let ⟨closed⟩ ← require
    (∀ x ∈ listed, areNeighbours table listed cube x (neighboursAt traces (listed.idxOf x)))
    lacksNeighbour
  return .reached .ds points.size valid.proper <| by
    refine ⟨listed, distinct, rfl, cube.toList.map table.row, mt List.map_eq_nil_iff.1 nonempty, ?_⟩
    refine List.forall_mem_map.2 fun h inCube => ?_
    have member := Table.row_mem (areRows h inCube)
    refine ⟨member, fun x mem => ⟨total _ member x (inside x (Array.mem_toList_iff.1 mem)), ?_⟩⟩
    have ⟨neighbour, differs⟩ := of_decide_eq_true (List.all_eq_true.1 (closed x mem) h inCube)
    exact ⟨_, List.mem_map_of_mem (Std.HashSet.mem_toList.2 neighbour), differs⟩

end Certify.Searches
