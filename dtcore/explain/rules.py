"""The tree in two other forms: IF–THEN rules, and a Python function."""

import heapq
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from dtcore.explain.document import Bar, Block, Grid, Para, Row
from dtcore.explain.program import python_source
from dtcore.explain.style import Style
from dtcore.tree import Node, Tree

__all__ = ["python_source", "rules", "rules_blocks", "rules_text"]

MOST_RULES = 100  # in a document; the text has them all


@dataclass(frozen=True)
class Condition:
    """All that a path asks of one feature: a range of numbers, or some values."""

    low: float = -math.inf
    high: float = math.inf
    values: tuple[str, ...] | None = None

    def narrowed(self, branch: str | list[str], threshold: float) -> "Condition":
        if branch == "<=":
            return replace(self, high=min(self.high, threshold))
        if branch == ">":
            return replace(self, low=max(self.low, threshold))
        allowed = set(branch if self.values is None else self.values)
        return replace(self, values=tuple(value for value in branch if value in allowed))

    def text(self, tree: Tree, column: int, style: Style) -> str:
        feature = tree.sample.features[column].name
        if self.values is not None:
            sign = "=" if len(self.values) == 1 else "∈"
            return f"{feature} {sign} {style.outcome(tree, column, None, list(self.values))}"
        if self.high == math.inf:
            return f"{feature} > {style.threshold(tree, column, self.low)}"
        above = "" if self.low == -math.inf else f"{style.threshold(tree, column, self.low)} < "
        return f"{above}{feature} ≤ {style.threshold(tree, column, self.high)}"


@dataclass(frozen=True)
class Rule:
    leaf: Node
    conditions: dict[int, Condition]  # by feature, in the order of their first tests

    def premise(self, style: Style) -> str:
        texts = [condition.text(self.leaf.tree, j, style) for j, condition in self.conditions.items()]
        return style.say("predict.and").join(texts) or style.say("predict.always")

    @property
    def support(self) -> float:
        """The share of the training rows that the rule covers."""
        return self.leaf.weight / self.leaf.tree[0].weight

    def quality(self, style: Style) -> str:
        """The rule's accuracy on those rows or, for a numeric target, their standard deviation."""
        leaf = self.leaf
        if not leaf.weight:
            return "–"
        if not leaf.tree.sample.classes:
            return style.amount(math.sqrt(leaf.tree.summary.tally[2, leaf.id] / leaf.weight))
        return style.percent(leaf.tree.answers[leaf.tree.outcome[leaf.id], leaf.id])


def rules(tree: Tree) -> Iterator[Rule]:
    """One rule for each leaf, from left to right."""
    pending = [Rule(tree[0], {})]
    while pending:
        rule = pending.pop()
        node, column = rule.leaf, int(tree.tests.feature[rule.leaf.id])
        if node.is_leaf:
            yield rule
        so_far = rule.conditions.get(column, Condition())
        for child in reversed(node.children):
            condition = so_far.narrowed(child.branch or "", node.threshold or 0.0)
            pending.append(Rule(child, rule.conditions | {column: condition}))


def quality_name(tree: Tree, style: Style) -> str:
    return style.say("predict.accuracy" if tree.sample.classes else "predict.spread")


def rules_text(tree: Tree, style: Style) -> str:
    lines, measure = [], quality_name(tree, style).lower()
    for number, rule in enumerate(rules(tree), 1):
        line = style.say(
            "predict.rule" if rule.leaf.weight else "predict.rule_empty",
            number=number,
            premise=rule.premise(style),
            target=tree.sample.table.target_name,
            answer=style.prediction(rule.leaf),
            rows=style.rows(rule.leaf.weight),
            support=style.percent(rule.support),
            measure=measure,
            quality=rule.quality(style),
        )
        lines.append(line + "\n")
    return "".join(lines)


def rules_blocks(tree: Tree, style: Style) -> list[Block]:
    """The rules as a grid. Of very many, those with the most support. A row's key is its leaf's number."""
    say = style.say
    largest = heapq.nlargest(MOST_RULES, enumerate(rules(tree), 1), key=lambda pair: pair[1].leaf.weight)
    rows = []
    for number, rule in sorted(largest, key=lambda pair: pair[0]):
        leaf = rule.leaf
        support = Bar(f"{style.weight(leaf.weight)} ({style.percent(rule.support)})", rule.support)
        cells = (f"R{number}", rule.premise(style), style.prediction(leaf), support, rule.quality(style))
        rows.append(Row(cells, "plain" if leaf.weight else "faint", str(leaf.id)))
    then = say("predict.then", target=tree.sample.table.target_name)
    header = ["", say("predict.if"), then, say("predict.support"), quality_name(tree, style)]
    notes = [say("predict.rules_note" if tree.sample.classes else "predict.rules_note_numeric")]
    if any(not rule.leaf.weight for _, rule in largest):
        notes.append(say("predict.rules_empty"))
    if tree.sample.has_missing:
        notes.append(say("predict.rules_missing"))
    if tree.leaves > MOST_RULES:
        notes.append(say("predict.rules_shown", shown=MOST_RULES, all=tree.leaves))
    return [Grid(header, rows, 2), *(Para(note, "note") for note in notes)]
