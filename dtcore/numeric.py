"""Splitting on a numeric feature: try a cut between every two neighbouring values."""

from dataclasses import dataclass

import numpy as np

from dtcore.arrays import record_holder
from dtcore.level import Offers, Runs
from dtcore.sample import Sample
from dtcore.table import Bools, Floats, Ints

WEKA_GAP = 1e-5  # J48 never separates values that are closer than this
POWERS_OF_TEN = np.array([float(10**n) for n in range(300)])


@dataclass(frozen=True)
class Cuts:
    """Cuts after the given places of some runs."""

    runs: Runs
    place: Ints
    run: Ints
    branches: Floats  # class × (≤, >) × cut

    @classmethod
    def after(cls, runs: Runs, place: Ints) -> "Cuts":
        count, running = runs.count(place), runs.running
        here = running.take(place + 1, axis=1)
        branches = np.empty((len(here), 2, len(place)))
        np.subtract(here, running.take(runs.starts, axis=1).repeat(count, axis=1), out=branches[:, 0])
        np.subtract(running.take(runs.ends, axis=1).repeat(count, axis=1), here, out=branches[:, 1])
        branches *= runs.grain.repeat(count, axis=1)[:, None]
        return cls(runs, place, np.arange(len(runs)).repeat(count), branches)

    def __getitem__(self, which: Ints) -> "Cuts":
        return Cuts(self.runs, self.place[which], self.run[which], self.branches.take(which, axis=2))

    def neighbours(self) -> tuple[Floats, Floats]:
        return value_at(self.runs, self.run, self.place), value_at(self.runs, self.run, self.place + 1)

    def scores(self) -> Floats:
        split, settings = self.runs.two_way(self.run, self.branches), self.runs.level.settings
        if settings.cut_by == "gain_ratio":
            return np.nan_to_num(split.gain_ratio(settings.missing_outcome))
        return split.gain

    def eligible(self) -> Bools:
        """Whether the settings allow each cut."""
        level = self.runs.level
        sizes = level.criterion.weight(self.branches[: level.width])
        fits = sizes.min(axis=0) > least_side(self.runs)[self.run] - level.settings.tolerance
        if level.min_rows > 1 or level.min_weight:
            fits &= self.runs.large_enough(self.run, self.branches).all(axis=0)
        if level.settings.weka_rules:
            low, high = self.neighbours()
            fits &= low + WEKA_GAP < high
        return fits


def value_at(runs: Runs, run: Ints, place: Ints) -> Floats:
    flow, cells = runs.level.flow, runs.level.sample.cells
    return cells.take(runs.feature.take(run) * cells.shape[1] + flow.row.take(runs.position.take(place)))


def least_side(runs: Runs) -> Floats:
    """The weight each side needs. J48 raises it to a tenth of the known weight per class, up to 25."""
    level = runs.level
    least = np.full(len(runs), float(level.settings.min_branch_weight))
    if not level.settings.weka_rules:
        return least
    tenth = 0.1 * level.criterion.weight(runs.known[: level.width]) / level.width
    return np.where(tenth - least < level.settings.tolerance, least, np.minimum(tenth, 25))


def between_values(runs: Runs) -> Bools:
    """The places followed by a larger known value: m different values give m - 1 cuts."""
    cut = runs.last_of_value.copy()
    cut[:-1] &= ~runs.missing[1:]
    cut[runs.ends - 1] = False
    return cut


def inside_one_class(runs: Runs, cut: Bools) -> Bools:
    """Cuts between two rows of one class. None beats both its neighbours (Fayyad and Irani, 1992)."""
    labels = runs.level.labels.take(runs.position)
    inside = np.zeros_like(cut)
    inside[1:-1] = (labels[1:-1] == labels[2:]) & cut[:-2] & cut[2:]
    return inside


def midpoint(low: Floats, high: Floats) -> Floats:
    """(a + b) / 2, or a where rounding would make that b."""
    middle = low / 2 + high / 2
    return np.where(middle < high, middle, low)


def tidy_midpoint(low: Floats, high: Floats) -> Floats:
    """The midpoint as on paper: 0.15 between 0.1 and 0.2, not 0.15000000000000002."""
    middle, size = midpoint(low, high), np.maximum(high, -low)
    scale = POWERS_OF_TEN.take(13 - np.floor(np.log10(size)).astype(np.intp), mode="clip")  # 14 digits
    tidy = np.rint(middle * scale) / scale
    return np.where((low < tidy) & (tidy < high), tidy, middle)


def data_value(values: Floats, middle: Floats) -> Floats:
    """C4.5's threshold: the largest value in the whole table that is not above the midpoint."""
    return values[values.searchsorted(middle, side="right") - 1]


def weka_value(sample: Sample, feature: int, middle: Floats, tolerance: float) -> Floats:
    """J48's form of the same. Among values closer together than its tolerance, the rows' order decides."""
    values = sample.ranking[0][feature]
    at = values.searchsorted(middle + 2 * tolerance, side="right") - 1
    while (over := values[at] - middle >= tolerance).any():
        at -= over
    found = values[at]
    if len(crowded := np.flatnonzero((at > 0) & (found - values[at - 1] <= tolerance))):
        apart = np.flatnonzero(np.diff(values, prepend=-np.inf) > tolerance)
        for i, first in zip(crowded, apart[apart.searchsorted(at[crowded], side="right") - 1], strict=True):
            met = values[first + sample.first_rows[feature][first : at[i] + 1].argsort()]
            found[i] = met[record_holder(met, tolerance, -np.inf)]
    return found


def thresholds(cuts: Cuts) -> Floats:
    sample, settings = cuts.runs.level.sample, cuts.runs.level.settings
    found = (midpoint if settings.weka_rules else tidy_midpoint)(*cuts.neighbours())
    if settings.threshold == "data-value":
        for j in cuts.runs.features.tolist():
            own = cuts.runs.feature[cuts.run] == j
            if settings.weka_rules:
                found[own] = weka_value(sample, j, found[own], settings.tolerance)
            else:
                found[own] = data_value(sample.ranking[0][j], found[own])
    return found


def mdl_correction(cuts: Ints, weight: Floats) -> Floats:
    """Naming one of T cuts costs log₂ T bits, shared among the node's rows (Quinlan, 1996)."""
    return np.log2(cuts) / weight


def best_cuts(runs: Runs, wanted: Floats, random: np.random.Generator) -> Offers:
    """Each run's best cut, or the one at its `wanted` threshold where that is not NaN."""
    level, settings = runs.level, runs.level.settings
    if settings.splitter == "random":
        every, known = np.arange(len(runs)), np.add.reduceat(~runs.missing, runs.starts, dtype=np.intp)
        low, high = value_at(runs, every, runs.starts), value_at(runs, every, runs.starts + known - 1)
        wanted = np.where(np.isnan(wanted), low + random.random(len(runs)) * (high - low), wanted)
    limited, free = level.limits_branches or settings.weka_rules, np.isnan(wanted)

    cut = between_values(runs)
    if level.sample.classes and free.all() and not (limited or settings.mdl_correction):
        cut &= ~inside_one_class(runs, cut)
    cuts = Cuts.after(runs, np.flatnonzero(cut))
    if limited:
        cuts = cuts[np.flatnonzero(cuts.eligible())]
    eligible = cuts.place
    if not free.all():
        (low, high), at = cuts.neighbours(), wanted[cuts.run]
        cuts = cuts[np.flatnonzero(np.isnan(at) | ((low <= at) & (at < high)))]
    best = cuts[runs.best_of(cuts.run, cuts.scores())]
    threshold = np.where(free[best.run], thresholds(best), wanted[best.run])
    split = runs.two_way(best.run, best.branches)
    toll = mdl_correction(runs.count(eligible)[best.run], split.weight) if settings.mdl_correction else None
    return Offers(best.run, split, threshold=threshold, correction=toll)
