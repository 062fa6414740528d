"""The Compare page. Tree A is the desk's own, and tree B has a method and settings of its own."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from html import escape
from typing import Any

import streamlit as st

from dtapp import holding, options
from dtapp.board import board, tag
from dtapp.desk import Desk
from dtapp.shell import QUICK
from dtapp.stage import drawing
from dtapp.views import Results
from dtapp.widgets import action, picker
from dtcore.explain.assessment import summary_grid
from dtcore.explain.difference import Difference, first_parting
from dtcore.explain.document import Para
from dtcore.explain.drawing import WHOLE
from dtcore.explain.html import to_html
from dtcore.fitting import Fit, fit
from dtcore.settings import METHODS, Choice, settings_for

RIVALS = ("id3", "c45", "cart", "j48")  # to open with


class ComparePage:
    def __init__(self, desk: Desk) -> None:
        self.desk, self.results = desk, Results(desk)
        self.other = Desk(desk.lesson, desk.style)  # holds B's method and settings
        self.set_for: str | None = None  # the table for which the user has set B

    def rival(self) -> str:
        """Until B is set, it is A without its changes, or else a method whose tree differs from A's."""
        desk, regression = self.desk, self.desk.table.is_regression
        if desk.changes:
            return desk.method
        rivals = [m for m in RIVALS if m != desk.method and not (regression and m in ("c45", "j48"))]
        for method in rivals if desk.table.size <= QUICK and len(desk.fit.grown) <= WHOLE else ():
            if first_parting(desk.fit.tree, desk.fit_with(settings_for(method, {}, regression)).tree):
                return method
        return rivals[0]

    def fits(self) -> list[Fit]:
        """If one tree holds rows out for validation, the other must not learn from them either."""
        desk, both = self.desk, [self.desk.settings, self.other.settings]
        holder = next((settings for settings in both if settings.prune.startswith("validation")), None)
        if holder is None or desk.table.held:
            return [desk.fit_with(settings) for settings in both]
        held = desk.fit_with(holder)
        return [held if settings is holder else fit(held.grown.sample.source, settings) for settings in both]

    def set_other(self, change: Callable[..., object], *args: Any) -> None:
        change(*args)
        self.set_for = self.desk.slot

    def root_picker(self, letter: str, side: Desk) -> None:
        say, picks = self.desk.say, side.changes.get("choices", ())

        def pick(feature: str) -> None:
            below = [choice for choice in picks if choice.path]
            side.change(choices=[*below, Choice((), feature)] if feature else below)
            self.set_for = self.desk.slot if side is self.other else self.set_for

        titles = {"": say("compare.own_root")}
        titles |= {f.name: say("compare.root", feature=f.name) for f in self.desk.table.features}
        picked = next((c.feature for c in picks if not c.path and c.feature in titles), "")
        picker(
            say("compare.root_of", letter=letter),
            f"root-{letter}",
            titles,
            picked,
            pick,
            width=220,
            label_visibility="collapsed",
        )

    def other_settings(self) -> None:
        say, other = self.desk.say, self.other

        def change(name: str, value: Any) -> None:
            self.set_other(other.set_changes, {**other.changes, name: value})

        pruning = ("prune", *holding.OWN_SETTINGS.get(other.settings.prune, ()))
        stopping = [name for name in options.STOPPING if name not in ("prune", "ccp_alpha")]
        groups = {
            "settings.stopping": stopping,
            "settings.choosing": options.CHOOSING,
            "settings.prune": pruning,
        }
        with st.container(width=560):
            for tab, names in zip(st.tabs([say(title) for title in groups]), groups.values(), strict=True):
                with tab:
                    holding.fields("other", names, other.settings, say, change)
            if other.changes:
                action(self.desk, say("settings.reset"), partial(self.set_other, other.set_changes, {}))

    def tools(self) -> None:
        desk, say, other = self.desk, self.desk.say, self.other
        row: dict[str, Any] = {"horizontal": True, "vertical_alignment": "center", "gap": "xsmall"}
        left, right = st.columns(2)
        with left, st.container(**row):
            st.markdown(
                f"**A** · {say('compare.as_above', method=say(f'terms.method_{desk.method}'))}",
                width="content",
            )
            self.root_picker("A", desk)
        with right, st.container(**row):
            st.markdown("**B**", width="content")
            titles = {method: say(f"terms.method_{method}") for method in METHODS}
            choose = partial(self.set_other, other.set_method)
            picker(
                say("compare.method"),
                "other",
                titles,
                other.method,
                choose,
                width=180,
                label_visibility="collapsed",
            )
            self.root_picker("B", other)
            label = say("compare.settings") + (f" ({len(other.changes)})" if other.changes else "")
            menu = st.popover(label, key="menu-other", on_change="rerun")
            if menu.open:
                with menu:
                    self.other_settings()

    def html(self, fits: list[Fit]) -> str:
        desk, say, style = self.desk, self.desk.say, self.desk.style
        names = [say(f"terms.method_{side.method}") for side in (desk, self.other)]
        titles = [f"{letter} · {name}" for letter, name in zip("AB", names, strict=True)]
        if names[0] == names[1]:
            names = [say("compare.tree", letter=letter) for letter in "AB"]
        difference = Difference(fits[0], fits[1], style, names)
        notes = [say("compare.same_held")] * any(f.grown.sample.source is not desk.table for f in fits)
        for name, own in zip(names, fits, strict=True):
            notes += [
                say("compare.unused", own=name, feature=c.feature) for c in own.unused_choices if not c.path
            ]
        sides = ""
        for side, own in enumerate(fits):
            node = difference.nodes[side].id if difference.nodes else None
            key = tag("small", escape(say("compare.marked_key"))) if difference.nodes else ""
            picture = drawing(
                own.tree, style, marks={} if node is None else {node: "current"}, focus=node or 0, corner=key
            )
            summary = to_html([summary_grid({titles[side]: own.tree}, style)], style)
            sides += tag("div", summary + picture + to_html(difference.working(side), style))
        headline = to_html([*difference.headline(), *(Para(note, "note") for note in notes)], style)
        return tag(
            "div", tag("div", headline, role="status") + tag("div", sides, class_="sides"), class_="doc"
        )

    def show(self) -> None:
        desk, other = self.desk, self.other
        with self.results.begin():
            if self.set_for != desk.slot:
                method = self.results.get("rival", (desk.table, desk.settings), self.rival)
                other.lesson = replace(desk.lesson, method=method, changes={})
            other.lesson = replace(other.lesson, table=desk.table)
            self.tools()
            fits = self.results.get("fits", (desk.table, desk.settings, other.settings), self.fits)
            board("compare", self.results.get("html", (*fits, desk.style), lambda: self.html(fits)))
