"""largest(q) and smallest(q): the extremes of an integer term over the classes of a hunt.

Where no class meets the assumption, largest(q) is 0, and smallest(q) has no value. So largest(1)
is 1 just if some class meets it, and that is how the facts say so.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import inf

from ..classes.all_classes import AllClasses
from ..classes.tables import listing
from ..core.claims import as_objective
from ..core.expressions import Node, parse
from ..core.intervals import NO_VALUE, bounds_in, values
from ..core.proof import Bound, Proof, require_defined
from ..core.quantity import Objective, Quantity, Record
from ..core.reading import Rejected, choice, indices, integer, listed, require, text
from ..core.vocabulary import Vocabulary
from ..methods.requirements import a_hunt

SOME_CLASS = Bound("largest(1)", lower=1)
SOME_CLASS_CLAIM = "largest(1) >= 1"


def example(proof: Proof, *, quantity: object, rows: object, extreme: object = None) -> list[Bound]:
    """A nested proof shows that this class meets the assumption, and bounds the objective on it."""
    hunt = proof.about(AllClasses)
    extremes = {"largest": LARGEST, "smallest": SMALLEST}
    record = LARGEST if extreme is None else choice(extreme, extremes, "the extreme")
    bounded, objective = _extreme(proof, record, quantity)
    cells = [tuple(indices(row, hunt.labels, "a row")) for row in listed(rows, "rows")]
    table = listing(cells, *hunt.names, proof.limits)
    require(all(map(hunt.allows, cells)), "a row of the example is not in the hunt's table")
    inner = proof.nested(table)
    inner.conclude(hunt.assumption)
    on_example = values(objective.term, inner.bounds, proof.limits)
    if on_example is None:
        raise Rejected(NO_VALUE)
    low, high = on_example
    if record is SMALLEST:
        return [Bound(bounded, *_at_most(bounded, high)), SOME_CLASS]
    # The maximum of one quantity is never negative, so no bound on it needs a class.
    return [Bound(bounded, low)] if objective.is_one_quantity else [Bound(bounded, low), SOME_CLASS]


def no_larger(proof: Proof, *, quantity: object, most: int) -> Bound:
    """The facts so far show that no class that meets the assumption exceeds `most`."""
    largest, objective = _extreme(proof, LARGEST, quantity)
    if integer(most, "most") < 0:
        _require_some_class(proof)
    proof.conclude(f"{objective} <= {most}")
    return Bound(largest, *_at_most(largest, most))


def no_smaller(proof: Proof, *, quantity: object, least: int) -> Bound:
    """The facts so far show that no class that meets the assumption is below `least`."""
    smallest, objective = _extreme(proof, SMALLEST, quantity)
    _require_some_class(proof)
    proof.conclude(f"{objective} >= {integer(least, 'least')}")
    return Bound(smallest, least)


def _extreme(proof: Proof, record: Record, source: object) -> tuple[Quantity, Objective]:
    objective = read_objective(parse(text(source, "a quantity"), proof.limits), proof.vocabulary)
    extreme = Quantity(record, (objective,))
    for quantity in *objective.named, extreme:
        require_defined(quantity, proof.cls)
    return extreme, objective


def _at_most(extreme: Quantity, most: float) -> tuple[float, float]:
    return (-inf if extreme.may_be_negative else 0), most


def _require_some_class(proof: Proof) -> None:
    low, _ = bounds_in(proof.bounds, proof.quantity(SOME_CLASS.quantity))
    require(low >= 1, "this needs an example first, since no class may meet the assumption")


def read_objective(node: Node, vocabulary: Vocabulary) -> Objective:
    """A term that has a value whatever the values of its quantities."""
    objective = as_objective(node, vocabulary)
    if values(objective.term, {}, vocabulary.limits) is None:
        node.refuse("an exponent here may be negative; write max(0, ...) around it")
    return objective


def _read_arguments(nodes: Sequence[Node], vocabulary: Vocabulary) -> tuple[Objective] | None:
    return (read_objective(nodes[0], vocabulary),) if len(nodes) == 1 else None


def _if_some_class(smallest: Quantity) -> str:
    return SOME_CLASS_CLAIM


LARGEST = Record(
    "largest",
    parameters=("q",),
    read_arguments=_read_arguments,
    requires=(a_hunt,),
    of_whole_hunt=True,
    rules=(example, no_larger),
)

SMALLEST = Record(
    "smallest",
    parameters=("q",),
    read_arguments=_read_arguments,
    requires=(a_hunt,),
    of_whole_hunt=True,
    rules=(example, no_smaller),
    has_value_if=_if_some_class,
    why_no_value="no class may meet the assumption",
)
