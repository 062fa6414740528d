"""A number that practice asks for, with the parts that it is made of, on the scale that the books use."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dtcore.explain.comparison import Comparison
from dtcore.table import Floats
from dtcore.tree import Candidate
from dtcore.working import Parting


@dataclass(frozen=True)
class Quantity:
    """A node's "impurity" or "mean", or a candidate's "conditional", "gain" or "gain_ratio"."""

    comparison: Comparison
    measure: str
    candidate: Candidate | None = None

    @property
    def value(self) -> float:
        node = self.comparison.node
        if self.candidate:
            return self.comparison.value(self.candidate, self.measure) or 0.0
        return float(node.prediction) if self.measure == "mean" else self.impurity

    @property
    def text(self) -> str:
        comparison, node = self.comparison, self.comparison.node
        if self.candidate:
            return comparison.text(self.candidate, self.measure)
        if self.measure == "mean":
            return comparison.style.prediction(node)
        return comparison.formulas.value(node.impurity, node.weight)

    @property
    def impurity(self) -> float:
        return self.comparison.node.impurity * self.comparison.scale(self.comparison.node.weight)

    @property
    def spread(self) -> float:
        """The standard deviation of a numeric target in the whole table."""
        root = self.comparison.node.tree.summary
        return float(np.sqrt(root.tally[2, 0] / root.weight[0]))

    @cached_property
    def parting(self) -> Parting:
        assert self.candidate
        return self.comparison.working.parting(self.candidate)

    @cached_property
    def sizes(self) -> Floats:
        """|Dᵥ| of the branches that have rows."""
        weight = self.parting.summary.weight
        return weight[weight > 0]

    @cached_property
    def branch_rows(self) -> list[tuple[Floats, Floats]]:
        """The targets and weights of the rows in each of those branches."""
        assert self.candidate
        sample, rows = self.comparison.working.sample, self.comparison.working.rows
        cells, values = (
            sample.cells[self.candidate.column, rows.row],
            sample.features[self.candidate.column].values,
        )
        if (threshold := self.candidate.threshold) is not None:
            masks = [cells <= threshold, cells > threshold]
        else:
            codes = {value: code for code, value in enumerate(values)}
            masks = [np.isin(cells, [codes[value] for value in branch]) for branch in self.parting.branches]
        return [(sample.y[rows.row[mask]], rows.weight[mask]) for mask in masks if mask.any()]
