"""Using a tree: one case's path with a sentence for each test, and the answers for a whole file."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from dtcore.cases import Cases
from dtcore.evaluation import performance
from dtcore.explain.document import Bar, Block, Formula, Grid, Math, Name, Para, Row, joined
from dtcore.explain.style import Style
from dtcore.reading import read_cases
from dtcore.reading.cases import _from_file
from dtcore.reading.cells import as_text
from dtcore.reading.frames import frame_names, is_frame, series_column
from dtcore.reading.tables import as_column
from dtcore.sample import Flow
from dtcore.table import Column, Table, number_text
from dtcore.tree import Node, Tree
from dtcore.writing import rows_to_csv

MOST_TESTS, MOST_CLASSES, MOST_ROWS, MOST_COLUMNS = 40, 8, 20, 8


class Route:
    """One case on its way down a tree."""

    def __init__(self, tree: Tree, case: Mapping[str, object]) -> None:
        self.tree, self.columns = tree, read_cases(case, tree.sample.source)
        self.cells = Cases.of(self.columns, tree.sample).cells
        start = Flow(np.zeros(1, np.intp), np.zeros(1, np.intp), np.ones(1))
        flow = Flow.join(list(tree.tests.trail(self.cells, start, tree.summary.weight)))
        # The case's weight at each node that it reaches, from the root down.
        self.weights: dict[int, float] = dict(
            sorted(zip(flow.node.tolist(), flow.weight.tolist(), strict=True))
        )
        passed = set(tree.parent[flow.node].tolist())
        self.ends = [node for node in self.weights if node not in passed]
        self.answers = tree.answer(self.cells)

    def sentence(self, node: Node, style: Style) -> str:
        """What happens at one test."""
        say, weight = style.say, self.weights[node.id]
        value = self.columns[str(node.feature)].text(0)
        taken = [child for child in node.children if child.id in self.weights]
        if value is None:
            total = sum(child.weight for child in node.children)
            shares = [
                say(
                    "predict.share",
                    branch=style.branch(child),
                    fraction=f"{style.weight(child.weight)}/{style.weight(total)}",
                    weight=style.weight(self.weights[child.id]),
                )
                for child in taken[:MOST_CLASSES]
            ]
            text = say(
                "predict.missing", feature=node.feature, shares=shares + ["…"] * (len(taken) > len(shares))
            )
        elif not taken:
            text = say("predict.unseen", feature=node.feature, value=value, rows=style.rows(node.weight))
        else:
            near = taken[0].branch == "<=" and float(value) > (node.threshold or 0.0)
            key = "predict.nearly" if near else "predict.takes"
            text = say(key, feature=node.feature, value=value, branch=self.branch(taken[0], value, style))
        return (
            text
            if weight == 1
            else say("predict.at", place=style.place(node, 2), weight=style.weight(weight), text=text)
        )

    def branch(self, child: Node, value: str, style: Style) -> str:
        """A branch's label. A shortened threshold is written in full if the case falls between the two."""
        label, threshold = style.branch(child), self.tree[self.tree.parent[child.id]].threshold
        if threshold is not None and (float(value) <= float(label[2:])) != (float(value) <= threshold):
            return label[:2] + number_text(threshold)
        return label

    def verdict(self, style: Style) -> str:
        tree, end = self.tree, self.tree[self.ends[0]]
        outcome = tree.decide(self.answers)[0]
        answer = tree.sample.classes[outcome] if tree.sample.classes else style.mean(tree, outcome)
        if tree.sample.classes and (self.answers[:, 0] >= self.answers.max() * (1 - 1e-9)).sum() > 1:
            why = "tied"
        elif len(self.ends) > 1:
            why = "voted" if tree.sample.classes else "averaged"
        elif not end.weight:
            why = "empty"
        else:
            why = "majority" if tree.sample.classes else "mean"
        reason = style.say(
            f"predict.why_{why}",
            ends=len(self.ends),
            rows=style.rows(end.weight),
            count=style.weight(end.counts.get(answer, 0.0)),
            answer=answer,
        )
        return style.say("predict.verdict", target=tree.sample.table.target_name, answer=answer, why=reason)

    def sums(self, style: Style) -> list[Block]:
        """Each class's probability, or the mean, as a sum over the nodes where the case ends."""
        tree, formulas = self.tree, []
        likeliest = np.argsort(-self.answers[:, 0], kind="stable")[:MOST_CLASSES].tolist()
        for k in likeliest:
            total = self.answers[k, 0]
            write = style.weight if tree.sample.classes else lambda mean: style.mean(tree, mean)
            terms = [
                f"{style.weight(self.weights[end])} × {write(tree.answers[k, end])}" for end in self.ends[:12]
            ]
            terms += ["⋯"] * (len(self.ends) > 12)
            symbol: Math = ("P(", Name(tree.sample.classes[k]), ")") if tree.sample.classes else "ŷ"
            working = [joined(" + ", terms, 13)] if len(self.ends) > 1 else []
            if total or not tree.sample.classes:
                formulas.append(Formula([symbol, *working, write(total)]))
        return [*formulas]

    def blocks(self, style: Style) -> list[Block]:
        tests = [node for node in map(self.tree.__getitem__, self.weights) if not node.is_leaf]
        blocks: list[Block] = [Para(self.verdict(style), "verdict")]
        blocks += [Para(f"{n}. {self.sentence(node, style)}") for n, node in enumerate(tests[:MOST_TESTS], 1)]
        if len(tests) > MOST_TESTS:
            blocks.append(Para(style.say("predict.first_tests", shown=MOST_TESTS, all=len(tests)), "note"))
        return blocks + self.sums(style)


def texts_of(column: Column) -> list[str]:
    column = as_text(column)
    return np.array([*column.values, ""], object)[np.nan_to_num(column.cells, nan=-1).astype(int)].tolist()


@dataclass(frozen=True, eq=False)
class Predictions:
    """A tree's answers for many cases."""

    tree: Tree
    cases: Cases
    own: Sequence[tuple[str, Sequence[str]]]  # every column of the cases as text, such as their names

    @classmethod
    def of(cls, tree: Tree, source: Any) -> "Predictions":
        """`source` is as for `read_cases`."""
        table, decimal = tree.sample.source, None
        if isinstance(source, str | os.PathLike | bytes):
            found, decimal = _from_file(source, [*table.features, table.target], None, None, None)
            own = [(name, texts_of(c) if isinstance(c, Column) else c) for name, c in found.items()]
            kinds = {column.name: column.kind for column in table.columns}
            columns = (as_column(name, cells, kinds.get(name), decimal) for name, cells in found.items())
            coded = read_cases(Table(tuple(columns), table.target_name), table, decimal=decimal)
        else:
            coded = read_cases(source, table)
            given = list(source.columns if isinstance(source, Table) else coded.values())
            if is_frame(source):
                given = [
                    series_column(n, s) for n, (_, s) in zip(frame_names(source), source.items(), strict=True)
                ]
            own = [(column.name, texts_of(column)) for column in given]
        return cls(tree, Cases.of(coded, tree.sample), own)

    @cached_property
    def columns(self) -> list[tuple[str, Sequence[str]]]:
        """The prediction, and then each class's probability."""
        tree, answers = self.tree, self.tree.answer(self.cases.cells)
        classes = tree.sample.classes
        outcome = Column("", "nominal" if classes else "numeric", tree.decide(answers) + 0.0, classes)
        shares = (Column(f"P({name})", "numeric", p) for name, p in zip(classes, answers, strict=False))
        return [("prediction", texts_of(outcome)), *((c.name, texts_of(c)) for c in shares)]

    def csv(self) -> bytes:
        names, cells = zip(*self.own, *self.columns, strict=True)
        return rows_to_csv([names, *zip(*cells, strict=True)])

    def blocks(self, style: Style) -> list[Block]:
        """How many there are, how good they are if the cases say, and the first of them."""
        tree, cases, say = self.tree, self.cases, style.say
        summary = say("predict.answered", n=len(cases))
        if len(told := np.flatnonzero(~np.isnan(cases.truth))):
            score = performance(tree, Cases(cases.cells[:, told], cases.truth[told], cases.counts[told]))
            key, text = (
                ("right", style.percent(score)) if tree.sample.classes else ("error", style.amount(score))
            )
            summary = say(f"predict.answered_{key}", n=len(cases), told=len(told), score=text)
        answers, rows = tree.answer(cases.cells[:, :MOST_ROWS]), []
        own = self.own if len(self.own) <= MOST_COLUMNS else [*self.own[: MOST_COLUMNS - 1], self.own[-1]]
        for row, outcome in enumerate(tree.decide(answers).tolist()):
            given = [cells[row] for _, cells in own]
            if tree.sample.classes:
                p = answers[outcome, row]
                rows.append(Row([*given, tree.sample.classes[outcome], Bar(style.number(p), p)]))
            else:
                rows.append(Row([*given, style.mean(tree, outcome)]))
        header = [*(name for name, _ in own), say("predict.prediction")]
        header += [say("predict.probability")] * bool(tree.sample.classes)
        blocks: list[Block] = [Para(summary, "verdict"), Grid(header, rows, len(own))]
        if len(cases) > MOST_ROWS:
            blocks.append(Para(say("steps.first_rows", shown=MOST_ROWS, all=len(cases)), "note"))
        return blocks


def predictions_csv(tree: Tree, source: Any) -> bytes:
    """The cases' own columns, the prediction and the class probabilities. `source` is as for `read_cases`."""
    return Predictions.of(tree, source).csv()
