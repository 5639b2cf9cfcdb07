"""The `Theorem` of a certificate that the verified checker has accepted.

Nothing is checked again here. The facts are the checker's, and the certificate's own lines give
the statement and the evidence for each step, so the result is the one that `verify` would give.
"""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import compress
from math import inf
from pathlib import Path

from certify.verified.running import Acceptance, NoVerdict
from certify.verifier import Theorem
from certify.verifier.checker import Statement
from certify.verifier.classes.all_classes import AllClasses
from certify.verifier.classes.centered_balls import CenteredBalls
from certify.verifier.classes.compositions import Network
from certify.verifier.classes.formulas import Formula
from certify.verifier.classes.real_valued import RealValued
from certify.verifier.classes.tables import listing
from certify.verifier.classes.trees import Tree
from certify.verifier.core.hypothesis_class import Class
from certify.verifier.core.intervals import Box, bounds_in, meet
from certify.verifier.core.proof import Bound, Fact, Impossible, Step, lemma_of
from certify.verifier.core.quantity import Quantity
from certify.verifier.core.reading import Json
from certify.verifier.core.vocabulary import Vocabulary
from certify.verifier.methods.definitions.records import SAFE_TRIES
from certify.verifier.methods.replay import AUTOMORPHISM_LEMMA


def theorem_of(statement: Statement, acceptance: Acceptance, certificate: Path) -> Theorem:
    """The theorem with the checker's steps. `confirmed` marks it as formally verified."""
    cls, vocabulary = statement.cls, statement.vocabulary
    evidence = _lines_at(certificate, {report["step"] for report in acceptance.steps})
    steps = _steps(acceptance.steps, evidence, cls, vocabulary)
    facts = [fact for step in steps if step.depth == 0 for fact in step.facts]
    return Theorem(
        definition=statement.definition,
        claims=statement.claims,
        bounds=_narrowed(cls.known(), facts, vocabulary),
        lemmas=sorted({lemma for step in steps for lemma in _lemmas(step, vocabulary) if lemma}),
        reading=statement.reading,
        cls=cls,
        impossible=[fact.case for fact in facts if isinstance(fact, Impossible)],
        steps=steps,
        vocabulary=vocabulary,
    )


def confirmed(theorem: Theorem, acceptance: Acceptance, asked: Sequence[str]) -> Theorem:
    """Raises NoVerdict unless the checker proved each claim and each bound that verdicts report."""
    if acceptance.claims != theorem.claims or len(acceptance.follows) != len(asked):
        raise NoVerdict("the verified checker answered about other claims")
    cls, vocabulary = theorem.cls, theorem.vocabulary
    proved = _narrowed({}, (_fact(fact, vocabulary) for fact in acceptance.bounds), vocabulary)
    if _is_family(cls):
        proved |= cls.known()  # see `_counts`
    for name, (lower, upper) in theorem.bounds.items():
        quantity = vocabulary.quantity(name)
        least, most = bounds_in(proved, quantity)
        if _is_reported(quantity, cls) and not lower <= least <= most <= upper:
            _require_short(quantity, (lower, upper), vocabulary.limits.digits)
            raise NoVerdict(f"the verified checker does not confirm the bounds on {quantity}")
    claims = (*acceptance.claims, *compress(asked, acceptance.follows))
    return replace(theorem, verified_claims=claims)


def _require_short(quantity: Quantity, ends: Iterable[float], digits: int) -> None:
    """The checker confirms a bound by reading it as a claim, so within the limit on digits."""
    if any(isinstance(end, int) and Decimal(end).adjusted() >= digits for end in ends):
        raise NoVerdict(
            f"the verified checker does not cover a bound on {quantity} that is past the "
            f"digits limit, {digits}"
        )


def _is_reported(quantity: Quantity, cls: Class) -> bool:
    """Whether verdicts give its interval. Of a hunt they give only the extremes."""
    if cls.is_hunt:
        return quantity.record.of_whole_hunt
    return quantity.record is not SAFE_TRIES


def _lines_at(certificate: Path, numbers: set[int]) -> dict[int, Json]:
    with certificate.open("rb", buffering=2**20) as stream:
        lines = zip(range(1, max(numbers, default=0) + 1), stream, strict=False)
        return {number: json.loads(raw) for number, raw in lines if number in numbers}


def _steps(
    reports: list[Json], evidence: dict[int, Json], cls: Class, vocabulary: Vocabulary
) -> list[Step]:
    """A step is reported after its nested proofs, so going backwards meets outer steps first."""
    # At each depth, the classes of the proofs that are not yet passed. The last is the current one.
    classes = [[cls]]
    steps: list[Step] = []
    for report in reversed(reports):
        line, depth = report["step"], report["depth"]
        del classes[depth + 1 :]
        if depth == len(classes):
            classes.append(_nested_classes(steps[-1], vocabulary))
        keys = evidence[line]
        rule = keys.pop("rule")
        about = classes[depth].pop() if report.get("opens") else classes[depth][-1]
        facts = [_fact(fact, vocabulary) for fact in report["facts"]]
        if rule in ("expand", "all_traces") and _is_family(about):
            facts = [*_counts(about, vocabulary), *facts]
        steps.append(Step(line, depth, about, rule, keys, facts))
    return steps[::-1]


def _nested_classes(step: Step, vocabulary: Vocabulary) -> list[Class]:
    """The classes that the proofs within this step are about, in their order."""
    limits = vocabulary.limits
    match step.rule, step.cls:
        case "expand", cls:
            return [cls.expand(limits)]
        case "example", AllClasses() as hunt:
            return [listing(map(tuple, step.evidence["rows"]), *hunt.names, limits)]
        case "all_traces", cls:
            formula = cls.as_formula(limits)
            return [formula.tabulate(map(formula.setting, step.evidence["hypotheses"]))]
        case "subgraph", RealValued() as functions:
            return [functions.subgraph]
        case "count_nodes", Tree() as tree:
            return [tree.base]
        case "count_nodes", Network() as network:
            fan_ins = network.layers[:-1]
            return [Network(limits, layers=[fan_in, 1], base=network.base) for fan_in in fan_ins]
    raise NoVerdict(f"the verified checker does not cover the rule {step.rule}")


def _is_family(cls: Class) -> bool:
    """Whether the checker reads it as a class that may be infinite."""
    if isinstance(cls, Tree):
        return _is_family(cls.base)
    return isinstance(cls, Formula | RealValued | CenteredBalls)


def _counts(family: Class, vocabulary: Vocabulary) -> list[Bound]:
    """Its `points` and `labels`, as Python counts them. The checker covers no claim on these."""
    return [Bound(vocabulary.quantity(name), *ends) for name, ends in family.known().items()]


def _fact(reported: Json, vocabulary: Vocabulary) -> Fact:
    if "impossible" not in reported:
        return _bound(vocabulary, **reported)
    case = (_bound(vocabulary, name, *ends) for name, ends in reported["impossible"].items())
    return Impossible({bound.quantity: (bound.lower, bound.upper) for bound in case})


def _bound(vocabulary: Vocabulary, quantity: str, lower: int | None, upper: int | None) -> Bound:
    parsed = vocabulary.quantity(quantity)
    least, _ = bounds_in({}, parsed)
    return Bound(parsed, least if lower is None else lower, inf if upper is None else upper)


def _narrowed(box: Box, facts: Iterable[Fact], vocabulary: Vocabulary) -> Box:
    for fact in facts:
        if isinstance(fact, Bound):
            meet(box, vocabulary.quantity(fact.quantity), (fact.lower, fact.upper))
    return box


def _lemmas(step: Step, vocabulary: Vocabulary) -> Iterator[str | None]:
    yield lemma_of(vocabulary.rules[step.rule])
    if step.rule == "refute":
        yield vocabulary.theories[step.evidence["theory"]].lemma
    if step.rule == "guided_replay" and step.evidence["automorphisms"]:
        yield AUTOMORPHISM_LEMMA
