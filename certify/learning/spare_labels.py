"""The side condition of Lemma 14: a fixed set of labels that, with those seen, always suffices."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from certify.learning.listed import Listed
from certify.verifier.tables import lowest

MOST_WORK = 2 * 10**6


def spare_labels(listed: Listed) -> set[int] | None:
    """A set Y' such that each realisable sample has a consistent row with only labels that were
    seen or lie in Y'. It is built greedily, and is None if that would take too long.

    A row that serves all the points where the target takes a seen label serves any fewer.
    """
    ranges = list(map(set, listed.rows))
    work = sum(2 ** len(labels) for labels in ranges) * listed.table.points
    if work * (1 + listed.table.size // 2048) > MOST_WORK:
        return None
    spare: set[int] = set()
    served: set[tuple[int, tuple[int, ...]]] = set()
    for row, labels in zip(listed.rows, ranges, strict=True):
        for seen in (s for n in range(len(labels)) for s in combinations(sorted(labels), n)):
            consistent = listed.everyone
            for x, y in enumerate(row):
                consistent &= listed.holders[x][y] if y in seen else -1
            if (consistent, seen) in served:
                continue
            served.add((consistent, seen))
            if (work := work + consistent.bit_count()) > 2 * MOST_WORK:
                return None
            spare |= min((ranges[h].difference(seen, spare) for h in members(consistent)), key=len)
    return spare


def most_answers(listed: Listed, spare: set[int]) -> int:
    """The most rows whose labels are all spare or taken by one target."""
    own = Counter(tuple(sorted(set(row) - spare)) for row in listed.rows)
    return max(
        sum(own[part] for n in range(len(labels) + 1) for part in combinations(labels, n))
        for labels in own
    )


def members(bits: int) -> Iterator[int]:
    while bits:
        yield lowest(bits)
        bits &= bits - 1
