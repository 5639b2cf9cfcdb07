"""A stand-in for the verified checker: its command line and output, on the Python verifier.

With it the driver is tested without Lean. `StandIn.behave` makes it misbehave.
"""

import argparse
import json
import os
import sys
import time
from math import inf
from pathlib import Path

from certify.verifier import Limits, Rejected, verify
from certify.verifier.core.proof import Impossible


class StandIn:
    def __init__(self, folder):
        self.program = folder / "stand-in"
        self.script = folder / "stand-in.json"
        self.log = folder / "stand-in.log"
        root = Path(__file__).parents[1]
        command = f"exec '{sys.executable}' -S '{__file__}' '{self.script}' \"$@\""
        self.program.write_text(f"#!/bin/sh\nPYTHONPATH='{root}' {command}\n")
        self.program.chmod(0o755)
        self.log.touch()
        self.behave()

    def behave(self, *, last=(), code=None, doubts=(), overwrite=(), hang=False):
        """Change keys of the last line, or print none; exit with `code`; deny that the claims in
        `doubts` follow; copy one file over another once it has checked; or never end."""
        last = None if last is None else dict(last)
        keys = {"last": last, "code": code, "doubts": doubts, "overwrite": overwrite, "hang": hang}
        self.script.write_text(json.dumps(keys, default=str))

    @property
    def runs(self):
        """The process id and the arguments of each."""
        return [json.loads(line) for line in self.log.read_text().splitlines()]


def finite(end):
    return None if abs(end) == inf else end


def spell_bound(quantity, lower, upper):
    return {"quantity": quantity, "lower": finite(lower), "upper": finite(upper)}


def spell_fact(fact):
    if isinstance(fact, Impossible):
        return {"impossible": {name: list(map(finite, ends)) for name, ends in fact.case.items()}}
    return spell_bound(*fact)


def follows(theorem, claim):
    try:
        return theorem.implies(claim)
    except Rejected:
        return False


def check(options, doubts):
    limits = {name: int(n) for name, n in (limit.split("=") for limit in options.limit)}
    try:
        theorem = verify(options.certificate, Limits(**limits))
    except Rejected as error:
        return {"verdict": "rejected", "line": int(str(error).split(":")[1]), "reason": "no good"}
    for step in theorem.steps:
        facts = list(map(spell_fact, step.facts))
        report = {"step": step.line, "depth": step.depth, "rule": step.rule, "facts": facts}
        print(json.dumps(report))
    return {
        "verdict": "accepted",
        "claims": theorem.claims,
        "follows": [claim not in doubts and follows(theorem, claim) for claim in options.claim],
        "bounds": [spell_bound(name, *ends) for name, ends in theorem.bounds.items()],
    }


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("script", type=Path)
    parser.add_argument("certificate")
    parser.add_argument("--json", action="store_true", required=True)
    parser.add_argument("--jobs", type=int)
    for option in "--claim", "--limit":
        parser.add_argument(option, action="append", default=[])
    options = parser.parse_args()
    script = json.loads(options.script.read_text())
    with options.script.with_suffix(".log").open("a") as log:
        print(json.dumps([os.getpid(), sys.argv[2:]]), file=log)
    if script["hang"]:
        time.sleep(600)
    last = check(options, script["doubts"])
    if script["overwrite"]:
        source, target = map(Path, script["overwrite"])
        target.write_bytes(source.read_bytes())
    if script["last"] is not None:
        last.update(script["last"])
        print(json.dumps(last))
    if script["code"] is not None:
        return script["code"]
    if last["verdict"] == "accepted":
        return int(not all(last["follows"]))
    return 1 if last["verdict"] == "rejected" else 2


if __name__ == "__main__":
    sys.exit(main())
