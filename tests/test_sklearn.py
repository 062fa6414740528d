"""The method cart against scikit-learn, on seeded random numeric tables."""

import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import dtcore
from dtcore.scoring import Verdict

CONTROLS = [
    {},
    {"max_depth": 3},
    {"min_samples_split": 25},
    {"min_samples_split": 0.13},
    {"min_samples_leaf": 7},
    {"min_samples_leaf": 0.033},
    {"min_weight_fraction_leaf": 0.06},
    {"max_leaf_nodes": 9},
    {"min_impurity_decrease": 0.01},
    {"ccp_alpha": 0.012},
    {"max_leaf_nodes": 12, "min_samples_leaf": 5, "ccp_alpha": 0.01},
]


def table(seed, regression):
    random = np.random.default_rng(seed)
    x = pd.DataFrame(random.integers(0, 10**6, (300, 4)) / 1024, columns=list("abcd"))  # exact in float32
    y = np.sin(x.a / 150) + x.b / 500 + random.normal(size=300) / 3
    return x, y if regression else pd.cut(y, 3, labels=list("pqr")).astype(str)


def compare(ours, theirs):
    """Walk both trees together. Returns how many splits agreed, and whether a tie let the trees part."""
    pending, agreed, tie = [(ours[0], 0)], 0, False
    while pending:
        node, i = pending.pop()
        assert node.weight == theirs.weighted_n_node_samples[i]
        assert node.impurity == pytest.approx(theirs.impurity[i], abs=1e-9)
        assert node.is_leaf == (theirs.children_left[i] < 0)
        if node.is_leaf:
            continue
        sides = theirs.children_left[i], theirs.children_right[i]
        if (node.feature, node.threshold) == ("abcd"[theirs.feature[i]], pytest.approx(theirs.threshold[i])):
            agreed += 1
            pending += zip(node.children, sides, strict=True)
        else:  # only a split that is just as good may differ
            after = sum(theirs.impurity[s] * theirs.weighted_n_node_samples[s] for s in sides) / node.weight
            assert node.candidates["abcd".index(node.feature)].conditional == pytest.approx(after, abs=1e-9)
            tie = True
    return agreed, tie


@pytest.mark.parametrize("controls", CONTROLS, ids=str)
@pytest.mark.parametrize("criterion", ["gini", "entropy", "squared_error"])
def test_same_splits_and_predictions(criterion, controls):
    regression = criterion == "squared_error"
    for seed in range(3):
        x, y = table(seed, regression)
        peer = (DecisionTreeRegressor if regression else DecisionTreeClassifier)(
            criterion=criterion, **controls
        )
        peer.set_params(random_state=0).fit(x, y)
        tree = dtcore.grow(x.assign(y=y), "cart", criterion=criterion, **controls)
        agreed, tie = compare(tree, peer.tree_)
        assert agreed >= 2
        cases = x if tie else table(seed + 100, regression)[0]
        if regression and not (tie and controls):
            np.testing.assert_allclose(tree.predict(cases), peer.predict(cases), atol=1e-9)
        elif not (tie and controls):
            np.testing.assert_allclose(tree.predict_proba(cases)[peer.classes_], peer.predict_proba(cases))


@pytest.mark.parametrize(
    "controls", [{"splitter": "random"}, {"max_features": "sqrt"}, {"max_features": 0.25}]
)
def test_random_controls_repeat_from_a_seed_and_still_fit(controls):
    x, y = table(0, regression=False)
    first, again, other = (dtcore.grow(x.assign(y=y), "cart", random_state=s, **controls) for s in (1, 1, 2))
    assert first.to_dict() == again.to_dict() != other.to_dict()
    assert list(first.predict(x)) == list(y)


def test_max_features_draws_that_many():
    x, y = table(0, regression=False)
    verdicts = [c.verdict for c in dtcore.grow(x.assign(y=y), "cart", max_features=3)[0].candidates]
    assert verdicts.count(Verdict.NOT_DRAWN) == 1
