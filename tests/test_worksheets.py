"""Worksheets, with their keys checked by a calculation of their own from the CSV files."""

import csv
import html
import io
import re
from itertools import combinations

import pytest
from on_paper import impurity, scores

import dtcore
from dtcore.editing import add_row_numbers, switch_row
from dtcore.explain.style import Style
from dtcore.explain.text import outline
from dtcore.messages import InputError
from dtcore.teaching.worksheets import worksheet_files, worksheets

EN = Style()


def text_of(page):
    return html.unescape(re.sub(r"<[^>]*>", " ", page.decode().split("</style>")[1]))


def rows_of(file):
    return list(csv.DictReader(io.StringIO(file.decode("utf-8-sig"))))


def partings(method, values):
    if method == "cart":
        groups = [set(g) for n in range(1, len(values)) for g in combinations(values, n) if values[0] in g]
        return [[group, set(values) - group] for group in groups]
    return [[{value} for value in values]] * (len(values) > 1)


def plain_tree(method, rows, depth=0):
    """Each split in depth-first order as (depth, feature, score, lead), and a function that classifies."""
    *features, target = rows[0]
    if len({row[target] for row in rows}) == 1:
        return [], lambda case: rows[0][target]
    criterion = "gini" if method in ("cart", "gini") else "entropy"
    measure = {"id3": "gain", "c45": "gain_ratio", "c45-zhou": "gain_ratio"}.get(method, "conditional")
    ranked = []
    for feature in features:
        for groups in partings(method, sorted({row[feature] for row in rows})):
            branches = [[(row[target], 1) for row in rows if row[feature] in group] for group in groups]
            score = scores(criterion, branches)[measure]
            ranked.append((score if measure == "conditional" else -score, feature, groups))
    (best, feature, groups), *others = sorted(ranked, key=lambda entry: entry[0])
    splits, below = [(depth, feature, abs(best), others[0][0] - best if others else 1)], {}
    for group in groups:
        deeper, classify = plain_tree(method, [row for row in rows if row[feature] in group], depth + 1)
        splits, below = splits + deeper, below | dict.fromkeys(group, classify)
    return splits, lambda case: below[case[feature]](case)


@pytest.mark.parametrize(("seed", "method"), list(enumerate(["id3", "c45", "c45-zhou", "gini", "cart"])))
def test_a_plain_calculation_confirms_twenty_keys_of_each_of_five_methods(seed, method):
    files = worksheet_files(None, method, 20, seed, EN)
    tables = [rows_of(files[f"{n:02}-table.csv"]) for n in range(1, 21)]
    assert len(files) == 60 and len({frozenset(tuple(r.values()) for r in rows) for rows in tables}) == 20
    for n, rows in enumerate(tables, 1):
        key = text_of(files[f"{n:02}-answers.html"]).split("Full working")[0]
        splits, classify = plain_tree(method, rows)
        assert 10 <= len(rows) <= 16 and max(depth for depth, *_ in splits) + 1 in (2, 3)
        assert min(lead for *_, lead in splits) >= 0.02 - 1e-12

        labels = [(list(row.values())[-1], 1) for row in rows]
        whole = impurity("gini" if method in ("cart", "gini") else "entropy", labels)
        assert float(re.search(r"whole table is (\d\.\d+)", key)[1]) == pytest.approx(whole, abs=5.01e-4)
        verdicts = re.findall(r"^ ?(?:3\. |4\. [^:]*: )(.*)", key, re.MULTILINE)
        stated = [re.search(r"(\w+)(?: [=∈] .*?)? (?:has the|is the only).*?(\d\.\d+)", v) for v in verdicts]
        level_order = sorted(splits, key=lambda split: split[0])
        assert stated[0][1] == level_order[0][1]
        stated, expected = sorted((m[1], float(m[2])) for m in stated), sorted(s[1:3] for s in splits)
        assert stated == [(feature, pytest.approx(score, abs=5.01e-4)) for feature, score in expected]

        case, answer = re.search(r"6\. For (.*) the tree answers (\w+)", key).groups()
        assert classify(dict(test.split(" = ") for test in case.split(", "))) == answer


@pytest.mark.parametrize(("method", "lang", "numeric"), [("j48", "en", True), ("cart-lihang", "zh", False)])
def test_the_csv_file_read_back_gives_the_keys_tree(method, lang, numeric):
    for seed in range(6):  # every theme
        for sheet in worksheets(None, method, 2, seed, Style(lang), numeric=numeric):
            tree = dtcore.grow(sheet.files()[f"{sheet.number}-table.csv"], method)
            assert outline(tree, EN) == outline(sheet.fit.tree, EN)
            assert tree.sample.numeric.sum() == numeric


def test_a_seed_gives_the_same_sheets_and_more_sheets_leave_the_first_alone():
    two, three = (worksheet_files(None, "id3", count, 7, EN) for count in (2, 3))
    assert two.items() <= three.items()
    assert two["01-table.csv"] != worksheet_files(None, "id3", 1, 13, EN)["01-table.csv"]


def test_the_question_sheet_has_blanks_and_no_answers():
    files = worksheet_files(dtcore.read_table("mitchell_playtennis"), "c45", 1, 0, EN)
    questions, key = text_of(files["01-questions.html"]), text_of(files["01-answers.html"])
    assert "____" in questions and "Overcast" in questions and not re.search(r"\d\.\d\d", questions)
    assert all(figure in key for figure in ("0.940", "0.247", "1.577", "0.156"))


def test_the_teachers_table_comes_first_and_then_changed_copies():
    table = switch_row(dtcore.read_table("zhou_watermelon_2.0a"), 0, on=False)
    sheets = list(worksheets(table, "c45", 5, 1, EN))
    assert outline(sheets[0].fit.tree, EN) == outline(dtcore.grow(table, "c45"), EN)
    files = [sheet.files()[f"{sheet.number}-table.csv"] for sheet in sheets]
    assert len(set(files)) == 5
    for sheet, file in zip(sheets, files, strict=True):
        assert outline(dtcore.grow(file, "c45"), EN) == outline(sheet.fit.tree, EN)


def test_a_long_table_gives_each_student_a_sample():
    files = worksheet_files(dtcore.read_table("iris"), "cart", 2, 1, EN)
    assert [len(rows_of(files[f"0{n}-table.csv"])) for n in (1, 2)] == [16, 16]


def test_the_sheet_states_what_the_csv_file_cannot():
    table = add_row_numbers(dtcore.read_table("mitchell_playtennis"), "Row")
    changes = {"choices": [{"path": [], "feature": "Wind"}], "prune": "validation-post", "max_depth": 2}
    questions = text_of(worksheet_files(table, "id3", 1, 0, EN, changes)["01-questions.html"])
    for told in ("values of Row are categories", "are for validation", "max_depth = 2", "split on Wind"):
        assert told in questions


@pytest.mark.parametrize(
    ("table", "count", "changes", "says"),
    [
        (None, 0, {}, "from 1 to"),
        (None, 1, {"max_depth": 1}, "two or three levels"),
        (b"f,y\nu,a", 2, {}, "too small"),
    ],
)
def test_what_cannot_be_made_is_refused(table, count, changes, says):
    with pytest.raises(InputError, match=says):
        worksheet_files(table and dtcore.read_table(table, header=True), "id3", count, 0, EN, changes)
