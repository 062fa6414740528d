"""Where two trees part, and whether the reason given is the true one."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from mixed_tables import mixed_table
from reference import approx, nested

import dtcore
from dtcore.datasets import load
from dtcore.editing import add_row_numbers
from dtcore.explain.difference import Difference
from dtcore.explain.style import Style
from dtcore.explain.text import to_text
from dtcore.fitting import fit
from dtcore.settings import METHODS

ROOT_BY_HAND = {"choices": [{"path": [], "feature": "Wind"}]}
CASES = {
    "nominal_split": ("mitchell_playtennis", "id3", "cart", {}, "a branch of its own"),
    "pick": ("mitchell_playtennis", "id3", "id3", ROOT_BY_HAND, "left alone it would take Outlook"),
    "max_depth": ("mitchell_playtennis", "id3", "id3", {"max_depth": 1}, "max_depth = 1"),
    "epsilon": ("mitchell_playtennis", "id3", "id3", {"epsilon": 0.3}, "0.247, is below ε = 0.3"),
    "min_samples_leaf": (
        "mitchell_playtennis",
        "id3",
        "id3",
        {"min_samples_leaf": 5},
        "needs 5 rows in every",
    ),
    "rows": ("mitchell_playtennis", "id3", "id3", {"prune": "validation-pre"}, "different rows"),
    "pruning": ("lihang_loan", "id3", "id3", {"prune": "loss", "alpha": 9}, "then cut it"),
    "raising": ("zhou_watermelon_3.0a", "id3", "j48", {}, "raised"),
    "tie": ("zhou_watermelon_2.0", "id3", "c45", {}, "根蒂 and 触感 tie (gain 0.458)"),
    "threshold": ("witten_weather_numeric", "id3", "j48", {}, "humidity ≤ 77.5, and B tests humidity ≤ 75"),
    "min_branch_weight": ("witten_weather_numeric", "c45", "j48", {}, "2 rows in each of two branches"),
    "average_gain_filter": ("witten_weather_numeric", "c45", "c45-zhou", {}, "at least the average gain"),
    "mdl_correction": ("zhou_watermelon_3.0", "c45-zhou", "j48", {}, "from 0.349 to 0.125"),  # log₂ 14 / 17
    "criterion": ("noisy_exam", "id3", "cart", {}, "by entropy and B by Gini"),
    "cut_by": ("iris", "c45", "c45-zhou", {}, "threshold or grouping by gain ratio"),
    "missing_outcome": ("zhou_watermelon_2.0a", "c45", "c45-zhou", {}, "one more branch"),
    "random": ("iris", "cart", "cart", {"splitter": "random"}, "at random"),
}
CHANGES = [
    {},
    {},
    {"prune": "none", "collapse": False},
    {"criterion": "error"},
    {"max_depth": 2},
    {"max_leaf_nodes": 4},
    {"min_samples_leaf": 3},
    {"min_weight_fraction_leaf": 0.1},
    {"min_impurity_decrease": 0.03},
    {"ccp_alpha": 0.03},
    {"prune": "error"},
    {"max_features": 3},
    {"splitter": "random"},
]
ANY_SETTINGS = st.tuples(st.sampled_from(list(METHODS)), st.sampled_from(CHANGES))


def said(difference):
    return to_text([*difference.headline(), *difference.working(0), *difference.working(1)], difference.style)


@pytest.mark.parametrize("cause", CASES)
def test_each_kind_of_reason_is_found(cause):
    table, first, second, changes, words = CASES[cause]
    fits = dtcore.solve(table, first), dtcore.solve(table, second, **changes)
    assert Difference(*fits, Style()).reason.cause == cause
    assert Difference(*fits[::-1], Style("zh")).reason.cause == cause
    assert words in said(Difference(*fits, Style()))


def test_gain_ratio_penalises_the_row_number():
    table = add_row_numbers(load("zhou_watermelon_2.0"), "编号")
    text = said(Difference(dtcore.solve(table), dtcore.solve(table, "c45"), Style()))
    assert "penalises 编号's 17 branches: its gain, 0.998, over its split information, 4.087" in text


def test_two_way_and_multiway_splits_of_a_two_valued_feature_are_the_same():
    difference = Difference(dtcore.solve("lihang_loan"), dtcore.solve("lihang_loan", "cart"), Style())
    assert difference.nodes is None and "the same" in said(difference)


@settings(max_examples=300)
@given(st.integers(0, 9999), ANY_SETTINGS, ANY_SETTINGS, st.sampled_from(["en", "zh"]))
def test_the_reason_holds_when_the_whole_tree_is_grown_again(seed, first, second, lang):
    table = mixed_table(seed)
    fits = [dtcore.solve(table, method, **changes) for method, changes in (first, second)]
    difference = Difference(*fits, Style(lang))
    assert said(difference)
    assert (difference.nodes is None) == (nested(fits[0].tree[0]) == approx(nested(fits[1].tree[0])))
    if difference.nodes is None:
        return
    path, cause = difference.nodes[0].path, difference.reason.cause
    grown, both = [f.grown.find(path) for f in fits], [f.grown.settings for f in fits]
    if cause == "pruning":
        assert any(
            final.is_leaf and not node.is_leaf for final, node in zip(difference.nodes, grown, strict=True)
        ) or any(d.outcome == "raise" for f in fits for p in f.prunings for d in p.decisions)
    elif cause == "raising":
        assert any(d.outcome == "raise" for f in fits for p in f.prunings for d in p.decisions)
    elif cause == "random":
        assert any(s.max_features or s.splitter == "random" for s in both)
    elif cause == "tie":
        features = {node.feature for node in grown}
        assert any(
            {c.feature for c in n.candidates if c.verdict.name in ("TIED", "BEST")} >= features for n in grown
        )
    elif cause == "several":
        assert difference.reason.check.count(" = ") >= 2
    elif difference.reason.check is None:
        assert cause in [side.node.leaf_reason for side in difference.sides]
    elif not any(s.max_features for s in both):
        # The blamed setting alone turns the decision.
        assert getattr(both[0], cause) != getattr(both[1], cause)
        if not path:
            plain = {"max_depth": 1, "max_leaf_nodes": None, "min_impurity_decrease": 0.0}
            swapped = [
                fit(table, replace(own, **{cause: getattr(other, cause)}, **plain)).grown[0]
                for own, other in (both, both[::-1])
            ]
            assert any(new.feature == old.feature for new, old in zip(swapped, grown[::-1], strict=True))
