"""certify check."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from certify.checking import expect_claim, expect_class, understand_claim
from certify.classes import HypothesisClass
from certify.cli.options import Checking, Reading, require_writable
from certify.cli.report import Report
from certify.cli.verdict import headline, stated, statement, summary
from certify.naming import plural
from certify.settings import Settings
from certify.verifier import Rejected, Theorem

if TYPE_CHECKING:
    from rich.console import RenderableType

    from certify.audit import Obligation


@dataclass
class Checked:
    path: Path
    status: str = "proved"
    reason: str | None = None
    seconds: float = 0.0
    data: dict[str, Any] = field(default_factory=dict)
    lines: list["RenderableType"] = field(default_factory=list)


def check(
    *,
    paths: Annotated[list[Path], Argument(help="Certificates, manifests or folders.")],
    source: Annotated[str | None, Option("--class", help="The class they must be about.")] = None,
    claim: Annotated[list[str] | None, Option(help="What their facts must imply.")] = None,
    lean: Annotated[bool, Option("--lean", help="Have Lean 4 check them too.")] = False,
    junit: Annotated[Path | None, Option(help="Write the outcomes as JUnit XML.")] = None,
    checking: Checking,
    reading: Reading,
) -> Report:
    """Check certificates with the independent verifier."""
    from certify.audit import obligations

    require_writable(junit, source, reading.on, *paths)
    with checking.settings() as settings:
        expected = None if source is None else reading.load(source, settings.limits)
        for each in claim or ():
            understand_claim(each, settings.limits)
        work = [item for path in paths for item in obligations(path, settings.limits)]
        results = [_check(item, settings, expected, claim or [], lean) for item in work]
    if junit:
        from certify.formats.junit import write_junit

        write_junit(junit, [(str(r.path), r.status, r.reason, r.seconds) for r in results])
    status = min((r.status for r in results), key=("rejected", "undecided", "proved").index)

    def data() -> dict[str, Any]:
        each = [{"certificate": str(r.path), "status": r.status, **r.data} for r in results]
        return {**(each[0] if len(each) == 1 else {}), "certificates": each}

    def text() -> Iterator["RenderableType"]:
        for result in results:
            yield from result.lines
        accepted = sum(r.status == "proved" for r in results)
        yield f"{accepted} of {plural(len(results), 'certificate')} independently checked."

    return Report(status, data, text)


def _check(
    item: "Obligation",
    settings: Settings,
    expected: HypothesisClass | None,
    claims: list[str],
    lean: bool,
) -> Checked:
    result, start = Checked(item.path), monotonic()
    settings.progress(f"checking {item.path}")
    try:
        theorem = item.check(settings)
        if expected is not None:
            expect_class(theorem, expected, item.path)
        for claim in claims:
            expect_claim(theorem, claim, item.path)
        result.data = summary(theorem)
        result.lines = [headline("accepted", f"{item.path}: {stated(theorem)}")]
        result.lines += [f"  {line}" for line in statement(theorem)]
        if lean:
            _check_in_lean(result, theorem, settings)
    except Rejected as error:
        result.status, result.reason = "rejected", str(error)
    except TimeoutError:
        result.status, result.reason = "undecided", f"{item.path}: time ran out; raise --timeout"
    if result.reason:
        result.data, result.lines = (
            {"error": result.reason},
            [headline(result.status, result.reason)],
        )
    result.seconds = monotonic() - start
    return result


def _check_in_lean(result: Checked, theorem: Theorem, settings: Settings) -> None:
    from certify import lean

    settings.progress(f"Lean is checking {result.path}")
    left = None if settings.timeout is None else max(settings.deadline - monotonic(), 0)
    verdict = lean.check(result.path, theorem, left)
    result.lines += [f"  {line}" for line in verdict.lines]
    keys = "formally_verified", "method", "axioms"
    result.data["lean"] = {key: getattr(verdict, key) for key in keys}
