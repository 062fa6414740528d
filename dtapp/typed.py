"""A setting's value as it is typed, in the app or after --set."""

import json
from contextlib import suppress
from typing import Any

WORDS = {"": None, "none": None, "null": None, "true": True, "yes": True, "on": True}
WORDS |= {"false": False, "no": False, "off": False}


def setting_value(text: str) -> Any:
    """
    >>> [setting_value(text) for text in ("3", "0.5", "0,5", "1e-3", "None", "True", "Gini", "[1]")]
    [3, 0.5, 0.5, 0.001, None, True, 'gini', [1]]
    """
    word = text.strip().lower()
    for parse, source in (
        (WORDS.__getitem__, word),
        (int, word),
        (float, word.replace(",", ".")),
        (json.loads, text),
    ):
        with suppress(KeyError, ValueError, RecursionError):
            return parse(source)
    return word


def setting_text(value: Any) -> str:
    return "" if value is None else str(value)
