"""How a proof is to be searched for and checked."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from pathlib import Path
from time import monotonic
from typing import TypeVar

from certify.model.alarm import run_until
from certify.model.defined import Defined, vocabulary_with
from certify.model.errors import InputError
from certify.verifier import Limits
from certify.verifier.core.vocabulary import Vocabulary

ENGINES = ("auto", "search", "sat", "smt")
CHECKERS = ("auto", "python", "verified")
GRACE = 5.0  # the least time that checking gets after a timeout

T = TypeVar("T")


@dataclass(frozen=True)
class Settings:
    """The options of one run. Its timeout counts from when the settings are made."""

    engine: str = "auto"
    timeout: float | None = None
    jobs: int = 1
    limits: Limits = field(default_factory=Limits)
    scheduler: str | None = None  # the address of a Dask scheduler
    resume: Path | None = None  # a folder that keeps the finished pieces of a search
    progress: Callable[[str], None] = lambda status: None
    survive_interrupt: bool = False  # Ctrl-C ends the search and keeps what it found
    invariant_under: str | None = None  # a hunt looks only at classes that this group preserves
    defined: tuple[Defined, ...] = ()  # the definitions that claims may name
    timeout_is_default: bool = False  # the user gave none, so a search keeps to its fixed budget
    checker: str = "auto"
    started: float = field(default_factory=monotonic)

    def __post_init__(self) -> None:
        if self.engine not in ENGINES:
            raise InputError(f"unknown engine {self.engine!r}. Use one of {', '.join(ENGINES)}.")
        if self.checker not in CHECKERS:
            raise InputError(f"unknown checker {self.checker!r}. Use one of {', '.join(CHECKERS)}.")
        if self.timeout is not None and not self.timeout >= 0:
            raise InputError(f"the timeout is {self.timeout}. Give a number of seconds, 0 or more.")
        if self.invariant_under is not None and (self.scheduler is not None or self.resume):
            raise InputError("--invariant-under makes no cubes. Drop --scheduler and --resume.")
        if self.jobs < 1:
            raise InputError(f"jobs is {self.jobs}. Give 1 or more.")

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """All that claims and certificates of this run may name."""
        return vocabulary_with(self.defined, self.limits)

    @property
    def deadline(self) -> float:
        return inf if self.timeout is None else self.started + self.timeout

    @property
    def checking_allowance(self) -> float:
        """The seconds that checking gets once the search has ended."""
        return inf if self.timeout is None else max(GRACE, self.timeout / 2)

    def checking_deadline(self) -> float:
        """When a check that starts now must end."""
        return max(self.deadline, monotonic() + self.checking_allowance)

    def in_time(self, doing: str, work: Callable[[], T]) -> T:
        """The value of `work()`, or a TimeoutError at the deadline."""
        return run_until(self.deadline, doing, work)
