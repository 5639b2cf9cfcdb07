"""The verified checker's meaning of a definition is that of plain Python.

No proof can catch a wrong meaning, so it is compared with CPython. The checker finds the fact of a
`definition_test` by evaluation, so most certificates here have no real refutation.
"""

import json
import subprocess
from contextlib import suppress
from random import Random

import pytest
from brute_force import random_class
from certificates import definition
from definition_checks import Evaluation
from definition_models import RAISES, parse, table_example
from definition_mutations import damaged_tree, tree
from random_definitions import IMPORTS

import certify
from certify.define import brute_force, library
from certify.define.lookup import from_library, library_names
from certify.model import classes
from certify.verifier import Rejected
from certify.verifier.catalogue import built_in
from certify.verifier.methods.definitions.records import with_definitions

pytestmark = pytest.mark.slow

ACCEPTED, REJECTED, NOT_COVERED = range(3)
REFUTATION = [{"lemmas": [[[], []]]}, {"done": True}]
END = {"end": True}
ROWS = [[0, 0, 0], [0, 1, 1], [1, 1, 0]]


@pytest.fixture
def check(checker_binary):
    def run(lines):
        text = "".join(json.dumps(line) + "\n" for line in lines)
        command = [checker_binary, "--limit", "expansion=100000", "-"]
        return subprocess.run(command, input=text, capture_output=True, text=True, check=False)

    return run


def statement(defined, table, claim):
    return {"certify": 1, "class": table, "claims": [claim], "definitions": [defined]}


def step(name, test, passes, **more):
    question = {"quantity": name, "test": test, "passes": passes, **more}
    return [{"rule": "refute", "theory": "definition_test", "question": question}, *REFUTATION]


def claiming_value(defined, table, name, value):
    yield statement(defined, table, f"{name} == {value}")
    first = 1 if defined["kind"] in ("greatest", "least") else max(value, 1)
    for test in range(first, value + 2):
        yield from step(name, test, test <= value)
    yield END


def greatest(body):
    return parse(f"{IMPORTS}@greatest\ndef mine(H, X, Y, d):\n    return {body}\n").tree


@pytest.mark.parametrize("seed", range(120))
def test_a_random_definition_has_just_the_value_of_plain_python(check, seed):
    """It has none if Python could raise, of which the Python verifier is the judge."""
    example = table_example(seed)
    defined = example.vocabulary.definitions["mine"].tree
    for rows in example.classes:
        may_raise = Evaluation(example, Random(seed), rows).raising()
        value = min(example.outcomes(rows) - {RAISES}, default=1)
        table = example.table(rows).definition
        for claimed in range(max(value - 1, 0), value + 2):
            result = check(claiming_value(defined, table, example.name, claimed))
            if "may be a fraction" not in result.stderr:
                holds = claimed == value and not may_raise
                assert result.returncode == (ACCEPTED if holds else REJECTED), (rows, example)


@pytest.mark.parametrize("name", library_names())
def test_a_definition_of_the_library_has_just_the_value_of_plain_python(check, name):
    defined, random = from_library(name), Random(name)
    arguments = [1] if defined.argument else []
    gaps = 0.3 if defined.tree["partial"] else 0
    for size in 1, 2, 3, 4, 6:
        rows = random_class(random, 2 if "compression" in name else 3, 2, size, gaps)
        cells = [[None if y is None else str(y) for y in row] for row in rows]
        cls = classes.table(cells, labels=["0", "1"])
        value = brute_force(getattr(library, name), cls, *arguments)
        for claimed in range(max(value - 1, 0), value + 2):
            quantity = f"{name}(1)" if arguments else name
            result = check(claiming_value(defined.tree, cls.definition, quantity, claimed))
            assert result.returncode == (ACCEPTED if claimed == value else REJECTED), rows


@pytest.mark.parametrize(
    ("source", "claim"),
    [
        ("warmuth()", "no_clash_teaching == 2 and outdegree == 2 and unlabeled_compression == 3"),
        ("warmuth()", "threshold == 3 and eluder == 4 and maximal and not ample"),
        ("rand(30,100,2)", "star >= 3"),
        ("rand(6,20,2)", "eluder >= 2 and list_littlestone(1) >= 2"),
        ("rand(5,12,2)", "no_clash_teaching <= 3"),
        ("rand(3,24,3)", "list_ds(2) <= 2 and fat(1/2) >= 2"),
        ("symmetric(hexagon())", "star == 2"),
    ],
)
def test_the_provers_certificates_are_accepted(checker_at_hand, source, claim):
    result = certify.prove(source, claim, checker="verified", timeout=120)
    assert isinstance(result, certify.Proved)


@pytest.mark.parametrize(
    "claim",
    [
        "vc <= star <= eluder",
        "no_clash_teaching <= teaching and littlestone <= eluder",
        "not maximum or ample",
    ],
)
def test_small_hunts_are_accepted(checker_at_hand, claim):
    result = certify.hunt(claim, points=3, labels=2, checker="verified", timeout=120)
    assert isinstance(result, certify.Proved)


@pytest.mark.parametrize(("most", "status"), [(1, REJECTED), (2, ACCEPTED)])
def test_a_case_of_a_hunt_is_ruled_out_only_if_no_class_lies_in_it(check, most, status):
    hunt = {"kind": "all", "points": 2, "labels": 2, "assume": "True"}
    first = statement(from_library("star").tree, hunt, f"star <= {most}")
    case = {"rule": "refute", "theory": "hunt", "question": {"case": {"star": [most + 1, None]}}}
    assert check([first, case, *REFUTATION, END]).returncode == status


def test_a_definition_may_raise_on_no_class_of_a_hunt(check):
    hunt = {"kind": "all", "points": 2, "labels": 2, "assume": "size == 1"}
    first = statement(greatest("d // (4 - len(H)) < 0"), hunt, "mine >= 0")
    assert "Python could raise" in check([first, END]).stderr


@pytest.mark.parametrize("seed", range(60))
def test_both_checkers_refuse_the_same_damaged_trees(check, seed):
    random, table = Random(seed), definition(ROWS) | {"labels": ["a", "b"]}
    for _ in range(25):
        damaged, found = damaged_tree(tree(seed), random), None
        with suppress(Rejected):
            (found,) = with_definitions(built_in(), [damaged]).definitions.values()
        result = check([statement(damaged, table, "True"), END])
        assert (result.returncode == ACCEPTED) == (found is not None), damaged
        if found is not None and not found.parameters:
            result = check([statement(damaged, table, f"{found.name} >= 0"), END])
            needs_numbers = found.typing.reads_numbers and not found.binary
            assert ("labels that are numbers" in result.stderr) == needs_numbers, damaged


def test_a_bound_on_a_definition_that_never_stops_is_not_covered(check):
    lines = [statement(greatest("True"), definition(ROWS), "mine >= 1"), *step("mine", 1, True)]
    result = check([*lines, END])
    assert (result.returncode, "may be infinite" in result.stderr) == (NOT_COVERED, True)


def test_a_lower_bound_is_rejected_if_a_later_call_raises(check):
    defined = greatest("1 // (3 - d) >= 0")
    lines = [statement(defined, definition(ROWS), "mine >= 1"), *step("mine", 1, True), END]
    assert "Python could raise" in check(lines).stderr


def test_a_test_passes_only_after_the_earlier_ones(check):
    lines = [statement(greatest("d == 2"), definition(ROWS), "mine >= 2"), *step("mine", 2, True)]
    assert "needs the fact mine >= 1" in check([*lines, END]).stderr


@pytest.mark.parametrize(
    ("picks", "status"), [([0, 1], ACCEPTED), ([1, 0], REJECTED), ([0], REJECTED)]
)
def test_a_witness_must_name_an_element(check, picks, status):
    defined = greatest("any(len(S) <= 2 for S in subsets(X, d + 1))")
    first = statement(defined, definition(ROWS), "mine >= 1")
    assert check([first, *step("mine", 1, True, witness=[picks]), END]).returncode == status


def test_an_endless_evaluation_stops_at_the_limit(check):
    defined = greatest("any(p[0] == p[1] for p in permutations(range(20), 15))")
    first = statement(defined, definition(ROWS), "mine == 0")
    result = check([first, *step("mine", 1, False), END])
    assert (result.returncode, "expansion limit" in result.stderr) == (NOT_COVERED, True)
