"""Finding Lean, running it, and reading what it says."""

from __future__ import annotations

import json
import os
import re
import shutil
import signal
import subprocess
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, NoReturn

from certify.errors import InputError
from certify.verifier import Rejected

INSTALL = (
    "Install Lean 4.33 (`conda install -c conda-forge lean4=4.33`, or with elan), then put `lean` "
    "on PATH or set CERTIFY_LEAN to the program."
)
STANDARD_AXIOMS = ("propext", "Classical.choice", "Quot.sound")
# Each use of native_decide adds an axiom of its own, which says what the compiled code returned.
COMPILER_AXIOM = re.compile(r"Certify(\.\w+)+\._native\.native_decide\.ax(_[0-9]+)+")


class Message(NamedTuple):
    severity: str
    line: int
    text: str


@dataclass(frozen=True)
class Run:
    """Lean's exit status, its messages, and the other lines that it printed."""

    status: int
    messages: list[Message]
    printed: list[str]

    @property
    def errors(self) -> list[Message]:
        return [message for message in self.messages if message.severity == "error"]

    def broken(self, what: str) -> NoReturn:
        """For a failure that says nothing about the certificate."""
        said = [message.text for message in self.errors] or self.printed or ["no message"]
        raise InputError(
            f"{find_lean()} {what} (exit status {self.status}): {said[0][:300]!r}. "
            f"It may be another version of Lean, or short of memory. {INSTALL}"
        )

    def axioms(self, name: str) -> tuple[str, ...]:
        """What `#print axioms` lists for the name. Raises Rejected unless all are Lean's own."""
        answer = re.compile(
            rf"'{re.escape(name)}' (?:does not depend on any axioms|depends on axioms: \[(.*)\])",
            re.DOTALL,
        )
        found = [m for message in self.messages if (m := answer.fullmatch(message.text.strip()))]
        if len(found) != 1:
            self.broken("did not list the axioms")
        axioms = tuple((found[0][1] or "").replace(",", " ").split())
        for axiom in axioms:
            if axiom not in STANDARD_AXIOMS and not COMPILER_AXIOM.fullmatch(axiom):
                raise Rejected(f"Lean's proof rests on the axiom {axiom!r}, so it proves nothing")
        return axioms


def find_lean() -> str:
    """The program that CERTIFY_LEAN names, or else `lean` on PATH."""
    setting = os.environ.get("CERTIFY_LEAN")
    if found := shutil.which(setting or "lean"):
        return os.path.abspath(found)
    cause = (
        f"CERTIFY_LEAN is {setting!r}, which is no program" if setting else "Lean is not on PATH"
    )
    raise InputError(f"{cause}. {INSTALL}")


def run_lean(arguments: Sequence[str], folder: Path, deadline: float | None) -> Run:
    """Raises TimeoutError at the deadline, a value of time.monotonic()."""
    # Without LEAN_PATH, only Lean's own library can be imported.
    environment = {key: value for key, value in os.environ.items() if key != "LEAN_PATH"}
    try:
        process = subprocess.Popen(
            [find_lean(), "--json", *arguments],
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
    except OSError as error:
        raise InputError(f"{find_lean()} cannot be run: {error.strerror}. {INSTALL}") from None
    with process, _exit_on_termination():
        try:
            left = None if deadline is None else max(deadline - time.monotonic(), 0)
            output, _ = process.communicate(timeout=left)
        except subprocess.TimeoutExpired:
            raise TimeoutError("Lean did not finish in time") from None
        finally:
            # The whole group, since `lean` may be a launcher.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
    return _read(process.returncode, output.decode(errors="replace"))


@contextmanager
def _exit_on_termination() -> Iterator[None]:
    """Lean has its own process group, so a signal that ends us must first unwind the stack."""

    def leave(number: int, frame: object) -> NoReturn:
        raise SystemExit(128 + number)

    in_main = threading.current_thread() is threading.main_thread()
    fatal = (signal.SIGTERM, signal.SIGHUP) if in_main else ()
    caught = [number for number in fatal if signal.getsignal(number) == signal.SIG_DFL]
    for number in caught:
        signal.signal(number, leave)
    try:
        yield
    finally:
        for number in caught:
            signal.signal(number, signal.SIG_DFL)


def _read(status: int, output: str) -> Run:
    messages, printed = [], []
    for line in filter(None, output.split("\n")):
        try:
            keys = json.loads(line)
            messages.append(Message(keys["severity"], keys["pos"]["line"], keys["data"]))
        except (ValueError, KeyError, TypeError):
            printed.append(line)
    return Run(status, messages, printed)
