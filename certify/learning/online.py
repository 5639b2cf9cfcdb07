"""The standard optimal algorithms, and adversaries that play a certified mistake tree."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from certify.errors import InputError
from certify.learning.listed import Label, Listed, Point, certified_step
from certify.verifier.mistakes import Game


class _VersionSpace:
    bandit: bool

    def __init__(self, hypotheses: object) -> None:
        self._listed = Listed(hypotheses)
        self._columns, self._space = self._listed.holders, self._listed.everyone
        self._game = Game(self._listed.table, self.bandit)

    @property
    def mistakes_left(self) -> int:
        """The most mistakes that can still be forced: the dimension of the version space."""
        return self._dimension(self._space)

    def _dimension(self, space: int) -> int:
        """The empty space has -1: with 0 it would tie with one hypothesis, and err for ever."""
        depth = 0 if space else -1
        while space and self._game.reaches(space, depth + 1):
            depth += 1
        return depth

    def _parts(self, point: Point) -> dict[int, int]:
        column = self._columns[self._listed.point(point)]
        return {y: rows & self._space for y, rows in column.items() if rows & self._space}

    def _holders(self, point: Point, label: Label) -> int:
        return self._parts(point).get(self._listed.label(label), 0)

    def _keep(self, space: int, point: Point) -> None:
        if not space:
            raise InputError(
                f"no hypothesis fits the feedback so far and this one, at {point!r:.60}. "
                "This learner needs a target in the class."
            )
        self._space = space


class SOA(_VersionSpace):
    """The standard optimal algorithm. It errs at most `littlestone` times (Theorem 20).

    >>> learner = SOA([[0, 0], [0, 1], [1, 1]])
    >>> learner.update(0, 1)
    >>> learner.predict(1), learner.mistakes_left
    (1, 0)
    """

    bandit = False

    def predict(self, point: Point) -> Label:
        parts = self._parts(point)
        return self._listed.labels[max(parts, key=lambda y: self._dimension(parts[y]))]

    def update(self, point: Point, label: Label) -> None:
        self._keep(self._holders(point, label), point)


class BSOA(_VersionSpace):
    """The bandit standard optimal algorithm. It errs at most `bandit_littlestone` times
    (Theorem 22)."""

    bandit = True

    def predict(self, point: Point) -> Label:
        parts = self._parts(point)
        best = min(parts, key=lambda y: self._dimension(self._space - parts[y]))
        return self._listed.labels[best]

    def update(self, point: Point, guess: Label, correct: bool) -> None:
        holders = self._holders(point, guess)
        self._keep(holders if correct else self._space - holders, point)


class Round(NamedTuple):
    """The point's name, the learner's prediction, and the target's label."""

    point: str
    prediction: Label
    label: Label


@dataclass(frozen=True)
class Play:
    """Rounds that the learner all lost, and a hypothesis that fits the feedback in each."""

    rounds: tuple[Round, ...]
    target: str

    @property
    def mistakes(self) -> int:
        return sum(bool(prediction != label) for _, prediction, label in self.rounds)


class OnlineLearner(Protocol):
    def predict(self, point: Any, /) -> Label: ...

    def update(self, *feedback: Any, **named: Any) -> object: ...


class Adversary:
    """Forces `littlestone` mistakes on any learner with predict(point) and update(point, label).

    It takes a result of certify.dimension or the path of a certificate, and asks by point names.
    """

    _quantity = "littlestone"

    def __init__(self, certificate: object) -> None:
        theorem, step = certified_step(certificate, self._quantity)
        if step is None and theorem.bounds[self._quantity][0]:
            raise InputError("the certificate holds no mistake tree. Certify the class as a table.")
        self._listed = Listed(step.cls if step else theorem.cls)
        self._nodes: list[Any] = step.evidence["nodes"] if step else [0]

    def play(self, learner: OnlineLearner) -> Play:
        listed, node, asked = self._listed, self._nodes[-1], []
        while isinstance(node, list):
            x, edges = node
            point = listed.table.point_names[x]
            prediction = learner.predict(point)
            child = self._answer(learner, point, prediction, dict(edges))
            asked.append((point, x, listed.labels[listed.label(prediction)]))
            node = self._nodes[child]
        rounds = (Round(name, said, listed.labels[listed.rows[node][x]]) for name, x, said in asked)
        return Play(tuple(rounds), listed.table.hypothesis_names[node])

    def _answer(
        self, learner: OnlineLearner, point: str, said: Label, edges: dict[int, int]
    ) -> int:
        y = next(y for y in edges if y != self._listed.label(said))
        learner.update(point, self._listed.labels[y])
        return edges[y]


class BanditAdversary(Adversary):
    """Forces `bandit_littlestone` mistakes on any learner with predict(point) and
    update(point, guess, correct)."""

    _quantity = "bandit_littlestone"

    def _answer(
        self, learner: OnlineLearner, point: str, said: Label, edges: dict[int, int]
    ) -> int:
        learner.update(point, said, False)
        # No hypothesis under the node takes a label that has no edge, so any edge serves for it.
        return edges.get(self._listed.label(said), next(iter(edges.values())))
