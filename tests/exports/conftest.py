import os
import shutil
from pathlib import Path

import pytest
from certificates import run

ROOT = Path(__file__).parents[2]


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
def program():
    def find(name):
        if found := shutil.which(name):
            return found
        if os.environ.get("CERTIFY_REQUIRE_TOOLS") == "1":
            pytest.fail(f"{name} is not installed, and CERTIFY_REQUIRE_TOOLS=1")
        pytest.skip(f"{name} is not installed")

    return find
