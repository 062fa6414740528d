"""The nodes of one level, arranged so that all their candidate splits are scored in one batch.

A *run* is one node's rows sorted by one feature. Sums along a run give the class × branch
table of any split of that node on that feature.
"""

from dataclasses import dataclass

import numpy as np

from dtcore.arrays import first_best
from dtcore.criteria import CRITERIA, Split, standard_deviation
from dtcore.sample import Flow, Sample, Summary
from dtcore.settings import Settings, row_count
from dtcore.table import Bools, Floats, Ints


class Level:
    """Some impure nodes, numbered from 0, with their rows."""

    def __init__(self, sample: Sample, settings: Settings, flow: Flow, summary: Summary) -> None:
        self.sample, self.settings, self.flow, self.summary = sample, settings, flow, summary
        self.criterion = CRITERIA[settings.criterion]
        self.nodes = len(summary.weight)
        self.sizes = np.bincount(flow.node, minlength=self.nodes)
        self.min_rows = row_count(settings.min_samples_leaf, sample.weight)
        self.min_weight = settings.min_weight_fraction_leaf * sample.weight
        self.unit = np.ones(self.nodes)  # what a score of 1 is in the target's units
        if sample.classes:
            self.labels = sample.labels.take(flow.row)
            tally = (self.labels == np.arange(len(sample.classes))[:, None]) * flow.weight
        else:
            # In each node's own standard units, 1e9 + small and 1e-6 are as exact as any other target.
            spread = standard_deviation(summary.tally)
            z = (sample.y[flow.row] - summary.mean[flow.node]) / spread[flow.node]
            tally = np.stack([flow.weight, flow.weight * z, flow.weight * z * z])
            self.unit = spread**self.criterion.power
        self.width = len(tally)
        # One column per row. Where a limit counts rows and not weight, a last line counts them.
        self.tally = np.vstack([tally, sample.counts[flow.row]]) if self.min_rows > 1 else tally

    @property
    def limits_branches(self) -> bool:
        return self.min_rows > 1 or self.min_weight > 0 or self.settings.min_branch_weight > 0


class Runs:
    """Every node's rows in the order of each of some features. Run f × nodes + n is node n by feature f."""

    def __init__(self, level: Level, features: Ints) -> None:
        self.level, self.features = level, features
        flow, ranks = level.flow, level.sample.ranking[1]
        self.node = np.tile(np.arange(level.nodes), len(features))
        self.feature = np.repeat(features, level.nodes)
        self.ends = np.cumsum(level.sizes[self.node])
        self.starts = self.ends - level.sizes[self.node]

        # Packed into one integer, (node, rank of the value, position) sorts several times faster.
        position_bits = len(flow).bit_length()
        rank_bits = max(len(level.sample.ranking[0][j]) for j in features).bit_length()
        self.rank_mask = (1 << rank_bits) - 1  # a missing value's rank, -1, becomes this: last in its run
        keys = np.stack([ranks[j].take(flow.row) for j in features])
        keys &= self.rank_mask
        keys <<= position_bits
        keys |= flow.node << (rank_bits + position_bits) | np.arange(len(flow))
        keys.sort(axis=1)
        self.position = keys.ravel() & ((1 << position_bits) - 1)
        self.rank = keys.ravel() >> position_bits & self.rank_mask

        self.tally = level.tally.take(self.position, axis=1)
        self.missing = self.rank == self.rank_mask
        if level.sample.has_missing:
            self.tally *= ~self.missing
        self.known = np.add.reduceat(self.tally, self.starts, axis=1)
        self.before = level.criterion.impurity(self.known[: level.width])
        self.weight = level.summary.weight[self.node]

        self.last_of_value = np.ones(len(self.rank), dtype=bool)
        np.not_equal(self.rank[:-1], self.rank[1:], out=self.last_of_value[:-1])
        self.last_of_value[self.ends - 1] = True
        self.values = np.add.reduceat(self.last_of_value & ~self.missing, self.starts, dtype=np.intp)

    def __len__(self) -> int:
        return len(self.starts)

    def run_of(self, places: Ints) -> Ints:
        """The run that each of some rising places lies in."""
        return np.repeat(np.arange(len(self)), np.diff(np.searchsorted(places, self.ends), prepend=0))

    def two_way(self, run: Ints, branches: Floats) -> Split:
        """Splits of the given runs, from their class × 2 × split tables."""
        level = self.level
        return Split(level.criterion, branches[: level.width], self.before.take(run), self.weight.take(run))

    def large_enough(self, run: Ints, branches: Floats) -> Bools:
        """Whether each branch meets the limits on a leaf, once rows with a missing value have joined it."""
        level = self.level
        size, known = (level.criterion.weight(t[: level.width]) for t in (branches, self.known))
        fits = size * self.weight[run] >= (level.min_weight - 1e-9) * known[run]
        if level.min_rows > 1:
            missing_rows = level.summary.rows[self.node] - self.known[-1]
            fits &= branches[-1] + missing_rows[run] >= level.min_rows
        return fits

    def best_of(self, run: Ints, scores: Floats) -> Ints:
        """Among splits listed run by run, the place of each run's best."""
        if not len(run):
            return run
        starts = np.flatnonzero(np.diff(run, prepend=-1))
        return first_best(scores, starts, self.level.settings.tolerance, self.level.settings.weka_rules)


@dataclass(frozen=True)
class Offers:
    """The split that each of some runs puts forward."""

    run: Ints
    split: Split
    tried: Ints  # how many splits it was the best of
    allowed: Bools | bool = True
    threshold: Floats | float = np.nan
