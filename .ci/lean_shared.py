"""Have Lean check the Natarajan dimension of 300 decision trees' predictions on 40 images.

    python .ci/lean_shared.py FOLDER

FOLDER holds data/digits_forest.csv. Lean must be on PATH, or named by CERTIFY_LEAN.
"""

from __future__ import annotations

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import certify
from certify import lean

CLAIM = "natarajan == 4"


def main() -> int:
    parser = argparse.ArgumentParser(description="Check digits_forest.csv in Lean.")
    parser.add_argument("folder", type=Path)
    table = parser.parse_args().folder / "data" / "digits_forest.csv"
    try:
        result = certify.prove(table, CLAIM, timeout=300)
        if not isinstance(result, certify.Proved):
            print(f"FAIL {table.name}: {CLAIM} is {type(result).__name__.lower()}")
            return 1
        with TemporaryDirectory() as folder:
            path = Path(folder) / "digits_forest.cert"
            result.certificate.save(path)
            verdict = lean.check(path, certify.check(path, claim=CLAIM), timeout=600)
    except (certify.InputError, certify.Rejected, TimeoutError) as error:
        print(f"FAIL {table.name}: {error}")
        return 1
    print("ok  " if verdict.formally_verified else "FAIL", f"{table.name}: {CLAIM}")
    print(*verdict.lines, sep="\n")
    return int(not verdict.formally_verified)


if __name__ == "__main__":
    sys.exit(main())
