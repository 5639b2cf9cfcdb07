"""Building the verified checker with Lake. Lean checks its proof of soundness on the way."""

from __future__ import annotations

import fcntl
import os
import re
import shutil
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from certify.lean.process import INSTALL, VERSION, choose_toolchain, find_lean, supervised
from certify.model.errors import InputError

PROGRESS = re.compile(r"\[[0-9]+/[0-9]+\] .*|\S+ depends on the axioms .*")
UNPROVED = re.compile(r"declaration uses .sorry.")  # to Lake, this is only a warning


def build(sources: Mapping[str, bytes], binary: Path) -> None:
    """Build a copy of the sources beside `binary`, which appears only when it is complete."""
    lake = _find_lake()
    project = binary.with_name("build")
    try:
        binary.parent.mkdir(parents=True, exist_ok=True)
        with _locked(binary.with_name("lock")):
            if os.access(binary, os.X_OK):  # the process that we waited for has built it
                return
            _say(f"building the verified checker, once, in {binary.parent}")
            shutil.rmtree(project, ignore_errors=True)  # what a killed build has left
            try:
                _write(sources, project)
                _run_lake(lake, project)
                _install(project / ".lake" / "build" / "bin" / binary.name, binary, project)
            finally:
                shutil.rmtree(project, ignore_errors=True)
    except OSError as error:
        raise InputError(
            f"{error.filename or binary.parent}: {error.strerror}, so the verified checker cannot "
            "be built. Set XDG_CACHE_HOME to a folder that can be written to."
        ) from None


def _find_lake() -> str:
    """The Lake that belongs to our Lean."""
    try:
        lean = find_lean()
    except InputError as error:
        raise InputError(f"the verified checker is missing, and needs Lean: {error}") from None
    for folder in os.path.dirname(lean), os.path.dirname(os.path.realpath(lean)):
        if found := shutil.which("lake", path=folder):
            return found
    raise InputError(f"the verified checker is missing, and {lean} has no lake. {INSTALL}")


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """The system releases the lock however its holder ends."""
    with path.open("wb") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            _say("waiting for another process, which is building the verified checker")
            fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def _write(sources: Mapping[str, bytes], project: Path) -> None:
    project.mkdir(exist_ok=True)
    for name, text in sources.items():
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        (project / name).write_bytes(text)


def _run_lake(lake: str, project: Path) -> None:
    """Raises InputError unless everything is proved and compiled."""
    environment, version = choose_toolchain(project, None)
    # conda keeps the C compiler that Lean needs in the same folder.
    environment["PATH"] = os.pathsep.join([os.path.dirname(lake), *os.get_exec_path()])
    lines = []
    with supervised([lake, "build"], project, environment) as process:
        assert process.stdout
        for raw in process.stdout:
            lines.append(raw.decode(errors="replace").strip())
            if progress := PROGRESS.search(lines[-1]):
                _say(f"  {progress[0]}")
        status = process.wait()
    faults = [line for line in lines if line.startswith("error") or UNPROVED.search(line)]
    if status or faults:
        complaint = (faults or lines[-1:] or ["no message"])[0]
        raise InputError(
            f"{lake} could not build the verified checker: {complaint!r:.400}. That takes Lean "
            f"{VERSION} and a C compiler, and this Lean is {version or 'unknown'}. {INSTALL}"
        )


def _install(built: Path, binary: Path, scratch: Path) -> None:
    """Not even a power cut leaves half a program under the binary's name."""
    staged = scratch / binary.name
    with staged.open("wb") as out:
        out.write(built.read_bytes())
        out.flush()
        os.fsync(out.fileno())
    staged.chmod(0o755)
    staged.replace(binary)


def _say(progress: str) -> None:
    if sys.stderr is not None:
        with suppress(OSError):  # a closed pipe does not stop the build
            print(progress, file=sys.stderr, flush=True)
