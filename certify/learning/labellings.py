"""Theorem 28: how many ways to label a reduction tree's leaves can fit a sample."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import comb, factorial
from typing import Any

from certify.api import dimension, load
from certify.errors import InputError
from certify.families.constructions import tree
from certify.learning.listed import Label, Listed, Point, paired
from certify.results import Dimension

E_ABOVE = Fraction(27182818284590453, 10**16)


@dataclass(frozen=True)
class Labellings:
    """Of the k! labellings, `fitting` let the tree fit the sample. With n leaves on the left and
    d the certified `vc`, `safe_bound` is Phi_d(k) / C(k, n), and `printed_bound` is the paper's
    (ek/d)**d / C(k, n), rounded up."""

    fitting: int
    total: int
    safe_bound: Fraction
    printed_bound: Fraction
    vc: Dimension

    @property
    def fraction(self) -> Fraction:
        return Fraction(self.fitting, self.total)


def leaf_labellings(
    shape: object, base: object, X: Iterable[Point], y: Iterable[Label]
) -> Labellings:
    """Count the labellings of the shape's leaves under which some tree over the binary class
    makes no error on the sample. The sample must have as many labels as the shape has leaves.

    >>> leaf_labellings((0, 1), [[0, 0], [0, 1]], [0, 1], ["cat", "dog"]).fraction
    Fraction(1, 2)
    """
    source = load(base)
    listed = Listed(source)
    listed.require_binary("a reduction tree")
    sizes = _sizes(tree(shape, source).definition["shape"])
    groups: dict[Label, set[int]] = {}
    for x, label in paired(listed.points(X), list(y)):
        groups.setdefault(label, set()).add(x)
    k, left = sizes[0], sizes[1][0]
    if len(groups) != k:
        raise InputError(
            f"the sample has {len(groups)} labels and the tree {k} leaves. "
            "Theorem 28 needs an example of each label."
        )
    vc = dimension(source, "vc")
    d, splits = vc.value, comb(k, left)
    safe = Fraction(sum(comb(k, i) for i in range(d + 1)), splits)
    printed = (E_ABOVE * k / max(d, 1)) ** d / splits
    return Labellings(_count(sizes, listed, list(groups.values())), factorial(k), safe, printed, vc)


def _sizes(shape: Any) -> tuple[Any, ...]:
    """The number of leaves, followed by the same for each child."""
    children = () if isinstance(shape, int) else tuple(map(_sizes, shape))
    return sum(child[0] for child in children) or 1, *children


def _count(sizes: tuple[Any, ...], listed: Listed, groups: list[set[int]]) -> int:
    """A node must send each of its labels wholly one way; its children then choose freely."""

    def wholly(row: tuple[int, ...], side: int) -> int:
        return sum(1 << i for i, group in enumerate(groups) if all(row[x] == side for x in group))

    cuts = {(wholly(row, 0), wholly(row, 1)) for row in listed.rows}

    @cache
    def count(node: tuple[Any, ...], labels: int) -> int:
        if node[0] == 1:
            return 1
        _, left, right = node
        parts = {zeros & labels for zeros, ones in cuts if not labels & ~(zeros | ones)}
        fitting = (part for part in parts if part.bit_count() == left[0])
        return sum(count(left, part) * count(right, labels - part) for part in fitting)

    return count(sizes, (1 << len(groups)) - 1)
