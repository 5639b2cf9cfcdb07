"""A theorem's witnesses as one figure."""

from __future__ import annotations

from certify.explain.checkers import assurance
from certify.exports.pages.diagrams import diagram, grid_drawing
from certify.exports.pages.drawing import MUTED, WIDTH, Drawing, flow, paragraph, stack
from certify.exports.pages.exhibits import Exhibit, class_exhibits, witness_exhibits
from certify.exports.pages.statement import scope
from certify.verifier import Theorem


def document(theorem: Theorem) -> str:
    """The SVG of the witnesses; with none, of a small class itself or just the statement."""
    exhibits = witness_exhibits(theorem) or list(class_exhibits(theorem))
    panels = flow(list(map(_panel, exhibits)), WIDTH, 32)
    width = max(panels.width, 480)
    claims = ", ".join(" ".join(claim.split()) for claim in theorem.claims)
    about = " ".join(
        [f"{assurance(theorem).capitalize()}, for {theorem.cls.describe()}.", *scope(theorem)]
    )
    heading = [
        paragraph(claims, width, 16, font_weight="bold"),
        paragraph(about, width, fill=MUTED),
    ]
    parts = [stack(heading, 2)]
    if exhibits:
        parts.append(panels)
    figure = stack(parts, 18)
    return figure.svg(f"{claims}. {about}", margin=18) + "\n"


def _panel(exhibit: Exhibit) -> Drawing:
    """One exhibit: its title, its caption, and its table or its picture or both."""
    picture = diagram(exhibit)
    grid = exhibit.in_class or exhibit.grid
    drawn = [picture] if picture else []
    caption = exhibit.caption
    if grid and (picture is None or exhibit.in_class):
        drawn.insert(0, grid_drawing(grid))
        caption += exhibit.key("Light and dark")
    body = flow([*map(grid_drawing, exhibit.variables), *drawn], WIDTH, 32)
    width = max(body.width, 260)
    title = paragraph(exhibit.title, width, 13, font_weight="bold")
    return stack([stack([title, paragraph(caption, width, fill=MUTED)], 2), body], 10)
