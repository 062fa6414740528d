"""Pruning decisions written out, and the figures that show overfitting."""

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from mixed_tables import mixed_table, staircase

import dtcore
from dtcore.cases import Cases
from dtcore.datasets import load
from dtcore.explain.assessment import confusion_blocks, folds, folds_blocks, overfitting
from dtcore.explain.document import Formula, Grid
from dtcore.explain.pruning import PruningSteps, pruning_solution
from dtcore.explain.style import Style
from dtcore.explain.text import cell_text, to_text
from dtcore.settings import METHODS, OPTIONS
from dtcore.table import Column, Table

STYLE = Style()


def zhou(rule):
    choices, validation = [{"path": [], "feature": "脐部"}], load("zhou_watermelon_2.0_validation")
    return dtcore.solve("zhou_watermelon_2.0_train", prune=rule, choices=choices, validation=validation)


def written(fit):
    return to_text(pruning_solution(fit, STYLE), STYLE)


def grids(step):
    return [[list(map(cell_text, row.cells)) for row in b.rows] for b in step.blocks if isinstance(b, Grid)]


def test_post_pruning_follows_zhous_figure():
    steps = PruningSteps(zhou("validation-post"), STYLE)
    assert [steps[k].tree[steps[k].node].feature for k in range(1, 6)] == [
        "纹理",
        "色泽",
        "色泽",
        "根蒂",
        "脐部",
    ]
    assert [line[1] for line in grids(steps[1])[0]] == ["3/7 = 42.9%", "4/7 = 57.1%"]
    assert [line[-1] for line in grids(steps[len(steps) - 1])[0]] == ["42.9%", "71.4%"]


def test_pre_pruning_draws_only_the_tree_so_far():
    steps = PruningSteps(zhou("validation-pre"), STYLE)
    assert [steps[k].tree.leaves for k in (1, 2, 3, 4)] == [3, 5, 5, 3]
    assert "from 42.9% to 71.4%" in steps[1].blocks[1].text and "71.4% to 57.1%" in steps[2].blocks[1].text


def test_the_loss_is_written_with_its_numbers():
    text = written(dtcore.solve("lihang_loan", prune="loss", alpha=9))
    assert "0 + 9 × 3 = 27" in text and "8.265 + 9 × 2 = 26.265" in text  # 9 rows × H(3/9) = 8.265


def test_the_weakest_link_shows_every_g_and_the_whole_sequence():
    steps = PruningSteps(dtcore.solve("lihang_loan", "cart", prune="cost-complexity"), STYLE)
    # The root: 0.48 / 2. Its child: 9/15 × 4/9.
    assert [line[-1] for line in grids(steps[1])[0]] == ["0.24", "0.267"]
    assert [line[1:3] for line in grids(steps[2])[1]] == [["0", "3"], ["0.24", "1"]]


def test_error_based_pruning_gives_quinlans_limits():
    columns = (Column.of_texts("a", "n" * 6 + "y" * 9 + "u"), Column.of_texts("party", "d" * 15 + "r"))
    subtree, leaf = grids(PruningSteps(dtcore.solve(Table(columns, "party"), prune="error"), STYLE)[1])
    assert [line[3] for line in subtree[:3]] == ["0.206", "0.143", "0.750"]
    assert (subtree[-1][-1], leaf[0][1:3]) == ("3.273", ["16", "1"])


def test_a_raised_subtree_is_worked_beside_the_other_two_options():
    text = written(dtcore.solve("zhou_watermelon_3.0a", "j48"))
    assert "⇒ Raise:" in text and "raised ✓" in text


@given(st.integers(0, 999), st.sampled_from(list(METHODS)), st.sampled_from(OPTIONS["prune"][1:]))
@example(400, "cart", "error")  # a raised split meets a value that it has no group for
def test_the_working_adds_up_to_the_numbers_that_decided(seed, method, rule):
    steps = PruningSteps(dtcore.solve(mixed_table(seed), method, prune=rule), Style(decimals=6))
    last = steps.rounds[-1]
    first = len(steps) - len(last.decisions) - 1
    for k, decision in enumerate(last.decisions):
        step = steps[first + k]
        assert not step.tree[step.node].is_leaf
        values = [float(b.sides[-1]) for b in step.blocks if isinstance(b, Formula)]
        if rule == "error" and not any("are listed" in getattr(b, "text", "") for b in step.blocks):
            sums = [sum(float(line[-1]) for line in grid if line[0] != "Total") for grid in grids(step)]
            expected = [decision.as_subtree, decision.as_leaf, decision.as_branch][: len(sums)]
            assert sums == pytest.approx(expected, abs=1e-4)
        elif rule == "loss":
            assert values == pytest.approx([decision.as_subtree, decision.as_leaf], abs=1e-5)
        elif rule == "cost-complexity":
            least = min(float(line[-1]) for line in grids(step)[0])
            assert [*values, least] == pytest.approx([decision.alpha] * 2, abs=1e-5)
        elif rule.startswith("validation") and len(grids(step)) > 1 and len(grids(step)[1]) < 20:
            right = [sum("✓" in line[column] for line in grids(step)[1]) for column in (2, 3)]
            assert right[0] - right[1] == decision.as_subtree - decision.as_leaf


@pytest.mark.parametrize("rule", OPTIONS["prune"][1:])
@pytest.mark.parametrize("lang", ["en", "zh"])
def test_every_rule_is_written_in_both_languages_for_numbers_and_for_a_lone_leaf(rule, lang):
    style = Style(lang)
    fits = [dtcore.solve("mitchell_playtennis", prune=rule, max_depth=0)]
    fits += [dtcore.solve(mixed_table(3, True), m, prune=rule) for m in ("cart", "id3") if rule != "error"]
    for fit in fits:
        assert style.say("pruning.result") in to_text(pruning_solution(fit, style), style)


def test_a_solution_is_empty_without_pruning_and_bounded_for_a_huge_tree():
    assert not list(pruning_solution(dtcore.solve("mitchell_playtennis"), STYLE))
    text = written(dtcore.solve(staircase(300), prune="validation-post"))
    assert text.count("Decision ") == 60 and "The working covers the first 60" in text


@pytest.mark.parametrize("against", ["depth", "alpha"])
def test_the_noisy_exam_really_overfits(against):
    blocks = overfitting(dtcore.solve("noisy_exam", "cart"), STYLE)
    chart, sentence = blocks[:2] if against == "depth" else blocks[2:4]
    full = -1 if against == "depth" else 0
    assert chart.lines["Training"][full] > 99
    assert max(chart.lines["Validation"]) > chart.lines["Validation"][full] + 5
    assert ("overfits" if against == "depth" else "best at α") in sentence.text


def test_the_confusion_matrix_counts_zhous_validation_rows():
    tree = zhou("validation-pre").tree  # right on rows 4, 5, 8, 11 and 12 of the book; 9 and 13 are called 是
    _, grid = confusion_blocks(tree, Cases.validation(tree.sample), "validation", STYLE)
    assert [list(map(cell_text, row.cells)) for row in grid.rows] == [
        ["是", "3 ✓", "0", "3"],
        ["否", "2", "2 ✓", "4"],
    ]


def test_cross_validation_tests_every_row_once():
    done = list(folds(load("iris"), METHODS["cart"], 5))
    assert [fold.rows for fold in done] == [30] * 5
    mean = STYLE.percent(np.mean([fold.score for fold in done]))
    assert f"is {mean}" in folds_blocks(dtcore.grow("iris"), done, STYLE)[0].text
