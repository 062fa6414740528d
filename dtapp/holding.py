"""The Pruning page's menus: a rule's own settings, and where the validation rows come from."""

import re
import unicodedata
from collections.abc import Callable, Collection
from itertools import groupby
from typing import Any

import streamlit as st

from dtapp import options, session
from dtapp.desk import Desk
from dtapp.widgets import action, bound
from dtcore.editing import append_held, hold_rows
from dtcore.fitting import with_validation_rows
from dtcore.messages import InputError, Message, Words, catalogue
from dtcore.reading import read_cases
from dtcore.settings import Settings

OWN_SETTINGS = {
    "validation-pre": (),
    "validation-post": ("prune_ties",),
    "loss": ("alpha",),
    "cost-complexity": ("ccp_alpha", "ccp_cost"),
    "error": ("confidence", "error_limit", "subtree_raising", "collapse"),
}


class PruningWords(Words):
    """The names of the settings, with those that only pruning has."""

    def __call__(self, key: str | Message, /, **blanks: Any) -> str:
        name = key.removeprefix("settings.") if isinstance(key, str) else None
        return super().__call__(
            f"pruning_settings.{name}" if name in catalogue(self.lang, "pruning_settings") else key, **blanks
        )


def fields(
    key: str, names: Collection[str], settings: Settings, say: Words, change: Callable[[str, Any], object]
) -> None:
    options.fields(key, names, settings, PruningWords(say.lang), change)


def rows_typed(text: str, rows: int) -> set[int]:
    """
    >>> sorted(rows_typed("2，4 - 6", 10))
    [1, 3, 4, 5]
    """
    text, typed = re.sub(r"\s*[-–~]\s*", "-", unicodedata.normalize("NFKC", text)), set[int]()
    for word in set(re.findall(r"[^\s,;、]+", text)):
        found = re.fullmatch(r"(\d{1,9})(?:-(\d{1,9}))?", word)
        first, last = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
        if not 1 <= first <= last <= rows:
            raise InputError("pruning.bad_rows", word=word[:20], rows=rows)
        typed.update(range(first - 1, last))
    return typed


def rows_text(rows: Collection[int]) -> str:
    """
    >>> rows_text({1, 3, 4, 5})
    '2, 4-6'
    """
    runs = ([row + 1 for _, row in run] for _, run in groupby(enumerate(sorted(rows)), lambda p: p[1] - p[0]))
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def validation_menu(desk: Desk) -> None:
    say, table, file_key = desk.say, desk.table, f"validation-{len(desk.table)}-{desk.slot}"

    def hold(rows: Collection[int]) -> None:
        if len(table.off.union(rows)) == len(table):
            raise InputError("pruning.all_held")
        desk.edit(hold_rows(table, rows))

    def draw() -> None:
        hold(with_validation_rows(hold_rows(table, ()), desk.settings).held)

    def uploaded() -> None:
        if file := st.session_state[file_key]:
            desk.edit(append_held(table, read_cases(file.getvalue(), table)))

    with st.container(width=540):
        st.caption(say("pruning.marked_in_use" if table.held else "pruning.split_in_use"))
        fields(
            "held",
            ("validation_fraction", "random_state"),
            desk.settings,
            say,
            lambda n, x: desk.change(**{n: x}),
        )
        marked = bound("marked", rows_text(table.held), lambda text: hold(rows_typed(text, len(table))))
        st.text_input(say("pruning.marked"), placeholder="4, 5, 8-13", **marked)
        with st.container(horizontal=True):
            action(desk, say("pruning.mark_split"), draw)
            action(desk, say("pruning.undo"), desk.undo, disabled=not desk.history.done)
        st.file_uploader(
            say("pruning.second_file"), key=file_key, on_change=session.attempt, args=(desk, uploaded)
        )
