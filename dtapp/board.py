"""A board is HTML made here and shown by `web/board.js`: one Streamlit element, however much is on it.

A click on an element with `data-act`, or a change to such a field, comes back as an Event. The
browser numbers its events and repeats them until they are acknowledged, so none is lost or doubled.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import Any, NamedTuple

import streamlit as st

from dtapp import session
from dtcore.messages import Message, Words

WEB = Path(__file__).with_name("web")
SCRIPT = "\n".join(path.read_text(encoding="utf-8") for path in sorted(WEB.glob("*.js")))
OPTION_HINT = re.compile(r' ?[(（]--\w+(?: "[^"]*"| \w+)?[)）]')  # meant for the command line


class Event(NamedTuple):
    act: str
    value: str = ""  # the element's `data-value`
    text: str = ""  # what a field holds; "true" or "false" for a tick box


@dataclass
class Mailbox:
    handled: dict[str, int] = field(default_factory=dict)  # by sender, the number of its last event
    refusal: Message | None = None
    download: dict[str, str] | None = None


def sentence(say: Words, message: Message) -> str:
    return OPTION_HINT.sub("", say(message))


def tag(name: str, inner: str = "", /, **attributes: object) -> str:
    """An element around some HTML. `class_` is class, `data_act` data-act; None and False are left out."""
    shown = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{"" if value is True else escape(str(value))}"'
        for key, value in attributes.items()
        if value is not None and value is not False
    )
    return f"<{name}{shown}>" if name == "input" else f"<{name}{shown}>{inner}</{name}>"


def button(
    text: str, act: str, value: object = None, *, hint: str | None = None, **attributes: object
) -> str:
    """`hint` names a button that shows only a sign. `data_keys` lists keys that press it."""
    return tag(
        "button", escape(text), data_act=act, data_value=value, title=hint, aria_label=hint, **attributes
    )


def toggle(text: str, act: str, on: bool, value: object = None) -> str:
    return button(text, act, value, aria_pressed=str(on).lower())


def select(label: str, act: str, options: dict[str, str], chosen: str, value: object = None) -> str:
    inner = "".join(
        tag("option", escape(text), value=key, selected=key == chosen) for key, text in options.items()
    )
    return tag("select", inner, aria_label=label, title=label, data_act=act, data_value=value)


def mailbox(key: str) -> Mailbox:
    return session.remembered(f"mailbox-{key}", Mailbox)


def download(key: str, name: str, text: str) -> None:
    """Have the board save a file. For a name ending in .png, the text is an SVG that the browser paints."""
    mailbox(key).download = {"name": name, "text": text}


def board(
    key: str, html: str, on_event: Callable[[Event], None] | None = None, greeter: bool = False
) -> None:
    """`on_event` runs before the next rerun. If it raises InputError, the board shows the message."""
    keeper, box = session.keeper(), mailbox(key)

    def receive() -> None:
        post = st.session_state[key]["post"]
        if not post or not (keeper.greeted or greeter):
            return
        keeper.stored, desk = post["stored"], keeper.desk
        for number, *event in post["events"]:
            if on_event and number > box.handled.get(post["sender"], 0):
                box.handled[post["sender"]] = number
                session.attempt(desk, on_event, Event(*map(str, event)))
        if not greeter:
            box.refusal, desk.error = desk.error, None

    if box.refusal:
        html += tag("p", escape(sentence(keeper.desk.say, box.refusal)), class_="refusal", role="alert")
    data: dict[str, Any] = {"key": key, "html": html, "greeter": greeter, "greeted": keeper.greeted}
    if on_event:
        data |= {
            "handled": box.handled,
            "download": box.download,
            "keep": keeper.greeted and keeper.to_keep(),
        }
    mount = st.components.v2.component("board", js=SCRIPT, isolate_styles=False)
    mount(key=key, data=data, on_post_change=receive)
    box.download = box.refusal = None
