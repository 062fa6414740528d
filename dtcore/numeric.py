"""Splitting on a numeric feature: try a cut between every two neighbouring values."""

from dataclasses import dataclass

import numpy as np

from dtcore.level import Offers, Runs
from dtcore.sample import Sample
from dtcore.table import Bools, Floats, Ints

WEKA_GAP = 1e-5  # J48 never separates values that are closer than this


@dataclass(frozen=True)
class Cuts:
    """Cuts after the given places of some runs."""

    runs: Runs
    place: Ints
    run: Ints
    branches: Floats  # class × (≤, >) × cut

    @classmethod
    def after(cls, runs: Runs, place: Ints) -> "Cuts":
        run = runs.run_of(place)
        running = np.zeros((len(runs.tally), len(runs.rank) + 1))
        np.cumsum(runs.tally, axis=1, out=running[:, 1:])
        here = running.take(place + 1, axis=1)
        branches = np.empty((len(here), 2, len(place)))
        np.subtract(here, running.take(runs.starts, axis=1).take(run, axis=1), out=branches[:, 0])
        np.subtract(running.take(runs.ends, axis=1).take(run, axis=1), here, out=branches[:, 1])
        return cls(runs, place, run, branches)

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
    """(a + b) / 2 as on paper: 0.15 between 0.1 and 0.2, not 0.15000000000000002."""
    middle = low / 2 + high / 2
    size = np.maximum(np.maximum(np.abs(low), np.abs(high)), 1e-200)
    scale = 10.0 ** np.maximum(13 - np.floor(np.log10(size)), 0)
    tidy = np.round(middle * scale) / scale
    return np.where((low < tidy) & (tidy < high), tidy, np.where(middle < high, middle, low))


def data_value(sample: Sample, feature: int, middle: Floats, tolerance: float) -> Floats:
    """C4.5's threshold: the largest value in the whole table that is not above the midpoint."""
    values = sample.ranking[0][feature]
    at = np.searchsorted(values, middle + tolerance, side="right") - 1
    found = values[at]
    for i in np.flatnonzero((at > 0) & (found - values[at - 1] <= tolerance)):
        # Among values closer together than its tolerance, J48 keeps the one that it meets first.
        cells, found[i] = sample.cells[feature], -np.inf
        for value in cells[(cells <= values[at[i]]) & (cells > values[at[i]] - WEKA_GAP)]:
            found[i] = value if value - found[i] > tolerance else found[i]
    return found


def thresholds(cuts: Cuts) -> Floats:
    level = cuts.runs.level
    found = midpoint(*cuts.neighbours())
    if level.settings.threshold == "data-value":
        tolerance = level.settings.tolerance if level.settings.weka_rules else 0.0
        for feature in cuts.runs.features:
            own = cuts.runs.feature[cuts.run] == feature
            found[own] = data_value(level.sample, feature, found[own], tolerance)
    return found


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
    tried = np.bincount(cuts.run, minlength=len(runs))
    if not free.all():
        (low, high), at = cuts.neighbours(), wanted[cuts.run]
        cuts = cuts[np.flatnonzero(np.isnan(at) | ((low <= at) & (at < high)))]
    best = cuts[runs.best_of(cuts.run, cuts.scores())]

    # A running sum carries the rounding of all that came before it, so the winners are summed afresh.
    edges = np.stack([runs.starts[best.run], best.place + 1, runs.ends[best.run]], axis=1).ravel()
    sums = np.add.reduceat(np.pad(runs.tally, ((0, 0), (0, 1))), edges, axis=1)
    branches = np.stack([sums[:, 0::3], sums[:, 1::3]], axis=1)
    threshold = np.where(free[best.run], thresholds(best), wanted[best.run])
    return Offers(best.run, runs.two_way(best.run, branches), tried[best.run], threshold=threshold)
