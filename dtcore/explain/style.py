"""How the working is written: the language, the book's notation and the digits."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import cached_property

import numpy as np

from dtcore.messages import Words
from dtcore.picks import Branch
from dtcore.table import number_text
from dtcore.tree import Node, Tree

# Entropy, conditional entropy, gain, split information and gain ratio. D is the rows and A the feature.
NOTATIONS = {
    "standard": ("H(D)", "H(D|A)", "Gain(D, A)", "SplitInfo(D, A)", "GainRatio(D, A)"),
    "zhou": ("Ent(D)", "Ent(D|A)", "Gain(D, A)", "IV(A)", "Gain_ratio(D, A)"),
    "lihang": ("H(D)", "H(D|A)", "g(D, A)", "H[A](D)", "g[R](D, A)"),
    "han": ("Info(D)", "Info[A](D)", "Gain(A)", "SplitInfo[A](D)", "GainRatio(A)"),
    "mitchell": ("Entropy(D)", "Entropy(D|A)", "Gain(D, A)", "SplitInformation(D, A)", "GainRatio(D, A)"),
}
MOST_DECIMALS = 10


def fixed(number: float, decimals: int) -> str:
    """Rounded as by hand: halves go up, and there is no minus zero.

    >>> fixed(0.0625, 3), fixed(-1e-17, 3)
    ('0.063', '0.000')
    """
    digits = Decimal(f"{number:.15g}" if abs(number) > 100 else f"{number:.13g}")  # without float noise
    rounded = digits.quantize(Decimal(1).scaleb(-decimals), ROUND_HALF_UP, Context(prec=999))
    return f"{rounded if rounded else abs(rounded):f}"


def trimmed(text: str) -> str:
    return text.rstrip("0").rstrip(".") if "." in text else text


def leading_zeros(number: float) -> int:
    """The zeros after the point before a small number's first digit."""
    return max(0, -math.floor(math.log10(abs(number))) - 1) if number else 0


@dataclass(frozen=True)
class Style:
    lang: str = "en"
    decimals: int = 3
    notation: str = "standard"

    @cached_property
    def say(self) -> Words:
        return Words(self.lang)

    def number(self, number: float | None, decimals: int | None = None) -> str:
        if number is None:
            return self.say("steps.undefined")
        return fixed(number, self.decimals if decimals is None else decimals)

    def weight(self, weight: float) -> str:
        """14, not 14.000; and a sliver of a row is never shown as none."""
        if weight == int(weight):
            return str(int(weight))
        return trimmed(fixed(weight, max(self.decimals, 2, leading_zeros(weight) + 1)))

    def rows(self, weight: float) -> str:
        return self.say("common.rows", n=self.weight(weight))

    def percent(self, share: float) -> str:
        return fixed(100 * share, 1) + "%"

    def amount(self, amount: float) -> str:
        """A quantity in the target's units, such as a squared error, with digits to show at any scale."""
        return trimmed(fixed(amount, self.decimals + leading_zeros(amount)))

    def apart(self, winner: float, others: Iterable[float], tolerance: float, decimals: int = 0) -> int:
        """The decimals it takes for the winner to look different from every score that it does not tie."""
        rivals = [other for other in others if abs(other - winner) > tolerance]
        least = max(decimals, self.decimals)
        tries = range(least, least + 14)
        return next((d for d in tries if all(fixed(r, d) != fixed(winner, d) for r in rivals)), tries[-1])

    def mean(self, tree: Tree, mean: float) -> str:
        """A numeric answer, with enough digits to show the target's spread."""
        spread = math.sqrt(tree.summary.tally[2, 0] / tree.summary.weight[0])
        return trimmed(
            fixed(mean, self.decimals + max(leading_zeros(spread), leading_zeros(mean) * (not spread)))
        )

    def prediction(self, node: Node) -> str:
        answer = node.prediction
        return answer if isinstance(answer, str) else self.mean(node.tree, answer)

    def threshold(self, tree: Tree, column: int, threshold: float) -> str:
        """In full, unless that is very long and a shorter number parts the table's rows in the same way."""
        exact = number_text(threshold)
        if len(exact.strip("-0.")) <= 9:
            return exact
        values = tree.sample.ranking[0][column]
        below = np.searchsorted(values, threshold, side="right")
        for decimals in range(self.decimals + leading_zeros(threshold), len(exact)):
            short = round(threshold, decimals)
            if np.searchsorted(values, short, side="right") == below:
                return number_text(short)
        return exact

    def outcome(self, tree: Tree, column: int, threshold: float | None, branch: Branch) -> str:
        """A branch's label: "≤ 77.5", "Sunny" or "{red, blue}"."""
        if isinstance(branch, str):
            return f"{'≤' if branch == '<=' else '>'} {self.threshold(tree, column, threshold or 0.0)}"
        return branch[0] if len(branch) == 1 else "{" + self.say("common.comma").join(branch) + "}"

    def branch(self, node: Node) -> str:
        """The label of the branch that leads to a node other than the root."""
        parent = node.tree[node.tree.parent[node.id]]
        return self.outcome(
            node.tree, node.tree.tests.feature[parent.id], parent.threshold, node.branch or ""
        )

    def condition(self, node: Node) -> str:
        """The same with its feature: "humidity ≤ 77.5", "Outlook = Sunny" or "Colour ∈ {red, blue}"."""
        branch = node.branch or ""
        sign = "" if isinstance(branch, str) else "= " if len(branch) == 1 else "∈ "
        return f"{node.test[0]} {sign}{self.branch(node)}"

    def place(self, node: Node, most: int = 4) -> str:
        """A node, named by the last tests on the way to it."""
        tests: list[str] = []
        while node.parent and len(tests) < most:
            tests.insert(0, self.condition(node))
            node = node.parent
        return " › ".join(["…"] * bool(node.id) + tests) or self.say("steps.root")

    def term(self, criterion: str, measure: str) -> str:
        """The textbook's word for a measure: impurity, conditional, gain, split_info or gain_ratio."""
        if measure in ("split_info", "gain_ratio"):
            return self.say(
                f"terms.{measure}_{self.notation if self.notation in ('zhou', 'lihang') else 'other'}"
            )
        return self.say(f"terms.{measure}_{criterion}")
