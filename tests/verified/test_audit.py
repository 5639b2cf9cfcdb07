"""Each build of the verified checker audits it, and must notice every way round the kernel."""

import re
import subprocess

import pytest

from certify.lean.process import choose_toolchain
from certify.model.lean_sources import SOURCES

IMPORT = re.compile(r"^import (\S+)", re.MULTILINE)
HONEST = """
def count : Nat → Nat
  | 0 => 0
  | n + 1 => count n + 1
theorem main (p : Prop) : p ∨ ¬ p := Classical.em p
"""


def audit(lean, folder, source):
    command = (SOURCES / "Audit" / "Command.lean").read_text(encoding="utf-8")
    (folder / "a.lean").write_text(f"{command}{HONEST}{source}\n#audit main\n", encoding="utf-8")
    environment, _ = choose_toolchain(folder, None)
    return subprocess.run(
        [lean, "a.lean"], cwd=folder, env=environment, capture_output=True, text=True
    )


@pytest.mark.slow
def test_the_axioms_are_printed(lean_program, tmp_path):
    result = audit(lean_program, tmp_path, "")
    assert result.returncode == 0
    assert "main depends on the axioms propext, Classical.choice, Quot.sound" in result.stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("axiom wish : False", "depends on the axiom wish"),
        ("theorem quick : count 3 = 3 := by native_decide", "depends on the axiom quick._native"),
        (
            "def zero (_ : Nat) := 0\n@[csimp] private theorem swap : @count = @zero := sorry",
            "depends on the axiom sorryAx",
        ),
        ("@[implemented_by count] def zero (_ : Nat) := 0", "zero has implemented_by"),
        ('@[extern "abs"] def zero (_ : UInt32) : UInt32 := 0', "zero is extern"),
        ("unsafe def zero : Nat := 0", "zero is unsafe"),
        ("partial def spin (n : Nat) : Nat := spin n", "spin is partial"),
        ("def one := 1\nunsafe def one._unsafe_rec := 2", "_unsafe_rec is unsafe"),
        ("def one := 1\ndef one._unsafe_rec := 2", "poses as a twin"),
        ("@[export lean_nat_log2] def zero (_ : Nat) := 0", "zero is exported"),
        ("@[init] def start : IO Unit := pure ()", "start runs at the start"),
    ],
)
def test_a_way_round_the_kernel_fails(lean_program, tmp_path, source, reason):
    result = audit(lean_program, tmp_path, source)
    assert result.returncode == 1
    assert reason in result.stdout


def imports_of(path):
    return IMPORT.findall(path.read_text(encoding="utf-8"))


def test_a_build_runs_the_audit():
    assert '"Audit"' in re.search("defaultTargets.*", (SOURCES / "lakefile.toml").read_text())[0]
    assert "\n#audit Certify.check_sound\n" in (SOURCES / "Audit.lean").read_text()
    assert "Checker" in imports_of(SOURCES / "Audit.lean")


def test_no_source_turns_the_kernel_off_or_imports_the_compiler():
    for path in (SOURCES / "Checker").rglob("*.lean"):
        assert "set_option debug" not in path.read_text(encoding="utf-8"), path
        assert not any(module.split(".")[0] == "Lean" for module in imports_of(path)), path


@pytest.mark.parametrize(
    "path", sorted((SOURCES / "Checker" / "Trusted").rglob("*.lean")), ids=lambda path: path.stem
)
def test_trusted_files_import_only_trusted_ones(path):
    for module in imports_of(path):
        assert module == "Definitions" or module.startswith(("Checker.Trusted.", "Std."))
