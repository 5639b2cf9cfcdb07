"""Which checker runs, and when a verdict says "formally verified"."""

import gzip
import os
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest
from certificates import run

import certify
from certify.learning import bounds
from certify.verified.binary import NONE, VARIABLE

pytestmark = pytest.mark.usefixtures("stand_in")

VERIFIED = "--checker", "verified"
SIZE = "--points", "2", "--labels", "2"
NOT_COVERED = {"verdict": "not covered", "line": 2, "reason": "the rule chains"}
REJECTED = {"verdict": "rejected", "line": 2, "reason": "no good"}
COMMANDS = [
    ["dim", "hexagon()", "ds"],
    ["prove", "hexagon()", "ds <= natarajan"],
    ["prove", "claims.toml"],
    ["check", "hexagon.cert", "--claim", "ds > 1", "--class", "hexagon()"],
    ["check", "hexagon.cert", "hexagon.cert"],
    ["show", "hexagon.cert"],
    ["hunt", "vc <= 2", *SIZE],
    ["hunt", "size <= 1", "--points", "1", "--labels", "2..3"],
    ["table", "cantor(2..3)", "--quantities", "graph"],
    ["bounds", "cantor(2)", "--epsilon", "0.1", "--delta", "0.1"],
]
each_command = pytest.mark.parametrize("command", COMMANDS, ids=" ".join)


def says_verified(text):
    return "formally verified" in text.lower()


def write_manifest(claim="ds >= 2"):
    entry = f'[[proof]]\ncertificate = "hexagon.cert"\nclass = "hexagon()"\nclaim = "{claim}"\n'
    Path("claims.toml").write_text(entry)


@each_command
@pytest.mark.usefixtures("hexagon")
def test_auto_takes_the_verified_checker_and_changes_no_other_key(command):
    write_manifest()
    verified = run(*command, "--json")
    python = run(*command, "--json", "--checker", "python")
    assert (verified.json["checker"], python.json["checker"]) == ("verified", "python")
    assert verified.out.replace('"verified"', '"python"') == python.out
    assert verified.code == python.code
    assert says_verified(run(*command).out)
    assert not says_verified(run(*command, "--checker", "python").out)


@each_command
@pytest.mark.usefixtures("hexagon")
def test_a_rule_that_is_not_covered_is_named(command, stand_in):
    write_manifest()
    stand_in.behave(last=NOT_COVERED)
    demanded, automatic = run(*command, *VERIFIED), run(*command)
    assert demanded.code == 2
    assert "does not cover the rule chains. Use --checker" in demanded.err
    assert automatic.code in (0, 4)
    assert "does not cover the rule chains" in automatic.out
    assert not says_verified(automatic.out)


def test_python_never_runs_the_binary(hexagon, stand_in):
    assert run("check", hexagon, "--checker", "python").code == 0
    assert stand_in.runs == []


def test_with_no_binary_auto_is_silent_and_verified_exits_2(hexagon, monkeypatch):
    monkeypatch.setenv(VARIABLE, NONE)
    automatic = run("check", hexagon, "--json").json
    assert (automatic["checker"], automatic.get("fallback")) == ("python", None)
    demanded = run("check", hexagon, *VERIFIED)
    assert (demanded.code, "the verified checker is missing" in demanded.err) == (2, True)


def test_an_unknown_checker_is_refused(hexagon):
    result = run("check", hexagon, "--checker", "lean")
    assert (result.code, "Use one of auto, python, verified" in result.err) == (2, True)


def test_a_rejection_keeps_the_python_verifiers_message(hexagon):
    hexagon.write_bytes(hexagon.read_bytes().replace(b"ds == 2", b"ds == 3"))
    automatic = run("check", hexagon)
    assert automatic == run("check", hexagon, "--checker", "python")
    demanded = run("check", hexagon, *VERIFIED)
    assert (automatic.code, demanded.code) == (1, 1)
    assert f"{hexagon}:6: no good" in demanded.out


def test_a_disagreement_is_reported(hexagon, stand_in):
    stand_in.behave(last=REJECTED)
    report = run("check", hexagon, "--json").json
    assert (report["status"], report["checker"]) == ("proved", "python")
    assert report["fallback"].startswith("the two checkers disagree")
    assert report["fallback"].endswith("hexagon.cert:2: no good")
    assert run("dim", "hexagon()", "ds", *VERIFIED).code == 70


@pytest.mark.parametrize(
    ("behaviour", "reason"),
    [
        ({"last": None, "code": 0}, "gave no verdict (exit status 0"),
        ({"code": 139}, "gave no verdict (exit status 139"),
        ({"last": {"verdict": "timeout"}, "code": 3}, "gave no verdict"),
        ({"last": REJECTED, "code": 0}, "gave no verdict"),
        ({"last": {"claims": ["ds == 2"]}}, "answered about other claims"),
        ({"last": {"follows": []}}, "answered about other claims"),
        ({"last": {"bounds": []}}, "does not confirm the bounds on"),
    ],
)
def test_anything_short_of_acceptance_is_no_verdict(hexagon, stand_in, behaviour, reason):
    stand_in.behave(**behaviour)
    report = run("check", hexagon, "--json").json
    assert (report["status"], report["checker"]) == ("proved", "python")
    assert reason in report["fallback"]
    assert run("check", hexagon, *VERIFIED).code == 2


def test_a_binary_that_cannot_start_is_no_verdict(hexagon, stand_in):
    stand_in.program.write_bytes(b"\0")
    assert "cannot be run" in run("check", hexagon, "--json").json["fallback"]


@pytest.mark.parametrize("target", [["hexagon.cert", "--claim", "ds >= 2"], ["claims.toml"]])
@pytest.mark.usefixtures("hexagon")
def test_an_asked_claim_must_be_accepted_by_the_binary(stand_in, target):
    write_manifest("ds >= 2")
    assert run("check", *target, "--json", *VERIFIED).json["checker"] == "verified"
    stand_in.behave(doubts=["ds >= 2"])
    assert run("check", *target, *VERIFIED).code == 2
    result = run("check", *target)
    assert "does not cover or does not derive 'ds >= 2'" in result.out
    assert (result.code, says_verified(result.out)) == (0, False)


def test_a_claim_that_does_not_follow_is_rejected_as_before(hexagon):
    asked = "check", hexagon, "--claim", "ds == 3"
    assert run(*asked, *VERIFIED) == run(*asked, "--checker", "python")
    assert run(*asked).code == 1


def test_vacuity_must_be_accepted_by_the_binary(stand_in):
    hunt = "hunt", "vc <= 1", "--assume", "vc == 2 and size <= 3", *SIZE, "--json"
    report = run(*hunt).json
    assert (report["vacuous"], report["checker"]) == (True, "verified")
    stand_in.behave(doubts=["False"])
    assert run(*hunt).json["checker"] == "python"


def test_another_assumption_than_the_certificates_rests_on_python():
    assert run("hunt", "size <= 3", "--assume", "vc <= 1", *SIZE, "-o", "h.cert").code == 0
    assert run("check", "h.cert", "--assume", "vc <= 1", *VERIFIED).code == 0
    assert run("check", "h.cert", "--assume", "vc <= 0", *VERIFIED).code == 2
    assert run("check", "h.cert", "--assume", "vc <= 0", "--json").json["checker"] == "python"
    assert run("check", "h.cert", "--assume", "vc <= 2", *VERIFIED).code == 1


def test_auto_leaves_definitions_to_python():
    command = "dim", "singletons(3)", "star", "--json"
    assert "slower on definitions" in run(*command).json["fallback"]
    assert run(*command, *VERIFIED).json["checker"] == "verified"


def test_the_theorem_is_about_the_bytes_that_were_checked(hexagon, stand_in):
    expected = certify.check(hexagon, checker="python")
    assert run("dim", "cantor(3)", "ds", "-o", "other.cert", "--checker", "python").code == 0
    stand_in.behave(overwrite=["other.cert", hexagon])
    theorem = certify.check(hexagon, checker="verified")
    assert hexagon.read_bytes() == Path("other.cert").read_bytes()
    assert theorem.digest == expected.digest
    assert [step.evidence for step in theorem.steps] == [step.evidence for step in expected.steps]


def test_compressed_damaged_and_missing_files(hexagon):
    packed = gzip.compress(hexagon.read_bytes())
    Path("whole.cert.gz").write_bytes(packed)
    Path("cut.cert.gz").write_bytes(packed[:-20])
    assert certify.check("whole.cert.gz").checker == "verified"
    for name, reason in ("cut.cert.gz", "the file is damaged"), ("absent.cert", "cannot be read"):
        for checker in "auto", "verified":
            with pytest.raises(certify.Rejected, match=reason):
                certify.check(name, checker=checker)


@pytest.mark.parametrize(("checker", "used"), [("auto", "python"), ("verified", "verified")])
def test_a_pipe_is_read_once(hexagon, checker, used):
    os.mkfifo("pipe")
    writer = threading.Thread(target=Path("pipe").write_bytes, args=[hexagon.read_bytes()])
    writer.start()
    assert certify.check("pipe", checker=checker).checker == used
    writer.join()


def test_limits_and_jobs_reach_the_binary(hexagon, stand_in):
    assert run("check", hexagon, "--jobs", "3", "--limit", "depth=7").code == 0
    ((_, arguments),) = stand_in.runs
    assert "--jobs 3" in " ".join(arguments)
    assert "--limit depth=7" in " ".join(arguments)
    assert run("check", hexagon, "--limit", "total=100", *VERIFIED).code == 1


def is_running(process):
    """A process that has ended, and that nobody has waited for yet, is in the state Z."""
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(process)], capture_output=True).stdout
    return state.strip()[:1] not in (b"", b"Z")


def test_the_timeout_stops_the_binary(hexagon, stand_in):
    stand_in.behave(hang=True)
    assert run("check", hexagon, "--timeout", "1").code == 3
    assert not any(is_running(process) for process, _ in stand_in.runs)


def test_the_binary_ends_with_a_parent_that_is_killed(hexagon, stand_in):
    stand_in.behave(hang=True)
    environment = {**os.environ, "TMPDIR": str(hexagon.parent)}
    command = [sys.executable, "-m", "certify", "check", hexagon]
    with subprocess.Popen(command, env=environment) as parent:
        while not stand_in.runs and parent.poll() is None:
            time.sleep(0.02)
        parent.kill()
    ((child, _),) = stand_in.runs
    for _ in range(3000):
        if not is_running(child):
            break
        time.sleep(0.02)
    assert not is_running(child)


@pytest.mark.parametrize("to", ["html", "latex", "svg"])
def test_exports_say_who_checked(hexagon, to):
    for checker in "verified", "python":
        result = run("export", hexagon, "--to", to, "-o", "out", "--checker", checker, "--json")
        text = Path("out").read_text()
        assert result.json["checker"] == checker
        assert says_verified(text) == (checker == "verified")
        assert ("independently checked" in text.lower()) == (checker == "python")


def test_a_bundle_is_the_same_whoever_checks(hexagon):
    for checker in "verified", "python":
        assert (
            run("export", hexagon, "--to", "bundle", "-o", checker, "--checker", checker).code == 0
        )
    assert Path("verified").read_bytes() == Path("python").read_bytes()


def test_the_tally_and_junit_count_only_what_was_verified(hexagon):
    assert run("dim", "singletons(3)", "star", "-o", "defined.cert").code == 0
    result = run("check", hexagon, "defined.cert", "--junit", "out.xml")
    assert "2 of 2 certificates independently checked, 1 of them formally verified." in result.out
    assert Path("out.xml").read_text().count("formally verified") == 1
    assert run("check", hexagon, "defined.cert", "--json").json["checker"] == "python"


@pytest.mark.parametrize("checker", ["python", "verified"])
def test_the_python_interface(hexagon, checker):
    size = {"points": 1, "labels": 2, "checker": checker}
    theorems = [
        certify.dimension("hexagon()", "ds", checker=checker).theorem,
        certify.prove("hexagon()", "ds == 1", checker=checker).theorem,
        certify.hunt("vc <= 1", **size).theorem,
        certify.maximize("size", **size).theorem,
        certify.minimize("size", **size).theorem,
        certify.check(hexagon, claim="ds > 1", checker=checker),
        bounds("cantor(2)", 0.1, 0.1, checker=checker).theorem,
    ]
    assert {theorem.checker for theorem in theorems} == {checker}


@pytest.mark.usefixtures("hexagon")
def test_the_pytest_plugin(stand_in, monkeypatch):
    def outcome(checker):
        command = [sys.executable, "-m", "pytest", "claims.toml", "--certify-checker", checker]
        return subprocess.run([*command, "--junit-xml=out.xml"], capture_output=True, text=True)

    write_manifest()
    assert outcome("verified").returncode == 0
    assert 'name="checker" value="verified"' in Path("out.xml").read_text()
    stand_in.behave(last=NOT_COVERED)
    refused = outcome("verified")
    assert (refused.returncode, "the rule chains" in refused.stdout) == (1, True)
    monkeypatch.setenv(VARIABLE, NONE)
    assert "the verified checker is missing" in outcome("verified").stderr
