"""Finding the verified checker: where the environment says, in the wheel, or in the cache."""

from __future__ import annotations

import os
import sys
from functools import cache
from hashlib import sha256
from pathlib import Path

from certify.model.errors import InputError
from certify.model.lean_sources import SOURCES

NAME = "certify-checker"
VARIABLE = "CERTIFY_CHECKER"
NONE = "none"  # as the variable's value: act as if there were no binary, and no Lean to build one
IN_WHEEL = Path(__file__).parent / "bin" / NAME
PROJECT_FILES = ("lakefile.toml", "lake-manifest.json", "lean-toolchain")


def find_binary() -> Path | None:
    """The verified checker, if it is at hand. This never builds it."""
    setting = os.environ.get(VARIABLE)
    if setting == NONE:
        return None
    if setting:
        if not _is_program(Path(setting)):
            raise InputError(
                f"{VARIABLE} is {setting!r}, which is no program. Correct or unset it."
            )
        return Path(setting).absolute()
    if _is_program(IN_WHEEL):
        return IN_WHEEL
    if os.path.isdir(_cache()) and _is_program(cached := _cached_binary()):
        return cached
    return None


def require_binary() -> Path:
    """The verified checker, which is built if it is not at hand. Raises InputError."""
    if found := find_binary():
        return found
    if os.environ.get(VARIABLE) == NONE:
        raise InputError(
            f"the verified checker is missing, since {VARIABLE} is {NONE!r}. "
            "Unset that, or use --checker python."
        )
    from certify.verified.building import build

    build(_sources(), _cached_binary())
    return _cached_binary()


def _is_program(path: Path) -> bool:
    return os.path.isfile(path) and os.access(path, os.X_OK)


def _cache() -> Path:
    chosen = os.environ.get("XDG_CACHE_HOME", "")
    return Path(chosen if os.path.isabs(chosen) else os.path.expanduser("~/.cache")) / "certify"


def _cached_binary() -> Path:
    """Where the binary of these very sources is kept. Machines may share a home folder."""
    key = sha256(f"{sys.platform} {os.uname().machine}\0".encode())
    for name, text in sorted(_sources().items()):
        key.update(f"{name}\0{len(text)}\0".encode() + text)
    return _cache().absolute() / f"checker-{key.hexdigest()[:24]}" / NAME


@cache
def _sources() -> dict[str, bytes]:
    """Each file of the Lake project, by its path there. What is hashed is what is built."""
    sources = {}
    for folder, subfolders, names in os.walk(SOURCES):
        subfolders[:] = [name for name in subfolders if not name.startswith(".")]
        for name in names:
            if name in PROJECT_FILES or (name.endswith(".lean") and not name.startswith(".")):
                path = Path(folder, name)
                sources[path.relative_to(SOURCES).as_posix()] = path.read_bytes()
    return sources
