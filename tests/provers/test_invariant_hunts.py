"""--invariant-under finds what a group preserves, and never proves anything."""

from itertools import combinations
from math import gcd, inf
from random import Random

import pytest
from brute_force import holds, value
from certificates import run
from hunt_cases import names_for, subclasses
from records import VOCABULARY, parsed

import certify
from certify.model.classes import table
from certify.provers.hunts.groups import as_cycles, groups_to_try, orbits, read_group
from certify.provers.hunts.invariant import Trial, find_invariant
from certify.runs.scope import Scope


def hunt_of(points, labels=2):
    return Scope(points, labels).classes(VOCABULARY)


def orbits_by_brute_force(hunt, group):
    found = set()
    for function in hunt.candidates():
        orbit = {function}
        while more := {tuple(f[x] for x in g) for f in orbit for g in group} - orbit:
            orbit |= more
        found.add(frozenset(orbit))
    return [sorted(orbit) for orbit in found if orbit <= set(hunt.candidates())]


@pytest.mark.parametrize(
    ("scope", "spelt"),
    [
        (Scope(4, 2), "cyclic"),
        (Scope(2, 3), "(0 1)"),
        (Scope(4, 2, within=certify.load("rand(4, 20, 2)")), "(0 1)(2 3)"),
    ],
)
def test_a_case_has_an_invariant_class_just_if_one_is_found(scope, spelt, share):
    hunt, random, seen = scope.classes(VOCABULARY), Random(spelt), set()
    group, k = read_group(spelt, hunt), scope.labels
    unions = [sorted(sum(chosen, [])) for chosen in subclasses(orbits_by_brute_force(hunt, group))]  # noqa: RUF017
    names = [q for q in names_for(k) if q not in ("points", "labels")]
    for a, b in share.of([(a, b) for a in names for b in names if a != b]):
        low, high = (random.randint(0, min(hunt.known()[q][1], 3)) for q in (a, b))
        case = {a: (low, inf), b: (0, high)}
        fitting = [
            rows for rows in unions if value(rows, k, a) >= low and value(rows, k, b) <= high
        ]
        found = [answer.rows for answer in find_invariant(hunt, [parsed(case)], Trial(group))]
        assert found[0] in fitting if fitting else not found, case
        seen.add(bool(fitting))
    assert seen == {False, True}


def test_warmuths_class_is_found_and_certified_as_a_table(tmp_path):
    size, path = ("--points", 5, "--labels", 2), tmp_path / "found.cert"
    claim = "recursive_teaching <= vc"
    result = run("hunt", claim, *size, "--invariant-under", "dihedral", "-o", path, "--json")
    assert (result.code, result.json["kind"]) == (4, "table")
    assert not holds(result.json["counterexample"], 2, claim)
    assert result.json["notes"] == [
        'found with --invariant-under "(x0 x1 x2 x3 x4), (x1 x4)(x2 x3)"'
    ]
    assert run("check", path, "--claim", "recursive_teaching > vc").code == 0


def test_a_witness_on_every_point_is_first_sought_in_its_standard_place():
    hunt, case = hunt_of(3, 4), parsed({"graph": (3, inf), "natarajan": (0, 1)})
    (answer,) = find_invariant(hunt, [case], Trial(read_group("cyclic", hunt), fixes_witness=True))
    assert holds(answer.rows, 4, "natarajan == 1")
    assert len({tuple(y == 0 for y in row) for row in answer.rows}) == 8


def test_a_defined_quantity_is_searched_under_a_group():
    result = certify.hunt("star <= 2", points=4, labels=2, assume="vc == 1", invariant_under="auto")
    assert result.theorem.implies("star > 2 and vc == 1")


@pytest.mark.parametrize(
    ("claim", "group"),
    [
        ("size != 2 or range == 1", "cyclic"),  # false, but of no cyclic class
        ("vc <= littlestone", "auto"),
        ("vc <= littlestone", "()"),
        ("vc <= 3", "cyclic"),  # there is not even a case to search
    ],
)
def test_finding_nothing_proves_nothing(claim, group):
    result = run("hunt", claim, "--points", 3, "--labels", 2, "--invariant-under", group, "--json")
    assert (result.code, result.json["claims"]) == (3, ["True"])
    assert "proves nothing of the rest" in " ".join(result.json["notes"])


def test_the_verdict_and_a_sweep_say_that_nothing_is_certified():
    hunt = "hunt", "vc <= littlestone", "--labels", 2, "--invariant-under", "cyclic", "--points"
    verdict = run(*hunt, 2).out
    assert "certified: nothing" in verdict
    assert verdict.splitlines()[-1].startswith("Nothing was proved.")
    assert "proves nothing" in run(*hunt, "1..2").out


def test_a_manifest_names_the_entry_with_a_wrong_group(tmp_path):
    (tmp_path / "claims.toml").write_text(
        '[[proof]]\ncertificate = "a.cert"\npoints = 2\nlabels = 2\n'
        'claim = "vc <= 1"\ninvariant_under = "cylic"\n'
    )
    assert "claims.toml: proof 1: --invariant-under" in run("prove", tmp_path / "claims.toml").err


def test_a_maximum_under_a_group_is_only_a_lower_bound():
    best = certify.maximize("size", points=4, labels=2, assume="vc <= 1", invariant_under="cyclic")
    assert (best.lower, best.upper) == (5, 16)


def test_a_minimum_under_a_group_is_only_an_upper_bound():
    """The true minimum is 2."""
    best = certify.minimize(
        "size", points=3, labels=2, assume="size > 1 and range == 2", invariant_under="cyclic"
    )
    assert (best.lower, best.upper) == (1, 3)


def test_a_manifest_may_name_a_group(tmp_path):
    (tmp_path / "claims.toml").write_text(
        '[[proof]]\ncertificate = "a.cert"\npoints = 5\nlabels = 2\nexpect = "refuted"\n'
        'claim = "recursive_teaching <= vc"\ninvariant_under = "cyclic"\n'
    )
    assert run("prove", tmp_path / "claims.toml").code == 0
    assert run("check", tmp_path).code == 0


@pytest.mark.parametrize("points", [6, pytest.param(8, marks=pytest.mark.slow)])
def test_auto_has_every_affine_subgroup_up_to_the_names_of_the_points(points):
    hunt = hunt_of(points)
    units = [a for a in range(points) if gcd(a, points) == 1]
    affine = [
        tuple((a * i + b) % points for i in range(points)) for a in units for b in range(points)
    ]

    def shape(group):
        return sorted((len(orbit), sum(hunt.function(orbit[0]))) for orbit in orbits(group, hunt))

    tried = groups_to_try(hunt)
    assert [count for count, _ in tried] == sorted(count for count, _ in tried)
    shapes = [shape(group) for _, group in tried]
    assert all(shape(group) in shapes for group in combinations(affine, 3))


def test_auto_has_the_symmetries_of_a_table():
    rows = [[1, 1, 0, 0, 0, 0], [0, 0, 0, 0, 1, 1], [1, 0, 0, 1, 1, 1], [1, 1, 0, 1, 1, 0]]
    hunt = Scope(6, 2, within=certify.load(rows)).classes(VOCABULARY)
    assert [[0, 1], [2, 3]] in [orbits(group, hunt) for _, group in groups_to_try(hunt)]


@pytest.mark.parametrize(
    "spelt", ["(0 1 2)(3 4), (0 1)", " (0,1,2) (3,4);(1,0) ", "(x0 x1 x2)(x3 x4),(x0 1)"]
)
def test_cycles_as_people_write_them(spelt):
    hunt = hunt_of(5)
    group = read_group(spelt, hunt)
    assert group == ((1, 2, 0, 4, 3), (1, 0, 2, 3, 4))
    assert read_group(as_cycles(group, hunt.point_names), hunt) == group


def test_points_that_are_named_by_numbers_go_by_their_names():
    source = table([[0, 1, 1]], points=["3", "1", "2"])
    hunt = Scope(3, 2, within=source).classes(VOCABULARY)
    assert read_group("(1 2)", hunt) == ((0, 2, 1),)
    with pytest.raises(certify.InputError, match="Name the points as the table does"):
        read_group("(0 1)", hunt)


@pytest.mark.parametrize(
    ("group", "message"),
    [
        ("symmetric", "names no group. Give cyclic, dihedral, auto"),
        ("", "names no group"),
        ("(0 1", "names no group"),
        ("(1 2 3)", "'3' is no point. Number the points from 0 to 2."),
        ("(0 1)(1 2)", "1 occurs twice in (0 1)(1 2)"),
    ],
)
def test_refusals(group, message):
    result = run("hunt", "vc <= 1", "--points", 3, "--labels", 2, "--invariant-under", group)
    assert (result.code, message in result.err) == (2, True), result.err


def test_a_search_under_a_group_has_no_cubes_to_keep(tmp_path):
    with pytest.raises(certify.InputError, match="--invariant-under makes no cubes"):
        certify.hunt("vc <= 1", points=2, labels=2, invariant_under="auto", resume=tmp_path)


def test_a_group_with_no_orbit_in_the_table_is_refused():
    with pytest.raises(certify.InputError, match="no orbit of that group lies within the table"):
        certify.hunt("size <= 1", within=[[0, 0, 1], [0, 1, 1]], invariant_under="cyclic")
