"""What a command has to say."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from certify.formats.characters import printable

if TYPE_CHECKING:
    from rich.console import RenderableType

EXIT_CODES = {"proved": 0, "rejected": 1, "error": 2, "undecided": 3, "refuted": 4}


@dataclass(frozen=True)
class Report:
    """`data` and `text` are called only for the form that is printed. Strings are never markup."""

    status: str
    data: Callable[[], dict[str, Any]]
    text: Callable[[], Iterable[RenderableType]]
    exit_code: int | None = None

    @property
    def code(self) -> int:
        return EXIT_CODES[self.status] if self.exit_code is None else self.exit_code

    def emit(self, as_json: bool) -> None:
        if as_json:
            print(json.dumps({"status": self.status, **self.data()}), flush=True)
            return
        if hasattr(sys.stdout, "reconfigure"):
            sys.stdout.reconfigure(errors="backslashreplace")
        from rich.console import Console
        from rich.text import Text

        width = None if sys.stdout.isatty() else 160
        console = Console(markup=False, emoji=False, highlight=False, width=width)
        for part in self.text():
            plain = printable(part) if isinstance(part, str) else part
            console.print(plain, soft_wrap=isinstance(part, str | Text))


def failure(status: str, message: str, code: int | None = None) -> Report:
    """Nothing was certified. The message goes to standard error, or into the JSON object."""
    lines = message.split("\n") if code == 70 else [message]
    print(f"{status}: " + "\n".join(map(printable, lines)), file=sys.stderr)
    return Report(status, lambda: {"error": message}, tuple, code)
