"""Two ways to end a child process when this one is killed, even inside a solver.

In both, this process holds one end of a pipe, which the system closes however the process ends.
"""

from __future__ import annotations

import os
import signal
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress

_WATCH = """
import os, signal, sys
sys.stdin.buffer.read()
try:
    if hasattr(os, "killpg"):
        os.killpg(int(sys.argv[1]), signal.SIGKILL)
    else:
        os.kill(int(sys.argv[1]), signal.SIGTERM)
except OSError:
    pass
"""


class Watcher:
    """A small process that kills a child's process group when its own input ends.

    It works on any system, and for any program. The child must lead its group.
    """

    def __init__(self, child: int) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-I", "-S", "-c", _WATCH, str(child)],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            start_new_session=True,  # so that it outlives a signal to this process's group
        )

    def close(self) -> None:
        """End the watcher, and leave the child alone."""
        self.process.kill()
        self.process.communicate()


def has_lifelines() -> bool:
    """Whether `die_with_parent` works here. Unlike a Watcher, it needs no further process."""
    return sys.platform == "linux"


def die_with_parent(lifeline: int) -> None:
    """In a child: have the closing of this pipe, its lifeline, kill it by SIGIO.

    A write to the pipe would raise SIGIO too, so this cannot be the pipe that carries the tasks.
    """
    signal.signal(signal.SIGIO, signal.SIG_DFL)
    _signal_on_closing(lifeline, os.getpid())
    with suppress(BlockingIOError):
        os.read(lifeline, 1)  # returns only if the pipe is closed already
        os._exit(0)


def _signal_on_closing(lifeline: int, process: int) -> None:
    import fcntl

    fcntl.fcntl(lifeline, fcntl.F_SETOWN, process)
    fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC | os.O_NONBLOCK)


@contextmanager
def tied_to_this_process(
    command: Sequence[str], environment: Mapping[str, str]
) -> Iterator[subprocess.Popen[bytes]]:
    """A program that reads no input, and ends with the block or with this process.

    Its standard input is its lifeline.
    """
    with ExitStack() as stack:
        theirs, ours = os.pipe()
        stack.callback(os.close, theirs)
        stack.callback(os.close, ours)
        process = subprocess.Popen(
            command,
            env=environment,
            stdin=theirs,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,  # the terminal's Ctrl-C is for the parent to handle
        )
        stack.enter_context(process)
        stack.callback(process.kill)
        if has_lifelines():
            _signal_on_closing(theirs, process.pid)
        else:
            stack.callback(Watcher(process.pid).close)
        yield process
