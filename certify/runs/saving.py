"""Saving a run's certificate. An unfinished run never destroys a better proof."""

from __future__ import annotations

import zlib
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from certify.model.settings import GRACE, Settings
from certify.runs.checking import check_file, without_size_limits
from certify.runs.expectations import differently_defined, same_class
from certify.runs.outcome import FOUND_BY_A_HUNT, Outcome
from certify.verifier import Limits, Rejected, Theorem
from certify.verifier.checker import Statement, read_statement
from certify.verifier.core.claims import quantities
from certify.verifier.core.reading import Lines, open_certificate


class Saved(NamedTuple):
    """Where the run's certificate is, if anywhere, and why that is not where it was asked for."""

    path: Path | None
    note: str | None = None


def save(outcome: Outcome, path: Path | None, settings: Settings) -> Saved:
    """Save the certificate. If the run is unfinished, a better proof of its class stays."""
    if path is None:
        return Saved(None)
    if outcome.status == "undecided":
        return save_unfinished(outcome, path, settings, partial(_is_about, outcome.theorem))
    outcome.certificate.save(path)
    return Saved(path)


def save_unfinished(
    outcome: Outcome, path: Path, settings: Settings, is_related: Callable[[Statement], bool]
) -> Saved:
    """Save the certificate, unless the file is related and proves something that it does not.

    That file then stays. If the run proved something new too, its certificate goes beside it.
    """
    new = outcome.theorem
    old = _statement_in(path, settings.limits)
    if old is None or not is_related(old) or _covers(new, old):
        outcome.certificate.save(path)
        return Saved(path)
    try:
        checker = "python" if settings.checker == "python" else "auto"  # any valid proof counts
        brief = replace(settings, timeout=GRACE, started=monotonic(), checker=checker)
        is_new = not _covers(check_file(path, brief), new)
    except (TimeoutError, KeyboardInterrupt):  # a proof that is slow to check is worth keeping
        is_new = True
    except Rejected as error:
        if "--limit" not in str(error):
            outcome.certificate.save(path)
            return Saved(path)
        is_new = True
    claims = ", ".join(old.claims)
    note = f"{path} is kept as it was: it states {claims:.200}, and this run is unfinished"
    if not is_new or new.claims == ["True"]:
        return Saved(None, note)
    beside = _unused_name(path)
    outcome.certificate.save(beside)
    return Saved(beside, note)


def _statement_in(path: Path, limits: Limits) -> Statement | None:
    """What the file says that it proves, unchecked. None if it is no certificate."""
    if not path.is_file():
        return None
    try:
        with open_certificate(path) as stream:
            return read_statement(Lines(stream, without_size_limits(limits)))
    except (Rejected, OSError, EOFError, zlib.error, RecursionError, ValueError):
        return None


def _is_about(theorem: Theorem, old: Statement) -> bool:
    """Whether the statement is on the theorem's class, or comes from a hunt of the same size."""
    cls = theorem.cls
    if cls.is_hunt:
        return hunt_size(old) == (cls.points, cls.labels)
    return same_class(old.cls, cls)


def hunt_size(statement: Statement) -> tuple[int | None, int | None] | None:
    """The points and labels of the hunt that a proof or a counterexample comes from."""
    if statement.cls.is_hunt or FOUND_BY_A_HUNT in statement.reading:
        return statement.cls.points, statement.cls.labels
    return None


def _covers(theorem: Theorem, other: Statement | Theorem) -> bool:
    """Whether the theorem implies the other's claims, on a class that is related to its own."""
    own, cls = theorem.cls, other.cls
    claims = other.claims
    if differently_defined(theorem.vocabulary, other.vocabulary):
        return False
    if (own.points, own.labels, own.assumption) != (cls.points, cls.labels, cls.assumption):
        return False
    if own.is_hunt != cls.is_hunt or (own.is_hunt and not same_class(own, cls)):
        return False
    try:
        names = [name for claim in claims for name in quantities(theorem.vocabulary.claim(claim))]
        same_order = own.positive_label(names) == cls.positive_label(names)
        return same_order and all(map(theorem.implies, claims))
    except Rejected:
        return False


def _unused_name(path: Path) -> Path:
    """Such as a.unfinished-1.cert beside a.cert."""
    stem, dot, suffixes = path.name.partition(".")
    names = (path.with_name(f"{stem}.unfinished-{n}{dot}{suffixes}") for n in count(1))
    return next(name for name in names if not name.exists())
