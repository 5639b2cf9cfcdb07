"""certify dim, and certify prove."""

from dataclasses import replace
from pathlib import Path
from time import monotonic
from typing import Annotated

from typer import Argument

from certify.cli.options import Output, Proving, Reading, Source, require_writable
from certify.cli.report import Report
from certify.cli.verdict import conclude, headline
from certify.errors import InputError
from certify.settings import Settings
from certify.verifier import Rejected

SURVEY_SECONDS = 20.0


def dim(
    *,
    source: Source,
    dimensions: Annotated[list[str] | None, Argument(help="vc, natarajan, graph, ds, ...")] = None,
    output: Output = None,
    proving: Proving,
    reading: Reading,
) -> Report:
    """Compute dimensions, with both bounds certified.

    With none named, the usual ones, which get 20 seconds unless --timeout says otherwise.
    """
    from certify.proving import establish

    require_writable(output, source, reading.on)
    with proving.settings() as settings:
        loaded = reading.load(source, settings.limits)
        if not dimensions and settings.timeout is None:
            settings = replace(settings, timeout=SURVEY_SECONDS, started=monotonic())
        return conclude(establish(loaded, dimensions or [], settings), None, output)


def prove(
    *,
    source: Source,
    claim: Annotated[str | None, Argument(help='Such as "ds <= natarajan".')] = None,
    output: Output = None,
    proving: Proving,
    reading: Reading,
) -> Report:
    """Prove or refute a claim. Given a manifest, build its missing and stale certificates."""
    from certify.proving import establish

    require_writable(output, source, reading.on)
    with proving.settings() as settings:
        if claim is not None:
            loaded = reading.load(source, settings.limits)
            return conclude(establish(loaded, [], settings, claim), claim, output)
        if not source.endswith(".toml"):
            raise InputError('no claim was given. Add one, such as "vc <= 3", or use certify dim.')
        if output or reading != Reading():
            raise InputError("a manifest says where to write and how to read. Drop those options.")
        return _build(Path(source), settings)


def _build(manifest: Path, settings: Settings) -> Report:
    from certify.manifest import read_manifest

    entries = read_manifest(manifest, settings.limits)
    if not entries:
        raise InputError(f"{manifest}: lists no proofs. Add a [[proof]] table.")
    rows = []
    for entry in entries:
        settings.progress(str(entry.certificate))
        try:
            entry.check(replace(settings, timeout=None))
            status, action = "proved", "up to date"
        except Rejected:
            outcome = entry.build(settings)
            if outcome.status == entry.expected:
                entry.certificate.parent.mkdir(parents=True, exist_ok=True)
                outcome.certificate.save(entry.certificate)
                status, action = "proved", "built"
            else:
                status = "undecided" if outcome.status == "undecided" else "refuted"
                action = f"not written; what is certified is {', '.join(outcome.theorem.claims)}"
            if "interrupted" in outcome.notes:
                raise KeyboardInterrupt from None
        rows.append({"certificate": str(entry.certificate), "status": status, "action": action})
    return Report(
        min((row["status"] for row in rows), key=("refuted", "undecided", "proved").index),
        lambda: {"certificates": rows},
        lambda: (headline(row["status"], f"{row['certificate']}: {row['action']}") for row in rows),
    )
