"""Making a counterexample small."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from pathlib import Path

from certify.provers import tables
from certify.provers.goals import Finding, Goal
from certify.provers.hunts import Rows
from certify.verifier import Limits
from certify.verifier.claims import ANY, Box, evaluate, quantities
from certify.verifier.expressions import Node
from certify.verifier.hunts import AllClasses
from certify.verifier.symmetric import shape
from certify.verifier.tables import listing

QUICK = ("symmetric", "range")


def shrink(hunt: AllClasses, wanted: Node, rows: Rows, limits: Limits) -> Iterator[Rows]:
    """Ever smaller classes for which `wanted` holds, until no hypothesis or orbit can go."""

    def holds(candidate: Rows) -> bool:
        return bool(candidate) and _holds(hunt, wanted, candidate, limits)

    groupings: list[Callable[[tuple[int, ...]], object]] = [tuple]
    if "symmetric" in quantities(wanted):
        groupings.insert(0, shape)
    before = None
    while rows != before:
        before = rows
        for group_of in groupings:
            groups = list(dict.fromkeys(map(group_of, reversed(rows))))
            width = len(groups)
            while width := width // 2:  # halves first, so that a large class goes quickly
                for start in range(0, len(groups), width):
                    dropped = set(groups[start : start + width])
                    smaller = [row for row in rows if group_of(row) not in dropped]
                    if len(smaller) < len(rows) and holds(smaller):
                        yield (rows := smaller)


def _holds(hunt: AllClasses, wanted: Node, rows: Rows, limits: Limits) -> bool:
    table = listing(rows, *hunt.names, limits)
    box: Box = table.known()
    for q in sorted(set(quantities(wanted)) - box.keys(), key=lambda q: (q not in QUICK, q)):
        for finding in tables.prove(Goal(table, q, Path(), limits=limits)):
            if isinstance(finding, Finding):
                low, high = box.get(q, ANY)
                box[q] = max(low, finding.lower), min(high, finding.upper)
            surely, possibly = evaluate(wanted, box, limits)
            if surely or not possibly:
                return bool(surely)
    return bool(evaluate(wanted, box, limits)[0])
