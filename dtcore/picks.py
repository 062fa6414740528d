"""Splits picked by hand, followed down the tree as it grows."""

from collections.abc import Callable, Sequence

from dtcore.sample import Sample
from dtcore.settings import Choice

Branch = str | list[str]  # "<=", ">", or the nominal values that take the branch


def label(branch: Branch) -> str:
    """A branch as paths write it."""
    return branch if isinstance(branch, str) else "|".join(sorted(branch))


class Picks:
    """The choices whose paths match the tree so far, by the node of the present level they have reached."""

    def __init__(self, sample: Sample, choices: Sequence[Choice]) -> None:
        self.column = {feature.name: j for j, feature in enumerate(sample.features)}
        self.depth = 0
        self.waiting = [(0, choice) for choice in choices if choice.feature in self.column]

    def here(self) -> dict[int, Choice]:
        return {node: choice for node, choice in self.waiting if len(choice.path) == self.depth}

    def descend(self, children: Callable[[int], list[tuple[int, str, Branch]]]) -> None:
        """Go down a level. `children` lists a node's children as (number, feature tested, branch)."""
        self.waiting = [
            (child, choice)
            for node, choice in self.waiting
            if len(choice.path) > self.depth
            for child, feature, branch in children(node)
            if feature == choice.path[self.depth][0]
            and choice.path[self.depth][1] in (label(branch), *(branch if isinstance(branch, list) else ()))
        ]
        self.depth += 1
