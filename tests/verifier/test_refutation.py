"""The faults that other proof checkers have had, and the side conditions of hunts."""

from itertools import product
from random import Random

import pytest
from certificates import DONE, accept, certificate, definition, reject

from certify.provers.goals import step
from certify.verifier import Rejected
from certify.verifier.core.refutation import propagate

# Two points of one: 1 = at(0, 0) and 2 = at(1, 0). The clauses are [1] and [-1].
ONE = definition([(0,), (1,)])
QUESTION = {"dimension": "vc", "size": 2}
OPEN = step("refute", theory="shattering", question=QUESTION)
AXIOMS = {"axioms": [["some_point", 0], ["increasing", 0, 0]]}
EMPTY = {"lemmas": [[[], [1, 2]]]}


def refutation(*body, head=OPEN, cls=ONE, claim="vc <= 1"):
    return certificate(cls, claim, head, *body, DONE)


def test_the_good_refutation():
    assert accept(refutation(AXIOMS, EMPTY)).bounds["vc"] == (0, 1)


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ([AXIOMS, {"lemmas": [[[], []]]}], "reach no conflict"),
        ([AXIOMS, {"lemmas": [[[], [1]]]}], "reach no conflict"),
        ([AXIOMS, {"lemmas": [[[], [1, 1]]]}], "reach no conflict"),
        ([AXIOMS, {"lemmas": [[[], [1, 3]]]}], "hint 3 is not a live clause"),
        ([AXIOMS, {"lemmas": [[[], [1, -2]]]}], "hint -2 is not a live clause"),
        ([AXIOMS, {"lemmas": [[[], [True, 2]]]}], "hint True is not a live clause"),
        ([AXIOMS, {"lemmas": [[[], [[1], 2]]]}], "is not a live clause"),
        ([AXIOMS, {"delete": [2]}, EMPTY], "hint 2 is not a live clause"),
        ([AXIOMS, {"delete": [2, 2]}, EMPTY], "must be live"),
        ([AXIOMS, {"delete": [3]}, EMPTY], "deleted clauses must be integers"),
        ([AXIOMS, {"lemmas": [[[1], [1]]]}], "the empty clause was not derived"),
        ([AXIOMS], "the empty clause was not derived"),
        ([EMPTY], "not a live clause"),
        ([AXIOMS, {"lemmas": [[[2], [1, 2]]]}], "2 is not a literal of a variable in use"),
        ([AXIOMS, {"lemmas": [[[-2], [1, 2]]]}], "-2 is not a literal"),
        ([AXIOMS, {"lemmas": [[[0], [1, 2]]]}], "0 is not a literal"),
        ([AXIOMS, {"lemmas": [[[True], [1, 2]]]}], "True is not a literal"),
        ([AXIOMS, {"lemmas": [[[], [1, 2], []]]}], "must have 2 entries"),
        ([{"clauses": [[1], [-1]]}, EMPTY], "expected clauses"),
        ([{**AXIOMS, **EMPTY}], "expected clauses"),
        ([{}], "expected clauses"),
        ([{"axioms": [[]]}], "the axiom must be a string"),
        ([{"axioms": [["var", 1]]}], "the axiom cannot be 'var'"),
        ([{"axioms": [["some_point"]]}], "wrong number of arguments"),
        ([{"axioms": [["some_point", 2]]}], "slot must be an integer from 0 to 1"),
        ([{"axioms": [["realised", 4]]}], "pattern must be an integer from 0 to 3"),
        ([{"axioms": [["cell", 0, 0, 0, 2]]}], "bit must be an integer from 0 to 1"),
        ([{"axioms": [["realised", 0]]}, {"lemmas": [[[], [1]]]}], "neither unit nor false"),
    ],
)
def test_faulty_bodies(body, reason):
    reject(refutation(*body), reason)


def with_line(line):
    """The good refutation, with this line before its empty lemma."""
    statement, head, axioms, *rest = refutation(AXIOMS, EMPTY).splitlines()
    return b"\n".join([statement, head, axioms, line, *rest, b""])


@pytest.mark.parametrize(
    "line",
    [
        b'{"lemmas":[]}',
        b'{"lemmas":[[[1,-1],[]],[[-1,-1],[2]]]}',
        b'{"lemmas":[[[1],[1,0,-7,12345678901234567890123]]]}',  # hints after the conflict
        b'{"lemmas": [[[1], [1]]]} ',
    ],
)
def test_spellings_of_lemmas(line):
    accept(with_line(line))


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (b'{"lemmas":[[[01],[1]]]}', "not a line of JSON"),
        (b'{"lemmas":[[[1],[01]]]}', "not a line of JSON"),
        (b'{"lemmas":[[[--1],[2]]]}', "not a line of JSON"),
        (b'{"lemmas":[[[1,],[1]]]}', "not a line of JSON"),
        (b'{"lemmas":[[[1],[1]],]}', "not a line of JSON"),
        (b'{"lemmas":[[[1],[1]]]}}', "not a line of JSON"),
        (b'{"lemmas":[[[-0,1],[1]]]}', "0 is not a literal"),
        (b'{"lemmas":[[[1,2],[1]]]}', "2 is not a literal"),
        (b'{"lemmas":[[[1],[-1]]]}', "not a live clause"),
        (b'{"lemmas":[[[1],[18446744073709551617]]]}', "not a live clause"),  # 2**64 + 1
    ],
)
def test_misspelt_lemmas(line, reason):
    reject(with_line(line), reason)


def test_a_truncated_refutation():
    reject(certificate(ONE, "vc <= 1", OPEN, AXIOMS, EMPTY), "expected clauses")


def test_a_refutation_proves_its_own_question_only():
    reject(refutation(AXIOMS, EMPTY, claim="vc <= 0"), "does not follow")
    smaller = {**OPEN, "question": {**QUESTION, "size": 1}}
    reject(refutation(AXIOMS, EMPTY, head=smaller), "not a live clause")
    reject(refutation(AXIOMS, EMPTY, DONE, smaller, EMPTY), "not a live clause")


@pytest.mark.parametrize(
    ("theory", "question", "reason"),
    [
        ("magic", QUESTION, "the theory cannot be 'magic'"),
        ("shattering", {**QUESTION, "size": 0}, "at least 1"),
        ("shattering", {**QUESTION, "size": 10**9}, "patterns is past"),
        ("shattering", {**QUESTION, "dimension": "littlestone"}, "cannot be 'littlestone'"),
        ("shattering", {**QUESTION, "assume": [1]}, "wrong keys"),
        ("pseudo_cube", QUESTION, "this theory does not bound 'vc'"),
        ("unique_negatives", QUESTION, "this theory does not bound 'vc'"),
        ("tree_shattering", QUESTION, "needs a tree"),
        ("hunt", {"case": {}}, "needs a hunt"),
    ],
)
def test_faulty_questions(theory, question, reason):
    reject(refutation(AXIOMS, EMPTY, head=step("refute", theory=theory, question=question)), reason)


def test_a_table_theory_needs_a_table():
    reject(refutation(AXIOMS, EMPTY, cls={"kind": "symmetric", "base": ONE}), "needs a table")


@pytest.mark.parametrize(
    ("clauses", "lemma", "hints"),
    [
        ([[1, 2]], [1, -1], []),  # a tautology
        ([[1, 1], [-1, 2, 2]], [2, 2], [1, 2]),  # repeated literals
        ([[1], [-1]], [], [1, 2]),  # complementary units
        ([[1], [1, 2, 3], [-1]], [], [1, 2, 1, 3]),  # hints that are already satisfied
    ],
)
def test_harmless_oddities(clauses, lemma, hints):
    assert propagate(dict(enumerate(map(frozenset, clauses), 1)), lemma, hints) is None


def test_an_accepted_lemma_is_implied():
    random, accepted = Random(1), 0
    for _ in range(5000):
        lemma, *clauses = (
            random.choices([1, 2, 3, -1, -2, -3], k=random.randint(1, 3)) for _ in range(6)
        )
        lemma = lemma[1:]
        try:
            hints = random.choices(range(1, 6), k=4)
            propagate(dict(enumerate(map(frozenset, clauses), 1)), lemma, hints)
        except Rejected:
            continue
        accepted += 1
        for model in map(set, product((1, -1), (2, -2), (3, -3))):
            assert model & set(lemma) or not all(model & set(clause) for clause in clauses)
    assert accepted > 300


HUNT = {"kind": "all", "points": 2, "labels": 3, "assume": "True"}
SAME, SWAP, FLIP = [0, 1, 2], [1, 0, 2], [2, 1, 0]


def case(*body, **question):
    return [step("refute", theory="hunt", question=question), *body, DONE]


# size >= 10 unfolds to a count that no region can hold.
TOO_MANY = case(
    {"axioms": [["supposition"], ["unfold", 2], ["unfold", 3]]},
    {"lemmas": [[[], [2, 3, 4]]]},
    case={"size": [10, None]},
)


def test_the_empty_clause_of_one_case_settles_no_other():
    assert accept(certificate(HUNT, "size <= 9", *TOO_MANY)).impossible == [
        {"size": (10, float("inf"))}
    ]
    reject(certificate(HUNT, "size <= 8", *TOO_MANY), "does not follow")
    reject(certificate(HUNT, "natarajan <= 1", *TOO_MANY), "does not follow")


def test_a_claim_holds_only_under_the_assumption():
    theorem = accept(certificate({**HUNT, "assume": "graph <= 1"}, "graph < 2"))
    assert not theorem.implies("natarajan < 2")
    reject(certificate({**HUNT, "assume": "False"}, "largest(size) == 99"), "does not follow")


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        ({"case": {"vc": [1, None]}}, "no cases on 'vc'"),
        ({"case": {"points": [1, None]}}, "no cases on 'points'"),
        ({"case": {"size": [-1, None]}}, "a bound must be"),
        ({"case": {"pseudo": [1, None]}, "fix": "pseudo"}, "the fixed dimension cannot be"),
        ({"case": {"graph": [0, 1]}, "fix": "graph"}, "no such witness"),
        ({"case": {"graph": [3, None]}, "fix": "graph"}, "no such witness"),
        ({"case": {"ds": [1, None]}, "fix": "graph"}, "no such witness"),
        ({"case": {"graph": [1, None], "range": [0, 1]}, "fix": "graph"}, "not preserve range"),
        ({"case": {"range": [0, 1]}, "symmetries": [[[0, 1], [SAME, SWAP]]]}, "not preserve range"),
        (
            {"case": {"pseudo": [0, 1]}, "symmetries": [[[0, 1], [SWAP, SWAP]]]},
            "not preserve pseudo",
        ),
        ({"case": {}, "symmetries": [[[0, 0], [SAME, SAME]]]}, "the points must be distinct"),
        ({"case": {}, "symmetries": [[[0, 1], [SAME, [0, 0, 1]]]]}, "labels must be distinct"),
        ({"case": {}, "symmetries": [[[0, 1], [SAME]]]}, "must have 2 entries"),
        ({"case": {}, "order": [9]}, "the order must be integers from 0 to 8"),
        *(
            ({"case": {q: [1, None]}, "fix": q, "symmetries": [g]}, "moves the fixed witness")
            for q, g in [
                ("natarajan", [[1, 0], [SAME, SAME]]),
                ("natarajan", [[0, 1], [FLIP, SAME]]),
                ("graph", [[0, 1], [SWAP, SAME]]),
                ("ds", [[0, 1], [SWAP, SAME]]),
            ]
        ),
    ],
)
def test_faulty_cases(question, reason):
    reject(certificate(HUNT, "True", *case(**question)), reason)


@pytest.mark.parametrize(
    ("cited", "reason"),
    [
        (["cube", 3, 0, 1, 3], "no pseudo-cube"),
        (["cube", 3], "no pseudo-cube"),
        (["cube"], "wrong number of arguments"),
        (["cube", 4, 0], "subset must be"),
        (["subclass", 2, 0, 1], "teach hypothesis"),
        (["subclass", 1], "needs a hypothesis"),
        (["unfold", 1], "not a literal"),
        (["leader", 0, 0], "symmetry must be"),
    ],
)
def test_faulty_hunt_axioms(cited, reason):
    reject(certificate(HUNT, "True", *case({"axioms": [cited]}, case={})), reason)


@pytest.mark.parametrize(
    ("cls", "steps", "reason"),
    [
        ({**HUNT, "points": 0}, [], "at least 1"),
        ({**HUNT, "labels": 1}, [], "at least 2"),
        ({**HUNT, "points": 10**9}, [], "functions is past"),
        ({**HUNT, "assume": "vc <= 1"}, [], "cannot assume on vc"),
        ({**HUNT, "assume": "largest(size) <= 1"}, [], "cannot assume on largest"),
        (HUNT, [step("no_larger", quantity="size", most=8)], "does not follow"),
        (HUNT, [step("example", quantity="size", rows=[[0, 3]]), DONE], "integers from 0 to 2"),
        (HUNT, [step("example", quantity="size", rows=[[0]]), DONE], "must have 2 entries"),
        (HUNT, [step("example", quantity="size", rows=[]), DONE], "needs a hypothesis"),
        (
            {**HUNT, "assume": "size >= 2"},
            [step("example", quantity="size", rows=[[0, 0], [0, 0]]), DONE],
            "'size >= 2' does not follow",
        ),
        (ONE, [step("no_larger", quantity="size", most=2)], "belongs to hunts"),
    ],
)
def test_faulty_hunts(cls, steps, reason):
    reject(certificate(cls, "True", *steps), reason)


def test_an_example_bounds_only_the_maximum():
    steps = step("example", quantity="size", rows=[[0, 0], [0, 1]]), DONE
    theorem = accept(certificate(HUNT, "largest(size) >= 2", *steps))
    assert not theorem.implies("size >= 2")
    assert not theorem.implies("largest(size) >= 3")
