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
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, NoReturn

from certify.model.errors import InputError
from certify.parallel.orphans import Watcher
from certify.verifier import Rejected

VERSION = "4.33"  # the release of Lean that the library is written for
ELAN_TOOLCHAIN = f"leanprover/lean4:v{VERSION}.0"
INSTALL = (
    f"Install Lean {VERSION} (`conda install -c conda-forge lean4={VERSION}`, or `elan toolchain "
    f"install {ELAN_TOOLCHAIN}`), then put `lean` on PATH or set CERTIFY_LEAN to the program."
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
    """Lean's exit status, its messages, its other lines of output, and its version if known."""

    status: int
    messages: list[Message]
    printed: list[str]
    version: str | None = None

    @property
    def errors(self) -> list[Message]:
        return [message for message in self.messages if message.severity == "error"]

    @property
    def complaint(self) -> str:
        """The start of the first error, or else of the first line that was printed."""
        said = [message.text for message in self.errors] or self.printed or ["no message"]
        return said[0][:300]

    def raise_if_other_version(self, failure: str) -> None:
        """Raises InputError if this Lean is not the library's: its failures prove nothing."""
        if self.version is None or re.fullmatch(rf"{re.escape(VERSION)}\.[0-9]+", self.version):
            return
        remedy = INSTALL
        if chosen := os.environ.get("ELAN_TOOLCHAIN"):
            remedy += f" ELAN_TOOLCHAIN is {chosen!r}: unset it."
        raise InputError(
            f"{find_lean()} is Lean {self.version}, but certify's library needs Lean {VERSION}. "
            f"So its failure says nothing about the certificate ({failure}). {remedy}"
        )

    def broken(self, what: str) -> NoReturn:
        """Raises InputError, for a failure that says nothing about the certificate."""
        self.raise_if_other_version(f"it {what}")
        cause = "short of memory" if self.version else "another version of Lean, or short of memory"
        raise InputError(
            f"{find_lean()} {what} (exit status {self.status}): {self.complaint!r}. "
            f"It may be {cause}. {INSTALL}"
        )

    def axioms(self, name: str) -> tuple[str, ...]:
        """What `#print axioms` lists for the name. Raises Rejected unless all are Lean's own."""
        answer = re.compile(
            rf"'{re.escape(name)}' (?:does not depend on any axioms|depends on axioms: \[(.*)\])",
            re.DOTALL,
        )
        matches = (answer.fullmatch(message.text.strip()) for message in self.messages)
        found = [match for match in matches if match]
        if len(found) != 1:
            self.broken("did not list the axioms")
        axioms = tuple((found[0][1] or "").replace(",", " ").split())
        for axiom in axioms:
            if axiom not in STANDARD_AXIOMS and not COMPILER_AXIOM.fullmatch(axiom):
                # Other versions have other names for the axioms of native_decide.
                self.raise_if_other_version(f"the proof rests on the axiom {axiom!r}")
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
    """Run Lean in the folder, until the deadline, a value of time.monotonic().

    Raises TimeoutError at the deadline, and InputError if Lean fails and is of another version.
    """
    environment, version = choose_toolchain(folder, deadline)
    status, output = _execute(["--json", *arguments], folder, environment, deadline)
    run = _read(status, output, version)
    if run.status or run.errors:
        run.raise_if_other_version(f"exit status {run.status}: {run.complaint!r}")
    return run


def choose_toolchain(folder: Path, deadline: float | None) -> tuple[dict[str, str], str | None]:
    """The environment to run Lean in, and the version that Lean reports there, if any.

    Where `lean` is elan's launcher, ELAN_TOOLCHAIN selects the version; a plain Lean ignores it.
    elan downloads a missing toolchain during this call, so its progress stays out of the check.
    """
    # Without LEAN_PATH, only Lean's own library can be imported.
    environment = {key: value for key, value in os.environ.items() if key != "LEAN_PATH"}
    if not environment.get("ELAN_TOOLCHAIN"):
        pinned = {**environment, "ELAN_TOOLCHAIN": ELAN_TOOLCHAIN}
        if version := _version(folder, pinned, deadline):
            return pinned, version
    # The user chose a toolchain, or elan could not get ours and its default may still work.
    return environment, _version(folder, environment, deadline)


def _version(folder: Path, environment: dict[str, str], deadline: float | None) -> str | None:
    _, output = _execute(["--version"], folder, environment, deadline)
    found = re.search(r"Lean \(version ([0-9][\w.+-]*)", output)
    return found[1] if found else None


def _execute(
    arguments: Sequence[str], folder: Path, environment: dict[str, str], deadline: float | None
) -> tuple[int, str]:
    """Lean's exit status, and all that it wrote to either stream."""
    with supervised([find_lean(), *arguments], folder, environment) as process:
        try:
            left = None if deadline is None else max(deadline - time.monotonic(), 0)
            output, _ = process.communicate(timeout=left)
        except subprocess.TimeoutExpired:
            raise TimeoutError("Lean did not finish in time") from None
    return process.returncode, output.decode(errors="replace")


@contextmanager
def supervised(
    command: Sequence[str], folder: Path, environment: dict[str, str]
) -> Iterator[subprocess.Popen[bytes]]:
    """One of Lean's programs, with both its streams in one pipe. It never outlives the block."""
    try:
        process = subprocess.Popen(
            command,
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
    except OSError as error:
        raise InputError(f"{command[0]} cannot be run: {error.strerror}. {INSTALL}") from None
    with process, closing(Watcher(process.pid)), _exit_on_termination():
        try:
            yield process
        finally:
            # The whole group, since the program may be a launcher.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)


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


def _read(status: int, output: str, version: str | None) -> Run:
    """Sort Lean's output into its JSON messages and its other lines."""
    messages = []
    printed = []
    for line in filter(None, output.split("\n")):
        try:
            keys = json.loads(line)
            messages.append(Message(keys["severity"], keys["pos"]["line"], keys["data"]))
        except (ValueError, KeyError, TypeError):
            printed.append(line)
    return Run(status, messages, printed, version)
