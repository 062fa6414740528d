"""The method j48 against what Weka prints."""

import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from conftest import need
from reference import SHARED, entries

import dtcore
from dtcore.explain.weka import weka_text
from dtcore.reading import read

SETS = sorted((SHARED / "weka/data").glob("*.arff*")) or [Path("no reference data")]
JAR = Path("/usr/share/java/weka.jar")
LEAF = re.compile(r" \(([\d.]+)(?:/([\d.]+))?\)$", re.MULTILINE)


def assert_same(tree, expected):
    """The same to the letter, but for 0.011 on the numbers in a leaf's brackets."""
    texts = weka_text(tree).rstrip("\n"), expected.rstrip("\n")
    assert LEAF.sub("", texts[0]) == LEAF.sub("", texts[1])
    ours, theirs = ([float(x or 0) for pair in LEAF.findall(text) for x in pair] for text in texts)
    np.testing.assert_allclose(ours, theirs, atol=0.011, rtol=0)


@pytest.mark.parametrize("path", SETS, ids=lambda path: path.name)
def test_public_set(shared, path):
    table, stem = dtcore.read_table(path), f"{shared}/weka/expected/{path.name.split('.arff')[0]}.j48"
    for suffix, settings in [("-U", {"prune": "none"}), ("-S", {"subtree_raising": False}), ("", {})]:
        tree = dtcore.grow(table, "j48", **settings)
        assert_same(tree, Path(f"{stem}{suffix}.txt").read_text(encoding="utf-8"))
    expected = pd.read_csv(f"{stem}.proba.csv")
    np.testing.assert_allclose(tree.predict_proba(path)[: len(expected)], expected, atol=1e-9, rtol=0)


@pytest.mark.parametrize("name", ["small", "corners"])
def test_generated_tables(shared, name):
    for entry in entries(f"weka/{name}.json"):
        table = read(entry["arff"].encode()).table
        assert_same(dtcore.grow(table, "j48"), entry["j48"])
        assert_same(dtcore.grow(table, "j48", prune="none"), entry["unpruned"])


def random_arff(seed):
    """A table with mixed columns, missing cells and classes that depend on the first two columns."""
    random = np.random.default_rng(seed)
    rows, classes, head, columns = random.choice([12, 40, 200, 1500]), random.integers(2, 5), [], []
    signal = random.normal(size=rows) * random.random()
    for j in range(random.integers(2, 7)):
        if random.random() < 0.5:
            x = random.normal(size=rows).round(random.integers(0, 7))
            head.append(f"@attribute a{j} numeric")
            cells = x.astype(str)
        else:
            values = random.integers(2, 8)
            x = random.integers(0, values, rows)
            head.append(f"@attribute a{j} {{{','.join(f'v{v}' for v in random.permutation(values))}}}")
            cells = np.char.add("v", x.astype(str))
        signal = signal + x * (j < 2)
        columns.append(np.where(random.random(rows) < random.choice([0, 0, 0.1, 0.3]), "?", cells))
    columns.append(np.char.add("c", (signal.astype(int) % classes).astype(str)))
    head.append(f"@attribute class {{{','.join(f'c{c}' for c in range(classes))}}}")
    return "\n".join(["@relation t", *head, "@data", *map(",".join, zip(*columns, strict=True)), ""])


@pytest.mark.parametrize("seed", range(6))
def test_random_table_against_weka_itself(tmp_path, seed):
    need(JAR.exists() and shutil.which("java"), "Weka is not installed")
    path, (least, confidence) = tmp_path / "t.arff", [(2, 0.25), (1, 0.5), (5, 0.1)][seed % 3]
    path.write_text(random_arff(seed))
    options = ["-t", path, "-no-cv", "-v", "-M", str(least), "-C", str(confidence)]
    printed = subprocess.check_output(["java", "-cp", JAR, "weka.classifiers.trees.J48", *options], text=True)
    expected = printed.split("------------------\n")[1].split("Number of Leaves")[0].strip("\n")
    assert_same(dtcore.grow(path, "j48", min_branch_weight=least, confidence=confidence), expected)
