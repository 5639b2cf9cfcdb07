"""docs/papers.md: it has every statement, and its commands do what it says."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from certificates import run

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/papers.md").read_text("utf-8")
ROWS = [line.split(" | ") for line in PAGE.splitlines() if re.match(r"\| [A-Z]", line)]
COMMANDS = [
    (command, int(code or 0))
    for row in ROWS
    for command, code in re.findall(r"`((?:certify|python) [^`]+)`(?: \(exit (\d)\))?", row[1])
]


@pytest.mark.slow
@pytest.mark.parametrize(("command", "code"), COMMANDS)
def test_a_command_exits_as_the_page_says(command, code, monkeypatch):
    monkeypatch.chdir(ROOT)
    program, *arguments = shlex.split(command)
    if program == "certify":
        assert run(*arguments).code == code
    else:
        assert subprocess.run([sys.executable, *arguments], check=False).returncode == code


def test_each_row_has_a_check_and_each_named_test_exists():
    sources = "".join(path.read_text("utf-8") for path in Path(__file__).parent.glob("*.py"))
    for _, check, *_ in ROWS:
        assert re.match(r"`(certify |python |test_)|Nothing finite to check", check)
        for name in re.findall(r"`(test_\w+)`", check):
            assert f"def {name}(" in sources


def test_no_numbered_statement_is_left_out():
    heads = " ".join(row[0] for row in ROWS)
    kinds = "Theorem|Lemma|Definition|Example|Claim|Corollary|question|Conjecture"
    assert {int(n) for n in re.findall(rf"(?:{kinds}) (\d+)\b(?!\.)", heads)} == set(range(1, 32))
    for kind, numbers in ("Lemma", (1, 2)), ("Theorem", range(3, 8)), ("Exercise", range(1, 8)):
        assert all(f"{kind} 3.{n}," in heads for n in numbers)
