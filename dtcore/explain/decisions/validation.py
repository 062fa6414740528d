"""The working of pre-pruning and post-pruning against validation rows."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from dtcore.cases import Cases
from dtcore.evaluation import performance
from dtcore.explain.assessment import score_name, score_text
from dtcore.explain.decisions.round import MOST_ROWS, Round
from dtcore.explain.document import Block, Formula, Frac, Grid, Para, Row
from dtcore.explain.style import fixed
from dtcore.pruning.decisions import Decision
from dtcore.sample import Flow
from dtcore.table import Ints
from dtcore.tree import Node, Tree


def cut(node: int) -> Decision:
    return Decision(node, "prune", 0, 0)


class AfterGrowing(Round):
    kind = "post"

    @cached_property
    def cases(self) -> Cases:
        return Cases.validation(self.start.sample)

    @cached_property
    def numbers(self) -> Ints:
        """Where the cases stand in the table."""
        table = self.start.sample.source
        rows = np.array(sorted(table.held - table.off), np.intp)
        return rows[~np.isnan(table.target.cells[rows])]

    def state(self, k: int) -> Sequence[Decision]:
        """The cuts that give the tree on trial at decision k."""
        return self.decisions[:k]

    def node(self, k: int) -> Node:
        return self.node_after(self.state(k), self.decisions[k].node)

    def opening(self) -> list[Block]:
        say, style, ties = self.say, self.style, self.kind == "post" and self.settings.prune_ties
        rows = [row + 1 for row in self.numbers[:MOST_ROWS].tolist()] + ["…"] * (
            len(self.numbers) > MOST_ROWS
        )
        standing = say(
            "pruning.full_tree",
            measure=score_name(self.start, style, "validation"),
            score=score_text(self.start, performance(self.start, self.cases), style),
        )
        return [
            Para(say(f"pruning.rule_{self.kind}{'_ties' * ties}")),
            Para(say("pruning.held_out", training=style.rows(self.start[0].weight), rows=rows)),
            Para(standing, "verdict"),
        ]

    def answers(self, node: Node, folded: Tree) -> list[Block]:
        """The validation rows that reach the node, as the subtree and as a leaf would answer them."""
        tree, style, rows = node.tree, self.style, np.arange(len(self.cases))
        flow = Flow(rows, np.zeros_like(rows), np.ones(len(rows)))
        for below in node.lineage[1:]:
            flow, _ = tree.tests.descend(self.cases.cells, flow, tree.summary.weight)
            flow = flow.where(flow.node == below.id)
        if not len(flow):
            return [Para(self.say("pruning.none_reach"), "note")]
        rows = np.sort(flow.row)
        split, leaf = (t.decide(t.answer(self.cases.cells[:, rows])) for t in (tree, folded))

        def said(answer: float, truth: float) -> str:
            if not tree.sample.classes:
                return style.mean(tree, answer)
            return f"{tree.sample.classes[int(answer)]} {'✓' if answer == truth else '✗'}"

        lines, target = [], tree.sample.source.target
        for i in np.sort(np.argsort(split == leaf, kind="stable")[:MOST_ROWS]):  # first those that differ
            number, truth = self.numbers[rows[i]], self.cases.truth[rows[i]]
            cells = [str(number + 1), target.text(number) or "", said(split[i], truth), said(leaf[i], truth)]
            lines.append(Row(cells, "faint" if split[i] == leaf[i] else "plain"))
        header = [self.say("pruning.row_here"), target.name, *self.options()]
        return [Grid(header, lines), *self.more(len(rows))]

    def options(self) -> list[str]:
        return [self.say(f"pruning.with_{self.kind}"), self.say("pruning.as_leaf")]

    def working(self, k: int, node: Node) -> list[Block]:
        decision, style, total = self.decisions[k], self.style, float(self.cases.counts.sum())
        merits = abs(decision.as_subtree), abs(decision.as_leaf)
        if node.tree.sample.classes:
            tops = [style.weight(merit) for merit in merits]
            decimals = next(d for d in range(1, 20) if 10**d * 100 > total)  # one row more always shows
            scores = [fixed(100 * merit / total, decimals) + "%" for merit in merits]
        else:
            tops = [self.number(merit, self.digits(*merits)) for merit in merits]
            decimals = self.digits(*(merit / total for merit in merits))
            scores = [self.number(merit / total, decimals) for merit in merits]
        verdict = self.say(
            f"pruning.{self.kind}_{decision.outcome}{'_tie' * (merits[0] == merits[1])}",
            measure=score_name(node.tree, style, "validation"),
            subtree=scores[0],
            leaf=scores[1],
            feature=node.feature,
            answer=style.prediction(node),
        )
        lines = [
            Row([name, Formula([Frac(top, style.weight(total)), score])], "best" if taken else "plain")
            for name, top, score, taken in zip(
                self.options(),
                tops,
                scores,
                (decision.outcome == "keep", decision.outcome == "prune"),
                strict=True,
            )
        ]
        whole = self.say("pruning.whole_tree", measure=score_name(node.tree, style, "validation"))
        folded = self.node_after([*self.state(k), cut(decision.node)], 0).tree
        return [Para(verdict, "verdict"), Grid(["", whole], lines), *self.answers(node, folded)]


class BeforeGrowing(AfterGrowing):
    kind = "pre"

    def state(self, k: int) -> Sequence[Decision]:
        """The tree so far: the splits that were made, and the one on trial."""
        made = [d.node for d in self.decisions[:k] if d.outcome == "keep"] + [self.decisions[k].node]
        return [cut(node) for node in np.setdiff1d(self.start.tests.children(np.array(made)), made).tolist()]
