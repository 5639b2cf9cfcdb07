"""From a certificate to a formally verified theorem.

The checker and Python read one private copy of the certificate. So the class that is reported is
the one that was checked, even if the user's file changes meanwhile.
"""

from __future__ import annotations

import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic
from typing import IO

from certify.model.alarm import run_until
from certify.model.settings import Settings
from certify.verified.running import Acceptance, NoVerdict, started, wait_for_acceptance
from certify.verified.theorems import confirmed, theorem_of
from certify.verifier import Limits, Rejected, Theorem
from certify.verifier.checker import Statement, read_statement, rejecting, verify_stream
from certify.verifier.core.reading import Lines, open_certificate

BLOCK = 2**20
WHY_NOT_DEFINITIONS = (
    "the verified checker may be far slower on definitions; --checker verified tries it"
)


def check_path(binary: Path, path: Path, asked: Sequence[str], settings: Settings) -> Theorem:
    """As `check_stream`, on a file that may be compressed."""
    try:
        stream = open_certificate(path)
    except OSError as error:
        raise Rejected(f"{path}: cannot be read: {error.strerror}") from None
    with stream:
        return check_stream(binary, stream, str(path), asked, settings, settings.deadline)


def check_stream(
    binary: Path,
    stream: IO[bytes],
    name: str,
    asked: Sequence[str],
    settings: Settings,
    deadline: float,
    statement: Statement | None = None,
) -> Theorem:
    """The theorem, whose `verified_claims` include those of `asked` that follow.

    Python reads the statement while the checker works, unless the caller has just written it
    and gives it. Raises Rejected, NoVerdict, or TimeoutError at the deadline.
    """
    limits = settings.limits
    with _private_copy(stream, name, limits, deadline) as copy:
        with started(binary, copy, asked, limits, settings.jobs) as process:
            if statement is None:
                read = partial(_statement_of, copy, name, limits)
                statement = run_until(deadline, "reading the certificate", read)
            if statement.vocabulary.definitions and settings.checker == "auto":
                raise NoVerdict(WHY_NOT_DEFINITIONS)
            acceptance = wait_for_acceptance(process, binary, name, deadline)
        assemble = partial(_theorem, statement, acceptance, copy, name)
        return confirmed(
            run_until(deadline, "reading the certificate", assemble), acceptance, asked
        )


def _theorem(statement: Statement, acceptance: Acceptance, certificate: Path, name: str) -> Theorem:
    if statement.vocabulary.definitions:
        # The checker has evaluated them. Only Python reads the witnesses that a verdict shows.
        with certificate.open("rb") as stream:
            return verify_stream(stream, name, statement.vocabulary.limits)
    try:
        return theorem_of(statement, acceptance, certificate)
    except Rejected as error:  # a nested proof's class is past Python's limits
        raise Rejected(f"{name}: {error}") from None


@contextmanager
def _private_copy(stream: IO[bytes], name: str, limits: Limits, deadline: float) -> Iterator[Path]:
    """It stops just past the limit on a certificate's size, where the checker will reject it."""
    try:
        with TemporaryDirectory(prefix="certify-") as folder:
            copy = Path(folder, "certificate")
            with copy.open("wb") as out:
                while out.tell() <= limits.total and (block := _next_block(stream, name)):
                    if monotonic() >= deadline:
                        raise TimeoutError
                    out.write(block)
            yield copy
    except TimeoutError:
        raise
    except OSError as error:
        raise NoVerdict(f"the verified checker's scratch file failed: {error.strerror}") from None


def _next_block(stream: IO[bytes], name: str) -> bytes:
    try:
        return stream.read(BLOCK)
    except (OSError, EOFError, zlib.error) as error:
        raise Rejected(f"{name}: the file is damaged: {error}") from None


def _statement_of(certificate: Path, name: str, limits: Limits) -> Statement:
    with certificate.open("rb") as stream:
        lines = Lines(stream, limits)
        with rejecting(name, lines):
            return read_statement(lines)
