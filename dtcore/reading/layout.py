"""Finding the table among the cells: below titles, above remarks, beside notes."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, islice, zip_longest

from dtcore.messages import InputError, Message
from dtcore.reading.cells import quoted, short, some, spelling, tidy, without_apostrophe
from dtcore.reading.likeness import Likeness
from dtcore.reading.limits import check_shape
from dtcore.reading.numbers import UNITS, is_number
from dtcore.reading.text import Row

SAMPLE = 200  # the first rows, from which the table's shape is judged
_TOTAL = re.compile(r"((grand |sub)?totals?|sum|合 ?计|总 ?计|总和|小计|合計|總計):?")
_PROSE = re.compile(r"[:：]|\w+ \w+ \w+ \w+")
_UNIT = re.compile(rf"[(\[（].*[)\]）]|{UNITS}|[-–—/]?")


def find_table(
    rows: list[Row], header: bool | None, notes: list[Message], doubts: list[Message]
) -> tuple[dict[str, Row], bool]:
    """The cells of each column by its name, and whether the names came from a header."""
    layout = _Layout(rows, notes)
    start = layout.first_row(header)
    top = layout.widened(rows[start])
    votes = layout.like.votes(top)
    guessed = header is None
    header = layout.like.is_header(top) if header is None else header
    if guessed and not header:
        notes.append(Message("reading.no_header"))
    elif guessed and votes.data:
        notes.append(Message("reading.header_guess", {"line": start + 1}))
    if titles := [_line(row) for row in rows[:start] if any(row)]:
        notes.append(Message("reading.titles", {"lines": some(quoted(titles[:9]))}))

    body = layout.body(start + header, top if header else ())
    if len(body) < 4 and len(body) + 1 < sum(map(any, islice(rows, SAMPLE))) / 3:
        raise InputError("reading.no_table")
    if not body:
        raise InputError("reading.no_rows")
    check_shape(rows=len(body))
    second = layout.like.votes(body[0])
    if guessed and header and len(body) > 6 and not second.data and second.header >= max(3, len(top) - 1):
        doubts.append(Message("reading.second_header", {"text": _line(body[0])}))
    return layout.columns(top if header else (), body), header


def unique_names(names: Sequence[str], notes: list[Message]) -> list[str]:
    """A name for each column: one is made up where it lacks or is taken."""
    tidied = [without_apostrophe(tidy(name)) for name in names]
    result: list[str] = []
    for position, name in enumerate(tidied, 1):
        new = stem = name or f"Column {position}"
        copy = 1
        while new in result or (new != name and new in tidied):
            copy += 1
            new = f"{stem} ({copy})"
        if new != name and any(tidied):
            notes.append(
                Message("reading.renamed" if name else "reading.unnamed", {"n": position, "column": new})
            )
        result.append(new)
    return result


class _Layout:
    def __init__(self, rows: list[Row], notes: list[Message]) -> None:
        self.rows, self.notes = rows, notes
        head = list(islice(filter(any, rows), SAMPLE))
        if len(head) < 2:
            raise InputError("reading.one_line" if head else "reading.empty")
        wide = [row for row in head if _filled(row) > 1]
        if not wide or (len(wide) == 1 and len(head) > 2 and len(head[-1]) == 1):
            raise InputError("reading.one_column")
        check_shape(columns=max(map(_filled, wide)))
        # The table is the largest block of lines of one length; its core, the columns that are mostly filled.
        block = max((list(run) for _, run in groupby(wide, len)), key=lambda run: sum(map(_filled, run)))
        filled = Counter(column for row in block for column, cell in enumerate(row) if cell)
        self.core = sorted(column for column, n in filled.items() if n > len(block) / 2) or sorted(filled)
        self.width = self.core[-1] + 1
        self.first_column = [row[0] for row in block]
        self.like = Likeness([row[: self.width + 100] for row in wide if len(row) >= self.width])

    def is_full(self, row: Row) -> bool:
        """The corner may be empty: pandas and R leave the row numbers unnamed."""
        return len(row) >= self.width and _filled(row) > 1 and all(row[column] for column in self.core[1:])

    def first_row(self, header: bool | None) -> int:
        """The header, or the first row of data if there is none."""
        rows, votes = self.rows, self.like.votes
        lines = list(islice((line for line, row in enumerate(rows) if any(row)), SAMPLE))
        full = [line for line in lines if self.is_full(rows[line])]
        start = full[0] if full else next(line for line in lines if _filled(rows[line]) > 1)
        for line in full[1:10]:  # a title may fill the width too, and so may names for groups of columns
            if votes(rows[start]).for_data or votes(rows[line]).for_data:
                break
            groups = len(set(rows[start]) - {""}) <= 0.7 * _filled(rows[start])
            title = len(self.core) == 2 and not any(rows[line - 1])
            if (groups or title) and not votes(rows[line]).data and votes(rows[line]).header >= 2:
                start = line
        for line in reversed([line for line in lines if line < start]):  # rows and headers with empty cells
            row = rows[line]
            if self.like.is_header(rows[start]) and not self._is_unlabelled_data(row, rows[start]):
                break
            if len(row) < self.width - 1 and _filled(row) > 1 and header is not False:
                raise self._ragged(line)
            if _filled(row) > 1 or (len(row) >= self.width and votes(row).for_data):
                if len(row) < self.width and header is False:
                    break
                start = line
            else:
                break
        return start

    def _is_unlabelled_data(self, above: Row, row: Row) -> bool:
        """Whether `row`, which says nothing either way, is data under a header that lacks a name."""
        return not self.like.votes(row).header and _filled(above) >= max(2, len(self.core) - 1)

    def widened(self, top: Row) -> Row:
        """R and pandas print a header that is one cell short: the row names have none."""
        cells = self.first_column
        ordered = all(cell.isdecimal() for cell in cells) and cells == sorted(
            cells, key=lambda c: (len(c), c)
        )
        labels = len(set(cells)) == len(cells) > 1 and (ordered or not self.like.numeric[0])
        return ("", *top) if len(top) == self.width - 1 and labels else top

    def body(self, start: int, names: Row) -> list[Row]:
        """The rows of data from this line on. A line that could be spoilt data is an error."""
        rows, body = self.rows, list[Row]()
        width = min(self.width, len(names) or self.width)
        last = width - 1  # a column that is seldom empty
        while width < len(names) and names[width]:
            width += 1
        end = len(rows)  # of the rows that fill that column; remarks may follow
        while end > start and not any(rows[end - 1][last : last + 1]):
            end -= 1
        skipped, gap = [], False
        for line in range(start, len(rows)):
            row = rows[line]
            fits = len(row) == width or (len(row) > width and not row[width])
            if fits and row[last] and body and not gap and row != names:  # nearly every row
                body.append(row)
            elif not any(row):
                gap = bool(body)
                continue
            elif self._is_aside(row, names, first=not body) and not (gap and row == names):
                skipped.append(line + 1)
            elif body and (gap or line >= end) and (row == names or self._is_remark(line, width, gap)):
                blanks = {"line": line + 1, "n": sum(map(any, rows[line:])), "text": _line(row)}
                self.notes.append(Message("reading.remarks", blanks))
                break
            elif len(row) < width or self._is_shifted(row, names, width):
                raise self._ragged(line, width)
            elif (gap or _PROSE.search(_line(row))) and self._is_heading(row):
                raise InputError("reading.interrupted", line=line + 1, text=_line(row))
            else:
                body.append(row)
            gap = False
        if skipped:
            self.notes.append(Message("reading.skipped", {"lines": some(skipped)}))
        if len(body) > 2 and self._is_total(body[-1]):
            self.notes.append(Message("reading.total", {"text": _line(body.pop())}))
        return body

    def _is_aside(self, row: Row, names: Row, first: bool) -> bool:
        """A comment, the header once more, or units under the header."""
        if row[0].startswith(("//", "# ", "% ")):
            return row == names or not (self.is_full(row) or self.like.votes(row).data)
        if first and names and all(_UNIT.fullmatch(cell) for cell in row):
            votes = self.like.votes(row)
            return votes.header > 0 and not votes.data
        return row == names

    def _is_remark(self, line: int, width: int, gap: bool) -> bool:
        """Whether the table is over at this line, which follows a blank one or the last whole row."""
        row = self.rows[line]
        votes = self.like.votes(row)
        if len(row) < width:
            unlike = _filled(row) == 1 or not (votes.for_data or self.like.belongs(row[0], 0))
        elif self.is_full(row):  # the header of another table
            unlike = not votes.data and votes.header >= max(2, len(self.core) - 1)
        else:
            unlike = not votes.data and (gap or self._is_heading(row) or bool(_PROSE.search(_line(row))))
        if not unlike:
            return False
        following = next(filter(any, self.rows[line + 1 : line + 10]), ())
        votes = self.like.votes(following)
        return not (self.is_full(following) and votes.for_data and not votes.header)

    def _is_heading(self, row: Row) -> bool:
        """A word alone at the start of a row, unlike those above and below it."""
        alone = _filled(row) == 1 and len(self.core) > 2 and bool(row[self.core[0]])
        return alone and self.like.votes(row).header > 0

    def _is_shifted(self, row: Row, names: Row, width: int) -> bool:
        """A separator inside a value pushes the last cell out, where it would pass for a note."""
        if len(row) <= max(width, len(names)) or not row[width] or width < self.width:
            return False
        belongs = self.like.belongs
        return belongs(row[width], width - 1) or not belongs(row[width - 1], width - 1, own=1)

    def _is_total(self, row: Row) -> bool:
        column, label = next((column, cell) for column, cell in enumerate(row) if cell)
        if not _TOTAL.fullmatch(spelling(label)) or self.like.belongs(label, column, own=1):
            return False
        return all(is_number(cell) or not any(map(str.isalnum, cell)) for cell in row[column + 1 :])

    def _ragged(self, line: int, width: int | None = None) -> InputError:
        row = self.rows[line]
        blanks = {"cells": len(row), "width": width or self.width, "text": _line(row)}
        return InputError("reading.ragged", line=line + 1, **blanks)

    def columns(self, names: Row, body: list[Row]) -> dict[str, Row]:
        """The table's own columns, without the empty ones and the notes beside it."""
        reach = max(self.width, len(names))
        beside = any(any(row[reach:]) for row in body) if max(map(len, body)) > reach else False
        cells = islice(zip_longest(*body, fillvalue=""), reach)
        kept: list[tuple[str, Row]] = []
        apart = False  # beyond an empty column
        for position, (name, column) in enumerate(zip_longest(names, cells, fillvalue="")):
            column = tuple(column) or ("",) * len(body)
            if not name and not any(column):
                apart = len(kept) > 1
            elif self._is_note(position, names, column, apart):
                beside = True
            elif names and position >= len(names):  # the names may stand over the wrong columns
                raise InputError("reading.short_header", names=len(names), width=self.width)
            else:
                kept.append((name, column))
        if beside:
            self.notes.append(Message("reading.side_notes"))
        check_shape(columns=len(kept))
        labels = unique_names([name for name, _ in kept], self.notes)
        return {label: column for label, (_, column) in zip(labels, kept, strict=True)}

    def _is_note(self, position: int, names: Row, column: Row, apart: bool) -> bool:
        sparse = column.count("") >= len(column) / 2
        if position < len(names) and names[position]:
            return apart and sparse
        if any(names) and not any(names[position:]):  # to the right of every name
            texts = [cell for cell in column[:SAMPLE] if cell]
            return apart or "" in column or len(set(texts)) > len(texts) / 2
        return sparse and position < self.core[0] and any(names)


def _filled(row: Row) -> int:
    return len(row) - row.count("")


def _line(row: Row) -> str:
    return short(" ".join(filter(None, row[:50])))
