"""The verified checker, run alone."""

import gzip
import json
import subprocess
from random import Random

import pytest
from brute_force import random_class
from certificates import certificate, definition, lines_of, spell

import certify
from certify.verifier.checker import digest

pytestmark = pytest.mark.slow

CLASS = definition([[0, 0], [0, 1], [1, 1]])
SHATTER = {"rule": "shatter", "dimension": "vc", "points": [0], "hypotheses": [0, 2]}
GOOD = certificate(CLASS, "vc >= 1", SHATTER)


@pytest.fixture
def check(checker_binary, tmp_path):
    def run(data, *options, name="a.cert"):
        (tmp_path / name).write_bytes(data)
        command = [checker_binary, *options, name]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    return run


def test_it_prints_the_statement(check):
    result = check(GOOD, "--claim", "size == 3")
    assert result.returncode == 0
    assert result.stdout.splitlines() == [
        "formally verified a.cert",
        "  class: table, 2 points, 3 hypotheses, 2 labels",
        f"  sha256: {digest(CLASS)}",
        "  positive label: 1",
        "  claim: vc >= 1",
        "  follows: size == 3",
    ]


def test_it_prints_a_hunt_with_its_assumption(check):
    result = check(
        bytes(certify.hunt("size <= 3", points=2, labels=2, assume="vc <= 1").certificate)
    )
    assert "every non-empty class on 2 points and 2 labels" in result.stdout
    assert "  assuming: vc <= 1\n  claim: size <= 3\n" in result.stdout


@pytest.mark.parametrize("length", [0, 1, 17, 18, 19, 25, 26, 27, 64])
def test_the_digest_is_the_python_verifiers(check, length):
    cls = {**CLASS, "labels": ["a" * length, '\x1b[2J\n"\\\x7f é 😀']}
    result = check(certificate(cls, "size == 3"))
    assert f"sha256: {digest(cls)}\n" in result.stdout
    assert result.stdout.isascii()
    assert "\x1b" not in result.stdout


@pytest.mark.parametrize("claim", ["vc <= 1", "vc >= 2"])
def test_a_claim_that_does_not_follow_fails(check, claim):
    result = check(GOOD, "--claim", claim)
    assert result.returncode == 1
    assert f"does not follow: {claim}" in result.stdout
    assert "formally verified" not in result.stdout


@pytest.mark.parametrize(
    ("claim", "reason"),
    [("vc >=", "stops too early"), ("sise == 3", "not a quantity"), ("largest(vc) > 0", "hunts")],
)
def test_a_claim_that_cannot_be_read_is_wrong_usage(check, claim, reason):
    result = check(GOOD, "--claim", claim)
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr.startswith("certify-checker: --claim ")
    assert reason in result.stderr


def test_it_says_that_a_hunt_is_vacuous_and_that_cells_are_undefined(check):
    hunt = {"kind": "all", "points": 2, "labels": 2, "assume": "vc > 5"}
    assert "vacuous: no class meets" in check(certificate(hunt, "vc == 77")).stdout
    assert "with undefined cells" in check(certificate(definition([[0, None]]), "size == 1")).stdout


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        (b"", [], "1: the certificate stops before its end line"),
        (GOOD[: GOOD.rindex(b"{")], [], "3: the certificate stops before its end line"),
        (GOOD + b"\n", [], "4: there is data after the end line"),
        (certificate(CLASS, "vc >= 2", SHATTER), [], "3: claim number 1 does not follow"),
        (
            certificate(CLASS, "vc >= 1", {**SHATTER, "hypotheses": [0, 1]}),
            [],
            "2: shatter: at point number 0 the patterns' labels are not the sides of a vc split",
        ),
        (GOOD, ["--limit", "line=50"], "1: this line is past the line limit, 50"),
        (GOOD, ["--limit", f"total={len(GOOD) - 1}"], "3: the certificate is past the total limit"),
        (GOOD, ["--limit", "depth=1"], "1: the nesting is past the depth limit, 1"),
        (certificate(CLASS, "2**9**9 > 0"), [], "2: a power is past the digits limit"),
        (certificate(CLASS, "1**10**30 > 0"), [], "2: a power is past the digits limit"),
        (b'{"certify":' + b"[" * 10**5, [], "1: too deeply nested"),
    ],
    ids=range(11),
)
def test_a_rejection_names_the_line_and_the_reason(check, data, options, message):
    result = check(data, *options)
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.startswith(f"rejected a.cert:{message}")


def test_a_long_claim_does_not_overflow_the_stack(check):
    assert check(certificate(CLASS, "+".join(["1"] * 400_000) + " > size")).returncode == 0


def test_what_is_not_covered_is_named(check):
    result = check(certificate({"kind": "centered_balls", "dimension": 1}, "teaching >= 0"))
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr == "not covered a.cert:1: the quantity teaching of a formula\n"


def test_files_as_they_are_saved(check):
    assert check(gzip.compress(GOOD), name="a.cert.gz").returncode == 0
    assert check(GOOD.replace(b"\n", b"\r\n")).returncode == 0
    assert check(GOOD.rstrip()).returncode == 0


def test_a_damaged_archive_is_rejected(check):
    result = check(gzip.compress(GOOD)[:-4], name="a.cert.gz")
    assert result.returncode == 1
    assert "the file is damaged" in result.stderr


def test_it_stops_at_the_timeout(checker_binary):
    command = [checker_binary, "--json", "--timeout", "0.2", "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.wait() == 3  # its input never ends
        assert json.loads(process.stdout.read()) == {"verdict": "timeout"}


@pytest.mark.usefixtures("small_pieces", "no_greedy_search")
@pytest.mark.parametrize("jobs", ["1", "3"])
def test_each_piece_counts_whatever_the_jobs(check, jobs):
    rows = random_class(Random(0), 12, 2, 40)
    lines = lines_of(certify.dimension(rows, "vc"))
    assert check(spell(*lines), "--jobs", jobs).returncode == 0
    pieces = [i for i, line in enumerate(lines) if line.get("hints")]
    assert len(pieces) > 1
    for i in pieces:
        result = check(
            spell(*lines[:i], {**lines[i], "hints": ""}, *lines[i + 1 :]), "--jobs", jobs
        )
        assert result.stderr.startswith(f"rejected a.cert:{i + 1}: ")


@pytest.mark.parametrize(
    "options", [["--jobs", "0"], ["--limit", "lines=3"], ["--timeout", "soon"], ["--fast"], ["b"]]
)
def test_bad_usage(check, options):
    result = check(GOOD, *options)
    assert (result.returncode, result.stdout) == (2, "")
    assert "--help" in result.stderr
