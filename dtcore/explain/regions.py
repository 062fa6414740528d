"""What a tree does to the plane of two numeric features, or its step function over one, as inline SVG."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from html import escape

import numpy as np

from dtcore.explain.chart import ticks
from dtcore.explain.drawing import class_colour, text_width
from dtcore.explain.style import Style
from dtcore.messages import InputError
from dtcore.table import Floats, Table
from dtcore.tree import Node, Tree

WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 560, 440, 58, 14, 44, 42
MOST_POINTS, MOST_IN_LEGEND = 1500, 6
SMALLEST = 4.0  # square pixels; a region is not divided further once it is smaller
BLUE = "#1f77c4"
# Classes differ in their marks as well as their colours.
MARKS = (
    "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "m0-5l5 9h-10z",
    "m-3.5-3.5h7v7h-7z",
    "m0-5l5 5l-5 5l-5-5z",
    "m0 5l5-9h-10z",
    "m-2-5h4v3h3v4h-3v3h-4v-3h-3v-4h3z",
)

Box = tuple[tuple[float, float], ...]  # the range of each feature


def numeric_features(table: Table) -> list[str]:
    return [f.name for f in table.features if f.kind == "numeric" and not np.isnan(f.cells).all()]


def can_be_drawn(table: Table) -> bool:
    return len(numeric_features(table)) >= (1 if table.is_regression else 2)


def with_features(table: Table, names: list[str]) -> Table:
    """The table without its other features, so that the whole of its tree can be drawn."""
    others = [feature for feature in table.features if feature.name not in names]
    return replace(table, columns=tuple(column for column in table.columns if column not in others))


def regions(tree: Tree, box: Box, steps: int, smallest: float = 0.0) -> Iterator[tuple[Node, Box]]:
    """Each node that is a leaf once `steps` nodes are settled, with its part of the box."""
    pending = [(tree[0], box)]
    while pending:
        node, box = pending.pop()
        if (
            node.threshold is None
            or node.id >= steps
            or np.prod([high - low for low, high in box]) < smallest
        ):
            yield node, box
            continue
        j = int(tree.tests.feature[node.id])
        low, high = box[j]
        cut = min(max(node.threshold, low), high)
        for child, part in zip(node.children, ((low, cut), (cut, high)), strict=True):
            pending.append((child, (*box[:j], part, *box[j + 1 :])))


@dataclass(frozen=True)
class Axis:
    name: str
    span: tuple[float, float]
    pixels: tuple[float, float]

    @classmethod
    def around(cls, name: str, values: Floats, pixels: tuple[float, float]) -> "Axis":
        known = values[~np.isnan(values)]
        low, high = (float(known.min()), float(known.max())) if len(known) else (0.0, 0.0)
        margin = (high / 20 - low / 20) or abs(high) / 20 or 1.0
        return cls(name, (low - margin, high + margin), pixels)

    def __call__(self, value: float) -> float:
        return round(float(np.interp(value, self.span, self.pixels)), 1)

    @property
    def ticks(self) -> list[float]:
        return [tick for tick in ticks(*self.span) if self.span[0] <= tick <= self.span[1]]


def text(label: str, x: float, y: float, anchor: str = "middle", more: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}"{more}>{escape(label)}</text>'


class Plot:
    def __init__(self, tree: Tree, style: Style, steps: int) -> None:
        sample = tree.sample
        if not sample.numeric.all() or len(sample.features) not in ((2,) if sample.classes else (1, 2)):
            raise InputError("predict.no_regions")
        if (np.abs(sample.cells) > 1e300).any():
            raise InputError("predict.too_large_to_plot")
        self.tree, self.style, self.steps, self.flat = tree, style, steps, len(sample.features) == 2
        rows = sample.root.row
        self.across, self.y = sample.cells[0, rows], sample.y[rows]
        self.up = sample.cells[1, rows] if self.flat else self.y
        up_name = sample.features[1].name if self.flat else sample.table.target_name
        self.x_axis = Axis.around(sample.features[0].name, self.across, (LEFT, WIDTH - RIGHT))
        self.y_axis = Axis.around(up_name, self.up, (HEIGHT - BOTTOM, TOP))
        known = np.flatnonzero(~np.isnan(self.across + self.up))
        self.shown = np.random.default_rng(0).permutation(known)[:MOST_POINTS].tolist()
        self.spots = np.array([(self.x_axis(self.across[i]), self.y_axis(self.up[i])) for i in self.shown])
        self.box: Box = (self.x_axis.span, self.y_axis.span)[: len(sample.features)]

    def axes(self) -> Iterator[str]:
        x, y = self.x_axis, self.y_axis
        yield f'<path d="M{LEFT} {TOP}V{HEIGHT - BOTTOM}H{WIDTH - RIGHT}" fill="none" stroke="currentColor"/>'
        yield text(x.name, (LEFT + WIDTH - RIGHT) / 2, HEIGHT - 4) + text(y.name, 4, TOP - 8, "start")
        yield from (text(f"{tick:.10g}", x(tick), HEIGHT - BOTTOM + 17) for tick in x.ticks)
        yield from (text(f"{tick:.10g}", LEFT - 6, y(tick) + 4, "end") for tick in y.ticks)

    def depth_of_blue(self, value: float) -> float:
        return round(float(np.interp(value, [self.y.min(), self.y.max()], [0.04, 0.75])), 2)

    def areas(self) -> Iterator[str]:
        """The regions, each under its answer where that fits; or the steps of the function."""
        pixel = np.prod([high - low for low, high in self.box]) / (WIDTH * HEIGHT if self.flat else 4 * WIDTH)
        parts = list(regions(self.tree, self.box, self.steps, SMALLEST * float(pixel)))
        if not self.flat:
            parts.sort(key=lambda part: part[1])
            path = "".join(
                f"V{self.y_axis(float(n.prediction))}H{self.x_axis(box[0][1])}" for n, box in parts
            )
            start = f"M{LEFT} {self.y_axis(float(parts[0][0].prediction))}"
            yield f'<path class="steps" d="{start}{path}" fill="none" stroke="#d55e00" stroke-width="3"/>'
        for node, box in parts:
            answer, (left, right) = node.prediction, map(self.x_axis, box[0])
            label = self.style.prediction(node)
            if self.flat:
                bottom, top = map(self.y_axis, box[1])
                colour, depth = (
                    (class_colour(self.tree, answer), 0.3)
                    if isinstance(answer, str)
                    else (BLUE, self.depth_of_blue(answer))
                )
                yield (
                    f'<path class="region" d="M{left} {top}H{right}V{bottom}H{left}z" fill="{colour}" '
                    f'fill-opacity="{depth}" stroke="currentColor" stroke-opacity=".5"/>'
                )
            else:
                bottom, top = (self.y_axis(float(answer)) + gap for gap in (26, -26))
            yield self.label(label, left, right, top, bottom)

    def label(self, name: str, left: float, right: float, top: float, bottom: float) -> str:
        """A name at the edge of a rectangle, where it covers the fewest points, if it fits."""
        half = text_width(name, 13) / 2 + 4
        if right - left < 2 * half or bottom - top < 24:
            return ""
        places = [
            (x, y) for y in (top + 12, bottom - 12) for x in ((left + right) / 2, left + half, right - half)
        ]
        covered = [
            (np.abs(self.spots.reshape(-1, 2) - place) < (half, 13)).all(axis=1).sum() for place in places
        ]
        x, y = places[int(np.argmin(covered))]
        return text(name, x, y + 4, more=' font-weight="700"')

    def newest_cut(self) -> Iterator[str]:
        """A heavy line for the last step's split."""
        if not 0 < self.steps <= len(self.tree) or (node := self.tree[self.steps - 1]).threshold is None:
            return
        ends = [list(self.x_axis.span), list(self.y_axis.span)]
        for below in node.lineage[1:]:
            above = self.tree.parent[below.id]
            ends[self.tree.tests.feature[above]][below.branch == "<="] = self.tree.tests.threshold[above]
        ends[self.tree.tests.feature[node.id]] = [node.threshold] * 2
        (x1, x2), (y1, y2) = map(self.x_axis, ends[0]), map(self.y_axis, ends[1])
        pen = 'stroke="currentColor" stroke-width="3" stroke-dasharray="8 4"'
        yield f'<path d="M{x1} {y1}L{x2} {y2}" {pen}/>'

    def mark(self, y: float, at_x: float, at_y: float) -> str:
        classes = self.tree.sample.classes
        fill = f'fill="{class_colour(self.tree, classes[int(y)]) if classes else BLUE}"'
        fill += f' fill-opacity="{self.depth_of_blue(y) + 0.25:.2f}"' if self.flat and not classes else ""
        shape = MARKS[int(y) % len(MARKS) if classes else 0]
        return f'<path d="M{at_x} {at_y}{shape}" {fill} stroke="currentColor" stroke-width=".7"/>'

    def points(self) -> Iterator[str]:
        return (self.mark(y, *spot) for y, spot in zip(self.y[self.shown], self.spots.tolist(), strict=True))

    def legend(self) -> Iterator[str]:
        x = 10.0
        for k, name in enumerate(self.tree.sample.classes[:MOST_IN_LEGEND]):
            yield self.mark(k, x, 10) + text(name[:20], x + 10, 14, "start")
            x += text_width(name[:20], 13) + 28


def regions_svg(tree: Tree, style: Style, steps: int | None = None) -> str:
    """The picture once the first `steps` nodes, in level order, are settled; None is all of them."""
    plot = Plot(tree, style, len(tree) + 1 if steps is None else steps)
    parts = "".join([*plot.areas(), *plot.points(), *plot.newest_cut(), *plot.axes(), *plot.legend()])
    name = escape(style.say("predict.regions" if plot.flat else "predict.step_function"))
    return f'<svg class="chart" role="img" aria-label="{name}" viewBox="0 0 {WIDTH} {HEIGHT}">{parts}</svg>'
