"""Each column's kind: guessed, or changed to the one that the user names."""

import re
from dataclasses import replace
from typing import get_args

import numpy as np

from dtcore.messages import InputError, Message
from dtcore.reading.cells import as_text, frequencies, look_up, merge_spellings, short, some, spelling
from dtcore.reading.numbers import CODE, Numbers, decimal_mark, read_numbers
from dtcore.table import Column, Kind

KINDS: tuple[Kind, ...] = get_args(Kind)
MAX_CLASSES = 10  # a target with more different whole numbers than this is a quantity

_IDENTIFIER = re.compile(
    r"(.*[ _.-])?(id|no|nr|name)|[rut]id|#|index|idx|row|number|num|instance|example|sample|unnamed: \d+"
    r"|.*(编号|序号|学号|工号|編號|序號|姓名|名称|名字|[^a-z]id)|样本|样例"
)
_FAILED_NUMBER = re.compile(r"[+-]?inf(inity)?|#[A-Z/0]+[!?]", re.IGNORECASE)
_MEASURE = re.compile(
    r"[xt]_?\d*|(.*[ _])?(hours?|age|years?|size|dose|temp\w*)([ _(].*)?|年龄|.*(时长|小时|年限)"
)


def guess_kind(column: Column, notes: list[Message], doubts: list[Message], decimal: str = ".") -> Column:
    """Numeric or nominal; or ignored, with a doubt, where a stray word spoils a column of numbers."""
    if column.holds_numbers or column.declared:
        return column
    column = replace(column, kind="nominal")
    read = _read(column, decimal)
    counts = np.array(frequencies(column), dtype=np.intp)
    is_number = ~np.isnan(read.numbers)
    numbers, words = int(counts[is_number].sum()), int(counts[read.words].sum())
    if numbers and words and all(_FAILED_NUMBER.fullmatch(column.values[code]) for code in read.words):
        doubts.append(Message("reading.stray_words", _strays(column, read)))
        return replace(column, kind="ignored")
    if numbers > words and not any(CODE.fullmatch(value) for value in column.values):
        if not words:
            return _numeric(column, read, notes, decimal)
        # "2, 4, more" is a scale of categories, and ticket numbers of which many hold letters are labels.
        rare = words == 1 or words <= 0.02 * numbers
        labels = len(read.words) > 10 and words > 0.1 * numbers
        if numbers >= 3 and (rare or (is_number.sum() > 6 and not labels)):
            doubts.append(Message("reading.stray_words", _strays(column, read)))
            return replace(column, kind="ignored")
        notes.append(Message("reading.numbers_and_words", {"column": column.name}))
    return merge_spellings(column, notes)


def with_kind(column: Column, kind: str, notes: list[Message], decimal: str = ".") -> Column:
    """The column as this kind, or an InputError that names the cell in the way."""
    if kind not in KINDS:
        raise InputError("reading.unknown_kind", column=column.name, kind=str(kind), kinds=KINDS)
    if kind == "ignored":
        return replace(as_text(column), kind="ignored")
    if kind == "nominal":
        return merge_spellings(replace(as_text(column), kind="nominal"), notes)
    if not column.holds_numbers:
        read = _read(column, decimal)
        if np.isin(column.cells, read.words).any():
            raise InputError("reading.not_numbers", **_strays(column, read))
        column = _numeric(column, read, notes, decimal)
    if kind == "numeric":
        return replace(column, kind="numeric")
    check_counts(column)
    return replace(column, kind="count")


def check_counts(column: Column) -> None:
    cells = column.cells
    wrong = np.flatnonzero(~((cells >= 0) & (cells <= 2**53) & (cells == np.floor(cells))))
    if len(wrong):
        raise InputError("reading.not_counts", column=column.name, row=int(wrong[0]) + 1)


def as_target(column: Column) -> Column:
    """A few whole numbers, each used again and again, are classes; other numbers are a quantity."""
    if not column.holds_numbers:
        return replace(column, kind="nominal")
    known = column.cells[~np.isnan(column.cells)]
    if (known == np.floor(known)).all() and len(np.unique(known)) <= min(MAX_CLASSES, len(column.cells) / 2):
        return as_text(column)
    return replace(column, kind="numeric")


def is_identifier(column: Column, first: bool) -> bool:
    """Whether the column numbers or names the rows instead of describing them."""
    rows, name = len(column.cells), spelling(column.name)
    named = bool(_IDENTIFIER.fullmatch(name)) or column.name.endswith(("ID", "Id"))
    if rows < 2:
        return False
    if column.kind == "nominal":
        if named:
            return len(column.values) >= 0.9 * rows  # two animals of the zoo may share a name
        stems = {value.rstrip("0123456789") for value in column.values[:10]}  # D1, D2, D3
        return len(column.values) == rows and rows >= (3 if first and len(stems) == 1 else 6)
    known = column.cells[~np.isnan(column.cells)] if named or first else column.cells
    if named:
        return bool((known == np.floor(known)).all()) and len(np.unique(known)) >= 0.9 * rows
    if _MEASURE.fullmatch(name) or len(known) < (4 if first else 10) or known[0] not in (0, 1):
        return False
    return bool(known[1] == known[0] + 1 and (np.diff(known) == 1).all())


def _read(column: Column, decimal: str) -> Numbers:
    return read_numbers(column.values, decimal_mark(column.values) or decimal)


def _numeric(column: Column, read: Numbers, notes: list[Message], decimal: str) -> Column:
    if read.unit:
        notes.append(Message("reading.unit", {"column": column.name, "unit": read.unit}))
    if decimal_mark(column.values) is None:
        for code, value in enumerate(column.values):
            if "," in value or (decimal == "," and "." in value):
                blanks = {"column": column.name, "text": value, "number": f"{read.numbers[code]:.15g}"}
                notes.append(Message("reading.decimal_guess", blanks))
                break
    return Column(column.name, "numeric", look_up(column.cells, read.numbers))


def _strays(column: Column, read: Numbers) -> dict[str, object]:
    rows = np.flatnonzero(np.isin(column.cells, read.words))[:10].tolist()
    cells = [Message("reading.cell", {"row": row + 1, "text": short(column.text(row) or "")}) for row in rows]
    return {"column": column.name, "cells": some(cells)}
