"""The tests at the nodes, and how rows pass them. Growing, pruning and predicting all move rows this way."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from dtcore.arrays import ranges, sums_by
from dtcore.messages import InputError
from dtcore.sample import Flow
from dtcore.table import Floats, Ints

MISSING, UNSEEN = -1, -2
MOST_FRACTIONS = 4_000_000  # of rows on one level; beyond it, memory runs to gigabytes


@dataclass(frozen=True)
class Groups:
    """For two-way splits of nominal features: the side that each value is on.

    Each candidate split has a number, and `keys` holds number × STRIDE + value, in rising order.
    """

    keys: Ints
    sides: Ints
    STRIDE = 1 << 21  # more values than a table has rows

    def side(self, split: Ints, value: Ints) -> Ints:
        wanted = split * self.STRIDE + value
        at = np.minimum(np.searchsorted(self.keys, wanted), len(self.keys) - 1)
        return np.where(self.keys[at] == wanted, self.sides[at], UNSEEN)

    def members(self, split: int) -> list[list[int]]:
        start, end = np.searchsorted(self.keys, [split * self.STRIDE, (split + 1) * self.STRIDE])
        values, sides = self.keys[start:end] % self.STRIDE, self.sides[start:end]
        return [values[sides == side].tolist() for side in (0, 1)]

    @staticmethod
    def join(parts: Sequence["Groups"]) -> "Groups":
        keys = np.concatenate([np.zeros(0, np.intp), *(part.keys for part in parts)])
        sides = np.concatenate([np.zeros(0, np.intp), *(part.sides for part in parts)])
        order = np.argsort(keys, kind="stable")
        return Groups(keys[order], sides[order])


@dataclass(frozen=True)
class Tests:
    """One entry per node. A node's children have consecutive numbers, and a leaf has no branches."""

    feature: Ints
    threshold: Floats  # NaN for a nominal feature
    split: Ints  # the winning candidate's number, by which `groups` knows it
    branches: Ints
    first_child: Ints
    groups: Groups
    margin: float = 0.0  # J48 sends a value that is above the threshold by less than 10⁻⁶ to the left

    def children(self, nodes: Ints) -> Ints:
        return ranges(self.first_child[nodes], self.branches[nodes])

    def branch(self, cells: Floats, flow: Flow) -> Ints:
        """The branch that each row takes at its node, or MISSING, or UNSEEN."""
        x = cells.take(self.feature.take(flow.node) * cells.shape[1] + flow.row)
        above = x - self.threshold.take(flow.node)
        branch = (above > self.margin).astype(np.intp)
        other = np.isnan(above).nonzero()[0]  # nominal, or missing
        if len(other):
            missing, node = np.isnan(x[other]), flow.node[other]
            value = np.where(missing, 0, x[other]).astype(np.intp)
            if len(self.groups.keys):
                value = self.groups.side(self.split[node], value)
            branch[other] = np.where(missing, MISSING, np.where(value < self.branches[node], value, UNSEEN))
        return branch

    def descend(self, cells: Floats, flow: Flow, sizes: Floats | None = None) -> tuple[Flow, Flow]:
        """Move every row down one level. Returns the rows that moved and the rows that stay.

        A row with a missing value goes down every branch, in proportion to the branches' `sizes`.
        While a tree learns there are none yet, and the rows whose value is known supply them.
        """
        inner = self.branches.take(flow.node) > 0
        moved, unseen = self.step(cells, flow.where(inner), sizes)
        return moved, Flow.join([flow.where(~inner), unseen])

    def step(self, cells: Floats, flow: Flow, sizes: Floats | None) -> tuple[Flow, Flow]:
        """`descend` for rows that are not at leaves. Those that stay have a value that is unseen."""
        branch = self.branch(cells, flow)
        moved = flow.at(self.first_child.take(flow.node) + branch)
        if branch.min(initial=0) >= 0:
            return moved, flow[:0]
        moved = moved.where(branch >= 0)
        if sizes is None:
            sizes = sums_by(moved.node, moved.weight, (self.first_child + self.branches).max())
            return Flow.join([moved, self._spread(flow.where(branch < 0), sizes)]), flow[:0]
        fractions = self._spread(flow.where(branch == MISSING), sizes)
        return Flow.join([moved, fractions]), flow.where(branch == UNSEEN)

    def with_waiting_leaves(self) -> "Tests":
        """The same tests, with each leaf leading to itself, so that every row can `step`."""
        leaf = self.branches == 0
        threshold = np.where(leaf, np.inf, self.threshold)
        first = np.where(leaf, np.arange(len(leaf)), self.first_child)
        return replace(self, threshold=threshold, first_child=first, branches=self.branches + leaf)

    def _spread(self, flow: Flow, sizes: Floats) -> Flow:
        """Known rows 3 and 5: a row goes down both branches, with 3/8 and 5/8 of its weight."""
        nodes, which = np.unique(flow.node, return_inverse=True)
        child, parent = self.children(nodes), np.repeat(np.arange(len(nodes)), self.branches[nodes])
        size = sizes[child]
        size = np.where(np.bincount(parent, size)[parent] > 0, size, 1.0)  # no known rows: equal shares
        share = size / np.bincount(parent, size)[parent]
        used = share > self.margin
        child, share, fan = child[used], share[used], np.bincount(parent[used], minlength=len(nodes))
        copies = fan[which]
        if copies.sum() > MOST_FRACTIONS:
            raise InputError("engine.too_many_fractions", most=MOST_FRACTIONS)
        to = ranges((np.cumsum(fan) - fan)[which], copies)
        return Flow(np.repeat(flow.row, copies), child[to], np.repeat(flow.weight, copies) * share[to])

    def trail(self, cells: Floats, flow: Flow, sizes: Floats | None = None) -> Iterator[Flow]:
        """The rows at their present nodes, then one level further down, and so on to the leaves."""
        while len(flow):
            yield flow
            flow, _ = self.descend(cells, flow, sizes)
