"""The worksheets page: what to make, the button that makes it, and a look at the first sheet."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import streamlit as st

from dtapp.board import Event, board, tag, toggle
from dtapp.desk import Desk
from dtapp.widgets import bound, file_name, plain, save_button
from dtcore.teaching.variants import SAMPLED_ROWS, is_long
from dtcore.teaching.worksheets import MOST_SHEETS, SIDES, Worksheet, class_set, worksheets


@dataclass(frozen=True)
class Order:
    source: str = "generated"
    count: int = 30
    seed: int = 1
    numeric: bool = False


class Printer:
    def __init__(self, desk: Desk) -> None:
        self.desk, self.order, self.side = desk, Order(), SIDES[0]
        self.table = desk.dataset and desk.key  # the last one seen here
        self.made: tuple[object, bytes] = None, b""  # a zip, and all that it depends on

    def say(self, key: str, **blanks: object) -> str:
        return self.desk.say(f"worksheets.{key}", **blanks)

    def sheets(self, count: int) -> Iterator[Worksheet]:
        desk, order = self.desk, self.order
        table = desk.table if order.source == "table" else None
        return worksheets(
            table,
            desk.method,
            count,
            order.seed,
            desk.style,
            desk.changes,
            title=desk.title,
            numeric=order.numeric,
        )

    def field(self, name: str) -> dict[str, Any]:
        def change(value: Any) -> None:
            self.order = replace(self.order, **{name: value})

        return bound(f"sheets-{name}", getattr(self.order, name), change)

    def choices(self) -> None:
        if self.table != self.desk.key:  # whoever takes up another table means to use it
            self.table, self.order = self.desk.key, replace(self.order, source="table")
        say, generated = self.say, self.order.source == "generated"
        sources = {source: say(f"source_{source}") for source in ("generated", "table")}
        st.radio(say("source"), list(sources), format_func=sources.__getitem__, **self.field("source"))
        about = "generated" if generated else "sample" if is_long(self.desk.table) else "table"
        st.caption(plain(say(f"about_{about}", rows=SAMPLED_ROWS)))
        with st.container(horizontal=True):
            st.number_input(say("count"), 1, MOST_SHEETS, **self.field("count"))
            st.number_input(say("seed"), 0, 10**9, help=say("seed_help"), **self.field("seed"))
        st.checkbox(say("numeric"), disabled=not generated, **self.field("numeric"))

    def zip_button(self) -> None:
        """One button at a time: first to make the sheets, then to save them."""
        desk, count, place = self.desk, self.order.count, st.empty()
        wanted = self.order, desk.table, desk.method, desk.changes, desk.style

        def counted() -> Iterator[Worksheet]:
            for n, sheet in enumerate(self.sheets(count), 1):
                place.progress(n / count, self.say("making", n=n, all=count))
                yield sheet

        if self.made[0] != wanted and place.button(self.say("make", n=count), type="primary"):
            try:
                self.made = wanted, class_set(counted(), desk.style)
            finally:
                place.empty()
        if self.made[0] == wanted:
            name = f"worksheets-{self.order.seed}.zip"
            name = name if self.order.source == "generated" else file_name(desk, f"-{name}")
            with place:
                save_button(self.say("save"), name, partial(bytes, self.made[1]), type="primary")
        st.caption(plain(self.say("contents")))

    def preview(self, sheet: Worksheet) -> None:
        def turn(event: Event) -> None:
            self.side = event.value if event.value in SIDES else self.side

        tabs = "".join(toggle(self.say(f"side_{side}"), "side", side == self.side, side) for side in SIDES)
        paper = tag("iframe", srcdoc=sheet.page(self.side), sandbox=True, title=self.say("preview"))
        bar = tag("div", tag("span", self.say("preview"), class_="count") + tabs, class_="bar")
        board("preview", tag("div", bar + paper, class_="preview"), turn)
