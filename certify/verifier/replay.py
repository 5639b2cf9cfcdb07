"""Exhaustive replay: no `size` splits of a table are shattered."""

from __future__ import annotations

from .proof import Bound, Proof, rule
from .reading import choice, natural, require
from .splits import SPLITS, Splits
from .tables import Table


class Replay:
    """Chosen splits cut the rows into cells, one for each pattern.

    With r splits still to choose, each cell must hold 2**r rows. A side stays alive while it
    takes half that many from every cell.
    """

    def __init__(self, table: Table, splits: Splits, size: int) -> None:
        self.rows: list[int] = []  # of each side
        self.point: list[int] = []
        self.partners: list[set[int]] = []
        for x, column in enumerate(table.columns):
            numbers: dict[int, int] = {}
            for split in splits(list(column.values())):
                if min(map(int.bit_count, split)) >> (size - 1):
                    for side in split:
                        if numbers.setdefault(side, len(self.rows)) == len(self.rows):
                            self.rows.append(side)
                            self.point.append(x)
                            self.partners.append(set())
                    self.partners[numbers[split[0]]].add(numbers[split[1]])

    def shatters(self, cells: list[int], alive: set[int], left: int) -> bool:
        splits = [(a, b) for a in sorted(alive) for b in self.partners[a] & alive]
        if left == 1 or len({self.point[a] for a, _ in splits}) < left:
            return left == 1 and bool(splits)
        halves = {
            side: self.restrict(cells, side, alive, left - 1) for side in set().union(*splits)
        }
        return any(
            self.shatters(halves[a][0] + halves[b][0], halves[a][1] & halves[b][1], left - 1)
            for a, b in splits
        )

    def restrict(
        self, cells: list[int], side: int, alive: set[int], left: int
    ) -> tuple[list[int], set[int]]:
        parts = sorted((cell & self.rows[side] for cell in cells), key=int.bit_count)
        later = {other for other in alive if self.point[other] > self.point[side]}
        for part in parts:
            later = {s for s in later if (part & self.rows[s]).bit_count() >> (left - 1)}
        return parts, later


@rule()
def replay(proof: Proof, *, dimension: str, size: int) -> Bound:
    table = proof.about(Table)
    search = Replay(table, choice(dimension, SPLITS, "the dimension"), natural(size, "size", 1))
    found = search.shatters([(1 << table.size) - 1], set(range(len(search.rows))), size)
    require(not found, f"some {size} points are shattered")
    return Bound(dimension, upper=size - 1)
