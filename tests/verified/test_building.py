"""Finding and building the verified checker, with shell scripts in place of Lean and Lake."""

import os
import signal
import subprocess
import sys
import time

import pytest
from certificates import run

from certify.model.errors import InputError
from certify.model.lean_sources import SOURCES
from certify.verified import binary
from certify.verified.binary import VARIABLE, find_binary, require_binary

BUILD = [sys.executable, "-m", "certify.verified"]
SUCCEEDS = """
test -f lakefile.toml -a -f library/Definitions.lean -a ! -e .lake || exit 9
echo "✔ [1/2] Built Definitions"
mkdir -p .lake/build/bin
cp "$STAND_IN" .lake/build/bin/certify-checker
"""


class Toolchain:
    def __init__(self, folder):
        self.folder = folder
        self.cache = folder / "cache"
        self.log = folder / "builds"
        self.log.touch()
        self._write("lean", "echo 'Lean (version 4.33.0, stand-in)'")
        self.lake(SUCCEEDS)

    def _write(self, name, script):
        (self.folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (self.folder / name).chmod(0o755)

    def lake(self, script):
        self._write("lake", f"echo $$ >> '{self.log}'\n{script}")

    @property
    def builds(self):
        return len(self.log.read_text().split())

    def wait_for_lake(self, parent):
        while not self.builds and parent.poll() is None:
            time.sleep(0.02)


@pytest.fixture
def toolchain(tmp_path, monkeypatch, stand_in):
    found = Toolchain(tmp_path)
    monkeypatch.delenv(VARIABLE)
    monkeypatch.setenv("STAND_IN", str(stand_in.program))
    monkeypatch.setenv("CERTIFY_LEAN", str(tmp_path / "lean"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(found.cache))
    return found


def test_only_verified_builds_and_only_once(toolchain, hexagon):
    assert run("check", hexagon, "--json").json["checker"] == "python"
    assert not toolchain.cache.exists()
    first = run("check", hexagon, "--json", "--checker", "verified")
    assert first.json["checker"] == "verified"
    assert "[1/2] Built Definitions" in first.err
    for checker in "auto", "verified":
        later = run("check", hexagon, "--json", "--checker", checker)
        assert (later.json["checker"], later.err) == ("verified", "")
    assert toolchain.builds == 1


def test_the_timeout_starts_after_the_build(toolchain, hexagon, monkeypatch):
    """A build that takes an hour, by the clocks that set and that test the deadline."""

    def clock():
        return time.monotonic() + 3600 * toolchain.builds

    for module in "runs.checking", "verified.checking":
        monkeypatch.setattr(f"certify.{module}.monotonic", clock)
    assert run("check", hexagon, "--checker", "verified", "--timeout", "600").code == 0


def test_other_sources_have_another_binary(toolchain, monkeypatch):
    first = require_binary()
    changed = {**binary._sources(), "library/Definitions.lean": b"-- changed"}
    monkeypatch.setattr(binary, "_sources", lambda: changed)
    assert find_binary() is None
    assert require_binary() != first


def test_the_sources_are_all_of_the_project_and_nothing_that_lake_wrote():
    files = (path.relative_to(SOURCES) for path in SOURCES.rglob("*") if path.is_file())
    assert set(binary._sources()) == {
        path.as_posix() for path in files if ".lake" not in path.parts
    }


def test_two_builds_at_once_are_one(toolchain):
    toolchain.lake(f"while [ ! -e '{toolchain.folder}/go' ]; do sleep 0.02; done\n{SUCCEEDS}")
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(BUILD, **streams) as first:
        toolchain.wait_for_lake(first)
        with subprocess.Popen(BUILD, **streams) as second:
            said = second.stderr.readline()
            (toolchain.folder / "go").touch()
            paths = {each.communicate()[0].strip() for each in (first, second)}
    assert "waiting for another process" in said
    assert (paths, toolchain.builds) == ({str(find_binary())}, 1)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_an_interrupted_build_leaves_no_binary_and_is_done_again(toolchain, number):
    toolchain.lake("mkdir .lake; sleep 600")
    with subprocess.Popen(BUILD, stderr=subprocess.DEVNULL) as build:
        toolchain.wait_for_lake(build)
        build.send_signal(number)
    assert find_binary() is None
    toolchain.lake(SUCCEEDS)
    assert sorted(os.listdir(require_binary().parent)) == ["certify-checker", "lock"]


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("echo 'error: Main.lean:3:0: unknown identifier'; exit 1", "unknown identifier"),
        (f"{SUCCEEDS}echo 'warning: Main.lean:3:0: declaration uses `sorry`'", "sorry"),
    ],
)
def test_a_failed_or_unproved_build_gives_no_binary(toolchain, hexagon, script, reason):
    toolchain.lake(script)
    result = run("check", hexagon, "--checker", "verified")
    assert (result.code, reason in result.err, find_binary()) == (2, True, None)


def test_a_cache_that_cannot_be_written_names_the_remedy(toolchain):
    toolchain.cache.write_text("not a folder")
    assert find_binary() is None
    with pytest.raises(InputError, match="Set XDG_CACHE_HOME"):
        require_binary()


@pytest.mark.parametrize("absent", ["lean", "lake"])
def test_without_lean_the_error_says_how_to_get_it(toolchain, absent):
    (toolchain.folder / absent).unlink()
    with pytest.raises(InputError, match=r"the verified checker is missing.*Install Lean 4\.33"):
        require_binary()


def test_a_variable_that_names_no_program_is_an_error(hexagon, monkeypatch):
    monkeypatch.setenv(VARIABLE, str(hexagon))
    result = run("check", hexagon)
    assert (result.code, "which is no program" in result.err) == (2, True)
    assert run("check", hexagon, "--checker", "python").code == 0
