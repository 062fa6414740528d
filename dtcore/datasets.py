"""The built-in data sets, as `datasets/index.toml` lists them."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from dtcore.messages import InputError
from dtcore.reading import read_table
from dtcore.table import Table

_INSTALLED = Path(__file__).parent / "data"
FOLDER = _INSTALLED if _INSTALLED.is_dir() else Path(__file__).parents[1] / "datasets"


@dataclass(frozen=True)
class Dataset:
    """The three texts are keyed by language."""

    name: str
    title: dict[str, str]
    teaches: dict[str, str]
    credit: dict[str, str]
    method: str
    settings: dict[str, Any] = field(default_factory=dict)  # those of the book's example
    validation: str | None = None  # the data set that holds its validation rows


@cache
def datasets() -> dict[str, Dataset]:
    index = tomllib.loads((FOLDER / "index.toml").read_text(encoding="utf-8"))
    return {name: Dataset(name, **entry) for name, entry in index.items()}


@cache
def load(name: str) -> Table:
    if name not in datasets():
        raise InputError("reading.unknown_dataset", name=name, names=list(datasets()))
    return read_table(FOLDER / f"{name}.csv", encoding="utf-8")
