"""A document as Markdown, with tables and with TeX formulas between dollar signs."""

import re
from collections.abc import Iterable

from dtcore.explain.document import Block, Cell, Code, Formula, Grid, Heading, Para, Picture
from dtcore.explain.graphviz import UNPRINTABLE
from dtcore.explain.style import Style
from dtcore.explain.tex import formula_tex
from dtcore.explain.text import cell_text, outline

# Markdown readers disagree about escapes inside a formula, so a name with one of these can't go in one.
UNSAFE_IN_FORMULA = re.compile(r"[\\`*{}\[\]<>|$&#%^~\x00-\x1f]")


def escaped(text: str) -> str:
    r"""
    >>> print(escaped("*bold* a|b <i> $5"))
    \*bold\* a\|b \<i\> \$5
    """
    return re.sub(r"[\\`*_\[\]<>|$&#~^@]|:(?=\S)", r"\\\g<0>", UNPRINTABLE.sub(" ", text).strip())


def paragraph(text: str) -> str:
    """Escaped, and not to be taken for a list either."""
    return re.sub(r"^(\d*)([-+=]|[.)](?= |$))", r"\1\\\2", escaped(text))


def formula_markdown(formula: Formula, fence: str) -> str:
    names = []

    def name(text: str) -> str:
        names.append(text)
        return r"\_".join(rf"\text{{{part}}}" for part in text.split("_"))

    tex = formula_tex(formula, name)
    return (
        paragraph(cell_text(formula))
        if UNSAFE_IN_FORMULA.search("".join(names))
        else fence + tex + fence[::-1]
    )


def cell_markdown(cell: Cell, bold: bool) -> str:
    if isinstance(cell, Formula):
        return formula_markdown(cell, "$")
    text = escaped(cell_text(cell))
    return f"**{text}**" if bold and text[:1].isalnum() and text[-1].isalnum() else text


def grid_markdown(grid: Grid) -> str:
    lines = [list(map(escaped, grid.header)), ["---"] * len(grid.header)]
    lines += [[cell_markdown(cell, row.role == "best") for cell in row.cells] for row in grid.rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def fenced(text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}"


def to_markdown(blocks: Iterable[Block], style: Style) -> str:
    parts = []
    for block in blocks:
        match block:
            case Heading(text, level):
                parts.append(f"{'#' * level} {escaped(text)}")
            case Para(text, role):
                parts.append("> " * (role == "verdict") + paragraph(text))
            case Formula():
                parts.append(formula_markdown(block, "$$\n"))
            case Grid():
                parts.append(grid_markdown(block))
            case Code(text):
                parts.append(fenced(text))
            case Picture(tree):
                parts.append(fenced(outline(tree, style)))
    return "\n\n".join(parts) + "\n"
