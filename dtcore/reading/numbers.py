"""Numbers as people write them: 1,234.5 or 1.234,5, 45%, $20, 125K, full-width digits."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from dtcore.reading.cells import MISSING
from dtcore.table import Floats

NOT_AVAILABLE = frozenset({"na", "n/a", "#n/a", "<na>", "nan", "null"})  # missing, but only among numbers
CODE = re.compile(r"0\d+|\d{17,}")  # 01 is a label, and so are more digits than a float can hold

UNITS = r"%|‰|[kK]|°[CF]?|kg|[mck]m|万?元|万|岁"
_DIGITS = {
    ".": r"(?:[1-9]\d{0,2}(?:[, '’]\d{3})+|\d+)(?:\.\d*)?|\.\d+",
    ",": r"(?:[1-9]\d{0,2}(?:[. '’]\d{3})+|\d+)(?:,\d+)?",
}
_NUMBER = {
    mark: re.compile(rf"([+-]?)(?:[$€£¥] ?)?((?:{digits})(?:[eE][+-]?\d+)?) ?(?:[$€£¥]|({UNITS}))?")
    for mark, digits in _DIGITS.items()
}
_TO_PYTHON = {".": str.maketrans("", "", ", '’"), ",": str.maketrans(",", ".", ". '’")}
_NOT_PLAIN = re.compile(r"[^0-9.eE+\- ?\n]")
_HAS_CODE = re.compile(r"\n *(?:0\d|\d{17})")


def parse(text: str, decimal: str = ".") -> tuple[float, str] | None:
    """The number and its unit; None if the text is no number.

    >>> parse("1,234.5"), parse("1.234,5", decimal=","), parse("４５％"), parse("0-10")
    ((1234.5, ''), (1234.5, ''), (45.0, '%'), None)
    """
    if len(text) > 400:
        return None
    if not text.isascii():
        if any(character.isdigit() and not character.isdecimal() for character in text):
            return None  # 10² is not 102
        text = unicodedata.normalize("NFKC", text).replace("−", "-")
    match = _NUMBER[decimal].fullmatch(text)
    if not match:
        return None
    number = float(match[1] + match[2].translate(_TO_PYTHON[decimal]))
    unit = "K" if match[3] == "k" else match[3] or ""
    return (number, unit) if math.isfinite(number) else None


def is_number(text: str) -> bool:
    return bool(parse(text) or parse(text, ","))


def plain_numbers(texts: Sequence[str]) -> Floats | None:
    """The quick way for the usual column: nothing but numbers as Python writes them, and missing cells."""
    joined = "\n" + "\n".join(texts)
    if _NOT_PLAIN.search(joined) or _HAS_CODE.search(joined):
        return None
    try:
        numbers = np.array([math.nan if text in MISSING else float(text) for text in texts])
    except ValueError:
        return None
    return None if np.isinf(numbers).any() or np.isnan(numbers).all() else numbers


def decimal_mark(texts: Sequence[str]) -> str | None:
    """The decimal mark that these texts show; None if they could have either, as 1,234 could."""
    marked = [text for text in texts if "," in text or "." in text][:1000]
    point, comma = (sum(parse(text, mark) is not None for text in marked) for mark in ".,")
    return "." if point > comma else "," if comma > point else None


@dataclass(frozen=True)
class Numbers:
    """The values of a column, read as numbers."""

    numbers: Floats  # NaN for a word, and for NA
    words: list[int]  # which values are neither a number nor NA
    unit: str = ""


def read_numbers(values: Sequence[str], decimal: str) -> Numbers:
    """All numbers of a column must share one unit: among 45% and 50%, 0.55 is a stray."""
    if decimal == "." and (plain := plain_numbers(values)) is not None and not np.isnan(plain).any():
        return Numbers(plain, [])
    parsed = [parse(value, decimal) for value in values]
    units = Counter(pair[1] for pair in parsed if pair and pair[0])
    unit = units.most_common(1)[0][0] if units else ""
    numbers = np.array([pair[0] if pair and (pair[1] == unit or not pair[0]) else np.nan for pair in parsed])
    unread = np.flatnonzero(np.isnan(numbers)).tolist()
    return Numbers(numbers, [code for code in unread if values[code].lower() not in NOT_AVAILABLE], unit)
