"""Reproduce every value of FOLDER/classes/values.json with an accepted certificate.

The search engine takes every class and quantity, and the SAT engine those of up to 100 rows.
"""

import json
import sys
import time
from pathlib import Path

import certify

SOLVED = ("vc", "natarajan", "graph", "pseudo", "ds", "und")


def main(folder: Path) -> int:
    wrong, count, slowest = 0, 0, (0.0, "")
    for name, values in json.loads((folder / "values.json").read_text()).items():
        source = certify.load(folder / f"{name}.csv")
        values["size"] = values.pop("hypotheses")
        values.update({f"growth({m})": v for m, v in enumerate(values.pop("growth", ()))})
        for engine in ["search", "sat"] if values["size"] <= 100 else ["search"]:
            start = time.monotonic()
            for quantity in (q for q in values if engine == "search" or q in SOLVED):
                result = certify.dimension(source, quantity, engine=engine, timeout=300)
                count += 1
                if not result.lower == result.upper == values[quantity]:
                    wrong += 1
                    print(f"{name}, {engine}: {result}, expected {values[quantity]}")
            slowest = max(slowest, (time.monotonic() - start, f"{name} by {engine}"))
    print(f"{count - wrong} of {count} values reproduced; {slowest[1]} took {slowest[0]:.1f} s")
    return int(wrong > 0 or count == 0)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]) / "classes"))
