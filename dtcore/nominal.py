"""Splitting on a nominal feature: a branch for each value, or the values in two groups."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from dtcore.criteria import Split
from dtcore.level import Offers, Runs
from dtcore.table import Bools, Floats, Ints

MOST_VALUES_TRIED_IN_FULL = 12  # 2,047 groupings


class Values:
    """The values present in each run, each with the tally of its rows."""

    def __init__(self, runs: Runs) -> None:
        ends = runs.last_of_value.nonzero()[0] + 1
        first, count = np.concatenate([[0], ends[:-1]]), runs.count(ends - 1)
        self.run, self.code = np.arange(len(runs)).repeat(count), runs.rank[first]
        self.tally = runs.sums(self.run, first, ends)  # the missing values come last and weigh nothing
        self.starts = count.cumsum() - count


def multiway(runs: Runs) -> Offers:
    level, values = runs.level, Values(runs)

    def over_branches(terms: Floats) -> Floats:
        return np.add.reduceat(terms, values.starts)

    split = Split(level.criterion, values.tally[: level.width], runs.before, runs.weight, over_branches)
    present = split.sizes > 0
    heavy = present & (split.sizes > level.settings.min_branch_weight - level.settings.tolerance)
    allowed = np.add.reduceat(heavy, values.starts, dtype=np.intp) >= 2
    if level.min_rows > 1 or level.min_weight:
        allowed[values.run[present & ~runs.large_enough(values.run, values.tally)]] = False
    return Offers(np.arange(len(runs)), split, allowed)


@cache
def all_subsets(m: int) -> Bools:
    """The 2^(m-1) - 1 ways to put m values in two groups: smaller groups and earlier values first.

    >>> all_subsets(3).astype(int).tolist()
    [[1, 0, 0], [0, 1, 0], [0, 0, 1]]
    """
    inside = (np.arange(2**m - 1, 0, -1)[:, None] >> np.arange(m - 1, -1, -1) & 1).astype(bool)
    return inside[np.argsort(inside.sum(axis=1), kind="stable")][: 2 ** (m - 1) - 1]


class Groupings:
    """Ways to put m values in two groups, for several runs that have m values each."""

    def __init__(self, tally: Floats, runs: Runs) -> None:
        """`tally` is class × run × value. `left` becomes class × run × grouping."""
        level, self.m = runs.level, tally.shape[2]
        self.order: Ints | None = None
        self.alone = level.settings.nominal_split == "one-vs-rest"
        if self.alone:
            left = tally[:, :, : self.m if self.m > 2 else 1]
        elif self.m <= MOST_VALUES_TRIED_IN_FULL:
            left = tally @ all_subsets(self.m).T.astype(float)
        else:
            # Order the values by a class's share, or by their mean, and cut that order. For two classes
            # and for squared error the best grouping is among these (Breiman and others, 1984).
            keys = tally[: level.width] if level.sample.classes else tally[1:2]
            sizes = level.criterion.weight(tally[: level.width])
            self.order = np.argsort(keys / sizes, axis=2, kind="stable")
            ordered = (np.take_along_axis(tally, order[None], axis=2) for order in self.order)
            left = np.concatenate([np.cumsum(t, axis=2)[:, :, :-1] for t in ordered], axis=2)
        right = tally.sum(axis=2, keepdims=True) - left
        self.count = left.shape[2]
        self.branches = np.stack([left, right], axis=1).reshape(len(tally), 2, -1)
        if level.sample.classes:
            np.maximum(self.branches, 0, out=self.branches)  # fractions can cancel to just below 0

    def inside(self, which: Ints) -> Bools:
        """For groupings given by their place in `branches`: which values are in the first group."""
        run, grouping = np.divmod(which, self.count)
        if self.alone:
            return grouping[:, None] == np.arange(self.m)
        if self.order is None:
            return all_subsets(self.m)[grouping]
        key, cut = np.divmod(grouping, self.m - 1)
        return np.argsort(self.order[key, run], axis=1) <= cut[:, None]


def best_groups(runs: Runs, random: np.random.Generator) -> Iterator[tuple[Offers, Ints, Ints]]:
    """The best grouping of each run, a batch at a time, with its values' codes and the side each is on."""
    level, values = runs.level, Values(runs)
    for m in np.unique(runs.values[runs.values >= 2]).tolist():
        alike = np.flatnonzero(runs.values == m)
        size = len(alike) * level.width * (2**m if m <= MOST_VALUES_TRIED_IN_FULL else m * level.width)
        for batch in np.array_split(alike, min(len(alike), 1 + size // 1_000_000)):
            at = values.starts[batch, None] + np.arange(m)
            groupings = Groupings(values.tally.take(at, axis=1), runs)
            run = np.repeat(batch, groupings.count)
            split = runs.two_way(run, groupings.branches)
            heavy = split.sizes > level.settings.min_branch_weight - level.settings.tolerance
            eligible = np.flatnonzero((heavy & runs.large_enough(run, groupings.branches)).all(axis=0))
            if level.settings.splitter == "random":
                scores = random.random(len(run))
            elif level.settings.cut_by == "gain_ratio":
                scores = np.nan_to_num(split.gain_ratio(level.settings.missing_outcome))
            else:
                scores = split.gain
            best = eligible[runs.best_of(run[eligible], scores[eligible])]
            chosen = runs.two_way(run[best], groupings.branches.take(best, axis=2))
            offers = Offers(run[best], chosen)
            yield offers, values.code[at[best // groupings.count]], (~groupings.inside(best)).astype(np.intp)
