"""CART's cost-complexity pruning: cut the node that saves the least cost per leaf, again and again."""

import heapq
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from dtcore.pruning.decisions import Decision, Pruning
from dtcore.sample import errors
from dtcore.stopping import Reason
from dtcore.table import Floats
from dtcore.tree import Tree


def leaf_costs(tree: Tree) -> Floats:
    """C(t) for every node, as the setting `ccp_cost` measures it."""
    kind, summary = tree.settings.ccp_cost, tree.summary
    costs = errors(summary.tally) if kind == "error" else summary.weight * tree.impurity
    return costs if kind == "total" else costs / tree.sample.weight


def link_strength(as_leaf: float, as_subtree: float, leaves: float) -> float:
    """g(t) = (C(t) - C(Tₜ)) / (|Tₜ| - 1): the α at which the subtree stops paying for its leaves."""
    saved = as_leaf - as_subtree
    return saved / (leaves - 1) if saved > 1e-12 * as_leaf else 0.0


def weakest_links(tree: Tree) -> Iterator[Decision]:
    """Every cut from the full tree to the root alone. Links of equal strength share one α."""
    costs = leaf_costs(tree)
    as_leaf, as_subtree = costs.tolist(), tree.over_leaves(costs).tolist()
    leaves, parent = tree.over_leaves(np.ones(len(tree))).tolist(), tree.parent.tolist()

    def link(node: int) -> tuple[float, int]:
        # Rounded, so that equal links tie and the higher node goes first.
        return float(f"{link_strength(as_leaf[node], as_subtree[node], leaves[node]):.11e}"), node

    heap, alpha = sorted(map(link, np.flatnonzero(tree.tests.branches).tolist())), 0.0
    while heap:
        known = heapq.heappop(heap)
        node, ancestors = known[1], []
        # A cut below a node only strengthens it, so a stale entry can wait until it comes up.
        if link(node) != known:
            heapq.heappush(heap, link(node))
            continue
        above = parent[node]
        while above >= 0 and leaves[above] > 1:
            ancestors.append(above)
            above = parent[above]
        if above >= 0:
            continue  # it went with an ancestor
        strength = link_strength(as_leaf[node], as_subtree[node], leaves[node])
        alpha = strength if strength > alpha * (1 + 1e-9) else alpha
        yield Decision(node, "prune", as_subtree[node], as_leaf[node], alpha=alpha)
        dearer, fewer = as_leaf[node] - as_subtree[node], leaves[node] - 1
        for changed in (node, *ancestors):
            as_subtree[changed] += dearer
            leaves[changed] -= fewer


def whole_sequence(tree: Tree) -> Pruning:
    return Pruning("cost-complexity", tree, list(weakest_links(tree)), Reason.CCP_ALPHA)


def up_to(sequence: Pruning, alpha: float) -> Pruning:
    cuts = [cut for cut in sequence.decisions if cut.alpha <= alpha * (1 + 1e-12)]
    return replace(sequence, decisions=cuts)
