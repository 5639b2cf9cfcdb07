"""Running the verified checker on one certificate, and reading what it prints with --json."""

from __future__ import annotations

import json
import os
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from math import inf
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from certify.parallel.orphans import tied_to_this_process
from certify.verifier import Limits, Rejected
from certify.verifier.core.reading import Json

LONGEST_WAIT = 10**6  # seconds; systems refuse much longer ones
# Lean allocates many small objects. Where the allocator is glibc's, this makes that quicker.
ALLOCATOR = {"GLIBC_TUNABLES": "glibc.malloc.top_pad=33554432:glibc.malloc.tcache_count=200"}


class NoVerdict(Exception):
    """The verified checker neither accepts nor rejects. The message says why, as a clause."""


class Acceptance(NamedTuple):
    """The checker's lines for the accepted steps, and the keys of its last line."""

    steps: list[Json]
    claims: list[str]
    follows: list[bool]  # for each claim that was asked
    bounds: list[Json]


@contextmanager
def started(
    binary: Path, certificate: Path, asked: Sequence[str], limits: Limits, jobs: int
) -> Iterator[subprocess.Popen[bytes]]:
    """The checker at work on an uncompressed certificate. It never outlives the block."""
    command = [str(binary), "--json", "--jobs", str(jobs)]
    for name, amount in vars(limits).items():
        command += ["--limit", f"{name}={amount}"]
    for claim in asked:
        command += ["--claim", claim]
    command.append(str(certificate.absolute()))
    try:
        with tied_to_this_process(command, ALLOCATOR | os.environ) as process:
            yield process
    except TimeoutError:
        raise
    except OSError as error:
        raise NoVerdict(f"{binary} cannot be run: {error.strerror}") from None


def _integer(digits: str) -> int:
    """`int` alone refuses more than 4,300 digits, and a bound may have them."""
    return int(Decimal(digits))


def wait_for_acceptance(
    process: subprocess.Popen[bytes], binary: Path, name: str, deadline: float
) -> Acceptance:
    """Raises Rejected, NoVerdict, or TimeoutError at the deadline. `name` is for messages."""
    try:
        left = None if deadline == inf else min(max(deadline - monotonic(), 0), LONGEST_WAIT)
        output, complaint = process.communicate(timeout=left)
    except subprocess.TimeoutExpired:
        raise TimeoutError from None
    try:
        *steps, last = (json.loads(line, parse_int=_integer) for line in output.splitlines())
    except ValueError:
        steps, last = [], None
    match last, process.returncode:
        case {"verdict": "accepted", "claims": claims, "follows": follows, "bounds": bounds}, code:
            if code == (0 if all(follows) else 1):
                return Acceptance(steps, claims, follows, bounds)
        case {"verdict": "rejected", "line": line, "reason": reason}, 1:
            raise Rejected(f"{name}:{line}: {reason}")
        case {"verdict": "not covered", "reason": reason}, 2:
            raise NoVerdict(f"the verified checker does not cover {reason}")
    said = " ".join(complaint.decode(errors="replace").split()) or "no message"
    raise NoVerdict(f"{binary} gave no verdict (exit status {process.returncode}: {said:.300})")
