"""Files as people save and type them."""

import gzip
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dtcore.messages import LANGUAGES, InputError, Words
from dtcore.reading import read, read_table

NAMES = ["Sky", "Temp", "Wind", "Play"]
ROWS = [
    ["sunny", "30.5", "weak", "no"],
    ["sunny", "27", "strong", "no"],
    ["cloudy", "28.25", "weak", "yes"],
    ["rain", "21", "weak", "yes"],
    ["rain", "18.5", "strong", "no"],
    ["cloudy", "17", "strong", "yes"],
    ["sunny", "22", "weak", "yes"],
    ["rain", "24", "weak", "yes"],
]


def lines(separator=",", rows=(NAMES, *ROWS), start="", end=""):
    return "".join(start + separator.join(row) + end + "\n" for row in rows)


CSV, BODY = lines(), lines(rows=ROWS)


def cells(table):
    return [[column.text(row) for column in table.columns] for row in range(len(table))]


def keys(messages):
    return [message.key.removeprefix("reading.") for message in messages]


def column(texts, name="a", **options):
    """The reading of a table whose second column holds these texts."""
    rows = [f"{'pq'[row % 2]}\t{text}\t{'yn'[row % 2]}" for row, text in enumerate(texts)]
    return read("\n".join([f"first\t{name}\tclass", *rows]).encode(), **options)


FORMS = {
    "semicolons and decimal commas": lines(";").replace(".", ","),
    "spaces and decimal commas": lines(" ").replace(".", ","),
    "quoted decimal commas": lines('","', start='"', end='"').replace(".", ","),
    "tabs": lines("\t"),
    "comma and tab": lines(",\t"),
    "comma and space": lines(", "),
    "full-width commas": lines("，"),
    "both commas": CSV.replace(",weak", "，weak"),
    "full-width spaces": lines("\u3000"),
    "no-break spaces": lines(",\xa0"),
    "full-width digits": CSV.replace("27", "２７"),
    "aligned tabs": lines("\t").replace("rain\t", "rain\t\t"),
    "aligned spaces": "".join("".join(f"{cell:10}" for cell in row) + "\n" for row in [NAMES, *ROWS]),
    "markdown": "```\n| **Sky** | Temp | Wind | Play |\n|:--|--:|---|:-:|\n"
    + lines(" | ", ROWS, "| ", " |")
    + "```",
    "sep line": "sep=;\n" + lines(";"),
    "old Mac line ends": CSV.replace("\n", "\r"),
    "doubled line ends": CSV.replace("\n", "\r\r\n"),
    "blank lines between rows": CSV.replace("\n", "\n\n"),
    "title": "Table 1\n" + CSV,
    "title with a comma": "Table 1, the weather\n" + CSV,
    "padded title": "Weather,,,\n,,,\n" + CSV,
    "export details": "Author,Li\nDate,2024-01-05\nSource,book\n\n" + CSV,
    "group names": "Features,,,Result\n" + CSV,
    "repeated group names": "Features,Features,Features,Result\n" + CSV,
    "units": lines(rows=[NAMES, ["", "(°C)", "", ""], *ROWS]),
    "units and dashes": lines(rows=[NAMES, ["-", "°C", "-", "-"], *ROWS]),
    "trailing separators": lines(end=",,"),
    "trailing separators under the header": "Sky,Temp,Wind,Play\n" + lines(rows=ROWS, end=","),
    "empty leading columns": ",,,,,\n" + lines(start=",,"),
    "a note beside the table": CSV.replace("27,strong,no", "27,strong,no,check this"),
    "a padded note": lines(end=",,").replace("27,strong,no,,", "27,strong,no,,check this"),
    "a note beside every row": "Sky,Temp,Wind,Play,\n" + "".join(f"{','.join(r)},at {r[1]}\n" for r in ROWS),
    "working beside the table": lines(end=",,,").replace("Play,,,", "Play,,Gain,0.25"),
    "a source line": CSV + "Source: Quinlan, 1986\n",
    "a padded source line": CSV + "Source:,Quinlan,,\n",
    "working below": CSV + ",,,\nValue,Yes,No,Entropy\nsunny,1,2,0.918\n",
    "totals": CSV + "Total,188.25,,\n",
    "header repeated": lines(rows=[NAMES, *ROWS[:4], NAMES, *ROWS[4:]]),
    "comments": "# weather\n" + CSV.replace("rain,21", "# from here on, autumn\nrain,21"),
    "letter case": CSV.replace("rain,24,weak,yes", "Rain ,24,WEAK,yes."),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_table_reads_the_same(form):
    table = read_table(FORMS[form].encode())
    assert [(c.name, c.kind) for c in table.columns] == [
        (name, "numeric" if name == "Temp" else "nominal") for name in NAMES
    ]
    assert cells(table) == ROWS


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("天气,打球\n晴,是\n雨,否\n", e) for e in ("utf-8", "utf-8-sig", "gbk", "utf-16", "utf-16-le")]
    + [("天氣,打球\n晴,是\n陰,否\n", "big5"), ("año,clase\nniño,sí\nadulto,no\n", "cp1252")]
    + [("price,play\n€5 or more,Don’t\n31…40,yes\n", "cp1252")],
)
def test_encodings(text, encoding):
    table = read_table(text.encode(encoding))
    assert [[c.name for c in table.columns], *cells(table)] == [line.split(",") for line in text.splitlines()]


@pytest.mark.parametrize("text", [BODY, "Weather\n\n" + BODY, lines(";", ROWS).replace(".", ",")])
def test_a_table_without_a_header_keeps_its_first_row(text):
    reading = read(text.encode())
    assert (reading.header, cells(reading.table)) == (False, ROWS)
    assert reading.table.target_name == "Column 4" and "no_header" in keys(reading.notes)


def test_a_first_row_with_missing_cells_is_no_title():
    assert cells(read_table(("sunny,,,no\n" + BODY).encode()))[0] == ["sunny", None, None, "no"]


def test_last_rows_with_missing_cells_are_no_remarks():
    assert cells(read_table((CSV + "foggy,3,,\n?,?,?,?\n").encode()))[-2:] == [
        ["foggy", "3", None, None],
        [None] * 4,
    ]


@pytest.mark.parametrize("names", ["0,1,2", "2021,2022,class"])
def test_numbers_may_name_columns(names):
    assert read(f"{names}\n5.1,3.5,a\n4.9,3.2,b\n4.7,3.1,a\n".encode()).header


def test_a_header_may_resemble_the_values():
    assert read(b"A,B,Class\na,b,yes\nb,a,no\na,a,no\n").header


def test_options_override_the_guesses():
    assert len(read_table(BODY.encode(), header=True)) == 7
    assert len(read_table(b"a,b\nx,y\n", header=False)) == 2
    assert read_table(b"a:b\nx y:z\n", separator=":").target.values == ("z",)
    assert read_table("a,b\nő,ű\n".encode("cp1250"), encoding="cp1250").target.values == ("ű",)
    assert read_table(CSV.encode(), target="sky").target_name == "Sky"
    assert read_table(CSV.encode(), kinds={"Play": "ignored"}).target_name == "Wind"


def test_quoted_cells_and_repeated_names():
    table = read_table(b'a,a,"c, d"\n"x\r\ny",1,"say ""no"""\nz,2,w\n')
    assert [c.name for c in table.columns] == ["a", "a (2)", "c, d"]
    assert cells(table) == [["x\ny", "1", 'say "no"'], ["z", "2", "w"]]


def test_values_in_aligned_columns_may_hold_spaces():
    table = read_table(
        b"Ear shape   Face shape   Cat\nPointy      Not round    yes\nFloppy      Round        no\n"
    )
    assert cells(table) == [["Pointy", "Not round", "yes"], ["Floppy", "Round", "no"]]


@pytest.mark.parametrize("header", [",Sky,Temp,Wind,Play", "Sky,Temp,Wind,Play", "Day,Sky,Temp,Wind,Play"])
def test_row_numbers_are_set_aside_and_can_come_back(header):
    data = (header + "\n" + lines(rows=[[str(n), *row] for n, row in enumerate(ROWS)])).encode()
    reading = read(data)
    assert [c.name for c in reading.table.features] == NAMES[:3] and "identifier" in keys(reading.notes)
    assert len(read_table(data, kinds={reading.table.columns[0].name: "nominal"}).features) == 4


@pytest.mark.parametrize(
    ("name", "texts", "kind"),
    [
        ("编号", "1 2 3 6 7 10", "ignored"),
        ("who", "Al Bo Cy Di Ed Flo", "ignored"),
        ("income", "125 100 70 120 95 60", "numeric"),
        ("grade", "1 2 3 1 2 3", "numeric"),
        ("doors", "2 4 more 2 4 more", "nominal"),
        ("code", "01 02 10 01", "nominal"),
        ("flag", "True False True", "nominal"),
    ],
)
def test_kinds(name, texts, kind):
    assert column(texts.split(), name).table[name].kind == kind


def test_a_measurement_that_counts_up_is_no_row_number():
    assert len(read_table(b"x1,x2,y\n1,5,a\n2,3,a\n3,8,b\n4,1,b\n5,2,a\n").features) == 2


def test_a_last_column_of_remarks_is_not_the_target():
    table = read_table(lines(end=",checked").replace("Play,checked", "Play,Remarks").encode())
    assert (table.target_name, table["Remarks"].kind) == ("Play", "ignored")


@pytest.mark.parametrize(
    ("texts", "numbers"),
    [
        (["1,200", "950", "1,234,567.5"], ["1200", "950", "1234567.5"]),
        (["1.200,5", "0,25", "3"], ["1200.5", "0.25", "3"]),
        (["1\xa0200", "−3", "1e-3"], ["1200", "-3", "0.001"]),
        (["45%", "7.5 %", "0"], ["45", "7.5", "0"]),
        (["$5", "-$1,000.50", "7"], ["5", "-1000.5", "7"]),
        (["125K", "70k", "95K"], ["125", "70", "95"]),
        (["1", "NA", "?", "", "n/a"], ["1", None, None, None, None]),
    ],
)
def test_numbers_as_people_write_them(texts, numbers):
    table = column(texts).table
    assert (table["a"].kind, [row[1] for row in cells(table)]) == ("numeric", numbers)


def test_a_number_that_could_be_either_is_a_stated_guess():
    reading = column(["1,200", "3,450"])
    assert reading.table["a"].cells.tolist() == [1200, 3450] and "decimal_guess" in keys(reading.notes)
    assert column(["1,200", "3,450"], decimal=",").table["a"].cells.tolist() == [1.2, 3.45]


def test_spellings_merge_unless_they_are_the_values():
    reading = column(["yes ", "Yes", "no", "Yes"])
    assert reading.table["a"].values == ("Yes", "no") and "merged" in keys(reading.notes)
    assert column(["Don't", "Don’t", "Do", "Don't"]).table["a"].values == ("Don't", "Do")
    for values in [("AA", "Aa", "aa"), ("AA", "Aa", "aa", "untested"), ("A", "a"), ("None", "-", "NA")]:
        assert column(values, "gene").table["gene"].values == values


def test_a_stray_word_is_pointed_out_and_kept():
    data = CSV.replace("21", "2l").encode()
    with pytest.raises(InputError, match=r"“Temp”.*“2l” in row 4.*--kind"):
        read_table(data)
    reading = read(data)
    assert (reading.table["Temp"].kind, reading.table["Temp"].text(3)) == ("ignored", "2l")
    assert read_table(data, kinds={"Temp": "nominal"})["Temp"].kind == "nominal"


@pytest.mark.parametrize(
    ("texts", "kind"), [("1 0 1 0", "nominal"), ("1 2 3 1", "numeric"), ("0.5 1.5 0.5 0.5", "numeric")]
)
def test_a_target_of_few_whole_numbers_is_a_class(texts, kind):
    assert column(texts.split(), target="a").table.target.kind == kind


def test_counts():
    assert column(["3", "0", "12"], kinds={"a": "count"}).table.counts.tolist() == [3, 0, 12]
    for wrong in ("-1", "1.5", "?", "many"):
        with pytest.raises(InputError, match="row 2"):
            column(["3", wrong], kinds={"a": "count"})
    with pytest.raises(InputError, match="Only one column"):
        read_table(b"a,b,c,d\nx,1,2,y\n", kinds={"b": "count", "c": "count"})


def test_rows_without_a_target_stay():
    reading = read(CSV.replace("21,weak,yes", "21,weak,").encode())
    assert len(reading.table) == 8 and "missing_target" in keys(reading.notes)


PROSE = """Decision trees are simple, and they are old.
A tree asks one question at a time, then another, until it knows.
Entropy measures doubt.
The best question removes the most of it, on average.
That is all there is to it.
"""


@pytest.mark.parametrize(
    ("data", "options", "cause"),
    [
        ("", {}, "empty"),
        ("a,b,c\n", {}, "only one line"),
        ("a\nx\ny\n", {}, "one column"),
        ("Play\nnot sure\nyes\nno\n", {}, "one column"),
        (CSV.replace("21,weak,", "21,"), {}, "Line 5"),
        (CSV.replace("21,", "1,021,"), {}, "Line 5"),
        (CSV.replace("rain,21,weak,yes", "rain;21;weak;yes"), {}, "Line 5"),
        (CSV.replace("rain,21", "\nAutumn,,,\nrain,21"), {}, "Line 6.*interrupts"),
        ("x,y\n1,5,a\n1,7,b\n2,5,a\n3,5,a\n", {}, "header has 2 names"),
        (CSV + "rain,2", {}, "Line 10"),
        (CSV.replace("rain,21", '"rain,21'), {}, "line 5 is never closed"),
        (lines(rows=[NAMES, ["天空", "气温", "风力", "打球"], *ROWS]), {}, "second header"),
        ('[{"a": 1, "b": 2},\n{"a": 3, "b": 4}]', {}, "JSON"),
        ("%PDF-1.4\n1 0 obj\n", {}, "PDF"),
        (PROSE, {}, "--separator"),
        (CSV, {"target": "Go"}, "“Sky”, “Temp”, “Wind”, “Play”"),
        (CSV, {"kinds": {"Go": "nominal"}}, "no column “Go”"),
        (CSV, {"kinds": {"Sky": "text"}}, "nominal, numeric"),
        (CSV, {"kinds": {"Sky": "numeric"}}, "“sunny” in row 1"),
        (CSV, {"encoding": "klingon"}, "klingon"),
        (CSV, {"separator": "::"}, "no separator"),
    ],
)
def test_refusals_name_the_cause(data, options, cause):
    with pytest.raises(InputError, match=cause):
        read_table(data.encode(), **options)


def test_paths(tmp_path):
    (tmp_path / "really_csv.xlsx").write_text(CSV)
    (tmp_path / "weather.csv.gz").write_bytes(gzip.compress(CSV.encode()))
    assert cells(read_table(tmp_path / "really_csv.xlsx")) == ROWS
    assert cells(read_table(str(tmp_path / "weather.csv.gz"))) == ROWS
    with pytest.raises(InputError, match="mitchell_playtennis"):
        read_table("playtennis")
    with pytest.raises(InputError, match="cannot be opened"):
        read_table(tmp_path)


def test_limits():
    for data, cause in [
        (b"a,b\n" + b"1,2\n" * 1_000_001, "1,000,000 rows"),
        ((b"1," * 1000 + b"1\n") * 3, "1,000 columns"),
        (bytes(51 * 2**20), "50 MB"),
        (gzip.compress(bytes(51 * 2**20), 1), "unpacks"),
    ]:
        with pytest.raises(InputError, match=cause):
            read_table(data)


def test_reading_a_file_does_not_import_pandas():
    code = "import sys, dtcore.reading as r; r.read_table(b'a,b\\n1,x'); sys.exit('pandas' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


PIECES = [
    *',,,;\t\n\n\n "|?-.%01é是a',
    "yes",
    "2.5",
    "//",
    "---",
    "@relation r\n",
    "@attribute a ",
    "{a}",
    "@data\n",
]
GRIDS = st.lists(st.lists(st.sampled_from(["", "", "a", "b", "1", "2", "?", "(x)", "Total"]), max_size=5))


@given(
    st.binary()
    | st.lists(st.sampled_from(PIECES), max_size=60).map(lambda pieces: "".join(pieces).encode())
    | GRIDS.map(lambda rows: lines(rows=rows).encode()),
    st.sampled_from([None, True, False]),
)
def test_any_bytes_give_a_table_or_an_input_error(data, header):
    try:
        reading = read(data, header=header)
        assert cells(reading.table) and len({len(c.cells) for c in reading.table.columns}) == 1
        messages = reading.notes + reading.doubts
    except InputError as error:
        messages = (error.message,)
    assert all(Words(lang)(message) for message in messages for lang in LANGUAGES)
