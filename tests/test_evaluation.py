"""The running figures of pruning and evaluation, against trees grown or scored afresh."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix
from test_builder import random_rows, table_of
from test_sklearn import table as numeric_table

import dtcore
from dtcore.cases import Cases
from dtcore.evaluation import by_alpha, by_depth, confusion, cross_validate, performance
from dtcore.pruning import error_based, weakest_link
from dtcore.settings import METHODS

each_task = pytest.mark.parametrize(
    ("method", "regression"), [("id3", False), ("cart", False), ("cart", True)]
)


def tables(regression):
    """Random tables with missing cells and counts, and every third row held out."""
    for seed in range(15):
        table = table_of(random_rows(seed, regression, counted=True))
        yield replace(table, held=frozenset(range(1, len(table), 3)))


def afresh(tree):
    """Rows answered rightly, or minus the squared error, by plain prediction."""
    table = tree.sample.source
    held = table.take(sorted(table.held))
    answers = tree.predict(held)
    if table.is_regression:
        return -held.counts @ (answers - held.target.cells) ** 2
    return held.counts @ (answers == [held.target.text(row) for row in range(len(held))])


def close(expected):
    return pytest.approx(expected, rel=1e-5, abs=1e-18)  # targets near 1e9 leave seven decimals


@each_task
@pytest.mark.parametrize("prune", ["validation-pre", "validation-post"])
def test_validation_pruning_keeps_true_score(method, regression, prune):
    for table in tables(regression):
        pruning = dtcore.solve(table, method, prune=prune).prunings[0]
        merits = [d.as_leaf if d.outcome == "prune" else d.as_subtree for d in pruning.decisions]
        assert merits == sorted(merits)
        if prune == "validation-post":
            assert merits == close([afresh(pruning.after(i + 1)[0]) for i in range(len(merits))])
        elif merits:
            assert merits[-1] == close(afresh(pruning.tree))


@each_task
def test_the_curves_are_those_of_trees_grown_to_each_depth_and_alpha(method, regression):
    for table in tables(regression):
        tree = dtcore.grow(table, method)
        cases, sequence = Cases.validation(tree.sample), weakest_link.whole_sequence(tree)
        shallow = [dtcore.grow(table, method, max_depth=depth) for depth in range(tree[-1].depth + 1)]
        assert by_depth(tree, cases) == close([abs(afresh(t)) / cases.counts.sum() for t in shallow])
        for alpha, value in by_alpha(sequence, cases).items():
            assert value == close(performance(weakest_link.up_to(sequence, alpha).tree, cases))


def test_error_based_pruning_ends_with_the_estimate_of_the_tree_that_it_leaves():
    for seed in range(60):
        table = table_of(random_rows(seed, regression=False, counted=True))
        pruning = dtcore.solve(table, "c45", prune="error").prunings[0]
        for last in pruning.decisions[-1:]:
            tree, estimate = pruning.tree, last.as_leaf if last.outcome == "prune" else last.as_subtree
            leaves = error_based.estimated_errors(tree.summary.tally, tree.settings)
            assert estimate == pytest.approx(tree.over_leaves(leaves)[0])


def test_confusion_matrix_and_stratified_folds():
    x, y = numeric_table(0, regression=False)
    table, tested = dtcore.read_table(x.assign(y=y)), []
    for tree, cases in cross_validate(table, METHODS["cart"], 5):
        rows = sorted(tree.sample.source.off)
        expected = confusion_matrix(y[rows], tree.predict(x.iloc[rows]), labels=tree.sample.classes)
        np.testing.assert_array_equal(confusion(tree, cases)[:-1], expected)
        assert (abs(y[rows].value_counts() - y.value_counts() / 5) < 1).all()
        assert tree[0].weight == len(table) - len(rows)
        tested += rows
    assert sorted(tested) == list(range(len(table)))
