import pytest
from hypothesis import given
from hypothesis import strategies as st

from dtcore import editing
from dtcore.messages import InputError
from dtcore.reading import read, read_cases, read_table

TABLE = read_table(b"Sky,Temp,Go\nsun,85,no\nrain,70,yes\nsun,80,yes\nfog,64,no\n")


def texts(column):
    return [column.text(row) for row in range(len(column.cells))]


def names(table):
    return [column.name for column in table.columns]


def test_typing_follows_the_rules_of_reading():
    for name, typed, shown in [
        ("Sky", " RAIN ", "rain"),
        ("Sky", "？", None),
        ("Sky", "NA", "NA"),
        ("Temp", "NA", None),
        ("Temp", "７２．５", "72.5"),
        ("Temp", "0,5", "0.5"),
    ]:
        assert editing.set_cell(TABLE, 0, name, typed)[name].text(0) == shown
    assert texts(TABLE["Sky"]) == ["sun", "rain", "sun", "fog"]


def test_a_word_among_numbers_is_refused_by_row_and_column():
    with pytest.raises(InputError, match="Row 2 of “Temp”"):
        editing.set_cell(TABLE, 1, "Temp", "warm")


def test_a_blank_table_takes_its_kinds_from_what_is_typed():
    table = editing.blank_table("zh")
    for name, text in zip(names(table), ["晴", "3.5", "1"], strict=True):
        table = editing.set_cell(table, 1, name, text)
    assert [(c.kind, c.text(1)) for c in table.columns] == [
        ("nominal", "晴"),
        ("numeric", "3.5"),
        ("nominal", "1"),
    ]


def test_fixing_a_stray_word_lets_the_column_be_numeric():
    table = read(b"x,y\n1.5,a\n2,b\nthree,a\n4,b\n").table
    with pytest.raises(InputError, match="row 3"):
        editing.retype(table, "x", "numeric")
    assert editing.retype(editing.set_cell(table, 2, "x", "3"), "x", "numeric")["x"].cells.tolist() == [
        1.5,
        2,
        3,
        4,
    ]


def test_marks_move_with_their_rows():
    table = editing.hold_rows(editing.switch_row(TABLE, 2, on=False), [1, 3])
    table = editing.retype(editing.delete_row(table, 1), "Temp", "nominal")
    assert (table.off, table.held) == ({1}, {2})
    assert not editing.switch_row(table, 1, on=True).off


def test_validation_rows_are_appended_as_held():
    table = editing.append_held(TABLE, read_cases(b"Go,Sky,Temp\nYes,snow,30\n", TABLE))
    assert table.held == {4} and [column.text(4) for column in table.columns] == ["snow", "30", "yes"]


def test_columns():
    table = editing.rename_column(editing.add_column(TABLE, "Wind"), "Go", "Play")
    table = editing.add_row_numbers(editing.delete_column(table, "Sky"), "Day")
    assert (names(table), table.target_name) == (["Day", "Temp", "Wind", "Play"], "Play")
    assert table.features[0].values == ("1", "2", "3", "4")
    assert editing.set_target(table, "Temp").is_regression


def test_a_new_row_stands_once():
    assert editing.add_row(editing.retype(TABLE, "Temp", "count")).counts.tolist() == [85, 70, 80, 64, 1]


def test_bins_hold_their_upper_edge():
    assert texts(editing.cut_into_bins(TABLE, "Temp", [80, 70])["Temp"]) == ["> 80", "≤ 70", "70–80", "≤ 70"]
    assert editing.cut_into_bins(TABLE, "Temp", 3)["Temp"].values == ("> 78", "≤ 71")


@pytest.mark.parametrize(
    ("edit", "arguments"),
    [
        (editing.set_cell, (4, "Sky", "sun")),
        (editing.set_cell, (0, "Moon", "full")),
        (editing.delete_row, (-1,)),
        (editing.add_column, ("Sky",)),
        (editing.rename_column, ("Sky", " ")),
        (editing.delete_column, ("Go",)),
        (editing.retype, ("Go", "ignored")),
        (editing.retype, ("Sky", "count")),
        (editing.cut_into_bins, ("Sky", 2)),
        (editing.cut_into_bins, ("Temp", 1)),
        (editing.cut_into_bins, ("Temp", [])),
        (editing.append_held, ({},)),
    ],
)
def test_impossible_edits_are_refused(edit, arguments):
    with pytest.raises(InputError):
        edit(TABLE, *arguments)


@given(st.lists(st.tuples(st.integers(0, 9), st.sampled_from(["sun", "rain", "snow", "", "add", "delete"]))))
def test_edits_match_a_plain_list_and_keep_values_in_order_of_first_appearance(edits):
    table, expected = TABLE, texts(TABLE["Sky"])
    for row, edit in edits:
        row %= len(expected)
        if edit == "add":
            table, expected = editing.add_row(table), [*expected, None]
        elif edit != "delete":
            table, expected[row] = editing.set_cell(table, row, "Sky", edit), edit or None
        elif len(expected) > 1:
            table, expected = editing.delete_row(table, row), expected[:row] + expected[row + 1 :]
    assert texts(table["Sky"]) == expected
    assert table["Sky"].values == tuple(dict.fromkeys(filter(None, expected)))
