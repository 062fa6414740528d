"""The Pruning page: choosing a rule, stepping through its decisions, and judging the result."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from html import escape
from typing import Any

import streamlit as st

from dtapp import holding
from dtapp.board import Event, button, select, sentence, tag, toggle
from dtapp.desk import Desk
from dtapp.shell import QUICK
from dtapp.stage import controls, drawing, stage, stepped
from dtapp.views import Results
from dtapp.widgets import action, bound, picker, refuse
from dtcore.explain import assessment
from dtcore.explain.decisions.round import subtree
from dtcore.explain.document import Block, Para
from dtcore.explain.html import to_html
from dtcore.explain.pruning import PruningSteps
from dtcore.messages import InputError
from dtcore.settings import Choice, Settings

TABS = ("decisions", "overfitting", "confusion", "folds")
FOLDS = (2, 3, 5, 10, 20)
ENOUGH_TO_HOLD_OUT = 50  # rows
# The data set, its settings and the tab to open. In Zhou's figure 4.5, 脐部 wins a tie at the root.
EXAMPLES: dict[str, tuple[str, dict[str, Any], str]] = {
    "zhou": ("zhou_watermelon_2.0_train", {"choices": [Choice((), "脐部")]}, "decisions"),
    "noisy": ("noisy_exam", {"prune_ties": True}, "overfitting"),
}


class PruningPage:
    def __init__(self, desk: Desk) -> None:
        self.desk, self.results = desk, Results(desk)
        self.tried: str | None = None  # the rule to show while the desk's settings ask for none
        self.step = self.last = 0
        self.stepping: object = None  # the table and the rule that `step` belongs to
        self.tab, self.k = TABS[0], 5
        self.asked: object = None  # the cross-validation that the user has started
        self.steps: PruningSteps | None = None

    @property
    def rules(self) -> list[str]:
        return [rule for rule in holding.OWN_SETTINGS if rule != "error" or not self.desk.table.is_regression]

    @property
    def applied(self) -> bool:
        return self.desk.settings.prune != "none" or self.desk.settings.ccp_alpha > 0

    @property
    def rule(self) -> str:
        """Merely opening the page changes no setting: it tries a rule that suits the table."""
        table, prune = self.desk.table, self.desk.settings.prune
        if self.applied:
            return "cost-complexity" if prune == "none" else prune
        if self.tried and self.tried in self.rules:
            return self.tried
        return "validation-post" if table.held or len(table) >= ENOUGH_TO_HOLD_OUT else self.rules[-1]

    @property
    def settings(self) -> Settings:
        return self.desk.settings if self.applied else replace(self.desk.settings, prune=self.rule)

    @property
    def shown(self) -> int:
        """The step to draw. The curves are about the full tree, and the other tabs about the pruned one."""
        return {"decisions": self.step, "overfitting": 0}.get(self.tab, self.last)

    def use(self, rule: str) -> None:
        self.desk.change(prune=rule, **({} if rule == "cost-complexity" else {"ccp_alpha": 0.0}))

    def switch(self, on: bool) -> None:
        self.tried = self.rule
        self.use(self.rule if on else "none")

    def open_example(self, name: str) -> None:
        dataset, changes, self.tab = EXAMPLES[name]
        self.desk.choose(dataset)
        self.desk.change(prune="validation-post", **changes)

    def tools(self) -> None:
        desk, say, rule = self.desk, self.desk.say, self.rule
        titles = {name: say(f"terms.prune_{name}") for name in self.rules}
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="page-tools"):
            picker(
                say("pruning.rule"), "rule", titles, rule, self.use, width=250, label_visibility="collapsed"
            )
            own = holding.OWN_SETTINGS[rule]
            menu = st.popover(
                say("pruning.rule_settings"), key="menu-rule", on_change="rerun", disabled=not own
            )
            if menu.open:
                with menu, st.container(width=540):
                    holding.fields(
                        "rule", own, self.settings, say, lambda n, x: desk.change(prune=rule, **{n: x})
                    )
            menu = st.popover(say("pruning.validation_rows"), key="menu-held", on_change="rerun")
            if menu.open:
                with menu:
                    holding.validation_menu(desk)
            st.toggle(
                say("pruning.apply"),
                help=say("pruning.apply_help"),
                **bound("apply", self.applied, self.switch),
            )
            st.space("stretch")
            for name in EXAMPLES:
                action(
                    desk, say(f"pruning.example_{name}"), partial(self.open_example, name), type="tertiary"
                )

    def handle(self, event: Event) -> None:
        match event.act:
            case "tab" if event.value in TABS:
                self.tab = event.value
            case "k":
                self.k = int(event.text)
            case "run":
                self.asked = self.desk.table, self.settings, self.k
            case "node" if self.steps:
                self.step, self.tab = self.steps.step_about(self.shown, int(event.value)), TABS[0]
            case _:
                self.step, self.tab = stepped(event, self.shown, self.last), TABS[0]

    def show(self) -> None:
        desk, say, content = self.desk, self.desk.say, self.results.begin()
        try:
            fit = self.results.get("fit", (desk.table, self.settings), lambda: desk.fit_with(self.settings))
        except InputError as error:
            refuse(desk, error.message)
            return
        steps = self.steps = self.results.get(
            "steps", (fit, desk.style), lambda: PruningSteps(fit, desk.style)
        )
        last = len(steps) - 1
        if self.stepping != (desk.slot, self.rule):
            self.step = 0
        self.step = last if 0 < self.step == self.last else min(self.step, last)
        self.stepping, self.last = (desk.slot, self.rule), last

        step = steps[self.shown]
        marks, key = {}, ""
        if step.node is not None:
            marks = dict.fromkeys(subtree(step.tree[step.node]).tolist(), "lit") | {step.node: "current"}
            key = tag("small", escape(say("pruning.marked_key")))
        picture = drawing(
            step.tree,
            desk.style,
            marks=marks,
            focus=step.node or 0,
            step=self.shown,
            clickable=True,
            corner=key,
        )
        tabs = "".join(toggle(say(f"pruning.tab_{tab}"), "tab", tab == self.tab, tab) for tab in TABS)
        try:
            panel = to_html(step.blocks, desk.style) if self.tab == TABS[0] else self.judgement(steps)
        except InputError as error:
            panel = tag("p", escape(sentence(say, error.message)), class_="verdict", role="alert")
        if self.step == 0 and self.tab == TABS[0] and not self.applied:
            panel += to_html([Para(say("pruning.only_here"), "note")], desk.style)
        with content:
            stage(
                "pruning",
                controls(say, self.shown, last),
                picture,
                tag("div", tabs, class_="tabs") + panel,
                self.handle,
            )

    def judgement(self, steps: PruningSteps) -> str:
        desk, style, fit = self.desk, self.desk.style, steps.fit
        if self.tab == "folds":
            return self.cross_validation(steps)
        if self.tab == "confusion":
            return to_html(assessment.confusions(fit.tree, style), style)
        made = self.results.get("curves", (fit, style), lambda: assessment.overfitting(fit, style))
        return tag("div", to_html(made, desk.style), class_="curves")

    def cross_validation(self, steps: PruningSteps) -> str:
        desk, say = self.desk, self.desk.say
        choices = [k for k in FOLDS if k <= steps.fit.grown[0].weight] or [FOLDS[0]]
        self.k = self.k if self.k in choices else choices[-1]
        job, large = (desk.table, self.settings, self.k), desk.table.size > QUICK
        bar = select(
            say("pruning.folds"), "k", {str(k): say("pruning.k_folds", k=k) for k in choices}, str(self.k)
        )
        blocks: list[Block] = [Para(say("pruning.about_folds"), "note")]
        if large and self.asked != job:
            bar += button(say("pruning.run"), "run", class_="primary")
        else:
            done = self.results.get("folds", job, lambda: list(self.with_progress(assessment.folds(*job))))
            blocks = [*assessment.folds_blocks(steps.fit.tree, done, desk.style), *blocks]
        return tag("div", bar, class_="bar") + to_html(blocks, desk.style)

    def with_progress(self, folds: Iterator[assessment.Fold]) -> Iterator[assessment.Fold]:
        bar = st.progress(0.0, self.desk.say("pruning.folds_done", n=0, k=self.k))
        try:
            for n, fold in enumerate(folds, 1):
                bar.progress(n / self.k, self.desk.say("pruning.folds_done", n=n, k=self.k))
                yield fold
        finally:
            bar.empty()
