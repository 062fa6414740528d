"""The range of answers that right working gives when it is rounded on the way.

The calculation is done as on paper, once for each habit of rounding: at each kind of stage a hand
may keep two decimals, or three, or all. The last axis of every array runs over those habits.
"""

from itertools import product

import numpy as np

from dtcore.explain.style import leading_zeros
from dtcore.table import Floats
from dtcore.teaching.quantity import Quantity

STAGES = ("share", "log", "term", "impurity", "weight", "weighted", "result")
ALL = 14  # decimals: no rounding
MOST_TERMS = 24  # nobody rounds each term of a longer sum, and the range would take in any answer


def habits(*decimals: int) -> Floats:
    """Every way to give each stage one of these numbers of decimals, as a stage × habit table."""
    return np.array(list(product(decimals, repeat=len(STAGES))), dtype=float).T


ANY_HAND = habits(2, 3, ALL)
STEADY_HANDS = np.hstack([habits(2, ALL), habits(3, ALL), habits(4, ALL)])
STRICT_HANDS = np.hstack([habits(2), habits(3), habits(4, ALL)])


class Hand:
    def __init__(self, quantity: Quantity, decimals: Floats, halves: str, log_table: bool) -> None:
        self.quantity, self.halves, self.log_table = quantity, halves, log_table
        self.formulas, self.criterion = quantity.comparison.formulas, quantity.comparison.settings.criterion
        self.decimals = dict(zip(STAGES, decimals, strict=True))
        self.every = np.zeros(decimals.shape[1])
        if self.formulas.regression:  # of a small target, a hand keeps as many digits, not as many decimals
            for stage in ("term", "impurity", "weighted", "result"):
                power = 2 if stage == "term" or self.formulas.summed else 1
                self.decimals[stage] = self.decimals[stage] + power * leading_zeros(quantity.spread)
            self.decimals["share"] = self.decimals["share"] + leading_zeros(quantity.spread)

    def round(self, stage: str, x: Floats | float) -> Floats:
        if np.ndim(x) > 1 and len(np.asarray(x)) > MOST_TERMS:
            return x + self.every
        power = 10.0 ** np.minimum(self.decimals[stage], 200)
        scaled = np.abs(x) * power
        if self.halves == "even":
            return np.sign(x) * np.round(np.round(scaled, 7)) / power
        return np.sign(x) * np.floor(scaled + 0.5 + (1e-7 if self.halves == "up" else -1e-7)) / power

    def entropy(self, weights: Floats) -> Floats:
        parts = weights[weights > 0, None]
        p = self.round("share", parts / parts.sum())
        if self.log_table:  # log₂ 9/14 as log₂ 9 - log₂ 14, from a table of whole numbers
            log = self.round("log", np.log2(parts)) - self.round("log", np.log2(parts.sum()))
        else:
            log = self.round("log", np.log2(np.where(p > 0, p, 1)))
        return self.round("term", -p * log).sum(axis=0)

    def impurity(self, y: Floats, weights: Floats) -> Floats:
        """Of some rows. For a numeric target, the "share" stage is the mean."""
        if self.formulas.regression:
            mean = np.average(y, weights=weights)
            rounded = self.round("share", mean)
            if len(y) > MOST_TERMS:
                squares = weights @ (y - mean) ** 2 + weights.sum() * (rounded - mean) ** 2
            else:
                squares = self.round("term", weights[:, None] * (y[:, None] - rounded) ** 2).sum(axis=0)
            variance = self.round("term", squares / weights.sum())
            return self.round("impurity", squares if self.formulas.summed else np.sqrt(variance))
        counts = np.bincount(np.unique(y, return_inverse=True)[1], weights).astype(float)
        if self.criterion == "entropy":
            return self.round("impurity", self.entropy(counts))
        p = self.round("share", counts[:, None] / counts.sum())
        same = self.round("term", p**2).sum(axis=0) if self.criterion == "gini" else p.max(axis=0)
        return self.round("impurity", 1 - same)

    def answer(self, earlier: "Hand") -> Floats:
        """Up to the last rounding. The `earlier` hand works out the impurity before the split."""
        quantity, comparison = self.quantity, self.quantity.comparison
        if quantity.measure == "mean":
            return self.round("share", quantity.value)
        if not quantity.candidate:
            rows = comparison.working.rows
            return self.impurity(comparison.working.sample.y[rows.row], rows.weight)

        sizes, summed = quantity.sizes, self.formulas.summed
        if len(sizes) > MOST_TERMS:
            conditional = (
                float(quantity.parting.split.conditional) * comparison.scale(sizes.sum()) + self.every
            )
        else:
            shares = 1.0 if summed else self.round("weight", sizes[:, None] / sizes.sum())
            impurities = np.stack([self.impurity(*rows) for rows in quantity.branch_rows])
            conditional = self.round("weighted", shares * impurities).sum(axis=0)
        if quantity.measure == "conditional":
            return conditional

        before = earlier.impurity(*map(np.concatenate, zip(*quantity.branch_rows, strict=True)))
        rho = 1.0 if summed else self.round("weight", float(quantity.parting.split.rho))
        gain = rho * (before - self.round("result", conditional))
        if quantity.candidate.correction:
            gain = self.round("result", gain) - self.round("result", quantity.candidate.correction)
        if quantity.measure == "gain":
            return gain

        missing = quantity.parting.missing.weight.sum() * comparison.settings.missing_outcome
        split_info = self.round("result", self.entropy(np.append(sizes, missing)))
        return (self.round("result", gain) / np.where(split_info > 0, split_info, np.nan))[split_info > 0]


def by_hand(quantity: Quantity, hands: Floats = ANY_HAND) -> Floats:
    """The true value, and what each of these hands would get."""
    answers = [np.array([quantity.value])]
    for log_table in (False, True):
        up, down, even = (Hand(quantity, hands, halves, log_table) for halves in ("up", "down", "even"))
        answers += [up.answer(up), down.answer(down), even.answer(even), up.answer(down), down.answer(up)]
    return np.concatenate(answers)
