"""Zhou's pruning against rows that the tree has not seen, before or after growing."""

from collections.abc import Iterable

import numpy as np

from dtcore.cases import Cases
from dtcore.pruning.decisions import Decision, Pruning, deepest_first
from dtcore.sample import Flow
from dtcore.table import Floats, Ints
from dtcore.tree import Tree


def merit(tree: Tree, answers: Floats, truth: Floats, counts: Floats) -> float:
    """The rows answered rightly or, for a numeric target, minus the summed squared error. More is better."""
    outcome = tree.decide(answers)
    return float(counts @ (outcome == truth) if tree.sample.classes else -counts @ (outcome - truth) ** 2)


class Scoreboard:
    """The merit of a tree on some cases, kept up to date as its nodes are split or folded.

    A case's answer is the root's, plus a change for each branch that it goes down. So a split or
    a fold touches only the cases at that node.
    """

    def __init__(self, tree: Tree, cases: Cases, grown: bool) -> None:
        """Start from the whole tree if `grown`, otherwise from the root alone."""
        self.tree, self.cases = tree, cases
        start = Flow.at_root(len(cases))
        flow = Flow.join([start[:0], *tree.tests.trail(cases.cells, start, tree.summary.weight)])
        self.flow = flow[np.lexsort((flow.row, flow.node))]
        self.starts = np.searchsorted(self.flow.node, np.arange(len(tree) + 1)).tolist()
        self.is_split = ((tree.tests.branches > 0) & grown).tolist()
        self.first, self.branches = tree.tests.first_child.tolist(), tree.tests.branches.tolist()
        self.answers = tree.answer(cases.cells) if grown else tree.answers[:, [0] * len(cases)]
        self.merit = merit(tree, self.answers, cases.truth, cases.counts)
        step = tree.answers - tree.answers[:, np.maximum(tree.parent, 0)]
        self.change = step.take(self.flow.node, axis=1) * self.flow.weight

    def _beneath(self, node: int) -> Iterable[slice]:
        """The places in `flow` of the node's children, and of all nodes that are still attached to them."""
        pending = [node]
        while pending:
            node = pending.pop()
            first, last = self.first[node], self.first[node] + self.branches[node]
            if self.starts[first] < self.starts[last]:
                yield slice(self.starts[first], self.starts[last])
                pending += [child for child in range(first, last) if self.is_split[child]]

    def if_switched(self, node: int) -> tuple[float, Ints, Floats]:
        """The gain in merit if a split node were folded or a leaf split, with the cases' new answers."""
        rows = self.flow.row[self.starts[node] : self.starts[node + 1]]
        old = self.answers.take(rows, axis=1)
        if not len(rows):
            return 0.0, rows, old
        new, sign = old.copy(), -1 if self.is_split[node] else 1
        parts = list(self._beneath(node))
        if parts:
            at = np.searchsorted(rows, np.concatenate([self.flow.row[part] for part in parts]))
            for line, change in zip(new, np.hstack([self.change[:, part] for part in parts]), strict=True):
                line += sign * np.bincount(at, change, len(rows))
        truth, counts = self.cases.truth[rows], self.cases.counts[rows]
        before, after = merit(self.tree, old, truth, counts), merit(self.tree, new, truth, counts)
        return (after - before if abs(after - before) > 1e-9 * abs(before) else 0.0), rows, new

    def switch(self, node: int, effect: tuple[float, Ints, Floats] | None = None) -> None:
        gain, rows, answers = effect or self.if_switched(node)
        self.merit, self.answers[:, rows] = self.merit + gain, answers
        self.is_split[node] = not self.is_split[node]


def before_growing(tree: Tree, cases: Cases) -> Pruning:
    """From the root down, make a split only if it does better on the cases."""
    board, decisions = Scoreboard(tree, cases, grown=False), []
    for node in np.flatnonzero(tree.tests.branches).tolist():
        if node == 0 or board.is_split[tree.parent[node]]:
            effect = board.if_switched(node)
            better, as_leaf = effect[0] > 0, board.merit
            decisions.append(Decision(node, "keep" if better else "prune", as_leaf + effect[0], as_leaf))
            if better:
                board.switch(node, effect)
    return Pruning("validation-pre", tree, decisions)


def after_growing(tree: Tree, cases: Cases) -> Pruning:
    """From the deepest node up, fold a subtree if a leaf does better on the cases."""
    board, decisions = Scoreboard(tree, cases, grown=True), []
    for node in deepest_first(tree):
        effect = board.if_switched(node)
        better = effect[0] > 0 or (effect[0] == 0 and tree.settings.prune_ties)
        decisions.append(Decision(node, "prune" if better else "keep", board.merit, board.merit + effect[0]))
        if better:
            board.switch(node, effect)
    return Pruning("validation-post", tree, decisions)


def merit_by_alpha(sequence: Pruning, cases: Cases) -> dict[float, float]:
    """The merit on the cases of each tree in the weakest-link sequence, by its α."""
    board = Scoreboard(sequence.start, cases, grown=True)
    merits = {0.0: board.merit}
    for cut in sequence.decisions:
        board.switch(cut.node)
        merits[cut.alpha] = board.merit
    return merits
