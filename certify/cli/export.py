"""certify export."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from typer import Argument, Option

from certify.certificate import replacing
from certify.checking import check_file
from certify.cli.options import Checking, require_writable
from certify.cli.report import Report
from certify.errors import InputError
from certify.settings import Settings
from certify.verifier import Theorem

FORMATS = ("dimacs", "smtlib", "lean", "latex", "html", "svg", "bundle")
REFUTATION_SECONDS = 60.0


def export(
    *,
    certificates: Annotated[list[Path], Argument(metavar="CERT", help="For a bundle, any number.")],
    to: Annotated[str, Option(help=", ".join(FORMATS))],
    output: Annotated[Path, Option("-o", "--output", help="Where to write.")],
    checking: Checking,
) -> Report:
    """Check a certificate, and write it in another form."""
    if to not in FORMATS:
        raise InputError(f"unknown format {to!r}. Use one of {', '.join(FORMATS)}.")
    if to != "bundle" and len(certificates) > 1:
        raise InputError(f"--to {to} takes one certificate. Export them one at a time.")
    require_writable(output, *certificates)
    with checking.settings() as settings:
        if to == "bundle":
            from certify.formats.bundle import write_bundle

            write_bundle(certificates, output, settings)
            written = [output]
        else:
            theorem = check_file(certificates[0], settings)
            if to in ("dimacs", "smtlib"):
                written = list(_instances(certificates[0], theorem, to, output, settings))
            else:
                written = [_write(output, [_document(to, certificates[0], theorem)])]
    names = list(map(str, written))
    return Report("proved", lambda: {"files": names}, lambda: (f"wrote {name}" for name in names))


def _document(to: str, path: Path, theorem: Theorem) -> str:
    from importlib import import_module

    if to == "lean":
        from certify import lean

        return lean.export(path, theorem)
    return str(import_module(f"certify.formats.{to}").document(theorem))


def _instances(
    path: Path, theorem: Theorem, to: str, output: Path, settings: Settings
) -> Iterator[Path]:
    """A file for each refutation: OUT, then OUT with .2 before its suffix, and so on."""
    from certify.formats import dimacs, smtlib

    with TemporaryDirectory(prefix="certify-") as folder:
        if not any(step.rule == "refute" for step in theorem.steps):
            path = Path(folder) / "refuted.cert"
            theorem = _refute_again(theorem, path, settings)
        for number, found in enumerate(dimacs.refutations(path, theorem), 1):
            target = output if number == 1 else output.with_stem(f"{output.stem}.{number}")
            if to == "smtlib":
                yield _write(
                    target, smtlib.script(found.comments(), found.variables, found.clauses)
                )
            else:
                yield _write(target, found.cnf())
                suffix = ".lrat.lrat" if target.suffix == ".lrat" else ".lrat"
                yield _write(target.with_suffix(suffix), found.lrat())


def _refute_again(theorem: Theorem, path: Path, settings: Settings) -> Theorem:
    """The same upper bounds, by the SAT engine, for a certificate that had them another way."""
    from certify.classes import HypothesisClass
    from certify.encodings.tables import THEORIES
    from certify.outline import stated_quantities
    from certify.proving import establish
    from certify.results import interval

    uppers = {q: interval(theorem, q)[1] for q in stated_quantities(theorem) if q in THEORIES}
    claim = " and ".join(f"{q} <= {upper}" for q, upper in uppers.items() if upper is not None)
    if claim:
        timeout = REFUTATION_SECONDS if settings.timeout is None else settings.timeout
        settings = replace(settings, engine="sat", timeout=timeout)
        outcome = establish(HypothesisClass(theorem.definition), [], settings, claim)
        if outcome.status != "proved":
            raise TimeoutError
        if any(step.rule == "refute" for step in outcome.theorem.steps):
            outcome.certificate.save(path)
            return outcome.theorem
    raise InputError(
        "the certificate has no SAT refutation, and no upper bound that one could prove. "
        f"Export one that bounds {', '.join(THEORIES)}, or a hunt."
    )


def _write(path: Path, parts: Iterable[str]) -> Path:
    with replacing(path) as out:
        out.writelines(part.encode(errors="backslashreplace") for part in parts)
    return path
