"""The table a tree is grown from: named columns, one of them the target."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Self

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]
Kind = Literal["nominal", "numeric", "ignored", "count"]


def number_text(number: float) -> str:
    """The shortest text that reads back as this number.

    >>> number_text(85.0), number_text(0.46), number_text(0.000002)
    ('85', '0.46', '0.000002')
    """
    if number and not 1e-10 <= abs(number) < 1e16:
        return repr(float(number))
    return np.format_float_positional(number + 0.0, trim="-")


@dataclass(frozen=True, eq=False)
class Column:
    """Numeric and count columns hold numbers; the others hold positions in `values`. NaN is missing."""

    name: str
    kind: Kind
    cells: Floats
    values: tuple[str, ...] = ()  # in order of first appearance, which breaks ties
    declared: bool = False  # an ARFF header gave the values: their order stands, and unused ones stay

    @classmethod
    def of_texts(cls, name: str, texts: Iterable[str | None], kind: Kind = "nominal") -> Self:
        """A column of words, None where missing."""
        position: dict[str, int] = {}
        cells = [np.nan if text is None else position.setdefault(text, len(position)) for text in texts]
        return cls(name, kind, np.array(cells, dtype=float), tuple(position))

    @property
    def holds_numbers(self) -> bool:
        return self.kind in ("numeric", "count")

    def text(self, row: int) -> str | None:
        """The cell as it is shown; None if it is missing."""
        cell = self.cells[row]
        if np.isnan(cell):
            return None
        return number_text(cell) if self.holds_numbers else self.values[int(cell)]

    def with_cells(self, cells: Floats) -> Self:
        """The column with other cells, its values listed as a fresh reading would list them."""
        if self.holds_numbers or self.declared:
            return replace(self, cells=cells)
        known = ~np.isnan(cells)
        used, first, position = np.unique(cells[known], return_index=True, return_inverse=True)
        order = np.argsort(first)
        renumbered = cells.copy()
        renumbered[known] = np.argsort(order)[position]
        return replace(self, cells=renumbered, values=tuple(self.values[int(old)] for old in used[order]))


@dataclass(frozen=True, eq=False)
class Table:
    """Rows are counted from 0 here, and from 1 wherever a user sees them."""

    columns: tuple[Column, ...]
    target_name: str
    off: frozenset[int] = frozenset()  # rows switched off
    held: frozenset[int] = frozenset()  # rows held out for validation

    def __len__(self) -> int:
        return len(self.columns[0].cells)

    def __getitem__(self, name: str) -> Column:
        return {column.name: column for column in self.columns}[name]

    @property
    def size(self) -> int:
        """The number of cells."""
        return len(self) * len(self.columns)

    @cached_property
    def target(self) -> Column:
        return self[self.target_name]

    @cached_property
    def features(self) -> tuple[Column, ...]:
        return tuple(c for c in self.columns if c is not self.target and c.kind in ("nominal", "numeric"))

    @property
    def is_regression(self) -> bool:
        return self.target.kind == "numeric"

    @cached_property
    def counts(self) -> Floats:
        """How many times each row stands."""
        return next((c.cells for c in self.columns if c.kind == "count"), np.ones(len(self)))

    def take(self, rows: Sequence[int] | Ints) -> "Table":
        """A table of just these rows, none of them off or held."""
        picked = np.asarray(rows, dtype=np.intp)
        return Table(tuple(c.with_cells(c.cells[picked]) for c in self.columns), self.target_name)
