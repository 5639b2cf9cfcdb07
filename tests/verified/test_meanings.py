"""The verified checker's definitions against brute force: a proof cannot catch a wrong definition.

It accepts `q == v` only if v is the value of q as Lean defines it. So the two definitions agree on
a class if it accepts the value that brute force gives.
"""

import json
import subprocess
from fractions import Fraction
from random import Random

import pytest
from brute_force import all_classes, closure, evaluate, holds, random_class, reduction_tree, value
from certificates import END, lines_of, spell
from formula_models import build, python_rows, random_finite, random_number, random_truth, stated
from hunt_cases import subclasses
from random_claims import random_claim
from records import QUANTITIES, VOCABULARY

import certify
from certify.families import symmetric, tree
from certify.model.classes import table

pytestmark = pytest.mark.slow


@pytest.fixture
def follows(checker_binary):
    """Which of some claims follow from a certificate, which must be accepted."""

    def ask(lines, claims):
        command = [checker_binary, "--json", *(w for c in claims for w in ("--claim", c)), "-"]
        output = subprocess.run(command, input=spell(*lines), capture_output=True).stdout
        verdict = json.loads(output.splitlines()[-1])
        assert verdict["verdict"] == "accepted", verdict
        return dict(zip(claims, verdict["follows"], strict=True))

    return ask


def quantities_of(cls):
    read = VOCABULARY.read_class(cls.definition)
    names = [*QUANTITIES, "growth(0)", "growth(2)", "growth(9)"]
    return [name for name in names if not VOCABULARY.quantity(name).undefined_for(read)]


def certified(cls, names):
    """The lines of one certificate with the steps for each quantity."""
    each = [lines_of(certify.dimension(cls, name)) for name in names]
    return [each[0][0], *(line for lines in each for line in lines[1:-1]), END]


def as_sparse(lines, random):
    """The same certificate, with its table written by the cells that differ from a default."""
    statement, *steps = lines
    dense = statement["class"]
    if dense["kind"] != "table":
        return lines
    default = random.choice([None, *range(len(dense["labels"]))])
    listed = [[x for x, y in enumerate(row) if y != default] for row in dense["rows"]]
    cells = [[y for y in row if y != default] for row in dense["rows"]]
    sparse = {**dense, "kind": "sparse", "default": default, "rows": listed, "cells": cells}
    if {y for row in cells for y in row} <= {0, 1} and len(dense["labels"]) == 2:
        sparse["cells"] = cells if default is None else None
    return [{**statement, "class": sparse}, *steps]


def assert_values(follows, cls, rows, labels, random):
    names = quantities_of(cls)
    lines = certified(cls, names)
    claims = [f"{name} == {value(rows, labels, name)}" for name in names]
    for spelling in lines, as_sparse(lines, random):
        assert follows(spelling, claims) == dict.fromkeys(claims, True), rows


@pytest.mark.parametrize("seed", range(60))
def test_tables(follows, seed):
    random = Random(seed)
    points, labels = random.randint(1, 4), random.choice([1, 2, 2, 2, 3, 3, 4])
    gaps = random.choice([0, 0, 0.2])
    rows = random_class(random, points, labels, random.randint(1, 11), gaps)
    assert_values(follows, table(rows, labels=range(labels)), rows, labels, random)


@pytest.mark.parametrize("seed", range(10))
def test_symmetric_closures(follows, seed):
    random = Random(seed)
    labels = random.randint(2, 3)
    base = random_class(random, 3, labels, 2)
    cls = symmetric(table(base, labels=range(labels)))
    assert_values(follows, cls, closure(base, labels), labels, random)


@pytest.mark.parametrize("shape", [[0, 1], [1, 0], [[2, 0], 1], [0, [1, 2]], [[0, 3], [2, 1]]])
def test_reduction_trees(follows, shape):
    random = Random(str(shape))
    base = random_class(random, 3, 2, 2)
    cls = tree(shape, table(base, labels=range(2)))
    assert_values(follows, cls, reduction_tree(shape, base), str(shape).count("[") + 1, random)


def test_claims_mean_what_they_do_in_python(follows):
    random = Random(0)
    rows = random_class(random, 4, 2, 7)
    names = ["vc", "size", "teaching", "symmetric"]
    lines = certified(table(rows, labels=range(2)), names)
    claims = [random_claim(random, names) for _ in range(400)]
    claims += [
        "-2**2 == -4",
        "2**3**2 == 512",
        "-size // 2 == -(size + 1) // 2",
        "-size % 5 == 3",
        "size - vc - 1 == size - (vc + 1)",
        "size // 2 * 2 == size",
        "not vc < 1 < 0",
        "True or True and False",
        "not True or True",
        "1 < size != 2 == 2",
        "max(1, vc, size,) == +size",
        "0**0 == 1.0",
    ]
    assert follows(lines, claims) == {claim: holds(rows, 2, claim) for claim in claims}


@pytest.mark.parametrize("seed", range(30))
def test_extremes_of_hunts(follows, seed):
    random = Random(seed)
    points, labels = random.choice([(2, 2), (3, 2), (2, 3)])
    if seed % 2:
        scope = {"points": points, "labels": labels}
        classes = all_classes(points, labels)
    else:
        base = random_class(random, points, labels, 6)
        scope = {"within": table(base, labels=range(labels))}
        classes = subclasses(base)
    names = [name for name in QUANTITIES if labels == 2 or name not in ("vc", "und")]
    first, second, third = random.sample(names, 3)
    classes = list(classes)
    objective = f"{first} - {second}"
    assumption = f"{third} <= {value(random.choice(classes), labels, third)}"
    meeting = [rows for rows in classes if holds(rows, labels, assumption)]
    attained = [evaluate(rows, labels, objective) for rows in meeting]
    for optimize, claim in [
        (certify.maximize, f"largest({objective}) == {max(attained)}"),
        (certify.minimize, f"smallest({objective}) == {min(attained)}"),
    ]:
        lines = lines_of(optimize(objective, assume=assumption, **scope))
        assert follows(lines, [claim]) == {claim: True}


def spelt(values):
    return [str(Fraction(v)) for v in values]


def argmax(*scores):
    return scores.index(max(scores))


@pytest.mark.parametrize("seed", range(10))
def test_expressions_mean_what_they_do_in_python(follows, seed):
    """A setting is accepted only if it meets `where`, which here says what each value is."""
    random = Random(seed)
    scope = {name: random.randint(-3, 3) for name in "xab"}
    scope |= {"y": random.randint(0, 3), "s": random.random() < 0.5, "r": Fraction(seed - 5, 4)}
    sources = [random_number(random, 3) for _ in range(20)]
    sources += [f"(1 if {random_truth(random, 3)} else 0)" for _ in range(20)]
    sources += [
        "-r**2 + r**0 - r / 4 * 2",
        "x - a - b - (x - a) + (a + b) + +r",
        "-x % 3 + x * a % 4",
        "argmax(r, x, r, a, x)",
        "x if s else a if r > 0 else b + 1",
        "1 if s or not s and x < a <= b else 0",
    ]
    values = [eval(source, {"argmax": argmax}, scope) for source in sources]
    where = " and ".join(f"({source}) == v{i}" for i, source in enumerate(sources))
    results = " ".join(f"v{i}" for i in range(len(sources)))
    cls = stated("z", f"x:-3..3 a:-3..3 b:-3..3 y:0..3 s:bool r {results}", "True", where)
    step = {"rule": "one_hypothesis", "hypothesis": spelt([*scope.values(), *values])}
    assert follows([{"certify": 1, "class": cls, "claims": ["size >= 1"]}, step, END], []) == {}


@pytest.mark.parametrize("seed", range(20))
def test_finite_formulas(follows, seed):
    random = Random(seed)
    parts = random_finite(random, multiclass=seed % 2)
    where = random.choice([None, "a != b", "s or a < b"])
    rows, labels = python_rows(*parts, where=where)
    names = ["natarajan", "graph", "pseudo", "ds", "littlestone", "size", "range", "growth(2)"]
    claims = [f"{name} == {value(rows, labels, name)}" for name in names]
    lines = certified(build(*parts, where), names)
    assert follows(lines, claims) == dict.fromkeys(claims, True), parts


def halfspace(setting, x):
    *weights, bias = setting
    return int(sum(w * c for w, c in zip(weights, x, strict=False)) + bias >= 0)


def through_tree(settings, x):
    """The tree [[2, 0], [1, 3]]."""
    root, left, right = (halfspace(setting, x) for setting in settings)
    return (1, 3)[right] if root else (2, 0)[left]


def through_network(settings, x):
    """The 2-3-2-1 network."""
    for layer in settings[:3], settings[3:5], settings[5:]:
        x = [halfspace(setting, x) for setting in layer]
    return x[0]


def in_ball(setting, x):
    *centre, radius = setting
    squared = sum((a - c) ** 2 for a, c in zip(x, centre, strict=True))
    return tuple(centre) if radius >= 0 and squared <= radius**2 else None


def ramp(setting, x):
    a, b = setting
    return a * x[0] if x[0] > b else Fraction(b, 2)


HALFSPACES = stated("x y z", "a b c d", "a*x + b*y + c*z + d >= 0")
TREE = {"kind": "tree", "shape": [[2, 0], [1, 3]], "base": HALFSPACES}
NETWORK = {"kind": "network", "layers": [2, 3, 2, 1], "base": HALFSPACES}
RAMPS = {**stated("x", "a b", "a*x if x > b else b/2"), "kind": "real_valued"}
# Each class, the lengths of a point and of a setting, the copies of its base, and its label.
FAMILIES = {
    "tree": (TREE, 3, 4, 3, through_tree),
    "network": (NETWORK, 2, 4, 6, through_network),
    "centered_balls": ({"kind": "centered_balls", "dimension": 2}, 2, 3, None, in_ball),
    "real_valued": (RAMPS, 1, 2, None, ramp),
}


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("kind", FAMILIES)
def test_the_traces_of_families(follows, kind, seed):
    cls, coordinates, parameters, copies, label = FAMILIES[kind]
    random = Random(seed)

    def vectors(count, length):
        return [[random.randint(-2, 2) for _ in range(length)] for _ in range(count)]

    points = vectors(6, coordinates)
    settings = (
        [vectors(copies, parameters) for _ in range(80)] if copies else vectors(80, parameters)
    )
    count = len({tuple(label(setting, x) for x in points) for setting in settings})
    step = {
        "rule": "distinct_traces",
        "size": 6,
        "points": list(map(spelt, points)),
        "hypotheses": [list(map(spelt, w)) if copies else spelt(w) for w in settings],
    }
    lines = [{"certify": 1, "class": cls, "claims": [f"size >= {count}"]}, step, END]
    assert follows(lines, [f"size > {count}"]) == {f"size > {count}": False}
