"""certify check."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from certify.cli.options import Checking, Define, Reading
from certify.cli.report import Report
from certify.cli.verdict import headline, stated, statement, summary
from certify.explain.caveats import caveats
from certify.model.errors import InputError
from certify.model.overwriting import require_writable
from certify.model.parsing import parse_claim
from certify.model.settings import Settings
from certify.runs.definitions import for_checking
from certify.runs.expectations import Expected, ExpectedHunt, expect_definitions
from certify.verifier import Rejected, Theorem
from certify.verifier.core.hypothesis_class import plural

if TYPE_CHECKING:
    from rich.console import RenderableType

    from certify.runs.audit import Obligation


@dataclass
class Checked:
    """How the check of one certificate ended, with its JSON `data` and its `lines` of text."""

    path: Path
    status: str = "proved"
    reason: str | None = None
    seconds: float = 0.0
    data: dict[str, Any] = field(default_factory=dict)
    lines: list["RenderableType"] = field(default_factory=list)

    @property
    def is_verified(self) -> bool:
        """Whether the verified checker accepted all that is reported."""
        return self.data.get("checker") == "verified"


def check(
    *,
    paths: Annotated[list[Path], Argument(help="Certificates, manifests or folders.")],
    source: Annotated[str | None, Option("--class", help="The class they must be about.")] = None,
    claim: Annotated[list[str] | None, Option(help="What their facts must imply.")] = None,
    points: Annotated[
        int | None, Option(metavar="N", help="Of the hunt they must be about.")
    ] = None,
    labels: Annotated[
        int | None, Option(metavar="K", help="Of the hunt they must be about.")
    ] = None,
    within: Annotated[
        str | None, Option(metavar="CLASS", help="The table of the hunt they must be about.")
    ] = None,
    assume: Annotated[list[str] | None, Option(help="All that their hunt may assume.")] = None,
    define: Define = None,
    lean: Annotated[bool, Option("--lean", help="Have Lean 4 check them too.")] = False,
    junit: Annotated[Path | None, Option(help="Write the outcomes as JUnit XML.")] = None,
    checking: Checking,
    reading: Reading,
) -> Report:
    """Check certificates with the Python verifier or the verified checker."""
    from certify.runs.audit import obligations

    if source is None and within is None and reading != Reading():
        raise InputError(
            "options for reading are for the file of --class or --within. Add it, or drop them."
        )
    require_writable(junit, [source, within, reading.on, *paths, *(define or ())])
    with checking.settings(define) as settings:
        settings = for_checking(settings, *(claim or ()), *(assume or ()))
        for each in claim or ():
            parse_claim(each, settings.vocabulary)
        table = None if within is None else reading.load(within, settings)
        expected = Expected(
            None if source is None else reading.load(source, settings),
            ExpectedHunt.of(points, labels, assume, settings.vocabulary, table),
            tuple(claim or ()),
            settings.defined,
        )
        work = [item for path in paths for item in obligations(path, settings.limits)]
        require_writable(junit, (path for item in work for path in item.inputs()))
        results = [_check(item, settings, expected, lean) for item in work]
    if junit:
        from certify.exports.junit import Case, write_junit

        cases = [Case(str(r.path), r.status, r.reason, r.seconds, r.is_verified) for r in results]
        write_junit(junit, cases)
    worst_first = ["rejected", "undecided", "proved"]
    status = min((r.status for r in results), key=worst_first.index)

    def data() -> dict[str, Any]:
        each = [{"certificate": str(r.path), "status": r.status, **r.data} for r in results]
        if len(each) == 1:
            return {**each[0], "certificates": each}
        checker = "verified" if all(r.is_verified for r in results) else "python"
        return {"certificates": each, "checker": checker}

    def text() -> Iterator["RenderableType"]:
        for result in results:
            yield from result.lines
        yield _tally(results)

    return Report(status, data, text)


def _tally(results: list[Checked]) -> str:
    accepted = sum(r.status == "proved" for r in results)
    verified = sum(r.is_verified for r in results)
    count = f"{accepted} of {plural(len(results), 'certificate')}"
    if not accepted:
        return f"{count} accepted."
    if not verified:
        return f"{count} independently checked."
    if verified == accepted:
        return f"{count} formally verified."
    return f"{count} independently checked, {verified} of them formally verified."


def _check(
    item: "Obligation",
    settings: Settings,
    expected: Expected,
    lean: bool,
) -> Checked:
    result = Checked(item.path)
    start = monotonic()
    settings.progress(f"checking {item.path}")
    try:
        theorem = item.check(settings, expected.claims)
        accept = partial(_accept, result, theorem, expected, settings)
        settings.in_time("deciding what was asked", accept)
        if lean:
            asked = [*(item.entry.claims_on(theorem) if item.entry else ()), *expected.claims]
            _check_in_lean(result, _also_claiming(theorem, asked), settings)
    except Rejected as error:
        result.status, result.reason = "rejected", str(error)
    except TimeoutError:
        result.status, result.reason = "undecided", f"{item.path}: time ran out; raise --timeout"
    if result.reason:
        result.data = {"error": result.reason}
        result.lines = [headline(result.status, result.reason)]
    result.seconds = monotonic() - start
    return result


def _accept(result: Checked, theorem: Theorem, expected: Expected, settings: Settings) -> None:
    """Fill in the result, if the theorem is the one that was asked for."""
    expected.require(theorem, result.path)
    theorem = expected.confirmed(theorem, settings, result.path)
    result.data = summary(theorem)
    result.lines = [headline("accepted", f"{result.path}: {stated(theorem)}")]
    result.lines += [f"  {line}" for line in statement(theorem)]
    if expected.claims:
        _add_implied_claims(result, theorem, expected)
    if result.is_verified:
        result.lines.append("  checker: verified")


def _add_implied_claims(result: Checked, theorem: Theorem, expected: Expected) -> None:
    """Say that the claims of --claim follow, and under which assumption."""
    extended = expect_definitions(theorem, expected.defined, result.path)
    asked = replace(extended, claims=list(expected.claims))
    if asked.positive_label is not None:
        result.data["positive"] = asked.positive_label
    implied = ", ".join(expected.claims)
    if expected.hunt is not None and expected.hunt.granted != "True":
        implied += f", assuming {expected.hunt.granted}"
    result.lines.append(f"  implies: {'; '.join([implied, *caveats(asked)])}")
    if expected.hunt is None and (notes := _taken_on_trust(theorem)):
        result.data["notes"] = notes
        result.lines += [f"  note: {note}" for note in notes]


def _taken_on_trust(theorem: Theorem) -> list[str]:
    """How a hunt's certificate narrows the claim, where the user did not say which hunt."""
    notes = []
    if theorem.cls.assumption != "True":
        notes.append(
            "--claim was checked under the certificate's own assumption, "
            f"{theorem.cls.assumption}; --points, --labels and --assume say which hunt you mean"
        )
    if theorem.cls.is_hunt and theorem.cls.base is not None:
        notes.append(
            "--claim was checked only within the certificate's own table; "
            "--within says which table you mean"
        )
    return notes


def _also_claiming(theorem: Theorem, claims: list[str]) -> Theorem:
    """The theorem with further claims, which the caller has seen to follow from its facts."""
    return replace(theorem, claims=list(dict.fromkeys([*theorem.claims, *claims])))


def _check_in_lean(result: Checked, theorem: Theorem, settings: Settings) -> None:
    from certify import lean

    settings.progress(f"Lean is checking {result.path}")
    left = None if settings.timeout is None else max(settings.deadline - monotonic(), 0)
    verdict = lean.check(result.path, theorem, left)
    result.lines += [f"  {line}" for line in verdict.lines]
    keys = "formally_verified", "method", "axioms", "claims"
    result.data["lean"] = {key: getattr(verdict, key) for key in keys}
