"""Grids that would read as a table but probably mean something else. Each is refused."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import chain, pairwise

from certify.errors import InputError
from certify.formats.readers.cells import (
    heads_names,
    is_gap,
    is_series,
    is_word,
    listed,
    quoted,
    value,
)
from certify.formats.readers.edges import named_ends
from certify.formats.readers.graphs import CONVENTIONS
from certify.formats.readers.grid import Grid

_SUMMARIES = frozenset({"total", "totals", "grand total", "sum", "mean", "average", "all"})
_LABEL_HEADINGS = frozenset({"label", "answer", "prediction", "value", "weight"})
_MANY_LABELS = 12


def check_form(grid: Grid) -> None:
    """Refuse an edge list, a long-form table or a list of sets that came without --as."""
    first, *body = grid.rows
    ends = named_ends(first)
    if grid.header is False or (not ends and (is_series(first) or is_series(first[1:]))):
        return
    if ends or _looks_like_edges(grid):
        cause, flags = "an edge list", CONVENTIONS
    elif len(first) == 3 and _looks_long(first, body):
        cause = "one label a row, or a weighted edge list"
        flags = f"--as long --columns HYPOTHESIS,POINT,LABEL, or {CONVENTIONS}"
    elif len(first) > 2 and len(body) > 1 and grid.spaced and all(map(_increases, grid.rows)):
        cause, flags = "one set a line", "--as sets"
    else:
        return
    raise InputError(f"this looks like {cause}. Pass {flags}; for a table, pass --as table.")


def _looks_like_edges(grid: Grid) -> bool:
    rows = grid.rows
    if len(rows[0]) == 3 and all(row[2].startswith("{") for row in rows):
        return True
    if len(rows[0]) != 2:
        return False
    vertices = set(chain.from_iterable(rows))
    if 2 * sum(u == v for u, v in rows) >= len(vertices):
        return False
    if grid.spaced and all(vertex.isdigit() for vertex in vertices):
        return len(vertices) > 2
    shared = {u for u, _ in rows} & {v for _, v in rows}
    return len(vertices) > _MANY_LABELS and len(shared) > 2


def _looks_long(first: list[str], body: list[list[str]]) -> bool:
    """Two columns are a key, each repeats its values, and neither draws on the third's labels."""
    columns = [set(map(value, {row[x] for row in body})) for x in range(3)]
    headed = all(map(is_word, first)) and all(first[x] not in columns[x] for x in range(3))
    if not headed and len(set().union(*columns)) <= _MANY_LABELS:
        return False
    for x, y, label in ((0, 1, 2), (0, 2, 1), (1, 2, 0)):
        if len({(row[x], row[y]) for row in body}) < len(body):
            continue
        keys = columns[x], columns[y]
        apart = all(len(key) < len(body) and len(key - columns[label]) > 1 for key in keys)
        named_rows = label == 0 and len(columns[0]) == len(body)  # a class on two points
        if (apart and not named_rows) or first[label].lower() in _LABEL_HEADINGS:
            return True
    return False


def _increases(row: list[str]) -> bool:
    return all(map(str.isdigit, row)) and all((len(a), a) < (len(b), b) for a, b in pairwise(row))


def check_rows(body: Grid, names: Sequence[str] | None, headed: bool) -> None:
    """Refuse a row of totals at the foot, and a second header."""
    rows = body.rows
    if len(rows) < 3:
        return
    if names and _is_summary(names[-1], rows[-1], rows[:-1]):
        raise InputError(
            f"{body.place(-1)}: {quoted(names[-1])} looks like a summary, not a hypothesis. "
            "Delete the row, or pass --verbatim to keep it."
        )
    below = set(chain.from_iterable(rows[1:]))
    top = set(rows[0])
    fresh = top.isdisjoint(below) and all(map(is_word, top))
    if headed and fresh and len(below) < len(top) == len(rows[0]):
        raise InputError(
            f"{body.place(0)}: {listed(rows[0])} looks like a second header. Leave out the lines "
            "above it with --skip N, or pass --verbatim to keep it as a row."
        )


def _is_summary(name: str, cells: Sequence[str], others: Sequence[Sequence[str]]) -> bool:
    if name.lower().rstrip(":") not in _SUMMARIES:
        return False
    return "total" in name.lower() or not set(cells) <= set(chain.from_iterable(others))


def check_columns(
    body: Grid, header: Sequence[str] | None, headings: Sequence[str], first: int
) -> None:
    """Refuse a column, from `first` on, of names, totals or other data about the rows."""
    if len(body.rows) < 3 or (header and is_series(header)):
        return
    columns = [
        [cell for cell in dict.fromkeys(column) if not is_gap(cell)]
        for column in zip(*body.rows, strict=True)
    ]
    odd = _foreign(columns) if len(body.rows) > 3 else []
    if header:
        unique = [x for x, cells in enumerate(columns) if len(cells) == len(body.rows)]
        odd += [x for x in unique if heads_names(header[x])]
        if len(columns) > 2 and _is_summary(header[-1], columns[-1], columns[:-1]):
            odd.append(len(columns) - 1)
    if odd := [x for x in odd if x >= first]:
        raise InputError(
            f"column {headings[odd[0]]} holds {listed(columns[odd[0]])}, unlike the others, so it "
            f"may not be a point. Pass --drop {headings[odd[0]]} to leave it out, or --verbatim "
            "to keep it."
        )


def _foreign(columns: list[list[str]]) -> list[int]:
    """The few columns that share no label with any other, where most columns do."""
    values = [set(map(value, cells)) for cells in columns]
    spread = Counter(chain.from_iterable(values))
    apart = [x for x, seen in enumerate(values) if seen and all(spread[v] == 1 for v in seen)]
    if 4 * len(apart) > len(columns):
        return []
    return [x for x in apart if len(values[x]) > 1 or is_word(columns[x][0])]
