"""Each side condition has a formula that violates it, and the verifier says so."""

import pickle

import pytest
from certificates import DONE, accept, certificate, lines_of, reject
from formula_models import stated, understood
from records import VOCABULARY

import certify
from certify.families import halfspaces, intervals
from certify.verifier.methods.formula_theories import FurtherTrace

LINE = stated("x", "w b", "w*x + b >= 0")
ON_LINE = {**LINE, "on": [["0"], ["1"], ["2"]]}
TABLE = certify.load([[0, 1], [1, 1]]).definition
SIGNED = stated("x", "a s:bool", "(x >= a) == s")
NETWORK = {"kind": "network", "layers": [2, 2, 1], "base": halfspaces(2).definition}
BALLS = {"kind": "centered_balls", "dimension": 1}


def step(rule, **evidence):
    return {"rule": rule, **evidence}


def upper(cls, quantity, *steps):
    return accept(certificate(cls, f"{quantity} >= 0", *steps)).bounds[quantity][1]


@pytest.mark.parametrize(
    ("cls", "reason"),
    [
        (stated("", "a", "a >= 0"), "the point needs a coordinate"),
        (stated("x", "x", "x >= 0"), "names must be distinct"),
        (stated("x:3..2", "", "x >= 0"), "the sort of x must be"),
        (stated("x:٣..٤", "", "x >= 0"), "the sort of x must be"),
        (stated("é", "", "True"), "is not a name"),
        (stated("x", "", "x >= a"), "column 6: a is neither"),
        (stated("x", "a", "x + a"), "column 1: this has the sort real, where bool or int"),
        (stated("x", "s:bool", "x + s >= 0"), "column 5: this has the sort bool"),
        (stated("x", "s:bool", "s == x"), "column 6: this has the sort real, where bool"),
        (stated("x:0..1", "", "x and True"), "column 1: this has the sort int"),
        (stated("x", "", "True if x > 0 else 2"), "column 20: this has the sort int"),
        (stated("x", "", "x % 2 == 0"), "where int is needed"),
        (stated("x:0..5", "m:0..3", "x % m"), "column 5: a modulus must be positive"),
        (stated("x", "a", "x / a > 0"), "a divisor must be"),
        (stated("x", "", "x / 0 > 0"), "a divisor must be"),
        (stated("x", "n:0..3", "x ** n > 0"), "an exponent must be"),
        (stated("x", "", "x ** 0.5 > 0"), "an exponent must be"),
        (stated("x", "", "x ** -1 > 0"), "an exponent must be"),
        (stated("x", "", "x ** 100000000000 > 0"), "the exponent is past the digits limit"),
        (stated("x", "", "(x ** 100) ** 100 > 0"), "degree, or a number in it, is past"),
        (stated("x", "", "x > ((9 ** 999) ** 999) ** 999"), "degree, or a number in it, is past"),
        (stated("x", "", "abs(x) > 0"), "the only function is argmax"),
        (stated("x", "", "argmax()"), "the only function is argmax"),
        (stated("x:0..3", "", "x // 2"), "// is not part of the language"),
        (stated("x:0..99999999", "", "x"), "the number of labels is past"),
        (stated("x", "", "True", on=[]), "on needs a point"),
        (stated("x", "", "True", on=[["1/2"], ["2/4"]]), "on must be distinct"),
        (stated("x:0..3", "", "True", on=[["4"]]), "x cannot be 4"),
        ({**NETWORK, "layers": [2, 2]}, "must end in a single unit"),
        ({**NETWORK, "layers": [1]}, "must end in a single unit"),
        ({**NETWORK, "layers": [2, 3, 1]}, "the base needs 3 coordinates"),
        ({**NETWORK, "layers": [1, 1], "base": ON_LINE}, "must take all real points"),
        ({**NETWORK, "base": stated("x y:0..1", "a", "x > a")}, "must take all real points"),
        ({**NETWORK, "base": stated("x y", "a", "argmax(x, y, a)")}, "must have two labels"),
        ({**NETWORK, "base": TABLE}, "needs a class that is given by a formula"),
        ({**BALLS, "dimension": 0}, "at least 1"),
    ],
)
def test_statements(cls, reason):
    reject(certificate(cls, "graph >= 0"), reason)


def test_shared_operands_are_translated_once():
    label = "x"
    for _ in range(30):
        label = f"(1 if a < {label} < 2*a else 0)"
    assert len(understood(stated("x", "a", label)).terms) < 400


@pytest.mark.parametrize("cls", [ON_LINE, NETWORK, BALLS])
def test_classes_pickle(cls):
    assert pickle.loads(pickle.dumps(understood(cls))).parameters == understood(cls).parameters


def shatter(points, hypotheses, dimension="vc"):
    return step("shatter", dimension=dimension, points=points, hypotheses=hypotheses)


def count_tests(size, cases=(), quantity="vc"):
    return step("count_tests", quantity=quantity, size=size, cases=list(cases))


ONE = "needs one polynomial inequality"
RAY = stated("x:0..3", "a:0..3", "x >= a")
FEATURES = "affine in the same two features"
TREE = {"kind": "tree", "shape": [[0, 1], 2], "base": LINE}
TABLE_TREE = {**TREE, "base": TABLE}
WITH_GAP = {**TABLE, "rows": [[0, 1], [1, None]]}
FEW = step("few_hypotheses", dimension="vc")


@pytest.mark.parametrize(
    ("cls", "steps", "reason"),
    [
        (RAY, [shatter([["1"]], [["3/2"], ["0"]])], "a cannot be 3/2"),
        (RAY, [shatter([["3"]], [["4"], ["0"]])], "a cannot be 4"),
        (RAY, [shatter([["-1"]], [["1"], ["0"]])], "x cannot be -1"),
        (RAY, [shatter([["1"]], [["1"], ["0"]])], "not the sides of a vc split"),
        (SIGNED, [shatter([["1"]], [["0", "2"], ["0", "1"]])], "s cannot be 2"),
        (LINE, [shatter([["1"], ["2/2"]], [["0", "0"]] * 4)], "points must be distinct"),
        (ON_LINE, [shatter([["3"]], [["0", "-1"], ["0", "0"]])], "one of those listed"),
        (BALLS, [shatter([["0"]], [["0", "-1"], ["5", "1"]], "graph")], "not the sides"),
        (SIGNED, [step("dependence")], ONE),
        (stated("x", "a b", "a*x == b"), [step("dependence")], ONE),
        (stated("x", "a", "(x >= a) == (x >= 0)"), [step("dependence")], ONE),
        (stated("x:0..99", "a:0..99", "a*x % 7 >= 3"), [step("dependence")], ONE),
        (stated("x", "a b", "(1 if x > a else 0) + x >= b"), [step("dependence")], ONE),
        (TABLE, [step("dependence")], "given by a formula"),
        (LINE, [step("argmax")], "must be an argmax"),
        (stated("x", "a", "argmax(x, a) % 2"), [step("argmax")], "must be an argmax"),
        (stated("x", "a", "argmax(0, a if x > a else x)"), [step("argmax")], "must be polynomials"),
        (intervals(2).definition, [step("convex_position")], ONE),
        (stated("x y", "a b", "x >= a and y != b"), [step("convex_position")], ONE),
        (stated("x y", "a s:bool", "(x >= a and y >= a) == s"), [step("convex_position")], ONE),
        (stated("x y z", "a b", "a*x >= y and b*x >= z"), [step("convex_position")], FEATURES),
        (stated("x y", "a b", "a*x >= y and b*x >= y*y"), [step("convex_position")], FEATURES),
        (SIGNED, [step("chains", cases=[])], ONE),
        (SIGNED, [step("chains", cases=[0, 1])], "only finite parameters have cases"),
        (SIGNED, [step("chains", cases=[1, 1])], "cases must be distinct"),
        (LINE, [step("chains", cases=[])], "a threshold on one axis"),
        (stated("x", "a", "x == a"), [step("chains", cases=[])], ONE),
        (SIGNED, [count_tests(2)], "a parameter lies outside every polynomial inequality"),
        (stated("x:0..9", "a:0..9", "a*x % 7 > 3"), [count_tests(9)], "a parameter lies outside"),
        (NETWORK, [count_tests(99)], "a parameter lies outside"),
        (SIGNED, [count_tests(2, [1])], "the count allows 2^2 traces"),
        (SIGNED, [count_tests(3, [1])], "the count allows 2^3 traces"),
        (SIGNED, [count_tests(9, [1], "littlestone")], "counting does not bound this"),
        (SIGNED, [count_tests(9, [1], "growth(10)")], "counting does not bound this"),
        (SIGNED, [count_tests(10**9, [1])], "the size is past"),
        (stated("x", "a:0..9999999", "x > a"), [count_tests(9, [0])], "the cases is past"),
        (TREE, [step("count_nodes", quantity="graph", size=99), DONE], "must bound vc"),
        (
            TREE,
            [step("count_nodes", quantity="graph", size=11), step("dependence"), DONE],
            "the count allows 2^11 traces",
        ),
        (LINE, [step("count_nodes", quantity="vc", size=99)], "of the kind Network"),
        (TABLE, [step("count_nodes", quantity="vc", size=99)], "of the kind Network"),
        (TABLE_TREE, [step("count_nodes", quantity="graph", size=99), DONE], "must bound vc"),
        (TABLE_TREE, [step("count_nodes", quantity="ds", size=5), FEW, DONE], "allows 2^5 traces"),
        (TABLE, [step("sauer_count", size=3)], "needs an upper bound on vc"),
        (WITH_GAP, [FEW, step("sauer_count", size=3)], "growth(3) is not defined"),
        (LINE, [step("nested_balls")], "of the kind CenteredBalls"),
        (LINE, [step("expand"), DONE], "cannot be listed"),
        (LINE, [step("distinct_traces", size=0, points=[["0"]], hypotheses=[])], "more than 0"),
        (LINE, [step("all_traces", hypotheses=[["0", "0"]]), DONE], "must list its points"),
        (ON_LINE, [step("all_traces", hypotheses=[["0", "0"]]), DONE], "may have further traces"),
    ],
)
def test_rules(cls, steps, reason):
    reject(certificate(cls, "graph >= 0", *steps), reason)


@pytest.mark.parametrize(
    ("cls", "quantity", "steps", "bound"),
    [
        (stated("x y", "a b", "a*(x + y) + b*(2*x + 2*y) > x*y"), "vc", [step("dependence")], 1),
        (stated("x", "a b c", "(a + b)*x + a*c >= x**2"), "vc", [step("dependence")], 2),
        (stated("x", "a b", "a*(x if x > 0 else 0) + b < x"), "vc", [step("dependence")], 2),
        (stated("x", "a b", "argmax(a*x, a*x + b, a*x - b)"), "natarajan", [step("argmax")], 1),
        (
            stated("x y", "a b", "a*x == y or b*y > 1"),
            "growth(3)",
            [count_tests(3, [], "growth(3)")],
            64,
        ),
        (stated("x y", "a b", "a*x > y or b*y <= 1"), "vc", [step("convex_position")], 5),
        (stated("x y", "a b", "a*x > y and b > 0"), "vc", [step("convex_position")], 3),
        (SIGNED, "vc", [step("chains", cases=[1])], 2),
        (SIGNED, "vc", [count_tests(4, [1])], 3),
        (SIGNED, "growth(4)", [count_tests(4, [1], "growth(4)")], 10),
        (
            TREE,
            "graph",
            [step("count_nodes", quantity="graph", size=14), step("dependence"), DONE],
            13,
        ),
        (TABLE_TREE, "ds", [step("count_nodes", quantity="ds", size=6), FEW, DONE], 5),
        (TABLE, "growth(3)", [FEW, step("sauer_count", size=3)], 4),
    ],
)
def test_what_the_lemmas_give(cls, quantity, steps, bound):
    assert upper(cls, quantity, *steps) == bound


def refute(theory, question, *axioms):
    return [step("refute", theory=theory, question=question), {"axioms": list(axioms)}, DONE]


TWO = {"dimension": "vc", "size": 2}
MIXED = stated("x y", "a b", "x >= a and y >= a and x >= b and x >= a + 1 and a*x >= b")
A, Y, B, HIGHER, PRODUCT = (t for t, term in enumerate(understood(MIXED).terms) if term.op == ">=")
NONE = {"traces": []}


def farkas(*triples):
    """The triples name the points of ON_LINE, which stand for their tests."""
    tests = FurtherTrace(understood(ON_LINE), VOCABULARY, traces=[]).roots
    cited = ["farkas", *(n for x, holds, times in triples for n in (tests[x], holds, times))]
    return refute("formula_traces", NONE, cited)


@pytest.mark.parametrize(
    ("cls", "steps", "reason"),
    [
        (TABLE, refute("formula_order", TWO), "given by a formula"),
        (RAY, refute("formula_values", {"size": 2}), "either dimension or most"),
        (RAY, refute("formula_values", {**TWO, "most": 1}), "either dimension or most"),
        (RAY, refute("formula_values", {**TWO, "dimension": "ds"}), "cannot be 'ds'"),
        (RAY, refute("formula_values", {"size": 2, "most": 1}, ["some_split", 0]), "no splits"),
        (RAY, refute("formula_values", TWO, ["tally", 0, 0]), "only growth has a tally"),
        (RAY, refute("formula_values", TWO, ["ladder", 0, 0, 0, 2, 1]), "no such levels"),
        (RAY, refute("formula_values", TWO, ["label", 0, 0, 1, 0]), "no such levels"),
        (RAY, refute("formula_values", TWO, ["operation", 2, 0, 0, 0, 4, 0, 0]), "no such levels"),
        (RAY, refute("formula_values", TWO, ["operation", 2, 0, 0, 0, 0]), "needs two levels"),
        (RAY, refute("formula_values", TWO, ["ascending", 1, 0]), "gap must be"),
        (RAY, refute("formula_values", TWO, ["ascending", 0, 0, 0]), "the first coordinates"),
        (RAY, refute("formula_values", TWO, ["total", 0, 0, 1]), "cannot be 'total'"),
        (RAY, refute("formula_order", TWO, ["ascending", 0, 0]), "wrong number of arguments"),
        (MIXED, refute("formula_values", TWO, ["ascending", 0, 0]), "no such levels"),
        (MIXED, refute("formula_order", TWO, ["operation", A, 0, 0, 0, 0, 0, 0]), "no such levels"),
        (MIXED, refute("formula_order", TWO, ["monotone", A, Y, 0, 0, 1]), "same axis and shift"),
        (MIXED, refute("formula_order", TWO, ["monotone", A, B, 0, 0, 1]), "same axis and shift"),
        (
            MIXED,
            refute("formula_order", TWO, ["monotone", A, HIGHER, 0, 0, 1]),
            "not be the higher",
        ),
        (MIXED, refute("formula_order", TWO, ["monotone", PRODUCT, A, 0, 0, 1]), "threshold tests"),
        (LINE, refute("formula_traces", NONE), "must list its points"),
        (ON_LINE, refute("formula_traces", {"traces": [[0, 0]]}), "must have 3 entries"),
        (ON_LINE, refute("formula_traces", NONE, ["farkas", 1, 1]), "give triples"),
        (ON_LINE, refute("formula_traces", NONE, ["farkas", 1, 1, 1]), "must be inequalities"),
        (ON_LINE, farkas((0, 1, 1), (1, 1, -2), (2, 1, 1)), "number must be an integer"),
        (ON_LINE, farkas((0, 0, 0)), "a multiplier must be positive"),
        (ON_LINE, farkas((0, 2, 1)), "a truth value must be"),
        (ON_LINE, farkas((0, 1, 1), (1, 0, 1), (2, 1, 1)), "do not cancel"),
        (ON_LINE, farkas((0, 1, 1), (1, 0, 2), (2, 1, 1)), "the empty clause was not derived"),
    ],
)
def test_axioms(cls, steps, reason):
    reject(certificate(cls, "graph >= 0", *steps), reason)


def test_weak_inequalities_may_both_be_tight():
    cls = stated("x", "a", "x >= a and x <= a", on=[["0"]])
    steps = refute("formula_traces", NONE, ["farkas", 3, 1, 1, 4, 1, 1])
    reject(certificate(cls, "size >= 0", *steps), "the sum is no contradiction")


def test_a_refutation_does_not_carry_over_to_a_richer_formula():
    _, *steps, _ = lines_of(certify.prove(intervals(1), "vc <= 2"))
    richer = {**intervals(1).definition, "label": "a1 <= x <= b1 or x >= a1 + 9"}
    assert accept(certificate(intervals(1).definition, "vc <= 2", *steps)).claims == ["vc <= 2"]
    reject(certificate(richer, "vc <= 2", *steps), "refute: ")
