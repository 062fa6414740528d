"""Every sentence, in every language, and the error that carries one.

The key "topic.name" is the entry `name` of `lang/<language>/<topic>.toml`.
"""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any

FOLDER = Path(__file__).parent / "lang"
LANGUAGES = {"en": "English", "zh": "中文"}


@cache
def catalogue(lang: str, topic: str) -> dict[str, Any]:
    return tomllib.loads((FOLDER / lang / f"{topic}.toml").read_text(encoding="utf-8"))


@dataclass(frozen=True)
class Message:
    """A sentence whose language is not chosen yet."""

    key: str
    blanks: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Words(Formatter):
    """The sentences of one language, as plain text.

    A blank takes any value, a list of them or a Message; `{n:row|rows}` picks the plural.

    >>> Words("en")("common.rows", n=1), Words("en")("common.rows", n=14), Words("zh")("common.rows", n=14)
    ('1 row', '14 rows', '14 行')
    """

    lang: str = "en"

    def __call__(self, key: str | Message, /, **blanks: Any) -> str:
        if isinstance(key, Message):
            return self(key.key, **key.blanks)
        topic, name = key.split(".", 1)
        return self.vformat(catalogue(self.lang, topic)[name], (), blanks)

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, Message):
            return self(value)
        if isinstance(value, list | tuple):
            return self("common.comma").join(self.format_field(item, format_spec) for item in value)
        if "|" in format_spec:
            singular, plural = format_spec.split("|")
            return f"{value} {singular if str(value) == '1' else plural}"
        return format(value, format_spec)


class InputError(ValueError):
    """Something the user gave cannot be used. The message names the cause and the place."""

    def __init__(self, key: str, /, **blanks: Any) -> None:
        super().__init__(key)
        self.message = Message(key, blanks)

    def __str__(self) -> str:
        return Words("en")(self.message)
