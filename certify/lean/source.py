"""The library's text, and users' text inside it."""

from __future__ import annotations

import re
from collections.abc import Iterable

from certify.model.lean_sources import SOURCES

LIBRARY = SOURCES / "library"
IMPORT = re.compile(r"^import (\w+)\n", re.MULTILINE)


def module(name: str) -> str:
    """The text of one module of the library."""
    return (LIBRARY / f"{name}.lean").read_text(encoding="utf-8")


def bundle(names: Iterable[str]) -> str:
    """The modules, each after those that it imports, as one text that imports nothing."""
    texts: dict[str, str] = {}

    def add(name: str) -> None:
        if name not in texts:
            text = module(name)
            for imported in IMPORT.findall(text):
                add(imported)
            texts[name] = IMPORT.sub("", text)

    for name in names:
        add(name)
    return "\n".join(texts.values())


def comment(name: str) -> str:
    """A user's text as a Lean comment. It cannot end early, since repr escapes line breaks."""
    return f"-- {name!r}"
