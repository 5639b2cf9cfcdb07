"""Certificates that restate each clause of a hunt's axioms.

CI gives them to the verified checker too, which must then build and number the same clauses.
"""

from itertools import product

import pytest
from certificates import DONE, accept, certificate, definition, reject

from certify.provers.goals import step
from certify.verifier.catalogue import built_in
from certify.verifier.methods.hunt import Hunt


def all_functions(points, labels):
    return {"kind": "all", "points": points, "labels": labels, "assume": "True"}


def within(points, labels):
    """A table of two functions in every three."""
    functions = product(range(labels), repeat=points)
    rows = [list(row) for i, row in enumerate(functions) if i % 3 != 1]
    return {"kind": "subclasses", "base": definition(rows, labels), "assume": "True"}


def restating(cls, question, *cited):
    """Unfolds each variable in both directions. The case must include `IMPOSSIBLE`."""
    vocabulary = built_in()
    hunt = Hunt(vocabulary.read_class(cls), vocabulary, **question)
    axioms = [["supposition"], *cited]
    clauses = [clause for axiom in axioms for clause in hunt.instance(axiom)]
    variable = 1
    while variable < len(hunt.meanings):
        for literal in (variable, -variable):
            axioms.append(["unfold", literal])
            clauses += hunt.instance(axioms[-1])
        variable += 1
    lemmas = [[clause, [number]] for number, clause in enumerate(clauses, 1)]
    false = hunt.numbers["least", "symmetric", 2]
    lemmas.append([[], [clauses.index([false]) + 1, clauses.index([-false]) + 1]])
    opening = step("refute", theory="hunt", question=question)
    return certificate(cls, "True", opening, {"axioms": axioms}, {"lemmas": lemmas}, DONE)


IMPOSSIBLE = {"symmetric": [2, 0]}
FOR_ANY_LABELS = [
    "natarajan",
    "graph",
    "pseudo",
    "ds",
    "littlestone",
    "bandit_littlestone",
    "teaching",
    "recursive_teaching",
    "size",
    "range",
]


@pytest.mark.parametrize("kind", [all_functions, within])
@pytest.mark.parametrize(("points", "labels"), [(3, 2), (2, 3), (1, 5)])
def test_every_definition_is_restated(kind, points, labels):
    quantities = [*FOR_ANY_LABELS, "vc", "und"] if labels == 2 else FOR_ANY_LABELS
    case = {quantity: [2, 2] for quantity in quantities}
    accept(restating(kind(points, labels), {"case": {**case, **IMPOSSIBLE}}))


def test_a_tally_is_restated():
    question = {"case": {"size": [3, 3], **IMPOSSIBLE}, "tally": [[4, [0, 2]], [3, 1]]}
    accept(restating(within(3, 2), question))


def test_cubes_and_subclasses_are_restated():
    hexagon = [0, 1, 4, 5, 8, 6]
    cited = ["cube", 0b11, *hexagon], ["cube", 0b10, 0, 3, 1], ["subclass", 2, *hexagon, 0]
    accept(restating(all_functions(2, 3), {"case": IMPOSSIBLE}, *cited))


@pytest.mark.parametrize(
    ("axiom", "reason"),
    [
        (["cube", 0b01], "these are no pseudo-cube"),
        (["cube", 0b11, 0, 1, 4, 5, 8], "these are no pseudo-cube"),
        (["subclass", 1], "a class needs a hypothesis"),
        (["subclass", 1, 0, 0], "teach hypothesis"),
        (["subclass", 2, 0, 1, 4, 5, 8], "teach hypothesis"),
    ],
)
def test_a_false_cube_or_subclass_spoils_a_refutation(axiom, reason):
    opening = step("refute", theory="hunt", question={"case": {"symmetric": [2, None]}})
    axioms = {"axioms": [["supposition"], ["unfold", 2], axiom]}
    lines = opening, axioms, {"lemmas": [[[], [2, 3]]]}, DONE
    reject(certificate(all_functions(2, 3), "True", *lines), reason)
