"""Every quantity, straight from its definition. A class is a set of rows; None is undefined."""

from collections import defaultdict
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations, product
from math import prod


def all_classes(points, labels):
    functions = list(product(range(labels), repeat=points))
    for size in range(1, len(functions) + 1):
        yield from map(list, combinations(functions, size))


def random_class(random, points, labels, size, gaps=0.0):
    def cell():
        return None if random.random() < gaps else random.randrange(labels)

    return list(dict.fromkeys(tuple(cell() for _ in range(points)) for _ in range(size)))


def with_repeats(random, rows):
    """The same columns and two more copies of them, shuffled."""
    points = list(range(len(rows[0])))
    points += random.choices(points, k=2)
    random.shuffle(points)
    return [tuple(row[x] for x in points) for row in rows]


def with_relabelled_repeats(random, rows, labels):
    """As `with_repeats`, and then each column has its labels renamed in its own way."""
    repeated = with_repeats(random, rows)
    names = [dict(enumerate(random.sample(range(labels), labels))) for _ in repeated[0]]
    return [tuple(map(dict.get, names, row)) for row in repeated]


def subsets(rows):
    points = range(len(rows[0]))
    return [s for size in range(len(points) + 1) for s in combinations(points, size)]


def traces(rows, points):
    return {tuple(row[x] for x in points) for row in rows}


def sides(dimension, k):
    labels = set(range(k))
    if dimension == "graph":
        return [({a}, labels - {a}) for a in labels]
    if dimension == "pseudo":
        return [(set(range(t)), set(range(t, k))) for t in range(1, k)]
    return [({a}, {b}) for a, b in combinations(range(k), 2)]


def is_shattered(rows, points, splits):
    found = traces(rows, points)
    return all(
        any(all(y in side for y, side in zip(t, pattern, strict=True)) for t in found)
        for pattern in product(*splits)
    )


def split_dimension(rows, k, dimension):
    return max(
        len(s)
        for s in subsets(rows)
        if 2 ** len(s) <= len(rows)
        and any(is_shattered(rows, s, c) for c in product(sides(dimension, k), repeat=len(s)))
    )


def neighbours(a, b, i):
    return all((y != z) == (j == i) for j, (y, z) in enumerate(zip(a, b, strict=True)))


def largest_pseudo_cube(found):
    """The union of all pseudo-cubes among the traces."""
    kept = {t for t in found if all(any(neighbours(t, u, i) for u in found) for i in range(len(t)))}
    return kept if kept == found else largest_pseudo_cube(kept)


def ds(rows, k):
    return max(len(s) for s in subsets(rows) if largest_pseudo_cube(traces(rows, s)))


def mistake_depth(rows, k, bandit):
    points = range(len(rows[0])) if rows else ()

    @cache
    def shatters(space, depth):
        if not space or not depth:
            return bool(space)
        for x in points:
            kept = (tuple(h for h in space if (h[x] == y) != bandit) for y in range(k))
            if sum(shatters(part, depth - 1) for part in kept) >= (k if bandit else 2):
                return True
        return False

    depth = -1
    while shatters(tuple(rows), depth + 1):
        depth += 1
    return depth


def und(rows, k):
    return max(
        len(s)
        for s in subsets(rows)
        if all(tuple(int(x != z) for z in s) in traces(rows, s) for x in s)
    )


def teaching_size(rows, h):
    return min(
        len(s) for s in subsets(rows) if all(g == h or any(g[x] != h[x] for x in s) for g in rows)
    )


def recursive_teaching(rows, k):
    if not rows:
        return 0
    sizes = {h: teaching_size(rows, h) for h in rows}
    easiest = min(sizes.values())
    return max(easiest, recursive_teaching([h for h in rows if sizes[h] > easiest], k))


def closure(rows, k):
    return sorted({tuple(g[y] for y in row) for g in permutations(range(k)) for row in rows})


def reduction_tree(shape, rows):
    if isinstance(shape, int):
        return [(shape,) * len(rows[0])]
    children = product(rows, reduction_tree(shape[0], rows), reduction_tree(shape[1], rows))
    return sorted({tuple(sub[b][x] for x, b in enumerate(test)) for test, *sub in children})


DEFINITIONS = {
    "ds": ds,
    "littlestone": lambda rows, k: mistake_depth(rows, k, False),
    "bandit_littlestone": lambda rows, k: mistake_depth(rows, k, True),
    "und": und,
    "teaching": lambda rows, k: max(teaching_size(rows, h) for h in rows),
    "recursive_teaching": recursive_teaching,
    "size": lambda rows, k: len(rows),
    "range": lambda rows, k: max(len(set(row) - {None}) for row in rows),
    "points": lambda rows, k: len(rows[0]),
    "labels": lambda rows, k: k,
    "symmetric": lambda rows, k: int(set(closure(rows, k)) == set(rows)),
}


@cache
def _value(rows, k, quantity):
    if quantity in ("vc", "natarajan", "graph", "pseudo"):
        return split_dimension(rows, k, quantity)
    if quantity.startswith("growth("):
        return max(len(traces(rows, s)) for s in subsets(rows) if len(s) <= int(quantity[7:-1]))
    return DEFINITIONS[quantity](rows, k)


def value(rows, labels, quantity):
    """The quantity, for the class of these rows with labels 0..labels-1."""
    return _value(tuple(dict.fromkeys(map(tuple, rows))), labels, quantity)


def holds(rows, labels, claim):
    return bool(evaluate(rows, labels, claim))


def evaluate(rows, labels, expression):
    """A claim or a term, as Python itself evaluates it."""

    class Values(dict):
        def __missing__(self, name):
            if name == "growth":
                return lambda m: value(rows, labels, f"growth({m})")
            return {"min": min, "max": max}.get(name) or value(rows, labels, name)

    return eval(expression, {}, Values())


def random_prior(random, size):
    """Scenarios of `bayes_failure`, on three points."""
    cuts = [sorted(random.choices(range(7), k=2)) for _ in range(random.randint(1, 6))]
    return [[random.randint(1, 4), random.randrange(size), [a, b - a, 6 - b]] for a, b in cuts]


def least_failure(rows, labels, prior, m, epsilon, proper):
    """Go through every sequence of m examples, and every answer to it."""
    n = len(rows[0])
    samples = defaultdict(list)
    for odds, h, masses in prior:
        weights = [Fraction(mass, sum(masses)) for mass in masses]
        for xs in product(range(n), repeat=m):
            chance = Fraction(odds, sum(s[0] for s in prior)) * prod(weights[x] for x in xs)
            samples[tuple((x, rows[h][x]) for x in xs)].append((chance, rows[h], weights))

    def loss(answer, causes):
        return sum(
            chance
            for chance, target, weights in causes
            if sum(weights[x] for x in range(n) if answer[x] != target[x]) > epsilon
        )

    answers = rows if proper else list(product(range(labels), repeat=n))
    return sum(min(loss(a, causes) for a in answers) for causes in samples.values())
