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
from certify.families.pseudo_cubes import hexagon, pseudo_cube

__all__ = [
    "all_functions",
    "cantor",
    "conjunctions",
    "decision_lists",
    "hexagon",
    "pseudo_cube",
    "quadratic_residues",
    "rand",
    "shapes",
    "singletons",
    "subsets",
    "symmetric",
    "theorem26",
    "tree",
    "warmuth",
]
