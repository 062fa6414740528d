"""The reference files, against what their own indexes say."""

import csv
import json
import re
from collections import Counter
from itertools import pairwise
from math import log2

import numpy as np
import pytest

from dtcore.reading import read, read_table


def entropy(labels):
    return -sum(n / len(labels) * log2(n / len(labels)) for n in Counter(labels).values())


def best_gain(column, target):
    known = [(cell, label) for cell, label in zip(column.cells, target.cells, strict=True) if cell == cell]
    values = sorted({cell for cell, _ in known})
    tests = [lambda cell: cell]
    if column.kind == "numeric":
        tests = [lambda cell, low=low: cell <= low for low, _ in pairwise(values)]

    def gain(test):
        branches = {}
        for cell, label in known:
            branches.setdefault(test(cell), []).append(label)
        after = sum(len(labels) * entropy(labels) for labels in branches.values())
        return (len(known) * entropy([label for _, label in known]) - after) / len(column.cells)

    return max(map(gain, tests), default=0)


def test_coursework_files(shared):
    for entry in json.loads((shared / "user-files/index.json").read_text(encoding="utf-8")):
        target = entry["target"] if entry["target_position"] == 0 else None
        reading = read(shared / "user-files" / entry["file"], target=target)
        table, identifier = reading.table, entry["identifier"]
        assert not reading.doubts, entry
        assert (len(table), len(table.columns), reading.header) == (
            entry["rows"],
            entry["columns"],
            entry["header"],
        )
        assert table.target is table.columns[entry["target_position"]] and not table.is_regression, entry
        assert table.target_name == entry["target"] or not entry["header"], entry
        aside = [column.name for column in table.columns if column.kind == "ignored"]
        assert aside == {None: [], 0: ["Column 1"]}.get(identifier, [identifier]), entry
        gain = max(best_gain(column, table.target) for column in table.features)
        assert gain == pytest.approx(entry["root_gain"], abs=1e-6), entry


def test_clean_tables_are_read_letter_for_letter(shared):
    for path in [*shared.glob("cases/*.csv"), *shared.glob("textbook/tables/*.csv")]:
        names, *rows = csv.reader(path.read_text(encoding="utf-8").splitlines())
        table = read_table(path)
        assert [column.name for column in table.columns] == names
        assert table.is_regression == ("regression" in path.stem or "hours_played" in path.stem), path
        assert len(table.features) == len(names) - 1 - (path.stem == "id_column"), path
        for column, texts in zip(table.columns, zip(*rows, strict=True), strict=True):
            if column.kind == "numeric":
                assert column.cells.tolist() == list(map(float, texts)), path
            else:
                expected = [None if text in ("", "?") else text for text in texts]
                assert [column.text(row) for row in range(len(table))] == expected, path


def test_weka_sets(shared):
    listing = (shared / "weka/README.md").read_text(encoding="utf-8")
    sets = re.findall(r"^\| ([\w.-]+)" + r" \| (\d+)" * 5, listing, re.MULTILINE)
    assert len(sets) == 29
    for name, *figures in sets:
        table = read_table(next(shared.glob(f"weka/data/{name}.arff*")))
        kinds = Counter(column.kind for column in table.features)
        missing = sum(np.isnan(column.cells).sum() for column in table.columns)
        found = [len(table), kinds["nominal"], kinds["numeric"], len(table.target.values), missing]
        assert found == list(map(int, figures)), name
