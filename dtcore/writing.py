"""Tables going out: CSV and xlsx for spreadsheets, and JSON for lessons and links."""

import csv
import io
import math
import re
import sys
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from dtcore.messages import InputError
from dtcore.reading.cells import MISSING, NEEDS_APOSTROPHE, as_text
from dtcore.reading.kinds import KINDS, check_counts
from dtcore.reading.limits import check_shape
from dtcore.table import Column, Table

_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?(e[+-]?\d+)?")
_SURROGATE = re.compile("[\ud800-\udfff]")  # JSON can spell half a character, which nothing can print


def rows_to_csv(rows: Iterable[Sequence[str]]) -> bytes:
    """CSV with the byte-order mark by which Excel knows UTF-8. No cell is taken for a formula."""
    file = io.StringIO()
    csv.writer(file).writerows([_inert(cell) for cell in row] for row in rows)
    return file.getvalue().encode("utf-8-sig", "replace")


def to_csv(table: Table) -> bytes:
    """Every row and column, with the target last, where a reader looks for it."""
    columns = _target_last(table)
    texts = [_spelt(as_text(column), last=column is table.target) for column in columns]
    return rows_to_csv([[column.name for column in columns], *zip(*texts, strict=True)])


def to_xlsx(table: Table) -> bytes:
    """The same as a workbook, whose cells know whether they are numbers or text."""
    import xlsxwriter

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.freeze_panes(1, 0)
        for position, column in enumerate(_target_last(table)):
            texts = [column.name, *_spelt(as_text(column), last=column is table.target)]
            for row, text in enumerate(texts):
                # The library writes 16 digits; a number that needs 17 stays exact as text.
                if row and column.holds_numbers and text not in MISSING and _fits_16_digits(float(text)):
                    sheet.write_number(row, position, float(text))
                elif text and sheet.write_string(row, position, _inert(text) if text[0] == "'" else text):
                    raise InputError("editing.long_text", column=column.name)
    return file.getvalue()


def _target_last(table: Table) -> list[Column]:
    return sorted(table.columns, key=lambda column: column is table.target)


def _spelt(column: Column, last: bool) -> list[str]:
    """A missing cell is empty, but ? at the end of a row, so that an empty row is not a blank line."""
    texts = [f"'{value}" if value in MISSING else value for value in column.values] + ["?" if last else ""]
    return [texts[code] for code in np.nan_to_num(column.cells, nan=-1).astype(int).tolist()]


def _inert(text: str) -> str:
    """
    >>> _inert("=1+1"), _inert("-3.5"), _inert("-")
    ("'=1+1", '-3.5', '-')
    """
    risky = NEEDS_APOSTROPHE.match(text.lstrip()) and text.removeprefix("'") not in MISSING
    return f"'{text}" if risky and not _NUMBER.fullmatch(text) else text


def _fits_16_digits(number: float) -> bool:
    return float(f"{number:.16g}") == number


def table_to_json(table: Table) -> dict[str, Any]:
    """Everything about the table, column by column. A missing cell is null."""
    saved: dict[str, Any] = {
        "target": table.target_name,
        "columns": list(map(_column_to_json, table.columns)),
    }
    return saved | {
        key: sorted(map(int, rows)) for key, rows in (("off", table.off), ("held", table.held)) if rows
    }


def _column_to_json(column: Column) -> dict[str, Any]:
    def plain(cell: float) -> str | float | None:
        if math.isnan(cell):
            return None
        if not column.holds_numbers:
            return column.values[int(cell)]
        return int(cell) if cell.is_integer() and abs(cell) < 1e15 else cell

    declared = {"values": list(column.values)} if column.declared else {}
    return {
        "name": column.name,
        "kind": column.kind,
        **declared,
        "cells": list(map(plain, column.cells.tolist())),
    }


def table_from_json(saved: object) -> Table:
    """The table that `table_to_json` saved. It comes from outside, so nothing in it is taken on trust."""
    if not isinstance(saved, dict) or not isinstance(saved.get("columns"), list):
        raise _damaged("columns")
    check_shape(columns=len(saved["columns"]))
    columns = tuple(map(_column_from_json, saved["columns"]))
    if not 2 <= len(columns) == len({column.name for column in columns}):
        raise _damaged("columns")
    rows = len(columns[0].cells)
    if not rows or any(len(column.cells) != rows for column in columns):
        raise _damaged("cells")
    if sum(column.kind == "count" for column in columns) > 1:
        raise _damaged("kind")
    if saved.get("target") not in [
        column.name for column in columns if column.kind in ("nominal", "numeric")
    ]:
        raise _damaged("target")
    for key in ("off", "held"):
        marked = saved.get(key, [])
        if not isinstance(marked, list) or not all(type(row) is int and 0 <= row < rows for row in marked):
            raise _damaged(key)
    return Table(columns, saved["target"], frozenset(saved.get("off", [])), frozenset(saved.get("held", [])))


def _column_from_json(saved: object) -> Column:
    if not isinstance(saved, dict) or not _is_text(saved.get("name")) or not saved["name"]:
        raise _damaged("name")
    name, kind, cells = saved["name"], saved.get("kind"), saved.get("cells")
    if kind not in KINDS or not isinstance(cells, list):
        raise _damaged(name)
    check_shape(rows=len(cells))
    if kind in ("numeric", "count"):
        if not all(
            cell is None or (type(cell) in (int, float) and abs(cell) <= sys.float_info.max) for cell in cells
        ):
            raise _damaged(name)
        column = Column(name, kind, np.array(cells, dtype=float))
        if kind == "count":
            check_counts(column)
        return column
    values = saved.get("values", [])
    if not isinstance(values, list) or not set(map(type, values + cells)) <= {str, type(None)}:
        raise _damaged(name)
    column = Column.of_texts(
        name, values + cells, kind
    )  # declared values come first, and so keep their order
    if not all(map(_is_text, column.values)) or ("values" in saved and list(column.values) != values):
        raise _damaged(name)
    return replace(column, cells=column.cells[len(values) :], declared="values" in saved)


def _is_text(value: object) -> bool:
    return isinstance(value, str) and not _SURROGATE.search(value)


def _damaged(part: str) -> InputError:
    return InputError("editing.damaged", part=part[:40])
