"""Stopping: why a node is a leaf, and when growing has cost too much."""

from enum import IntEnum

import numpy as np

from dtcore.criteria import standard_deviation
from dtcore.level import Level
from dtcore.messages import InputError
from dtcore.sample import Sample, Summary, errors
from dtcore.scoring import Scores, Verdict
from dtcore.settings import Settings, row_count
from dtcore.table import Bools, Ints


class Reason(IntEnum):
    """Why a node is a leaf. Where a setting stopped it, this is the setting's name."""

    NONE = 0
    EMPTY = 1
    PURE = 2
    NO_FEATURES = 3
    NO_GAIN = 4
    EPSILON = 5
    MAX_DEPTH = 6
    MIN_SAMPLES_SPLIT = 7
    MIN_SAMPLES_LEAF = 8
    MIN_WEIGHT_FRACTION_LEAF = 9
    MIN_BRANCH_WEIGHT = 10
    MAX_LEAF_NODES = 11
    MIN_IMPURITY_DECREASE = 12
    MIN_CV = 13
    COLLAPSE = 14
    CCP_ALPHA = 15
    PRUNED = 16


def first_that_holds(nodes: int, conditions: dict[Reason, Bools | bool]) -> Ints:
    reason = np.zeros(nodes, np.intp)
    for why, holds in reversed(conditions.items()):
        reason[holds] = why
    return reason


def before_scoring(sample: Sample, settings: Settings, summary: Summary, depth: int) -> Ints:
    """The reasons that need no look at the features."""
    weight, rows = summary.weight, summary.rows
    negligible = settings.tolerance if settings.weka_rules else 0.0
    spread = errors(summary.tally) if sample.classes else standard_deviation(summary.tally)
    # A row with a missing value counts on both sides, so then no node is too small to try.
    leaf_rows = 0 if sample.has_missing else row_count(settings.min_samples_leaf, sample.weight)
    leaf_weight = settings.min_weight_fraction_leaf * sample.weight
    return first_that_holds(
        len(weight),
        {
            Reason.EMPTY: weight <= negligible,
            Reason.PURE: spread <= negligible,
            Reason.MAX_DEPTH: depth == settings.max_depth,
            Reason.MAX_LEAF_NODES: depth + 1 == settings.max_leaf_nodes,  # any deeper tree has more leaves
            Reason.MIN_SAMPLES_SPLIT: rows < row_count(settings.min_samples_split, sample.weight),
            Reason.MIN_SAMPLES_LEAF: rows < 2 * leaf_rows,
            Reason.MIN_WEIGHT_FRACTION_LEAF: weight + 1e-9 < 2 * leaf_weight,
            Reason.MIN_BRANCH_WEIGHT: weight + settings.tolerance < 2 * settings.min_branch_weight,
            Reason.MIN_CV: spread < settings.min_cv * np.abs(summary.mean),
        },
    )


def after_scoring(level: Level, scores: Scores, winner: Ints) -> Ints:
    """The reasons that follow from the best split, or from there being none."""
    settings, at = level.settings, (np.arange(level.nodes), winner)
    furthest, slack = scores.verdict.max(axis=1), 1e-12 * level.unit
    too_small = furthest == Verdict.TOO_SMALL
    decrease = level.summary.weight / level.sample.weight * scores.gain[at]
    return first_that_holds(
        level.nodes,
        {
            Reason.NO_FEATURES: furthest == Verdict.ONE_VALUE,
            Reason.MIN_SAMPLES_LEAF: too_small & (level.min_rows > max(1, level.min_weight)),
            Reason.MIN_WEIGHT_FRACTION_LEAF: too_small & (level.min_weight > 0),
            Reason.MIN_BRANCH_WEIGHT: too_small,
            Reason.NO_GAIN: winner < 0,
            Reason.EPSILON: getattr(scores, settings.choose_by)[at] + slack < settings.epsilon,
            Reason.MIN_IMPURITY_DECREASE: decrease + slack < settings.min_impurity_decrease,
        },
    )


class Budget:
    """Counts work, not seconds, so that a table is accepted or refused alike on every machine."""

    CELLS_SCORED = 400_000_000
    NUMBERS_KEPT = 60_000_000
    ROWS_BY_CLASSES = 10_000_000
    LEVELS_AHEAD = 20

    def __init__(self, sample: Sample, settings: Settings) -> None:
        self.sample, self.settings = sample, settings
        self.scored = self.kept = 0.0

    def spend(self, rows: int, scored_nodes: int, nodes: int, depth: int) -> None:
        """Pay for a level before it is scored."""
        features, classes = len(self.sample.features), len(self.sample.classes)
        cost, allowance = rows * features * (4 + classes) / 6, self.settings.budget
        self.scored += cost
        self.kept += 7 * scored_nodes * features + nodes * (classes + 12)
        if depth == 0 and rows * classes > self.ROWS_BY_CLASSES * allowance:
            raise InputError("engine.too_many_classes", target=self.sample.table.target_name, classes=classes)
        if (
            self.scored + cost * self.levels_to_come(rows, depth) > self.CELLS_SCORED * allowance
            or self.kept > self.NUMBERS_KEPT * allowance
            or rows * classes > self.ROWS_BY_CLASSES * allowance
        ):
            raise InputError("engine.budget_spent", depth=depth)

    def levels_to_come(self, rows: int, depth: int) -> int:
        """Once fractions have doubled the rows, many such levels follow unless a limit ends them."""
        if rows < 2 * len(self.sample.root) or self.settings.min_branch_weight >= 1:
            return 0
        return min(self.LEVELS_AHEAD, (self.settings.max_depth or 2**62) - depth - 1)
