"""Timing functions and commands, and reporting a figure beside its target."""

from __future__ import annotations

import json
import os
import subprocess
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from time import process_time
from typing import Any, NamedTuple

CERTIFY = [sys.executable, "-m", "certify"]

# A part has the Python verifier, whatever the machine has built, unless it asks for the other.
USERS_ENVIRONMENT = dict(os.environ)
os.environ["CERTIFY_CHECKER"] = "none"

# A child's peak memory starts at its parent's, so a small process does the launching.
LAUNCHER = """
import os, sys, time
start = time.monotonic()
_, status, used = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
peak = used.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(used.ru_utime + used.ru_stime, time.monotonic() - start, peak / 1e6, file=sys.stderr)
sys.exit(os.waitstatus_to_exitcode(status))
"""


class Places(NamedTuple):
    shared: Path  # None, for the parts that do not need it
    scratch: Path


class Run(NamedTuple):
    """CPU time includes the processes that the command waited for."""

    cpu: float
    wall: float
    megabytes: float
    output: str

    def bounds(self, quantity: str) -> tuple[int, int]:
        result = json.loads(self.output)["results"][quantity]
        return result["lower"], result["upper"]


def command(*arguments: object, codes: tuple[int, ...] = (0,)) -> Run:
    launch = [sys.executable, "-S", "-c", LAUNCHER, *map(str, arguments)]
    done = subprocess.run(launch, capture_output=True, text=True, check=False)
    if done.returncode not in codes:
        sys.exit(f"{arguments} exited with {done.returncode}:\n{done.stdout}{done.stderr}")
    cpu, wall, megabytes = map(float, done.stderr.split()[-3:])
    return Run(cpu, wall, megabytes, done.stdout)


@cache
def verified_checker() -> Path | None:
    """It is built if need be. None, with the reason on standard error, if that is impossible."""
    build = [sys.executable, "-m", "certify.verified"]
    done = subprocess.run(build, env=USERS_ENVIRONMENT, stdout=subprocess.PIPE, check=False)
    return None if done.returncode else Path(os.fsdecode(done.stdout.strip()))


def in_turns(first: Callable[[], Run], second: Callable[[], Run], rounds: int) -> tuple[Run, Run]:
    """The quickest run of each. They alternate, so that a slow spell of the machine hits both."""
    ones, others = zip(*((first(), second()) for _ in range(rounds)), strict=True)
    return min(ones, key=lambda run: run.wall), min(others, key=lambda run: run.wall)


def timed(function: Callable[[], Any], repeats: int = 1) -> tuple[float, Any]:
    """The least CPU time of some calls in this process, and the value."""
    times = []
    for _ in range(repeats):
        start = process_time()
        value = function()
        times.append(process_time() - start)
    return min(times), value


def expect(what: object, found: object, expected: object) -> None:
    if found != expected:
        sys.exit(f"wrong value for {what}: {found}, not {expected}")


def at_most(what: str, figure: float, target: float) -> bool:
    return _report(what, figure, f"at most {target}", figure <= target)


def at_least(what: str, figure: float, target: float) -> bool:
    return _report(what, figure, f"at least {target}", figure >= target)


def _report(what: str, figure: float, target: str, met: bool) -> bool:
    print(f"  {'met' if met else 'MISSED'}: {what} is {figure:.2f}; the target is {target}")
    return met
