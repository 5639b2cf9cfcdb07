"""certify hunt conjecture-29."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from certify.cli import verdict
from certify.cli.report import Report
from certify.explain.checkers import assurance
from certify.explain.outline import interval
from certify.exports.csv import save_csv
from certify.learning.conjecture import (
    DELTA,
    EPSILON,
    Counterexample,
    certify_pseudo_cubes,
    listed_rows,
)
from certify.learning.rounding import exact
from certify.model.errors import InputError
from certify.model.overwriting import require_writable
from certify.model.settings import Settings
from certify.runs.outcome import Outcome

if TYPE_CHECKING:
    from rich.console import RenderableType

FORMULA = "C (natarajan ln(1/epsilon) + ln(1/delta)) / epsilon"
MOST_LISTED = 12  # points; 924 rows
SCOPE = (
    "This refutes that one constant, for proper learners, which is how the paper defines a "
    "learner. No single finite class refutes every constant."
)
CUBES_SCOPE = (
    "These cubes prove that ds, which bounds the sample complexity of improper learners from "
    "below, can exceed natarajan. They do not refute the conjecture for improper learners: that "
    "takes such cubes in every dimension, which Brukhim, Carmon, Dinur, Moran and Yehudayoff "
    "construct (arXiv:2203.01550) and which are not certified here."
)


def hunt_conjecture(
    constant: str | None, output: Path | None, csv: Path | None, settings: Settings
) -> Report:
    """A class on which proper learners need more than the conjecture allows with this constant."""
    if constant is None:
        raise InputError("conjecture-29 needs the constant to refute. Add --constant C.")
    c = exact(constant, "--constant")
    if max(abs(c.numerator), c.denominator) > 10**900:
        raise InputError("--constant has over 900 digits. Give a shorter one.")
    example = Counterexample.against(c)
    points = example.points
    if csv and points > MOST_LISTED:
        raise InputError(f"the class, on {points:,} points, is too large to list. Drop --csv.")
    require_writable(output, for_certificate=True)
    require_writable(csv, [output])
    outcome = example.certify(settings)
    if outcome.status != "proved":
        return verdict.conclude(outcome, example.claim, output, settings)
    if output:
        outcome.certificate.save(output)
    rows = listed_rows(outcome, settings) if points <= MOST_LISTED else None
    if csv and rows:
        save_csv(csv, rows)
    cubes = list(certify_pseudo_cubes(settings))

    def data() -> dict[str, Any]:
        return {
            **verdict.summary(outcome.theorem, outcome.quantities),
            "certificate": output and str(output),
            "counterexample": rows,
            "constant": str(c),
            "epsilon": str(EPSILON),
            "delta": str(DELTA),
            "derived": {"conjectured_at_most": example.allowed},
            "pseudo_cubes": [
                {"status": cube.status, **verdict.summary(cube.theorem, cube.quantities)}
                for cube in cubes
            ],
            "notes": [SCOPE, CUBES_SCOPE],
        }

    def text() -> Iterator[RenderableType]:
        yield verdict.headline("refuted", f"Conjecture 29 with C = {c}, for proper learners")
        yield f"certified: {example.claim}"
        yield f"derived: {FORMULA} <= {example.allowed} at epsilon = {EPSILON} and delta = {DELTA}"
        yield from verdict.statement(outcome.theorem, own=True)
        yield from (SCOPE, "", "For improper learners, pseudo-cubes with no square in them:")
        header = "class", "hypotheses", "natarajan", "ds", "status"
        yield verdict.grid(header, map(_cube_row, cubes))
        kept = f"The certificate is {output}." if output else "-o FILE keeps the certificate."
        checked = assurance(outcome.theorem, *(cube.theorem for cube in cubes))
        derived = "the comparison with C is derived from them"
        yield from (CUBES_SCOPE, "", f"The claims are {checked}; {derived}. {kept}")

    return Report("refuted", data, text)


def _cube_row(cube: Outcome) -> tuple[object, ...]:
    cls = cube.theorem.cls
    spans = (interval(cube.theorem, name) for name in cube.quantities)
    values = (low if low == high else f"{low}..{high}" for low, high in spans)
    return f"pseudo_cube({cls.points})", f"{cls.size:,}", *values, cube.status
