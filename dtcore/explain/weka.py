"""The tree's lines as J48 prints them."""

import math
from collections.abc import Iterator

from dtcore.table import number_text
from dtcore.tree import Node, Tree


def depth_first(tree: Tree) -> Iterator[Node]:
    pending = [tree[0]]
    while pending:
        node = pending.pop()
        yield node
        pending += reversed(node.children)


def _half_up(x: float, decimals: int) -> float:
    return x if abs(x) > 1e15 else math.copysign(math.floor(abs(x) * 10**decimals + 0.5) / 10**decimals, x)


def _leaf(node: Node) -> str:
    label = node.prediction if isinstance(node.prediction, str) else number_text(node.prediction)
    wrong = node.weight - node.counts.get(label, node.weight)
    return f": {label} ({_half_up(node.weight, 2)}{f'/{_half_up(wrong, 2)}' if wrong > 1e-6 else ''})"


def _test(parent: Node, branch: str | list[str]) -> str:
    if isinstance(branch, list):
        return (
            f"{parent.feature} = {branch[0]}"
            if len(branch) == 1
            else f"{parent.feature} in {{{', '.join(branch)}}}"
        )
    threshold = parent.threshold or 0.0
    # J48 rounds to six decimals. Another method's threshold may need more to part the rows.
    shown = _half_up(threshold, 6) if parent.tree.settings.weka_rules else threshold
    return f"{parent.feature} {branch} {number_text(shown)}"


def weka_text(tree: Tree) -> str:
    lines = [
        "|   " * (node.depth - 1) + _test(node.parent, node.branch) + (_leaf(node) if node.is_leaf else "")
        for node in depth_first(tree)
        if node.parent and node.branch
    ]
    return "\n".join(lines or [_leaf(tree[0])]) + "\n"
