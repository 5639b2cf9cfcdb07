"""From a certificate to the theorem that it proves."""

from __future__ import annotations

import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property, partial
from hashlib import sha256
from os import PathLike
from typing import IO, NamedTuple

from .catalogue import built_in
from .core.claims import quantities
from .core.hypothesis_class import Class
from .core.intervals import Box
from .core.proof import Proof, Step, follows
from .core.reading import Json, Limits, Lines, Rejected, call, open_certificate, require, texts
from .core.vocabulary import Vocabulary
from .methods.definitions.records import with_definitions
from .parallel import check_in_parallel

VERSION = 1


class Statement(NamedTuple):
    """What a certificate sets out to prove. `cls` is the class that `definition` defines."""

    definition: Json
    cls: Class
    claims: list[str]
    reading: list[str]
    vocabulary: Vocabulary


@dataclass(frozen=True)
class Theorem:
    """What an accepted certificate proves: the `claims` hold for the class in `definition`.

    `bounds` has an interval for each quantity with a fact, and `lemmas` those that the proof
    relies on. `reading` is the author's note on the class, and is not checked.

    This package leaves `verified_claims` empty: they are those that the verified checker accepted.
    `fallback` says why that checker, though at hand, did not give the verdict.

    >>> import certify
    >>> theorem = certify.dimension("hexagon()", "ds").theorem
    >>> theorem.claims, theorem.implies("ds > 1")
    (['ds == 2'], True)
    """

    definition: Json = field(repr=False)
    claims: list[str]
    bounds: Box
    lemmas: list[str]
    reading: list[str] = field(repr=False)
    cls: Class = field(repr=False)
    impossible: list[Box] = field(repr=False)
    steps: list[Step] = field(repr=False)
    vocabulary: Vocabulary = field(repr=False)
    verified_claims: tuple[str, ...] = field(default=(), repr=False)
    fallback: str | None = field(default=None, repr=False)

    @property
    def checker(self) -> str:
        """It is "verified" if the verified checker accepted every claim, and otherwise "python"."""
        is_verified = self.verified_claims and set(self.claims) <= set(self.verified_claims)
        return "verified" if is_verified else "python"

    @property
    def limits(self) -> Limits:
        return self.vocabulary.limits

    @cached_property
    def digest(self) -> str:
        return digest(self.definition)

    @property
    def positive_label(self) -> str | None:
        """The label that counts as positive, if the claims or the assumption depend on that."""
        claims = map(self.vocabulary.claim, (*self.claims, self.cls.assumption))
        return self.cls.positive_label(name for claim in claims for name in quantities(claim))

    def implies(self, claim: str) -> bool:
        """Whether the facts imply this claim: in a hunt, under the hunt's assumption.

        A name means what the certificate defines it to. `certify.check` compares definitions.
        The answer is Python's: for a formally verified one, give the claim to `certify.check`.
        """
        return follows(claim, self.cls, self.bounds, self.impossible, self.vocabulary)


def digest(definition: Json) -> str:
    """The SHA-256 of a class, as compact JSON with sorted keys."""
    spelt = json.dumps(definition, sort_keys=True, separators=(",", ":"), check_circular=False)
    return sha256(spelt.encode()).hexdigest()


def verify(path: str | PathLike[str], limits: Limits = Limits(), jobs: int = 1) -> Theorem:
    """The theorem that the certificate at `path` proves. Raises Rejected if it proves none.

    It is read within `limits`, and its replays are checked by up to `jobs` processes.

    >>> import certify
    >>> certify.dimension("hexagon()", "ds").certificate.save("hexagon.cert")
    >>> verify("hexagon.cert").claims
    ['ds == 2']
    """
    try:
        with open_certificate(path) as stream:
            return verify_stream(stream, str(path), limits, jobs)
    except OSError as error:
        raise Rejected(f"{path}: cannot be read: {error.strerror}") from None


def verify_stream(
    stream: IO[bytes], name: str, limits: Limits = Limits(), jobs: int = 1
) -> Theorem:
    """As `verify`, on an open file. `name` is for messages."""
    lines = Lines(stream, limits)
    with rejecting(name, lines):
        return _prove(read_statement(lines), lines, jobs)


@contextmanager
def rejecting(name: str, lines: Lines) -> Iterator[None]:
    """Turns any failure to read these lines into a rejection, with the file and the line."""
    try:
        yield
        return
    except Rejected as error:
        reason = str(error)
    except (OSError, EOFError, zlib.error) as error:
        reason = f"the file is damaged: {error}"
    except (RecursionError, MemoryError, OverflowError, ValueError):  # the last: 4300 digits
        reason = "too deeply nested or too large for this machine"
    raise Rejected(f"{name}:{max(lines.number, 1)}: {reason}")


def read_statement(lines: Lines) -> Statement:
    """Read a certificate's first line."""
    keys = lines.read()
    version = keys.pop("certify", None)
    require(type(version) is int, "this is not a certificate")
    require(version == VERSION, f"format version {version} is unknown; upgrade certify")
    return call(_statement, keys, keys.pop("class", None), lines.limits)


def _statement(
    definition: Json,
    limits: Limits,
    *,
    claims: object,
    reading: object = None,
    definitions: object = None,
) -> Statement:
    stated = texts(claims, "claims")
    notes = [] if reading is None else texts(reading, "reading")
    require(stated, "a certificate must claim something")
    vocabulary = built_in(limits)
    if definitions is not None:
        vocabulary = with_definitions(vocabulary, definitions)
    return Statement(definition, vocabulary.read_class(definition), stated, notes, vocabulary)


def _prove(statement: Statement, lines: Lines, jobs: int) -> Theorem:
    proof = Proof(statement.cls, lines, statement.vocabulary, partial(check_in_parallel, jobs))
    proof.run("end")
    has_member = not proof.cls.may_be_empty or proof.bound("size").lower > 0
    require(has_member, "the proof must give a setting of the parameters that meets `where`")
    for claim in statement.claims:
        proof.conclude(claim)
    require(not lines.stream.read(1), "there is data after the end line")
    return Theorem(
        definition=statement.definition,
        claims=statement.claims,
        bounds=proof.bounds,
        lemmas=sorted(proof.lemmas),
        reading=statement.reading,
        cls=statement.cls,
        impossible=proof.impossible,
        steps=proof.steps,
        vocabulary=statement.vocabulary,
    )
