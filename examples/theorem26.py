"""Certify Theorem 26 for every reduction tree with up to 6 leaves, and d = 1, 2, 3.

python examples/theorem26.py [MOST_LEAVES]
"""

import sys

import certify
from certify.families import shapes, theorem26, tree

SOLVER_LEAVES = 4  # up to here the SAT solver finds a witness too, with no help from the paper


def require(source: certify.HypothesisClass, claim: str, engine: str = "auto") -> None:
    result = certify.prove(source, claim, engine=engine)
    if not isinstance(result, certify.Proved):
        sys.exit(f"not proved: {claim} for {source.reading}")


def main(most_leaves: int) -> None:
    for k in range(2, most_leaves + 1):
        for d in 1, 2, 3:
            engines = ["auto", "sat"] if k <= SOLVER_LEAVES else ["auto"]
            for shape in shapes(k):
                base = theorem26(shape, d)
                require(base, f"vc == {d}")
                for engine in engines:
                    require(tree(shape, base), f"natarajan == {d * (k - 1)}", engine)
            print(f"{len(shapes(k)):2} trees, k = {k}: vc == {d}, natarajan == {d * (k - 1)}")
        printed = [certify.dimension(theorem26(s, 1, printed=True), "vc").value for s in shapes(k)]
        print(f"   as printed, d = 1 gives vc == 2 on {printed.count(2)} of them")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 6)
