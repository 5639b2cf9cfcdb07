"""certify export."""

from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from certify.cli.options import Checking
from certify.cli.report import Report
from certify.cli.verdict import checker_data
from certify.explain.checkers import fallbacks
from certify.model.errors import InputError
from certify.model.overwriting import require_writable
from certify.model.settings import Settings
from certify.model.writing import write_text
from certify.runs.checking import check_file
from certify.verifier import Theorem

FORMATS = ("dimacs", "smtlib", "lean", "latex", "html", "svg", "bundle")


def export(
    *,
    certificates: Annotated[list[Path], Argument(metavar="CERT", help="For a bundle, any number.")],
    to: Annotated[str, Option(help=", ".join(FORMATS))],
    output: Annotated[Path, Option("-o", "--output", help="Where to write.")],
    checking: Checking,
) -> Report:
    """Check a certificate, and write it in another form."""
    if to not in FORMATS:
        raise InputError(f"unknown format {to!r}. Use one of {', '.join(FORMATS)}.")
    if to != "bundle" and len(certificates) > 1:
        raise InputError(f"--to {to} takes one certificate. Export them one at a time.")
    require_writable(output, certificates)
    with checking.settings() as settings:
        if to == "bundle":
            from certify.exports.bundle import write_bundle

            write_bundle(certificates, output, settings)
            written = [output]
            checked = {"checker": "verified" if settings.checker == "verified" else "python"}
            notes = []
        else:
            theorem = check_file(certificates[0], settings)
            written = _export_one(certificates[0], theorem, to, output, settings)
            checked, notes = checker_data(theorem), fallbacks(theorem)
    names = list(map(str, written))
    lines = [*(f"wrote {name}" for name in names), *notes]
    return Report("proved", lambda: {"files": names, **checked}, lambda: lines)


def _export_one(
    path: Path, theorem: Theorem, to: str, output: Path, settings: Settings
) -> list[Path]:
    """Export one checked certificate. Returns the files that were written."""
    if to in ("dimacs", "smtlib"):
        from certify.exports.instances import write_instances

        return write_instances(path, theorem, to, output, settings)
    document = settings.in_time("drawing the export", partial(_document, to, path, theorem))
    return [write_text(output, [document])]


def _document(to: str, path: Path, theorem: Theorem) -> str:
    from importlib import import_module

    if to == "lean":
        from certify import lean

        return lean.export(path, theorem)
    return str(import_module(f"certify.exports.{to}").document(theorem))
