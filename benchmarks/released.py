"""Whole commands, against the release at 186dbbf, which is installed from the git history."""

from __future__ import annotations

import json
import subprocess
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from random import Random
from statistics import geometric_mean
from tempfile import TemporaryDirectory

from graphs import NETWORKS
from measuring import CERTIFY, Places, Run, at_least, at_most, command, expect, in_turns

RELEASE = "186dbbf"
# For each number of labels, the rows of a table on 50 points that takes the release 2 to 30 s.
ROWS = {
    "ds": {2: 500, 3: 120, 10: 400},
    "littlestone": {2: 20000, 3: 800, 10: 1200},
    "bandit_littlestone": {2: 48, 3: 24, 10: 16},
    "teaching": {2: 400, 3: 800, 10: 6400},
    "recursive_teaching": {2: 200, 3: 400, 10: 1600},
}
HEAVY_NETWORKS = {"facebook_combined.txt", "ca-HepPh.edgelist"}
REAL_TABLES = {
    "digits_forest.csv": [],
    "duck_answers.csv": ["--as", "long", "--columns", "worker,question,answer"],
}
REAL_QUANTITIES = ["natarajan", "graph", "pseudo", *ROWS, "growth(3)", "growth(5)"]


@cache
def _installed() -> TemporaryDirectory[str]:
    folder = TemporaryDirectory(prefix="certify-")
    archive = Path(folder.name) / "release.tar"
    checkout = Path(__file__).parents[1]
    git = ["git", "-C", checkout, "archive", "--prefix", "release/", "-o", archive, RELEASE]
    if subprocess.run(git, check=False).returncode:
        sys.exit(f"this needs the commit {RELEASE}. Use a whole clone, or git fetch --unshallow.")
    command(sys.executable, "-m", "pip", "install", "--no-deps", "--target", folder.name, archive)
    return folder


def released_python() -> tuple[str, ...]:
    """A Python that imports the release. With -P, it does not look in the current folder."""
    return "env", f"PYTHONPATH={_installed().name}", sys.executable, "-P"


def _old(*arguments: object, codes: tuple[int, ...] = (0,)) -> Run:
    return command(*released_python(), "-m", "certify", "dim", *arguments, "--json", codes=codes)


def _new(*arguments: object, codes: tuple[int, ...] = (0,)) -> Run:
    return command(*CERTIFY, "dim", *arguments, "--json", codes=codes)


def _both(source: object, quantity: str, *flags: object, rounds: int = 1) -> tuple[Run, Run]:
    arguments = source, quantity, *flags
    old, new = in_turns(lambda: _old(*arguments), lambda: _new(*arguments), rounds)
    expect(source, new.bounds(quantity), old.bounds(quantity))
    print(
        f"  {Path(str(source)).name:24.24} {quantity:18} {new.bounds(quantity)[0]:4}  "
        f"release {old.cpu:5.2f} s {old.megabytes:3.0f} MB  "
        f"now {new.cpu:5.2f} s {new.megabytes:3.0f} MB  {old.cpu / new.cpu:4.1f} times"
    )
    return old, new


def quantities(places: Places) -> bool:
    """five quantities on random tables of 2, 3 and 10 labels, against the release"""
    means = {}
    for quantity, sizes in ROWS.items():
        pairs = [_both(f"rand(50,{rows},{labels})", quantity) for labels, rows in sizes.items()]
        means[quantity] = geometric_mean(old.cpu / new.cpu for old, new in pairs)
    results = [at_least(f"the speed-up of {name}", mean, 2) for name, mean in means.items()]
    return at_least("their geometric mean", geometric_mean(means.values()), 5) and all(results)


def write_table(path: Path, rows: int, points: int, cell: Callable[[float], str]) -> Path:
    """A header, and cells that are made from seeded numbers between 0 and 1."""
    draw = Random(1).random
    with path.open("w") as out:
        print(*(f"x{x}" for x in range(points)), sep=",", file=out)
        for _ in range(rows):
            print(*(cell(draw()) for _ in range(points)), sep=",", file=out)
    return path


def decimal(number: float) -> str:
    return f"{number:.6f}"


def rare_one(number: float) -> str:
    return "1" if number < 0.12 else "0"


def fair_coin(number: float) -> str:
    return "1" if number < 0.5 else "0"


def decimals(places: Places) -> bool:
    """the size of 1,000 by 50 decimals, against the release"""
    path = write_table(places.scratch / "decimals.csv", 1000, 50, decimal)
    old, new = _both(path, "size", rounds=3)
    start_up = min(_new("hexagon()", "size").cpu for _ in range(5))
    print(f"  now / start-up is {new.cpu / start_up:.2f}; at most 2 would also meet the target")
    return at_least("the speed-up", old.cpu / new.cpu, 20) or new.cpu <= 2 * start_up


def tall_tables(places: Places) -> bool:
    """vc of 100,000 rows by 20 points, against the release"""
    sparse = write_table(places.scratch / "rare-ones.csv", 100_000, 20, rare_one)
    old, new = _both(sparse, "vc", rounds=3)
    results = [
        at_least("the speed-up with rare ones", old.cpu / new.cpu, 4),
        at_most("the memory, now / release", new.megabytes / old.megabytes, 1),
    ]
    dense = write_table(places.scratch / "fair-coins.csv", 100_000, 20, fair_coin)
    old, new = _old(dense, "vc", "--timeout", 60, codes=(0, 3)), _new(dense, "vc")
    for name, run in ("release, with --timeout 60", old), ("now", new):
        print(f"  {dense.name}  {name}: {_shown(run, 'vc')} {run.megabytes:.0f} MB")
    results.append(at_least("the speed-up with fair coins, at least", old.wall / new.wall, 4))
    return all(results)


def light_networks(places: Places) -> bool:
    """the six networks whose search is short, against the release"""
    flags = "--as", "closed-neighborhoods", "-o", places.scratch / "c"
    names = [name for name in NETWORKS if name not in HEAVY_NETWORKS]
    pairs = [_both(places.shared / "data" / name, "vc", *flags, rounds=3) for name in names]
    old, new = (sum(run.cpu for run in runs) for runs in zip(*pairs, strict=True))
    print(f"  in total: release {old:.2f} s, now {new:.2f} s")
    return at_least("the speed-up", old / new, 2)


def _shown(run: Run, quantity: str) -> str:
    if quantity not in json.loads(run.output).get("results", {}):
        return f"no bounds in {run.wall:.1f} s"
    lower, upper = run.bounds(quantity)
    return f"{lower if lower == upper else f'{lower}..{upper}'} in {run.wall:.1f} s"


def real_tables(places: Places) -> bool:
    """what is settled of two real tables with --timeout 60, by the release and now"""
    for name, flags in REAL_TABLES.items():
        for quantity in REAL_QUANTITIES:
            arguments = places.shared / "data" / name, quantity, *flags, "--timeout", 60
            old, new = (_shown(run(*arguments, codes=(0, 3)), quantity) for run in (_old, _new))
            print(f"  {name:18} {quantity:18} release {old:22} now {new}", flush=True)
    return True
