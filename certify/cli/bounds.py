"""certify bounds."""

from collections.abc import Iterator
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from certify.cli import verdict
from certify.cli.options import Output, Proving, Reading
from certify.cli.prove import with_survey_timeout
from certify.cli.report import Report
from certify.explain.checkers import assurance
from certify.model.alarm import run_until
from certify.model.errors import InputError
from certify.model.overwriting import require_writable
from certify.model.settings import GRACE
from certify.runs.saving import save

if TYPE_CHECKING:
    from rich.console import RenderableType

    from certify.learning.guarantees import Bounds

Given = Annotated[int | None, Option(metavar="N", help="In place of a class.")]
MEANINGS = {
    "any_erm": "enough for any ERM",
    "good_erm": "enough for the good ERM",
    "every_learner": "with fewer, every learner fails",
    "bad_erm": "with fewer, the bad ERM fails",
    "agnostic": "agnostic: enough for any ERM",
    "agnostic_every_learner": "agnostic: with fewer, every learner fails",
    "bandit": "bandit: enough",
    "agnostic_bandit": "agnostic bandit: enough",
    "mistakes": "online: mistakes, exactly",
    "bandit_mistakes": "online bandit: mistakes, exactly",
}


def bounds(
    *,
    source: Annotated[
        str | None, Argument(metavar="[CLASS]", help="A file or a family; or give dimensions.")
    ] = None,
    epsilon: Annotated[str, Option(metavar="E", help="The error allowed: 0.1 or 1/10.")],
    delta: Annotated[str, Option(metavar="D", help="The chance of a larger error.")],
    vc: Given = None,
    natarajan: Given = None,
    graph: Given = None,
    ds: Given = None,
    littlestone: Given = None,
    bandit_littlestone: Given = None,
    size: Given = None,
    labels: Given = None,
    symmetric: Annotated[bool, Option("--symmetric", help="With given dimensions.")] = False,
    output: Output = None,
    proving: Proving,
    reading: Reading,
) -> Report:
    """Sample sizes and mistake bounds, from a class's certified dimensions or from given ones.

    The dimensions get 20 seconds unless --timeout says otherwise.
    """
    from certify.learning import guarantees

    accuracy = guarantees.accuracies(epsilon, delta)
    values = vc, natarajan, graph, ds, littlestone, bandit_littlestone, size, labels
    given = {q: v for q, v in zip(guarantees.GIVEN, values, strict=True) if v is not None}
    if source is None:
        if given and (output or reading != Reading()):
            raise InputError("given dimensions have no file and no certificate. Drop that option.")
        found = guarantees.bounds_given(*accuracy, symmetric=symmetric, **given)
        if symmetric:
            given["symmetric"] = 1
        return _conditional(found, given)
    if given or symmetric:
        raise InputError("both a class and its dimensions were given. Drop one or the other.")
    if source.isdigit() and not Path(source).exists():
        raise InputError(f"{source} is no file. For a dimension, write --vc {source} or the like.")
    require_writable(output, [source, reading.on], for_certificate=True)
    with proving.settings() as settings:
        loaded = reading.load(source, settings)
        if settings.timeout is None:
            settings = with_survey_timeout(settings)
        outcome = guarantees.measure(loaded, settings)
        saved = save(outcome, output, settings)
    derive = partial(guarantees.derive, outcome, *accuracy)
    found = run_until(proving.deadline + GRACE, "deriving the figures", derive)
    theorem = outcome.theorem
    notes = [*outcome.notes, saved.note] if saved.note else outcome.notes

    def data() -> dict[str, Any]:
        kept = {"certificate": saved.path and str(saved.path), "notes": notes}
        return {**verdict.summary(theorem, outcome.quantities), **kept, **_data(found)}

    def text() -> Iterator["RenderableType"]:
        yield verdict.outcome_headline(outcome, None)
        yield from verdict.statement(theorem, own=True)
        yield from (f"note: {note}" for note in notes)
        yield from _text(found)
        kept = verdict.closing(saved)
        yield f"The dimensions are {assurance(theorem)}; the figures are derived from them. {kept}"

    return Report(outcome.status, data, text)


def _conditional(found: "Bounds", given: dict[str, int]) -> Report:
    """The figures for dimensions that the user gave, which nothing has checked."""

    def text() -> Iterator["RenderableType"]:
        yield "given, unchecked: " + ", ".join(f"{q} == {v}" for q, v in given.items())
        yield from _text(found)
        yield "The figures are derived, and hold for every class with the given values."

    empty: dict[str, Any] = {"class": None, "results": {}, "certificate": None}
    return Report("proved", lambda: {**empty, "given": given, **_data(found)}, text)


def _data(found: "Bounds") -> dict[str, Any]:
    figures = {
        name: {**asdict(found[name]), "others": list(map(asdict, found.candidates[name][1:]))}
        for name in MEANINGS
    }
    return {"epsilon": str(found.epsilon), "delta": str(found.delta), "derived": figures}


def _text(found: "Bounds") -> Iterator["RenderableType"]:
    """The best of each figure, and the bounds that lost to it for the ERMs."""
    rows: list[tuple[str, ...]] = []
    for name, meaning in MEANINGS.items():
        figures = found.candidates[name]
        if name not in ("any_erm", "good_erm"):
            figures = figures[:1]
        for rank, figure in enumerate(figures):
            value = "-" if figure.value is None else f"{figure.value:,}"
            lack = "not known" if name.endswith("mistakes") else "does not apply"
            grounds = figure.rests_on or f"{lack}: {figure.reason}"
            rows.append((meaning if rank == 0 else "  or", value, figure.theorem, grounds))
    yield ""
    yield f"derived, for an error above {found.epsilon} with chance at most {found.delta}:"
    yield from (verdict.grid(("examples, or mistakes", "figure", "by", "from"), rows), "")
