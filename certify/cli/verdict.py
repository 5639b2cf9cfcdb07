"""A theorem as text and as JSON. Every figure comes from the verifier's facts."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from certify.cli import drawing
from certify.cli.report import Report
from certify.define.lookup import is_from_library
from certify.explain.caveats import caveats, is_vacuous
from certify.explain.checkers import assurance, fallbacks
from certify.explain.outline import grounds, interval, stated_quantities
from certify.explain.patterns import Patterns, patterns
from certify.explain.witnesses import witness
from certify.model.characters import printable
from certify.model.settings import Settings
from certify.runs.saving import Saved, save
from certify.verifier import Theorem
from certify.verifier.checker import digest
from certify.verifier.core.vocabulary import Vocabulary
from certify.verifier.methods.definitions.printing import as_python

if TYPE_CHECKING:
    from rich.console import RenderableType

    from certify.runs.outcome import Outcome

COLOURS = {"proved": "green", "accepted": "green", "refuted": "magenta", "undecided": "yellow"}
NO_TIME_TO_DRAW = "time ran out before the witnesses were drawn; they are in the certificate"


def headline(word: str, text: str) -> RenderableType:
    from rich.text import Text

    return Text.assemble((word, f"bold {COLOURS.get(word, 'red')}"), ": ", printable(text))


def grid(header: Sequence[str], rows: Iterable[Sequence[object]]) -> RenderableType:
    """A table in the style of every verdict. Its cells are never read as markup."""
    return drawing.plain_table(header, rows)


def summary(
    theorem: Theorem, names: Sequence[str] | None = None, brief: bool = False
) -> dict[str, Any]:
    """The theorem as JSON. A brief one leaves out the patterns, which may take long to list."""
    cls = theorem.cls
    names = stated_quantities(theorem) if names is None else names
    least, most = interval(theorem, "size")
    size = least if least == most and not cls.is_hunt else None
    found = None if brief else patterns(theorem)
    _, points = interval(theorem, "points")
    data: dict[str, Any] = {
        "class": {"points": points, "hypotheses": size, "labels": cls.labels},
        "kind": theorem.definition["kind"],
    }
    if cls.is_hunt:
        data["assume"] = cls.assumption
    if cls.is_hunt and cls.base is not None:
        data["within"] = {"hypotheses": cls.base.size, "digest": digest(cls.base.definition)}
    data["results"] = {}
    for name in names:
        lower, upper = interval(theorem, name)
        data["results"][name] = {"lower": lower, "upper": upper}
    if is_vacuous(theorem):
        data["vacuous"] = True
    if theorem.positive_label is not None:
        data["positive"] = theorem.positive_label
    data.update(definition_data(theorem.vocabulary))
    data.update(
        claims=theorem.claims, lemmas=theorem.lemmas, digest=theorem.digest, reading=theorem.reading
    )
    data.update(checker_data(theorem))
    if found:
        data["patterns"] = _pattern_data(found)
    return data


def checker_data(theorem: Theorem) -> dict[str, Any]:
    """The JSON keys for who checked the theorem."""
    fallback = {"fallback": theorem.fallback} if theorem.fallback else {}
    return {"checker": theorem.checker, **fallback}


def definition_data(vocabulary: Vocabulary) -> dict[str, Any]:
    """The JSON key for the definitions, if there are any."""
    described = {
        name: {"library": is_from_library(name, each.tree), "python": "\n".join(as_python(each))}
        for name, each in vocabulary.definitions.items()
    }
    return {"definitions": described} if described else {}


def own_definitions(vocabulary: Vocabulary) -> Iterator[str]:
    """Each definition that is not the library's, since its name proves nothing."""
    for name, definition in vocabulary.definitions.items():
        if not is_from_library(name, definition.tree):
            yield f"definition of {name}:"
            yield from (f"    {line}".rstrip() for line in as_python(definition))


def _pattern_data(found: Patterns) -> dict[str, Any]:
    """The refuted patterns can be far too many to list, so their number comes with them."""
    return {
        "points": found.points,
        "total": found.total,
        "shattered": found.shattered,
        "realised": list(found.realised),
        "hypotheses": list(found.realised.values()),
        "refuted": list(islice(found.refuted(), drawing.FULL_ROWS)),
        "refuted_count": found.refuted_count,
    }


def witness_data(theorem: Theorem, names: Sequence[str]) -> dict[str, Any]:
    """Mistake trees are left to the certificate, where their equal subtrees are shared."""
    found = ((name, witness(theorem, name)) for name in names)
    return {
        name: {key: value for key, value in asdict(shown).items() if value}
        for name, shown in found
        if shown and not shown.tree
    }


def stated(theorem: Theorem) -> str:
    """The claims, with all else that their truth depends on."""
    claims = ", ".join(theorem.claims)
    if theorem.cls.is_hunt:
        claims += f", for {theorem.cls.describe()}"
    return "; ".join([claims, *caveats(theorem)])


def outcome_headline(outcome: Outcome, claim: str | None) -> RenderableType:
    """The status, and what is proved. A refuted or undecided claim is shown as it was asked."""
    theorem = outcome.theorem
    text = stated(theorem)
    if not claim and theorem.claims == ["True"] and outcome.quantities:
        text = f"no bound on {', '.join(outcome.quantities)}{text.removeprefix('True')}"
    if claim and outcome.status != "proved":
        theorem = replace(theorem, claims=[*theorem.claims, claim])
        text = "; ".join([claim, *caveats(theorem)])
    if theorem.positive_label not in (None, "1") and theorem.definition["kind"] != "formula":
        text += " (--positive LABEL chooses it)"
    return headline(outcome.status, text)


def statement(theorem: Theorem, own: bool = False) -> Iterator[RenderableType]:
    """The class and the lemmas. The reading of someone else's certificate is only their word."""
    yield f"class: {theorem.cls.describe()}; sha256 {theorem.digest[:16]}"
    yield from (f"{'read' if own else 'note, unchecked'}: {note}" for note in theorem.reading)
    yield from (f"lemma: {lemma}" for lemma in theorem.lemmas)
    yield from own_definitions(theorem.vocabulary)
    yield from fallbacks(theorem)


def bounds_table(theorem: Theorem, names: Sequence[str]) -> Iterator[RenderableType]:
    rows = []
    for name in names:
        lower, upper = interval(theorem, name)
        start, end = ("" if bound is None else bound for bound in (lower, upper))
        value = lower if lower == upper and lower is not None else f"{start}..{end}"
        rows.append((name, value, *grounds(theorem, name)))
    if rows:
        yield from ("", grid(("quantity", "value", "from below", "from above"), rows))


def closing(saved: Saved) -> str:
    """Where the certificate is."""
    if saved.path is not None:
        return f"The certificate is {saved.path}."
    return "Its certificate was not written." if saved.note else "-o FILE keeps the certificate."


def conclude(
    outcome: Outcome,
    claim: str | None,
    output: Path | None,
    settings: Settings,
    more_data: Callable[[], dict[str, Any]] = dict,
    more_text: Callable[[], Iterable[RenderableType]] = tuple,
) -> Report:
    """Keep the certificate, and report on it. A command may add data and text of its own."""
    theorem, names = outcome.theorem, outcome.quantities
    saved = save(outcome, output, settings)
    notes = [*outcome.notes, saved.note] if saved.note else outcome.notes
    is_empty = outcome.status != "proved" and theorem.claims == ["True"]

    def data(brief: bool) -> dict[str, Any]:
        return {
            **summary(theorem, names, brief),
            "certificate": saved.path and str(saved.path),
            "notes": [*notes, NO_TIME_TO_DRAW] if brief else notes,
            "witnesses": {} if brief else witness_data(theorem, names),
            **more_data(),
        }

    def text(brief: bool) -> Iterator[RenderableType]:
        yield outcome_headline(outcome, claim)
        if claim and outcome.status != "proved":
            yield f"certified: {'nothing' if is_empty else ', '.join(theorem.claims)}"
        yield from statement(theorem, own=True)
        yield from (f"note: {note}" for note in notes)
        yield from bounds_table(theorem, names)
        if brief:
            yield f"note: {NO_TIME_TO_DRAW}"
        else:
            drawn = names if len(names) <= 3 else names[:1]
            yield from drawing.witnesses(theorem, drawn, drawing.BRIEF_ROWS)
        yield ""
        yield from more_text()
        if is_empty:
            yield f"Nothing was proved. {closing(saved)}"
        else:
            yield f"{assurance(theorem).capitalize()}. {closing(saved)}"

    brief = Report(outcome.status, partial(data, True), partial(text, True))
    return Report(outcome.status, partial(data, False), partial(text, False), brief=brief)
