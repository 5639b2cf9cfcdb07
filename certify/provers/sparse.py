"""The search of a large, sparse set system: one small table for each first point."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass
from itertools import chain

from certify.provers import kernel
from certify.provers.crew import Crew, Job
from certify.provers.goals import Finding, Goal, Line, step
from certify.provers.kernel.answers import UNLIMITED, Answer, Refutation
from certify.provers.witness_hunt import hunt, patterns, shown
from certify.verifier.board import Board
from certify.verifier.peeling import Core, peel
from certify.verifier.reading import Json
from certify.verifier.splits import natarajan
from certify.verifier.tables import SparseTable, Table

FEWEST_POINTS = 256
HUBS = 128
HUNT = 200_000
JOBS = 256  # at most, for one size


def suits(table: Table) -> bool:
    if not isinstance(table, SparseTable) or table.cells is not None:
        return False
    entries = sum(map(len, table.supports))
    return table.points >= FEWEST_POINTS and 8 * entries < table.points * table.size


def _traces(table: SparseTable, points: Iterable[int]) -> dict[tuple[int, ...], int]:
    """A hypothesis for each trace on the points."""
    inside = set(points).__contains__
    return {tuple(filter(inside, members)): h for h, members in enumerate(table.supports)}


def _shown(goal: Goal, table: SparseTable, points: list[int]) -> Finding:
    points, traces = sorted(points), _traces(table, points)
    subsets = (
        tuple(x for i, x in enumerate(points) if p >> i & 1) for p in range(1 << len(points))
    )
    return shown(goal.quantity, points, list(map(traces.__getitem__, subsets)))


def among_hubs(goal: Goal, table: SparseTable) -> Finding:
    """The largest witness that a hunt finds among the points in the most sets."""
    hubs = sorted(x for x, _ in Counter(chain.from_iterable(table.supports)).most_common(HUBS))
    number, traces = {x: i for i, x in enumerate(hubs)}, _traces(table, hubs)
    small = SparseTable(
        goal.limits,
        points=list(map(str, hubs)),
        labels=table.label_names,
        hypotheses=[""] * len(traces),
        default=table.default,
        rows=[list(map(number.__getitem__, trace)) for trace in traces],
    )
    board, best = Board(small, natarajan, 1), list[tuple[int, int]]()
    while witness := hunt(board, len(best) + 1, HUNT):
        best = witness
    (points, rows), hypotheses = patterns(board, best), list(traces.values())
    return shown(goal.quantity, [hubs[i] for i in points], [hypotheses[h] for h in rows])


def attempt(goal: Goal, table: SparseTable, crew: Crew, size: int) -> Finding:
    if size == 1:  # two distinct sets differ at some point
        return _shown(goal, table, [min(set(table.supports[0]) ^ set(table.supports[1]))])
    sets, kept = peel(table.supports, size)
    # A point in few sets goes first, so the hubs, with their many sets, have few later points.
    order = sorted(kept, key=lambda x: (kept[x], x))
    search, stride = LocalSearch(Core(sets, order, size, goal.limits)), len(order) // JOBS + 8
    # Witnesses are likelier among the later points.
    jobs = [(x, min(x + stride, len(order))) for x in range(0, len(order), stride)][::-1]
    found: list[list[Line]] = []
    with closing(crew.solve(search, jobs)) as results:
        for result in results:
            if "witness" in result:
                return _shown(goal, table, [order[x] for x in result["witness"]])
            found.append(result["lines"])
    first = step("local_replay", dimension=goal.quantity, size=size, order=order)
    lines = [first, *chain.from_iterable(reversed(found)), {"done": True}]
    return Finding(lines, upper=size - 1, costly=True)


@dataclass(frozen=True)
class LocalSearch:
    core: Core

    def solve(self, job: Job) -> Json:
        lines = []
        for x in range(*job):
            # The sets that hold x often refute alone, which spares going through all the others.
            whole, (answer, points) = False, self._explore(x, False, UNLIMITED)
            if isinstance(answer, list):
                whole, (answer, points) = True, self._explore(x, True, UNLIMITED)
            if isinstance(answer, list):
                return {"witness": [x, *(points[low // 2] for low, _ in answer)]}
            assert isinstance(answer, Refutation)
            lines.append({"whole": whole, **answer.keys()})
        return {"lines": lines}

    def _explore(self, x: int, whole: bool, budget: int) -> tuple[Answer, list[int]]:
        cells, splits = self.core.table(x, whole)
        if not splits:
            return Refutation(1, b""), []
        return kernel.two_labels(cells, list(splits), self.core.left, budget), list(splits.values())

    def identity(self) -> bytes:
        return repr((self.core.left, len(self.core.holders), self.core.sets)).encode()
