"""A document as HTML, styled by `document.css`. Formulas need no script and no font of their own."""

from collections.abc import Iterable
from html import escape
from pathlib import Path

from dtcore.explain.chart import chart_svg
from dtcore.explain.document import (
    Bar,
    Block,
    Cell,
    Chart,
    Code,
    Formula,
    Frac,
    Grid,
    Heading,
    Math,
    Name,
    Para,
    Picture,
    Root,
    Sub,
)
from dtcore.explain.drawing import Drawing
from dtcore.explain.style import Style
from dtcore.explain.text import outline

CSS = Path(__file__).with_name("document.css")
MOST_NODES_DRAWN = 300  # in a document; a larger tree is given as an outline


def math_html(math: Math) -> str:
    match math:
        case str():
            return escape(math)
        case Name(text):
            return f'<span class="name">{escape(text)}</span>'
        case Sub(index):
            return f"<sub>{math_html(index)}</sub>"
        case Root(inside):
            return f'√<span class="root">{math_html(inside)}</span>'
        case Frac(top, bottom):  # the slash is for screen readers and for copying
            halves = f"<span>{math_html(top)}</span><i>/</i><span>{math_html(bottom)}</span>"
            return f'<span class="frac">{halves}</span>'
    return "".join(map(math_html, math))


def formula_html(formula: Formula) -> str:
    first, *rest = map(math_html, formula.sides)
    sides = [first, *(f"= {side}" for side in rest[:-1]), *(f"= <b>{side}</b>" for side in rest[-1:])]
    return " ".join(f'<span class="side">{side}</span>' for side in sides)


def cell_html(cell: Cell, deciding: bool) -> str:
    key = " key" * deciding
    if isinstance(cell, Bar):
        return f'<td class="bar{key}" style="--share:{cell.share:.1%}">{escape(cell.text)}</td>'
    if isinstance(cell, Formula):
        return f'<td class="formula">{formula_html(cell)}</td>'
    return f'<td class="{key}">{escape(cell)}</td>'


def grid_html(grid: Grid, selected: str | None, clickable: bool) -> str:
    head = "".join(
        f'<th class="{"key" * (i == grid.key_column)}">{escape(h)}</th>' for i, h in enumerate(grid.header)
    )
    rows = []
    for row in grid.rows:
        cells, action = [cell_html(cell, i == grid.key_column) for i, cell in enumerate(row.cells)], ""
        if clickable and row.key is not None:
            action = f' data-act="select" data-value="{escape(row.key)}"'
            pressed = str(row.key == selected).lower()
            cells[0] = (
                f'<td><button aria-pressed="{pressed}"{action}>{escape(str(row.cells[0]))}</button></td>'
            )
        rows.append(f'<tr class="{row.role}"{action}>{"".join(cells)}</tr>')
    return (
        f'<div class="grid"><table><thead><tr>{head}</tr></thead><tbody>{"".join(rows)}</tbody></table></div>'
    )


def to_html(
    blocks: Iterable[Block], style: Style, clickable: bool = False, selected: str | None = None
) -> str:
    """HTML to go inside an element of class "doc". If `clickable`, a row with a key is a button."""
    parts = []
    for block in blocks:
        match block:
            case Heading(text, level):
                parts.append(f"<h{level}>{escape(text)}</h{level}>")
            case Para(text, role):
                parts.append(f'<p class="{role}">{escape(text)}</p>')
            case Formula():
                parts.append(f'<div class="formula">{formula_html(block)}</div>')
            case Grid():
                parts.append(grid_html(block, selected, clickable))
            case Chart():
                parts.append(chart_svg(block))
            case Code(text, lit):
                lines = enumerate(map(escape, text.split("\n")))
                parts.append(
                    "<pre>" + "\n".join(f"<mark>{x}</mark>" if i in lit else x for i, x in lines) + "</pre>"
                )
            case Picture(tree) if len(tree) <= MOST_NODES_DRAWN:
                parts.append(f"<figure>{Drawing(tree, style).svg()}</figure>")
            case Picture(tree):
                parts.append(f"<pre>{escape(outline(tree, style))}</pre>")
    return "\n".join(parts)
