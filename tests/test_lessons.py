"""Saving and opening lessons, as files and as links."""

import base64
import json
import zlib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from mixed_tables import mixed_table, rows_of

from dtcore import InputError
from dtcore.editing import hold_rows, retype, switch_row
from dtcore.fitting import fit
from dtcore.lesson import Lesson, built_in, from_json, from_link
from dtcore.settings import METHODS, Choice

STORED = Path(__file__).with_name("stored")
ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=5,
)


@given(st.integers(0, 999), st.sampled_from(list(METHODS)), st.text(max_size=20), st.integers(0, 50))
def test_a_lesson_comes_back_whole_from_a_file_and_from_a_link(seed, method, name, step):
    table = retype(hold_rows(switch_row(mixed_table(seed), 2, on=False), [3, 4]), "word 2", "ignored")
    changes = {"max_depth": 3, "min_samples_leaf": 0.1, "choices": (Choice((), "number 3", 0.625),)}
    lesson = Lesson(name, table, method, changes, step)
    for back in (from_json(lesson.to_json()), from_link(lesson.to_link())):
        assert (back.name, back.step, back.settings) == (name, step, lesson.settings)
        assert rows_of(back.table) == rows_of(table)
        assert (back.table.off, back.table.held) == ({2}, {3, 4})
        assert fit(back.table, back.settings).tree.to_dict() == fit(table, lesson.settings).tree.to_dict()


@pytest.mark.parametrize(("file", "opener"), [("lesson-1.json", from_json), ("link-1.txt", from_link)])
def test_what_was_stored_in_format_1_still_opens(file, opener):
    lesson = opener((STORED / file).read_text(encoding="utf-8").strip())
    assert (lesson.method, lesson.step, lesson.table.off, lesson.table.held) == ("c45", 2, {1}, {12})
    assert rows_of(lesson.table)[0]["Wind"] == "微风" and len(lesson.table) == 14
    tree = fit(lesson.table, lesson.settings).tree
    assert (tree[0].feature, tree.settings.max_depth) == ("Temperature", 2)


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


@given(st.data())
def test_a_damaged_lesson_gives_a_tree_or_an_input_error(data):
    for _ in range(10):
        saved = json.loads((STORED / "lesson-1.json").read_text(encoding="utf-8"))
        spots = list(places(saved))
        holder, key = spots[data.draw(st.integers(0, len(spots) - 1))]
        holder[key] = data.draw(ANYTHING)
        with suppress(InputError):
            lesson = from_json(json.dumps(saved))
            assert len(fit(lesson.table, lesson.settings).tree) >= 1


@given(st.integers(0, 300), st.text(max_size=3))
def test_a_link_that_is_cut_short_is_refused(length, tail):
    with pytest.raises(InputError, match="link"):
        from_link(built_in("job_hopping").to_link()[:length] + tail)


def test_a_link_that_unpacks_to_something_huge_is_refused():
    with pytest.raises(InputError, match="2 MB"):
        from_link(base64.urlsafe_b64encode(zlib.compress(b" " * 50_000_000)).decode())


def test_a_lesson_from_a_later_version_says_so():
    saved = json.loads(built_in("iris").to_json()) | {"format": 7}
    with pytest.raises(InputError, match="7"):
        from_json(json.dumps(saved))


def test_a_large_table_gets_no_link():
    iris = built_in("iris")
    with pytest.raises(InputError, match="too large"):
        replace(iris, table=iris.table.take(list(range(150)) * 40)).to_link()
