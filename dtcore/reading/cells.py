"""Cells as text: what is missing, and which spellings are one value."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from dtcore.messages import Message
from dtcore.table import Column, Floats, number_text

MISSING = frozenset({"", "?", "？"})
SHOWN = 5  # how many examples a message lists

_CONTROLS = [code for code in range(32) if chr(code) not in "\t\n"]
_INVISIBLE = dict.fromkeys([*_CONTROLS, 0x7F, 0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF], "") | {0xA0: " "}
_COLOURS = re.compile(r"\x1b\[[0-9;]*m")  # as copied from a terminal
_STRAIGHT = str.maketrans("‘’“”–—", "''\"\"--")  # undoes a word processor's autocorrection
_GENOTYPE = re.compile(r"(?:([a-z])\1)+")  # AA, Aa, AaBb: here the letter case is the value
# Text that a spreadsheet would run, or the reader take for missing, is saved behind an apostrophe.
NEEDS_APOSTROPHE = re.compile(r"'*(?:[=@]|[+-].|[?？]$)", re.DOTALL)


def tidy(text: str) -> str:
    """The text without the characters that nobody can see."""
    if text.isascii() and text.isprintable():
        return text.strip()
    return unicodedata.normalize("NFC", _COLOURS.sub("", text).translate(_INVISIBLE)).strip()


def value_of(text: str) -> str | None:
    """What a cell holds; None if it is missing.

    >>> [value_of(text) for text in (" yes ", "?", "None", "'=1+1")]
    ['yes', None, 'None', '=1+1']
    """
    text = tidy(text)
    return None if text in MISSING else without_apostrophe(text)


def without_apostrophe(text: str) -> str:
    return text[1:] if text.startswith("'") and NEEDS_APOSTROPHE.match(text) else text


def spelling(text: str) -> str:
    """What all spellings of one value share: case, width, spacing, curly quotes and a full stop aside.

    >>> {spelling(text) for text in ("Yes", "yes.", "ＹＥＳ")}, spelling("Aa")
    ({'yes'}, 'Aa')
    """
    plain = " ".join(unicodedata.normalize("NFKC", text).translate(_STRAIGHT).split())
    if plain[-2:-1].isalnum():
        plain = plain.rstrip(".。")
    return plain if _GENOTYPE.fullmatch(plain.casefold()) else plain.casefold()


def text_column(name: str, texts: Sequence[str]) -> Column:
    """A nominal column of cells as they stand in a file."""
    position = {text: code for code, text in enumerate(dict.fromkeys(texts))}
    cells = np.fromiter(map(position.__getitem__, texts), float, len(texts))
    return relabel(Column(name, "nominal", cells), map(value_of, position))


def look_up(codes: Floats, entries: Floats | Sequence[float]) -> Floats:
    """The entry for each code; a missing cell stays missing."""
    return np.append(entries, np.nan)[np.where(np.isnan(codes), -1, codes).astype(np.intp)]


def relabel(column: Column, labels: Iterable[str | None]) -> Column:
    """Give each value a new label. Equal labels become one value, and None becomes missing."""
    new = Column.of_texts(column.name, labels)
    return replace(column, cells=look_up(column.cells, new.cells), values=new.values)


def frequencies(column: Column) -> list[int]:
    """How many cells hold each value."""
    known = column.cells[~np.isnan(column.cells)]
    return np.bincount(known.astype(np.intp), minlength=len(column.values)).tolist()


def as_text(column: Column) -> Column:
    """A column of numbers as a nominal one."""
    if not column.holds_numbers:
        return column
    known = ~np.isnan(column.cells)
    numbers, codes = np.unique(column.cells[known], return_inverse=True)
    cells = np.full(len(known), np.nan)
    cells[known] = codes
    return Column(column.name, "nominal", cells, tuple(map(label_of, numbers.tolist()))).with_cells(cells)


def label_of(number: float) -> str:
    """`number_text`, with a short cut for the columns of a million row numbers."""
    return str(int(number)) if number.is_integer() and abs(number) < 1e16 else number_text(number)


def merge_spellings(column: Column, notes: list[Message]) -> Column:
    """Write each value in its commonest spelling, unless that would leave a single value."""
    keys = [spelling(value) for value in column.values]
    if column.declared or len(set(keys)) in (1, len(keys)):
        return column
    groups: dict[str, dict[str, int]] = {}
    for key, value, count in zip(keys, column.values, frequencies(column), strict=True):
        groups.setdefault(key, {})[value] = count
    usual = {key: max(group, key=group.__getitem__) for key, group in groups.items()}
    merged = [
        Message("reading.spellings", {"spellings": quoted(group), "value": usual[key]})
        for key, group in groups.items()
        if len(group) > 1
    ]
    notes.append(Message("reading.merged", {"column": column.name, "groups": some(merged)}))
    return relabel(column, [usual[key] for key in keys])


def some(items: Sequence[object]) -> list[object]:
    """The first few items, for a message."""
    return [*items[:SHOWN], "…"] if len(items) > SHOWN else list(items)


def short(text: str) -> str:
    """The start of a text, on one line, for a message."""
    line = " ".join(text[:200].split())
    return line if len(line) <= 40 else line[:40] + "…"


def quoted(texts: Iterable[str]) -> list[Message]:
    return [Message("reading.quoted", {"text": short(text)}) for text in texts]
