"""A document as a LaTeX file. XeLaTeX compiles any of them, and pdfLaTeX those in Latin letters."""

from collections.abc import Iterable
from itertools import pairwise

from dtcore.explain.document import Block, Cell, Code, Formula, Grid, Heading, Para, Picture
from dtcore.explain.drawing import Drawing, tint, wrapped
from dtcore.explain.style import Style
from dtcore.explain.tex import formula_tex, text_tex
from dtcore.explain.text import cell_text, columns, outline
from dtcore.tree import Node, Tree

PREAMBLE = r"""% !TeX program = xelatex
\documentclass[a4paper]{article}
\usepackage[margin=2cm]{geometry}
\usepackage{iftex,amsmath,amssymb,array,booktabs,longtable,tikz}
\ifPDFTeX
  \usepackage[T1]{fontenc}
  \usepackage{lmodern}
\else
  \usepackage{fontspec}
  % Computer Modern with Greek and Cyrillic, where it is installed.
  \IfFontExistsTF{cmunrm.otf}{\setmainfont{cmunrm.otf}[BoldFont=cmunbx.otf]}{}
\fi
\setlength{\parindent}{0pt}
\setlength{\parskip}{5pt}
\setlength{\tabcolsep}{4pt}
\setlength{\LTpre}{4pt}
\setlength{\LTpost}{4pt}
\renewcommand{\arraystretch}{1.25}
\newcolumntype{L}[1]{>{\raggedright\arraybackslash}p{\dimexpr#1\linewidth-2\tabcolsep}}
\newcommand{\formula}[1]{{\raggedright\hangindent=2em\lineskiplimit=4pt\lineskip=4pt$\displaystyle#1$\par}}
"""
CHINESE = "\\usepackage[scheme=plain]{ctex}\n"
SECTIONS = ("section", "subsection", "subsubsection")
LINE = 95  # characters across the page
WIDTH, HEIGHT = 480, 640  # points that a picture may take
NARROWER = 0.6  # than the drawing, whose type is larger
MOST_LEAVES_DRAWN = 24  # more would be too small to read, and are given as an outline
MOST_OUTLINE_LINES = 3000


def name_tex(text: str) -> str:
    return rf"\text{{{text_tex(text)}}}"


def cell_tex(cell: Cell, bold: bool) -> str:
    if isinstance(cell, Formula):
        return f"${formula_tex(cell, name_tex)}$"
    text = text_tex(cell_text(cell))
    return rf"\textbf{{{text}}}" if bold else text


def grid_tex(grid: Grid) -> str:
    """Columns as wide as their text if that fits; otherwise they share the line, and wrap."""
    lines = [grid.header, *(row.cells for row in grid.rows)]
    widths = [max(columns(cell_text(cell)) for cell in cells) + 2 for cells in zip(*lines, strict=True)]
    layout, size = "l" * len(widths), ""
    if sum(widths) > LINE:
        shares = [min(width, 50) + 3 for width in widths]
        layout = "".join(f"L{{{share / sum(shares) - 0.0001:.4f}}}" for share in shares)
        size = r"\small" if len(widths) <= 10 else r"\tiny\setlength{\tabcolsep}{1pt}"
    rows = [
        " & ".join(cell_tex(cell, row.role == "best") for cell in row.cells) + r" \\" for row in grid.rows
    ]
    head = r"\toprule " + " & ".join(map(text_tex, grid.header)) + r" \\ \midrule \endhead"
    return "\n".join(
        [rf"{{{size}\begin{{longtable}}[l]{{{layout}}}", head, *rows, r"\bottomrule \end{longtable}}"]
    )


def lines_tex(text: str) -> str:
    """Lines that keep their indents."""
    lines = text.split("\n")
    shown = lines[:MOST_OUTLINE_LINES] + ["…"] * (len(lines) > MOST_OUTLINE_LINES)
    kept = map(text_tex, shown)
    return "{\\small\\raggedright\\parskip=0pt\n" + "".join(f"\\mbox{{}}{line}\\par\n" for line in kept) + "}"


def branch_lines(node: Node, style: Style) -> list[str]:
    return wrapped(style.branch(node), 16) if node.id else []


def node_tex(drawing: Drawing, node: Node, top: float) -> str:
    """The node's box hangs from `top`, with its branch's label above it."""
    title, lines = drawing.texts(node)
    label = [rf"\textbf{{{text_tex(x)}}}" for x in title] + [rf"\small {text_tex(x)}" for x in lines]
    colour = tint(drawing.colours.get(str(node.prediction), "#999999")) if node.is_leaf else "#ffffff"
    red, green, blue = bytes.fromhex(colour[1:])
    fill, x = f"fill={{rgb,255:red,{red};green,{green};blue,{blue}}}", NARROWER * drawing.places[node.id][0]
    tex = rf"\node[box,{fill}] (n{node.id}) at ({x:.0f},{top}) {{" + r"\\".join(label) + "};"
    if node.parent:
        branch = r"\\".join(map(text_tex, branch_lines(node, drawing.style)))
        tex += f"\n\\node[branch] (e{node.id}) at ({x:.0f},{top + 8}) {{{branch}}};"
        tex += f"\n\\draw[->] (n{node.parent.id}.south) -- (e{node.id}.north) (e{node.id}) -- (n{node.id});"
    return tex


def tree_tex(tree: Tree, style: Style) -> str:
    if tree.leaves > MOST_LEAVES_DRAWN:
        return lines_tex(outline(tree, style))
    drawing, tops = Drawing(tree, style), [0]
    for above, level in pairwise(tree.levels):
        box = max(sum(map(len, drawing.texts(node))) for node in drawing.nodes[above])
        label = max(len(branch_lines(node, style)) for node in drawing.nodes[level])
        tops.append(tops[-1] - 12 * (box + label) - 40)
    across = max(drawing.places[node.id][0] + drawing.size(node)[0] / 2 for node in tree)
    scale = min(1, WIDTH / (NARROWER * across), HEIGHT / (60 - tops[-1]))
    return "\n".join(
        [
            rf"\begin{{center}}\begin{{tikzpicture}}[x=1pt,y=1pt,scale={scale:.3f},transform shape,",
            r"  box/.style={draw,rounded corners=2pt,align=center,anchor=north},",
            r"  branch/.style={inner sep=1pt,align=center,anchor=south,font=\small}]",
            *(node_tex(drawing, node, tops[node.depth]) for node in tree),
            r"\end{tikzpicture}\end{center}",
        ]
    )


def to_latex(blocks: Iterable[Block], style: Style) -> str:
    parts = []
    for block in blocks:
        match block:
            case Heading(text, level):
                parts.append(rf"\{SECTIONS[level - 1]}*{{{text_tex(text)}}}")
            case Para(text, role):
                look = {"plain": "", "verdict": r"\bfseries ", "note": r"\small "}[role]
                parts.append(rf"{{{look}{text_tex(text)}\par}}")
            case Formula():
                parts.append(rf"\formula{{{formula_tex(block, name_tex)}}}")
            case Grid():
                parts.append(grid_tex(block))
            case Code(text):
                parts.append(lines_tex(text))
            case Picture(tree):
                parts.append(tree_tex(tree, style))
    body = "\n\n".join(parts)
    chinese = CHINESE if columns(body) > len(body) else ""
    return f"{PREAMBLE}{chinese}\n\\begin{{document}}\n\\sloppy\n\n{body}\n\n\\end{{document}}\n"
