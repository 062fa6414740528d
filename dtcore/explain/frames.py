"""A tree laid out once and shown at any step, so that its nodes keep their places as it grows."""

import re
from collections.abc import Mapping, Sequence
from weakref import WeakKeyDictionary

from dtcore.explain.drawing import Drawing
from dtcore.explain.style import Style
from dtcore.tree import Tree

GROUP = re.compile(r'<g id="([ne])(\d+)" class="\w+">(.*?)</g>', re.DOTALL)
TITLE = re.compile(r'(<text [^>]*font-weight="bold"[^>]*>).*?</text>\n(?:<text [^>]*"bold".*?</text>\n)*')
MOST_LAYOUTS_KEPT = 12  # for one tree


class Frames:
    """Graphviz's SVG, cut into its nodes and branches."""

    def __init__(self, tree: Tree, style: Style, part: Sequence[int] | None) -> None:
        svg = Drawing(tree, style, part).svg()
        box, shift = (re.findall(f'{name}="([^"]*)"', svg)[0] for name in ("viewBox", "transform"))
        self.opening = f'<svg viewBox="{box}"><g transform="{shift}">'
        self.groups = [
            (kind, int(n), tree.parent.item(int(n)), inner) for kind, n, inner in GROUP.findall(svg)
        ]

    def svg(self, settled: int, marks: Mapping[int, str]) -> str:
        """The first `settled` nodes and their undecided children. Marks are CSS classes, by node."""
        parts = []
        for kind, node, parent, inner in self.groups:
            if parent >= settled:
                continue
            mark = marks.get(node, "")
            if kind == "e":
                parts.append(f'<g class="edge {mark}">{inner}</g>')
                continue
            if node >= settled:
                mark, inner = f"{mark} undecided", undecided(inner)
            parts.append(f'<g class="node {mark}" data-node="{node}">{inner}</g>')
        return f"{self.opening}{''.join(parts)}</g></svg>"


def undecided(node: str) -> str:
    """A node without its title, and without the colour that a leaf has."""
    return re.sub(r'fill="#\w+"', 'fill="#ffffff"', TITLE.sub(r"\1?</text>", node, count=1), count=1)


_kept: WeakKeyDictionary[Tree, dict[object, Frames]] = WeakKeyDictionary()


def frames(tree: Tree, style: Style, part: tuple[int, ...] | None = None) -> Frames:
    """The layout is kept for as long as the tree is."""
    layouts = _kept.setdefault(tree, {})
    found = layouts.get((style, part)) or Frames(tree, style, part)
    if len(layouts) > MOST_LAYOUTS_KEPT:
        layouts.clear()
    layouts[style, part] = found
    return found
