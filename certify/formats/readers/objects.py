"""Python objects as classes."""

from __future__ import annotations

from typing import Any

from certify.classes import HypothesisClass, table
from certify.formats.readers.options import ReadOptions


def from_object(data: object, options: ReadOptions, sample: object = None) -> HypothesisClass:
    """Read a list of rows or an array."""
    rows: Any = data.tolist() if hasattr(data, "tolist") else data
    return table(zip(*rows, strict=True) if options.transpose else rows)
