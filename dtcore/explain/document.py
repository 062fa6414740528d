"""What an explanation is made of. All text here is plain: each renderer escapes it for its own format."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from dtcore.tree import Tree


@dataclass(frozen=True)
class Name:
    """A user's word inside a formula."""

    text: str


@dataclass(frozen=True)
class Sub:
    index: Math


@dataclass(frozen=True)
class Frac:
    top: Math
    bottom: Math


@dataclass(frozen=True)
class Root:
    inside: Math


# A plain string in a formula is our own: digits, symbols and signs such as −, ×, Σ, log₂ and ².
Math = str | Name | Sub | Frac | Root | tuple["Math", ...]


@dataclass(frozen=True)
class Formula:
    """A chain of equal things, such as the symbol, the definition, the numbers put in, and the value."""

    sides: Sequence[Math]


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 2


@dataclass(frozen=True)
class Para:
    text: str
    role: Literal["plain", "verdict", "note"] = "plain"


@dataclass(frozen=True)
class Bar:
    """A number in a grid, with a bar of this share of the cell's width behind it."""

    text: str
    share: float


Cell = str | Bar | Formula


Role = Literal["plain", "best", "faint"]


@dataclass(frozen=True)
class Row:
    cells: Sequence[Cell]
    role: Role = "plain"
    key: str | None = None  # on a page, a row with a key can be clicked


@dataclass(frozen=True)
class Grid:
    header: Sequence[str]
    rows: Sequence[Row]
    key_column: int | None = None  # the column that decides


@dataclass(frozen=True)
class Chart:
    """Lines over one x axis. Only HTML draws it, so a grid or a sentence carries the same facts."""

    x_label: str
    y_label: str
    x: Sequence[float]
    lines: dict[str, Sequence[float]]
    marked: float | None = None  # an x to point out
    stepped: bool = False  # each y holds until the next x


@dataclass(frozen=True)
class Code:
    text: str
    lit: frozenset[int] = field(default_factory=frozenset)  # lines to highlight


@dataclass(frozen=True)
class Picture:
    tree: Tree


Block = Heading | Para | Formula | Grid | Chart | Code | Picture


def joined(separator: str, terms: Sequence[Math], most: int = 12) -> Math:
    """Terms with a sign between them. Of a very long sum, only the start and the end."""
    shown = terms if len(terms) <= most else [*terms[: most - 2], "⋯", terms[-1]]
    return tuple(part for term in shown for part in (separator, term))[1:]
