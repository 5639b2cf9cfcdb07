"""The outcomes of `certify check` as JUnit XML."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

from certify.model.characters import printable
from certify.model.writing import replacing


class Case(NamedTuple):
    """How the check of one certificate ended."""

    certificate: str
    status: str
    reason: str | None
    seconds: float
    is_verified: bool = False


def write_junit(path: Path, outcomes: Sequence[Case]) -> None:
    """Write one test case for each outcome.

    A check that did not finish is an error. CI would count a skip as a pass.
    """
    statuses = [outcome.status for outcome in outcomes]
    totals = {
        "name": "certify",
        "tests": str(len(outcomes)),
        "failures": str(statuses.count("rejected")),
        "errors": str(sum(status not in ("proved", "rejected") for status in statuses)),
        "time": f"{sum(outcome.seconds for outcome in outcomes):.3f}",
    }
    root = Element("testsuites", totals)
    suite = SubElement(root, "testsuite", totals, skipped="0")
    for name, status, reason, seconds, _ in outcomes:
        case = SubElement(
            suite, "testcase", classname="certify", name=printable(name), time=f"{seconds:.3f}"
        )
        if status != "proved":
            tag = "failure" if status == "rejected" else "error"
            message = printable(reason or status)
            SubElement(case, tag, type=status, message=message).text = message
    # This goes on the suite, since some readers take any element within a case for a failure.
    if verified := [printable(each.certificate) for each in outcomes if each.is_verified]:
        lines = (f"formally verified: {name}" for name in verified)
        SubElement(suite, "system-out").text = "\n".join(lines)
    indent(root)
    with replacing(path) as out:
        ElementTree(root).write(out, encoding="utf-8", xml_declaration=True)
        out.write(b"\n")
