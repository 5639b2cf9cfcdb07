"""certify show, and certify families."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from certify.cli import drawing, verdict
from certify.cli.options import Checking
from certify.cli.report import Report
from certify.explain.checkers import assurance
from certify.explain.outline import stated_quantities
from certify.runs.checking import check_file


def show(*, certificate: Annotated[Path, Argument(metavar="CERT")], checking: Checking) -> Report:
    """Check a certificate, and print its statement and witnesses in the user's names."""
    with checking.settings() as settings:
        theorem = check_file(certificate, settings)
    names = stated_quantities(theorem)
    reason = f"{certificate}: time ran out while drawing the witnesses; raise --timeout"
    late = Report(
        "undecided", lambda: {"error": reason}, lambda: [verdict.headline("undecided", reason)]
    )
    return Report(
        "proved",
        lambda: {
            **verdict.summary(theorem),
            "certificate": str(certificate),
            "witnesses": verdict.witness_data(theorem, names),
        },
        lambda: [
            verdict.headline("accepted", verdict.stated(theorem)),
            *verdict.statement(theorem),
            *verdict.bounds_table(theorem, names),
            *drawing.witnesses(theorem, names, drawing.FULL_ROWS),
            "",
            f"{assurance(theorem).capitalize()}.",
        ],
        brief=late,
    )


def families() -> Report:
    """List the named families, each with its definition and source."""
    from certify.families.catalogue import FAMILIES

    rows = [
        {"usage": family.usage, "definition": family.definition, "source": family.source}
        for _, family in sorted(FAMILIES.items())
    ]
    layout = "{usage}", "    {definition}", "    Source: {source}"
    return Report(
        "proved",
        lambda: {"families": rows},
        lambda: (line.format(**row) for row in rows for line in layout),
    )
