"""The Python interface."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import fields, replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from certify.define.lookup import Definitions, read_definitions
from certify.model.classes import HypothesisClass
from certify.model.errors import InputError
from certify.model.parsing import parse_claim
from certify.model.settings import Settings
from certify.runs.checking import check_file, with_checker_ready
from certify.runs.definitions import for_checking, for_claims
from certify.runs.expectations import Expected, ExpectedHunt
from certify.verifier import Limits, Theorem

if TYPE_CHECKING:
    from certify.results import Dimension, Proved, Refuted, Undecided
    from certify.runs.outcome import Outcome
    from certify.runs.scope import Scope

Claim = str | Callable[..., Any]  # its text, or a decorated function in place of its name
Define = Definitions | Iterable[Definitions]


def load(
    source: object,
    *,
    on: object = None,
    sample: object = None,
    positive: object = None,
    **reading: Any,
) -> HypothesisClass:
    """The class in some rows, an array, a DataFrame, a graph, a file or a family's expression.

    Args:
        source: The class. In a table, a row is a hypothesis and a column a point.
        on: The points to restrict a formula to.
        sample: The points at which a fitted ensemble is evaluated.
        positive: Which of two labels is the positive one.
        **reading: The options of docs/inputs.md, such as form="sets" or transpose=True.

    >>> load([[0, 0], [0, 1], [0, 1]]).definition["rows"]
    [[0, 0], [0, 1]]
    """
    from certify.families import sources
    from certify.readers import ReadOptions

    if unknown := reading.keys() - {field.name for field in fields(ReadOptions)}:
        raise TypeError(f"unknown option {min(unknown)!r}")
    return sources.load(source, ReadOptions(**reading), on=on, sample=sample, positive=positive)


def _load(limits: Limits, source: object, reading: dict[str, Any]) -> HypothesisClass:
    return load(source, **{"max_bytes": limits.total, **reading})


def _settings(
    engine: str,
    timeout: float | None,
    jobs: int,
    limits: Limits,
    scheduler: str | None,
    resume: str | PathLike[str] | None,
    checker: str,
) -> Settings:
    folder = Path(resume) if resume else None
    settings = Settings(engine, timeout, jobs, limits, scheduler, folder, checker=checker)
    return with_checker_ready(settings)


def _named(asked: Claim, define: Define, settings: Settings) -> tuple[str, Settings]:
    """The text of a quantity or a claim, and the settings with the definitions that came too."""
    given = [*settings.defined, *read_definitions(define)]
    if not callable(asked):
        return asked, replace(settings, defined=read_definitions(given))
    (defined,) = read_definitions(asked)
    return defined.name, replace(settings, defined=read_definitions([*given, defined]))


def _assumed(assume: Claim | Sequence[Claim], settings: Settings) -> tuple[list[str], Settings]:
    """The text of each assumption, and the settings with those that are functions defined."""
    if isinstance(assume, str) or callable(assume):
        assume = [assume]
    texts = []
    for each in assume:
        text, settings = _named(each, (), settings)
        texts.append(text)
    return texts, settings


def dimension(
    source: object,
    quantity: str | Callable[..., Any],
    *,
    define: Define = (),
    timeout: float | None = None,
    engine: str = "auto",
    jobs: int = 1,
    scheduler: str | None = None,
    resume: str | PathLike[str] | None = None,
    limits: Limits = Limits(),
    checker: str = "auto",
    **reading: Any,
) -> Dimension:
    """Certify a quantity of a class from both sides, or as far as time allows.

    Args:
        source: The class: anything that `load` takes.
        quantity: A name such as "vc", or a function with a decorator of `certify.define`.
        define: The definitions that may be named: a file of them, a decorated function, or a list
            of either.
        timeout: The seconds allowed for the search. The result then has the bounds reached so far.
        engine: "auto", "search", "sat" or "smt".
        jobs: How many processes to use.
        scheduler: The address of a Dask scheduler, to spread a search over its workers.
        resume: A folder that keeps the finished pieces of a search, for a later run to go on from.
        limits: The sizes beyond which reading and checking are refused.
        checker: "auto", "python" or "verified". "auto" takes the verified checker if it is at hand
            and covers the proof. The result's `theorem.checker` says which one accepted it.
        **reading: The options of `load`.

    >>> dimension([[0, 0], [0, 1], [1, 1]], "vc").value
    1

    A decorated function may stand for the name of the quantity that it defines:

    >>> from certify.define import number
    >>> @number
    ... def constants(H, X, Y):
    ...     return sum(all(h[x] == y for x in X) for h in H for y in Y)
    >>> dimension([[0, 0], [0, 1], [1, 1]], constants).value
    2
    """
    from certify.explain.outline import interval
    from certify.results import Dimension
    from certify.runs.proving import establish

    settings = _settings(engine, timeout, jobs, limits, scheduler, resume, checker)
    asked, settings = _named(quantity, define, settings)
    outcome = establish(_load(limits, source, reading), [asked], settings)
    (name,) = map(str, outcome.quantities)
    certified = outcome.certificate, outcome.theorem, _notes(outcome)
    return Dimension(*certified, name, *interval(outcome.theorem, name))


def prove(
    source: object,
    claim: Claim,
    *,
    define: Define = (),
    timeout: float | None = None,
    engine: str = "auto",
    jobs: int = 1,
    scheduler: str | None = None,
    resume: str | PathLike[str] | None = None,
    limits: Limits = Limits(),
    checker: str = "auto",
    **reading: Any,
) -> Proved | Refuted | Undecided:
    """Prove a claim about a class, or refute it.

    Args:
        source: The class: anything that `load` takes.
        claim: A claim such as "vc <= 3", or a function decorated with `certify.define.predicate`.
        define: The definitions that the claim may name: a file of them, a decorated function, or a
            list of either.
        timeout: The seconds allowed for the search. If they run out, the result is `Undecided`.
        engine, jobs, scheduler, resume, limits, checker, **reading: As for `dimension`.

    >>> type(prove("hexagon()", "ds <= natarajan")).__name__
    'Refuted'
    """
    from certify.runs.proving import establish

    settings = _settings(engine, timeout, jobs, limits, scheduler, resume, checker)
    claim, settings = _named(claim, define, settings)
    return _verdict(establish(_load(limits, source, reading), [], settings, claim), claim)


def hunt(
    claim: Claim,
    *,
    points: int | None = None,
    labels: int | None = None,
    within: object = None,
    assume: Claim | Sequence[Claim] = "True",
    invariant_under: str | None = None,
    define: Define = (),
    timeout: float | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    resume: str | PathLike[str] | None = None,
    limits: Limits = Limits(),
    checker: str = "auto",
    **reading: Any,
) -> Proved | Refuted | Undecided:
    """Decide a claim over every non-empty class, of a size or in a table, that meets an assumption.

    Args:
        claim: A claim such as "ds <= graph", or a decorated predicate.
        points: The number of points of each class.
        labels: The number of labels, which are 0, 1, and so on.
        within: In place of those two, a table whose subclasses are meant: anything that `load`
            takes.
        assume: A claim, or several. Only the classes that meet them all are considered.
        invariant_under: "cyclic", "dihedral", "auto", or generators such as "(0 1 2), (0 1)". Only
            classes that the group preserves are searched. Finding none is `Undecided`.
        define, timeout, jobs, scheduler, resume, limits, checker: As for `prove`.
        **reading: The options of `load`, for `within`.

    >>> len(hunt("ds <= natarajan", points=2, labels=3).counterexample)
    6
    >>> type(hunt("vc <= 2", within="uniform_sets(5, 2)")).__name__
    'Proved'
    """
    from certify.runs import hunting
    from certify.runs.hunt_outcomes import counterexample

    settings = _settings("auto", timeout, jobs, limits, scheduler, resume, checker)
    settings = replace(settings, invariant_under=invariant_under)
    claim, settings = _named(claim, define, settings)
    scope, settings = _scope(claim, (points, labels), within, assume, reading, settings)
    outcome = hunting.hunt(scope, claim, settings)
    return _verdict(outcome, claim, counterexample(outcome))


def maximize(
    quantity: str | Callable[..., Any],
    *,
    points: int | None = None,
    labels: int | None = None,
    within: object = None,
    assume: Claim | Sequence[Claim] = "True",
    invariant_under: str | None = None,
    define: Define = (),
    timeout: float | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    resume: str | PathLike[str] | None = None,
    limits: Limits = Limits(),
    checker: str = "auto",
    **reading: Any,
) -> Dimension:
    """The largest value of a quantity over the classes that a hunt ranges over.

    Args:
        quantity: A name such as "size", an expression such as "teaching - vc", or a function with
            a decorator of `certify.define`.
        points, labels, within, assume, invariant_under, **reading: As for `hunt`.
        define, timeout, jobs, scheduler, resume, limits, checker: As for `dimension`.

    >>> best = maximize("size", points=2, labels=3, assume="natarajan <= 1")
    >>> best.value, len(best.example)
    (6, 6)
    """
    settings = _settings("auto", timeout, jobs, limits, scheduler, resume, checker)
    settings = replace(settings, invariant_under=invariant_under)
    asked, settings = _named(quantity, define, settings)
    scope, settings = _scope(asked, (points, labels), within, assume, reading, settings)
    return _extreme(scope, "largest", asked, settings)


def minimize(
    quantity: str | Callable[..., Any],
    *,
    points: int | None = None,
    labels: int | None = None,
    within: object = None,
    assume: Claim | Sequence[Claim] = "True",
    invariant_under: str | None = None,
    define: Define = (),
    timeout: float | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    resume: str | PathLike[str] | None = None,
    limits: Limits = Limits(),
    checker: str = "auto",
    **reading: Any,
) -> Dimension:
    """The smallest value of a quantity over the classes that a hunt ranges over.

    Args:
        quantity, points, labels, within, assume, invariant_under, **reading: As for `maximize`.
        define, timeout, jobs, scheduler, resume, limits, checker: As for `dimension`.

    >>> minimize("size", points=3, labels=2, assume="littlestone > vc").value
    4
    """
    settings = _settings("auto", timeout, jobs, limits, scheduler, resume, checker)
    settings = replace(settings, invariant_under=invariant_under)
    asked, settings = _named(quantity, define, settings)
    scope, settings = _scope(asked, (points, labels), within, assume, reading, settings)
    return _extreme(scope, "smallest", asked, settings)


def _scope(
    asked: str,
    size: tuple[int | None, int | None],
    within: object,
    assume: Claim | Sequence[Claim],
    reading: dict[str, Any],
    settings: Settings,
) -> tuple[Scope, Settings]:
    """The classes of a hunt, and the settings with just the definitions that it needs."""
    from certify.runs.scope import Scope

    if reading and within is None:
        raise TypeError(f"{min(reading)!r} is no option of a hunt without within=")
    assumed, settings = _assumed(assume, settings)
    settings = for_claims(settings, asked, *assumed)
    table = None if within is None else _load(settings.limits, within, reading)
    return Scope.of(*size, assumed, settings.vocabulary, table), settings


def _extreme(scope: Scope, extreme: str, objective: str, settings: Settings) -> Dimension:
    from certify.explain.outline import interval
    from certify.results import Dimension
    from certify.runs.extremes import optimize
    from certify.runs.hunt_outcomes import counterexample

    outcome = optimize(scope, extreme, objective, settings)
    (name,) = map(str, outcome.quantities)
    certified = outcome.certificate, outcome.theorem, _notes(outcome)
    return Dimension(*certified, name, *interval(outcome.theorem, name), counterexample(outcome))


def _notes(outcome: Outcome) -> tuple[str, ...]:
    from certify.explain.caveats import caveats

    return (*caveats(outcome.theorem), *outcome.notes)


def _verdict(
    outcome: Outcome, claim: str, counterexample: list[list[int]] | None = None
) -> Proved | Refuted | Undecided:
    from certify.explain.outline import interval
    from certify.results import Proved, Refuted, Undecided

    bounds = {str(quantity): interval(outcome.theorem, quantity) for quantity in outcome.quantities}
    parts = outcome.certificate, outcome.theorem, _notes(outcome), claim, bounds
    if outcome.status == "refuted":
        return Refuted(*parts, counterexample)
    return Proved(*parts) if outcome.status == "proved" else Undecided(*parts)


def check(
    path: str | PathLike[str],
    *,
    claim: Claim | None = None,
    about: object = None,
    points: int | None = None,
    labels: int | None = None,
    within: object = None,
    assume: Claim | Sequence[Claim] | None = None,
    define: Define = (),
    timeout: float | None = None,
    jobs: int = 1,
    limits: Limits = Limits(),
    checker: str = "auto",
    **reading: Any,
) -> Theorem:
    """The theorem that a certificate proves.

    Args:
        path: The certificate's file.
        claim: A claim, or a decorated predicate, that the theorem must imply.
        about: The class that it must be about: anything that `load` takes.
        points, labels, within, assume: With any of these, it must be about a hunt of that size,
            or within that table, that assumes no more than that.
        define: Files of definitions, or decorated functions. Where the certificate defines the
            same name, the two definitions must agree.
        timeout: The seconds allowed for the check.
        jobs, limits, checker: As for `dimension`.
        **reading: The options of `load`, for `about` or `within`.

    Raises:
        Rejected: The certificate is invalid, or does not prove what was asked.
        InputError: `checker` is "verified", and that is missing or does not cover the certificate.
        TimeoutError: The check took longer than `timeout`.

    >>> dimension("hexagon()", "ds").certificate.save("hexagon.cert")
    >>> check("hexagon.cert", claim="ds >= 2", about="hexagon()").claims
    ['ds == 2']
    """
    if not isinstance(path, str | PathLike):
        raise InputError("check takes a path. Save the certificate first: certificate.save(path).")
    if reading and about is None and within is None:
        raise TypeError(f"{min(reading)!r} is no option of check without about= or within=")
    settings = _settings("auto", timeout, jobs, limits, None, None, checker)
    asked, settings = _named("True" if claim is None else claim, define, settings)
    assumed, settings = _assumed(() if assume is None else assume, settings)
    settings = for_checking(settings, asked, *assumed)
    parse_claim(asked, settings.vocabulary)
    granted = None if assume is None else assumed
    table = None if within is None else _load(limits, within, reading)
    expected_hunt = ExpectedHunt.of(points, labels, granted, settings.vocabulary, table)
    claims = () if claim is None else (asked,)
    theorem = check_file(Path(path), settings, claims)

    def compare() -> Theorem:
        cls = None if about is None else _load(limits, about, reading)
        expected = Expected(cls, expected_hunt, claims, settings.defined)
        expected.require(theorem, path)
        return expected.confirmed(theorem, settings, path)

    return settings.in_time("comparing the certificate with what was asked", compare)
