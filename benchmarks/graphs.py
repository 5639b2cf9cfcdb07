"""Sparse classes, through the whole command: start, read, prove, check, write."""

from __future__ import annotations

from functools import partial
from itertools import accumulate
from pathlib import Path
from random import Random

from measuring import CERTIFY, Places, Run, at_most, command, expect, in_turns, verified_checker

# The values of Coudert, Csikós, Ducoffe and Viennot, arXiv:2405.07588.
NETWORKS = {
    "facebook_combined.txt": 6,
    "p2p-Gnutella09.edgelist": 5,
    "oregon2_010331.txt": 6,
    "ca-HepPh.edgelist": 5,
    "BIOGRID-SYSTEM-Affinity_Capture-RNA-3.5.169.edgelist": 7,
    "BIOGRID-MV-Physical-3.5.169.edgelist": 5,
    "z-alue7065.txt": 3,
    "gnutella31-d.txt": 4,
}


def _certified(
    path: Path, places: Places, form: str = "closed-neighborhoods", checker: str = "python"
) -> Run:
    binary = ["env", f"CERTIFY_CHECKER={verified_checker()}"] if checker == "verified" else []
    options = "--as", form, "--checker", checker, "--json", "-o", places.scratch / "c"
    return command(*binary, *CERTIFY, "dim", path, "vc", *options)


def _baseline(places: Places) -> Path:
    program = places.scratch / "vc_search"
    command("g++", "-O2", "-o", program, places.shared / "baseline" / "vc_search.cpp")
    return program


def _beside(program: Path, path: Path, places: Places, checker: str = "python") -> tuple[Run, Run]:
    certified = partial(_certified, path, places, checker=checker)
    theirs, ours = in_turns(partial(command, program, path), certified, 3)
    expect(path.name, ours.bounds("vc"), (int(theirs.output),) * 2)
    print(
        f"  {path.name:26.26} vc {int(theirs.output)}  C++ {theirs.cpu:6.2f} s  "
        f"certified {ours.cpu:5.2f} s  {ours.megabytes:4.0f} MB"
    )
    return theirs, ours


def networks(places: Places) -> bool:
    """eight real networks, independently checked, against the uncertified C++ search"""
    return _eight_networks(places, "python", target=0.7)


def verified_networks(places: Places) -> bool:
    """eight real networks, formally verified, against the uncertified C++ search"""
    return _eight_networks(places, "verified", target=0.35)


def _eight_networks(places: Places, checker: str, target: float) -> bool:
    program = _baseline(places)
    paths = [places.shared / "data" / name for name in NETWORKS]
    theirs, ours = zip(*(_beside(program, path, places, checker) for path in paths), strict=True)
    expect("the networks", [int(run.output) for run in theirs], list(NETWORKS.values()))
    baseline, certified = (sum(run.cpu for run in runs) for runs in (theirs, ours))
    print(f"  in total: C++ {baseline:.2f} s, certified {certified:.2f} s")
    fast = at_most("certified / C++", certified / baseline, target)
    return at_most("the peak in GB", max(run.megabytes for run in ours) / 1000, 1) and fast


def other_networks(places: Places) -> bool:
    """generated networks of the same kinds, against the C++ search"""
    import networkx

    random, program = Random(1), _baseline(places)
    authors = networkx.Graph()  # a paper is a clique; a few have very many authors
    for _ in range(6000):
        field, size = random.randrange(8000), min(150, int(2 * random.paretovariate(1.5)))
        paper = random.sample(range(field, field + 3 * size + 20), size)
        authors.add_edges_from(networkx.complete_graph(paper).edges)
    graphs = {
        "collaborations": authors,
        "communities": networkx.planted_partition_graph(12, 170, 0.4, 0.002, seed=1),
        "clustered-power-law": networkx.powerlaw_cluster_graph(20000, 12, 0.7, seed=1),
    }
    for name, graph in graphs.items():
        networkx.write_edgelist(graph, places.scratch / name, data=False)
        _beside(program, places.scratch / name, places)
    return True


def mushroom(places: Places) -> bool:
    """a dense set system"""
    run = _certified(places.shared / "data" / "mushroom.dat", places, "sets")
    expect("mushroom", run.bounds("vc"), (9, 9))
    print(f"  vc 9  certified {run.cpu:.2f} s  {run.megabytes:.0f} MB")
    return True


def write_power_law(path: Path, vertices: int) -> None:
    """Chung and Lu's model with exponent 2.5: a random tree, so that no vertex is alone, and
    three edges a vertex more, whose ends are drawn with weights 1 / rank^(2/3)."""
    random, everyone = Random(1), range(vertices)
    weights = list(accumulate((v + 1) ** (-2 / 3) for v in everyone))
    ends = iter(random.choices(everyone, cum_weights=weights, k=6 * vertices))
    with path.open("w") as out:
        out.writelines(f"{v} {random.randrange(v)}\n" for v in everyone[1:])
        out.writelines(f"{u} {v}\n" for u, v in zip(ends, ends, strict=True))


def power_law(places: Places) -> bool:
    """a seeded power-law graph, from 10^4 to 10^6 vertices"""
    for vertices in 10**4, 10**5, 10**6:
        write_power_law(path := places.scratch / "power-law.txt", vertices)
        run, size = _certified(path, places), (places.scratch / "c").stat().st_size
        print(
            f"  {vertices:9,} vertices  vc {run.bounds('vc')[0]}  certified {run.cpu:6.2f} s  "
            f"{run.megabytes:5.0f} MB  certificate {size / 1e6:.1f} MB"
        )
    return at_most("the peak in GB", run.megabytes / 1000, 4)
