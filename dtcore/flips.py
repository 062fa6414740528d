"""What would flip a split: the single edits of the table after which another feature wins at a node.

Thousands of edits are possible, so they are first scored together, each as one node of a level.
Those that look like flips are then made for real, and the tree is grown again to confirm them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from dtcore.builder import build
from dtcore.choosing import choose
from dtcore.editing import set_cell, switch_row
from dtcore.level import Level
from dtcore.sample import Flow, Sample
from dtcore.scoring import score
from dtcore.stopping import Reason, before_scoring
from dtcore.table import Column, Floats, Ints, Table, number_text
from dtcore.tree import Node
from dtcore.working import Working

MOST_ROWS = 300  # at the node
MOST_FLIPS = 60
MOST_CELLS_SCORED, MOST_CELLS_REGROWN, MOST_REGROWN = 6_000_000, 4_000_000, 500


class Edit(NamedTuple):
    row: int  # in the user's table
    column: str | None = None  # None takes the row out
    text: str = ""

    def made_in(self, table: Table) -> Table:
        if self.column is None:
            return switch_row(table, self.row, on=False)
        return set_cell(table, self.row, self.column, self.text)


@dataclass(frozen=True)
class Flips:
    found: dict[Edit, str]  # with the feature that then wins
    complete: bool  # if not, the search stopped early


def flips(node: Node) -> Flips:
    """For a node that is split by the method's own choice and has at most MOST_ROWS rows."""
    trials = Trials(node)
    sample, path = node.tree.sample, node.path
    settings = replace(node.tree.settings, max_depth=node.depth + 1)  # nothing deeper matters
    allowance = min(MOST_REGROWN, max(4, MOST_CELLS_REGROWN // (sample.source.size * (node.depth + 1))))
    found: dict[Edit, str] = {}
    settled = set()  # one number for each numeric cell is enough
    for edit in trials.promising():
        if (edit.row, edit.column) in settled:
            continue
        if len(found) == MOST_FLIPS or not allowance:
            return Flips(found, complete=False)
        allowance -= 1
        after = build(Sample(edit.made_in(sample.source)), settings).find(path)
        if after.depth == node.depth and after.feature not in (None, node.feature):
            found[edit] = str(after.feature)
            if edit.column and sample.source[edit.column].holds_numbers:
                settled.add((edit.row, edit.column))
    return Flips(found, trials.complete)


def other_values(column: Column, rows: Ints, most: int) -> Floats:
    """What a cell could hold: its column's values, or a spread of its numbers and one beyond each end."""
    if not column.holds_numbers:
        return np.arange(float(len(column.values)))
    numbers = np.unique(column.cells[rows][~np.isnan(column.cells[rows])])
    if not len(numbers):
        return numbers
    gap = float(f"{np.ptp(numbers) / 10:.1g}") or 1.0
    ends = [float(f"{number:.12g}") for number in (numbers[0] - gap, numbers[-1] + gap)]
    return np.union1d(numbers[np.linspace(0, len(numbers) - 1, min(most, len(numbers))).astype(int)], ends)


class Trials:
    """Every single edit, as arrays: which row, which column (-1 takes the row out) and the new cell."""

    def __init__(self, node: Node) -> None:
        self.node, self.sample, self.here = node, node.tree.sample, Working(node).rows
        self.columns = (self.sample.table.target, *self.sample.features)
        # In a small table, a row from elsewhere may be sent here by its edit.
        rows = self.sample.root.row if len(self.sample.root) <= MOST_ROWS else self.here.row
        affordable = max(1, MOST_CELLS_SCORED // (len(self.here) * len(self.sample.features)))
        tried_above = {above.feature for above in node.lineage[:-1]}
        parts = [(self.here.row, np.full(len(self.here), -1), np.zeros(len(self.here)))]
        for j, column in enumerate(self.columns):
            own = rows if column.name in tried_above else self.here.row
            values = other_values(column, self.here.row, affordable // (2 * len(own) * len(self.columns)))
            row, cell = np.repeat(own, len(values[:affordable])), np.tile(values[:affordable], len(own))
            order = np.lexsort((np.abs(cell - column.cells[row]), row))  # the smallest change first
            order = order[cell[order] != column.cells[row[order]]]
            parts.append((row[order], np.full(len(order), j), cell[order]))
        row, column_of, cell = map(np.concatenate, zip(parts[1], parts[0], *parts[2:], strict=True))
        self.complete = len(row) <= affordable
        self.row, self.column, self.cell = row[:affordable], column_of[:affordable], cell[:affordable]

    def edit(self, trial: int) -> Edit:
        row, cell = int(self.sample.source_rows[self.row[trial]]), self.cell[trial]
        if self.column[trial] < 0:
            return Edit(row)
        column = self.columns[self.column[trial]]
        return Edit(row, column.name, number_text(cell) if column.holds_numbers else column.values[int(cell)])

    def promising(self) -> Iterator[Edit]:
        """The edits that score as flips; or all, where the choice hangs on more than the node's rows."""
        settings, sample = self.node.tree.settings, self.sample
        by_chance = settings.splitter == "random" or settings.max_features is not None
        by_size = settings.weka_rules and sample.n_values.max() >= 0.3 * (sample.counts.sum() - 1)
        at_once = max(1, 100_000 // len(self.here))
        for start in range(0, len(self.row), at_once):
            batch = np.arange(start, min(start + at_once, len(self.row)))
            yield from map(self.edit, batch if by_chance or by_size else batch[self.changes_winner(batch)])

    def changes_winner(self, batch: Ints) -> Sequence[bool]:
        tree, here, trials = self.node.tree, self.here, np.arange(len(batch))
        sample = self.with_edited_rows(batch)
        # Each trial has the node's rows but the one that it edits, and the edited row if that gets here.
        kept = Flow(
            np.tile(np.arange(len(here)), len(batch)),
            np.repeat(trials, len(here)),
            np.tile(here.weight, len(batch)),
        )
        kept = kept.where(here.row[kept.row] != self.row[batch][kept.node])
        edited = Flow(len(here) + trials, np.zeros_like(trials), sample.counts[len(here) :])
        edited = edited.where(self.column[batch] >= 0)
        for above in self.node.lineage[1:]:
            edited, _ = tree.tests.descend(sample.cells, edited, tree.summary.weight)
            edited = edited.where(edited.node == above.id)
        flow = Flow.join([kept, edited.at(edited.row - len(here))])

        summary = sample.summarise(flow, len(batch))
        impure = before_scoring(sample, tree.settings, summary, self.node.depth) == Reason.NONE
        winner = np.full(len(batch), -1)
        if impure.any():
            flow, random = flow.where(impure[flow.node]), np.random.default_rng(0)
            level = Level(
                sample,
                tree.settings,
                flow.at(np.cumsum(impure)[flow.node] - 1),
                summary[np.flatnonzero(impure)],
            )
            scores, _ = score(level, np.full((level.nodes, len(sample.features)), np.nan), random, 0)
            winner[impure] = choose(level, scores, random)
        return ((winner >= 0) & (winner != tree.tests.feature[self.node.id])).tolist()

    def with_edited_rows(self, batch: Ints) -> Sample:
        """A sample of the node's rows, followed by one edited row for each trial."""
        rows, columns = np.append(self.here.row, self.row[batch]), []
        for j, column in enumerate(self.columns):
            cells, own = column.cells[rows], np.flatnonzero(self.column[batch] == j)
            cells[len(self.here) + own] = self.cell[batch[own]]
            columns.append(replace(column, cells=cells))
        counts = Column("", "count", self.sample.counts[rows])
        sample = Sample(Table((*columns, counts), self.columns[0].name))
        sample.weight = self.sample.weight  # settings given as fractions are fractions of the real table
        return sample
