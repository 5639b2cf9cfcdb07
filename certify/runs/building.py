"""Building the certificates of a manifest that are missing or stale."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from certify.explain.caveats import caveats
from certify.model.errors import InputError
from certify.model.settings import Settings
from certify.runs.manifest import Entry, read_manifest
from certify.verifier import Rejected, Theorem


class Built(NamedTuple):
    """What became of one entry. `status` is proved if its certificate is now as listed."""

    certificate: str
    status: str
    action: str
    theorem: Theorem | None = None  # the one that was certified, if any


def build_manifest(manifest: Path, settings: Settings) -> list[Built]:
    """Build each listed certificate that is missing, or does not prove what its entry says."""
    entries = read_manifest(manifest, settings.limits)
    if not entries:
        raise InputError(f"{manifest}: lists no proofs. Add a [[proof]] table.")
    results = []
    for entry in entries:
        settings.progress(str(entry.certificate))
        try:
            results.append(_refresh(entry, settings))
        except TimeoutError as error:
            cause = str(error) or "time ran out while checking it"
            results.append(Built(str(entry.certificate), "undecided", f"not written; {cause}"))
    return results


def _refresh(entry: Entry, settings: Settings) -> Built:
    """Build a certificate unless it is up to date."""
    name = str(entry.certificate)
    # Checking gets all the time that the run which built the certificate could have given it.
    seconds = None if settings.timeout is None else settings.timeout + settings.checking_allowance
    with suppress(Rejected):
        theorem = entry.check(replace(settings, timeout=seconds, started=monotonic()))
        return Built(name, "proved", "up to date", theorem)
    try:
        outcome = entry.build(settings)
    except InputError as error:
        is_located = str(error).startswith(entry.place)
        raise InputError(str(error) if is_located else f"{entry.place}: {error}") from None
    if outcome.status == entry.expected:
        entry.certificate.parent.mkdir(parents=True, exist_ok=True)
        outcome.certificate.save(entry.certificate)
        status, action = "proved", "built"
    else:
        status = "undecided" if outcome.status == "undecided" else "refuted"
        action = f"not written; what is certified is {', '.join(outcome.theorem.claims)}"
    if "interrupted" in outcome.notes:
        raise KeyboardInterrupt
    return Built(name, status, "; ".join([action, *caveats(outcome.theorem)]), outcome.theorem)
