"""The questions at one node: how each is put, which answers are right, its hint and its working."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np

from dtcore.explain.candidate import CandidateWorking, candidate_working
from dtcore.explain.comparison import Comparison, capital
from dtcore.explain.document import Block, Formula, Grid, Para, Row
from dtcore.explain.formulas import DEFINITIONS
from dtcore.explain.pseudocode import pseudocode
from dtcore.explain.steps import MOST_ROWS, impurity
from dtcore.explain.style import Style
from dtcore.explain.text import tally_text
from dtcore.scoring import Verdict
from dtcore.table import Floats
from dtcore.teaching.marking import Mark, mark
from dtcore.teaching.quantity import Quantity
from dtcore.teaching.typed import read_number
from dtcore.tree import Candidate, Node

Kind = Literal["next", "leaf", "mean", "impurity", "score", "split", "threshold"]
MOST_ASKED, MOST_CUTS, MOST_OPTIONS = 8, 16, 40  # beyond them, scores and thresholds are given
SPLIT, LEAF = "split", "leaf"  # answers to "next"; a class is "=name"


@dataclass(frozen=True)
class Question:
    """A question has no language. `Asked` puts it into words."""

    node: Node
    kind: Kind
    feature: str = ""


def questions_at(node: Node) -> Iterator[Question]:
    comparison = Comparison(node, Style())
    regression = comparison.formulas.regression
    # Whether a node is a leaf is a fair question only where the rows and the limits tell.
    unforeseen = node.is_leaf and (bool(comparison.scored) or node.leaf_reason == "max_leaf_nodes")
    opening = not unforeseen and (node.id > 0 or node.is_leaf)
    if opening:
        yield Question(node, "next")
    if comparison.scored and node.leaf_reason != "max_leaf_nodes":
        if not (regression and too_many_rows(comparison)):
            yield Question(node, "impurity")
        yield from (Question(node, "score", c.feature) for c in comparison.scored[:MOST_ASKED])
    if comparison.chosen and len(comparison.scored) > 1:
        yield Question(node, "split")
    if comparison.chosen and len(cuts_to_find(comparison, comparison.chosen)):
        yield Question(node, "threshold", comparison.chosen.feature)
    if node.is_leaf and (regression or not opening):
        yield Question(node, "mean" if regression else "leaf")


def too_many_rows(comparison: Comparison) -> bool:
    return len(comparison.working.rows) > MOST_ROWS


def cuts_to_find(comparison: Comparison, candidate: Candidate) -> Floats:
    """The thresholds among which the student finds the best; none where it is given."""
    if candidate.threshold is None or comparison.settings.splitter == "random" or too_many_rows(comparison):
        return np.zeros(0)
    sweep = comparison.working.sweep(candidate.column)
    return sweep.thresholds[sweep.eligible] if 1 < sweep.eligible.sum() <= MOST_CUTS else np.zeros(0)


class Asked:
    def __init__(self, question: Question, style: Style) -> None:
        self.node, self.kind, self.style = question.node, question.kind, style
        self.comparison = comparison = Comparison(question.node, style)
        self.formulas, self.settings = comparison.formulas, comparison.settings
        if comparison.decides != "gain_ratio":  # the working keeps to what is asked
            comparison.measures = ("conditional", "gain")
        self.candidate = next((c for c in comparison.scored if c.feature == question.feature), None)
        self.cuts = cuts_to_find(comparison, self.candidate) if self.candidate else np.zeros(0)
        measure = comparison.decides if self.kind == "score" else self.kind
        numeric = self.kind in ("score", "impurity", "mean")
        self.quantity = Quantity(comparison, measure, self.candidate) if numeric else None

    def say(self, key: str, **blanks: Any) -> str:
        measure = self.formulas.term("impurity" if self.kind == "impurity" else self.comparison.decides)
        feature = self.candidate and self.name(self.candidate)
        return self.style.say(f"practice.{key}", **{"measure": measure, "feature": feature} | blanks)

    def name(self, candidate: Candidate) -> str:
        """Without the threshold, if that is for the student to find."""
        hidden = len(cuts_to_find(self.comparison, candidate))
        return candidate.feature if hidden else self.comparison.name(candidate)

    @property
    def cut_by(self) -> str:
        return "conditional" if self.comparison.decides == "conditional" else self.settings.cut_by

    @property
    def prompt(self) -> str:
        if self.kind == "score" and len(self.cuts):
            return self.say("ask_score_cut", cut_by=self.formulas.term(self.cut_by))
        return self.say(f"ask_{self.kind}")

    @property
    def topic(self) -> str:
        return capital(self.say(f"topic_{self.kind}"))

    @cached_property
    def merits(self) -> dict[str, float]:
        """How good each feature or threshold is: the higher, the better."""
        if self.kind == "split":
            return {c.feature: getattr(c, self.settings.choose_by) or 0.0 for c in self.comparison.scored}
        assert self.candidate
        sweep = self.comparison.working.sweep(self.candidate.column)
        scores = getattr(sweep, self.settings.cut_by)[sweep.eligible]
        return dict(zip(map(repr, self.cuts.tolist()), scores.tolist(), strict=True))

    @property
    def tolerance(self) -> float:
        unit = self.node.impurity if self.formulas.regression else 1.0
        return self.settings.tolerance * unit

    @cached_property
    def right(self) -> list[str]:
        """The options that are accepted, the method's own first."""
        node = self.node
        if self.kind == "split":
            own, equal = (
                str(node.feature),
                [c.feature for c in self.comparison.scored if c.verdict >= Verdict.TIED],
            )
        elif self.kind == "threshold":
            own, best = repr(node.threshold), max(self.merits.values())
            equal = [cut for cut, merit in self.merits.items() if merit >= best - self.tolerance]
        elif not node.is_leaf or self.formulas.regression:
            return [LEAF if node.is_leaf else SPLIT]
        else:
            shares = dict(zip(node.counts, node.tree.answers[:, node.id].tolist(), strict=True))
            own, best = f"={node.prediction}", max(shares.values())
            equal = [f"={name}" for name, share in shares.items() if share >= best - 1e-9]
        return list(dict.fromkeys([own, *equal]))

    @cached_property
    def options(self) -> dict[str, str]:
        """What can be chosen, with its label; nothing if the answer is a number."""
        if self.quantity:
            return {}
        if self.kind in ("split", "threshold"):
            every = list(self.merits)
        else:
            every = [f"={name}" for name in self.node.counts] or [LEAF]
        kept = set(list(dict.fromkeys([*self.right[: MOST_OPTIONS // 2], *every]))[:MOST_OPTIONS])
        return {o: self.label(o) for o in [o for o in every if o in kept] + [SPLIT] * (self.kind == "next")}

    def label(self, option: str) -> str:
        if self.quantity or self.kind == "split":
            return option
        if self.candidate:
            return self.style.outcome(self.node.tree, self.candidate.column, float(option), "<=")
        if option in (SPLIT, LEAF):
            return self.say(f"option_{option}")
        return self.say("option_class", name=option[1:]) if self.kind == "next" else option[1:]

    def mark(self, answer: str) -> Mark:
        if self.quantity:
            return mark(self.quantity, read_number(answer))
        if answer in self.right:
            return Mark("right")
        names = list(self.wrong_ways(answer)) if self.kind in ("split", "threshold") else []
        return Mark("wrong", names[0] if len(names) == 1 else None)

    def wrong_ways(self, option: str) -> Iterator[str]:
        """The mistakes that would lead to this choice."""
        merits, scored = self.merits, self.comparison.scored
        if merits[option] <= min(merits.values()) + self.tolerance:
            yield "highest_chosen" if self.comparison.decides == "conditional" else "lowest_chosen"
        if self.kind == "split":
            picked = next(c for c in scored if c.feature == option)
            if picked.verdict == Verdict.BELOW_AVERAGE and merits[option] >= merits[self.right[0]]:
                yield "below_average"
            if self.settings.choose_by == "gain_ratio" and picked.gain == max(c.gain or 0 for c in scored):
                yield "chosen_by_gain"

    def board(self, found: set[str]) -> list[Block]:
        """What is known at this node so far: its impurity, and the scores `found` or given."""
        comparison, formulas = self.comparison, self.formulas
        if self.kind in ("next", "impurity") or not comparison.scored:
            return []
        before = Formula([formulas.symbol("impurity"), formulas.value(self.node.impurity, self.node.weight)])
        measures = ["gain"] * (comparison.decides == "gain_ratio") + [comparison.decides]
        given = [c.feature for c in comparison.scored[MOST_ASKED:]]
        listed = Asked(Question(self.node, "split"), self.style).options
        rows = [
            Row(
                [
                    self.name(c),
                    *(comparison.text(c, m) if c.feature in {*found, *given} else "?" for m in measures),
                ]
            )
            for c in comparison.scored
            if c.feature in listed
        ]
        header = [self.style.say("steps.feature"), *(capital(formulas.term(m)) for m in measures)]
        return [before, Grid(header, rows, len(measures))]

    def counted(self) -> list[Block]:
        """The counting that the question needs, done."""
        node, style = self.node, self.style
        if self.kind == "score" and self.candidate:
            grid = CandidateWorking(self.comparison, self.candidate).branches()
            if self.formulas.regression and too_many_rows(self.comparison):
                return [grid]
            return [Grid(grid.header[:-1], [replace(row, cells=row.cells[:-1]) for row in grid.rows])]
        if node.counts:
            target = node.tree.sample.table.target_name
            return [Para(self.say("counts", target=target, counts=tally_text(node, style)[:MOST_OPTIONS]))]
        total = style.mean(node.tree, float(node.prediction) * node.weight)
        return [Para(self.say("sum", rows=style.rows(node.weight), total=total))]

    def givens(self) -> list[Block]:
        """Of more rows than are shown, the counts come with the question."""
        return self.counted() if too_many_rows(self.comparison) and self.kind != "split" else []

    def hint(self) -> Iterator[Block]:
        formulas, counted = self.formulas, [] if too_many_rows(self.comparison) else self.counted()
        if self.kind == "score" and self.candidate:
            if len(self.cuts):
                cuts = [self.style.threshold(self.node.tree, self.candidate.column, cut) for cut in self.cuts]
                yield Para(self.say("hint_cuts", cuts=cuts))
            else:
                yield Para(self.say("hint_score", measure=formulas.term("impurity")))
                yield from counted
            yield from self.definitions(CandidateWorking(self.comparison, self.candidate))
        elif self.kind == "impurity":
            mean = self.style.prediction(self.node)
            yield Para(self.say("hint_spread" if formulas.regression else "hint_impurity", mean=mean))
            yield from [] if formulas.regression else counted
            yield Formula([formulas.symbol("impurity"), DEFINITIONS[formulas.criterion]])
        elif self.kind in ("split", "threshold"):
            measure = self.cut_by if self.kind == "threshold" else self.comparison.decides
            if self.kind == "split" and self.settings.average_gain_filter:
                yield Para(self.say("hint_filter"))
            extreme = "lowest" if measure == "conditional" else "highest"
            yield Para(self.say(f"hint_{extreme}", measure=formulas.term(measure)))
        else:
            yield Para(self.say(f"hint_{self.kind}"))
            yield from [pseudocode(self.settings, self.style)] if self.kind == "next" else []

    def definitions(self, working: CandidateWorking) -> Iterator[Block]:
        """The formulas that lead to the score, without their numbers."""
        blocks: list[Block] = [working.conditional()]
        if self.comparison.decides != "conditional":
            blocks += working.gain()
        if self.comparison.decides == "gain_ratio":
            blocks += working.ratio()
        return (Formula(block.sides[:2]) for block in blocks if isinstance(block, Formula))

    def working(self) -> list[Block]:
        comparison = self.comparison
        if self.candidate and self.kind == "threshold":
            return list(CandidateWorking(comparison, self.candidate).thresholds())
        if self.candidate:
            return candidate_working(comparison, self.candidate)
        if self.kind in ("impurity", "mean") and self.node.weight:
            return impurity(comparison)[: 1 if self.kind == "mean" else None]
        if self.kind == "next" and not self.node.is_leaf:
            return [Para(self.say("why_split"), "verdict")]
        if self.kind == "next" and self.formulas.regression:  # the verdict would give the mean away
            return [pseudocode(self.settings, self.style, self.node)]
        return [*[comparison.grid()] * (self.kind == "split"), Para(comparison.verdict(), "verdict")]
