"""How good a tree is: accuracy, the confusion matrix, overfitting curves and cross-validation."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from dtcore.arrays import sums_by
from dtcore.cases import Cases
from dtcore.fitting import fit, shuffled_by_class
from dtcore.messages import InputError
from dtcore.pruning.decisions import Pruning
from dtcore.pruning.validation import merit, merit_by_alpha
from dtcore.sample import Flow
from dtcore.settings import Settings
from dtcore.table import Floats, Table
from dtcore.tree import Tree


def per_row(merit: float, cases: Cases) -> float:
    """Accuracy or, for a numeric target, the mean squared error."""
    return abs(merit) / float(cases.counts.sum())


def performance(tree: Tree, cases: Cases) -> float:
    return per_row(merit(tree, tree.answer(cases.cells), cases.truth, cases.counts), cases)


def confusion(tree: Tree, cases: Cases) -> Floats:
    """True class × predicted class. A last line holds the cases of classes that the tree never saw."""
    classes = len(tree.sample.classes)
    cell = cases.truth.astype(int) * classes + tree.decide(tree.answer(cases.cells))
    return sums_by(cell, cases.counts, (classes + 1) * classes).reshape(classes + 1, classes)


def by_depth(tree: Tree, cases: Cases) -> list[float]:
    """The performance of the tree cut off at depth 0, 1, 2, ..."""
    answers, curve = np.zeros((len(tree.answers), len(cases))), []
    step = tree.answers - np.where(tree.parent < 0, 0, tree.answers[:, tree.parent])
    flow = Flow.at_root(len(cases))
    for _ in tree.levels:
        for line, change in zip(answers, step, strict=True):
            np.add.at(line, flow.row, flow.weight * change[flow.node])
        curve.append(per_row(merit(tree, answers, cases.truth, cases.counts), cases))
        flow, _ = tree.tests.descend(cases.cells, flow, tree.summary.weight)
    return curve


def by_alpha(sequence: Pruning, cases: Cases) -> dict[float, float]:
    """The performance of each tree in the weakest-link sequence."""
    return {alpha: per_row(value, cases) for alpha, value in merit_by_alpha(sequence, cases).items()}


def cross_validate(table: Table, settings: Settings, folds: int) -> Iterator[tuple[Tree, Cases]]:
    """For each stratified fold: the tree fitted without it, and the fold's cases."""
    rows = shuffled_by_class(replace(table, off=table.off | table.held), settings.random_state)
    if not 2 <= folds <= len(rows):
        raise InputError("engine.bad_folds", rows=len(rows))
    for fold in range(folds):
        test = np.sort(rows[fold::folds])
        tree = fit(replace(table, off=table.off | set(test.tolist())), settings).tree
        yield tree, Cases.from_rows(table, test, tree.sample)
