"""Weka's ARFF format, whose declarations leave nothing to guess."""

import math
import re
from collections.abc import Sequence

import numpy as np

from dtcore.messages import InputError
from dtcore.reading.cells import short
from dtcore.reading.limits import check_shape
from dtcore.reading.numbers import plain_numbers
from dtcore.table import Column

_QUOTED = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
_TOKEN = re.compile(rf"{_QUOTED}|[^,\s][^,]*")
_WORD = re.compile(rf"{_QUOTED}|[^,\s]+")
_COMMENT = re.compile(rf"({_QUOTED})|(?<!\S)%.*")
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.+)", re.IGNORECASE)
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}


def is_arff(text: str) -> bool:
    return bool(re.match(r"(?:\s|%[^\n]*+)*+@(relation|attribute)\s", text[:1_000_000], re.IGNORECASE))


def read_arff(text: str) -> list[Column]:
    start = re.search(r"^[ \t]*@data\b", text, re.IGNORECASE | re.MULTILINE)
    if not start:
        raise InputError("reading.arff_no_data")
    head, body = text[: start.start()], text[start.end() :]
    check_shape(rows=body.strip().count("\n") + 1 - body.count("\n%"))
    declared: list[Column] = []
    for number, line in _lines(head, 1):
        if not line.lower().startswith("@relation"):
            declared.append(_declaration(line, number))
            check_shape(columns=len(declared))
    lines = _lines(body, head.count("\n") + 1)
    if not lines or not declared:
        raise InputError("reading.no_rows")
    rows = [_row(line, number, len(declared)) for number, line in lines]
    numbers = [number for number, _ in lines]
    return [_filled(c, tokens, numbers) for c, tokens in zip(declared, zip(*rows, strict=True), strict=True)]


def _lines(text: str, first: int) -> list[tuple[int, str]]:
    lines = (_COMMENT.sub(r"\1", line) if "%" in line else line for line in text.split("\n"))
    return [(number, line) for number, line in enumerate(map(str.strip, lines), first) if line]


def _declaration(line: str, number: int) -> Column:
    if match := _ATTRIBUTE.fullmatch(line):
        name, kind, no_cells = _unquote(match[1]), match[2], np.empty(0)
        if kind.startswith("{") and kind.endswith("}"):
            values = tuple(dict.fromkeys(map(_unquote, _tokens(kind[1:-1]))))
            return Column(name, "nominal", no_cells, values, declared=True)
        if re.match(r"(numeric|real|integer)\b", kind, re.IGNORECASE):
            return Column(name, "numeric", no_cells)
        if re.match(r"(string|date)\b", kind, re.IGNORECASE):
            return Column(name, "ignored", no_cells)
    raise InputError("reading.arff_declaration", line=number, text=short(line))


def _tokens(line: str) -> tuple[str, ...]:
    if "," not in line:
        return tuple(_WORD.findall(line))
    return tuple(map(str.strip, _TOKEN.findall(line) if "'" in line or '"' in line else line.split(",")))


def _row(line: str, number: int, width: int) -> tuple[str, ...]:
    if line.endswith("}"):
        raise InputError("reading.arff_sparse", line=number)
    tokens = _tokens(line.rstrip(","))
    if len(tokens) != width:
        raise InputError("reading.arff_ragged", line=number, cells=len(tokens), width=width)
    return tokens


def _unquote(token: str) -> str:
    if len(token) > 1 and token[0] == token[-1] and token[0] in "'\"":
        return re.sub(r"\\(.)", lambda match: _ESCAPES.get(match[1], match[1]), token[1:-1])
    return token


def _filled(column: Column, tokens: Sequence[str], lines: list[int]) -> Column:
    """Only a bare ? is missing; in quotation marks it is a value."""
    if column.kind == "ignored":
        return Column.of_texts(column.name, (None if t == "?" else _unquote(t) for t in tokens), "ignored")
    if column.kind == "numeric" and (numbers := plain_numbers(tokens)) is not None:
        return Column(column.name, "numeric", numbers)
    position = {value: float(code) for code, value in enumerate(column.values)}
    cells = {"?": math.nan}
    for token in dict.fromkeys(tokens):
        if token != "?":
            cell = position.get(_unquote(token)) if column.declared else _number(_unquote(token))
            if cell is None:
                line = lines[tokens.index(token)]
                raise InputError("reading.arff_value", line=line, text=short(token), column=column.name)
            cells[token] = cell
    return column.with_cells(np.fromiter(map(cells.__getitem__, tokens), float, len(tokens)))


def _number(text: str) -> float | None:
    try:
        return None if math.isinf(number := float(text)) else number
    except ValueError:
        return None
