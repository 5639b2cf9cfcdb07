"""From CaDiCaL's LRAT file to a refutation step, less all that the empty clause does not need."""

from __future__ import annotations

import errno
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from typing import IO

from certify.certificate import spell
from certify.encodings.instance import Instance
from certify.provers.goals import Line, step
from certify.verifier.reading import Json

BATCH = 500  # axioms or lemmas on one line


def transcribe(instance: Instance, log: Path) -> list[Line]:
    body = log.with_suffix(".steps")
    with log.open("rb") as source, body.open("wb") as out:
        out.writelines(map(spell, _body(instance, source)))
    return [step("refute", theory=instance.name, question=instance.question), body, {"done": True}]


def _body(instance: Instance, source: IO[bytes]) -> Iterator[Json]:
    if not all(instance.clauses):  # the solver need not repeat an empty input clause
        empty = instance.clauses.index([])
        core, numbers = _core(instance, [empty])
        yield from _axiom_lines(core)
        yield {"lemmas": [[[], [numbers[empty]]]]}
        return
    offsets = _lemma_offsets(source)
    last_use = _last_uses(source, offsets)
    # Inputs and lemmas share one counter: input k has the k-th id that no lemma has.
    input_ids = islice((i for i in count(1) if i not in offsets), len(instance.clauses))
    inputs = {i: k for k, i in enumerate(input_ids) if i in last_use}
    core, numbers = _core(instance, list(inputs.values()))
    yield from _axiom_lines(core)
    number = {i: numbers[k] for i, k in inputs.items()}
    literal = _renaming(instance, core)
    fresh = count(len(core.clauses) + 1)
    needed = (i for i in offsets if i in last_use)
    while batch := list(islice(needed, BATCH)):
        lemmas, used = [], set()
        for i in batch:
            clause, hints = _read_lemma(source, offsets[i])
            renamed = [literal[lit] for lit in clause if lit in literal]
            lemmas.append([renamed, list(map(number.__getitem__, hints))])
            number[i] = next(fresh)
            used.update(hints)
        yield {"lemmas": lemmas}
        if lemmas[-1][0]:
            yield {"delete": sorted(number.pop(i) for i in used if last_use[i] <= batch[-1])}


def _lemma_offsets(source: IO[bytes]) -> dict[int, int]:
    """Where each lemma starts in the file, up to the empty clause."""
    offsets, position = {}, 0
    for line in source:
        if not line.endswith(b"\n"):
            break
        number, first, _ = line.split(b" ", 2)
        if first != b"d":
            offsets[int(number)] = position
        if first == b"0":
            return offsets
        position += len(line)
    # The solver says nothing when a write fails.
    raise OSError(errno.ENOSPC, "the solver's proof was cut short; is the disk full?", source.name)


def _read_lemma(source: IO[bytes], offset: int) -> tuple[list[int], list[int]]:
    source.seek(offset)
    numbers = list(map(int, source.readline().split()))
    middle = numbers.index(0)
    return numbers[1:middle], numbers[middle + 1 : -1]


def _last_uses(source: IO[bytes], offsets: dict[int, int]) -> dict[int, int]:
    """For each clause that the empty clause rests on, the last lemma that cites it."""
    final = next(reversed(offsets))
    last_use = {final: final}
    for i in reversed(offsets):
        if i in last_use:
            for hint in _read_lemma(source, offsets[i])[1]:
                if hint not in last_use:
                    last_use[hint] = i
    return last_use


def _core(instance: Instance, clauses: list[int]) -> tuple[Instance, dict[int, int]]:
    """Only the citations that give these clauses, and each clause's number among theirs."""
    kept = {instance.cited_by[k] for k in clauses}
    pending = list(kept)
    for c in pending:  # an axiom that names a variable must follow one that introduces it
        if instance.citations[c][0] == "unfold":
            origin = instance.introduced_by[abs(instance.citations[c][1])]
            pending += [] if origin in kept else [origin]
            kept.add(origin)
    core, start = instance.blank(), {}
    for c in sorted(kept):
        axiom, *arguments = instance.citations[c]
        if axiom == "unfold":
            variable = core.theory.numbers[instance.theory.meanings[abs(arguments[0])]]
            arguments = [variable if arguments[0] > 0 else -variable]
        start[c] = len(core.clauses) + 1
        core.cite(axiom, *arguments)
    first: dict[int, int] = {}
    for k, c in enumerate(instance.cited_by):
        first.setdefault(c, k)
    return core, {k: start[c := instance.cited_by[k]] + k - first[c] for k in clauses}


def _renaming(instance: Instance, core: Instance) -> dict[int, int]:
    """The core's literal for each of the instance's. A lemma does as well without any other."""
    numbers = instance.theory.numbers
    return {s * numbers[m]: s * v for m, v in core.theory.numbers.items() for s in (1, -1)}


def _axiom_lines(core: Instance) -> Iterator[Json]:
    for start in range(0, len(core.citations), BATCH):
        yield {"axioms": core.citations[start : start + BATCH]}
