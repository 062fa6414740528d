import csv
import io
import json
from contextlib import suppress
from dataclasses import replace

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dtcore.datasets import datasets, load
from dtcore.messages import InputError
from dtcore.reading import read_table
from dtcore.table import Column, Table
from dtcore.writing import rows_to_csv, table_from_json, table_to_json, to_csv, to_xlsx

WORDS = ["=1+1", "@home, A -> B", "+x", "-", "'=a", "?", '6" \\n {x};', "晴\n雨", "-", None]
NUMBERS = [-1.5, 0.1 + 0.2, 1e-12, 1e20, 1000000001, np.nan, 0, 2, 2, np.nan]
AWKWARD = Table(
    (
        Column.of_texts("=name", WORDS),
        Column("数", "numeric", np.array(NUMBERS)),
        Column.of_texts("class", ["+", "-", "<15"] * 3 + [None]),
    ),
    "class",
)


def contents(table):
    columns = [(c.name, c.kind, c.values, [c.text(row) for row in range(len(table))]) for c in table.columns]
    return columns, table.target_name, table.off, table.held


@pytest.mark.parametrize("write", [to_csv, to_xlsx])
def test_downloads_read_back_the_same(write):
    for table in [AWKWARD, *map(load, datasets())]:
        assert contents(read_table(write(table))) == contents(table)
    assert read_table(write(replace(AWKWARD, target_name="=name"))).target_name == "=name"


def test_csv_is_marked_as_utf8_and_holds_no_formula():
    data = rows_to_csv([["=1+1", "@a", "-2+3", " =1", "-2.5", "是"]])
    assert data.startswith(b"\xef\xbb\xbf")
    assert next(csv.reader([data.decode("utf-8-sig")])) == ["'=1+1", "'@a", "'-2+3", "' =1", "-2.5", "是"]


def test_xlsx_cells_are_text_or_numbers():
    sheet = openpyxl.load_workbook(io.BytesIO(to_xlsx(AWKWARD))).active
    assert [(cell.value, cell.data_type) for cell in sheet[2]] == [("=1+1", "s"), (-1.5, "n"), ("+", "s")]


def test_json_loses_nothing():
    declared = Column("declared", "nominal", np.ones(10), ("unused", "used"), declared=True)
    more = (declared, Column("n", "count", np.arange(10.0)), Column.of_texts("id", "0123456789", "ignored"))
    table = Table(AWKWARD.columns + more, "class", frozenset({1}), frozenset({2, 3}))
    back = table_from_json(json.loads(json.dumps(table_to_json(table), allow_nan=False)))
    assert contents(back) == contents(table) and back["declared"].declared


JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.sampled_from(["", "count", "\ud800", 10**400]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["name", "cells"]), inner),
    max_leaves=4,
)


@given(
    JSON,
    st.integers(0, 2),
    st.sampled_from(["target", "columns", "off", "held", "name", "kind", "cells", "values", "cell"]),
)
def test_damaged_json_gives_a_table_or_an_input_error(junk, position, key):
    saved = table_to_json(AWKWARD)
    column = saved["columns"][position]
    if key == "cell":
        column["cells"][0] = junk
    else:
        (saved if key in ("target", "columns", "off", "held") else column)[key] = junk
    for damaged in (saved, junk):
        with suppress(InputError):
            assert to_csv(table_from_json(damaged))
