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
        self.limits_branches = self.min_rows > 1 or self.min_weight > 0 or settings.min_branch_weight > 0
        self.unit = np.ones(self.nodes)  # what a score of 1 is in the target's units
        if sample.classes:
            self.labels = sample.labels.take(flow.row).astype(np.min_scalar_type(len(sample.classes)))
            tally = (self.labels == np.arange(len(sample.classes))[:, None]) * flow.weight
        else:
            # In each node's own standard units, 1e9 + small and 1e-6 are as exact as any other target.
            spread = standard_deviation(summary.tally)
            z = (sample.y[flow.row] - summary.mean[flow.node]) / spread[flow.node]
            tally = np.stack([flow.weight, flow.weight * z, flow.weight * z * z])
            self.unit = spread**self.criterion.power
        self.width, most = len(tally), summary.weight[None]
        if self.min_rows > 1:  # this limit counts rows and not weight, so a last line counts them
            tally = np.vstack([tally, sample.counts[flow.row]])
            most = np.vstack([most.repeat(self.width, axis=0), summary.rows])
        # Each row's tally in whole grains, 2⁶¹ of them to a node. Integers add up faster than floats, and
        # exactly, so a sum is the same in any order and owes nothing to the nodes before it.
        self.grain = np.ldexp(1.0, np.maximum(np.frexp(most)[1] - 61, -1000))
        self.grains = np.ceil(tally / self.grain.take(flow.node, axis=1)).astype(np.intp)

    def sort_by(self, features: Ints) -> tuple[Ints, Ints, int]:
        """For each feature in turn, the rows' positions in order of node and value, and the values' ranks.

        Missing values come last at their node. The rank that they have is returned too.
        """
        flow, (values, ranks) = self.flow, self.sample.ranking
        rank_bits, position_bits = max(len(values[j]) for j in features).bit_length(), len(flow).bit_length()
        missing = (1 << rank_bits) - 1  # what the rank -1 becomes
        # Packed into one integer, (node, rank, position) sorts several times faster.
        short = self.nodes << (rank_bits + position_bits) < 2**31
        keys = np.empty((len(features), len(flow)), np.int32 if short else np.int64)
        for line, j in zip(keys, features, strict=True):
            line[:] = ranks[j].take(flow.row) & missing
        keys <<= position_bits
        keys |= (flow.node << (rank_bits + position_bits) | np.arange(len(flow))).astype(keys.dtype)
        keys.sort(axis=1)
        position = keys.ravel() & ((1 << position_bits) - 1)
        return position.astype(np.intp, copy=False), keys.ravel() >> position_bits & missing, missing


class Runs:
    """Every node's rows in the order of each of some features. Run f × nodes + n is node n by feature f."""

    def __init__(self, level: Level, features: Ints) -> None:
        self.level, self.features = level, features
        self.node = np.arange(len(features) * level.nodes) % level.nodes
        self.feature = features.repeat(level.nodes)
        self.ends = level.sizes[self.node].cumsum()
        self.starts = self.ends - level.sizes[self.node]
        self.position, self.rank, missing_rank = level.sort_by(features)
        self.missing = self.rank == missing_rank

        # The sums up to each place. They may wrap round past 2⁶³, but differences within a run stay right.
        self.running = np.empty((len(level.grains), len(self.rank) + 1), np.intp)
        self.running[:, 0] = 0
        for sums, grains in zip(self.running[:, 1:], level.grains, strict=True):
            grains.take(self.position, out=sums, mode="wrap")  # the default mode would work on a copy
            if level.sample.has_missing:
                sums *= ~self.missing
            sums.cumsum(out=sums)
        self.grain = level.grain.take(self.node, axis=1)
        self.known = self.sums(np.arange(len(self)), self.starts, self.ends)
        self.before = level.criterion.impurity(self.known[: level.width])
        self.weight = level.summary.weight[self.node]

        self.last_of_value = np.empty(len(self.rank), dtype=bool)
        np.not_equal(self.rank[:-1], self.rank[1:], out=self.last_of_value[:-1])
        self.last_of_value[self.ends - 1] = True
        self.values = np.add.reduceat(self.last_of_value & ~self.missing, self.starts, dtype=np.intp)

    def __len__(self) -> int:
        return len(self.starts)

    def sums(self, run: Ints, starts: Ints, ends: Ints) -> Floats:
        """The tally of the known rows in some stretches of runs."""
        grains = self.running.take(ends, axis=1) - self.running.take(starts, axis=1)
        return grains * self.grain.take(run, axis=1)

    def count(self, places: Ints) -> Ints:
        """How many of some rising places lie in each run."""
        found = places.searchsorted(self.ends)
        found[1:] -= found[:-1]
        return found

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
        starts = np.concatenate([[True], run[1:] != run[:-1]]).nonzero()[0]
        return first_best(scores, starts, self.level.settings.tolerance, self.level.settings.weka_rules)


@dataclass(frozen=True)
class Offers:
    """The split that each of some runs puts forward."""

    run: Ints
    split: Split
    allowed: Bools | bool = True
    threshold: Floats | float = np.nan
    correction: Floats | None = None  # to take off the gain
