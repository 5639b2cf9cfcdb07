"""Exhaustive replays: no `size` splits of a table are shattered. See docs/replay.md."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from ..classes.tables import SparseTable, Table
from ..core.proof import Bound, Proof
from ..core.reading import (
    Lines,
    call,
    distinct,
    indices,
    is_marker,
    listed,
    natural,
    permutation,
    require,
)
from .absent_patterns import absent_patterns
from .peeling import Core, peel
from .pieces import ReplayPiece, read_piece
from .sides import Sides
from .splits import splits_of

AUTOMORPHISM_LEMMA = "an automorphism maps a shattered set to one"


def _sides(proof: Proof, dimension: str, size: int) -> Sides:
    table = proof.about(Table)
    return Sides(table, splits_of(proof.vocabulary.dimension(dimension)), natural(size, "size", 1))


def replay(proof: Proof, *, dimension: str, size: int) -> Bound:
    """The verifier's own search, with no hints, finds no `size` shattered splits."""
    sides = _sides(proof, dimension, size)
    sides.refute([], list(sides.at), None)
    return Bound(dimension, upper=size - 1)


def guided_replay(proof: Proof, *, dimension: str, size: int, automorphisms: object) -> Bound:
    """Pieces follow. Each shows that no shattered set holds its points; the last has none."""
    proof.limits.allow("digits", natural(size, "size", 1), "the number of patterns")
    cover = Cover(proof, _sides(proof, dimension, size), listed(automorphisms, "automorphisms"))
    proof.check_pieces(cover.pieces(), proof.lines)
    require(is_marker(proof.lines.read(), "done"), "the piece with no points must be the last")
    if automorphisms:
        proof.rely_on(AUTOMORPHISM_LEMMA)
    return Bound(dimension, upper=size - 1)


class Cover:
    """The pieces of a guided replay, which must together cover every set of points.

    If y is in excluded[points], no shattered set of the size sought holds the points and y. A piece
    is counted here as soon as it is read: the step stands only if every piece then passes.
    """

    def __init__(self, proof: Proof, sides: Sides, automorphisms: list[object]) -> None:
        self.table = proof.about(Table)
        self.lines = proof.lines
        self.sides = sides
        self.excluded: dict[tuple[int, ...], set[int]] = {}
        self.maps = [permutation(g, self.table.points, "an automorphism") for g in automorphisms]
        self.complete = False
        for g in self.maps:
            images = {tuple(map(row.__getitem__, g)) for row in self.table.rows}
            require(images == set(self.table.rows), "an automorphism must map rows to rows")

    def pieces(self) -> Iterator[ReplayPiece]:
        """Read the pieces, up to the one with no points."""
        while not self.complete:
            keys = self.lines.read()
            require(not is_marker(keys, "done"), "the last piece must have no points")
            yield call(self._read, keys)

    def _read(self, *, points: object, using: object, width: object, hints: object) -> ReplayPiece:
        chosen = tuple(distinct(indices(points, self.table.points, "points"), "points"))
        require(len(chosen) < self.sides.size, "a piece must have fewer points than the size")
        require(all(x in self.sides.at for x in chosen), "a piece's points must have splits")
        ruled_out = set(chosen)
        for length in range(len(chosen) + 1):
            ruled_out.update(self.excluded.get(chosen[:length], ()))
        others = [y for y in self.sides.at if y not in ruled_out]
        maps = [self.maps[i] for i in indices(using, len(self.maps), "using")]
        earlier = chosen[:-1]
        require(
            all({g[x] for x in earlier} == set(earlier) for g in maps),
            "an automorphism in use must map the earlier points to themselves",
        )
        # With the earlier points, this piece rules out its last point, and so each image of that.
        self.excluded.setdefault(earlier, set()).update(orbit(chosen[-1:], maps))
        self.complete = not chosen
        return read_piece(self.lines, partial(self.sides.refute, chosen, others), width, hints)


def orbit(points: Sequence[int], maps: Sequence[Sequence[int]]) -> set[int]:
    """The points, and all that the maps take them to when applied any number of times."""
    reached = set(points)
    fresh = set(points)
    while fresh:
        fresh = {g[x] for g in maps for x in fresh} - reached
        reached |= fresh
    return reached


def local_replay(proof: Proof, *, dimension: str, size: int, order: object) -> Bound:
    """A piece follows for each point of the order: it is not the first of a shattered set."""
    table = proof.about(SparseTable)
    require(table.cells is None, "this holds only for a set system, which has no cells")
    splits_of(proof.vocabulary.dimension(dimension))  # on two labels there is no other split
    require(natural(size, "size", 2) <= table.size.bit_length(), "size is too large; count instead")
    sets, kept = peel(table.supports, size)
    points = indices(order, table.points, "order")
    require(sorted(points) == sorted(kept), "order must list each point that peeling leaves, once")
    core = Core(sets, points, size, proof.limits)
    lines = proof.lines
    pieces = (call(_read_local_piece, lines.read(), lines, core, x) for x in range(len(points)))
    proof.check_pieces(pieces, lines)
    require(is_marker(lines.read(), "done"), "there are more pieces than points")
    return Bound(dimension, upper=size - 1)


def _read_local_piece(
    lines: Lines, core: Core, x: int, *, whole: bool, width: int, hints: str
) -> ReplayPiece:
    require(type(whole) is bool, "whole must be true or false")
    return read_piece(lines, partial(core.refute, x, whole), width, hints)


REPLAYS = (replay, guided_replay, local_replay, absent_patterns)
