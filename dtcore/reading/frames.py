"""Columns from a pandas DataFrame or a list of dicts. Only a caller who has a DataFrame imports pandas."""

import math
import sys
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeGuard

import numpy as np

from dtcore.reading.cells import label_of, relabel, value_of
from dtcore.table import Column

if TYPE_CHECKING:
    import pandas as pd


def is_frame(source: object) -> "TypeGuard[pd.DataFrame]":
    return "pandas" in sys.modules and isinstance(source, sys.modules["pandas"].DataFrame)


def frame_names(frame: "pd.DataFrame") -> list[str]:
    return [" ".join(map(str, name)) if isinstance(name, tuple) else str(name) for name in frame.columns]


def series_column(name: str, series: "pd.Series[Any]") -> Column:
    """Numbers stay numbers, uncopied. Anything else becomes text, once for each different value."""
    if series.dtype.kind in "iuf":
        numbers = series.to_numpy(dtype=float) if isinstance(series.dtype, np.dtype) else _masked(series)
        if not np.isinf(numbers).any():  # infinity goes on as text, to be pointed out as a stray word
            return Column(name, "numeric", numbers)
    try:
        codes, uniques = series.factorize()
    except TypeError:  # lists and other cells that cannot be hashed
        return object_column(name, series)
    column = Column(name, "nominal", np.where(codes < 0, np.nan, codes))
    return relabel(column, map(_text, uniques.tolist()))


def object_column(name: str, cells: Iterable[object]) -> Column:
    return Column.of_texts(name, map(_text, cells))


def detached(column: Column) -> Column:
    """A copy, which later changes to the DataFrame don't reach."""
    return replace(column, cells=column.cells.copy())


def _masked(series: "pd.Series[Any]") -> "np.ndarray[Any, Any]":
    return series.to_numpy(dtype=float, na_value=np.nan)


def _text(cell: object) -> str | None:
    if cell is None or type(cell).__name__ in ("NAType", "NaTType"):
        return None
    if isinstance(cell, float | np.floating):
        return None if math.isnan(cell) else label_of(float(cell))
    return value_of(str(cell))
