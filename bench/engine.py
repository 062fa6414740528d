"""The engine beside Weka and scikit-learn, and beside itself on a tenth of the rows.

Run it with `python -m bench.engine`.
"""

import gzip
import shutil
import subprocess
import sys
import tempfile
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import dtcore
from bench.figures import ADULT, Figure, cpu_ms, in_turns, print_table
from dtcore.pruning import error_based, weakest_link

WEKA = Path("/usr/share/java/weka.jar")
ROWS = 100_000


def numeric_frame(rows: int, classes: int = 2, seed: int = 0) -> pd.DataFrame:
    """Twenty normal features, and a noisy target that depends on six. With 0 classes it stays a number."""
    random = np.random.default_rng(seed)
    x = random.normal(size=(rows, 20)).round(6)
    y = x[:, 0] + x[:, 1] * x[:, 2] + np.sin(2 * x[:, 3]) + (x[:, 4] - x[:, 5]) / 2 + random.normal(size=rows)
    target = pd.qcut(y, classes, labels=list("abcdefgh"[:classes])).astype(str) if classes else y
    return pd.DataFrame(x).add_prefix("x").assign(y=target)


def as_arff(frame: pd.DataFrame) -> bytes:
    features = [f"@attribute {name} numeric" for name in frame.columns[:-1]]
    head = ["@relation t", *features, f"@attribute y {{{','.join(frame.y.unique())}}}", "@data"]
    return "\n".join([*head, frame.to_csv(header=False, index=False)]).encode()


def against_weka(name: str, arff: bytes) -> Figure:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.arff"
        path.write_bytes(arff)
        grow = partial(dtcore.grow, dtcore.read_table(path), "j48")
        command = [
            "java",
            "-Xmx4g",
            "-cp",
            str(WEKA),
            str(Path(__file__).with_name("TimeJ48.java")),
            str(path),
        ]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as java:
            leaves = grow().leaves

            def weka() -> float:
                assert java.stdin and java.stdout
                print(file=java.stdin, flush=True)
                its_leaves, ms = java.stdout.readline().split()
                assert int(its_leaves) == leaves, "the two trees differ"
                return float(ms)

            ours, theirs = in_turns(partial(cpu_ms, grow), weka, rounds=3 if len(arff) > 10**7 else 8)
    return Figure(f"grow j48, {name}; peer: Weka", ours, theirs, "ms", must=1, aim=0.5)


def against_sklearn(name: str, classes: int) -> Iterator[Figure]:
    frame = numeric_frame(ROWS, classes)
    table, x = dtcore.read_table(frame), frame.drop(columns="y")
    peer, trees = (DecisionTreeClassifier if classes else DecisionTreeRegressor)(random_state=0), []
    ours, theirs = in_turns(
        partial(cpu_ms, lambda: trees.append(dtcore.grow(table, "cart"))),
        partial(cpu_ms, lambda: peer.fit(x, frame.y)),
        rounds=2,
    )
    yield Figure(
        f"grow cart, 100,000 × 20, {name}; peer: scikit-learn", ours, theirs, "ms", must=1.5, aim=0.5
    )
    cases = numeric_frame(ROWS, seed=1).drop(columns="y")
    ours, theirs = in_turns(*(partial(cpu_ms, partial(t.predict, cases)) for t in (trees[0], peer)), rounds=9)
    yield Figure(f"predict 100,000 rows, {name}; peer: scikit-learn", ours, theirs, "ms", must=5, aim=1)


def classroom_fit() -> Figure:
    """The page refits at every edit. At this size the time is all overhead."""
    table = dtcore.read_table("mitchell_playtennis")
    x, y = np.stack([feature.cells for feature in table.features], axis=1), table.target.cells
    fits = partial(dtcore.grow, table), partial(DecisionTreeClassifier(criterion="entropy").fit, x, y)
    ours, theirs = in_turns(*(partial(cpu_ms, fit) for fit in fits), rounds=200)
    return Figure("grow id3, PlayTennis (14 rows); peer: scikit-learn", ours, theirs, "ms", must=5, aim=2)


def jobs(rows: int) -> dict[str, Callable[[], object]]:
    frame = numeric_frame(rows)
    text, table = frame.to_csv(index=False).encode(), dtcore.read_table(frame)
    shallow, full = dtcore.grow(table, "cart", max_depth=8), dtcore.grow(table, "cart")
    unpruned = dtcore.grow(table, "j48", prune="none")
    return {
        "read a CSV": partial(dtcore.read_table, text),
        "grow to depth 8": partial(dtcore.grow, table, "cart", max_depth=8),
        "prune by errors": lambda: error_based.by_errors(unpruned).tree,
        "prune by cost-complexity": lambda: weakest_link.whole_sequence(full).tree,
        "predict": partial(shallow.predict, frame),
    }


def peak_mb(work: Callable[[], object]) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def scaling() -> Iterator[Figure]:
    small = jobs(ROWS // 10)
    for name, work in jobs(ROWS).items():
        what = f"{name}, 100,000 rows; peer: 10,000 rows"
        large, little = in_turns(partial(cpu_ms, work), partial(cpu_ms, small[name]))
        yield Figure(what, large, little, "ms", must=15, aim=11)
        yield Figure(what, peak_mb(work), peak_mb(small[name]), "MB", must=12, aim=11)


def figures() -> Iterator[Figure]:
    if not (WEKA.exists() and shutil.which("javac")):
        print("Without Weka and a Java development kit, j48 is not timed.", file=sys.stderr)
    else:
        if ADULT.exists():
            yield against_weka("adult", gzip.decompress(ADULT.read_bytes()))
        yield against_weka("100,000 × 20", as_arff(numeric_frame(ROWS)))
    for name, classes in {"2 classes": 2, "5 classes": 5, "regression": 0}.items():
        yield from against_sklearn(name, classes)
    yield classroom_fit()
    yield from scaling()


if __name__ == "__main__":
    sys.exit(not print_table(figures()))
