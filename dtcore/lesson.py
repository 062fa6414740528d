"""A lesson is a table, how its tree is grown and the step reached. It travels as JSON or in a link."""

import base64
import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from dtcore.datasets import datasets, load
from dtcore.editing import append_held
from dtcore.messages import InputError, Words
from dtcore.reading.limits import MAX_BYTES, MB
from dtcore.settings import Choice, Settings, checked, settings_for
from dtcore.table import Table
from dtcore.writing import table_from_json, table_to_json

FORMAT = 1
LONGEST_LINK = 8_000  # characters: what proxies and chat programs let through
MOST_CELLS_IN_LINK = 20_000
MOST_BYTES_IN_LINK = 2 * MB  # unpacked


@dataclass(frozen=True, eq=False)
class Lesson:
    name: str
    table: Table
    method: str = "id3"
    changes: Mapping[str, Any] = field(default_factory=dict)  # to the method's settings, `choices` too
    step: int = 0
    origin: str | None = None  # the built-in data set that the table began as

    @property
    def settings(self) -> Settings:
        return settings_for(self.method, self.changes, self.table.is_regression)

    @property
    def dataset(self) -> str | None:
        """The built-in data set that the table still is."""
        return self.origin if self.origin and self.table is built_in(self.origin).table else None

    def title(self, say: Words) -> str:
        if not self.origin:
            return self.name
        title = datasets()[self.origin].title[say.lang]
        return title if self.dataset else say("lesson.edited", title=title)

    def to_json(self) -> str:
        saved = {
            "format": FORMAT,
            "name": self.name,
            "origin": self.origin,
            "method": self.method,
            "settings": dict(self.changes),
            "step": self.step,
            "table": table_to_json(self.table),
        }
        return json.dumps(saved, ensure_ascii=False, separators=(",", ":"), default=Choice.to_dict)

    def to_link(self) -> str:
        """The lesson as one word that is safe in an address."""
        if self.table.size <= MOST_CELLS_IN_LINK:
            text = self.to_json().encode()
            word = base64.urlsafe_b64encode(zlib.compress(text, 9)).decode().rstrip("=")
            if len(word) <= LONGEST_LINK and len(text) <= MOST_BYTES_IN_LINK:
                return word
        raise InputError("lesson.too_large_for_link")


@cache
def built_in(name: str) -> Lesson:
    """A built-in data set with its method, and its validation rows if it has some."""
    table, dataset = load(name), datasets()[name]
    if dataset.validation:
        table = append_held(table, {column.name: column for column in load(dataset.validation).columns})
    return Lesson(name, table, dataset.method, dataset.settings, origin=name)


def from_json(text: str | bytes) -> Lesson:
    """The text comes from outside, so nothing in it is taken on trust."""
    if len(text) > MAX_BYTES:
        raise InputError("reading.too_large", limit=MAX_BYTES // MB)
    try:
        saved = json.loads(text)
    except (ValueError, RecursionError):
        raise InputError("lesson.not_json") from None
    if not isinstance(saved, dict) or "table" not in saved or type(saved.get("format")) is not int:
        raise InputError("lesson.not_a_lesson")
    if saved["format"] != FORMAT:
        raise InputError("lesson.other_format", found=str(saved["format"])[:20], known=FORMAT)
    for key, kind in (("name", str), ("method", str), ("settings", dict), ("step", int)):
        if type(saved.get(key)) is not kind:
            raise InputError("lesson.damaged", part=key)
    table, origin = table_from_json(saved["table"]), saved.get("origin")
    if not isinstance(origin, str) or origin not in datasets():
        origin = None
    elif table_to_json(built_in(origin).table) == saved["table"]:
        table = built_in(origin).table
    # Each setting is checked by itself. A lesson may hold a method that does not suit its table.
    method = settings_for(saved["method"], {}).method
    changes = {name: checked(name, value) for name, value in saved["settings"].items()}
    name = saved["name"][:200].encode(errors="replace").decode()
    return Lesson(name, table, method, changes, max(saved["step"], 0), origin)


def from_link(word: str) -> Lesson:
    unpacker = zlib.decompressobj()
    try:
        text = unpacker.decompress(base64.urlsafe_b64decode(word + "=="), MOST_BYTES_IN_LINK + 1)
    except (ValueError, zlib.error):
        raise InputError("lesson.damaged_link") from None
    if len(text) > MOST_BYTES_IN_LINK:
        raise InputError("lesson.huge_link", limit=MOST_BYTES_IN_LINK // MB)
    if not unpacker.eof:
        raise InputError("lesson.damaged_link")
    return from_json(text)
