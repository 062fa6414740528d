"""Li Hang's algorithm 5.4: the loss C_α(T) = Σ Nₜ Hₜ + α |T|, over the leaves t."""

from dtcore.criteria import CRITERIA
from dtcore.pruning.decisions import Decision, Pruning, deepest_first
from dtcore.sample import cost
from dtcore.table import Floats
from dtcore.tree import Tree


def leaf_costs(tree: Tree) -> Floats:
    """Nₜ Hₜ for every node; for a numeric target, its summed squared error."""
    return cost(CRITERIA["entropy" if tree.sample.classes else "squared_error"], tree.summary)


def by_loss(tree: Tree) -> Pruning:
    """Fold a node whose children are all leaves, unless that raises the loss."""
    own = (leaf_costs(tree) + tree.settings.alpha).tolist()
    first, branches = tree.tests.first_child.tolist(), tree.tests.branches.tolist()
    loss, decisions = sum(term for term, n in zip(own, branches, strict=True) if not n), []
    for node in deepest_first(tree):
        children = slice(first[node], first[node] + branches[node])
        if any(branches[children]):
            continue
        change = own[node] - sum(own[children])
        fold = change <= 1e-9 * own[node]
        decisions.append(Decision(node, "prune" if fold else "keep", loss, loss + change))
        if fold:
            loss, branches[node] = loss + change, 0
    return Pruning("loss", tree, decisions)
