"""The one builder. It grows a level at a time: stop, score, choose, split, and on to the children."""

from dataclasses import replace
from functools import partial

import numpy as np

from dtcore.choosing import choose
from dtcore.level import Level
from dtcore.picks import Branch, Picks
from dtcore.routing import Groups, Tests
from dtcore.sample import Flow, Sample, Summary
from dtcore.scoring import Scores, Verdict, score
from dtcore.settings import Settings
from dtcore.stopping import Budget, Reason, after_scoring, before_scoring
from dtcore.table import Ints
from dtcore.tree import Candidate, Pick, Tree, branches_of


def build(sample: Sample, settings: Settings) -> Tree:
    """The tree as it is grown, before any pruning."""
    builder = Builder(sample, settings)
    flow, nodes = sample.root, 1
    while nodes:
        flow, nodes = builder.grow_level(flow, nodes)
    return builder.tree()


class Builder:
    """Collects the levels. Within a level, nodes are numbered from 0."""

    def __init__(self, sample: Sample, settings: Settings) -> None:
        self.sample, self.settings = sample, settings
        self.random = np.random.default_rng(settings.random_state or 0)
        self.budget, self.picks = Budget(sample, settings), Picks(sample, settings.choices)
        self.levels: list[tuple[Tests, Summary, Ints, Ints]] = []
        self.scores = [Scores.blank(0, len(sample.features))]
        self.picked: dict[int, Pick] = {}
        self.scored = 0  # nodes so far, which is the next free line of the scores

    def grow_level(self, flow: Flow, nodes: int) -> tuple[Flow, int]:
        """Settle each node of a level. Returns the next level's rows and its number of nodes."""
        sample, depth = self.sample, len(self.levels)
        self.budget.spend(0, 0, nodes, depth)
        summary = sample.summarise(flow, nodes)
        reason = before_scoring(sample, self.settings, summary, depth)

        impure = np.flatnonzero(reason == Reason.NONE)
        line = np.full(nodes, -1)
        line[impure] = self.scored + np.arange(len(impure))
        feature, threshold, groups = np.zeros(nodes, np.intp), np.full(nodes, np.nan), Groups.join([])
        flow = flow.where(line[flow.node] >= 0).by_node()
        if len(impure):
            self.budget.spend(len(flow), len(impure), 0, depth)
            level = Level(sample, self.settings, flow.at(line[flow.node] - self.scored), summary[impure])
            scores, groups, winner, reason[impure] = self.decide(level, line)
            feature[impure], threshold[impure] = winner, scores.threshold[np.arange(len(impure)), winner]
            self.scores.append(scores)
            self.scored += len(impure)

        multiway = ~sample.numeric[feature] & (self.settings.nominal_split == "multiway")
        branches = np.where(multiway, sample.n_values[feature], 2) * (reason == Reason.NONE)
        split = line * len(sample.features) + feature
        margin = np.nextafter(self.settings.tolerance, 0) if self.settings.weka_rules else 0.0
        tests = Tests(feature, threshold, split, branches, np.cumsum(branches) - branches, groups, margin)
        self.levels.append((tests, summary, reason, line))
        self.picks.descend(partial(self.children, tests))
        return tests.descend(sample.cells, flow)[0], int(branches.sum())

    def decide(self, level: Level, line: Ints) -> tuple[Scores, Groups, Ints, Ints]:
        """The candidates, the winner and any reason to stop at each node. A pick by hand overrules both."""
        features = self.sample.features
        wanted = np.full((level.nodes, len(features)), np.nan)
        scores, groups = score(level, wanted, self.random, self.scored * len(features))
        winner = choose(level, scores, self.random)
        reason = after_scoring(level, scores, winner)

        for node, choice in self.picks.here().items():
            i, j = int(line[node]) - self.scored, self.picks.column[choice.feature]
            if i < 0 or scores.verdict[i, j] <= Verdict.TOO_SMALL:
                continue
            best = Candidate.of(scores, i, int(winner[i]), features) if reason[i] == Reason.NONE else None
            if choice.threshold is not None:
                wanted[i, j] = choice.threshold
                forced, _ = score(level, wanted, np.random.default_rng(0), 0)
                if forced.threshold[i, j] != choice.threshold:
                    continue
                for name in ("threshold", "conditional", "gain", "split_info", "gain_ratio"):
                    getattr(scores, name)[i, j] = getattr(forced, name)[i, j]
            winner[i], reason[i] = j, Reason.NONE
            self.picked[int(line[node])] = Pick(choice, best)
        return scores, groups, winner, reason

    def children(self, tests: Tests, node: int) -> list[tuple[int, str, Branch]]:
        if not tests.branches[node]:
            return []
        feature = self.sample.features[tests.feature[node]]
        branches = branches_of(feature, tests.groups, tests.split[node])
        return [(tests.first_child[node] + i, feature.name, branch) for i, branch in enumerate(branches)]

    def tree(self) -> Tree:
        levels, summaries, reasons, lines = zip(*self.levels, strict=True)
        names = ("feature", "threshold", "split", "branches")
        joined = {name: np.concatenate([getattr(tests, name) for tests in levels]) for name in names}
        tests = replace(
            levels[0],
            **joined,
            first_child=1 + np.cumsum(joined["branches"]) - joined["branches"],
            groups=Groups.join([tests.groups for tests in levels]),
        )
        reason, line = np.concatenate(reasons), np.concatenate(lines)
        summary, scores = Summary.join(summaries), Scores.join(self.scores)
        return Tree(self.sample, self.settings, tests, summary, reason, line, scores, self.picked)
