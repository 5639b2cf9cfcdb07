"""Checking certificates, manifests and whole folders of them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from certify.model.settings import Settings
from certify.runs.checking import check_file
from certify.runs.manifest import NAME, SUFFIXES, Entry, read_manifest
from certify.verifier import Limits, Rejected, Theorem


@dataclass(frozen=True)
class Obligation:
    """One thing to check."""

    path: Path
    entry: Entry | None = None  # of the manifest that lists it
    fault: str | None = None  # why it fails, whatever the file holds

    def check(self, settings: Settings, asked: Sequence[str] = ()) -> Theorem:
        """As `check_file`, and the theorem must be the one that its manifest lists."""
        if self.fault is not None:
            raise Rejected(self.fault)
        if self.entry is not None:
            return self.entry.check(settings, asked)
        return check_file(self.path, settings, asked)

    def inputs(self) -> list[Path]:
        """The files that checking it reads."""
        return [self.path, *(self.entry.files() if self.entry else ())]


def obligations(path: Path, limits: Limits = Limits()) -> list[Obligation]:
    """The checks that a certificate, a manifest or a folder must pass.

    There is always at least one: a folder with no certificates gets a check that fails.
    """
    if not path.is_dir() and path.suffix != ".toml":
        return [Obligation(path)]
    folder = path if path.is_dir() else path.parent
    manifests = sorted(folder.rglob(NAME))
    own = manifests if path.is_dir() else [path]
    entries = [entry for manifest in own for entry in read_manifest(manifest, limits)]
    listed = {entry.certificate.resolve() for entry in entries}
    found = [Obligation(entry.certificate, entry) for entry in entries]
    covers_folder = path.is_dir() or path.name == NAME
    certificates = _certificates(folder) if covers_folder else ()
    for certificate in certificates:
        manifest = _nearest_manifest(certificate, manifests)
        if manifest is None:
            found.append(Obligation(certificate))
        elif manifest in own and certificate.resolve() not in listed:
            reason = f"{certificate}: is not listed in {manifest}; list it or delete it"
            found.append(Obligation(certificate, fault=reason))
    return found or [Obligation(path, fault=f"{path}: there are no certificates")]


def _nearest_manifest(certificate: Path, manifests: list[Path]) -> Path | None:
    """The manifest in the certificate's folder, or in the closest folder above it."""
    above = [manifest for manifest in manifests if certificate.is_relative_to(manifest.parent)]
    return max(above, key=lambda manifest: len(manifest.parts), default=None)


def _certificates(folder: Path) -> Iterable[Path]:
    return sorted(
        p for p in folder.rglob("*.cert*") if p.name.endswith(SUFFIXES) and not p.is_dir()
    )
