"""The pytest plugin, JUnit XML, and the commands of the CI examples."""

import inspect
import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from certificates import run

from certify.exports.junit import Case, write_junit

ROOT = Path(__file__).parents[2]


def pytest_in(folder, *options):
    """The exit code, the output, and for each test its failure message or None."""
    command = [sys.executable, "-m", "pytest", "-p", "certify.pytest_plugin", "--junitxml=out.xml"]
    done = subprocess.run(
        [*command, "--strict-markers", *options],
        cwd=folder,
        env={**os.environ, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
    )
    cases = ElementTree.parse(folder / "out.xml").iter("testcase")
    return done.returncode, done.stdout, {c.get("name"): c.findtext("failure") for c in cases}


def test_each_claim_is_a_test(proofs):
    code, _, tests = pytest_in(proofs.parent, "-m", "certify")
    assert (code, tests) == (0, dict.fromkeys(["rules.cert", "hexagon.cert", "sauer.cert"]))


def test_stale_missing_and_unlisted_certificates_fail(proofs):
    (proofs / "sauer.cert").rename(proofs / "stray.cert")
    with (proofs / "rules.csv").open("a") as table:
        table.write("new_rule,1,0,0,0\n")
    code, out, tests = pytest_in(proofs.parent)
    assert code == 1
    assert tests["hexagon.cert"] is None
    assert "another class" in tests["rules.cert"]
    assert "cannot be read" in tests["sauer.cert"]
    assert "is not listed" in tests["stray.cert"]
    assert "Traceback" not in out


def test_an_empty_manifest_and_a_lost_class_file_fail(proofs):
    (proofs / "rules.csv").unlink()
    (proofs / "more").mkdir()
    (proofs / "more/claims.toml").touch()
    code, _, tests = pytest_in(proofs.parent)
    assert code == 1
    assert "there are no certificates" in tests["claims.toml"]
    assert re.match(r"error: .*proof 1: .*rules\.csv", tests["rules.cert"])


def test_a_malformed_manifest_is_a_collection_error(tmp_path):
    (tmp_path / "claims.toml").write_text('[[proof]]\ncertficate = "a.cert"\n')
    code, out, _ = pytest_in(tmp_path)
    assert code == 2
    assert "proof 1: unknown key 'certficate'" in out
    assert "InputError" not in out


UNRELATED = 'version = 3\n[token]\nissuer = "us"\n'


@pytest.mark.parametrize("unrelated", [False, True])
def test_a_project_without_a_manifest_runs_only_its_own_tests(tmp_path, unrelated):
    (tmp_path / "test_own.py").write_text("def test_sum():\n    assert 1 + 1 == 2\n")
    if unrelated:
        (tmp_path / "claims.toml").write_text(UNRELATED)
    code, _, tests = pytest_in(tmp_path, "-W", "error", "-p", "no:cacheprovider")
    assert (code, tests) == (0, {"test_sum": None})


def test_a_file_that_may_be_a_broken_manifest_is_never_passed_over(tmp_path):
    texts = {
        "misspelt_heading": '[[prof]]\nclaim = "vc == 1"\n',
        "misspelt_keys": '[[Proofs]]\nclam = "vc == 1"\n',
        "no_heading": 'file = "a.cert"\n',
        "commented_out": 'title = "ours"\n# [[proof]]\n',
        "not_toml": "<<<<<<< HEAD\n",
        "newer": "version = 2\n",
        "overwritten": UNRELATED,
    }
    for name, text in texts.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "claims.toml").write_text(text)
    (tmp_path / "overwritten/a.cert.gz").touch()
    code, out, _ = pytest_in(tmp_path)
    assert code == 2
    assert set(re.findall(r"--ignore=.*/(\w+)/claims.toml", out)) == set(texts)


def test_under_pytest_6_the_hook_takes_the_old_arguments(monkeypatch):
    """.ci/installation runs the real pytest 6."""
    monkeypatch.delattr(pytest, "version_tuple")
    hook = runpy.run_path(ROOT / "certify/pytest_plugin.py")["pytest_collect_file"]
    assert list(inspect.signature(hook).parameters) == ["path", "parent"]
    assert hook("test_own.py", None) is None


@pytest.mark.parametrize(
    ("option", "reason"),
    [("--certify-timeout=0", "time ran out"), ("--certify-limit=line=10", "past the line limit")],
)
def test_the_plugins_options_reach_the_verifier(proofs, option, reason):
    code, _, tests = pytest_in(proofs.parent, option, "-k", "hexagon")
    assert code == 1
    assert reason in tests["hexagon.cert"]


def test_loading_the_plugin_loads_nothing_else():
    script = (
        "import sys, pytest; before = set(sys.modules); import certify.pytest_plugin; "
        "print(*sorted(set(sys.modules) - before))"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert loaded.split() == ["certify", "certify.pytest_plugin"]


def test_junit_reports_each_certificate(proofs, tmp_path):
    (proofs / "sauer.cert").write_text("{}\n")
    assert run("check", proofs, "--junit", tmp_path / "out.xml").code == 1
    suite = ElementTree.parse(tmp_path / "out.xml").find("testsuite")
    assert [suite.get(key) for key in ("tests", "failures", "errors")] == ["3", "1", "0"]
    failed = {Path(case.get("name")).name: case.findtext("failure") for case in suite if len(case)}
    assert list(failed) == ["sauer.cert"]
    assert "not a certificate" in failed["sauer.cert"]


def test_junit_keeps_names_as_text_and_a_timeout_is_an_error(tmp_path):
    write_junit(tmp_path / "out.xml", [Case('<a>&"\0\udc80é', "undecided", "]]>\x1b[31m", 1.5)])
    suite = ElementTree.parse(tmp_path / "out.xml").find("testsuite")
    assert (suite.get("errors"), suite.get("time")) == ("1", "1.500")
    assert suite[0].get("name") == '<a>&"\\x00\\udc80é'
    assert suite[0].findtext("error") == "]]>\\x1b[31m"


@pytest.mark.parametrize(
    "name",
    [
        ".pre-commit-hooks.yaml",
        "examples/ci/pre-commit-config.yaml",
        "examples/ci/github-actions.yml",
    ],
)
def test_the_examples_commands_pass_and_can_fail(proofs, monkeypatch, name):
    found = re.findall(
        r"(?:entry|run): certify (.*)(?:\s+args: \[(.*)\])?", (ROOT / name).read_text()
    )
    commands = [shlex.split(" ".join(words)) for words in found]
    monkeypatch.chdir(proofs.parent)
    assert {run(*command).code for command in commands} == {0}
    shutil.copy(proofs / "hexagon.cert", proofs / "rules.cert")
    assert {run(*command).code for command in commands} == {1}


def test_a_project_with_its_own_module_named_certify(tmp_path):
    (tmp_path / "certify.py").write_text("OWN = True")
    (tmp_path / "test_own.py").write_text("import certify\ndef test_it(): assert certify.OWN")
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-W", "error"], cwd=tmp_path, check=False
    )
    assert done.returncode == 0
