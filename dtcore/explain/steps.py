"""The walkthrough: what is written at each node, and the whole worked solution."""

from collections.abc import Iterator, Sequence

import numpy as np

from dtcore.explain.candidate import candidate_working
from dtcore.explain.comparison import Comparison
from dtcore.explain.document import Block, Formula, Frac, Grid, Heading, Para, Picture, Row
from dtcore.explain.printed import book_notes
from dtcore.explain.pruning import pruning_solution
from dtcore.explain.style import Style
from dtcore.fitting import Fit
from dtcore.table import Table
from dtcore.tree import Node, Tree

MOST_ROWS, MOST_COLUMNS = 50, 30
MOST_NODES_WORKED = 200  # in a solution; beyond them only the tree is given


def heading(node: Node, style: Style) -> Heading:
    return Heading(f"{style.place(node)} · {style.rows(node.weight)}")


def impurity(comparison: Comparison) -> list[Block]:
    """H(D), or whichever impurity the method uses. A numeric target needs its mean first."""
    node, style, formulas = comparison.node, comparison.style, comparison.formulas
    if not node.weight:
        return []
    if node.counts:
        return [formulas.impurity()]
    rows, mean = comparison.working.rows, float(node.prediction)
    total = Frac(style.mean(node.tree, mean * node.weight), style.weight(node.weight))
    ends = rows[np.array([0, 1, 2, 3, -1])] if len(rows) > 5 else rows
    terms = formulas.deviations(node.tree.sample.y[ends.row].tolist(), ends.weight.tolist(), mean)
    return [
        Formula(["ȳ", Frac("Σ y", "|D|"), total, style.prediction(node)]),
        formulas.impurity(terms if formulas.summed else None),
    ]


def table_grid(table: Table, rows: Sequence[int], style: Style, weights: Sequence[float] = ()) -> Grid:
    """Some rows of a table under their numbers, with their weights if any are given."""
    columns = [c for c in table.columns if c.kind != "ignored" and c is not table.target][:MOST_COLUMNS]
    columns.append(table.target)
    lines = [[str(row + 1), *(column.text(row) or "?" for column in columns)] for row in rows]
    header = ["#", *(column.name for column in columns)]
    if weights:
        header.append(style.say("steps.weight"))
        lines = [[*line, style.weight(weight)] for line, weight in zip(lines, weights, strict=True)]
    return Grid(header, [Row(line) for line in lines], len(columns))


def rows_at(comparison: Comparison) -> list[Block]:
    """The rows that reach a node."""
    flow, style, sample = comparison.working.rows, comparison.style, comparison.node.tree.sample
    if not len(flow):
        return []
    shown, fractional = flow[:MOST_ROWS], (flow.weight != sample.counts[flow.row]).any()
    numbers = sample.source_rows[shown.row].tolist()
    blocks: list[Block] = [
        table_grid(sample.source, numbers, style, shown.weight.tolist() if fractional else ())
    ]
    if len(flow) > MOST_ROWS:
        blocks.append(Para(style.say("steps.first_rows", shown=MOST_ROWS, all=len(flow)), "note"))
    return blocks


def size(tree: Tree, style: Style) -> str:
    return style.say("steps.size", leaves=tree.leaves, depth=int(tree.depth[-1]))


def pruned(fit: Fit, style: Style) -> list[Block]:
    """What pruning made of the grown tree."""
    return [
        Para(
            style.say(
                "steps.pruned",
                rule=style.say(f"terms.prune_{pruning.rule}"),
                before=size(pruning.start, style),
                after=size(pruning.tree, style),
            )
        )
        for pruning in fit.prunings
        if pruning.tree is not pruning.start
    ]


def node_solution(node: Node, style: Style, dataset: str | None = None) -> Iterator[Block]:
    comparison = Comparison(node, style)
    yield Heading(f"{node.id + 1}. {heading(node, style).text}")
    if node.id and node.weight:
        flow = comparison.working.rows
        numbers = (node.tree.sample.source_rows[flow.row[:MOST_ROWS]] + 1).tolist()
        if (flow.weight != node.tree.sample.counts[flow.row]).any():
            yield from rows_at(comparison)
        else:
            yield Para(style.say("steps.row_numbers", rows=numbers + ["…"] * (len(flow) > MOST_ROWS)))
    yield from impurity(comparison)
    if comparison.scored:
        grid = comparison.grid()
        listed = {row.key for row in grid.rows}
        for candidate in (c for c in comparison.candidates if c.feature in listed):
            yield Heading(comparison.name(candidate), 3)
            yield from candidate_working(comparison, candidate)
        yield Heading(style.say("steps.comparison"), 3)
        yield grid
    yield Para(comparison.verdict(), "verdict")
    yield from comparison.notes()
    yield from book_notes(dataset, node, style)


def solution(fit: Fit, style: Style, title: str, dataset: str | None = None) -> Iterator[Block]:
    """The table, the working at every node, and the tree. `dataset` names an unedited built-in table."""
    tree, say = fit.grown, style.say
    yield Heading(f"{title} · {say(f'terms.method_{tree.settings.method}')}", 1)
    yield from rows_at(Comparison(tree[0], style))
    # A wide or a long table's working is long at every node, so fewer of its nodes are worked.
    affordable = min(2000 // len(tree.sample.features), 15_000_000 // tree.sample.cells.size)
    worked = min(len(tree), MOST_NODES_WORKED, max(1, affordable))
    for node in range(worked):
        yield from node_solution(tree[node], style, dataset)
    if worked < len(tree):
        yield Para(say("steps.first_nodes", shown=worked, all=len(tree)), "note")
    yield from pruning_solution(fit, style)
    yield Heading(say("steps.the_tree"))
    yield from pruned(fit, style)
    yield Picture(fit.tree)
