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


def random_column(random, rows):
    """The declaration, the cells as text, and numbers for the class to depend on."""
    if random.random() < 0.45:
        values = random.choice([2, 2, 3, 4, 7, 15, 60])
        x = random.integers(0, random.integers(max(1, values - 2), values + 1), rows)
        return (
            f"{{{','.join(f'v{v}' for v in random.permutation(values))}}}",
            np.char.add("v", x.astype(str)),
            x,
        )
    x = random.normal(size=rows).round(random.integers(0, 7))
    return "numeric", (x * random.choice([1, 1, 1, 100, 1e-4, 1e-5, 1e6])).round(12).astype(str), x


def random_arffs(seed):
    """A table and 30 further cases, with missing cells, unused values and copied columns, which tie."""
    random = np.random.default_rng(seed)
    rows, classes = 30 + random.choice([3, 8, 14, 40, 40, 200, 200, 1200]), random.choice([2, 2, 3, 4, 12])
    columns = [random_column(random, rows) for _ in range(random.integers(1, 7))]
    signal = random.normal(size=rows) * random.random() + sum(x for _, _, x in columns[:3])
    columns += columns[: random.choice([0, 0, 1, 2])]
    labels = np.char.add("c", (signal.astype(int) % classes).astype(str))
    columns.append((f"{{{','.join(f'c{c}' for c in random.permutation(classes))}}}", labels, signal))
    gaps = random.choice([0, 0, 0.02, 0.1, 0.4], len(columns)) * (random.random() < 0.7)
    gaps[-1] /= 4
    missing = random.random((rows, len(columns))) < gaps
    missing[0], missing[-10:] = False, random.random((10, len(columns))) < 0.3
    lines = [",".join(row) for row in np.where(missing, "?", np.array([c[1] for c in columns]).T)]
    head = ["@relation t", *(f"@attribute a{j} {c[0]}" for j, c in enumerate(columns)), "@data"]
    return ["\n".join([*head, *part, ""]) for part in (lines[:-30], lines[-30:])]


OPTIONS = {
    "-M 2": {},
    "-U": {"prune": "none"},
    "-S": {"subtree_raising": False},
    "-M 1 -C 0.5": {"min_branch_weight": 1, "confidence": 0.5},
    "-M 5 -C 0.1": {"min_branch_weight": 5, "confidence": 0.1},
}


def ask_weka(folder, seeds):
    """For each seed: the table's path, the cases' path, the options, and what Weka printed."""
    jobs = [(folder / f"{s}.arff", folder / f"{s}-cases.arff", list(OPTIONS)[s % 5]) for s in seeds]
    for seed, job in zip(seeds, jobs, strict=True):
        for path, text in zip(job[:2], random_arffs(seed), strict=True):
            path.write_text(text)
    lines = "".join(
        "\t".join([str(table), str(cases), *flags.split()]) + "\n" for table, cases, flags in jobs
    )
    command = ["java", "-cp", JAR, Path(__file__).with_name("RunJ48.java")]
    printed = subprocess.check_output(command, input=lines, text=True).split("\f")[:-1]
    return [(*job, text) for job, text in zip(jobs, printed, strict=True)]


def check_against_weka(table, cases, flags, printed):
    tree = dtcore.grow(table, "j48", **OPTIONS[flags])
    assert_same(tree, printed.split("------------------\n")[1].split("Number of Leaves")[0].strip("\n"))
    answers = np.loadtxt(printed.split("Answers\n")[1].splitlines())
    np.testing.assert_allclose(tree.predict_proba(cases), answers[:, 1:], atol=1e-9, rtol=0)
    assert list(tree.predict(cases)) == [tree.sample.classes[int(c)] for c in answers[:, 0]]


def test_random_tables_against_weka_itself(tmp_path):
    need(JAR.exists() and shutil.which("javac"), "Weka or a Java development kit is not installed")
    for job in ask_weka(tmp_path, range(60)):
        check_against_weka(*job)
