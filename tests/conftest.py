import os
import shutil
import subprocess
import sys
from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import pytest
from certificates import run
from recorded_certificates import record_into

from certify.lean.process import find_lean
from certify.model.errors import InputError
from certify.provers.search import dense as search
from certify.provers.search import pieces, sparse
from certify.verified.binary import NONE, VARIABLE, find_binary, require_binary

ROOT = Path(__file__).parents[1]

# No test sees the machine's verified checker unless it asks for it. The user's setting is kept
# under another name, which xdist's workers inherit.
GIVEN_CHECKER = os.environ.setdefault("CERTIFY_TESTS_CHECKER", os.environ.get(VARIABLE, ""))
os.environ[VARIABLE] = NONE

if folder := os.environ.get("CERTIFY_TESTS_RECORD"):
    record_into(folder)


@pytest.fixture(scope="session")
def lean_program():
    """A test that asks for this is skipped where Lean is absent."""
    try:
        return find_lean()
    except InputError as error:
        if os.environ.get("CERTIFY_REQUIRE_LEAN") == "1":
            pytest.fail(f"CERTIFY_REQUIRE_LEAN is set: {error}")
        pytest.skip("needs Lean 4, on PATH or in CERTIFY_LEAN")


@pytest.fixture(scope="session")
def checker_binary(request):
    """The verified checker's path, for slow tests: CERTIFY_CHECKER, or else the cached build."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(VARIABLE, "" if GIVEN_CHECKER == NONE else GIVEN_CHECKER)
        if find_binary() is None:
            request.getfixturevalue("lean_program")
        return require_binary()


@pytest.fixture
def checker_at_hand(checker_binary, monkeypatch):
    """Commands and the API find the verified checker."""
    monkeypatch.setenv(VARIABLE, str(checker_binary))


class Share(NamedTuple):
    """Every `stride`-th of a test's cases."""

    stride: int

    def of(self, cases):
        return list(islice(cases, 0, None, self.stride))


@pytest.fixture(params=[10, pytest.param(1, marks=pytest.mark.slow)], ids=["sample", "all"])
def share(request):
    """Runs a costly test twice: on a tenth of its cases, and among the slow tests on them all."""
    return Share(request.param)


@pytest.fixture
def no_greedy_search(monkeypatch):
    """Witnesses must come from the exhaustive search, and every refutation has hints."""
    for module in search, pieces, sparse:
        monkeypatch.setattr(module, "greedy_search", lambda *arguments: None)
    monkeypatch.setattr(search, "FEW_HINTS", -1)


@pytest.fixture
def small_pieces(monkeypatch):
    """Budgets so small that tiny tables are cut into pieces, by orbits where there are any."""
    monkeypatch.setattr(search, "SHORT", 0)
    monkeypatch.setattr(pieces, "SHORT", 2)
    monkeypatch.setattr(pieces, "LONG", 12)
    monkeypatch.setattr(pieces, "WINDOW", 5)


@pytest.fixture
def always_local(monkeypatch):
    monkeypatch.setattr(sparse, "suits", lambda table: True)


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built") / "proofs"
    shutil.copytree(ROOT / "examples/ci/proofs", folder, ignore=shutil.ignore_patterns("*.cert"))
    assert run("prove", folder / "claims.toml").code == 0
    return folder


@pytest.fixture
def proofs(built, tmp_path):
    """The example manifest with its three certificates, in a folder that a test may change."""
    return Path(shutil.copytree(built, tmp_path / "proofs"))


@pytest.fixture
def cluster(tmp_path):
    """A scheduler on loopback, a client of it, and two worker processes."""
    distributed = pytest.importorskip("distributed")
    with ExitStack() as stack:
        scheduler = stack.enter_context(
            distributed.LocalCluster(
                n_workers=0,
                host="127.0.0.1",
                dashboard_address=None,
                scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
            )
        )
        address = scheduler.scheduler_address
        command = [sys.executable, "-m", "distributed.cli.dask_worker", address, "--no-nanny"]
        command += ["--host=127.0.0.1", "--nthreads=1", "--no-dashboard"]
        command += ["--dashboard-address=127.0.0.1:0", f"--local-directory={tmp_path}"]
        for _ in range(2):
            worker = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL))
            stack.callback(worker.kill)
        client = stack.enter_context(distributed.Client(address, set_as_default=False))
        client.wait_for_workers(2, timeout=60)
        yield address, client
