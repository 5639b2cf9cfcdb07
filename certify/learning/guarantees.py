"""Sample sizes and mistake bounds of a class, from its certified dimensions or from given ones."""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction
from math import inf
from typing import Any

from certify.api import load
from certify.certificate import Certificate
from certify.checking import understand_class
from certify.classes import HypothesisClass
from certify.errors import InputError
from certify.integers import is_whole
from certify.learning.figures import Facts, Figure, candidates, mistakes
from certify.learning.listed import Listed, as_table
from certify.learning.rounding import Number, probability
from certify.learning.spare_labels import most_answers, spare_labels
from certify.proving import Outcome, establish
from certify.settings import Settings
from certify.verifier import Theorem
from certify.verifier.claims import ANY, Box
from certify.verifier.proof import Class
from certify.verifier.sample_complexity import HalfCantor
from certify.verifier.tables import Table

ONLINE = ("littlestone", "bandit_littlestone")
GIVEN = ("vc", "natarajan", "graph", "ds", *ONLINE, "size", "labels")
AT_MOST = (  # the first of each pair never exceeds the second
    ("natarajan", "ds"),
    ("ds", "graph"),
    ("ds", "littlestone"),
    ("littlestone", "bandit_littlestone"),
)
SMALL = 10**5  # cells of a table whose side conditions are checked
LARGEST = 10**12  # dimension


@dataclass(frozen=True)
class Bounds:
    """Figures derived outside the verifier. `bounds["any_erm"]` is the best of its `candidates`.

    `theorem` holds the certified dimensions; it is None if they were given.
    """

    epsilon: Fraction
    delta: Fraction
    candidates: dict[str, list[Figure]]
    theorem: Theorem | None = field(default=None, repr=False)
    certificate: Certificate | None = field(default=None, repr=False)

    def __getitem__(self, name: str) -> Figure:
        return self.candidates[name][0]


def bounds(
    source: object, epsilon: Number, delta: Number, *, timeout: float | None = 20, **reading: Any
) -> Bounds:
    """Certify the dimensions of a class, as far as time allows, and derive what they give.

    >>> bounds("cantor(3)", 0.1, 0.05)["any_erm"].value
    47
    """
    accuracy = accuracies(epsilon, delta)
    loaded = load(source, **reading)
    return derive(measure(loaded, Settings(timeout=timeout)), *accuracy)


def bounds_given(
    epsilon: Number, delta: Number, *, symmetric: bool = False, **dimensions: int
) -> Bounds:
    """What holds for every class with these values: vc, natarajan, graph, ds, littlestone,
    bandit_littlestone, size or labels. They are taken on trust.

    >>> bounds_given(0.1, 0.05, vc=3)["any_erm"].value
    680
    """
    accuracy = accuracies(epsilon, delta)
    box = _given(dimensions)
    facts = Facts({**box, "symmetric": (int(symmetric), 1)})
    facts.missing = {name: f"{name} was not given" for name in GIVEN if name not in dimensions}
    return Bounds(*accuracy, {**candidates(facts, *accuracy), **mistakes(facts)})


def accuracies(epsilon: Number, delta: Number) -> tuple[Fraction, Fraction]:
    return probability(epsilon, "epsilon", 15), probability(delta, "delta")


def measure(source: HypothesisClass, settings: Settings) -> Outcome:
    """Certify the quantities that the figures rest on."""
    cls = understand_class(source, settings.limits)
    names = ["natarajan" if cls.undefined("vc") else "vc", "natarajan", "graph"]
    if isinstance(cls, Table) or _is_small(cls, source.definition):
        names += ["ds", "size", "range", "symmetric", *ONLINE]
    elif isinstance(cls, HalfCantor):
        names = ["natarajan", "ds", "littlestone"]
    return establish(source, [name for name in names if not cls.undefined(name)], settings)


def derive(outcome: Outcome, epsilon: Fraction, delta: Fraction) -> Bounds:
    cls = outcome.theorem.cls
    facts = Facts(dict(outcome.theorem.bounds))
    if cls.most_hypotheses is not None and "size" not in facts.box:
        facts.box["size"] = 1, cls.most_hypotheses
    for name in ONLINE:
        if name not in outcome.quantities:
            facts.missing[name] = cls.undefined(name) or f"{name} needs a class that can be listed"
    _check_side_conditions(facts, cls, outcome.theorem.definition)
    found = candidates(facts, epsilon, delta)
    if isinstance(cls, Table) and cls.has_gaps:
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
    cells = (cls.most_hypotheses or SMALL + 1) * (cls.points or 1)
    return definition["kind"] in ("table", "sparse", "half_cantor") and cells <= SMALL


def _check_side_conditions(facts: Facts, cls: Class, definition: dict[str, Any]) -> None:
    if (cls.labels or 3) <= 2:
        facts.no_good_erm = "on two labels it is no better than any ERM"
    if definition["kind"] == "centered_balls":  # Corollary 15: the constant *, and one other label
        facts.good_labels = 2
    elif isinstance(cls, HalfCantor):
        facts.has_rare_point = cls.points > 2
        facts.no_good_erm = "a sample of * alone may rule out any few fixed hypotheses"
    elif _is_small(cls, definition) and not (table := as_table(cls)).has_gaps:
        columns = zip(*table.rows, strict=True)
        facts.has_rare_point = any(len(set(cells)) < table.size for cells in columns)
        if table.labels > 2:
            _check_lemma_14(facts, Listed(table))


def _check_lemma_14(facts: Facts, listed: Listed) -> None:
    if (spare := spare_labels(listed)) is None:
        facts.no_good_erm = "the ranges are too large to check that a few spare labels suffice"
    elif (most := max(len(spare.union(row)) for row in listed.rows)) < listed.table.labels:
        facts.good_labels, facts.good_size = most, most_answers(listed, spare)
    else:
        facts.no_good_erm = "no small set of spare labels was found"


def _given(dimensions: dict[str, int]) -> Box:
    """The values, with the bounds that they put on the others."""
    if not dimensions:
        raise InputError("no class and no dimension was given. Give a class, or --vc 3.")
    for name, value in dimensions.items():
        if name not in GIVEN:
            raise InputError(f"{name!r} is not one of {', '.join(GIVEN)}.")
        least, most = int(name in ("size", "labels")), 10**4000 if name == "size" else LARGEST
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
    for name in "graph", "littlestone":
        if "size" in dimensions or dimensions.get("labels") == 1:
            size = 1 if dimensions.get("labels") == 1 else dimensions["size"]
            narrow(name, 0, size.bit_length() - 1)
    for small, large in pairs * len(pairs):
        narrow(small, 0, box.get(large, ANY)[1])
        narrow(large, box[small][0], inf)
    return box
