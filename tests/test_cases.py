"""The small tables that catch common mistakes, with the results that cases/expected.md gives for them."""

import math

import numpy as np
import pandas as pd
import pytest
from reference import SHARED, nested

import dtcore
from dtcore.cases import Cases
from dtcore.evaluation import performance
from dtcore.nominal import all_subsets
from dtcore.scoring import Verdict
from dtcore.working import Working

pytestmark = pytest.mark.usefixtures("shared")
FOUR = ["id3", "c45", "c45-zhou", "cart"]
every_method = pytest.mark.parametrize("method", FOUR)


def grow(name, method="id3", kinds=None, **settings):
    return dtcore.grow(dtcore.read_table(SHARED / f"cases/{name}.csv", kinds=kinds), method, **settings)


def near(expected):
    return pytest.approx(expected, abs=5.1e-5)


def scores(node, measure="gain"):
    return {c.feature: getattr(c, measure) for c in node.candidates}


def split(feature, threshold=None, /, **branches):
    return {"feature": feature, "branches": branches} | (
        {} if threshold is None else {"threshold": threshold}
    )


def cut(feature, threshold, low, high):
    return split(feature, threshold, **{"<=": low, ">": high})


def roots(name, **options):
    return [grow(name, method, **options)[0].feature for method in FOUR]


def right(tree):
    return round(performance(tree, Cases.training(tree.sample)) * tree.sample.weight)


def predict(tree, *cases):
    return list(tree.predict(pd.DataFrame(cases, columns=[f.name for f in tree.sample.features])))


def test_none_and_na_are_values():
    root = grow("none_is_value")[0]
    assert (root.weight, root.impurity, scores(root)) == (8, 1, near({"Sauce": 0.75, "Size": 0}))
    assert [scores(root, m)["Sauce"] for m in ("split_info", "gain_ratio")] == near([1.5613, 0.4804])
    size = split("Size", small="yes", large="no")
    assert nested(root) == split("Sauce", **{"None": "no", "Chili": "yes", "NA": size})


@every_method
def test_true_and_false_are_categories(method):
    tree = grow("true_false", method)
    assert nested(tree[0]) == split("Charged", TRUE="TRUE", FALSE=split("Cable", TRUE="TRUE", FALSE="FALSE"))
    assert right(tree) == 7


@every_method
def test_a_class_of_0_and_1_stays_a_class(method):
    tree = grow("numeric_target", method)
    assert nested(tree[0])["branches"]["yes"] == "1"
    slept = tree.find((("Revised", "no"),))
    assert (slept.feature, [child.prediction for child in slept.children]) == ("Slept", ["0", "0"])
    assert right(tree) == 7


@pytest.mark.parametrize(
    ("name", "entropy", "gains"),
    [
        ("true_false", 0.9852, {"Charged": 0.5216, "Cable": 0.2917}),
        ("numeric_target", 0.9544, {"Revised": 0.5488, "Slept": 0.0032}),
        ("unseen_and_empty_branch", None, {"Soil": 0.4669, "Light": 0.2044}),
        ("conflict_rows", None, {"Sky": 0.4696}),
        ("id_column", None, {"Fuel": 0.5488, "Tyres": 0.0488}),
        ("ratio_denominator", 0.9544, {"Stall": 0.7044, "Ripe": 0.5488}),
        ("mean_gain_filter", None, {"Route": 0.3245, "Detour": 0.1080, "Rain": 0.0349}),
        ("threshold_equal", None, {"Depth": 1}),
        ("threshold_display", None, {"Dose": 0.8631}),
        ("same_class_children", None, {"Member": 0.1981}),
        ("three_classes", 1.5305, {"Cover": 1.3083, "Legs": 0.8094}),
        ("missing_values", None, {"Wind": 0.6887, "Tide": 0.0488}),
        ("special_characters", 1.5850, {'Price $ & "tag"': 1.0566, "a_b^{2} 100%": 0.4444}),
        ("chinese_labels", 1, {"天气状况（上午）": 0.6556, "交通方式": 0.0613}),
        ("wide_tree", None, {"Warehouse district": 0.0817, "Delivery window": 0}),
        ("constant_column", None, {"Campus": 0, "Mode": 0.42}),
    ],
)
def test_gains_at_the_root(name, entropy, gains):
    root = grow(name)[0]
    assert {feature: scores(root)[feature] for feature in gains} == near(gains)
    assert root.feature == max(gains, key=gains.get)
    assert entropy is None or root.impurity == near(entropy)


@pytest.mark.parametrize(
    ("name", "ratios"),
    [
        ("cart_subsets", [0.5]),
        ("ratio_denominator", [0.3522, 0.5488]),
        ("mean_gain_filter", [0.1757, 0.2303, 0.0395]),
        ("float_tie", [0.1715, 0.1889]),
        ("three_classes", [0.6624, 0.5814]),
        ("constant_column", [None, 0.4325]),
    ],
)
def test_gain_ratios_at_the_root(name, ratios):
    found = [c.gain_ratio for c in grow(name, "c45")[0].candidates]
    assert sorted(found, key=str) == near(sorted(ratios, key=str))


def test_coded_category_as_either_kind():
    words = grow("coded_category", kinds={"Line": "nominal"})
    assert scores(words[0]) == near({"Line": 0.9544, "Shift": 0.0488})
    assert (scores(words[0], "gain_ratio")["Line"], words.leaves) == (near(0.6113), 3)
    root = grow("coded_category", "cart", kinds={"Line": "nominal"})[0]
    assert [child.test[1] for child in root.children] == ["2", "1|3"]
    assert scores(root, "conditional")["Line"] == 0
    numbers = grow("coded_category", kinds={"Line": "numeric"})
    assert [node.threshold for node in numbers if not node.is_leaf] == [1.5, 2.5]
    assert scores(numbers[0])["Line"] == near(0.3476)


def test_cart_weighs_every_grouping():
    tree = grow("cart_subsets", "cart")
    assert [node.test[1] for node in tree[0].children] == ["blue|red", "green|grey"]
    assert (tree[0].impurity, tree[0].candidates[0].conditional, tree.leaves) == (0.5, 0, 2)
    assert grow("cart_subsets", "cart-lihang")[0].candidates[0].conditional == near(0.3333)
    assert grow("cart_subsets").leaves == 4
    assert [len(all_subsets(m)) for m in (4, 12)] == [7, 2047]


@every_method
def test_empty_branch_and_unseen_values(method):
    tree = grow("unseen_and_empty_branch", method)
    assert (tree[0].feature, tree[0].prediction) == ("Soil", "no")
    assert predict(tree, ("loam", "lamp"), ("loam", "candle"), ("peat", "sun")) == ["yes", "yes", "no"]
    empty = [(node.path, node.prediction) for node in tree if node.leaf_reason == "empty"]
    assert empty == ([] if method == "cart" else [((("Soil", "loam"), ("Light", "lamp")), "yes")])


@every_method
def test_xor_splits_at_zero_gain(method):
    tree = grow("xor", method)
    assert scores(tree[0]) == {"A": 0, "B": 0}
    assert [node.feature for node in tree if not node.is_leaf] == ["A", "B", "B"]
    assert scores(tree[1])["B"] == (0.5 if method == "cart" else 1)
    assert right(tree) == 4


def test_a_tie_survives_rounding():
    root = grow("float_tie")[0]
    assert scores(root) == near({"Left": 0.2503, "Right": 0.2503})
    assert scores(root, "verdict") == {"Left": Verdict.BEST, "Right": Verdict.TIED}
    assert roots("float_tie") == ["Left", "Right", "Right", "Left"]
    root = grow("float_tie", "cart")[0]
    assert scores(root, "conditional") == near({"Left": 0.35, "Right": 0.3611})
    assert [child.branch for child in root.children] == [["a"], ["b", "c"]]


@every_method
def test_conflicting_rows_take_the_class_first_in_the_table(method):
    tree = grow("conflict_rows", method)
    leaf = tree.find((("Sky", "grey"), ("Road", "wet")))
    assert (leaf.counts, leaf.leaf_reason, leaf.prediction) == ({"yes": 1, "no": 1}, "no_features", "yes")
    assert right(tree) == 6


@every_method
def test_one_class_is_one_leaf(method):
    tree = grow("one_class", method)
    assert (len(tree), tree[0].prediction, tree[0].weight, right(tree)) == (1, "yes", 4, 4)
    assert (tree[0].impurity, math.copysign(1, tree[0].impurity)) == (0, 1)


def test_id_column_is_left_out_unless_asked_for():
    assert (roots("id_column"), grow("id_column").leaves) == (["Fuel"] * 4, 3)
    kinds = {"ID": "nominal"}
    assert roots("id_column", kinds=kinds) == ["ID", "Fuel", "Fuel", "ID"]
    tree = grow("id_column", kinds=kinds)
    assert (scores(tree[0])["ID"], scores(tree[0], "gain_ratio")["ID"]) == near((0.9544, 0.3181))
    assert tree.leaves == 8


@pytest.mark.parametrize(
    ("name", "winners", "mean"),
    [
        ("ratio_denominator", ["Stall", "Ripe", "Stall"], 0.6266),
        ("mean_gain_filter", ["Route", "Detour", "Route"], 0.1558),
    ],
)
def test_gain_ratio_and_the_average_gain_filter(name, winners, mean):
    assert roots(name)[:3] == winners
    root = grow(name, "c45-zhou")[0]
    assert Working(root).average_gain == near(mean)
    assert {c.verdict for c in root.candidates if c.feature != root.feature} == {Verdict.BELOW_AVERAGE}


def test_a_cut_by_gain_or_by_ratio():
    name = "threshold_gain_vs_ratio"
    assert [grow(name, method)[0].threshold for method in FOUR] == [5.5, 7.5, 5.5, 5.5]
    entropy, gini = (Working(grow(name, method)[0]).sweep(0) for method in ("id3", "cart"))
    assert len(entropy.thresholds) == 7
    at = np.searchsorted(entropy.thresholds, [5.5, 7.5])
    found = [*entropy.gain[at], *entropy.gain_ratio[at], *gini.conditional[at]]
    assert found == near([0.4669, 0.2936, 0.4892, 0.5401, 0.1667, 0.2143])


@every_method
def test_thresholds(method):
    tree = grow("threshold_equal", method)
    assert Working(tree[0]).sweep(0).thresholds.tolist() == [3, 5, 7, 9]
    assert (tree[0].threshold, predict(tree, [5], [5.0001])) == (5, ["yes", "no"])
    tree = grow("threshold_display", method)
    assert (tree[0].threshold, tree[2].threshold) == (0.15, 0.300015)
    assert nested(grow("numeric_reuse", method)[0]) == cut("Temp", 27, cut("Temp", 14, "no", "yes"), "no")


def test_gains_of_a_number_used_twice():
    tree = grow("numeric_reuse")
    assert [scores(tree[node])["Temp"] for node in (0, 1)] == near([0.3476, 0.9710])


@every_method
def test_a_split_that_changes_no_answer_is_kept(method):
    tree = grow("same_class_children", method)
    assert (nested(tree[0]), right(tree)) == (split("Member", new="yes", old="yes"), 6)
    if method == "cart":
        assert (tree[0].impurity, tree[0].candidates[0].conditional) == near((0.2449, 0.1905))


def test_three_classes():
    tree = grow("three_classes")
    assert tree[0].counts == {"reptile": 2, "mammal": 4, "bird": 3}
    empty = tree.find((("Cover", "bare"), ("Legs", "zero")))
    assert (empty.weight, empty.prediction) == (0, "mammal")
    root = grow("three_classes", "cart")[0]
    assert (root.impurity, scores(root, "conditional")["Cover"]) == near((0.6420, 0.3810))
    assert root.children[0].branch == ["scales"]


def test_missing_values_become_fractions():
    tree = grow("missing_values")
    assert [child.weight for child in tree[0].children] == near([5.3333, 2.6667])
    assert Working(tree[0]).parting(tree[0].candidates[0]).split.rho == 0.75
    for method, expected in [("c45", (0.9183, 0.75)), ("c45-zhou", (1.5, 0.4591))]:
        wind = grow("missing_values", method)[0].candidates[0]
        assert (wind.split_info, wind.gain_ratio) == near(expected)


def test_sizes_of_trees():
    special, wide = grow("special_characters"), grow("wide_tree")
    assert (special[0].counts, special.leaves) == ({"<15": 3, "+": 3, "-": 3}, 8)
    assert (len(wide[0].children), len(wide), wide.leaves) == (12, 49, 36)
    assert scores(grow("wide_tree", "cart")[0], "conditional")["Warehouse district"] == near(0.4444)
    chinese = grow("chinese_labels")
    below = {child.test[1]: child.feature or child.prediction for child in chinese[0].children}
    assert (below, chinese.leaves) == ({"晴": "否", "大雪": "是", "小雨转中雨": "交通方式"}, 5)


@pytest.mark.parametrize(("name", "offset", "scale"), [("large_offset", 1e9, 1), ("small_scale", 0, 1e-6)])
def test_regression_at_any_offset_and_scale(name, offset, scale):
    tree = grow(f"{name}_regression", "cart", kinds={"Step": "numeric"})
    assert (tree[0].threshold, 6 * tree[0].impurity / scale**2) == pytest.approx((3.5, 154))
    errors = 6 * Working(tree[0]).sweep(0).conditional / scale**2
    assert errors == pytest.approx([110.8, 63.25, 4, 63.25, 110.8])
    assert [(tree[node].prediction - offset) / scale for node in range(3)] == pytest.approx([7, 2, 12])


@every_method
def test_a_constant_column_is_never_chosen(method):
    tree = grow("constant_column", method)
    assert nested(tree[0]) == split("Mode", online="no", room="yes")
    assert scores(tree[0], "verdict")["Campus"] == Verdict.ONE_VALUE
    assert tree[1].leaf_reason == "no_features"


@pytest.mark.parametrize("seed", range(5))
def test_no_cut_falls_between_equal_values_in_any_row_order(seed):
    frame = pd.read_csv(SHARED / "cases/equal_values_order.csv").sample(frac=1, random_state=seed)
    tree = dtcore.grow(frame)
    sweep = Working(tree[0]).sweep(0)
    assert (sweep.thresholds.tolist(), sweep.gain) == ([2.5, 13.5, 25], near([0.0488, 0.3113, 0.1379]))
    assert (tree[0].threshold, tree[1].threshold, tree[1].candidates[0].gain) == (13.5, 2.5, 0)
    assert [child.prediction for child in tree[1].children] == ["no", "no"]
