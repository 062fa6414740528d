import runpy

import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.model_selection import cross_val_score
from sklearn.tree import DecisionTreeClassifier

from dtcore.datasets import FOLDER, datasets, load
from dtcore.messages import LANGUAGES, InputError
from dtcore.reading import read


def matrix(table):
    return np.column_stack([column.cells for column in table.features])


def test_every_table_is_listed_and_described_in_every_language():
    assert set(datasets()) == {path.stem for path in FOLDER.glob("*.csv")}
    for name, dataset in datasets().items():
        assert set(dataset.title) == set(dataset.teaches) == set(dataset.credit) == set(LANGUAGES)
        assert dataset.validation in (None, *datasets())
        assert not read(name).notes
    with pytest.raises(InputError, match="iris"):
        load("../iris")


def test_textbook_tables_are_unchanged(shared):
    for path in shared.glob("textbook/tables/*.csv"):
        assert (FOLDER / path.name).read_bytes() == path.read_bytes()


def test_iris_is_fishers():
    assert np.array_equal(matrix(load("iris")), load_iris().data)
    assert np.array_equal(load("iris").target.cells, load_iris().target)


def test_the_noisy_exam_is_what_its_script_makes():
    lines = runpy.run_path(str(FOLDER / "make_noisy_exam.py"))["lines"]()
    assert (FOLDER / "noisy_exam.csv").read_text(encoding="utf-8").splitlines() == lines


def test_a_full_tree_overfits_the_noisy_exam():
    table = load("noisy_exam")
    trees = [DecisionTreeClassifier(max_depth=depth, random_state=0) for depth in (2, None)]
    small, full = (cross_val_score(tree, matrix(table), table.target.cells).mean() for tree in trees)
    assert small > full + 0.08
