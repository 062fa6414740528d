"""The builder against a plain recursive one, on seeded random tables full of ties and missing cells."""

import random

import numpy as np
import pytest
from plain_tree import METHODS, PlainTree

import dtcore
from dtcore.scoring import Verdict
from dtcore.table import Column, Table
from dtcore.working import Working

TASKS = [(method, False) for method in METHODS] + [(m, True) for m in METHODS if not m.startswith("c45")]


def random_rows(seed, regression, counted=False):
    pick = random.Random(seed)
    pools = [
        pick.choice(["abcde"[: pick.randint(1, 5)], [x / 10 for x in range(-3, pick.choice([0, 4, 90]))]])
        for _ in range(pick.randint(1, 4))
    ]
    missing = [pick.choice([0, 0, 0.1, 0.4]) for _ in pools]
    offset, scale = pick.choice([(0, 1), (1e9, 1), (0, 1e-6), (5, 0.1)])
    numbers = [offset + scale * float(y) for y in range(pick.choice([2, 4, 50]))]
    targets, rows = numbers if regression else "pqrs"[: pick.randint(2, 4)], []
    for _ in range(pick.choice([3, 8, 14, 25])):
        values = [None if pick.random() < m else pick.choice(p) for p, m in zip(pools, missing, strict=True)]
        count = pick.choice([1, 1, 2, 7]) if counted else 1
        rows.append((values, pick.choice(targets), count, count))
    return rows


def column_of(name, cells):
    if any(isinstance(cell, str) for cell in cells):
        return Column.of_texts(name, cells)
    return Column(name, "numeric", np.array(cells, dtype=float))


def table_of(rows):
    features = [column_of(f"x{j}", [row[0][j] for row in rows]) for j in range(len(rows[0][0]))]
    counts = Column("n", "count", np.array([row[3] for row in rows], dtype=float))
    return Table((*features, counts, column_of("y", [row[1] for row in rows])), "y")


def assert_same_tree(node, plain):
    assert node.weight == pytest.approx(plain.weight, rel=1e-9)
    offered = [c for c in node.candidates if c.verdict > Verdict.TOO_SMALL]
    assert [c.column for c in offered] == [offer.column for offer in plain.offers]
    for candidate, offer in zip(offered, plain.offers, strict=True):
        assert candidate.gain == pytest.approx(
            offer.gain, abs=1e-9 * node.impurity + 1e-14 * bool(node.counts)
        )
        assert candidate.threshold == (offer.test if isinstance(offer.test, float) else None)
        if node.counts:
            assert candidate.gain_ratio == pytest.approx(offer.ratio, abs=1e-9)
    assert node.feature == (plain.split and f"x{plain.split.column}")
    if plain.split and node.threshold is None:
        assert [child.branch for child in node.children] == plain.split.test
    for child, plain_child in zip(node.children, plain.children, strict=True):
        assert_same_tree(child, plain_child)


def check(seed, method, regression):
    pick, rows = random.Random(-seed), random_rows(seed, regression, counted=seed % 3 == 0)
    other = {
        "criterion": pick.choice(["sdr", "squared_error"] if regression else ["gini", "entropy", "error"])
    }
    settings = pick.choice([{}, {}, other, {"max_depth": 2}, {"min_samples_leaf": pick.randint(2, 4)}])
    plain, tree = PlainTree(rows, method, **settings), dtcore.grow(table_of(rows), method, **settings)
    assert_same_tree(tree[0], plain.root)

    pools = [[*v, None, "new" if v and isinstance(v[0], str) else 0.05] for v in plain.values]
    cases = [[pick.choice(pool) for pool in pools] for _ in range(20)]
    named = [{f"x{j}": value for j, value in enumerate(case)} for case in cases]
    answers = tree.predict(named)[:, None] if regression else tree.predict_proba(named)
    np.testing.assert_allclose(answers, [plain.predict(case) for case in cases], rtol=1e-12, atol=1e-15)


@pytest.mark.parametrize(("method", "regression"), TASKS)
def test_same_scores_splits_and_answers_as_the_plain_algorithm(method, regression):
    for seed in range(25):
        check(seed, method, regression)


@pytest.mark.parametrize(("method", "regression"), [*TASKS, ("j48", False)])
def test_a_count_is_that_many_rows(method, regression):
    for seed in range(8):
        rows = random_rows(seed, regression, counted=True)
        repeated = [(x, y, 1, 1) for x, y, _, count in rows for _ in range(count)]
        settings = [{}, {"min_samples_leaf": 3}, {"min_samples_split": 0.2}, {"ccp_alpha": 0.01}][seed % 4]
        one, other = (dtcore.grow(table_of(r), method, **settings) for r in (rows, repeated))
        assert [(n.path, n.threshold) for n in one] == [(n.path, n.threshold) for n in other]
        np.testing.assert_allclose(one.answers, other.answers, rtol=1e-12)


@pytest.mark.parametrize(("method", "regression"), [*TASKS, ("j48", False)])
def test_the_working_on_demand_gives_the_scores_that_built_the_tree(method, regression):
    for seed in range(6):
        for node in dtcore.solve(table_of(random_rows(seed, regression)), method).grown:
            working = Working(node)
            for c in (c for c in node.candidates if c.verdict > Verdict.TOO_SMALL):
                gain = pytest.approx(c.gain + c.correction, abs=1e-7 * node.impurity)
                assert working.parting(c).split.gain == gain
                if c.threshold is not None:
                    sweep = working.sweep(c.column)
                    assert sweep.gain[sweep.thresholds.tolist().index(c.threshold)] == gain


@pytest.mark.parametrize("regression", [False, True])
def test_ordering_many_values_finds_the_best_of_all_groupings(regression, monkeypatch):
    monkeypatch.setattr("dtcore.nominal.MOST_VALUES_TRIED_IN_FULL", 3)
    pick = random.Random(0)
    rows = [
        ([pick.choice("abcdefg")], pick.random() if regression else pick.choice("pq"), 1, 1)
        for _ in range(40)
    ]
    plain = PlainTree(rows, "cart", max_depth=1)
    assert dtcore.grow(table_of(rows), "cart")[0].candidates[0].gain == pytest.approx(plain.root.split.gain)
