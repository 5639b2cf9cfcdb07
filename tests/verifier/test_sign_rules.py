"""The lemmas on signs: what they give, what they refuse, and that no sample beats them."""

from collections import Counter
from itertools import product
from random import Random

import pytest
from certificates import accept, certificate, reject
from formula_models import (
    COMPARISONS,
    build,
    python_rows,
    shattered_size,
    sorts,
    stated,
    understood,
)

import certify
from certify.provers.formulas.conditions import first_setting
from certify.provers.formulas.one_sided import evidence
from certify.provers.goals import step
from certify.verifier import Rejected
from certify.verifier.methods.sign_rules import cover, one_sided_cases

REALS = (-2, -1, 0, 1, 2)
HALVES = (-1.5, -1, -0.5, 0, 0.5, 1, 1.5)


def with_member(cls, *steps):
    setting = list(map(str, first_setting(understood(cls))))
    return certificate(cls, "True", step("one_hypothesis", hypothesis=setting), *steps)


def upper(cls, quantity, *steps):
    return accept(with_member(cls, *steps)).bounds[quantity][1]


def sampled_rows(point, parameters, label, where=None):
    """On a grid, with ties and zeros."""
    reals = HALVES if len(point.split()) == 1 else (-1, 0, 1)
    domain = list(product(*(reals if s == "real" else (0, 1) for s in sorts(point).values())))
    return python_rows(point, parameters, label, domain, REALS, where)[0]


def one_span(size, cases=(), quantity="vc"):
    return step("one_span", quantity=quantity, size=size, cases=list(cases))


def one_sided(form, *sums, cases=()):
    return step("one_sided", cases=list(cases), form=form, sums=list(sums))


def sign_changes(cases=(), dimension="vc"):
    return step("sign_changes", dimension=dimension, cases=list(cases))


ZERO_SET = step("zero_set")
UNIT = [[[], "1"]]  # the polynomial 1
SLOPE = [[[0], "1"]]  # the form that takes the coefficient of x
GRANTED = ["1", [0], UNIT]  # the first granted polynomial


@pytest.mark.parametrize(
    ("parts", "quantity", "line", "bound"),
    [
        (("x y", "a b r s:bool", "((x - a)**2 + (y - b)**2 <= r) == s"), "vc", one_span(5), 4),
        (("x", "w s:bool", "(w*x >= 0) == s"), "vc", one_span(3), 2),
        (("x", "a b", "a*x > b if a > 0 else a*x <= b and b < 7"), "vc", one_span(3), 2),
        (("x y", "a f:0..1", "a*(x if f == 0 else y) > 1"), "vc", one_span(4, [1]), 3),
        (("x y", "a b c", "a*x + b*y > c"), "growth(6)", one_span(6, [], "growth(6)"), 32),
        (("x", "w", "w*x >= 0"), "growth(2)", one_span(2, [], "growth(2)"), 4),
        (("x", "a b", "a*x >= b", "a > 0"), "vc", one_sided(SLOPE, [GRANTED]), 1),
        (("x", "a b", "a >= 0 and a*x >= b"), "vc", one_sided(SLOPE, [], [GRANTED]), 1),
        (("x", "a b", "a*a*x > b"), "vc", one_sided(SLOPE, [["1", [], [[[1], "1"]]]]), 1),
        (("x y", "m c", "y != m*x + c"), "vc", ZERO_SET, 2),
        (("x y", "m c n e", "y == m*x + c or not (y < n*x + e or y > n*x + e)"), "vc", ZERO_SET, 5),
        (("x", "a", "x >= a"), "vc", sign_changes(), 1),
        (("x", "a", "a*x >= 1"), "vc", sign_changes(), 2),
        (("x", "a", "x == a"), "vc", sign_changes(), 2),
        (("x", "a b", "x > a or (x - b)**2 <= 1"), "vc", sign_changes(), 3),
        (("x", "a b s:bool", "(a <= x <= b) == s"), "vc", sign_changes(), 3),
        (("x", "a b", "x > a or a*b*x > 1"), "vc", sign_changes(), 2),
        (
            ("x", "a b", "2 if x > a else 1 if x > b else 0"),
            "natarajan",
            sign_changes([], "natarajan"),
            2,
        ),
    ],
)
def test_what_they_give(parts, quantity, line, bound):
    assert upper(stated(*parts), quantity, line) == bound


ONE_TEST = "the label must be one inequality, or a constant"
TOO_MANY = "the count allows 2^"
NOT_THE_VALUE = "a sum is not the form's value"
NO_ZERO_SET = "the label must say whether one of its polynomials is 0"
OUTSIDE = "lies outside every"
ONE_UNKNOWN = "polynomials in one unknown of the point"
TWO_FEATURES = "a*((x if x > 0 else 0) if s else (x if x < 0 else 0)) + b > 0"


@pytest.mark.parametrize(
    ("parts", "line", "false_bound", "reason"),
    [
        # The span must hold the constants, the fixed part, and the tests of all the cases.
        (("x", "w s:bool", "(w*x >= 0) == s"), one_span(2), 1, TOO_MANY),
        (("x y", "a b s:bool", "(y + a*x >= b) == s"), one_span(3), 2, TOO_MANY),
        (("x y", "a b s:bool", "a*(x if s else y) > b"), one_span(3, [2]), 2, TOO_MANY),
        (("x", "a b s:bool", "a*(x*x if s else x) > b"), one_span(3, [2]), 2, TOO_MANY),
        (("x", "a b s:bool", "(a <= x <= b) == s"), one_span(3), 2, ONE_TEST),
        (("x", "a b s:bool", "(a*x == b) == s"), one_span(3), 2, ONE_TEST),
        (("x n:bool", "a b s:bool", "(x > a) == s if n else x > b"), one_span(3), 2, OUTSIDE),
        # The form must be 0 on the constants, not 0, and never negative.
        (
            ("x", "a b", "a*x + b*b > 0"),
            one_sided([[[], "1"]], [["1", [], [[[2], "1"]]]]),
            1,
            "0 on the constants",
        ),
        (("x", "a b", "a*x >= b"), one_sided([], []), 1, "must not be 0 on every test"),
        (("x y", "a b", "a*x >= b"), one_sided([[[1], "1"]], []), 1, "must not be 0 on every test"),
        (("x", "a b", "a*x >= b"), one_sided(SLOPE, []), 1, NOT_THE_VALUE),
        (("x", "a b", "a*x >= b"), one_sided(SLOPE, [GRANTED]), 1, "factors must be"),
        (
            ("x", "a b", "a*x >= b", "a > 0 or b < 9"),
            one_sided(SLOPE, [GRANTED]),
            1,
            "factors must be",
        ),
        (("x", "a b", "a*x >= b", "a > -2"), one_sided(SLOPE, [GRANTED]), 1, NOT_THE_VALUE),
        (
            ("x", "a b", "a*x >= b", "a > -2"),
            one_sided(SLOPE, [GRANTED, ["-2", [], UNIT]]),
            1,
            "a scale must be positive",
        ),
        (
            ("x", "a s:bool", "(x >= a) == s"),
            one_sided(SLOPE, *[[["1", [], UNIT]]] * 2),
            1,
            NOT_THE_VALUE,
        ),
        (
            ("x", "a s:bool", "(x >= a) == s"),
            one_sided(SLOPE, [["1", [], UNIT]]),
            1,
            "sums must have 2 entries",
        ),
        # A zero set has one polarity, and is a union of the zeros.
        (("x", "a s:bool", "(x == a) == s"), ZERO_SET, 1, "no test may be on the parameters alone"),
        (("x y", "a", "x == a or y > 0 and x > a"), step("zero_set"), 0, NO_ZERO_SET),
        (("x", "a", "a <= x <= a + 1"), ZERO_SET, 1, NO_ZERO_SET),
        # The changes are along one line.
        (("x y", "a b", "a*x + y >= b"), sign_changes(), 1, ONE_UNKNOWN),
        (("x n:bool", "a b", "x > a if n else x > b"), sign_changes(), 1, OUTSIDE),
        (("x", "a b c", "a*x + b*(x if x > 0 else -x) > c"), sign_changes(), 2, ONE_UNKNOWN),
    ],
)
def test_each_side_condition_stops_a_false_bound(parts, line, false_bound, reason):
    assert shattered_size(sampled_rows(*parts)) > false_bound
    reject(with_member(stated(*parts), line), reason)


THREE_LABELS = stated("x", "a s:bool", "2 if x > a else 1 if s else 0")
TOO_MUCH = "the work on polynomials is past the expansion limit"
MANY_TESTS = " or ".join(f"x > {j}*a + {j}" for j in range(1, 20))


@pytest.mark.parametrize(
    ("cls", "line", "reason"),
    [
        (THREE_LABELS, one_span(3, [], "growth(3)"), "at most two labels"),
        (THREE_LABELS, ZERO_SET, "at most two labels"),
        (THREE_LABELS, sign_changes([], "graph"), "does not hold for 'graph'"),
        (THREE_LABELS, step("sauer_count", size=3), "vc is not defined for this class"),
        (stated("x", "a", "x > a"), step("sauer_count", size=3), "needs an upper bound on vc"),
        (stated("x", "a", "x > a"), one_span(3, [], "growth(4)"), "counting does not bound this"),
        (
            stated("x", "a", "(x if x > a else a) + x > 0"),
            one_span(9),
            "a real number lies outside",
        ),
        (stated("x", "a", MANY_TESTS), sign_changes(), TOO_MUCH),
        (
            stated("x", "a b", "(a + b)*x >= 1", "a + b >= 0"),
            one_sided(SLOPE, [["1", [0] * 9999, UNIT]]),
            TOO_MUCH,
        ),
        (stated("x", "a b k:0..3000", "(a + b + k)**9 * x >= 0"), sign_changes([2]), TOO_MUCH),
        (
            stated("x y", "a k:0..9999", "((1 if (x + y + a)**9 > 0 else 0) + k) % 2"),
            one_span(9),
            TOO_MUCH,
        ),
    ],
)
def test_other_refusals(cls, line, reason):
    reject(certificate(cls, "True", line), reason, expansion=2 * 10**6)


def test_an_unknown_means_the_same_in_every_case():
    """Each case has one feature, and in lists of their own the two would have one number."""
    assert upper(stated("x", "a b s:bool", TWO_FEATURES), "vc", one_span(4, [2])) == 3
    reject(certificate(stated("x", "a b s:bool", TWO_FEATURES), "True", one_span(3, [2])), TOO_MANY)


def test_sauer_and_cover_are_attained():
    intervals = stated("x", "a b", "a <= x <= b")
    assert upper(intervals, "growth(7)", sign_changes(), step("sauer_count", size=7)) == 29
    assert (
        len(python_rows("x", "a b", "a <= x <= b", [(x,) for x in range(7)], range(-1, 8))[0]) == 29
    )
    parabola = [(t, t * t) for t in range(-2, 3)]
    rows, _ = python_rows("x y", "a b c", "a*x + b*y > c", parabola, range(-7, 8))
    assert len(rows) == cover(3, 5)


# Random formulas


def polynomial(random, features):
    coefficients = ["a", "b", "c", "1", "-1", "a*a", "a*b", "(a + 1)", "k"]
    chosen = random.sample(features, random.randint(1, 2))
    return " + ".join(
        [f"{random.choice(coefficients)}*{u}" for u in chosen] + [random.choice("abc01")]
    )


def random_formula(random):
    point = random.choice(["x", "x", "x y"])
    features = ["x", "x*x", "x**3", "(x if x > 0 else 0)"] if point == "x" else ["x", "y", "x*y"]
    f, g = (polynomial(random, features) for _ in range(2))
    op, other = random.choices(COMPARISONS, k=2)
    label = random.choice(
        [
            f"{f} {op} 0",
            f"({f} {op} 0) == (k > 0)",
            f"{f} {op} 0 if {random.choice(['a > 0', 'k == 1'])} else {g} {other} 0",
            f"a {other} 0 and {f} {op} 0",
            f"{f} {op} 0 {random.choice(['and', 'or', '!='])} {g} {other} 0",
            f"{f} == 0 or {g} == 0",
            f"({f}) * ({g}) != 0",
            f"2 if {f} {op} 0 else 1 if x {other} b else 0",
        ]
    )
    return point, "a b c k:0..1", label, random.choice([None, None, "a > 0", "a <= b and c >= 0"])


def attempts(cls):
    """Each rule, with every choice of evidence that could make it apply."""
    formula = understood(cls)
    yield "vc", ZERO_SET
    yield "vc", step("convex_position")
    for cases in [], [3]:
        yield "natarajan", sign_changes(cases, "natarajan")
        yield from (("vc", one_span(size, cases)) for size in range(2, 7))
        yield "growth(4)", one_span(4, cases, "growth(4)")
        terms = formula.variable_terms()
        try:
            keys = evidence(terms, list(one_sided_cases(formula, terms, cases)))
        except Rejected:
            continue
        if keys:
            yield "vc", step("one_sided", cases=cases, **keys)


def test_no_sample_beats_a_bound(share):
    applied, attained = Counter(), Counter()
    for seed in share.of(range(300)):
        parts = random_formula(Random(seed))
        cls, rows = stated(*parts), sampled_rows(*parts)
        dimension = shattered_size(rows)
        traces = max(len({row[i : i + 4] for row in rows}) for i in range(4))
        for quantity, line in attempts(cls):
            try:
                bound = upper(cls, quantity, line)
            except Rejected:
                continue
            found = traces if quantity == "growth(4)" else dimension
            assert found <= bound, (parts, line)
            applied[line["rule"]] += 1
            attained[line["rule"]] += found == bound
    assert applied
    if share.stride == 1:  # so a bound that is one too low would be seen, for each of the rules
        assert set(+attained) >= {"one_span", "one_sided", "zero_set", "sign_changes"}


def test_a_form_may_name_an_unknown_that_is_no_variable():
    """The tests a*max(x, 0)**3 >= b with a > 0 are thresholds on one axis."""
    label = "a * (x if x > 0 else 0)**3 >= b"
    cls = build("x", "a b", label, "a > 0")
    theorem = certify.dimension(cls, "vc").theorem
    assert theorem.bounds["vc"] == (1, 1)
    assert "one_sided" in [step.rule for step in theorem.steps]
