"""Whatever goes wrong, nothing passes silently. These use a stand-in for Lean, or none."""

import fcntl
import json
import signal
import subprocess
import sys
import time

import pytest
from certificates import run

from certify import InputError, Rejected
from certify.lean import check, export


@pytest.fixture
def hexagon(certified):
    return certified("dim", "hexagon()", "natarajan")


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    def install(code):
        (tmp_path / "stand_in.py").write_text(code)
        program = tmp_path / "lean"
        # No exec: like some launchers, it leaves the work to a child.
        program.write_text(f'#!/bin/sh\n"{sys.executable}" "{tmp_path}/stand_in.py"\nexit $?\n')
        program.chmod(0o755)
        monkeypatch.setenv("CERTIFY_LEAN", str(program))

    return install


def says(text, severity="information", line=10**6):
    return f"print({json.dumps({'severity': severity, 'pos': {'line': line}, 'data': text})!r})\n"


def lists(axioms, name="Certify.claim"):
    return says(f"'{name}' depends on axioms: [{axioms}]")


@pytest.mark.parametrize(
    ("code", "error", "reason"),
    [
        (lists("propext,\n sorryAx"), Rejected, "sorryAx"),
        (lists("Certify.x"), Rejected, "Certify.x"),
        (lists("Certify.x._native.native_decide.ax_1_1.y"), Rejected, "rests on the axiom"),
        (says("it is false", "error") + lists("propext"), Rejected, "it is false"),
        (says("unknown tactic", "error", 200) + "exit(1)", InputError, "certify's library"),
        (lists("propext") + "exit(134)", InputError, "exit status 134"),
        (lists("propext", "Certify.other"), InputError, "did not list the axioms"),
        (lists("propext") * 2, InputError, "did not list the axioms"),
        ("", InputError, "did not list the axioms"),
    ],
)
def test_only_a_clean_acceptance_counts(hexagon, stand_in, code, error, reason):
    stand_in(code)
    with pytest.raises(error, match=reason):
        check(*hexagon, None)


def test_a_silent_lrat_checker_has_accepted_nothing(certified, stand_in):
    stand_in(lists("propext", "refute"))
    with pytest.raises(InputError, match="could not run its LRAT checker"):
        check(*certified("hunt", "ds <= natarajan", "--points", 2, "--labels", 2), None)


@pytest.mark.parametrize(("setting", "cause"), [("", "not on PATH"), ("nowhere", "no program")])
def test_without_lean_the_message_says_how_to_install_it(hexagon, monkeypatch, setting, cause):
    monkeypatch.setenv("CERTIFY_LEAN", setting)
    monkeypatch.setenv("PATH", str(hexagon[0].parent))
    with pytest.raises(InputError, match=f"{cause}.*conda-forge lean4.*CERTIFY_LEAN"):
        check(*hexagon, None)
    assert run("check", "--lean", hexagon[0]).code == 2
    assert "theorem claim" in export(*hexagon)


@pytest.fixture
def lock(tmp_path, stand_in):
    """A file that the stand-in locks, and then marks, for as long as it lives."""
    path = tmp_path / "lock"
    path.touch()
    stand_in(
        f"import fcntl, time\nfile = open({str(path)!r}, 'w')\nfcntl.flock(file, fcntl.LOCK_EX)\n"
        "print('held', file=file, flush=True)\ntime.sleep(100)\n"
    )
    return path


def eventually(condition):
    return any(condition() or time.sleep(0.05) for _ in range(600))


def is_free(lock):
    with lock.open() as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
    return True


def test_a_timeout_leaves_no_process(hexagon, lock):
    with pytest.raises(TimeoutError):
        check(*hexagon, 1)
    assert eventually(lambda: is_free(lock))


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_a_signal_leaves_no_process(hexagon, lock, number):
    command = [sys.executable, "-m", "certify", "check", "--lean", hexagon[0]]
    default = {"preexec_fn": lambda: signal.signal(number, signal.SIG_DFL)}  # also under nohup
    with subprocess.Popen(command, **default) as process:
        assert eventually(lock.read_text)
        process.send_signal(number)
    assert process.returncode != 0
    assert eventually(lambda: is_free(lock))


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (("dim", "warmuth()", "teaching"), "no definition of teaching"),
        (("prove", "warmuth()", "vc == 2 and growth(2) == 4"), r"no definition of growth\(2\)"),
        (("prove", "warmuth()", "2 ** (vc - 1) == 2"), "exponent holds a minus sign"),
        (("prove", "rand(101, 1000, 2)", "points == 101"), "101,000 cells"),
        (("prove", "symmetric(hexagon(), labels=200)", "size > 5"), "would have to list"),
    ],
)
def test_a_statement_that_lean_cannot_express_is_an_error(certified, arguments, reason):
    path, theorem = certified(*arguments)
    with pytest.raises(InputError, match=reason):
        export(path, theorem)
    with pytest.raises(InputError, match=reason):
        check(path, theorem, None)


def test_an_export_states_every_claim_or_none(certified):
    with pytest.raises(InputError, match='cannot check "teaching == 3"'):
        export(*certified("dim", "warmuth()", "vc", "teaching"))
    with pytest.raises(InputError, match=r"no definition of a hunt.*LRAT"):
        export(*certified("hunt", "ds <= natarajan", "--points", 2, "--labels", 2))


def test_the_export_shows_the_table_and_ends_in_the_claim(hexagon):
    path, theorem = hexagon
    text = export(path, theorem)
    assert "\nimport " not in text
    for row, name in zip(theorem.cls.rows, theorem.cls.hypothesis_names, strict=True):
        assert f"  {list(row)}, -- '{name}'\n" in text
    assert text.rpartition("\ntheorem ")[2].startswith(
        "claim : Over points labels H ∧ ∃ (natarajan : Nat),\n"
        "    HasNatarajanDimension H natarajan ∧\n"
        "    (natarajan = 1) := by\n"
    )
