"""scikit-learn's habits for batch learners, without depending on it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from inspect import signature
from typing import TYPE_CHECKING, Any, Self

from certify.errors import InputError
from certify.learning.listed import Label, Listed, Point, paired

if TYPE_CHECKING:
    from numpy.typing import NDArray


def array(labels: list[Label]) -> NDArray[Any]:
    """One entry a label, even if it is a tuple, and with no label converted to another type."""
    import numpy

    if set(map(type, labels)) in ({int}, {float}, {str}):
        return numpy.array(labels)
    return numpy.fromiter(labels, object, len(labels))


class Estimator:
    """The constructor only stores its arguments; `fit` sets the attributes that end in _."""

    fit: Callable[..., Self]

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: getattr(self, name) for name in signature(type(self)).parameters}

    def set_params(self, **parameters: Any) -> Self:
        if unknown := parameters.keys() - self.get_params().keys():
            raise InputError(f"{type(self).__name__} has no parameter {min(unknown)!r}.")
        arguments = {**self.get_params(), **parameters}
        vars(self).clear()
        vars(self).update(arguments)
        return self

    def predict(self, X: Iterable[Point]) -> NDArray[Any]:
        raise NotImplementedError

    def score(self, X: Iterable[Point], y: Iterable[Label]) -> float:
        """The share of the labels that are predicted."""
        pairs = paired(list(self.predict(X)), list(map(self._as_predicted, y)))
        if not pairs:
            raise InputError("there is nothing to score. Give at least one example.")
        return sum(bool(predicted == label) for predicted, label in pairs) / len(pairs)

    def _as_predicted(self, label: Label) -> Label:
        return label

    def _fitted(self, name: str) -> Any:
        if name not in vars(self):
            raise InputError(f"this {type(self).__name__} is not fitted. Call fit first.")
        return vars(self)[name]

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, Tags, TargetTags

        return Tags("classifier", TargetTags(required=True), classifier_tags=ClassifierTags())


class FiniteLearner(Estimator):
    """A learner for a finite class. `labels_` is its answer: one label for each point."""

    _listed: Listed | None = None

    def __init__(self, hypotheses: object) -> None:
        self.hypotheses = hypotheses

    def _prepare(self) -> Listed:
        """Read the class. It is done once, since a learner is often fitted many times."""
        return Listed(self.hypotheses)

    def _class(self) -> Listed:
        if self._listed is None:
            self._listed = self._prepare()
        return self._listed

    def _answer(self, sample: list[tuple[int, int]]) -> tuple[int, ...]:
        raise NotImplementedError

    def fit(self, X: Iterable[Point], y: Iterable[Label]) -> Self:
        listed = self._class()
        self.labels_ = array([listed.labels[y] for y in self._answer(listed.sample(X, y))])
        self.classes_ = array(listed.labels)
        return self

    def predict(self, X: Iterable[Point]) -> NDArray[Any]:
        labels: NDArray[Any] = self._fitted("labels_")[self._class().points(X)]
        return labels

    def _as_predicted(self, label: Label) -> Label:
        return self._class().labels[self._class().label(label)]
