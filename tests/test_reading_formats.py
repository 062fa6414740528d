"""Workbooks, ARFF, DataFrames, and the cases to predict."""

import io
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest

from dtcore.messages import InputError
from dtcore.reading import read, read_cases, read_table


def texts(column):
    return [column.text(row) for row in range(len(column.cells))]


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


@pytest.fixture
def book():
    book = openpyxl.Workbook()
    book.active.title = "Cover"
    book.active["A1"] = "Homework 3"
    sheet = book.create_sheet("Data")
    for row in [[], [None, "Weather"], [None, "Sky", "Temp", "Go"]]:
        sheet.append(row)
    for row in [["sunny", 30, True], [None, 21.5, False], ["rain", "#N/A", True]]:
        sheet.append([None, *row])
    sheet.merge_cells("B4:B5")
    return book


def test_a_workbook_is_read_from_the_first_sheet_with_a_table(book):
    reading = read(saved(book))
    assert (reading.sheets, reading.sheet) == (("Cover", "Data"), "Data")
    assert [texts(column) for column in reading.table.columns] == [
        ["sunny", "sunny", "rain"],
        ["30", "21.5", None],
        ["TRUE", "FALSE", "TRUE"],
    ]
    assert read(saved(book), sheet=2).sheet == "Data"
    with pytest.raises(InputError, match="Cover, Data"):
        read(saved(book), sheet="Sheet1")


def test_a_workbook_that_would_fill_the_memory_is_refused(book):
    padded = io.BytesIO(saved(book))
    with zipfile.ZipFile(padded, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/worksheets/sheet9.xml", bytes(101 * 2**20))
    with pytest.raises(InputError, match="unpacks"):
        read(padded.getvalue())
    book["Data"]["XFD1048576"] = "stray"
    with pytest.raises(InputError, match="1,048,576 rows and 16,384 columns"):
        read(saved(book))


def test_a_damaged_workbook_is_refused(book):
    for data in (saved(book)[:900], b"\xd0\xcf\x11\xe0" + bytes(600)):
        with pytest.raises(InputError, match="damaged"):
            read(data)


ARFF = b"""% a comment
@RELATION 'r'
@attribute id integer
@attribute 'the answer' { yes, Yes, '?', "a, \\"b\\"", unused} % remark
@attribute class REAL
@data
1, Yes, 0
2,'?',1
% between rows
3,?,0
4,"a, \\"b\\"",1
"""


def test_arff_declarations_override_every_guess():
    table = read_table(ARFF)
    assert [column.kind for column in table.columns] == ["numeric", "nominal", "numeric"]
    assert table["the answer"].values == ("yes", "Yes", "?", 'a, "b"', "unused")
    assert texts(table["the answer"]) == ["Yes", "?", None, 'a, "b"']


@pytest.mark.parametrize("row", [b"5,no,1", b"x,yes,1", b"5,yes", b"{0 5, 2 1}"])
def test_a_wrong_arff_row_is_named(row):
    with pytest.raises(InputError, match="ine 12"):
        read_table(ARFF + row)


def test_a_frame_gets_the_guesses_of_a_file():
    frame = pd.DataFrame(
        {
            "id": [1, 2, 3, 4],
            0: [0.5, np.nan, 2, 1],
            "gap": pd.array([1, None, 1, 3], dtype="Int64"),
            "flag": [True, False, True, True],
            "code": pd.Categorical([3, 1, 3, None]),
            "word": ["None", None, "yes", "Yes "],
            "digits": ["1", "2.5", "?", "1"],
            "class": [1.0, 0.0, 1.0, 1.0],
        }
    )
    table = read_table(frame)
    frame.iloc[0, 1] = 9
    assert {column.name: (column.kind, texts(column)) for column in table.columns} == {
        "id": ("ignored", ["1", "2", "3", "4"]),
        "0": ("numeric", ["0.5", None, "2", "1"]),
        "gap": ("numeric", ["1", None, "1", "3"]),
        "flag": ("nominal", ["True", "False", "True", "True"]),
        "code": ("nominal", ["3", "1", "3", None]),
        "word": ("nominal", ["None", None, "yes", "yes"]),
        "digits": ("numeric", ["1", "2.5", None, "1"]),
        "class": ("nominal", ["1", "0", "1", "1"]),
    }


@pytest.mark.parametrize("numbers", [[1.5, np.inf, 3, 4], [1.5, np.inf, -np.inf, 1.5]])
def test_infinity_in_a_frame_is_pointed_out(numbers):
    with pytest.raises(InputError, match="row 2"):
        read_table(pd.DataFrame({"x": numbers, "y": list("abab")}))


@pytest.mark.parametrize(
    "frame", [pd.DataFrame(), pd.DataFrame({"a": [1]}), pd.DataFrame({"a": [], "b": []}), 7]
)
def test_what_is_no_table_is_refused(frame):
    with pytest.raises(InputError):
        read_table(frame)


TABLE = read_table(b"Sky,Windy,Temp,Go\nSunny,TRUE,30,1\nRain,FALSE,20,0\nRain,TRUE,25,0\nSunny,TRUE,21,1\n")


@pytest.mark.parametrize(
    "source",
    [
        b"Cases\ntemp;Extra;Windy;Sky\n1,5;x;false;rain\n;y;TRUE;Fog\n",
        pd.DataFrame(
            {"Temp": [1.5, None], "Windy": [False, True], "Sky": ["rain", "Fog"], "Extra": [[], []]}
        ),
        [{"Temp": "1.5", "Windy": 0.0, "Sky": "Rain"}, {"Windy": 1, "Sky": "Fog"}],
    ],
)
def test_cases_are_coded_like_the_table(source):
    cases = read_cases(source, TABLE)
    assert list(cases) == ["Sky", "Windy", "Temp"]
    assert (cases["Sky"].values, cases["Sky"].cells.tolist()) == (("Sunny", "Rain", "Fog"), [1, 2])
    assert (texts(cases["Windy"]), texts(cases["Temp"])) == (["FALSE", "TRUE"], ["1.5", None])


def test_cases_may_carry_the_target():
    assert texts(read_cases({"Sky": "?", "Windy": True, "Temp": 3, "Go": 1.0}, TABLE)["Go"]) == ["1"]


def test_cases_may_have_one_column():
    table = read_table(b"Sky today,Go\nlight rain,no\nsun,yes\n")
    assert texts(read_cases(b"Sky today\nlight rain\nsun\n", table)["Sky today"]) == ["light rain", "sun"]


def test_cases_for_a_table_without_a_header_need_none():
    table = read_table(b"a,1,x\nb,2,y\na,3,y\n")
    cases = read_cases(b"b,7\n", table)
    assert [texts(column) for column in cases.values()] == [["b"], ["7"]]


def test_numeric_cases_are_not_copied():
    frame = pd.DataFrame({"Sky": ["Rain"], "Windy": [True], "Temp": [2.5]})
    assert np.shares_memory(read_cases(frame, TABLE)["Temp"].cells, frame["Temp"].to_numpy())


def test_wrong_cases_are_named():
    with pytest.raises(InputError, match="lack “Windy”"):
        read_cases(b"Sky,Temp\nRain,3\n", TABLE)
    with pytest.raises(InputError, match="“warm” in row 2"):
        read_cases(b"Sky,Windy,Temp\nRain,TRUE,3\nRain,TRUE,warm\n", TABLE)
