"""The textbook algorithm written the slow, obvious way, sharing no code with dtcore.

A row is (values, target, weight, count). A missing value is None, a nominal one a string.
"""

import math
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import combinations, pairwise

TIE = 1e-9
# criterion, nominal split, how a feature is chosen, how a cut is chosen
METHODS = {
    "id3": ("entropy", "multiway", "gain", "gain"),
    "c45": ("entropy", "multiway", "ratio", "ratio"),
    "c45-zhou": ("entropy", "multiway", "filtered ratio", "gain"),
    "cart": ("gini", "subsets", "gain", "gain"),
    "cart-lihang": ("gini", "one-vs-rest", "gain", "gain"),
    "gini": ("gini", "multiway", "gain", "gain"),
}


@dataclass
class Offer:
    column: int
    test: float | list[list[str]]  # a threshold, or the values of each branch
    gain: float
    ratio: float


@dataclass
class PlainNode:
    weight: float
    answer: list[float]  # class shares, or [mean]
    offers: list[Offer] = field(default_factory=list)
    split: Offer | None = None
    children: list["PlainNode"] = field(default_factory=list)


def weight(rows):
    return sum(row[2] for row in rows)


def bits(amounts):
    return -sum(a / sum(amounts) * math.log2(a / sum(amounts)) for a in amounts if a > 0)


def branch_of(test, value):
    if isinstance(test, float):
        return int(value > test)
    return next((i for i, values in enumerate(test) if value in values), None)


def first_best(offers, measure, tie):
    best = max(getattr(offer, measure) for offer in offers)
    return next(offer for offer in offers if getattr(offer, measure) >= best - tie)


class PlainTree:
    def __init__(self, rows, method, criterion=None, max_depth=None, min_samples_leaf=1):
        default, self.nominal, self.choose, self.cut = METHODS[method]
        self.regression = not isinstance(rows[0][1], str)
        if self.regression:
            default = "sdr" if default == "entropy" else "squared_error"
        self.criterion, self.unknown_branch = criterion or default, method != "c45"
        self.max_depth, self.leaf_rows = max_depth, min_samples_leaf
        self.classes = list(dict.fromkeys(row[1] for row in rows))
        columns = zip(*(row[0] for row in rows), strict=True)
        self.values = [[v for v in dict.fromkeys(column) if v is not None] for column in columns]
        self.root = self.grow(rows, None, 0)

    def answer(self, rows):
        if self.regression:  # in fractions, which lose nothing on 1e9 + small
            return [sum(Fraction(r[1]) * Fraction(r[2]) for r in rows) / sum(Fraction(r[2]) for r in rows)]
        return [weight([row for row in rows if row[1] == c]) / weight(rows) for c in self.classes]

    def impurity(self, rows):
        p = self.answer(rows)
        if self.regression:
            variance = sum(w * float(Fraction(y) - p[0]) ** 2 for _, y, w, _ in rows) / weight(rows)
            return math.sqrt(variance) if self.criterion == "sdr" else variance
        return {"entropy": bits(p), "gini": 1 - sum(x * x for x in p), "error": 1 - max(p)}[self.criterion]

    def tests(self, column, known):
        present = [v for v in self.values[column] if any(row[0][column] == v for row in known)]
        if len(present) < 2:
            return []
        if not isinstance(present[0], str):
            return [round((a + b) / 2, 10) for a, b in pairwise(sorted(present))]
        if self.nominal == "multiway":
            return [[[v] for v in self.values[column]]]
        sizes = [1] if self.nominal == "one-vs-rest" else range(1, len(present))
        groups = [group for size in sizes for group in combinations(present, size)]
        return [[list(group), [v for v in present if v not in group]] for group in groups]

    def parts(self, column, test, known):
        count = 2 if isinstance(test, float) else len(test)
        return [[row for row in known if branch_of(test, row[0][column]) == i] for i in range(count)]

    def offers(self, column, rows):
        known = [row for row in rows if row[0][column] is not None]
        unknown = [row for row in rows if row[0][column] is None]
        for test in self.tests(column, known):
            parts = [part for part in self.parts(column, test, known) if part]
            if all(sum(row[3] for row in part + unknown) >= self.leaf_rows for part in parts):
                after = sum(weight(part) * self.impurity(part) for part in parts) / weight(known)
                gain = weight(known) / weight(rows) * (self.impurity(known) - after)
                split_info = bits([*map(weight, parts), weight(unknown) * self.unknown_branch])
                yield Offer(column, test, gain, gain / split_info)

    def grow(self, rows, parent, depth):
        if not rows:
            return PlainNode(0, parent.answer)
        node = PlainNode(weight(rows), [float(x) for x in self.answer(rows)])
        if len({row[1] for row in rows}) == 1 or depth == self.max_depth:
            return node
        tie = TIE * self.impurity(rows) if self.regression else TIE
        for column in range(len(self.values)):
            if offers := list(self.offers(column, rows)):
                node.offers.append(first_best(offers, self.cut, tie))
        if not (running := node.offers):
            return node
        if self.choose == "filtered ratio":
            running = [o for o in running if o.gain >= sum(o.gain for o in running) / len(running) - tie]
        node.split = first_best(running, self.choose.split()[-1], tie)

        column = node.split.column
        known = [row for row in rows if row[0][column] is not None]
        for part in self.parts(column, node.split.test, known):
            share = weight(part) / weight(known)
            fractions = [(x, y, w * share, n) for x, y, w, n in rows if x[column] is None and share]
            node.children.append(self.grow(part + fractions, node, depth + 1))
        return node

    def predict(self, values, node=None):
        node = node or self.root
        if node.split is None:
            return node.answer
        value = values[node.split.column]
        if value is None:
            ways = [[c.weight / node.weight * p for p in self.predict(values, c)] for c in node.children]
            return [sum(terms) for terms in zip(*ways, strict=True)]
        branch = branch_of(node.split.test, value)
        return node.answer if branch is None else self.predict(values, node.children[branch])
