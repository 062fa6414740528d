"""The tree as a Graphviz drawing. Node n has the id "n<n>", and the branch that leads to it "e<n>"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from dtcore.explain.graphviz import check_fonts, markup, quoted, render
from dtcore.explain.style import Style
from dtcore.explain.text import columns, tally_text
from dtcore.explain.weka import depth_first
from dtcore.messages import InputError
from dtcore.tree import Node, Tree

# Okabe and Ito's palette, which the commonest kinds of colour blindness can tell apart.
COLOURS = ("#e69f00", "#56b4e9", "#009e73", "#cc79a7", "#f0e442", "#0072b2", "#d55e00", "#999999")
FONT = "Helvetica,Arial,PingFang SC,Microsoft YaHei,Noto Sans CJK SC,sans-serif"
TITLE, BRANCH, SMALL = 16, 15, 13  # font sizes in points
PLAIN = 'border="0" cellspacing="0" cellpadding="0"'
# In Graphviz's SVG: a node's outline or the white behind a branch's label, and the text inside it.
BOXED = re.compile(
    r'(?:"node">\n<path|<polygon fill="white"(?=[^>]*>\n<text)) [^>]*"([^"]*)"/>.*?</g>', re.DOTALL
)
MOST_FOR_DOT = 600  # nodes; dot's layout time grows with their square, so larger trees are placed here
MOST_NODES = 20_000
WHOLE, AROUND = 120, 8  # a tree of more nodes is shown in part: so many children of each node on the way


def class_colour(tree: Tree, name: str) -> str:
    """Colours go by the sorted names, so an edit that reorders the classes does not swap them."""
    return COLOURS[sorted(tree.sample.source.target.values).index(name) % len(COLOURS)]


def tint(colour: str) -> str:
    return "#" + "".join(f"{round(255 - 0.4 * (255 - int(colour[i : i + 2], 16))):02x}" for i in (1, 3, 5))


def text_width(text: str, size: float) -> float:
    """In points, and generous: the browser's font is not the server's, which may have no Chinese at all."""
    wide = columns(text) - len(text)
    return size * (wide + 0.6 * (len(text) - wide) + 0.15 * sum(map(str.isupper, text)))


def wrapped(text: str, width: int = 26, most: int = 6) -> list[str]:
    lines = [""]
    for word in re.findall(r"[!-~]{1,26} ?|.", text[: width * (most + 1)], re.DOTALL):
        if columns((lines[-1] + word).rstrip()) > width:
            lines.append("")
        lines[-1] += word
    return lines if len(lines) <= most else [*lines[: most - 1], "…"]


def part_around(node: Node) -> tuple[int, ...] | None:
    """The nodes to show with this one, or None for the whole tree. Nearby siblings share one view."""
    if len(node.tree) <= WHOLE:
        return None

    def near(child: Node) -> list[Node]:
        siblings = child.parent.children if child.parent else [child]
        start = (child.id - siblings[0].id) // AROUND * AROUND
        return siblings[start : start + AROUND]

    lineage = node.lineage[-3:]
    shown = [lineage[0], *(sibling for above in lineage[1:] for sibling in near(above))]
    below = [child for sibling in near(node) for child in sibling.children]
    return tuple(
        sorted({n.id for n in shown + (below if len(below) <= 2 * AROUND else node.children[: 3 * AROUND])})
    )


@dataclass(frozen=True)
class Drawing:
    tree: Tree
    style: Style
    part: Sequence[int] | None = None  # a connected set of nodes, top first; None is all
    settled: int | None = None  # how many nodes are decided, in level order; None is all
    keep_places: bool = False  # leave room for the nodes that are still to come

    def is_settled(self, node: int) -> bool:
        return self.settled is None or node < self.settled

    @cached_property
    def nodes(self) -> list[Node]:
        tree, part = self.tree, self.part or range(len(self.tree))
        return [tree[i] for i in part if self.keep_places or self.is_settled(tree.parent[i])]

    @cached_property
    def colours(self) -> dict[str, str]:
        return {name: class_colour(self.tree, name) for name in self.tree.sample.classes[:500]}

    @cached_property
    def least_width(self) -> float:
        """One width for all ordinary nodes, so that an undecided node's size gives nothing away."""
        names = [feature.name for feature in self.tree.sample.features]
        return min(max(text_width(name, TITLE) for name in names), 96)

    def texts(self, node: Node) -> tuple[list[str], list[str]]:
        """A node's title and the lines beneath it."""
        tally = tally_text(node, self.style)
        if len(tally) > 4:
            top = sorted(node.counts.items(), key=lambda item: -item[1])[:3]
            tally = [f"{name}: {self.style.weight(count)}" for name, count in top] + ["…"]
        if not node.counts and not node.is_leaf:
            tally.append(f"ȳ = {self.style.prediction(node)}")
        together = "   ".join(tally)
        lines = [together] if columns(together) <= 17 else [x for line in tally for x in wrapped(line, 34)]
        if self.part and not node.is_leaf and node.children[-1].id not in self.part:
            lines.append("⋯")  # more is below
        return wrapped(node.feature or self.style.prediction(node)), lines

    @cached_property
    def labels(self) -> dict[int, list[str]]:
        """The lines on the branch that leads to each node."""
        return {node.id: wrapped(self.style.branch(node)) for node in self.nodes[1:]}

    def size(self, node: Node) -> tuple[float, float]:
        """A node is as wide as its branch's label too, so neighbouring labels can't collide."""
        title, lines = self.texts(node)
        widths = [text_width(x, TITLE) for x in title] + [text_width(x, SMALL) for x in lines]
        widths += [text_width(x, BRANCH) - 14 for x in self.labels.get(node.id, ())]
        return max(*widths, self.least_width) + 14, 24 * len(title) + 19 * len(lines) + 15

    def bar(self, node: Node, width: float) -> str:
        """The classes' shares, side by side."""
        shares = [(round(width * count / node.weight), name) for name, count in node.counts.items() if count]
        cells = "".join(
            f'<td bgcolor="{self.colours.get(name, COLOURS[-1])}" width="{size}" height="6"></td>'
            for size, name in shares
            if size
        )
        return f"<tr><td><table {PLAIN}><tr>{cells}</tr></table></td></tr>" if cells else ""

    def node_dot(self, node: Node) -> str:
        title, lines = self.texts(node)
        width, height = self.size(node)
        fill, look = "#ffffff", "rounded,filled"
        if not self.is_settled(node.id):
            title, look = ["?"], look + ",dashed" if self.is_settled(self.tree.parent[node.id]) else "invis"
        elif node.is_leaf:
            fill = tint(self.colours.get(str(node.prediction), COLOURS[-1] if node.counts else COLOURS[1]))
        label = "".join(f'<tr><td height="24"><b>{markup(line)}</b></td></tr>' for line in title) + self.bar(
            node, width - 18
        )
        label += "".join(
            f'<tr><td height="19"><font point-size="{SMALL}">{markup(line)}</font></td></tr>'
            for line in lines
        )
        place = ' pos="{:.0f},{:.0f}"'.format(*self.places[node.id]) if self.layout != "dot" else ""
        return (
            f'n{node.id} [id=n{node.id} style="{look}" fillcolor="{fill}" width={width / 72:.2f} '
            f"height={height / 72:.2f}{place} label=<<table {PLAIN}>{label}</table>>]"
        )

    def edge_dot(self, node: Node, plain: bool) -> str:
        """A plain label stands beside its branch, and often beside the next one too. Ours sits on it."""
        parent, lines = self.tree.parent[node.id], self.labels[node.id]
        rows = "".join(f'<tr><td height="18">{markup(line) or " "}</td></tr>' for line in lines)
        table, distance = f'<table {PLAIN} bgcolor="white">{rows}</table>', 1 + 0.9 * len(lines)
        label = f"label={quoted(lines)}" if plain else f"headlabel=<{table}> labeldistance={distance:.1f}"
        hidden = "" if self.is_settled(parent) else " style=invis"
        return f"n{parent} -> n{node.id} [id=e{node.id} {label}{hidden}]"

    @property
    def layout(self) -> str:
        return "dot" if len(self.nodes) <= MOST_FOR_DOT else "nop2"

    @cached_property
    def places(self) -> dict[int, tuple[float, float]]:
        """For a huge tree: the leaves side by side, and every other node over the middle of its children."""
        drawn, x, edge = {node.id for node in self.nodes}, {}, 0.0
        for node in depth_first(self.tree):
            if node.id in drawn and (node.is_leaf or node.children[0].id not in drawn):
                width = self.size(node)[0] + 24
                x[node.id], edge = edge + width / 2, edge + width
        for node in reversed(self.nodes):
            if node.id not in x:
                x[node.id] = (x[node.children[0].id] + x[node.children[-1].id]) / 2
        return {node.id: (x[node.id], -170.0 * node.depth) for node in self.nodes}

    def dot(self, graph: str = "", plain: bool = True) -> str:
        gap = 0.25 if plain else 0.45 + 0.25 * max(map(len, self.labels.values()), default=0)
        lines = [
            f"graph [ordering=out nodesep=0.18 ranksep={gap:.2f} pad=0.15{graph}]",
            f'node [shape=box fixedsize=shape margin=0 color="#555555" fontname="{FONT}" fontsize={TITLE}]',
            f'edge [arrowsize=0.7 color="#555555" fontname="{FONT}" fontsize={BRANCH}]',
            "edge [headport=n labelangle=0]",
            *map(self.node_dot, self.nodes),
            *(self.edge_dot(node, plain) for node in self.nodes[1:]),
        ]
        return "digraph tree {\n  " + "\n  ".join(lines) + "\n}\n"

    def picture(self, format: str) -> bytes:
        """The drawing as "dot", "svg", "png" or "pdf"."""
        if format == "dot":
            return self.dot().encode()
        if format == "svg":
            return self.svg().encode()
        dot = self.checked_dot(format, ' dpi=144 size="100,50"' if format == "png" else ' size="200,200"')
        check_fonts(dot, FONT)
        return render(dot, format, self.layout)

    def checked_dot(self, format: str, graph: str = "") -> str:
        if len(self.nodes) > MOST_NODES:
            raise InputError("steps.too_large_to_draw", nodes=len(self.nodes), format=format.upper())
        return self.dot(graph, plain=False)

    def svg(self) -> str:
        svg = render(self.checked_dot("svg"), "svg", self.layout).decode()
        svg = re.sub(r"<!--.*?-->\n|<title>.*?</title>\n", "", svg[svg.index("<svg") :], flags=re.DOTALL)
        svg = svg.replace(f' font-family="{FONT}"', "").replace("<svg", f'<svg font-family="{FONT}"', 1)
        return BOXED.sub(centred, svg)


def centred(box: re.Match[str]) -> str:
    """Graphviz places a label by its width in the server's font. Anchor it by its middle instead."""
    xs = [float(x) for x in re.findall(r"(-?[\d.]+),", box[1])]
    middle = f'text-anchor="middle" x="{(min(xs) + max(xs)) / 2:.1f}"'
    return re.sub(r'text-anchor="start" x="[^"]*"', middle, box[0])


def notebook_svg(tree: Tree) -> str:
    """The tree or, if it is large, its top."""
    return Drawing(tree, Style(), range(WHOLE) if len(tree) > WHOLE else None).svg()
