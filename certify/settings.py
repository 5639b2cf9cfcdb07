"""How a proof is to be searched for and checked."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf
from pathlib import Path
from time import monotonic

from certify.errors import InputError
from certify.verifier import Limits

ENGINES = ("auto", "search", "sat", "smt")


@dataclass(frozen=True)
class Settings:
    """The clock starts when the settings are made."""

    engine: str = "auto"
    timeout: float | None = None
    jobs: int = 1
    limits: Limits = field(default_factory=Limits)
    scheduler: str | None = None  # the address of a Dask scheduler
    resume: Path | None = None  # a folder that keeps the finished pieces of a search
    progress: Callable[[str], None] = lambda status: None
    survive_interrupt: bool = False  # Ctrl-C ends the search and keeps what it found
    started: float = field(default_factory=monotonic)

    def __post_init__(self) -> None:
        if self.engine not in ENGINES:
            raise InputError(f"unknown engine {self.engine!r}. Use one of {', '.join(ENGINES)}.")
        if self.timeout is not None and not self.timeout >= 0:
            raise InputError(f"the timeout is {self.timeout}. Give a number of seconds, 0 or more.")
        if self.jobs < 1:
            raise InputError(f"jobs is {self.jobs}. Give 1 or more.")

    @property
    def deadline(self) -> float:
        return inf if self.timeout is None else self.started + self.timeout
