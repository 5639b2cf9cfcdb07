"""Named classes and the papers' constructions. `certify families` lists them."""

from certify.families.constructions import shapes, symmetric, theorem26, tree
from certify.families.finite import (
    all_functions,
    cantor,
    conjunctions,
    decision_lists,
    quadratic_residues,
    rand,
    singletons,
    subsets,
    warmuth,
)
from certify.families.geometric import (
    balls,
    boxes,
    centered_balls,
    formula,
    from_function,
    halfspaces,
    intervals,
    linear_multiclass,
    network,
    polygons,
    polytopes,
    stumps,
)
from certify.families.half_cantor import half_cantor
from certify.families.pseudo_cubes import hexagon, pseudo_cube

__all__ = [
    "all_functions",
    "balls",
    "boxes",
    "cantor",
    "centered_balls",
    "conjunctions",
    "decision_lists",
    "formula",
    "from_function",
    "half_cantor",
    "halfspaces",
    "hexagon",
    "intervals",
    "linear_multiclass",
    "network",
    "polygons",
    "polytopes",
    "pseudo_cube",
    "quadratic_residues",
    "rand",
    "shapes",
    "singletons",
    "stumps",
    "subsets",
    "symmetric",
    "theorem26",
    "tree",
    "warmuth",
]
