"""The usual mistakes, each as the number that it gives. `mistakes.<name>` in the catalogue describes it."""

import math
from collections.abc import Iterator

import numpy as np

from dtcore.teaching.quantity import Quantity

Mistakes = Iterator[tuple[str, float]]
OTHER_LOGS = {"natural_log": math.log(2), "log_10": math.log10(2)}


def mistakes(quantity: Quantity) -> Mistakes:
    if quantity.measure == "mean":
        yield "sum_for_mean", quantity.value * (quantity.comparison.node.weight or 1)
    elif quantity.measure == "impurity":
        yield from in_impurity(quantity)
    elif quantity.measure == "conditional":
        yield from in_conditional(quantity)
        yield "fall_for_remaining", quantity.impurity - quantity.value
    elif quantity.measure == "gain":
        yield from in_gain(quantity)
    else:
        yield from in_ratio(quantity)


def in_impurity(quantity: Quantity) -> Mistakes:
    comparison, right = quantity.comparison, quantity.value
    node, criterion = comparison.node, comparison.settings.criterion
    if criterion == "entropy":
        yield from ((name, right * factor) for name, factor in OTHER_LOGS.items())
        yield "minus_lost", -right
        yield from (("values_counted", c.split_info) for c in comparison.scored if c.split_info)
    elif criterion in ("gini", "error"):
        yield f"one_minus_lost_{criterion}", 1 - right
    elif criterion == "squared_error":
        yield "mean_for_sum", right / node.weight
    else:
        yield "root_lost", right**2
        if node.weight > 1:
            yield "n_minus_one", right * math.sqrt(node.weight / (node.weight - 1))
    if node.id:
        yield "root_reused", node.tree[0].impurity * comparison.scale(node.tree[0].weight)


def in_conditional(quantity: Quantity) -> Mistakes:
    """Wrong ways to put the branches' impurities together."""
    comparison, parting, sizes = quantity.comparison, quantity.parting, quantity.sizes
    impurities, right = parting.impurity[parting.summary.weight > 0], float(parting.split.conditional)
    if comparison.formulas.summed:
        yield "mean_for_sum", right
        yield "weighted_twice", float(np.average(sizes * impurities, weights=sizes))
        return
    yield "unweighted", float(impurities.mean())
    yield "branches_added", float(impurities.sum())
    if comparison.node.id:
        yield "table_weights", right * sizes.sum() / comparison.node.tree[0].weight
    if not comparison.formulas.regression:
        yield "pure_as_one", float(np.average(np.where(impurities > 1e-12, impurities, 1), weights=sizes))
    if comparison.settings.criterion in ("gini", "error"):
        yield f"one_minus_lost_{comparison.settings.criterion}", 1 - right


def in_gain(quantity: Quantity) -> Mistakes:
    comparison, candidate, split = quantity.comparison, quantity.candidate, quantity.parting.split
    assert candidate
    root, right = comparison.node.tree[0], comparison.value(candidate, "gain") or 0.0
    scale = comparison.scale(float(split.known))
    before = float(comparison.working.criterion.impurity(quantity.parting.known.tally)[0]) * scale
    after, rho = float(split.conditional) * scale, 1.0 if comparison.formulas.summed else float(split.rho)

    def gain(before: float, after: float) -> float:
        return rho * (before - after) - (candidate.correction or 0.0)

    yield from ((name, gain(before, wrong)) for name, wrong in in_conditional(quantity))
    yield "remaining_for_gain", after
    yield "share_forgotten", right / rho
    yield "correction_forgotten", right + (candidate.correction or 0.0)
    if comparison.node.id:
        yield "root_reused", gain(root.impurity * comparison.scale(root.weight), after)
    if comparison.settings.criterion == "entropy":
        yield from ((name, right * factor) for name, factor in OTHER_LOGS.items())
        yield "minus_lost", gain(before, -after)
        yield "minus_lost", -right
        if candidate.split_info:
            yield "values_counted", gain(candidate.split_info, after)
            yield "values_counted", candidate.split_info
    if candidate.threshold is not None:
        sweep = comparison.working.sweep(candidate.column)
        if len(sweep.gain) <= 15:
            yield from (
                ("other_threshold", float(g) * comparison.scale(comparison.node.weight)) for g in sweep.gain
            )


def in_ratio(quantity: Quantity) -> Mistakes:
    candidate = quantity.candidate
    assert candidate and candidate.gain is not None and candidate.split_info
    yield "over_entropy", candidate.gain / quantity.impurity
    yield "over_branch_count", candidate.gain / math.log2(len(quantity.sizes))
    yield "gain_for_ratio", candidate.gain
    yield "split_info_for_ratio", candidate.split_info
    if candidate.gain > 0:
        yield "upside_down", candidate.split_info / candidate.gain
    # A wrong base throughout cancels out of the ratio, and another threshold has its own split information.
    skipped = (*OTHER_LOGS, "values_counted", "other_threshold")
    yield from (
        (name, gain / candidate.split_info) for name, gain in in_gain(quantity) if name not in skipped
    )
