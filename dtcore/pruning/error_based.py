"""C4.5's pruning: judge each subtree by a pessimistic estimate of its errors, made from the training rows."""

from dataclasses import replace
from statistics import NormalDist

import numpy as np

from dtcore.arrays import sums_by
from dtcore.pruning.decisions import Decision, Pruning
from dtcore.sample import Flow, errors
from dtcore.settings import Settings
from dtcore.stopping import Reason
from dtcore.table import Floats, Ints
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
    """A scratch copy of the tree. Nodes whose children are all settled are judged together."""

    def __init__(self, tree: Tree) -> None:
        self.sample, self.settings, self.nodes = tree.sample, tree.settings, len(tree)
        self.movable = ("feature", "threshold", "split", "branches", "first_child")
        self.tests = replace(tree.tests, **{name: getattr(tree.tests, name).copy() for name in self.movable})
        self.parent = tree.parent.copy()
        self.weight, self.as_leaf, self.as_it_stands = np.zeros((3, self.nodes))
        self.unsettled = np.zeros(self.nodes, dtype=bool)
        self.rows: dict[int, Flow] = {}
        self.decisions: list[Decision] = []
        self.pour(self.sample.root, np.zeros(1, np.intp))

    def pour(self, flow: Flow, tops: Ints) -> None:
        """Send rows down the subtrees under `tops`, and mark every test there as still to be judged."""
        levels = [tops]
        while len(levels[-1]):
            levels.append(self.tests.children(levels[-1]))
        nodes = np.concatenate(levels)
        flow = Flow.join(list(self.tests.trail(self.sample.cells, flow)))
        tally = self.sample.summarise(flow, self.nodes).tally.take(nodes, axis=1)
        self.weight[nodes] = tally.sum(axis=0)
        self.as_leaf[nodes] = self.as_it_stands[nodes] = estimated_errors(tally, self.settings)
        self.unsettled[nodes] = self.tests.branches[nodes] > 0
        if self.settings.subtree_raising:
            flow, inner = flow[np.argsort(flow.node, kind="stable")], nodes[self.unsettled[nodes]]
            starts, ends = np.searchsorted(flow.node, [inner, inner + 1]).tolist()
            for node, start, end in zip(inner.tolist(), starts, ends, strict=True):
                self.rows[node] = flow[start:end]

    def ready(self) -> Ints:
        ready = np.append(self.unsettled, False)  # the last place stands for the root's parent, -1
        ready[self.parent[self.unsettled]] = False
        return np.flatnonzero(ready)

    def judge(self, nodes: Ints) -> None:
        tests, tolerance = self.tests, self.settings.tolerance
        children, starts = tests.children(nodes), np.cumsum(tests.branches[nodes]) - tests.branches[nodes]
        as_subtree, as_leaf = np.add.reduceat(self.as_it_stands[children], starts), self.as_leaf[nodes]
        most = np.repeat(np.maximum.reduceat(self.weight[children], starts), tests.branches[nodes])
        largest = np.maximum.reduceat(np.where(most - self.weight[children] < tolerance, children, 0), starts)
        as_branch = np.full(len(nodes), np.inf)
        if self.settings.subtree_raising:
            as_branch, deep = as_leaf.copy(), tests.branches[largest] > 0
            if deep.any():
                as_branch[deep] = self.if_raised(nodes[deep], largest[deep])

        slack = tolerance + WEKA_SLACK * self.settings.weka_rules
        prune = as_leaf < np.minimum(as_subtree, as_branch) + slack
        lift = ~prune & (as_branch < as_subtree + slack)
        outcomes = np.where(prune, "prune", np.where(lift, "raise", "keep"))
        columns = (nodes, outcomes, as_subtree, as_leaf, as_branch, largest)
        self.decisions += map(Decision, *(column.tolist() for column in columns))

        self.unsettled[nodes], self.as_it_stands[nodes] = False, np.where(prune, as_leaf, as_subtree)
        tests.branches[nodes[prune]] = 0
        if lift.any():  # a raised subtree has new rows, so all of it is judged again
            raised = nodes[lift]
            for name in self.movable:
                getattr(tests, name)[raised] = getattr(tests, name)[largest[lift]]
            self.parent[tests.children(raised)] = np.repeat(raised, tests.branches[raised])
            self.pour(self.rows_at(raised), raised)

    def rows_at(self, nodes: Ints) -> Flow:
        return Flow.join([self.rows[node] for node in nodes.tolist()])

    def if_raised(self, nodes: Ints, largest: Ints) -> Floats:
        """The estimated errors of each node's largest branch, were it to get all the node's rows."""
        owner, flow, ended = np.zeros(self.nodes, np.intp), self.rows_at(nodes), []
        owner[nodes] = np.arange(len(nodes))
        flow, level = flow.at(largest[owner[flow.node]]), largest
        while len(level):
            owner[level] = owner[self.parent[level]]
            flow, leaves = self.tests.descend(self.sample.cells, flow)
            ended.append(leaves)
            level = self.tests.children(level)
        tally = self.sample.summarise(Flow.join(ended), self.nodes).tally
        return sums_by(owner, estimated_errors(tally, self.settings), len(nodes))
