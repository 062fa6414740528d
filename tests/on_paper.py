"""The books' arithmetic in plain Python, with or without rounding. It shares nothing with dtcore."""

import math
from collections import Counter
from decimal import ROUND_HALF_UP, Decimal


def half_up(x, decimals):
    return float(Decimal(f"{x:.12f}").quantize(Decimal(1).scaleb(-decimals), ROUND_HALF_UP))


def unrounded(stage, x):
    return x


def entropy(counts, r=unrounded):
    shares = [r("share", count / sum(counts)) for count in counts]
    return sum(r("term", -p * r("log", math.log2(p))) for p in shares if p)


def impurity(criterion, rows, r=unrounded):
    """Of rows given as (target, weight)."""
    n = sum(w for _, w in rows)
    if criterion in ("squared_error", "sdr"):
        mean = r("share", sum(y * w for y, w in rows) / n)
        squares = sum(r("term", w * (y - mean) ** 2) for y, w in rows)
        return r("impurity", squares if criterion == "squared_error" else math.sqrt(r("term", squares / n)))
    counts = Counter()
    for y, w in rows:
        counts[y] += w
    if criterion == "entropy":
        return r("impurity", entropy(list(counts.values()), r))
    shares = [r("share", count / n) for count in counts.values()]
    return r("impurity", 1 - (sum(r("term", p * p) for p in shares) if criterion == "gini" else max(shares)))


def scores(criterion, branches, missing=0.0, missing_outcome=False, correction=0.0, r=unrounded):
    """Of branches given as lists of (target, weight), beside this weight of rows with a missing value."""
    branches = [rows for rows in branches if rows]
    sizes = [sum(w for _, w in rows) for rows in branches]
    summed = criterion == "squared_error"
    shares = [1 if summed else r("weight", size / sum(sizes)) for size in sizes]
    after = sum(
        r("weighted", w * impurity(criterion, rows, r)) for w, rows in zip(shares, branches, strict=True)
    )
    before = impurity(criterion, [row for rows in branches for row in rows], r)
    rho = 1 if summed else r("weight", sum(sizes) / (sum(sizes) + missing))
    gain = r("result", rho * (before - r("result", after))) - r("result", correction)
    split_info = r("result", entropy([*sizes, missing * missing_outcome], r))
    return {
        "conditional": after,
        "gain": gain,
        "split_info": split_info,
        "gain_ratio": gain / (split_info or math.nan),
    }
