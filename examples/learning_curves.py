"""The good and the bad ERM on cantor(n): exact learning curves, beside the derived sample sizes.

    python examples/learning_curves.py --n 8 --plot curves.svg

Each learner gets a distribution that is hard for it. The plot needs matplotlib.
"""

import argparse
from fractions import Fraction

from certify import dimension
from certify.families import cantor
from certify.learning import BadERM, GoodERM, bounds_given, failure_probabilities

EPSILON, DELTA = Fraction(1, 20), Fraction(1, 20)
JUST_OVER = EPSILON * Fraction(1001, 1000)


def curves(n):
    """For each learner: its chance of failure at each size, and the sizes that theory gives."""
    hypotheses = cantor(n)
    graph = dimension(hypotheses, "graph")
    figures = bounds_given(EPSILON, DELTA, graph=graph.value, size=2**n)
    # The good ERM returns the target or the constant *, as if the class had two members.
    claim_9 = bounds_given(EPSILON, DELTA, size=2)["any_erm"].value
    marks = {
        "enough for the good ERM": claim_9,
        "with fewer, the bad ERM fails": figures["bad_erm"].value,
        "enough for any ERM": figures["any_erm"].value,
    }
    sizes = range(figures["any_erm"].value + 10)
    good, bad = GoodERM(hypotheses), BadERM(hypotheses, graph)
    rare = {0: JUST_OVER, 1: 1 - JUST_OVER}
    spread = bad.hard_distribution(JUST_OVER * (n - 1))
    return marks, {
        "good ERM": failure_probabilities(good, "f{0}", EPSILON, sizes, rare),
        "bad ERM": failure_probabilities(bad, bad.target, EPSILON, sizes, spread),
    }


def plot(n, marks, failures, path):
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 4.5), layout="constrained")
    axes = figure.subplots()
    for name, chances in failures.items():
        axes.semilogy(list(map(float, chances)), label=name)
    for (name, size), style in zip(marks.items(), (":", "-.", "--"), strict=True):
        axes.axvline(size, color="grey", linestyle=style, label=f"{name}: {size}")
    axes.axhline(float(DELTA), color="black", linewidth=0.7, label=f"delta = {DELTA}")
    axes.set(xlabel="examples", ylabel=f"P[error > {EPSILON}]", title=f"cantor({n})")
    axes.legend(loc="lower left", framealpha=1)
    figure.savefig(path)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--n", type=int, default=8, choices=range(2, 11), metavar="2..10")
    parser.add_argument("--plot", metavar="FILE", help="where to draw the curves: .svg, .png, .pdf")
    arguments = parser.parse_args()
    marks, failures = curves(arguments.n)
    print(f"cantor({arguments.n}), epsilon = {EPSILON}, delta = {DELTA}")
    for name, chances in failures.items():
        print(f"{next(m for m, p in enumerate(chances) if p <= DELTA):4} needed by the {name}")
    for name, size in marks.items():
        print(f"{size:4} {name}")
    if arguments.plot:
        try:
            plot(arguments.n, marks, failures, arguments.plot)
        except ImportError:
            parser.error("--plot needs matplotlib: pip install 'certify-dimensions[plot]'")
        except (OSError, ValueError) as error:
            parser.error(f"cannot write {arguments.plot}: {error}")


if __name__ == "__main__":
    main()
