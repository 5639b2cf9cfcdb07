"""The example scripts, and the Python on the page for learning."""

import re
import runpy
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def output(script, arguments, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", [script, *arguments])
    runpy.run_path(str(ROOT / "examples" / script), run_name="__main__")
    return capsys.readouterr().out


def test_the_learning_curves_lie_within_their_bounds(tmp_path, monkeypatch, capsys):
    plot = tmp_path / "curves.svg"
    text = output("learning_curves.py", ["--n", "4", "--plot", str(plot)], monkeypatch, capsys)
    good, bad, claim_9, theorem_7, any_erm = (int(s.split()[0]) for s in text.splitlines()[1:])
    assert good <= claim_9 < theorem_7 <= bad <= any_erm
    assert "<svg" in plot.read_text("utf-8")


def test_the_printed_bound_of_theorem_28_fails_only_for_large_d(monkeypatch, capsys):
    lines = output("theorem28.py", [], monkeypatch, capsys).splitlines()
    assert [line[:19] for line in lines if "fails" in line] == [
        "all_functions(5, 2)",
        "all_functions(7, 2)",
    ]


def test_the_page_shows_true_values():
    page, names, shown = (ROOT / "docs/learning.md").read_text("utf-8"), {}, 0
    for line in "".join(re.findall(r"```python\n(.*?)```", page, re.S)).splitlines():
        code, _, comment = line.partition("#")
        if re.match(r" (\d|array)", comment):
            assert repr(eval(code, names)) == comment.strip()
            shown += 1
        else:
            exec(code, names)
    assert shown == 5
