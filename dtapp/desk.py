"""One user's desk: the lesson in hand, its undo history, and their other tables. No Streamlit here."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from dtcore.datasets import datasets
from dtcore.explain.style import Style
from dtcore.fitting import Fit, fit
from dtcore.lesson import Lesson, built_in, from_json
from dtcore.messages import InputError, Message, Words
from dtcore.settings import METHODS, Settings, settings_for
from dtcore.table import Table
from dtcore.walk import last_step, same_place

MOST_UNDOS, MOST_CELLS_UNDONE, MOST_FITS = 100, 20_000_000, 6
# What makes a method that method. A change to one of these is dropped when another method is chosen.
DEFINING = {
    name for preset in METHODS.values() for name, x in vars(preset).items() if x != vars(Settings())[name]
}

shared_fit = lru_cache(maxsize=200)(fit)  # only for built-in tables, which a whole class opens at once


@dataclass
class Shelved:
    """A table of the user's that is not in hand. One from the browser stays JSON until it is wanted."""

    title: str
    lesson: Lesson | str


@dataclass
class History:
    original: Table
    done: list[Table] = field(default_factory=list)
    undone: list[Table] = field(default_factory=list)


class Desk:
    def __init__(self, lesson: Lesson, style: Style) -> None:
        self.style = style
        self.shelf: dict[str, Shelved] = {}
        self.error: Message | None = None  # why the last thing that the user did was refused
        self._take(lesson, None)

    def _take(self, lesson: Lesson, slot: str | None) -> None:
        self.lesson = lesson
        self.slot = slot or secrets.token_hex(4)  # its name on the shelf, should it become the user's own
        self.history = History(built_in(lesson.origin).table if lesson.origin else lesson.table)
        self.before: Fit | None = None  # the trees before the last edit
        self._stepped: tuple[Table, Fit] | None = None  # what `lesson.step` counts the nodes of
        self._fits: dict[tuple[Table, Settings], Fit | Message] = {}

    # What is in hand

    @property
    def say(self) -> Words:
        return self.style.say

    @property
    def table(self) -> Table:
        return self.lesson.table

    @property
    def method(self) -> str:
        return self.lesson.method

    @property
    def changes(self) -> Mapping[str, Any]:
        return self.lesson.changes

    @property
    def settings(self) -> Settings:
        return self.lesson.settings

    @property
    def dataset(self) -> str | None:
        """The name of the built-in data set, as long as it is not edited."""
        return self.lesson.dataset

    @property
    def key(self) -> str:
        """What `choose` knows the table by."""
        return self.dataset or self.slot

    @property
    def title(self) -> str:
        return self.lesson.title(self.say)

    @property
    def fit(self) -> Fit:
        """The grown and the pruned tree. Raises InputError if the table and the settings give none."""
        return self.fit_with(self.settings)

    def fit_with(self, settings: Settings) -> Fit:
        key = self.table, settings
        try:
            found = self._fits.pop(key, None) or (shared_fit if self.dataset else fit)(*key)
        except InputError as error:  # kept too: spending the whole budget once is enough
            found = error.message
        self._fits = dict([*self._fits.items(), (key, found)][-MOST_FITS:])
        if isinstance(found, Message):
            raise InputError(found.key, **found.blanks)
        return found

    @property
    def step(self) -> int:
        """The walkthrough's step. After a change it follows its node into the new tree."""
        now, step = self.fit, self.lesson.step
        if self._stepped and self._stepped[1] is not now:
            step = same_place(self._stepped[1], step, now, edited=self._stepped[0] is not self.table)
        self.go(step)
        return self.lesson.step

    def go(self, step: int) -> None:
        self._stepped = self.table, self.fit
        self.lesson = replace(self.lesson, step=max(0, min(step, last_step(self._stepped[1]))))

    # Taking another table. The one in hand goes on the shelf, so no edit is ever discarded.

    def open(self, lesson: Lesson, slot: str | None = None) -> None:
        if not self.dataset:
            self.shelf[self.slot] = Shelved(self.title, self.lesson)
        self.shelf.pop(slot or "", None)
        self._take(lesson, slot)

    def open_table(self, name: str, table: Table) -> None:
        """With the method in use, unless that can't predict a number."""
        suits = not table.is_regression or METHODS[self.method].choose_by == "gain"
        self.open(Lesson(name, table, self.method if suits else "cart"))

    def choose(self, key: str) -> None:
        """Take a table from the shelf, or a built-in one."""
        if key in self.shelf:
            lesson = self.shelf[key].lesson
            self.open(from_json(lesson) if isinstance(lesson, str) else lesson, key)
        elif key != self.slot:
            self.open(built_in(key))

    def choices(self) -> dict[str, str]:
        """The titles of all the tables to choose from, the user's own first."""
        own = {key: shelved.title for key, shelved in self.shelf.items()}
        own |= {} if self.dataset else {self.slot: self.title}
        titles: dict[str, str] = {}
        for key, title in own.items():
            alike = sum(own[other] == title for other in titles)
            titles[key] = f"{title} ({alike + 1})" if alike else title
        return titles | {name: dataset.title[self.style.lang] for name, dataset in datasets().items()}

    # Changing how the tree is grown

    def set_method(self, method: str) -> None:
        kept = {name: value for name, value in self.changes.items() if name not in DEFINING}
        self.lesson = replace(self.lesson, method=settings_for(method, {}).method, changes=kept)
        self.before = None

    def change(self, **changes: Any) -> None:
        self.set_changes({**self.changes, **changes})

    def set_changes(self, changes: Mapping[str, Any]) -> None:
        """Bad settings are refused, and those that equal the method's own are not kept as changes."""
        if changes:
            wanted, preset = (settings_for(self.method, c, self.table.is_regression) for c in (changes, {}))
            # By repr, since 1 is a number of rows where 1.0 is a fraction.
            changes = {n: vars(wanted)[n] for n in changes if repr(vars(wanted)[n]) != repr(vars(preset)[n])}
        self.lesson, self.before = replace(self.lesson, changes=changes), None

    # Editing

    def edit(self, table: Table) -> None:
        if table is not self.table:
            most = max(3, min(MOST_UNDOS, MOST_CELLS_UNDONE // table.size))
            self.history.done, self.history.undone = [*self.history.done, self.table][-most:], []
            self._show(table)

    def undo(self) -> None:
        if self.history.done:
            self.history.undone.append(self.table)
            self._show(self.history.done.pop())

    def redo(self) -> None:
        if self.history.undone:
            self.history.done.append(self.table)
            self._show(self.history.undone.pop())

    def reset(self) -> None:
        self.edit(self.history.original)

    def _show(self, table: Table) -> None:
        self.before = self._stepped[1] if self._stepped else None
        self.lesson = replace(self.lesson, table=table)
