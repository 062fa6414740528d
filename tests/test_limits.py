"""Very deep, very wide and very costly trees, and settings that make no sense."""

import json
import re
import sys
from dataclasses import fields

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st
from test_builder import random_rows, table_of

import dtcore
from dtcore.settings import METHODS, OPTIONS, SWITCHES, Settings


def test_a_tree_deeper_than_pythons_recursion_limit():
    rows = sys.getrecursionlimit() + 200
    frame = pd.DataFrame({"x": np.arange(rows) + 0.5, "y": np.resize(["a", "b"], rows)})
    tree = dtcore.grow(frame, "cart", ccp_alpha=1e-9)
    assert (tree[-1].depth, tree.leaves) == (rows - 1, rows)
    assert list(tree.predict(frame)) == list(frame.y)
    assert tree.predict_proba([{"x": None}]).iloc[0].tolist() == pytest.approx([0.5, 0.5])
    assert len(json.loads(json.dumps(tree.to_dict()))["nodes"]) == 2 * rows - 1


@pytest.mark.parametrize(("method", "branches"), [("id3", 1000), ("j48", 1000), ("cart", 2)])
def test_a_feature_with_a_thousand_values(method, branches):
    value = np.arange(5000) % 1000
    frame = pd.DataFrame({"x": [f"v{v}" for v in value], "y": np.where(value % 4, "a", "b")})
    tree = dtcore.grow(frame, method)
    assert len(tree[0].children) == tree.leaves == branches
    assert list(tree.predict(frame)) == list(frame.y)
    assert tree.predict_proba([{"x": None}, {"x": "new"}])["a"].tolist() == pytest.approx([0.75, 0.75])


def test_a_spent_budget_names_settings_that_help():
    random = np.random.default_rng(0)
    x = pd.DataFrame(random.normal(size=(1000, 5))).add_prefix("x")
    frame = x.mask(random.random(x.shape) < 0.2).assign(y=random.choice(["a", "b"], len(x)))
    with pytest.raises(dtcore.InputError, match="max_depth") as refusal:
        dtcore.grow(frame, budget=0.002)
    depth = int(re.search(r"depth (\d+)", str(refusal.value))[1])
    assert dtcore.grow(frame, budget=0.002, max_depth=depth - 1)[-1].depth == depth - 1
    assert dtcore.grow(frame, budget=0.002, min_branch_weight=5).leaves > 1


@pytest.mark.parametrize("size", [1e-300, 1e-30, 1e15, 1e300])
def test_thresholds_part_neighbouring_floats_of_any_size(size):
    frame = pd.DataFrame({"x": [-size, size, np.nextafter(size, np.inf), 2 * size], "y": list("abab")})
    assert list(dtcore.grow(frame).predict(frame)) == list("abab")


@pytest.mark.parametrize("criterion", ["poisson", "absolute_error", None, ["gini"]])
def test_an_unknown_criterion_lists_the_known_ones(criterion):
    with pytest.raises(dtcore.InputError, match="squared_error"):
        dtcore.grow("sayad_hours_played", "cart", criterion=criterion)


def test_scikit_learns_other_names_for_a_criterion():
    assert dtcore.grow("iris", "cart", criterion="log_loss").settings.criterion == "entropy"
    tree = dtcore.grow("sayad_hours_played", "cart", criterion="friedman_mse")
    assert tree.settings.criterion == "squared_error"


def values_for(name):
    if name in OPTIONS or name in SWITCHES:
        return st.sampled_from(OPTIONS.get(name, [True, False]))
    return st.sampled_from([0, 1, 2, 3, 0.01, 0.3, 1.0, 10**9, None])


NAMES = [field.name for field in fields(Settings) if field.name not in ("method", "choices", "budget")]
CHANGES = st.lists(st.sampled_from(NAMES), max_size=5).flatmap(
    lambda names: st.fixed_dictionaries({name: values_for(name) for name in names})
)


@pytest.mark.filterwarnings("error::RuntimeWarning")
@hypothesis_settings(max_examples=300)
@given(st.integers(0, 10**6), st.sampled_from(list(METHODS)), st.booleans(), CHANGES)
def test_any_mix_of_settings_gives_a_sound_tree_or_a_message(seed, method, regression, changes):
    table = table_of(random_rows(seed, regression, counted=seed % 2))
    try:
        tree = dtcore.grow(table, method, **changes)
    except dtcore.InputError:
        return
    json.dumps(tree.to_dict(), allow_nan=False)
    assert tree.over_leaves(tree.summary.weight) == pytest.approx(tree.summary.weight, rel=1e-5)
    assert all(node.leaf_reason != "none" for node in tree)
    answers = tree.answer(tree.sample.cells)
    assert np.isfinite(answers).all() if regression else answers.sum(axis=0) == pytest.approx(1, rel=1e-5)
