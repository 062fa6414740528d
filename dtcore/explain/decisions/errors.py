"""The working of C4.5's two rules, which count errors on the training rows."""

import numpy as np

from dtcore.explain.decisions.round import MOST_ROWS, Round, leaves_under
from dtcore.explain.document import Block, Formula, Grid, Heading, Para, Row, Sub
from dtcore.pruning.error_based import WEKA_SLACK, estimated_errors
from dtcore.sample import errors
from dtcore.table import Ints, number_text
from dtcore.tree import Node


class Collapse(Round):
    def opening(self) -> list[Block]:
        return [Para(self.say("pruning.rule_collapse"))]

    def working(self, k: int, node: Node) -> list[Block]:
        decision, style, leaves = self.decisions[k], self.style, leaves_under(node)
        wrong = errors(node.tree.summary.tally)
        verdict = self.say(
            "pruning.collapse",
            subtree=style.weight(decision.as_subtree),
            leaf=style.weight(decision.as_leaf),
            answer=style.prediction(node),
        )
        named = [(style.place(leaf, 2), leaf) for leaf in map(node.tree.__getitem__, leaves[:MOST_ROWS])]
        lines = [
            Row([name, style.weight(leaf.weight), style.weight(wrong[leaf.id])])
            for name, leaf in (*named, (self.say("pruning.as_leaf"), node))
        ]
        header = [self.say("pruning.leaf"), self.say("pruning.rows"), self.say("pruning.errors")]
        return [Para(verdict, "verdict"), Grid(header, lines, 2), *self.more(len(leaves))]


class ByErrors(Round):
    def opening(self) -> list[Block]:
        say, settings = self.say, self.settings
        notes = [say(f"pruning.limit_{settings.error_limit}")]
        notes += [say("pruning.slack", slack=WEKA_SLACK)] * settings.weka_rules
        return [
            Para(say("pruning.rule_error", confidence=number_text(settings.confidence))),
            Formula([("E", Sub("est")), "Σ N × U(E, N)"]),
            Para(say("pruning.rule_raising" if settings.subtree_raising else "pruning.rule_no_raising")),
            *(Para(note, "note") for note in notes),
        ]

    def estimate(self, title: str, top: Node, leaves: Ints, decimals: int) -> list[Block]:
        """N × U(E, N) for each leaf of one of the options, and their sum."""
        tree, style = top.tree, self.style
        tally = tree.summary.tally.take(leaves, axis=1)
        estimates, wrong = estimated_errors(tally, self.settings), errors(tally)
        lines = []
        for leaf, e, estimate in zip(
            map(tree.__getitem__, leaves[:MOST_ROWS]), wrong, estimates, strict=False
        ):
            limit = style.number(estimate / leaf.weight) if estimate else "–"
            numbers = [style.weight(leaf.weight), style.weight(e), limit, style.number(estimate, decimals)]
            name = style.place(leaf, min(2, leaf.depth - top.depth)).removeprefix("… › ")
            lines.append(Row([name if leaf.id != top.id else style.prediction(leaf), *numbers]))
        if len(leaves) > 1:
            lines.append(Row([self.say("steps.total"), "", "", "", style.number(estimates.sum(), decimals)]))
        grid = Grid([self.say("pruning.leaf"), "N", "E", "U(E, N)", "N × U"], lines, 4)
        return [Heading(title, 3), grid, *self.more(len(leaves))]

    def working(self, k: int, node: Node) -> list[Block]:
        decision, style, say = self.decisions[k], self.style, self.say
        options = {"keep": decision.as_subtree, "prune": decision.as_leaf}
        parts = {"keep": (say("pruning.with_post"), node, leaves_under(node))}
        parts["prune"] = (say("pruning.as_leaf"), node, np.array([node.id]))
        largest = self.node_after(self.decisions[:k], decision.branch)
        if self.settings.subtree_raising and not largest.is_leaf:  # raising a leaf is just pruning
            raised = self.node_after([*self.decisions[:k], decision._replace(outcome="raise")], decision.node)
            options["raise"] = decision.as_branch
            parts["raise"] = (
                say("pruning.raised", branch=style.condition(largest)),
                raised,
                leaves_under(raised),
            )
        chosen = options[decision.outcome]
        decimals = style.apart(chosen, options.values(), 1e-9)
        verdict = say(
            f"pruning.error_{decision.outcome}{'_slack' * (chosen > min(options.values()) + 1e-9)}",
            score=style.number(chosen, decimals),
            rival=style.number(min(v for name, v in options.items() if name != decision.outcome), decimals),
            slack=WEKA_SLACK,
            answer=style.prediction(node),
            branch=style.condition(largest),
        )
        blocks: list[Block] = [Para(verdict, "verdict")]
        for name, (title, top, leaves) in parts.items():
            blocks += self.estimate(title + " ✓" * (name == decision.outcome), top, leaves, decimals)
        return blocks
