"""For each setting that can part two trees, the sentence that says how it did.

Each function is asked about `own`, the tree that turned the `other` tree's split down. It answers
only if what it says holds in the two real trees, whose numbers are the only ones it quotes.
"""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from dtcore.explain.comparison import Comparison
from dtcore.explain.style import Style
from dtcore.scoring import Verdict
from dtcore.settings import row_count
from dtcore.tree import Candidate, Node

Told = tuple[str | None, str] | None  # the cause, where it is not the setting itself, and the sentence


class Side:
    """One of the two trees, at the node where they part."""

    def __init__(self, name: str, node: Node, style: Style) -> None:
        self.name, self.node, self.style, self.settings = name, node, style, node.tree.settings

    @cached_property
    def comparison(self) -> Comparison:
        return Comparison(self.node, self.style)

    @property
    def chosen(self) -> Candidate:
        return self.node.candidates[self.node.tree.tests.feature[self.node.id]]

    @property
    def split(self) -> str:
        return "" if self.node.is_leaf else self.comparison.name(self.chosen)

    @property
    def sizes(self) -> list[float]:
        """The weight in each branch, of the rows whose value is known."""
        return (
            [] if self.node.is_leaf else self.comparison.working.parting(self.chosen).summary.weight.tolist()
        )

    def view_of(self, other: "Side") -> Candidate | None:
        """How the other tree's feature fared here."""
        return next((c for c in self.node.candidates if c.feature == other.node.feature), None)

    def says(self, key: str, other: "Side", cause: str | None = None, **blanks: Any) -> Told:
        names = {"own": self.name, "other": other.name, "ours": self.split, "theirs": other.split}
        return cause, self.style.say(f"compare.{key}", **names, feature=other.node.feature, **blanks)


def two_branches(own: Side, other: Side) -> Told:
    least = own.settings.min_branch_weight
    if other.node.is_leaf or sum(size > least - own.settings.tolerance for size in other.sizes) >= 2:
        return None
    return own.says("two_branches", other, rows=own.style.rows(least))


def small_leaf(own: Side, other: Side) -> Told:
    least = row_count(own.settings.min_samples_leaf, own.node.tree.sample.weight)
    rows = [child.tree.summary.rows[child.id] for child in other.node.children if child.weight]
    return own.says("small_leaf", other, rows=own.style.rows(least)) if rows and min(rows) < least else None


def light_leaf(own: Side, other: Side) -> Told:
    least = own.settings.min_weight_fraction_leaf * own.node.tree.sample.weight
    light = any(0 < child.weight < least - 1e-9 for child in other.node.children)
    return own.says("light_leaf", other, weight=own.style.weight(least)) if light else None


def mdl(own: Side, other: Side) -> Told:
    rival, number = own.view_of(other), own.style.number
    if not rival or not rival.correction:
        return None
    key = "mdl_nothing" if rival.verdict == Verdict.NO_GAIN else "mdl"
    before = (rival.gain or 0.0) + rival.correction
    return own.says(
        key, other, cost=number(rival.correction), before=number(before), after=number(rival.gain)
    )


def average_gain(own: Side, other: Side) -> Told:
    rival = own.view_of(other)
    if (
        not rival
        or rival.verdict != Verdict.BELOW_AVERAGE
        or own.comparison.working.average_gain == float("inf")
    ):
        return None
    return own.says("filter", other, gain=own.comparison.text(rival, "gain"), average=own.comparison.average)


def weka_rules(own: Side, other: Side) -> Told:
    if not own.settings.weka_rules or other.node.is_leaf:
        return None
    if own.node.is_leaf and (other.chosen.gain or 0.0) < own.settings.tolerance:
        return own.says("zero_gain", other)
    if other.node.threshold is not None:
        least = own.comparison.working.sweep(other.chosen.column).least_side
        if min(other.sizes) < least - own.settings.tolerance:
            return own.says("least_side", other, rows=own.style.rows(least))
    return None


def tie(own: Side, other: Side) -> Told:
    """One tree's scores tie, and the other's measure tells the two features apart."""
    rival = own.view_of(other)
    if not rival or rival.verdict != Verdict.TIED or own.node.is_leaf or own.node.pick:
        return None
    comparison = own.comparison
    measure, score = comparison.formulas.term(comparison.decides), comparison.text(rival, comparison.decides)
    return own.says("tie", other, "tie", first=own.node.feature, measure=measure, score=score)


def measures(own: Side, other: Side) -> Told:
    if own.node.is_leaf or other.node.is_leaf or tie(other, own):
        return None
    ours, theirs = (side.style.term(side.settings.criterion, "impurity") for side in (own, other))
    return tie(own, other) or own.says("criterion", other, our_measure=ours, their_measure=theirs)


def ratio(own: Side, other: Side) -> Told:
    if told := tie(own, other):
        return told
    rival, text = own.view_of(other), own.comparison.text
    if own.settings.choose_by != "gain_ratio" or own.node.is_leaf or not rival or tie(other, own):
        return None
    chosen = own.chosen
    if rival.verdict != Verdict.BEATEN or (rival.gain or 0) < (chosen.gain or 0):
        return None
    branches = int((own.comparison.working.parting(rival).summary.weight > 0).sum())
    many = branches > sum(size > 0 for size in own.sizes)
    return own.says(
        "ratio_branches" if many else "ratio",
        other,
        branches=branches,
        first=chosen.feature,
        gain=text(rival, "gain"),
        info=text(rival, "split_info"),
        ratio=text(rival, "gain_ratio"),
        best=text(chosen, "gain_ratio"),
    )


def grouping(own: Side, other: Side) -> Told:
    ours, theirs = (side.style.say(f"compare.way_{side.settings.nominal_split}") for side in (own, other))
    key = "grouping" if own.node.feature == other.node.feature else "grouping_scores"
    return own.says(key, other, our_way=ours, their_way=theirs)


def cut_by(own: Side, other: Side) -> Told:
    if own.settings.cut_by != "gain_ratio":
        return None
    return own.says("cut_by" if own.node.feature == other.node.feature else "cut_by_scores", other)


def threshold(own: Side, other: Side) -> Told:
    return own.says("threshold", other) if own.settings.threshold == "data-value" else None


def missing_outcome(own: Side, other: Side) -> Told:
    return own.says("missing_outcome", other) if own.settings.missing_outcome else None


# A rule that strikes a split out comes before one that only ranks it lower.
CAUSES: dict[str, Callable[[Side, Side], Told]] = {
    "min_branch_weight": two_branches,
    "min_samples_leaf": small_leaf,
    "min_weight_fraction_leaf": light_leaf,
    "weka_rules": weka_rules,
    "mdl_correction": mdl,
    "average_gain_filter": average_gain,
    "choose_by": ratio,
    "nominal_split": grouping,
    "criterion": measures,
    "cut_by": cut_by,
    "missing_outcome": missing_outcome,
    "threshold": threshold,
}
