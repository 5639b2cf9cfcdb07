"""Checking a certificate under a deadline, with the checker that the settings choose."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import inf
from pathlib import Path
from time import monotonic

from certify.model.certificate import Certificate
from certify.model.collector import collector_paused
from certify.model.errors import InputError, InternalError
from certify.model.settings import Settings
from certify.verified.binary import find_binary, require_binary
from certify.verifier import Limits, Rejected, Theorem, verify
from certify.verifier.checker import Statement, verify_stream

VACUOUS = "False"  # a verdict says whether this follows, so the verified checker is always asked


def with_checker_ready(settings: Settings) -> Settings:
    """Build the verified checker if the settings demand it. The timeout starts after that."""
    _binary_for(settings)
    return replace(settings, started=monotonic())


def _binary_for(settings: Settings) -> Path | None:
    if settings.checker == "verified":
        return require_binary()
    return find_binary() if settings.checker == "auto" else None


def without_size_limits(limits: Limits) -> Limits:
    """The same limits, except that a certificate, its parts and its lines may have any length."""
    return replace(limits, line=2**40, part=2**40, total=2**60)


@collector_paused()
def check_file(path: Path, settings: Settings, asked: Sequence[str] = ()) -> Theorem:
    """Raises Rejected, or TimeoutError at the deadline.

    The verified checker is also given the claims of `asked`. They need not follow: a caller
    decides that, and passes those that it reports to `confirming`.
    """

    def by_binary(binary: Path) -> Theorem:
        from certify.verified.checking import check_path

        return check_path(binary, path, [*asked, VACUOUS], settings)

    by_python = partial(_verify_by, path, settings.limits, settings.deadline, settings.jobs)
    if settings.checker == "auto" and not path.is_file():  # a pipe could not be read again
        return by_python()
    return _by_either(by_binary, by_python, settings, path)


@collector_paused()
def check_own(
    certificate: Certificate,
    settings: Settings,
    scratch: Path,
    deadline: float = inf,
    statement: Statement | None = None,
) -> Theorem:
    """Check a certificate that a prover has just made. Size limits are lifted for our own.

    `statement` is what it was written from. The verified checker reads it back all the same.
    """
    limits = without_size_limits(settings.limits)
    name = "certificate"

    def by_binary(binary: Path) -> Theorem:
        from certify.verified.checking import check_stream

        lifted = replace(settings, limits=limits)
        stream = certificate._rewound()
        theorem = check_stream(binary, stream, name, [VACUOUS], lifted, deadline, statement)
        if certificate._digest is not None:
            vars(theorem)["digest"] = certificate._digest  # where `cached_property` would put it
        return theorem

    def by_python() -> Theorem:
        if deadline == inf:
            return verify_stream(certificate._rewound(), name, limits, settings.jobs)
        certificate.save(scratch / name)
        return _verify_by(scratch / name, limits, deadline, settings.jobs)

    settings.progress("checking the certificate")
    try:
        return _by_either(by_binary, by_python, settings, "the proof")
    except Rejected as error:
        if "--limit" in str(error):
            raise InputError(f"the proof is too large to check: {error}") from None
        raise InternalError(f"the verifier refused a prover's certificate: {error}") from None


def _by_either(
    by_binary: Callable[[Path], Theorem],
    by_python: Callable[[], Theorem],
    settings: Settings,
    name: object,
) -> Theorem:
    """With "auto", the Python verifier decides whatever the verified checker does not accept."""
    binary = _binary_for(settings)
    if binary is None:
        return by_python()
    from certify.verified.running import NoVerdict

    try:
        theorem = by_binary(binary)
    except NoVerdict as error:
        reason = str(error)
        _require_fallback(reason, settings, name)
    except Rejected as error:
        if settings.checker == "verified":
            raise
        reason = f"the two checkers disagree, and the verified one rejects {error}"
    else:
        with suppress(Rejected):  # deciding it is past the limits, so no verdict says it
            if theorem.cls.assumption != "True" and theorem.implies(VACUOUS):
                return confirming(theorem, [VACUOUS], settings, name)
        return theorem
    return replace(by_python(), fallback=reason)


def confirming(
    theorem: Theorem, reported: Sequence[str], settings: Settings, name: object
) -> Theorem:
    """The theorem, which stays formally verified only if the reported claims are too."""
    for claim in reported:
        if claim not in theorem.verified_claims:
            reason = f"the verified checker does not cover or does not derive {claim!r:.200}"
            return resting_on_python(theorem, reason, settings, name)
    return theorem


def resting_on_python(theorem: Theorem, reason: str, settings: Settings, name: object) -> Theorem:
    """The theorem, for a verdict of which the verified checker has not accepted every part."""
    if theorem.checker == "python":
        return theorem
    _require_fallback(reason, settings, name)
    return replace(theorem, verified_claims=(), fallback=reason)


def _require_fallback(reason: str, settings: Settings, name: object) -> None:
    if settings.checker == "verified":
        raise InputError(f"{name}: {reason}. Use --checker auto or --checker python.") from None


def _verify_by(path: Path, limits: Limits, deadline: float, jobs: int) -> Theorem:
    """With a deadline, the verifier runs in a child process, which can be stopped."""
    if deadline == inf:
        return verify(path, limits, jobs)
    from certify.parallel import workers

    try:
        return workers.call(partial(verify, path, limits, jobs), deadline)
    except workers.WorkerLost as error:
        raise Rejected(f"{path}: the check did not finish: {error}") from None
