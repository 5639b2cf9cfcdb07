"""The rules for sample complexity, against the definition."""

from fractions import Fraction
from random import Random

import pytest
from brute_force import least_failure, random_class, random_prior, value
from certificates import accept, certificate, definition, reject, run
from records import VOCABULARY

import certify
from certify.families.half_cantor import half_cantor
from certify.provers.constructions.half_cantor import hidden_half_size
from certify.verifier import Limits
from certify.verifier.quantities.sample_complexity import Experiment

PROPER, IMPROPER = (f"sample_complexity(1/8, 1/5, {kind})" for kind in ("proper", "improper"))
SQUARE = definition([(0, 0), (0, 1), (1, 0), (1, 1)])
COIN = {"points": [0, 1], "prior": [[1, 0, [3, 1]], [1, 1, [3, 1]]]}  # fails with (3/4)^m / 2


def half(n):
    return {"kind": "half_cantor", "points": n}


def listed_half(n):
    return VOCABULARY.read_class(half(n)).expand(Limits())


def bayes(size, quantity=PROPER, **changes):
    return {"rule": "bayes_failure", "quantity": quantity, "size": size, **COIN, **changes}


def hidden(size, quantity=PROPER):
    return {"rule": "hidden_half", "quantity": quantity, "size": size}


@pytest.mark.parametrize("seed", range(40))
def test_the_bayes_failure_is_that_of_the_definition(seed):
    random = Random(seed)
    table = VOCABULARY.read_class(definition(random_class(random, 3, 3, 6), 3))
    prior = random_prior(random, table.size)
    epsilon = Fraction(random.randint(1, 8), 12)
    experiment = Experiment(table, Limits(), [0, 1, 2], prior)
    for m in range(3):
        for proper in True, False:
            expected = least_failure(table.rows, 3, prior, m, epsilon, proper)
            assert experiment.failure(epsilon, proper) == expected
        experiment.observe()


@pytest.mark.parametrize("n", [2, 4, 6, 8])
def test_the_hidden_half_lemma_never_exceeds_the_exact_failure(n):
    table = listed_half(n)
    prior = [[1, h, [int(y == 0) for y in row]] for h, row in enumerate(table.rows)]
    experiment, tested = Experiment(table, Limits(expansion=10**9), list(range(n)), prior), 0
    for m in range(min(n // 2, 2) + 1):
        for epsilon in Fraction(1, 8), Fraction(1, 4), Fraction(1, 3):
            exact = experiment.failure(epsilon, True)
            for delta in (Fraction(i, 20) for i in range(1, 20)):
                name = f"sample_complexity({epsilon}, {delta}, proper)"
                data = certificate(half(n), f"{name} > {m}", hidden(m, name))
                if m <= hidden_half_size(n, epsilon, delta):
                    assert accept(data).bounds[name][0] == m + 1
                    assert exact > delta
                    tested += 1
                else:
                    reject(data, "may be within delta")
        experiment.observe()
    assert tested > 10


@pytest.mark.parametrize("n", [2, 4])
def test_the_half_class_has_the_dimensions_of_its_lemma(n):
    theorem = accept(certificate(half(n), "natarajan == 1", {"rule": "private_labels"}))
    table = listed_half(n)
    assert (theorem.cls.size, theorem.cls.labels) == (table.size, table.labels)
    for name in "natarajan", "ds", "littlestone":
        assert theorem.bounds[name] == (value(table.rows, table.labels, name),) * 2


def test_other_quantities_of_the_half_class_come_from_its_table():
    assert certify.dimension(half_cantor(6), "graph").value == 3
    assert certify.dimension(half_cantor(6), "range").value == 2
    huge = certify.dimension(half_cantor(10**6), "graph")
    assert (huge.lower, huge.upper) == (0, 10**6)
    assert "too large to list" in huge.notes[0]


def test_failure_and_error_must_exceed_their_bounds_strictly():
    assert accept(certificate(SQUARE, f"{PROPER} > 3", bayes(3))).lemmas
    reject(certificate(SQUARE, f"{PROPER} > 4", bayes(3)), "does not follow")
    reject(certificate(SQUARE, f"{IMPROPER} > 3", bayes(3)), "does not follow")
    for size, tie in (0, "1/4, 1/5"), (1, "1/8, 3/8"), (4, "1/8, 1/5"):
        step = bayes(size, f"sample_complexity({tie}, proper)")
        reject(certificate(SQUARE, "True", step), "fails with chance within delta")
    tie = hidden(2, "sample_complexity(1/8, 5/21, proper)")
    reject(certificate(half(8), "True", tie), "may be within delta")


@pytest.mark.parametrize(
    ("cls", "step", "reason"),
    [
        (SQUARE, bayes(0, "vc"), "must be a sample complexity"),
        (SQUARE, bayes(-1), "size must be an integer"),
        (SQUARE, bayes(0, points=[0, 0]), "points must be distinct"),
        (SQUARE, bayes(0, points=[0, 2]), "points must be integers from 0 to 1"),
        (SQUARE, bayes(0, prior=[]), "one positive total"),
        (SQUARE, bayes(0, prior=[[1, 0, [0, 0]]]), "one positive total"),
        (SQUARE, bayes(0, prior=[[1, 0, [3, 1]], [1, 1, [3, 2]]]), "one positive total"),
        (SQUARE, bayes(0, prior=[[1, 0, [5, -1]]]), "a mass must be an integer, at least 0"),
        (SQUARE, bayes(0, prior=[[0, 0, [3, 1]]]), "odds must be an integer, at least 1"),
        (SQUARE, bayes(0, prior=[[1, 4, [3, 1]]]), "a hypothesis must be an integer"),
        (SQUARE, bayes(0, prior=[[1, 0, [4]]]), "masses must have 2 entries"),
        (SQUARE, bayes(0, prior=[[1, 0]]), "a scenario must have 3 entries"),
        (definition([(0, 0), (0, None)]), bayes(0), "every cell to be defined"),
        (half(8), bayes(0), "only for a class of the kind Table"),
        (SQUARE, hidden(0), "only for a class of the kind HalfCantor"),
        (SQUARE, {"rule": "private_labels"}, "only for a class of the kind HalfCantor"),
        (half(120), hidden(1, IMPROPER), "only for proper learners"),
        (half(120), hidden(35), "may be within delta"),
        (half(120), hidden(121), "at most half the points"),
        (half(120), hidden(True), "size must be an integer"),
        (half(120), hidden(0, "graph"), "must be a sample complexity"),
        (half(120), {"rule": "expand"}, "past the expansion limit"),
        (half(10**6), {"rule": "expand"}, "too large to list"),
        (half(4), {"rule": "few_points", "dimension": "pseudo"}, "needs labels that are numbers"),
        (half(7), hidden(0), "points must be even"),
        (half(0), hidden(0), "points must be an integer, at least 2"),
    ],
)
def test_a_faulty_step_is_rejected(cls, step, reason):
    reject(certificate(cls, "True", step), reason)


def test_the_work_of_a_step_is_limited():
    reject(certificate(SQUARE, "True", bayes(10**30)), "expansion limit", expansion=10**4)
    drifting = bayes(10**4, prior=[[1, 0, [3, 1]], [1, 0, [1, 3]]])
    reject(certificate(SQUARE, "True", drifting), "the odds is past the digits limit", digits=5)


def test_prove_searches_for_a_prior():
    assert run("prove", "hexagon()", f"{IMPROPER} > 6").code == 0
    assert run("prove", "hexagon()", f"{PROPER} <= 2").code == 4
    assert run("prove", "symmetric(hexagon())", f"{PROPER} > 2").code == 0
    beyond = run("prove", "hexagon()", f"{PROPER} > 1000")
    assert beyond.code == 3
    assert "only lower bounds" in beyond.out


@pytest.mark.parametrize(("rows", "examples"), [([(0, 1)], 0), ([(0, 1), (1, 0)], 1)])
def test_the_search_stays_below_known_sample_complexities(rows, examples):
    assert certify.dimension(rows, PROPER).lower == examples


@pytest.mark.parametrize("seed", range(8))
def test_certified_lower_bounds_stay_below_derived_upper_bounds(seed):
    rows = random_class(Random(seed), 3, 3, 2 + seed)
    enough = certify.learning.bounds(rows, "1/8", "1/5", timeout=None)
    for quantity in PROPER, IMPROPER:
        assert 0 < certify.dimension(rows, quantity).lower <= enough["any_erm"].value
