"""The groups of options that several commands share."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from math import inf
from pathlib import Path
from sys import stderr
from time import monotonic
from typing import Annotated, Any

from typer import Argument, Option

from certify.cli.report import Report
from certify.define.lookup import read_definitions
from certify.model.characters import printable
from certify.model.classes import HypothesisClass
from certify.model.parsing import parse_limits
from certify.model.settings import Settings
from certify.runs.checking import with_checker_ready

Source = Annotated[
    str, Argument(metavar="CLASS", help="A file, - for input, or a family: cantor(4).")
]
Output = Annotated[
    Path | None, Option("-o", "--output", help="Keep the certificate; .gz packs it.")
]
Define = Annotated[
    list[Path] | None,
    Option(metavar="FILE.py", help="Your own quantities, defined in this file; repeatable."),
]
FORMS = "table, long, sets, open-neighborhoods or closed-neighborhoods."


@dataclass
class Reading:
    form: Annotated[str | None, Option("--as", help=FORMS)] = None
    transpose: Annotated[bool, Option("--transpose", help="Swap hypotheses and points.")] = False
    header: Annotated[bool | None, Option(help="Whether the first row names the points.")] = None
    names: Annotated[bool | None, Option(help="Whether the first column names the rows.")] = None
    missing: Annotated[str | None, Option(help="Read blanks and ? as: undefined or label.")] = None
    columns: Annotated[str | None, Option(help="HYPOTHESIS,POINT,LABEL for --as long.")] = None
    drop: Annotated[list[str] | None, Option(help="A column to leave out; repeatable.")] = None
    delimiter: Annotated[str | None, Option(help="What separates cells.")] = None
    encoding: Annotated[str | None, Option(help="The file's text encoding.")] = None
    sheet: Annotated[str | None, Option(help="The sheet of a workbook.")] = None
    skip: Annotated[int | None, Option(help="Leading lines to pass over.")] = None
    verbatim: Annotated[bool, Option("--verbatim", help="Take labels exactly as spelt.")] = False
    positive: Annotated[
        str | None, Option(metavar="LABEL", help="Which of two labels is the positive one.")
    ] = None
    on: Annotated[str | None, Option(help="Restrict a formula to this file's points.")] = None

    def load(self, source: str, settings: Settings) -> HypothesisClass:
        """Read or build the class, within the timeout."""
        from certify.families.sources import load
        from certify.readers import ReadOptions

        given = {key: value for key, value in vars(self).items() if key not in ("on", "positive")}
        given["columns"] = tuple(map(str.strip, self.columns.split(","))) if self.columns else ()
        given["drop"] = tuple(self.drop or ())
        options = ReadOptions(**given, max_bytes=settings.limits.total)
        read = partial(load, source, options, on=self.on, positive=self.positive)
        return settings.in_time("reading the class", read)


@dataclass
class Checking:
    timeout: Annotated[float | None, Option(metavar="SECONDS", help="Stop after this.")] = None
    jobs: Annotated[int, Option(help="How many processes to use.")] = 1
    limit: Annotated[
        list[str] | None,
        Option(
            metavar="NAME=N", help="Raise a limit: line, total, depth, digits, expansion or part."
        ),
    ] = None
    checker: Annotated[
        str, Option(help="auto, python or verified. auto takes the verified one if it is at hand.")
    ] = "auto"

    def __post_init__(self) -> None:
        self.started = monotonic()

    @property
    def deadline(self) -> float:
        return inf if self.timeout is None else self.started + self.timeout

    @contextmanager
    def settings(self, define: list[Path] | None = None) -> Iterator[Settings]:
        """Settings with these files' definitions, whose progress shows on a terminal."""
        limits = parse_limits(self.limit or ())
        settings = with_checker_ready(
            Settings(timeout=self.timeout, jobs=self.jobs, limits=limits, checker=self.checker)
        )
        self.started = settings.started
        defined = (
            settings.in_time("reading the definitions", partial(read_definitions, define))
            if define
            else ()
        )
        settings = self._complete(replace(settings, survive_interrupt=True, defined=defined))
        if not stderr.isatty():
            yield settings
            return
        from rich.console import Console
        from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

        columns = (
            SpinnerColumn(),
            TimeElapsedColumn(),
            TextColumn("{task.description}", markup=False),
        )
        with Progress(*columns, console=Console(stderr=True), transient=True) as display:
            task = display.add_task("reading")
            yield replace(
                settings, progress=lambda s: display.update(task, description=printable(s))
            )

    def _complete(self, settings: Settings) -> Settings:
        return settings


@dataclass
class Distributing(Checking):
    scheduler: Annotated[str | None, Option(metavar="ADDRESS", help="A Dask scheduler.")] = None
    resume: Annotated[Path | None, Option(metavar="FOLDER", help="Keep finished pieces here.")] = (
        None
    )

    def _complete(self, settings: Settings) -> Settings:
        return replace(settings, scheduler=self.scheduler, resume=self.resume)


@dataclass
class Proving(Distributing):
    engine: Annotated[str, Option(help="auto, search, sat or smt.")] = "auto"

    def _complete(self, settings: Settings) -> Settings:
        return replace(super()._complete(settings), engine=self.engine)


def with_groups(command: Callable[..., Report]) -> Callable[..., Report]:
    """The command, with each group spread out as options, and with --json."""
    own = inspect.signature(command).parameters
    groups = {
        name: (parameter.annotation, inspect.signature(parameter.annotation).parameters)
        for name, parameter in own.items()
        if parameter.annotation in (Reading, Checking, Distributing, Proving)
    }
    keyword = inspect.Parameter.KEYWORD_ONLY
    json = Annotated[bool, Option("--json", help="Print one JSON object.")]
    parameters = [
        *(parameter for name, parameter in own.items() if name not in groups),
        *(field for _, fields in groups.values() for field in fields.values()),
        inspect.Parameter("as_json", keyword, default=False, annotation=json),
    ]

    def run(*, as_json: bool, **given: Any) -> Report:
        for name, (group, fields) in groups.items():
            given[name] = group(**{field: given.pop(field) for field in fields})
        report = command(**given)
        deadlines = [value.deadline for value in given.values() if isinstance(value, Checking)]
        return replace(report, deadline=min(deadlines, default=inf))

    run.__name__, run.__doc__ = command.__name__, command.__doc__
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    signature = inspect.Signature([parameter.replace(kind=keyword) for parameter in parameters])
    run.__signature__ = signature  # type: ignore[attr-defined]
    return run
