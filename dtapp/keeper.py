"""What the browser keeps, so that the server need not: the address, and the user's tables in its storage.

A new server session starts from the address alone. The browser then says hello with what it has
stored, and from there on every board that is drawn brings the storage up to date.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from dtapp.desk import Desk, Shelved
from dtcore.explain.style import MOST_DECIMALS, NOTATIONS, Style
from dtcore.lesson import Lesson, built_in, from_json, from_link
from dtcore.messages import LANGUAGES, InputError, Message
from dtcore.settings import settings_for

MOST_CELLS_KEPT = 300_000  # about 2 million characters, of the 5 million that a browser allows


def first_lesson(lang: str) -> Lesson:
    return built_in("job_hopping" if lang == "zh" else "mitchell_playtennis")


def lesson_at(query: Mapping[str, str], lesson: Lesson) -> Lesson:
    """The lesson that an address names."""
    if "lesson" in query:
        lesson = from_link(query["lesson"])
    elif "data" in query:
        lesson = built_in(query["data"])
    if "method" in query:
        lesson = replace(lesson, method=settings_for(query["method"], {}).method)
    step = query.get("step", "")
    return replace(lesson, step=int(step[:12])) if step.isdecimal() else lesson


def link(desk: Desk, step: int) -> str:
    """The query that opens this lesson in any browser."""
    if desk.dataset and not desk.changes:
        return "?" + urlencode(
            {"data": desk.dataset, "method": desk.method, "step": step, "lang": desk.style.lang}
        )
    return "?" + urlencode({"lesson": replace(desk.lesson, step=step).to_link(), "lang": desk.style.lang})


class Keeper:
    def __init__(self, query: Mapping[str, str], locale: str) -> None:
        lang = (query.get("lang") or locale)[:2].lower()
        lang = lang if lang in LANGUAGES else "en"
        self.desk = Desk(first_lesson(lang), Style(lang))
        self.asked_for = query.get("table")  # a table that only the browser has
        self.greeted = False
        self.stored: str | None = None  # the version that the browser last said it holds
        self.removed: list[str] = []
        self.moves: dict[str, list[str]] = {}  # in each of the Practice page's exercises
        self._saved: tuple[Lesson, str, str | None] | None = None
        try:
            self.desk = Desk(lesson_at(query, self.desk.lesson), self.desk.style)
        except InputError as error:
            self.desk.error = error.message

    def hello(self, text: str) -> None:
        """Take in what the browser has stored. If this tab was already at work, go on where it was."""
        desk, self.greeted = self.desk, True
        stored = json.loads(text)
        for slot, (title, lesson) in stored["shelf"].items():
            desk.shelf[slot] = Shelved(str(title), str(lesson))
        if tab := stored["tab"]:
            with suppress(KeyError, TypeError):
                self.moves |= tab["moves"]
                if tab["lang"] in LANGUAGES and tab["notation"] in NOTATIONS:
                    desk.style = Style(
                        tab["lang"], range(MOST_DECIMALS + 1)[tab["decimals"]], tab["notation"]
                    )
        if tab and stored["lesson"]:
            lesson = replace(from_json(stored["lesson"]), step=int(tab["step"]))
            desk.lesson, desk.error = first_lesson("en"), None  # what the address gave is not for the shelf
            desk.open(lesson, tab["slot"])
        elif self.asked_for in desk.shelf:
            method, step = desk.method, desk.lesson.step
            desk.choose(self.asked_for)
            desk.lesson = replace(desk.lesson, method=method, step=step)
        elif tab or self.asked_for:
            desk.error = Message("app.table_elsewhere")

    def remove(self) -> None:
        """Take the table in hand off the desk, and out of the browser."""
        desk, slot = self.desk, self.desk.slot
        desk.open(built_in(desk.lesson.origin) if desk.lesson.origin else first_lesson(desk.style.lang))
        desk.shelf.pop(slot, None)
        self.removed.append(slot)

    def saved(self) -> tuple[str, str | None]:
        """A version that a mere step leaves alone, and the lesson as JSON (None if it is too large)."""
        lesson, old = self.desk.lesson, self._saved
        if not old or vars(old[0]) | {"step": 0} != vars(lesson) | {"step": 0}:
            text = lesson.to_json() if lesson.table.size <= MOST_CELLS_KEPT else None
            self._saved = old = lesson, f"{self.desk.slot}.{hash(text)}", text
        return old[1:]

    def to_keep(self) -> dict[str, Any]:
        desk, style = self.desk, self.desk.style
        version, text = self.saved()
        table = {"data": desk.dataset} if desk.dataset else {"table": desk.slot}
        return {
            "address": "?"
            + urlencode({**table, "method": desk.method, "step": desk.lesson.step, "lang": style.lang}),
            "tab": {
                "slot": desk.slot,
                "step": desk.lesson.step,
                "moves": self.moves,
                **{n: getattr(style, n) for n in ("lang", "decimals", "notation")},
            },
            "version": version,
            "title": None if desk.dataset else desk.title,
            "edited": bool(desk.history.done),
            "removed": self.removed,
            **({} if version == self.stored else {"lesson": text}),
        }
