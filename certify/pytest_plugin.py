"""Collects each claims.toml, with one test for each claim.

pytest loads this module in every project that has certify installed, so it imports the rest of
the package only once a manifest turns up, and it must load under old versions of pytest too.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from os.path import relpath
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from certify.model.settings import Settings
    from certify.runs.audit import Obligation

# Text that marks a manifest, even a misspelt or commented-out one.
SIGNS_OF_A_MANIFEST = r"""(?imx)
    \[ \s* proofs? \s* \]                           # the heading of an entry
    | ^ [ \t#]* (proof | claim | certificate) \s* =  # one of its keys
    | \.cert\b                                      # the name of a certificate
"""


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("certify")
    group.addoption(
        "--certify-timeout",
        type=float,
        metavar="SECONDS",
        help="Fail a claim whose certificate takes longer than this to check.",
    )
    group.addoption(
        "--certify-limit",
        action="append",
        metavar="NAME=N",
        help="Raise a limit of the verifier, as `certify check --limit` does.",
    )
    group.addoption(
        "--certify-checker",
        choices=("auto", "python", "verified"),
        default="auto",
        help="Which checker to use, as `certify check --checker` chooses.",
    )


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "certify: a claim of a claims.toml")
    if config.getoption("certify_checker", None) == "verified":
        _build_checker()


def _build_checker() -> None:
    """Before any test, so that the progress shows and no claim's timeout counts it."""
    from certify.model.errors import InputError
    from certify.verified.binary import require_binary

    try:
        require_binary()
    except InputError as error:
        raise pytest.UsageError(f"--certify-checker verified: {error}") from None


def _collect_file(file_path: Path, parent: pytest.Collector) -> Manifest | None:
    if not _is_manifest(file_path):
        return None
    return Manifest.from_parent(parent, path=file_path, manifest=file_path)


def _collect_file_before_pytest_7(path: Any, parent: pytest.Collector) -> Manifest | None:
    if not _is_manifest(Path(path)):
        return None
    return Manifest.from_parent(parent, fspath=path, manifest=Path(path))


# pytest refuses to start if a hook names an argument that it does not know, and pytest 7 renamed
# this one. `version_tuple` came with the same release.
pytest_collect_file = (
    _collect_file if hasattr(pytest, "version_tuple") else _collect_file_before_pytest_7
)


def _is_manifest(path: Path) -> bool:
    return path.name == "claims.toml" and not _belongs_to_another_tool(path)


def _belongs_to_another_tool(path: Path) -> bool:
    """Whether the file is valid TOML with keys of its own, no sign of a manifest, and no
    certificate in or below its folder. In any doubt it is ours, so a broken manifest fails."""
    import tomllib

    try:
        text = path.read_text("utf-8-sig")
        keys = tomllib.loads(text).keys()
    except (OSError, ValueError, RecursionError):
        return False
    if keys <= {"version", "sources", "proof"} or re.search(SIGNS_OF_A_MANIFEST, text):
        return False
    nearby = path.parent.rglob("*.cert*")
    return not any(file.name.endswith((".cert", ".cert.gz")) for file in nearby)


class Manifest(pytest.File):
    def __init__(self, *, manifest: Path, **keys: Any) -> None:
        super().__init__(**keys)
        self.manifest = manifest  # pytest 6 has no `path`

    def collect(self) -> Iterator[Claim]:
        from certify.model.characters import printable
        from certify.model.errors import InputError
        from certify.runs.audit import obligations

        try:
            found = obligations(self.manifest, _settings(self.config).limits)
        except InputError as error:
            hint = f"If this file is not meant for certify, pass --ignore={self.manifest}"
            raise self.CollectError(f"{printable(error)}\n{printable(hint)}") from None
        for obligation in found:
            # Named by its file: an entry may expect its claim to be refuted, and then pass.
            name = printable(Path(relpath(obligation.path, self.manifest.parent)).as_posix())
            yield Claim.from_parent(self, name=name, manifest=self.manifest, obligation=obligation)


class Claim(pytest.Item):
    def __init__(self, *, manifest: Path, obligation: Obligation, **keys: Any) -> None:
        super().__init__(**keys)
        self.manifest = manifest
        self.obligation = obligation
        self.add_marker("certify")

    def runtest(self) -> None:
        from certify.model.characters import printable
        from certify.model.errors import InputError
        from certify.verifier import Rejected

        try:
            theorem = self.obligation.check(_settings(self.config))
            self.user_properties.append(("checker", theorem.checker))
            return
        except Rejected as error:
            reason = f"rejected: {error}"
            if self.obligation.entry is not None:
                reason += f". `certify prove {self.manifest}` rebuilds what is missing or stale."
        except InputError as error:
            reason = f"error: {error}"
        except TimeoutError:
            reason = f"undecided: {self.obligation.path}: time ran out; raise --certify-timeout"
        pytest.fail(printable(reason), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.manifest, 0, f"certificate {self.name}"


def _settings(config: pytest.Config) -> Settings:
    """Fresh settings, so that each claim has the whole timeout."""
    from certify.model.parsing import parse_limits
    from certify.model.settings import Settings

    limits = parse_limits(config.getoption("certify_limit") or ())
    timeout, checker = config.getoption("certify_timeout"), config.getoption("certify_checker")
    return Settings(timeout=timeout, limits=limits, checker=checker)
