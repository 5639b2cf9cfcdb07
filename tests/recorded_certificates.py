"""Keeps each certificate that the tests give the Python verifier, for .ci/agreement.py."""

import io
import os
import pickle
from pathlib import Path

from certify.verifier import checker
from certify.verifier.core.reading import Lines

LARGEST = 2**21  # bytes


def record_into(folder):
    def recording_lines(stream, limits):
        if type(stream) is io.BytesIO and stream.getbuffer().nbytes <= LARGEST:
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
