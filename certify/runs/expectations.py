"""Whether an accepted certificate is about the class, the hunt and the claims that were asked."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from certify.define.lookup import is_from_library
from certify.model.classes import HypothesisClass
from certify.model.defined import Defined, same_meaning, vocabulary_with
from certify.model.errors import InputError
from certify.model.integers import is_whole
from certify.model.parsing import conjunction, parse_claim, parse_class
from certify.model.settings import Settings
from certify.runs.checking import confirming, resting_on_python
from certify.runs.within import as_hunt_table, subclasses_of
from certify.verifier import Rejected, Theorem
from certify.verifier.classes.tables import SparseTable, Table
from certify.verifier.core.claims import quantities
from certify.verifier.core.hypothesis_class import Class
from certify.verifier.core.intervals import Box, bounds_in
from certify.verifier.core.quantity import Quantity
from certify.verifier.core.vocabulary import Vocabulary
from certify.verifier.quantities.extremes import LARGEST


def differently_defined(first: Vocabulary, second: Vocabulary) -> list[str]:
    """The names that both define, and not alike."""
    others = second.definitions
    return [
        name
        for name, definition in first.definitions.items()
        if name in others and not same_meaning(definition.tree, others[name].tree)
    ]


def expect_definitions(theorem: Theorem, defined: Sequence[Defined], name: object) -> Theorem:
    """The theorem, with these definitions too. Raises Rejected if it has others by their names."""
    expected = vocabulary_with(defined, theorem.limits)
    for different in differently_defined(theorem.vocabulary, expected):
        meant = next(each for each in defined if each.name == different)
        origin = f"the one at {meant.places[0]}"
        if is_from_library(different, meant.tree):
            origin = "the library's"
        raise Rejected(
            f"{name}: its definition of {different} is not {origin}. "
            "`certify show` prints it; prove the claim again, or name its file with --define, "
            "or with `define` in a manifest"
        )
    records = {**expected.quantities, **theorem.vocabulary.quantities}
    return replace(theorem, vocabulary=replace(theorem.vocabulary, quantities=records))


def expect_claim(theorem: Theorem, claim: str, name: object) -> None:
    """Raises Rejected unless the theorem's facts imply the claim. `name` is its certificate's."""
    parse_claim(claim, theorem.vocabulary)
    try:
        if theorem.implies(claim):
            return
        reason = f"its claims are {', '.join(theorem.claims)}"
    except Rejected as error:
        reason = str(error)
    raise Rejected(f"{name}: does not prove {claim!r}: {reason}")


def expect_class(theorem: Theorem, expected: HypothesisClass, name: object) -> None:
    """Raises Rejected unless the theorem's facts are about this class.

    Which of two labels is positive matters only if one of the facts depends on it.
    """
    if theorem.definition == expected.definition:
        return
    other = parse_class(expected, theorem.vocabulary)
    if not same_class(theorem.cls, other):
        message = f"{name}: is about another class than the one expected"
        assumed, wanted = theorem.cls.assumption, other.assumption
        if theorem.cls.is_hunt and other.is_hunt and assumed != wanted:
            message += f": it assumes {assumed!r}, not {wanted!r}, and the spelling counts"
        raise Rejected(message)
    bounded = _in_the_facts(theorem)
    stated, meant = (cls.positive_label(bounded) for cls in (theorem.cls, other))
    if stated != meant:
        raise Rejected(
            f'{name}: is about another class than the one expected: it takes "{stated}" as the '
            f'positive label, not "{meant}". Prove it again, or choose the label with --positive'
        )


def _in_the_facts(theorem: Theorem) -> list[Quantity]:
    """The quantities that the theorem says something of. In a hunt, a range holds of any labels."""
    names = list(theorem.bounds)
    if theorem.cls.is_hunt:
        ranges = theorem.cls.known()
        names = [name for name in names if theorem.bounds[name] != ranges.get(name)]
        names += [name for case in theorem.impossible for name in case]
        names += quantities(theorem.vocabulary.claim(theorem.cls.assumption))
    return list(map(theorem.vocabulary.quantity, names))


def same_class(a: Class, b: Class) -> bool:
    """Whether they have the same functions, by the names of points and labels, in any order."""
    if a.table is not None and b.table is not None:
        return _same_table(a.table, b.table)
    if a.base is None or b.base is None:
        return a.definition == b.definition
    # Constructions are alike if all but their bases is, and their bases play the same part.
    is_alike = {**a.definition, "base": None} == {**b.definition, "base": None}
    return is_alike and a.positive_label([]) == b.positive_label([]) and same_class(a.base, b.base)


def _same_table(a: Table, b: Table) -> bool:
    if a.size != b.size or set(a.point_names) != set(b.point_names):
        return False
    if set(a.label_names) != set(b.label_names):
        return False
    # Leaving out the cells that have a sparse table's default keeps the comparison sparse.
    defaults = [_label_name(t, t.default) for t in (a, b) if isinstance(t, SparseTable)]
    omitted = defaults[0] if defaults else None
    return _functions(a, omitted) == _functions(b, omitted)


def _label_name(table: Table, label: int | None) -> str | None:
    return None if label is None else table.label_names[label]


def _functions(table: Table, omitted: str | None) -> set[frozenset[tuple[str, str | None]]]:
    """Each hypothesis as its pairs of a point and a label, short of those with one label."""
    if isinstance(table, SparseTable) and _label_name(table, table.default) == omitted:
        rows = (table.entries(h) for h in range(table.size))
    else:
        rows = (dict(enumerate(row)) for row in table.rows)
    functions = set()
    for row in rows:
        cells = ((table.point_names[x], _label_name(table, y)) for x, y in row.items())
        functions.add(frozenset(cell for cell in cells if cell[1] != omitted))
    return functions


@dataclass(frozen=True)
class ExpectedHunt:
    """The hunt that a certificate must be about. A size of None may be any."""

    points: int | None
    labels: int | None
    granted: str  # all that the certificate may assume
    within: HypothesisClass | None = None  # its table; with none, it must be about all classes

    @classmethod
    def of(
        cls,
        points: object,
        labels: object,
        assume: str | Sequence[str] | None,
        vocabulary: Vocabulary,
        within: HypothesisClass | None = None,
    ) -> ExpectedHunt | None:
        """From a caller's values. None if none is given."""
        if points is None and labels is None and assume is None and within is None:
            return None
        granted = conjunction(() if assume is None else assume, vocabulary)
        table = None if within is None else as_hunt_table(within, vocabulary.limits)
        return cls(_count("points", points, 1), _count("labels", labels, 2), granted, table)

    def narrow(self, theorem: Theorem, name: object) -> Theorem:
        """The theorem under the granted assumption. Raises Rejected if it is about another hunt."""
        hunt = theorem.cls
        if not hunt.is_hunt:
            raise Rejected(f"{name}: is about one class, and not about a hunt")
        if self.points not in (None, hunt.points) or self.labels not in (None, hunt.labels):
            raise Rejected(f"{name}: is about a hunt of another size: {hunt.describe()}")
        self._require_table(theorem, name)
        definition = {**theorem.definition, "assume": self.granted}
        try:
            granted = theorem.vocabulary.read_class(definition)
            narrowed = replace(theorem, definition=definition, cls=granted)
            # Refuted cases hold under any assumption, so they may help to compare the two.
            grants_enough = narrowed.implies(hunt.assumption)
            grants_more = not theorem.implies(self.granted)
        except Rejected as error:
            raise Rejected(f"{name}: {error}") from None
        if not grants_enough:
            raise Rejected(
                f"{name}: assumes {hunt.assumption!r:.200}, which --assume does not grant"
            )
        if grants_more:  # the class that attains an extreme may not meet the stronger assumption
            narrowed = replace(narrowed, bounds=_without_examples(theorem))
            for claim in theorem.claims:
                if not _implies(narrowed, claim):
                    raise Rejected(
                        f"{name}: proves {claim!r:.200} of the classes with "
                        f"{hunt.assumption!r:.200}, and not of those with {self.granted!r:.200}"
                    )
        return narrowed

    def _require_table(self, theorem: Theorem, name: object) -> None:
        hunt = theorem.cls
        if self.within is None and hunt.base is not None:
            raise Rejected(f"{name}: is only about {hunt.describe()}; name the table with --within")
        if self.within is not None and hunt.base is None:
            raise Rejected(
                f"{name}: is about {hunt.describe()}, and not about a table's subclasses"
            )
        if self.within is not None:
            expect_class(theorem, subclasses_of(self.within, hunt.assumption), name)


def _implies(theorem: Theorem, claim: str) -> bool:
    try:
        return theorem.implies(claim)
    except Rejected:  # a quantity in it may have no value
        return False


def _count(name: str, given: object, least: int) -> int | None:
    if given is None:
        return None
    if not is_whole(given) or int(given) < least:
        raise InputError(f"{name} is {given!r:.60}. Give a whole number, {least} or more.")
    return int(given)


def _without_examples(theorem: Theorem) -> Box:
    """The bounds that still hold if fewer classes, or none, meet the assumption."""
    bounds = dict(theorem.bounds)
    for name, (_, upper) in theorem.bounds.items():
        quantity = theorem.vocabulary.quantity(name)
        if quantity.record is LARGEST:  # which is 0 if no class is left
            bounds[name] = bounds_in({}, quantity)[0], max(upper, 0)
        elif quantity.record.of_whole_hunt:
            del bounds[name]
    return bounds


@dataclass(frozen=True)
class Expected:
    """What a caller of `check` asks of each certificate, beyond being valid."""

    cls: HypothesisClass | None = None
    hunt: ExpectedHunt | None = None
    claims: tuple[str, ...] = ()
    defined: tuple[Defined, ...] = ()  # what the names in the claims and the assumption mean

    def __post_init__(self) -> None:
        if self.cls is not None and self.hunt is not None:
            raise InputError(
                "a certificate is about one class or about a hunt, and both were given. "
                "Drop --class, or else --points, --labels, --within and --assume."
            )

    def require(self, theorem: Theorem, name: object) -> None:
        """Raises Rejected unless the theorem meets all of it."""
        theorem = expect_definitions(theorem, self.defined, name)
        if self.cls is not None:
            expect_class(theorem, self.cls, name)
        if self.hunt is not None:
            theorem = self.hunt.narrow(theorem, name)
        for claim in self.claims:
            expect_claim(theorem, claim, name)

    def confirmed(self, theorem: Theorem, settings: Settings, name: object) -> Theorem:
        """A theorem that meets all of it. It stays formally verified only if all of it is."""
        if self.hunt is not None and self.hunt.granted.split() != theorem.cls.assumption.split():
            reason = (
                "the verified checker does not compare --assume with the certificate's own "
                f"assumption, so spell it as that does: {theorem.cls.assumption!r:.200}"
            )
            return resting_on_python(theorem, reason, settings, name)
        return confirming(theorem, self.claims, settings, name)
