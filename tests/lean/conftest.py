import pytest
from certificates import run

from certify.lean.process import run_lean
from certify.verifier import verify


@pytest.fixture
def lean(tmp_path, lean_program):
    """Runs Lean on a text. A test that asks for this is skipped where Lean is absent."""

    def on(text):
        (tmp_path / "test.lean").write_text(text, encoding="utf-8")
        return run_lean(["test.lean"], tmp_path, None)

    return on


@pytest.fixture
def certified(tmp_path):
    """The path and the theorem of the certificate that a command writes."""

    def by(*arguments):
        path = tmp_path / "test.cert"
        result = run(*arguments, "-o", path)
        assert result.code in (0, 4), result
        return path, verify(path)

    return by
