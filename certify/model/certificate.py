"""Writing certificates."""

from __future__ import annotations

import gzip
import json
import os
import shutil
import weakref
from collections.abc import Iterable, Sequence
from hashlib import sha256
from os import PathLike
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO, cast

from certify.model.classes import HypothesisClass
from certify.model.defined import Defined
from certify.model.writing import replacing
from certify.verifier.checker import VERSION
from certify.verifier.core.reading import Json

Line = Json | Path  # a line of a certificate, or a scratch file of lines


def spell(line: Json) -> bytes:
    """A line of a certificate, as it is written."""
    return _compact(line) + b"\n"


def _compact(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":"), check_circular=False).encode()


def _spell_keys(keys: Json) -> dict[str, bytes]:
    return {key: _compact(value) for key, value in keys.items()}


def _joined(spelt: Iterable[tuple[str, bytes]]) -> bytes:
    """The JSON object with these keys, whose values are spelt already."""
    return b"{%b}" % b",".join(b"%b:%b" % (_compact(key), value) for key, value in spelt)


class Certificate:
    """A statement about a class and its proof, in the format that the verifier checks.

    Every result has one. `save` writes it to a file, and `bytes` gives its contents. It is kept in
    memory or, when large, in a temporary file. Making one does not check it.

    Args:
        source: The class that it is about.
        claims: What it states.
        lines: The steps of the proof, or files of steps.
        defined: The definitions that the claims name.

    >>> import certify
    >>> certificate = certify.dimension("hexagon()", "ds").certificate
    >>> bytes(certificate).splitlines()[-1]
    b'{"end":true}'
    """

    def __init__(
        self,
        source: HypothesisClass,
        claims: Sequence[str],
        lines: Iterable[Line],
        defined: Sequence[Defined] = (),
    ) -> None:
        self._file = cast(IO[bytes], SpooledTemporaryFile(max_size=2**25))  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        statement = {"certify": VERSION, "claims": claims, "reading": source.reading}
        if defined:
            statement["definitions"] = [each.tree for each in defined]
        of_class = _spell_keys(source.definition)
        keys = {**_spell_keys(statement), "class": _joined(of_class.items())}
        self._file.writelines([_joined(keys.items()), b"\n"])
        # A table holds no inner object with keys to sort, so one spelling serves its digest too.
        is_table = source.definition["kind"] in ("table", "sparse")
        self._digest = sha256(_joined(sorted(of_class.items()))).hexdigest() if is_table else None
        for line in lines:
            if isinstance(line, Path):
                with line.open("rb") as body:
                    shutil.copyfileobj(body, self._file)
            else:
                self._file.write(spell(line))
        self._file.write(spell({"end": True}))

    def _rewound(self) -> IO[bytes]:
        self._file.seek(0)
        return self._file

    def _steps(self) -> list[Json]:
        return list(map(json.loads, self._rewound().readlines()[1:-1]))

    def __bytes__(self) -> bytes:
        return self._rewound().read()

    def save(self, path: str | PathLike[str]) -> None:
        """Write the certificate, gzipped if the name ends in .gz. A failure changes nothing."""
        with replacing(Path(path)) as out:
            if os.fspath(path).endswith(".gz"):
                with gzip.GzipFile("", "wb", 6, out, mtime=0) as packed:
                    shutil.copyfileobj(self._rewound(), packed)
            else:
                shutil.copyfileobj(self._rewound(), out)
