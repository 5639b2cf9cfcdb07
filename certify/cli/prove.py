"""certify dim, and certify prove."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument

from certify.cli.options import Define, Output, Proving, Reading, Source
from certify.cli.report import Report
from certify.cli.verdict import checker_data, conclude, headline
from certify.explain.checkers import checker_of, fallbacks
from certify.model.errors import InputError
from certify.model.overwriting import require_writable
from certify.model.settings import Settings

if TYPE_CHECKING:
    from rich.console import RenderableType

SURVEY_SECONDS = 20.0


def with_survey_timeout(settings: Settings) -> Settings:
    """For a command that asks for several quantities by itself. The time starts now."""
    return replace(settings, timeout=SURVEY_SECONDS, timeout_is_default=True, started=monotonic())


def dim(
    *,
    source: Source,
    dimensions: Annotated[list[str] | None, Argument(help="vc, natarajan, graph, ds, ...")] = None,
    define: Define = None,
    output: Output = None,
    proving: Proving,
    reading: Reading,
) -> Report:
    """Compute dimensions, with both bounds certified.

    With none named, the usual ones, which get 20 seconds unless --timeout says otherwise.
    """
    from certify.runs.proving import establish

    require_writable(output, [source, reading.on, *(define or ())], for_certificate=True)
    with proving.settings(define) as settings:
        loaded = reading.load(source, settings)
        if not dimensions and settings.timeout is None:
            settings = with_survey_timeout(settings)
        return conclude(establish(loaded, dimensions or [], settings), None, output, settings)


def prove(
    *,
    source: Source,
    claim: Annotated[str | None, Argument(help='Such as "ds <= natarajan".')] = None,
    define: Define = None,
    output: Output = None,
    proving: Proving,
    reading: Reading,
) -> Report:
    """Prove or refute a claim. Given a manifest, build its missing and stale certificates."""
    from certify.runs.proving import establish

    require_writable(output, [source, reading.on, *(define or ())], for_certificate=True)
    with proving.settings(define) as settings:
        if claim is not None:
            loaded = reading.load(source, settings)
            return conclude(establish(loaded, [], settings, claim), claim, output, settings)
        if not source.endswith(".toml"):
            raise InputError('no claim was given. Add one, such as "vc <= 3", or use certify dim.')
        if output or define or reading != Reading():
            raise InputError(
                "a manifest says where to write, how to read and what to define. "
                "Drop those options."
            )
        return _build(Path(source), settings)


def _build(manifest: Path, settings: Settings) -> Report:
    from certify.runs.building import build_manifest

    results = build_manifest(manifest, settings)
    theorems = [built.theorem for built in results if built.theorem]
    # An entry with no theorem is not formally verified, so nor is the whole.
    checker = checker_of(theorems) if len(theorems) == len(results) else "python"

    def data() -> dict[str, Any]:
        rows = [
            {"certificate": name, "status": status, "action": action}
            | (checker_data(theorem) if theorem else {})
            for name, status, action, theorem in results
        ]
        return {"certificates": rows, "checker": checker}

    def text() -> Iterator["RenderableType"]:
        for name, status, action, theorem in results:
            is_verified = status == "proved" and theorem and theorem.checker == "verified"
            yield headline(
                status, f"{name}: {action}{'; formally verified' if is_verified else ''}"
            )
            yield from (f"  {line}" for line in (fallbacks(theorem) if theorem else ()))

    worst_first = ["refuted", "undecided", "proved"]
    return Report(min((built.status for built in results), key=worst_first.index), data, text)
