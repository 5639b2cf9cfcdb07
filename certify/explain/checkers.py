"""What a verdict may say of who checked it."""

from __future__ import annotations

from collections.abc import Iterable

from certify.verifier import Theorem

ASSURANCES = {"verified": "formally verified", "python": "independently checked"}


def checker_of(theorems: Iterable[Theorem]) -> str:
    """It is "verified" only if there is a theorem, and the verified checker accepted them all."""
    return "verified" if {theorem.checker for theorem in theorems} == {"verified"} else "python"


def assurance(*theorems: Theorem) -> str:
    """The words for a verdict on all of these."""
    return ASSURANCES[checker_of(theorems)]


def fallbacks(*theorems: Theorem) -> list[str]:
    """A line for each reason why the verified checker, though at hand, gave way to Python."""
    reasons = dict.fromkeys(theorem.fallback for theorem in theorems if theorem.fallback)
    return [f"checker: python, since {reason}" for reason in reasons]
