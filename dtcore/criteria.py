"""The formulas of the books, each written once.

The first axis of `weights` runs over the classes. Any further axes hold many nodes or splits
at once, so the same lines score one split on screen and a million thresholds. For a numeric
target the first axis holds three `sums` instead: Σw, Σwy and Σwy².
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from dtcore.table import Floats

TINY = 1e-300  # stands in for 0, so that 0/0 and 0·log 0 come out as 0, as the books define them


def total(weights: Floats) -> Floats:
    return weights.sum(axis=0)


def shares(weights: Floats) -> Floats:
    """pₖ = |Cₖ| / |D|."""
    return weights / (total(weights) + TINY)


def information(p: Floats) -> Floats:
    """-p log₂ p: one term of an entropy."""
    return 0.0 - p * np.log2(p + TINY)


def entropy(weights: Floats) -> Floats:
    """H(D) = -Σ p log₂ p, in bits.

    >>> float(entropy(np.array([9, 5])).round(3))
    0.94
    """
    return total(information(shares(weights)))


def gini(weights: Floats) -> Floats:
    """Gini(D) = 1 - Σ p², which is Σ p(1 - p).

    >>> float(gini(np.array([9, 5])).round(3))
    0.459
    """
    square = total(weights) ** 2
    return (square - np.einsum("k...,k...->...", weights, weights)) / (square + TINY)


def error_rate(weights: Floats) -> Floats:
    """Error(D) = 1 - max p: the share of rows outside the majority."""
    p = shares(weights)
    return total(p) - p.max(axis=0)


def variance(sums: Floats) -> Floats:
    """Var(D) = mean of y² - (mean of y)². Centre y first, or the subtraction loses every digit."""
    mean, mean_square = sums[1:] / (sums[0] + TINY)
    spread = mean_square - mean**2
    return np.where(spread > 1e-13 * mean_square, spread, 0.0)  # anything smaller is rounding noise


def standard_deviation(sums: Floats) -> Floats:
    return np.sqrt(variance(sums))


@dataclass(frozen=True)
class Criterion:
    """A measure of how mixed a set of rows is."""

    impurity: Callable[[Floats], Floats]
    power: int = 0  # if the target is in metres, the impurity is in metres to this power; 0 for classes

    def weight(self, weights: Floats) -> Floats:
        """|D|."""
        return weights[0] if self.power else total(weights)


CRITERIA = {
    "entropy": Criterion(entropy),
    "gini": Criterion(gini),
    "error": Criterion(error_rate),
    "squared_error": Criterion(variance, power=2),
    "sdr": Criterion(standard_deviation, power=1),
}


class Split:
    """A node's rows parted into branches, and what that is worth.

    `branches` is a class × branch table of the rows whose value is known, and `before` their
    impurity taken together. `weight` is the node's whole weight, rows with a missing value too.

    >>> outlook = np.array([[2, 4, 3], [3, 0, 2]])
    >>> split = Split(CRITERIA["entropy"], outlook, entropy(np.array([9, 5])), np.array(14))
    >>> [float(x.round(3)) for x in (split.conditional, split.gain, split.split_info(), split.gain_ratio())]
    [0.694, 0.247, 1.577, 0.156]
    """

    def __init__(
        self,
        criterion: Criterion,
        branches: Floats,
        before: Floats,
        weight: Floats,
        over_branches: Callable[[Floats], Floats] = total,
    ) -> None:
        self.weight, self.over_branches = weight, over_branches
        self.sizes = criterion.weight(branches)  # |Dᵥ|
        self.known = over_branches(self.sizes) + TINY
        self.rho = self.known / weight  # ρ: the share of rows whose value is known
        # H(D|A) = Σ |Dᵥ|/|D| · H(Dᵥ)
        self.conditional = over_branches(self.sizes * criterion.impurity(branches)) / self.known
        # Gain(D, A) = ρ · (H(D) - H(D|A)), never negative but for rounding
        self.gain = np.maximum(self.rho * (before - self.conditional), 0.0)

    def split_info(self, missing_outcome: bool = False) -> Floats:
        """-Σ |Dᵥ|/|D| log₂ |Dᵥ|/|D|. Quinlan counts the rows with a missing value as one more branch."""
        known = (self.over_branches(information(self.sizes)) - information(self.known)) / self.known
        if missing_outcome:
            rho = np.minimum(self.rho, 1.0)
            return rho * known + information(rho) + information(1 - rho)
        return known

    def gain_ratio(self, missing_outcome: bool = False) -> Floats:
        """Gain over split information; NaN where that is 0."""
        split_info = self.split_info(missing_outcome)
        return self.gain / np.where(split_info > 0, split_info, np.nan)
