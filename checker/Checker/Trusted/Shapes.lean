import Checker.Trusted.Fields
import Checker.Trusted.Statement
/-! # Reading the shape of a reduction tree -/
namespace Certify

def Shape.readSubtree (limit : Limit) : (depth : Nat) → Json → Check Shape
  | 0, _ => limit.refuse "the shape"
  | depth + 1, json@(.list _) => do
    let (left, right) ← json.asPair "a node"
    return .node (← readSubtree limit depth left) (← readSubtree limit depth right)
  | _, json => return .leaf (← json.asNatural "a leaf")

def Shape.read (settings : Settings) (json : Json) : Check Shape := do
  discard (json.asPair "the shape")
  let shape ← readSubtree settings.depth (settings.depth.most + 1) json
  ensure (shape.leaves.mergeSort == List.range shape.leaves.length)
    "the leaves must be the labels 0, 1, ..., once each"
  return shape

end Certify
