"""certify hunt."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from certify.cli import verdict
from certify.cli.options import Define, Distributing, Output, Reading
from certify.cli.report import Report
from certify.explain.caveats import is_vacuous
from certify.explain.checkers import assurance, checker_of, fallbacks
from certify.exports.csv import save_csv, save_named_csv
from certify.model.errors import InputError
from certify.model.overwriting import require_writable
from certify.model.parsing import conjunction
from certify.model.settings import Settings
from certify.runs.definitions import for_claims
from certify.runs.groups import PROVES_NOTHING
from certify.runs.hunt_outcomes import counterexample, found_table
from certify.runs.scope import Scope
from certify.runs.sweeps import (
    Place,
    Question,
    Sweep,
    finished,
    names_a_file,
    save_sweep,
    smallest_refuted,
    sweep,
    sweep_status,
)
from certify.verifier import Theorem
from certify.verifier.core.hypothesis_class import plural

if TYPE_CHECKING:
    from rich.console import RenderableType

    from certify.runs.outcome import Outcome

MOST_IN_RANGE = 100  # numbers in a range of points or of labels
OBJECTIVE = "A quantity, or an expression of them, in place of a claim."
SHOWN_ROWS = 64  # of a counterexample


def hunt(
    *,
    claim: Annotated[str | None, Argument(help="A claim, or conjecture-29.")] = None,
    points: Annotated[str | None, Option(metavar="N", help="A number, or a range: 2..5.")] = None,
    labels: Annotated[str | None, Option(metavar="K", help="A number, or a range: 2..7.")] = None,
    within: Annotated[
        str | None,
        Option(metavar="CLASS", help="Only subclasses of this table, in place of a size."),
    ] = None,
    assume: Annotated[list[str] | None, Option(help="Only classes that meet this claim.")] = None,
    maximize: Annotated[str | None, Option(metavar="Q", help=OBJECTIVE)] = None,
    minimize: Annotated[str | None, Option(metavar="Q", help=OBJECTIVE)] = None,
    invariant_under: Annotated[
        str | None,
        Option(
            metavar="GROUP",
            help="Only look for a class that this keeps: cyclic, dihedral, auto or cycles.",
        ),
    ] = None,
    csv: Annotated[Path | None, Option(help="Save the class that was found as CSV.")] = None,
    constant: Annotated[str | None, Option(metavar="C", help="For conjecture-29.")] = None,
    engine: Annotated[str, Option(help="auto or sat; a hunt always uses the solver.")] = "auto",
    define: Define = None,
    output: Output = None,
    checking: Distributing,
    reading: Reading,
) -> Report:
    """Decide a claim over every non-empty class of a given size, or within a table.

    With ranges, --timeout is for each size, and -o names a folder, or a .cert file for the
    smallest counterexample.
    """
    if engine not in ("auto", "sat"):
        raise InputError(f"--engine {engine}: a hunt always uses the SAT solver. Drop the option.")
    if within is None and reading != Reading():
        raise InputError("options for reading are for the file of --within. Add it, or drop them.")
    if claim == "conjecture-29":
        from certify.cli.conjecture import hunt_conjecture

        others = points, labels, within, assume, maximize, minimize, invariant_under, define
        if any((*others, checking.scheduler, checking.resume)):
            raise InputError("conjecture-29 takes --constant, and no size. Drop the other options.")
        with checking.settings() as settings:
            return hunt_conjecture(constant, output, csv, settings)
    if constant:
        raise InputError("--constant belongs to conjecture-29. Drop it.")
    question = _question(claim, maximize, minimize)
    sizes = (
        []
        if within is not None
        else list(product(_span("--points", points), _span("--labels", labels)))
    )
    conditions = assume or ["True"]
    inputs = [within, reading.on, *(define or ())]
    require_writable(csv, [output, *inputs])
    if output and (len(sizes) <= 1 or names_a_file(output)):
        require_writable(output, inputs, for_certificate=True)
    elif output and output.exists() and not output.is_dir():
        raise InputError(f"{output}: is no folder. For a sweep, give -o a folder or a .cert file.")
    with checking.settings(define) as settings:
        settings = for_claims(settings, *conditions, question.text)
        settings = replace(settings, invariant_under=invariant_under)
        if within is not None:
            table = reading.load(within, settings)
            scope = Scope.of(points, labels, conditions, settings.vocabulary, table)
            return _single(
                question.answer(scope, settings), claim, output, csv, settings, is_within=True
            )
        outcomes = sweep(sizes, conditions, question, settings)
        (only, *rest) = outcomes.values()
        if rest or isinstance(only, str):
            asked = claim or f"{question.extreme}({question.text})"
            if assume:
                asked += f", assuming {conjunction(assume, settings.vocabulary)}"
            return _report_sweep(asked, outcomes, output, csv, settings)
        return _single(only, claim, output, csv, settings)


def _question(claim: str | None, maximize: str | None, minimize: str | None) -> Question:
    options = (claim, None), (maximize, "largest"), (minimize, "smallest")
    given = [Question(text, extreme) for text, extreme in options if text is not None]
    if len(given) != 1:
        raise InputError(
            "give a claim or --maximize QUANTITY or --minimize QUANTITY, and just one of them, "
            "with --points and --labels or with --within."
        )
    return given[0]


def _span(option: str, value: str | None) -> range:
    """The numbers that an option such as --points 2..5 gives."""
    match = re.fullmatch(r"\s*([0-9]{1,6})\s*(?:\.\.\s*([0-9]{1,6})\s*)?", value or "")
    if match:
        first = int(match[1])
        last = int(match[2] or first)
        span = range(first, last + 1)
        if 0 < len(span) <= MOST_IN_RANGE:
            return span
    given = "is missing" if value is None else f"is {value!r}"
    raise InputError(f"{option} {given}. Give a number, or a short rising range such as 2..5.")


def _single(
    outcome: "Outcome",
    claim: str | None,
    output: Path | None,
    csv: Path | None,
    settings: Settings,
    is_within: bool = False,
) -> Report:
    found = found_table(outcome)
    key = "counterexample" if outcome.status == "refuted" else "example"

    def text() -> Iterator["RenderableType"]:
        if found:
            yield f"{key}, {plural(found.size, 'hypothesis')}:"
            cells = ([*map(found.label_name, row)] for row in found.rows[:SHOWN_ROWS])
            named = ([name, *row] for name, row in zip(found.hypothesis_names, cells, strict=False))
            yield verdict.grid(["hypothesis", *found.point_names], named)
            hidden = found.size - SHOWN_ROWS
            yield f" ... and {hidden} more; --csv FILE saves them" if hidden > 0 else ""
        if outcome.status == "proved":
            where = "within that one table" if is_within else "at that one size"
            yield f"This holds {where}, and says nothing of any other."

    def data() -> dict[str, Any]:
        if not found:
            return {}
        names = {
            "points": found.point_names,
            "labels": found.label_names,
            "hypotheses": found.hypothesis_names,
        }
        return {key: counterexample(outcome), **({"names": names} if is_within else {})}

    if csv and found and len(set().union(*found.rows)) < found.labels:
        unused = f"{csv} cannot list a label that no row takes, so it may be read with fewer labels"
        outcome = replace(outcome, notes=[*outcome.notes, unused])
    report = verdict.conclude(outcome, claim, output, settings, data, text)
    if csv and found and is_within:
        save_named_csv(csv, found)
    elif csv and found:
        save_csv(csv, found.rows)
    return report


def _report_sweep(
    question: str, outcomes: Sweep, output: Path | None, csv: Path | None, settings: Settings
) -> Report:
    """Save the files that were asked for, and report on every size."""
    smallest = smallest_refuted(outcomes)
    rows = counterexample(finished(outcomes)[smallest]) if smallest else None
    saved = save_sweep(outcomes, output, settings) if output else {}
    paths = {size: str(each.path) for size, each in saved.items() if each.path}
    notes = [each.note for each in saved.values() if each.note]
    if settings.invariant_under is not None:
        notes.append(PROVES_NOTHING)
    if csv and rows:
        save_csv(csv, rows)
    elif csv:
        notes += _save_last_example(outcomes, csv)
    shown = _SweepReport(question, outcomes, smallest, rows, paths, notes, settings)
    return Report(sweep_status(outcomes), shown.data, shown.text)


def _save_last_example(outcomes: Sweep, csv: Path) -> list[str]:
    """Save the class that attains an extreme at the largest size that has one, and say so."""
    for (points, labels), outcome in sorted(finished(outcomes).items(), reverse=True):
        if rows := counterexample(outcome):
            save_csv(csv, rows)
            return [f"{csv} has the class on {plural(points, 'point')} and {labels} labels"]
    return []


@dataclass(frozen=True)
class _SweepReport:
    """A sweep as JSON and as text."""

    question: str
    outcomes: Sweep
    smallest: Place | None  # the smallest size with a counterexample
    rows: list[list[int]] | None  # that counterexample
    paths: dict[Place, str]  # of the certificates that were saved
    notes: list[str]
    settings: Settings

    @property
    def theorems(self) -> list[Theorem]:
        return [outcome.theorem for outcome in finished(self.outcomes).values()]

    def data(self) -> dict[str, Any]:
        sizes = [self._size_data(size) for size in self.outcomes]
        checker = checker_of(self.theorems)
        if self.smallest is None:
            definitions = verdict.definition_data(self.settings.vocabulary)
            return {"sizes": sizes, "notes": self.notes, "checker": checker, **definitions}
        return {
            **verdict.summary(finished(self.outcomes)[self.smallest].theorem),
            "counterexample": self.rows,
            "certificate": self.paths.get(self.smallest),
            "sizes": sizes,
            "notes": self.notes,
            "checker": checker,
        }

    def _size_data(self, size: Place) -> dict[str, Any]:
        points, labels = size
        entry: dict[str, Any] = {
            "points": points,
            "labels": labels,
            "status": "undecided",
            "certificate": self.paths.get(size),
        }
        outcome = self.outcomes[size]
        if not isinstance(outcome, str):
            entry["status"] = outcome.status
            summary = verdict.summary(outcome.theorem, outcome.quantities)
            for key in ("results", "vacuous", "positive", "checker", "fallback"):
                if key in summary:
                    entry[key] = summary[key]
        return entry

    def text(self) -> Iterator["RenderableType"]:
        yield self._headline()
        yield from verdict.own_definitions(self.settings.vocabulary)
        yield self._grid()
        if self.smallest and self.rows:
            points, labels = self.smallest
            size = f"{plural(points, 'point')} and {plural(labels, 'label')}"
            yield f"The smallest counterexample found, by points and then labels, has {size}:"
            yield verdict.grid([f"x{x}" for x in range(points)], self.rows[:SHOWN_ROWS])
        yield from (f"wrote {path}" for path in self.paths.values())
        yield from (f"note: {note}" for note in self.notes)
        yield from fallbacks(*self.theorems)
        if self.theorems:
            yield f"{assurance(*self.theorems).capitalize()}."

    def _headline(self) -> "RenderableType":
        done = finished(self.outcomes).values()
        vacuous = sum(each.status == "proved" and is_vacuous(each.theorem) for each in done)
        remarks = [f"{self.question}, at the sizes below; no other size was tried"]
        if vacuous:
            remarks.append(f"at {vacuous} of them no class meets the assumption")
        if any(outcome.theorem.positive_label for outcome in done):
            remarks.append('the positive label is "1"')
        return verdict.headline(sweep_status(self.outcomes), "; ".join(remarks))

    def _grid(self) -> "RenderableType":
        """A row for each number of points, and a column for each number of labels."""
        point_counts = sorted({points for points, _ in self.outcomes})
        label_counts = sorted({labels for _, labels in self.outcomes})
        header = ["points", *(plural(k, "label") for k in label_counts)]
        lines = ([n, *(_cell(self.outcomes[n, k]) for k in label_counts)] for n in point_counts)
        return verdict.grid(header, lines)


def _cell(outcome: "Outcome | str") -> str:
    if isinstance(outcome, str):
        return outcome
    if outcome.status == "refuted" and outcome.theorem.cls.is_hunt:  # a claim on an extreme
        return "refuted"
    if outcome.status == "refuted":
        return f"refuted ({outcome.theorem.cls.size})"
    if is_vacuous(outcome.theorem):
        return "vacuous"
    return outcome.theorem.claims[0] if outcome.quantities else outcome.status
