"""The verified checker, against the Python verifier of the release and of today."""

from __future__ import annotations

import sys
from functools import partial
from pathlib import Path

from measuring import Places, at_least, command, in_turns, verified_checker
from released import released_python

from certify.verified.running import ALLOCATOR

# The release writes each certificate, so that all three programs can check it.
REPLAYS = [
    ("rand(44,1000,2)", "vc"),
    ("rand(20,1000,3)", "natarajan"),
    ("rand(20,1000,5)", "natarajan"),
    ("rand(20,1000,3)", "graph"),
    ("rand(20,1000,4)", "pseudo"),
    ("quadratic_residues(229)", "vc"),
]
REFUTATIONS = [
    ("dim", "rand(22,100,2)", "vc", "--engine", "sat"),
    ("dim", "rand(12,100,3)", "natarajan", "--engine", "sat"),
    ("hunt", "graph <= 4", "--assume", "natarajan <= 1", "--points", "5", "--labels", "5"),
]


def _speed_up(arguments: tuple[str, ...], path: Path) -> float:
    command(*released_python(), "-m", "certify", *arguments, "-o", path)
    verifier = "-m", "certify.verifier", path
    tuning = [f"{name}={value}" for name, value in ALLOCATOR.items()]  # as certify runs it
    release, verified = in_turns(
        partial(command, *released_python(), *verifier),
        partial(command, "env", *tuning, verified_checker(), path),
        rounds=7,  # a shared machine has slow spells
    )
    today = command(sys.executable, *verifier)
    print(
        f"  {' '.join(arguments[1:3]):28.28} {path.stat().st_size / 1e6:5.1f} MB  "
        f"release {release.cpu:5.2f} s  Python {today.cpu:5.2f} s  verified {verified.cpu:5.2f} s  "
        f"{release.cpu / verified.cpu:4.1f} times"
    )
    return release.cpu / verified.cpu


def replays(places: Places) -> bool:
    """checking replays: the verified checker, against the release's verifier"""
    ratios = [_speed_up(("dim", *case), places.scratch / "a.cert") for case in REPLAYS]
    return at_least("the least speed-up", min(ratios), 4)


def refutations(places: Places) -> bool:
    """checking RUP refutations: the verified checker, against the release's verifier"""
    ratios = [_speed_up(case, places.scratch / "a.cert") for case in REFUTATIONS]
    return at_least("the least speed-up", min(ratios), 3)
