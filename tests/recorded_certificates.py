"""Keeps the certificates that the tests give the Python verifier, for .ci/agreement.py."""

import io
import os
import pickle
from collections import Counter
from pathlib import Path

from certify.verifier import checker
from certify.verifier.core.reading import Lines

LARGEST = 2**21  # bytes
MOST_OF_A_TEST = 500  # some tests give thousands, and the checker starts anew for each


def record_into(folder):
    given = Counter()

    def recording_lines(stream, limits):
        test = os.environ.get("PYTEST_CURRENT_TEST")
        given[test] += 1
        is_small = type(stream) is io.BytesIO and stream.getbuffer().nbytes <= LARGEST
        if is_small and given[test] <= MOST_OF_A_TEST:
            with (Path(folder) / f"{os.getpid()}.pickle").open("ab") as file:
                pickle.dump((stream.getvalue(), limits), file)
        return Lines(stream, limits)

    checker.Lines = recording_lines


def recorded_in(folder):
    """Each certificate, with the limits that it was read within."""
    found = {}
    for path in sorted(Path(folder).glob("*.pickle")):
        with path.open("rb") as file:
            while file.peek(1):
                found[pickle.load(file)] = None
    return list(found)
