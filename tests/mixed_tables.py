"""Small seeded tables with nominal and numeric columns, noise and, in half of them, missing cells."""

import numpy as np

from dtcore.table import Column, Table


def mixed_table(seed, regression=False):
    random = np.random.default_rng(seed)
    rows, gaps = int(random.integers(8, 70)), random.choice([0, 0.15])
    codes = [random.integers(0, n, rows) for n in (2, 3, 5, 8, 30)]
    signal = codes[0] + (codes[1] == 1) + (codes[3] > 4) + random.normal(0, 0.7, rows)
    columns = []
    for j, own in enumerate(codes):
        missing = (random.random(rows) < gaps) & (np.arange(rows) > 0)
        if j < 3:
            texts = [None if gap else f"v{code}" for code, gap in zip(own, missing, strict=True)]
            columns.append(Column.of_texts(f"word {j}", texts))
        else:
            columns.append(Column(f"number {j}", "numeric", np.where(missing, np.nan, own / 4)))
    classes = Column.of_texts("y", ("abc"[int(np.clip(value, 0, 2))] for value in signal))
    return Table((*columns, Column("y", "numeric", signal.round(2)) if regression else classes), "y")


def rows_of(table):
    return [{column.name: column.text(row) for column in table.columns} for row in range(len(table))]


def staircase(rows):
    """Classes that alternate along one feature: the tree is about as deep as the table is long."""
    x = Column("x", "numeric", np.arange(float(rows)))
    return Table((x, Column.of_texts("y", ("ab"[row % 2] for row in range(rows)))), "y")
