"""Certify the reference values of the library's quantities, and try the example definitions.

Usage: python .ci/shared_definitions.py FOLDER
"""

import json
import sys
from pathlib import Path
from time import monotonic

import certify

SECONDS_A_CLASS = 60
MOST_CELLS = 150  # of a class on which the examples are compared with the built-in quantities
SAME = {
    "my_natarajan": "natarajan",
    "my_ds": "ds",
    "my_list_littlestone(1)": "littlestone",
}
ON_WARMUTH = {
    "my_star": "star",
    "my_no_clash": "no_clash_teaching",
    "my_unlabeled_compression": "unlabeled_compression",
}


def require_proved(name, source, claim, **options):
    start = monotonic()
    result = certify.prove(source, claim, timeout=SECONDS_A_CLASS, jobs=2, **options)
    if not isinstance(result, certify.Proved):
        sys.exit(f"{name}: {claim}: {type(result).__name__}, with {result.bounds}")
    print(f"{name}: {len(result.bounds)} quantities in {monotonic() - start:.1f} s", flush=True)


def equalities(pairs):
    return " and ".join(f"{left} == {right}" for left, right in pairs.items())


def small_classes(folder):
    for path in sorted(folder.glob("*.csv")):
        cls = certify.load(path)
        rows = cls.definition.get("rows", ())
        is_total = cls.definition["kind"] == "table" and all(None not in row for row in rows)
        if is_total and sum(map(len, rows)) <= MOST_CELLS:
            yield path.name, cls


def main(shared):
    for name, entry in json.loads((shared / "definitions/values.json").read_text()).items():
        require_proved(name, entry["rows"], equalities(entry["values"]))
    examples = shared / "definitions/examples.py"
    others = "shattered_sets >= size and not has_constant"
    claim = f"{equalities(ON_WARMUTH)} and {others}"
    for checker in "python", "verified":
        require_proved(f"warmuth, {checker}", "warmuth()", claim, define=examples, checker=checker)
    classes = list(small_classes(shared / "classes"))
    if not classes:
        sys.exit(f"{shared / 'classes'} has no small class")
    for name, cls in classes:
        require_proved(name, cls, equalities(SAME), define=examples)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
