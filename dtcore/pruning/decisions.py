"""What a pruning rule decided, and the tree after any number of its decisions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from dtcore.arrays import ranges
from dtcore.routing import Tests
from dtcore.sample import Sample, Summary
from dtcore.stopping import Reason
from dtcore.table import Ints
from dtcore.tree import Tree


class Decision(NamedTuple):
    """The rule's own measure with the node as a subtree and as a leaf, and what followed."""

    node: int  # in the tree that the rule started from
    outcome: Literal["keep", "prune", "raise"]
    as_subtree: float
    as_leaf: float
    as_branch: float = np.inf  # error-based: with the largest branch raised into the node's place
    branch: int = -1  # that branch's node
    alpha: float = 0.0  # weakest link: the node's g


@dataclass(frozen=True)
class Pruning:
    rule: str  # a value of the setting `prune`, or "collapse"
    start: Tree
    decisions: Sequence[Decision]
    reason: Reason = Reason.PRUNED

    @cached_property
    def tree(self) -> Tree:
        return self.after(len(self.decisions))[0]

    def after(self, steps: int) -> tuple[Tree, Ints]:
        """The tree after the first few decisions, and for each of its nodes the place it had at the start."""
        start, tests = self.start, self.start.tests
        origin = np.arange(len(start))  # whose test stands in each place
        cut = np.zeros(len(start), dtype=bool)
        for decision in self.decisions[:steps]:
            if decision.outcome == "prune":
                cut[decision.node] = True
            elif decision.outcome == "raise":
                origin[decision.node] = origin[decision.branch]
        raised = (origin != np.arange(len(start))).any()
        if not (raised or cut.any()):
            return start, origin

        branches, levels = np.where(cut, 0, tests.branches[origin]), [np.zeros(1, np.intp)]
        while len(level := levels[-1]):
            levels.append(ranges(tests.first_child[origin[level]], branches[level]))
        place = np.concatenate(levels)
        origin, branches = origin[place], branches[place]
        tests = replace(
            tests,
            feature=tests.feature[origin],
            threshold=tests.threshold[origin],
            split=tests.split[origin],
            branches=branches,
            first_child=1 + np.cumsum(branches) - branches,
        )
        summary, reason = start.summary[place], np.where(cut[place], self.reason, start.reason[origin])
        if raised:  # a raised subtree takes in its former neighbours' rows
            summary = summarise_afresh(start.sample, tests, [len(level) for level in levels[:-1]])
            reason[~np.isclose(summary.weight, start.summary.weight[place], 1e-12, 0)] = self.reason
            reason[summary.weight == 0] = Reason.EMPTY
        return replace(start, tests=tests, summary=summary, reason=reason, line=start.line[origin]), place


def summarise_afresh(sample: Sample, tests: Tests, widths: list[int]) -> Summary:
    """Send the training rows down a tree whose levels have so many nodes each."""
    flow, first, parts = sample.root, 0, []
    for width in widths:
        parts.append(sample.summarise(flow.at(flow.node - first), width))
        flow, first = tests.descend(sample.cells, flow)[0], first + width
    return Summary.join(parts)


def deepest_first(tree: Tree) -> list[int]:
    """The nodes that have a test: the deepest level first, and left to right within a level."""
    inner = np.flatnonzero(tree.tests.branches)
    return inner[np.argsort(-tree.depth[inner], kind="stable")].tolist()
