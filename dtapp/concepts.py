"""The concepts page: one idea at a time, its controls on the left and their effect on the right."""

from collections.abc import Iterable
from html import escape

from dtapp.board import Event, board, button, tag, toggle
from dtapp.desk import Desk
from dtapp.keeper import first_lesson
from dtapp.stage import controls, drawing, stepped
from dtcore.explain.comparison import Comparison
from dtcore.explain.document import Block, Para
from dtcore.explain.html import to_html
from dtcore.explain.pseudocode import pseudocode
from dtcore.fitting import solve
from dtcore.settings import METHODS
from dtcore.teaching.concepts import (
    CHANCES,
    HOURS,
    KNOWN,
    LEFT,
    OUTCOMES,
    RESULTS,
    SEATED,
    SIGNS,
    Concepts,
    dragged,
)
from dtcore.tree import Tree

IDEAS = ("entropy", "gain", "many", "lopsided", "threshold", "missing", "steps")
SLIDERS = {
    "seat_values": range(2, len(SEATED) + 1),
    "students": range(len(SEATED), 257, len(SEATED)),
    "threshold": range(HOURS[0], HOURS[-1]),
    "known_left": range(1, KNOWN),
    "missing_rows": range(1, 5),
}


def slider(label: str, shown: str, act: str, name: object, value: int, allowed: range) -> str:
    limits = {"min": allowed[0], "max": allowed[-1], "step": allowed.step}
    field = tag("input", type="range", value=value, aria_label=label, data_act=act, data_value=name, **limits)
    return tag("label", tag("span", escape(label)) + tag("b", escape(shown)) + field, class_="slider")


class Playground:
    def __init__(self, desk: Desk) -> None:
        self.desk, self.idea = desk, IDEAS[0]
        self.percents: tuple[int, ...] = CHANCES["coin"]
        self.left = LEFT["start"]
        self.values = {"seat_values": 4, "students": 16, "threshold": 7, "known_left": 3, "missing_rows": 1}
        self.method, self.step = "id3", 0
        self.trees: dict[tuple[str, str], Tree] = {}

    @property
    def concepts(self) -> Concepts:
        return Concepts(self.desk.style)

    @property
    def tree(self) -> Tree:
        """The language's first textbook table, grown by the chosen method."""
        key = self.desk.style.lang, self.method
        if key not in self.trees:
            self.trees[key] = solve(first_lesson(key[0]).table, self.method).grown
        return self.trees[key]

    def handle(self, event: Event) -> None:
        act, value, text = event
        match act:
            case "idea" if value in IDEAS:
                self.idea = value
            case "chances":
                self.percents = CHANCES[value]
            case "drag":
                self.percents = dragged(self.percents, int(value), int(text))
            case "move":
                self.left = self.left ^ {int(value)}
            case "sort":
                self.left = LEFT[value]
            case "slide" if int(text) in SLIDERS[value]:
                self.values[value] = int(text)
            case "method" if value in METHODS:
                self.method, self.step = value, 0
            case _:
                self.step = stepped(event, self.step, len(self.tree))

    def written(self, blocks: Iterable[Block]) -> str:
        return to_html(blocks, self.desk.style)

    def slider(self, name: str) -> str:
        label, value = self.concepts.say(name, most=len(SEATED), known=KNOWN), self.values[name]
        return slider(label, str(value), "slide", name, value, SLIDERS[name])

    def show(self) -> None:
        say = self.concepts.say
        tabs = "".join(toggle(say(f"tab_{idea}"), "idea", idea == self.idea, idea) for idea in IDEAS)
        left, right = getattr(self, f"show_{self.idea}")()
        parts = (
            tag("div", tabs, class_="tabs", role="group", aria_label=say("ideas")),
            tag("p", escape(say(f"lead_{self.idea}")), class_="lead"),
            tag("div", left, class_="doc"),
            tag("div", right, class_="doc"),
        )
        board("concepts", tag("div", "".join(parts), class_="concepts"), self.handle)

    def show_entropy(self) -> tuple[str, str]:
        say, style = self.concepts.say, self.desk.style
        presets = "".join(
            toggle(say(name), "chances", p == self.percents, name) for name, p in CHANCES.items()
        )
        sliders = "".join(
            slider(
                say("probability", outcome=name),
                style.number(percent / 100, 2),
                "drag",
                i,
                percent,
                range(101),
            )
            for i, (name, percent) in enumerate(zip(OUTCOMES, self.percents, strict=True))
        )
        return tag("div", presets, class_="bar") + sliders, self.written(self.concepts.entropy(self.percents))

    def show_gain(self) -> tuple[str, str]:
        say, branches = self.concepts.say, ""
        for side in ("left", "right"):
            rows = "".join(
                button(
                    f"{SIGNS[result]} {say('pass' if result == 'p' else 'fail')}",
                    "move",
                    row,
                    class_=result,
                )
                for row, result in enumerate(RESULTS)
                if (row in self.left) == (side == "left")
            )
            branches += tag("fieldset", tag("legend", escape(say(side))) + rows)
        presets = "".join(
            toggle(say(name), "sort", LEFT[name] == self.left, name) for name in ("perfect", "useless")
        )
        moved = tag("div", branches, class_="branches") + tag("div", presets, class_="bar")
        return moved, self.written(self.concepts.gain(self.left))

    def show_many(self) -> tuple[str, str]:
        values = self.values["seat_values"]
        left = self.slider("seat_values") + self.written(self.concepts.seats(values))
        return left, self.written(self.concepts.many_values(values))

    def show_lopsided(self) -> tuple[str, str]:
        counts, contest = self.concepts.lopsided(self.values["students"])
        return self.slider("students") + self.written(counts), self.written(contest)

    def show_threshold(self) -> tuple[str, str]:
        rows, working = self.concepts.threshold(self.values["threshold"])
        return self.slider("threshold") + self.written(rows), self.written(working)

    def show_missing(self) -> tuple[str, str]:
        tree, working = self.concepts.missing(self.values["known_left"], self.values["missing_rows"])
        return self.slider("known_left") + self.slider("missing_rows") + self.written(tree), self.written(
            working
        )

    def show_steps(self) -> tuple[str, str]:
        style, tree = self.desk.style, self.tree
        step = self.step = min(self.step, len(tree))
        node = tree[max(step - 1, 0)]
        methods = "".join(
            toggle(style.say(f"terms.method_{m}"), "method", m == self.method, m) for m in METHODS
        )
        picture = drawing(tree, style, marks={node.id: "current"}, settled=step, focus=node.id)
        blocks: list[Block] = [pseudocode(tree.settings, style, node if step else None)]
        blocks += [Para(Comparison(node, style).verdict(), "verdict")] if step else []
        bars = (tag("div", bar, class_="bar") for bar in (methods, controls(style.say, step, len(tree))))
        return "".join(bars) + picture, self.written(blocks + self.concepts.merits(self.method))
