"""Sample sizes and mistake bounds of a class, from its certified dimensions or from given ones."""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction
from math import inf
from typing import Any

from certify.api import load
from certify.learning.figures import Facts, Figure, candidates, mistakes
from certify.learning.listed import Listed, as_table
from certify.learning.rounding import Number, probability
from certify.learning.spare_labels import most_answers, spare_labels
from certify.model.certificate import Certificate
from certify.model.classes import HypothesisClass
from certify.model.errors import InputError
from certify.model.integers import is_whole
from certify.model.parsing import parse_class, why_undefined
from certify.model.settings import Settings
from certify.runs.checking import with_checker_ready
from certify.runs.outcome import Outcome
from certify.runs.proving import establish
from certify.verifier import Theorem
from certify.verifier.classes.half_cantor import HalfCantor
from certify.verifier.core.hypothesis_class import Class
from certify.verifier.core.intervals import ANY, Box

ONLINE = ("littlestone", "bandit_littlestone")
GIVEN = ("vc", "natarajan", "graph", "ds", *ONLINE, "size", "labels")
AT_MOST = (  # the first of each pair never exceeds the second
    ("natarajan", "ds"),
    ("ds", "graph"),
    ("ds", "littlestone"),
    ("littlestone", "bandit_littlestone"),
)
MOST_CELLS = 10**5  # side conditions are checked only on tables up to this size
LARGEST_GIVEN = 10**12  # the largest dimension, or number of labels, that may be given


@dataclass(frozen=True)
class Bounds:
    """The sample sizes and mistake bounds of a class. They are derived outside the verifier.

    Indexing by a key, such as "any_erm", gives its best Figure. docs/learning.md lists the keys.

    Attributes:
        epsilon: The error allowed.
        delta: The probability allowed for a larger error.
        candidates: For each key, the Figure from each theorem, the best first.
        theorem: The certified dimensions, or None if they were given.
        certificate: Their certificate, or None if they were given.

    >>> found = bounds_given(0.1, 0.05, vc=3, size=8)
    >>> [figure.value for figure in found.candidates["any_erm"]]
    [47, 680]
    >>> found["any_erm"].rests_on
    'size <= 8'
    """

    epsilon: Fraction
    delta: Fraction
    candidates: dict[str, list[Figure]]
    theorem: Theorem | None = field(default=None, repr=False)
    certificate: Certificate | None = field(default=None, repr=False)

    def __getitem__(self, name: str) -> Figure:
        return self.candidates[name][0]


def bounds(
    source: object,
    epsilon: Number,
    delta: Number,
    *,
    timeout: float | None = 20,
    checker: str = "auto",
    **reading: Any,
) -> Bounds:
    """Certify the dimensions of a class, and derive sample sizes and mistake bounds from them.

    Args:
        source: The class, in any form that `certify.load` takes.
        epsilon: The error allowed, between 0 and 1. It is read exactly, so 0.1 is 1/10.
        delta: The probability allowed for a larger error.
        timeout: Seconds for the dimensions, or None for no limit. If one stays open, the figures
            rest on its certified bounds.
        checker: As for `certify.dimension`.
        **reading: Options for `certify.load`.

    >>> bounds("cantor(3)", 0.1, 0.05)["any_erm"].value
    47
    """
    accuracy = accuracies(epsilon, delta)
    loaded = load(source, **reading)
    settings = Settings(timeout=timeout, timeout_is_default=True, checker=checker)
    return derive(measure(loaded, with_checker_ready(settings)), *accuracy)


def bounds_given(
    epsilon: Number, delta: Number, *, symmetric: bool = False, **dimensions: int
) -> Bounds:
    """The sample sizes and mistake bounds that hold for every class with the given dimensions.

    Args:
        epsilon: The error allowed, between 0 and 1. It is read exactly, so 0.1 is 1/10.
        delta: The probability allowed for a larger error.
        symmetric: Whether the class is closed under permutations of the labels.
        **dimensions: Any of vc, natarajan, graph, ds, littlestone, bandit_littlestone, size and
            labels. They are taken on trust.

    >>> bounds_given(0.1, 0.05, vc=3)["any_erm"].value
    680
    """
    accuracy = accuracies(epsilon, delta)
    box = _given(dimensions)
    facts = Facts({**box, "symmetric": (int(symmetric), 1)})
    facts.missing = {name: f"{name} was not given" for name in GIVEN if name not in dimensions}
    return Bounds(*accuracy, {**candidates(facts, *accuracy), **mistakes(facts)})


def accuracies(epsilon: Number, delta: Number) -> tuple[Fraction, Fraction]:
    """epsilon and delta as exact fractions. Raises InputError if either is out of range."""
    return probability(epsilon, "epsilon", places=15), probability(delta, "delta")


def measure(source: HypothesisClass, settings: Settings) -> Outcome:
    """Certify the quantities that the figures rest on."""
    cls = parse_class(source, settings.vocabulary)
    names = ["natarajan" if why_undefined("vc", cls) else "vc", "natarajan", "graph"]
    if cls.table is not None or _is_small(cls, source.definition):
        names += ["ds", "size", "range", "symmetric", *ONLINE]
    elif isinstance(cls, HalfCantor):
        names = ["natarajan", "ds", "littlestone"]
    return establish(source, [name for name in names if not why_undefined(name, cls)], settings)


def derive(outcome: Outcome, epsilon: Fraction, delta: Fraction) -> Bounds:
    """The figures that follow from the quantities that `measure` certified."""
    cls = outcome.theorem.cls
    facts = Facts(dict(outcome.theorem.bounds))
    if cls.most_hypotheses is not None and "size" not in facts.box:
        facts.box["size"] = 1, cls.most_hypotheses
    for name in ONLINE:
        if name not in outcome.quantities:
            facts.missing[name] = (
                why_undefined(name, cls) or f"{name} needs a class that can be listed"
            )
    _check_side_conditions(facts, cls, outcome.theorem.definition)
    found = candidates(facts, epsilon, delta)
    if cls.has_gaps:
        reason = "it needs every cell to be defined"
        found = {
            name: [Figure(None, best.theorem, "", reason)] for name, (best, *_) in found.items()
        }
    found.update(mistakes(facts))
    return Bounds(epsilon, delta, found, outcome.theorem, outcome.certificate)


def _is_small(cls: Class, definition: dict[str, Any]) -> bool:
    """Whether the class can be listed as a small table."""
    while "base" in definition:
        definition = definition["base"]
    if definition["kind"] not in ("table", "sparse", "half_cantor") or not cls.most_hypotheses:
        return False
    return cls.most_hypotheses * (cls.points or 1) <= MOST_CELLS


def _check_side_conditions(facts: Facts, cls: Class, definition: dict[str, Any]) -> None:
    """Record in `facts` what the theorems need to know of the class, beyond its dimensions."""
    if cls.labels in (1, 2):
        facts.why_no_good_erm = "on two labels it is no better than any ERM"
    if definition["kind"] == "centered_balls":  # Corollary 15: the constant *, and one other label
        facts.good_erm_labels = 2
    elif isinstance(cls, HalfCantor):
        facts.has_rare_point = cls.points > 2
        facts.why_no_good_erm = "a sample of * alone may rule out any few fixed hypotheses"
    elif _is_small(cls, definition) and not (table := as_table(cls)).has_gaps:
        columns = zip(*table.rows, strict=True)
        facts.has_rare_point = any(len(set(cells)) < table.size for cells in columns)
        if table.labels > 2:
            _check_lemma_14(facts, Listed(table))


def _check_lemma_14(facts: Facts, listed: Listed) -> None:
    if (spare := spare_labels(listed)) is None:
        facts.why_no_good_erm = "the ranges are too large to check that a few spare labels suffice"
    elif (most := max(len(spare.union(row)) for row in listed.rows)) < listed.table.labels:
        facts.good_erm_labels = most
        facts.good_erm_answers = most_answers(listed, spare)
    else:
        facts.why_no_good_erm = "no small set of spare labels was found"


def _given(dimensions: dict[str, int]) -> Box:
    """The given values, and the bounds that they imply for the other quantities."""
    if not dimensions:
        raise InputError("no class and no dimension was given. Give a class, or --vc 3.")
    for name, value in dimensions.items():
        if name not in GIVEN:
            raise InputError(f"{name!r} is not one of {', '.join(GIVEN)}.")
        least = 1 if name in ("size", "labels") else 0
        most = 10**4000 if name == "size" else LARGEST_GIVEN
        if not is_whole(value) or not least <= int(value) <= most:
            span = f"{least} or more" if name == "size" else f"from {least} to 10^12"
            raise InputError(f"{name} is out of range. Give a whole number, {span}.")
    box: Box = {name: (int(value), int(value)) for name, value in dimensions.items()}

    def narrow(name: str, low: float, high: float) -> None:
        old = box.get(name, ANY)
        box[name] = max(low, old[0]), min(high, old[1])
        if box[name][0] > box[name][1]:
            stated = ", ".join(f"{q} = {v}" for q, v in dimensions.items())
            raise InputError(f"no class has {stated}. Correct one of them.")

    pairs = list(AT_MOST)
    if "vc" in dimensions:
        narrow("labels", 1, 2)
    if box.get("labels", ANY)[1] <= 2:
        pairs += [("graph", "vc"), ("vc", "natarajan"), ("bandit_littlestone", "littlestone")]
    size = 1 if dimensions.get("labels") == 1 else dimensions.get("size")
    if size is not None:
        for name in "graph", "littlestone":  # a dimension of d takes 2**d hypotheses
            narrow(name, 0, size.bit_length() - 1)
    for _ in range(len(pairs)):  # enough passes to carry a bound along the longest chain
        for small, large in pairs:
            narrow(small, 0, box.get(large, ANY)[1])
            narrow(large, box[small][0], inf)
    return box
