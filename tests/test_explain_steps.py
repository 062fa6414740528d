"""The working as it is written: the digits, the notes and the reasons."""

import math
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from mixed_tables import mixed_table

from dtcore import grow, read_table, solve
from dtcore.explain.comparison import Comparison
from dtcore.explain.document import Formula, Frac, Root
from dtcore.explain.steps import node_solution, solution
from dtcore.explain.style import Style
from dtcore.explain.text import to_text
from dtcore.scoring import Verdict
from dtcore.settings import METHODS


def written(node, dataset=None, **style):
    return to_text(node_solution(node, Style(**style), dataset), Style(**style))


@given(st.integers(0, 999), st.sampled_from(list(METHODS)), st.integers(1, 3))
def test_a_winner_never_looks_equal_to_a_feature_that_it_beat(seed, method, decimals):
    for node in grow(mixed_table(seed), method, max_depth=3):
        comparison = Comparison(node, Style(decimals=decimals))
        beaten = [c for c in comparison.scored if c.verdict == Verdict.BEATEN]
        if comparison.best:
            shown = [comparison.text(c, comparison.decides) for c in (comparison.best, *beaten)]
            assert shown.count(shown[0]) == 1


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("method", METHODS)
def test_no_minus_zero_and_no_nan_is_written(method, lang):
    for seed in range(4):
        table = mixed_table(seed, regression=seed == 3 and METHODS[method].choose_by == "gain")
        text = to_text(solution(solve(table, method, max_depth=3), Style(lang), "t"), Style(lang))
        assert not re.search(r"-0\.0+\b|\bnan\b|\binf\b|None|np\.", text)


def arithmetic(side):
    """A side of a formula as Python. Symbols come out as a question mark."""
    match side:
        case str():
            return side.translate(str.maketrans({"−": "-", "×": "*", "²": "**2"}))
        case Frac(top, bottom):
            return f"(({arithmetic(top)})/({arithmetic(bottom)}))"
        case Root(inside):
            return f"({arithmetic(inside)})**0.5"
        case tuple() | list():
            return "".join(map(arithmetic, side))
    return "?"


def value_of(side):
    text = re.sub(r"log₂ (\(\([\d.]+\)/\([\d.]+\)\)|\d+)", r"log2(\1)", arithmetic(side))
    text = text.replace(") log2", ")*log2")
    return eval(text, {"log2": math.log2}) if re.fullmatch(r"(log2|[-+*/(). \d])+", text) else None


@pytest.mark.parametrize("method", METHODS)
def test_each_formula_with_its_numbers_put_in_comes_to_the_value_beside_it(method):
    style, checked = Style(decimals=9), 0
    for seed in range(12):
        regression = seed % 3 == 2 and METHODS[method].choose_by == "gain"
        changes = {"criterion": "error"} if seed == 4 and method == "cart" else {}
        fit = solve(mixed_table(seed, regression), method, max_depth=2, **changes)
        for block in solution(fit, style, "t"):
            for formula in [block, *(cell for row in getattr(block, "rows", ()) for cell in row.cells)]:
                sides = map(value_of, formula.sides) if isinstance(formula, Formula) else ()
                values = [value for value in sides if value is not None]
                assert values == pytest.approx(values[-1:] * len(values), abs=1e-6), formula
                checked += len(values) > 1
    assert checked > 500


@given(st.floats(-1e12, 1e12), st.floats(1e-9, 1.0))
def test_a_printed_threshold_parts_the_rows_as_the_real_one_does(low, gap):
    high = low + gap * max(abs(low), 1e-6)
    tree = grow(read_table(f"x,y\n{low!r},a\n{high!r},b\n".encode(), kinds={"x": "numeric"}))
    assert low <= float(Style(decimals=1).threshold(tree, 0, tree[0].threshold)) < high


def test_a_books_other_figure_is_noted_only_on_its_own_table():
    tree = grow("job_hopping")
    low = tree.find((("工资涨幅", "低"),))
    assert re.search(r"0\.771 .* \(exactly 0\.5710\): a misprint", written(low, "job_hopping"))
    assert "0.771" not in written(low)
    assert "0.246 for the gain" in written(grow("witten_weather_nominal")[0], "witten_weather_nominal")


def test_id3_says_what_it_borrows_from_c45():
    for name, borrowed in (("zhou_watermelon_3.0", "thresholds"), ("zhou_watermelon_2.0a", "fractional")):
        assert f"borrows C4.5's {borrowed}" in written(grow(name, "id3")[0])
        assert "borrows" not in written(grow(name, "c45")[0])


def test_a_tie_is_shown_with_its_rule():
    clear = grow("zhou_watermelon_2.0").find((("纹理", "清晰"),))
    assert "根蒂 ties with 脐部, 触感 for the highest gain, 0.458; the leftmost column wins" in written(clear)


@pytest.mark.parametrize(
    ("notation", "symbols"),
    [("zhou", ["Ent(D)", "IV(Outlook)"]), ("lihang", ["g(D, Outlook)"]), ("han", ["Info(D)", "SplitInfo"])],
)
def test_each_books_notation_is_used(notation, symbols):
    text = written(grow("mitchell_playtennis", "c45")[0], notation=notation)
    assert all(symbol in text for symbol in [*symbols, "1.577", "0.156"])
