"""Run each benchmark beside its baseline and print the ratios. docs/performance.md has the method.

The exit code is 1 if a value is wrong or a target is missed.
"""

from __future__ import annotations

import argparse
import compileall
import os
import platform
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import checkers
import definitions
import graphs
import hunts
import refutations
import released
import scaling
import tables
import textbook
from measuring import Places, verified_checker

import certify
from certify.provers.search import loops

USUAL = {
    "quantities": released.quantities,
    "decimals": released.decimals,
    "tall-tables": released.tall_tables,
    "ten-times": scaling.ten_times,
    "networks": graphs.networks,
    "verified-networks": graphs.verified_networks,
    "verified-replays": checkers.replays,
    "verified-rup": checkers.refutations,
    "light-networks": released.light_networks,
    "random-tables": tables.random_tables,
    "small-table": tables.small_table,
    "symmetry": tables.symmetry,
    "jobs": tables.jobs,
    "start-up": tables.start_up,
    "sat": refutations.sat,
    "star": definitions.star,
    "defined-natarajan": definitions.natarajan,
    "hunts": hunts.published,
    "cubes": hunts.cubes,
    "textbook": textbook.settled,
    "residues": tables.residues,
    "mushroom": graphs.mushroom,
}
ON_REQUEST = {
    "other-networks": graphs.other_networks,
    "real-tables": released.real_tables,
    "power-law": graphs.power_law,
    "more-residues": tables.more_residues,
}
PARTS = USUAL | ON_REQUEST
NEED_SHARED = {
    "networks",
    "verified-networks",
    "light-networks",
    "other-networks",
    "real-tables",
    "defined-natarajan",
    "residues",
    "mushroom",
}


def machine() -> str:
    search = "Python"
    if loops.COMPILED:
        from certify.provers.search.loops.compiled import INSTRUCTIONS

        search = f"compiled ({INSTRUCTIONS[-1]})"
    return (
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, "
        f"load {os.getloadavg()[0]:.1f}, Python {platform.python_version()}, {search} search"
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, help="holds data/, definitions/ and baseline/")
    parser.add_argument(
        "parts",
        nargs="*",
        metavar="PART",
        help=f"by default {', '.join(USUAL)}; also {', '.join(ON_REQUEST)}",
    )
    options = parser.parse_args()
    if unknown := set(options.parts) - PARTS.keys():
        parser.error(f"there is no part {min(unknown)}; use {', '.join(PARTS)}")
    if options.shared and not (options.shared / "data").is_dir():
        parser.error(f"{options.shared} has no folder data/")
    if not options.shared and (needy := NEED_SHARED.intersection(options.parts)):
        parser.error(f"the part {min(needy)} needs --shared FOLDER")
    compileall.compile_dir(Path(certify.__file__).parent, quiet=1)  # as pip does on installing
    print(machine())
    missed = []
    for name in options.parts or USUAL:
        if name in NEED_SHARED and not options.shared:
            print(f"{name}: left out, since it needs --shared FOLDER")
            continue
        if name.startswith("verified-") and verified_checker() is None:
            print(f"{name}: left out, since it needs the verified checker")
            continue
        print(f"{name}: {PARTS[name].__doc__}", flush=True)
        with TemporaryDirectory(prefix="certify-") as scratch:
            missed += [] if PARTS[name](Places(options.shared, Path(scratch))) else [name]
    print(f"missed: {', '.join(missed)}" if missed else "every target is met")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
