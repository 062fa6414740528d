"""One case's path, a file's predictions, and the decision regions."""

import csv
import io
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from mixed_tables import mixed_table, rows_of, staircase

import dtcore
from dtcore.datasets import load
from dtcore.explain.prediction import Predictions, Route, predictions_csv
from dtcore.explain.regions import regions, regions_svg, with_features
from dtcore.explain.style import Style
from dtcore.explain.text import to_text
from dtcore.settings import METHODS

TENNIS = dtcore.grow("mitchell_playtennis")
DAY = {"Outlook": "Sunny", "Temperature": "Hot", "Humidity": "High", "Wind": "Weak"}


def told(tree, case, lang="en"):
    return to_text(Route(tree, case).blocks(Style(lang)), Style(lang))


def read_back(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))


def test_a_case_gets_a_sentence_for_each_test():
    lines = told(TENNIS, DAY).splitlines()
    assert "PlayTennis = No" in lines[0]
    assert lines[1].startswith("1. Outlook is Sunny") and lines[2].startswith("2. Humidity is High")


def test_a_missing_value_follows_every_branch_with_its_weight():
    text = told(TENNIS, DAY | {"Outlook": None})
    assert "“Sunny” 5/14" in text and "“Overcast” 4/14" in text and "“Rain” 5/14" in text
    assert "P(Yes) = 0.286 × 1 + 0.357 × 0 + 0.357 × 1 = 0.643" in text  # 4/14 + 5/14


def test_an_unseen_value_stops_at_the_node_that_tests_it():
    text = told(TENNIS, DAY | {"Humidity": "Dripping"})
    assert "Dripping, which has no branch" in text and "3 of the 5 rows" in text


@given(st.integers(0, 999), st.sampled_from([*METHODS, "regression"]), st.sampled_from(["en", "zh"]))
def test_a_cases_weights_add_up_to_one_and_give_the_trees_answer(seed, method, lang):
    tree = dtcore.grow(mixed_table(seed, method == "regression"), method.replace("regression", "cart"))
    for row in rows_of(mixed_table(seed + 1))[:4]:
        del row["y"]
        route, answer = Route(tree, row), tree.predict(row)[0]
        assert sum(route.weights[end] for end in route.ends) == pytest.approx(1, abs=1e-4)
        shown = answer if tree.sample.classes else Style().mean(tree, answer)
        assert told(tree, row, lang).startswith(f"⇒ y = {shown}")


def test_a_very_long_path_is_cut_short():
    tree = dtcore.grow(staircase(200))
    assert "The first 40 of" in told(tree, {"x": None})


def test_predictions_keep_the_files_own_columns_and_run_no_formula():
    cases = b"Who,wind,Humidity,Outlook,Temperature\n=1+1,Weak,High,Sunny,Hot\n007,Strong,High,?,Hot\n"
    header, first, second = read_back(predictions_csv(TENNIS, cases))
    assert header == ["Who", "wind", "Humidity", "Outlook", "Temperature", "prediction", "P(No)", "P(Yes)"]
    assert first == ["'=1+1", "Weak", "High", "Sunny", "Hot", "No", "1", "0"]
    assert (second[0], second[5], float(second[6])) == ("007", "No", pytest.approx(10 / 14))


def test_a_data_frame_and_a_numeric_target_are_predicted_too():
    tree = dtcore.grow("lihang_regression", "cart", max_depth=1)
    header, low, high = read_back(predictions_csv(tree, pd.DataFrame({"name": ["a", "b"], "x": [1, 9]})))
    assert header == ["name", "x", "prediction"]
    assert [round(float(row[2]), 2) for row in (low, high)] == [6.24, 8.91]  # Li Hang's first stump


def test_cases_with_their_classes_are_scored():
    cases = [DAY | {"PlayTennis": "No"}, DAY | {"PlayTennis": "Yes"}, DAY]
    assert "On the 2 whose class the file gives, the accuracy is 50.0%" in (
        Predictions.of(TENNIS, cases).blocks(Style())[0].text
    )


@pytest.mark.parametrize("steps", [0, 1, 5, 1000])
def test_regions_tile_the_plane(steps):
    parts = list(regions(dtcore.grow("noisy_exam", "cart"), ((0, 12), (0, 12)), steps))
    assert sum(np.prod([high - low for low, high in box]) for _, box in parts) == pytest.approx(144)
    assert steps > 1 or len(parts) == steps + 1


def test_each_region_has_the_answer_that_the_tree_gives_inside_it():
    tree = dtcore.grow("noisy_exam", "cart")
    parts = list(regions(tree, ((0, 12), (0, 12)), len(tree)))
    middles = [{"Study hours": sum(x) / 2, "Sleep hours": sum(y) / 2} for _, (x, y) in parts]
    assert tree.predict(middles).tolist() == [node.prediction for node, _ in parts]


def test_the_pictures_are_well_formed_with_a_region_or_a_step_for_each_leaf():
    iris = dtcore.grow(with_features(load("iris"), ["petal length", "petal width"]), "cart", max_depth=2)
    assert len(ElementTree.fromstring(regions_svg(iris, Style())).findall("*[@class='region']")) == 3
    line = dtcore.grow("lihang_regression", "cart", max_depth=2)
    assert (
        ElementTree.fromstring(regions_svg(line, Style())).find("*[@class='steps']").get("d").count("H") == 4
    )


def test_regions_refuse_a_tree_of_nominal_features():
    with pytest.raises(dtcore.InputError, match="two numeric features"):
        regions_svg(TENNIS, Style())
