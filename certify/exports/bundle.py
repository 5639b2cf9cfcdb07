"""Certificates and the verifier as one file that bare Python runs."""

from __future__ import annotations

import base64
import json
import os
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

from certify.model.overwriting import require_writable
from certify.model.settings import Settings
from certify.model.writing import replacing
from certify.runs.audit import obligations
from certify.verifier import Limits


def write_bundle(paths: Sequence[Path], output: Path, settings: Settings) -> None:
    """Check certificates, manifests or folders, and write them out. Raises Rejected.

    The bundle will run the Python verifier, so that checks them whatever else does.
    """
    work = [item for path in paths for item in obligations(path, settings.limits)]
    require_writable(output, (path for item in work for path in item.inputs()))
    for item in work:
        settings.progress(f"checking {item.path}")
        if settings.checker == "verified":
            item.check(settings)
        item.check(replace(settings, checker="python"))
    certificates = {Path(os.path.abspath(item.path)) for item in work}
    # Names start below the folder that holds them all, so they say nothing of this machine.
    top = os.path.commonpath([path.parent for path in certificates])
    named = {f"certificates/{path.relative_to(top).as_posix()}": path for path in certificates}
    with replacing(output) as out:
        out.writelines(line.encode() for line in _lines(named, settings.limits))


def _lines(certificates: dict[str, Path], limits: Limits) -> Iterator[str]:
    """The bundle: the runner, the verifier's source, the certificates, and what to check."""
    yield files("certify.exports").joinpath("bundle_runner.py").read_text("utf-8")
    for name, source in _sources(files("certify.verifier"), "verifier"):
        yield from _part(["source", name], source.removesuffix("\n").split("\n"))
    for name, path in sorted(certificates.items()):
        packed = base64.encodebytes(zlib.compress(path.read_bytes()))
        yield from _part(["certificate", name], packed.decode().splitlines())
    defaults = vars(Limits())
    changed = [f"--limit={name}={n}" for name, n in vars(limits).items() if n != defaults[name]]
    yield from _part(["check", *changed, *sorted(certificates)], ())


def _sources(folder: Traversable, name: str) -> Iterator[tuple[str, str]]:
    """The path and the text of each Python file in and below a folder."""
    for entry in sorted(folder.iterdir(), key=lambda entry: entry.name):
        if entry.is_dir():
            yield from _sources(entry, f"{name}/{entry.name}")
        elif entry.name.endswith(".py"):
            yield f"{name}/{entry.name}", entry.read_text("utf-8")


def _part(heading: list[str], lines: Iterable[str]) -> Iterator[str]:
    """One part of the bundle, written as comments.

    The heading is JSON, which escapes any line break in a file's name that would end the comment.
    """
    yield f"\n#: {json.dumps(heading)}\n"
    yield from (f"#|{line}\n" for line in lines)
