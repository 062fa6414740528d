"""From an Excel workbook to rows of cells."""

import datetime
import io
import re
import zipfile
import zlib
from collections import Counter
from contextlib import suppress
from typing import TYPE_CHECKING

from dtcore.messages import InputError, Message
from dtcore.reading.cells import label_of
from dtcore.reading.limits import MAX_SHEET_CELLS, MAX_WORKBOOK_BYTES, MB, check_shape
from dtcore.reading.text import Row

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

XLSX, XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"

_CELL = re.compile(rb"""[<:]c\s(?:[^<>]*?\s)??r=["']([A-Za-z]{1,9})(\d{1,12})["'][^<>]*(?<!/)>""")
_ROW = re.compile(rb"""[<:]row\s(?:[^<>]*?\s)??r=["'](\d{1,12})""")
_SHARED = re.compile(rb"""t=["']s["'][^<>]*>\s*<(?:\w+:)?v>(\d{1,12})""")


def read_sheet(
    data: bytes, wanted: str | int | None, notes: list[Message]
) -> tuple[list[Row], list[str], str]:
    """The rows of the wanted sheet, or of the first that could hold a table; all sheets' names; its name."""
    import python_calamine as calamine

    try:
        if data.startswith(XLSX):
            _check_unpacked_size(data)
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [s for s in book.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet]
        names = [sheet.name for sheet in sheets]
        visible = [sheet.name for sheet in sheets if sheet.visible == calamine.SheetVisibleEnum.Visible]
        if not names:
            raise InputError("reading.empty")
        for name in (visible or names) if wanted is None else [_sheet_named(str(wanted), names)]:
            sheet = book.get_sheet_by_name(name, load_merged_cells=True)
            if sheet.height > 1 and sheet.width > 1:
                break
        if len(names) > 1 and wanted is None:
            notes.append(Message("reading.sheet_picked", {"sheet": name, "sheets": names}))
        return _rows(sheet, notes), names, name
    except calamine.PasswordError:
        raise InputError("reading.password") from None
    except InputError:
        raise
    except (
        calamine.CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        OSError,
        ValueError,
        RuntimeError,
    ):
        raise InputError("reading.damaged_workbook") from None
    except BaseException as error:
        if type(error).__name__ == "PanicException":  # Rust's, which cannot be imported
            raise InputError("reading.damaged_workbook") from None
        raise


def _sheet_named(wanted: str, names: list[str]) -> str:
    numbered = {str(number): name for number, name in enumerate(names, 1)}
    if wanted not in names and wanted not in numbered:
        raise InputError("reading.unknown_sheet", sheet=wanted, sheets=names)
    return wanted if wanted in names else numbered[wanted]


def _rows(sheet: "CalamineSheet", notes: list[Message]) -> list[Row]:
    if sheet.start is None:
        return []
    check_shape(rows=sheet.height - 1, columns=sheet.width)
    _, left = sheet.start
    cells = sheet.iter_rows(preserve_errors=True)  # from the sheet's first row, but its first used column
    rows = [list(map(_text, row)) if row.count("") < len(row) else [] for row in cells]
    # A cell merged down several rows holds its value in the first of them only.
    tall = [(start, end) for start, end in sheet.merged_cell_ranges if start[1] == end[1] >= left]
    for (first, column), (last, _) in tall:
        with suppress(IndexError):
            for row in filter(None, rows[first + 1 : last + 1]):
                row[column - left] = rows[first][column - left]
    if tall:
        notes.append(Message("reading.merged_cells"))
    return list(map(tuple, rows))


def _text(cell: object) -> str:
    if isinstance(cell, str):
        return cell.strip()
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return label_of(cell)
    if isinstance(cell, int | datetime.date | datetime.time | datetime.timedelta):
        return str(cell)
    return str(getattr(cell, "value", ""))  # an error, such as #DIV/0!


def _check_unpacked_size(data: bytes) -> None:
    """Refuse a small file that would fill the memory, before the library lays its sheets out in full."""
    too_large = InputError("reading.unpacks_too_large", limit=MAX_WORKBOOK_BYTES // MB)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
        if "xl/workbook.xml" not in archive.namelist():
            raise InputError("reading.not_xlsx")
        if sum(member.file_size for member in members) > MAX_WORKBOOK_BYTES:
            raise too_large
        # Asking for the stated size and no more finds out a member that understates it.
        parts = {member.filename: archive.open(member).read(member.file_size + 1) for member in members}
    sizes = [len(text) for text in parts.get("xl/sharedStrings.xml", b"").split(b"si>")[1::2]]
    longest = max(sizes, default=0)
    for xml in parts.values():
        if b"sheetData" not in xml:
            continue
        _check_area(xml)
        if longest * xml.count(b"v>") > MAX_WORKBOOK_BYTES:  # a text is stored once, and copied to each use
            uses = Counter(map(int, _SHARED.findall(xml)))
            if sum(size * uses[index] for index, size in enumerate(sizes)) > 4 * MAX_WORKBOOK_BYTES:
                raise too_large


def _check_area(xml: bytes) -> None:
    check_shape(rows=xml.count(b"</row>") - 1 if xml.count(b"</c>") > 1_000_000 else 0)
    letters, height = set[bytes](), 0
    for start in range(0, len(xml), MB):  # piece by piece, which keeps the list of addresses short
        if addresses := _CELL.findall(xml, start, start + MB + 1000):
            columns, rows = zip(*addresses, strict=True)
            letters.update(columns)
            height = max(height, *map(int, set(rows)))
    width = max(map(_column_number, letters), default=0)
    if not letters:  # cells may go without an address, and then follow one another
        height = max([xml.count(b"row>"), *map(int, _ROW.findall(xml))])
        width = max(row.count(b"c>") for row in xml.split(b"row>"))
    if height * width > MAX_SHEET_CELLS:
        raise InputError("reading.sheet_too_large", rows=height, columns=width, limit=MAX_SHEET_CELLS)


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters.upper())))
