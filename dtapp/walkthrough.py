"""The walkthrough: what each control does, and the drawing's side of the stage."""

from html import escape

from dtapp import board
from dtapp.board import Event, button, select, sentence, tag, toggle
from dtapp.desk import Desk
from dtapp.editor import Editor
from dtapp.panel import Panel
from dtapp.stage import FORWARD_KEYS, controls, drawing, stage, stepped
from dtapp.widgets import file_name
from dtcore.explain.changes import has_changed
from dtcore.explain.drawing import Drawing, part_around
from dtcore.messages import InputError
from dtcore.tree import Node
from dtcore.walk import last_step, level_steps, node_at

KEY = "walkthrough"


class Walkthrough:
    def __init__(self, desk: Desk) -> None:
        self.desk, self.editor, self.panel = desk, Editor(desk), Panel(desk)
        self.editing = not desk.dataset
        self.asking = False  # "Ask the class": a node's scores and outcome wait to be revealed
        self.revealed = 0  # the steps up to this one are no secret
        self.whole = False  # whether a saved picture is of the whole tree
        self.slot = desk.slot

    @property
    def concealed(self) -> bool:
        step = self.desk.step
        return self.asking and (step == 0 or self.revealed < step <= len(self.desk.fit.grown))

    @property
    def settled(self) -> int:
        """How many nodes show their outcome."""
        return max(0, self.desk.step - self.concealed)

    def go(self, step: int) -> None:
        self.desk.go(step)
        self.revealed = min(self.revealed, self.desk.step)
        self.panel.leave_node()

    def handle(self, event: Event) -> None:
        desk, table = self.desk, self.desk.table
        match event.act:
            case "start" | "level_up" | "back" | "next" | "level_down" | "end":
                self.go(stepped(event, desk.step, last_step(desk.fit), level_steps(desk.fit)))
            case "node":
                self.jump(int(event.value))
            case "reveal":
                desk.go(max(desk.step, 1))
                self.revealed = desk.step
            case "ask":
                self.asking, self.revealed = not self.asking, 0
                self.panel.leave_node()
            case "edit":
                self.editing = not self.editing
            case "scope":
                self.whole = event.text == "whole"
            case "save":
                self.save(event.value)
            case "unpick":
                desk.change(choices=())
            case "tab" | "select" | "pick" | "pick_threshold":
                self.panel.handle(event, self.concealed)
            case _:
                self.editor.handle(event)
        if desk.table is not table:
            self.panel.tab = "changes"

    @property
    def shows_pruned(self) -> bool:
        return self.desk.step > len(self.desk.fit.grown)

    def jump(self, node: int) -> None:
        fit = self.desk.fit
        if self.shows_pruned and node < len(fit.tree):
            node = fit.grown.find(fit.tree[node].path).id
        self.go(node + 1)

    def save(self, format: str) -> None:
        desk = self.desk
        if self.whole or self.shows_pruned:
            picture, name = Drawing(desk.fit.tree, desk.style), f".{format}"
        else:
            picture, name = (
                Drawing(desk.fit.grown, desk.style, settled=self.settled),
                f"-{desk.step}.{format}",
            )
        board.download(KEY, file_name(desk, name), picture.dot() if format == "dot" else picture.svg())

    def show(self) -> None:
        desk, say = self.desk, self.desk.say
        if self.slot != desk.slot:  # another table
            self.slot, self.revealed, self.editor, self.panel = desk.slot, 0, Editor(desk), Panel(desk)
            self.editing = not desk.dataset  # the user's own table is shown as it was read
        try:
            fit, step = desk.fit, desk.step
        except InputError as error:  # the editor is the way to a tree, so it opens by itself
            self.editing = True
            why = tag("p", escape(sentence(say, error.message)), class_="verdict", role="alert")
            stage(
                KEY,
                " ",
                tag("div", class_="drawing", style="flex:0 0 2.6rem;border:0") + self.editor.html(()),
                why,
                self.handle,
            )
            return
        node = node_at(fit, step)
        panel = self.panel.html(node, self.settled > node.id, self.concealed, self.shows_pruned)
        editor = self.editor.html(self.panel.rows_here(node)) if self.editing else ""
        stage(KEY, self.bar(), self.picture(node) + editor, panel, self.handle)

    def bar(self) -> str:
        desk, say = self.desk, self.desk.say
        reveal = (
            button(say("app.reveal"), "reveal", class_="primary", data_keys=FORWARD_KEYS) * self.concealed
        )
        steps = controls(say, desk.step, last_step(desk.fit), levels=True, secret=self.asking, forward=reveal)
        return (
            steps + toggle(say("app.ask"), "ask", self.asking) + toggle(say("app.edit"), "edit", self.editing)
        )

    def picture(self, node: Node) -> str:
        desk, say = self.desk, self.desk.say
        tree = desk.fit.tree if self.shows_pruned else desk.fit.grown
        marks = {} if self.shows_pruned else {node.id: "current"}
        if desk.before and not self.asking:
            before = desk.before.tree if self.shows_pruned else desk.before.grown
            shown = part_around(tree[node.id]) or range(len(tree))
            marks |= {
                i: f"{marks.get(i, '')} changed"
                for i in shown
                if i < self.settled and has_changed(tree[i], before)
            }
        scopes = {"step": say("app.this_step"), "whole": say("app.whole_tree")}
        saving = select(say("app.save_what"), "scope", scopes, "whole" if self.whole else "step")
        saving += "".join(button(format.upper(), "save", format) for format in ("png", "svg", "dot"))
        key = tag("small", escape(say("app.changed_key"))) if "changed" in "".join(marks.values()) else ""
        picks = len(desk.fit.grown.picked)
        unpick = button("✕ " + say("app.picks", n=picks), "unpick") if picks else ""
        corner = tag("span", key + unpick, class_="group key") + tag("span", saving, class_="group")
        return drawing(
            tree,
            desk.style,
            marks=marks,
            settled=self.settled,
            focus=node.id,
            step=desk.step,
            clickable=True,
            corner=corner,
        )
