"""The tree as IF–THEN rules and as Python."""

import ast
import csv
import math
import random
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from mixed_tables import mixed_table, rows_of, staircase

import dtcore
from dtcore.datasets import FOLDER, datasets
from dtcore.explain.rules import python_source, rules, rules_blocks, rules_text
from dtcore.explain.style import Style
from dtcore.settings import METHODS
from dtcore.table import Column, Table


def function_of(tree):
    module = {}
    exec(python_source(tree), module)
    return module["predict"]


def test_playtennis_gives_mitchells_five_rules():
    lines = rules_text(dtcore.grow("mitchell_playtennis"), Style()).splitlines()
    assert len(lines) == 5
    assert lines[0] == (
        "R1: IF Outlook = Sunny AND Humidity = High THEN PlayTennis = No"
        "  (support 3 rows, 21.4%; accuracy 100.0%)"
    )
    assert "IF Outlook = Overcast THEN PlayTennis = Yes  (support 4 rows, 28.6%" in lines[2]


def test_two_tests_of_one_feature_become_one_range():
    # Mitchell's thresholds are (48 + 60) / 2 and (80 + 90) / 2.
    assert "如果 54 < Temperature ≤ 85，" in rules_text(dtcore.grow("mitchell_temperature"), Style("zh"))


def test_a_lone_leaf_is_a_rule_without_conditions():
    text = rules_text(dtcore.grow("mitchell_playtennis", max_depth=0), Style())
    assert "(always)" in text and "accuracy 64.3%" in text  # 9 of 14


@given(st.integers(0, 999), st.sampled_from(list(METHODS)))
def test_each_complete_row_meets_one_rule_which_gives_the_trees_answer(seed, method):
    table = mixed_table(seed)
    tree = dtcore.grow(table, method, subtree_raising=False)

    def meets(row, rule):
        cells = [(row[table.features[j].name], c) for j, c in rule.conditions.items()]
        return all(c.low < float(x) <= c.high if c.values is None else x in c.values for x, c in cells)

    rows, every = rows_of(table), list(rules(tree))
    for row, answer in zip(rows, tree.predict(rows), strict=True):
        if None not in row.values():
            assert [rule.leaf.prediction for rule in every if meets(row, rule)] == [answer]
    assert sum(rule.support for rule in every) == pytest.approx(1, abs=1e-4)


def test_a_document_lists_only_the_largest_of_very_many_rules():
    grid, *notes = rules_blocks(dtcore.grow(staircase(300)), Style())
    assert len(grid.rows) == 100 and "300" in notes[-1].text


@given(st.integers(0, 999), st.sampled_from([*METHODS, "regression"]))
def test_python_answers_as_the_tree_does_for_missing_unseen_and_respelt_values(seed, method):
    table, dice = mixed_table(seed, method == "regression"), random.Random(seed)
    tree = dtcore.grow(table, method.replace("regression", "cart"))

    def spoilt(name, cell):
        if dice.random() < 0.6 or cell is None:
            return cell
        if name.startswith("word"):
            return dice.choice([None, "", "?", math.nan, "never seen", f" {cell.upper()} "])
        return dice.choice([None, "NA", math.nan, float(cell) + 5e-7, float(cell) + 0.125, -99])

    rows = [{k: spoilt(k, v) for k, v in row.items() if k != "y"} for row in rows_of(mixed_table(seed + 1))]
    expected = tree.predict(rows).tolist()
    assert list(map(function_of(tree), rows)) == (
        expected if table.target.values else pytest.approx(expected)
    )


@pytest.mark.parametrize("name", datasets())
def test_python_takes_the_rows_of_each_built_in_file_as_they_are_written(name):
    tree, path = dtcore.grow(name, datasets()[name].method), FOLDER / f"{name}.csv"
    rows, expected = csv.DictReader(path.read_text("utf-8").splitlines()), tree.predict(path).tolist()
    assert list(map(function_of(tree), rows)) == (
        expected if tree.sample.classes else pytest.approx(expected)
    )


def test_python_for_a_classroom_tree_is_if_and_else_on_the_standard_library():
    source = python_source(dtcore.grow("mitchell_playtennis"))
    assert (
        "    if x['Outlook'] == 'Sunny':\n        if x['Humidity'] == 'High':\n            return 'No'\n"
        in source
    )
    imports = [a.name for n in ast.walk(ast.parse(source)) if isinstance(n, ast.Import) for a in n.names]
    assert set(imports) <= sys.stdlib_module_names


def test_python_runs_for_a_tree_over_a_thousand_levels_deep():
    tree = dtcore.grow(staircase(1200))
    assert tree.depth[-1] > 1000
    assert [function_of(tree)({"x": x}) for x in (0, 601, 1199)] == ["a", "b", "b"]


def test_users_words_are_only_ever_literals_in_python():
    words = ['"""', "'); raise SystemExit #", "a\nb", "{x}\\", "是"]
    table = Table((Column.of_texts('f"""\n', words), Column.of_texts("y'''", words[::-1])), "y'''")
    predict = function_of(dtcore.grow(table))
    assert [predict({'f"""\n': word}) for word in words] == words[::-1]
