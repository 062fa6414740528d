"""The working beside the drawing: the comparison at one node, and tabs that go deeper."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from html import escape

from dtapp.board import Event, button, select, tag, toggle
from dtapp.desk import Desk
from dtcore.datasets import datasets
from dtcore.explain import steps
from dtcore.explain.candidate import candidate_working
from dtcore.explain.changes import flip_list, what_changed, why_no_flips
from dtcore.explain.comparison import Comparison
from dtcore.explain.document import Block, Code, Heading, Para
from dtcore.explain.html import to_html
from dtcore.explain.printed import book_notes
from dtcore.explain.pseudocode import pseudocode
from dtcore.explain.scikit import sklearn_call
from dtcore.flips import Flips, flips
from dtcore.scoring import Verdict
from dtcore.settings import Choice
from dtcore.table import number_text
from dtcore.tree import Candidate, Node
from dtcore.walk import node_at
from dtcore.working import Working

MOST_THRESHOLDS = 60  # offered for a pick by hand


@dataclass
class Panel:
    desk: Desk
    tab: str | None = None  # None: whichever suits the node
    selected: str | None = None  # the feature whose working is shown
    revealed: set[str] = field(default_factory=set)  # while the class is asked: the features shown so far
    searched: tuple[Node, Flips] | None = None

    def leave_node(self) -> None:
        self.selected, self.revealed = None, set()
        self.tab = None if self.tab in ("working", "flips") else self.tab

    def handle(self, event: Event, concealed: bool) -> None:
        desk, (act, value, text) = self.desk, event
        node = node_at(desk.fit, desk.step)
        if act == "tab":
            self.tab = value
        elif act == "select" and value.startswith("flip:") and self.searched and self.searched[0] == node:
            desk.edit(list(self.searched[1].found)[int(value.removeprefix("flip:"))].made_in(desk.table))
        elif act == "select":
            self.tab, self.selected = "working", value
            self.revealed |= {value} if concealed else set()
        else:
            others = [choice for choice in desk.settings.choices if choice.path != node.path]
            desk.change(choices=(*others, Choice(node.path, value, float(text) if text else None)))
            desk.go(node.id + 1)

    def rows_here(self, node: Node) -> set[int]:
        """The table's rows that reach a node below the root."""
        return set(node.tree.sample.source_rows[Working(node).rows.row].tolist()) if node.id else set()

    def written(self, blocks: Iterable[Block], selected: str | None = None) -> str:
        return to_html(blocks, self.desk.style, clickable=True, selected=selected)

    def html(self, node: Node, settled: bool, concealed: bool, pruned: bool) -> str:
        desk, style, say = self.desk, self.desk.style, self.desk.say
        if pruned:
            top: list[Block] = [Heading(say("app.after_pruning")), *steps.pruned(desk.fit, style)]
            return self.written([*top, Para(say("app.see_pruning"), "note")])
        comparison = Comparison(node, style)
        verdict = comparison.verdict() if settled else say("app.ask_class" if concealed else "app.begin")
        top = [steps.heading(node, style), Para(verdict, "verdict"), *steps.impurity(comparison)]
        if comparison.scored:
            top.append(comparison.grid(settled, self.revealed if concealed else None))

        shown = [c for c in comparison.candidates if not concealed or c.feature in self.revealed]
        favourite = (comparison.chosen or comparison.best) if settled else None
        candidate = next(
            (c for c in shown if c.feature == self.selected), favourite or next(iter(shown), None)
        )
        offered = {
            "working": bool(comparison.scored and candidate),
            "rows": True,
            "changes": bool(desk.before) and not concealed,
            "flips": not (node.is_leaf or concealed),
            "pseudocode": True,
        }
        usual = "working" if offered["working"] and settled else "rows"
        tab = self.tab if offered.get(self.tab or "") else usual
        tabs = "".join(
            toggle(say(f"app.tab_{name}"), "tab", name == tab, name) for name in offered if offered[name]
        )
        match tab:
            case "working" if candidate:
                body = self.working(comparison, candidate, concealed)
            case "changes" if desk.before:
                body = self.written(what_changed(node, desk.before.grown, style))
            case "flips":
                body = self.written(self.flips(comparison))
            case "pseudocode":
                call = sklearn_call(desk.settings, desk.table)
                scikit: list[Block] = [Para(say("app.scikit"), "note"), Code(call)] if call else []
                body = self.written([pseudocode(desk.settings, style, node if settled else None), *scikit])
            case _:
                body = self.set_aside() + self.written(self.rows(comparison, concealed))
        notes = [*comparison.notes(), *book_notes(desk.dataset, node, style)] if settled else []
        selected = candidate.feature if candidate and tab == "working" else None
        parts = (self.written(top, selected), tag("div", tabs, class_="tabs"), body, self.written(notes))
        return "".join(f"<div>{part}</div>" for part in parts)

    def set_aside(self) -> str:
        names = [column.name for column in self.desk.table.columns if column.kind == "ignored"][:3]
        buttons = (button(self.desk.say("app.bring_back", column=name), "use", name) for name in names)
        return tag("div", "".join(buttons), class_="bar")

    def rows(self, comparison: Comparison, concealed: bool) -> list[Block]:
        """At the root, a built-in table comes with its credit and, unless that tells, what it teaches."""
        rows = steps.rows_at(comparison)
        if comparison.node.id or not self.desk.dataset:
            return rows
        dataset, lang = datasets()[self.desk.dataset], self.desk.style.lang
        return [Para(dataset.teaches[lang], "note")] * (not concealed) + [
            *rows,
            Para(dataset.credit[lang], "note"),
        ]

    def working(self, comparison: Comparison, candidate: Candidate, concealed: bool) -> str:
        """One candidate's arithmetic, under the controls that make it the split."""
        say, node, parts = self.desk.say, comparison.node, [tag("h3", escape(comparison.name(candidate)))]
        if candidate.verdict > Verdict.TOO_SMALL and not concealed:
            if candidate.threshold is not None:
                sweep = comparison.working.sweep(candidate.column)
                cuts = sweep.thresholds[sweep.eligible].tolist()
                options = {
                    number_text(cut): comparison.style.outcome(node.tree, candidate.column, cut, "<=")
                    for cut in cuts[:: 1 + len(cuts) // MOST_THRESHOLDS]
                }
                parts.append(
                    select(
                        say("app.other_threshold"),
                        "pick_threshold",
                        {"": say("app.other_threshold"), **options},
                        "",
                        candidate.feature,
                    )
                )
            if candidate is not comparison.chosen:
                parts.append(button(say("app.pick"), "pick", candidate.feature))
        return tag("div", "".join(parts), class_="bar") + self.written(
            candidate_working(comparison, candidate)
        )

    def flips(self, comparison: Comparison) -> list[Block]:
        node, style = comparison.node, comparison.style
        if reason := why_no_flips(node, len(comparison.working.rows), style):
            return [Para(reason)]
        if not self.searched or self.searched[0] != node:
            self.searched = node, flips(node)
        return flip_list(node, self.searched[1], style)
