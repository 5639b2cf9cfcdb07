import pytest
from certificates import run
from stand_in_checker import StandIn

from certify.verified.binary import VARIABLE


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    """A stand-in for the verified checker is at hand. The test runs in a folder of its own."""
    program = StandIn(tmp_path)
    monkeypatch.setenv(VARIABLE, str(program.program))
    monkeypatch.chdir(tmp_path)
    return program


@pytest.fixture
def hexagon(tmp_path):
    """A certificate of ds == 2 and natarajan == 1."""
    path = tmp_path / "hexagon.cert"
    assert run("dim", "hexagon()", "ds", "natarajan", "-o", path, "--checker", "python").code == 0
    return path
