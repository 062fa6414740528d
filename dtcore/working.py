"""Working that is too large to keep for every node. It is asked of the builder's own functions on demand."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from dtcore import numeric
from dtcore.choosing import average_gain, many_valued
from dtcore.criteria import CRITERIA, Split
from dtcore.level import Level, Runs
from dtcore.nominal import all_subsets
from dtcore.picks import Branch
from dtcore.sample import Flow, Summary
from dtcore.table import Bools, Floats
from dtcore.tree import Candidate, Node, branches_of


@dataclass(frozen=True)
class Parting:
    """How a candidate parts a node's rows. Rows with a missing value are in no branch yet."""

    branches: list[Branch]
    summary: Summary  # of each branch
    impurity: Floats  # of each branch
    known: Summary  # of all branches together
    missing: Flow
    split: Split


@dataclass(frozen=True)
class Sweep:
    """A numeric feature's score at every threshold."""

    thresholds: Floats
    eligible: Bools
    conditional: Floats
    gain: Floats
    gain_ratio: Floats
    least_side: float


class Working:
    """The arithmetic at one node of a grown tree."""

    def __init__(self, node: Node) -> None:
        self.node, self.tree, self.sample = node, node.tree, node.tree.sample
        self.criterion = CRITERIA[self.tree.settings.criterion]

    @cached_property
    def rows(self) -> Flow:
        """The rows that reach the node, in the table's order, with their weights."""
        flow = self.sample.root
        for node in self.node.lineage[1:]:
            flow, _ = self.tree.tests.descend(self.sample.cells, flow)
            flow = flow.where(flow.node == node.id)
        return flow[np.argsort(flow.row, kind="stable")].at(np.zeros(len(flow), np.intp))

    @cached_property
    def level(self) -> Level:
        return Level(self.sample, self.tree.settings, self.rows, self.tree.summary[np.array([self.node.id])])

    @property
    def average_gain(self) -> float:
        scores, line = self.tree.scores, self.tree.line[self.node.id]
        return float(average_gain(scores.gain[line], scores.verdict[line], self.sample, self.tree.settings))

    @property
    def left_out_of_average(self) -> list[str]:
        many = many_valued(self.sample, self.tree.settings)
        return [c.feature for c in self.node.candidates if many[c.column] and c.gain is not None]

    def parting(self, candidate: Candidate) -> Parting:
        sample, tests = self.sample, self.tree.tests
        number = int(self.tree.line[self.node.id]) * len(sample.features) + candidate.column
        branches = branches_of(sample.features[candidate.column], tests.groups, number)
        threshold = np.nan if candidate.threshold is None else candidate.threshold
        column, split, count = np.array([[candidate.column], [number], [len(branches)]])
        test = replace(tests, feature=column, threshold=np.array([threshold]), split=split, branches=count)
        branch = test.branch(sample.cells, self.rows)
        summary = sample.summarise(self.rows.at(branch).where(branch >= 0), len(branches))
        known = sample.summarise(self.rows.where(branch >= 0), 1)
        impurity = self.criterion.impurity
        split = Split(self.criterion, summary.tally, impurity(known.tally)[0], np.array(self.node.weight))
        return Parting(branches, summary, impurity(summary.tally), known, self.rows.where(branch < 0), split)

    def sweep(self, column: int) -> Sweep:
        runs, unit = Runs(self.level, np.array([column])), self.level.unit[0]
        cuts = numeric.Cuts.after(runs, np.flatnonzero(numeric.between_values(runs)))
        split = runs.two_way(cuts.run, cuts.branches)
        ratio = split.gain_ratio(self.tree.settings.missing_outcome)
        least = float(numeric.least_side(runs)[0])
        conditional, gain = split.conditional * unit, split.gain * unit
        return Sweep(numeric.thresholds(cuts), cuts.eligible(), conditional, gain, ratio, least)

    def groupings(self, column: int) -> tuple[list[list[str]], Floats]:
        """Each two-way grouping of a nominal feature, by its first group, and the impurity that it leaves."""
        sample, names = self.sample, self.sample.features[column].values
        rows = self.rows.where(~np.isnan(sample.cells[column, self.rows.row]))
        codes, value = np.unique(sample.cells[column, rows.row].astype(int), return_inverse=True)
        alone = self.tree.settings.nominal_split == "one-vs-rest"
        subsets = np.eye(len(codes), dtype=bool) if alone else all_subsets(len(codes))
        tallies = [sample.summarise(rows.at(1 - inside[value]), 2).tally for inside in subsets]
        split = Split(self.criterion, np.stack(tallies, axis=-1), np.zeros(1), np.ones(1))
        return [[names[code] for code in codes[inside]] for inside in subsets], split.conditional
