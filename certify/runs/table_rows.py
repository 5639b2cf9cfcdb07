"""What a table of values is asked for, and what it ends with."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from certify.define.lookup import is_from_library, library_names
from certify.explain.caveats import caveats
from certify.explain.outline import interval
from certify.verifier import Theorem
from certify.verifier.core.quantity import Quantity
from certify.verifier.core.vocabulary import Vocabulary


@dataclass(frozen=True)
class Subject:
    """A class as the user names it. `reading` has its options, under a manifest's keys."""

    source: str
    reading: Mapping[str, Any]


@dataclass
class Row:
    """One class. It has no theorem if it was never reached, or has none of the quantities."""

    subject: Subject
    undefined: dict[str, str] = field(default_factory=dict)  # why it lacks each of these
    theorem: Theorem | None = None
    certificate: Path | None = None
    notes: list[str] = field(default_factory=list)

    def bounds(self, quantity: str) -> tuple[int, int | None] | None:
        """What the verifier accepted of the quantity, if anything."""
        if self.theorem is None or quantity in self.undefined:
            return None
        return interval(self.theorem, quantity)

    def is_settled(self, quantity: str) -> bool:
        """Whether the quantity has an exact value, or is not defined."""
        bounds = self.bounds(quantity)
        return quantity in self.undefined if bounds is None else bounds[0] == bounds[1]

    def remarks(self) -> list[str]:
        """All that a reader of the row's figures must be told."""
        lacking = [f"{name} is not defined: {why}" for name, why in self.undefined.items()]
        return [*(caveats(self.theorem) if self.theorem else ()), *lacking, *self.notes]


@dataclass(frozen=True)
class ValueTable:
    """A row for each class and a column for each quantity."""

    quantities: list[Quantity]
    rows: list[Row]
    vocabulary: Vocabulary  # it has the definitions of the columns
    manifest: Path | None = None

    @property
    def theorems(self) -> list[Theorem]:
        return [row.theorem for row in self.rows if row.theorem is not None]

    def hides_library(self, quantity: Quantity) -> bool:
        """Whether the column has a name from the library, with another definition."""
        definition = quantity.record.definition
        if definition is None or quantity.name not in library_names():
            return False
        return not is_from_library(quantity.name, definition.tree)

    def status_of(self, row: Row) -> str:
        return "proved" if all(map(row.is_settled, self.quantities)) else "undecided"

    @property
    def status(self) -> str:
        return "undecided" if "undecided" in map(self.status_of, self.rows) else "proved"
