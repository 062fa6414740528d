"""Choosing: which of the scored features wins at each node."""

import math

import numpy as np

from dtcore.arrays import first_best
from dtcore.level import Level
from dtcore.messages import InputError
from dtcore.sample import Sample
from dtcore.scoring import Scores, Verdict
from dtcore.settings import Settings
from dtcore.table import Bools, Floats, Ints

WEKA_SLACK = 0.001  # J48 lets a gain this far below the average pass


def features_drawn(max_features: int | float | str | None, features: int) -> int:
    """scikit-learn's reading of max_features."""
    if isinstance(max_features, str):
        return max(1, int({"sqrt": math.sqrt, "log2": math.log2}[max_features](features)))
    if isinstance(max_features, float):
        return max(1, int(max_features * features))
    if max_features and max_features > features:
        raise InputError("engine.too_many_features", asked=max_features, features=features)
    return max_features or features


def many_valued(sample: Sample, settings: Settings) -> Bools:
    """J48 keeps features with as many values as 30% of the rows out of the average, unless all have."""
    many = ~sample.numeric & (0.3 * sample.counts.sum() - sample.n_values <= settings.tolerance)
    return many & (settings.weka_rules and not many.all())


def average_gain(gain: Floats, verdict: Ints, sample: Sample, settings: Settings) -> Floats:
    """The candidates' mean gain at each node; infinite where there is nothing to average."""
    counted = (verdict >= Verdict.BELOW_AVERAGE) & ~many_valued(sample, settings)
    n = counted.sum(axis=-1)
    return np.where(n > 0, np.where(counted, gain, 0).sum(axis=-1) / np.maximum(n, 1), np.inf)


def choose(level: Level, scores: Scores, random: np.random.Generator) -> Ints:
    """The winning feature at each node, or -1. Each feature's verdict is entered in `scores`."""
    settings, verdict = level.settings, scores.verdict
    nodes, features = verdict.shape

    drawn = features_drawn(settings.max_features, features)
    if drawn < features:
        # As in scikit-learn, drawing goes on past max_features until some feature offers a split.
        turn = random.permuted(np.tile(np.arange(features), (nodes, 1)), axis=1)
        first_useful = np.where(verdict == Verdict.BEATEN, turn, features).min(axis=1, keepdims=True)
        verdict[(verdict == Verdict.BEATEN) & (turn >= drawn) & (turn > first_useful)] = Verdict.NOT_DRAWN

    if settings.average_gain_filter:
        # Gain ratio overrates a lopsided split, so it only ranks the features whose gain is good.
        slack = WEKA_SLACK if settings.weka_rules else settings.tolerance * level.unit
        bar = average_gain(scores.gain, verdict, level.sample, settings) - slack
        verdict[(verdict == Verdict.BEATEN) & (scores.gain < bar[:, None])] = Verdict.BELOW_AVERAGE

    running = verdict == Verdict.BEATEN
    merit = np.where(running, np.nan_to_num(getattr(scores, settings.choose_by)) / level.unit[:, None], -1.0)
    starts = np.arange(nodes) * features
    winner = first_best(merit.ravel(), starts, settings.tolerance, settings.weka_rules) - starts
    best = merit[np.arange(nodes), winner]
    found = best > settings.tolerance if settings.weka_rules else best >= 0  # J48 never splits at zero gain
    verdict[running & found[:, None] & (merit >= best[:, None] - settings.tolerance)] = Verdict.TIED
    verdict[found, winner[found]] = Verdict.BEST
    return np.where(found, winner, -1)
