"""The pieces of a page that steps through a drawing. All but `stage` itself return HTML for a board."""

from collections.abc import Callable, Mapping, Sequence
from html import escape

from dtapp.board import Event, board, button, tag
from dtcore.explain.drawing import part_around
from dtcore.explain.frames import frames
from dtcore.explain.style import Style
from dtcore.messages import Words
from dtcore.tree import Tree

FORWARD_KEYS = "ArrowRight PageDown"


def drawing(
    tree: Tree,
    style: Style,
    *,
    marks: Mapping[int, str] | None = None,
    settled: int | None = None,
    focus: int = 0,
    part: tuple[int, ...] | None = None,
    step: int | None = None,
    clickable: bool = False,
    corner: str = "",
) -> str:
    """The tree, with pan and zoom. Of a large one, the given `part` or else the part around `focus`.

    The marks are "current", "lit", "faint" and "changed". If `clickable`, a click on a node is the
    event "node". `corner` is HTML to go beside the zoom buttons.
    """
    say, part = style.say, part or part_around(tree[focus])
    svg = frames(tree, style, part).svg(len(tree) if settled is None else settled, marks or {})
    zoom = "".join(
        tag("button", sign, data_zoom=factor, title=say(f"app.{name}"), aria_label=say(f"app.{name}"))
        for sign, factor, name in (("−", 0.8, "zoom_out"), ("+", 1.25, "zoom_in"), ("⤢", 0, "zoom_fit"))
    )
    picture = tag(
        "div",
        svg,
        class_="picture clickable" if clickable else "picture",
        role="img",
        aria_label=say("steps.the_tree"),
        data_testid="tree",
        data_step=step,
        data_focus=focus,
    )
    note = tag("small", escape(say("app.part_shown"))) if part else ""
    return tag(
        "div",
        picture + tag("div", note + corner + tag("span", zoom, class_="group"), class_="corner"),
        class_="drawing",
    )


def controls(
    say: Words, step: int, last: int, levels: bool = False, secret: bool = False, forward: str = ""
) -> str:
    """Back and Next, for `stepped`. `secret` hides the number of steps; `forward` stands in for Next."""
    at_start, at_end = step <= 0, step >= last
    forward = forward or button(
        say("app.next"), "next", class_="primary", data_keys=FORWARD_KEYS, disabled=at_end
    )
    parts = [
        button("⇤", "start", hint=say("app.to_start"), data_keys="Home", disabled=at_start),
        button("«", "level_up", hint=say("app.level_up"), data_keys="ArrowUp", disabled=at_start) * levels,
        button(say("app.back"), "back", data_keys="ArrowLeft PageUp", disabled=at_start),
        forward,
        button("»", "level_down", hint=say("app.level_down"), data_keys="ArrowDown", disabled=at_end)
        * levels,
        button("⇥", "end", hint=say("app.to_end"), data_keys="End", disabled=at_end),
    ]
    count = say("app.step", step=step) if secret else say("app.step_of", step=step, last=last)
    return tag("span", "".join(parts), class_="group") + tag(
        "span", escape(count), class_="count", role="status"
    )


def stepped(event: Event, step: int, last: int, levels: Sequence[int] = ()) -> int:
    """The step that one of the controls leads to. Any other event leaves it as it is."""
    moves = {
        "start": 0,
        "level_up": max((end for end in levels if end < step), default=0),
        "back": step - 1,
        "next": step + 1,
        "level_down": min((end for end in levels if end > step), default=last),
        "end": last,
    }
    return max(0, min(moves.get(event.act, step), last))


def stage(key: str, bar: str, left: str, panel: str, on_event: Callable[[Event], None] | None = None) -> None:
    """A bar of controls over a drawing, and a document beside them, filling the rest of the screen.

    Call it inside an `st.fragment`, so that a step reruns nothing else.
    """
    side = tag("div", (tag("div", bar, class_="bar") if bar else "") + left, class_="left")
    board(key, tag("div", side + tag("div", panel, class_="panel doc", tabindex=0), class_="stage"), on_event)
