"""Lemmas on a label that the signs of polynomials fix. docs/formula-rules.md has the proofs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import comb

from ..classes.formulas import Formula
from ..classes.terms import Number, Terms
from ..core.proof import Bound, Proof, lemma
from ..core.reading import indices, listed, rational, require
from .formula_rules import bound_from_count, sample_size
from .polynomials import (
    Monomial,
    Polynomial,
    combine,
    multiply,
    of_parameters,
    rank,
    span_with_constants,
    spend,
)
from .signs import Case, implied_inequalities, sign_cases


def _binary_formula(proof: Proof) -> tuple[Formula, Terms]:
    """The class, and a new list of terms to write its cases into."""
    formula = proof.cls.as_formula(proof.limits)
    require(formula.labels <= 2, "this needs at most two labels")
    return formula, Terms(formula.variable_terms(), proof.limits)


def one_test(case: Case) -> Polynomial:
    """The f for which the higher of two labels means f >= 0 or f > 0; 0 if the label is fixed."""
    if not case.polynomials:
        return {}
    is_one_test = len(case.polynomials) == 1 and case.labels[-1,] != case.labels[1,]
    require(is_one_test, "in each case the label must be one inequality, or a constant")
    return combine((1 if case.labels[1,] > case.labels[-1,] else -1, case.polynomials[0]))


def cover(t: int, m: int) -> int:
    """The most regions into which m >= 1 hyperplanes through the origin cut R^t."""
    return 2 * sum(comb(m - 1, i) for i in range(min(t, m)))


@lemma("one span: the signs of a space of functions are few, by Cover's count")
def one_span(proof: Proof, *, quantity: str, size: int, cases: object) -> Bound:
    """If each hypothesis is the sign of a function in one space, m points have few traces."""
    formula, terms = _binary_formula(proof)
    tests = map(one_test, sign_cases(formula, terms, cases))
    m = sample_size(proof, size)
    return bound_from_count(proof, quantity, m, cover(span_with_constants(tests, proof.limits), m))


def one_sided_cases(
    formula: Formula, terms: Terms, cases: object
) -> Iterator[tuple[Polynomial, list[Polynomial]]]:
    """For each case, its test and some polynomials that are >= 0 for each of its hypotheses."""
    found = sign_cases(formula, terms, cases)
    condition = formula.write_condition(terms, range(formula.variables))
    granted = implied_inequalities(terms, {condition: 1})
    for case in found:
        spend(terms, len(granted) + len(terms))
        yield one_test(case), granted + implied_inequalities(terms, case.switches)


@lemma("one-sided dependence: a coefficient that keeps its sign costs the span one dimension")
def one_sided(proof: Proof, *, cases: object, form: object, sums: object) -> Bound:
    """A linear form is 0 on the constants, and on each case's test it is a sum of terms >= 0."""
    formula, terms = _binary_formula(proof)
    found = list(one_sided_cases(formula, terms, cases))  # first, since it makes the unknowns
    weights = dict(_read_monomials(form, terms))
    require(not weights.get(()), "the form must be 0 on the constants")
    images = [apply_form(weights, f) for f, _ in found]
    require(any(images), "the form must not be 0 on every test")
    each_sum = listed(sums, "sums", len(found))
    for image, (_, granted), summands in zip(images, found, each_sum, strict=True):
        parts = [(1, _summand(each, granted, terms)) for each in listed(summands, "a sum")]
        require(combine(*parts) == image, "a sum is not the form's value on its case's test")
    return Bound("vc", upper=span_with_constants([f for f, _ in found], proof.limits) - 1)


def apply_form(weights: dict[Monomial, Number], f: Polynomial) -> Polynomial:
    """The polynomial, with each monomial of the point replaced by its weight."""
    return of_parameters((w, weights.get(x, 0) * c) for (x, w), c in f.items())


def _read_monomials(value: object, terms: Terms) -> Iterator[tuple[Monomial, Number]]:
    """From a list of [unknowns, coefficient]."""
    for entry in listed(value, "a polynomial"):
        unknowns, coefficient = listed(entry, "a monomial", 2)
        monomial = tuple(sorted(indices(unknowns, len(terms), "unknowns")))
        yield monomial, rational(coefficient, "a coefficient")


def _summand(value: object, granted: Sequence[Polynomial], terms: Terms) -> Polynomial:
    """A positive number, times some of the granted polynomials, times a square."""
    scale, factors, root = listed(value, "a summand", 3)
    require(rational(scale, "a scale") > 0, "a scale must be positive")
    chosen = [granted[j] for j in indices(factors, len(granted), "factors")]
    q = of_parameters(_read_monomials(root, terms))
    return combine((rational(scale, "a scale"), multiply([*chosen, q, q], terms)))


@lemma("zero sets: an equation that is linear in t coefficients has vc at most t")
def zero_set(proof: Proof) -> Bound:
    """If the label says whether a product of polynomials is 0, vc is at most its rank."""
    formula, terms = _binary_formula(proof)
    case, *others = sign_cases(formula, terms, [])
    require(not others, "no test may be on the parameters alone")
    off_zeros = case.labels[(1,) * len(case.polynomials)]
    for signs, label in case.labels.items():
        says_so = (label != off_zeros) == (0 in signs)
        require(says_so, "the label must say whether one of its polynomials is 0")
    return Bound("vc", upper=rank(terms, [multiply(case.polynomials, terms)]))


@lemma("sign changes: a polynomial of degree d changes its sign at most d times along a line")
def sign_changes(proof: Proof, *, dimension: object, cases: object) -> Bound:
    """If the label changes at most s times, the dimension is at most s + 1.

    It is at most s if every hypothesis has the same label far out at one end of the line.
    """
    formula = proof.cls.as_formula(proof.limits)
    found = sign_cases(formula, Terms(formula.variable_terms(), proof.limits), cases)
    unknowns = {u for case in found for f in case.polynomials for x, _ in f for u in x}
    require(len(unknowns) <= 1, "the tests must be polynomials in one unknown of the point")
    changes = max(map(_most_changes, found))
    ends = [{label for case in found for label in _far_out(case, end)} for end in (-1, 1)]
    is_fixed_at_an_end = any(len(labels) == 1 for labels in ends)
    upper = changes if is_fixed_at_an_end else changes + 1
    return Bound(proof.vocabulary.dimension(dimension), upper=upper)


def _degree(f: Polynomial) -> int:
    return max((len(x) for x, _ in f), default=0)


def _most_changes(case: Case) -> int:
    """A polynomial counts twice if the label needs both f >= 0 and f > 0."""
    changes = 0
    for j, f in enumerate(case.polynomials):
        is_one_test = case.alike(j, 0, -1) or case.alike(j, 0, 1)
        changes += _degree(f) if is_one_test else 2 * _degree(f)
    return changes


def _far_out(case: Case, end: int) -> Iterator[Number]:
    """The labels that a hypothesis may have beyond all roots, on the side with this sign."""
    fixed = {}  # the sign there of each polynomial whose leading coefficient is a number
    for j, f in enumerate(case.polynomials):
        degree = _degree(f)
        leading = {w: c for (x, w), c in f.items() if len(x) == degree}
        if leading.keys() == {()}:
            fixed[j] = (1 if leading[()] > 0 else -1) * end**degree
    for signs, label in case.labels.items():
        if all(signs[j] == sign for j, sign in fixed.items()):
            yield label
