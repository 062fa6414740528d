"""`read` and `read_table`: from a source to a Table, with a record of every guess."""

import os
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from dtcore.messages import InputError, Message
from dtcore.reading.cells import quoted, some, spelling, text_column
from dtcore.reading.frames import detached, frame_names, is_frame, series_column
from dtcore.reading.kinds import as_target, guess_kind, is_identifier, with_kind
from dtcore.reading.layout import SAMPLE, find_table, unique_names
from dtcore.reading.limits import check_shape
from dtcore.reading.numbers import decimal_mark, plain_numbers
from dtcore.reading.sources import Contents, File, open_file
from dtcore.reading.text import Row
from dtcore.table import Column, Table

if TYPE_CHECKING:
    import pandas as pd

Source: TypeAlias = "File | pd.DataFrame | Table"
_REMARKS = re.compile(r"remarks?|comments?|notes|备注|備註")
_COUNT = re.compile(
    r"counts?|freq(uency)?|(number|no\.?|#) of (instances|rows|cases|examples)|计数|人数|频数|样本数"
)


@dataclass(frozen=True)
class Reading:
    """A table, and how it was read."""

    table: Table
    notes: tuple[Message, ...] = ()  # what was guessed or done
    doubts: tuple[Message, ...] = ()  # what the user has to settle
    header: bool = True
    separator: str | None = None  # a key of SEPARATORS, or the character that was given
    encoding: str | None = None
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    name: str = ""


def read_table(
    source: Source,
    target: str | None = None,
    kinds: Mapping[str, str] | None = None,
    *,
    header: bool | None = None,
    separator: str | None = None,
    sheet: str | int | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
) -> Table:
    """Read a file, a built-in data set or a DataFrame. The target defaults to the last column.

    >>> table = read_table("mitchell_playtennis")
    >>> len(table), table.target.values
    (14, ('No', 'Yes'))
    """
    reading = read(
        source,
        "",
        target,
        kinds,
        header=header,
        separator=separator,
        sheet=sheet,
        encoding=encoding,
        decimal=decimal,
    )
    for doubt in reading.doubts:
        raise InputError(doubt.key, **doubt.blanks)
    return reading.table


def read(
    source: Source,
    name: str = "",
    target: str | None = None,
    kinds: Mapping[str, str] | None = None,
    *,
    header: bool | None = None,
    separator: str | None = None,
    sheet: str | int | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
) -> Reading:
    """Like `read_table`, but it says what it guessed, and returns a doubtful table instead of refusing it."""
    if decimal not in (None, ".", ","):
        raise InputError("reading.unknown_decimal")
    notes: list[Message] = []
    doubts: list[Message] = []
    contents = Contents()
    columns: dict[str, Column | Row]
    settled: Collection[str] = ()  # columns whose kind the source states
    if isinstance(source, Table):
        columns = {column.name: column for column in source.columns}
        settled, target = set(columns), source.target_name if target is None else target
    elif is_frame(source):
        check_shape(*source.shape)
        names = unique_names(frame_names(source), notes)
        columns = {
            n: detached(series_column(n, series))
            for n, (_, series) in zip(names, source.items(), strict=True)
        }
        settled = [n for n, dtype in zip(names, source.dtypes, strict=True) if dtype.name == "category"]
    elif isinstance(source, str | os.PathLike | bytes):
        contents = open_file(source, notes, separator, sheet, encoding)
        if contents.declared:
            settled = unique_names([column.name for column in contents.declared], notes)
            columns = {
                n: replace(column, name=n) for n, column in zip(settled, contents.declared, strict=True)
            }
        else:
            cells, header = find_table(contents.rows, header, notes, doubts)
            columns, decimal = dict(cells), decimal or file_decimal(cells.values(), contents.separator)
    else:
        raise InputError("reading.unknown_source", type=type(source).__name__)
    if len(columns) < 2:
        raise InputError("reading.one_column")

    given = {column_named(key, columns): kind for key, kind in (kinds or {}).items()}
    last = list(columns)[-1]
    if (
        target is None
        and len(columns) > 2
        and last not in [*given, *settled]
        and _REMARKS.fullmatch(spelling(last))
    ):
        given[last] = "ignored"
        notes.append(Message("reading.remarks_column", {"column": last}))
    target = _target(target, given, list(columns))
    typed = []
    for label, cells_or_column in columns.items():
        column = as_column(label, cells_or_column, given.get(label), decimal or ".")
        if label in given:
            column = with_kind(column, given[label], notes, decimal or ".")
        elif label not in settled:
            column = guess_kind(column, notes, doubts, decimal or ".")
        if label == target and label not in given:
            retargeted = isinstance(source, Table) and target != source.target_name
            if retargeted and column.kind == "ignored":
                column = guess_kind(column, notes, doubts)
            if retargeted or label not in settled or column.kind == "ignored":
                column = as_target(column)
        typed.append(column)
    table = Table(tuple(typed), target)
    if isinstance(source, Table):
        table = replace(table, off=source.off, held=source.held)
    table = _set_identifiers_aside(table, {*given, *settled}, notes)
    _check(table, notes, doubts)
    how = (contents.separator, contents.encoding, contents.sheets, contents.sheet)
    return Reading(table, tuple(notes), tuple(doubts), header is not False, *how, name)


def column_named(name: object, names: Collection[str]) -> str:
    """The column that the user means: the one of this name, or else the only one that is spelt like it."""
    alike = [str(name)] if str(name) in names else [n for n in names if spelling(n) == spelling(str(name))]
    if len(alike) != 1:
        raise InputError("reading.unknown_column", column=str(name), columns=listed(names))
    return alike[0]


def listed(names: Collection[str]) -> list[object]:
    return [*quoted(list(names)[:40]), *["…"] * (len(names) > 40)]


def file_decimal(columns: Collection[Row], separator: str | None) -> str:
    """The decimal mark for columns that don't show their own: the other columns', or the separator's."""
    marks = {decimal_mark(column[:SAMPLE]) for column in columns}
    if "," in marks and "." not in marks:
        return ","
    has_commas = any("," in cell and cell[-1].isdigit() for column in columns for cell in column[:SAMPLE])
    return "," if separator == "semicolon" and has_commas and "." not in marks else "."


def as_column(name: str, cells: Column | Row, kind: str | None, decimal: str) -> Column:
    if isinstance(cells, Column):
        return cells
    if (
        kind not in ("nominal", "ignored")
        and decimal == "."
        and (numbers := plain_numbers(cells)) is not None
    ):
        return Column(name, "numeric", numbers)
    return text_column(name, cells)


def _target(target: str | None, kinds: Mapping[str, str], names: Sequence[str]) -> str:
    usable = [name for name in names if kinds.get(name) not in ("ignored", "count")]
    target = (usable or names)[-1] if target is None else column_named(target, names)
    if target not in usable:
        raise InputError("reading.target_kind", column=target)
    return target


def _set_identifiers_aside(table: Table, settled: Collection[str], notes: list[Message]) -> Table:
    first = table.columns[0]
    aside = [c for c in table.features if c.name not in settled and is_identifier(c, first=c is first)]
    if len(aside) == len(table.features):
        aside = aside[:-1]  # a tree needs one feature
    notes += [Message("reading.identifier", {"column": column.name}) for column in aside]
    return replace(
        table, columns=tuple(with_kind(c, "ignored", notes) if c in aside else c for c in table.columns)
    )


def _check(table: Table, notes: list[Message], doubts: list[Message]) -> None:
    if not len(table):
        raise InputError("reading.no_rows")
    counts = [column.name for column in table.columns if column.kind == "count"]
    if len(counts) > 1:
        raise InputError("reading.two_counts", columns=quoted(counts))
    for column in table.columns:
        if not counts and _COUNT.fullmatch(spelling(column.name)):
            notes.append(Message("reading.count_hint", {"column": column.name}))
    unlabelled = np.flatnonzero(np.isnan(table.target.cells))
    if len(unlabelled) == len(table):
        doubts.append(Message("reading.empty_target", {"column": table.target_name}))
    elif len(unlabelled):
        blanks = {
            "column": table.target_name,
            "n": len(unlabelled),
            "rows": some((unlabelled[:9] + 1).tolist()),
        }
        notes.append(Message("reading.missing_target", blanks))
