"""What the working of all pruning rules has in common."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from dtcore.explain.assessment import summary_grid
from dtcore.explain.document import Block, Para
from dtcore.explain.style import Style, leading_zeros, trimmed
from dtcore.pruning.decisions import Decision, Pruning
from dtcore.table import Ints
from dtcore.tree import Node, Tree

MOST_ROWS = 20


def subtree(node: Node) -> Ints:
    """A node's number and those of all beneath it."""
    levels = [np.array([node.id])]
    while len(levels[-1]):
        levels.append(node.tree.tests.children(levels[-1]))
    return np.concatenate(levels)


def leaves_under(node: Node) -> Ints:
    nodes = subtree(node)
    return nodes[node.tree.tests.branches[nodes] == 0]


class Round(ABC):
    """One rule's pass over a tree. Decisions are counted from 0."""

    def __init__(self, pruning: Pruning, style: Style) -> None:
        self.pruning, self.style, self.say = pruning, style, style.say
        self.start, self.settings = pruning.start, pruning.start.settings
        self.decisions: Sequence[Decision] = pruning.decisions

    def node_after(self, decisions: Sequence[Decision], node: int) -> Node:
        """A node of the starting tree, as it stands once these decisions are carried out."""
        tree, place = replace(self.pruning, decisions=decisions).after(len(decisions))
        return tree[int(np.flatnonzero(place == node)[0])]

    def node(self, k: int) -> Node:
        """The node that decision k is about, with its subtree as it stands just then."""
        return self.node_after(self.decisions[:k], self.decisions[k].node)

    def digits(self, first: float, *others: float) -> int:
        """Enough decimals to show a small number, and to tell it from the others."""
        least = self.style.decimals + leading_zeros(first)
        return self.style.apart(first, others, 1e-9 * abs(first), least)

    def number(self, number: float, decimals: int) -> str:
        return trimmed(self.style.number(number, decimals))

    def more(self, rows: int) -> list[Block]:
        """The note under a grid that is cut short."""
        note = self.say("pruning.first_lines", shown=MOST_ROWS, all=rows)
        return [Para(note, "note")] if rows > MOST_ROWS else []

    @abstractmethod
    def opening(self) -> list[Block]:
        """The rule, and where the tree stands before it."""

    @abstractmethod
    def working(self, k: int, node: Node) -> list[Block]:
        """Decision k, with its numbers."""

    def outcome(self) -> Para:
        before, after = self.start, self.pruning.tree
        key = "pruning.unchanged" if len(after) == len(before) else "pruning.shrunk"
        return Para(self.say(key, before=before.leaves, after=after.leaves), "verdict")

    def closing(self) -> list[Block]:
        trees: dict[str, Tree] = {
            self.say("pruning.before"): self.start,
            self.say("pruning.after"): self.pruning.tree,
        }
        return [self.outcome(), summary_grid(trees, self.style)]
