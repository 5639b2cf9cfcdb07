"""The words for a class, and for its points, hypotheses and labels as a witness gives them."""

from __future__ import annotations

from typing import Any

from certify.verifier.hunts import AllClasses
from certify.verifier.proof import Class
from certify.verifier.symmetric import Symmetric
from certify.verifier.tables import Table
from certify.verifier.trees import Tree


def plural(count: int, noun: str) -> str:
    many = "hypotheses" if noun == "hypothesis" else f"{noun}s"
    amount = f"{count:,}" if count < 10**18 else f"over 2^{(count - 1).bit_length() - 1}"
    return f"{amount} {noun if count == 1 else many}"


def class_name(cls: Class) -> str:
    """What the verifier understood the class to be."""
    if isinstance(cls, AllClasses):
        size = f"{plural(cls.points, 'point')} and {plural(cls.labels, 'label')}"
        condition = "" if cls.assumption == "True" else f" with {cls.assumption}"
        return f"every non-empty class on exactly {size}{condition}"
    counts = {"hypothesis": cls.size, "point": cls.points, "label": cls.labels}
    size = ", ".join(plural(n, noun) for noun, n in counts.items() if n is not None)
    if isinstance(cls, Table):
        return f"a table of {size}" + (", with undefined cells" if cls.has_gaps else "")
    if isinstance(cls, Symmetric):
        return f"the closure under label permutations ({size}) of {class_name(cls.base)}"
    if isinstance(cls, Tree):
        return f"the reduction tree {_plain(cls.shape)} over {class_name(cls.base)}"
    return f"{cls} ({size})" if size else str(cls)


def point_name(cls: Class, point: Any) -> str:
    if isinstance(cls, Symmetric | Tree):
        return point_name(cls.base, point)
    return cls.point_names[point] if isinstance(cls, Table) else _plain(point)


def hypothesis_name(cls: Class, hypothesis: Any) -> str:
    if isinstance(cls, Symmetric):
        row, images = hypothesis
        used = sorted(y for y in set(cls.base.rows[row]) if y is not None and images[y] != y)
        moves = ", ".join(f"{label_name(cls, y)}->{label_name(cls, images[y])}" for y in used)
        return hypothesis_name(cls.base, row) + (f" with {moves}" if moves else "")
    if isinstance(cls, Tree):
        return f"({'; '.join(hypothesis_name(cls.base, h) for h in hypothesis)})"
    return cls.hypothesis_names[hypothesis] if isinstance(cls, Table) else _plain(hypothesis)


def label_name(cls: Class, label: Any) -> str:
    if isinstance(cls, Symmetric):
        return label_name(cls.base, label)
    if label is None:
        return ""
    return cls.label_names[label] if isinstance(cls, Table) else _plain(label)


def _plain(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key}={_plain(item)}" for key, item in value.items())
    if isinstance(value, list | tuple):
        return f"({', '.join(map(_plain, value))})"
    return str(value)
