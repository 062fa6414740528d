"""The Predict page: using the finished tree, and seeing it in other forms."""

from functools import partial

import streamlit as st

from dtapp import board
from dtapp.board import Event, button, tag
from dtapp.case import CaseView
from dtapp.desk import Desk
from dtapp.plane import PlaneView
from dtapp.stage import drawing, stage
from dtapp.views import Results, part_along
from dtapp.widgets import bound, file_name, plain, refuse, save_button, sheet
from dtcore.explain.document import Block, Code, Para
from dtcore.explain.html import to_html
from dtcore.explain.prediction import Predictions
from dtcore.explain.rules import python_source, rules_blocks, rules_text
from dtcore.messages import InputError
from dtcore.reading.cells import some
from dtcore.settings import Path

VIEWS = ("case", "file", "rules", "python", "plane")
MOST_LINES = 500  # of Python on the page


class PredictPage:
    def __init__(self, desk: Desk) -> None:
        self.desk, self.results, self.view = desk, Results(desk), VIEWS[0]
        self.take_table()

    def take_table(self) -> None:
        """What was entered for one table means nothing for another."""
        self.slot, self.case, self.plane = (
            self.desk.slot,
            CaseView(self.desk),
            PlaneView(self.desk, self.results),
        )
        self.file: tuple[str, bytes] | None = None
        self.leaf: Path | None = None  # of the rule that is lit

    def tools(self) -> None:
        say, flat = self.desk.say, not self.desk.table.is_regression
        titles = {view: say(f"predict.view_{view}") for view in VIEWS[:-1]}
        titles["plane"] = say("predict.regions" if flat else "predict.step_function")
        with st.container(key="page-tools"):
            st.segmented_control(
                say("predict.view"),
                VIEWS,
                format_func=titles.__getitem__,
                required=True,
                label_visibility="collapsed",
                **bound(f"view-{flat}", self.view, partial(setattr, self, "view")),
            )

    def show(self) -> None:
        if self.slot != self.desk.slot:
            self.take_table()
        views = (self.case.show, self.show_file, self.show_rules, self.show_python, self.plane.show)
        with self.results.begin():
            try:
                self.results.get("fit", (self.desk.table, self.desk.settings), lambda: self.desk.fit)
                views[VIEWS.index(self.view)]()
            except InputError as error:
                refuse(self.desk, error.message)

    def show_file(self) -> None:
        desk, say, tree, key = self.desk, self.desk.say, self.desk.fit.tree, f"cases-{self.slot}"

        def uploaded() -> None:
            file = st.session_state[key]
            self.file = (file.name, file.getvalue()) if file else None

        names = some([feature.name for feature in desk.table.features])
        st.file_uploader(plain(say("predict.upload", features=names)), key=key, on_change=uploaded)
        if self.file is None:
            return
        name, data = self.file
        found = self.results.get("file", (tree, data), lambda: Predictions.of(tree, data))
        with st.container(horizontal=True, vertical_alignment="center"):
            save_button(
                say("predict.save_csv"), file_name(desk, "-predictions.csv"), found.csv, type="primary"
            )
            st.text(name)
        sheet(
            self.results.get("answers", (found, desk.style), lambda: found.blocks(desk.style)),
            desk.style,
            "answers",
        )

    def handle(self, event: Event) -> None:
        desk, tree = self.desk, self.desk.fit.tree
        match event.act:
            case "select" | "node" if int(event.value) < len(tree) and tree[int(event.value)].is_leaf:
                self.leaf = tree[int(event.value)].path
            case "save" if event.value == "rules":
                board.download("forms", file_name(desk, "-rules.txt"), rules_text(tree, desk.style))
            case "save":
                name = file_name(desk, "").replace("-", "_").replace(".", "_")  # so that it can be imported
                board.download("forms", f"{name}.py", python_source(tree))

    def saving(self, form: str) -> str:
        return tag("div", button(self.desk.say(f"predict.save_{form}"), "save", form), class_="bar")

    def show_rules(self) -> None:
        style, tree = self.desk.style, self.desk.fit.tree
        blocks = self.results.get("rules", (tree, style), lambda: rules_blocks(tree, style))
        leaf = tree.find(self.leaf or ())
        path = [node.id for node in leaf.lineage] if leaf.is_leaf else []
        marks, part = dict.fromkeys(path, "lit"), part_along(tree, path) if path else None
        focus = leaf.id if path and (not part or leaf.id in part) else 0
        picture = drawing(tree, style, marks=marks, part=part, focus=focus, clickable=True)
        rules = to_html(blocks, style, clickable=True, selected=str(leaf.id))
        stage("forms", "", picture, self.saving("rules") + tag("div", rules, class_="rules"), self.handle)

    def show_python(self) -> None:
        style, say, tree = self.desk.style, self.desk.say, self.desk.fit.tree
        lines = self.results.get("python", tree, lambda: python_source(tree).splitlines())
        blocks: list[Block] = [Para(say("predict.about_python"), "note"), Code("\n".join(lines[:MOST_LINES]))]
        if len(lines) > MOST_LINES:
            blocks.insert(1, Para(say("predict.first_lines", shown=MOST_LINES, all=len(lines)), "note"))
        code = tag("div", to_html(blocks, style), class_="source")
        stage("forms", "", drawing(tree, style), self.saving("python") + code, self.handle)
