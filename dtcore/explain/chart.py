"""A line chart as inline SVG. Lines differ in their dashes as well as their colour."""

import math
from html import escape

import numpy as np

from dtcore.explain.document import Chart
from dtcore.explain.text import columns
from dtcore.table import Floats

WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 560, 220, 62, 20, 30, 42
PENS = [("#1f77c4", "none"), ("#d55e00", "7 4"), ("#009e73", "2 3"), ("#cc79a7", "9 3 2 3")]
MOST_POINTS = 600


def ticks(low: float, high: float) -> list[float]:
    """About five round numbers that span a range."""
    span = high - low or abs(high) or 1.0
    power = 10.0 ** math.floor(math.log10(span / 5))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= span / 5)
    first = math.floor(low / step + 1e-9)
    return [step * i for i in range(first, max(math.ceil(high / step - 1e-9), first + 1) + 1)]


def chart_svg(chart: Chart) -> str:
    x, lines = np.asarray(chart.x, float), {name: np.asarray(y, float) for name, y in chart.lines.items()}
    across = ticks(x.min(), x.max())
    up = ticks(min(y.min() for y in lines.values()), max(y.max() for y in lines.values()))

    def px(value: float | Floats) -> Floats:
        return np.asarray(np.interp(value, [across[0], across[-1]], [LEFT, WIDTH - RIGHT]))

    def py(value: float | Floats) -> Floats:
        return np.asarray(np.interp(value, [up[0], up[-1]], [HEIGHT - BOTTOM, TOP]))

    def text(label: str, at_x: float | Floats, at_y: float | Floats, anchor: str = "middle") -> str:
        return f'<text x="{at_x:.0f}" y="{at_y:.0f}" text-anchor="{anchor}">{escape(label)}</text>'

    parts = [text(chart.y_label, 4, 14, "start"), text(chart.x_label, (LEFT + WIDTH - RIGHT) / 2, HEIGHT - 4)]
    parts += [text(f"{tick:.10g}", px(tick), HEIGHT - BOTTOM + 17) for tick in across]
    for tick in up:
        parts.append(
            f'<path d="M{LEFT} {py(tick):.0f}H{WIDTH - RIGHT}" stroke="currentColor" opacity=".18"/>'
        )
        parts.append(text(f"{tick:.6g}", LEFT - 6, py(tick) + 4, "end"))

    shown = np.unique(np.linspace(0, len(x) - 1, min(len(x), MOST_POINTS)).round().astype(int))
    if chart.marked is not None:
        shown = np.union1d(shown, [np.argmin(np.abs(x - chart.marked))])
        line = f"M{px(chart.marked):.1f} {TOP - 6}V{HEIGHT - BOTTOM}"
        parts.append(f'<path d="{line}" stroke="currentColor" stroke-dasharray="3 3"/>')
    legend = float(WIDTH - RIGHT)
    for (name, y), (colour, dashes) in reversed(list(zip(lines.items(), PENS, strict=False))):
        points = list(zip(px(x[shown]).round(1).tolist(), py(y[shown]).round(1).tolist(), strict=True))
        path = "".join(f"H{a}V{b}" if chart.stepped else f"L{a} {b}" for a, b in points[1:])
        pen = f'fill="none" stroke="{colour}" stroke-width="2.5" stroke-dasharray="{dashes}"'
        parts.append(f'<path d="M{points[0][0]} {points[0][1]}{path}" {pen}/>')
        parts += [
            f'<circle cx="{a}" cy="{b}" r="3.5" fill="{colour}"/>' for a, b in points if len(points) <= 40
        ]
        if len(lines) > 1:
            legend -= 7 * columns(name) + 42
            parts.append(text(name, legend + 40, 14, "start"))
            parts.append(f'<path d="M{legend + 12} 10h24" {pen}/>')
    name = escape(f"{chart.y_label} / {chart.x_label}")
    opening = f'<svg class="chart" role="img" aria-label="{name}" viewBox="0 0 {WIDTH} {HEIGHT}">'
    return f"{opening}{''.join(parts)}</svg>"
