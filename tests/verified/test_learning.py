"""The verified checker's sample complexity and `half_cantor`, against brute force."""

import subprocess
from fractions import Fraction
from itertools import combinations
from math import comb
from random import Random

import pytest
from brute_force import least_failure, random_class, random_prior, value
from certificates import certificate, definition, lines_of, spell

import certify
from certify.families.half_cantor import half_cantor

pytestmark = pytest.mark.slow

TINY = Fraction(1, 10**9)


@pytest.fixture
def rejection(checker_binary):
    """Why the checker rejects a certificate, or None if it accepts it."""

    def run(data):
        result = subprocess.run([checker_binary, "-"], input=data, capture_output=True)
        assert result.returncode in (0, 1), result.stderr
        return result.stderr.decode() if result.returncode else None

    return run


def half(n):
    return {"kind": "half_cantor", "points": n}


def halves(n):
    sets = enumerate(combinations(range(n), n // 2), 1)
    return [tuple(label if x in members else 0 for x in range(n)) for label, members in sets]


def needs_more(cls, rule, size, epsilon, delta, learners, **keys):
    name = f"sample_complexity({epsilon}, {delta}, {learners})"
    step = {"rule": rule, "quantity": name, "size": size, **keys}
    return certificate(cls, f"{name} > {size}", step)


@pytest.mark.parametrize("seed", range(40))
def test_a_prior_is_accepted_up_to_its_exact_failure(rejection, seed):
    random = Random(seed)
    rows = random_class(random, 3, 3, 6)
    prior = random_prior(random, len(rows))
    epsilon = Fraction(random.randint(1, 8), 12)

    def attempt(size, delta, learners):
        question = "bayes_failure", size, epsilon, delta, learners
        return rejection(needs_more(definition(rows, 3), *question, points=[0, 1, 2], prior=prior))

    for size in range(4):
        for learners in "proper", "improper":
            exact = least_failure(rows, 3, prior, size, epsilon, learners == "proper")
            if exact > 0:
                assert attempt(size, exact - TINY, learners) is None
            if exact < 1:
                assert "within delta" in attempt(size, exact or TINY, learners)


@pytest.mark.parametrize(("n", "size"), [(2, 0), (4, 0), (4, 1), (6, 1), (6, 2)])
def test_the_hidden_half_is_accepted_up_to_its_bound_and_that_is_true(rejection, n, size):
    rows, epsilon = halves(n), Fraction(1, 8)
    bound = (Fraction(n // 2 - size, n - size) - epsilon) / (1 - epsilon)
    prior = [[1, h, [int(y == 0) for y in row]] for h, row in enumerate(rows)]
    assert bound <= least_failure(rows, len(rows) + 1, prior, size, epsilon, True)

    def attempt(delta, learners):
        return rejection(needs_more(half(n), "hidden_half", size, epsilon, delta, learners))

    assert attempt(bound - TINY, "proper") is None
    assert "within delta" in attempt(bound, "proper")
    assert "only for proper learners" in attempt(bound - TINY, "improper")


@pytest.mark.parametrize("n", [2, 4])
@pytest.mark.parametrize("name", ["natarajan", "graph", "ds", "teaching", "range", "labels"])
def test_the_half_class_has_the_values_of_brute_force(rejection, n, name):
    statement, *steps = lines_of(certify.dimension(half_cantor(n), name))
    claim = f"{name} == {value(halves(n), comb(n, n // 2) + 1, name)}"
    assert rejection(spell({**statement, "claims": [claim]}, *steps)) is None


def test_the_half_class_is_counted_only_while_that_is_quick(rejection):
    assert rejection(certificate(half(1000), f"size == {comb(1000, 500)}")) is None
    assert "does not follow" in rejection(certificate(half(10**30), "size > 0"))
    assert "too large to list" in rejection(certificate(half(10**30), "True", {"rule": "expand"}))


@pytest.mark.parametrize(
    ("rows", "odds"),
    [([(y,) for y in range(2000)], 1), ([(0,) * 300, (1,) * 300], 10**999)],
    ids=["many labels", "long odds"],
)
def test_all_the_work_on_a_prior_counts_against_the_limit(checker_binary, rows, odds):
    points = list(range(len(rows[0])))
    prior = [[odds + h, h % len(rows), [1] * len(points)] for h in range(max(len(rows), 100))]
    question = "bayes_failure", 1, "1/8", "1/5", "improper"
    data = needs_more(definition(rows, len(rows)), *question, points=points, prior=prior)
    command = [checker_binary, "--limit", "expansion=100000", "-"]
    result = subprocess.run(command, input=data, capture_output=True)
    assert b"the exact chance of failure is past the expansion limit" in result.stderr
