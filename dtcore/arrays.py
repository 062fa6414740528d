"""Helpers for arrays that hold many runs one after another, such as one run of scores per node."""

import numpy as np

from dtcore.table import Floats, Ints


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """The runs start, start + 1, ... joined end to end.

    >>> ranges(np.array([10, 20]), np.array([2, 3])).tolist()
    [10, 11, 20, 21, 22]
    """
    return np.arange(lengths.sum()) + (starts - (lengths.cumsum() - lengths)).repeat(lengths)


def sums_by(group: Ints, values: Floats, groups: int) -> Floats:
    """The sum of the values in each group.

    >>> sums_by(np.array([0, 2, 0]), np.array([1, 5, 0.5]), 3).tolist()
    [1.5, 0.0, 5.0]
    """
    return np.bincount(group, values, groups).astype(float, copy=False)


def record_holder(scores: Floats, tolerance: float, record: float) -> int:
    """The position of the last score to beat the standing record by more than the tolerance, or else 0.

    >>> record_holder(np.array([5, 5.6, 6.2, 6.8]), 1, 0)
    2
    """
    holder = 0
    for at in np.flatnonzero(scores == np.maximum.accumulate(scores)).tolist():
        if scores[at] - record > tolerance:
            record, holder = scores[at], at
    return holder


def first_best(scores: Floats, starts: Ints, tolerance: float, by_record: bool = False) -> Ints:
    """For each run of scores, the position of the best. The earliest wins a tie.

    >>> first_best(np.array([1, 3, 3, 5, 4.0]), np.array([0, 3]), 1e-9).tolist()
    [1, 3]

    With `by_record`, as in J48, a score wins only by beating the standing record by more than
    the tolerance. That differs when scores creep up in steps smaller than the tolerance.
    """
    ends = np.concatenate([starts[1:], [len(scores)]])
    best = np.maximum.reduceat(scores, starts)

    def first_within(gap: float) -> Ints:
        close = (scores >= (best - gap).repeat(ends - starts)).nonzero()[0]
        return close[close.searchsorted(starts)]

    first = first_within(tolerance)
    if by_record:
        for run in np.flatnonzero(first_within(2 * tolerance) != first):
            first[run] = starts[run] + record_holder(scores[starts[run] : ends[run]], tolerance, 0.0)
    return first
