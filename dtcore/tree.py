"""A finished tree. It is stored as arrays in level order, and `tree[i]` reads one node from them."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from dtcore.cases import Cases
from dtcore.criteria import CRITERIA, shares
from dtcore.picks import Branch, label
from dtcore.routing import Groups, Tests
from dtcore.sample import Flow, Sample, Summary, majority
from dtcore.scoring import Scores, Verdict
from dtcore.settings import Choice, Path, Settings
from dtcore.stopping import Reason
from dtcore.table import Column, Floats, Ints

if TYPE_CHECKING:
    import pandas as pd
    from numpy.typing import NDArray

ROWS_AT_ONCE = 30_000  # when predicting: it suits the cache, and fractions of rows can't fill the memory


def branches_of(feature: Column, groups: Groups, split: int) -> list[Branch]:
    if feature.kind == "numeric":
        return ["<=", ">"]
    if len(groups.keys):
        return [[feature.values[code] for code in side] for side in groups.members(split)]
    return [[value] for value in feature.values]


@dataclass(frozen=True)
class Candidate:
    """One feature's split at one node. A measure is None where it is undefined."""

    feature: str
    column: int  # the feature's place among the features
    verdict: Verdict
    threshold: float | None
    conditional: float | None
    gain: float | None
    split_info: float | None
    gain_ratio: float | None
    correction: float | None

    @classmethod
    def of(cls, scores: Scores, line: int, column: int, features: Sequence[Column]) -> Candidate:
        *numbers, verdict = (table.item(line, column) for table in vars(scores).values())
        measures = (None if math.isnan(number) else number for number in numbers)
        return cls(features[column].name, column, Verdict(verdict), *measures)


@dataclass(frozen=True)
class Pick:
    """A choice by hand, and the split it overruled (None if the node would have been a leaf)."""

    choice: Choice
    best: Candidate | None


@dataclass(frozen=True, eq=False, repr=False)
class Tree:
    sample: Sample
    settings: Settings
    tests: Tests
    summary: Summary
    reason: Ints
    line: Ints  # each node's line in `scores`, or -1 if its features were not scored
    scores: Scores
    picked: dict[int, Pick]  # by line

    def __len__(self) -> int:
        return len(self.reason)

    def __getitem__(self, node: int) -> Node:
        return Node(self, range(len(self))[node])

    def __iter__(self) -> Iterator[Node]:
        return (Node(self, node) for node in range(len(self)))

    def __repr__(self) -> str:
        size = f"{len(self)} nodes, {self.leaves} leaves, depth {self.depth[-1]}"
        return f"<{self.settings.method} tree: {size}>"

    def _repr_svg_(self) -> str:
        from dtcore.explain.drawing import notebook_svg  # the one upward import: a notebook asks the tree

        return notebook_svg(self)

    @property
    def leaves(self) -> int:
        return int((self.tests.branches == 0).sum())

    @cached_property
    def parent(self) -> Ints:
        return np.append(-1, np.repeat(np.arange(len(self)), self.tests.branches))

    @cached_property
    def levels(self) -> list[slice]:
        """The node numbers at each depth."""
        ends, levels = (self.tests.first_child + self.tests.branches).tolist(), [slice(0, 1)]
        while levels[-1].stop < len(self):
            levels.append(slice(levels[-1].stop, ends[levels[-1].stop - 1]))
        return levels

    @cached_property
    def depth(self) -> Ints:
        return np.repeat(np.arange(len(self.levels)), [level.stop - level.start for level in self.levels])

    @cached_property
    def impurity(self) -> Floats:
        return CRITERIA[self.settings.criterion].impurity(self.summary.tally)

    @cached_property
    def answers(self) -> Floats:
        """Class × node shares, or one line of means. An empty node answers as its parent does."""
        answers = shares(self.summary.tally) if self.sample.classes else self.summary.mean[None].copy()
        for node in np.flatnonzero(self.summary.weight == 0).tolist():
            answers[:, node] = answers[:, self.parent[node]]
        return answers

    @cached_property
    def outcome(self) -> NDArray[Any]:
        """What each node would predict as a leaf: a class's number, or a mean."""
        return self.decide(self.answers)

    def decide(self, answers: Floats) -> NDArray[Any]:
        return majority(answers, 1e-9) if self.sample.classes else answers[0]

    def over_leaves(self, values: Floats) -> Floats:
        """For each node, the sum of `values` over the leaves beneath it."""
        sums = np.where(self.tests.branches == 0, values, 0.0)
        for level in self.levels[:0:-1]:
            np.add.at(sums, self.parent[level], sums[level])
        return sums

    def find(self, path: Path) -> Node:
        """The node at a path or, if the tree has changed, its nearest ancestor that is still there."""
        node = self[0]
        for test in path:
            child = next((child for child in node.children if child.test == test), None)
            if child is None:
                break
            node = child
        return node

    def endings(self, cells: Floats) -> Iterator[Flow]:
        """Where rows end, a batch at a time: at leaves or, with an unseen value, where it is tested."""
        pending, is_leaf = [Flow.at_root(cells.shape[1])], self.tests.branches == 0
        at_once = max(1, min(ROWS_AT_ONCE, 3_000_000 // max(1, self.tests.branches.max())))
        while pending:
            flow = pending.pop()
            if len(flow) > at_once:
                pending += [flow[: len(flow) // 2], flow[len(flow) // 2 :]]
                continue
            # Taking rows out costs as much as a step, so they wait at their leaves until there are many.
            if 3 * np.count_nonzero(ended := is_leaf.take(flow.node)) >= len(flow):
                yield flow.where(ended)
                flow = flow.where(~ended)
            if len(flow):
                moved, unseen = self._waiting.step(cells, flow, self.summary.weight)
                pending.append(moved)
                if len(unseen):
                    yield unseen

    @cached_property
    def _waiting(self) -> Tests:
        return self.tests.with_waiting_leaves()

    def answer(self, cells: Floats) -> Floats:
        """Class × row probabilities, or one line of numbers: the leaves' answers, weighted."""
        answers = np.zeros((len(self.answers), cells.shape[1]))
        for flow in self.endings(cells):
            for total, of_node in zip(answers, self.answers, strict=True):
                np.add.at(total, flow.row, flow.weight * of_node.take(flow.node))
        return answers

    def predict(self, cases: Any) -> NDArray[Any]:
        """One label, or number, for each row of a DataFrame or file."""
        outcome = self.decide(self.answer(Cases.read(cases, self.sample).cells))
        return np.array(self.sample.classes, dtype=object)[outcome] if self.sample.classes else outcome

    def predict_proba(self, cases: Any) -> pd.DataFrame:
        """The probability of each class, one column per class."""
        import pandas as pd  # only here: the command line starts faster without it

        answers = self.answer(Cases.read(cases, self.sample, classes_only=True).cells)
        index = cases.index if isinstance(cases, pd.DataFrame) else None
        return pd.DataFrame(answers.T, index=index, columns=list(self.sample.classes))

    def to_dict(self) -> dict[str, Any]:
        """The tree and its candidates' scores, ready for JSON."""
        table = self.sample.table
        return {
            "format": 1,
            "method": self.settings.method,
            "target": table.target_name,
            "rows": round(self.sample.weight),
            "columns": [{"name": column.name, "kind": column.kind} for column in table.columns],
            "nodes": [node.to_dict() for node in self],
        }


@dataclass(frozen=True)
class Node:
    tree: Tree
    id: int

    @property
    def parent(self) -> Node | None:
        return Node(self.tree, int(self.tree.parent[self.id])) if self.id else None

    @property
    def children(self) -> list[Node]:
        first, count = int(self.tree.tests.first_child[self.id]), int(self.tree.tests.branches[self.id])
        return [Node(self.tree, child) for child in range(first, first + count)]

    @property
    def lineage(self) -> list[Node]:
        """The nodes from the root down to this one."""
        nodes = [self]
        while (parent := nodes[-1].parent) is not None:
            nodes.append(parent)
        return nodes[::-1]

    @property
    def depth(self) -> int:
        return int(self.tree.depth[self.id])

    @property
    def is_leaf(self) -> bool:
        return not self.tree.tests.branches[self.id]

    @property
    def leaf_reason(self) -> str | None:
        return Reason(self.tree.reason[self.id]).name.lower() if self.is_leaf else None

    @property
    def feature(self) -> str | None:
        return None if self.is_leaf else self.tree.sample.features[self.tree.tests.feature[self.id]].name

    @property
    def threshold(self) -> float | None:
        threshold = float(self.tree.tests.threshold[self.id])
        return None if self.is_leaf or math.isnan(threshold) else threshold

    @property
    def branch(self) -> Branch | None:
        """The outcome of the parent's test that leads here."""
        if not self.id:
            return None
        tests, parent = self.tree.tests, self.tree.parent[self.id]
        feature, place = self.tree.sample.features[tests.feature[parent]], self.id - tests.first_child[parent]
        if feature.kind == "nominal" and not len(tests.groups.keys):
            return [feature.values[place]]  # without listing a thousand others
        return branches_of(feature, tests.groups, tests.split[parent])[place]

    @property
    def test(self) -> tuple[str, str]:
        """The last step of this node's path."""
        return str(self.parent and self.parent.feature), label(self.branch or "")

    @property
    def path(self) -> Path:
        return tuple(node.test for node in self.lineage[1:])

    @property
    def weight(self) -> float:
        return float(self.tree.summary.weight[self.id])

    @property
    def counts(self) -> dict[str, float]:
        """The weight of each class; empty for a numeric target."""
        return dict(zip(self.tree.sample.classes, self.tree.summary.tally[:, self.id].tolist(), strict=False))

    @property
    def impurity(self) -> float:
        return float(self.tree.impurity[self.id])

    @property
    def prediction(self) -> str | float:
        classes, outcome = self.tree.sample.classes, self.tree.outcome[self.id]
        return classes[outcome] if classes else float(outcome)

    @property
    def candidates(self) -> list[Candidate]:
        """Every feature, in column order, if the node was scored at all."""
        line, features = int(self.tree.line[self.id]), self.tree.sample.features
        return [Candidate.of(self.tree.scores, line, j, features) for j in range(len(features)) if line >= 0]

    @property
    def pick(self) -> Pick | None:
        return self.tree.picked.get(int(self.tree.line[self.id]))

    def to_dict(self) -> dict[str, Any]:
        measures = ("feature", "threshold", "conditional", "gain", "split_info", "gain_ratio")
        return {
            "id": self.id,
            "parent": self.parent and self.parent.id,
            "branch": self.branch,
            "weight": self.weight,
            "counts": self.counts,
            "impurity": self.impurity,
            "prediction": self.prediction,
            "feature": self.feature,
            "threshold": self.threshold,
            "leaf_reason": self.leaf_reason,
            "candidates": [
                {**{name: getattr(c, name) for name in measures}, "verdict": c.verdict.name.lower()}
                for c in self.candidates
                if c.verdict > Verdict.TOO_SMALL
            ],
        }
