"""Edits of a table. Each returns a new Table, so undoing is keeping the old one."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from dtcore.messages import InputError, Words
from dtcore.reading.cases import coded_like, matcher
from dtcore.reading.cells import merge_spellings, relabel, short, spelling, text_column, tidy, value_of
from dtcore.reading.kinds import as_target, check_counts, guess_kind, with_kind
from dtcore.reading.limits import check_shape
from dtcore.reading.tables import column_named, read
from dtcore.table import Column, Floats, Table, number_text

MAX_BINS = 100


def blank_table(lang: str = "en", rows: int = 4) -> Table:
    """Two features and a target, with nothing in them."""
    words = Words(lang)
    names = [words("editing.feature", n=1), words("editing.feature", n=2), words("editing.target")]
    return Table(tuple(Column(name, "nominal", np.full(rows, np.nan)) for name in names), names[-1])


def set_cell(table: Table, row: int, name: str, text: str | None) -> Table:
    """Type into a cell, by the rules with which a file is read."""
    _check_rows(table, [row])
    column, text = _column(table, name), text or ""
    if value_of(text) and column.kind in ("nominal", "numeric") and _is_empty(column):
        typed = guess_kind(text_column(column.name, [text]), [], [])
        new = _with_cell(replace(typed, cells=column.cells), row, typed.cells[0])
        return _swap(table, column, as_target(new) if column is table.target else new)
    return _swap(table, column, (_type_number if column.holds_numbers else _type_word)(column, row, text))


def add_row(table: Table) -> Table:
    """An empty row at the end. Where rows are counted, it stands once."""
    return _append(table, {}, 1)


def delete_row(table: Table, row: int) -> Table:
    _check_rows(table, [row])
    if len(table) == 1:
        raise InputError("editing.last_row")

    def without_row(column: Column) -> Column:
        cells = np.delete(column.cells, row)
        # The order of the values changes only if this was the first appearance of one.
        return replace(column, cells=cells) if column.cells[row] in cells[:row] else column.with_cells(cells)

    def moved_up(rows: frozenset[int]) -> frozenset[int]:
        return frozenset(other - (other > row) for other in rows - {row})

    columns = tuple(map(without_row, table.columns))
    return Table(columns, table.target_name, moved_up(table.off), moved_up(table.held))


def switch_row(table: Table, row: int, on: bool) -> Table:
    _check_rows(table, [row])
    return replace(table, off=table.off - {row} if on else table.off | {int(row)})


def hold_rows(table: Table, rows: Iterable[int]) -> Table:
    """Hold out these rows for validation, and no others."""
    held = frozenset(map(int, rows))
    _check_rows(table, held)
    return replace(table, held=held)


def append_held(table: Table, cases: Mapping[str, Column]) -> Table:
    """Add the rows that `read_cases` gave as validation rows."""
    if table.target_name not in cases:
        raise InputError("editing.no_target", column=table.target_name)
    longer = _append(table, cases, len(cases[table.target_name].cells))
    return replace(longer, held=table.held | frozenset(range(len(table), len(longer))))


def add_column(table: Table, name: str) -> Table:
    """An empty column before the target."""
    column = Column(_new_name(table, name), "nominal", np.full(len(table), np.nan))
    return _insert(table, table.columns.index(table.target), column)


def add_row_numbers(table: Table, name: str) -> Table:
    """A first column with one value for each row: gain likes it best, and it predicts nothing."""
    numbers = tuple(map(str, range(1, len(table) + 1)))
    return _insert(
        table, 0, Column(_new_name(table, name), "nominal", np.arange(len(table), dtype=float), numbers)
    )


def rename_column(table: Table, name: str, new_name: str) -> Table:
    column = _column(table, name)
    if tidy(new_name) == column.name:
        return table
    return _swap(table, column, replace(column, name=_new_name(table, new_name)))


def retype(table: Table, name: str, kind: str) -> Table:
    return read(table, kinds={name: kind}).table


def set_target(table: Table, name: str) -> Table:
    """The new target is a class or a quantity by the same guess as in a file."""
    return read(table, target=name).table


def delete_column(table: Table, name: str) -> Table:
    column = _column(table, name)
    if column is table.target:
        raise InputError("editing.delete_target", column=name)
    if len(table.columns) == 2:
        raise InputError("editing.last_column")
    return replace(table, columns=tuple(other for other in table.columns if other is not column))


def cut_into_bins(table: Table, name: str, edges: Sequence[float] | int) -> Table:
    """Make a numeric column nominal, cut at these edges or into this many bins of equal width.

    >>> from dtcore.datasets import load
    >>> cut_into_bins(load("mitchell_temperature"), "Temperature", [50, 75])["Temperature"].values
    ('≤ 50', '50–75', '> 75')
    """
    column = _column(table, name)
    if column.kind != "numeric":
        raise InputError("editing.not_numeric", column=name)
    cuts = _equal_widths(column, edges) if isinstance(edges, int) else sorted(set(map(float, edges)))
    if not 0 < len(cuts) < MAX_BINS or not all(map(math.isfinite, cuts)):
        raise InputError("editing.bins", limit=MAX_BINS)
    texts = [number_text(cut) for cut in cuts]
    labels = (f"≤ {texts[0]}", *(f"{low}–{high}" for low, high in pairwise(texts)), f"> {texts[-1]}")
    cells = np.where(np.isnan(column.cells), np.nan, np.searchsorted(cuts, column.cells))
    return _swap(table, column, Column(column.name, "nominal", cells, labels).with_cells(cells))


def _equal_widths(column: Column, bins: int) -> list[float]:
    if not 2 <= bins <= MAX_BINS:
        raise InputError("editing.bins", limit=MAX_BINS)
    known = column.cells[~np.isnan(column.cells)]
    width = float(known.max()) / bins - float(known.min()) / bins if len(known) else 0
    if not width:
        raise InputError("editing.one_number", column=column.name)
    digits = 2 - math.floor(math.log10(width))  # the edges themselves are rounded, so the labels are exact
    return sorted({round(float(known.min()) + width * edge, max(digits, 0)) for edge in range(1, bins)})


def _type_number(column: Column, row: int, text: str) -> Column:
    try:
        number = with_kind(text_column(column.name, [text]), "numeric", []).cells[0]
    except InputError:
        raise InputError("editing.not_a_number", row=row + 1, column=column.name, text=short(text)) from None
    column = _with_cell(column, row, number)
    if column.kind == "count":
        check_counts(column)
    return column


def _type_word(column: Column, row: int, text: str) -> Column:
    value = text if text in column.values else value_of(text)
    if value is None:
        return _with_cell(column, row, np.nan)
    if column.declared:
        value = matcher(column.values, spelling)(value) or value
    if value in column.values:
        return _with_cell(column, row, column.values.index(value))
    column = _with_cell(replace(column, values=(*column.values, value)), row, len(column.values))
    if column.kind == "ignored" or column.declared:
        return column
    # What is typed takes the spelling that the column has, unless that would leave a single value.
    others = [other for other in column.values if other != value]
    usual = matcher(others, spelling)(value) if len(others) > 1 else None
    return merge_spellings(relabel(column, [usual if usual and v == value else v for v in column.values]), [])


def _with_cell(column: Column, row: int, cell: float) -> Column:
    cells = column.cells.copy()
    cells[row] = cell
    return column.with_cells(cells)


def _append(table: Table, cases: Mapping[str, Column], rows: int) -> Table:
    check_shape(rows=len(table) + rows)

    def longer(column: Column) -> Column:
        if column.name not in cases:
            filler: Floats = np.full(rows, 1.0 if column.kind == "count" else np.nan)
            return replace(column, cells=np.append(column.cells, filler))
        new = coded_like(cases[column.name], column)
        return new.with_cells(np.append(column.cells, new.cells))

    return replace(table, columns=tuple(map(longer, table.columns)))


def _insert(table: Table, position: int, column: Column) -> Table:
    check_shape(columns=len(table.columns) + 1)
    return replace(table, columns=(*table.columns[:position], column, *table.columns[position:]))


def _swap(table: Table, old: Column, new: Column) -> Table:
    columns = tuple(new if column is old else column for column in table.columns)
    return replace(table, columns=columns, target_name=new.name if old is table.target else table.target_name)


def _column(table: Table, name: str) -> Column:
    return table[column_named(name, [column.name for column in table.columns])]


def _new_name(table: Table, name: str) -> str:
    name = tidy(name)
    if not name:
        raise InputError("editing.empty_name")
    if any(column.name == name for column in table.columns):
        raise InputError("editing.name_taken", column=name)
    return name


def _is_empty(column: Column) -> bool:
    return not column.declared and bool(np.isnan(column.cells).all())


def _check_rows(table: Table, rows: Iterable[int]) -> None:
    length = len(table)
    for row in rows:
        if not 0 <= row < length:
            raise InputError("editing.no_row", row=row + 1)
