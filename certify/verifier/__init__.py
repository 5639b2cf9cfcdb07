"""The trusted checker. It uses the standard library only, and a copy of this folder runs alone."""

# Importing a module admits its rules, theories and kinds of class. There are no others.
from . import (  # noqa: F401
    counting,
    formula_rules,
    hunts,
    mistakes,
    replay,
    sample_complexity,
    splits,
    symmetric,
    table_theories,
    teaching,
    traces,
    trees,
)
from .checker import Theorem, verify
from .reading import Limits, Rejected

__all__ = ["Limits", "Rejected", "Theorem", "verify"]
