"""Branch and bound over splits, with sets of hypotheses as bitsets."""

from __future__ import annotations

from functools import partial

from certify.provers.counting import ceiling
from certify.provers.goals import Finding, Findings, Goal, climb, step
from certify.verifier.splits import SPLITS, Splits
from certify.verifier.tables import Table, lowest

Candidates = list[tuple[int, list[tuple[int, int]]]]  # points, each with the splits left to it


def prove(goal: Goal) -> Findings:
    yield (counted := ceiling(goal))
    yield from climb(goal, partial(attempt, goal), upper=counted.upper)


def attempt(goal: Goal, size: int) -> Finding:
    assert isinstance(goal.cls, Table)
    found = find_shattered(goal.cls, SPLITS[goal.quantity], size)
    if found is None:
        refutation = step("replay", dimension=goal.quantity, size=size)
        return Finding([refutation], upper=size - 1, costly=True)
    points, cells = found
    rows = [lowest(cell) for cell in cells]
    return Finding([step("shatter", dimension=goal.quantity, points=points, hypotheses=rows)], size)


def find_shattered(table: Table, splits: Splits, size: int) -> tuple[list[int], list[int]] | None:
    """Shattered points, and for each pattern the hypotheses that take it."""
    everyone = (1 << table.size) - 1
    candidates = [
        (x, list(splits(list(column.values())))) for x, column in enumerate(table.columns)
    ]
    return _extend([everyone], _survivors([everyone], candidates, size), size)


def _extend(
    cells: list[int], candidates: Candidates, left: int
) -> tuple[list[int], list[int]] | None:
    for i, (x, splits) in enumerate(candidates[: max(len(candidates) - left + 1, 0)]):
        for low, high in splits:
            parts = [cell & low for cell in cells] + [cell & high for cell in cells]
            if left == 1:
                return [x], parts
            later = _survivors(parts, candidates[i + 1 :], left - 1)
            if found := _extend(parts, later, left - 1):
                return [x, *found[0]], found[1]
    return None


def _survivors(cells: list[int], candidates: Candidates, left: int) -> Candidates:
    """The splits that cut every cell into parts large enough for the rest of the search."""
    need, cells = 1 << (left - 1), sorted(cells, key=int.bit_count)
    kept = []
    for x, splits in candidates:
        for cell in cells:
            splits = [
                (low, high)
                for low, high in splits
                if (cell & low).bit_count() >= need and (cell & high).bit_count() >= need
            ]
            if not splits:
                break
        else:
            kept.append((x, splits))
    return kept
