"""The training rows as arrays, and sums over the rows that reach each node."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from dtcore.arrays import sums_by
from dtcore.criteria import TINY, Criterion
from dtcore.messages import InputError
from dtcore.table import Bools, Column, Floats, Ints, Table


@dataclass(frozen=True)
class Flow:
    """Rows on their way down a tree. A row with a missing value is at several nodes, a fraction at each."""

    row: Ints
    node: Ints
    weight: Floats

    def __len__(self) -> int:
        return len(self.row)

    @staticmethod
    def at_root(rows: int) -> "Flow":
        return Flow(np.arange(rows), np.zeros(rows, np.intp), np.ones(rows))

    def where(self, keep: Bools) -> "Flow":
        return self if keep.all() else self[keep.nonzero()[0]]

    def __getitem__(self, which: Ints | slice) -> "Flow":
        return Flow(self.row[which], self.node[which], self.weight[which])

    def by_node(self) -> "Flow":
        return self[self.node.argsort(kind="stable")]

    def merged(self) -> "Flow":
        """The fractions of a row that are at one node, added together."""
        key = self.node * (self.row.max(initial=0) + 1) + self.row
        _, first, same = np.unique(key, return_index=True, return_inverse=True)
        return Flow(self.row[first], self.node[first], sums_by(same, self.weight, len(first)))

    def at(self, node: Ints) -> "Flow":
        return Flow(self.row, node, self.weight)

    @staticmethod
    def join(flows: Sequence["Flow"]) -> "Flow":
        flows = [flow for flow in flows if len(flow)] or flows
        if len(flows) == 1:
            return flows[0]
        parts = zip(*((flow.row, flow.node, flow.weight) for flow in flows), strict=True)
        return Flow(*map(np.concatenate, parts))


@dataclass(frozen=True)
class Summary:
    """What the rows at each node add up to. The last axis runs over the nodes."""

    weight: Floats
    rows: Floats  # a fraction of a row counts as a whole one here
    tally: Floats  # what a criterion takes: class weights, or sums around the mean
    mean: Floats  # of a numeric target

    def __getitem__(self, nodes: Ints) -> "Summary":
        return Summary(*(array.take(nodes, axis=-1) for array in vars(self).values()))

    @staticmethod
    def join(parts: Sequence["Summary"]) -> "Summary":
        return Summary(*(np.concatenate([vars(p)[name] for p in parts], axis=-1) for name in vars(parts[0])))


class Sample:
    """The rows of a table that a tree learns from: not switched off, not held out, not counted 0 times."""

    def __init__(self, source: Table) -> None:
        used = source.counts > 0
        used[list(source.off | source.held)] = False
        self.source = source
        self.source_rows = np.flatnonzero(used)
        self.table = source if used.all() else source.take(self.source_rows)
        self.features = self.table.features
        self.classes = self.table.target.values
        self.counts = self.table.counts
        labelled = np.flatnonzero(~np.isnan(self.table.target.cells))
        if not self.features:
            raise InputError("engine.no_features")
        if not len(labelled):
            raise InputError("engine.no_rows", target=source.target_name)
        self.y = np.nan_to_num(self.table.target.cells)
        if np.abs(self.y).max() > 1e100:
            raise InputError("engine.huge_target", target=source.target_name)
        self.labels = self.y.astype(np.intp) if self.classes else np.zeros(0, np.intp)
        self.root = Flow(labelled, np.zeros_like(labelled), self.counts[labelled])
        self.weight = float(self.root.weight.sum())
        self.cells = np.stack([feature.cells for feature in self.features])  # feature × row
        self.numeric = np.array([feature.kind == "numeric" for feature in self.features])
        self.n_values = np.array([len(feature.values) for feature in self.features])
        self.has_missing = bool(np.isnan(self.cells).any())

    @cached_property
    def ranking(self) -> tuple[list[Floats], NDArray[np.int32]]:
        """Each feature's different values in rising order, and every cell's place there (-1 if missing)."""
        levels, ranks = [], np.full(self.cells.shape, -1, np.int32)
        for j, cells in enumerate(self.cells):
            known = np.flatnonzero(~np.isnan(cells))
            if self.numeric[j]:
                values, ranks[j, known] = np.unique(cells[known], return_inverse=True)
            else:
                values, ranks[j, known] = np.arange(float(self.n_values[j])), cells[known]
            levels.append(values)
        return levels, ranks

    @cached_property
    def first_rows(self) -> list[Ints]:
        """For each of those values, the row that it first stands in."""
        firsts = [np.full(len(values) + 1, len(self.y)) for values in self.ranking[0]]
        for first, ranks in zip(firsts, self.ranking[1], strict=True):
            np.minimum.at(first, ranks, np.arange(len(ranks)))
        return [first[:-1] for first in firsts]  # the last place caught the missing cells

    def summarise(self, flow: Flow, nodes: int) -> Summary:
        def per_node(values: Floats) -> Floats:
            return sums_by(flow.node, values, nodes)

        weight = per_node(flow.weight)
        rows = per_node(self.counts[flow.row]) if self.has_missing else weight
        if self.classes:
            cell = self.labels[flow.row] * nodes + flow.node
            tally = sums_by(cell, flow.weight, len(self.classes) * nodes)
            return Summary(weight, rows, tally.reshape(-1, nodes), np.zeros(nodes))
        y, mean = self.y[flow.row], np.zeros(nodes)
        for _ in range(2):  # the second pass mends the rounding of the first
            mean += per_node(flow.weight * (y - mean[flow.node])) / (weight + TINY)
        squares = per_node(flow.weight * (y - mean[flow.node]) ** 2)
        return Summary(weight, rows, np.stack([weight, np.zeros(nodes), squares]), mean)

    def encode(self, columns: Mapping[str, Column], like: Sequence[Column]) -> Floats:
        """Other rows' cells, numbered as in the training columns. An unseen value gets the next number."""
        encoded = []
        for own in like:
            other = columns[own.name]
            position = {value: i for i, value in enumerate(own.values)}
            codes = np.array([position.get(value, len(position)) for value in other.values] + [np.nan])
            numbers = own.holds_numbers
            encoded.append(other.cells if numbers else codes[np.nan_to_num(other.cells, nan=-1).astype(int)])
        return np.stack(encoded)


def majority(tally: Floats, tolerance: float) -> Ints:
    """The heaviest class. A tie goes to the one that comes first in the whole table."""
    most = tally.max(axis=0)
    return np.argmax(tally >= most - tolerance * np.minimum(most, 1), axis=0)


def errors(tally: Floats) -> Floats:
    """The weight outside the majority."""
    return tally.sum(axis=0) - tally.max(axis=0)


def cost(criterion: Criterion, summary: Summary) -> Floats:
    """|D| × impurity: what a node costs as a leaf."""
    return summary.weight * criterion.impurity(summary.tally)
