"""Which sample sizes and mistake bounds follow from what is known of a class."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from math import inf

from certify.learning import sizes
from certify.verifier.claims import ANY, Box

HALF = Fraction(1, 2)
Sufficient = Callable[[int, int, Fraction, Fraction], int]


@dataclass(frozen=True)
class Figure:
    """A derived number, or None with the `reason` why the theorem does not apply."""

    value: int | None
    theorem: str
    rests_on: str = ""
    reason: str = ""


@dataclass
class Facts:
    """Bounds on quantities, and the side conditions that were checked on the class itself."""

    box: Box
    has_rare_point: bool = False  # two hypotheses agree at one point and differ at another
    good_labels: int | None = None  # the most that Lemma 14's learner uses, for one target
    good_size: int | None = None  # the most hypotheses that it may return, for one target
    no_good_erm: str = "the class is not known to be symmetric or of bounded range"
    missing: dict[str, str] = field(default_factory=dict)  # why a quantity has no upper bound

    def lower(self, name: str) -> int:
        return int(self.box.get(name, ANY)[0])

    def upper(self, name: str) -> int | None:
        high = self.box.get(name, ANY)[1]
        return None if high == inf else int(high)

    def from_above(self, theorem: str, names: list[str], size: Callable[..., int]) -> Figure:
        """The figure that upper bounds on these quantities give."""
        for name in names:
            if self.upper(name) is None:
                reason = self.missing.get(name, f"no upper bound on {name} is known")
                return Figure(None, theorem, reason=reason)
        grounds = ", ".join(f"{name} <= {_at_most(self.upper(name) or 0)}" for name in names)
        return Figure(size(*map(self.upper, names)), theorem, grounds)

    def from_below(self, theorem: str, name: str, least: int, size: Callable[[int], int]) -> Figure:
        if self.lower(name) < least:
            return Figure(None, theorem, reason=f"it needs {name} >= {least}")
        return _necessary(size(self.lower(name)), theorem, f"{name} >= {self.lower(name)}")


def candidates(facts: Facts, epsilon: Fraction, delta: Fraction) -> dict[str, list[Figure]]:
    """For each figure, what each theorem gives, the best first."""
    sufficient: dict[str, Iterable[Figure]] = {
        "any_erm": _any_erm(facts, epsilon, delta),
        "good_erm": _good_erm(facts, epsilon, delta),
        "agnostic": _agnostic(facts, epsilon, delta),
        "bandit": _bandit(facts, _any_erm(facts, epsilon, delta / 2), delta / 2),
        "agnostic_bandit": _bandit(facts, _agnostic(facts, epsilon, delta / 2), delta / 2),
    }
    necessary = {
        "every_learner": _every_learner(facts, epsilon, delta),
        "bad_erm": _bad_erm(facts, epsilon, delta),
        "agnostic_every_learner": _agnostic_every_learner(facts, epsilon, delta),
    }
    return {
        name: sorted(found, key=lambda f: (f.value is None, sign * (f.value or 0)))
        for sign, figures in ((1, sufficient), (-1, necessary))
        for name, found in figures.items()
    }


def mistakes(facts: Facts) -> dict[str, list[Figure]]:
    """The least worst-case number of mistakes of a deterministic online learner."""

    def exactly(name: str, theorem: str) -> list[Figure]:
        low, high = facts.lower(name), facts.upper(name)
        if low == high:
            return [Figure(low, theorem, f"{name} == {low}")]
        span = f"at least {low}" if high is None else f"from {low} to {high}"
        reason = facts.missing.get(name, f"{name} is only known to be {span}")
        return [Figure(None, theorem, reason=reason)]

    return {
        "mistakes": exactly("littlestone", "Theorem 20"),
        "bandit_mistakes": exactly("bandit_littlestone", "Theorem 22"),
    }


def _by_growth(
    facts: Facts, theorems: tuple[str, str], size: Sufficient, epsilon: Fraction, delta: Fraction
) -> Iterator[Figure]:
    yield facts.from_above(theorems[0], ["graph"], lambda d: size(d, 2, epsilon, delta))
    if facts.upper("labels") != 2:  # on two labels it is the same bound
        names = ["natarajan", "labels"]
        yield facts.from_above(theorems[1], names, lambda d, k: size(d, k, epsilon, delta))


def _any_erm(facts: Facts, epsilon: Fraction, delta: Fraction) -> Iterator[Figure]:
    yield facts.from_above(
        "finite class (KV 3.5.1)", ["size"], lambda size: sizes.finite_class(size, epsilon, delta)
    )
    theorems = "Theorems 4 and 11", "Theorems 6 and 11"
    yield from _by_growth(facts, theorems, sizes.double_sample, epsilon, delta)


def _agnostic(facts: Facts, epsilon: Fraction, delta: Fraction) -> Iterator[Figure]:
    yield facts.from_above(
        "finite class (Hoeffding)",
        ["size"],
        lambda size: sizes.agnostic_finite_class(size, epsilon, delta),
    )
    yield from _by_growth(facts, ("Equation 5", "Equation 6"), sizes.agnostic, epsilon, delta)


def _good_erm(facts: Facts, epsilon: Fraction, delta: Fraction) -> list[Figure]:
    found = []
    uses = {"Lemma 14": facts.good_labels}
    if (d := facts.upper("natarajan")) is not None:
        if facts.lower("symmetric"):
            widest = min(2 * d + 1, facts.upper("range") or inf)  # Lemma 18
            uses["Theorem 17"] = int(min(2 * widest, facts.upper("labels") or inf))
        for theorem, labels in uses.items():
            if labels is not None:
                grounds = f"natarajan <= {d}, {labels} labels a target"
                found.append(
                    Figure(sizes.double_sample(d, labels, epsilon, delta), theorem, grounds)
                )
    if facts.good_size is not None:
        size = sizes.finite_class(facts.good_size, epsilon, delta)
        found.append(Figure(size, "Lemma 14 with Claim 9", f"{facts.good_size} answers a target"))
    if not found:
        reason = "no upper bound on natarajan is known" if d is None else facts.no_good_erm
        return [Figure(None, "Lemma 14 and Theorem 17", reason=reason)]
    best = min(figure.value or 0 for figure in found)
    as_any = (f for f in _any_erm(facts, epsilon, delta) if f.value is not None and f.value < best)
    return [*found, *sorted(as_any, key=lambda figure: figure.value or 0)[:1]]


def _bandit(facts: Facts, full: Iterator[Figure], delta: Fraction) -> Iterator[Figure]:
    labels = facts.upper("labels")
    for figure in full:
        theorem = f"Theorem 21 with {figure.theorem}"
        if figure.value is None or labels is None:
            reason = figure.reason if labels else "it needs a known, finite number of labels"
            yield Figure(None, theorem, reason=reason)
        else:
            grounds = figure.rests_on + f", labels <= {_at_most(labels)}" * (
                "labels" not in figure.rests_on
            )
            yield Figure(sizes.bandit(figure.value, labels, delta), theorem, grounds)


def _every_learner(facts: Facts, epsilon: Fraction, delta: Fraction) -> Iterator[Figure]:
    name = max("natarajan", "ds", key=facts.lower)  # a shattered set is a pseudo-cube

    def size(d: int) -> int:
        many = sizes.many_rare_points(d - 1, HALF, epsilon, delta)
        return max(many, sizes.any_unseen_point(d - 1, epsilon, 2 * delta) if delta < HALF else 0)

    yield facts.from_below("Theorem 4 (KV 3.5)", name, 2, size)
    theorem, pair = "Theorem 4, one rare point", "two hypotheses that agree at some point"
    crowded = facts.lower("size") > (facts.upper("labels") or inf)  # by pigeonhole, two agree
    if facts.has_rare_point or crowded or max(map(facts.lower, ("natarajan", "ds", "graph"))) >= 2:
        yield _necessary(sizes.one_rare_point(HALF, epsilon, delta), theorem, pair)
    else:
        yield Figure(None, theorem, reason=f"it needs {pair}")
        yield facts.from_below("a guess at one point", name, 1, lambda _: int(delta < HALF))


def _bad_erm(facts: Facts, epsilon: Fraction, delta: Fraction) -> Iterator[Figure]:
    def size(d: int) -> int:
        many = sizes.many_rare_points(d - 1, Fraction(1), epsilon, delta)
        one = sizes.one_rare_point(Fraction(1), epsilon, delta)
        return max(one, many, sizes.any_unseen_point(d - 1, epsilon, delta))

    yield facts.from_below("Theorem 7", "graph", 2, size)


def _agnostic_every_learner(facts: Facts, epsilon: Fraction, delta: Fraction) -> Iterator[Figure]:
    yield facts.from_below(
        "Equation 5", "natarajan", 1, lambda d: sizes.biased_points(d, epsilon, delta)
    )
    yield from (figure for figure in _every_learner(facts, epsilon, delta) if figure.value)


def _at_most(count: int) -> str:
    return str(count) if count < 10**18 else f"2^{count.bit_length()}"


def _necessary(size: int, theorem: str, grounds: str) -> Figure:
    if size:
        return Figure(size, theorem, grounds)
    return Figure(None, theorem, reason="epsilon or delta is too large for it to give anything")
