"""Files as classes."""

from __future__ import annotations

import csv
import gzip
from pathlib import Path

from certify.classes import HypothesisClass, set_system, table
from certify.errors import InputError
from certify.formats.readers.options import NEIGHBORHOODS, ReadOptions


def read_file(path: str | Path, options: ReadOptions) -> HypothesisClass:
    """Read a CSV table, an edge list or one set a line."""
    try:
        data = Path(path).read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Check the path.") from None
    lines = (gzip.decompress(data) if data[:2] == b"\x1f\x8b" else data).decode().splitlines()
    if options.form in ("sets", *NEIGHBORHOODS):
        index: dict[str, int] = {}
        sets = [[index.setdefault(x, len(index)) for x in line.split()] for line in lines]
        if options.form == "sets":
            return set_system(sets, points=list(index))
        around = [[x] * (options.form == "closed-neighborhoods") for x in range(len(index))]
        for u, v in sets:
            if u != v:
                around[u].append(v)
                around[v].append(u)
        return set_system(around, points=list(index), hypotheses=list(index))
    rows = list(csv.reader(lines))
    header = None if rows[0][-1].isdigit() else rows.pop(0)
    names = [row.pop(0) for row in rows] if rows and not rows[0][0].isdigit() else None
    cells = [[int(cell) for cell in row] for row in rows]
    return table(cells, points=header and header[bool(names) :], hypotheses=names)
