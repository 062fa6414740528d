"""The decision regions, or the step function, split by split."""

from dataclasses import replace

import numpy as np
import streamlit as st

from dtapp.board import Event, select, tag
from dtapp.desk import Desk
from dtapp.stage import controls, drawing, stage, stepped
from dtapp.views import Results
from dtcore.explain.document import Para
from dtcore.explain.html import to_html
from dtcore.explain.regions import can_be_drawn, numeric_features, regions_svg, with_features
from dtcore.fitting import fit
from dtcore.tree import Tree

EXAMPLES = ("iris", "lihang_regression")


class PlaneView:
    def __init__(self, desk: Desk, results: Results) -> None:
        self.desk, self.results = desk, results
        self.step = self.last = 0
        self.picked: list[str] = []  # two features; the second is "" for a step function

    @property
    def pair(self) -> list[str]:
        """The user's features or, until they pick, the first two numeric ones that the tree tests."""
        table, tree = self.desk.table, self.desk.fit.tree
        numeric = numeric_features(table)
        if self.picked and set(self.picked) <= {*numeric, *[""] * table.is_regression}:
            return self.picked
        tested = (table.features[j].name for j in tree.tests.feature[tree.tests.branches > 0].tolist())
        return [*dict.fromkeys(name for name in (*tested, *numeric) if name in numeric), ""][:2]

    def handle(self, event: Event) -> None:
        if event.act == "feature":
            self.picked = [event.text if str(i) == event.value else name for i, name in enumerate(self.pair)]
        self.step = stepped(event, self.step, self.last)

    def tree(self) -> Tree:
        desk, pair = self.desk, self.pair
        if all(feature.name in pair for feature in desk.table.features):
            return desk.fit.tree
        settings = replace(desk.settings, choices=(), max_features=None)
        source = desk.table, settings, frozenset(pair)
        return self.results.get("plane", source, lambda: fit(with_features(desk.table, pair), settings).tree)

    def pickers(self) -> str:
        say, table, pair, boxes = self.desk.say, self.desk.table, self.pair, ""
        for i in (0, 1):
            options = {name: name for name in numeric_features(table) if name != pair[1 - i]}
            options |= {"": say("predict.no_second")} if i and table.is_regression else {}
            boxes += select(say("predict.feature", n=i + 1), "feature", options, pair[i], i) * (
                len(options) > 1
            )
        return tag("div", boxes, class_="bar") if boxes else ""

    def show(self) -> None:
        desk, say, style = self.desk, self.desk.say, self.desk.style
        if not can_be_drawn(desk.table):
            st.info(say("predict.no_regions"))
            with st.container(horizontal=True):
                for name in EXAMPLES:
                    if st.button(say(f"predict.example_{name}")):
                        desk.choose(name)
                        st.rerun()
            return
        tree = self.tree()
        splits = np.flatnonzero(tree.tests.branches).tolist()
        self.step, self.last = min(self.step, len(splits)), len(splits)
        node = splits[self.step - 1] if self.step else 0
        settled = [*splits, len(tree)][self.step]  # the leaves before the next split too
        picture = drawing(tree, style, marks={node: "current"}, settled=settled, focus=node, step=self.step)
        latest = tree[node].children[:1] if self.step else []
        notes = [Para(say("predict.latest", test=style.condition(child)), "note") for child in latest]
        if tree is not desk.fit.tree:
            notes.append(
                Para(say("predict.pair_only", features=[name for name in self.pair if name]), "note")
            )
        plot = tag("div", regions_svg(tree, style, node + 1 if self.step else 0), class_="plane")
        stage(
            "plane",
            controls(say, self.step, self.last),
            picture,
            self.pickers() + plot + to_html(notes, style),
            self.handle,
        )
