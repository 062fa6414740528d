"""The `treetutor` command. The figures are Mitchell's and Zhou's."""

import csv
import io
import json
import shlex
import subprocess
import sys
import zipfile
from dataclasses import replace

import pytest

from dtapp.cli import main
from dtcore.explain.exports import ENDINGS
from dtcore.lesson import built_in


@pytest.fixture
def run(capsysbinary, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(line):
        try:
            status = main(shlex.split(line))
        except SystemExit as stop:
            status = stop.code
        return status, *(stream.decode() for stream in capsysbinary.readouterr())

    return run


def test_solve_writes_the_working_in_either_language(run):
    status, text, errors = run("solve mitchell_playtennis")
    assert (status, errors) == (0, "")
    assert "Outlook has the highest gain, 0.247" in text
    _, text, _ = run("solve zhou_watermelon_2.0 --lang zh --notation zhou --decimals 4")
    assert "Ent(D)" in text and "0.3806" in text and "信息增益" in text


@pytest.mark.parametrize("ending", ENDINGS.values())
def test_the_files_ending_picks_the_format(run, tmp_path, ending):
    assert run(f"solve mitchell_playtennis -o tree{ending}") == (0, "", "")
    data = (tmp_path / f"tree{ending}").read_bytes()
    if ending == ".zip":
        assert len(zipfile.ZipFile(io.BytesIO(data)).namelist()) >= 9
    else:
        assert {".png": b"\x89PNG", ".pdf": b"%PDF"}.get(ending, b"Overcast") in data


def test_settings_and_a_saved_lesson_reach_the_tree(run, tmp_path):
    _, text, _ = run("solve iris --method CART --set max_depth=1 --format json")
    assert [node["leaf_reason"] for node in json.loads(text)["nodes"]] == [None, "pure", "max_depth"]
    lesson = replace(built_in("mitchell_playtennis"), changes={"choices": [{"path": [], "feature": "Wind"}]})
    (tmp_path / "lesson.json").write_text(lesson.to_json(), encoding="utf-8")
    assert json.loads(run("solve lesson.json --format json")[1])["nodes"][0]["feature"] == "Wind"


def test_predict_answers_each_row_of_a_file(run, tmp_path):
    cases = "wind;outlook;humidity;temperature\nStrong;Rain;High;Hot\nWeak;Overcast;?;Hot\n"
    (tmp_path / "cases.csv").write_text(cases)
    assert json.loads(run("predict mitchell_playtennis --cases cases.csv --format json")[1]) == ["No", "Yes"]
    rows = list(csv.reader(io.StringIO(run("predict mitchell_playtennis --cases cases.csv")[1])))
    assert "No" in rows[1] and "Yes" in rows[2] and len(rows) == 3


def test_worksheet_writes_three_files_for_each_variant(run, tmp_path):
    assert run("worksheet --count 2 --seed 4 --out week")[0] == 0
    names = {f"0{n}-{name}" for n in (1, 2) for name in ("table.csv", "questions.html", "answers.html")}
    assert {path.name for path in (tmp_path / "week").iterdir()} == names


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("solve nowhere.csv", "nowhere.csv"),
        ("solve iris --target petals", "petals"),
        ("solve iris --method c50", "c50"),
        ("solve iris --set max_depth=deep", "max_depth"),
        ("solve iris --set depth=2", "max_depth"),
        ("solve iris --set task=1", "task"),
        ("solve iris --set method=cart", "method"),
        ("solve iris --set table=1", "table"),
        ("solve iris --set validation=1", "validation"),
        ("solve iris --set max_depth", "NAME=VALUE"),
        ("solve iris -o tree.docx", "tree.docx"),
        ("solve iris -o no/such/tree.svg", "no/such"),
        ("solve lihang_regression --method c45", "cart"),
        ("predict iris --cases nowhere.csv", "nowhere.csv"),
        ("worksheet --count 0 --out week", "0"),
        ("--port 99999", "99999"),
    ],
)
def test_bad_input_gets_status_2_and_a_short_message(run, line, named):
    status, text, errors = run(line)
    assert (status, text) == (2, "")
    assert named in errors and len(errors.splitlines()) <= 2


def test_solving_needs_neither_pandas_nor_streamlit():
    script = "import sys, dtapp.cli as c; c.main(['solve', 'iris']); print(*sys.modules, file=sys.stderr)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stderr.split()
    assert b"numpy" in loaded and not {b"pandas", b"streamlit", b"scipy"} & set(loaded)
