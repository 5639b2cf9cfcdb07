"""certify table."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from certify.cli import verdict
from certify.cli.options import Define, Proving, Reading
from certify.cli.report import Report
from certify.explain.checkers import assurance, checker_of, fallbacks
from certify.exports.value_tables import cells, csv_lines, latex_lines
from certify.model.errors import InputError
from certify.runs.table_rows import Row, ValueTable

if TYPE_CHECKING:
    from rich.console import RenderableType


def table(
    *,
    sources: Annotated[
        list[str], Argument(metavar="CLASS...", help="Files or families: cantor(2..5).")
    ],
    quantities: Annotated[str, Option(metavar="Q,Q,...", help='Such as "vc,ds,growth(2..4)".')],
    to: Annotated[str, Option(metavar="FORMAT", help="text, csv or latex.")] = "text",
    output: Annotated[
        Path | None,
        Option("-o", "--output", metavar="FOLDER", help="Keep the certificates and a manifest."),
    ] = None,
    define: Define = None,
    proving: Proving,
    reading: Reading,
) -> Report:
    """Print a table of several quantities over several classes.

    Each class gets the whole --timeout. Options for reading apply to every file.
    """
    from certify.runs.tabulating import tabulate

    if to not in FORMATS:
        raise InputError(f"--to {to!r} is unknown. Choose among {', '.join(FORMATS)}.")
    with proving.settings(define) as settings:
        keys = _manifest_keys(reading)
        found = tabulate(sources, _split(quantities), settings, keys, output, define or ())
    return Report(found.status, partial(_data, found), partial(FORMATS[to], found))


def _split(listed: str) -> list[str]:
    """The parts between those commas that are outside all brackets."""
    parts = [""]
    for character in listed:
        if character == "," and parts[-1].count("(") <= parts[-1].count(")"):
            parts.append("")
        else:
            parts[-1] += character
    return [part.strip() for part in parts if part.strip()]


def _manifest_keys(reading: Reading) -> dict[str, Any]:
    """The options that were given, as a manifest spells them."""
    defaults = vars(Reading())
    keys = {key: value for key, value in vars(reading).items() if value != defaults[key]}
    if "form" in keys:
        keys["as"] = keys.pop("form")
    if columns := keys.pop("columns", None):
        keys["columns"] = [column.strip() for column in columns.split(",")]
    return keys


def _data(found: ValueTable) -> dict[str, Any]:
    return {
        "quantities": found.quantities,
        **verdict.definition_data(found.vocabulary),
        "classes": [_row_data(row, found) for row in found.rows],
        "checker": checker_of(found.theorems),
        "manifest": found.manifest and str(found.manifest),
    }


def _row_data(row: Row, found: ValueTable) -> dict[str, Any]:
    names = [quantity for quantity in found.quantities if quantity not in row.undefined]
    return {
        "source": row.subject.source,
        "status": found.status_of(row),
        **(verdict.summary(row.theorem, names, brief=True) if row.theorem else {"results": {}}),
        "undefined": row.undefined,
        "certificate": row.certificate and str(row.certificate),
        "notes": row.notes,
    }


def _text(found: ValueTable) -> Iterator["RenderableType"]:
    exact = found.status == "proved"
    yield verdict.headline(found.status, f"{'every' if exact else 'not every'} value is exact")
    yield from verdict.own_definitions(found.vocabulary)
    yield ""
    lines = ([row.subject.source, *cells(row, found)] for row in found.rows)
    yield verdict.grid(["class", *found.quantities], lines)
    yield ""
    for row in found.rows:
        reading = row.theorem.reading if row.theorem else []
        # The class's name already says what it was built as.
        inferences = (note for note in reading if "built as " not in note)
        yield from (f"read: {row.subject.source}: {note}" for note in inferences)
        yield from (f"note: {row.subject.source}: {remark}" for remark in row.remarks())
    yield from fallbacks(*found.theorems)
    checked = assurance(*found.theorems).capitalize()
    if not found.theorems:
        yield "Nothing was proved."
    elif found.manifest is None:
        yield f"{checked}. -o FOLDER keeps the certificates."
    else:
        yield f"{checked}. The certificates are listed in {found.manifest}."


FORMATS = {"text": _text, "csv": csv_lines, "latex": latex_lines}
