"""Typed answers: how they are read, which are accepted, and how wrong ones are named."""

import math
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from on_paper import half_up, impurity, scores

import dtcore
from dtcore.explain.style import Style
from dtcore.messages import InputError, catalogue
from dtcore.settings import METHODS
from dtcore.table import Column, Table
from dtcore.teaching.questions import Asked, Question, questions_at
from dtcore.teaching.typed import read_number

H = -9 / 14 * math.log2(9 / 14) - 5 / 14 * math.log2(5 / 14)
SUNNY = (("Outlook", "Sunny"),)


def asked(method, kind, feature="", path=(), table="mitchell_playtennis", **settings):
    return Asked(Question(dtcore.solve(table, method, **settings).grown.find(path), kind, feature), Style())


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("-9/14*log2(9/14)-5/14*log2(5/14)", H),
        ("−9/14 log₂ 9/14 − 5/14 log₂ 5/14", H),
        ("－（９／１４）×ｌｏｇ２（９／１４）－（５／１４）ｌｏｇ２（５／１４）", H),
        ("-(9/14*ln(9/14)+5/14*ln(5/14))/ln2", H),
        ("-[9/14·lg(9/14) + 5/14·lg(5/14)] ÷ lg 2", H),
        ("-9/14*LOG(9/14,2)-5/14*log(5/14)", H),
        ("-0,5*log(0,5)-0,5*log_2(0,5)", 1),
        ("-4/4*log2(4/4)-0*log2(0)", 0),
        ("1-(9/14)^2-(5/14)²", 45 / 98),
        ("1 - max(9/14, 5/14)", 5 / 14),
        ("√(9/4)", 1.5),
        ("H(D) = 0。94 bits", 0.94),
        ("24,7 ％", 0.247),
        ("1/50%", 2),
        ("007", 7),
        ("1.5e-6", 1.5e-6),
    ],
)
def test_an_answer_is_read_as_it_would_be_written_on_paper(text, value):
    assert read_number(text).value == pytest.approx(value, abs=1e-12)


@pytest.mark.parametrize(
    "text",
    [
        *("", "yes", "1/0", "log2(0)", "log2(-1)", "(-8)^0.5", "1 2", "1,2,3", "()", "log2", "nan", "1e999"),
        *(
            "9^9^9^9",
            "0e99999999999999999999",
            "(" * 700 + "1" + ")" * 700,
            "-" * 1400 + "1",
            "1+" * 2000 + "1",
        ),
        *("'a'*9", "__import__('os')", "max.__class__"),
    ],
)
def test_what_is_not_a_number_is_refused(text):
    with pytest.raises(InputError):
        read_number(text)


@given(st.lists(st.sampled_from([*"0123456789.,+-*/^()%e ²₂√=", "log", "log2", "max", "ln"]), max_size=14))
def test_any_typing_gives_a_finite_number_or_a_refusal(parts):
    try:
        assert math.isfinite(read_number("".join(parts)).value)
    except InputError as error:
        assert "can't be read" in str(error)


@pytest.mark.parametrize(
    ("question", "answer", "mistake"),
    [
        (("id3", "impurity"), "0.6518", "natural_log"),
        (("id3", "impurity"), "-9/14*ln(9/14)-5/14*ln(5/14)", "natural_log"),
        (("id3", "score", "Outlook"), "0.1710", "natural_log"),
        (("id3", "score", "Outlook"), "0.17", "natural_log"),
        (("id3", "impurity"), "0.2831", "log_10"),
        (("id3", "score", "Outlook"), "0.0743", "log_10"),
        (("id3", "impurity"), "-0.9403", "minus_lost"),
        (("id3", "score", "Outlook"), "1.6338", "minus_lost"),
        (("id3", "score", "Outlook"), "0.2930", "unweighted"),
        (("id3", "score", "Outlook"), "0.940 - (0.971 + 0 + 0.971) / 3", "unweighted"),
        (("id3", "score", "Outlook"), "-1.0016", "branches_added"),
        (("id3", "score", "Outlook"), "0.6935", "remaining_for_gain"),
        (("id3", "score", "Outlook"), "-0.0390", "pure_as_one"),
        (("id3", "impurity"), "1.5774", "values_counted"),
        (("c45", "score", "Outlook"), "0.2624", "over_entropy"),
        (("c45", "score", "Outlook"), "0.1557", "over_branch_count"),
        (("c45", "score", "Outlook"), "0.247", "gain_for_ratio"),
        (("id3", "score", "Temperature", SUNNY), "0.5403", "root_reused"),
        (("id3", "score", "Temperature", SUNNY), "0.54", "root_reused"),
        (("id3", "score", "Temperature", SUNNY), "0.8281", "table_weights"),
        (("id3", "split"), "Temperature", "lowest_chosen"),
        (("c45", "split"), "Temperature", "lowest_chosen"),
        (("gini", "split"), "Temperature", "highest_chosen"),
        (("gini", "impurity"), "0.5408", "one_minus_lost_gini"),
        (("gini", "score", "Outlook"), "0.1163", "fall_for_remaining"),
        (("c45-zhou", "score", "Outlook"), "6.393", "upside_down"),
        (("id3", "score", "纹理", (), "zhou_watermelon_2.0a"), "0.480", "share_forgotten"),  # 0.424 × 17/15
        (("cart", "impurity", "", (), "lihang_regression"), "1.911", "mean_for_sum"),
    ],
)
def test_a_known_mistake_is_named(question, answer, mistake):
    mark = asked(*question).mark(answer)
    assert (mark.result, mark.mistake) == ("wrong", mistake)
    assert mistake in catalogue("en", "mistakes")


def test_a_high_ratio_with_a_low_gain_is_named_as_filtered_out(shared):
    question = asked("c45-zhou", "split", table=shared / "cases" / "mean_gain_filter.csv")
    assert question.mark("Detour").mistake == "below_average"


def test_the_right_answer_is_tested_first_to_the_digits_typed():
    ratio, gain = asked("c45", "score", "Outlook"), asked("id3", "score", "Outlook")
    assert ratio.mark("0.156").result == ratio.mark("0.1564").result == "right"  # 0.156 is also gain / log₂ 3
    assert [gain.mark(x).result for x in ("0.2467", "25%", "0.246", "0.940-0.694")] == ["right"] * 2 + [
        "rounded"
    ] * 2
    assert [gain.mark(x).result for x in ("0.2", "0", "0.3", "0.27", "0.22")] == ["coarse"] + ["wrong"] * 4


def test_two_mistakes_with_the_same_digits_are_not_guessed_between():
    # At Sunny, Temperature: the natural logarithm gives 0.3958, and the remaining entropy is 0.4000.
    question = asked("id3", "score", "Temperature", SUNNY)
    assert [question.mark(x).mistake for x in ("0.40", "0.396", "0.400")] == [
        None,
        "natural_log",
        "remaining_for_gain",
    ]


def random_table(dice, regression):
    rows = dice.randint(5, 17)

    def holes(cells):
        share = dice.choice([0, 0, 0.15])
        return [None if dice.random() < share else cell for cell in cells]

    columns = [Column.of_texts(f"f{j}", holes(dice.choices("abcd"[: 2 + j], k=rows))) for j in range(3)]
    columns.append(Column("x", "numeric", np.array(holes(dice.choices(range(8), k=rows)), dtype=float)))
    if regression:
        scale = dice.choice([1, 10, 100])
        target = Column("y", "numeric", np.array([round(dice.uniform(0, scale), 2) for _ in range(rows)]))
    else:
        target = Column.of_texts("y", dice.choices("pqr"[: dice.choice([2, 2, 3])], k=rows))
    return Table((*columns, target), "y")


def worked_out(question, r):
    """The number that a question asks for, from the rows at its node."""
    flow, table, settings = (
        question.comparison.working.rows,
        question.node.tree.sample.table,
        question.settings,
    )
    rows = {int(row): (table.target.cells[row], w) for row, w in zip(flow.row, flow.weight, strict=True)}
    if question.kind == "mean":
        return sum(y * w for y, w in rows.values()) / sum(w for _, w in rows.values())
    if question.kind == "impurity":
        return impurity(settings.criterion, list(rows.values()), r)
    candidate = question.candidate
    column = table[candidate.feature]
    known = {row: pair for row, pair in rows.items() if column.text(row) is not None}
    if candidate.threshold is None:
        groups = question.quantity.parting.branches
        branches = [[pair for row, pair in known.items() if column.text(row) in group] for group in groups]
    else:
        below = {row: column.cells[row] <= candidate.threshold for row in known}
        branches = [[pair for row, pair in known.items() if below[row] == side] for side in (True, False)]
    missing = sum(w for row, (_, w) in rows.items() if row not in known)
    found = scores(settings.criterion, branches, missing, settings.missing_outcome, candidate.correction, r)
    return found[question.comparison.decides]


SETUPS = [(method, False, {}) for method in METHODS]
SETUPS += [("id3", True, {}), ("cart", True, {}), ("id3", False, {"criterion": "error"})]


def number_questions(setup, seed, tables):
    method, regression, changes = setup
    dice = random.Random(f"{setup}{seed}")
    for _ in range(tables):
        tree = dtcore.solve(random_table(dice, regression), method, **changes).grown
        for node in list(tree)[:5]:
            questions = (Asked(question, Style()) for question in questions_at(node))
            yield from ((question, dice) for question in questions if question.quantity and node.weight)


@pytest.mark.parametrize("setup", SETUPS, ids=str)
def test_right_working_rounded_by_hand_is_never_marked_wrong(setup, seed=0, tables=4):
    stages = ("share", "log", "term", "impurity", "weight", "weighted", "result")
    for question, dice in number_questions(setup, seed, tables):
        for decimals in (2, 3, 4):
            for rounded in (stages, dice.sample(stages, 4)):
                rule = dice.choice([half_up, round])

                def r(stage, x, rule=rule, rounded=rounded, decimals=decimals):
                    return rule(x, decimals) if stage in rounded else x

                if math.isfinite(value := worked_out(question, r)):
                    answer = f"{rule(value, decimals):.{decimals}f}"
                    assert question.mark(answer).accepted, (question.prompt, answer, question.quantity.value)


@pytest.mark.parametrize("setup", SETUPS, ids=str)
def test_the_exact_answer_is_right_and_a_clearly_different_one_is_not(setup):
    for question, dice in number_questions(setup, 1, 2):
        exact = worked_out(question, lambda stage, x: x)
        assert question.mark(f"{exact:.5f}").result == "right"
        scale = max(question.quantity.impurity, question.quantity.spread, 1) if setup[1] else 1
        assert not question.mark(f"{exact + dice.choice([-0.15, 0.15]) * scale:.3f}").accepted


@pytest.mark.parametrize("case", ["small_scale_regression", "large_offset_regression"])
def test_a_target_of_any_scale_is_marked_on_that_scale(shared, case):
    tree = dtcore.solve(shared / "cases" / f"{case}.csv", "cart", task="regression").grown
    y = tree.sample.y
    squares = float(((y - y.mean()) ** 2).sum())
    error, mean = (Asked(Question(tree[0], kind), Style()) for kind in ("impurity", "mean"))
    assert error.mark(f"{squares:.3e}").accepted and mean.mark(repr(float(y.mean()))).accepted
    for wrong in ("0", "0.00", f"{1.2 * squares:.3e}"):
        assert not error.mark(wrong).accepted
    assert not mean.mark(repr(float(y.mean() + y.std() / 4))).accepted
