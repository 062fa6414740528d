"""New cases for a table's tree: the same columns, coded the same way."""

import os
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, TypeAlias

from dtcore.messages import InputError
from dtcore.reading.cells import as_text, look_up, relabel, short, spelling, tidy, without_apostrophe
from dtcore.reading.frames import frame_names, is_frame, object_column, series_column
from dtcore.reading.kinds import with_kind
from dtcore.reading.layout import SAMPLE, unique_names
from dtcore.reading.limits import MAX_COLUMNS, check_shape
from dtcore.reading.numbers import parse
from dtcore.reading.sources import File, open_file
from dtcore.reading.tables import as_column, file_decimal, listed
from dtcore.reading.text import Row
from dtcore.table import Column, Table

if TYPE_CHECKING:
    import pandas as pd

Cases: TypeAlias = "File | pd.DataFrame | Table | Mapping[str, object] | Sequence[Mapping[str, object]]"
_TRUTH = {"true": "1", "false": "0"}


def read_cases(
    source: Cases,
    table: Table,
    *,
    separator: str | None = None,
    sheet: str | int | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
) -> dict[str, Column]:
    """The table's features, and its target if the cases have it. Unseen values follow the table's own.

    >>> from dtcore.reading import read_table
    >>> cases = read_cases([{"temperature": 50}], read_table("mitchell_temperature"))
    >>> cases["Temperature"].cells.tolist()
    [50.0]
    """
    wanted = [*table.features, table.target]
    found: Mapping[str, Column | Row]
    if isinstance(source, Table):
        found = {column.name: column for column in source.columns}
    elif is_frame(source):
        keys = {spelling(column.name) for column in wanted}
        pairs = zip(unique_names(frame_names(source), []), source.items(), strict=True)
        found = {n: series_column(n, series) if spelling(n) in keys else () for n, (_, series) in pairs}
    elif isinstance(source, str | os.PathLike | bytes):
        found, guess = _from_file(source, wanted, separator, sheet, encoding)
        decimal = decimal or guess
    else:
        found = _from_dicts([source] if isinstance(source, Mapping) else source)

    name_in_cases = matcher(found, spelling)
    taken = {column.name for column in table.columns}
    names = {c.name: n for c in wanted if (n := name_in_cases(c.name)) and (n == c.name or n not in taken)}
    if lacking := [column.name for column in table.features if column.name not in names]:
        raise InputError("reading.lacking_columns", lacking=listed(lacking), columns=listed(found))
    mark = decimal or "."
    return {
        like.name: coded_like(as_column(like.name, found[names[like.name]], like.kind, mark), like, mark)
        for like in wanted
        if like.name in names
    }


def coded_like(column: Column, like: Column, decimal: str = ".") -> Column:
    """The column with the name, the kind and the codes of `like`."""
    column = replace(column, name=like.name)
    if like.holds_numbers:
        if not column.holds_numbers:
            column = relabel(column, [_TRUTH.get(value.lower(), value) for value in column.values])
        return with_kind(column, like.kind, [], decimal)
    column = as_text(column)
    seen = matcher(like.values, spelling, _meaning)
    position = {value: code for code, value in enumerate(like.values)}
    unseen: dict[str, str] = {}
    labels = [seen(value) or unseen.setdefault(spelling(value), value) for value in column.values]
    codes = [position.setdefault(label, len(position)) for label in labels]
    return replace(like, cells=look_up(column.cells, codes), values=tuple(position))


def matcher(known: Collection[str], *keys: Callable[[str], object]) -> Callable[[str], str | None]:
    """A function that finds a text among the known ones: itself, or else the only one with the same key."""
    exact = set(known)
    indexes: dict[Callable[[str], object], dict[object, str | None]] = {}

    def match(text: str) -> str | None:
        if text in exact:
            return text
        for key in keys:
            if key not in indexes:
                index = indexes[key] = {}
                for value in known:
                    index[key(value)] = None if key(value) in index else value
            if found := indexes[key].get(key(text)):
                return found
        return None

    return match


def _meaning(text: str) -> object:
    """pandas reads TRUE as True and 01 as 1, and writes 1 as 1.0 in a column with a gap."""
    return parse(_TRUTH.get(text.lower(), text)) or text


def _from_dicts(cases: object) -> dict[str, Column]:
    if not isinstance(cases, Sequence) or not all(isinstance(case, Mapping) for case in cases):
        raise InputError("reading.unknown_cases", type=type(cases).__name__)
    if not cases:
        raise InputError("reading.no_rows")
    keys = dict.fromkeys(key for case in cases for key in case)
    return {str(key): object_column(str(key), [case.get(key) for case in cases]) for key in keys}


def _from_file(
    source: File, wanted: list[Column], separator: str | None, sheet: str | int | None, encoding: str | None
) -> tuple[Mapping[str, Column | Row], str]:
    """The columns and the decimal mark. The header is the line with the most known names."""
    keys = {spelling(column.name) for column in wanted}

    def known(row: Row) -> int:
        return len(keys.intersection(spelling(without_apostrophe(tidy(cell))) for cell in row[:2000]))

    contents = open_file(
        source, [], separator, sheet, encoding, lambda rows: max(map(known, rows[:20]), default=0)
    )
    if contents.declared:
        return {column.name: column for column in contents.declared}, "."
    rows = contents.rows
    lines = list(islice((line for line, row in enumerate(rows) if any(row)), SAMPLE))
    if not lines:
        raise InputError("reading.empty")
    start = max(lines, key=lambda line: known(rows[line]))
    names = rows[start]
    if not known(names) and all(re.fullmatch(r"Column \d+", column.name) for column in wanted):
        # The table had no header, and so the cases need none.
        names, start = tuple(unique_names([""] * len(names[: MAX_COLUMNS + 1]), [])), start - 1
    columns = _below(rows, start, names)
    return columns, file_decimal(columns.values(), contents.separator)


def _below(rows: list[Row], start: int, names: Row) -> dict[str, Row]:
    """Every line under the header is a case: answers must line up with the questions."""
    width = max(position for position, name in enumerate(names, 1) if name)
    check_shape(columns=width)
    body = []
    for line, row in enumerate(rows[start + 1 :], start + 2):
        if not any(row):
            if len(row) >= width and row != ("",):
                body.append(row[:width])
        elif len(row) < width or any(row[len(names) :]):
            if not row[0].startswith("```"):
                text = short(" ".join(row[:50]))
                raise InputError("reading.ragged", line=line, cells=len(row), width=width, text=text)
        else:
            body.append(row[:width])
    while body and not any(body[-1]):
        body.pop()
    if not body:
        raise InputError("reading.no_rows")
    return dict(zip(unique_names(names[:width], []), zip(*body, strict=True), strict=True))
