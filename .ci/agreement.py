"""Give both checkers the certificates that the tests have checked: rejected, mutated or accepted.

They must give the same verdict and the same theorem, unless docs/verified-checker.md lists the
difference. Usage: agreement.py FOLDER, after running the tests with CERTIFY_TESTS_RECORD=FOLDER.
"""

import io
import re
import sys
from collections import Counter
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from tempfile import NamedTemporaryFile
from time import monotonic

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from recorded_certificates import recorded_in

from certify.model.alarm import run_until
from certify.model.settings import Settings
from certify.verified.binary import require_binary
from certify.verified.checking import check_stream
from certify.verified.running import NoVerdict, started, wait_for_acceptance
from certify.verifier import Limits, Rejected
from certify.verifier.checker import verify_stream

PAST_A_LIMIT = re.compile(r"is past the \w+ limit|too large for this machine")
SECONDS = 20  # some tests give a certificate that is endless to check
FEWEST = 1000  # of each verdict, so that a broken recording does not pass


def outcome(check):
    try:
        theorem = check()
    except Rejected as error:
        return str(error)
    steps = [(step.line, step.depth, step.rule, step.facts) for step in theorem.steps]
    return theorem.bounds, theorem.impossible, theorem.lemmas, steps


def by_the_binary_alone(data, limits):
    """Why it rejects, or None. Within certify, Python would reject a bad statement before it."""
    binary = require_binary()
    with NamedTemporaryFile() as file:
        file.write(data)
        file.flush()
        try:
            with started(binary, Path(file.name), (), limits, jobs=1) as process:
                wait_for_acceptance(process, binary, "verified", monotonic() + SECONDS)
        except Rejected as error:
            return str(error)
    return None


def compare(recorded):
    """A word for the tally, and the details if it is a disagreement."""
    data, limits = recorded
    settings = Settings(limits=limits, checker="verified")
    in_python = partial(verify_stream, io.BytesIO(data), "python", limits)
    in_lean = partial(check_stream, require_binary(), io.BytesIO(data), "verified", (), settings)
    try:
        python = run_until(monotonic() + SECONDS, "checking", partial(outcome, in_python))
        if isinstance(python, str) and python.startswith("python:1:"):
            verified = by_the_binary_alone(data, limits)
        else:
            verified = outcome(partial(in_lean, monotonic() + SECONDS))
    except TimeoutError:
        return "out of time", None
    except NoVerdict as error:
        if "does not cover" in str(error):
            return "not covered", None
        if "does not confirm" in str(error) and limits != Limits():
            return "a limit differs", None  # the bounds are read as claims, within the limits
        return "disagree", (data, error)
    rejections = [each for each in (python, verified) if isinstance(each, str)]
    if len(rejections) == 2:
        return "both reject", None
    if python == verified:
        return "both accept", None
    if rejections and PAST_A_LIMIT.search(rejections[0]):
        return "a limit differs", None
    return "disagree", (data, *(rejections or [python, verified]))


def main(folder):
    tally = Counter()
    with Pool(2) as pool:
        for word, details in pool.imap_unordered(compare, recorded_in(folder), chunksize=50):
            tally[word] += 1
            if details and tally[word] <= 20:
                print(*(f"{detail!s:.1500}" for detail in details), sep="\n  ")
    print(", ".join(f"{word}: {count}" for word, count in sorted(tally.items())))
    enough = min(tally["both reject"], tally["both accept"]) >= FEWEST
    return 0 if enough and not tally["disagree"] else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
