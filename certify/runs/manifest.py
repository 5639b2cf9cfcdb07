"""claims.toml: which certificate proves which claim about which class."""

from __future__ import annotations

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Any

from certify.define.lookup import needed, read_definitions
from certify.model.classes import HypothesisClass
from certify.model.defined import Defined, vocabulary_with
from certify.model.errors import InputError
from certify.model.overwriting import file_names
from certify.model.parsing import parse_claim, parse_class
from certify.model.settings import ENGINES, Settings
from certify.runs.checking import check_file, confirming
from certify.runs.expectations import expect_claim, expect_class, expect_definitions
from certify.runs.within import as_hunt_table, is_subclass, subclasses_of
from certify.verifier import Limits, Rejected, Theorem
from certify.verifier.classes.tables import Table
from certify.verifier.core.claims import quantities

if TYPE_CHECKING:
    from certify.runs.outcome import Outcome

NAME = "claims.toml"
SUFFIXES = (".cert", ".cert.gz")
_READING: dict[str, type] = {
    **dict.fromkeys(("as", "missing", "delimiter", "encoding", "sheet"), str),
    **dict.fromkeys(("transpose", "header", "names", "verbatim"), bool),
    **{"columns": list, "drop": list, "skip": int},
}
_COMMON: dict[str, type] = {
    **dict.fromkeys(("certificate", "claim", "expect"), str),
    "define": list,
}
_OF_A_CLASS = {**_COMMON, **_READING, "class": str, "on": str, "positive": str, "engine": str}
_OF_A_HUNT = {**_COMMON, "points": int, "labels": int, "assume": str, "invariant_under": str}
_WITHIN_A_TABLE = {
    **_COMMON,
    **_READING,
    **dict.fromkeys(("within", "on", "positive", "assume", "invariant_under"), str),
}


@dataclass(frozen=True)
class Entry:
    """One [[proof]]. `place` names it in messages; class files must lie within `folders`."""

    manifest: Path
    place: str
    folders: tuple[Path, ...]
    keys: dict[str, Any]

    def definitions(self) -> tuple[Defined, ...]:
        """What the names in the entry mean: by its files of definitions, or else by the library."""
        try:
            own = read_definitions([self._locate(name) for name in self.keys.get("define", ())])
        except InputError as error:
            raise InputError(f"{self.place}: {error}") from None
        return needed(own, [self.keys["claim"], self.keys.get("assume", "True")])

    @property
    def certificate(self) -> Path:
        return self.manifest.parent / str(self.keys["certificate"])

    @property
    def expected(self) -> str:
        return str(self.keys.get("expect", "proved"))

    @property
    def claim(self) -> str:
        """What the certificate must imply: the listed claim, or its negation."""
        claim = str(self.keys["claim"])
        return claim if self.expected == "proved" else f"not ({claim})"

    def claims_on(self, theorem: Theorem) -> list[str]:
        """All that the certificate must imply: a counterexample must meet the assumption too."""
        if "assume" in self.keys and self._is_counterexample(theorem):
            return [self.keys["assume"], self.claim]
        return [self.claim]

    def check(self, settings: Settings, asked: Sequence[str] = ()) -> Theorem:
        """Raises Rejected unless the certificate proves just what is listed. See `check_file`."""
        listed = [self.claim, self.keys.get("assume", "True")]
        theorem = check_file(self.certificate, settings, [*listed, *asked])
        extended = expect_definitions(theorem, self.definitions(), self.certificate)
        compare = partial(self._compare, extended, settings.limits)
        settings.in_time(f"comparing {self.certificate} with the manifest", compare)
        return confirming(theorem, self.claims_on(theorem), settings, self.certificate)

    def _is_counterexample(self, theorem: Theorem) -> bool:
        is_hunt = "class" not in self.keys
        return is_hunt and self.expected == "refuted" and theorem.cls.table is not None

    def _compare(self, theorem: Theorem, limits: Limits) -> None:
        table = theorem.cls.table
        if table is not None and self._is_counterexample(theorem):
            self._require_in_scope(table, theorem, limits)
        else:
            expect_class(theorem, self._subject(limits), self.certificate)
            named = quantities(theorem.vocabulary.claim(self.claim))
            is_on_an_extreme = any(quantity.record.of_whole_hunt for quantity in named)
            if "class" not in self.keys and self.expected == "refuted" and not is_on_an_extreme:
                raise Rejected(f"{self.certificate}: holds no counterexample")
        for claim in self.claims_on(theorem):
            expect_claim(theorem, claim, self.certificate)

    def _require_in_scope(self, table: Table, theorem: Theorem, limits: Limits) -> None:
        """A counterexample must be one of the classes that the hunt ranges over."""
        keys = self.keys
        if "within" in keys:
            whole = parse_class(self._table(limits), theorem.vocabulary).expand(limits)
            if not is_subclass(table, whole):
                raise Rejected(f"{self.certificate}: its class is not within the listed table")
            return
        labels = list(map(str, range(keys["labels"])))
        if (table.points, table.label_names, table.has_gaps) != (keys["points"], labels, False):
            raise Rejected(f"{self.certificate}: its class is not of the listed size")

    def build(self, settings: Settings) -> Outcome:
        """Prove the claim afresh; the timeout is for this entry alone."""
        from certify.runs import hunting, proving
        from certify.runs.scope import Scope

        keys, limits = self.keys, settings.limits
        settings = replace(settings, started=monotonic(), defined=self.definitions())
        if "class" in keys:
            settings = replace(settings, engine=keys.get("engine", settings.engine))
            cls = settings.in_time("reading the class", partial(self._load, "class", limits))
            return proving.establish(cls, [], settings, keys["claim"])
        within = None
        if "within" in keys:
            within = settings.in_time("reading the class", partial(self._table, limits))
        size = keys.get("points"), keys.get("labels")
        scope = Scope.of(*size, keys.get("assume", "True"), settings.vocabulary, within)
        if "invariant_under" in keys:
            group = keys["invariant_under"]
            settings = replace(settings, invariant_under=group, scheduler=None, resume=None)
        return hunting.hunt(scope, keys["claim"], settings)

    def files(self) -> list[Path]:
        """The files that the entry may read its class and its definitions from."""
        sources = [self.keys[key] for key in ("class", "within", "on") if key in self.keys]
        names = [name for source in sources for name in file_names(source)]
        return [self.manifest.parent / name for name in (*names, *self.keys.get("define", ()))]

    def _subject(self, limits: Limits) -> HypothesisClass:
        """The class, or the hunt."""
        keys = self.keys
        if "class" in keys:
            return self._load("class", limits)
        assume = keys.get("assume", "True")
        if "within" in keys:
            return subclasses_of(self._table(limits), assume)
        size = {key: keys[key] for key in ("points", "labels")}
        return HypothesisClass({"kind": "all", **size, "assume": assume})

    def _table(self, limits: Limits) -> HypothesisClass:
        """That a hunt is within."""
        source = self._load("within", limits)
        try:
            return as_hunt_table(source, limits)
        except InputError as error:
            raise InputError(f"{self.place}: {error}") from None

    def _load(self, source: str, limits: Limits) -> HypothesisClass:
        """The class that the key `source` names."""
        from certify.families.sources import load
        from certify.readers import ReadOptions

        keys = self.keys
        reading: dict[str, Any] = {
            "form" if key == "as" else key: tuple(value) if isinstance(value, list) else value
            for key, value in keys.items()
            if key in _READING
        }
        try:
            options = ReadOptions(**reading, max_bytes=limits.total)
            on, positive = keys.get("on"), keys.get("positive")
            return load(keys[source], options, on=on, positive=positive, locate=self._locate)
        except InputError as error:
            raise InputError(f"{self.place}: {error}") from None

    def _locate(self, name: str) -> Path:
        path = self.manifest.parent / name
        if not any(path.resolve().is_relative_to(folder.resolve()) for folder in self.folders):
            raise InputError(
                f"{name} lies outside the manifest's folder and ../examples. "
                'Move it there, or list its folder in sources = ["..."] at the top.'
            )
        return path


def read_manifest(path: Path, limits: Limits = Limits()) -> list[Entry]:
    from certify.readers import decode_bytes

    try:
        document = tomllib.loads(decode_bytes(path.read_bytes()).text)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}. Check the path.") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: is not TOML: {error}. Correct that place.") from None
    _list_definitions(document)
    _require_keys(
        document, {"version": int, "sources": list, "define": list, "proof": list}, str(path)
    )
    if document.get("version", 1) != 1:
        raise InputError(f"{path}: version {document['version']} is unknown. Upgrade certify.")
    folders = tuple(path.parent / f for f in (".", "../examples", *document.get("sources", ())))
    entries: dict[Path, Entry] = {}
    for number, keys in enumerate(document.get("proof", ()), 1):
        _list_definitions(keys)
        if "define" in document:  # an entry's own files take the place of those at the top
            keys.setdefault("define", document["define"])
        entry = Entry(path, f"{path}: proof {number}", folders, keys)
        _validate(entry, limits)
        if entries.setdefault(entry.certificate.resolve(), entry) is not entry:
            raise InputError(f"{entry.place}: {keys['certificate']} is listed twice. Rename one.")
    return list(entries.values())


def _list_definitions(keys: dict[str, Any]) -> None:
    """`define` may be one file, in place of a list."""
    if isinstance(keys.get("define"), str):
        keys["define"] = [keys["define"]]


def _validate(entry: Entry, limits: Limits) -> None:
    keys, place = entry.keys, entry.place
    if "class" not in keys and "within" in keys:
        types, subject = _WITHIN_A_TABLE, "within"
    elif "class" not in keys and "points" in keys:
        types, subject = _OF_A_HUNT, "labels"
    else:
        types, subject = _OF_A_CLASS, "class"
    _require_keys(keys, types, place)
    for key in "certificate", "claim", subject:
        if key not in keys:
            raise InputError(f"{place}: {key} is missing. Add it.")
    for key, allowed in ("expect", ("proved", "refuted")), ("engine", ENGINES):
        if keys.get(key, allowed[0]) not in allowed:
            raise InputError(f"{place}: {key} is {keys[key]!r}. Use one of {', '.join(allowed)}.")
    name = keys["certificate"]
    if "\0" in name or not name.endswith(SUFFIXES):
        raise InputError(
            f"{place}: {name!r} is no name for a certificate. End it in .cert or .cert.gz."
        )
    if not entry.certificate.resolve().is_relative_to(entry.manifest.parent.resolve()):
        raise InputError(f"{place}: {name} lies outside the manifest's folder. Keep it within.")
    vocabulary = vocabulary_with(entry.definitions(), limits)
    try:
        for key in "claim", "assume":
            parse_claim(keys.get(key, "True"), vocabulary)
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def _require_keys(keys: dict[str, Any], types: dict[str, type], place: str) -> None:
    words = {
        str: "a string",
        int: "a whole number",
        bool: "true or false",
        list: "a list of strings",
    }
    for key, value in keys.items():
        if key not in types:
            raise InputError(f"{place}: unknown key {key!r}. Use {', '.join(types)}.")
        items = {dict if key == "proof" else str}
        if type(value) is not types[key] or (type(value) is list and set(map(type, value)) - items):
            form = "[[proof]] tables" if key == "proof" else words[types[key]]
            raise InputError(f"{place}: {key} must be {form}. Correct it.")
