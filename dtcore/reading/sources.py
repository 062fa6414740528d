"""Opening whatever the user names: a path, a built-in data set or uploaded bytes."""

import gzip
import io
import os
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from dtcore.messages import InputError, Message
from dtcore.reading import text
from dtcore.reading.arff import is_arff, read_arff
from dtcore.reading.limits import MAX_BYTES, MB
from dtcore.reading.text import Row
from dtcore.reading.workbook import XLS, XLSX, read_sheet
from dtcore.table import Column

File = str | os.PathLike[str] | bytes


@dataclass(frozen=True)
class Contents:
    """Rows of cells or, from an ARFF file, finished columns."""

    rows: list[Row] = field(default_factory=list)
    declared: list[Column] = field(default_factory=list)
    separator: str | None = None
    encoding: str | None = None
    sheets: tuple[str, ...] = ()
    sheet: str | None = None


def open_file(
    source: File,
    notes: list[Message],
    separator: str | None = None,
    sheet: str | int | None = None,
    encoding: str | None = None,
    score: Callable[[list[Row]], float] | None = None,
) -> Contents:
    """The contents tell the format; a file's name is often wrong about it."""
    if not isinstance(source, bytes):
        path = built_in(source)
        source, encoding = bytes_of(path or Path(source)), "utf-8" if path else encoding
    if len(source) > MAX_BYTES:
        raise InputError("reading.too_large", limit=MAX_BYTES // MB)
    data = _gunzip(source) if source.startswith(b"\x1f\x8b") else source
    if data.startswith((XLSX, XLS)):
        rows, sheets, name = read_sheet(data, sheet, notes)
        return Contents(rows, sheets=tuple(sheets), sheet=name)
    if not data.strip():
        raise InputError("reading.empty")
    content, found = text.decode(data, encoding)
    if encoding is None and not found.lower().startswith("utf") and not data.isascii():
        notes.append(Message("reading.encoding", {"encoding": found}))
    if is_arff(content):
        return Contents(declared=read_arff(content), encoding=found)
    if "\n" not in content.strip() and not score:  # one case may stand alone, but no table
        raise InputError("reading.one_line" if content.strip() else "reading.empty")
    rows, separator = text.split(content, separator, score)
    return Contents(rows, separator=separator, encoding=found)


def built_in(source: object) -> Path | None:
    """The file of the built-in data set of this name, unless the user has a file of that name."""
    from dtcore.datasets import FOLDER, datasets  # which reads its tables with this package

    if isinstance(source, str) and not os.path.isfile(source) and source in datasets():  # noqa: PTH113
        return FOLDER / f"{source}.csv"
    return None


def bytes_of(path: Path) -> bytes:
    try:
        with path.expanduser().open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        from difflib import get_close_matches

        from dtcore.datasets import datasets

        close = get_close_matches(path.stem, datasets(), cutoff=0.5) or list(datasets())[:3]
        raise InputError("reading.no_file", path=str(path), names=close) from None
    except (OSError, ValueError, RuntimeError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        raise InputError("reading.cannot_open", path=str(path)[:200], reason=reason) from None


def _gunzip(packed: bytes) -> bytes:
    try:
        data = gzip.GzipFile(fileobj=io.BytesIO(packed)).read(MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise InputError("reading.damaged_gzip") from None
    if len(data) > MAX_BYTES:
        raise InputError("reading.unpacks_too_large", limit=MAX_BYTES // MB)
    return data
