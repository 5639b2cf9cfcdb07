"""Sample sizes from dimensions. docs/learning.md derives each; all rounding is outward.

A sufficient size holds for every larger sample too. Below a necessary size, learners fail.
"""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from math import ceil, comb

from certify.learning.rounding import decay, first, ln_above, ln_below

MOST_TERMS = 300  # of a growth bound that is summed exactly


def ln_growth(points: int, dimension: int, labels: int) -> Fraction:
    """At least ln of the sum of C(points, i) C(labels, 2)**i over i <= dimension."""
    pairs = max(comb(labels, 2), 1)
    if dimension > MOST_TERMS:
        if points < dimension:
            return points * ln_above(1 + pairs)
        return dimension * (1 + ln_above(Fraction(points * pairs, dimension)))
    term = total = 1
    for i in range(min(dimension, points)):
        term = term * (points - i) * pairs // (i + 1)
        total += term
    return ln_above(total)


def finite_class(size: int, epsilon: Fraction, delta: Fraction) -> int:
    """(size - 1) (1 - epsilon)**m <= delta."""
    return decay(1 - epsilon, delta / (size - 1))[1] if size > 1 else 0


def double_sample(dimension: int, labels: int, epsilon: Fraction, delta: Fraction) -> int:
    """2 growth(2m) 2**(-epsilon m / 2) < delta, and epsilon m >= 4."""
    rate, cost = epsilon * ln_below(2) / 2, ln_above(2 / delta)
    enough = first(lambda m: ln_growth(2 * m, dimension, labels) + cost < rate * m)
    return max(enough, ceil(4 / epsilon))


def agnostic_finite_class(size: int, epsilon: Fraction, delta: Fraction) -> int:
    """(size - 1) exp(-m epsilon**2 / 2) <= delta."""
    return ceil(2 * ln_above((size - 1) / delta) / epsilon**2) if size > 1 else 0


def agnostic(dimension: int, labels: int, epsilon: Fraction, delta: Fraction) -> int:
    """sqrt(ln growth(m)) + sqrt(ln(1/delta)) <= epsilon sqrt(m/2), squared twice."""
    confidence = ln_above(1 / delta)

    def holds(m: int) -> bool:
        capacity = ln_growth(m, dimension, labels)
        spare = epsilon**2 * m / 2 - capacity - confidence
        return spare >= 0 and spare**2 >= 4 * capacity * confidence

    return first(holds)


def bandit(examples: int, labels: int, delta: Fraction) -> int:
    """Rounds in which uniform guesses are right `examples` times, but for a chance of delta."""
    if labels == 1 or examples == 0:
        return examples
    cost = 2 * ln_above(1 / delta)

    def holds(rounds: int) -> bool:
        mean = Fraction(rounds, labels)
        return mean > examples and (mean - examples) ** 2 >= cost * mean

    return first(holds)


def one_rare_point(wrong: Fraction, epsilon: Fraction, delta: Fraction) -> int:
    """Below this, wrong (1 - epsilon)**m > delta. An unseen point is wrong with chance `wrong`."""
    return decay(1 - epsilon, delta / wrong)[0]


def many_rare_points(points: int, wrong: Fraction, epsilon: Fraction, delta: Fraction) -> int:
    """Below this, wrong (1 - p/points)**m > delta + (1 - delta) epsilon/p, for a mass p."""
    return max(
        decay(1 - p / points, (delta + (1 - delta) * epsilon / p) / wrong)[0]
        for p in _masses(epsilon)
    )


def any_unseen_point(points: int, epsilon: Fraction, delta: Fraction) -> int:
    """Below this, one of some points of mass just over epsilon is unseen with chance over delta."""
    fitting = min(points, ceil(1 / epsilon) - 1)
    return decay(1 - epsilon, delta / (1 - delta) / fitting)[0]


def biased_points(points: int, epsilon: Fraction, delta: Fraction) -> int:
    """Below this, (1 - b**2/points)**m / 4 > delta + (1 - delta) epsilon/b, for a bias b."""
    spread = (
        decay(1 - b**2 / points, 4 * (delta + (1 - delta) * epsilon / b))[0]
        for b in _masses(epsilon)
    )
    return max(decay(1 - epsilon**2, 4 * delta)[0], *spread)


def _masses(epsilon: Fraction) -> Iterator[Fraction]:
    """Any value in (epsilon, 1] gives a valid bound. These are the ones tried."""
    multiples = (*(Fraction(j, 2) for j in range(3, 33)), *(2**j for j in range(5, 13)))
    yield from (t * epsilon for t in multiples if t * epsilon < 1)
    yield Fraction(1)
