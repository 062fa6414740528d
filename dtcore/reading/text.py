"""From the bytes of a text file to rows of cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import islice

from dtcore.messages import InputError
from dtcore.reading.limits import check_shape

Row = tuple[str, ...]

# Fewer candidates make fewer mistakes on a short file.
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030", "big5", "cp1252")
# Each separator's name and the character that the csv module splits at. The earlier one wins a tie.
SEPARATORS = {
    "tab": "\t",
    "tabs": "\t",  # a run of tabs that lines the columns up
    "semicolon": ";",
    "bar": "|",
    "comma": ",",
    "wide_comma": "，",
    "any_comma": ",",  # both commas, as typed while switching input methods
    "wide_semicolon": "；",
    "gaps": "\t",  # two spaces or more, so that a value may hold single ones
    "spaces": " ",
    "list_comma": "、",
}
_ALIASES = {"\t": "tab", "\\t": "tab", " ": "spaces", "space": "spaces", ",": "comma", ";": "semicolon"}
_ALSO_IN_VALUES = ("gaps", "spaces", "list_comma")
_NO_TABLE = re.compile(r'\s*(\[\s*[\[{]|\{\s*"|\{\\rtf|<(\?xml|!doctype|html|table|svg)\b)', re.IGNORECASE)
_RULE = re.compile(r"^(?=.*(?:---|===|\|[ :]*--|:-))[-=+|: ]+$", re.MULTILINE)  # |---|:--:|
_END = "\uffff"  # a last line, which an unclosed quotation mark would swallow
_BAR = "\ufffe"  # stands for Markdown's \| while a line is split


def decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, with Unix line ends, and its encoding."""
    if encoding is None:
        import chardet

        encoding = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=ENCODINGS)["encoding"]
    if encoding is None:
        raise InputError("reading.not_text")
    try:
        text = data.decode(encoding)
    except (LookupError, ValueError):
        raise InputError("reading.wrong_encoding", encoding=encoding) from None
    return text.lstrip("\ufeff").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n"), encoding


def split(
    text: str, separator: str | None, score: Callable[[list[Row]], float] | None
) -> tuple[list[Row], str]:
    """One row for each line, and the separator: the given one, or the one that splits best."""
    if _NO_TABLE.match(text):
        raise InputError("reading.markup")
    check_shape(rows=text.strip().count("\n"))
    if hint := re.match(r'"?sep=(.)"?[,;\t]*\n', text, re.IGNORECASE):  # Excel's first line
        text, separator = text[hint.end() - 1 :], separator or hint[1]
    if text.startswith("//") or "\n//" in text:
        text = re.sub(r"(?m)(?<=[ \t])//.*", "", text)
    if re.search("--|==|:-", text[:10_000]):
        text = _RULE.sub("", text)
    sample = text.lstrip("\n")[:200_000]
    separator = _known(separator) if separator else _pick(sample, score)
    widths = [sum(map(bool, row)) for row in _head(sample, separator)]
    check_shape(columns=max(widths, default=0))
    if not score and len(widths) > 100 and set(widths) == {1}:  # no need to split the rest
        raise InputError("reading.one_column")
    rows: list[Row] = []
    try:
        rows.extend(_rows(f"{text}\n{_END}", separator))
    except csv.Error:
        raise InputError("reading.long_cell", line=len(rows) + 1) from None
    if rows.pop() != (_END,):
        raise InputError("reading.open_quote", line=len(rows) + 1)
    return rows, separator


def _known(separator: str) -> str:
    separator = _ALIASES.get(separator, separator)
    if separator not in SEPARATORS and (len(separator) != 1 or separator in '"\r\n'):
        raise InputError("reading.unknown_separator", separator=separator, names=list(SEPARATORS))
    return "bar" if separator == "|" else separator


def _pick(sample: str, score: Callable[[list[Row]], float] | None) -> str:
    decimal_commas = not re.search(r"(?<!\d),|,(?!\d)", sample)

    def merit(separator: str) -> tuple[float, float]:
        rows = _head(sample, separator)
        # Cells that end in a comma were split at the space or tab after the real separator.
        widths = Counter(len(row) for row in rows if len(row) > 1 and not row[0].endswith((",", ";")))
        doubtful = separator in _ALSO_IN_VALUES or (decimal_commas and SEPARATORS[separator] == ",")
        return score(rows) if score else 0, max(widths.values(), default=0) * (0.7 if doubtful else 1)

    return max(SEPARATORS, key=merit)


def _head(sample: str, separator: str) -> list[Row]:
    lines = sample.split("\n", 200)[:200]
    try:
        return list(islice(_rows("\n".join(lines), separator), 200))
    except csv.Error:
        return []


def _rows(text: str, separator: str) -> Iterator[Row]:
    if separator in ("tabs", "gaps", "spaces"):
        text = "\n".join(line.strip() for line in text.replace("\u3000", "  ").split("\n"))
    match separator:
        case "tabs":
            text = re.sub(r"\t[ \t]+", "\t", text)
        case "gaps":
            text = re.sub(r"[ \t\xa0]{2,}", "\t", text)
        case "spaces":
            text = text.replace("\t", " ").replace("\xa0", " ")
        case "any_comma":
            text = text.replace("，", ",")
        case "bar":
            text = text.replace("\\|", _BAR)
    rows = csv.reader(
        io.StringIO(text), delimiter=SEPARATORS.get(separator, separator), skipinitialspace=True
    )
    # The cache lets equal cells share one string, which saves most of a large file's memory.
    clean = lru_cache(maxsize=4096)(_markdown_cell if separator == "bar" else str.strip)
    return (tuple(map(clean, row)) for row in rows)


def _markdown_cell(cell: str) -> str:
    return re.sub(r"^\*\*([^*]+)\*\*$", r"\1", cell.strip()).replace(_BAR, "|")
