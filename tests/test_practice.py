"""An exercise from the first question to the summary."""

import pytest
from reference import nested

import dtcore
from dtcore.explain.page import to_page
from dtcore.explain.style import Style
from dtcore.explain.text import to_text
from dtcore.messages import InputError
from dtcore.settings import METHODS
from dtcore.teaching.practice import Exercise
from dtcore.teaching.questions import Asked

EN = Style()


def start(table, method="id3", **settings):
    return Exercise.start(dtcore.solve(table, method, **settings))


def csv(text):
    return dtcore.read_table(text.replace(" ", "\n").encode())


def asked(exercise, style=EN):
    return Asked(exercise.current.question, style)


def right(exercise):
    question = asked(exercise)
    return question.quantity.text if question.quantity else question.right[0]


def until(exercise, kind=None):
    """Answer rightly up to the next question of this kind, or to the end."""
    while exercise.current and exercise.current.question.kind != kind:
        before, exercise = exercise, exercise.answered(right(exercise))
        assert len(exercise.done) == len(before.done) + 1, asked(before).prompt
    return exercise


def on_show(exercise, style=EN):
    """All that a page shows with a question, once the hint is taken."""
    question = asked(exercise, style)
    blocks = [*question.givens(), *question.board(exercise.found), *question.hint()]
    return question.prompt + to_text([*blocks, *exercise.summary(style, "")], style)


def test_the_tennis_tree_is_built_with_the_books_figures():
    exercise = start("mitchell_playtennis")
    for answer in ["0.940", "0.246", "0.029", "0.151", "0.048", "Outlook"]:
        exercise = exercise.answered(answer)
    for answer in ["split", "0.970", "0.570", "0.970", "0.019", "Humidity", "=Yes"]:
        exercise = exercise.answered(answer)
    for answer in ["split", "0.97", "0.02", "0.02", "0.97", "Wind", "=No", "=Yes", "=Yes", "=No"]:
        exercise = exercise.answered(answer)
    assert exercise.current is None
    assert "Of 23 questions: 23 right first time" in to_text(exercise.summary(EN, "Tennis"), EN)


def test_a_mistake_is_named_then_come_the_hint_and_the_working():
    exercise = start("mitchell_playtennis").answered("0.652")
    assert "natural logarithm" in exercise.current.feedback(EN)
    assert "自然对数" in exercise.current.feedback(Style("zh"))
    exercise = exercise.helped()
    assert "No: 5, Yes: 9" in on_show(exercise) and "0.940" not in on_show(exercise)
    exercise = exercise.helped()
    assert "0.940" in to_text(asked(exercise).working(), EN)
    assert exercise.answered("0.940") == exercise  # copying it earns nothing
    summary = to_text(exercise.helped().summary(EN, "Tennis"), EN)
    assert "0 right first time, 0 right after a hint or another try, 1 shown" in summary
    assert "natural logarithm" in summary and "0.652" in summary


def test_unreadable_typing_is_not_a_wrong_answer():
    with pytest.raises(InputError, match="can't be read"):
        start("mitchell_playtennis").answered("log2(")


def test_the_exercise_goes_on_from_a_tied_feature():
    # Under 纹理 = 清晰 Zhou's book has 根蒂, 脐部 and 触感 tied at 0.458.
    exercise = until(start("zhou_watermelon_2.0"), "split").answered("纹理")
    exercise = until(exercise, "split")
    assert asked(exercise).right == ["根蒂", "脐部", "触感"]
    exercise = exercise.answered("触感")
    assert "tie" in exercise.done[-1].feedback(EN)
    assert nested(until(exercise).tree[0])["branches"]["清晰"]["feature"] == "触感"


def test_the_exercise_goes_on_from_a_tied_threshold():
    exercise = until(start(csv("x,y 10,a 20,b 30,b 40,a")), "threshold")
    assert "15" not in asked(exercise).prompt + to_text(asked(exercise).board(exercise.found), EN)
    assert list(asked(exercise).options.values()) == ["≤ 15", "≤ 25", "≤ 35"]
    assert not exercise.answered("25.0").current.solved
    assert until(exercise.answered("35.0")).tree[0].threshold == 35


def test_a_tied_leaf_takes_the_class_that_the_student_gives():
    exercise = until(start(csv("f,y u,a u,b v,a v,a")), "next").answered("=b")
    assert nested(until(exercise).tree[0])["branches"] == {"u": "b", "v": "a"}


def test_splits_picked_in_the_walkthrough_are_chosen_afresh():
    exercise = start("mitchell_playtennis", choices=[{"path": [], "feature": "Wind"}])
    assert asked(until(exercise, "split")).right == ["Outlook"]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("table", ["quinlan_golf_missing", "witten_weather_numeric"])
def test_no_number_is_on_show_before_it_is_given(table, method):
    exercise, style = start(table, method), Style(decimals=6)
    while exercise.settled == 0:
        if quantity := asked(exercise, style).quantity:
            assert quantity.text not in on_show(exercise, style)
        exercise = exercise.answered(right(exercise))


@pytest.mark.parametrize(
    ("table", "method", "settings"),
    [
        *(("zhou_watermelon_2.0a", method, {"max_depth": 2}) for method in METHODS),
        ("zhou_watermelon_3.0", "c45", {}),
        ("zhou_watermelon_2.0", "id3", {"prune": "validation-post"}),
        ("mitchell_playtennis", "id3", {"epsilon": 0.3}),
        ("mitchell_playtennis", "cart", {"max_leaf_nodes": 3, "criterion": "error"}),
        ("iris", "cart", {"max_depth": 2, "splitter": "random", "max_features": 2}),
        ("iris", "j48", {}),
        ("lihang_regression", "cart", {"max_depth": 2}),
        ("sayad_hours_played", "id3", {"min_cv": 0.1}),
        (csv("f,y u,a"), "id3", {}),
    ],
)
def test_every_kind_of_table_can_be_worked_to_the_end_in_both_languages(table, method, settings):
    exercise, style = start(table, method, **settings), Style("zh")
    while exercise.current:
        question = asked(exercise, style)
        assert question.prompt and list(question.hint()) and question.working() and on_show(exercise, style)
        assert question.quantity or set(question.right) <= set(question.options)
        exercise = exercise.answered(right(exercise))
        assert exercise.done[-1].feedback(style).startswith("✓")
    assert {attempt.question.node.id for attempt in exercise.done} == set(range(len(exercise.tree)))
    assert "<svg" in to_page(exercise.summary(style, "t"), style)


def test_a_threshold_that_the_working_has_told_is_not_asked():
    exercise = until(start(csv("x,y 10,a 20,b 30,b 40,a")), "score").helped().helped().helped()
    assert (exercise.settled, exercise.current.question.kind) == (1, "next")


def test_the_tree_on_show_holds_nothing_below_the_open_nodes():
    exercise = until(start("mitchell_playtennis"), "next")
    assert [node.is_leaf for node in exercise.tree] == [False, True, True, True]
