"""Theorem 28: the exact share of a tree's leaf labellings that fit a sample, beside two bounds.

    python examples/theorem28.py

The safe bound is Phi_d(k) / C(k, n). The printed one, (ek/d)^d / C(k, n), needs d <= k.
"""

from certify.families import all_functions, subsets
from certify.learning import leaf_labellings


def balanced(first, last):
    middle = (first + last) // 2
    return first if last - first == 1 else (balanced(first, middle), balanced(middle, last))


def intervals(n):
    return [[int(a <= x < b) for x in range(n)] for a in range(n) for b in range(a, n + 1)]


def main():
    cases = [(f"intervals on {k} points", intervals(k), k) for k in (4, 8, 12, 16)]
    cases += [("subsets(8, 4)", subsets(8, 4), 8)]
    cases += [(f"all_functions({d}, 2)", all_functions(d, 2), 2) for d in (2, 4, 5, 7)]
    print("A balanced tree with k leaves, and one example of each label.")
    print(f"{'binary class':24}{'k':>3}{'vc':>4}{'exact':>11}{'safe':>11}{'printed':>11}")
    for name, base, k in cases:
        found = leaf_labellings(balanced(0, k), base, range(k), range(k))
        figures = found.fraction, found.safe_bound, found.printed_bound
        columns = "".join(f"{float(figure):11.3g}" for figure in figures)
        fails = "  the printed bound fails" if found.fraction > found.printed_bound else ""
        print(f"{name:24}{k:3}{found.vc.value:4}{columns}{fails}")


if __name__ == "__main__":
    main()
