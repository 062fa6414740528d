"""Each concept shows what it claims to, with figures worked out here."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from on_paper import entropy

from dtcore.explain.style import Style
from dtcore.explain.text import to_text
from dtcore.settings import METHODS
from dtcore.teaching.concepts import CHANCES, LEFT, Concepts, dragged

CONCEPTS = Concepts(Style())


def text(blocks):
    return to_text(blocks, Style())


@pytest.mark.parametrize(
    ("preset", "figures"),
    [("certain", "0.000 0.000 0.000"), ("coin", "1.000 0.500 0.500"), ("four", "2.000 0.750 0.750")],
)
def test_the_presets_have_entropy_0_1_and_2(preset, figures):
    _, grid, chart = CONCEPTS.entropy(CHANCES[preset])
    assert " ".join(grid.rows[0].cells) == figures
    assert [f"{line[round(100 * chart.marked)]:.3f}" for line in chart.lines.values()] == figures.split()


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 100)), max_size=6))
def test_dragged_probabilities_always_make_a_whole(drags):
    percents = CHANCES["coin"]
    for outcome, to in drags:
        percents = dragged(percents, outcome, to)
        assert sum(percents) == 100 and min(percents) >= 0 and percents[outcome] == to


@given(st.sets(st.integers(0, 11)))
def test_moving_rows_gives_their_conditional_entropy(left):
    passes = len(left & set(range(6)))
    sides = [(passes, len(left) - passes), (6 - passes, 6 - len(left) + passes)]
    after = sum(sum(side) / 12 * entropy(side) for side in sides if sum(side))
    shown = [float(bar.text) for bar in next(CONCEPTS.gain(left)).rows[0].cells]
    assert shown == pytest.approx([1, after, 1 - after], abs=5.01e-4)


def test_the_gain_presets_are_the_two_extremes():
    assert [next(CONCEPTS.gain(LEFT[p])).rows[0].cells[2].text for p in ("perfect", "useless")] == [
        "1.000",
        "0.000",
    ]


def test_gain_falls_for_the_row_number_and_the_ratio_never_does():
    assert "ID3: Seat has the highest gain, 1.000" in text(CONCEPTS.many_values(16))
    assert "ID3: Revision" in text(CONCEPTS.many_values(2))
    assert all("C4.5: Revision" in text(CONCEPTS.many_values(values)) for values in range(2, 17))
    gains, ratios = list(CONCEPTS.seats(2))[-1].lines.values()
    assert (gains[-1], ratios[-1]) == pytest.approx((1, 1 / 4))


def test_the_ratio_falls_for_one_row_in_128_and_the_filter_does_not():
    shown = text(CONCEPTS.lopsided(128)[1])
    assert (
        "ID3: Revision" in shown
        and "C4.5: Lucky pen" in shown
        and "Revision has the highest gain ratio" in shown
    )


def test_the_gain_of_a_threshold_holds_between_two_neighbours():
    gain = entropy([3, 5]) - 3 / 8 * entropy([2, 1]) - 5 / 8 * entropy([1, 4])
    assert all(f"= {gain:.3f}" in text(CONCEPTS.threshold(cut)[1]) for cut in (6, 7, 9))
    assert f"= {gain:.3f}" not in text(CONCEPTS.threshold(10)[1])


def test_a_missing_value_goes_down_as_three_eighths_and_five_eighths():
    tree, working = map(text, CONCEPTS.missing(3, 1))
    assert "3/8 = 0.375" in working and "5/8 = 0.625" in working and "pass: 5.625" in tree


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_every_method_has_its_strengths_and_limits(lang):
    assert len({para.text for method in METHODS for para in Concepts(Style(lang)).merits(method)}) == 2 * len(
        METHODS
    )
