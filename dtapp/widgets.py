"""Streamlit's widgets, made safe for users' text and bound to state that lives elsewhere."""

import re
import secrets
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

import streamlit as st

from dtapp import session
from dtapp.board import board, sentence, tag
from dtapp.desk import Desk
from dtapp.keeper import link
from dtcore.explain.document import Block
from dtcore.explain.html import to_html
from dtcore.explain.style import Style
from dtcore.messages import InputError, Message

T = TypeVar("T")
OTHER_PAGES = ("concepts", "pruning", "predict", "compare", "practice", "worksheets")  # in pages/


def plain(text: str) -> str:
    """Text for a label, a caption or an alert, which Streamlit would otherwise read as Markdown.

    The word joiner stops what a backslash does not: arrows, emoji codes and bare links.
    """
    return re.sub(r"[!-/:-@\[-`{-~]", lambda sign: f"\\{sign[0]}\u2060", text)


def sheet(blocks: Iterable[Block], style: Style, key: str) -> None:
    """Show a document."""
    board(key, tag("div", to_html(blocks, style), class_="doc"))


def refuse(desk: Desk, message: Message) -> None:
    st.error(plain(sentence(desk.say, message)))


def bound(key: str, value: T, on_change: Callable[[T], object]) -> dict[str, Any]:
    """Arguments for a widget that shows `value` and reports what the user makes of it. It may be refused."""
    desk = session.keeper().desk
    name = f"{key}-{desk.style.lang}"  # or its labels would stay in the old language
    key = st.session_state.get(f"key of {name}", name)
    if key not in st.session_state or st.session_state[key] != value:
        # A value set from elsewhere gets a new widget. Until the browser has caught up it still
        # reports the old value, and on the same widget that would pass for the user's choice.
        key = st.session_state[f"key of {name}"] = f"{name}-{secrets.token_hex(4)}"
        st.session_state[key] = value

    def report() -> None:
        if st.session_state[f"key of {name}"] == key:
            session.attempt(desk, on_change, st.session_state[key])

    return {"key": key, "on_change": report}


def picker(
    label: str, key: str, options: Mapping[T, str], value: T, on_change: Callable[[T], object], **looks: Any
) -> None:
    """A select box of `options`, each under its title."""
    st.selectbox(
        label, list(options), format_func=options.__getitem__, **bound(key, value, on_change), **looks
    )


def action(desk: Desk, label: str, do: Callable[[], object], **looks: Any) -> None:
    st.button(label, on_click=session.attempt, args=(desk, do), **looks)


def file_name(desk: Desk, ending: str) -> str:
    stem = desk.dataset or re.sub(r"\.(csv|tsv|txt|xlsx?|arff|json)$", "", desk.title, flags=re.IGNORECASE)
    return (re.sub(r"[^\w.]+", "-", stem).strip("-.")[:60] or "tree") + ending


def save_button(label: str, name: str, make: Callable[[], bytes | str], **looks: Any) -> None:
    """The file is made only when the button is clicked."""
    st.download_button(label, make, name, "application/octet-stream", on_click="ignore", **looks)


def link_box(desk: Desk, page: str = "") -> None:
    """A link, ready to copy, that opens a page on this lesson."""
    root = re.sub(f"/({'|'.join(OTHER_PAGES)})?$", "", st.context.url or "")
    try:
        st.code(f"{root}/{page}{link(desk, desk.lesson.step)}", language=None)
    except InputError as error:
        st.caption(plain(desk.say(error.message)))
