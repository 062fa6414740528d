"""The formulas written out: in symbols, with the numbers put in, and as a value."""

import re
from collections.abc import Sequence

from dtcore.explain.document import Formula, Frac, Math, Name, Root, Sub, joined
from dtcore.explain.style import NOTATIONS, Style, leading_zeros, trimmed
from dtcore.table import Floats
from dtcore.tree import Node

MEASURES = ("impurity", "conditional", "gain", "split_info", "gain_ratio")
SYMBOLS = {
    "gini": ("Gini(D)", "Gini(D, A)", "ΔGini(D, A)"),
    "error": ("Error(D)", "Error(D, A)", "ΔError(D, A)"),
    "squared_error": ("SSE(D)", "SSE(D, A)", "ΔSSE(D, A)"),
    "sdr": ("SD(D)", "SD(D, A)", "SDR(D, A)"),
}
P = ("p", Sub("k"))
DEFINITIONS: dict[str, Math] = {
    "entropy": ("−Σ ", P, " log₂ ", P),
    "gini": ("1 − Σ ", P, "²"),
    "error": ("1 − max ", P),
    "squared_error": "Σ (y − ȳ)²",
    "sdr": Root(Frac("Σ (y − ȳ)²", "|D|")),
}


class Formulas:
    """The formulas of one node, in a style."""

    def __init__(self, node: Node, style: Style) -> None:
        self.node, self.style, self.criterion = node, style, node.tree.settings.criterion
        self.summed = (
            self.criterion == "squared_error"
        )  # the books add squared errors up, the engine averages
        self.regression = not node.tree.sample.classes
        small = leading_zeros(node.impurity * (node.weight if self.summed else 1)) if self.regression else 0
        self.decimals = style.decimals + small

    def term(self, measure: str) -> str:
        return self.style.term(self.criterion, measure)

    def symbol(self, measure: str, feature: str = "", rows: Math = "D") -> Math:
        """A measure's symbol in the chosen book's notation."""
        book, place = NOTATIONS[self.style.notation], MEASURES.index(measure)
        pattern = (*SYMBOLS.get(self.criterion, book[:3]), *book[3:])[place]
        blanks: dict[str, Math] = {"D": rows, "A": Name(feature), "[A]": Sub(Name(feature)), "[R]": Sub("R")}
        return tuple(blanks.get(part, part) for part in re.split(r"(\[.\]|\b[DA]\b)", pattern) if part)

    def value(self, impurity: float, weight: float = 1.0) -> str:
        """An impurity, or a difference of two, over rows of this weight."""
        text = self.style.number(impurity * (weight if self.summed else 1), self.decimals)
        return trimmed(text) if self.regression else text

    def share(self, part: float, whole: float) -> Frac:
        return Frac(self.style.weight(part), self.style.weight(whole))

    def entropy_terms(self, weights: Sequence[float]) -> Math:
        shares = [self.share(weight, sum(weights)) for weight in weights if weight > 0]
        return ("−", joined(" − ", [(p, " log₂ ", p) for p in shares]))

    def filled_in(self, tally: Floats) -> Math:
        """The impurity of some rows with the numbers put in."""
        weights = [weight for weight in tally.tolist() if weight > 0]
        if self.criterion == "entropy":
            return self.entropy_terms(weights)
        if self.criterion == "gini":
            return ("1 − ", joined(" − ", [("(", self.share(w, sum(weights)), ")²") for w in weights]))
        if self.criterion == "error":
            return ("1 − ", self.share(max(weights), sum(weights)))
        return Root(Frac(self.style.amount(tally[2]), self.style.weight(tally[0])))

    def deviations(self, y: Sequence[float], weights: Sequence[float], mean: float) -> Math:
        """(y₁ - ȳ)² + (y₂ - ȳ)² + ..., each times its row's weight where that is not 1."""
        style, tree = self.style, self.node.tree
        centre = f"− {style.mean(tree, mean)}" if mean >= 0 else f"+ {style.mean(tree, -mean)}"
        terms = [
            f"{'' if w == 1 else style.weight(w) + ' × '}({style.mean(tree, value)} {centre})²"
            for value, w in zip(y, weights, strict=True)
        ]
        return joined(" + ", terms, most=4)

    def impurity(self, filled: Math | None = None) -> Formula:
        """H(D) = -Σ p log₂ p = ... = 0.940"""
        node = self.node
        filled = filled or self.filled_in(node.tree.summary.tally[:, node.id])
        value = self.value(node.impurity, node.weight)
        return Formula([self.symbol("impurity"), DEFINITIONS[self.criterion], filled, value])
