"""Pruning, step by step: each round's rule, then its decisions one at a time, then what it left."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from dtcore.explain.decisions import RULES, Round
from dtcore.explain.document import Block, Heading, Para
from dtcore.explain.style import Style
from dtcore.fitting import Fit
from dtcore.tree import Tree

MOST_DECISIONS = 60  # of one round, in a solution
MOST_WORK = 600_000  # each decision is worked on the whole tree and table, so large ones get fewer


@dataclass(frozen=True)
class Step:
    """A tree to draw, the node in question, and the working."""

    tree: Tree
    node: int | None
    blocks: Sequence[Block]


@dataclass(frozen=True, eq=False)
class PruningSteps:
    fit: Fit
    style: Style

    @cached_property
    def rounds(self) -> list[Round]:
        """J48 always tries collapsing first. Where that finds nothing, it is not worth a step."""
        prunings = self.fit.prunings
        told = [p for p in prunings if p.decisions or p.rule != "collapse"] or prunings
        return [RULES[pruning.rule](pruning, self.style) for pruning in told]

    def __len__(self) -> int:
        return sum(len(round.decisions) + 2 for round in self.rounds)

    def __getitem__(self, step: int) -> Step:
        for round in self.rounds:
            if step < len(round.decisions) + 2:
                return round_step(round, step)
            step -= len(round.decisions) + 2
        raise IndexError(step)

    def step_about(self, step: int, node: int) -> int:
        """The step that decides a node of the tree drawn at `step`, or that same step if none does."""
        tree, first = self[step].tree, 1
        path = tree[min(node, len(tree) - 1)].path
        for round in self.rounds:
            same = round.start.find(path)
            for k, decision in enumerate(round.decisions):
                if decision.node == same.id and same.depth == len(path):
                    return first + k
            first += len(round.decisions) + 2
        return step


def round_step(round: Round, step: int) -> Step:
    say, count = round.say, len(round.decisions)
    if step == 0:
        return Step(round.start, None, [Heading(say(f"terms.prune_{round.pruning.rule}")), *round.opening()])
    if step > count:
        return Step(round.pruning.tree, None, [Heading(say("pruning.result")), *round.closing()])
    node = round.node(step - 1)
    heading = Heading(say("pruning.decision", n=step, all=count, place=round.style.place(node)))
    return Step(node.tree, node.id, [heading, *round.working(step - 1, node)])


def pruning_solution(fit: Fit, style: Style) -> Iterator[Block]:
    """Every round of pruning for a worked solution; nothing if the settings ask for none."""
    for round in PruningSteps(fit, style).rounds:
        count, size = len(round.decisions), len(round.start) + len(round.start.sample.source)
        worked = min(count, MOST_DECISIONS, max(3, MOST_WORK // size))
        for step in (*range(worked + 1), count + 1):
            if step > count > worked:
                yield Para(style.say("pruning.first_decisions", shown=worked, all=count), "note")
            heading, *blocks = round_step(round, step).blocks
            yield Heading(heading.text, 3) if step and isinstance(heading, Heading) else heading
            yield from blocks
