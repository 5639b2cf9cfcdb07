"""The outline of a theorem's proof, and what a reader has to trust."""

from __future__ import annotations

from math import inf
from typing import NamedTuple

from certify.explain.outline import method
from certify.model.characters import shorten
from certify.verifier import Theorem
from certify.verifier.core.hypothesis_class import plural
from certify.verifier.core.proof import Bound, Impossible, Step, lemma_of
from certify.verifier.quantities.extremes import SOME_CLASS

MOST_STEPS = 40
MOST_FACTS = 6
MOST_NOTES = 12
_IN_FULL = {
    "witness": "a witness, which the verifier evaluates",
    "replay": "an exhaustive search, which the verifier repeats",
    "SAT refutation": "a SAT refutation of clauses that the verifier builds",
    "inspection": "read off the table",
}
_OF_A_TEST = {
    "witness": "a witness, at which the verifier checks the definition",
    "evaluation": "the verifier evaluates the definition",
    "SAT refutation": "the opposite, as the verifier derives it from the definition, is refuted",
}
_PYTHON_VERIFIER = (
    "The verifier, which uses only Python's standard library, and the Python that runs it."
)
_VERIFIED_CHECKER = (
    "Lean 4 and its compiler; the verified checker's definitions, its reading of the statement "
    "and its input and output; and the Python that wrote this down. The checker's rules are proved."
)
_OF_AN_ERROR = "the verifier derives from the definition when Python could raise; that is refuted"


class Line(NamedTuple):
    """One step in the outline. `about` names the class of a nested proof, where that changes."""

    number: int
    depth: int
    shows: str
    how: str
    about: str


def outline(theorem: Theorem) -> tuple[list[Line], int]:
    """The first steps, in the certificate's order, and how many are left out."""
    lines = []
    last = theorem.cls
    for step in sorted(theorem.steps, key=lambda step: step.line)[:MOST_STEPS]:
        about = step.cls.describe() if step.depth and step.cls is not last else ""
        lines.append(Line(step.line, step.depth, shows(step), _how(step, theorem), about))
        last = step.cls
    return lines, len(theorem.steps) - len(lines)


def _how(step: Step, theorem: Theorem) -> str:
    """The step's method in words, with the lemma that it relies on."""
    words = method(step)
    if step.evidence.get("theory") == "definition_test":
        return _OF_A_TEST.get(words, words)
    if step.evidence.get("theory") == "definition_error":
        return _OF_AN_ERROR
    if step.rule in ("no_larger", "no_smaller"):
        return (
            "the facts so far leave no room for more"
            if step.rule == "no_larger"
            else "the facts so far leave no room for less"
        )
    lemma = lemma_of(theorem.vocabulary.rules[step.rule])
    if lemma and lemma.startswith(words):
        return lemma
    return _IN_FULL.get(words, words) + (f"; lemma: {lemma}" if lemma else "")


def shows(step: Step) -> str:
    """The first few facts that the step establishes."""
    facts = [_fact(fact) for fact in step.facts[:MOST_FACTS]]
    if len(step.facts) > MOST_FACTS:
        facts.append("…")
    return "; ".join(facts)


def _fact(fact: object) -> str:
    if isinstance(fact, Impossible):
        case = " and ".join(inequality(Bound(q, *bounds)) for q, bounds in fact.case.items())
        return f"no class of the hunt has {case}"
    if not isinstance(fact, Bound):
        return str(fact)
    if fact == SOME_CLASS:
        return "some class meets the assumption"
    name, _, inner = fact.quantity.partition("(")
    if name == "safe_tries":
        calls = "call" if fact.lower == 1 else plural(fact.lower, "call")
        return f"{inner.removesuffix(')')} raises no error in its first {calls}"
    return inequality(fact)


def inequality(bound: Bound) -> str:
    quantity, lower, upper = bound
    if lower == -inf:
        return f"{quantity} has no bound" if upper == inf else f"{quantity} ≤ {_number(upper)}"
    if upper == inf:
        return f"{quantity} ≥ {_number(lower)}"
    if lower == upper:
        return f"{quantity} = {_number(lower)}"
    at_most = f"{quantity} ≤ {_number(upper)}"
    return f"{_number(lower)} ≤ {at_most}" if lower else at_most


def _number(n: int) -> str:
    return str(n) if abs(n) < 10**30 else f"a number of {n.bit_length():,} bits"


def trusted(theorem: Theorem) -> list[str]:
    """What a reader must trust to believe the theorem, a sentence for each."""
    is_verified = theorem.checker == "verified"
    sentences = [
        f"{_VERIFIED_CHECKER if is_verified else _PYTHON_VERIFIER} "
        "No solver or search that found the proof is trusted.",
        "That the class in the certificate is the one you mean; compare its digest.",
    ]
    if theorem.vocabulary.definitions:
        sentences.append("That each definition in Python says what you mean; read it.")
    if is_verified:  # its lemmas are proved
        return sentences
    return sentences + [f"Lemma, built into the verifier: {lemma}." for lemma in theorem.lemmas]


def notes(theorem: Theorem) -> list[str]:
    """The author's own account of the class. Show it only as unchecked."""
    kept = [shorten(note, 400) for note in theorem.reading[:MOST_NOTES]]
    more = len(theorem.reading) - len(kept)
    if more:
        kept.append(f"… and {more:,} more")
    return kept
