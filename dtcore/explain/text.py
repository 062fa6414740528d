"""A document as plain text, for the terminal."""

import unicodedata
from collections.abc import Iterable

from dtcore.explain.document import (
    Bar,
    Block,
    Cell,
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
from dtcore.explain.style import Style
from dtcore.explain.weka import depth_first
from dtcore.tree import Node, Tree

DEEPEST_INDENT = 40


def columns(text: str) -> int:
    """The width of a text in a terminal, where a Chinese character takes two columns."""
    return len(text) if text.isascii() else sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in text)


def math_text(math: Math) -> str:
    match math:
        case str():
            return math
        case Name(text):
            return text
        case Sub(index):
            return "_" + math_text(index)
        case Root(inside):
            return f"√({math_text(inside)})"
        case Frac(top, bottom):
            parts = math_text(top), math_text(bottom)
            return (" / " if " " in "".join(parts) else "/").join(parts)
    return "".join(map(math_text, math))


def cell_text(cell: Cell) -> str:
    if isinstance(cell, Formula):
        return " = ".join(map(math_text, cell.sides))
    return cell.text if isinstance(cell, Bar) else cell


def grid_text(grid: Grid) -> str:
    lines = [list(grid.header), *([cell_text(cell) for cell in row.cells] for row in grid.rows)]
    widths = [max(map(columns, cells)) for cells in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width * bool(name) for name, width in zip(grid.header, widths, strict=True)])
    padded = ([c + " " * (w - columns(c)) for c, w in zip(line, widths, strict=True)] for line in lines)
    return "\n".join("  " + "  ".join(line).rstrip() for line in padded)


def tally_text(node: Node, style: Style) -> list[str]:
    """What a node holds: ["5 No", "9 Yes"], or its number of rows."""
    if not node.weight:
        return [style.say("steps.empty")]
    counts = [(name, count) for name, count in node.counts.items() if count]
    return [f"{name}: {style.weight(count)}" for name, count in counts] or [style.rows(node.weight)]


def outline(tree: Tree, style: Style) -> str:
    """The tree as indented lines, one to a branch."""
    lines = []
    for node in depth_first(tree):
        indent = "|   " * (node.depth - 1) if node.depth <= DEEPEST_INDENT else f"[{node.depth}] "
        answer = f" → {style.prediction(node)}" if node.is_leaf else ""
        name = style.condition(node) if node.id else style.say("steps.root")
        lines.append(f"{indent}{name}{answer}  ({', '.join(tally_text(node, style))})")
    return "\n".join(lines[len(lines) > 1 :])


def to_text(blocks: Iterable[Block], style: Style) -> str:
    lines = []
    for block in blocks:
        match block:
            case Heading(text, level):
                lines += ["", text, "=-·"[level - 1] * min(columns(text), 80)]
            case Para(text, role):
                lines.append({"plain": "", "verdict": "⇒ ", "note": "* "}[role] + text)
            case Formula():
                lines.append("  " + cell_text(block))
            case Grid():
                lines += [grid_text(block), ""]
            case Code(text):
                lines.append(text)
            case Picture(tree):
                lines.append(outline(tree, style))
    return "\n".join(lines).strip("\n") + "\n"
