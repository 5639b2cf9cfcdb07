"""From a class and some quantities to a checked certificate of their bounds."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic

from certify.model.certificate import Certificate
from certify.model.classes import HypothesisClass
from certify.model.parsing import parse_claim, parse_class, parse_quantities, why_undefined
from certify.model.settings import Settings
from certify.parallel import workers
from certify.parallel.distribution import Distribution
from certify.parallel.workers import why_it_stopped
from certify.provers import dispatch
from certify.provers.goals import Finding, Goal
from certify.provers.quantities import free_bound, provers_for
from certify.runs.checking import check_file, check_own, without_size_limits
from certify.runs.definitions import errors_located, for_claims
from certify.runs.ledger import Ledger
from certify.runs.outcome import Outcome, bounds_as_claim, decide, has_value
from certify.verifier import Limits, Rejected
from certify.verifier.catalogue import built_in
from certify.verifier.checker import Statement
from certify.verifier.core.claims import quantities
from certify.verifier.core.expressions import Node
from certify.verifier.core.hypothesis_class import Class
from certify.verifier.core.intervals import NO_VALUE, Box, evaluate, may_lack_value
from certify.verifier.core.quantity import Quantity
from certify.verifier.methods.counting import two_labels

PATIENCE = 0.3  # seconds that one quantity may keep the next from starting
MAY_RAISE = "no bound is stated, since it is not shown that its definition never raises"
TINY = 64  # cells of a table on which every search ends at once


def usual_quantities(cls: Class) -> list[str]:
    """Those that `certify dim` computes if none is named."""
    if cls.labels is None and cls.numeric:
        return ["pseudo"]
    names = ["vc", "natarajan", "graph"]
    if cls.table is not None:
        names += ["ds", "pseudo", "littlestone"]
    return [name for name in names if not why_undefined(name, cls)]


def establish(
    source: HypothesisClass, names: Sequence[str], settings: Settings, claim: str | None = None
) -> Outcome:
    """Decide the claim or, without one, compute the quantities; with none named, the usual ones."""
    settings = for_claims(settings, *names, claim or "True")
    cls = parse_class(source, settings.vocabulary)
    node = None if claim is None else parse_claim(claim, settings.vocabulary)
    wanted = quantities(node) if node else (names or usual_quantities(cls))
    asked = parse_quantities(wanted, cls, settings.vocabulary)
    ledger = _plan(cls, asked, settings)
    if cls.may_be_empty:
        find = partial(dispatch.membership, cls, settings.limits)
        ledger.first = settings.in_time("finding a setting that meets where", find)
    with TemporaryDirectory(prefix="certify-") as folder:
        scratch = Path(folder)
        goals = [_goal(source, cls, q, scratch, settings, node) for q in ledger.findings]
        run = _Run(source, cls, claim, node, asked, goals, ledger, settings, scratch)
        with errors_located(settings):
            _search(goals, ledger, settings, run.status if node else None)
        return _certify_in_time(run)


@dataclass(frozen=True)
class _Run:
    """What was asked about one class, and what has been found."""

    source: HypothesisClass
    cls: Class
    claim: str | None
    parsed_claim: Node | None
    asked: list[Quantity]
    goals: list[Goal]
    ledger: Ledger
    settings: Settings
    scratch: Path

    def status(self, box: Box) -> str:
        """Proved, refuted or undecided, given these bounds."""
        work = partial(decide, self.parsed_claim, self.asked, self.settings.limits, box)
        try:
            return self.settings.in_time("deciding the claim", work)
        except TimeoutError:
            return "undecided"

    def certify(self, deadline: float) -> Outcome:
        """Write a certificate of the best findings, and check it by the deadline."""
        self._add_counting_bounds()
        box = self.ledger.bounds()
        status = self.status(box)
        claims = self._claims(status, box)
        certificate = Certificate(self.source, claims, self.ledger.lines(), self.settings.defined)
        theorem = check_own(
            certificate, self.settings, self.scratch, deadline, self._stating(claims)
        )
        return Outcome(status, self.asked, certificate, theorem, self._notes(status, box))

    def _stating(self, claims: list[str]) -> Statement | None:
        """The certificate's statement, which saves reading a large table a second time."""
        if self.cls.table is None or self.settings.defined:
            return None
        vocabulary = built_in(without_size_limits(self.settings.limits))
        reading = list(self.source.reading)
        return Statement(self.source.definition, self.cls, claims, reading, vocabulary)

    def _add_counting_bounds(self) -> None:
        """Use the upper bound that takes no search, wherever the search found none as good."""
        for goal in self.goals:
            _, upper = self.ledger.bounds()[goal.quantity]
            counted = free_bound(goal)
            if counted.upper < upper:
                self.ledger.findings[goal.quantity].append(counted)

    def _claims(self, status: str, box: Box) -> list[str]:
        """What the certificate states: the claim, its negation, or else the bounds."""
        if self.claim is not None and status != "undecided":
            return [self.claim if status == "proved" else f"not ({self.claim})"]
        bounds = [bounds_as_claim(q, *box[q]) for q in self.asked if has_value(q, box)]
        return bounds or ["True"]

    def _notes(self, status: str, box: Box) -> list[str]:
        notes = list(self.ledger.notes)
        notes += [f"{q}: {MAY_RAISE}" for q in self.asked if not has_value(q, box)]
        claim = self.parsed_claim
        if claim and status == "undecided" and _may_lack_value(claim, box, self.settings.limits):
            notes.append(NO_VALUE)
        return notes


def _certify_in_time(run: _Run) -> Outcome:
    """Certify all that can be checked in time, and give up the findings that cannot."""
    ledger, settings = run.ledger, run.settings
    try:
        if len(ledger.costly()) > 1:
            with suppress(TimeoutError):
                return run.certify(settings.deadline)
            seconds = settings.checking_allowance
            ledger.give_up(_slow_to_check(run.source, ledger, settings, run.scratch, seconds))
        return run.certify(settings.checking_deadline() if ledger.costly() else inf)
    except TimeoutError:
        pass
    except KeyboardInterrupt:
        if not settings.survive_interrupt:
            raise
    ledger.give_up(ledger.costly())
    return run.certify(inf)


def _slow_to_check(
    source: HypothesisClass, ledger: Ledger, settings: Settings, scratch: Path, seconds: float
) -> list[Quantity]:
    """The quantities whose proofs are not checked within half of these seconds.

    They are tried side by side, so that a slow one does not use up the time of the others.
    """
    settings.progress("time ran out; checking what was found")
    costly = ledger.costly()
    tasks = []
    for number, quantity in enumerate(costly):
        lines = [line for finding in ledger.best(quantity) for line in finding.lines]
        path = scratch / f"trial{number}"
        Certificate(source, ["True"], ledger.first + lines, settings.defined).save(path)
        tasks.append(partial(_try_checking, path, settings.limits, settings.checker))
    deadline = monotonic() + seconds / 2
    ended = {number for number, _ in workers.run(tasks, deadline, len(tasks))}
    return [quantity for number, quantity in enumerate(costly) if number not in ended]


def _try_checking(path: Path, limits: Limits, checker: str) -> list[object]:
    """A task that reports nothing: all that matters is whether it ends."""
    check_file(path, Settings(limits=without_size_limits(limits), checker=checker))
    return []


def _plan(cls: Class, asked: list[Quantity], settings: Settings) -> Ledger:
    """Which quantities need a prover. On two labels, several may share that of vc."""
    known = cls.known()
    wanted = [q for q in asked if q not in known or known[q][0] < known[q][1]]
    alike = [q for q in wanted if two_labels in q.record.rules]
    vc = settings.vocabulary.quantity("vc")
    is_quicker_as_vc = len(alike) > 1 or any(q.record.splits is None for q in alike)
    merge = settings.engine == "auto" and is_quicker_as_vc and not vc.undefined_for(cls)
    aliases = [q for q in alike if merge and q != vc]
    return Ledger(known, aliases, {vc if q in aliases else q: [] for q in wanted})


def _goal(
    source: HypothesisClass,
    cls: Class,
    quantity: Quantity,
    scratch: Path,
    settings: Settings,
    claim: Node | None,
) -> Goal:
    targets: tuple[int, ...] = ()
    if claim is not None:
        with suppress(TimeoutError):
            find = partial(_turning_points, claim, quantity, settings.limits)
            targets = settings.in_time("reading the claim", find)
    return Goal(
        cls,
        quantity,
        scratch,
        settings.vocabulary,
        settings.engine,
        targets,
        source.suggestions,
        Distribution(settings.jobs, settings.scheduler, settings.resume),
        uses_all_time=settings.deadline < inf and not settings.timeout_is_default,
    )


def _turning_points(claim: Node, quantity: str, limits: Limits) -> tuple[int, ...]:
    """The small values at which the claim turns true or false, whatever the other quantities."""
    try:
        truth = [evaluate(claim, {quantity: (v, v)}, limits) for v in range(256)]
    except (Rejected, OverflowError):
        return ()
    return tuple(v for v in range(1, len(truth)) if truth[v] != truth[v - 1])


def _may_lack_value(claim: Node, box: Box, limits: Limits) -> bool:
    try:
        return may_lack_value(claim, box, limits)
    except (Rejected, OverflowError):  # a number in the claim is past the limits
        return False


def _search(
    goals: list[Goal],
    ledger: Ledger,
    settings: Settings,
    decides: Callable[[Box], str] | None,
) -> None:
    """Fill the ledger until the provers end, time runs out, or the claim is decided.

    The claim is tried on whole rounds, the first n findings of every prover, so that which
    findings decide it does not depend on which prover is ahead.
    """
    tasks = [partial(dispatch.prove, goal) for goal in goals]
    if _runs_here(goals, settings):
        events = workers.run_here(tasks)
    else:
        events = workers.run(tasks, settings.deadline, settings.jobs, PATIENCE)
    busy = set(ledger.findings)
    rounds = 0
    try:
        with closing(events):
            for number, item in events:
                quantity = goals[number].quantity
                if isinstance(item, Finding):
                    ledger.findings[quantity].append(item)
                elif isinstance(item, str):
                    ledger.notes.append(f"{quantity}: {item}")
                else:
                    busy.remove(quantity)
                    if item.error:
                        ledger.notes.append(f"{quantity}: {why_it_stopped(item.error)}")
                box = ledger.bounds()
                settings.progress(", ".join(bounds_as_claim(q, *box[q]) for q in ledger.findings))
                while decides and rounds < ledger.whole_rounds(busy):
                    rounds += 1
                    if decides(ledger.bounds(rounds)) != "undecided":
                        ledger.keep_first(rounds)
                        return
        ledger.notes += [f"{q}: time ran out" for q in ledger.findings if q in busy]
    except KeyboardInterrupt:
        if not settings.survive_interrupt:
            raise
        ledger.notes.append("interrupted")


def _runs_here(goals: list[Goal], settings: Settings) -> bool:
    """Search in this process if the table is tiny, or there is one goal and no timeout.

    That saves starting a child, but nothing except Ctrl-C can then stop it, and not in a solver.
    """
    table = goals[0].cls.table if goals else None
    if table is None or goals[0].uses_solver or settings.timeout == 0:
        return False
    if any(provers_for(goal.quantity).search_uses_solver for goal in goals):
        return False
    are_quick = all(provers_for(goal.quantity).always_quick for goal in goals)
    is_tiny = are_quick and table.size * table.points <= TINY
    return is_tiny or (len(goals) == 1 and settings.timeout is None)
