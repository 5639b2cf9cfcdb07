"""Where the Lean sources are: the verified checker, and the library that it shares with exports."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
_INSTALLED = _PACKAGE / "verified" / "checker"  # setup.py copies the checkout's folder here

SOURCES = _INSTALLED if _INSTALLED.is_dir() else _PACKAGE.parent / "checker"
