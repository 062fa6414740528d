"""What the Pruning, Predict and Compare pages share."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar

import streamlit as st

from dtapp.desk import Desk
from dtcore.explain.drawing import AROUND, WHOLE
from dtcore.tree import Tree

T = TypeVar("T")
MOST_ON_PATH = 60


class Results:
    """A page's slower results, each kept until what it was made from changes."""

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.kept: dict[str, tuple[Hashable, Any]] = {}
        self.corner: Any = None

    def begin(self) -> Any:
        """The container for a run's content. Progress goes in a corner after it, and so moves nothing."""
        content, self.corner = st.container(gap="xsmall"), st.container(key="waiting")
        return content

    def get(self, name: str, source: Hashable, make: Callable[[], T]) -> T:
        if name not in self.kept or self.kept[name][0] != source:
            with self.corner, st.spinner(self.desk.say("pruning.working"), show_time=True):
                self.kept[name] = source, make()
        return self.kept[name][1]


def part_along(tree: Tree, path: Iterable[int]) -> tuple[int, ...] | None:
    """Of a large tree, a path from the root and the branches that leave it; None for a whole small tree."""
    if len(tree) <= WHOLE:
        return None
    nodes = sorted(path)[:MOST_ON_PATH]
    beside = (child.id for n in nodes if tree.tests.branches[n] <= AROUND // 2 for child in tree[n].children)
    return tuple(sorted({*nodes, *beside}))
