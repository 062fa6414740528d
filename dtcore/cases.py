"""Rows that a tree is asked about, with their true answers where those are known."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from dtcore.messages import InputError
from dtcore.reading import read_cases
from dtcore.sample import Sample
from dtcore.table import Column, Floats, Ints, Table


@dataclass(frozen=True)
class Cases:
    cells: Floats  # feature × row, numbered as in the training rows
    truth: Floats  # the target, NaN where it is not given
    counts: Floats  # how many times each row stands

    def __len__(self) -> int:
        return len(self.truth)

    @classmethod
    def of(cls, columns: Mapping[str, Column], sample: Sample) -> "Cases":
        cells, target = sample.encode(columns, sample.features), sample.table.target
        rows = cells.shape[1]
        truth = sample.encode(columns, [target])[0] if target.name in columns else np.full(rows, np.nan)
        counts = next((c.cells for c in columns.values() if c.kind == "count"), np.ones(rows))
        return cls(cells, truth, counts)

    @classmethod
    def read(cls, source: Any, sample: Sample, classes_only: bool = False) -> "Cases":
        if classes_only and not sample.classes:
            raise InputError("engine.no_probabilities")
        return cls.of(read_cases(source, sample.source), sample)

    @classmethod
    def from_rows(cls, table: Table, rows: Ints, sample: Sample) -> "Cases":
        """Those of some rows of a table that have a target."""
        rows = rows[~np.isnan(table.target.cells[rows])]
        return cls.of({column.name: column for column in table.take(rows).columns}, sample)

    @classmethod
    def training(cls, sample: Sample) -> "Cases":
        rows = sample.root.row
        return cls(sample.cells.take(rows, axis=1), sample.y[rows], sample.root.weight)

    @classmethod
    def validation(cls, sample: Sample) -> "Cases":
        """The rows that the table holds out."""
        table = sample.source
        return cls.from_rows(table, np.array(sorted(table.held - table.off), np.intp), sample)
