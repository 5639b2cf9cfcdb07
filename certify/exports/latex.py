"""A theorem as a LaTeX document: a proposition, with its witnesses as tables.

The output is ASCII and needs only packages of the base distribution.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from textwrap import fill

from certify.explain.checkers import assurance
from certify.explain.quantities import definitions_used
from certify.explain.witness_readers import MistakeTree
from certify.exports.pages import argument, statement
from certify.exports.pages.exhibits import (
    BLOCK,
    Cell,
    Exhibit,
    Grid,
    class_exhibits,
    class_keys,
    pruned,
    witness_exhibits,
)
from certify.exports.pages.tex import name, prose
from certify.model.characters import printable, shorten
from certify.verifier import Theorem
from certify.verifier.core.hypothesis_class import plural

LINE = 88  # typewriter characters that fit on a line of a table
MOST_LEAVES, MOST_LETTERS = 64, 40

TEX: statement.Notation = {
    **{"<": " < ", "<=": r" \le ", ">": " > ", ">=": r" \ge ", "==": " = ", "!=": r" \ne "},
    **{"and": r" \;\land\; ", "or": r" \;\lor\; ", "not": r"\lnot({})"},
    **{"*": r" \cdot ", "-": "-", "//": r"\lfloor {}/{} \rfloor", "%": r"({} \bmod {})"},
    **{"**": "{}^{{{}}}", "name": r"\mathrm{{{}}}", "symmetric": r"H \mbox{ is symmetric}"},
    **{"defined": r"\mbox{{\texttt{{{}}}}}", "_": prose("_"), "holds": r"{} \mbox{{ holds}}"},
}
_TABLES = r"{\raggedright\small\lineskip=2ex\tabcolsep=4pt"
_PREAMBLE = r"""\documentclass{article}
\usepackage[margin=25mm]{geometry}
\usepackage{amsthm}
\newtheorem{proposition}{Proposition}
\setlength{\parindent}{0pt}
\setlength{\parskip}{1ex}
\begin{document}
\sloppy\frenchspacing"""


def document(theorem: Theorem) -> str:
    exhibits = [*class_exhibits(theorem), *witness_exhibits(theorem)]
    paragraphs = [
        *_proposition(theorem),
        *_definitions(theorem),
        *_proof(theorem),
        *(part for exhibit in exhibits for part in _exhibit(exhibit)),
    ]
    lines = "\n\n".join(paragraphs).split("\n")
    # TeX reads a line at a time into a buffer of fixed size.
    folded = (fill(line, 100, break_long_words=False, break_on_hyphens=False) for line in lines)
    return "\n".join([_PREAMBLE, "", *folded, "", r"\end{document}", ""])


def _proposition(theorem: Theorem) -> Iterator[str]:
    assumed, claimed = (
        _series([f"${statement.formula(node, TEX, truth=True)}$" for node in nodes])
        for nodes in (statement.assumptions(theorem), statement.conjuncts(theorem))
    )
    condition = f", such that {assumed}" if assumed else ""
    yield _environment(
        "proposition",
        f"Let $H$ be {prose(statement.subject(theorem))}{condition}.\nThen {claimed}.",
    )
    yield from map(prose, statement.scope(theorem))


def _series(items: list[str]) -> str:
    return ", and ".join([", ".join(items[:-1]), items[-1]] if items[1:] else items)


def _environment(kind: str, body: str, arguments: str = "") -> str:
    return f"\\begin{{{kind}}}{arguments}\n{body}\n\\end{{{kind}}}"


def _definitions(theorem: Theorem) -> Iterator[str]:
    for spelt, term in definitions_used(theorem).items():
        if term.python:
            meaning = prose(f"{statement.origin(theorem, spelt)} {term.meaning}")
            yield rf"\textbf{{Definition of}} {name(spelt)}. {meaning}\nopagebreak"
            yield _code(term.python)
            continue
        title = prose(term.name[0].upper() + term.name[1:])
        yield rf"\textbf{{{title}}} (${TEX['name'].format(term.symbol)}$). {prose(term.meaning)}"
    keys = [f"{{{prose(key)}}}: {name(value)}" for key, value in class_keys(theorem.definition)]
    keys.append(rf"SHA-256: {{\small {name(theorem.digest)}}}")
    yield _environment("flushleft", "\\\\\n".join([r"\textbf{The class.}", *keys]))
    if notes := argument.notes(theorem):
        yield r"\textbf{Notes by the certificate's author, not checked.} " + name("; ".join(notes))


def _code(lines: Sequence[str]) -> str:
    """Python, with its indentation. A line that is too long for the page breaks at a space."""
    spelt = []
    for line in lines:
        indent = len(line) - len(line.lstrip())
        spelt.append(rf"\hspace*{{{indent / 2}em}}{name(line.lstrip())}")
    return _environment("flushleft", "\\footnotesize\n" + "\\\\\n".join(spelt))


def _proof(theorem: Theorem) -> Iterator[str]:
    lines, _ = argument.outline(theorem)
    outer = [f"{name(line.shows)} ({prose(line.how)})" for line in lines if not line.depth]
    left_out = len(theorem.steps) - len(outer)
    steps = f"Its steps establish: {'; '.join(outer)}." if outer else ""
    more = f"It has {plural(left_out, 'further step')}." if left_out else ""
    trust = " ".join(map(prose, argument.trusted(theorem)))
    words = f"By a certificate, {assurance(theorem)} with {name('certify check')}. {steps} {more}"
    yield _environment("proof", f"{words}\n\nWhat is trusted: {trust}")


def _exhibit(exhibit: Exhibit) -> Iterator[str]:
    caption = exhibit.caption + exhibit.key("Plain and underlined")
    yield rf"\medskip\textbf{{{prose(exhibit.title)}.}} {prose(caption)}\nopagebreak"
    for values in exhibit.variables:
        yield from _tables(values)
    if exhibit.found and exhibit.found.tree:
        paths = _paths(exhibit.found.tree, (), MOST_LEAVES)
        yield from _tables(Grid([Cell("hypothesis"), Cell("path from the root")], list(paths)))
    elif exhibit.grid:
        yield from _tables(exhibit.grid)


def _paths(tree: MistakeTree, above: tuple[str, ...], room: int) -> Iterator[list[Cell]]:
    edges = pruned(tree, room)
    if not edges:
        yield [Cell("(subtree left out)" if tree.edges else tree.name), Cell(", ".join(above))]
    for label, child in edges:
        yield from _paths(child, (*above, f"{tree.name}: {label}"), room // len(edges))


def _tables(grid: Grid) -> Iterator[str]:
    """Runs of rows stand side by side. Columns that do not fit on a line go to a further table."""
    columns = zip(grid.header, *grid.rows, strict=True)
    longest = [max(len(printable(cell.text)) for cell in column) for column in columns]
    widths = [min(length, MOST_LETTERS) + 3 for length in longest]
    groups: list[list[int]] = [[0]]
    for j in range(1, len(widths)):
        if sum(widths[i] for i in groups[-1]) + widths[j] > LINE:
            groups.append([0])
        groups[-1].append(j)
    for group in groups:
        wrapped = r"p{0.44\linewidth}"
        layout = "".join(wrapped if longest[j] > MOST_LETTERS else "c" if j else "l" for j in group)
        tables = []
        for block in grid.blocks(4 if wrapped in layout else BLOCK):
            head, *rows = (" & ".join(_cell(r[j]) for j in group) for r in (grid.header, *block))
            body = "\n".join([rf"{head} \\ \hline", *(rf"{row} \\" for row in rows)])
            tables.append(_environment("tabular", body, f"[t]{{{layout}}}"))
        yield "\n".join([_TABLES, "\\quad\n".join(tables), r"\par}"])


def _cell(cell: Cell) -> str:
    # A long word may break anywhere, so that it stays in its column.
    pieces = re.findall(r"\S{20}(?=\S)|.+?(?=\S{21}|\Z)", shorten(printable(cell.text), 300))
    spelt = r"\allowbreak".join(map(name, pieces))
    return rf"\underline{{{spelt}}}" if cell.tone == "dark" else spelt
