"""The working of the two rules that charge α for each leaf: Li Hang's loss, and CART's weakest link."""

from functools import cached_property

import numpy as np

from dtcore.cases import Cases
from dtcore.evaluation import by_alpha
from dtcore.explain.assessment import score_name, score_text
from dtcore.explain.comparison import capital
from dtcore.explain.decisions.round import MOST_ROWS, Round
from dtcore.explain.document import Block, Formula, Grid, Math, Para, Row, Sub
from dtcore.explain.style import Style
from dtcore.pruning import loss, weakest_link
from dtcore.pruning.decisions import Pruning
from dtcore.table import number_text
from dtcore.tree import Node, Tree

T = Sub("t")


class ByLoss(Round):
    def total(self, name: str, cost: float, leaves: int, decimals: int) -> Formula:
        alpha = self.settings.alpha
        filled = f"{self.number(cost, decimals)} + {number_text(alpha)} × {leaves}"
        return Formula([("C", Sub("α"), f"({name})"), filled, self.number(cost + alpha * leaves, decimals)])

    def of_tree(self, tree: Tree) -> Formula:
        cost = float(tree.over_leaves(loss.leaf_costs(tree))[0])
        return self.total("T", cost, tree.leaves, self.digits(cost))

    def opening(self) -> list[Block]:
        term: Math = ("N", T, " H", T) if self.start.sample.classes else ("SSE", T)
        return [
            Para(self.say("pruning.rule_loss", alpha=number_text(self.settings.alpha))),
            Formula([("C", Sub("α"), "(T)"), ("Σ ", term, " + α |T|")]),
            Para(
                self.say("pruning.loss_terms" if self.start.sample.classes else "pruning.loss_terms_numeric")
            ),
            self.of_tree(self.start),
        ]

    def working(self, k: int, node: Node) -> list[Block]:
        decision, tree, style = self.decisions[k], node.tree, self.style
        costs, children = loss.leaf_costs(tree), node.children
        decimals = self.digits(decision.as_subtree, decision.as_leaf)
        is_leaf = tree.tests.branches == 0
        before = float(costs[is_leaf].sum())
        is_leaf[[child.id for child in children]] = False
        after = float(costs[is_leaf].sum() + costs[node.id])

        def line(name: str, node: Node) -> Row:
            entropy = [style.number(costs[node.id] / (node.weight or 1))] * bool(tree.sample.classes)
            return Row([name, style.weight(node.weight), *entropy, self.number(costs[node.id], decimals)])

        lines = [line(style.condition(child), child) for child in children[:MOST_ROWS]]
        verdict = self.say(
            f"pruning.loss_{decision.outcome}",
            before=self.number(decision.as_subtree, decimals),
            after=self.number(decision.as_leaf, decimals),
            answer=style.prediction(node),
        )
        return [
            Para(verdict, "verdict"),
            Grid(
                [self.say("pruning.leaf"), "N", *(["H", "N × H"] if tree.sample.classes else ["SSE"])],
                [*lines, line(self.say("pruning.as_leaf"), node)],
            ),
            *self.more(len(children)),
            Para(self.say("pruning.loss_trees"), "note"),
            self.total("T", before, tree.leaves, decimals),
            self.total("T′", after, tree.leaves - len(children) + 1, decimals),
        ]

    def closing(self) -> list[Block]:
        return [
            *super().closing(),
            self.of_tree(self.pruning.tree),
            Para(self.say("pruning.loss_end"), "note"),
        ]


class WeakestLinks(Round):
    """As in the books, the cuts go on down to the root, and then one tree of the sequence is chosen."""

    def __init__(self, pruning: Pruning, style: Style) -> None:
        super().__init__(pruning, style)
        self.sequence = weakest_link.whole_sequence(pruning.start)
        self.decisions = self.sequence.decisions

    def opening(self) -> list[Block]:
        kind, classes = self.settings.ccp_cost, self.start.sample.classes
        cost = "pruning.cost_sse" if (kind, self.settings.criterion) == ("total", "squared_error") else None
        impurity = self.style.term(self.settings.criterion, "impurity")
        if not classes and self.settings.criterion == "squared_error":
            impurity = self.say("pruning.mse")
        return [
            Para(self.say("pruning.rule_links")),
            Formula(["g(t)", ("(C(t) − C(T", T, ")) / (|T", T, "| − 1)")]),
            Para(
                self.say(
                    "pruning.links_terms", cost=self.say(cost or f"pruning.cost_{kind}", impurity=impurity)
                )
            ),
        ]

    def working(self, k: int, node: Node) -> list[Block]:
        decision, tree, style = self.decisions[k], node.tree, self.style
        as_leaf = weakest_link.leaf_costs(tree)
        as_subtree, leaves = tree.over_leaves(as_leaf), tree.over_leaves(np.ones(len(tree)))
        inner = np.flatnonzero(tree.tests.branches).tolist()
        g = {t: weakest_link.link_strength(as_leaf[t], as_subtree[t], leaves[t]) for t in inner}
        weakest = sorted(inner, key=lambda t: (t != node.id, g[t]))[:MOST_ROWS]
        decimals = self.digits(g[node.id], *(g[t] for t in weakest))

        def numbers(t: int) -> list[str]:
            costs = (self.number(cost[t], decimals) for cost in (as_leaf, as_subtree))
            return [*costs, str(int(leaves[t])), self.number(g[t], decimals)]

        own, beneath, count, strength = numbers(node.id)
        tied = any(abs(g[t] - g[node.id]) <= 1e-9 * g[node.id] for t in weakest[1:])
        again = k > 0 and self.decisions[k - 1].alpha == decision.alpha
        key = "again" if again else "tied" if tied else "weakest" if len(inner) > 1 else "last"
        lines = [
            Row([style.place(tree[t], 2), *numbers(t)], "best" if t == node.id else "plain")
            for t in sorted(weakest)
        ]
        note = self.say("pruning.weakest_listed", shown=MOST_ROWS, all=len(inner))
        return [
            Para(self.say(f"pruning.link_{key}", g=strength, answer=style.prediction(node)), "verdict"),
            Formula(["g(t)", f"({own} − {beneath}) / ({count} − 1)", strength]),
            Grid([self.say("pruning.node"), "C(t)", "C(Tₜ)", "|Tₜ|", "g(t)"], lines, 4),
            *([Para(note, "note")] if len(inner) > MOST_ROWS else []),
        ]

    @cached_property
    def trees(self) -> dict[float, tuple[int, float]]:
        """The leaves and the cost of each tree of the sequence, by its α."""
        tree = self.start
        below, parent = tree.over_leaves(np.ones(len(tree))).astype(int).tolist(), tree.parent.tolist()
        cost = float(tree.over_leaves(weakest_link.leaf_costs(tree))[0])
        trees = {0.0: (below[0], cost)}
        for cut in self.decisions:
            node, fewer = cut.node, below[cut.node] - 1
            while node >= 0:
                below[node], node = below[node] - fewer, parent[node]
            cost += cut.as_leaf - cut.as_subtree
            trees[cut.alpha] = below[0], cost
        return trees

    def closing(self) -> list[Block]:
        style, alphas, cases = self.style, list(self.trees), Cases.validation(self.start.sample)
        scores = by_alpha(self.sequence, cases) if len(cases) else {}
        chosen = alphas.index(self.pruning.decisions[-1].alpha) if self.pruning.decisions else 0
        first = max(0, min(chosen - MOST_ROWS // 2, len(alphas) - MOST_ROWS))
        lines = []
        for i, alpha in list(enumerate(alphas))[first : first + MOST_ROWS]:
            leaves, cost = self.trees[alpha]
            decimals = self.digits(alpha, *alphas[max(i - 1, 0) : i + 2], self.settings.ccp_alpha)
            cells = [
                f"T{i}" + " ✓" * (i == chosen),
                self.number(alpha, decimals),
                str(leaves),
                style.amount(cost),
            ]
            cells += [score_text(self.start, scores[alpha], style)] if scores else []
            lines.append(Row(cells, "best" if i == chosen else "plain"))
        measure = score_name(self.start, style, "validation")
        header = ["", "α", self.say("pruning.leaves"), "C(T)", *([capital(measure)] if scores else [])]
        why = "given" if self.settings.ccp_alpha else "validated" if scores else "unset"
        choice = self.say(
            f"pruning.alpha_{why}",
            tree=f"T{chosen}",
            alpha=number_text(self.settings.ccp_alpha),
            measure=measure,
        )
        note = self.say("pruning.trees_listed", shown=MOST_ROWS, all=len(alphas))
        _, summary = super().closing()
        listed = [Para(note, "note")] if len(alphas) > MOST_ROWS else []
        return [Para(choice, "verdict"), summary, Grid(header, lines, 1), *listed]
