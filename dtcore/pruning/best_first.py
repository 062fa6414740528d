"""max_leaf_nodes. No split depends on another branch, so best-first growing picks among the full tree's."""

import heapq

import numpy as np

from dtcore.pruning.decisions import Decision, Pruning
from dtcore.stopping import Reason
from dtcore.tree import Tree


def best_first(tree: Tree, most_leaves: int) -> Tree:
    """Make the splits in order of the impurity they remove, as long as there is room for their leaves."""
    inner = np.flatnonzero(tree.tests.branches)
    removed = np.zeros(len(tree))
    removed[inner] = tree.summary.weight[inner] * tree.scores.gain.take(tree.tests.split[inner])
    frontier, leaves, unsplit = [(0.0, 0)], 1, []
    while frontier:
        _, node = heapq.heappop(frontier)
        children = [child.id for child in tree[node].children]
        if children and leaves + len(children) - 1 > most_leaves:
            unsplit.append(Decision(node, "prune", 0, 0))
        elif children:
            leaves += len(children) - 1
            for child in children:
                heapq.heappush(frontier, (-removed[child], child))
    return Pruning("max_leaf_nodes", tree, unsplit, Reason.MAX_LEAF_NODES).tree
