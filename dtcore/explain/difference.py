"""Where two trees on one table first part, and why.

The reason is found by experiment: the node is decided again with one tree's settings and a single
setting of the other's. A setting is blamed only if that turns the one decision into the other.
"""

from collections import deque
from collections.abc import Hashable, Iterable, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from dtcore.builder import build
from dtcore.explain.causes import CAUSES, Side
from dtcore.explain.document import Block, Heading, Para
from dtcore.explain.style import Style
from dtcore.fitting import Fit
from dtcore.scoring import Verdict
from dtcore.settings import Choice, Settings
from dtcore.tree import Node, Tree
from dtcore.working import Working

# What a node is grown again with: no control that only stops it, and no draw of features.
ONE_SPLIT: dict[str, Any] = {
    "max_depth": 1,
    "max_leaf_nodes": None,
    "epsilon": 0.0,
    "min_samples_split": 2,
    "min_impurity_decrease": 0.0,
    "min_cv": 0.0,
    "max_features": None,
}


def question(node: Node) -> Hashable:
    """A node's test, whatever the order of its branches."""
    return node.feature, node.threshold, frozenset(child.test[1] for child in node.children)


def rows_parted(node: Node) -> Hashable:
    """The same, but two thresholds with no training row between them are alike."""
    if node.threshold is None:
        return question(node)
    return node.feature, f"{node.children[0].weight:.9g}"


def feature_of(node: Node) -> Hashable:
    return node.feature


def first_parting(first: Tree, second: Tree) -> tuple[Node, Node] | None:
    """In level order, the first place where the two ask different questions, or answer differently."""
    pending = deque([(first[0], second[0])])
    while pending:
        a, b = pending.popleft()
        if question(a) != question(b) or (a.is_leaf and not same_answer(a, b)):
            return a, b
        twins = {child.test: child for child in b.children}
        pending += [(child, twins[child.test]) for child in a.children]
    return None


def same_answer(a: Node, b: Node) -> bool:
    x, y = a.prediction, b.prediction
    return x == y or (isinstance(x, float) and isinstance(y, float) and abs(x - y) <= 1e-12 * abs(x))


def before_pruning(fit: Fit, node: Node) -> tuple[Node, str | None]:
    """The grown node that a final node comes from, and the rule that cut it, if one did."""
    if not node.is_leaf:  # a raised test has moved, but it keeps its line of scores
        return fit.grown[int(np.flatnonzero(fit.grown.line == node.tree.line[node.id])[0])], None
    cut_by = None
    for pruning in reversed(fit.prunings):
        node = pruning.start[int(pruning.after(len(pruning.decisions))[1][node.id])]
        cut_by = cut_by or (None if node.is_leaf else pruning.rule)
    return node, cut_by


class Trial:
    """One grown node, to be decided again under other settings."""

    def __init__(self, node: Node, rival: Node) -> None:
        self.sample = copy(node.tree.sample)
        self.sample.root = Working(node).rows
        # Picking by hand the feature that the rival takes too is not what parts them, so that pick stays.
        picks = (Choice((), node.pick.choice.feature),) if node.pick and node.feature == rival.feature else ()
        self.settings = replace(node.tree.settings, **ONE_SPLIT, choices=picks)

    def decide(self, other: Settings, names: Iterable[str]) -> Node:
        """With these of the other's settings in place of its own."""
        borrowed = {name: getattr(other, name) for name in names}
        return build(self.sample, replace(self.settings, **borrowed))[0]


@dataclass(frozen=True)
class Reason:
    cause: str  # a setting's name, or "rows", "pruning", "raising", "pick", "tie", "random" or "several"
    sentence: str
    check: str | None = None  # the experiment that bears it out


class Difference:
    """`nodes` are where the two final trees part; None if they are the same tree."""

    def __init__(self, first: Fit, second: Fit, style: Style, names: Sequence[str] = ("A", "B")) -> None:
        self.fits, self.style, self.names = (first, second), style, names
        self.nodes = first_parting(first.tree, second.tree)
        self.origins = [before_pruning(*pair) for pair in zip(self.fits, self.nodes or (), strict=False)]
        self.sides = [Side(name, node, style) for name, (node, _) in zip(names, self.origins, strict=False)]

    def because(self, cause: str, key: str | None = None, **blanks: Any) -> Reason:
        return Reason(cause, self.style.say(f"compare.{key or cause}", **blanks))

    @cached_property
    def reason(self) -> Reason | None:
        if self.nodes is None:
            return None
        return self.by_rows() or self.by_pruning() or self.by_hand() or self.by_stopping() or self.by_scores()

    @property
    def both_ways(self) -> list[tuple[Side, Side]]:
        return [(self.sides[0], self.sides[1]), (self.sides[1], self.sides[0])]

    def by_rows(self) -> Reason | None:
        first, second = (fit.grown.sample.source_rows for fit in self.fits)
        return None if np.array_equal(first, second) else self.because("rows")

    def by_pruning(self) -> Reason | None:
        for side, (_, rule) in zip(self.sides, self.origins, strict=True):
            if rule:
                rule = self.style.say(f"terms.prune_{rule}")
                return self.because("pruning", own=side.name, split=side.split, rule=rule)
        a, b = (side.node for side in self.sides)
        if a.path == b.path:
            return None
        moved = [side.node.path != node.path for side, node in zip(self.sides, self.nodes or (), strict=True)]
        return self.because("raising", own=[name for name, did in zip(self.names, moved, strict=True) if did])

    def by_hand(self) -> Reason | None:
        for own, other in self.both_ways:
            pick = own.node.pick
            if pick is None or (pick.choice.threshold is None and own.node.feature == other.node.feature):
                continue
            if pick.best is None:
                return self.because("pick", "pick_over_leaf", own=own.name, split=own.split)
            if (pick.best.feature, pick.best.threshold) != (own.node.feature, own.node.threshold):
                tied = own.chosen.verdict == Verdict.TIED and pick.choice.threshold is None
                best = own.comparison.name(pick.best)
                return self.because(
                    "pick", "pick_tie" if tied else "pick", own=own.name, split=own.split, best=best
                )
        return None

    def by_stopping(self) -> Reason | None:
        for own, _ in self.both_ways:
            if (why := own.node.leaf_reason) not in (None, "no_gain", "min_branch_weight"):
                return self.because(why or "", "stops", own=own.name, why=own.comparison.why_leaf())
        return None

    def by_scores(self) -> Reason:
        for own, other in self.both_ways:
            if own.settings.splitter == "random" and own.node.feature == other.node.feature:
                return self.because("random", "random_split", own=own.name)
            if (rival := own.view_of(other)) and rival.verdict == Verdict.NOT_DRAWN:
                return self.because("random", "not_drawn", own=own.name, feature=rival.feature)
        for own, _ in self.both_ways:
            if own.settings.splitter == "random":
                return self.because("random", "random_split", own=own.name)
        return self.by_experiment()

    def by_experiment(self) -> Reason:
        a, b = (side.node for side in self.sides)
        seen = next(view for view in (feature_of, rows_parted, question) if view(a) != view(b))
        trials = {own: Trial(own.node, other.node) for own, other in self.both_ways}
        for own, _ in self.both_ways:
            trial = trials[own]
            if seen(trial.decide(trial.settings, ())) != seen(own.node):
                return self.because("random", "drawn", own=own.name)

        def turns(own: Side, other: Side, names: Iterable[str]) -> bool:
            return seen(trials[own].decide(trials[other].settings, names)) == seen(other.node)

        def check(own: Side, other: Side, names: Iterable[str]) -> str:
            changes = [f"{name} = {getattr(other.settings, name)}" for name in names]
            key = "compare.check_leaf" if other.node.is_leaf else "compare.check"
            alike = other.node.feature if seen is feature_of else other.split
            return self.style.say(key, own=own.name, changes=changes, split=alike)

        ours, theirs = (vars(trial.settings) for trial in trials.values())
        differing = [name for name in CAUSES if ours[name] != theirs[name]]
        decisive = {}
        for name in differing:
            if way := next((way for way in self.both_ways if turns(*way, [name])), None):
                decisive[name] = check(*way, [name])
                for own, other in self.both_ways:
                    if told := CAUSES[name](own, other):
                        cause, sentence = told
                        return Reason(cause or name, sentence, decisive[name])
        for name, sentence in decisive.items():
            return Reason(name, sentence)

        # No setting does it alone: leave out all that are not needed.
        own, other = self.both_ways[0]
        needed = differing
        for name in needed[::-1]:
            fewer = [n for n in needed if n != name]
            needed = fewer if turns(own, other, fewer) else needed
        return replace(self.because("several", names=needed), check=check(own, other, needed))

    def headline(self) -> list[Block]:
        """Where they part, and the reason."""
        say, style = self.style.say, self.style
        if self.nodes is None or self.reason is None:
            return [Para(say("compare.same"), "verdict")]
        does = [
            say("compare.leaf", own=name, answer=style.prediction(node))
            if node.is_leaf
            else say("compare.tests", own=name, split=Side(name, node, style).split)
            for name, node in zip(self.names, self.nodes, strict=True)
        ]
        place = (
            say("compare.at_node", place=style.place(self.nodes[0]))
            if self.nodes[0].id
            else say("compare.at_root")
        )
        where = say("compare.part", place=place, first=does[0], second=does[1], why=self.reason.sentence)
        return [Para(where, "verdict"), *([Para(self.reason.check, "note")] if self.reason.check else [])]

    def working(self, side: int) -> list[Block]:
        """One tree's candidates at the node, as it was grown."""
        if not self.sides:
            return []
        comparison = self.sides[side].comparison
        title = self.style.say(
            "compare.scores", own=self.names[side], place=self.style.place(comparison.node)
        )
        return [
            Heading(title, 3),
            *([comparison.grid()] if comparison.scored else []),
            Para(comparison.verdict()),
        ]
