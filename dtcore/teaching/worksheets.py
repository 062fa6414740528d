"""Worksheets: for each student a table, a question sheet with blanks, and an answer key."""

import random
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

import numpy as np

from dtcore.explain.comparison import Comparison, capital
from dtcore.explain.document import Block, Code, Formula, Grid, Heading, Para, Picture, Row
from dtcore.explain.page import to_page
from dtcore.explain.slides import zipped
from dtcore.explain.steps import solution, table_grid
from dtcore.explain.style import Style
from dtcore.fitting import Fit, fit
from dtcore.messages import InputError
from dtcore.reading.tables import read
from dtcore.settings import Settings, settings_for
from dtcore.table import Table
from dtcore.teaching.variants import MOST_SPLITS, changed, generated
from dtcore.writing import to_csv

MOST_SHEETS, MOST_FEATURES = 300, 16
SIDES = ("questions", "answers")
BLANK = "_" * 14


@dataclass(frozen=True)
class Worksheet:
    number: str
    topic: str
    fit: Fit
    style: Style

    @property
    def table(self) -> Table:
        return self.fit.grown.sample.source

    @cached_property
    def root(self) -> Comparison:
        return Comparison(self.fit.grown[0], self.style)

    def say(self, key: str, **blanks: Any) -> str:
        return self.style.say(f"worksheets.{key}", **blanks)

    @property
    def title(self) -> str:
        method = self.style.say(f"terms.method_{self.root.settings.method}")
        return self.say("title", title=self.topic, method=method, number=self.number)

    @cached_property
    def case(self) -> tuple[list[str], str]:
        """A case to classify, if possible a new one that has a branch at every test, and its answer."""
        tree, dice = self.fit.tree, random.Random(self.number)
        features, cells = tree.sample.features, tree.sample.cells
        known = [np.flatnonzero(~np.isnan(line)).tolist() or [0] for line in cells]
        for _ in range(50):
            rows = [dice.choice(choices) for choices in known]
            case = cells[np.arange(len(rows)), rows][:, None]
            answered = all(tree[node].is_leaf for flow in tree.endings(case) for node in flow.node)
            if answered and not (cells == case).all(axis=0).any():
                break
        outcome = tree.decide(tree.answer(case))[0]
        answer = tree.sample.classes[outcome] if tree.sample.classes else self.style.mean(tree, outcome)
        return [f"{f.name} = {f.text(row) or '?'}" for f, row in zip(features, rows, strict=True)], answer

    def about_table(self) -> Iterator[str]:
        """What the CSV file can't say for itself."""
        guessed = {c.name: c.kind for c in read(to_csv(self.table), "table.csv").table.columns}
        for kind in ("nominal", "numeric", "count"):
            alike = [c.name for c in self.table.columns if c.kind == kind]
            if names := [name for name in alike if kind == "count" or guessed.get(name) != kind]:
                yield self.say(f"kind_{kind}", columns=names)
        if self.table.held:
            yield self.say("held", rows=[row + 1 for row in sorted(self.table.held)])

    def rules(self) -> Iterator[str]:
        """The conventions that the key follows, where this table calls for them."""
        tree, settings = self.fit.grown, self.root.settings
        numeric, cut_by = tree.sample.numeric, settings.cut_by
        applies = {
            "entropy": settings.criterion == "entropy",
            settings.nominal_split: not numeric.all(),
            settings.threshold: numeric.any(),
            "mdl": numeric.any() and settings.mdl_correction,
            "filter": settings.average_gain_filter,
            "weka": settings.weka_rules,
            "missing": tree.sample.has_missing,
            "ties": True,
        }
        measure = self.root.formulas.term("conditional" if self.root.decides == "conditional" else cut_by)
        for rule in filter(applies.get, applies):
            yield self.say(f"rule_{rule}", measure=measure, weight=settings.min_branch_weight)
        preset = settings_for(settings.method, {}, self.table.is_regression)
        names = [f.name for f in fields(Settings) if f.name != "choices"]
        if own := [
            f"{n} = {getattr(settings, n)}" for n in names if getattr(settings, n) != getattr(preset, n)
        ]:
            yield self.say("rule_settings", settings=own)
        for node in tree:
            if node.pick:
                name = Comparison(node, self.style).name(node.candidates[tree.tests.feature[node.id]])
                feature = node.feature if node.pick.choice.threshold is None else name
                yield self.say("rule_choice", place=self.style.place(node), feature=feature)

    def blank_grid(self, rows: list[str]) -> Grid:
        measures = self.root.measures[: self.root.measures.index(self.root.decides) + 1]
        header = [self.style.say("steps.feature"), *(capital(self.root.formulas.term(m)) for m in measures)]
        return Grid(header, [Row([name, *[""] * len(measures)]) for name in rows])

    def questions(self) -> Iterator[Block]:
        """The blanks are the same for every tree, so that they give nothing away."""
        say, table, formulas = self.say, self.table, self.root.formulas
        features = [feature.name for feature in table.features]
        yield Heading(self.title, 1)
        yield Para(say("student"))
        yield Para(say("task", target=table.target_name, decimals=self.style.decimals))
        yield table_grid(table, range(len(table)), self.style)
        yield Para(" ".join([*self.about_table(), *self.rules()]).replace("。 ", "。"), "note")
        yield Para(say("ask_impurity", measure=formulas.term("impurity")))
        yield Formula([formulas.symbol("impurity"), BLANK * 4, BLANK])
        yield Para(say("ask_scores"))
        yield self.blank_grid(features)
        yield Para(say("ask_root"))
        yield Para(say("ask_rest"))
        for _ in range(MOST_SPLITS - 1):
            yield Para(say("ask_node", measure=capital(formulas.term("impurity"))))
            yield self.blank_grid(features)
        rules = [self.style.say(f"terms.prune_{pruning.rule}") for pruning in self.fit.prunings]
        yield Para(say("ask_pruned" if rules else "ask_tree", rules=rules))
        yield Code("")
        yield Para(say("ask_case", case=self.case[0]))

    def answers(self) -> Iterator[Block]:
        """The answers alone, to mark by."""
        say, style, root = self.say, self.style, self.root
        yield Heading(say("key_title", title=self.title), 1)
        yield from (Para(note, "note") for note in self.about_table())
        impurity = root.formulas.value(root.node.impurity, root.node.weight)
        yield Para(say("key_impurity", measure=root.formulas.term("impurity"), value=impurity))
        if root.scored:
            yield Para(say("key_scores"))
            yield root.grid()
        yield Para(say("key_root", verdict=root.verdict()))
        for node in self.fit.grown:
            if node.id and not node.is_leaf:
                yield Para(
                    say("key_rest", place=style.place(node), verdict=Comparison(node, style).verdict())
                )
        yield Para(say("key_tree"))
        yield Picture(self.fit.tree)
        yield Para(say("key_case", case=self.case[0], answer=self.case[1]))

    def page(self, side: str) -> str:
        """The "questions", or the "answers" followed by all the working."""
        if side == "questions":
            return to_page(self.questions(), self.style, side)
        working = solution(self.fit, self.style, self.say("key_working"))
        return to_page([*self.answers(), *working], self.style, side)

    def files(self) -> dict[str, bytes]:
        pages = {f"{self.number}-{side}.html": self.page(side).encode() for side in SIDES}
        return {f"{self.number}-table.csv": to_csv(self.table), **pages}


def class_set(sheets: Iterable[Worksheet], style: Style) -> bytes:
    """A zip of every sheet's files, and two more that print all questions, or all short answers, at once."""
    files, together = dict[str, bytes](), {side: list[Block]() for side in SIDES}
    for sheet in sheets:
        files |= sheet.files()
        together["questions"] += sheet.questions()
        together["answers"] += sheet.answers()
    return zipped(
        files | {f"all-{side}.html": to_page(together[side], style, side).encode() for side in SIDES}
    )


def as_handed_out(table: Table, settings: Settings) -> Table:
    """Only the rows and columns that matter, with their values in the order that a CSV file gives them."""
    if len(table.features) > MOST_FEATURES:
        raise InputError("worksheets.too_wide", features=len(table.features), most=MOST_FEATURES)
    validates = settings.prune.startswith("validation") or settings.prune == "cost-complexity"
    used = ~np.isnan(table.target.cells) & (table.counts > 0)
    used[list(table.off if validates else table.off | table.held)] = False
    rows = np.flatnonzero(used)
    if not len(rows):
        raise InputError("engine.no_rows", target=table.target_name)
    columns = tuple(replace(c, declared=False) for c in table.columns if c.kind != "ignored")
    held = frozenset(i for i, row in enumerate(rows.tolist()) if row in table.held)
    return replace(Table(columns, table.target_name).take(rows), held=held)


def worksheets(
    table: Table | None,
    method: str,
    count: int,
    seed: int,
    style: Style,
    changes: Mapping[str, Any] | None = None,
    *,
    title: str = "",
    numeric: bool = False,
) -> Iterator[Worksheet]:
    """From a table and changed copies of it, or else from made-up tables, perhaps with a `numeric` column."""
    if not 1 <= count <= MOST_SHEETS:
        raise InputError("worksheets.bad_count", most=MOST_SHEETS)
    settings = settings_for(method, changes or {}, table is not None and table.is_regression)
    if table is None:
        settings = replace(settings, choices=())
        title, tables = generated(settings, count, seed, style.say, numeric)
    else:
        tables = changed(as_handed_out(table, settings), count, seed)
    for number, own in enumerate(tables, 1):
        yield Worksheet(f"{number:02}", title or style.say("worksheets.untitled"), fit(own, settings), style)


def worksheet_files(
    table: Table | None,
    method: str,
    count: int,
    seed: int,
    style: Style,
    changes: Mapping[str, Any] | None = None,
    **options: Any,
) -> dict[str, bytes]:
    """Each sheet's NN-table.csv, NN-questions.html and NN-answers.html. `options` go to `worksheets`."""
    sheets = worksheets(table, method, count, seed, style, changes, **options)
    return {name: content for sheet in sheets for name, content in sheet.files().items()}
