"""Marking a typed number: right, right but for rounding, a known mistake, or just wrong."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from dtcore.explain.style import leading_zeros
from dtcore.table import Floats
from dtcore.teaching.by_hand import STEADY_HANDS, STRICT_HANDS, by_hand
from dtcore.teaching.mistakes import mistakes
from dtcore.teaching.quantity import Quantity
from dtcore.teaching.typed import Typed


@dataclass(frozen=True)
class Mark:
    result: Literal["right", "rounded", "coarse", "wrong"]
    mistake: str | None = None

    @property
    def accepted(self) -> bool:
        return self.result in ("right", "rounded")


def coarsest(quantity: Quantity) -> float:
    """The largest last digit that says enough: the second decimal, moved to suit a numeric target's scale."""
    if not quantity.comparison.formulas.regression:
        return 0.01
    scale = quantity.spread if quantity.measure == "mean" else quantity.impurity
    power = 2 if quantity.comparison.formulas.summed and quantity.measure != "mean" else 1
    least = -2 - power * leading_zeros(quantity.spread)
    return 10.0 ** max(least, round(math.log10(scale)) - 2 if scale else least)


def mark(quantity: Quantity, typed: Typed) -> Mark:
    """A typed 0.2 is read as 0.20; if it is only right as far as it goes, more digits are asked for."""
    right, coarse = quantity.value, coarsest(quantity)
    unit, noise = min(typed.unit, coarse), 1e-8 * coarse + 1e-14 * abs(right)

    def gives(values: Floats | float, slack: float = 0.0) -> bool:
        return bool((np.abs(values - typed.value) <= max(unit / 2, slack) + noise).any())

    if gives(right):
        return Mark("right")
    wrong = [(name, value) for name, value in mistakes(quantity) if abs(value - right) > noise]
    exact = {name for name, value in wrong if gives(value)}

    # A mistake can land among the rounded answers. The more digits it matches, the surer it is.
    if exact and unit < coarse:
        rounded = gives(by_hand(quantity, STEADY_HANDS if unit > coarse / 50 else STRICT_HANDS))
    else:
        ends = by_hand(quantity)
        cut_short = 0 <= (right - typed.value) * math.copysign(1, right) < unit
        # The slack is for a hand that keeps four decimals or more.
        rounded = cut_short or gives(np.clip(typed.value, ends.min(), ends.max()), 0.02 * coarse)
    if rounded:
        return Mark("rounded")
    if coarse < typed.unit <= 10 * coarse and gives(right, typed.unit / 2):
        return Mark("coarse")
    names = exact or {name for name, value in wrong if unit < coarse and gives(value, 0.15 * coarse)}
    return Mark("wrong", names.pop() if len(names) == 1 else None)
