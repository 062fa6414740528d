"""The steps of a walkthrough.

Step 0 is the unsplit root, and each step settles one more node, in level order. If pruning
changes the tree, one last step shows the result.
"""

from dtcore.fitting import Fit
from dtcore.tree import Node


def last_step(fit: Fit) -> int:
    return len(fit.grown) + (fit.tree is not fit.grown)


def node_at(fit: Fit, step: int) -> Node:
    """The node that a step is about. Before the first node and after the last, that is the root."""
    return fit.grown[step - 1 if 0 < step <= len(fit.grown) else 0]


def level_steps(fit: Fit) -> list[int]:
    """The steps at which a whole level is settled, with the first and the last."""
    return [0, *(level.stop for level in fit.grown.levels), last_step(fit)]


def same_place(old: Fit, step: int, new: Fit, edited: bool) -> int:
    """The step that a change of table or settings leaves the user at: the same node, if it still exists.

    If it does not, an edit leads to the ancestor where the trees part, and other changes keep the number.
    """
    if step == 0:
        return 0
    if step >= last_step(old) > 1:
        return last_step(new)
    path = node_at(old, step).path
    node = new.grown.find(path)
    return node.id + 1 if edited or node.depth == len(path) else min(step, last_step(new))
