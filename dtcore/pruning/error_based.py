"""C4.5's pruning: judge each subtree by a pessimistic estimate of its errors, made from the training rows."""

from dataclasses import replace
from statistics import NormalDist

import numpy as np

from dtcore.arrays import sums_by
from dtcore.pruning.decisions import Decision, Pruning
from dtcore.sample import Flow, errors
from dtcore.settings import Settings
from dtcore.stopping import Reason
from dtcore.table import Bools, Floats, Ints
from dtcore.tree import Tree

WEKA_SLACK = 0.1  # J48 takes the simpler tree even if it is this many errors worse


def binomial_limit(n: Floats, e: Floats, confidence: float) -> Floats:
    """U(E, N): the error rate at which E errors or fewer in N rows have probability `confidence`.

    >>> binomial_limit(np.array([6.0, 9, 1]), np.zeros(3), 0.25).round(3).tolist()
    [0.206, 0.143, 0.75]
    """
    from scipy.special import betaincinv  # only here: it is slow to import

    return np.asarray(betaincinv(e + 1, n - e, 1 - confidence), dtype=float)


def normal_limit(n: Floats, e: Floats, confidence: float) -> Floats:
    """J48's approximation of the same limit. Below one error it interpolates from the exact value at none."""
    z = NormalDist().inv_cdf(float(1 - np.float32(confidence)))
    least = np.maximum(e, 1)
    f = np.minimum((least + 0.5) / n, 1)
    upper = (f + z**2 / (2 * n) + z * np.sqrt(f * (1 - f) / n + z**2 / (4 * n**2))) / (1 + z**2 / n)
    upper = np.where(f < 1, upper, np.maximum(1, least / n))
    exact = 1 - float(np.float32(confidence)) ** (1 / n)
    return np.where(e < 1, exact + e * (upper - exact), upper)


def estimated_errors(tally: Floats, settings: Settings) -> Floats:
    """N × U(E, N) for leaves with these class weights."""
    n, limit = tally.sum(axis=0), normal_limit if settings.error_limit == "normal" else binomial_limit
    estimates, some = np.zeros(len(n)), np.flatnonzero(n > 1e-6)
    estimates[some] = n[some] * limit(n[some], errors(tally.take(some, axis=1)), settings.confidence)
    return estimates


def collapse(tree: Tree) -> Pruning:
    """From the root down, drop each subtree that gets no more training rows right than a leaf would."""
    as_leaf = errors(tree.summary.tally)
    as_subtree = tree.over_leaves(as_leaf)
    useless, gone = (as_subtree >= as_leaf - 0.001) & (tree.tests.branches > 0), np.zeros(len(tree), bool)
    for level in tree.levels[1:]:
        gone[level] = gone[tree.parent[level]] | useless[tree.parent[level]]
    nodes = np.flatnonzero(useless & ~gone).tolist()
    cuts = [Decision(node, "prune", float(as_subtree[node]), float(as_leaf[node])) for node in nodes]
    return Pruning("collapse", tree, cuts, Reason.COLLAPSE)


def by_errors(tree: Tree) -> Pruning:
    """From the leaves up, keep each subtree, make it a leaf, or raise its largest branch."""
    bench = Workbench(tree)
    while len(nodes := bench.ready()):
        bench.judge(nodes)
    return Pruning("error", tree, bench.decisions)


class Workbench:
    """A scratch copy of the tree. Nodes whose children are all settled are judged together.

    The training rows start at the leaves, and move up to each node when it is judged.
    """

    def __init__(self, tree: Tree) -> None:
        self.sample, self.settings, self.nodes = tree.sample, tree.settings, len(tree)
        self.movable = ("feature", "threshold", "split", "branches", "first_child")
        self.tests = replace(tree.tests, **{name: getattr(tree.tests, name).copy() for name in self.movable})
        self.parent, self.tally = tree.parent.copy(), tree.summary.tally.copy()
        self.as_it_stands = estimated_errors(self.tally, self.settings)
        self.unsettled = self.tests.branches > 0
        # A raised split can meet a value that is in neither of its groups, and spreads that row too.
        self.spreads = self.sample.has_missing or len(self.tests.groups.keys) > 0
        self.rows = self.to_leaves(self.sample.root)
        self.decisions: list[Decision] = []

    def to_leaves(self, flow: Flow) -> Flow:
        ended = [flow[:0]]
        while len(flow):
            flow, leaves = self.tests.descend(self.sample.cells, flow)
            ended.append(leaves)
        return Flow.join(ended)

    def beneath(self, tops: Ints) -> tuple[Ints, Ints]:
        """All nodes of some subtrees, and for each the number of its subtree."""
        levels, owners = [tops], [np.arange(len(tops))]
        while len(level := levels[-1]):
            levels.append(self.tests.children(level))
            owners.append(owners[-1].repeat(self.tests.branches[level]))
        return np.concatenate(levels), np.concatenate(owners)

    def ready(self) -> Ints:
        ready = np.append(self.unsettled, False)  # the last place stands for the root's parent, -1
        ready[self.parent[self.unsettled]] = False
        return np.flatnonzero(ready)

    def judge(self, nodes: Ints) -> None:
        tests, tolerance, branches = self.tests, self.settings.tolerance, self.tests.branches[nodes]
        children, starts = tests.children(nodes), branches.cumsum() - branches
        self.tally[:, nodes] = tally = np.add.reduceat(self.tally[:, children], starts, axis=1)
        as_leaf = estimated_errors(tally, self.settings)
        as_subtree = np.add.reduceat(self.as_it_stands[children], starts)
        weight = self.tally[:, children].sum(axis=0)
        heaviest = np.maximum.reduceat(weight, starts).repeat(branches) - weight < tolerance
        largest = np.maximum.reduceat(np.where(heaviest, children, 0), starts)  # a tie goes to the last

        as_branch = np.full(len(nodes), np.inf)
        if self.settings.subtree_raising:
            as_branch, deep = as_leaf.copy(), tests.branches[largest] > 0
            newcomers = self.move_up(children, largest)
            if deep.any():
                as_branch[deep] = self.if_raised(nodes[deep], largest[deep], newcomers)

        slack = tolerance + WEKA_SLACK * self.settings.weka_rules
        prune = as_leaf < np.minimum(as_subtree, as_branch) + slack
        lift = ~prune & (as_branch < as_subtree + slack)
        outcomes = np.where(prune, "prune", np.where(lift, "raise", "keep"))
        columns = (nodes, outcomes, as_subtree, as_leaf, as_branch, largest)
        self.decisions += map(Decision, *(column.tolist() for column in columns))

        self.unsettled[nodes], self.as_it_stands[nodes] = False, np.where(prune, as_leaf, as_subtree)
        tests.branches[nodes[prune]] = 0
        if lift.any():
            self.lift(nodes[lift], largest[lift])

    def is_at(self, flow: Flow, nodes: Ints) -> Bools:
        marked = np.zeros(self.nodes, dtype=bool)
        marked[nodes] = True
        return marked.take(flow.node)

    def move_up(self, children: Ints, largest: Ints) -> Flow:
        """Move the children's rows up. Returns those that a raised branch would have to take afresh."""
        rows, moving = self.rows, self.is_at(self.rows, children)
        if self.spreads:  # all of them, since the branches' shares change
            moved = rows.where(moving)
            moved = moved.at(self.parent[moved.node]).merged()
            self.rows = Flow.join([rows.where(~moving), moved])
            return moved
        others = rows.where(moving & ~self.is_at(rows, largest))
        self.rows = rows.at(np.where(moving, self.parent.take(rows.node), rows.node))
        return others.at(self.parent[others.node])

    def if_raised(self, nodes: Ints, largest: Ints, newcomers: Flow) -> Floats:
        """The estimated errors of each node's largest branch, were it to get all the node's rows."""
        flow = newcomers.where(self.is_at(newcomers, nodes))
        flow = self.to_leaves(flow.at(largest[nodes.searchsorted(flow.node)]))
        below, owner = self.beneath(largest)
        tally = self.sample.summarise(flow, self.nodes).tally[:, below]
        if not self.spreads:
            tally += self.tally[:, below] * (self.tests.branches[below] == 0)
        return sums_by(owner, estimated_errors(tally, self.settings), len(nodes))

    def lift(self, nodes: Ints, largest: Ints) -> None:
        """Raise each node's largest branch into its place. With its new rows, all of it is judged again."""
        tests, here = self.tests, self.is_at(self.rows, nodes)
        for name in self.movable:
            getattr(tests, name)[nodes] = getattr(tests, name)[largest]
        self.parent[tests.children(nodes)] = nodes.repeat(tests.branches[nodes])
        flow, (below, _) = self.to_leaves(self.rows.where(here)), self.beneath(nodes)
        self.rows = Flow.join([self.rows.where(~here), flow])
        self.tally[:, below] = self.sample.summarise(flow, self.nodes).tally[:, below]
        self.as_it_stands[below] = estimated_errors(self.tally[:, below], self.settings)
        self.unsettled[below] = tests.branches[below] > 0
