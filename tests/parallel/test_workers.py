"""Timeouts, Ctrl-C, killed solvers and full disks. Waits are for events, not for speed."""

import errno
import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import pytest
from certificates import certificate, run
from records import VOCABULARY

import certify
from certify import families
from certify.model.errors import InputError, InternalError
from certify.model.settings import Settings
from certify.parallel import workers
from certify.provers.goals import Finding, step
from certify.provers.sat import lrat
from certify.runs import proving
from certify.runs.ledger import Ledger

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
HARD = "rand(100, 2000, 2)"


def wait_for(condition):
    for _ in range(1200):
        if found := condition():
            return found
        time.sleep(0.05)
    raise AssertionError("it never happened")


def children(pid):
    files = Path(f"/proc/{pid}/task").glob("*/children")
    return [int(child) for file in files for child in file.read_text().split()]


def is_gone(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rsplit(")")[-1].split()[0] == "Z"
    except OSError:
        return True


COMMAND = ["prove", "rand(30, 200, 2)", "vc <= 6", "--engine", "sat"]
SIGNALS = {"ctrl-c": signal.SIGINT, "terminate": signal.SIGTERM, "hang up": signal.SIGHUP}


def default_signals():
    for number in SIGNALS.values():
        signal.signal(number, signal.SIG_DFL)


@contextmanager
def in_the_solver(folder, program=("-m", "certify"), **options):
    """A command that has reached the solver."""
    (folder / "scratch").mkdir()
    with subprocess.Popen(
        [sys.executable, *program, *COMMAND, "--json", "-o", folder / "a.cert"],
        env={**os.environ, "TMPDIR": str(folder / "scratch")},
        **{"stdout": subprocess.PIPE, "preexec_fn": default_signals, **options},
    ) as process:
        try:
            wait_for(lambda: any(p.stat().st_size for p in folder.rglob("*.lrat")))
            yield process
        finally:
            process.kill()


@pytest.fixture
def solving(tmp_path):
    """A command that is inside the solver, and its worker."""
    with in_the_solver(tmp_path) as process:
        yield process, *children(process.pid)


@pytest.mark.parametrize(
    "stop",
    [
        "ctrl-c",
        "kill the solver",
        pytest.param("terminate", marks=pytest.mark.slow),
        pytest.param("hang up", marks=pytest.mark.slow),
    ],
)
def test_a_stopped_run_certifies_its_interval(solving, tmp_path, stop):
    process, worker = solving
    if stop == "kill the solver":
        os.kill(worker, signal.SIGKILL)
    else:
        process.send_signal(SIGNALS[stop])
    report = json.loads(process.communicate()[0])
    assert (process.returncode, report["status"]) == (3, "undecided")
    assert certify.check(tmp_path / "a.cert").claims == ["0 <= vc <= 7"]
    assert wait_for(lambda: is_gone(worker))
    assert not list((tmp_path / "scratch").iterdir())


def test_the_solver_dies_with_a_killed_parent(solving, tmp_path):
    process, worker = solving
    process.kill()
    assert wait_for(lambda: is_gone(worker))
    assert not (tmp_path / "a.cert").exists()


@pytest.mark.slow
def test_the_solver_dies_with_its_parent_outside_linux(tmp_path):
    program = (
        "import sys, certify.cli, certify.parallel.workers as workers;"
        "workers.has_lifelines = lambda: False; sys.exit(certify.cli.main())"
    )
    with in_the_solver(tmp_path, ["-c", program]) as process:
        worker, watcher = children(process.pid)
        process.kill()
        assert wait_for(lambda: is_gone(worker) and is_gone(watcher))


def test_a_watcher_ends_with_its_worker(monkeypatch):
    monkeypatch.setattr(workers, "has_lifelines", lambda: False)
    workers.dismiss()
    before = children(os.getpid())
    assert workers.call(partial(abs, -1), float("inf")) == 1
    workers.dismiss()
    assert children(os.getpid()) == before


@pytest.mark.slow
def test_closing_the_terminal_keeps_the_interval(tmp_path):
    import fcntl
    import termios

    def own_the_terminal():
        default_signals()
        os.setsid()
        fcntl.ioctl(1, termios.TIOCSCTTY, 0)

    window, terminal = os.openpty()
    streams = {"stdout": terminal, "stderr": terminal}
    with in_the_solver(tmp_path, preexec_fn=own_the_terminal, **streams) as process:
        os.close(terminal)
        os.close(window)
        assert process.wait(60) == 3
    assert certify.check(tmp_path / "a.cert").claims == ["0 <= vc <= 7"]


@pytest.mark.slow
def test_nohup_is_respected(tmp_path):
    ignore = partial(signal.signal, signal.SIGHUP, signal.SIG_IGN)
    with in_the_solver(tmp_path, preexec_fn=ignore) as process:
        status = Path(f"/proc/{process.pid}/status").read_text()
    ignored = int(status.partition("SigIgn:")[2].split()[0], 16)
    assert ignored >> (signal.SIGHUP - 1) & 1


@pytest.mark.parametrize("engine", ["search", "sat"])
def test_a_timeout_gives_an_interval(engine, tmp_path):
    workers.dismiss()
    before = children(os.getpid())
    result = run(
        "dim", HARD, "vc", "--engine", engine, "--timeout", 1, "-o", tmp_path / "a.cert", "--json"
    )
    bounds = result.json["results"]["vc"]
    assert (result.code, bounds["upper"]) == (3, 10)
    assert certify.check(tmp_path / "a.cert").bounds["vc"] == (bounds["lower"], 10)
    workers.dismiss()
    assert children(os.getpid()) == before


def test_a_slow_task_does_not_hold_up_the_next():
    tasks = [partial(map, time.sleep, [600]), partial(range, 1)]
    events = workers.run(tasks, patience=0.01)
    assert next(events) == (1, 0)
    events.close()


def test_input_that_comes_during_a_task_does_not_kill_the_worker():
    """The operating system may signal a task's own arrival after the worker has begun it."""
    worker = workers.Worker()
    worker.start(partial(map, time.sleep, [0, 0.2, 0]), worker.mailbox)
    messages = (message for _, message in iter(partial(worker.mailbox.get, timeout=60), None))
    assert next(messages) is None
    worker.start(partial(range, 1), worker.mailbox)
    try:
        for expected in None, None, workers.Ended(), 0, workers.Ended():
            assert next(messages) == expected
    finally:
        worker.kill()


def test_workers_need_no_standard_input():
    command = [sys.executable, "-m", "certify", "dim", "hexagon()", "graph", "--engine", "sat"]
    done = subprocess.run(command, preexec_fn=partial(os.close, 0), timeout=60, check=False)
    assert done.returncode == 0


def test_a_fault_in_a_worker_is_reported_as_ours():
    with pytest.raises(InternalError, match="ZeroDivisionError"):
        workers.call(partial(divmod, 1, 0), float("inf"))


def test_a_bound_too_slow_to_check_is_left_out(monkeypatch):
    check = proving.check_own

    def impatient(certificate, settings, scratch, deadline, statement):
        return check(certificate, settings, scratch, deadline if deadline == float("inf") else 0)

    monkeypatch.setattr(proving, "check_own", impatient)
    result = certify.dimension("hexagon()", "ds", engine="sat", timeout=60)
    assert (result.lower, result.upper) == (2, 2)
    result = certify.dimension("hexagon()", "natarajan", engine="sat", timeout=60)
    assert (result.lower, result.upper) == (1, 2)


@pytest.mark.slow
def test_a_slow_check_costs_only_its_own_quantity(tmp_path):
    def upper(dimension, size):
        return [
            Finding([step("replay", dimension=dimension, size=size)], upper=size - 1, costly=True)
        ]

    source, settings = families.rand(100, 3000, 2), Settings()
    graph, vc = map(settings.vocabulary.quantity, ("graph", "vc"))
    ledger = Ledger({}, [], {graph: upper(graph, 10), vc: upper(vc, 13)})
    for seconds in 2, 8, 32:  # a busy machine needs longer for the quick one
        if (slow := proving._slow_to_check(source, ledger, settings, tmp_path, seconds)) == [
            "graph"
        ]:
            break
    assert slow == ["graph"]


def test_check_timeout_bounds_an_endless_replay(tmp_path):
    endless = step("replay", dimension="vc", size=10)
    cls = families.rand(200, 4000, 2).definition
    (tmp_path / "a.cert").write_bytes(certificate(cls, "vc <= 9", endless))
    result = run("check", tmp_path / "a.cert", "--timeout", 0.5, "--json")
    assert (result.code, result.json["status"]) == (3, "undecided")


@pytest.mark.parametrize("fault", [OSError(errno.ENOSPC, "No space left"), KeyboardInterrupt()])
def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch, fault):
    def fail(descriptor):
        raise fault

    (path := tmp_path / "a.cert").write_text("old")
    result = certify.dimension("hexagon()", "graph")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises((InputError, KeyboardInterrupt)):
        result.certificate.save(path)
    assert [(p, p.read_text()) for p in tmp_path.iterdir()] == [(path, "old")]


def test_a_full_disk_is_an_error():
    result = run("dim", "hexagon()", "graph", "-o", "/dev/full")
    assert (result.code, "No space left" in result.err) == (2, True)


def test_a_proof_that_the_solver_could_not_finish_writing(tmp_path):
    from certify.model.parsing import parse_class
    from certify.provers.tables.encoder import encode

    hexagon = parse_class(families.hexagon())
    (log := tmp_path / "a.lrat").write_text("200 1 0 3 4 0\n201 0 5")
    with pytest.raises(OSError, match="cut short"):
        lrat.transcribe(encode("shattering", hexagon, "natarajan", 2, VOCABULARY), log)
