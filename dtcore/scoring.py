"""Scoring: the split that every feature offers at every node of a level, and its measures."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from dtcore.level import Level, Offers, Runs
from dtcore.nominal import best_groups, multiway
from dtcore.numeric import best_cuts
from dtcore.routing import Groups
from dtcore.table import Floats, Ints

BATCH = 200_000  # numbers scored at once: few enough to stay in the processor's cache


class Verdict(IntEnum):
    """How a feature fared at a node."""

    ONE_VALUE = 0  # nothing to split on
    TOO_SMALL = 1  # every split leaves a branch under a limit
    NOT_DRAWN = 2  # left out by max_features
    NO_GAIN = 3  # nothing is left after the MDL correction
    BELOW_AVERAGE = 4
    BEATEN = 5
    TIED = 6
    BEST = 7


@dataclass(frozen=True)
class Scores:
    """Node × feature tables. NaN where a feature offers no split."""

    threshold: Floats
    conditional: Floats
    gain: Floats  # after the MDL correction, where there is one
    split_info: Floats
    gain_ratio: Floats
    correction: Floats
    verdict: Ints

    @staticmethod
    def blank(nodes: int, features: int) -> "Scores":
        threshold, conditional, gain, split_info, gain_ratio = np.full((5, nodes, features), np.nan)
        correction, verdict = np.zeros((nodes, features)), np.zeros((nodes, features), np.intp)
        return Scores(threshold, conditional, gain, split_info, gain_ratio, correction, verdict)

    @staticmethod
    def join(parts: Sequence["Scores"]) -> "Scores":
        return Scores(*(np.concatenate([vars(part)[name] for part in parts]) for name in vars(parts[0])))


def score(level: Level, wanted: Floats, random: np.random.Generator, first: int) -> tuple[Scores, Groups]:
    """Score every feature at every node. Candidates are numbered on from `first`, node by node."""
    sample, settings = level.sample, level.settings
    scores, groups = Scores.blank(level.nodes, len(sample.features)), []

    def record(runs: Runs, offers: Offers) -> None:
        node, split = runs.node[offers.run], offers.split
        at = node, runs.feature[offers.run]
        gain = np.where(split.gain > 1e-14, split.gain, 0.0)  # smaller is rounding noise
        verdict = np.where(offers.allowed, Verdict.BEATEN, scores.verdict[at])
        if offers.correction is not None:
            scores.correction[at], gain = offers.correction, gain - offers.correction
            verdict[gain < settings.tolerance] = Verdict.NO_GAIN
        split_info = split.split_info(settings.missing_outcome)
        scores.verdict[at] = verdict
        scores.threshold[at] = offers.threshold
        scores.conditional[at] = split.conditional * level.unit[node]
        scores.gain[at] = gain = gain * level.unit[node]
        scores.split_info[at] = split_info
        scores.gain_ratio[at] = gain / np.where(split_info > 1e-14, split_info, np.nan)

    at_once = max(1, BATCH // (len(level.flow) * max(level.width, 2)))
    for numeric in (True, False):
        alike = np.flatnonzero(sample.numeric == numeric)
        for start in range(0, len(alike), at_once):
            runs = Runs(level, alike[start : start + at_once])
            scores.verdict[runs.node, runs.feature] = runs.values > 1  # TOO_SMALL, until it offers a split
            if numeric:
                record(runs, best_cuts(runs, wanted[runs.node, runs.feature], random))
            elif settings.nominal_split == "multiway":
                record(runs, multiway(runs))
            else:
                for offers, codes, sides in best_groups(runs, random):
                    record(runs, offers)
                    number = first + runs.node[offers.run] * len(sample.features) + runs.feature[offers.run]
                    groups.append(Groups((number[:, None] * Groups.STRIDE + codes).ravel(), sides.ravel()))
    return scores, Groups.join(groups)
