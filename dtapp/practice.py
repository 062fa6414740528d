"""The practice page: the tree so far and the node's rows, beside one question at a time."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from html import escape

from dtapp import board
from dtapp.board import Event, button, tag, toggle
from dtapp.desk import Desk
from dtapp.stage import drawing, stage
from dtapp.widgets import file_name
from dtcore.explain import steps
from dtcore.explain.document import Block, Para
from dtcore.explain.html import to_html
from dtcore.explain.page import to_page
from dtcore.messages import InputError, Message
from dtcore.settings import Settings
from dtcore.table import Table
from dtcore.teaching.practice import HINT, WORKING, Attempt, Exercise
from dtcore.teaching.questions import Asked

KEY, HELP = "practice", ""
MOST_KEPT = 8  # exercises, so that a look at another table or method loses nothing


def fingerprint(table: Table, settings: Settings) -> str:
    """Names an exercise, alike on every server."""
    facts = [(c.name, c.kind, c.values, zlib.crc32(c.cells.tobytes())) for c in table.columns]
    rest = table.target_name, sorted(table.off), sorted(table.held), settings
    return str(zlib.crc32(ascii((facts, rest)).encode()))


@dataclass
class Progress:
    name: str
    exercise: Exercise
    made: int = 0  # moves so far, each an answer or HELP

    def make(self, move: str) -> None:
        self.exercise = self.exercise.helped() if move == HELP else self.exercise.answered(move)
        self.made += 1


class Practice:
    def __init__(self, desk: Desk, moves: dict[str, list[str]]) -> None:
        """`moves` is what the browser keeps: the student's moves in each exercise."""
        self.desk, self.moves = desk, moves
        self.progress: dict[tuple[Table, Settings], Progress] = {}
        self.draft: tuple[str, str] = "", ""  # a question's token, and what is typed for it
        self.unreadable: Message | None = None
        self.linking = self.restarting = False

    @property
    def task(self) -> tuple[Table, Settings]:
        return self.desk.table, replace(self.desk.settings, choices=())

    def begin(self) -> Exercise:
        """The exercise on this table and method, as it was left. Raises InputError if they give no tree."""
        if self.task not in self.progress:
            start = Progress(fingerprint(*self.task), Exercise.start(self.desk.fit_with(self.task[1])))
            self.progress = dict([*self.progress.items(), (self.task, start)][-MOST_KEPT:])
        progress = self.progress[self.task]
        for move in self.moves.get(progress.name, [])[progress.made :]:  # those from before a refresh
            progress.make(move)
        return progress.exercise

    @property
    def exercise(self) -> Exercise:
        return self.begin()

    def make(self, move: str) -> None:
        progress = self.progress[self.task]
        progress.make(move)
        self.moves.setdefault(progress.name, []).append(move)

    @property
    def token(self) -> str:
        """Names the open question, so that a click meant for it can't land on the next."""
        return f"{hash(self.task)}.{len(self.exercise.done)}"

    @property
    def typed(self) -> str:
        return self.draft[1] if self.draft[0] == self.token else ""

    def handle(self, event: Event) -> None:
        desk, exercise, (token, _, option) = self.desk, self.exercise, event.value.partition(" ")
        confirmed, self.restarting, self.unreadable = self.restarting, False, None
        match event.act:
            case "link":
                self.linking = not self.linking
            case "save":
                summary = to_page(exercise.summary(desk.style, desk.title), desk.style)
                board.download(KEY, file_name(desk, "-practice.html"), summary)
            case "restart" if confirmed or not exercise.done:
                self.draft = "", ""
                self.moves.pop(self.progress.pop(self.task).name, None)
            case "restart":
                self.restarting = True
            case _ if token != self.token or not exercise.current:
                pass
            case "type":
                self.draft = token, event.text
            case "help" if option == str(exercise.current.help):
                self.make(HELP)
            case "choose":
                self.make(list(Asked(exercise.current.question, desk.style).options)[int(option)])
            case "check" if self.typed.strip():
                try:
                    self.make(self.typed.strip())
                except InputError as error:
                    self.unreadable = error.message

    def say(self, key: str, **blanks: object) -> str:
        return self.desk.say(f"practice.{key}", **blanks)

    def written(self, blocks: Iterable[Block]) -> str:
        return tag("div", to_html(blocks, self.desk.style))

    def show(self) -> None:
        exercise, style = self.exercise, self.desk.style
        attempt, last = exercise.current, exercise.done[-1] if exercise.done else None
        here = min(exercise.settled, len(exercise.tree) - 1)
        marks = {here: "current"} if attempt else {}
        left = drawing(exercise.tree, style, marks=marks, settled=exercise.settled, focus=here)
        if attempt and (attempt.tries or attempt.help):
            last = None  # its tick would be taken for this question's
        before = escape(last.feedback(style)) if last else ""
        panel = tag("p", before, class_="before right" if last and last.solved else "before", role="status")
        if attempt:
            asked = Asked(attempt.question, style)
            left += tag("div", self.written(steps.rows_at(asked.comparison)), class_="rows doc", tabindex=0)
            panel += self.question(attempt, asked)
        else:
            panel += self.written(exercise.outcome(style)) + button(
                self.say("save"), "save", class_="primary"
            )
        count = self.say("number", n=len(exercise.done) + 1) if attempt else ""
        bar = (
            tag("span", escape(count), class_="count")
            + button(self.say("save"), "save", disabled=not exercise.done) * bool(attempt)
            + button(self.say("really_restart" if self.restarting else "restart"), "restart")
            + toggle(self.say("link"), "link", self.linking)
        )
        stage(KEY, bar, left, panel, self.handle)

    def question(self, attempt: Attempt, asked: Asked) -> str:
        style, shown = self.desk.style, attempt.help == WORKING
        remark = style.say(self.unreadable) if self.unreadable else ""
        remark = remark or (attempt.feedback(style) if attempt.tries and not shown else "")
        more = button(
            self.say(f"help_{attempt.help}"),
            "help",
            f"{self.token} {attempt.help}",
            class_="primary" if shown else None,
            data_fresh=f"{self.token} shown" if shown else None,
        )
        known = asked.board(self.exercise.found)
        if shown:
            known = [Para(attempt.feedback(style), "verdict"), *asked.working()]
        hint = self.written(asked.hint()) if attempt.help == HINT else ""
        return "".join(
            [
                self.written([steps.heading(asked.node, style)]),
                tag("p", escape(asked.prompt), class_="prompt"),
                tag("div", ("" if shown else self.answer_box(attempt, asked)) + more, class_="bar"),
                tag("p", escape(remark), class_="remark", role="alert"),
                tag("div", hint, class_="hint"),
                self.written([*known, *([] if shown else asked.givens())]),
            ]
        )

    def answer_box(self, attempt: Attempt, asked: Asked) -> str:
        if asked.options:
            tried = {given for given, _ in attempt.tries}
            buttons = "".join(
                button(label, "choose", f"{self.token} {n}", disabled=option in tried)
                for n, (option, label) in enumerate(asked.options.items())
            )
            group = {"role": "group", "aria_label": asked.prompt, "tabindex": -1}
            return tag("div", buttons, class_="bar options", data_fresh=f"{self.token} {len(tried)}", **group)
        box = tag(
            "input",
            type="text",
            value=self.typed,
            placeholder=self.say("placeholder"),
            aria_label=self.say("your_answer"),
            autocomplete="off",
            spellcheck="false",
            data_act="type",
            data_value=self.token,
            data_fresh=f"{self.token} {attempt.help}",
        )
        # Enter presses a form's button, and a form of this method goes nowhere.
        return tag(
            "form", box + button(self.say("check"), "check", self.token, class_="primary"), method="dialog"
        )
