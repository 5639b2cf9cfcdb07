"""A theorem as a self-contained page, or as a part of a notebook. Neither has a script."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from html import escape
from importlib.resources import files

from certify.explain.checkers import assurance
from certify.explain.quantities import definitions_used
from certify.exports.pages import argument, statement
from certify.exports.pages.diagrams import diagram
from certify.exports.pages.exhibits import (
    Cell,
    Exhibit,
    Grid,
    class_exhibits,
    class_keys,
    witness_exhibits,
)
from certify.model.characters import printable, shorten
from certify.verifier import Theorem
from certify.verifier.core.hypothesis_class import plural

_PAGE = """\
<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
{style}
</head>
<body style="margin: 0; background: #fff">
<main class="certify page">
{body}
</main>
</body>
</html>
"""


def document(theorem: Theorem) -> str:
    sections = (_tag("section", _tag("h2", name) + body) for name, body in _sections(theorem))
    title = _text(shorten(f"{', '.join(theorem.claims)}, for {theorem.cls.describe()}", 200))
    body = "\n".join([_heading(theorem, "h1"), *sections])
    return _PAGE.format(title=title, style=_style(), body=body)


def fragment(theorem: Theorem) -> str:
    """All is folded away but the statement, a single witness, and the user's own definitions."""
    unfolded = ["Witness", "Definitions"] if statement.own_names(theorem) else ["Witness"]
    parts = [_heading(theorem, "h3")]
    for name, body in _sections(theorem):
        shown = " open" if name in unfolded else ""
        parts.append(f"<details{shown}><summary>{name}</summary>{body}</details>")
    # Without the last two classes, a notebook would typeset a name such as $x$.
    return _style() + _tag("div", "\n".join(parts), "certify cell tex2jax_ignore mathjax_ignore")


def _style() -> str:
    return _tag("style", files("certify.exports.pages").joinpath("page.css").read_text("utf-8"))


def _text(words: object) -> str:
    return escape(printable(words))


def _tag(name: str, markup: str, classes: str = "") -> str:
    return (
        f'<{name} class="{classes}">{markup}</{name}>' if classes else f"<{name}>{markup}</{name}>"
    )


def _list(items: Iterable[str]) -> str:
    return _tag("ul", "".join(_tag("li", _text(item)) for item in items))


def _heading(theorem: Theorem, level: str) -> str:
    claims = ", ".join(_tag("span", _text(" ".join(claim.split()))) for claim in theorem.claims)
    assumed = ", and ".join(map(statement.in_words, statement.assumptions(theorem)))
    opening = f"Let H be {statement.subject(theorem)}{f', such that {assumed}' if assumed else ''}."
    first, *more = clauses = list(map(statement.in_words, statement.conjuncts(theorem)))
    words = _tag("p", _text(f"{opening} Then{':' if more else f' {first}.'}"))
    words += _list(clauses) if more else ""
    words += "".join(_tag("p", _text(remark), "aside") for remark in statement.scope(theorem))
    return (
        _tag("p", assurance(theorem).capitalize(), "verdict")
        + _tag(level, claims, "claims long" if sum(map(len, theorem.claims)) > 80 else "claims")
        + _tag("p", _text(f"for {theorem.cls.describe()}"), "aside")
        + _tag("div", words, "statement")
    )


def _sections(theorem: Theorem) -> Iterator[tuple[str, str]]:
    exhibits = witness_exhibits(theorem)
    if exhibits:
        yield "Witnesses" if exhibits[1:] else "Witness", "\n".join(map(_figure, exhibits))
    if terms := _definitions(theorem):
        yield "Definitions", _tag("dl", terms)
    yield "Classes" if theorem.cls.is_hunt else "Class", _class(theorem, exhibits)
    yield "Proof", _proof(theorem)
    advice = "This page is no proof. To check the certificate yourself, run "
    trust = _list(argument.trusted(theorem))
    yield "What is trusted", trust + _tag("p", f"{advice}<code>certify check</code>.", "aside")


def _definitions(theorem: Theorem) -> str:
    entries = []
    for name, term in definitions_used(theorem).items():
        if term.python:
            code = _tag("pre", "\n".join(map(_text, term.python)))
            meaning = _text(f"{statement.origin(theorem, name)} {term.meaning}")
            entries.append(_tag("dt", _tag("code", _text(name))) + _tag("dd", meaning))
            entries.append(_tag("dd", code, "python"))
            continue
        spellings = [_tag("code", name), *[term.symbol] * (term.symbol != name)]
        entries.append(_tag("dt", _text(term.name) + _tag("small", ", ".join(spellings))))
        entries.append(_tag("dd", _text(term.meaning)))
    return "".join(entries)


def _class(theorem: Theorem, shown: list[Exhibit]) -> str:
    keys = [*class_keys(theorem.definition), ("SHA-256", theorem.digest)]
    rows = (_tag("dt", _text(key)) + _tag("dd", _tag("code", _text(v))) for key, v in keys)
    parts = [_tag("dl", "".join(rows))]
    if not any(exhibit.in_class for exhibit in shown):
        parts += map(_figure, class_exhibits(theorem))
    if notes := argument.notes(theorem):
        warning = _tag("p", "Notes by the certificate's author, which are not checked:")
        parts.append(_tag("div", warning + _list(notes), "unchecked"))
    return "\n".join(parts)


def _figure(exhibit: Exhibit) -> str:
    grid, picture = exhibit.in_class or exhibit.grid, diagram(exhibit)
    caption, key, folded = exhibit.caption, exhibit.key("Light and dark"), ""
    parts = [picture.svg(f"{exhibit.title}. {caption}")] if picture else []
    for values in exhibit.variables:
        parts += _tables(values)
    if exhibit.in_class:
        key += " The whole table is shown, with the witness in colour."
    if grid and picture and not exhibit.in_class:
        listed = _tag("p", _text(key), "aside") + _panels(_tables(grid))
        folded = _tag("details", _tag("summary", "As a table") + listed)
    elif grid:
        caption += key
        parts += _tables(grid)
    heading = _tag("figcaption", f"{_tag('strong', _text(exhibit.title))} {_text(caption)}")
    return _tag("figure", heading + _panels(parts) + folded)


def _panels(parts: Iterable[str]) -> str:
    return _tag("div", "".join(_tag("div", part) for part in parts), "panels")


def _tables(grid: Grid) -> Iterator[str]:
    def cell(name: str, content: Cell) -> str:
        return _tag(name, _text(shorten(content.text, 400)), content.tone)

    head = _tag("thead", _tag("tr", "".join(cell("th", c) for c in grid.header)))
    for block in grid.blocks():
        rows = (cell("th", row[0]) + "".join(cell("td", c) for c in row[1:]) for row in block)
        yield _tag("table", head + _tag("tbody", "\n".join(_tag("tr", r) for r in rows)), "grid")


def _proof(theorem: Theorem) -> str:
    lines, left_out = argument.outline(theorem)
    if not lines:
        return _tag("p", "The claims follow from the definition of the class, with no steps.")
    rows = []
    for line in lines:
        nested = "nested" if line.depth else ""
        if line.about:
            about = _tag("td", _text(f"about {line.about}:"), "nested aside")
            rows.append(f"<td></td>{about}<td></td>")
        shows = _tag("td", _tag("code", _text(line.shows)), nested)
        rows.append(_tag("td", str(line.number)) + shows + _tag("td", _text(line.how)))
    head = "<thead><tr><th>line</th><th>what it establishes</th><th>how</th></tr></thead>"
    table = _tag("table", head + _tag("tbody", "\n".join(_tag("tr", r) for r in rows)), "steps")
    more = f"The certificate has {plural(left_out, 'more step')}. " * bool(left_out)
    return table + _tag("p", f"{more}The verifier derived the claims from these facts.", "aside")
