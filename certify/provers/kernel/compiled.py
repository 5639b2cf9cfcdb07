"""The searches of interpreted.py, with their arguments packed for the C extension."""

from __future__ import annotations

import sys
from array import array
from collections.abc import Iterable, Sequence
from itertools import accumulate, chain

from certify.provers.kernel import _search
from certify.provers.kernel.answers import Answer, Refutation, Witness
from certify.verifier.board import Board
from certify.verifier.splits import Split

INSTRUCTIONS = _search.instructions()  # slowest first
level = len(INSTRUCTIONS) - 1
TWO_LABELS, MANY_LABELS, HUNT = range(3)
REFUTED, FOUND = range(2)


def two_labels(cells: list[int], splits: list[Split], left: int, budget: int) -> Answer:
    everyone = sum(cells)
    complementary = all((low | high) & everyone == everyone for low, high in splits)
    sides = list(chain.from_iterable(splits))
    return _run(TWO_LABELS, left, budget, cells, sides, range(len(splits)), complementary)


def many_labels(board: Board, chosen: Sequence[int], others: Sequence[int], budget: int) -> Answer:
    alive = (side for x in (*chosen, *others) for side in board.sides[x])
    first = accumulate(map(len, board.partners), initial=0)
    graph = board.point, first, chain.from_iterable(map(sorted, board.partners)), chosen
    return _run(MANY_LABELS, board.size, budget, [board.everyone], board.rows, alive, False, graph)


def hunt(board: Board, splits: Witness, size: int, breadth: int, budget: int) -> Answer:
    sides, graph = chain.from_iterable(splits), (board.point, (), (), ())
    return _run(HUNT, size, budget, [board.everyone], board.rows, sides, False, graph, breadth)


def _run(
    method: int,
    left: int,
    budget: int,
    cells: list[int],
    sides: list[int],
    listed: Iterable[int],
    complementary: bool,
    graph: tuple[Iterable[int], ...] = ((),) * 4,
    breadth: int = 0,
) -> Answer:
    words = (max(chain(cells, sides, [1])).bit_length() + 63) // 64
    packed = [b"".join([s.to_bytes(8 * words, sys.byteorder) for s in x]) for x in (cells, sides)]
    packed += [array("i", numbers).tobytes() for numbers in (listed, *graph)]
    arguments = level, method, left, budget, words, complementary, *packed, breadth
    status, width, data = _search.search(*arguments)  # type: ignore[arg-type]
    if status == FOUND:
        numbers = iter(array("i", data))
        return list(zip(numbers, numbers, strict=True))[::-1]
    return Refutation(width, data) if status == REFUTED else None
