"""Batch learners that are not ERMs over a table: balls, positive examples and bandit feedback."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from copy import copy, deepcopy
from fractions import Fraction
from random import Random
from typing import TYPE_CHECKING, Any, Self

from certify.errors import InputError
from certify.learning.estimators import Estimator, FiniteLearner, array
from certify.learning.listed import Label, Listed, Point, paired
from certify.learning.rounding import exact

if TYPE_CHECKING:
    from numpy.typing import NDArray

STAR = "*"
Vector = tuple[Fraction, ...]


class SmallestBall(Estimator):
    """Example 16's good ERM. A label is the centre of the target ball inside it, and "*" outside.

    It returns the smallest closed ball about the centre that it has seen, or else the constant *.

    >>> SmallestBall().fit([[3, 4], [9, 9]], [(0, 0), "*"]).predict([[0, 5], [0, 6]]).tolist()
    [(0, 0), '*']
    """

    def fit(self, X: Iterable[Sequence[Any]], y: Iterable[Label]) -> Self:
        sample = paired(_vectors(X), list(map(self._as_predicted, y)))
        inside = [(x, label) for x, label in sample if label != STAR]
        centre = inside[0][1] if inside else None
        radius = max((_squared_distance(x, centre) for x, _ in inside), default=Fraction(-1))
        for x, label in sample if inside else ():
            if label != (centre if _squared_distance(x, centre) <= radius else STAR):
                raise InputError("no ball fits this sample. Its labels must come from one ball.")
        self.centre_, self.squared_radius_ = centre, radius
        return self

    def predict(self, X: Iterable[Sequence[Any]]) -> NDArray[Any]:
        centre, radius = self._fitted("centre_"), self.squared_radius_
        inside = (centre and _squared_distance(x, centre) <= radius for x in _vectors(X))
        return array([centre if within else STAR for within in inside])

    def _as_predicted(self, label: Label) -> Label:
        if isinstance(label, str) and label == STAR:
            return STAR
        _vectors([label])
        return tuple(label)


def _vectors(rows: Iterable[Any]) -> list[Vector]:
    listed = list(rows.to_numpy() if hasattr(rows, "to_numpy") else rows)
    for row in listed:
        if isinstance(row, str) or not hasattr(row, "__len__") or not len(row):
            raise InputError(f"{row!r:.60} is not a vector. Give its coordinates, as in (0, 1).")
    return [tuple(exact(value, "a coordinate") for value in row) for row in listed]


def _squared_distance(point: Vector, centre: Any) -> Fraction:
    if len(point) != len(centre):
        raise InputError(f"a point has {len(point)} coordinates, but the centre has {len(centre)}.")
    return sum(((a - b) ** 2 for a, b in zip(point, *_vectors([centre]), strict=True)), Fraction())


class Closure(FiniteLearner):
    """Exercise 3.7's learner: the intersection of the concepts that hold the positive examples.

    The larger label is the positive one. The answer need not belong to the class.

    >>> Closure([[1, 1, 0], [0, 1, 1]]).fit([1]).predict([0, 1, 2]).tolist()
    [0, 1, 0]
    """

    def _prepare(self) -> Listed:
        listed = Listed(self.hypotheses)
        listed.require_binary("the closure learner")
        return listed

    def fit(self, X: Iterable[Point], y: Iterable[Label] | None = None) -> Self:
        """Without `y`, every example is positive. With it, the negative ones are not used."""
        points = self._class().points(X)
        return super().fit(points, [self._class().labels[1]] * len(points) if y is None else y)

    def _answer(self, sample: list[tuple[int, int]]) -> tuple[int, ...]:
        positive = {x for x, y in sample if y}
        holding = [row for row in self._class().rows if all(row[x] for x in positive)]
        if not holding:
            raise InputError("no concept holds all these points. Give positive examples of one.")
        return tuple(map(min, zip(*holding, strict=True)))


class BanditToBatch(Estimator):
    """Theorem 21's reduction: guess each label uniformly, and fit a copy of `learner` to the
    examples that were guessed right. `labels` defaults to those of the learner's class."""

    def __init__(
        self, learner: Any, labels: Sequence[Label] | None = None, random_state: int | None = None
    ) -> None:
        self.learner, self.labels, self.random_state = learner, labels, random_state

    def fit(self, X: Iterable[Point], y: Iterable[Label] | Callable[[int, Label], bool]) -> Self:
        """`y(i, guess)` says if the guess for example i is right. Labels may stand in for it."""
        points = list(X.to_numpy() if hasattr(X, "to_numpy") else X)
        seed = None if self.random_state is None else int(self.random_state)
        labels, random = self._labels(), Random(seed)
        guesses = [random.choice(labels) for _ in points]
        if callable(y):
            right = [y(i, guess) for i, guess in enumerate(guesses)]
        else:
            hidden = paired(points, list(map(self._as_predicted, y)))
            right = [self._as_predicted(g) == h for g, (_, h) in zip(guesses, hidden, strict=True)]
        self.kept_ = [i for i, correct in enumerate(right) if correct]
        kept = [points[i] for i in self.kept_], [guesses[i] for i in self.kept_]
        fresh = (copy if isinstance(self.learner, Estimator) else deepcopy)(self.learner)
        self.learner_, self.classes_ = fresh.fit(*kept), array(labels)
        return self

    def predict(self, X: Iterable[Point]) -> NDArray[Any]:
        labels: NDArray[Any] = self._fitted("learner_").predict(X)
        return labels

    def _labels(self) -> list[Label]:
        if self.labels is None and isinstance(self.learner, FiniteLearner):
            return self.learner._class().labels
        if self.labels is None or not len(self.labels):
            raise InputError("the labels to guess among are unknown. Pass labels=[...].")
        return list(self.labels)

    def _as_predicted(self, label: Label) -> Label:
        return self.learner._as_predicted(label) if isinstance(self.learner, Estimator) else label
